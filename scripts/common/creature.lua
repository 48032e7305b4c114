-- The base of a creature's script. Strolling, fighting and following are the rules'; this adds habits on top of them.
local creature = {}

local FLIGHT_STEPS = 12
local SECONDS_PER_STEP = 0.5

---@class CreatureHabits
---@field hunts? boolean while it is free and not astray, it goes for players who come near
---@field flees? boolean while it is free, it runs from whoever hurts it

---@param serial MobileId
---@return boolean
function creature.is_free(serial)
  return pet.owner(serial) == nil
end

---Whether any of the wanted game words is among those that were said.
---@param said integer[]
---@param wanted integer[]
---@return boolean
function creature.heard(said, wanted)
  for _, keyword in ipairs(said) do
    if table.find(wanted, keyword) then
      return true
    end
  end
  return false
end

---@param serial MobileId
---@param stranger MobileId
local function hunt(serial, stranger)
  local is_ready = creature.is_free(serial) and not npc.is_astray(serial) and not combat.target(serial)
  if is_ready and world.line_of_sight(serial, stranger) then
    combat.attack(serial, stranger)
  end
end

---@param serial MobileId
---@param attacker MobileId?
local function flee(serial, attacker)
  for _ = 1, FLIGHT_STEPS do
    local here, there = mobile.location(serial), attacker and mobile.location(attacker)
    if not (here and there and creature.is_free(serial)) then
      return
    end
    combat.stop(serial)
    here.x = math.max(0, here.x + (here.x >= there.x and 1 or -1))
    here.y = math.max(0, here.y + (here.y >= there.y and 1 or -1))
    npc.walk_to(serial, here, 0, true)
    wait(SECONDS_PER_STEP)
  end
end

---A script's table, to which it adds its own hooks.
---@param habits CreatureHabits
---@return table
function creature.new(habits)
  return {
    on_mobile_in_range = habits.hunts and hunt or nil,
    on_hurt = habits.flees and flee or nil,
  }
end

return creature
