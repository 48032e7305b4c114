-- Lays a row of so many of a `piece`, for some `seconds` and `per_skill` more for each point of skill.
local field = {}

---@param cast Cast
function field.cast(cast)
  local props = cast.props
  if spell.may_raise_field(cast, props.piece, cast.location, props.length) and spell.pay(cast) then
    spell.show(cast)
    local seconds = props.seconds + cast.skill * (props.per_skill or 0)
    spell.raise_field(cast, props.piece, cast.location, props.length, seconds)
  end
end

return field
