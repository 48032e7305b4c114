//! What can be tamed, what it eats and what it may not be called: `taming.toml`, `pet_food.toml` and
//! `banned_names.toml` in `templates/data/`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::{BaseTemplates, ContentError, ContentResult, Source, Sources, TemplateMap};
use crate::model::{Key, SkillValue};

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
    pub fn bans(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.starts_with.iter().any(|prefix| name.starts_with(&prefix.trim().to_lowercase()))
            || self.words.iter().any(|word| name.split(' ').any(|part| part == word.trim().to_lowercase()))
    }
}

/// `[[breed]]` in `templates/data/breeds*.toml`: any two of its templates can have a foal.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breed {
    templates: Vec<Key>,
}

pub struct TamingTemplates {
    /// By mobile template.
    pub creatures: TemplateMap<Tameable>,
    foods: BTreeMap<FoodKind, BTreeSet<Key>>,
    pub banned_names: BannedNames,
    breeds: TemplateMap<Breed>,
}

impl TamingTemplates {
    /// An entry for a template that is missing is only a warning, so that another server's files load.
    pub(super) fn load(
        sources: &Sources,
        base: &BaseTemplates,
        warnings: &mut Vec<ContentError>,
    ) -> ContentResult<TamingTemplates> {
        let mut creatures = TemplateMap::default();
        for entry in sources.list::<Tameable>("templates/data/taming", "creature")? {
            let id = &entry.template;
            entry.ensure((-50.0..=120.0).contains(&entry.min_skill), "min_skill", "`min_skill` is from -50 to 120")?;
            entry.ensure((1..=10).contains(&entry.slots), "slots", "`slots` is from 1 to 10")?;
            entry.ensure(!creatures.contains_key(id), id, &format!("`{id}` is listed twice"))?;
            match entry.refer("mobile", id, &base.mobiles) {
                Ok(_) => drop(creatures.insert(id.clone(), entry.value)),
                Err(missing) => warnings.push(missing),
            }
        }
        let mut foods = BTreeMap::<_, BTreeSet<_>>::new();
        for entry in sources.list::<PetFood>("templates/data/pet_food", "food")? {
            warnings.extend(entry.items.iter().filter_map(|id| entry.refer("item", food_id(id), &base.items).err()));
            foods.entry(entry.kind).or_default().extend(entry.items.iter().map(|id| food_id(id).into()));
        }
        let banned_names = sources.get("templates/data/banned_names.toml").map(Source::parse).transpose()?;
        let breeds = sources.template_map::<Breed>("templates/data/breeds", "breed", |breed| {
            breed.refer_all("mobile", &breed.templates, &base.mobiles)
        })?;
        Ok(TamingTemplates { creatures, foods, banned_names: banned_names.unwrap_or_default(), breeds })
    }

    pub fn breed_of(&self, creature: &Key) -> Option<&Key> {
        self.breeds.iter().find(|(_, breed)| breed.templates.contains(creature)).map(|(id, _)| id)
    }

    pub fn eats(&self, creature: &str, item: &str) -> bool {
        let kinds = self.creatures.get(creature).into_iter().flat_map(|tameable| &tameable.food);
        kinds.filter_map(|kind| self.foods.get(kind)).any(|items| items.contains(item))
    }
}

/// Moongate names an item by graphic and name, as in `0x09d0_apple`.
fn food_id(written: &str) -> &str {
    written.strip_prefix("0x").and_then(|rest| rest.split_once('_')).map_or(written, |(_, name)| name)
}
