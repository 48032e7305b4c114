-- A boss. This adds the `moves` in the `tags` of its template to the rules' swings, and keeps it to its lair.
local moves = require("common.boss_moves")
local sides = require("common.sides")

local boss = {}

local RAGE = "rage"

---@class BossFight
---@field seen number when the boss last had an opponent
---@field due table<integer, number> when each move may next be made
---@field busy_until number
---@field players table<MobileId, number> when each player, or a follower of theirs, last fought it

---No fight outlasts a restart, so these need not be stored.
---@type table<MobileId, BossFight>
local fights = {}

---@param me MobileId
---@param tags BossTags
---@return BossFight
local function begin_fight(me, tags)
  local now = world.now()
  local fight = { seen = now, due = {}, busy_until = now, players = {} }
  for index, move in ipairs(tags.moves) do
    fight.due[index] = now + (move.every or 0)
  end
  if tags.greeting then
    npc.say(me, { id = tags.greeting })
  end
  fights[me] = fight
  return fight
end

---@param me MobileId
local function recover(me)
  fights[me] = nil
  local stats = mobile.stats(me)
  if stats and stats.hits < stats.hits_max then
    mobile.unmodify(me, RAGE)
    combat.cure(me)
    combat.heal(me, stats.hits_max)
    effect.narrate(me, { id = "boss-recovers", args = { boss = mobile.name(me) } })
  end
end

---@param me MobileId
---@param lair Location
---@param leash integer
---@return boolean
local function has_strayed(me, lair, leash)
  local here = mobile.location(me)
  return here ~= nil and math.max(math.abs(here.x - lair.x), math.abs(here.y - lair.y)) > leash
end

---@param me MobileId
---@param fight BossFight
local function note_players(me, fight)
  for _, foe in ipairs(combat.foes(me)) do
    local player = sides.player_of(foe)
    if player then
      fight.players[player] = world.now()
    end
  end
end

---Whether anyone has fought it lately who is not in the party of the one it chases. Their work is not undone.
---@param fight BossFight
---@param chased MobileId?
---@param seconds number
---@return boolean
local function has_other_challengers(fight, chased, seconds)
  local lurer, is_a_lurer = chased and sides.player_of(chased), {}
  for _, member in ipairs(lurer and world.party(lurer) or {}) do
    is_a_lurer[member] = true
  end
  for player, fought_at in pairs(fight.players) do
    if not is_a_lurer[player] and world.now() - fought_at <= seconds then
      return true
    end
  end
  return false
end

---Makes the first move that is due. One with no `every` is made once in a fight.
---@param me MobileId
---@param tags BossTags
---@param fight BossFight
local function make_a_move(me, tags, fight)
  local now, stats = world.now(), mobile.stats(me)
  if not stats or now < fight.busy_until then
    return
  end
  for index, move in ipairs(tags.moves) do
    local is_hurt_enough = stats.hits * 100 <= stats.hits_max * (move.below or 100)
    if is_hurt_enough and now >= (fight.due[index] or 0) then
      fight.due[index] = now + (move.every or math.huge)
      if move.says then
        npc.emote(me, { id = move.says })
      end
      fight.busy_until = now + (moves[move.does](me, move) or 0)
      return
    end
  end
end

---@param me MobileId
function boss.on_spawn(me)
  npc.set_prop(me, "lair", mobile.location(me))
end

---@param me MobileId
function boss.on_think(me)
  local fight, opponent = fights[me], combat.target(me)
  if not (fight or opponent) then
    recover(me)
    return
  end
  local tags, lair = mobile.tags(me), npc.get_prop(me, "lair")
  ---@cast tags BossTags
  if lair and has_strayed(me, lair, tags.leash) then
    combat.calm(me, 1)
    mobile.teleport(me, lair)
    if not (fight and has_other_challengers(fight, opponent, tags.heals_after)) then
      recover(me)
    end
  elseif fight and world.now() - fight.seen > tags.heals_after then
    recover(me)
  elseif opponent then
    fight = fight or begin_fight(me, tags)
    fight.seen = world.now()
    note_players(me, fight)
    make_a_move(me, tags, fight)
  end
end

---@param me MobileId
function boss.on_death(me)
  fights[me] = nil
end

return boss
