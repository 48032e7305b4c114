//! Coming back to life: a ghost by a healer, an ankh, a bandage or a spell, and a creature from its corpse.

use super::{
    corpses::{DECAY, corpse_of, players_corpse_lasts},
    robes::{DEATH_ROBE, SHROUD, put_on, take_off},
};
use crate::{
    model::{ItemId, ItemPlace, Layer, LedgerReason, MobileId, Pool, Position},
    protocol::{Effect, Event, MoveKind, Outcome},
    rules::{
        combat::{crime::standing, state::Corpse},
        creation, followers, goods,
        pets::state::{FollowerService, Order},
        refusals::{ARMS_LENGTH, in_reach, not_abroad},
        skills, speech,
    },
    world::{VIEW_RANGE, World},
};

crate::messages! {
    NOT_DEAD("combat-raising-not-dead") = "{ $ghost } is not dead.";
    ONLY_FOR_THE_DEAD("combat-raising-only-for-the-dead") = "The ankh is cool to the touch. It gives life back to the dead.";
    OFFER("combat-raising-offer") = "Do you wish to return to life? It costs a tenth of your fame.";
    STRAYED("combat-raising-strayed") = "You have strayed too far from the offer of life.";
    NO_ROOM("combat-raising-no-room") = "You cannot return to life on this spot.";
    ALIVE("combat-raising-alive") = "You return to life.";
    CORPSE_LIES("combat-raising-corpse-lies") = "Your corpse still holds your things. Type `loot` to walk back for them.";
    RISES("combat-raising-rises") = "{ $name } returns to life.";
    HEALER_OFFERS("combat-raising-healer-offers") = "Thou hast strayed from the path of the living. I can call thee back.";
    NO_CRIMINALS("combat-raising-no-criminals", cliloc 501222) = "Thou art a criminal. I shall not resurrect thee.";
    NO_MURDERERS("combat-raising-no-murderers", cliloc 501223) =
        "Thou'rt not a decent and good person. I shall not resurrect thee.";
    NOT_BONDED("combat-raising-not-bonded") = "Only a bonded pet can be raised.";
    NO_SLOTS("combat-raising-no-slots") = "{ $owner } has too many followers for the pet to be raised.";
    PLAYERS_CORPSE("combat-raising-players-corpse") = "That is a player's corpse. It is the ghost that can be raised.";
    TITLE("combat-raising-title") = "Resurrection";
}

pub const RAISED_HITS: u16 = 10;
pub const ANKH: &str = "ankh";
pub(super) const HEALER: &str = "healer";
pub const HEALER_TILES: u16 = 4;
/// How far a ghost may walk on while it thinks an offer over.
const OFFER_TILES: u16 = 12;
const SADDLEBAGS: &str = "saddlebags";
const SPARKLE_GRAPHIC: u16 = 0x376A;
const RAISING_SOUND: u16 = 0x214;

/// Asks a ghost whether it wants to live.
pub fn offer_resurrection(world: &mut World, ghost: MobileId) -> Outcome {
    NOT_DEAD.with("ghost", world.definite_name(ghost)).when(world.present(ghost)?.is_alive())?;
    let offered_at = world.position_of(ghost)?;
    world.confirm(ghost, TITLE, OFFER, move |world| {
        let here = world.position_of(ghost)?;
        STRAYED.unless(here.is_within(OFFER_TILES, offered_at))?;
        NO_ROOM.when(world.obstacle_at(here).is_some())?;
        resurrect(world, ghost)?;
        let raised = world.mobile_mut(ghost)?;
        raised.fame -= raised.fame / 10;
        Ok(())
    })
}

