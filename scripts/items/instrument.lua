-- A double click plays an instrument.
local musicianship = require("skills.musicianship")

local instrument = {}

---@param thing ItemId
---@param user MobileId
function instrument.on_use(thing, user)
  musicianship.play(user, thing)
end

return instrument
