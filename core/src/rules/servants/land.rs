//! Where a player may stand a servant: land claimed by a deed, leased premises, and their holders' permits.

use itertools::Itertools;

use super::{
    holdings, labels,
    state::{Contract, Plot},
    visit::choice,
};
use crate::{
    content::servants::MAX_PLOT_SIDE,
    model::{Area, EntityId, Gold, GoldAccount, ItemId, MobileId, Position, Reason, calendar::DAY, words},
    protocol::{Command, Failure, Form, Message, Outcome, Report},
    rules::{
        contact,
        goods::{self, money},
        kingdoms, naming,
        refusals::alive,
    },
    world::{PaymentError, StoredTimer, World},
};

pub(super) const DEED: &str = "land_deed";
pub(super) const LEASE: &str = "lease";

crate::messages! {
    NOT_HELD("land-title-not-held") = "You must have that paper with you, and not in a trade.";
    VOID("land-lease-void") = "This lease is for no premises.";
    CLAIM("land-claim-question") = "Claim the square of { $side } tiles a side that has you in its middle?";
    TAKEN("land-taken") = "That would take in part of { $plot }.";
    RESERVED("land-reserved") = "No deed can claim { $place }. Try a town's common, or the open country.";
    UNFIT("land-unfit") = "A deed claims only open ground that can be walked on, { $reach } tiles each way from you.";
    CLAIMED("land-claimed") = "This land is now yours. You may summon servants here, and give permits with the deed.";
    TOO_MANY_PERMITS("land-too-many-permits") = "A plot has { $most } permits at most.";
    PERMITTED("land-permitted") = "{ $player } may now summon servants on { $plot }.";
    NO_PERMITS("land-no-permits") = "You have given no permits.";
    REVOKED("land-permit-revoked") = "{ $player } may no longer summon servants on { $plot }.";
    REALLY("land-give-up-question") = "Give up { $plot }? The next holder may send away any servant that stands there.";
    GIVEN_UP("land-given-up") = "You give up { $plot }.";
    RENT_DUE("land-rent-due") = "Your bank will not cover tomorrow's rent of { $rent } gold for { $plot }.";
    LAPSED("land-lease-lapsed") =
        "Your lease of { $plot } has ended, because your bank could not cover the rent of { $rent } gold.";
    TITLE_TO("land-title-to") = "For { $plot }, around { $middle }.";
    NO_RIGHT("land-no-right") =
        "A servant may stand only on land that you hold or have a permit for, or on premises that you lease. The \
         contract trader in each capital's hall sells deeds and leases.";
    BOUNDS_LABEL("land-bounds-label") = "Bounds";
    BOUNDS("land-bounds") = "{ $x1 }, { $y1 } to { $x2 }, { $y2 }";
    DAILY_RENT("land-daily-rent") = "{ $rent } gold a day";
    PERMITS_NONE("land-permits-none") = "none";
    CLAIM_TITLE("land-claim-title") = "Claim land";
    RENT_LABEL("land-rent-label") = "Rent";
    PERMITS_LABEL("land-permits-label") = "Permits";
    WALK_THERE("land-walk-there") = "Walk there";
    GRANT_PERMIT("land-grant-permit") = "Grant a permit";
    REVOKE_PERMIT("land-revoke-permit") = "Revoke a permit";
    GIVE_UP("land-give-up") = "Give it up";
    TO_WHOM_LABEL("land-to-whom-label") = "To whom";
    WHOSE_LABEL("land-whose-label") = "Whose";
    DEED_IN_USE("land-deed-in-use") = "That deed already claims some land.";
    CLAIMED_BY("land-claimed-by") = "the land that { $player } claimed";
    NO_PLOT("land-no-plot") = "That paper no longer holds any land.";
}

/// A deed claims this many tiles to each side.
const REACH: u16 = 5;
const MAX_PERMITS: usize = 50;
const MAX_NAME_CHARS: usize = 16;

pub(super) const RENT: StoredTimer = StoredTimer { name: "rent", run: charge_rent };

/// The key of a plot with this area, on the facet of that position.
pub(super) fn key(area: &Area, on: Position) -> Position {
    Position::new(on.facet, area.x1, area.y1, 0)
}

pub(super) fn middle(area: &Area, on: Position) -> Position {
    Position::new(on.facet, area.x1.midpoint(area.x2), area.y1.midpoint(area.y2), 0)
}

/// A plot that shares a tile with this area.
pub(super) fn overlapping<'a>(world: &'a World, area: &Area, on: Position) -> Option<&'a Plot> {
    let first = Position::new(on.facet, area.x1.saturating_sub(MAX_PLOT_SIDE), 0, 0);
    let strip = world.tables.servants.plots.range(first..=Position::new(on.facet, area.x2, u16::MAX, 0));
    strip.map(|(_, plot)| plot).find(|plot| plot.area.overlaps(area))
}

