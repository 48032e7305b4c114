//! Pets and hirelings, rule by rule.

mod bonding;
mod careers;
mod following;
mod friends;
mod hirelings;
mod lore;
mod loyalty;
mod migration;
mod orders;
mod packs;
mod random_play;
mod renaming;
mod scripting;
mod stable;
mod taming;
mod trades;
mod transfer;
mod travel;

use liegeward_core::{
    model::{MobileId, Presence, Time},
    protocol::{Command, FrontendKind, MoveKind, Query, View},
    rules::{
        combat,
        goods::money,
        hirelings::wage,
        pets::{
            self,
            state::{FollowerService, Order, ServiceTerms, Summoned},
        },
    },
};

use crate::town::Town;

/// Puts a mobile so many tiles east of another.
pub fn stand(town: &Town, who: MobileId, east_of: MobileId, tiles: i32) {
    let to = town.world().position_of(east_of).unwrap().offset(tiles, 0).unwrap();
    town.world_mut(|world| world.place(who, to, MoveKind::Jumped)).unwrap();
}

/// A town, and Mara in its sandbox with a tame creature beside her.
fn owner_of(template: &str) -> (Town, MobileId, MobileId) {
    owner_in(Town::new(), template)
}

fn owner_in(mut town: Town, template: &str) -> (Town, MobileId, MobileId) {
    let mara = town.player("Mara");
    let pet = town.pet(mara, template);
    (town, mara, pet)
}

impl Town {
    fn pet(&mut self, owner: MobileId, template: &str) -> MobileId {
        let pet = self.add_mobile(owner, template);
        self.as_owner(owner, "#tame it");
        assert_eq!(self.owner(pet), Some(owner));
        pet
    }

    fn hireling(&mut self, owner: MobileId, template: &str, days: u64) -> MobileId {
        let hireling = self.add_mobile(owner, template);
        self.expect(owner, &format!("give {} gold to {hireling}", self.wage(hireling) * days), "I thank thee");
        hireling
    }

    fn summon(&mut self, owner: MobileId, takes_orders: bool) -> MobileId {
        let summon = self.add_mobile(owner, "horse");
        let terms = ServiceTerms::Summoned(Summoned::new(Time(u64::MAX), takes_orders));
        self.world_mut(|world| world.set_service(summon, Some(FollowerService::new(owner, terms)))).unwrap();
        summon
    }

    fn service(&self, pet: MobileId) -> FollowerService {
        self.world().mobile(pet).unwrap().service.as_deref().cloned().expect("it has no owner")
    }

    fn owner(&self, pet: MobileId) -> Option<MobileId> {
        self.world().mobile(pet).unwrap().owner()
    }

    fn order(&self, pet: MobileId) -> Order {
        self.service(pet).order()
    }

    fn loyalty(&self, pet: MobileId) -> u8 {
        pets::loyalty(self.world().mobile(pet).unwrap()).expect("it is no tame pet")
    }

    fn wage(&self, hireling: MobileId) -> u64 {
        wage(self.world().mobile(hireling).unwrap()).0
    }

    fn presence(&self, pet: MobileId) -> Presence {
        self.world().mobile(pet).unwrap().presence
    }

    fn opponent(&self, pet: MobileId) -> Option<MobileId> {
        combat::opponent(self.world().mobile(pet).unwrap())
    }

    fn apart(&self, one: MobileId, other: MobileId) -> u16 {
        self.world().mobile(one).unwrap().position.distance(self.world().mobile(other).unwrap().position)
    }

    fn purse(&self, player: MobileId) -> u64 {
        money::purse(&self.world(), player).0
    }

    /// As the status window has it.
    fn slots(&self, player: MobileId) -> u32 {
        let Some(View::Status(status)) = self.query(player, Query::Status) else { panic!("no status") };
        status.followers
    }

    /// Enough hits that no test's fight ends by chance.
    fn toughen(&mut self, player: MobileId, who: MobileId) {
        self.as_owner(player, &format!("#set {who} max_hits 5000"));
    }

    /// As from a UO client, whose player is not walked up to what is out of reach.
    #[track_caller]
    pub fn expect_too_far(&mut self, player: MobileId, line: &str) {
        let swap = |town: &Town, frontend| {
            town.world_mut(|world| std::mem::replace(&mut world.online_state_mut(player).unwrap().frontend, frontend))
        };
        let own = swap(self, FrontendKind::Uo);
        self.expect(player, line, "That is too far away");
        swap(self, own);
    }

    fn set_on(&self, attacker: MobileId, defender: MobileId) {
        self.world_mut(|world| combat::attack(world, attacker, defender)).unwrap();
    }

    fn choose(&mut self, player: MobileId, target: MobileId, cliloc: u32) -> String {
        self.command(player, Command::ChooseCliloc { target: target.into(), cliloc })
    }
}
