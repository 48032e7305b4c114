hireling-offer = I am available for hire for { $wage } gold coins a day.
    .cliloc = 1043256
