holiday-food-wait = Leave some for the others! Ask me again in { $span }.
holiday-food-served = Merry christmas! Now you have { $treat }.
holiday-coin-offer = Hand me a holiday coin, and you may choose a gift for it.
holiday-coin-title = Trade a holiday coin
holiday-coin-missing = You have no holiday coin in your pack.
holiday-coin-dye = dye, christmas { $colour }
holiday-coin-traded = You trade the coin for a jar of { $dye }.
