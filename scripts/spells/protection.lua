-- Adds a point of armour for each 10 of skill, to the target or to the friends within some `tiles`.
local area = require("common.area")
local duration = require("common.duration")

local protection = {}

---@param cast Cast
---@return Cast[]
local function protected(cast)
  if not cast.props.tiles then
    return { cast }
  end
  return area.find(cast, cast.props.tiles, function(who)
    return area.is_friend(cast, who)
  end)
end

---@param cast Cast
function protection.cast(cast)
  local friends = protected(cast)
  if not area.pay(cast, friends, "spell-area-no-friends") then
    return
  end
  for _, each in ipairs(friends) do
    spell.show(each)
    mobile.modify(each.target, "protection", {
      seconds = duration.of(cast),
      label = { id = "spell-protection-label" },
      icon = cast.props.icon,
      armor = math.max(1, math.floor(cast.skill / 10)),
    })
  end
end

return protection
