-- Remove Trap: disarms a treasure chest, against the skill that its lock asks, or a magic trap.
local chests = require("common.chests")
local nearby = require("common.nearby")

local remove_trap = {}

local REACH = 2
local SECONDS_BETWEEN_TRIES = 10
-- A magic trap counts as a lock of this strength.
local MAGIC_TRAP = 30
-- How far from the lock a try is hopeless, or sure.
local SPREAD = 35

---@param player MobileId
---@param thing EntityId?
local function disarm(player, thing)
  local is_ready, why_not = skill.is_ready(player)
  if not is_ready then
    mobile.refuse(player, why_not or "")
  elseif thing and not nearby.is_in_sight(player, thing, REACH) then
    mobile.refuse(player, { id = "too-far", reach = REACH })
  elseif not (thing and chests.is_trapped(thing)) then
    mobile.refuse(player, { id = "trap-none" })
  else
    skill.hold(player, SECONDS_BETWEEN_TRIES)
    local lock = chests.lock(thing) or MAGIC_TRAP
    if skill.check(player, "remove_trap", lock - SPREAD, lock + SPREAD) then
      chests.keep_for(thing, player)
      chests.disarm(thing)
      mobile.message(player, { id = "trap-removed" })
    else
      mobile.message(player, { id = "trap-not-removed" })
    end
  end
end

---@param player MobileId
function remove_trap.on_use(player)
  target.pick(player, { prompt = { id = "trap-which" }, prefer = "item" }, function(picked)
    disarm(player, picked.serial)
  end)
end

return remove_trap
