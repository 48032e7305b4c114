-- Lets the caster, or their bonded pet, rise once from a death that comes soon.
local gift_of_life = {}

---@param cast Cast
function gift_of_life.cast(cast)
  local lore = pet.lore(cast.target)
  if cast.target ~= cast.caster and not (lore and lore.bonded and lore.owner == cast.caster) then
    mobile.refuse(cast.caster, { id = "spell-gift-of-life-wrong-target" })
  elseif spell.pay(cast) then
    spell.show(cast)
    local minutes, percent_of_hits = 2 * math.floor(cast.skill / 24), math.floor(cast.skill / 2.4)
    spell.grant_life(cast, minutes * 60, percent_of_hits)
  end
end

return gift_of_life
