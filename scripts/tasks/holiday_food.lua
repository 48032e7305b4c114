-- Christmas food and drink: a treat from one group, for each account once in half an hour.
local holiday_food = {}

local SECONDS_BETWEEN_TREATS = 30 * 60
local QUALITY = 100

local GROUPS = {
  { "gingerbread_cookie", "christmas_cake", "candied_fruit", "chocolate", "roasted_chestnut", "marshmallow" },
  { "mint_humbugs", "nougat", "plain_toffee", "raspberry_trifle", "spiced_apple", "mince_pie" },
  { "egg_nog", "hot_chocolate", "white_wine", "red_wine" },
  { "cherry_brandy", "strawberry_gin", "moonshine", "pilsner" },
}

---What each drink comes in.
---@type table<string, string?>
local VESSELS = {
  egg_nog = "tankard",
  hot_chocolate = "tankard",
  white_wine = "goblet",
  red_wine = "goblet",
  cherry_brandy = "goblet",
  strawberry_gin = "goblet",
  moonshine = "tankard",
  pilsner = "tankard",
}

---@param player MobileId
---@param treat string
---@return ItemId?
local function serve(player, treat)
  local vessel = VESSELS[treat]
  if vessel then
    return servant.pour(player, "holiday_" .. vessel, treat, QUALITY)
  end
  return item.give(player, treat, 1, QUALITY)
end

---@param me MobileId
---@param task { id: integer, data: { group: integer } }
---@param player MobileId
function holiday_food.on_topic(me, task, player)
  local is_due, rest = servant.take_turn(me, task.id, player, SECONDS_BETWEEN_TREATS)
  if not is_due then
    npc.say_to(me, player, { id = "holiday-food-wait", args = { span = rest or "" } })
    return
  end
  local group = GROUPS[task.data.group]
  local served = serve(player, group[math.random(#group)])
  npc.say_to(me, player, { id = "holiday-food-served", args = { treat = served and item.name(served) or "" } })
end

return holiday_food
