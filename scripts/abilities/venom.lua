-- Poisons the foe at a `strength` from 1 to 5, and one more from the level `stronger_from`.
local venom = {}

---@param use AbilityUse
function venom.use(use)
  local more = use.level >= use.props.stronger_from and 1 or 0
  combat.poison(use.foe, use.props.strength + more, use.pet)
end

return venom
