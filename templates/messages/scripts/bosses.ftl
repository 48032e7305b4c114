boss-recovers = { $boss } is whole again.

briar-king-greets = Who treads on my roots?
briar-king-gathers = draws in every thorn. Get 3 tiles away, and call your followers!
briar-king-thorns = a storm of thorns
briar-king-roots = grasping roots
briar-king-entangled = entangled
briar-king-calls = groans, and briars burst from the floor
briar-king-rages = splits from crown to root, and lashes out wildly
briar-king-splitting = split open

stormcaller-greets = Little things, you have come in out of the rain. How unwise.
stormcaller-gathers = lifts his hammer high. Get 4 tiles away, and call your followers!
stormcaller-thunder = a thunderclap
stormcaller-lightning = lightning
stormcaller-scorched = scorched
stormcaller-calls = shakes sparks from his beard
stormcaller-rages = roars, and throws down his shield
stormcaller-raging = raging
