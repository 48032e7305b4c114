//! What a kingdom's vendors buy, and when they do not: `[[specialty]]` in `templates/data/specialties*.toml`,
//! `[[material]]` in `templates/data/materials*.toml` and `[[blackout]]` in `templates/data/blackouts*.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::kingdom::Kingdom;
use crate::{
    content::{
        BaseTemplates, ContentFiles, TemplateMap,
        goods::{meant_by, refer_to_id_or_kind},
        settings::Bounded,
    },
    model::{Gold, Key, calendar::Date},
};

/// The number of the specialty that covers all the others.
pub const ALL_SPECIALTIES: u16 = 1;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VendorSpecialty {
    pub number: u16,
    pub name: String,
    /// For each kingdom and year.
    pub budget: Gold,
    /// What one piece is worth before its material counts.
    #[serde(default)]
    pub base_price: u32,
    /// Item templates and kinds. An item that is named by its id belongs here, whatever its kinds.
    #[serde(default)]
    items: Vec<Key>,
    /// By breed: the price of one with the best stats that its kind has in the wild.
    #[serde(default)]
    pub breeds: BTreeMap<Key, u32>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VendorMaterial {
    pub gold_per_kg: u32,
}

/// Days of every year on which vendors are closed. Both ends count, and it may run over the new year.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VendorClosure {
    from: Day,
    until: Day,
    /// Every kingdom, if left out.
    pub kingdom: Option<Key>,
    /// Whether the kingdom's own citizens may still sell.
    #[serde(default)]
    pub foreigners_only: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Day {
    starfall: Bounded<1, 12>,
    week: Bounded<1, 4>,
    day: Bounded<1, 7>,
}

impl VendorClosure {
    pub fn covers(&self, date: Date) -> bool {
        let [from, until] = [self.from, self.until].map(|it| [it.starfall.0, it.week.0, it.day.0].map(u64::from));
        let today = [date.starfall + 1, date.week + 1, date.day + 1];
        if from <= until { (from..=until).contains(&today) } else { today >= from || today <= until }
    }
}

pub struct VendorTemplates {
    pub specialties: BTreeMap<u16, VendorSpecialty>,
    pub materials: TemplateMap<VendorMaterial>,
    pub blackouts: Vec<VendorClosure>,
    /// By item template.
    numbers: TemplateMap<u16>,
}

impl VendorTemplates {
    pub(super) fn load(
        sources: &ContentFiles,
        base: &BaseTemplates,
        kingdoms: &TemplateMap<Kingdom>,
    ) -> VendorTemplates {
        let (mut specialties, mut numbers) = (BTreeMap::new(), TemplateMap::default());
        for entry in sources.list::<VendorSpecialty>("templates/data/specialties", "specialty", "number") {
            let is_free = entry.number > ALL_SPECIALTIES && !specialties.contains_key(&entry.number);
            entry.ensure(is_free, "number", "each specialty needs a number of its own, from 2 up");
            for name in &entry.items {
                refer_to_id_or_kind(&entry, name, &base.items);
                for id in meant_by(&base.items, name) {
                    if id == name.as_str() || !numbers.contains_key(id) {
                        numbers.insert(id.into(), entry.number);
                    }
                }
            }
            specialties.insert(entry.number, entry.value);
        }
        let mut blackouts = Vec::new();
        for entry in sources.list::<VendorClosure>("templates/data/blackouts", "blackout", "from") {
            entry.refer_all("kingdom", &entry.kingdom, kingdoms);
            blackouts.push(entry.value);
        }
        let materials = sources.template_map("templates/data/materials", "material", |_| {});
        VendorTemplates { specialties, materials, blackouts, numbers }
    }

    pub fn specialty_of(&self, template: &str) -> Option<&VendorSpecialty> {
        self.specialties.get(self.numbers.get(template)?)
    }

    pub fn name(&self, number: u16) -> Option<&str> {
        let all = (number == ALL_SPECIALTIES).then_some("all");
        all.or_else(|| Some(&self.specialties.get(&number)?.name))
    }
}
