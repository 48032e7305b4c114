-- Those whom a hireling looks after: its owner's party, and their followers.
local sides = require("common.sides")

local company = {}

company.RANGE = 10
-- A share of full hits.
company.IN_PERIL = 0.4

---Those who are alive and in range.
---@param hireling MobileId
---@param owner MobileId
---@return MobileId[]
function company.near(hireling, owner)
  local near = {}
  for _, player in ipairs(world.party(owner)) do
    for _, member in ipairs(sides.members(player)) do
      if world.within(hireling, member, company.RANGE) and not mobile.is_dead(member) then
        table.insert(near, member)
      end
    end
  end
  return near
end

---The share of its hits that it has.
---@param who MobileId
---@return number
function company.health(who)
  local stats = mobile.stats(who)
  return stats and stats.hits / stats.hits_max or 1
end

return company
