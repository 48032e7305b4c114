//! Which of the things around a player a name could mean.

use itertools::Itertools;

use super::{NameMatch, SearchScope, fit, labels::Fits};
use crate::{
    content::magic::RUNE,
    model::{EntityId, ItemId, ItemPlace, Layer, Mobile, MobileId, Position, words},
    protocol::Outcome,
    rules::verb,
    world::{VIEW_RANGE, World},
};

crate::messages! {
    NOT_SEEN("naming-not-seen") = "You see no \"{ $name }\" here.";
    NOT_CARRIED("naming-not-carried") = "You have no \"{ $name }\".";
    NO_IT("naming-it-unclear") = "It is not clear what \"it\" is. Name the thing.";
}

/// Never empty: the things that the name means equally well, nearest first.
pub(super) fn matches(
    world: &World,
    player: MobileId,
    name: &str,
    among: SearchScope,
    can_act_on: &dyn Fn(&World, EntityId) -> bool,
) -> Outcome<Vec<EntityId>> {
    let missing = || if among == SearchScope::Carried { NOT_CARRIED } else { NOT_SEEN }.with("name", name);
    if let Some(thing) = world.noted_name(player, name).or(pronoun_or_id(world, player, name)?) {
        let known = world.is_in_view(player, thing) || (world.authority(player).is_staff() && world.exists(thing));
        return if known { Ok(vec![thing]) } else { Err(missing().into()) };
    }
    let (ordinal, wanted) = ordinal_and_words(name);
    let mine_only = words::split(name).next().is_some_and(|first| first == "my");
    let (here, it) = (world.position_of(player)?, world.online_state(player)?.it);
    let mut fits = Fits::new(&wanted);
    let fitting: Vec<_> = (candidates(world, player, here, among).into_iter())
        .filter(|&thing| !mine_only || belongs_to(world, player, thing))
        .filter_map(|thing| Some((fits.of(world, thing)?, thing)))
        .collect();
    let townsperson = fitting.iter().any(|&(fit, thing)| fit != NameMatch::Beginning && is_townsperson(world, thing));
    let rank = |fit, thing| {
        let is_a_namesake = townsperson && was_named_by_another(world, player, thing, &wanted);
        // A player can still be found by the verbs that take only players.
        let is_passed_over = is_a_namesake && thing.mobile().is_some_and(|id| world.player(id).is_err());
        (is_passed_over, !can_act_on(world, thing), is_a_namesake || is_anothers_pack(world, player, thing), fit)
    };
    let mut found: Vec<_> = fitting.into_iter().map(|(fit, thing)| (rank(fit, thing), thing)).collect();
    if let Some(meant) = named_whole(world, player, name)
        && found.iter().any(|&(_, thing)| thing == meant.into())
    {
        found.retain(|&(_, thing)| thing.mobile().is_none_or(|other| other == meant || world.player(other).is_err()));
    }
    // A count must mean the same thing each time, so only without one does `it` win a tie.
    let distance = |thing| world.position_of(thing).map_or(0, |at| at.distance(here));
    found.sort_by_cached_key(|&(rank, thing)| {
        (rank, could_be_a_decoy(world, player, thing), distance(thing), ordinal.is_some() || Some(thing) != it)
    });
    let best = found.first().ok_or_else(missing)?.0;
    match ordinal {
        Some(nth) => Ok(vec![found.get(nth.wrapping_sub(1)).ok_or_else(missing)?.1]),
        None => Ok(found.into_iter().filter(|&(rank, _)| rank == best).map(|(_, thing)| thing).collect()),
    }
}

/// `Hana` means Hana, however near Old Hana stands. Staff are asked for an id instead.
fn named_whole(world: &World, player: MobileId, name: &str) -> Option<MobileId> {
    world.character_named(name).filter(|&named| named != player && !world.authority(player).is_staff())
}

/// One of the game's own people, such as the guide or a hireling that waits for work.
pub fn is_townsperson(world: &World, thing: EntityId) -> bool {
    let Some(mobile) = thing.mobile().and_then(|id| world.mobile(id).ok()) else { return false };
    mobile.is_human() && namer(mobile).is_none() && mobile.service.is_none()
}

/// The player who chose its name.
fn namer(mobile: &Mobile) -> Option<MobileId> {
    match (&mobile.service, &mobile.servant) {
        (Some(service), _) => Some(service.owner()).filter(|_| service.is_renamed()),
        (None, Some(servant)) => servant.employer().filter(|_| !servant.is_crown_paid()),
        (None, None) => Some(mobile.id).filter(|_| mobile.is_player()),
    }
}

/// Whether the words fit a name that another player chose. Anyone can leave a rabbit called Guide beside the guide.
fn was_named_by_another(world: &World, player: MobileId, thing: EntityId, wanted: &[String]) -> bool {
    let Some(mobile) = thing.mobile().and_then(|id| world.mobile(id).ok()) else { return false };
    namer(mobile).is_some_and(|namer| namer != player) && fit(wanted, &[mobile.name.to_lowercase()]).is_some()
}

/// Anyone can make the player a friend of their pack horse, and give it the name of the player's own.
fn is_anothers_pack(world: &World, player: MobileId, thing: EntityId) -> bool {
    let place = thing.item().and_then(|id| world.item(id).ok()).map(|item| item.place);
    let Some(ItemPlace::Worn(bearer, Layer::Backpack)) = place else { return false };
    world.mobile(bearer).ok().and_then(Mobile::owner).is_some_and(|owner| owner != player)
}

