-- Reading it counts as so many `tries` at each of its `skills` below `up_to`, so locks and caps hold.
local notes = {}

---@param me ItemId
---@param reader MobileId
function notes.on_use(me, reader)
  local up_to, lessons = item.get_prop(me, "up_to"), {}
  for _, name in ipairs(item.get_prop(me, "skills")) do
    if skill.value(reader, name) < up_to then
      table.insert(lessons, name)
    end
  end
  if not item.is_carried(me, reader) then
    mobile.refuse(reader, { id = "hunting-not-carried" })
  elseif #lessons == 0 then
    mobile.refuse(reader, { id = "notes-nothing-new" })
  else
    mobile.message(reader, { id = "notes-read" })
    for _, name in ipairs(lessons) do
      for _ = 1, item.get_prop(me, "tries") do
        skill.check(reader, name, 0, up_to)
      end
    end
    item.consume(me)
  end
end

return notes
