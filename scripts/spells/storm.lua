-- Hurts the foes within some `tiles` for `least` to `most`. More than two share twice that among them.
local area = require("common.area")

local storm = {}

---@param cast Cast
function storm.cast(cast)
  local props = cast.props
  local foes = area.foes(cast, props.tiles)
  if not area.pay(cast, foes, "spell-area-no-foes") then
    return
  end
  local damage = math.random(props.least, props.most) * math.min(1, 2 / #foes)
  for _, each in ipairs(foes) do
    local share = spell.resists(each) and props.resisted or 1
    spell.show(each)
    spell.harm(each, damage * share)
  end
end

return storm
