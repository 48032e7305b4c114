-- Raises all three stats or `only` one, or with a `sign` of -1 lowers them.
local duration = require("common.duration")

local stats = {}

---@param cast Cast
---@param sign integer
---@param only? string
function stats.shift(cast, sign, only)
  local by = {}
  for _, stat in ipairs({ "strength", "dexterity", "intelligence" }) do
    by[stat] = (only == nil or only == stat) and sign * (1 + math.floor(cast.skill / 10)) or 0
  end
  spell.shift_stats(cast, duration.of(cast), by.strength, by.dexterity, by.intelligence)
end

---@param cast Cast
function stats.cast(cast)
  if spell.pay(cast) then
    spell.show(cast)
    stats.shift(cast, cast.props.sign, cast.props.only)
  end
end

return stats
