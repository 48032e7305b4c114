//! `[[spell]]` in `templates/data/spells*.toml`.

use std::{cmp::Reverse, collections::BTreeMap, time::Duration};

use itertools::Itertools;
use serde::Deserialize;

use super::{BaseTemplates, ContentFiles, TemplateEntry, TemplateMap, items::ItemTemplate};
use crate::model::{Key, Prop, Props, Skill, SkillValue};

pub const SPELLBOOK: &str = "spellbook";
pub const SCROLL: &str = "spell_scroll";
pub const RUNE: &str = "rune";

const MANA_BY_CIRCLE: [u16; 8] = [4, 6, 9, 11, 14, 20, 40, 50];
const SPELLS_IN_A_BOOK: u16 = 64;
const PAST_ALL_BOOKS: u16 = 1000;
const LONGEST_DELAY_SECONDS: f64 = 60.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// As the UO client numbers it. One that has lost its place in the book has a number past all books.
    pub number: u16,
    #[serde(default)]
    pub school: School,
    /// From 1 to 8. It decides how easily the spell is resisted, and the three figures below unless they are given.
    pub circle: u8,
    mana: Option<u16>,
    /// In seconds.
    delay: Option<f64>,
    /// The skill below which it always fizzles, and from which it never does.
    window: Option<[u8; 2]>,
    pub words: String,
    /// One of each is used up.
    #[serde(default)]
    pub reagents: Vec<Key>,
    #[serde(default)]
    pub tithe: u32,
    #[serde(default)]
    pub target: SpellTarget,
    pub sound: Option<u16>,
    pub effect: Option<SpellVisual>,
    /// In a UO client's buff bar, while it lies on a player.
    pub icon: Option<u16>,
    /// When a creature casts it.
    pub tactic: Option<CastingTactic>,
    /// Binds `scripts/spells/<script_id>.lua`.
    pub script_id: Key,
    /// Handed to the script.
    #[serde(default)]
    pub props: Props,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum School {
    #[default]
    Magery,
    Chivalry,
    Spellweaving,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpellTarget {
    #[default]
    Nothing,
    /// Someone whom the caster may attack. Casting is an attack.
    Foe,
    /// Anyone alive.
    Friend,
    /// A ghost or a corpse.
    Dead,
    Ground,
    Rune,
    /// Any rune, but a typed name means one that leads nowhere first.
    BlankRune,
    /// Any item on the ground, or one that the caster carries.
    Item,
    /// A container that the caster could pick up.
    Container,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpellVisual {
    Flying(u16),
    Around(u16),
    Lightning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CastingTactic {
    Cure,
    /// When it has lost more than so many hits.
    Heal(u16),
    /// With this weight, where all damage spells together weigh 8.
    Weight(u16),
    Damage,
}

impl School {
    pub fn skill(self) -> Skill {
        [Skill::Magery, Skill::Chivalry, Skill::Spellweaving][self as usize]
    }

    /// The number of the first spell in its book.
    pub fn first(self) -> u16 {
        [1, 201, 601][self as usize]
    }

    /// The school of a spellbook.
    pub fn of(book: &ItemTemplate) -> Option<School> {
        School::deserialize(book.props.get("school")?).ok().filter(|_| book.is(SPELLBOOK))
    }
}

impl Spell {
    pub fn mana(&self) -> u16 {
        self.mana.unwrap_or(MANA_BY_CIRCLE[usize::from(self.circle - 1)])
    }

    pub fn delay(&self) -> Duration {
        Duration::from_secs_f64(self.delay.unwrap_or(0.25 + 0.25 * f64::from(self.circle)))
    }

    pub fn window(&self) -> [SkillValue; 2] {
        self.window
            .unwrap_or([self.circle * 10 - 10, self.circle * 10 + 30])
            .map(|points| SkillValue::whole(points.into()))
    }

    /// From 0, in a UO client's book.
    pub fn place_in_book(&self) -> Option<u16> {
        self.number.checked_sub(self.school.first()).filter(|&place| place < SPELLS_IN_A_BOOK)
    }

    pub fn holds_caster_still(&self) -> bool {
        self.school != School::Chivalry
    }
}

pub struct SpellTemplates {
    pub spells: TemplateMap<Spell>,
    /// Their ids, by number.
    numbers: BTreeMap<u16, Key>,
}

impl SpellTemplates {
    pub(super) fn load(sources: &ContentFiles, base: &BaseTemplates) -> SpellTemplates {
        let mut spells =
            sources.template_map::<Spell>("templates/data/spells", "spell", |spell| check(spell, sources, base));
        share_out_places(&mut spells, sources);
        for (id, item) in base.items.iter() {
            check_item(&sources.entry("item", id), item, &spells, base);
        }
        let numbers = spells.iter().map(|(id, spell)| (spell.number, id.clone())).collect();
        SpellTemplates { spells, numbers }
    }

    pub fn numbered(&self, number: u16) -> Option<(&Key, &Spell)> {
        self.spells.get_key_value(self.numbers.get(&number)?)
    }

    /// In the order of their numbers.
    pub fn all(&self) -> impl Iterator<Item = (&Key, &Spell)> {
        self.numbers.values().filter_map(|id| self.spells.get_key_value(id))
    }
}

/// The book of Magery is full, so a shard's spell takes the place of a built-in one, which is still cast by name.
fn share_out_places(spells: &mut TemplateMap<Spell>, sources: &ContentFiles) {
    let file_of = |id: &Key| {
        let entry = sources.entry("spell", id);
        entry.locations.iter().find(|it| it.find("number").is_some()).map_or(0, |it| it.source.order)
    };
    let latest_first: Vec<_> = spells.keys().map(|id| (Reverse(file_of(id)), id.clone())).sorted().collect();
    let (mut taken, mut spare) = (BTreeMap::new(), PAST_ALL_BOOKS);
    for (file, id) in latest_first {
        let spell = &mut spells[&id];
        match taken.get(&spell.number) {
            None => drop(taken.insert(spell.number, (file, spell.name.clone()))),
            Some((other_file, other)) if *other_file == file => {
                sources.entry("spell", &id).fault("number", format!("{other} has this number too"));
            }
            Some(_) => {
                spell.number = spare;
                spare = spare.saturating_add(1);
            }
        }
    }
}

fn check(spell: &TemplateEntry<Spell>, sources: &ContentFiles, base: &BaseTemplates) {
    let numbers = spell.school.first()..spell.school.first() + SPELLS_IN_A_BOOK;
    let in_book = format!("the spells of this school are numbered {} to {}", numbers.start, numbers.end - 1);
    spell.ensure(numbers.contains(&spell.number), "number", &in_book);
    spell.ensure((1..=8).contains(&spell.circle), "circle", "a circle is from 1 to 8");
    let is_brief = spell.delay.is_none_or(|delay| (0.0..=LONGEST_DELAY_SECONDS).contains(&delay));
    spell.ensure(is_brief, "delay", "a delay is from 0 to 60 seconds");
    spell.ensure(spell.window.is_none_or(|[low, high]| low < high), "window", "the lower skill goes first");
    let has_one_to_aim_at = spell.tactic.is_none() || matches!(spell.target, SpellTarget::Foe | SpellTarget::Friend);
    spell.ensure(has_one_to_aim_at, "tactic", "creatures cast only at a `foe` or a `friend`");
    spell.ensure(
        spell.reagents.iter().all_unique(),
        "reagents",
        "a spell takes one of each reagent, so each is listed once",
    );
    spell.refer_all("item", &spell.reagents, &base.items);
    sources.require_script(spell, "spells", &spell.script_id);
}

fn check_item(entry: &TemplateEntry<()>, item: &ItemTemplate, spells: &TemplateMap<Spell>, base: &BaseTemplates) {
    let id_in = |prop: &Prop| prop.as_str().map_or_else(|| prop.to_string(), str::to_owned);
    if item.is(SCROLL) {
        entry.ensure(item.props.contains_key("spell"), "id", "a scroll needs the id of a spell in `props.spell`");
        entry.refer_all("spell", item.props.get("spell").map(id_in), spells);
    }
    if item.is(RUNE) {
        entry.refer_all("place", item.props.get("place").map(id_in), &base.places);
    }
    if item.is(SPELLBOOK) {
        let Some(school) = School::of(item) else {
            return entry.fault("id", "a spellbook needs magery, chivalry or spellweaving in `props.school`");
        };
        for id in item.props.get("spells").and_then(Prop::as_array).into_iter().flatten().map(id_in) {
            if let Some(spell) = entry.refer("spell", &id, spells) {
                entry.ensure(spell.school == school, &id, "this is no spell of the book's school");
            }
        }
    }
}
