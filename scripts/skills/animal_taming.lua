-- Animal Taming: three or four ticks of kind words, three seconds apart, and a roll at the last.
local taming = {}

local PICK_RANGE = 3
local STAY_RANGE = 7
local TICK_SECONDS = 3
-- The roll fails this far under what a creature asks, and is sure this far over it.
local HOPELESS_UNDER = 0.1
local SURE_OVER = 49.9

local WHICH = { cliloc = 502789, text = "Tame which animal?" }
local MUST_WAIT = { cliloc = 500118, text = "You must wait a few moments to use another skill." }
local NO_CREATURE = { cliloc = 502801, text = "You can't tame that!" }
local A_PLAYER = { cliloc = 502469, text = "That being cannot be tamed." }
local UNTAMEABLE = { cliloc = 1049655, text = "That creature cannot be tamed." }
local ALREADY_TAME = { cliloc = 502804, text = "That creature looks tame already." }
local TOO_MANY = { cliloc = 1049611, text = "You have too many followers to tame that creature." }
local NO_CHANCE = { cliloc = 502806, text = "You have no chance of taming this creature." }
local TOO_FAR = { id = "too-far" }
local RIVAL = { cliloc = 502802, text = "Someone else is already taming this creature." }
local STRAYED = { cliloc = 502795, text = "You are too far away to continue taming." }
local DEAD = { cliloc = 502796, text = "You are dead and cannot continue taming." }
local OUT_OF_SIGHT = { cliloc = 1049654, text = "You can no longer see the creature." }
local ANGRY = { cliloc = 502794, text = "The animal is too angry to continue taming." }
local STARTED = { cliloc = 1010597, text = "You start to tame the creature." }
local ACCEPTED = { cliloc = 502799, text = "It seems to accept you as master." }
local FAILED = { cliloc = 502798, text = "You fail to tame the creature." }

local KIND_WORDS = {
  { cliloc = 502790, text = "Easy, now." },
  { cliloc = 502791, text = "Good creature." },
  { cliloc = 502792, text = "I mean you no harm." },
  { cliloc = 502793, text = "Will you walk with me?" },
  { cliloc = 1005608, text = "There, there." },
  { cliloc = 1005609, text = "What a fine one you are." },
  { cliloc = 1010593, text = "Come, I will look after you." },
  { cliloc = 1010594, text = "You shall never go hungry." },
}

---When the next tick is due, for each tamer and for each creature being tamed. A time in the past binds nobody, so even
---a taming that is stopped dead leaves no lock behind.
---@type table<MobileId, number>
local busy_until = {}

---@param who MobileId
---@return boolean
local function is_busy(who)
  return busy_until[who] ~= nil and world.now() <= busy_until[who] + 0.01
end

---@param tamer MobileId
---@param creature EntityId?
---@return Text?
local function refusal_at_pick(tamer, creature)
  local info = pet.info(creature)
  if mobile.is_dead(tamer) then
    return DEAD
  elseif not (creature and mobile.exists(creature)) then
    return NO_CREATURE
  elseif mobile.is_player(creature) then
    return A_PLAYER
  elseif not info then
    return UNTAMEABLE
  elseif info.owner ~= 0 then
    return ALREADY_TAME
  elseif pet.followers(tamer) + info.slots > pet.max_followers() then
    return TOO_MANY
  elseif skill.value(tamer, "animal_taming") < info.min_skill then
    return NO_CHANCE
  elseif not world.within(tamer, creature, PICK_RANGE) then
    return TOO_FAR
  elseif is_busy(creature) then
    return RIVAL
  end
  return nil
end

---@param tamer MobileId
---@param creature MobileId
---@param last_hurt number? when the creature had last been hurt as the taming began
---@return Text?
local function refusal_at_tick(tamer, creature, last_hurt)
  if not world.within(tamer, creature, STAY_RANGE) then
    return mobile.exists(creature) and STRAYED or NO_CREATURE
  elseif mobile.is_dead(tamer) then
    return DEAD
  elseif not world.line_of_sight(tamer, creature) then
    return OUT_OF_SIGHT
  elseif pet.owner(creature) then
    return ALREADY_TAME
  elseif combat.target(creature) or combat.last_hurt(creature) ~= last_hurt then
    return ANGRY
  end
  return nil
end

---@param tamer MobileId
---@param creature MobileId
---@return Text
local function roll(tamer, creature)
  local info = pet.info(creature)
  skill.check(tamer, "animal_lore", 0, 120)
  if not (info and skill.check(tamer, "animal_taming", info.min_skill - HOPELESS_UNDER, info.min_skill + SURE_OVER)) then
    return FAILED
  end
  return pet.tame(tamer, creature) == PetResultType.Ok and ACCEPTED or TOO_MANY
end

---@param tamer MobileId
---@param creature MobileId
---@return Text outcome
local function coax(tamer, creature)
  local last_hurt = combat.last_hurt(creature)
  for ticks_left = math.random(3, 4), 1, -1 do
    busy_until[tamer] = world.now() + TICK_SECONDS
    busy_until[creature] = busy_until[tamer]
    npc.pause(creature, TICK_SECONDS + 1)
    wait(TICK_SECONDS)
    local refusal = refusal_at_tick(tamer, creature, last_hurt)
    if refusal then
      return refusal
    elseif ticks_left > 1 then
      npc.say(tamer, KIND_WORDS[math.random(#KIND_WORDS)])
      npc.look_at(creature, tamer)
    end
  end
  return roll(tamer, creature)
end

---@param tamer MobileId
---@param creature EntityId?
local function begin(tamer, creature)
  local refusal = is_busy(tamer) and MUST_WAIT or refusal_at_pick(tamer, creature)
  if refusal or not creature then
    mobile.refuse(tamer, refusal or NO_CREATURE)
    return
  end
  mobile.message(tamer, STARTED)
  local finished, outcome = pcall(coax, tamer, creature)
  busy_until[tamer], busy_until[creature] = nil, nil
  if not finished then
    error(outcome, 0)
  end
  mobile.message(tamer, outcome)
end

---@param user MobileId
function taming.on_use(user)
  if is_busy(user) then
    mobile.refuse(user, MUST_WAIT)
    return
  end
  target.pick(user, { prompt = WHICH, prefer = "wild", ground = true }, function(picked)
    begin(user, picked.serial)
  end)
end

return taming
