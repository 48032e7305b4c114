//! Jhelom's square, with as many things about one player as the rules let players put there.

use liegeward_core::{
    model::{EntityId, ItemId, ItemPlace, LedgerReason, MobileId, Position},
    protocol::{Access, FrontendKind, MoveKind, Outcome},
    rules::{
        creation,
        pets::state::{FollowerService, ServiceTerms, Tamed},
    },
    text::{TextFrontend, TextSession},
    world::World,
};

use crate::play::Play;

const PLACE: &str = "jhelom_square";
const PLAYERS: u32 = 100;
const PETS_EACH: u32 = 3;
const OWN_PETS: u32 = 5;
/// Four heaps can be in view, each as large as `goods.most_stacks_in_view` allows.
const ON_THE_GROUND: u32 = 2000;
/// Of those, in piles at the player's feet.
const IN_REACH: u32 = 480;
const OPEN_CONTAINERS: u32 = 32;
const IN_A_CONTAINER: u32 = 120;
const KINDS: [&str; 4] = ["apple", "dagger", "bag", "bandage"];

pub struct Scene {
    /// Text players, since telling them what happens is part of its cost.
    _bystanders: Vec<TextSession>,
    /// A mobile, a container and an item in it.
    pub things: [EntityId; 3],
}

impl Scene {
    pub fn around(play: &Play, player: MobileId, scale: f64) -> anyhow::Result<Scene> {
        let scaled = |count: u32| (f64::from(count) * scale).ceil() as usize;
        let here = play.near(PLACE, 0);
        play.hub.change(|world| world.place(player, here, MoveKind::Jumped))?;

        let frontend = TextFrontend::new(&play.hub, FrontendKind::Telnet);
        let (mut owners, mut bystanders) = (vec![(player, OWN_PETS)], Vec::new());
        for number in 0..scaled(PLAYERS) {
            let (bystander, at) = (play.character(number as u32)?, play.near(PLACE, 8));
            bystanders.push(frontend.join(bystander, Access::Player)?);
            play.hub.change(|world| world.place(bystander, at, MoveKind::Jumped))?;
            owners.push((bystander, PETS_EACH));
        }
        let mut last_pet = player;
        for &(owner, pets) in owners.iter().rev() {
            for _ in 0..pets {
                last_pet = play.creature("dog", play.near(PLACE, if owner == player { 1 } else { 8 }), None)?;
                let service = FollowerService::new(owner, ServiceTerms::Tamed(Tamed::NEW));
                play.hub.change(|world| world.set_service(last_pet, Some(service)))?;
            }
        }

        let spots = (0..scaled(ON_THE_GROUND)).map(|at| play.near(PLACE, if at < scaled(IN_REACH) { 1 } else { 18 }));
        let spots: Vec<_> = spots.collect();
        let (container, item) = play.hub.change(|world| {
            for (number, &spot) in spots.iter().enumerate() {
                add(world, KINDS[number % KINDS.len()], ItemPlace::Ground(spot))?;
            }
            let pack = creation::backpack(world, player)?;
            let room = scaled(IN_A_CONTAINER).saturating_sub(world.contents_within(pack).len());
            fill(world, pack, room)?;
            Outcome::Ok((pack, add(world, "apple", ItemPlace::Inside(pack, None))?))
        })?;
        for _ in 0..OPEN_CONTAINERS {
            let full = play.hub.change(|world| full_crate(world, here, scaled(IN_A_CONTAINER)))?;
            play.hub.change(|world| world.open_container(player, full))?;
        }

        Ok(Scene { _bystanders: bystanders, things: [last_pet.into(), container.into(), item.into()] })
    }
}

fn add(world: &mut World, template: &str, place: ItemPlace) -> Outcome<ItemId> {
    let item = creation::item(world, template, 1)?;
    world.add_item(item, place, LedgerReason::BENCHMARK)
}

fn fill(world: &mut World, container: ItemId, count: usize) -> Outcome {
    for template in KINDS.iter().cycle().take(count) {
        add(world, template, ItemPlace::Inside(container, None))?;
    }
    Ok(())
}

fn full_crate(world: &mut World, at: Position, count: usize) -> Outcome<ItemId> {
    let container = add(world, "small_crate", ItemPlace::Ground(at))?;
    fill(world, container, count)?;
    Ok(container)
}
