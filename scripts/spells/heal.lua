-- Heals `per_skill` for each point of skill and 1 to `most` more, so many `times` with a `pause` between.
local heal = {}

---@param cast Cast
function heal.cast(cast)
  local props, stats = cast.props, mobile.stats(cast.target)
  -- What heals over time may be cast before the wound.
  if stats and stats.hits >= stats.hits_max and not props.times then
    mobile.refuse(cast.caster, { id = "spell-heal-not-damaged" })
    return
  end
  if not spell.pay(cast) then
    return
  end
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
