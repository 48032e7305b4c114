-- Dyes a pet. The tub is used up with its last charge.
local pick = require("pets.pick")

local tub = {}

local COLOURS = { "Red", "Green", "Blue", "Black" }
local HUES = { 0x21, 0x3F, 0x5, 0x455 }

---@param me ItemId
---@param user MobileId
---@param creature MobileId
---@param colour integer
local function dye(me, user, creature, colour)
  mobile.set(creature, { hue = HUES[colour] })
  mobile.message(user, { text = "{} is now {}.", args = { mobile.name(creature), COLOURS[colour]:lower() } })
  local charges = item.get_prop(me, "charges") - 1
  item.set_prop(me, "charges", charges)
  if charges == 0 then
    item.delete(me)
    mobile.message(user, "The tub is empty, and you throw it away.")
  end
end

---@param me ItemId
---@param user MobileId
function tub.on_use(me, user)
  pick.own_pet(user, me, function(creature)
    gump.choose(user, "Which colour?", COLOURS, function(colour)
      if pick.is_at_hand(user, me, creature) then
        dye(me, user, creature, colour)
      end
    end)
  end)
end

return tub
