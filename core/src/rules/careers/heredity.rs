//! What the young get from their parents, and the traits and rare colours that turn up by chance.

use super::{
    attributes::{self, INHERITED, best_of_kind, born_with},
    state::{Ancestor, Attribute, Lineage},
};
use crate::{
    content::{
        Content,
        careers::{ColourVariant, HeredityRules},
    },
    model::{Dice, Key, Mobile, MobileId, words},
    protocol::Outcome,
    rules::creation,
    world::World,
};

crate::messages! {
    NO_HEREDITY("careers-no-heredity") = "Creatures do not breed in this world.";
    COLOURED_NAME("careers-coloured-name") = "{ $colour } { $kind }";
    NO_SUCH_TRAIT("careers-no-such-trait") = "There is no trait \"{ $name }\".";
    NO_SUCH_COLOUR("careers-no-such-colour") = "There is no colour \"{ $name }\".";
    NO_ANIMAL("careers-no-animal") = "That works only on an animal that can be tamed.";
    HAS_TRAIT("careers-has-trait") = "{ $creature } is { $trait } already.";
    TOO_MANY_TRAITS("careers-too-many-traits") = "No creature has more than { $most } traits.";
}

pub(super) fn rules(content: &Content) -> Outcome<&HeredityRules> {
    content.careers.of_pets().heredity.as_ref().ok_or(NO_HEREDITY.into())
}

/// Whether they share a parent or a grandparent, or one is such to the other.
pub(super) fn are_kin(one: &Mobile, other: &Mobile) -> bool {
    let others = marks(&other.career().lineage);
    marks(&one.career().lineage).iter().any(|mark| others.contains(mark))
}

fn marks(lineage: &Lineage) -> Vec<u32> {
    lineage.mark.into_iter().chain(lineage.parents.iter().flat_map(|parent| marks(&parent.lineage))).collect()
}

/// The least and the most that their young can be born with, if it is of that kind. Growth and training do not count.
pub(super) fn range_at_birth(
    world: &World,
    parents: [&Mobile; 2],
    kind: &str,
    attribute: Attribute,
) -> Outcome<[u32; 2]> {
    let rules = rules(&world.content)?;
    let sum: u32 = parents.map(|parent| born_with(world, parent, attribute)).iter().sum();
    let best = best_of_kind(world.content.mobiles.or_plain(kind), attribute);
    let ceiling = (best * rules.ceiling_percent.0 / 100).clamp(1, u16::MAX.into());
    let is_in_prime = parents.iter().any(|parent| parent.career().in_prime);
    let below = if is_in_prime { 0 } else { rules.variation_percent.0 };
    let above = if are_kin(parents[0], parents[1]) { 0 } else { rules.variation_percent.0 };
    // Rounded to the nearest, so that a small stat can be bred up too.
    Ok([100 - below, 100 + above].map(|percent| ((sum * percent + 100) / 200).clamp(1, ceiling)))
}

/// A creature that is not placed yet.
pub(super) fn conceive(world: &mut World, ids: [MobileId; 2]) -> Outcome<MobileId> {
    let content = world.content.clone();
    let rules = rules(&content)?;
    let takes_after = ids[world.dice.roll(0..=1)];
    let kind = world.mobile(takes_after)?.template.clone();
    let young = creation::unplaced_creature(world, &kind, None)?;
    for attribute in INHERITED {
        let [least, most] = range_at_birth(world, [world.mobile(ids[0])?, world.mobile(ids[1])?], &kind, attribute)?;
        let points = world.dice.roll(least..=most) as u16;
        attributes::set_at_birth(world.mobile_mut(young)?, attribute, points);
    }
    let parent = world.mobile(takes_after)?;
    if parent.career().colour().is_none() {
        let coat = (parent.body, parent.hue);
        let young = world.mobile_mut(young)?;
        (young.body, young.hue) = coat;
    }

    let parents = vec![become_parent(world, ids[0])?, become_parent(world, ids[1])?];
    let generation = parents.iter().map(|parent| parent.lineage.generation).max().unwrap_or(0) + 1;
    let traits = inherited_traits(&content, rules, &parents, &mut world.dice);
    let colour = inherited_colour(&content, rules, &parents, &kind, &mut world.dice);
    world.mobile_mut(young)?.career_mut().lineage = Lineage { generation, traits, parents, ..Lineage::default() };
    if let Some(colour) = colour {
        set_colour(world, young, &colour)?;
    }
    attributes::settle(world, young)?;
    Ok(young)
}

fn become_parent(world: &mut World, id: MobileId) -> Outcome<Ancestor> {
    let mark = world.dice.roll(0..=u32::MAX);
    let career = world.mobile_mut(id)?.career_mut();
    career.lineage.mark.get_or_insert(mark);
    career.in_prime = false;
    let mut ancestor = as_ancestor(world, world.mobile(id)?);
    for grandparent in &mut ancestor.lineage.parents {
        grandparent.lineage.parents.clear();
    }
    Ok(ancestor)
}

pub(super) fn as_ancestor(world: &World, creature: &Mobile) -> Ancestor {
    Ancestor {
        name: creature.name.clone(),
        template: creature.template.clone(),
        stock: attributes::stock(world, creature),
        lineage: creature.career().lineage.clone(),
    }
}

fn inherited_traits(content: &Content, rules: &HeredityRules, parents: &[Ancestor], dice: &mut Dice) -> Vec<Key> {
    let mut traits = Vec::new();
    for id in parents.iter().flat_map(|parent| &parent.lineage.traits) {
        if dice.chance(rules.trait_chance.0) {
            traits.push(id.clone());
        }
    }
    if dice.chance(rules.new_trait_chance.0) {
        traits.extend(random_trait(content, dice));
    }
    traits.sort();
    traits.dedup();
    while traits.len() > rules.most_traits.0 as usize {
        traits.remove(dice.roll(0..=traits.len() - 1));
    }
    traits
}

