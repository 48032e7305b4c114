-- Discordance: a wild creature fights worse for a while.
local music = require("common.music")

local discordance = {}

---@param player MobileId
---@param words? string
local function ask_whom(player, words)
  if not music.can_play(player) then
    return
  end
  music.pick_listener(player, { id = "music-discord-whom" }, words, function(creature)
    local args = { creature = mobile.definite_name(creature) }
    if music.is_in_discord(creature) then
      mobile.refuse(player, { id = "music-in-discord-already", args = args })
      return
    end
    music.play(player, function()
      return { id = music.discord(player, creature) and "music-discord" or "music-no-discord", args = args }
    end)
  end)
end

---@param player MobileId
function discordance.on_use(player)
  ask_whom(player)
end

commands.add({
  name = "discord",
  usage = "discord X",
  help = { id = "help-discord" },
  topic = "Fight",
  alive = true,
  run = function(player, words)
    ask_whom(player, words)
  end,
})

return discordance
