-- Returns a share of each blow to a foe who strikes from beside the target. It is attached to the target meanwhile.
local reactive_armor = {}

local SCRIPT = "spells.reactive_armor"
-- The name of its modifier, and of the prop that holds the share.
local NAME = "reactive_armor"
local SPARKS = 0x374A

---@param cast Cast
function reactive_armor.cast(cast)
  if not spell.pay(cast) then
    return
  end
  spell.show(cast)
  local label = { id = "spell-reactive-armor-label" }
  if mobile.modify(cast.target, NAME, { seconds = 25 + cast.skill / 2, label = label, icon = cast.props.icon }) then
    mobile.set_prop(cast.target, NAME, 0.1 + cast.skill / 400)
    mobile.attach(cast.target, SCRIPT)
  end
end

---@param me MobileId
---@param attacker MobileId
---@param damage integer
function reactive_armor.on_struck(me, attacker, damage)
  if mobile.modifier(me, NAME) and world.within(me, attacker, 1) and combat.is_fair_game(me, attacker) then
    effect.around(attacker, SPARKS)
    combat.hurt(attacker, math.ceil(damage * mobile.get_prop(me, NAME)), me, { id = "spell-reactive-armor-cause" })
  end
end

---@param me MobileId
---@param name string
function reactive_armor.on_modifier_ended(me, name)
  if name == NAME then
    mobile.set_prop(me, NAME, nil)
    mobile.detach(me, SCRIPT)
  end
end

return reactive_armor
