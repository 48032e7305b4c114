-- Two commands: `coach` asks for a trick in a form, and `trick` has the pet perform it.

local MOST_TIMES = 5

commands.add({
  name = "coach",
  usage = "coach PET",
  help = "Teaches one of your followers a trick.",
  topic = "Pets",
  alive = true,
  takes = { PET = "follower" },
  run = function(player, _, found)
    local form = {
      title = "A new trick",
      fields = {
        { key = "trick", label = "Trick", kind = "choice", options = { "Roll over", "Play dead", "Spin" } },
        { key = "times", label = "Times", kind = "number", min = 1, max = MOST_TIMES },
      },
    }
    gump.form(player, form, function(answers)
      if pet.owner(found.PET) == player then
        mobile.set_prop(found.PET, "trick", answers)
        mobile.message(player, "It has learnt the trick.")
      end
    end)
  end,
})

local ACTS = { "rolls over", "plays dead", "spins" }

commands.add({
  name = "trick",
  usage = "trick PET",
  help = "Has one of your followers do its trick.",
  topic = "Pets",
  takes = { PET = "follower" },
  run = function(player, _, found)
    local learnt = mobile.get_prop(found.PET, "trick")
    if not learnt then
      mobile.refuse(player, "It knows no trick yet.")
      return
    end
    for _ = 1, learnt.times do
      mobile.animate(found.PET, "fidget")
      npc.emote(found.PET, ACTS[learnt.trick])
      wait(1)
    end
  end,
})
