//! What a player needs in order to summon a servant: the contract in hand, room for one more, and a right to the land.

use super::payroll;
use crate::{
    model::{ItemId, Layer, MobileId},
    protocol::{Failure, Outcome},
    rules::{allowances, goods, land, refusals::alive},
    world::World,
};

crate::messages! {
    NOT_HELD("land-title-not-held") = "You must have that paper with you, and not in a trade.";
    NO_RIGHT("land-no-right") =
        "A servant may stand only on land that you hold or have a permit for, or on premises that you lease. The \
         contract trader in each capital's hall sells deeds and leases.";
    TOO_MANY_SERVANTS("servants-too-many") = "An account employs { $most } { $most ->
        [one] servant
       *[other] servants
    } at most.";
    NO_ROOM("servants-no-room-for-paper") = "{ $why } { $player } has no room for what is on offer.";
    NOT_PASSED("servants-paper-not-passed") =
        "{ $why } So { $paper } is still in the name of { $owner }. Once you have room, move it to make it yours.";
}

/// A contract, a deed or a lease.
pub fn holds_paper(world: &World, player: MobileId, paper: ItemId) -> Outcome {
    NOT_HELD.unless(world.holder(paper) == Some(player) && !goods::is_in_trade(world, paper))
}

/// Whether it holds a servant or land.
pub fn is_paper_in_use(world: &World, paper: ItemId) -> bool {
    let contract = world.item(paper).ok().and_then(|item| item.details().contract.as_ref());
    contract.is_some_and(|contract| contract.servant.is_some()) || land::plots::titled_by(world, paper).is_ok()
}

pub fn tell_paper_not_passed(world: &mut World, paper: ItemId, owner: MobileId, heir: MobileId, why: &Failure) {
    let news = NOT_PASSED.with("why", why.message()).with("paper", world.definite_name(paper));
    world.tell_or_keep(heir, news.with("owner", world.definite_name(owner)));
}

pub(super) fn may_summon_here(world: &World, player: MobileId) -> Outcome {
    alive(world, player)?;
    NO_RIGHT.unless(world.authority(player).is_staff() || land::has_right(world, player, world.position_of(player)?))
}

pub(super) fn may_employ_another(world: &World, player: MobileId) -> Outcome {
    may_employ_more(world, player, 1)
}

/// Nobody pays for a servant or land that would stay in the seller's name.
pub(super) fn may_accept_trade(world: &World, player: MobileId) -> Outcome {
    let Some(partner) = goods::trade_partner(world, player) else { return Ok(()) };
    if allowances::household(world, player).contains(&partner) {
        return Ok(());
    }
    for (giver, receiver) in [(player, partner), (partner, player)] {
        let Some(window) = world.worn_on(giver, Layer::Trade) else { continue };
        let mut papers = world.contents_within(window);
        papers.retain(|&paper| is_paper_in_use(world, paper));
        let plots = papers.iter().filter(|&&paper| land::plots::titled_by(world, paper).is_ok()).count();
        let no_room = |why: Failure| NO_ROOM.with("why", why.message()).with("player", world.definite_name(receiver));
        land::plots::may_hold_more(world, receiver, plots).map_err(no_room)?;
        may_employ_more(world, receiver, papers.len() - plots).map_err(no_room)?;
    }
    Ok(())
}

fn may_employ_more(world: &World, player: MobileId, more: usize) -> Outcome {
    let most = world.settings().ultima.fairness.servants.0;
    let held: usize = allowances::household(world, player).into_iter().map(|own| payroll::of(world, own).count()).sum();
    TOO_MANY_SERVANTS.with("most", most).unless(more == 0 || allowances::has_room(world, player, held + more - 1, most))
}