/// A crate or a barrel that anyone could have put down, to catch what was meant for the player's own or a servant's.
/// Or another player's dead or kill, which it may be a crime or forbidden to take from. Or a rune with a label, which
/// anyone could have written.
fn could_be_a_decoy(world: &World, player: MobileId, thing: EntityId) -> bool {
    let Some(item) = thing.item().and_then(|id| world.item(id).ok()) else { return false };
    if world.is_a(item.id, RUNE) {
        return item.details().name.as_ref().is_some_and(|name| name.contains('"'));
    }
    let (ItemPlace::Ground(at), template) = (item.place, world.item_template(item)) else { return false };
    if let Some(corpse) = &item.details().corpse {
        return corpse.owner().is_some_and(|owner| owner != player) || corpse.is_kept_from(player, world.now());
    }
    template.lasting
        && (template.container.is_some() || template.vessel.is_some())
        && world.is_movable(item)
        && !world.tables.litter.was_left_by(item.id, player)
        && !world.tables.servants.is_station(item.id)
        && world.terrain().building_at(at).is_none()
}

fn pronoun_or_id(world: &World, player: MobileId, name: &str) -> Outcome<Option<EntityId>> {
    let name = name.to_lowercase();
    Ok(match name.as_str() {
        "me" | "self" | "myself" => Some(player.into()),
        "it" | "him" | "her" => Some(world.online_state(player)?.it.ok_or(NO_IT)?),
        _ => match name.strip_prefix("0x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok().map(EntityId::from),
            None => verb::number::<u32>(name.trim_start_matches('#')).ok().map(EntityId::from),
        },
    })
}

/// The words of a name that matter, or `None` if it is an id or a pronoun.
pub(super) fn wanted_words(world: &World, player: MobileId, name: &str) -> Option<Vec<String>> {
    matches!(pronoun_or_id(world, player, name), Ok(None)).then(|| ordinal_and_words(name).1)
}

/// The count of `horse 2` or `2.horse`, and the words that matter.
fn ordinal_and_words(name: &str) -> (Option<usize>, Vec<String>) {
    let mut wanted: Vec<_> = words::split(name).collect();
    let mut ordinal = None;
    if wanted.len() > 1 {
        for at in [wanted.len() - 1, 0] {
            if let Ok(number) = wanted[at].parse() {
                ordinal = Some(number);
                wanted.remove(at);
                break;
            }
        }
    }
    wanted.retain(|word| !["a", "an", "the", "my", "some", "of"].contains(&word.as_str()));
    // A repeated word adds only work. The last one stays, since it is the noun.
    wanted = wanted.into_iter().rev().unique().collect();
    wanted.reverse();
    (ordinal, wanted)
}

fn candidates(world: &World, player: MobileId, here: Position, among: SearchScope) -> Vec<EntityId> {
    let mut items = Vec::new();
    if among != SearchScope::Mobiles {
        items.extend(world.packed(player));
        items.extend(world.mobile(player).iter().flat_map(|me| &me.worn).filter(|&&worn| world.carries(player, worn)));
    }
    if matches!(among, SearchScope::Items | SearchScope::All) {
        let opened = world.online_state(player).into_iter().flat_map(|online_state| &online_state.opened);
        for &open in opened.filter(|&&open| !world.carries(player, open) && world.within(VIEW_RANGE, player, open)) {
            items.extend(world.item(open).iter().flat_map(|container| &container.contents));
            if worn_at(world, open).is_some_and(|layer| among == SearchScope::Items || layer != Layer::Backpack) {
                items.push(open);
            }
        }
        // Goods wait there before the other player has agreed to trade and any window is open.
        items.extend(world.worn_on(player, Layer::Trade).into_iter().flat_map(|side| world.contents_within(side)));
        items.extend(world.items_near(here, VIEW_RANGE));
    }
    if among == SearchScope::Items {
        let trusts = |it: &Mobile| it.service.as_ref().is_some_and(|it| it.trusts(player));
        let followers = world.mobiles_where(here, VIEW_RANGE, trusts);
        items.extend(followers.into_iter().filter_map(|it| world.worn_on(it, Layer::Backpack)));
    }
    let mobiles = if matches!(among, SearchScope::Mobiles | SearchScope::All) {
        world.mobiles_near(here, VIEW_RANGE)
    } else {
        vec![]
    };
    let seen = mobiles.into_iter().filter(|&id| world.mobile(id).is_ok_and(|mobile| world.can_see(player, mobile)));
    items.into_iter().unique().map(EntityId::from).chain(seen.map(EntityId::from)).collect()
}

fn worn_at(world: &World, item: ItemId) -> Option<Layer> {
    if let ItemPlace::Worn(_, layer) = world.item(item).ok()?.place { Some(layer) } else { None }
}

fn belongs_to(world: &World, player: MobileId, thing: EntityId) -> bool {
    match thing {
        EntityId::Mobile(id) => world
            .mobile(id)
            .is_ok_and(|it| it.owner().or(it.servant.as_ref().and_then(|servant| servant.employer())) == Some(player)),
        EntityId::Item(id) => {
            let corpse_owner = || world.item(id).ok()?.details().corpse.as_ref()?.owner();
            world.holder(id).or_else(corpse_owner) == Some(player)
        }
    }
}
