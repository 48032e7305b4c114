-- Holds the target still.
local paralyze = {}

---@param cast Cast
function paralyze.cast(cast)
  if not spell.pay(cast) then
    return
  end
  local share = spell.resists(cast) and 0.75 or 1
  spell.show(cast)
  spell.paralyze(cast, (7 + cast.skill / 5) * share)
end

return paralyze
