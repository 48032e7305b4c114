-- Provocation: sets one wild creature on another.
local music = require("common.music")

local provocation = {}

---@param player MobileId
---@param creature MobileId
---@param victim MobileId
local function set_on(player, creature, victim)
  -- The first may have gone while the second was picked.
  local refusal = creature == victim and { id = "music-provoke-itself" } or music.refusal(player, creature)
  if refusal then
    mobile.refuse(player, refusal)
    return
  end
  music.play(player, function()
    local name = mobile.definite_name(creature)
    if music.provoke(player, creature, victim) then
      return { id = "music-provoked", args = { creature = name, victim = mobile.definite_name(victim) } }
    end
    return { id = "music-not-provoked", args = { creature = name } }
  end)
end

---@param player MobileId
---@param first? string
---@param second? string
local function ask_whom(player, first, second)
  if not music.can_play(player) then
    return
  end
  music.pick_listener(player, { id = "music-provoke-whom" }, first, function(creature)
    music.pick_listener(player, { id = "music-provoke-against" }, second, function(victim)
      set_on(player, creature, victim)
    end)
  end)
end

---@param player MobileId
function provocation.on_use(player)
  ask_whom(player)
end

commands.add({
  name = "provoke",
  usage = "provoke X on Y | provoke X against Y | provoke X",
  help = { id = "help-provoke" },
  topic = "Fight",
  alive = true,
  takes = { X = "text", Y = "text" },
  run = function(player, _, found)
    ask_whom(player, found.X, found.Y)
  end,
})

return provocation
