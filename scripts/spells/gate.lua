-- Joins here and where a rune leads, for some `seconds`.
local gate = {}

---@param cast Cast
function gate.cast(cast)
  local to = spell.rune(cast)
  if to and spell.may_open_gates(cast, to) and spell.pay(cast) then
    spell.show(cast)
    spell.open_gates(cast, to, cast.props.seconds)
  end
end

return gate
