-- For a template with script_id = "animal": it has no habits beyond its temperament.
local creature = require("common.creature")

return creature.new({})