/// Raises a ghost at once, and at no cost.
pub fn resurrect(world: &mut World, id: MobileId) -> Outcome {
    let ghost = world.mobile(id)?;
    NOT_DEAD.with("ghost", ghost.definite_name()).when(ghost.is_alive() || !ghost.is_player())?;
    let player = world.mobile_mut(id)?;
    player.conditions = Default::default();
    player.body = player.race.body(player.sex);
    player.hits.add(RAISED_HITS.into());
    player.stamina.now = player.stamina.max;
    take_off(world, id, SHROUD)?;
    let dressed = put_on(world, id, DEATH_ROBE);
    world.allow_refusal(dressed);
    if let Ok(online_state) = world.online_state_mut(id) {
        online_state.fighter.has_met_healer = false;
    }
    world.tell(id, ALIVE);
    let corpse = world.mobile(id)?.fighter.corpse.and_then(|corpse| world.item(corpse).ok());
    if let Some(corpse) = corpse.filter(|corpse| !corpse.contents.is_empty()).map(|corpse| corpse.id) {
        // The walk to be raised must not cost the time to walk back.
        world.set_timer(corpse, &DECAY, world.now() + players_corpse_lasts(world));
        world.narrate(id, CORPSE_LIES);
    }
    if world.is_online(id) {
        show_other_ghosts(world, id)?;
    }
    announce(world, id)
}

fn announce(world: &mut World, id: MobileId) -> Outcome {
    let at = world.mobile(id)?.position;
    world.play_sound(at, RAISING_SOUND);
    world.send_around(at, Event::Effect(Effect::Around { graphic: SPARKLE_GRAPHIC, mobile: id, at }));
    world.tell_others(id, VIEW_RANGE, Event::Narration(RISES.with("name", world.definite_name(id)).into()));
    skills::recover(world, id)
}

/// The dead see one another, so dying and rising change whom a player sees.
pub(super) fn show_other_ghosts(world: &mut World, viewer: MobileId) -> Outcome {
    for id in world.players_near(world.position_of(viewer)?, VIEW_RANGE) {
        let (other, how) = (world.mobile(id)?, MoveKind::Quietly);
        if id != viewer && !other.is_alive() && !other.conditions.at_war {
            let event = if world.can_see(viewer, other) {
                Event::MobileAppeared { look: Box::new(world.mobile_look(viewer, other)), how }
            } else {
                Event::Vanished { entity: id.into(), how }
            };
            world.send(viewer, event);
        }
    }
    Ok(())
}

pub fn touch_ankh(world: &mut World, player: MobileId, ankh: ItemId) -> Outcome {
    in_reach(world, player, ankh, ARMS_LENGTH)?;
    ONLY_FOR_THE_DEAD.when(world.mobile(player)?.is_alive())?;
    offer_resurrection(world, player)
}

/// A healer speaks up once each time that a ghost comes near.
pub fn meet_healers(world: &mut World, ghost: MobileId) -> Outcome {
    if world.present(ghost)?.is_alive() {
        return Ok(());
    }
    let near = world.mobiles_near(world.position_of(ghost)?, HEALER_TILES);
    let healer = near.into_iter().find(|&it| world.is_a(it, HEALER) && world.in_line_of_sight(it, ghost));
    let had_met = std::mem::replace(&mut world.online_state_mut(ghost)?.fighter.has_met_healer, healer.is_some());
    if let Some(healer) = healer.filter(|_| !had_met) {
        let asked = ask_healer(world, ghost, healer);
        world.allow_refusal(asked);
    }
    Ok(())
}

pub fn can_ask(world: &World, player: MobileId, healer: MobileId) -> bool {
    world.is_a(healer, HEALER) && world.mobile(player).is_ok_and(|it| !it.is_alive())
}

pub fn ask_healer(world: &mut World, ghost: MobileId, healer: MobileId) -> Outcome {
    in_reach(world, ghost, healer, HEALER_TILES)?;
    world.face(healer, world.position_of(ghost)?)?;
    if standing::is_murderer(world, ghost) {
        speech::say(world, healer, NO_MURDERERS)
    } else if standing::is_criminal(world, ghost) {
        speech::say(world, healer, NO_CRIMINALS)
    } else {
        speech::say(world, healer, HEALER_OFFERS)?;
        offer_resurrection(world, ghost)
    }
}

