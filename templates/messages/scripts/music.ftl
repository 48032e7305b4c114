help-play = Plays an instrument that you carry, which practises Musicianship.
help-calm = Uses Peacemaking to calm a wild creature. Alone, it calms all that fight you and your followers, for a moment.
help-discord = Uses Discordance to make a wild creature fight worse for a while.
help-provoke = Uses Provocation to set one wild creature on another: provoke orc on troll. If it fails, it comes for you.
music-no-instrument = You carry no instrument. Carpenters sell them.
music-not-an-instrument = That is no instrument.
music-fine-tune = plays a lively tune
music-poor-tune = plays a few sour notes
music-played-badly = You play poorly, and there is no effect.
    .cliloc = 500612
music-not-wild = Only a wild creature heeds such music.
music-anothers-fight = That is someone else's fight.
music-calm-whom = Whom do you wish to calm?
    .cliloc = 1049525
music-calmed = Your music calms { $creature }.
music-not-calmed = { $creature } is not calmed.
music-calmed-all = Your music calms { $count } { $count ->
    [one] foe
    *[other] foes
    }.
music-calmed-none = Your music calms nobody.
music-discord-whom = Choose the target for your song of discordance.
    .cliloc = 1049541
music-discord = Your jarring music makes { $creature } falter.
music-no-discord = { $creature } shakes off your music.
music-in-discord-already = { $creature } is faltering already.
music-discord-label = faltering
music-provoke-whom = Whom do you wish to incite?
    .cliloc = 501587
music-provoke-against = Whom do you wish it to attack?
music-provoke-itself = It cannot attack itself. Of two alike, name the second as in: provoke orc on orc 2.
music-provoked = Your music sets { $creature } on { $victim }.
music-not-provoked = Your music only angers { $creature }.
