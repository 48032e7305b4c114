-- Who and what is near a mobile.
local nearby = {}

---Nearest first. Nobody is near one who has left the world.
---@param who MobileId
---@param tiles integer
---@return MobileId[]
function nearby.mobiles(who, tiles)
  local here = mobile.location(who)
  return here and world.mobiles_in_range(here, tiles) or {}
end

---Whether it is within so many tiles, with no wall between.
---@param who MobileId
---@param thing EntityId
---@param tiles integer
---@return boolean
function nearby.is_in_sight(who, thing, tiles)
  return world.within(who, thing, tiles) and world.line_of_sight(who, thing)
end

---The first item of that kind in a mobile's pack.
---@param who MobileId
---@param kind string
---@return ItemId?
function nearby.in_pack(who, kind)
  local pack = mobile.pack(who)
  for _, thing in ipairs(pack and item.contents(pack) or {}) do
    if item.is_a(thing, kind) then
      return thing
    end
  end
  return nil
end

return nearby
