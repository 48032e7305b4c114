-- Hurts for `least` to `most`, or the `resisted` share of that, at once or `after` some seconds.
local damage = {}

local RESISTED = 0.75

---@param cast Cast
function damage.cast(cast)
  if not spell.pay(cast) then
    return
  end
  local props = cast.props
  if props.after then
    wait(props.after)
  end
  local share = spell.resists(cast) and (props.resisted or RESISTED) or 1
  spell.show(cast)
  spell.harm(cast, math.random(props.least, props.most) * share)
end

return damage
