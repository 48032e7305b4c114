-- How long most spells last.
local duration = {}

local SECONDS_PER_POINT = 1.2
local LEAST_SECONDS = 10

---@param cast Cast
---@return number seconds
function duration.of(cast)
  return math.max(LEAST_SECONDS, cast.skill * SECONDS_PER_POINT)
end

return duration
