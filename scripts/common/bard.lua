-- A hireling who plays for its owner's company.
local company = require("common.company")
local music = require("common.music")

local bard = {}

-- With less, most tunes would go wrong.
local LEAST_SKILL = 30
local RESTING = "bard.resting"

---@param me MobileId
---@return boolean
function bard.is_ready(me)
  return skill.value(me, "musicianship") >= LEAST_SKILL and not mobile.modifier(me, RESTING)
end

---The wild creatures that fight its side, and the first that has someone in peril.
---@param me MobileId
---@param owner MobileId
---@return MobileId[], MobileId?
local function audience(me, owner)
  local foes, deadliest = {}, nil
  for _, member in ipairs(company.near(me, owner)) do
    local hurt_at = combat.last_hurt(member)
    local is_in_a_fight = combat.target(member) or (hurt_at and world.now() - hurt_at < music.SECONDS_BETWEEN_SONGS)
    for _, foe in ipairs(is_in_a_fight and combat.foes(member) or {}) do
      if not music.refusal(me, foe) then
        table.insert(foes, foe)
        deadliest = deadliest or (company.health(member) < company.IN_PERIL and foe or nil)
      end
    end
  end
  return foes, deadliest
end

---Begins a song, and returns whether the tune was good.
---@param me MobileId
---@return boolean
local function strike_up(me)
  mobile.modify(me, RESTING, { seconds = music.SECONDS_BETWEEN_SONGS })
  return music.perform(me)
end

---@param me MobileId
---@param id string
---@param listener MobileId
local function announce(me, id, listener)
  npc.emote(me, { id = id, args = { creature = mobile.definite_name(listener) } })
end

---The song that helps most, if any does.
---@param me MobileId
---@param owner MobileId
function bard.play(me, owner)
  local foes, deadliest = audience(me, owner)
  local first, second = foes[1], foes[2]
  local can_provoke = second
    and music.has_a_chance(me, "provocation", first)
    and music.has_a_chance(me, "provocation", second)
  if deadliest and music.has_a_chance(me, "peacemaking", deadliest) then
    if strike_up(me) and music.calm(me, deadliest, 1) then
      announce(me, "hireling-calms", deadliest)
    end
  elseif can_provoke then
    if strike_up(me) and music.provoke(me, second, first) then
      announce(me, "hireling-provokes", second)
    end
  elseif first and not music.is_in_discord(first) and music.has_a_chance(me, "discordance", first) then
    if strike_up(me) and music.discord(me, first) then
      announce(me, "hireling-discords", first)
    end
  end
end

return bard
