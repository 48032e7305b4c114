-- Brings one of the `creatures` to serve for a second per point of skill. It needs `slots` free, or else its own.
local summon = {}

---@param cast Cast
function summon.cast(cast)
  local props = cast.props
  local template = props.creatures[math.random(#props.creatures)]
  local slots = math.max(props.slots or 0, pet.slots_of(template))
  local at = spell.has_room(cast, slots) and spell.free_tile(cast, cast.location)
  if at and spell.pay(cast) then
    spell.show(cast)
    spell.summon(cast, template, at, cast.skill, true)
    spell.add_karma(cast, props.karma or 0)
  end
end

return summon
