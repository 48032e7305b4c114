-- Poisons, a level more strongly for each of the `steps` that Magery and Poisoning together pass.
local poison = {}

---@param cast Cast
function poison.cast(cast)
  if not spell.pay(cast) then
    return
  end
  spell.show(cast)
  if spell.resists(cast) then
    return
  end
  local total, level = cast.skill + skill.value(cast.caster, "poisoning"), 1
  for _, step in ipairs(cast.props.steps) do
    level = level + (total > step and 1 or 0)
  end
  spell.poison(cast, level)
end

return poison
