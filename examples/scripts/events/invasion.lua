-- Orcs land on Jhelom Heath in three waves. All that must outlast a reload or a restart is kept by the world: the
-- next wave is a schedule, and the orcs belong to the event.
local invasion = {}

local WAVES = { { "orc", "orc" }, { "orc", "orc", "orc" }, { "orc", "orc", "orc_captain" } }
local SECONDS_BETWEEN_WAVES = 300
local NEXT_WAVE = "invasion.wave"
local VICTORIES = "invasion.victories"

---@param wave { event: string, number: integer }
function invasion.land(wave)
  local heath = assert(world.place("jhelom_heath"))
  for _, template in ipairs(WAVES[wave.number]) do
    world_event.adopt(wave.event, npc.spawn(template, world.spot_beside(heath) or heath))
  end
  world.broadcast({ text = "Orcs land on Jhelom Heath! This is wave {} of {}.", args = { wave.number, #WAVES } })
  if wave.number < #WAVES then
    schedule.set(NEXT_WAVE, {
      after = SECONDS_BETWEEN_WAVES,
      call = "events.invasion.land",
      data = { event = wave.event, number = wave.number + 1 },
      event = wave.event,
    })
  end
end

---@param event string
function invasion.on_start(event)
  invasion.land({ event = event, number = 1 })
end

---@param event string
function invasion.on_death(event)
  if #world_event.creatures(event) == 0 and not schedule.due_in(NEXT_WAVE) then
    local victories = (world.get_prop(VICTORIES) or 0) + 1
    world.set_prop(VICTORIES, victories)
    world.broadcast({ text = "The last orc has fallen. That is Jhelom's victory number {}.", args = { victories } })
    world_event.stop(event)
  end
end

---@param _event string
---@param survivors integer
function invasion.on_stop(_event, survivors)
  if survivors > 0 then
    world.broadcast("The orcs go back to their boats.")
  end
end

return invasion
