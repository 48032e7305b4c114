//! Mobile templates: `[[mobile]]` in `templates/mobiles/`, and the lists that their names are drawn from.

use std::{collections::BTreeMap, ops::Deref};

use serde::{Deserialize, de::IgnoredAny};

use super::{ContentFiles, TemplateEntry, TemplateMap, items::ItemTemplates};
use crate::{
    model::{Item, Key, Notoriety, Prop, Props, Race, Roll, Sex, Skill, terrain::WalkerKind, words},
    rules::combat::state::Poison,
};

/// Those that the rules ask for. A template may have others.
const TRAITS: [&str; 13] = [
    "opens_doors",
    "animal",
    "animal_trainer",
    "banker",
    "casts",
    "contract_trader",
    "fire_breath",
    "guard",
    "healer",
    "pack",
    "teacher",
    "tutor",
    "veterinarian",
];
/// How a trait starts that names the poison of a bite.
const VENOM: &str = "poison_";
/// How many of what does not stack one piece of a kit may have.
const MAX_SINGLES: u32 = 125;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MobileTemplate {
    /// With its article: `a horse`.
    pub name: Option<Key>,
    /// `{gender}` in it stands for `male` or `female`.
    pub name_list: Option<Key>,
    pub title: Option<Key>,
    pub description: String,
    /// Binds `scripts/mobiles/<script_id>.lua`.
    pub script_id: Option<Key>,

    /// One is picked. With none, it is a person of its race and sex.
    pub body: GraphicChoices,
    pub gender: Gender,
    pub race: Race,
    pub skin_hue: Roll,
    pub hair: GraphicChoices,
    pub hair_hue: Roll,
    pub beard: GraphicChoices,
    pub beard_hue: Option<Roll>,

    pub strength: Roll,
    pub dexterity: Roll,
    pub intelligence: Roll,
    pub hits: Option<Roll>,
    pub stamina: Option<Roll>,
    pub mana: Option<Roll>,
    pub damage: Roll,
    pub armor: Roll,
    pub karma: Roll,
    pub fame: Roll,
    pub gold: Roll,
    pub control_slots: Option<u32>,
    /// Percent of its hits; -1 is never.
    pub flee_at: Option<i8>,

    pub notoriety: Notoriety,
    pub temperament: Temperament,
    pub movement: MovementKind,
    /// Whether it strolls about when it has nothing to do.
    pub wanders: bool,
    /// What is special about it: `casts`, `pack`, `fire_breath`, `poison_lesser`, `banker`.
    pub traits: Vec<Key>,
    /// The ids of loot tables.
    pub loot: Vec<Key>,

    pub skills: BTreeMap<Skill, Roll>,

    pub sounds: MobileSounds,
    /// Plain data for rules and scripts. `mount_item` is the item template whose graphic its rider wears.
    pub tags: Props,
    pub equipment: Vec<KitPiece>,

    // Other servers' templates have these. Here nothing bleeds, and damage is of one kind.
    blood_hue: IgnoredAny,
    resistances: IgnoredAny,
}

impl Default for MobileTemplate {
    fn default() -> MobileTemplate {
        MobileTemplate {
            name: None,
            name_list: None,
            title: None,
            description: String::new(),
            script_id: None,
            body: GraphicChoices::default(),
            gender: Gender::Random,
            race: Race::Human,
            skin_hue: Roll::fixed(0),
            hair: GraphicChoices::default(),
            hair_hue: Roll::fixed(0),
            beard: GraphicChoices::default(),
            beard_hue: None,

            strength: Roll::fixed(10),
            dexterity: Roll::fixed(10),
            intelligence: Roll::fixed(10),
            hits: None,
            stamina: None,
            mana: None,
            damage: Roll::Dice { count: 1, sides: 4, plus: 0 },
            armor: Roll::fixed(0),
            karma: Roll::fixed(0),
            fame: Roll::fixed(0),
            gold: Roll::fixed(0),
            control_slots: None,
            flee_at: None,
            notoriety: Notoriety::Innocent,
            temperament: Temperament::Defensive,
            movement: MovementKind::Land,
            wanders: true,
            traits: Vec::new(),
            loot: Vec::new(),
            skills: BTreeMap::new(),

            sounds: MobileSounds::default(),
            tags: Props::new(),
            equipment: Vec::new(),
            blood_hue: IgnoredAny,
            resistances: IgnoredAny,
        }
    }
}

impl MobileTemplate {
    pub fn has(&self, name: &str) -> bool {
        self.traits.iter().any(|own| own == name)
    }

    pub fn is_hireling(&self) -> bool {
        self.script_id.as_deref() == Some("hireling")
    }

    /// What its bite carries.
    pub fn venom(&self) -> Option<Poison> {
        self.traits.iter().find_map(|name| name.strip_prefix(VENOM)?.parse().ok())
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name).and_then(Prop::as_str).filter(|text| !text.is_empty())
    }

    pub fn name_list_for(&self, sex: Sex) -> Option<String> {
        self.name_list.as_ref().map(|list| list.replace("{gender}", &sex.to_string()))
    }

    pub fn gait(&self) -> WalkerKind {
        match self.movement {
            MovementKind::Land => WalkerKind::Creature,
            MovementKind::Water => WalkerKind::Swimmer,
            MovementKind::Both => WalkerKind::Amphibian,
        }
    }
}

