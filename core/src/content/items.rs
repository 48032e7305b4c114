//! Item templates: `[[item]]` in `templates/items/`.

use std::ops::Deref;

use serde::Deserialize;

use super::{ContentFiles, TemplateEntry, TemplateMap};
use crate::{
    model::{Dice, Grams, Item, Key, Layer, Liquid, Props, Roll, Skill, words},
    rules::modifiers::state::Modifier,
};

pub const GOLD: &str = "gold";
pub const BACKPACK: &str = "backpack";
pub const BANK_BOX: &str = "bank_box";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ItemTemplate {
    /// Singular, with no article: `apple`, `pair of boots`.
    pub name: String,
    /// Where it is not regular.
    pub plural: Option<String>,
    /// Where it is not `a` or `an`: `some`, or nothing.
    pub article: Option<String>,
    pub description: String,
    /// Lines under its name, in a tooltip as well as in `look`.
    pub tooltip: Vec<String>,
    pub graphic: u16,
    pub hue: Roll,
    /// Of one.
    pub weight: Grams,
    pub material: Option<Key>,
    pub stackable: bool,
    /// It cannot be picked up.
    pub fixed: bool,
    /// On the ground it stops walkers, unless it is open.
    pub blocks: bool,
    /// It is on maps, but `look` does not list it.
    pub scenery: bool,
    /// It stays with its bearer through death.
    pub blessed: bool,
    /// It does not decay on the ground.
    pub lasting: bool,
    pub layer: Option<Layer>,
    pub container: Option<ContainerTemplate>,
    /// The liquid that it holds when full.
    pub vessel: Option<Grams>,
    /// What a new one holds.
    pub liquid: Option<Liquid>,
    pub weapon: Option<Weapon>,
    pub armor: Option<Armor>,
    pub modifier: Option<GearModifier>,
    pub food: Option<Food>,
    /// What it is, for the rules that care: `door`, `plate`, `pickaxe`.
    pub kinds: Vec<Key>,
    /// The props that a new one has.
    pub props: Props,
    /// Binds `scripts/items/<script_id>.lua`.
    pub script_id: Option<Key>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ContainerTemplate {
    /// The picture that a UO client opens.
    pub gump: u16,
    /// Stacks, counting those in bags within.
    pub max_items: usize,
    pub max_weight: Grams,
}

impl Default for ContainerTemplate {
    fn default() -> ContainerTemplate {
        ContainerTemplate { gump: 0x3C, max_items: 125, max_weight: Grams::from_stones(400) }
    }
}

/// The `weapon` of an item template. One on the two-handed layer leaves no hand for a shield.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub skill: Skill,
    pub damage: Roll,
    pub speed: u16,
    /// In tiles, for a weapon that shoots.
    pub range: Option<u16>,
    /// The item template that it shoots.
    pub ammunition: Option<Key>,
}

/// The `armor` of an item template. Its layer says what it covers; on the two-handed layer it is a shield.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armor {
    pub rating: u16,
}

/// The `modifier` of an item template: what its wearer gains. Each new item rolls its own.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GearModifier {
    strength: Roll,
    dexterity: Roll,
    intelligence: Roll,
    armor: Roll,
    damage: Roll,
    damage_taken: Roll,
    hit_chance: Roll,
    defense: Roll,
    swing_speed: Roll,
}

impl GearModifier {
    /// Of each number, either way.
    const MOST: i32 = 1000;

    pub fn roll(&self, dice: &mut Dice) -> Modifier {
        let mut rolled = |roll: Roll| roll.whole(dice) as i16;
        Modifier {
            strength: rolled(self.strength),
            dexterity: rolled(self.dexterity),
            intelligence: rolled(self.intelligence),
            armor: rolled(self.armor),
            damage: rolled(self.damage),
            damage_taken: rolled(self.damage_taken),
            hit_chance: rolled(self.hit_chance),
            defense: rolled(self.defense),
            swing_speed: rolled(self.swing_speed),
            ..Modifier::default()
        }
    }

    fn is_in_range(&self) -> bool {
        let points = [self.strength, self.dexterity, self.intelligence, self.armor];
        let percents = [self.damage, self.damage_taken, self.hit_chance, self.defense, self.swing_speed];
        points.iter().chain(&percents).all(|roll| roll.min() >= -Self::MOST && roll.max() <= Self::MOST)
    }
}

