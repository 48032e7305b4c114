-- At its `chance`, a hit also calls `lightning` for so much damage, or `drains` that percent into its wielder.
local weapon = {}

---@param me ItemId
---@param wielder MobileId
---@param victim MobileId
---@param damage integer
function weapon.on_hit(me, wielder, victim, damage)
  if math.random() >= (item.get_prop(me, "chance") or 0) then
    return
  end
  local lightning, drains = item.get_prop(me, "lightning"), item.get_prop(me, "drains")
  if drains then
    combat.heal(wielder, math.ceil(damage * drains / 100))
  end
  if lightning and combat.may_attack(wielder, victim) then
    effect.lightning(victim)
    combat.hurt(victim, lightning, wielder, { id = "weapon-lightning" })
  end
end

return weapon
