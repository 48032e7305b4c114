hunting-not-carried = You must be carrying that.
horn-resting = The horn will sound again in { $seconds ->
        [one] a second
       *[other] { $seconds } seconds
    }.
horn-nobody = No follower of yours is near enough to hear it.
horn-sounds = sounds a horn
horn-rallied = rallied
horn-steadied = steadied
drowseweed-nothing = There is no wild beast near that it would work on.
drowseweed-burns = You burn the drowseweed, and { $count ->
        [one] one beast grows
       *[other] { $count } beasts grow
    } still.
weapon-lightning = lightning
notes-nothing-new = There is nothing in it that you do not know.
notes-read = You read the page until it falls apart.
