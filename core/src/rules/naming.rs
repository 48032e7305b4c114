//! Turns what a player typed, such as `horse 2`, into the thing that they could have clicked.

use itertools::Itertools;

use super::verb;
use crate::{
    model::{Direction, EntityId, ItemId, ItemPlace, Layer, Mobile, MobileId, Position, words},
    protocol::{Form, Message, Outcome, Target},
    world::{Action, Aim, VIEW_RANGE, World},
};

const NOT_SEEN: Message = Message::new("You see no \"{}\" here.");
const NOT_CARRIED: Message = Message::new("You have no \"{}\".");
const WRONG_KIND: Message = Message::new("You cannot do that with {}.");
const NOT_IN_HAND: Message = Message::new("You are not carrying {}.");
const NO_IT: Message = Message::new("It is not clear what \"it\" is. Name the thing.");
const NO_SUCH_PLAYER: Message = Message::new("There is no character called \"{}\".");
/// A question lists no more than this many.
const MAX_CHOICES: usize = 9;

/// Where to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    Mobiles,
    /// Worn, or in the pack.
    Carried,
    /// Carried, on the ground, or in an open container.
    Items,
    All,
}

/// How well a name fits, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// It ends in the noun itself: `servant` for a servant.
    Noun,
    /// `servant` for a servant contract.
    Word,
    Beginning,
}

/// The nearest thing of that name that the verb can act on. If it can act on none, the nearest of them all, so that
/// the rule can say what is wrong. The thing becomes `it`.
pub fn find(
    world: &mut World,
    player: MobileId,
    name: &str,
    among: Among,
    can_act_on: impl Fn(&World, EntityId) -> bool,
) -> Outcome<EntityId> {
    let found = peek(world, player, name, among, can_act_on)?;
    if found != player.into() {
        world.set_it(player, found);
    }
    Ok(found)
}

/// As `find`, but it changes nothing.
pub fn peek(
    world: &World,
    player: MobileId,
    name: &str,
    among: Among,
    can_act_on: impl Fn(&World, EntityId) -> bool,
) -> Outcome<EntityId> {
    matches(world, player, name, among, can_act_on).map(|found| found[0]).map_err(|missing| {
        let elsewhere =
            (among != Among::All).then(|| matches(world, player, name, Among::All, |_, _| true).ok()).flatten();
        match elsewhere.map(|found| found[0]) {
            Some(item @ EntityId::Item(_)) if among == Among::Carried => NOT_IN_HAND.with(world.the(item)),
            Some(thing) => WRONG_KIND.with(world.the(thing)),
            None => missing,
        }
    })
}

pub fn mobile(
    world: &mut World,
    player: MobileId,
    name: &str,
    can_act_on: impl Fn(&World, &Mobile) -> bool,
) -> Outcome<MobileId> {
    let fits = |world: &World, id: EntityId| {
        id.mobile().and_then(|id| world.mobile(id).ok()).is_some_and(|it| can_act_on(world, it))
    };
    let found = find(world, player, name, Among::Mobiles, fits)?;
    found.mobile().ok_or_else(|| WRONG_KIND.with(world.the(found)))
}

pub fn item(
    world: &mut World,
    player: MobileId,
    name: &str,
    among: Among,
    can_act_on: impl Fn(&World, ItemId) -> bool,
) -> Outcome<ItemId> {
    let fits = |world: &World, id: EntityId| id.item().is_some_and(|id| can_act_on(world, id));
    let found = find(world, player, name, among, fits)?;
    found.item().ok_or_else(|| WRONG_KIND.with(world.the(found)))
}

/// A player by exact name, anywhere, online or not.
pub fn character(world: &World, player: MobileId, name: &str) -> Outcome<MobileId> {
    let own = name.eq_ignore_ascii_case("me").then_some(player);
    own.or_else(|| world.character_named(name)).ok_or_else(|| NO_SUCH_PLAYER.with(name))
}

/// Like `find`, where a wrong guess would cost something: if the verb could act on several, the player is asked.
pub fn find_surely(
    world: &mut World,
    player: MobileId,
    name: &str,
    among: Among,
    can_act_on: impl Fn(&World, EntityId) -> bool,
    then: impl Fn(&mut World, EntityId) -> Outcome + Clone + 'static,
) -> Outcome {
    let found = matches(world, player, name, among, &can_act_on)?;
    if found.len() == 1 || !can_act_on(world, found[0]) {
        world.set_it(player, found[0]);
        return then(world, found[0]);
    }
    let here = world.position_of(player)?;
    let choices = found.into_iter().take(MAX_CHOICES).map(|thing| {
        let label =
            format!("{}, {}", full_name(world, thing), whereabouts(here, world.position_of(thing).unwrap_or(here)));
        let then = then.clone();
        (label, Box::new(move |world: &mut World| then(world, thing)) as Action)
    });
    world.offer(player, Form::new("Which do you mean?"), "Choose", choices.collect())
}

