-- Finding the hidden, by the Reveal spell or by Detecting Hidden.
local searching = {}

---Each is found at odds of the seeker's `points` to its own Hiding. Tells the seeker what came of it.
---@param seeker MobileId
---@param at Location
---@param tiles integer
---@param points number
---@return MobileId[] found
function searching.search(seeker, at, tiles, points)
  local found = {}
  for _, who in ipairs(combat.hidden_near(seeker, at, tiles)) do
    if math.random() * (points + skill.value(who, "hiding")) <= points then
      combat.reveal(who)
      table.insert(found, who)
      mobile.message(seeker, { id = "search-found", args = { who = mobile.name(who) } })
    end
  end
  if #found == 0 then
    mobile.message(seeker, { id = "search-nobody" })
  end
  return found
end

return searching
