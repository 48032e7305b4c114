//! Keeps the world's fixtures as the templates have them. Nothing that a player owns is lost to an edit.

use super::{regions::with_dice, state::FixtureSnapshot};
use crate::{
    content::fixtures::Fixture,
    model::{EntityId, Facet, ItemId, ItemPlace, Key, LedgerReason, MobileId, Props, Roll},
    protocol::{MoveKind, Outcome},
    rules::{cluster, creation},
    world::{GameEvent, World},
};

pub(super) fn update_all(world: &mut World) {
    let content = world.content.clone();
    let is_in_cluster = cluster::is_member(world);
    let is_wanted = |fixture: &Fixture| is_in_cluster || !fixture.in_cluster_only;
    place(world, is_wanted);
    let outdated =
        world.tables.spawning.fixtures.iter().filter(|(id, _)| !content.fixtures.get(*id).is_some_and(is_wanted));
    for (id, entity) in outdated.map(|(id, &entity)| (id.clone(), entity)).collect::<Vec<_>>() {
        if take_away(world, entity) {
            world.tables.spawning.fixtures.remove(&id);
            world.tables.spawning.snapshots.remove(&id);
        }
    }
}

pub(super) fn place(world: &mut World, is_wanted: impl Fn(&Fixture) -> bool) {
    let content = world.content.clone();
    for (id, fixture) in content.fixtures.iter().filter(|(_, fixture)| is_wanted(fixture)) {
        if let Err(refusal) = bring_up_to_date(world, id, fixture) {
            tracing::warn!("the fixture {id} could not be placed: {refusal}");
        }
    }
}

/// Should the templates come to have that fixture, this thing is taken for it, and no other is made.
pub fn add_stand_in(world: &mut World, facet: Facet, id: &str, entity: EntityId) {
    let id = format!("{}/{id}", facet.to_string().to_lowercase());
    world.tables.spawning.stand_ins.insert(id.into(), entity);
}

/// Returns whether it is gone. What holds something, or has come to be someone's, stays.
fn take_away(world: &mut World, entity: EntityId) -> bool {
    let removed = match entity {
        EntityId::Item(id) if world.item(id).is_ok_and(|item| !item.contents.is_empty()) => return false,
        EntityId::Mobile(_) if is_owned(world, entity) => return false,
        EntityId::Item(id) => world.remove_item(id, LedgerReason::FIXTURES),
        EntityId::Mobile(id) => world.remove_mobile(id, LedgerReason::FIXTURES),
    };
    world.expect_success("taking away a fixture", removed);
    !world.exists(entity)
}

fn is_owned(world: &World, entity: EntityId) -> bool {
    match entity {
        EntityId::Item(id) => world.holder(id).is_some(),
        EntityId::Mobile(id) => world.mobile(id).is_ok_and(|mobile| mobile.service.is_some()),
    }
}

/// A mobile or a container is changed where it stands. Anything else is made anew.
fn bring_up_to_date(world: &mut World, id: &Key, fixture: &Fixture) -> Outcome {
    let wanted = snapshot(fixture);
    let tables = &world.tables.spawning;
    let standing =
        tables.fixtures.get(id).or_else(|| tables.stand_ins.get(id)).copied().filter(|&entity| world.exists(entity));
    let alike = standing.filter(|&entity| has_template(world, entity, fixture));
    // Of one that has no snapshot, only the position can be checked.
    let as_it_stands = || Some(FixtureSnapshot { at: world.position_of(alike?).ok()?, ..wanted.clone() });
    let former = world.tables.spawning.snapshots.get(id).cloned().or_else(as_it_stands).unwrap_or_default();
    let entity = match alike {
        Some(entity) if is_owned(world, entity) => return Ok(()),
        Some(_) if former == wanted => None,
        Some(EntityId::Mobile(mobile)) => Some(set_up_mobile(world, mobile, &former, &wanted)?),
        Some(EntityId::Item(item)) if world.item_template(world.item(item)?).container.is_some() => {
            world.move_item(item, ItemPlace::Ground(wanted.at))?;
            Some(set_up_item(world, item, &former, &wanted)?)
        }
        _ => {
            let dice = world.dice.fork(id);
            Some(with_dice(world, dice, |world| make(world, fixture, &wanted))?)
        }
    };
    if let Some(entity) = entity {
        world.tables.spawning.fixtures.insert(id.clone(), entity);
        world.report(GameEvent::FixturePlaced { fixture: id.clone(), entity });
        // Under an id that no template has, the old one is taken away as soon as it can be.
        if let Some(old) = standing.filter(|&old| old != entity) {
            world.tables.spawning.fixtures.insert(format!("replaced/{old}").into(), old);
        }
    }
    if world.tables.spawning.snapshots.get(id) != Some(&wanted) {
        world.tables.spawning.snapshots.insert(id.clone(), wanted);
    }
    Ok(())
}

