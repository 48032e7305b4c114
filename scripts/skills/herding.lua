-- Herding: with a crook, sends a wild animal to a spot or has it follow, where it stands to be tamed.
local herded = require("common.herded")
local nearby = require("common.nearby")

local herding = {}

local RANGE = 10
local SECONDS_BETWEEN_TRIES = 3
local SECONDS_HERDED = 60
-- The roll fails this far under the taming that the animal asks, and is sure this far over it.
local MARGIN = 30

---@param player MobileId
---@return boolean
local function has_crook(player)
  local in_hand = (mobile.worn(player) or {}).two_handed
  return item.is_a(in_hand, "crook") or nearby.in_pack(player, "crook") ~= nil
end

---@param player MobileId
---@return Message?
local function refusal_to_begin(player)
  local is_ready, why_not = skill.is_ready(player)
  if not is_ready then
    return why_not
  end
  return not has_crook(player) and { id = "herding-no-crook" } or nil
end

---@param player MobileId
---@param animal EntityId?
---@return Message?
local function refusal_to_herd(player, animal)
  local info = pet.info(animal)
  if not (animal and info) then
    return { id = "herding-not-an-animal" }
  elseif info.owner ~= 0 then
    return { id = "herding-tame" }
  elseif not nearby.is_in_sight(player, animal, RANGE) then
    return { id = "too-far", reach = RANGE }
  elseif combat.target(animal) then
    return { id = "herding-fighting" }
  elseif npc.is_reserved(animal, player) then
    return { id = "herding-reserved" }
  end
  return refusal_to_begin(player)
end

---@param player MobileId
---@param animal MobileId
---@param goal Picked
local function drive(player, animal, goal)
  local refusal, info = refusal_to_herd(player, animal), pet.info(animal)
  if refusal or not info then
    mobile.refuse(player, refusal or "")
    return
  end
  skill.hold(player, SECONDS_BETWEEN_TRIES)
  local args = { animal = mobile.definite_name(animal) }
  if not skill.check(player, "herding", info.min_skill - MARGIN, info.min_skill + MARGIN) then
    mobile.message(player, { id = "herding-failed", args = args })
    return
  end
  local spot = goal.location
  if goal.serial and goal.serial ~= player then
    spot = mobile.exists(goal.serial) and mobile.location(goal.serial) or item.location(goal.serial)
  end
  herded.begin(animal, { herder = player, spot = spot, ends = world.now() + SECONDS_HERDED })
  mobile.message(player, { id = spot and "herding-walks" or "herding-follows", args = args })
end

---@param player MobileId
---@param which? string
---@param where? string
function herding.ask(player, which, where)
  local refusal = refusal_to_begin(player)
  if refusal then
    mobile.refuse(player, refusal)
    return
  end
  target.pick(player, { prompt = { id = "herding-which" }, prefer = "wild" }, function(picked)
    local animal, why_not = picked.serial, refusal_to_herd(player, picked.serial)
    if why_not or not animal then
      mobile.refuse(player, why_not or "")
      return
    end
    target.pick(player, { prompt = { id = "herding-where" }, ground = true }, function(goal)
      drive(player, animal, goal)
    end, where)
  end, which)
end

---@param player MobileId
function herding.on_use(player)
  herding.ask(player)
end

commands.add({
  name = "herd",
  usage = "herd X to SPOT | herd X",
  help = { id = "help-herd" },
  topic = "Pets",
  alive = true,
  takes = { X = "text", SPOT = "text" },
  run = function(player, _, found)
    herding.ask(player, found.X, found.SPOT or "me")
  end,
})

return herding
