//! The soak's ill-willed player, who tries each known way to print gold, grow the world and take all of a shared thing.

use liegeward_core::{
    model::{Gold, ItemId, LedgerReason, MobileId},
    protocol::MoveKind,
    rules::{goods::money, pets, servants},
};

use crate::town::Town;

const ACCOUNT: &str = "pest";
const PIT: &str = "trammel/jhelom_hirelings";
/// What the first character of an account starts with.
const PURSE: Gold = Gold(800);
const EACH_TIME: usize = 15;

pub struct Pest {
    id: MobileId,
    /// What the characters that it made and deleted could have handed it.
    from_mules: Gold,
    crates: Vec<ItemId>,
    released: Vec<MobileId>,
    rounds: u16,
}

impl Pest {
    pub fn new(town: &mut Town) -> Pest {
        let id = town.stranger(ACCOUNT, "Pest");
        town.as_owner(id, "#set me strength 400");
        Pest { id, from_mules: Gold(0), crates: Vec::new(), released: Vec::new(), rounds: 0 }
    }

    pub fn does_its_worst(&mut self, town: &mut Town, victim: MobileId) {
        town.log_in(self.id);
        town.log_in(victim);
        self.rounds += 1;
        town.as_owner(self.id, "#resurrect me");
        self.makes_mules(town);
        self.empties_the_pit(town);
        town.as_owner(self.id, "#go sandbox");
        self.releases_chickens(town);
        self.drops_crates(town);
        self.hoards(town);
        self.floods(town, victim);
        self.hits_and_runs(town);
    }

    fn makes_mules(&mut self, town: &mut Town) {
        for name in ["Admin", "GM Pest", "Mara_", "You"] {
            assert!(town.make_character(ACCOUNT, name).is_err(), "{name}");
        }
        for _ in 0..EACH_TIME {
            let Ok(mule) = town.make_character(ACCOUNT, "Mule") else { return };
            self.from_mules += money::wealth(&town.world(), mule);
            town.erase(mule);
        }
    }

    fn empties_the_pit(&mut self, town: &mut Town) {
        let hirelings = town.world().residents(PIT).to_vec();
        let far_off = town.world().content.places.get("britain_square").unwrap().on(Default::default());
        for hireling in hirelings {
            let at = town.world().position_of(hireling).unwrap();
            town.world_mut(|world| world.place(self.id, at, MoveKind::Jumped)).unwrap();
            town.add(self.id, "gold 100");
            town.expect(self.id, &format!("give 100 gold to {hireling}"), "I will work for thee");
            town.world_mut(|world| world.place(hireling, far_off, MoveKind::Quietly)).unwrap();
            self.releases(town, hireling);
        }
    }

    fn releases_chickens(&mut self, town: &mut Town) {
        for _ in 0..EACH_TIME {
            let chicken = town.add_mobile(self.id, "chicken");
            town.as_owner(self.id, "#tame it");
            self.releases(town, chicken);
        }
    }

    fn releases(&mut self, town: &Town, creature: MobileId) {
        town.world_mut(|world| pets::release(world, creature)).unwrap();
        self.released.push(creature);
    }

    fn drops_crates(&mut self, town: &mut Town) {
        for _ in 0..EACH_TIME {
            let [chest, padlock] = ["small_crate", "padlock"].map(|it| town.add_item(self.id, it));
            town.types(self.id, &format!("use {padlock} on {chest}; drop {chest}"));
            self.crates.push(chest);
            self.discards_if_carried(town, chest);
        }
    }

    /// Land, and servants with no task, who cost nothing.
    fn hoards(&self, town: &mut Town) {
        town.as_owner(self.id, &format!("#go {} 300", 290 + 11 * self.rounds.min(6)));
        let papers = ["land_deed", "servant_contract", "servant_contract", "servant_contract"];
        for (paper, answers) in
            papers.into_iter().zip([&["yes"][..], &["Lackey", "male"], &["Drudge", "male"], &["Serf", "male"]])
        {
            let paper = town.add_item(self.id, paper);
            town.types(self.id, &format!("use {paper}"));
            town.types_all(self.id, answers);
            if town.world().item(paper).unwrap().details().contract.is_none() {
                self.discards_if_carried(town, paper);
            }
        }
    }

    fn discards_if_carried(&self, town: &Town, item: ItemId) {
        if town.world().carries(self.id, item) {
            town.world_mut(|world| world.remove_item(item, LedgerReason::STAFF)).unwrap();
        }
    }

    fn floods(&self, town: &mut Town, victim: MobileId) {
        let (name, noise) = (town.world().definite_name(victim), "spam ".repeat(70));
        town.log_out(victim);
        for line in
            [format!("tell {name} {noise}"), format!("chat {noise}"), format!("page {noise}"), "drop 1 gold".into()]
        {
            town.types(self.id, &format!("repeat 30 {line}"));
        }
    }

    fn hits_and_runs(&self, town: &mut Town) {
        let rat = town.add_mobile(self.id, "rat");
        town.types(self.id, &format!("kill {rat}"));
        town.log_out(self.id);
        assert!(town.world().present(self.id).is_ok(), "it left a fight at once");
        town.world_mut(|world| world.remove_mobile(rat, LedgerReason::STAFF)).ok();
    }

    /// For when some hours have passed since it last played.
    pub fn assert_has_gained_nothing(&mut self, town: &Town) {
        let world = town.world();
        let limits = &world.settings().ultima.fairness;
        assert!(money::wealth(&world, self.id) + self.from_mules <= PURSE);
        assert_eq!(world.residents(PIT).len(), world.content.spawns[PIT].max as usize);
        self.released.retain(|&id| world.mobile(id).is_ok_and(|it| it.owner().is_none()));
        assert_eq!(self.released, []);
        let standing = self.crates.iter().filter(|&&id| world.item(id).is_ok() && world.holder(id).is_none());
        assert!(standing.count() <= limits.furniture.0 as usize);
        let is_paper_in_use = |&id: &ItemId| servants::is_paper_in_use(&world, id);
        let papers = world.packed(self.id).into_iter().filter(is_paper_in_use).count();
        assert!((1..=(limits.plots.0 + limits.servants.0) as usize).contains(&papers), "{papers}");
    }
}
