-- Animal Taming: three or four ticks of kind words, three seconds apart, and a roll at the last.
local taming = {}

local PICK_RANGE = 3
local STAY_RANGE = 7
local TICK_SECONDS = 3
-- The roll fails this far under what a creature asks, and is sure this far over it.
local HOPELESS_UNDER = 0.1
local SURE_OVER = 49.9

local WHICH = { id = "taming-which" }
local MUST_WAIT = { id = "taming-must-wait" }
local NO_CREATURE = { id = "taming-no-creature" }
local A_PLAYER = { id = "taming-a-player" }
local UNTAMEABLE = { id = "taming-untameable" }
local ALREADY_TAME = { id = "taming-already-tame" }
local TOO_MANY = { id = "taming-too-many" }
local NO_CHANCE = { id = "taming-no-chance" }
local TOO_FAR = { id = "too-far", reach = PICK_RANGE }
local RIVAL = { id = "taming-rival" }
local STRAYED = { id = "taming-strayed" }
local DEAD = { id = "taming-dead" }
local OUT_OF_SIGHT = { id = "taming-out-of-sight" }
local ANGRY = { id = "taming-angry" }
local STARTED = { id = "taming-started" }
local ACCEPTED = { id = "taming-accepted" }
local FAILED = { id = "taming-failed" }

local KIND_WORDS = {
  { id = "taming-kind-words-1" },
  { id = "taming-kind-words-2" },
  { id = "taming-kind-words-3" },
  { id = "taming-kind-words-4" },
  { id = "taming-kind-words-5" },
  { id = "taming-kind-words-6" },
  { id = "taming-kind-words-7" },
  { id = "taming-kind-words-8" },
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
---@return MessageById?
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
  elseif is_busy(creature) or npc.is_reserved(creature, tamer) then
    return RIVAL
  end
  return nil
end

---@param tamer MobileId
---@param creature MobileId
---@param last_hurt number? when the creature had last been hurt as the taming began
---@return MessageById?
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
---@return MessageById
local function roll(tamer, creature)
  local info = pet.info(creature)
  local asks = info and info.min_skill
  skill.check(tamer, "animal_lore", 0, 120)
  if not (asks and skill.check(tamer, "animal_taming", asks - HOPELESS_UNDER, asks + SURE_OVER)) then
    return FAILED
  end
  return pet.tame(tamer, creature) == PetResultType.Ok and ACCEPTED or TOO_MANY
end

---@param tamer MobileId
---@param creature MobileId
---@return MessageById outcome
local function coax(tamer, creature)
  local last_hurt = combat.last_hurt(creature)
  for ticks_left = math.random(3, 4), 1, -1 do
    busy_until[tamer] = world.now() + TICK_SECONDS
    busy_until[creature] = busy_until[tamer]
    npc.reserve(creature, tamer, TICK_SECONDS)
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
