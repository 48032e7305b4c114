-- Gives the caster one of the `shapes`, which is typed after the spell or chosen from a list. `me` ends it.
local duration = require("common.duration")

local polymorph = {}

local SECONDS_TO_CHOOSE = 30

---@class Shape
---@field name string with its article
---@field body integer

---@param cast Cast
---@param shape Shape
local function become(cast, shape)
  spell.show(cast)
  spell.change_shape(cast, duration.of(cast), shape.body, shape.name)
end

---@param cast Cast
---@return string[]
local function names(cast)
  local all = {}
  for _, shape in ipairs(cast.props.shapes) do
    table.insert(all, shape.name)
  end
  return all
end

---@param cast Cast
---@param words string
---@return Shape?
local function shape_named(cast, words)
  for _, shape in ipairs(cast.props.shapes) do
    if string.find(" " .. string.lower(shape.name), " " .. words, 1, true) then
      return shape
    end
  end
  return nil
end

---@param cast Cast
local function offer_shapes(cast)
  local options, fades = names(cast), world.now() + SECONDS_TO_CHOOSE
  if spell.is_under(cast.caster, cast.spell) then
    table.insert(options, messages.format({ id = "spell-polymorph-own" }))
  end
  gump.choose(cast.caster, { id = "spell-polymorph-title" }, options, function(nth)
    if world.now() > fades then
      mobile.refuse(cast.caster, { id = "magic-cast-faded" })
    elseif cast.props.shapes[nth] then
      become(cast, cast.props.shapes[nth])
    else
      spell.lift(cast.caster, cast.spell)
    end
  end)
end

---@param cast Cast
function polymorph.cast(cast)
  local words = cast.words and string.gsub(string.lower(cast.words), "^into ", "")
  local shape = words and shape_named(cast, words)
  if words == "me" and spell.is_under(cast.caster, cast.spell) then
    spell.lift(cast.caster, cast.spell)
  elseif words and words ~= "me" and not shape then
    mobile.refuse(cast.caster, { id = "spell-polymorph-unknown", args = { shapes = table.concat(names(cast), ", ") } })
  elseif spell.may_change_shape(cast) and spell.pay(cast) then
    if shape then
      become(cast, shape)
    else
      offer_shapes(cast)
    end
  end
end

return polymorph
