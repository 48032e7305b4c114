//! A player with no staff command. She reads the world to decide, and acts only by typing.

use std::{collections::BTreeMap, time::Duration};

use liegeward::playtest::contains;
use liegeward_core::{
    model::{Direction, Mobile, MobileId, Position, Skill, terrain::WalkerKind},
    protocol::Access,
    rules::{careers, goods, pets},
};

use crate::town::Town;

/// The error says what was lost, or what she waited for in vain.
pub type Progress<T = ()> = Result<T, String>;

/// In the order in which she buys them for each pet.
#[rustfmt::skip]
const LESSONS: [&str; 24] = [
    "maul", "hits", "damage", "iron hide", "damage", "hits", "damage", "rend", "damage", "hits", "damage", "hits",
    "frenzy", "hits", "armor", "armor", "dexterity", "dexterity", "strength", "strength", "armor", "armor", "armor",
    "strength",
];
/// No stage of a career may take longer.
const PATIENCE: Duration = Duration::from_secs(4 * 60 * 60);
const BANDAGES: u64 = 150;
const MEALS: u64 = 20;
/// More would weigh her down.
const MOST_GOLD: u64 = 4000;

pub struct Tamer {
    pub town: Town,
    pub me: MobileId,
    /// Those that are with her, and must not die.
    pub pets: Vec<MobileId>,
    /// Where the boss that she fights was found.
    pub lair: Position,
    /// What she has typed and read.
    pub transcript: String,
    lessons_bought: BTreeMap<MobileId, usize>,
    last_place: &'static str,
    seconds_away: f64,
    gives_up_at: f64,
}

impl Tamer {
    /// In Jhelom's square, with the default profession's kit.
    pub fn new(seed: u64) -> Tamer {
        let mut town = Town::seeded(seed);
        let me = town.stage.enter("Mara", Access::Player).unwrap();
        let (pets, lair, transcript, lessons_bought) = Default::default();
        let mut tamer = Tamer {
            town,
            me,
            pets,
            lair,
            transcript,
            lessons_bought,
            last_place: "jhelom_square",
            seconds_away: 0.0,
            gives_up_at: 0.0,
        };
        tamer.renew_patience();
        tamer
    }

    /// The seconds that she has played.
    pub fn now(&self) -> f64 {
        self.town.world().now().seconds() - self.seconds_away
    }

    pub fn stay_away(&mut self, span: &str) {
        let left_at = self.now();
        self.town.log_out(self.me);
        self.town.wait(span);
        self.town.log_in(self.me);
        self.seconds_away += self.now() - left_at;
    }

    pub fn renew_patience(&mut self) {
        self.gives_up_at = self.now() + PATIENCE.as_secs_f64();
    }

    pub fn types(&mut self, line: &str) -> String {
        self.transcript += &self.town.heard(self.me);
        self.transcript += &format!("[{:.0}] > {line}\n", self.now());
        let read = self.town.types(self.me, line);
        self.transcript += &read;
        read
    }

    pub fn expect(&mut self, line: &str, words: &str) -> Progress {
        let read = self.types(line);
        if contains(&read, words) { Ok(()) } else { Err(format!("`{line}` did not give \"{words}\"")) }
    }

    pub fn wait(&mut self, seconds: u64) -> Progress {
        self.town.stage.wait(Duration::from_secs(seconds));
        self.transcript += &self.town.heard(self.me);
        let world = self.town.world();
        if !world.mobile(self.me).unwrap().is_alive() {
            return Err("she died".into());
        }
        if !self.pets.iter().all(|&pet| world.mobile(pet).is_ok_and(|pet| pet.owner() == Some(self.me))) {
            return Err("she lost a pet".into());
        }
        if self.now() > self.gives_up_at { Err("she gave up".into()) } else { Ok(()) }
    }

    pub fn read<T>(&self, id: MobileId, what: impl FnOnce(&Mobile) -> T) -> Progress<T> {
        self.town.world().mobile(id).map(what).map_err(|_| "a creature is gone".into())
    }

    pub fn position(&self) -> Position {
        self.town.world().position_of(self.me).unwrap()
    }

    pub fn is_within(&self, tiles: u16, other: MobileId) -> bool {
        self.town.world().within(tiles, self.me, other)
    }

    pub fn skill(&self, skill: Skill) -> f64 {
        self.town.world().mobile(self.me).unwrap().skill(skill).points()
    }

    /// Of her first pet.
    pub fn level(&self) -> u32 {
        self.read(self.pets[0], |pet| pet.career().level()).unwrap_or(0)
    }

    pub fn count(&self, template: &str) -> u64 {
        goods::count(&self.town.world(), self.me, template)
    }

    pub fn use_one(&mut self, template: &str) -> Option<String> {
        let item = goods::carried(&self.town.world(), self.me, template).first()?.id;
        Some(self.types(&format!("use {item}")))
    }

    /// She fights what she finds there, and goes back for a pet that was held up on the way.
    pub fn go(&mut self, place: &'static str) -> Progress {
        self.clear()?;
        self.walk_to(place)?;
        while !self.pets.iter().all(|&pet| self.is_within(18, pet)) {
            self.walk_to(self.last_place)?;
            self.clear()?;
            self.wait(5)?;
            self.walk_to(place)?;
        }
        self.last_place = place;
        self.clear()
    }

