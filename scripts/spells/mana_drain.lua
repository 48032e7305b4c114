-- Takes up to `most` of the target's mana, unless it resists.
local mana_drain = {}

---@param cast Cast
function mana_drain.cast(cast)
  local stats = spell.pay(cast) and mobile.stats(cast.target)
  if not stats then
    return
  end
  spell.show(cast)
  if not spell.resists(cast) and stats.mana > 0 then
    local drained = math.random(math.min(stats.mana, cast.props.most))
    mobile.set_stats(cast.target, { mana = stats.mana - drained })
    mobile.message(cast.target, { id = "spell-mana-drain-lost", args = { mana = drained } })
    mobile.message(cast.caster, { id = "spell-mana-drain-taken", args = { mana = drained } })
  end
end

return mana_drain
