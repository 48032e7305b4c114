-- Attached to an animal while it is herded. It walks to a spot, or after the herder, and strolls no more.
local herded = {}

local SCRIPT = "common.herded"
local PROP = "herding"
local HEEL = 2
local LOST_BEYOND = 16

---@class Herding
---@field herder MobileId
---@field spot? Location with none, it follows the herder
---@field ends number

---@param animal MobileId
---@param herding Herding
function herded.begin(animal, herding)
  mobile.set_prop(animal, PROP, herding)
  mobile.attach(animal, SCRIPT)
end

---@param animal MobileId
---@return Herding?
local function herding_of(animal)
  local herding = mobile.get_prop(animal, PROP)
  local goes_on = herding
    and world.now() < herding.ends
    and world.within(animal, herding.herder, LOST_BEYOND)
    and not pet.owner(animal)
    and not npc.is_reserved(animal, herding.herder)
    and not combat.target(animal)
  return goes_on and herding or nil
end

---@param animal MobileId
---@return boolean
function herded.on_think(animal)
  local herding = herding_of(animal)
  local goal = herding and (herding.spot or mobile.location(herding.herder))
  if not (herding and goal) then
    mobile.set_prop(animal, PROP, nil)
    mobile.detach(animal, SCRIPT)
    return false
  end
  npc.walk_to(animal, goal, herding.spot and 0 or HEEL, true)
  -- A second step, to keep up with the herder.
  if not herding.spot then
    npc.walk_to(animal, goal, HEEL, true)
  end
  return true
end

---@param animal MobileId
function herded.on_hurt(animal)
  mobile.set_prop(animal, PROP, nil)
end

return herded
