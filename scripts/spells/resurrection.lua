-- Offers life to a player's ghost beside the caster. It never raises a pet.
local resurrection = {}

---@param cast Cast
function resurrection.cast(cast)
  if not mobile.exists(cast.target) then
    mobile.refuse(cast.caster, { id = "spell-resurrection-wrong-target" })
  elseif not mobile.is_dead(cast.target) then
    mobile.refuse(cast.caster, { id = "spell-resurrection-not-dead" })
  elseif not world.within(cast.caster, cast.target, 1) then
    mobile.refuse(cast.caster, { id = "spell-resurrection-too-far" })
  elseif spell.pay(cast) then
    spell.show(cast)
    spell.offer_life(cast)
  end
end

return resurrection
