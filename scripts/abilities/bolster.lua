-- Puts a `modifier` on the pet itself.
local bolster = {}

local BLESSING = 0x373A

---@param use AbilityUse
function bolster.use(use)
  mobile.modify(use.pet, use.ability, use.props.modifier)
  effect.around(use.pet, BLESSING)
end

return bolster
