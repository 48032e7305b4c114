-- Calms the wild beasts within `tiles` for `seconds`, so that a fierce one can be tamed.
local sides = require("common.sides")

local drowseweed = {}

local SMOKE = 0x3728

---Other players' fights are left alone.
---@param creature MobileId
---@param user MobileId
---@return boolean
local function can_be_lulled(creature, user)
  local info, opponent = pet.info(creature), combat.target(creature)
  local is_wild_beast = info ~= nil and info.owner == 0 and not mobile.is_human(creature)
  return is_wild_beast and (opponent == nil or sides.player_of(opponent) == user)
end

---@param me ItemId
---@param user MobileId
function drowseweed.on_use(me, user)
  local here = mobile.location(user)
  if not (here and item.is_carried(me, user)) then
    mobile.refuse(user, { id = "hunting-not-carried" })
    return
  end
  local count = 0
  for _, creature in ipairs(world.mobiles_in_range(here, item.get_prop(me, "tiles"))) do
    if can_be_lulled(creature, user) then
      combat.calm(creature, item.get_prop(me, "seconds"))
      count = count + 1
    end
  end
  if count == 0 then
    mobile.refuse(user, { id = "drowseweed-nothing" })
    return
  end
  item.consume(me)
  effect.at(here, SMOKE)
  mobile.message(user, { id = "drowseweed-burns", args = { count = count } })
end

return drowseweed