/// `beside you`, `5 tiles north`.
pub fn whereabouts(here: Position, there: Position) -> String {
    match (here.distance(there), here.direction_to(there)) {
        (u16::MAX, _) => format!("on {}", there.facet),
        (2.., Some(direction)) => format!("{} tiles {direction}", here.distance(there)),
        _ => "beside you".to_owned(),
    }
}

pub fn full_name(world: &World, thing: EntityId) -> String {
    match thing {
        EntityId::Mobile(id) => world.mobile(id).map(Mobile::full_name),
        EntityId::Item(id) => world.item(id).map(|item| world.item_name(item)),
    }
    .unwrap_or_default()
}

/// Makes what a client gave for a cursor into a thing in view, or a tile in view.
pub fn target(world: &mut World, player: MobileId, given: Target, aim: &Aim) -> Outcome<Target> {
    let here = world.position_of(player)?;
    let target = match given {
        Target::Named(name) => match tile(here, &name).filter(|_| aim.allows_ground) {
            Some(at) => Target::Ground(at),
            None => {
                let name = words::clean_line(&name);
                return find(world, player, &name, Among::All, |world, it| (aim.prefer)(world, player, it))
                    .map(Target::Entity);
            }
        },
        Target::Ground(at) => Target::Ground(Position { facet: here.facet, ..at }),
        entity => entity,
    };
    let in_view = match target {
        Target::Entity(thing) => world.is_in_view(player, thing),
        Target::Ground(at) => at.is_within(VIEW_RANGE, here) && at.offset(0, 0).is_some(),
        Target::Named(_) => false,
    };
    super::refusals::OUT_OF_SIGHT.unless(in_view).map(|()| target)
}

/// `here`, `north`, `3n` or `3 north`.
pub fn tile(here: Position, text: &str) -> Option<Position> {
    if ["here", "ground"].iter().any(|word| text.trim().eq_ignore_ascii_case(word)) {
        return Some(here);
    }
    let (direction, tiles) = stride(text)?;
    let (dx, dy) = direction.offset();
    here.offset(dx * i32::from(tiles), dy * i32::from(tiles))
}

/// A direction with a count before it, after it or left out: `5n`, `north 5`, `n`.
pub fn stride(text: &str) -> Option<(Direction, u16)> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let direction = text.trim().trim_matches(is_digit).trim();
    let count = text.replacen(direction, "", 1);
    Some((Direction::parse(direction)?, if count.trim().is_empty() { 1 } else { count.trim().parse().ok()? }))
}

/// Never empty: the things that the name means equally well, nearest first.
fn matches(
    world: &World,
    player: MobileId,
    name: &str,
    among: Among,
    can_act_on: impl Fn(&World, EntityId) -> bool,
) -> Outcome<Vec<EntityId>> {
    let missing = || if among == Among::Carried { NOT_CARRIED } else { NOT_SEEN }.with(name);
    if let Some(thing) = exactly(world, player, name)? {
        let known = world.is_in_view(player, thing) || (world.authority(player).is_staff() && world.exists(thing));
        return if known { Ok(vec![thing]) } else { Err(missing()) };
    }
    let (ordinal, wanted) = read(name);
    let mine_only = words::split(name).next().is_some_and(|first| first == "my");
    let (here, it) = (world.position_of(player)?, world.seat(player)?.it);
    let mut found: Vec<_> = (candidates(world, player, here, among).into_iter())
        .filter(|&thing| !mine_only || belongs_to(world, player, thing))
        .filter_map(|thing| Some((fit(&wanted, &labels(world, thing)?)?, thing)))
        .map(|(fit, thing)| ((!can_act_on(world, thing), fit), thing))
        .collect();
    // A count must mean the same thing each time, so only without one does `it` win a tie.
    let distance = |thing| world.position_of(thing).map_or(0, |at| at.distance(here));
    found.sort_by_cached_key(|&(rank, thing)| (rank, distance(thing), ordinal.is_some() || Some(thing) != it));
    let best = found.first().ok_or_else(missing)?.0;
    match ordinal {
        Some(nth) => Ok(vec![found.get(nth.wrapping_sub(1)).ok_or_else(missing)?.1]),
        None => Ok(found.into_iter().filter(|&(rank, _)| rank == best).map(|(_, thing)| thing).collect()),
    }
}

fn exactly(world: &World, player: MobileId, name: &str) -> Outcome<Option<EntityId>> {
    let name = name.to_lowercase();
    Ok(match name.as_str() {
        "me" | "self" | "myself" => Some(player.into()),
        "it" | "him" | "her" => Some(world.seat(player)?.it.ok_or(NO_IT)?),
        _ => match name.strip_prefix("0x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok().map(EntityId::from),
            None => verb::number::<u32>(name.trim_start_matches('#')).ok().map(EntityId::from),
        },
    })
}

