-- What a boss can do, by the `does` of a move. One that takes time returns its seconds.
local nearby = require("common.nearby")
local sides = require("common.sides")

local moves = {}

---@class BossTags
---@field leash integer drawn farther than this many tiles from where it spawned, it goes back and heals
---@field heals_after number the seconds with no opponent after which it heals
---@field greeting? string the id of what it says as a fight begins
---@field moves BossMove[]

---`says`, `cause` and `label` are ids of messages.
---@class BossMove
---@field does "blast"|"smite"|"call"|"rage"
---@field every? number seconds
---@field below? number percent of its hits
---@field says? string
---@field seconds number of a blast's warning, or of the life of what is called
---@field tiles integer
---@field percent integer[] the least and the most damage, as a share of the victim's full hits
---@field cause string
---@field graphic? integer lightning, if it is left out
---@field modifier? Modifier
---@field label? string of the modifier
---@field template string
---@field count integer

---The players and followers that it can see and harm. Away from its lair it spares those who are not in the fight.
---@param me MobileId
---@param tiles integer
---@return MobileId[]
local function intruders(me, tiles)
  local found, is_at_home = {}, not npc.is_astray(me)
  for _, other in ipairs(nearby.mobiles(me, tiles)) do
    local is_at_risk = is_at_home or combat.target(other) == me or combat.target(me) == other
    if is_at_risk and sides.player_of(other) and combat.may_attack(me, other) and world.line_of_sight(me, other) then
      table.insert(found, other)
    end
  end
  return found
end

---@param who MobileId
---@param name string
---@param move BossMove
local function modify(who, name, move)
  local modifier = move.modifier
  if modifier then
    modifier.label = move.label and { id = move.label }
    mobile.modify(who, name, modifier)
  end
end

---@param me MobileId
---@param victim MobileId
---@param move BossMove
local function strike(me, victim, move)
  local stats = mobile.stats(victim)
  if not stats then
    return
  end
  if move.graphic then
    effect.around(victim, move.graphic)
  else
    effect.lightning(victim)
  end
  modify(victim, move.cause, move)
  local damage = math.ceil(stats.hits_max * math.random(move.percent[1], move.percent[2]) / 100)
  combat.hurt(victim, damage, me, { id = move.cause })
end

---It stands still for `seconds`, and then strikes all within `tiles`.
---@param me MobileId
---@param move BossMove
---@return number
function moves.blast(me, move)
  mobile.modify(me, "gathering", { seconds = move.seconds, frozen = true })
  npc.play_sound(me, "start_attack")
  timer.after(move.seconds, function()
    for _, victim in ipairs(intruders(me, move.tiles)) do
      strike(me, victim, move)
    end
  end)
  return move.seconds
end

---It strikes one of those within `tiles` who fight it, so that no archer is out of its reach.
---@param me MobileId
---@param move BossMove
function moves.smite(me, move)
  local attackers = {}
  for _, other in ipairs(intruders(me, move.tiles)) do
    if combat.target(other) == me then
      table.insert(attackers, other)
    end
  end
  if #attackers > 0 then
    strike(me, attackers[math.random(#attackers)], move)
  end
end

---So many of a `template` join in for `seconds`. Its `script_id` must be `minion`.
---@param me MobileId
---@param move BossMove
function moves.call(me, move)
  local here, opponent = mobile.location(me), combat.target(me)
  for _ = 1, move.count do
    local minion = here and npc.spawn(move.template, world.spot_beside(here) or here)
    if minion then
      timer.alarm(minion, "vanish", move.seconds)
      if opponent then
        combat.attack(minion, opponent)
      end
    end
  end
end

---It is under the `modifier` until it recovers.
---@param me MobileId
---@param move BossMove
function moves.rage(me, move)
  modify(me, "rage", move)
end

return moves
