//! How followers grow, and what they can learn and inherit: `careers`, `abilities`, `traits` and `colours` in
//! `templates/data/`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    ContentFiles, TemplateEntry, TemplateMap,
    settings::{Bounded, Hundredths},
    span::Seconds,
    taming::TamingTemplates,
};
use crate::{
    model::{Key, Props, Skill, SkillValue},
    rules::careers::state::Attribute,
};

type Chance = Hundredths<0, 100>;
type Percent = Bounded<0, 1000>;

/// `[[career]]`. The one with the id `pet` is for animals, and `hireling` for people.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CareerRules {
    /// The experience at which each level after the first is reached.
    pub levels: Vec<u32>,
    pub experience: ExperienceRules,
    pub skills: SkillGrowth,
    /// What each level adds.
    pub growth: BTreeMap<Attribute, AttributeGain>,
    pub training: Option<TrainingRules>,
    pub heredity: Option<HeredityRules>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExperienceRules {
    /// For taking all the hits of a foe as mighty as itself.
    pub equal_foe: Bounded<0, 1_000_000>,
    /// A foe with this share of its might, or less, teaches nothing.
    pub harmless_below: Hundredths<0, 99>,
    /// No foe is worth more than so many equal ones.
    pub most_per_foe: Hundredths<100, 10_000>,
    /// What a hit that it suffers is worth, beside one that it deals.
    pub suffering: Hundredths<0, 1000>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkillGrowth {
    pub per_level: Hundredths<0, 12_000>,
    /// No skill grows further than this above the best that its kind starts with.
    pub above_kind: Bounded<0, 120>,
    pub always: Vec<Skill>,
    /// These grow only in one that has some of them.
    pub if_known: Vec<Skill>,
}

/// So many percent of the best that a kind has in the wild, and so many points besides.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttributeGain {
    percent: Hundredths<0, 10_000>,
    points: Hundredths<0, 10_000>,
}

