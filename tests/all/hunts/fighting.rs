//! How the tamer fights: her pets strike, and she bandages, loots and steps back from a boss's blast.

use liegeward_core::{
    content::mobiles::Temperament,
    model::{Grams, Mobile, MobileId},
    rules::combat,
};

use super::tamer::{Progress, Tamer};

/// How often she looks at a fight.
const REACTION_SECONDS: u64 = 2;
/// She wastes no bandage on less.
const WOUND: u16 = 25;
const MOST_LOAD: Grams = Grams(85_000);
const WORTH_TAKING: [&str; 4] = ["gold", "bandage", "field_notes", "drowseweed"];

impl Tamer {
    /// Those that fight her or a pet of hers, nearest first.
    pub fn foes(&self) -> Vec<MobileId> {
        let is_ours = |id| id == self.me || self.pets.contains(&id);
        let is_foe = |it: &Mobile| it.service.is_none() && !it.is_player() && combat::opponent(it).is_some_and(is_ours);
        self.town.world().mobiles_where(self.position(), 18, is_foe)
    }

    /// Whoever strikes her comes first, then what a pet is fighting, then the nearest monster.
    fn quarry(&self) -> Option<MobileId> {
        let (world, foes) = (self.town.world(), self.foes());
        let opponent = |id| combat::opponent(world.mobile(id).ok()?);
        let is_monster = |it: &Mobile| {
            it.service.is_none()
                && world.mobile_template(it).temperament == Temperament::Hostile
                && world.in_line_of_sight(self.me, it.id)
        };
        let on_her = foes.iter().copied().find(|&foe| opponent(foe) == Some(self.me) && self.is_within(2, foe));
        on_her
            .or_else(|| opponent(*self.pets.first()?))
            .or(foes.first().copied())
            .or_else(|| world.mobiles_where(self.position(), 14, is_monster).first().copied())
    }

    /// Kills every monster in sight, and makes ready for the next.
    pub fn clear(&mut self) -> Progress {
        if self.pets.is_empty() {
            return Ok(());
        }
        while self.fight()? || self.bandage()? {
            self.wait(REACTION_SECONDS)?;
        }
        self.loot();
        self.look_after_pets()
    }

    /// The spawn has the id of the place.
    pub fn slay_boss(&mut self, lair: &'static str) -> Progress {
        let boss = *self.town.world().residents(&format!("trammel/{lair}")).first().ok_or("the lair is empty")?;
        self.lair = self.read(boss, |it| it.position)?;
        self.go(lair)?;
        while let Ok(at) = self.read(boss, |it| it.position) {
            self.walk_towards(at);
            self.wait(REACTION_SECONDS)?;
            self.clear()?;
        }
        Ok(())
    }

    /// Returns whether there is anything to fight.
    fn fight(&mut self) -> Progress<bool> {
        let Some(quarry) = self.quarry() else { return Ok(false) };
        let is_gathering = |&foe: &MobileId| self.read(foe, |it| it.modifiers.freezes()) == Ok(true);
        if let Some(boss) = self.foes().into_iter().find(is_gathering) {
            self.stand_clear_of(boss)?;
            return Ok(true);
        }
        if self.read(self.pets[0], combat::opponent)? != Some(quarry) {
            self.types(&format!("all kill {quarry}"));
        }
        self.bandage()?;
        Ok(true)
    }

    fn stand_clear_of(&mut self, boss: MobileId) -> Progress {
        let at = self.read(boss, |it| it.position)?;
        if self.read(self.pets[0], combat::opponent)?.is_some() {
            self.types("all follow me");
        }
        if self.is_within(5, boss) {
            let lair = self.lair;
            self.walk(8, |end| if end.is_within(6, at) { u16::MAX } else { end.distance(lair) });
        }
        Ok(())
    }

    /// Returns whether anyone is being tended.
    pub fn bandage(&mut self) -> Progress<bool> {
        if self.read(self.me, |me| combat::patient_of(&self.town.world(), me))?.is_some() {
            return Ok(true);
        }
        let mut wounded = Vec::new();
        for &id in self.pets.iter().chain([&self.me]) {
            let hits = self.read(id, |it| it.hits)?;
            if hits.max - hits.now >= WOUND {
                wounded.push((hits.percent(), id));
            }
        }
        let Some(&(_, patient)) = wounded.iter().min().filter(|_| self.count("bandage") > 0) else { return Ok(false) };
        if !self.is_within(16, patient) {
            self.walk_towards(self.read(patient, |it| it.position)?);
            return Ok(true);
        }
        if !self.is_within(1, patient) {
            self.types(&format!("go to {patient}"));
        }
        self.types(&format!("bandage {patient}"));
        Ok(true)
    }

    fn loot(&mut self) {
        let mut finds = Vec::new();
        {
            let world = self.town.world();
            for corpse in world.items_near(self.position(), 14) {
                let is_wanted = |&id: &_| WORTH_TAKING.contains(&world.item(id).unwrap().template.as_str());
                let wanted: Vec<_> = world.contents_within(corpse).into_iter().filter(is_wanted).collect();
                if world.is_a(corpse, "corpse") && !wanted.is_empty() {
                    finds.push((corpse, wanted));
                }
            }
        }
        for (corpse, wanted) in finds {
            self.types(&format!("go to {corpse}"));
            self.types(&format!("open {corpse}"));
            for item in wanted {
                let load = self.town.world().load(self.me) + self.town.world().weight(item);
                if load < MOST_LOAD {
                    self.types(&format!("get {item}"));
                }
            }
        }
    }
}
