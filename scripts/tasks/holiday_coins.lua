-- Trade holiday coins: one coin buys a jar of one of the dyes that the instructor ticked.
local holiday_coins = {}

local COIN = "holiday_coin"
local QUALITY = 99

---@param me MobileId
---@param _ table
---@param player MobileId
function holiday_coins.on_topic(me, _, player)
  npc.say_to(me, player, "Hand me a holiday coin, and you may choose a gift for it.")
end

---@param me MobileId
---@param task { id: integer, data: { dyes: string[] } }
---@param player MobileId
function holiday_coins.on_receive(me, task, player)
  local names = {}
  for index, colour in ipairs(task.data.dyes) do
    names[index] = "dye, christmas " .. colour
  end
  -- The coin stays with the player until the choice is made, so a cancel costs nothing.
  gump.choose(player, "Trade a holiday coin", names, function(index)
    local attends, why_not = servant.attends(me, task.id, player)
    if not attends then
      mobile.refuse(player, why_not or "")
    elseif not item.take(player, COIN, 1) then
      mobile.refuse(player, "You have no holiday coin in your pack.")
    else
      servant.pour(player, "pottery_jar", "christmas_dye_" .. task.data.dyes[index], QUALITY)
      mobile.message(player, { text = "You trade the coin for a jar of {}.", args = { names[index] } })
    end
  end)
end

return holiday_coins
