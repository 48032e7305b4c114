//! What can be tamed, what it eats and what it may not be called: `taming.toml`, `pet_food.toml` and
//! `banned_names.toml` in `templates/data/`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::{BaseTemplates, ContentFiles, TemplateMap, items::ItemTemplates, settings::Bounded};
use crate::model::{Key, SkillValue, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FoodKind {
    Meat,
    Fruit,
    Grain,
    Fish,
    Eggs,
    Gold,
    Metal,
    Leather,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tameable {
    template: Key,
    min_skill: f64,
    #[serde(default = "one_slot")]
    pub slots: u32,
    #[serde(default = "meat")]
    pub food: Vec<FoodKind>,
}

impl Tameable {
    pub fn min_skill(&self) -> SkillValue {
        SkillValue::from_points(self.min_skill)
    }
}

fn one_slot() -> u32 {
    1
}

fn meat() -> Vec<FoodKind> {
    vec![FoodKind::Meat]
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PetFood {
    kind: FoodKind,
    items: Vec<Key>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BannedNames {
    starts_with: Vec<String>,
    words: Vec<String>,
}

impl BannedNames {
    /// Whether one word is banned, or looks like a word that is.
    pub fn bans(&self, name: &str) -> bool {
        let look = words::likeness(name);
        self.starts_with.iter().any(|prefix| look.starts_with(&words::likeness(prefix)))
            || self.words.iter().any(|word| look == words::likeness(word))
    }
}

/// `[[breed]]` in `templates/data/breeds*.toml`: any two of its templates can have a foal.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breed {
    templates: Vec<Key>,
    /// What its young are called.
    #[serde(default = "foal")]
    pub young: String,
    /// Breeding costs so many times the stable's fee.
    #[serde(default = "plain_fee")]
    pub fee_factor: Bounded<0, 10_000>,
}

fn foal() -> String {
    "foal".to_owned()
}

fn plain_fee() -> Bounded<0, 10_000> {
    Bounded(1)
}

pub struct TamingTemplates {
    /// By mobile template.
    pub creatures: TemplateMap<Tameable>,
    foods: BTreeMap<FoodKind, BTreeSet<Key>>,
    pub banned_names: BannedNames,
    pub(super) breeds: TemplateMap<Breed>,
}

impl TamingTemplates {
    pub(super) fn load(sources: &ContentFiles, base: &BaseTemplates) -> TamingTemplates {
        let banned_names = sources.get("templates/data/banned_names.toml").and_then(|file| sources.decode(file));
        TamingTemplates {
            creatures: load_creatures(sources, base),
            foods: load_foods(sources, &base.items),
            banned_names: banned_names.unwrap_or_default(),
            breeds: sources.template_map::<Breed>("templates/data/breeds", "breed", |breed| {
                breed.refer_all("mobile", &breed.templates, &base.mobiles);
            }),
        }
    }

    pub fn breed(&self, creature: &Key) -> Option<&Breed> {
        self.breeds.get(self.breed_of(creature)?)
    }

    pub fn breed_of(&self, creature: &Key) -> Option<&Key> {
        self.breeds.iter().find(|(_, breed)| breed.templates.contains(creature)).map(|(id, _)| id)
    }

    pub fn eats(&self, creature: &str, item: &str) -> bool {
        let kinds = self.creatures.get(creature).into_iter().flat_map(|tameable| &tameable.food);
        kinds.filter_map(|kind| self.foods.get(kind)).any(|items| items.contains(item))
    }
}

/// An entry for a template that is missing is only a warning, so that another server's file loads. Such a file may
/// leave `food` out, and a built-in creature then keeps its diet.
fn load_creatures(sources: &ContentFiles, base: &BaseTemplates) -> TemplateMap<Tameable> {
    let entries = |sources: &ContentFiles| sources.list::<Tameable>("templates/data/taming", "creature", "template");
    let built_in = entries(&sources.replaced());
    let mut creatures = TemplateMap::default();
    for mut entry in entries(sources) {
        let id = entry.template.clone();
        entry.ensure((-50.0..=120.0).contains(&entry.min_skill), "min_skill", "`min_skill` is from -50 to 120");
        entry.ensure((1..=10).contains(&entry.slots), "slots", "`slots` is from 1 to 10");
        let twice = format!("`{id}` is listed twice; to change the other entry, add `amend = true`");
        entry.ensure(!creatures.contains_key(&id), &id, &twice);
        entry.warn_of_missing("mobile", &id, &base.mobiles);

        if !entry.is_written("food")
            && let Some(usual) = built_in.iter().find(|it| it.template == id)
        {
            entry.value.food = usual.food.clone();
        }
        if base.mobiles.contains_key(&id) {
            creatures.insert(id, entry.value);
        }
    }
    creatures
}

/// Moongate's file lists Moongate's items, and few of them are here. So it adds to the built-in foods instead of
/// replacing them, and what it has beyond them is no mistake.
fn load_foods(sources: &ContentFiles, items: &ItemTemplates) -> BTreeMap<FoodKind, BTreeSet<Key>> {
    let entries = |sources: &ContentFiles| sources.list::<PetFood>("templates/data/pet_food", "food", "kind");
    let mut foods = BTreeMap::<_, BTreeSet<Key>>::new();
    let mut is_moongates = false;
    for entry in entries(sources) {
        let of_kind = foods.entry(entry.kind).or_default();
        for id in &entry.items {
            if let Some((graphic, name)) = moongate_item(id).filter(|_| !items.contains_key(id)) {
                is_moongates = true;
                let alike = items.iter().filter(|(id, it)| *id == name || (it.graphic == graphic && it.food.is_some()));
                of_kind.extend(alike.map(|(id, _)| id.clone()));
            } else {
                entry.warn_of_missing("item", id, items);
                of_kind.insert(id.clone());
            }
        }
    }
    if is_moongates {
        for entry in entries(&sources.replaced()) {
            foods.entry(entry.kind).or_default().extend(entry.value.items);
        }
    }
    foods
}

/// Moongate names an item by graphic and name, as in `0x09d0_apple`.
fn moongate_item(id: &str) -> Option<(u16, &str)> {
    let (graphic, name) = id.strip_prefix("0x")?.split_once('_')?;
    Some((u16::from_str_radix(graphic, 16).ok()?, name))
}