/// The `food` of an item template: what one portion does, or one draught of a liquid.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Food {
    /// The percent of a stomach that it fills.
    pub nutrition: u8,
    /// Of its recipe, from 0 for raw food to 10.
    pub complexity: u8,
    /// The percent of a thirst that it slakes.
    pub quench: u8,
    /// The drunkenness that it adds.
    pub alcohol: u8,
}

impl ItemTemplate {
    pub fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| own == kind)
    }

    pub fn max_stack(&self) -> u32 {
        if self.stackable { Item::MAX_STACK } else { 1 }
    }

    /// An author may write `an oat cake`, as a mobile's name is written.
    fn set_article_apart(&mut self) {
        let noun = words::without_article(&self.name).to_owned();
        if let Some(article) = self.name.strip_suffix(&noun).filter(|it| !it.is_empty() && self.article.is_none()) {
            self.article = Some(article.trim_end().to_owned());
            self.name = noun;
        }
    }

    /// `an apple`, `3 apples`.
    pub fn counted(&self, amount: u32) -> String {
        match (amount, &self.article, &self.plural) {
            (1, None, _) => words::with_article(&self.name),
            (1, Some(article), _) => format!("{article} {}", self.name).trim_start().to_owned(),
            (_, _, Some(plural)) => format!("{amount} {plural}"),
            (_, _, None) => words::counted(amount.into(), &self.name),
        }
    }
}

pub struct ItemTemplates {
    templates: TemplateMap<ItemTemplate>,
    forgotten: ItemTemplate,
}

impl ItemTemplates {
    pub(super) fn load(sources: &ContentFiles) -> ItemTemplates {
        let mut templates = sources.template_map("templates/items/", "item", |item| check(item, sources));
        templates.values_mut().for_each(ItemTemplate::set_article_apart);
        for (id, item) in &templates {
            let entry = sources.entry("item", id);
            entry.refer_all("item", item.liquid.iter().map(|liquid| &liquid.kind), &templates);
            entry.refer_all("item", item.weapon.iter().flat_map(|weapon| &weapon.ammunition), &templates);
        }
        for id in [GOLD, BACKPACK, BANK_BOX] {
            sources.require_template("an item", id, &templates, "templates/items/");
        }
        let forgotten = ItemTemplate {
            name: "forgotten thing".to_owned(),
            graphic: 0x0E76,
            lasting: true,
            container: Some(ContainerTemplate { max_items: 0, ..ContainerTemplate::default() }),
            ..ItemTemplate::default()
        };
        ItemTemplates { templates, forgotten }
    }

    /// An item outlives its template: it waits, with all that it holds, until the template is back.
    pub fn or_forgotten(&self, id: &str) -> &ItemTemplate {
        self.templates.get(id).unwrap_or(&self.forgotten)
    }
}

fn check(item: &TemplateEntry<ItemTemplate>, sources: &ContentFiles) {
    item.ensure(!item.name.is_empty(), "id", "an item needs a `name`");
    item.ensure(!(item.stackable && item.container.is_some()), "stackable", "a container cannot stack");
    item.ensure(!(item.stackable && item.vessel.is_some()), "stackable", "a vessel cannot stack");
    let is_held = matches!(item.layer, Some(Layer::OneHanded | Layer::TwoHanded));
    item.ensure(item.weapon.is_none() || is_held, "weapon", "a weapon needs the `layer` one_handed or two_handed");
    item.ensure(item.armor.is_none() || item.layer.is_some(), "armor", "armour needs a `layer`");
    if let Some(modifier) = &item.modifier {
        let is_single_gear = item.layer.is_some_and(Layer::is_dress) && !item.stackable;
        item.ensure(is_single_gear, "modifier", "a `modifier` is for what has a `layer` and does not stack");
        item.ensure(modifier.is_in_range(), "modifier", "each number of a `modifier` is from -1000 to 1000");
    }
    item.ensure(item.liquid.is_none() || item.vessel.is_some(), "liquid", "only a `vessel` holds a liquid");
    if let Some(id) = &item.script_id {
        sources.require_script(item, "items", id);
    }
}

impl Deref for ItemTemplates {
    type Target = TemplateMap<ItemTemplate>;
    fn deref(&self) -> &TemplateMap<ItemTemplate> {
        &self.templates
    }
}
