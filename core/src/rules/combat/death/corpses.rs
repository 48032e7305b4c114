//! A corpse: what falls into it, and how long it lasts.

use std::time::Duration;

use crate::{
    model::{EntityId, Item, ItemId, ItemPlace, Layer, LedgerReason, Mobile, MobileId, Notoriety, words},
    protocol::{Event, Message, Outcome},
    rules::{
        combat::state::{Corpse, DeadPet},
        creation,
    },
    world::{StoredTimer, World},
};

crate::messages! {
    NOT_A_CORPSE("combat-corpse-expected") = "That is not a corpse.";
    BONDED("combat-corpse-bonded") = "Bonded to { $owner }. A skilled veterinarian's bandage can raise it.";
    BLESSED("combat-corpse-blessed") = "Blessed: it stays with you through death";
    LOST_FOR_GOOD("combat-corpse-lost-for-good") = "{ $pet } can no longer be raised: its corpse has decayed.";
    CRUMBLED("combat-corpse-crumbled") = "Your corpse has crumbled, and what it held is lost.";
    NAME("combat-corpse-name") = "the corpse of { $name }";
}

const CORPSE: &str = "corpse";
const LASTS: Duration = Duration::from_secs(7 * 60);
const BONDED_LASTS: Duration = Duration::from_secs(3 * 24 * 60 * 60);

pub const DECAY: StoredTimer = StoredTimer::on_item("combat.corpse", decay);

/// While it holds anything.
pub(super) fn players_corpse_lasts(world: &World) -> Duration {
    world.settings().ultima.combat.player_corpse_minutes.duration()
}

pub fn corpse_of(world: &World, item: ItemId) -> Outcome<&Corpse> {
    world.item(item)?.details().corpse.as_deref().ok_or(NOT_A_CORPSE.into())
}

/// The living do not see a ghost, so whoever would raise one may aim at its corpse.
pub fn ghost_of(world: &World, corpse: EntityId) -> Option<MobileId> {
    let corpse = corpse_of(world, corpse.item()?).ok().filter(|corpse| corpse.is_a_players())?;
    corpse.owner.filter(|&player| world.present(player).is_ok_and(|player| !player.is_alive()))
}

/// An empty corpse, shown at once, since a client draws the fall with it.
pub(super) fn create(world: &mut World, id: MobileId) -> Outcome<ItemId> {
    let mut item = creation::item(world, CORPSE, 1)?;
    let dead = world.mobile(id)?;
    let (body, hue) = dead.own_body_and_hue();
    let corpse = Corpse {
        body,
        facing: dead.facing,
        template: dead.template.clone(),
        name: dead.name.clone(),
        service: dead.service.as_deref().filter(|service| service.is_bonded()).cloned(),
        pet: dead.service.as_ref().is_some_and(|service| service.is_bonded()).then(|| Box::new(dead_pet(dead))),
        home: dead.home.clone().or_else(|| dead.service.as_ref()?.former_home().cloned()),
        owner: Some(world.principal(dead)).filter(|side| side.is_player()).map(|side| side.id),
        innocent: world.notoriety(None, dead) == Notoriety::Innocent,
        worn: if dead.is_player() { dead.worn.clone() } else { Vec::new() },
        ..Corpse::default()
    };
    let (at, lasts) = (dead.position, if corpse.service.is_some() { BONDED_LASTS } else { LASTS });
    item.hue = hue;
    item.details_mut().name = Some(NAME.with("name", &dead.name).to_string());
    item.details_mut().corpse = Some(Box::new(corpse));
    let corpse = world.add_item(item, ItemPlace::Ground(at), LedgerReason::CORPSES)?;
    world.set_timer(corpse, &DECAY, world.now() + lasts);
    world.send_around(at, Event::ItemShown(Box::new(world.item_look(world.item(corpse)?))));
    Ok(corpse)
}

