---A player's character, a person or a creature.
---@alias MobileId integer

---An item or a stack.
---@alias ItemId integer

---A mobile or an item.
---@alias EntityId integer

---What can be stored. A table holds more of the same, and is a list or has named keys, not both. A number
---that is a key outside a list, such as an id, comes back as a string.
---@alias PlainData nil|boolean|number|string|table

---One of the two maps.
---@alias Facet "trammel"|"felucca"

---Followers come along through a gate, and bonded pets by recall.
---@alias TravelWay "gate"|"recall"|"teleport"

---`melee` is a weapon in the hand, a fist or a bite. `other` is a shot, a spell, breath or a script's doing.
---@alias DamageKind "melee"|"poison"|"other"

---A spell that lies on a container.
---@alias Ward "lock"|"trap"

---One of the `sounds` of a mobile's template.
---@alias OwnSound "start_attack"|"idle"|"attack"|"hurt"|"death"

---The ground there, a container or a corpse, or a mobile's pack.
---@alias Place Location|EntityId

---A `creature` has no person's body, a `wild` one can be tamed, and a `follower` is the player's own. What is `carried` is
---worn or in the pack.
---@alias TargetKind "thing"|"mobile"|"creature"|"wild"|"foe"|"follower"|"player"|"item"|"carried"

---A `number` is whole, from 0. A `character` is a player by exact name, online or not. The others are ids of what is in view.
---@alias SlotKind TargetKind|"character"|"number"|"text"

---@alias Power "player"|"hero"|"demigod"|"high_god"|"archangel"|"implementor"

---A tile. `world.place` and `mobile.location` give one.
---@class Location
---@field map Facet
---@field x integer
---@field y integer
---@field z? integer 0 if it is left out

---Each `{}` in the text takes the next argument. A UO client shows its own text for the cliloc.
---@class Text
---@field text string
---@field cliloc? integer
---@field args? (string|number)[]

---A message of `templates/messages/`, with its named arguments.
---@class MessageById
---@field id string
---@field args? table<string, string|number|nil> a nil one is an error
---@field reach? integer for `mobile.refuse`: a text player walks within so many tiles of what they named, and tries again
---@field [string] any