impl AttributeGain {
    pub fn times(self, count: u32, best_of_kind: u32) -> u32 {
        (f64::from(count) * (f64::from(best_of_kind) * self.percent.0 / 100.0 + self.points.0)) as u32
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrainingRules {
    pub points_per_level: Bounded<0, 100>,
    /// From items and scripts, in a whole life.
    pub most_extra_points: Bounded<0, 1000>,
    /// What each rank adds.
    pub ranks: BTreeMap<Attribute, AttributeGain>,
    pub rank_cost: Bounded<1, 100>,
    pub most_ranks: Bounded<0, 100>,
    pub most_abilities: Bounded<0, 20>,
    /// Between one of a pet's abilities and the next.
    pub ability_pause_seconds: Seconds<1, 3600>,
    /// With this much intelligence, cooldowns are halved. More shortens them no further.
    pub quickest_intelligence: Bounded<1, 10_000>,
    /// Spending past each multiple of this takes another follower slot.
    pub points_per_slot: Bounded<1, 10_000>,
    pub most_slots: Bounded<1, 50>,
    taming_per_slot: Hundredths<0, 12_000>,
    /// The least that a pet asks once it has been trained to so many slots, from 1.
    taming_for_slots: Vec<Hundredths<0, 12_000>>,
}

impl TrainingRules {
    pub fn taming_asked(&self, of_kind: SkillValue, slots_of_kind: u32, extra_slots: u32) -> SkillValue {
        if extra_slots == 0 {
            return of_kind;
        }
        let stepped = of_kind.points() + self.taming_per_slot.0 * f64::from(extra_slots);
        let for_size = self.taming_for_slots.iter().take((slots_of_kind + extra_slots) as usize).next_back();
        SkillValue::from_points(stepped.max(for_size.map_or(0.0, |least| least.0))).min(Skill::CAP)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeredityRules {
    /// The young are born with their parents' mean, give or take this much.
    pub variation_percent: Bounded<0, 100>,
    /// However well bred, none is born with more than this share of its kind's best.
    pub ceiling_percent: Bounded<100, 1000>,
    pub most_traits: Bounded<0, 10>,
    /// That one parent hands on one of its traits, or its colour.
    pub trait_chance: Chance,
    pub colour_chance: Chance,
    /// That the young have a trait, or a rare colour, from neither parent.
    pub new_trait_chance: Chance,
    pub new_colour_chance: Chance,
    pub wild_trait_chance: Chance,
    pub wild_colour_chance: Chance,
}

/// `[[ability]]`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    pub description: String,
    pub cost: Bounded<0, 1000>,
    pub level: Bounded<1, 1000>,
    /// The breeds that can learn it. With none, any pet can.
    #[serde(default)]
    pub breeds: Vec<Key>,
    /// It must first be unlocked for the pet, by a script.
    #[serde(default)]
    pub secret: bool,
    pub trigger: AbilityTrigger,
    pub chance: Chance,
    pub cooldown_seconds: Seconds<1, 86_400>,
    /// It is used only while whoever it is for has no more than this share of their hits.
    pub below_percent: Option<Bounded<1, 100>>,
    /// The farthest that the foe may be.
    pub range: Option<Bounded<1, 18>>,
    /// Binds `scripts/abilities/<script_id>.lua`.
    pub script_id: Key,
    /// Handed to the script.
    #[serde(default)]
    pub props: Props,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AbilityTrigger {
    /// The pet has hurt its opponent.
    Strike,
    Struck,
    OwnerStruck,
}

/// `[[trait]]`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InbornTrait {
    pub name: String,
    pub description: String,
    /// How often it turns up by itself, beside the others.
    pub weight: u32,
    /// In percent of its kind's best.
    #[serde(default)]
    pub adds: BTreeMap<Attribute, Percent>,
    pub learning_percent: Option<Percent>,
}

/// `[[colour]]`: a rare variant.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ColourVariant {
    pub name: String,
    pub hue: u16,
    pub weight: u32,
    /// The breeds in which it turns up. With none, it does in all.
    #[serde(default)]
    pub breeds: Vec<Key>,
    /// What a wild one of this colour has.
    #[serde(default)]
    pub traits: Vec<Key>,
}

pub struct CareerTemplates {
    careers: TemplateMap<CareerRules>,
    pub abilities: TemplateMap<Ability>,
    pub traits: TemplateMap<InbornTrait>,
    pub colours: TemplateMap<ColourVariant>,
}

impl CareerTemplates {
    pub(super) fn load(sources: &ContentFiles, taming: &TamingTemplates) -> CareerTemplates {
        let careers = sources.template_map("templates/data/careers", "career", check_career);
        for id in ["pet", "hireling"] {
            sources.require_template("the career", id, &careers, "templates/data/careers.toml");
        }
        let abilities = sources.template_map::<Ability>("templates/data/abilities", "ability", |ability| {
            sources.require_script(ability, "abilities", &ability.script_id);
        });
        let traits = sources.template_map::<InbornTrait>("templates/data/traits", "trait", |_| {});
        let colours = sources.template_map::<ColourVariant>("templates/data/colours", "colour", |colour| {
            colour.refer_all("trait", &colour.traits, &traits);
        });
        // A shard may replace the breeds with fewer, so one that is missing is harmless.
        let of_abilities = abilities.iter().map(|(id, it)| ("ability", id, &it.breeds));
        for (kind, id, breeds) in of_abilities.chain(colours.iter().map(|(id, it)| ("colour", id, &it.breeds))) {
            for breed in breeds {
                sources.entry(kind, id).warn_of_missing("breed", breed, &taming.breeds);
            }
        }
        CareerTemplates { careers, abilities, traits, colours }
    }

    pub fn of_pets(&self) -> &CareerRules {
        &self.careers["pet"]
    }

    pub fn of_hirelings(&self) -> &CareerRules {
        &self.careers["hireling"]
    }
}

fn check_career(career: &TemplateEntry<CareerRules>) {
    let rises = career.levels.first() != Some(&0) && career.levels.windows(2).all(|pair| pair[0] < pair[1]);
    career.ensure(rises, "levels", "each level needs more experience than the one before");
    career.ensure(career.levels.len() < 1000, "levels", "there can be 1000 levels at most");
}
