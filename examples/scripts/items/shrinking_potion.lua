-- Turns a pet into a statuette, which takes no follower slot.
local pick = require("pets.pick")

local potion = {}

local SMOKE = 0x3728

---@param me ItemId
---@param user MobileId
function potion.on_use(me, user)
  pick.own_pet(user, me, function(creature)
    local statuette, no_room = item.create("pet_statuette", user)
    if not statuette then
      mobile.refuse(user, no_room or "")
      return
    end
    effect.around(creature, SMOKE)
    local is_shrunk, refusal = pet.put_away(creature, statuette)
    if not is_shrunk then
      item.delete(statuette)
      mobile.refuse(user, refusal or "")
      return
    end
    item.consume(me)
    item.set(statuette, { hue = mobile.get(creature).hue })
    mobile.message(user, { text = "{} shrinks into a statuette.", args = { mobile.name(creature) } })
  end)
end

return potion
