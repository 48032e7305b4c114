-- A field that holds each foe as it steps in. One who is freed can walk out.
local field = require("spells.field")

local paralyze_field = {}

local HOLDING = 0x204

paralyze_field.cast = field.cast

---@param cast Cast
---@param has_entered boolean
function paralyze_field.touch(cast, has_entered)
  if has_entered and spell.provoke(cast) then
    effect.sound(cast.target, HOLDING)
    spell.paralyze(cast, (2 + cast.skill / 10) * (spell.resists(cast) and 0.5 or 1))
  end
end

return paralyze_field
