-- An item that is used on one's own pet. Its props say what it does, and it is spent only if that works.
local remedy = {}

local RANGE = 3

local WHICH = { id = "remedy-which" }
local NOT_CARRIED = { id = "remedy-not-carried" }
local NOT_YOURS = { id = "remedy-not-yours" }
local TOO_FAR = { id = "too-far" }

---By the prop `does`. Each gives true, or false and why not.
---@type table<string, fun(creature: MobileId, thing: ItemId): boolean, string?>
local EFFECTS = {
  eagerness = function(creature, thing)
    return career.make_eager(creature, item.get_prop(thing, "percent"), item.get_prop(thing, "minutes") * 60)
  end,
  points = function(creature, thing)
    return career.add_points(creature, item.get_prop(thing, "points"))
  end,
  secret = function(creature, thing)
    return career.reveal_secret(creature, item.get_prop(thing, "ability"))
  end,
  trait = function(creature, thing)
    return career.add_trait(creature, item.get_prop(thing, "trait"))
  end,
  forgetting = function(creature)
    return career.forget_training(creature)
  end,
  prime = function(creature)
    return career.bring_to_prime(creature)
  end,
  rest = function(creature)
    return career.end_rest(creature)
  end,
}

---@param thing ItemId
---@param user MobileId
---@param creature EntityId?
---@return MessageById?
local function refusal(thing, user, creature)
  if not item.is_carried(thing, user) then
    return NOT_CARRIED
  elseif not (creature and mobile.exists(creature) and pet.owner(creature) == user) then
    return NOT_YOURS
  elseif not world.within(user, creature, RANGE) then
    return TOO_FAR
  end
  return nil
end

---@param thing ItemId
---@param user MobileId
---@param creature MobileId
local function give(thing, user, creature)
  local does = item.get_prop(thing, "does")
  local worked, why_not = EFFECTS[does](creature, thing)
  if not worked then
    mobile.refuse(user, why_not or NOT_YOURS)
    return
  end
  item.consume(thing)
  mobile.message(user, { id = "remedy-" .. does, args = { pet = mobile.name(creature) } })
end

---@param thing ItemId
---@param user MobileId
function remedy.on_use(thing, user)
  target.pick(user, { prompt = WHICH, prefer = "creature" }, function(picked)
    local refused = refusal(thing, user, picked.serial)
    if refused then
      mobile.refuse(user, refused)
    else
      give(thing, user, picked.serial)
    end
  end)
end

return remedy
