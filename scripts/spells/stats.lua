-- Raises all three stats, or with a `sign` of -1 lowers them.
local stats = {}

local LEAST_SECONDS = 10

---@param cast Cast
function stats.cast(cast)
  if not spell.pay(cast) then
    return
  end
  local points = cast.props.sign * (1 + math.floor(cast.skill / 10))
  spell.show(cast)
  spell.shift_stats(cast, math.max(LEAST_SECONDS, cast.skill * 1.2), points, points, points)
end

return stats
