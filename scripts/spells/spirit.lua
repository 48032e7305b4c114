-- Looses a `creature` that takes no orders, for `least` to `most` seconds.
local spirit = {}

---@param cast Cast
function spirit.cast(cast)
  local props = cast.props
  if props.not_in_town and spell.is_guarded(cast.location) then
    mobile.refuse(cast.caster, { id = "spell-spirit-not-in-town" })
    return
  end
  local at = spell.has_room(cast, pet.slots_of(props.creature)) and spell.free_tile(cast, cast.location)
  if at and spell.pay(cast) then
    spell.show(cast)
    spell.summon(cast, props.creature, at, math.random(props.least, props.most), false)
  end
end

return spirit
