-- Gives a pet the hooks of `pets/levels.lua`, for good.
local pick = require("pets.pick")

local collar = {}

---@param me ItemId
---@param user MobileId
function collar.on_use(me, user)
  pick.own_pet(user, me, function(creature)
    if mobile.get_prop(creature, "level") then
      mobile.refuse(user, "It has a collar already.")
      return
    end
    item.delete(me)
    mobile.set_prop(creature, "level", 1)
    mobile.attach(creature, "pets.levels")
    mobile.message(user, "Your pet will now grow with its kills.")
  end)
end

return collar
