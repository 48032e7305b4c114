-- Peacemaking: calms one wild creature for a good while, or for a moment all that fight the bard's side.
local music = require("common.music")
local sides = require("common.sides")

local peacemaking = {}

-- Of the time that one creature stays calm.
local SHARE_FOR_A_CROWD = 0.4

---@param player MobileId
---@return MessageById
local function calm_all(player)
  local calmed = 0
  for _, member in ipairs(sides.members(player)) do
    for _, foe in ipairs(combat.foes(member)) do
      if not music.refusal(player, foe) and music.calm(player, foe, SHARE_FOR_A_CROWD) then
        calmed = calmed + 1
      end
    end
  end
  return calmed > 0 and { id = "music-calmed-all", args = { count = calmed } } or { id = "music-calmed-none" }
end

---@param player MobileId
---@param listener EntityId?
local function play_to(player, listener)
  if listener == player then
    music.play(player, function()
      return calm_all(player)
    end)
    return
  end
  local refusal = music.refusal(player, listener)
  if refusal then
    mobile.refuse(player, refusal)
  elseif listener then
    music.play(player, function()
      local id = music.calm(player, listener, 1) and "music-calmed" or "music-not-calmed"
      return { id = id, args = { creature = mobile.definite_name(listener) } }
    end)
  end
end

---@param player MobileId
---@param words? string
local function ask_whom(player, words)
  if music.can_play(player) then
    target.pick(player, { prompt = { id = "music-calm-whom" }, prefer = "foe" }, function(picked)
      play_to(player, picked.serial)
    end, words)
  end
end

---@param player MobileId
function peacemaking.on_use(player)
  ask_whom(player)
end

commands.add({
  name = "calm",
  aliases = { "soothe" },
  usage = "calm [X]",
  help = { id = "help-calm" },
  topic = "Fight",
  alive = true,
  run = function(player, words)
    ask_whom(player, words == "" and "me" or words)
  end,
})

return peacemaking
