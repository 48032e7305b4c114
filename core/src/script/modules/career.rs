//! The `career` module.

use serde_json::json;
use strum::IntoEnumIterator;

use crate::{
    model::{MobileId, Prop},
    protocol::Outcome,
    rules::{
        careers::{self, state::Attribute},
        pets,
    },
    script::{
        api::{Api, Module},
        convert::Seconds,
    },
    world::World,
};

pub(super) const CAREER: Module = Module {
    name: "career",
    about: "Growth, training and breeding. No call can take a creature past a cap: one that would is refused, and \
            changes nothing.",
    define: |api| {
        api.getter("info(creature: MobileId): Career?", "Its level, training and descent. Nil for a player.", info)?;
        define_growth(api)?;
        define_breeding(api)
    },
};

fn info(world: &World, id: MobileId) -> Outcome<Prop> {
    let creature = world.mobile(id)?;
    if creature.is_player() {
        return Ok(Prop::Null);
    }
    let career = creature.career();
    let (mut born, mut ranks) = (json!({}), json!({}));
    for attribute in Attribute::iter() {
        born[<&str>::from(attribute)] = careers::born_with(world, creature, attribute).into();
        ranks[<&str>::from(attribute)] = career.ranks(attribute).into();
    }
    Ok(json!({
        "level": career.level(),
        "experience": career.experience(),
        "next_level_at": careers::next_level_at(world, creature),
        "points": careers::points_left(world, creature),
        "points_spent": career.points_spent(),
        "born": born,
        "ranks": ranks,
        "abilities": career.abilities(),
        "traits": career.traits(),
        "colour": career.colour(),
        "breed": world.content.taming.breed_of(&creature.template),
        "generation": career.generation(),
    }))
}

fn define_growth(api: &mut Api) -> mlua::Result<()> {
    api.action(
        "show(player: MobileId, creature: MobileId): boolean, string?",
        "Opens its page of growth, which leads to its training and pedigree.",
        |world, (player, creature)| careers::show_growth(world, player, creature),
    )?;
    api.action(
        "add_experience(follower: MobileId, points: integer): boolean, string?",
        "As from a fight. It may gain levels.",
        |world, (id, points): (MobileId, u32)| {
            careers::check_can_grow(world, id)?;
            careers::add_experience(world, id, points)
        },
    )?;
    api.action(
        "make_eager(follower: MobileId, percent: integer, seconds: number): boolean, string?",
        "It learns so much faster from fights for a while, in place of any earlier eagerness.",
        |world, (id, percent, Seconds(span)): (MobileId, u32, Seconds)| careers::make_eager(world, id, percent, span),
    )?;
    api.action(
        "add_points(creature: MobileId, points: integer): boolean, string?",
        "Gives training points, up to `most_extra_points` in its life.",
        |world, (id, points): (MobileId, u32)| careers::add_points(world, id, points),
    )?;
    api.action(
        "reveal_secret(creature: MobileId, ability: string): boolean, string?",
        "Lets it be trained in a `secret` ability.",
        |world, (id, ability): (MobileId, String)| careers::reveal_secret(world, id, &ability),
    )?;
    api.action(
        "forget_training(creature: MobileId): boolean, string?",
        "Undoes its ranks and abilities, and gives back their points and slots.",
        careers::forget_training,
    )
}

fn define_breeding(api: &mut Api) -> mlua::Result<()> {
    api.action(
        "add_trait(creature: MobileId, trait: string): boolean, string?",
        "Gives it a trait, as if it were born with it.",
        |world, (id, added): (MobileId, String)| careers::add_trait(world, id, &added),
    )?;
    api.action(
        "set_colour(creature: MobileId, colour: string): boolean, string?",
        "Gives it a rare colour, which its young can inherit.",
        |world, (id, colour): (MobileId, String)| careers::set_colour(world, id, &colour),
    )?;
    api.action(
        "bring_to_prime(creature: MobileId): boolean, string?",
        "Its next young will not fall below their parents' mean.",
        careers::bring_to_prime,
    )?;
    api.action("end_rest(creature: MobileId): boolean, string?", "Ends its rest after breeding.", pets::end_rest)
}
