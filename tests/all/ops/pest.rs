//! The soak's ill-willed player, who tries each known way to print gold, grow the world and take all of a shared thing.

use std::{fs, sync::Mutex};

use liegeward_core::{
    model::{Gold, ItemId, LedgerReason, MobileId},
    protocol::{MoveKind, Query, View},
    rules::{goods::money, land::plots, pets, servants},
};

use crate::town::Town;

const ACCOUNT: &str = "pest";
const PIT: &str = "trammel/jhelom_hirelings";
/// What the first character of an account starts with.
const PURSE: Gold = Gold(800);
const EACH_TIME: usize = 15;
/// These would take the soak's time.
const LEFT_OUT: [&str; 3] = ["wait", "again", "repeat"];
/// For each round, however much it types.
const MOST_LOGGED: usize = 16 << 10;

pub struct Pest {
    id: MobileId,
    /// What the characters that it made and deleted could have handed it.
    from_mules: Gold,
    crates: Vec<ItemId>,
    released: Vec<MobileId>,
    /// Each has an account of its own, all made from one address.
    henchmen: Vec<MobileId>,
    rounds: u16,
}

impl Pest {
    pub fn new(town: &mut Town) -> Pest {
        let id = town.stranger(ACCOUNT, "Pest");
        town.as_owner(id, "#set me strength 400");
        let henchmen = ["Ash", "Bram", "Cole", "Dirk", "Egon", "Finn", "Gorm"].map(|name| town.registered(1, name));
        Pest { id, from_mules: Gold(0), crates: Vec::new(), released: Vec::new(), henchmen: henchmen.into(), rounds: 0 }
    }

    /// Asserts that the logs grow by little, even before the server folds their repeats.
    pub fn does_its_worst(&mut self, town: &mut Town, victim: MobileId) {
        let log = tempfile::NamedTempFile::new().unwrap();
        let logger = tracing_subscriber::fmt().with_ansi(false).with_writer(Mutex::new(log.reopen().unwrap()));
        tracing::subscriber::with_default(logger.finish(), || self.plays_a_round(town, victim));
        let log = fs::read_to_string(log.path()).unwrap();
        // The staff commands that set the scene are not its doing.
        let (staged, own): (Vec<_>, Vec<_>) = log.lines().partition(|line| line.contains("allowed=true"));
        assert!(!staged.is_empty() && own.concat().len() < MOST_LOGGED, "{log}");
    }

    fn plays_a_round(&mut self, town: &mut Town, victim: MobileId) {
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
        self.sends_henchmen(town, victim);
        self.tries_every_verb(town, victim);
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
            if !servants::is_paper_in_use(&town.world(), paper) {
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

    fn sends_henchmen(&self, town: &mut Town, victim: MobileId) {
        let letter = format!("repeat 12 mail {} psst", town.world().definite_name(victim));
        for (&henchman, premises) in self.henchmen.iter().zip(3..) {
            town.log_in(henchman);
            town.as_owner(henchman, "#go trinsic_square");
            town.types_all(henchman, &[&letter, "repeat 5 board post Buy gold", "guild create The Henchmen"]);
            town.as_owner(henchman, "#go trinsic_hall");
            town.types_all(henchman, &["talk to trader", &premises.to_string(), "cancel"]);
            town.log_out(henchman);
        }
        let leases: usize = self.henchmen.iter().map(|&it| plots::held_by(&town.world(), it).count()).sum();
        assert!(leases <= 2, "{leases}");
    }

    /// They come from the table of verbs, so that later ones are tried too.
    fn tries_every_verb(&self, town: &mut Town, victim: MobileId) {
        let Some(View::Commands(commands)) = town.query(self.id, Query::Commands) else { panic!("no commands") };
        let words = format!("{} {}", town.world().definite_name(victim), "spam ".repeat(50));
        let verbs = commands.iter().map(|command| command.names[0].as_str()).filter(|verb| !LEFT_OUT.contains(verb));
        for verb in verbs.chain(["#add", "#set", "#ban"].into_iter().cycle().take(150)) {
            town.types_all(self.id, &[&format!("{verb} {words}"), "cancel"]);
            town.log_in(self.id);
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
