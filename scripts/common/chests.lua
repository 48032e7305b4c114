-- What spells and skills do to the lock and the trap of a treasure chest.
local chests = {}

local SECONDS_KEPT = 60

---Whether someone outside the player's party has just worked on a treasure chest.
---@param thing ItemId
---@param player MobileId
---@return boolean
function chests.is_anothers(thing, player)
  local worker = item.get_prop(thing, "worker")
  local is_kept = (item.get_prop(thing, "kept_until") or 0) > world.now()
  return is_kept and worker ~= player and table.find(world.party(player), worker) == nil
end

---Keeps a locked treasure chest for the player, so that nobody waits for them to weaken it and then takes the gold.
---@param thing ItemId
---@param player MobileId
function chests.keep_for(thing, player)
  if chests.lock(thing) and not chests.is_anothers(thing, player) then
    item.set_prop(thing, "worker", player)
    item.set_prop(thing, "kept_until", world.now() + SECONDS_KEPT)
  end
end

---@param thing EntityId?
---@return integer? lock the Lockpicking at which the odds are even, if it is a treasure chest that is still locked
function chests.lock(thing)
  return thing and item.is_a(thing, "treasure_chest") and item.get_prop(thing, "lock") or nil
end

---@param thing ItemId
function chests.unlock(thing)
  item.set_prop(thing, "lock", nil)
end

---Whether a treasure chest or a container has a trap.
---@param thing EntityId?
---@return boolean
function chests.is_trapped(thing)
  if not (thing and item.exists(thing)) then
    return false
  end
  return spell.has_ward(thing, "trap") or (chests.lock(thing) ~= nil and item.get_prop(thing, "trap") ~= nil)
end

---@param thing ItemId
function chests.disarm(thing)
  spell.remove_ward(thing, "trap")
  if chests.lock(thing) then
    item.set_prop(thing, "trap", nil)
  end
end

return chests
