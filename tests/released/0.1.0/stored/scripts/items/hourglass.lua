local hourglass = {}

function hourglass.on_use(me, user)
  item.set_prop(me, "turns", { count = 3, by = { "Mara", "Gil" } })
  mobile.set_prop(user, "title_won", "Keeper of Hours")
  timer.alarm(me, "on_empty", 600, { user = user, prize = 77, words = "The sand has run out" })
end

function hourglass.on_empty(_, data)
  mobile.credit(data.user, data.prize)
  mobile.message(data.user, data.words .. ", and you win " .. data.prize .. " gold.")
end

return hourglass
