//! Puts each fixture of the templates in the world once, and takes away those that the templates no longer have.

use crate::{
    content::fixtures::Fixture,
    model::{EntityId, ItemPlace, Key},
    protocol::{Outcome, Passage},
    rules::creation,
    world::{Fact, World},
};

/// How far a fixture may settle from where its place and offset put it.
const SETTLING_RADIUS: u16 = 8;

pub(super) fn settle(world: &mut World) {
    let content = world.content.clone();
    let outdated = world.books.fixtures.iter().filter(|(id, _)| !content.fixtures.contains_key(*id));
    for (id, entity) in outdated.map(|(id, &entity)| (id.clone(), entity)).collect::<Vec<_>>() {
        if take_away(world, entity) {
            world.books.fixtures.remove(&id);
        }
    }
    for (id, fixture) in &content.fixtures {
        let stands = world.books.fixtures.get(id).is_some_and(|&entity| world.exists(entity));
        if !stands && let Err(refusal) = put(world, id, fixture) {
            tracing::warn!("the fixture {id} could not be placed: {refusal}");
        }
    }
}

/// What holds something, or has come to be someone's, stays.
fn take_away(world: &mut World, entity: EntityId) -> bool {
    !world.exists(entity)
        || match entity {
            EntityId::Item(id) => {
                world.item(id).is_ok_and(|item| item.contents.is_empty()) && world.remove_item(id, "fixtures").is_ok()
            }
            EntityId::Mobile(id) => {
                world.mobile(id).is_ok_and(|it| it.service.is_none()) && world.remove_mobile(id, "fixtures").is_ok()
            }
        }
}

fn put(world: &mut World, id: &Key, fixture: &Fixture) -> Outcome {
    let settles = fixture.place.is_some() || fixture.mobile.is_some();
    let settled = world.terrain().nearest_standing(fixture.position, SETTLING_RADIUS).filter(|_| settles);
    let at = settled.unwrap_or(fixture.position);
    let entity = if let Some(template) = &fixture.item {
        let mut item = creation::item(world, template, 1)?;
        let details = item.details_mut();
        details.fixed = true;
        details.name = fixture.name.as_ref().map(Key::to_string);
        details.props.extend(fixture.props.clone());
        world.add_item(item, ItemPlace::Ground(at), "fixtures")?.into()
    } else {
        let creature = creation::unplaced_creature(world, fixture.mobile.as_deref().unwrap_or_default(), None)?;
        let mobile = world.mobile_mut(creature)?;
        mobile.facing = fixture.facing;
        mobile.props.extend(fixture.props.clone());
        mobile.name = fixture.name.clone().unwrap_or_else(|| mobile.name.clone());
        world.place(creature, at, Passage::Quietly)?;
        creature.into()
    };
    world.books.fixtures.insert(id.clone(), entity);
    world.report(Fact::FixturePlaced { fixture: id.clone(), entity });
    Ok(())
}
