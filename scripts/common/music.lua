-- What the bards' skills share: an instrument, a performance, and the three songs. Players and hirelings play alike.
local nearby = require("common.nearby")
local sides = require("common.sides")

local music = {}

music.RANGE = 10
music.SECONDS_BETWEEN_SONGS = 8

-- A song fails this far under a creature's difficulty, and is sure this far over it.
local MARGIN = 25
local DISCORD = "discord"
local HIRELINGS_SOUNDS = { well = 0x4C, badly = 0x4D }

local NO_INSTRUMENT = { id = "music-no-instrument" }
local PLAYED_BADLY = { id = "music-played-badly" }
local NOT_WILD = { id = "music-not-wild" }
local ANOTHERS_FIGHT = { id = "music-anothers-fight" }
local TOO_FAR = { id = "too-far", reach = music.RANGE }
local OUT_OF_SIGHT = { id = "out-of-sight", reach = music.RANGE }

---Whether a player can play now. If not, they are told why.
---@param player MobileId
---@return boolean
function music.can_play(player)
  local is_ready, why_not = skill.is_ready(player)
  if not is_ready then
    mobile.refuse(player, why_not or "")
    return false
  elseif not nearby.in_pack(player, "instrument") then
    mobile.refuse(player, NO_INSTRUMENT)
    return false
  end
  return true
end

---Rolls Musicianship, and returns whether the tune was good.
---@param bard MobileId
---@param instrument? ItemId
---@return boolean
function music.perform(bard, instrument)
  instrument = instrument or nearby.in_pack(bard, "instrument")
  local sounds = instrument and item.get_prop(instrument, "sounds") or HIRELINGS_SOUNDS
  local went_well = skill.check(bard, "musicianship", -30, 100)
  effect.sound(bard, went_well and sounds.well or sounds.badly)
  return went_well
end

---The points of skill at which a song works on it half the time.
---@param creature MobileId
---@return number
function music.difficulty(creature)
  local stats = mobile.stats(creature)
  local prowess = math.max(skill.value(creature, "wrestling"), skill.value(creature, "magery"))
  return 4.5 * math.sqrt(stats and stats.hits_max or 0) + prowess / 8
end

---Why a bard cannot play to it. Songs reach only wild creatures, and spoil no other player's fight.
---@param bard MobileId
---@param listener EntityId?
---@return MessageById?
function music.refusal(bard, listener)
  local is_wild = listener and mobile.exists(listener) and not sides.player_of(listener)
  if not (listener and is_wild and combat.is_fair_game(bard, listener)) then
    return NOT_WILD
  elseif not world.within(bard, listener, music.RANGE) then
    return TOO_FAR
  elseif not world.line_of_sight(bard, listener) then
    return OUT_OF_SIGHT
  end
  local opponent = combat.target(listener)
  local side = opponent and sides.player_of(opponent)
  return side and side ~= sides.player_of(bard) and ANOTHERS_FIGHT or nil
end

---Has a player pick a wild creature, or name it with `words`.
---@param player MobileId
---@param prompt Message
---@param words string?
---@param picked fun(creature: MobileId)
function music.pick_listener(player, prompt, words, picked)
  target.pick(player, { prompt = prompt, prefer = "foe" }, function(choice)
    local refusal = music.refusal(player, choice.serial)
    if refusal then
      mobile.refuse(player, refusal)
    elseif choice.serial then
      picked(choice.serial)
    end
  end, words)
end

---A player's song: the wait, the roll of Musicianship and then the song, whose news they are told.
---@param player MobileId
---@param song fun(): MessageById
function music.play(player, song)
  if music.can_play(player) then
    skill.hold(player, music.SECONDS_BETWEEN_SONGS)
    mobile.message(player, music.perform(player) and song() or PLAYED_BADLY)
  end
end

---@param bard MobileId
---@param name string
---@param difficulty number
---@return boolean
local function sways(bard, name, difficulty)
  return skill.check(bard, name, difficulty - MARGIN, difficulty + MARGIN)
end

---Whether a song could work at all.
---@param bard MobileId
---@param name string
---@param creature MobileId
---@return boolean
function music.has_a_chance(bard, name, creature)
  return skill.value(bard, name) > music.difficulty(creature) - MARGIN
end

---@param bard MobileId
---@param creature MobileId
---@param share number of the full time that it stays calm
---@return boolean
function music.calm(bard, creature, share)
  if not sways(bard, "peacemaking", music.difficulty(creature)) then
    return false
  end
  return combat.calm(creature, share * (10 + skill.value(bard, "peacemaking") / 4))
end

---@param creature MobileId
---@return boolean
function music.is_in_discord(creature)
  return mobile.modifier(creature, DISCORD) ~= nil
end

---@param bard MobileId
---@param creature MobileId
---@return boolean
function music.discord(bard, creature)
  if not sways(bard, "discordance", music.difficulty(creature)) then
    return false
  end
  local points = skill.value(bard, "discordance")
  local percent = -math.floor(5 + points / 5)
  return mobile.modify(creature, DISCORD, {
    seconds = 20 + points / 4,
    label = { id = "music-discord-label" },
    damage = percent,
    hit_chance = percent,
    defense = percent,
  })
end

---If it fails, the creature turns on the bard.
---@param bard MobileId
---@param creature MobileId
---@param victim MobileId
---@return boolean
function music.provoke(bard, creature, victim)
  if not sways(bard, "provocation", math.max(music.difficulty(creature), music.difficulty(victim))) then
    combat.attack(creature, bard)
    return false
  end
  -- Each forgets its other foes, or the next blow would turn it back.
  combat.calm(creature, 0)
  combat.calm(victim, 0)
  return (combat.attack(creature, victim)) and (combat.attack(victim, creature))
end

return music
