-- Puts a `modifier` on the foe, or on all within so many `tiles`.
local ability = require("common.ability")

local hinder = {}

local CURSE = 0x374A

---@param use AbilityUse
function hinder.use(use)
  for _, foe in ipairs(ability.foes(use)) do
    mobile.modify(foe, use.ability, use.props.modifier)
    effect.around(foe, CURSE)
  end
end

return hinder