fn dead_pet(pet: &Mobile) -> DeadPet {
    DeadPet {
        sex: pet.sex,
        stats: pet.natural_stats(),
        bars: [pet.hits.max, pet.stamina.max, pet.mana.max],
        skills: pet.skills.clone(),
        breeding: pet.breeding,
        career: pet.career.clone(),
        props: pet.props.clone(),
        attached_scripts: pet.attached_scripts.clone(),
    }
}

/// Moves in what the dead wore and carried. A player keeps what is blessed, even from within a bag.
pub(super) fn fill(world: &mut World, corpse: ItemId, id: MobileId) -> Outcome {
    let dead = world.mobile(id)?;
    let is_player = dead.is_player();
    if !is_player && dead.service.is_none() {
        let content = world.content.clone();
        for table in content.mobiles.or_plain(&dead.template).loot.iter().filter_map(|it| content.combat.loot.get(it)) {
            creation::equip(world, id, &table.drops, LedgerReason::LOOT)?;
        }
    }
    let is_kept = |world: &World, item| is_player && world.item(item).is_ok_and(|item| is_blessed(world, item));
    let is_dress = |item: &Item| matches!(item.place, ItemPlace::Worn(_, layer) if layer.is_dress());
    let mut falling = world.mobile(id)?.worn.clone();
    falling.retain(|&item| world.item(item).is_ok_and(is_dress));
    if let Some(pack) = world.worn_on(id, Layer::Backpack) {
        for item in world.contents_within(pack) {
            let loose = ItemPlace::Inside(pack, None);
            if is_kept(world, item) && world.containers_of(item).next() != Some(pack) {
                world.move_item(item, loose)?;
            }
        }
        falling.extend(&world.item(pack)?.contents);
    }
    falling.retain(|&item| !is_kept(world, item));
    for item in falling {
        world.move_item(item, ItemPlace::Inside(corpse, None))?;
    }
    Ok(())
}

/// What has lost its template may have been, and nobody can tell until that is back.
fn is_blessed(world: &World, item: &Item) -> bool {
    item.details().blessed || world.content.items.get(&item.template).is_none_or(|template| template.blessed)
}

pub fn describe(world: &World, item: &Item) -> Option<Message> {
    match item.details().corpse.as_ref().and_then(|corpse| corpse.service.as_ref()) {
        Some(service) => Some(BONDED.with("owner", world.definite_name(service.owner()))),
        None => is_blessed(world, item).then_some(BLESSED),
    }
}

/// What is blessed in a follower's load, such as a contract, goes back to the owner.
fn decay(world: &mut World, corpse: ItemId) -> Outcome {
    // A bonded pet cannot be raised while its template is away.
    let dead = corpse_of(world, corpse)?;
    if dead.service.is_some() && !world.content.mobiles.contains_key(&dead.template) {
        world.set_timer(corpse, &DECAY, world.now() + BONDED_LASTS);
        return Ok(());
    }
    if let Some(service) = &dead.service {
        let (owner, news) = (service.owner(), LOST_FOR_GOOD.with("pet", words::definite(&dead.name)));
        world.tell_or_keep(owner, news);
    }
    if let Some(owner) = corpse_of(world, corpse)?.owner.filter(|&owner| world.exists(owner.into())) {
        for item in world.contents_within(corpse) {
            if is_blessed(world, world.item(item)?) {
                let pack = creation::backpack(world, owner)?;
                world.move_item(item, ItemPlace::Inside(pack, None))?;
            }
        }
        if corpse_of(world, corpse)?.is_a_players() && !world.item(corpse)?.contents.is_empty() {
            world.tell_or_keep(owner, CRUMBLED);
        }
    }
    world.remove_item(corpse, LedgerReason::CORPSES)
}

/// What a new character wears and wields stays with them through death. Gold and other stacks do not.
pub fn bless_first_kit(world: &mut World, player: MobileId) -> Outcome {
    for id in world.packed(player).into_iter().chain(world.mobile(player)?.worn.clone()) {
        let template = world.item_template(world.item(id)?);
        if !template.stackable && template.container.is_none() {
            world.item_mut(id)?.details_mut().blessed = true;
        }
    }
    Ok(())
}
