//! A deity's trial, its adepts and their holy items.

use std::time::Duration;

use super::{
    believers::{believer, believer_mut, deity},
    conversion,
};
use crate::{
    content::faith::Deity,
    model::{Facet, Gold, ItemId, Key, LedgerReason, MobileId, Power, Quality, Rarity, SkillValue, words},
    protocol::{Message, Outcome},
    rules::{allowances, creation, goods, kingdoms::history},
    world::World,
};

crate::messages! {
    NOT_ACCEPTED("faith-not-accepted") = "{ $deity } accepts only followers whose alignment leans the same way.";
    LITTLE_FAITH("faith-little-faith") = "An adept needs a faith of at least { $least_faith }.";
    ALREADY("faith-already-adept") = "You are already an adept.";
    FAILED("faith-trial-failed") = "You do not pass the trial of { $deity }. You need { $unmet }.";
    INITIATED("faith-initiated") = "{ $player } has become an adept of { $deity }.";
    NOT_LOST("faith-holy-item-not-lost") = "Only an adept of { $deity } who has lost the holy item may have another.";
    TOO_SOON("faith-holy-item-too-soon") = "A holy item is replaced only once in { $span }.";
    RECEIVED("faith-holy-item-received") = "You receive { $item }.";
    SHAKEN("faith-shaken") = "Death shakes your faith, which falls to { $faith }.";
    FALLEN("faith-adept-no-longer") = "Your faith has failed, and you are no longer an adept.";
    PATH_LEVEL("faith-path-level") = "Path level";
    ALIGNMENT("faith-alignment") = "Alignment";
    OR_MORE("faith-or-more") = "{ $points } or more";
    OR_LESS("faith-or-less") = "{ $points } or less";
    UNMET_REQUIREMENT("faith-unmet-requirement") = "{ $requirement } { $wanted } (you have { $had })";
}

const LEAST_FAITH: i32 = 30;
const LEAST_PATH_LEVEL: i32 = 4;
/// One that was given away counts as lost, so an adept could otherwise arm the whole world.
const REPLACEMENT_REST: Duration = Duration::from_hours(7 * 24);

/// One thing that a trial asks for.
pub(super) struct TrialRequirement {
    pub what: String,
    pub wanted: String,
    pub had: String,
    is_met: bool,
}

impl TrialRequirement {
    /// A negative number asks for that or less.
    fn points(what: Message, wanted: i32, had: i32) -> TrialRequirement {
        let bound = if wanted < 0 { OR_LESS } else { OR_MORE };
        TrialRequirement {
            what: what.into(),
            wanted: bound.with("points", wanted).into(),
            had: had.to_string(),
            is_met: had * wanted.signum() >= wanted.abs(),
        }
    }
}

pub(super) fn trial(world: &World, player: MobileId, deity: &Deity) -> Outcome<Vec<TrialRequirement>> {
    let (me, mobile) = (believer(world, player)?, world.mobile(player)?);
    let mut requirements = vec![
        TrialRequirement::points(PATH_LEVEL, LEAST_PATH_LEVEL, me.path_level),
        TrialRequirement::points(ALIGNMENT, deity.alignment, me.alignment),
    ];
    for (&skill, &least) in &deity.trial {
        let had = mobile.skill(skill);
        requirements.push(TrialRequirement {
            what: skill.name().to_string(),
            wanted: OR_MORE.with("points", least).into(),
            had: had.to_string(),
            is_met: had >= SkillValue::whole(least.into()),
        });
    }
    Ok(requirements)
}

fn is_high_god(world: &World, player: MobileId) -> bool {
    world.authority(player) >= Power::HighGod
}

/// Whether to offer the trial.
pub fn is_candidate(world: &World, player: MobileId, id: &str) -> bool {
    let is_ready = believer(world, player).is_ok_and(|me| me.follows(id) && me.faith >= LEAST_FAITH && !me.is_adept);
    is_ready || is_high_god(world, player)
}

