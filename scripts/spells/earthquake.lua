-- Takes a `share` of each foe's hits, from `least` to `most`, a tile farther for each 15 points of skill.
local area = require("common.area")

local earthquake = {}

---@param cast Cast
function earthquake.cast(cast)
  local props = cast.props
  local foes = area.foes(cast, 1 + math.floor(cast.skill / 15))
  if not area.pay(cast, foes, "spell-area-no-foes") then
    return
  end
  spell.show(cast)
  effect.narrate(cast.caster, { id = "spell-earthquake-seen" })
  for _, each in ipairs(foes) do
    local stats = mobile.stats(each.target)
    if stats then
      local damage = math.max(props.least, math.min(props.most, math.floor(stats.hits * props.share)))
      combat.hurt(each.target, damage, cast.caster, cast.name)
    end
  end
end

return earthquake
