//! Prayer, and the blessing that an adept's favor pays for.

use std::time::Duration;

use super::state::Believer;
use super::{
    altars::is_near_altar,
    believers::{NO_DEITY, believer, believer_mut, deity, not_before},
};
use crate::{
    model::{MobileId, Skill},
    protocol::Outcome,
    rules::{
        combat, naming,
        refusals::{ARMS_LENGTH, alive, in_reach},
        skills,
        verb::Words,
    },
    world::{GameEvent, World},
};

crate::messages! {
    NO_ALTAR("faith-prayer-no-altar") =
        "You must be near an altar of { $name } to pray. Each capital's temple has one.";
    TOO_SOON("faith-prayer-too-soon") = "You have prayed lately. You can pray again in { $a1 }.";
    PRAYED("faith-prayed") =
        "You pray to { $name }. Your faith is { $faith }, your favor { $favor } and your alignment { $alignment }.";
    NO_ADEPT("faith-no-adept") = "Only an adept can bless.";
    NO_FAVOR("faith-no-favor") = "A blessing takes { $favor_a_blessing } favor. Prayer restores it.";
    NOT_YOURS("faith-not-yours") = "You can bless only yourself and your living followers.";
    UNHURT("faith-unhurt") = "There is no wound to heal.";
    BLESSED("faith-blessed") = "You bless { $blessed }, and wounds close.";
}

const BETWEEN_PRAYERS: Duration = Duration::from_secs(20 * 60);
const ALIGNMENT_A_PRAYER: i32 = 4;
const FAVOR_A_PRAYER: i32 = 20;
const FAVOR_A_BLESSING: i32 = 10;

/// Faith rises by one, or by two if the Prayer skill's roll is passed.
pub(super) fn pray(world: &mut World, player: MobileId) -> Outcome {
    alive(world, player)?;
    let me = believer(world, player)?;
    let id = me.deity.clone().ok_or(NO_DEITY)?;
    let (name, side) = deity(world, &id).map(|deity| (deity.name.clone(), deity.side()))?;
    NO_ALTAR.with("name", &name).unless(is_near_altar(world, player, Some(&id)))?;
    not_before(world, me.next_prayer, TOO_SOON)?;
    let (is_fervent, now) = (skills::practise(world, player, Skill::Prayer), world.now());
    let me = believer_mut(world, player)?;
    me.next_prayer = now + BETWEEN_PRAYERS;
    me.faith = (me.faith + 1 + i32::from(is_fervent)).min(Believer::MOST);
    me.favor = (me.favor + FAVOR_A_PRAYER).min(me.faith);
    me.alignment = (me.alignment + side * ALIGNMENT_A_PRAYER).clamp(-Believer::MOST, Believer::MOST);
    let news =
        PRAYED.with("name", name).with("faith", me.faith).with("favor", me.favor).with("alignment", me.alignment);
    world.tell(player, news);
    world.report(GameEvent::Did { player, deed: "pray", to: id });
    Ok(())
}

/// It heals a hit for every two points of faith.
pub(super) fn bless(world: &mut World, player: MobileId, words: Words) -> Outcome {
    let &Believer { is_adept, faith, favor, .. } = believer(world, player)?;
    NO_ADEPT.unless(is_adept)?;
    NO_FAVOR.with("favor_a_blessing", FAVOR_A_BLESSING).when(favor < FAVOR_A_BLESSING)?;
    let name = if words.is_empty() { "me" } else { words.text };
    let blessed = naming::mobile(world, player, name, |_, it| it.owner() == Some(player))?;
    let patient = world.mobile(blessed)?;
    NOT_YOURS.unless(patient.is_alive() && world.principal(patient).id == player)?;
    in_reach(world, player, blessed, ARMS_LENGTH)?;
    UNHURT.when(patient.hits.is_full())?;
    believer_mut(world, player)?.favor -= FAVOR_A_BLESSING;
    combat::heal(world, blessed, (faith / 2) as u16)?;
    world.tell(
        player,
        BLESSED.with("blessed", if blessed == player { "yourself".to_owned() } else { world.definite_name(blessed) }),
    );
    Ok(())
}
