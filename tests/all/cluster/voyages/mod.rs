//! Sailing between realms.

mod belongings;
mod dues;
mod papers;
mod random;
mod refusals;
mod restores;
mod ships;

use liegeward::playtest::contains;
use liegeward_core::{
    model::{ItemId, Layer, Mobile, MobileId, Presence},
    protocol::Access,
    rules::cluster,
};

use super::harness::Cluster;
use crate::{ops::program::assert_has, town::Town};

const NORTH: &str = "north";
const SOUTH: &str = "south";

/// Mara stands on the docks in the north, with 1000 gold in the bank.
fn harbour() -> (Cluster, MobileId) {
    harbour_in(Cluster::of(&[NORTH, SOUTH]))
}

fn harbour_in(mut cluster: Cluster) -> (Cluster, MobileId) {
    let mara = cluster[NORTH].player("Mara");
    cluster[NORTH].types_all(mara, &["#set me bank 1000", "#set me strength 400", "#go jhelom_docks"]);
    cluster.settle();
    (cluster, mara)
}

impl Cluster {
    /// The ship has left, and nothing has reached the database.
    #[track_caller]
    fn casts_off(&mut self, name: &str, from: &str, to: &str) -> String {
        let player = self[from].world().character_named(name).unwrap();
        self[from].expect(player, &format!("sail {to}"), &format!("You sail for the realm of {to}"))
    }

    /// Returns the character's id in the other realm, where it is logged in.
    #[track_caller]
    fn sails(&mut self, name: &str, from: &str, to: &str) -> MobileId {
        self.casts_off(name, from, to);
        self.settle();
        self.audit();
        self.comes_in(name, to)
    }

    #[track_caller]
    fn comes_in(&mut self, name: &str, realm: &str) -> MobileId {
        assert_eq!(self.holders_of(name), [realm]);
        self[realm].stage.enter(name, Access::Owner).unwrap()
    }

    /// The realms that have more than the character's record.
    fn holders_of(&self, name: &str) -> Vec<String> {
        let mut realms = self.realms();
        realms.retain(|realm| {
            let world = self[realm.as_str()].world();
            world.character_named(name).is_some_and(|id| !world.is_abroad(id))
        });
        realms
    }

    /// With nothing under way, as much gold has come from other realms as has gone to them.
    #[track_caller]
    fn assert_balanced(&self) {
        self.audit();
        let (mut came, mut went) = (0, 0);
        for realm in self.realms() {
            let world = self[realm.as_str()].world();
            assert_eq!(cluster::outbox_len(&world), 0);
            let crossing = liegeward_core::model::LedgerReason::OTHER_REALMS.name();
            for (_, flow) in world.tables.ledger.flows().filter(|(name, _)| *name == crossing) {
                (came, went) = (came + flow.created, went + flow.destroyed);
            }
        }
        assert_eq!(came, went);
    }

    /// In every realm together.
    fn creatures_called(&self, name: &str) -> usize {
        let count =
            |realm: &String| self[realm.as_str()].world().all_mobiles().iter().filter(|it| it.name == name).count();
        self.realms().iter().map(count).sum()
    }

    /// In every realm together.
    fn items_called(&self, name: &str) -> usize {
        let mut count = 0;
        for realm in self.realms() {
            let world = self[realm.as_str()].world();
            count += world.all_items().iter().filter(|item| item.details().name.as_deref() == Some(name)).count();
        }
        count
    }
}

#[track_caller]
fn tame(town: &mut Town, owner: MobileId, template: &str, name: &str) -> MobileId {
    let pet = town.add_mobile(owner, template);
    town.as_owner(owner, "#tame it");
    town.world_mut(|world| world.mobile_mut(pet).unwrap().name = name.into());
    pet
}

#[track_caller]
fn hire(town: &mut Town, owner: MobileId, name: &str) -> MobileId {
    let hireling = town.add_mobile(owner, "hire_fighter");
    town.add(owner, "gold 400");
    town.expect(owner, &format!("give 400 gold to {hireling}"), "I thank thee");
    town.world_mut(|world| world.mobile_mut(hireling).unwrap().name = name.into());
    hireling
}

fn named_item(town: &mut Town, owner: MobileId, template: &str, name: &str) -> ItemId {
    let item = town.add_item(owner, template);
    town.world_mut(|world| world.item_mut(item).unwrap().details_mut().name = Some(name.into()));
    item
}

#[track_caller]
fn follower(town: &Town, owner: MobileId, name: &str) -> Mobile {
    let world = town.world();
    let mut owned = liegeward_core::rules::followers::owned(&world, owner);
    owned.find(|it| it.name == name).expect("there is no such follower").clone()
}

/// In the pack, by the name that players read.
fn packed(town: &Town, player: MobileId, name: &str) -> Option<ItemId> {
    let world = town.world();
    world.packed(player).into_iter().find(|&item| contains(&world.item_name(world.item(item).unwrap()), name))
}

fn banked(town: &Town, player: MobileId) -> Vec<String> {
    let world = town.world();
    let items = world.worn_on(player, Layer::Bank).map(|bank| world.contents_within(bank)).unwrap_or_default();
    items.into_iter().map(|item| world.item_name(world.item(item).unwrap())).collect()
}

/// Odo stands in the sandbox, and costs 2 gold a day. Mara is back on the docks with the contract.
fn employ_odo(town: &mut Town, mara: MobileId) -> MobileId {
    town.types(mara, "#go sandbox");
    let contract = town.add_item(mara, "servant_contract");
    town.plays(mara, &["use contract", "Odo", "male"], "enters your service");
    for topic in ["Hours", "Prices"] {
        let paper = town.add_item(mara, "task_instruction");
        let give = format!("give {paper} to Odo");
        town.plays(mara, &["#set it quality 99", &give, "message", topic, "Ask me."], "commits the instruction");
    }
    town.types(mara, "#go jhelom_docks");
    town.world().item(contract).unwrap().details().contract.as_ref().unwrap().servant().unwrap()
}

/// At 5 gold a day, the first of which is paid.
fn lease_a_stall(town: &mut Town, mara: MobileId) {
    town.plays(mara, &["#go jhelom_hall", "talk to trader", "north stall", "#go jhelom_docks"], "You lease");
}
