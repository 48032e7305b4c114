-- Detecting Hidden: searches around the player, a tile farther for each 10 points.
local searching = require("common.searching")

local detecting_hidden = {}

local SECONDS_BETWEEN_TRIES = 10

---@param player MobileId
---@return number
function detecting_hidden.on_use(player)
  local points, here = skill.value(player, "detecting_hidden"), mobile.location(player)
  if here and skill.check(player, "detecting_hidden", -20, 100) then
    searching.search(player, here, 1 + math.floor(points / 10), points)
  else
    mobile.message(player, { id = "search-nobody" })
  end
  return SECONDS_BETWEEN_TRIES
end

return detecting_hidden
