-- Searches around a spot, a tile farther for each 20 points of skill.
local area = require("common.area")
local searching = require("common.searching")

local reveal = {}

---@param cast Cast
function reveal.cast(cast)
  if not spell.pay(cast) then
    return
  end
  local points = cast.skill + skill.value(cast.caster, "detecting_hidden")
  for _, who in ipairs(searching.search(cast.caster, cast.location, 1 + math.floor(cast.skill / 20), points)) do
    spell.show(area.aimed_at(cast, who))
  end
end

return reveal
