# The globals that scripts have, for selene. Their types are checked by lua-language-server.
base: lua51
globals:
  table.find:
    args:
      - type: table
      - type: any
  wait:
    any: true
  events:
    any: true
  commands:
    any: true
  effect:
    any: true
  timer:
    any: true
  schedule:
    any: true
  world_event:
    any: true
  world:
    any: true
  messages:
    any: true
  mobile:
    any: true
  skill:
    any: true
  npc:
    any: true
  item:
    any: true
  target:
    any: true
  gump:
    any: true
  combat:
    any: true
  pet:
    any: true
  career:
    any: true
  stable:
    any: true
  spell:
    any: true
  servant:
    any: true
  PetResultType:
    any: true
  PetObeyResultType:
    any: true
  PetFeedResultType:
    any: true
  SpeechKeywordType:
    any: true
  utf8:
    any: true
  bit32:
    any: true