    pub fn walk_to(&mut self, place: &str) -> Progress {
        let spot = self.town.world().content.places[place].on(self.position().facet);
        while !self.position().is_within(3, spot) {
            self.types(&format!("go {place}"));
            self.wait(1)?;
        }
        Ok(())
    }

    /// Walks so many tiles in a straight line, to whichever open spot costs least.
    pub fn walk(&mut self, tiles: u16, cost: impl Fn(Position) -> u16) {
        let mut ways = Vec::new();
        for way in (0..8).map(Direction::from_bits) {
            let step = |at, _| self.town.world().terrain().step(at, way, WalkerKind::Player);
            if let Some(end) = (0..tiles).try_fold(self.position(), step) {
                ways.push((cost(end), way.abbreviation()));
            }
        }
        if let Some((_, way)) = ways.into_iter().min() {
            self.types(&format!("{tiles}{way}"));
        }
    }

    pub fn walk_towards(&mut self, goal: Position) {
        let path = self.town.world().terrain().path(self.position(), goal, 1, WalkerKind::Player, 10_000, &|_| false);
        for way in path.unwrap_or_default().into_iter().take(4) {
            self.types(way.abbreviation());
        }
    }

    /// A few steps at a time, with drowseweed for whatever notices her.
    pub fn creep_to(&mut self, place: &str) -> Progress {
        let spot = self.town.world().content.places[place].on(self.position().facet);
        while !self.position().is_within(4, spot) {
            if !self.foes().is_empty() {
                self.use_one("drowseweed").ok_or("she ran out of drowseweed")?;
            }
            self.walk_towards(spot);
            self.wait(1)?;
        }
        Ok(())
    }

    /// Finds the nearest wild one, and keeps trying.
    pub fn tame(&mut self, kinds: &[&str]) -> Progress<MobileId> {
        loop {
            let is_wanted = |it: &Mobile| it.service.is_none() && kinds.contains(&it.template.as_str());
            let found = self.town.world().mobiles_where(self.position(), 120, is_wanted).first().copied();
            let Some(beast) = found else {
                self.wait(30)?;
                continue;
            };
            while self.read(beast, is_wanted)? {
                self.coax(beast)?;
            }
            self.pets.push(beast);
            self.types("all guard");
            return Ok(beast);
        }
    }

    fn coax(&mut self, beast: MobileId) -> Progress {
        if !self.foes().is_empty() {
            self.use_one("drowseweed").ok_or("she ran out of drowseweed")?;
        } else if self.read(self.me, |me| me.hits.percent() < 70)? && self.bandage()? {
            // She is in no hurry.
        } else if !self.is_within(12, beast) {
            self.walk_towards(self.read(beast, |it| it.position)?);
        } else if !self.is_within(3, beast) {
            self.types(&format!("go to {beast}"));
        } else {
            self.types(&format!("tame {beast}"));
        }
        self.wait(1)
    }

    pub fn stable_all(&mut self) -> Progress {
        for pet in std::mem::take(&mut self.pets) {
            self.types(&format!("go to {pet}"));
            self.expect(&format!("stable {pet}"), "has been stabled")?;
        }
        Ok(())
    }

    /// At a stable.
    pub fn buy_supplies(&mut self) {
        for (template, name, wanted) in [("raw_ribs", "raw ribs", MEALS), ("bandage", "bandages", BANDAGES)] {
            let lacking = wanted.saturating_sub(self.count(template));
            if lacking > 0 {
                self.types(&format!("buy {lacking} {name}"));
            }
        }
    }

    pub fn needs_supplies(&self) -> bool {
        self.count("bandage") < 25 || self.count("raw_ribs") < 3 || self.count("gold") > MOST_GOLD
    }

    /// Between fights: food, lessons and reading.
    pub fn look_after_pets(&mut self) -> Progress {
        for pet in self.pets.clone() {
            if self.read(pet, pets::loyalty)?.is_some_and(|loyalty| loyalty <= 80) && self.count("raw_ribs") >= 2 {
                self.types(&format!("go to {pet}"));
                self.types(&format!("feed {pet} with 2 raw ribs"));
            }
            self.train(pet)?;
        }
        while self.use_one("field_notes").is_some_and(|read| read.contains("You read")) {}
        Ok(())
    }

    pub fn train(&mut self, pet: MobileId) -> Progress {
        loop {
            let points = self.read(pet, |it| careers::points_left(&self.town.world(), it))?;
            let next = LESSONS.get(*self.lessons_bought.entry(pet).or_default());
            let Some(lesson) = next.filter(|_| points >= 2) else { return Ok(()) };
            if !self.types(&format!("drill {pet} {lesson}")).contains("Train it?") {
                return Ok(());
            }
            self.types("yes");
            *self.lessons_bought.entry(pet).or_default() += 1;
        }
    }

    /// The end of the transcript, for a failure's message.
    pub fn last_lines(&self) -> String {
        let lines: Vec<_> = self.transcript.lines().collect();
        lines[lines.len().saturating_sub(60)..].join("\n")
    }
}
