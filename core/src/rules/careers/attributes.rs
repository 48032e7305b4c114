//! What a creature's attributes are made of. Each is what it was born with plus a bonus, and the bonus is always
//! worked out afresh from its traits, level and training. So no order of events can pass a cap.

use strum::IntoEnumIterator;

use super::state::{Attribute, Career};
use crate::{
    content::{careers::CareerRules, mobiles::MobileTemplate},
    messages::Message,
    model::{Mobile, MobileId, Pool},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    HITS("careers-hits") = "Hits";
    STRENGTH("careers-strength") = "Strength";
    DEXTERITY("careers-dexterity") = "Dexterity";
    INTELLIGENCE("careers-intelligence") = "Intelligence";
    DAMAGE("careers-damage") = "Damage";
    ARMOR("careers-armor") = "Armour";
}

/// Damage and armour are the same for all of a kind at birth.
pub(super) const INHERITED: [Attribute; 4] =
    [Attribute::Hits, Attribute::Strength, Attribute::Dexterity, Attribute::Intelligence];

pub(super) fn name(attribute: Attribute) -> Message {
    match attribute {
        Attribute::Hits => HITS,
        Attribute::Strength => STRENGTH,
        Attribute::Dexterity => DEXTERITY,
        Attribute::Intelligence => INTELLIGENCE,
        Attribute::Damage => DAMAGE,
        Attribute::Armor => ARMOR,
    }
}

pub(super) fn rules_for<'a>(world: &'a World, creature: &Mobile) -> &'a CareerRules {
    if creature.is_human() { world.content.careers.of_hirelings() } else { world.content.careers.of_pets() }
}

/// The most that one of this kind has in the wild.
pub(super) fn best_of_kind(kind: &MobileTemplate, attribute: Attribute) -> u32 {
    let roll = match attribute {
        Attribute::Hits => kind.hits.unwrap_or(kind.strength),
        Attribute::Strength => kind.strength,
        Attribute::Dexterity => kind.dexterity,
        Attribute::Intelligence => kind.intelligence,
        Attribute::Damage => kind.damage,
        Attribute::Armor => kind.armor,
    };
    roll.max().max(0) as u32
}

/// Spells and modifiers do not count.
pub fn born_with(world: &World, creature: &Mobile, attribute: Attribute) -> u32 {
    let (stats, kind) = (creature.natural_stats(), world.mobile_template(creature));
    let with_bonus = match attribute {
        Attribute::Hits => creature.hits.max,
        Attribute::Strength => stats.strength,
        Attribute::Dexterity => stats.dexterity,
        Attribute::Intelligence => stats.intelligence,
        Attribute::Damage => return best_of_kind(kind, attribute),
        Attribute::Armor => return ((kind.armor.min() + kind.armor.max()) / 2).max(0) as u32,
    };
    with_bonus.saturating_sub(creature.career().bonus(attribute)).into()
}

/// What its birth alone gave it, in percent of its kind's best in the wild.
pub(super) fn stock(world: &World, creature: &Mobile) -> u32 {
    let kind = world.mobile_template(creature);
    let share = |attribute| born_with(world, creature, attribute) * 100 / best_of_kind(kind, attribute).max(1);
    INHERITED.map(share).iter().sum::<u32>() / INHERITED.len() as u32
}

/// One attribute, by where it came from.
#[derive(Clone, Copy)]
pub(super) struct Makeup {
    pub born: u32,
    pub from_traits: u32,
    pub grown: u32,
    pub trained: u32,
    /// At the highest level, with every rank.
    pub cap: u32,
}

impl Makeup {
    fn bonus(self) -> u32 {
        self.from_traits + self.grown + self.trained
    }

    pub fn total(self) -> u32 {
        self.born + self.bonus()
    }
}

/// As it would be with that career, which need not be its own yet.
pub(super) fn makeup(world: &World, creature: &Mobile, career: &Career, attribute: Attribute) -> Makeup {
    let (rules, best) = (rules_for(world, creature), best_of_kind(world.mobile_template(creature), attribute));
    let traits = career.traits().iter().filter_map(|id| world.content.careers.traits.get(id));
    let percent: u32 = traits.filter_map(|it| it.adds.get(&attribute)).map(|percent| percent.0).sum();
    let (born, from_traits) = (born_with(world, creature, attribute), (best * percent).div_ceil(100));

    let most_levels = rules.levels.len() as u32;
    let growth = |levels: u32| rules.growth.get(&attribute).map_or(0, |gain| gain.times(levels.min(most_levels), best));
    let training = |ranks: u32| {
        let Some(training) = &rules.training else { return 0 };
        training.ranks.get(&attribute).map_or(0, |gain| gain.times(ranks.min(training.most_ranks.0), best))
    };
    Makeup {
        born,
        from_traits,
        grown: growth(career.levels_gained),
        trained: training(career.ranks(attribute)),
        cap: born + from_traits + growth(u32::MAX) + training(u32::MAX),
    }
}

/// Brings the creature's attributes in line with its career. Call it after every change to that.
pub(super) fn settle(world: &mut World, id: MobileId) -> Outcome {
    for attribute in Attribute::iter() {
        let creature = world.mobile(id)?;
        let makeup = makeup(world, creature, creature.career(), attribute);
        // With room to spare for spells, so that nothing overflows.
        let wanted = makeup.bonus().min(u32::from(u16::MAX / 2).saturating_sub(makeup.born)) as u16;
        let change = i32::from(wanted) - i32::from(creature.career().bonus(attribute));
        if change != 0 {
            let creature = world.mobile_mut(id)?;
            creature.career_mut().bonus.insert(attribute, wanted);
            shift(creature, attribute, change);
        }
    }
    Ok(())
}

/// For a creature that has no bonus yet.
pub(super) fn set_at_birth(young: &mut Mobile, attribute: Attribute, points: u16) {
    match attribute {
        Attribute::Hits => young.hits = Pool::full(points),
        Attribute::Strength => young.stats.strength = points,
        Attribute::Dexterity => (young.stats.dexterity, young.stamina) = (points, Pool::full(points)),
        Attribute::Intelligence => (young.stats.intelligence, young.mana) = (points, Pool::full(points)),
        Attribute::Damage | Attribute::Armor => {}
    }
}

/// The rules of combat read the bonus to damage and armour from the career.
fn shift(creature: &mut Mobile, attribute: Attribute, change: i32) {
    let shifted = |points: u16| (i32::from(points) + change).clamp(1, u16::MAX.into()) as u16;
    let stretch = |pool: &mut Pool| {
        pool.resize(shifted(pool.max));
        pool.add(change.max(0));
    };
    match attribute {
        Attribute::Hits => stretch(&mut creature.hits),
        Attribute::Strength => creature.stats.strength = shifted(creature.stats.strength),
        Attribute::Dexterity => {
            creature.stats.dexterity = shifted(creature.stats.dexterity);
            stretch(&mut creature.stamina);
        }
        Attribute::Intelligence => {
            creature.stats.intelligence = shifted(creature.stats.intelligence);
            stretch(&mut creature.mana);
        }
        Attribute::Damage | Attribute::Armor => {}
    }
}
