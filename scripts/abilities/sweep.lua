-- Hurts every foe within so many `tiles`, with the graphic of a `missile` or with `lightning`.
local ability = require("common.ability")

local sweep = {}

---@param use AbilityUse
function sweep.use(use)
  for _, foe in ipairs(ability.foes(use)) do
    if use.props.missile then
      effect.flying(use.pet, foe, use.props.missile)
    elseif use.props.lightning then
      effect.lightning(foe)
    end
    combat.hurt(foe, ability.damage(use), use.pet, use.name)
  end
end

return sweep
