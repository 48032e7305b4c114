-- Hides the target.
local invisibility = {}

---@param cast Cast
function invisibility.cast(cast)
  if spell.pay(cast) then
    spell.show(cast)
    spell.hide(cast, cast.skill * 1.2)
  end
end

return invisibility
