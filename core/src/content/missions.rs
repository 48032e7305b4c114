//! Missions: `[[mission]]` in `templates/data/missions*.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    BaseTemplates, ContentFile, ContentFiles, ContentResult, TemplateEntry, TemplateMap, goods::LIQUID, lone_template,
    settings::Bounded,
};
use crate::model::{Gold, Key};

/// Stands for the servant that gave the mission, in place of a mobile template.
pub const GIVER: &str = "giver";

/// What the rules report as a `GameEvent::Did`.
#[rustfmt::skip]
const DEEDS: &[&str] = &[
    "hire", "tame", "feed", "mount", "stable", "breed", "bandage", "train", "cast", "gather", "craft", "eat", "drink",
    "buy", "sell", "trade", "summon_servant", "instruct", "open_shop", "market_buy", "market_sell", "vendor_sell",
    "swear", "apply", "convert", "pray", "meditate", "mission", "grow", "train_pet", "teach_ability", "fetch",
    "raise_pet",
];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mission {
    pub name: String,
    /// What the servant says as it begins.
    pub briefing: String,
    pub steps: Vec<Step>,
    #[serde(default)]
    pub reward: MissionReward,
    #[serde(default)]
    pub repeatable: bool,
    /// The days of the calendar before it can be repeated.
    #[serde(default)]
    pub rest_days: u16,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MissionReward {
    pub gold: Gold,
    pub items: BTreeMap<Key, u32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "WrittenStep")]
pub struct Step {
    /// What the journal says.
    pub text: String,
    pub goal: Goal,
    pub count: u32,
    /// Places where it can be done, for the arrow to point to.
    pub near: Vec<Key>,
}

/// Of a list, any one will do.
#[derive(Clone, Debug)]
pub enum Goal {
    Talk(Key),
    Bring { item: Key, to: Key },
    Slay(Vec<Key>),
    Reach(Vec<Key>),
    Deed { deed: Key, of: Vec<Key> },
    Follower { wanted: FollowerGoal, of: Vec<Key> },
}

/// The least that one follower must have of each.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FollowerGoal {
    pub level: u32,
    pub points_spent: u32,
    pub abilities: usize,
    pub generation: u32,
    pub traits: usize,
    pub rare_colour: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenStep {
    text: String,
    count: Option<Bounded<1, 60_000>>,
    talk: Option<Key>,
    bring: Option<Key>,
    to: Option<Key>,
    slay: Option<Vec<Key>>,
    reach: Option<Vec<Key>>,
    deed: Option<Key>,
    follower: Option<FollowerGoal>,
    of: Option<Vec<Key>>,
    #[serde(default)]
    near: Vec<Key>,
}

const ONE_GOAL: &str =
    "a step has one of `talk`, `bring` (with `to`), `slay`, `reach`, and `deed` or `follower` (with `of`)";

impl TryFrom<WrittenStep> for Step {
    type Error = &'static str;

    fn try_from(step: WrittenStep) -> Result<Step, Self::Error> {
        let goal = match (step.talk, step.bring, step.to, step.slay, step.reach, step.deed, step.of) {
            (None, None, None, None, None, None, of) if let Some(wanted) = step.follower.clone() => {
                Goal::Follower { wanted, of: of.unwrap_or_default() }
            }
            _ if step.follower.is_some() => return Err(ONE_GOAL),
            (Some(whom), None, None, None, None, None, None) => Goal::Talk(whom),
            (None, Some(item), to, None, None, None, None) => Goal::Bring { item, to: to.unwrap_or(GIVER.into()) },
            (None, None, None, Some(prey), None, None, None) if !prey.is_empty() => Goal::Slay(prey),
            (None, None, None, None, Some(places), None, None) if !places.is_empty() => Goal::Reach(places),
            (None, None, None, None, None, Some(deed), of) => Goal::Deed { deed, of: of.unwrap_or_default() },
            _ => return Err(ONE_GOAL),
        };
        if step.count.is_some() && matches!(goal, Goal::Talk(_) | Goal::Reach(_) | Goal::Follower { .. }) {
            return Err("`follower`, `talk` and `reach` take no `count`");
        }
        Ok(Step { text: step.text, goal, count: step.count.map_or(1, |count| count.0), near: step.near })
    }
}

pub struct MissionTemplates {
    pub missions: TemplateMap<Mission>,
}

impl MissionTemplates {
    pub(super) fn load(sources: &ContentFiles, base: &BaseTemplates) -> MissionTemplates {
        let missions = sources.template_map("templates/data/missions", "mission", |mission| check(mission, base));
        MissionTemplates { missions }
    }
}

/// The one mission of a text that is in no file.
pub fn read_one(source: ContentFile, base: &BaseTemplates) -> ContentResult<Mission> {
    lone_template::read(source, "mission", |mission| check(mission, base))
}

fn check(mission: &TemplateEntry<Mission>, base: &BaseTemplates) {
    mission.ensure(!mission.steps.is_empty(), "steps", "a mission needs a step");
    let person = |id: &Key| {
        if id != GIVER {
            mission.refer("mobile", id, &base.mobiles);
        }
    };
    let solid = |id: &Key| {
        let item = mission.refer("item", id, &base.items)?;
        mission.ensure(!item.is(LIQUID), id, "a mission cannot deal in a liquid");
        Some(item)
    };
    for step in &mission.steps {
        mission.refer_all("place", &step.near, &base.places);
        match &step.goal {
            Goal::Talk(whom) => person(whom),
            Goal::Bring { item, to } => {
                solid(item);
                person(to);
            }
            Goal::Follower { of, .. } => mission.refer_all("mobile", of, &base.mobiles),
            Goal::Slay(prey) => mission.refer_all("mobile", prey, &base.mobiles),
            Goal::Reach(places) => {
                for id in places {
                    let can_be_reached = mission.refer("place", id, &base.places).is_none_or(|it| !it.areas.is_empty());
                    mission.ensure(can_be_reached, id, "this place has no `areas`, so nobody can reach it");
                }
            }
            Goal::Deed { deed, .. } => mission.ensure_one_of("deed", deed, DEEDS),
        }
    }
    for (id, amount) in &mission.reward.items {
        let Some(item) = solid(id) else { continue };
        let most = item.max_stack();
        mission.ensure((1..=most).contains(amount), id, &format!("a stack of this holds from 1 to {most}"));
    }
}
