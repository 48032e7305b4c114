-- Evaluating Intelligence: reads someone's intelligence and mana. It also adds to the damage of spells.
local nearby = require("common.nearby")

local evaluating_intelligence = {}

local RANGE = 8
local SECONDS_BETWEEN_TRIES = 2

---@param player MobileId
---@param who EntityId?
local function evaluate(player, who)
  local is_ready, why_not = skill.is_ready(player)
  local stats = who and mobile.exists(who) and mobile.stats(who)
  if not is_ready then
    mobile.refuse(player, why_not or "")
  elseif not (who and stats) then
    mobile.refuse(player, { id = "evaluating-no-mind" })
  elseif not nearby.is_in_sight(player, who, RANGE) then
    mobile.refuse(player, { id = "too-far", reach = RANGE })
  else
    skill.hold(player, SECONDS_BETWEEN_TRIES)
    local args = { who = mobile.definite_name(who), intelligence = stats.intelligence, mana = stats.mana }
    local has_read = skill.check(player, "evaluating_intelligence", -20, 120)
    mobile.message(player, has_read and { id = "evaluating-read", args = args } or { id = "evaluating-failed" })
  end
end

---@param player MobileId
function evaluating_intelligence.on_use(player)
  target.pick(player, { prompt = { id = "evaluating-whom" }, prefer = "mobile" }, function(picked)
    evaluate(player, picked.serial)
  end)
end

return evaluating_intelligence
