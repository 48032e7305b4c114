-- A field that gives a poison of some `level`.
local field = require("spells.field")

local poison_field = {}

local CHOKING = 0x474

poison_field.cast = field.cast

---@param cast Cast
function poison_field.touch(cast)
  if (spell.poison_level(cast.target) or 0) < cast.props.level and spell.provoke(cast) then
    effect.sound(cast.target, CHOKING)
    spell.poison(cast, cast.props.level)
  end
end

return poison_field
