-- Puts its `modifier` on the followers within `tiles`. No horn then sounds for its user for `rest` seconds.
local nearby = require("common.nearby")

local horn = {}

local SOUND = 0x2E8
local BLESSING = 0x373A

---@param user MobileId
---@param tiles integer
---@return MobileId[]
local function followers_near(user, tiles)
  local found = {}
  for _, other in ipairs(nearby.mobiles(user, tiles)) do
    if pet.owner(other) == user then
      table.insert(found, other)
    end
  end
  return found
end

---@param me ItemId
---@param user MobileId
function horn.on_use(me, user)
  local rest = (mobile.get_prop(user, "horn_ready") or 0) - world.now()
  local followers = followers_near(user, item.get_prop(me, "tiles"))
  if not item.is_carried(me, user) then
    mobile.refuse(user, { id = "hunting-not-carried" })
  elseif rest > 0 then
    mobile.refuse(user, { id = "horn-resting", args = { seconds = math.ceil(rest) } })
  elseif #followers == 0 then
    mobile.refuse(user, { id = "horn-nobody" })
  else
    mobile.set_prop(user, "horn_ready", world.now() + item.get_prop(me, "rest"))
    npc.emote(user, { id = "horn-sounds" })
    effect.sound(user, SOUND)
    local modifier = item.get_prop(me, "modifier")
    modifier.label = { id = item.get_prop(me, "label") }
    for _, follower in ipairs(followers) do
      mobile.modify(follower, "horn", modifier)
      effect.around(follower, BLESSING)
    end
  end
end

return horn
