-- Heals `per_skill` for each point of skill and 1 to `most` more, so many `times` with a `pause` between.
local heal = {}

---@param cast Cast
function heal.cast(cast)
  if not spell.pay(cast) then
    return
  end
  local props = cast.props
  spell.show(cast)
  for time = 1, props.times or 1 do
    if time > 1 then
      wait(props.pause)
    end
    if not mobile.exists(cast.target) or mobile.is_dead(cast.target) then
      return
    end
    spell.heal(cast, cast.skill * props.per_skill + math.random(props.most))
  end
end

return heal
