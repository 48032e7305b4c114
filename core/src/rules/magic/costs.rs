//! What a spell takes: skill, mana, and from a player reagents, a tithe or a scroll.

use crate::{
    content::magic::Spell,
    model::{ItemId, LedgerReason, Mobile, MobileId, Prop, SkillValue, words},
    protocol::Outcome,
    rules::goods,
    world::World,
};

crate::messages! {
    TOO_HARD("magic-cost-too-hard") =
        "{ $spell } needs more than { $least } { $skill }, and you have { $value }. \
         A scholar can teach you: type `train`.";
    NO_MANA("magic-cost-no-mana") = "{ $spell } takes { $needed } mana, and you have { $mana }.";
    NO_REAGENTS("magic-cost-no-reagents") = "More reagents are needed for this spell: { $reagents }.";
    NO_TITHE("magic-cost-no-tithe") =
        "{ $spell } takes { $needed } tithing { $needed ->
        [one] point
       *[other] points
    }, and you have { $points }. Tithe gold at an ankh.";
    pub(super) NOT_CARRIED("magic-cost-not-carried", cliloc 1042001) = "That must be in your pack for you to use it.";
}

/// The points of skill that a scroll spares its reader, unless its `ease` says otherwise.
const SCROLL_EASE: u8 = 20;

/// The skill below which it always fizzles, and from which it never does.
pub(super) fn window(world: &World, spell: &Spell, scroll: Option<ItemId>) -> [SkillValue; 2] {
    let ease = scroll.and_then(|scroll| world.item(scroll).ok()).map_or(0, |scroll| {
        let own = world.item_template(scroll).props.get("ease").and_then(Prop::as_u64);
        own.and_then(|ease| u8::try_from(ease).ok()).unwrap_or(SCROLL_EASE)
    });
    spell.window().map(|edge| SkillValue(edge.0 - SkillValue::whole(ease.into()).0))
}

pub(super) fn chance(world: &World, caster: &Mobile, spell: &Spell, scroll: Option<ItemId>) -> f64 {
    let [low, high] = window(world, spell, scroll).map(SkillValue::points);
    ((caster.skill(spell.school.skill()).points() - low) / (high - low)).clamp(0.0, 1.0)
}

pub(super) fn check(world: &World, caster: &Mobile, spell: &Spell, scroll: Option<ItemId>) -> Outcome {
    NO_MANA
        .with("spell", &spell.name)
        .with("needed", spell.mana())
        .with("mana", caster.mana.now)
        .when(caster.mana.now < spell.mana())?;
    if !caster.is_player() {
        return Ok(());
    }
    let (skill, [least, _]) = (spell.school.skill(), window(world, spell, scroll));
    let too_hard = TOO_HARD
        .with("spell", &spell.name)
        .with("least", least)
        .with("skill", skill.name())
        .with("value", caster.skill(skill));
    too_hard.when(caster.skill(skill) < least)?;
    if let Some(scroll) = scroll {
        return NOT_CARRIED.unless(world.carries(caster.id, scroll));
    }
    let tithe = caster.caster.tithe;
    NO_TITHE.with("spell", &spell.name).with("needed", spell.tithe).with("points", tithe).when(tithe < spell.tithe)?;
    let missing = spell.reagents.iter().filter(|id| goods::count(world, caster.id, id) == 0);
    let missing: Vec<_> = missing.map(|id| world.content.items.or_forgotten(id).name.clone()).collect();
    NO_REAGENTS.with("reagents", words::listed(&missing, "and")).unless(missing.is_empty())
}

/// What goes even if the spell fizzles.
pub(super) fn take_reagents_and_tithe(
    world: &mut World,
    caster: MobileId,
    spell: &Spell,
    scroll: Option<ItemId>,
) -> Outcome {
    if scroll.is_some() || !world.mobile(caster)?.is_player() {
        return Ok(());
    }
    let tithe = &mut world.mobile_mut(caster)?.caster.tithe;
    *tithe = tithe.saturating_sub(spell.tithe);
    for reagent in &spell.reagents {
        goods::take(world, caster, reagent, 1, LedgerReason::SPELLS)?;
    }
    Ok(())
}

/// What goes only if it works.
pub(super) fn take_mana_and_scroll(
    world: &mut World,
    caster: MobileId,
    spell: &Spell,
    scroll: Option<ItemId>,
) -> Outcome {
    world.mobile_mut(caster)?.mana.add(-i32::from(spell.mana()));
    if let Some(scroll) = scroll {
        world.use_up(scroll, 1, LedgerReason::SPELLS)?;
    }
    Ok(())
}
