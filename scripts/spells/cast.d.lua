---@meta

---What a spell's script is given once the words are spoken and the target is chosen.
---@class Cast
---@field spell string its id
---@field caster MobileId
---@field target EntityId the caster, if it is aimed at nothing or at the ground
---@field location Location of the target
---@field skill number the caster's, in the spell's school
---@field props table the spell's own
