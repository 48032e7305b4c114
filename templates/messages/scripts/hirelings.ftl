hireling-offer = I am available for hire for { $wage } gold { $wage ->
    [one] coin
    *[other] coins
    } a day.
    .cliloc = 1043256
hireling-thanks = I thank thee for paying me. I will work for thee for { $days } days.
    .cliloc = 1043258
hireling-paid-for = I am in thy service, and paid for { $days } { $days ->
    [one] day
    *[other] days
    }.
hireling-already-hired = I have already been hired.
    .cliloc = 1042495
hireling-wants-gold = Tis crass of me, but I want gold.
    .cliloc = 1043268
hireling-has-escort = I see you already have an escort.
    .cliloc = 500896
hireling-hire-label = Hire
    .cliloc = 3006120
hireling-reserved = I wait for another just now.
hireling-will-tend = I will bind thy wounds, and those of thy company that I have the skill for.
hireling-last-bandage = That is the last of the bandages.
hireling-calms = plays a slow air, and { $creature } grows calm
hireling-provokes = plays a mocking jig, and { $creature } turns on its fellow
hireling-discords = strikes a jarring chord, and { $creature } falters
