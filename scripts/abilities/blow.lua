-- Follows a blow with more damage: a `share` of it, and some besides. With `heals`, the pet gains as much.
local ability = require("common.ability")

local blow = {}

local SPARKLE = 0x376A

---@param use AbilityUse
function blow.use(use)
  local damage = math.floor(use.damage * use.props.share) + ability.damage(use)
  if combat.hurt(use.foe, damage, use.pet, use.name) and use.props.heals then
    combat.heal(use.pet, damage)
    effect.around(use.pet, SPARKLE)
  end
end

return blow
