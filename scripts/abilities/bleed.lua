-- Hurts the foe so many `ticks`, `seconds` apart.
local ability = require("common.ability")

local bleed = {}

---@param use AbilityUse
function bleed.use(use)
  for _ = 1, use.props.ticks do
    wait(use.props.seconds)
    -- A pet that is called off starts no new fight.
    if combat.target(use.pet) ~= use.foe then
      return
    end
    combat.hurt(use.foe, ability.damage(use), use.pet, use.name)
  end
end

return bleed