/// The count of `horse 2` or `2.horse`, and the words that matter.
fn read(name: &str) -> (Option<usize>, Vec<String>) {
    let mut wanted: Vec<_> = words::split(name).collect();
    let ends = if wanted.len() > 1 { vec![wanted.len() - 1, 0] } else { vec![] };
    let counted = ends.into_iter().find_map(|at| Some((at, wanted[at].parse().ok()?)));
    counted.iter().for_each(|&(at, _)| drop(wanted.remove(at)));
    wanted.retain(|word| !["a", "an", "the", "my", "some", "of"].contains(&word.as_str()));
    (counted.map(|(_, ordinal)| ordinal), wanted)
}

fn candidates(world: &World, player: MobileId, here: Position, among: Among) -> Vec<EntityId> {
    let mut items = Vec::new();
    if among != Among::Mobiles {
        items.extend(world.packed(player));
        items.extend(world.mobile(player).iter().flat_map(|me| &me.worn).filter(|&&worn| world.carries(player, worn)));
    }
    if matches!(among, Among::Items | Among::All) {
        let opened = world.seat(player).into_iter().flat_map(|seat| &seat.opened);
        for &open in opened.filter(|&&open| !world.carries(player, open) && world.within(VIEW_RANGE, player, open)) {
            items.extend(world.item(open).iter().flat_map(|container| &container.contents));
            items.extend(world.item(open).iter().filter(|it| matches!(it.place, ItemPlace::Worn(_, layer) if among == Among::Items || layer != Layer::Backpack)).map(|it| it.id));
        }
        items.extend(world.items_near(here, VIEW_RANGE));
    }
    if among == Among::Items {
        let followers = world.mobile(player).into_iter().flat_map(|me| &me.owned);
        items.extend(
            followers
                .filter(|&&it| world.within(VIEW_RANGE, player, it))
                .filter_map(|&it| world.worn_on(it, Layer::Backpack)),
        );
    }
    let mobiles =
        if matches!(among, Among::Mobiles | Among::All) { world.mobiles_near(here, VIEW_RANGE) } else { vec![] };
    let seen = mobiles.into_iter().filter(|&id| world.mobile(id).is_ok_and(|mobile| world.can_see(player, mobile)));
    items.into_iter().unique().map(EntityId::from).chain(seen.map(EntityId::from)).collect()
}

fn belongs_to(world: &World, player: MobileId, thing: EntityId) -> bool {
    match thing {
        EntityId::Mobile(id) => world.mobile(id).is_ok_and(|it| it.owner() == Some(player) || it.servant.is_some()),
        EntityId::Item(id) => {
            world.holder(id) == Some(player) || world.item(id).is_ok_and(|it| it.details().corpse.is_some())
        }
    }
}

/// The names that a thing answers to, in lower case.
fn labels(world: &World, thing: EntityId) -> Option<Vec<String>> {
    let labels = match thing {
        EntityId::Item(id) => {
            let item = world.item(id).ok()?;
            let noun = &world.item_template(item).name;
            // A follower's pack answers to the follower's name: `put bread in horse`.
            if let ItemPlace::Worn(bearer, Layer::Backpack) = item.place
                && world.mobile(bearer).is_ok_and(|bearer| bearer.service.is_some())
            {
                return Some([labels(world, bearer.into())?, vec![noun.clone()]].concat());
            }
            vec![world.item_name(item), noun.clone(), words::plural(noun), item.template.to_string()]
        }
        EntityId::Mobile(id) => {
            let mobile = world.mobile(id).ok()?;
            let role = match &mobile.service {
                Some(service) if service.hired().is_some() => "hireling",
                Some(_) => "pet",
                None if mobile.servant.is_some() => "servant",
                None => "",
            };
            let kind = world.mobile_template(mobile).name.as_deref().unwrap_or_default();
            let trades = mobile.servant.iter().flat_map(|servant| servant.trade_names()).map(String::from);
            [&mobile.name, mobile.title.as_deref().unwrap_or_default(), kind, role, &mobile.template]
                .map(String::from)
                .into_iter()
                .chain(trades)
                .collect()
        }
    };
    Some(labels.into_iter().map(|label| label.to_lowercase()).collect())
}

fn fit(wanted: &[String], labels: &[String]) -> Option<Fit> {
    let is_gap = |letter: char| !letter.is_alphanumeric();
    let own = || labels.iter().flat_map(|label| label.split(is_gap));
    let last = wanted.last()?;
    if wanted.iter().all(|word| own().any(|own| own == word)) {
        let is_noun = labels.iter().any(|label| label.rsplit(is_gap).next() == Some(last));
        Some(if is_noun { Fit::Noun } else { Fit::Word })
    } else {
        wanted.iter().all(|word| word.len() > 2 && own().any(|own| own.starts_with(word))).then_some(Fit::Beginning)
    }
}
