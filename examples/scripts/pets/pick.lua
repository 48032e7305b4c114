-- Has a player use an item on one of their own pets.
local pick = {}

local RANGE = 3

---Time passes while a cursor or a form is open, so ask this again after each.
---@param user MobileId
---@param tool ItemId
---@param creature EntityId?
---@return boolean
function pick.is_at_hand(user, tool, creature)
  if not item.is_carried(tool, user) then
    mobile.refuse(user, "That must be in your pack.")
  elseif not (creature and pet.owner(creature) == user and pet.loyalty(creature)) then
    mobile.refuse(user, "That is not your pet.")
  elseif not world.within(user, creature, RANGE) then
    mobile.refuse(user, "Your pet is too far away.")
  else
    return true
  end
  return false
end

---@param user MobileId
---@param tool ItemId
---@param picked fun(creature: MobileId)
function pick.own_pet(user, tool, picked)
  target.pick(user, { prompt = "Use it on which pet?", prefer = "follower" }, function(aimed)
    if pick.is_at_hand(user, tool, aimed.serial) then
      picked(aimed.serial)
    end
  end)
end

return pick
