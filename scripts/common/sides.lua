-- A side is a player and their followers.
local sides = {}

---The player whose side someone is on, if any.
---@param who MobileId
---@return MobileId?
function sides.player_of(who)
  return mobile.is_player(who) and who or pet.owner(who)
end

---A player, and then their followers.
---@param player MobileId
---@return MobileId[]
function sides.members(player)
  local members = pet.owned(player)
  table.insert(members, 1, player)
  return members
end

return sides
