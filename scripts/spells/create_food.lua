-- Puts one of the `foods` in the caster's pack.
local create_food = {}

---@param cast Cast
function create_food.cast(cast)
  if not spell.pay(cast) then
    return
  end
  local foods = cast.props.foods
  local template = foods[math.random(#foods)]
  spell.show(cast)
  local food = item.give(cast.caster, template)
  mobile.point_out(cast.caster, food)
  mobile.message(cast.caster, { id = "spell-food-made", args = { food = item.name(food) } })
end

return create_food