pub fn plot_at(world: &World, at: Position) -> Option<&Plot> {
    overlapping(world, &Area::around(at, 0), at)
}

pub fn has_right(world: &World, player: MobileId, at: Position) -> bool {
    let is_in_sandbox = world.content.places.sandbox().iter().any(|area| area.contains(at));
    plot_at(world, at).map_or(is_in_sandbox, |plot| plot.holder == player || plot.permits.contains(&player))
}

pub(super) fn may_summon_here(world: &World, player: MobileId) -> Outcome {
    alive(world, player)?;
    NO_RIGHT.unless(world.authority(player).is_staff() || has_right(world, player, world.position_of(player)?))
}

/// Enters a plot in the table, and writes it on its title.
pub(super) fn register(world: &mut World, key: Position, plot: Plot) -> Outcome {
    let written = Contract { signed_to: plot.holder, servant: None, plot: Some(key) };
    world.item_mut(plot.title)?.details_mut().contract = Some(Box::new(written));
    if plot.rent > Gold(0) {
        world.set_timer(plot.title, &RENT, world.now() + DAY);
    } else {
        holdings::watch_deed(world, plot.title);
    }
    world.tables.servants.plots.insert(key, plot);
    Ok(())
}

fn key_on(world: &World, title: ItemId) -> Option<Position> {
    world.item(title).ok()?.details().contract.as_ref()?.plot
}

fn plot_of(world: &World, title: ItemId) -> Outcome<(Position, &Plot)> {
    key_on(world, title).and_then(|key| Some((key, world.tables.servants.plots.get(&key)?))).ok_or(NO_PLOT.into())
}

pub(super) fn holds(world: &World, player: MobileId, paper: ItemId) -> Outcome {
    NOT_HELD.unless(world.holder(paper) == Some(player) && !goods::is_in_trade(world, paper))
}

/// The plot of a title that the player has with them.
fn own_plot(world: &mut World, player: MobileId, title: ItemId) -> Outcome<&mut Plot> {
    holds(world, player, title)?;
    let (key, _) = plot_of(world, title)?;
    world.tables.servants.plots.get_mut(&key).ok_or(NO_PLOT.into())
}

pub(super) fn open(world: &mut World, player: MobileId, title: ItemId) -> Outcome {
    holds(world, player, title)?;
    let Ok((key, plot)) = plot_of(world, title) else {
        VOID.unless(world.is_a(title, DEED))?;
        holdings::may_hold_another_plot(world, player)?;
        free_square(world, world.position_of(player)?)?;
        let question = CLAIM.with("side", 2 * REACH + 1);
        return world.confirm(player, CLAIM_TITLE, question, move |world| claim(world, player, title));
    };
    let permits = plot.permits.iter().map(|&id| world.definite_name(id)).join(", ");
    let Area { x1, y1, x2, y2 } = plot.area;
    let report = Report::new(words::capitalised(&plot.name)).facts([
        (BOUNDS_LABEL, BOUNDS.with("x1", x1).with("y1", y1).with("x2", x2).with("y2", y2).to_string()),
        (RENT_LABEL, DAILY_RENT.with("rent", plot.rent).to_string()),
        (PERMITS_LABEL, if permits.is_empty() { PERMITS_NONE.to_string() } else { permits }),
    ]);
    let middle = middle(&plot.area, key);
    let choices = vec![
        choice(WALK_THERE, move |world| {
            let goal = world.terrain().nearest_standing(middle, REACH).unwrap_or(middle);
            world.enqueue(player, Command::WalkTo(goal));
            Ok(())
        }),
        choice(GRANT_PERMIT, move |world| grant(world, player, title)),
        choice(REVOKE_PERMIT, move |world| revoke(world, player, title)),
        choice(GIVE_UP, move |world| give_up(world, player, title)),
        choice(labels::CLOSE, |_| Ok(())),
    ];
    world.offer(player, report.into(), labels::ACTION, choices)
}