/// A High God needs no faith or acceptance, and may be an adept already. Only an Implementor is spared the trial.
pub fn initiate(world: &mut World, player: MobileId, id: &Key) -> Outcome {
    let (me, deity) = (believer(world, player)?, deity(world, id)?);
    if !is_high_god(world, player) {
        NOT_ACCEPTED.with("deity", &deity.name).unless(me.follows(id) && me.alignment.signum() == deity.side())?;
        LITTLE_FAITH.with("least_faith", LEAST_FAITH).when(me.faith < LEAST_FAITH)?;
        ALREADY.when(me.is_adept)?;
    }
    let mut unmet = Vec::new();
    for TrialRequirement { what, wanted, had, is_met } in trial(world, player, deity)? {
        if !is_met {
            unmet.push(UNMET_REQUIREMENT.with("requirement", what).with("wanted", wanted).with("had", had).into());
        }
    }
    let passes = unmet.is_empty() || world.authority(player) >= Power::Implementor;
    FAILED.with("deity", &deity.name).with("unmet", words::listed(&unmet, "and")).unless(passes)?;
    let news = INITIATED.with("player", world.definite_name(player)).with("deity", &deity.name);
    if !me.follows(id) {
        conversion::set_deity(world, player, id)?;
    }
    let me = believer_mut(world, player)?;
    (me.is_adept, me.favor) = (true, me.faith);
    history::proclaim(world, news);
    give_holy_item(world, player, id)
}

/// What is worn, packed or banked, with its template.
fn belongings(world: &World, player: MobileId) -> Vec<(ItemId, Key)> {
    let worn = world.mobile(player).into_iter().flat_map(|me| &me.worn);
    let all = worn.flat_map(|&worn| [worn].into_iter().chain(world.contents_within(worn)));
    all.filter_map(|id| Some((id, world.item(id).ok()?.template.clone()))).collect()
}

fn has_holy_item(world: &World, player: MobileId, id: &str) -> bool {
    deity(world, id).is_ok_and(|deity| belongings(world, player).iter().any(|(_, it)| *it == deity.holy_item))
}

pub fn has_lost_holy_item(world: &World, player: MobileId, id: &str) -> bool {
    believer(world, player).is_ok_and(|me| me.is_adept && me.follows(id)) && !has_holy_item(world, player, id)
}

pub fn replace_holy_item(world: &mut World, player: MobileId, id: &Key) -> Outcome {
    NOT_LOST.with("deity", &deity(world, id)?.name).unless(has_lost_holy_item(world, player, id))?;
    let is_due = allowances::claim_reward(world, player, &"faith.holy_item".into(), Gold(0), Some(REPLACEMENT_REST))?;
    TOO_SOON.with("span", words::span(REPLACEMENT_REST)).unless(is_due)?;
    give_holy_item(world, player, id)
}

/// Other deities' holy items in the pack and on the body are destroyed first.
fn give_holy_item(world: &mut World, player: MobileId, id: &str) -> Outcome {
    let own = deity(world, id)?.holy_item.clone();
    for (item, template) in belongings(world, player) {
        let is_holy = world.content.faith.deities.values().any(|deity| deity.holy_item == template);
        if is_holy && template != own && world.carries(player, item) {
            world.remove_item(item, LedgerReason::FAITH)?;
        }
    }
    if has_holy_item(world, player, id) {
        return Ok(());
    }
    let mut item = creation::item(world, &own, 1)?;
    item.quality = Some(Quality::clamped(believer(world, player)?.faith.into()));
    item.details_mut().rarity = Rarity::Rare;
    world.tell(player, RECEIVED.with("item", world.item_name(&item)));
    goods::give(world, player, item, LedgerReason::FAITH)?;
    Ok(())
}

/// Where players may fight each other, and an adept's faith is at stake.
pub fn is_on_perilous_ground(world: &World, player: MobileId) -> bool {
    world.position_of(player).is_ok_and(|at| at.facet == Facet::Felucca)
}

/// An adept who dies on perilous ground loses a point of faith.
pub(super) fn lose_faith_on_death(world: &mut World, victim: MobileId) -> Outcome {
    if believer(world, victim).is_ok_and(|it| it.is_adept) && is_on_perilous_ground(world, victim) {
        let me = believer_mut(world, victim)?;
        me.faith = (me.faith - 1).max(1);
        let news = SHAKEN.with("faith", me.faith);
        world.tell(victim, news);
        faith_changed(world, victim)?;
    }
    Ok(())
}

/// After faith has changed, other than by prayer.
pub(super) fn faith_changed(world: &mut World, player: MobileId) -> Outcome {
    let is_exempt = world.mobile(player)?.power() >= Power::HighGod;
    let me = believer_mut(world, player)?;
    me.favor = me.favor.min(me.faith);
    if me.is_adept && me.faith < LEAST_FAITH && !is_exempt {
        me.is_adept = false;
        world.tell_or_keep(player, FALLEN);
    }
    Ok(())
}
