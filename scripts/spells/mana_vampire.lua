-- Moves the target's mana to the caster, as much as there is room for, unless it resists.
local mana_vampire = {}

---@param cast Cast
function mana_vampire.cast(cast)
  if not spell.pay(cast) then
    return
  end
  spell.show(cast)
  local own, theirs = mobile.stats(cast.caster), mobile.stats(cast.target)
  if not (own and theirs) or cast.reflected or spell.resists(cast) then
    return
  end
  local drained = math.min(theirs.mana, own.mana_max - own.mana)
  mobile.set_stats(cast.target, { mana = theirs.mana - drained })
  mobile.set_stats(cast.caster, { mana = own.mana + drained })
  mobile.message(cast.target, { id = "spell-mana-drain-lost", args = { mana = drained } })
  mobile.message(cast.caster, { id = "spell-mana-drain-taken", args = { mana = drained } })
end

return mana_vampire
