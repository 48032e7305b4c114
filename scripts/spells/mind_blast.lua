-- Hurts for half the gap between the target's best stat and its worst.
local mind_blast = {}

---@param cast Cast
function mind_blast.cast(cast)
  local stats = spell.pay(cast) and mobile.stats(cast.target)
  if not stats then
    return
  end
  local best = math.max(stats.strength, stats.dexterity, stats.intelligence)
  local worst = math.min(stats.strength, stats.dexterity, stats.intelligence)
  local share = spell.resists(cast) and cast.props.resisted or 1
  spell.show(cast)
  spell.harm(cast, math.min((best - worst) / 2, cast.props.most) * share)
end

return mind_blast
