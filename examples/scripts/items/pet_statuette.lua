-- Gives a shrunken pet back, to whoever carries it.
local statuette = {}

---@param me ItemId
---@param user MobileId
function statuette.on_use(me, user)
  if not item.is_carried(me, user) then
    mobile.refuse(user, "That must be in your pack.")
    return
  end
  local creature, refusal = pet.bring_back(me, user)
  if creature then
    item.delete(me)
    mobile.message(user, { text = "{} grows to full size.", args = { mobile.name(creature) } })
  else
    mobile.refuse(user, refusal or "")
  end
end

return statuette
