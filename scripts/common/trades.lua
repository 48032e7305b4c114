-- What a hireling does beside fighting: a healer bandages its owner's side, and a bard plays for it.
local music = require("common.music")

local trades = {}

-- With less, most bandages would be wasted.
local LEAST_SKILL = 30
local CARE_TILES = 10
-- Shares of a patient's hits.
local WORTH_A_BANDAGE = 0.75
local IN_PERIL = 0.4
local RESTING = "bard.resting"

---The owner's party and its followers, as far as they are near.
---@param hireling MobileId
---@param owner MobileId
---@return MobileId[]
local function company(hireling, owner)
  local near = {}
  for _, player in ipairs(world.party(owner)) do
    for _, member in ipairs(music.side(player)) do
      if world.within(hireling, member, CARE_TILES) and not mobile.is_dead(member) then
        table.insert(near, member)
      end
    end
  end
  return near
end

---@param who MobileId
---@return number
local function health(who)
  local stats = mobile.stats(who)
  return stats and stats.hits / stats.hits_max or 1
end

---@param hireling MobileId
---@return boolean
function trades.can_bandage(hireling)
  return math.max(skill.value(hireling, "healing"), skill.value(hireling, "veterinary")) >= LEAST_SKILL
end

---The worst hurt whom it has the skill for. It leaves a fight only for one in peril, and a post for nobody.
---@param healer MobileId
---@param owner MobileId
---@return MobileId?
local function neediest(healer, owner)
  local patient, worst = nil, combat.target(healer) and IN_PERIL or WORTH_A_BANDAGE
  local stays = pet.order(healer) == "stay"
  for _, member in ipairs(company(healer, owner)) do
    local is_person = mobile.is_player(member) or mobile.is_human(member)
    local can_treat = skill.value(healer, is_person and "healing" or "veterinary") >= LEAST_SKILL
    local can_reach = world.line_of_sight(healer, member) and (not stays or world.within(healer, member, 1))
    if can_treat and can_reach and health(member) < worst then
      patient, worst = member, health(member)
    end
  end
  return patient
end

---Returns whether it is busy with a patient.
---@param healer MobileId
---@param owner MobileId
---@return boolean
local function tend(healer, owner)
  local begun = combat.patient(healer)
  local patient = begun or (item.count(healer, "bandage") > 0 and neediest(healer, owner))
  local at = patient and world.within(healer, patient, CARE_TILES) and mobile.location(patient)
  if not (patient and at) then
    return false
  end
  if pet.order(healer) ~= "stay" then
    npc.walk_to(healer, at, 1, true)
    if npc.walk_to(healer, at, 1, true) == "blocked" then
      return false
    end
  end
  if not begun and combat.bandage(healer, patient) and item.count(healer, "bandage") == 0 then
    npc.say(healer, { id = "hireling-last-bandage" })
  end
  return patient ~= healer
end

---The wild creatures that fight its side, and the first that has someone in peril.
---@param bard MobileId
---@param owner MobileId
---@return MobileId[], MobileId?
local function audience(bard, owner)
  local foes, deadliest = {}, nil
  for _, member in ipairs(company(bard, owner)) do
    local hurt_at = combat.last_hurt(member)
    local is_in_a_fight = combat.target(member) or (hurt_at and world.now() - hurt_at < music.SECONDS_BETWEEN_SONGS)
    for _, foe in ipairs(is_in_a_fight and combat.foes(member) or {}) do
      if not music.refusal(bard, foe) then
        table.insert(foes, foe)
        deadliest = deadliest or (health(member) < IN_PERIL and foe or nil)
      end
    end
  end
  return foes, deadliest
end

---Begins a song, and returns whether the tune was good.
---@param bard MobileId
---@return boolean
local function strike_up(bard)
  mobile.modify(bard, RESTING, { seconds = music.SECONDS_BETWEEN_SONGS })
  return music.perform(bard)
end

---@param bard MobileId
---@param id string
---@param listener MobileId
local function announce(bard, id, listener)
  npc.emote(bard, { id = id, args = { creature = mobile.definite_name(listener) } })
end

---The song that helps most, if any does.
---@param bard MobileId
---@param owner MobileId
local function play(bard, owner)
  local foes, deadliest = audience(bard, owner)
  local first, second = foes[1], foes[2]
  local can_provoke = second
    and music.has_a_chance(bard, "provocation", first)
    and music.has_a_chance(bard, "provocation", second)
  if deadliest and music.has_a_chance(bard, "peacemaking", deadliest) then
    if strike_up(bard) and music.calm(bard, deadliest, 1) then
      announce(bard, "hireling-calms", deadliest)
    end
  elseif can_provoke then
    if strike_up(bard) and music.provoke(bard, second, first) then
      announce(bard, "hireling-provokes", second)
    end
  elseif first and not music.is_in_discord(first) and music.has_a_chance(bard, "discordance", first) then
    if strike_up(bard) and music.discord(bard, first) then
      announce(bard, "hireling-discords", first)
    end
  end
end

---Returns whether the turn is used.
---@param hireling MobileId
---@return boolean
function trades.ply(hireling)
  local owner = pet.owner(hireling)
  if not (owner and world.setting("ultima.pets.hireling_trades")) then
    return false
  end
  if skill.value(hireling, "musicianship") >= LEAST_SKILL and not mobile.modifier(hireling, RESTING) then
    play(hireling, owner)
  end
  return trades.can_bandage(hireling) and tend(hireling, owner)
end

return trades