fn inherited_colour(
    content: &Content,
    rules: &HeredityRules,
    parents: &[Ancestor],
    kind: &Key,
    dice: &mut Dice,
) -> Option<Key> {
    let mut handed_on = Vec::new();
    for colour in parents.iter().filter_map(|parent| parent.lineage.colour.as_ref()) {
        if content.careers.colours.contains_key(colour) && dice.chance(rules.colour_chance.0) {
            handed_on.push(colour.clone());
        }
    }
    if handed_on.is_empty() && dice.chance(rules.new_colour_chance.0) {
        return random_colour(content, kind, dice).map(|(id, _)| id.clone());
    }
    dice.pick(&handed_on).cloned()
}

fn random_trait(content: &Content, dice: &mut Dice) -> Option<Key> {
    let traits: Vec<_> = content.careers.traits.iter().collect();
    dice.pick_weighted(&traits, |(_, it)| it.weight).map(|&(id, _)| id.clone())
}

fn random_colour<'a>(content: &'a Content, kind: &Key, dice: &mut Dice) -> Option<(&'a Key, &'a ColourVariant)> {
    let breed = content.taming.breed_of(kind);
    let occurs =
        |colour: &ColourVariant| colour.breeds.is_empty() || breed.is_some_and(|it| colour.breeds.contains(it));
    let colours: Vec<_> = content.careers.colours.iter().filter(|(_, colour)| occurs(colour)).collect();
    dice.pick_weighted(&colours, |(_, it)| it.weight).copied()
}

/// Only what a spawn region brings can be rare: nothing that is bought, summoned or raised.
pub(super) fn vary_in_the_wild(world: &mut World, id: MobileId) -> Outcome {
    let (content, creature) = (world.content.clone(), world.mobile(id)?);
    let is_newly_wild = creature.home.is_some() && creature.career.is_none();
    let is_tameable = content.taming.creatures.contains_key(&creature.template);
    let can_vary = content.settings.ultima.careers.rare_variants
        && is_tameable
        && content.taming.breed_of(&creature.template).is_some();
    if !is_newly_wild || !can_vary {
        return Ok(());
    }
    let Ok(rules) = rules(&content) else { return Ok(()) };
    // Dice of its own, so that turning variants on or off changes no other roll of a seeded world.
    let mut dice = world.dice.fork(&format!("{} {:?} {}", creature.template, creature.position, world.now().0));
    let mut traits = Vec::new();
    if dice.chance(rules.wild_colour_chance.0)
        && let Some((colour_id, colour)) = random_colour(&content, &creature.template, &mut dice)
    {
        traits.clone_from(&colour.traits);
        set_colour(world, id, colour_id)?;
    } else if dice.chance(rules.wild_trait_chance.0) {
        traits.extend(random_trait(&content, &mut dice));
    }
    if traits.is_empty() {
        return Ok(());
    }
    traits.truncate(rules.most_traits.0 as usize);
    world.mobile_mut(id)?.career_mut().lineage.traits = traits;
    attributes::settle(world, id)
}

fn animal(world: &World, id: MobileId) -> Outcome<&Mobile> {
    let creature = world.mobile(id)?;
    NO_ANIMAL.unless(world.content.taming.creatures.contains_key(&creature.template) && !creature.is_summon())?;
    Ok(creature)
}

/// One that has no name of its own is called by its colour: `a golden horse`.
pub fn set_colour(world: &mut World, id: MobileId, colour_id: &str) -> Outcome {
    let (content, creature) = (world.content.clone(), animal(world, id)?);
    let colour = content.careers.colours.get(colour_id).ok_or_else(|| NO_SUCH_COLOUR.with("name", colour_id))?;
    let is_unnamed = *creature.name == kind_name(&content, &creature.template, creature.career().colour());
    let creature = world.mobile_mut(id)?;
    creature.hue = colour.hue;
    creature.career_mut().lineage.colour = Some(colour_id.into());
    if is_unnamed {
        creature.name = kind_name(&content, &creature.template, creature.career().colour()).into();
    }
    Ok(())
}

/// With its article.
pub(super) fn kind_name(content: &Content, template: &Key, colour: Option<&Key>) -> String {
    let plain = content.mobiles.or_plain(template).name.as_ref().unwrap_or(template);
    match colour.and_then(|id| content.careers.colours.get(id)) {
        Some(colour) => {
            let noun = COLOURED_NAME.with("colour", &colour.name).with("kind", words::without_article(plain));
            words::with_article(&noun.to_string().to_lowercase())
        }
        None => plain.to_string(),
    }
}

pub fn add_trait(world: &mut World, id: MobileId, trait_id: &str) -> Outcome {
    let (creature, most) = (animal(world, id)?, rules(&world.content)?.most_traits.0);
    let added = world.content.careers.traits.get(trait_id).ok_or_else(|| NO_SUCH_TRAIT.with("name", trait_id))?;
    let traits = creature.career().traits();
    HAS_TRAIT
        .with("creature", creature.definite_name())
        .with("trait", &added.name)
        .when(traits.iter().any(|own| own == trait_id))?;
    TOO_MANY_TRAITS.with("most", most).when(traits.len() >= most as usize)?;
    world.mobile_mut(id)?.career_mut().lineage.traits.push(trait_id.into());
    attributes::settle(world, id)
}

pub(super) fn trait_names(content: &Content, traits: &[Key]) -> Vec<String> {
    traits.iter().filter_map(|id| content.careers.traits.get(id)).map(|it| it.name.clone()).collect()
}
