//! A mission as it is typed in a form, and as the keys of a template.

use itertools::Itertools;
use toml::{Table, Value};

use super::drafts::{self, SAVE, as_typed};
use crate::{
    model::words,
    protocol::{Answer, FieldKind, Form, Outcome},
    rules::verb,
};

crate::messages! {
    TITLE("mission-draft-title") = "The mission { $name }";
    HOW("mission-draft-how") =
        "Each step is a line: a goal, a colon, and what the journal says. As in \"slay 3 rat: Kill three rats.\"";
    GOALS("mission-draft-goals") =
        "The goals are: talk MOBILE; bring [N] ITEM [to MOBILE]; slay [N] MOBILES; reach PLACES; \
         deed [N] DEED [of IDS]. The mobile \"giver\" is the servant.";
    BAD_STEP("mission-draft-bad-step") = "Nothing is changed. \"{ $line }\" is not a goal, a colon and a text.";
    BAD_GIFT("mission-draft-bad-gift") = "Nothing is changed. \"{ $gift }\" is not an item, or a count and an item.";
    NAME("mission-draft-name-label") = "Title";
    BRIEFING("mission-draft-briefing-label") = "What the servant says";
    STEPS("mission-draft-steps-label") = "Steps";
    GOLD("mission-draft-gold-label") = "Reward in gold";
    GIFTS("mission-draft-gifts-label") = "Reward in items, as in 2 apple, dagger";
    REPEATABLE("mission-draft-repeatable-label") = "Can be repeated";
    REST("mission-draft-rest-label") = "Game days before that";
}

/// The title becomes the subject of a servant's task, which can be no longer.
const MAX_NAME_CHARS: usize = 100;
const MAX_LINE_CHARS: usize = 400;
const MAX_STEPS_CHARS: usize = 4000;
const MAX_GOLD: i64 = 1_000_000;
const MAX_REST_DAYS: i64 = 1000;
const GOAL_KEYS: [&str; 5] = ["talk", "bring", "slay", "reach", "deed"];
/// What stands for no items, since an empty answer keeps those that the form shows.
const NO_GIFTS: &str = "none";

#[derive(Default)]
pub(super) struct MissionDraft {
    name: String,
    briefing: String,
    steps: String,
    gold: i64,
    gifts: String,
    is_repeatable: bool,
    rest_days: i64,
}

impl MissionDraft {
    pub fn form(&self, id: &str) -> Form {
        let initial = self.steps.clone();
        let steps = FieldKind::Text { max_chars: MAX_STEPS_CHARS, initial, many_lines: true, may_be_empty: false };
        Form::new(TITLE.with("name", id))
            .paragraph(HOW)
            .paragraph(GOALS)
            .field(NAME, drafts::line(&self.name, MAX_NAME_CHARS, false))
            .field(BRIEFING, drafts::line(&self.briefing, MAX_LINE_CHARS, false))
            .field(STEPS, steps)
            .number(GOLD, 0, MAX_GOLD, Some(self.gold))
            .field(GIFTS, drafts::line(&self.gifts, MAX_LINE_CHARS, true))
            .tick(REPEATABLE, self.is_repeatable)
            .number(REST, 0, MAX_REST_DAYS, Some(self.rest_days))
            .submit(SAVE)
    }

    pub fn from_answer(answer: &Answer) -> MissionDraft {
        MissionDraft {
            name: answer.text(0).to_owned(),
            briefing: answer.text(1).to_owned(),
            steps: answer.text(2).to_owned(),
            gold: answer.number(3),
            gifts: answer.text(4).to_owned(),
            is_repeatable: answer.tick(5),
            rest_days: answer.number(6),
        }
    }

