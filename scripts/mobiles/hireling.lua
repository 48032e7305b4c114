-- A hireling names its pay and takes gold for it. The rules hold the gold, and pay the wage from it each day.
local bard = require("common.bard")
local creature = require("common.creature")
local healer = require("common.healer")

local hireling = creature.new({})

local EARSHOT = 6
local MENU_RANGE = 3
local SECONDS_TO_DECIDE = 60
local TRADES = "ultima.pets.hireling_trades"
local CALLS = { SpeechKeywordType.Hire, SpeechKeywordType.Servant, SpeechKeywordType.Greeting }

local ALREADY_HIRED = { id = "hireling-already-hired" }
local RESERVED = { id = "hireling-reserved" }
local WANTS_GOLD = { id = "hireling-wants-gold" }
local WILL_TEND = { id = "hireling-will-tend" }
local HAS_ESCORT = { id = "hireling-has-escort" }

---@param serial MobileId
---@param player MobileId
---@param line Message
local function answer(serial, player, line)
  npc.look_at(serial, player)
  npc.say(serial, line)
  mobile.point_out(player, serial)
end

---@param serial MobileId
---@return MessageById
local function price(serial)
  return { id = "hireling-offer", args = { wage = pet.wage(serial) } }
end

---@param serial MobileId
---@return MessageById
local function thanks(serial)
  return { id = "hireling-thanks", args = { days = pet.days_paid(serial) } }
end

---@param serial MobileId
---@param player MobileId
local function name_terms(serial, player)
  local owner = pet.owner(serial)
  if owner == player then
    answer(serial, player, { id = "hireling-paid-for", args = { days = pet.days_paid(serial) } })
  elseif owner then
    answer(serial, player, ALREADY_HIRED)
  elseif npc.is_reserved(serial, player) then
    answer(serial, player, RESERVED)
  else
    answer(serial, player, price(serial))
    npc.pause(serial, SECONDS_TO_DECIDE)
  end
end

---The nearest free hireling answers a call. A hired one answers only "hire", and only if no free one has.
---@param serial MobileId
---@param speaker MobileId
---@param _text string
---@param keywords integer[]
function hireling.on_speech(serial, speaker, _text, keywords)
  if npc.is_reserved(serial, speaker) then
    return
  end
  local is_free = creature.is_free(serial)
  local is_called = creature.heard(keywords, is_free and CALLS or { SpeechKeywordType.Hire })
  if is_called and world.within(serial, speaker, EARSHOT) and not mobile.is_dead(speaker) and pet.attend(speaker) then
    name_terms(serial, speaker)
  end
end

---Its owner's gear, or bandages if it can use them. Returns whether it took the gift.
---@param serial MobileId
---@param owner MobileId
---@param gift ItemId
---@return boolean
local function take_up(serial, owner, gift)
  local is_supply = item.is_a(gift, "bandage") and healer.is_skilled(serial)
  if is_supply and world.setting(TRADES) then
    local is_loaded, why_not = pet.load(owner, serial, gift)
    answer(serial, owner, is_loaded and WILL_TEND or why_not or "")
    return true
  end
  return (pet.equip(owner, serial, gift))
end

---@param serial MobileId
---@param giver MobileId
---@param gift ItemId
---@return boolean
function hireling.on_drag_drop(serial, giver, gift)
  local owner = pet.owner(serial)
  if owner and owner ~= giver then
    answer(serial, giver, ALREADY_HIRED)
  elseif npc.is_reserved(serial, giver) then
    answer(serial, giver, RESERVED)
  elseif item.template(gift) ~= "gold" then
    if not (owner and take_up(serial, owner, gift)) then
      answer(serial, giver, WANTS_GOLD)
    end
  else
    local result = pet.hire(giver, serial, gift)
    if result == PetResultType.Ok then
      answer(serial, giver, thanks(serial))
    elseif result == PetResultType.TooManyFollowers then
      answer(serial, giver, HAS_ESCORT)
    else
      answer(serial, giver, price(serial))
    end
  end
  return true
end

---@param _serial MobileId
---@param player MobileId
---@return MenuEntry[]
function hireling.on_context_menu(_serial, player)
  if mobile.is_dead(player) then
    return {}
  end
  return { { id = "hire", label = { id = "hireling-hire-label" }, range = MENU_RANGE } }
end

hireling.on_context_menu_select = name_terms

---What it does beside fighting. Returns whether the turn is used.
---@param serial MobileId
---@return boolean
function hireling.on_think(serial)
  local owner = pet.owner(serial)
  if not (owner and world.setting(TRADES)) then
    return false
  end
  if bard.is_ready(serial) then
    bard.play(serial, owner)
  end
  return healer.is_skilled(serial) and healer.tend(serial, owner)
end

return hireling
