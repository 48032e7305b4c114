-- shard/scripts/tasks/fortunes.lua
local fortunes = {}

local OMENS = { "a long road", "a wet dog", "an honest merchant" }

---@param me MobileId
---@param task { data: { fee: integer } }
---@param player MobileId
function fortunes.on_topic(me, task, player)
  local paid, why_not = servant.charge(me, player, task.data.fee)
  if paid then
    npc.say_to(me, player, { text = "I see {} in your future.", args = { OMENS[math.random(#OMENS)] } })
  else
    mobile.refuse(player, why_not or "")
  end
end

return fortunes