/// One graphic, or a list of which one is picked. In a list of hair or beards, 0 is none.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a number or a list of numbers")]
pub enum GraphicChoices {
    One(u16),
    Many(Vec<u16>),
}

impl Default for GraphicChoices {
    fn default() -> GraphicChoices {
        GraphicChoices::Many(Vec::new())
    }
}

impl Deref for GraphicChoices {
    type Target = [u16];
    fn deref(&self) -> &[u16] {
        match self {
            GraphicChoices::One(only) => std::slice::from_ref(only),
            GraphicChoices::Many(all) => all,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gender {
    Male,
    Female,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Temperament {
    /// Runs from any blow.
    Timid,
    /// Only answers.
    Defensive,
    Hostile,
    /// Goes for negative karma.
    HuntsEvil,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MovementKind {
    Land,
    Water,
    Both,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MobileSounds {
    pub start_attack: Option<u16>,
    pub idle: Option<u16>,
    pub attack: Option<u16>,
    pub hurt: Option<u16>,
    pub death: Option<u16>,
}

/// One piece of a kit. It is worn if it has a layer and `packed` is not set; a piece whose layer or hand is taken is
/// left out.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KitPiece {
    /// One is picked.
    pub items: Vec<Key>,
    /// One list is picked, and all of it is given: a suit of armour.
    pub sets: Vec<Vec<Key>>,
    pub amount: Option<Roll>,
    pub hue: Option<Roll>,
    pub gender: Option<Sex>,
    /// From 0 to 1; always, if left out.
    pub chance: Option<f64>,
    pub packed: bool,
}

impl KitPiece {
    pub fn check<T>(kits: &[KitPiece], entry: &TemplateEntry<T>, items: &ItemTemplates) {
        for kit in kits {
            if let Some(chance) = kit.chance {
                entry.ensure((0.0..=1.0).contains(&chance), &chance.to_string(), "a chance is from 0 to 1");
            }
            for id in kit.items.iter().chain(kit.sets.iter().flatten()) {
                let Some(item) = entry.refer("item", id, items) else { continue };
                let most = if item.stackable { Item::MAX_STACK } else { MAX_SINGLES };
                let fits = kit.amount.is_none_or(|amount| i64::from(amount.max()) <= most.into());
                entry.ensure(fits, id, &format!("the `amount` of this is {most} at most"));
            }
        }
    }
}

/// `[[name_list]]` in `templates/data/names*.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NameList {
    pub names: Vec<Key>,
}

pub struct MobileTemplates {
    templates: TemplateMap<MobileTemplate>,
    pub name_lists: TemplateMap<NameList>,
    plain: MobileTemplate,
}

impl MobileTemplates {
    pub(super) fn load(sources: &ContentFiles, items: &ItemTemplates) -> MobileTemplates {
        let name_lists = sources.template_map::<NameList>("templates/data/names", "name_list", |list| {
            list.ensure(!list.names.is_empty(), "names", "a name list needs a name");
        });
        let templates = sources.template_map::<MobileTemplate>("templates/mobiles/", "mobile", |mobile| {
            let is_blank = mobile.name.as_ref().is_some_and(|name| name.trim().is_empty());
            mobile.ensure(!is_blank, "name", "a name cannot be empty");
            let lists = [Sex::Male, Sex::Female].into_iter().filter_map(|sex| mobile.name_list_for(sex));
            mobile.refer_all("name list", lists, &name_lists);
            check_traits(mobile, sources);
            mobile.refer_all("item", mobile.tag("mount_item"), items);
            if let Some(id) = &mobile.script_id {
                sources.require_script(mobile, "mobiles", id);
            }
            KitPiece::check(&mobile.equipment, mobile, items);
        });
        MobileTemplates { templates, name_lists, plain: MobileTemplate::default() }
    }

    /// A player has no template, and a creature outlives its own.
    pub fn or_plain(&self, id: &str) -> &MobileTemplate {
        self.templates.get(id).unwrap_or(&self.plain)
    }
}

fn check_traits(mobile: &TemplateEntry<MobileTemplate>, sources: &ContentFiles) {
    for name in mobile.traits.iter().filter(|name| !TRAITS.contains(&name.as_str())) {
        if name.starts_with(VENOM) {
            mobile.ensure(mobile.venom().is_some(), name, "a poison is lesser, regular, greater, deadly or lethal");
        } else if let Some(near) = words::nearest(name, TRAITS)
            && !sources.scripts_mention(&format!("\"{name}\""))
        {
            mobile.warn(name, format!("the trait `{name}` does nothing; did you mean `{near}`?"));
        }
    }
}

impl Deref for MobileTemplates {
    type Target = TemplateMap<MobileTemplate>;
    fn deref(&self) -> &TemplateMap<MobileTemplate> {
        &self.templates
    }
}
