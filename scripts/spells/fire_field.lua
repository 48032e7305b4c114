-- A field that burns for its `damage` each second, or for half of it if that is resisted.
local field = require("spells.field")

local fire_field = {}

local BURNING = 0x208

fire_field.cast = field.cast

---@param cast Cast
function fire_field.touch(cast)
  effect.sound(cast.target, BURNING)
  spell.harm(cast, cast.props.damage * (spell.resists(cast) and 0.5 or 1))
end

return fire_field
