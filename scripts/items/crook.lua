-- A double click on a crook herds. It is how a UO client, which has no button for the skill, begins.
local herding = require("skills.herding")

local crook = {}

---@param _thing ItemId
---@param user MobileId
function crook.on_use(_thing, user)
  herding.ask(user)
end

return crook
