-- Lays another `spell`, a curse, on the foes within some `tiles`. So the two do not add up.
local area = require("common.area")
local stats = require("spells.stats")

local mass_curse = {}

---@param cast Cast
function mass_curse.cast(cast)
  local foes = area.foes(cast, cast.props.tiles)
  if not area.pay(cast, foes, "spell-area-no-foes") then
    return
  end
  for _, each in ipairs(foes) do
    spell.provoke(each)
    spell.show(each)
    each.spell = cast.props.spell
    stats.shift(each, -1)
  end
end

return mass_curse
