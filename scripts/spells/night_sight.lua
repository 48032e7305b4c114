-- Lets the target see in the dark for some `seconds`.
local night_sight = {}

---@param cast Cast
function night_sight.cast(cast)
  if spell.pay(cast) then
    spell.show(cast)
    spell.grant_night_sight(cast, cast.props.seconds)
  end
end

return night_sight
