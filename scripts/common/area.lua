-- Whom a spell on an area falls on. Each is given as a cast of its own, with that one as its target.
local area = {}

local MOST_TARGETS = 20
-- Of a crowd, only the nearest so many are looked at, which keeps a cast within a script's steps.
local MOST_LOOKED_AT = 200

---@param cast Cast
---@param who MobileId
---@return Cast
function area.aimed_at(cast, who)
  local copy = {}
  for key, value in pairs(cast) do
    copy[key] = value
  end
  copy.target = who
  return copy
end

---The living within so many tiles of where it is aimed, whom the caster can see and who are wanted.
---@param cast Cast
---@param tiles integer
---@param is_wanted fun(who: MobileId): boolean
---@return Cast[]
function area.find(cast, tiles, is_wanted)
  local found = {}
  for nth, who in ipairs(world.mobiles_in_range(cast.location, tiles)) do
    if nth > MOST_LOOKED_AT or #found == MOST_TARGETS then
      break
    end
    if not mobile.is_dead(who) and world.line_of_sight(cast.caster, who) and is_wanted(who) then
      table.insert(found, area.aimed_at(cast, who))
    end
  end
  return found
end

---Those whom the caster could attack with no crime, but for strays that fight nobody.
---@param cast Cast
---@param tiles integer
---@return Cast[]
function area.foes(cast, tiles)
  return area.find(cast, tiles, function(who)
    return combat.may_catch(cast.caster, who)
  end)
end

---The caster's own side, and the players and followers in plain view whom it is no crime to help.
---@param cast Cast
---@param who MobileId
---@return boolean
function area.is_friend(cast, who)
  local side = pet.owner(who) or who
  if side == cast.caster then
    return true
  end
  return mobile.is_player(side)
    and mobile.notoriety(who) == "innocent"
    and not (mobile.get(who) or {}).hidden
    and not combat.is_fair_game(cast.caster, who)
    and combat.may_help(cast.caster, who)
end

---Pays for a spell that has found someone. One that has not is refused at no cost.
---@param cast Cast
---@param found Cast[]
---@param refusal string the id of a message
---@return boolean
function area.pay(cast, found, refusal)
  if #found == 0 then
    mobile.refuse(cast.caster, { id = refusal })
    return false
  end
  return spell.pay(cast) == true
end

return area
