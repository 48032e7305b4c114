-- Takes the caster and their bonded pets to where a rune leads.
local recall = {}

---@param cast Cast
function recall.cast(cast)
  local to = spell.rune(cast)
  if to and spell.may_recall(cast, to) and spell.pay(cast) then
    spell.show(cast)
    spell.recall(cast, to)
    spell.show(cast)
  end
end

return recall
