-- Ends the pieces of walls and fields within some `tiles` of a spot.
local dispel_field = {}

local SPARKLE = 0x376A

---@param cast Cast
function dispel_field.cast(cast)
  local pieces = {}
  for _, thing in ipairs(world.items_in_range(cast.location, cast.props.tiles)) do
    if item.is_a(thing, "field") then
      table.insert(pieces, thing)
    end
  end
  if #pieces == 0 then
    mobile.refuse(cast.caster, { id = "spell-dispel-no-field" })
  elseif spell.pay(cast) then
    spell.show(cast)
    for _, piece in ipairs(pieces) do
      effect.at(item.location(piece) or cast.location, SPARKLE)
      item.delete(piece)
    end
    mobile.message(cast.caster, { id = "spell-dispel-field-done" })
  end
end

return dispel_field
