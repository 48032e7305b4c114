//! Prayer, and the blessing that an adept's favor pays for.

use super::{
    altars::is_near_altar,
    believers::{NO_DEITY, believer, believer_mut, deity, not_before},
    state::Believer,
};
use crate::{
    model::{MobileId, Skill},
    protocol::Outcome,
    rules::{
        combat, naming,
        refusals::{ARMS_LENGTH, alive, in_reach},
        skills,
        verb::VerbInput,
    },
    world::{GameEvent, World},
};

crate::messages! {
    NO_ALTAR("faith-prayer-no-altar") =
        "You must be near an altar of { $deity } to pray. Each capital's temple has one.";
    TOO_SOON("faith-prayer-too-soon") = "You have prayed lately. You can pray again in { $wait }.";
    PRAYED("faith-prayed") =
        "You pray to { $deity }. Your faith is { $faith }, your favor { $favor } and your alignment { $alignment }.";
    NO_ADEPT("faith-bless-no-adept") = "Only an adept can bless.";
    NO_FAVOR("faith-no-favor") = "A blessing takes { $favor } favor. Prayer restores it.";
    NOT_YOURS("faith-bless-not-yours") = "You can bless only yourself and your living followers.";
    UNHURT("faith-bless-unhurt") = "There is no wound to heal.";
    BLESSED("faith-blessed") = "You bless { $follower }, and wounds close.";
    BLESSED_SELF("faith-blessed-self") = "You bless yourself, and wounds close.";
}

/// Faith rises by one, or by two if the Prayer skill's roll is passed.
pub(super) fn pray(world: &mut World, player: MobileId) -> Outcome {
    alive(world, player)?;
    let me = believer(world, player)?;
    let id = me.deity.clone().ok_or(NO_DEITY)?;
    let (name, side) = deity(world, &id).map(|deity| (deity.name.clone(), deity.side()))?;
    NO_ALTAR.with("deity", &name).unless(is_near_altar(world, player, Some(&id)))?;
    not_before(world, me.next_prayer, TOO_SOON)?;
    let (is_fervent, now) = (skills::practise(world, player, Skill::Prayer), world.now());
    let settings = world.content.settings.ultima.faith;
    let me = believer_mut(world, player)?;
    me.next_prayer = now + settings.prayer_minutes.duration();
    me.faith = (me.faith + 1 + i32::from(is_fervent)).min(Believer::MOST);
    me.favor = (me.favor + settings.prayer_favor.0.cast_signed()).min(me.faith);
    let shift = side * settings.prayer_alignment.0.cast_signed();
    me.alignment = (me.alignment + shift).clamp(-Believer::MOST, Believer::MOST);
    let news =
        PRAYED.with("deity", name).with("faith", me.faith).with("favor", me.favor).with("alignment", me.alignment);
    world.tell(player, news);
    world.report(GameEvent::Did { player, deed: "pray", to: id });
    Ok(())
}

/// It heals a hit for every two points of faith.
pub(super) fn bless(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let &Believer { is_adept, faith, favor, .. } = believer(world, player)?;
    NO_ADEPT.unless(is_adept)?;
    let cost = world.content.settings.ultima.faith.blessing_favor.0.cast_signed();
    NO_FAVOR.with("favor", cost).when(favor < cost)?;
    let name = if words.is_empty() { "me" } else { words.text };
    let blessed = naming::mobile(world, player, name, |_, it| it.owner() == Some(player))?;
    let patient = world.mobile(blessed)?;
    NOT_YOURS.unless(patient.is_alive() && world.principal(patient).id == player)?;
    in_reach(world, player, blessed, ARMS_LENGTH)?;
    UNHURT.when(patient.hits.is_full())?;
    believer_mut(world, player)?.favor -= cost;
    combat::heal(world, blessed, (faith / 2) as u16)?;
    let news = if blessed == player { BLESSED_SELF } else { BLESSED.with("follower", world.definite_name(blessed)) };
    world.tell(player, news);
    Ok(())
}
