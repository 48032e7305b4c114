-- Stores the caster's place in a rune.
local mark = {}

---@param cast Cast
function mark.cast(cast)
  if spell.may_mark(cast) and spell.pay(cast) then
    spell.show(cast)
    spell.mark(cast)
  end
end

return mark
