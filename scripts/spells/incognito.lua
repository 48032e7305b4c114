-- Makes the caster a stranger, with one of the styles of `hair` in a hue between the two `hues`.
local duration = require("common.duration")

local incognito = {}

---@param cast Cast
function incognito.cast(cast)
  if spell.pay(cast) then
    local hair, hues = cast.props.hair, cast.props.hues
    spell.show(cast)
    spell.disguise(cast, duration.of(cast), hair[math.random(#hair)], math.random(hues[1], hues[2]))
  end
end

return incognito
