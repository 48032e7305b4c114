-- Musicianship: playing for its own sake, which is how the skill is practised.
local music = require("common.music")

local musicianship = {}

local SECONDS_A_TUNE = 5

---@param player MobileId
---@param instrument? ItemId
function musicianship.play(player, instrument)
  if music.can_play(player) then
    skill.hold(player, SECONDS_A_TUNE)
    npc.emote(player, { id = music.perform(player, instrument) and "music-fine-tune" or "music-poor-tune" })
  end
end

---@param player MobileId
function musicianship.on_use(player)
  musicianship.play(player)
end

commands.add({
  name = "play",
  usage = "play [INSTRUMENT]",
  help = { id = "help-play" },
  topic = "Fight",
  alive = true,
  takes = { INSTRUMENT = "carried" },
  run = function(player, _, found)
    if found.INSTRUMENT and not item.is_a(found.INSTRUMENT, "instrument") then
      mobile.refuse(player, { id = "music-not-an-instrument" })
    else
      musicianship.play(player, found.INSTRUMENT)
    end
  end,
})

return musicianship
