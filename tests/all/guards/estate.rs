//! A player with one of everything to lose, and a record of it that shows any change.

use std::collections::BTreeMap;

use liegeward_core::{
    model::{EntityId, GoldAccount, ItemId, Layer, MobileId, Position},
    protocol::MoveKind,
    rules::goods::money,
    world::World,
};

use crate::town::Town;

/// Mara owns it all. Pia trades with her, and Rook is a stranger with money and skill. None has any power.
pub struct Estate {
    pub town: Town,
    pub mara: MobileId,
    pub pia: MobileId,
    pub rook: MobileId,
    /// In Mara's pack.
    pub packed: Vec<ItemId>,
    /// On her body, in her bank box, on her pack horse and in her locked chest.
    pub stowed: Vec<ItemId>,
    /// Bess the horse, a pack horse, a hireling and Odo the servant.
    pub household: Vec<MobileId>,
    /// A banker, a stablemaster, a provisioner and an ankh.
    pub neighbours: Vec<EntityId>,
    pub home: Position,
}

pub type Record = BTreeMap<String, String>;

impl Estate {
    pub fn new() -> Estate {
        let mut town = Town::new();
        let [mara, pia, rook] = ["Mara", "Pia", "Rook"].map(|name| town.commoner(name));
        for player in [mara, rook] {
            for property in ["bank 5000", "strength 400", "animal_taming 120", "animal_lore 120", "magery 120"] {
                town.as_owner(player, &format!("#set me {property}"));
            }
        }
        let neighbours = ["banker", "stablemaster", "provisioner", "ankh"].map(|it| town.add(mara, it)).to_vec();
        let pets = ["horse", "packhorse"].map(|template| {
            let pet = town.add_mobile(mara, template);
            town.as_owner(mara, "#tame it");
            pet
        });
        let fighter = town.add_mobile(mara, "hire_fighter");
        town.add(mara, "gold 300");
        town.expect(mara, &format!("give 100 gold to {fighter}"), "I will work for thee");
        town.expect(mara, &format!("rename {} Bess", pets[0]), "Bess");

        let mut add = |template| town.add_item(mara, template);
        let [kilt, ruby, load, hoard, chest] = ["kilt", "ruby", "katana", "longsword", "wooden_chest"].map(&mut add);
        let packed =
            ["servant_contract", "apple 5", "bag", "britain_rune", "dagger", "bandage 5", "pottery_jar", "padlock 1"];
        let packed = packed.map(&mut add).to_vec();
        for template in ["padlock", "task_instruction"] {
            add(template);
        }
        town.types_all(mara, &["use servant contract", "Odo", "male", "give instruction to Odo"]);
        town.types_all(
            mara,
            &["message", "Opening hours", "Dawn to dusk.", "bank", "wear kilt", "put ruby in bank box"],
        );
        town.types(mara, &format!("give {load} to {}; put {hoard} in {chest}", pets[1]));
        town.types(mara, &format!("use {} on {chest}; drop {chest}; all stay", packed[7]));
        let odo = town.world().item(packed[0]).unwrap().details().contract.as_ref().unwrap().servant().unwrap();
        let packed = packed[..7].to_vec();

        let world = town.world();
        let [pack, bank] = [Layer::Backpack, Layer::Bank].map(|layer| world.worn_on(mara, layer).unwrap());
        assert_eq!((world.contents_within(bank), world.holder(load)), (vec![ruby], Some(pets[1])));
        assert_eq!(world.item(chest).unwrap().keyholder(), Some(mara));
        assert_eq!(world.mobile(odo).unwrap().servant.as_ref().unwrap().tasks().len(), 1);
        let home = world.position_of(mara).unwrap();
        drop(world);
        for player in [mara, pia, rook] {
            town.keep_events(player);
        }
        let (stowed, household) =
            (vec![pack, kilt, bank, ruby, load, chest, hoard], vec![pets[0], pets[1], fighter, odo]);
        Estate { town, mara, pia, rook, packed, stowed, household, neighbours, home }
    }

    /// All that is Mara's.
    pub fn things(&self) -> Vec<EntityId> {
        let items = self.packed.iter().chain(&self.stowed).map(|&item| item.into());
        items.chain(self.household.iter().map(|&mobile| mobile.into())).collect()
    }

    pub fn bring_home(&self, mobile: MobileId) {
        if self.town.world().position_of(mobile) != Ok(self.home) {
            self.town.world_mut(|world| world.place(mobile, self.home, MoveKind::Jumped)).unwrap();
        }
    }

    /// Of these things, and of Mara's bank balance.
    pub fn record(&self, things: &[EntityId]) -> Record {
        let world = self.town.world();
        let entries = things.iter().map(|&thing| (thing.to_string(), describe(&world, thing)));
        entries.chain([("balance".into(), money::balance(&world, self.mara).0.to_string())]).collect()
    }
}

/// Leaves out what time alone changes.
fn describe(world: &World, thing: EntityId) -> String {
    let described = match thing {
        EntityId::Item(id) => world.item(id).map(|item| {
            let mut details = item.details().clone();
            details.timers = Default::default();
            format!("{} {} {:?} {:?} {details:?}", item.amount, item.template, item.place, item.contents)
        }),
        EntityId::Mobile(id) => world.mobile(id).map(|it| {
            let service = it.service.as_ref().map(|service| (service.owner(), service.order(), service.friends()));
            let earnings = world.balance(&GoldAccount::Earnings(it.id));
            let servant = it.servant.as_ref().map(|it| (it.employer(), it.spot(), it.tasks(), earnings));
            format!("{} {:?} {:?} {service:?} {servant:?}", it.name, it.presence, it.conditions)
        }),
    };
    described.unwrap_or_else(|_| "gone".into())
}

/// The first difference, in words.
pub fn change(before: &Record, after: &Record) -> Option<String> {
    let ((name, was), now) = before.iter().zip(after.values()).find(|((_, was), now)| was != now)?;
    Some(format!("{name}\n  was {was:.200}\n  now {now:.200}"))
}