    pub fn from_keys(keys: &Table) -> MissionDraft {
        let steps = keys.get("steps").and_then(Value::as_array).into_iter().flatten();
        let reward = |key: &str| keys.get("reward")?.get(key);
        let gifts = reward("items").and_then(Value::as_table).into_iter().flatten();
        MissionDraft {
            name: as_typed(keys, "name"),
            briefing: as_typed(keys, "briefing"),
            steps: steps.filter_map(Value::as_table).map(write_step).join("\n"),
            gold: reward("gold").and_then(Value::as_integer).unwrap_or_default(),
            gifts: gifts.map(|(item, count)| format!("{count} {item}")).join(", "),
            is_repeatable: keys.get("repeatable").and_then(Value::as_bool).unwrap_or_default(),
            rest_days: keys.get("rest_days").and_then(Value::as_integer).unwrap_or_default(),
        }
    }

    pub fn keys(&self) -> Outcome<Table> {
        let lines = self.steps.lines().map(words::clean_line).filter(|line| !line.is_empty());
        let steps = lines.map(|line| read_step(&line)).collect::<Outcome<Vec<_>>>()?;
        let reward = table([("gold", self.gold.into()), ("items", read_gifts(&self.gifts)?.into())]);
        Ok(table([
            ("name", self.name.as_str().into()),
            ("briefing", self.briefing.as_str().into()),
            ("steps", steps.into()),
            ("reward", reward.into()),
            ("repeatable", self.is_repeatable.into()),
            ("rest_days", self.rest_days.into()),
        ]))
    }
}

fn table<const N: usize>(keys: [(&str, Value); N]) -> Table {
    keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// `slay 3 rat, mouse: Kill three of them.`
fn read_step(line: &str) -> Outcome<Table> {
    let refusal = || BAD_STEP.with("line", line);
    let (goal, text) = line.split_once(':').filter(|(_, text)| !text.is_empty()).ok_or_else(refusal)?;
    let parts = drafts::ids_in(goal);
    let mut parts: Vec<_> = parts.iter().map(String::as_str).collect();
    let count = parts.get(1).and_then(|count| count.parse::<i64>().ok());
    if count.is_some() {
        parts.remove(1);
    }
    let mut step = match parts[..] {
        ["talk", whom] | ["talk", "to", whom] => table([("talk", whom.into())]),
        ["bring", item] => table([("bring", item.into())]),
        ["bring", item, "to", whom] => table([("bring", item.into()), ("to", whom.into())]),
        [goal @ ("slay" | "reach"), ref ids @ ..] => table([(goal, ids.to_vec().into())]),
        ["deed", deed] => table([("deed", deed.into())]),
        ["deed", deed, "of", ref ids @ ..] => table([("deed", deed.into()), ("of", ids.to_vec().into())]),
        _ => return Err(refusal().into()),
    };
    step.insert("text".into(), text.trim().into());
    if let Some(count) = count {
        step.insert("count".into(), count.into());
    }
    Ok(step)
}

fn write_step(step: &Table) -> String {
    let goal = GOAL_KEYS.into_iter().find(|&goal| step.contains_key(goal)).unwrap_or_default();
    let mut line = format!("{goal} {} {}", as_typed(step, "count"), as_typed(step, goal));
    for joint in ["to", "of"] {
        if step.contains_key(joint) {
            line += &format!(" {joint} {}", as_typed(step, joint));
        }
    }
    words::clean_line(&format!("{line}: {}", as_typed(step, "text")))
}

/// `2 apple, dagger`.
fn read_gifts(typed: &str) -> Outcome<Table> {
    let mut gifts = Table::new();
    if typed.eq_ignore_ascii_case(NO_GIFTS) {
        return Ok(gifts);
    }
    for gift in typed.to_lowercase().split(',') {
        let (count, item): (u32, _) = match gift.split_whitespace().collect::<Vec<_>>()[..] {
            [] => continue,
            [item] => (1, item),
            [count, item] => (verb::number(count)?, item),
            _ => return Err(BAD_GIFT.with("gift", gift.trim()).into()),
        };
        let earlier = gifts.get(item).and_then(Value::as_integer).unwrap_or_default();
        gifts.insert(item.into(), (earlier + i64::from(count)).into());
    }
    Ok(gifts)
}
