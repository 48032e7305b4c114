-- Each use tries Lockpicking against the prop `lock`, where the odds are even. A failure springs the trap for `trap`
-- hits, and the last of `tries` breaks the lock. The opener gets `gold` and one of `finds`, and the chest is gone.
-- Spells and Remove Trap take away `lock` and `trap`.
local nearby = require("common.nearby")

local chests = require("common.chests")

local chest = {}

local REACH = 2
local SECONDS_BETWEEN_TRIES = 5
-- How far from `lock` a try is hopeless, or sure.
local SPREAD = 25
local TRAP_SOUND = 0x307

---@param me ItemId
---@param user MobileId
local function empty(me, user)
  local range, finds = item.get_prop(me, "gold"), item.get_prop(me, "finds")
  local gold = math.random(range[1], range[2])
  item.delete(me)
  item.give(user, "gold", gold)
  local found = item.give(user, finds[math.random(#finds)])
  mobile.message(user, { id = "treasure-chest-opened", args = { gold = gold, find = item.name(found) } })
end

---@param me ItemId
---@param user MobileId
local function try_lock(me, user)
  local lock, tries_left = item.get_prop(me, "lock"), item.get_prop(me, "tries") - 1
  if lock and not skill.check(user, "lockpicking", lock - SPREAD, lock + SPREAD) then
    item.set_prop(me, "tries", tries_left)
    local trap = item.get_prop(me, "trap")
    mobile.message(user, { id = trap and "treasure-chest-trap" or "treasure-chest-slip" })
    if trap then
      effect.sound(me, TRAP_SOUND)
      combat.hurt(user, trap)
    end
    if tries_left > 0 or mobile.is_dead(user) then
      return
    end
  end
  empty(me, user)
end

---@param me ItemId
---@param user MobileId
function chest.on_use(me, user)
  if mobile.is_dead(user) then
    mobile.refuse(user, { id = "treasure-chest-dead" })
  elseif not nearby.is_in_sight(user, me, REACH) then
    mobile.refuse(user, { id = "treasure-chest-far" })
  elseif chests.is_anothers(me, user) then
    mobile.refuse(user, { id = "treasure-chest-anothers" })
  elseif (mobile.get_prop(user, "chest_ready") or 0) > world.now() then
    mobile.refuse(user, { id = "treasure-chest-wait" })
  else
    mobile.set_prop(user, "chest_ready", world.now() + SECONDS_BETWEEN_TRIES)
    chests.keep_for(me, user)
    try_lock(me, user)
  end
end

return chest
