-- Trade holiday coins: one coin buys a jar of one of the dyes that the instructor ticked.
local holiday_coins = {}

local COIN = "holiday_coin"
local QUALITY = 99

---@param me MobileId
---@param _task table
---@param player MobileId
function holiday_coins.on_topic(me, _task, player)
  npc.say_to(me, player, { id = "holiday-coin-offer" })
end

---@param me MobileId
---@param task { id: integer, data: { dyes: string[] } }
---@param player MobileId
function holiday_coins.on_receive(me, task, player)
  local names = {}
  for index, colour in ipairs(task.data.dyes) do
    names[index] = messages.format({ id = "holiday-coin-dye", args = { colour = colour } })
  end
  -- The coin stays with the player until the choice is made, so a cancel costs nothing.
  gump.choose(player, { id = "holiday-coin-title" }, names, function(index)
    local attends, why_not = servant.attends(me, task.id, player)
    if not attends then
      mobile.refuse(player, why_not or "")
    elseif not item.take(player, COIN, 1) then
      mobile.refuse(player, { id = "holiday-coin-missing" })
    else
      servant.pour(player, "pottery_jar", "christmas_dye_" .. task.data.dyes[index], QUALITY)
      mobile.message(player, { id = "holiday-coin-traded", args = { dye = names[index] } })
    end
  end)
end

return holiday_coins
