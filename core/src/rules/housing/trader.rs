//! The contract trader of each capital, who sells from a shop like any other and also lets the town's premises.

use super::{tenure, titles::LEASE, town_land};
use crate::{
    content::{goods::ShopProduct, servants::Premises},
    model::{GoldAccount, LedgerReason, MobileId, Position, words},
    protocol::{Command, Failure, Form, Outcome},
    rules::{
        allowances, creation,
        goods::{Exchange, money},
        kingdoms,
        land::plots::{self, NewPlot},
        naming,
        refusals::{alive, in_reach},
        servants::{ServantVisit, choice, labels},
    },
    world::World,
};

pub(super) const TRADER: &str = "contract_trader";

crate::messages! {
    JUST_LET("trader-just-let") = "{ $premises } has just been let to someone else.";
    ONE_EACH("trader-one-lease-each") = "You already lease { $plot }, and a town lets only one place to each tenant.";
    ONE_FOR_AN_ADDRESS("trader-one-lease-for-an-address") =
        "An account from your address leases a place in this town already. If that is someone else, `page` the staff.";
    LET("trader-leased") =
        "You lease { $premises } and pay the first day's rent of { $rent } gold. Use the lease to walk there.";
    PITCH("trader-pitch") =
        "A contract gets you a servant. It needs somewhere to stand: a deed claims open land with no rent, and a lease is \
         paid from your bank each day.";
    BUY_TOPIC("trader-buy-topic") = "Buy { $item }, { $price } gold";
    LEASE_TOPIC("trader-lease-topic") = "Lease { $premises }, { $rent } gold a day";
}

pub(super) fn talk(world: &mut World, player: MobileId, trader: MobileId) -> Outcome {
    in_range(world, player, trader)?;
    let (here, content) = (world.position_of(trader)?, world.content.clone());
    let mut choices = Vec::new();
    for (line, offer) in (0..).zip(content.goods.shops.get(TRADER).into_iter().flat_map(|shop| &shop.sells)) {
        let ShopProduct::Item(id) = &offer.stock else { continue };
        let label = BUY_TOPIC.with("item", content.items.or_forgotten(id).counted(1)).with("price", offer.price);
        choices.push(choice(label, move |world| {
            world.enqueue(player, Command::Buy { shopkeeper: trader, lines: vec![(line, 1)] });
            Ok(())
        }));
    }
    for premises in premises(world, here).filter(|it| town_land::kept_plot(world, it.area, here).is_none()).cloned() {
        let label = LEASE_TOPIC.with("premises", &premises.name).with("rent", premises.rent);
        choices.push(choice(label, move |world| lease(world, player, trader, premises)));
    }
    choices.push(choice(labels::GOODBYE, |_| Ok(())));
    let form = Form::new(words::capitalised(&naming::full_name(world, trader.into()))).paragraph(PITCH);
    world.offer(player, form, labels::TOPIC, choices)
}

fn in_range(world: &World, player: MobileId, trader: MobileId) -> Outcome {
    alive(world, player)?;
    in_reach(world, player, trader, ServantVisit::RANGE)
}

/// Those of the town that holds this position.
fn premises(world: &World, at: Position) -> impl Iterator<Item = &Premises> {
    let land = world.content.servants.land.iter();
    land.filter(move |land| world.content.places.around(at).any(|(id, _)| *id == land.town)).flat_map(|it| &it.premises)
}

fn lease(world: &mut World, player: MobileId, trader: MobileId, Premises { name, area, rent }: Premises) -> Outcome {
    in_range(world, player, trader)?;
    let here = world.position_of(trader)?;
    JUST_LET.with("premises", &name).when(town_land::kept_plot(world, area, here).is_some())?;
    check_share(world, player, here)?;
    plots::may_hold_another(world, player)?;
    money::can_afford(world, player, rent)?;
    let mut exchange = Exchange::new(LedgerReason::RENTS);
    exchange.charge(world, player, rent, GoldAccount::Treasury(kingdoms::nearest(world, here)));
    exchange.create(creation::item(world, LEASE, 1)?, player);
    let [title] = exchange.check(world)?.apply()[..] else { return Err(Failure::fault("a paid lease was not made")) };
    world.tell(player, LET.with("premises", &name).with("rent", rent));
    town_land::make_way(world, area, here)?;
    plots::register(world, here, NewPlot { name, area, title, holder: player, rent });
    town_land::watch(world, title);
    tenure::start_rent(world, title)
}

/// Whether the player may have one of the leases of the town that holds this position.
fn check_share(world: &World, player: MobileId, here: Position) -> Outcome {
    let household = allowances::household(world, player);
    let mut kept = 0;
    for premises in premises(world, here) {
        let Some((_, plot)) = plots::overlapping(world, &premises.area, here) else { continue };
        ONE_EACH.with("plot", plot.name()).when(household.contains(&plot.holder()))?;
        ONE_FOR_AN_ADDRESS.when(allowances::count_together(world, player, plot.holder()))?;
        kept += usize::from(town_land::kept_plot(world, premises.area, here).is_some());
    }
    allowances::check_open(world, player, kept, premises(world, here).count())
}