---See [what a script says](lua.md#what-a-script-says).
---@alias Message string|number|Text|MessageById

---@class Stats
---@field hits integer
---@field hits_max integer
---@field stamina integer
---@field stamina_max integer
---@field mana integer
---@field mana_max integer
---@field strength integer
---@field dexterity integer
---@field intelligence integer

---Each is 0 or more. Hits of 0 leave 1.
---@class Bars
---@field hits? integer
---@field stamina? integer
---@field mana? integer

---A skill's name is a key too, with its points to the nearest tenth: `animal_taming = 80`. Damage and armour change by a
---`Modifier`.
---@class MobileProperties
---@field name? string of up to 30 characters. A player's cannot be changed
---@field title? string "" takes it away
---@field hue? integer
---@field body_graphic? integer
---@field strength? integer a creature's `max_hits` becomes the same, unless that is given too
---@field dexterity? integer
---@field intelligence? integer
---@field max_hits? integer
---@field hits? integer
---@field stamina? integer
---@field mana? integer
---@field karma? integer
---@field fame? integer
---@field hidden? boolean|integer
---@field criminal? boolean|integer
---@field murders? integer
---@field poison? string `none`, `lesser`, `regular`, `greater`, `deadly` or `lethal`
---@field loyalty? integer of a pet, from 0 to 100
---@field bonded? boolean|integer of a pet
---@field level? integer of a creature that [grows](careers.md#growth). It can only rise. `career.info` reads it and the next two
---@field trait? string one more
---@field colour? string
---@field bank? integer of a player, as are the rest
---@field hunger? integer from 0, starving, to 20
---@field thirst? integer the same
---@field drunkenness? integer
---@field deity? string
---@field faith? integer
---@field favor? integer
---@field alignment? integer
---@field path_level? integer
---@field [string] any

---@class ItemProperties
---@field name? string its own, with any article
---@field hue? integer
---@field graphic? integer
---@field quality? integer from 1 to 100
---@field weight? integer of one, in grams
---@field material? string
---@field rarity? string `common`, `rare`, `supreme` or `fantastic`
---@field fixed? boolean|integer it cannot be picked up, as if its template said so
---@field blessed? boolean|integer it stays with its bearer through death, as if its template said so
---@field liquid? string of a vessel: `KIND [GRAMS] [QUALITY]`, or `none`
---@field sealed? boolean|integer
---@field [string] any

---See [commands](lua.md#commands).
---@class Command
---@field name string one word. With a `power`, it is typed with a `#`
---@field aliases? string[] other names for it
---@field usage? string such as `paint PET [with DYE]`. Forms of it are set apart by a bar between spaces
---@field help Message
---@field topic? string the heading that `commands` lists it under, such as `Pets`
---@field power? Power the least that may use it. Each use is logged
---@field alive? boolean whether a player's command is refused to a ghost
---@field takes? table<string, SlotKind> what each word in capitals of the usage must be; `text` if it is left out
---@field run CommandHandler

---@class Form
---@field title Message
---@field blocks? Block[] to read, above the fields
---@field fields FormField[] up to 20
---@field submit? Message the label of its button

---The answer is a string for a `line` or a `text` of many lines, a boolean for a `tick`, an option's number from 1 for a
---`choice`, and a list of those for `ticks`.
---@class FormField
---@field key string
---@field label Message
---@field kind? "line"|"text"|"number"|"tick"|"choice"|"ticks" a `line` if it is left out
---@field options? Message[] of a `choice` or `ticks`
---@field min? integer of a `number`; 0 if it is left out
---@field max? integer of a `number`, or the characters of a `line` (200) or a `text` (2,000)
---@field initial? string|integer|boolean
---@field optional? boolean whether a `line` or a `text` may be empty

---Each number is added, and is from -1,000 to 1,000. Percents of all modifiers add up, and take away 90 at most.
---@class Modifier
---@field seconds? number it ends then, or at death. With none, it lasts until `mobile.unmodify`
---@field label? Message such as `bleeding`: shown under the name and in `status`, and told as "You are now bleeding."
---@field icon? integer shown with its label in a UO client's buff bar, such as 1039 for bleeding
---@field strength? integer
---@field dexterity? integer
---@field intelligence? integer
---@field armor? integer rating, as of a hide over the whole body
---@field damage? integer percent, of its swings and shots
---@field damage_taken? integer percent, of all damage
---@field hit_chance? integer percent, of its chance to hit
---@field defense? integer percent, by which the chance to hit it is divided
---@field swing_speed? integer percent
---@field frozen? boolean it cannot step, swing or cast

---What a spell's script is given once the words are spoken and the target is chosen.
---@class Cast
---@field spell string its id
---@field name string
---@field caster MobileId
---@field target EntityId the caster, if it is aimed at nothing or at the ground
---@field location Location of the target
---@field skill number the caster's, in the spell's school
---@field props table the spell's own
---@field words? string what was typed after a spell that is aimed at nothing
---@field reflected? boolean set by `spell.pay` if it has turned on its caster
---@field [string] any

---@class PetInfo
---@field min_skill number the Animal Taming that it asks
---@field slots integer the follower slots that it takes
---@field owner MobileId 0 when it is wild

---@class PetLore
---@field armor integer
---@field damage_min integer
---@field damage_max integer
---@field foods string[]
---@field loyalty? integer
---@field bonded boolean
---@field min_skill? number
---@field slots? integer
---@field owner MobileId 0 when it is wild

---@class Career
---@field level integer
---@field experience integer
---@field next_level_at? integer nil at the highest level
---@field points integer the training points that it has to spend
---@field points_spent integer
---@field born table<string,integer> `hits`, `strength`, `dexterity`, `intelligence`, `damage` and `armor` at birth
---@field ranks table<string,integer> the ranks that it is trained in each of those
---@field abilities string[]
---@field traits string[]
---@field colour? string
---@field breed? string
---@field generation integer 0 if it was not bred

---What `use` of a script in `scripts/abilities/` is given.
---@class AbilityUse
---@field ability string its id
---@field name string
---@field props table
---@field pet MobileId
---@field level integer
---@field owner MobileId
---@field foe MobileId
---@field damage integer of the blow that set it off

---@class PetCorpse
---@field owner MobileId
---@field fits boolean whether the owner has the slots free

---@class Picked
---@field kind "object"|"ground"
---@field serial? EntityId of an object
---@field location? Location of the ground

---@class Aim
---@field prompt Message
---@field prefer? TargetKind what a typed name means first
---@field ground? boolean whether a tile may be picked

---One of these.
---@class Block
---@field heading? Message
---@field text? Message
---@field facts? Message[][] a label and a value each
---@field rows? Message[][] a table, whose first row has the headings
---@field page_break? boolean

---@class MenuEntry
---@field id string what `on_context_menu_select` is given
---@field label Message
---@field range? integer from farther than this many tiles it is greyed out

---@alias Callback fun()
---@alias EventHandler fun(event: any): any, Message?
---@alias CommandHandler fun(player: MobileId, words: string, found: table)
---@alias FormHandler fun(answers: table)
---@alias PickHandler fun(picked: Picked)
---@alias ChoiceHandler fun(index: integer)
---@alias TextHandler fun(text: string)

---@enum PetResultType
PetResultType = {
  Ok = "Ok",
  NotAnNpc = "NotAnNpc",
  NotTamable = "NotTamable",
  AlreadyOwned = "AlreadyOwned",
  TooManyFollowers = "TooManyFollowers",
  NoPlayer = "NoPlayer",
  TooLittleGold = "TooLittleGold",
}

---@enum PetObeyResultType
PetObeyResultType = { Obeyed = "Obeyed", Disobeyed = "Disobeyed", Wild = "Wild", NotYours = "NotYours" }

---@enum PetFeedResultType
PetFeedResultType = {
  Fed = "Fed",
  AlreadyHappy = "AlreadyHappy",
  Bonded = "Bonded",
  WrongFood = "WrongFood",
  NotYours = "NotYours",
}

---The game words, numbered as UO clients number them: `Hire`, `Servant`, `Greeting`, `Stable`, `Bank` and others.
---@type table<string, integer>
SpeechKeywordType = {}

---One of `after`, `every` and `at`, and what to call. See [schedules](events.md#schedules).
---@class Schedule
---@field after? number seconds of world time
---@field every? number seconds of world time
---@field at? string|string[] times of the wall clock, such as `sat 20:00`
---@field call string a script and its function: `events.invasion.land`
---@field data? PlainData what the function is given
---@field event? string it ends when this world event stops

---@class WorldEventSummary
---@field id string
---@field name string
---@field is_running boolean
---@field starts_in? number seconds
---@field ends_in? number seconds
