-- For some `seconds`, the next hostile spell at the caster is turned back.
local reflection = {}

---@param cast Cast
function reflection.cast(cast)
  if spell.pay(cast) then
    spell.show(cast)
    spell.grant_reflection(cast, cast.props.seconds)
  end
end

return reflection