fn snapshot(fixture: &Fixture) -> FixtureSnapshot {
    let Fixture { position: at, facing, name, graphic, hue, props, .. } = fixture.clone();
    FixtureSnapshot { at, facing, name, graphic, hue, props }
}

fn has_template(world: &World, entity: EntityId, fixture: &Fixture) -> bool {
    match entity {
        EntityId::Item(id) => world.item(id).ok().map(|item| &item.template) == fixture.item.as_ref(),
        EntityId::Mobile(id) => world.mobile(id).ok().map(|mobile| &mobile.template) == fixture.mobile.as_ref(),
    }
}

fn make(world: &mut World, fixture: &Fixture, wanted: &FixtureSnapshot) -> Outcome<EntityId> {
    if let Some(template) = &fixture.item {
        let item = creation::item(world, template, 1)?;
        let item = world.add_item(item, ItemPlace::Ground(wanted.at), LedgerReason::FIXTURES)?;
        return set_up_item(world, item, &FixtureSnapshot::default(), wanted);
    }
    let mobile = creation::unplaced_creature(world, fixture.mobile.as_deref().unwrap_or_default(), None)?;
    set_up_mobile(world, mobile, &FixtureSnapshot::default(), wanted)
}

fn set_up_item(world: &mut World, id: ItemId, former: &FixtureSnapshot, wanted: &FixtureSnapshot) -> Outcome<EntityId> {
    let usual = world.item_template(world.item(id)?).hue;
    if let Some(hue) = new_hue(world, usual, former, wanted) {
        world.item_mut(id)?.hue = hue;
    }
    let details = world.item_mut(id)?.details_mut();
    (details.fixed, details.graphic) = (true, wanted.graphic);
    details.name = wanted.name.as_ref().map(Key::to_string);
    edit_props(&mut details.props, former, wanted);
    Ok(id.into())
}

fn set_up_mobile(
    world: &mut World,
    id: MobileId,
    former: &FixtureSnapshot,
    wanted: &FixtureSnapshot,
) -> Outcome<EntityId> {
    let usual = world.mobile_template(world.mobile(id)?).skin_hue;
    let hue = new_hue(world, usual, former, wanted);
    let mobile = world.mobile_mut(id)?;
    mobile.hue = hue.unwrap_or(mobile.hue);
    mobile.facing = wanted.facing;
    mobile.name = wanted.name.clone().unwrap_or_else(|| mobile.name.clone());
    edit_props(&mut mobile.props, former, wanted);
    let how = if mobile.is_present() { MoveKind::Jumped } else { MoveKind::Quietly };
    world.place(id, wanted.at, how)?;
    Ok(id.into())
}

/// If the fixture's `hue` has been edited. One that has lost it takes its template's again.
fn new_hue(world: &mut World, usual: Roll, former: &FixtureSnapshot, wanted: &FixtureSnapshot) -> Option<u16> {
    if former.hue == wanted.hue {
        return None;
    }
    Some(wanted.hue.unwrap_or_else(|| usual.count(&mut world.dice)))
}

/// Only those that the template has changed, since scripts and staff may have changed the others.
fn edit_props(props: &mut Props, former: &FixtureSnapshot, wanted: &FixtureSnapshot) {
    props.retain(|key, _| wanted.props.contains_key(key) || !former.props.contains_key(key));
    props.extend(wanted.props.clone().into_iter().filter(|(key, value)| former.props.get(key) != Some(value)));
}