/// The service that a bonded pet's corpse remembers, if its owner has room for the pet.
pub fn may_raise_pet(world: &World, corpse: ItemId) -> Outcome<FollowerService> {
    let corpse = corpse_of(world, corpse)?;
    let service = corpse.service.clone().filter(|it| world.exists(it.owner().into())).ok_or(NOT_BONDED)?;
    not_abroad(world, service.owner())?;
    let fits = followers::has_room(world, service.owner(), slots_of_dead_pet(world, corpse));
    NO_SLOTS.with("owner", world.definite_name(service.owner())).unless(fits)?;
    Ok(service)
}

/// The follower slots that it will take once it is raised.
pub fn slots_of_dead_pet(world: &World, corpse: &Corpse) -> u32 {
    let career = corpse.pet.as_ref().and_then(|pet| pet.career.as_ref());
    followers::slots_of(world, &corpse.template) + career.map_or(0, |career| career.extra_slots())
}

/// A bonded pet is born again where its corpse lies: a new creature, with all that the old one was.
pub fn raise_pet(world: &mut World, corpse: ItemId, hits: u16) -> Outcome<MobileId> {
    let service = may_raise_pet(world, corpse)?;
    let (pet, at) = rebuild(world, corpse)?;
    // It comes with no new purse or kit, or killing and raising it would mint them.
    for kit in world.mobile(pet)?.worn.clone() {
        world.remove_item(kit, LedgerReason::CREATURE_KITS)?;
    }
    let pool = &mut world.mobile_mut(pet)?.hits;
    pool.now = hits.clamp(1, pool.max.max(1));
    let pack = if world.is_a(pet, "pack") {
        Some(creation::own_container(world, pet, Layer::Backpack, SADDLEBAGS)?)
    } else {
        None
    };
    for item in world.item(corpse)?.contents.clone() {
        let stowed = pack.and_then(|pack| goods::transfer(world, item, None, ItemPlace::Inside(pack, None)).ok());
        if stowed.is_none() {
            goods::transfer(world, item, None, ItemPlace::Ground(at))?;
        }
    }
    let order = Order::Follow(service.owner());
    world.set_service(pet, Some(service.with_order(order)))?;
    rise(world, pet, corpse, at)
}

/// Any creature's corpse gives a wild one of its kind, and is gone with what it held.
pub fn raise_wild(world: &mut World, corpse: ItemId) -> Outcome<MobileId> {
    let home = corpse_of(world, corpse)?.home.clone();
    let (creature, at) = rebuild(world, corpse)?;
    world.set_home(creature, home)?;
    rise(world, creature, corpse, at)
}

fn rebuild(world: &mut World, item: ItemId) -> Outcome<(MobileId, Position)> {
    let (corpse, hue, at) = (corpse_of(world, item)?.clone(), world.item(item)?.hue, world.position_of(item)?);
    PLAYERS_CORPSE.when(corpse.is_a_players())?;
    let id = creation::unplaced_creature(world, &corpse.template, None)?;
    let creature = world.mobile_mut(id)?;
    (creature.name, creature.body, creature.hue, creature.facing) = (corpse.name, corpse.body, hue, corpse.facing);
    if let Some(pet) = corpse.pet {
        [creature.hits, creature.stamina, creature.mana] = pet.bars.map(Pool::full);
        (creature.sex, creature.stats, creature.skills) = (pet.sex, pet.stats, pet.skills);
        (creature.breeding, creature.career) = (pet.breeding, pet.career);
        (creature.props, creature.attached_scripts) = (pet.props, pet.attached_scripts);
    }
    Ok((id, at))
}

fn rise(world: &mut World, creature: MobileId, corpse: ItemId, at: Position) -> Outcome<MobileId> {
    world.remove_item(corpse, LedgerReason::DEATH)?;
    world.place(creature, at, MoveKind::Quietly)?;
    announce(world, creature)?;
    Ok(creature)
}