fn free_square(world: &World, centre: Position) -> Outcome<Area> {
    let (area, land) = (Area::around(centre, REACH), &world.content.servants.land);
    let premises = land.iter().flat_map(|land| &land.premises).find(|it| it.area.overlaps(&area));
    let taken = overlapping(world, &area, centre).map(|plot| &plot.name).or(premises.map(|it| &it.name));
    if let Some(name) = taken {
        return Err(TAKEN.with("plot", name).into());
    }
    for (x, y) in itertools::iproduct!(area.x1..=area.x2, area.y1..=area.y2) {
        let tile = Position { x, y, ..centre };
        let places: Vec<_> = world.content.places.around(tile).collect();
        let is_common = places.iter().any(|(id, _)| land.iter().any(|land| land.commons.contains(id)));
        if let Some((_, place)) = places.iter().find(|(_, place)| !place.rules.is_empty() && !is_common) {
            return Err(RESERVED.with("place", &place.name).into());
        }
        UNFIT
            .with("reach", REACH)
            .unless(world.terrain().stand_at(tile).is_some_and(|at| !world.terrain().is_indoors(at)))?;
    }
    Ok(area)
}

fn claim(world: &mut World, player: MobileId, title: ItemId) -> Outcome {
    holds(world, player, title)?;
    DEED_IN_USE.when(key_on(world, title).is_some())?;
    holdings::may_hold_another_plot(world, player)?;
    let here = world.position_of(player)?;
    let area = free_square(world, here)?;
    let name = CLAIMED_BY.with("player", world.definite_name(player)).to_string();
    register(world, key(&area, here), Plot { name, area, title, holder: player, permits: Vec::new(), rent: Gold(0) })?;
    world.tell(player, CLAIMED);
    Ok(())
}

fn grant(world: &mut World, player: MobileId, title: ItemId) -> Outcome {
    world.ask(player, Form::new(GRANT_PERMIT).line(TO_WHOM_LABEL, MAX_NAME_CHARS), move |world, answer| {
        let guest = naming::character(world, player, answer.text(0))?;
        let (name, plot) = (world.definite_name(guest), own_plot(world, player, title)?);
        plot.permits.retain(|&other| other != guest);
        TOO_MANY_PERMITS.with("most", MAX_PERMITS).when(plot.permits.len() >= MAX_PERMITS)?;
        plot.permits.push(guest);
        let news = PERMITTED.with("player", name).with("plot", &plot.name);
        world.tell(player, news.clone());
        contact::notify(world, player, guest, news);
        Ok(())
    })
}

fn revoke(world: &mut World, player: MobileId, title: ItemId) -> Outcome {
    let permits = plot_of(world, title)?.1.permits.iter().map(|&guest| {
        choice(world.definite_name(guest), move |world| {
            let (name, plot) = (world.definite_name(guest), own_plot(world, player, title)?);
            plot.permits.retain(|&other| other != guest);
            let news = REVOKED.with("player", name).with("plot", &plot.name);
            world.tell(player, news.clone());
            contact::notify(world, player, guest, news);
            Ok(())
        })
    });
    let permits: Vec<_> = permits.collect();
    NO_PERMITS.when(permits.is_empty())?;
    world.offer(player, Form::new(REVOKE_PERMIT), WHOSE_LABEL, permits)
}

/// A deed can then claim other land.
fn give_up(world: &mut World, player: MobileId, title: ItemId) -> Outcome {
    let name = plot_of(world, title)?.1.name.clone();
    world.confirm(player, GIVE_UP, REALLY.with("plot", &name), move |world| {
        holds(world, player, title)?;
        let (key, _) = plot_of(world, title)?;
        world.tell(player, GIVEN_UP.with("plot", name));
        if world.is_a(title, LEASE) {
            return world.remove_item(title, Reason::RENTS);
        }
        world.tables.servants.plots.remove(&key);
        world.item_mut(title)?.details_mut().contract = None;
        Ok(())
    })
}

fn charge_rent(world: &mut World, title: EntityId) -> Outcome {
    let title = title.item().ok_or_else(|| Failure::fault("a rent timer is set on a mobile"))?;
    let Ok((key, plot)) = plot_of(world, title) else { return Ok(()) };
    let Plot { name, holder, rent, .. } = plot.clone();
    world.set_timer(title, &RENT, world.now() + DAY);
    match world.move_gold(GoldAccount::Bank(holder), GoldAccount::Treasury(kingdoms::nearest(world, key)), rent) {
        Ok(()) => {}
        Err(PaymentError::NotEnough { .. }) => {
            world.tell_or_keep(holder, LAPSED.with("plot", name).with("rent", rent));
            return world.remove_item(title, Reason::RENTS);
        }
        Err(PaymentError::Other(failure)) => return Err(failure),
    }
    if money::balance(world, holder) < rent {
        world.tell_or_keep(holder, RENT_DUE.with("rent", rent).with("plot", name));
    }
    Ok(())
}

pub(super) fn describe(world: &World, title: ItemId) -> Option<Message> {
    let (key, Plot { name, area, .. }) = plot_of(world, title).ok()?;
    Some(TITLE_TO.with("plot", name).with("middle", middle(area, key)))
}
