---@alias MobileId integer
---@alias ItemId integer
---@alias EntityId integer
---@alias PlainData nil|boolean|number|string|table
---@alias Facet "trammel"|"felucca"

---@class Location
---@field map Facet
---@field x integer
---@field y integer
---@field z integer

---Each `{}` in the text takes the next argument. A UO client shows its own text for the cliloc.
---@class Text
---@field text string
---@field cliloc? integer
---@field args? (string|number)[]

---A message of `templates/messages/`, with its named arguments.
---@class MessageById
---@field id string
---@field args? table<string, string|number|nil> a nil one is an error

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

---@class PetInfo
---@field min_skill number
---@field slots integer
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

---@class PetCorpse
---@field owner MobileId
---@field fits boolean

---@class Picked
---@field kind "object"|"ground"
---@field serial? EntityId
---@field location? Location

---@class Aim
---@field prompt Message
---@field prefer? "creature"|"wild"|"player"|"item" what a typed name means first
---@field ground? boolean

---One of these.
---@class Block
---@field heading? Message
---@field text? Message
---@field facts? Message[][] a label and a value each
---@field page_break? boolean

---@class MenuEntry
---@field id string
---@field label Message
---@field range? integer

---@alias Callback fun()
---@alias EventHandler fun(event: table)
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
