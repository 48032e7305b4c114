//! Ids change whenever a shard spawns more or less, so a playtest writes `{@horse 2}` for the id of the second oldest
//! horse that the actor sees or carries.

use anyhow::Context;
use liegeward_core::{
    model::{EntityId, MobileId},
    protocol::Command,
    world::{VIEW_RANGE, World},
};
use serde_json::Value;

const OPENING: &str = "{@";
/// Stands for the template of a player's character, which has none.
const PLAYER: &str = "player";
/// In the JSON of a command, a number under one of these may be a mobile's id. An item's is known by its size.
const MOBILE_KEYS: [&str; 9] =
    ["Use", "OpenMenu", "Attack", "Entity", "Mobile", "Wear", "target", "creature", "shopkeeper"];

/// What an actor sees and carries, each with its template, oldest first.
pub struct Things<'a>(Vec<(EntityId, &'a str)>);

impl<'a> Things<'a> {
    pub fn around(world: &'a World, actor: MobileId) -> Things<'a> {
        let Ok(here) = world.position_of(actor) else { return Things(Vec::new()) };
        let mut things = Vec::new();
        let mut items = world.items_near(here, VIEW_RANGE);
        for mobile in world.mobiles_near(here, VIEW_RANGE).into_iter().filter_map(|id| world.mobile(id).ok()) {
            things.push((mobile.id.into(), if mobile.is_player() { PLAYER } else { mobile.template.as_str() }));
            items.extend(&mobile.worn);
        }
        let contents: Vec<_> = items.iter().flat_map(|&item| world.contents_within(item)).collect();
        for item in items.into_iter().chain(contents).filter_map(|id| world.item(id).ok()) {
            things.push((item.id.into(), item.template.as_str()));
        }
        things.sort_unstable();
        Things(things)
    }

    fn ids_of(&self, template: &str) -> Vec<EntityId> {
        self.0.iter().filter(|&&(_, own)| own == template).map(|&(id, _)| id).collect()
    }

    fn placeholder(&self, id: EntityId) -> Option<String> {
        let &(_, template) = self.0.iter().find(|&&(own, _)| own == id)?;
        let index = self.ids_of(template).iter().position(|&own| own == id)?;
        Some(format!("{OPENING}{template} {}}}", index + 1))
    }

    /// A typed line, with a placeholder for each word that is an id.
    pub fn written_line(&self, line: &str) -> String {
        let written = |word: &str| self.placeholder(word.trim_start_matches('#').parse::<u32>().ok()?.into());
        line.split(' ').map(|word| written(word).unwrap_or_else(|| word.to_owned())).collect::<Vec<_>>().join(" ")
    }

    /// Words that were heard, with a `*` for each id. Their things may be gone by the time that they are checked.
    pub fn written_check(&self, words: &str) -> String {
        let mut written = String::new();
        for part in words.split_inclusive(|letter: char| !letter.is_ascii_digit()) {
            let (digits, rest) =
                part.split_at(part.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(part.len()));
            let is_id = digits.parse::<u32>().is_ok_and(|id| self.placeholder(id.into()).is_some());
            written.extend([if is_id { "*" } else { digits }, rest]);
        }
        written
    }

    /// The JSON of a click, with placeholders.
    pub fn written_click(&self, command: &Command) -> serde_json::Result<String> {
        Ok(self.written_value("", &serde_json::to_value(command)?))
    }

    fn written_value(&self, key: &str, value: &Value) -> String {
        match value {
            Value::Array(values) => {
                format!("[{}]", values.iter().map(|it| self.written_value("", it)).collect::<Vec<_>>().join(","))
            }
            Value::Object(fields) => {
                let fields = fields.iter().map(|(key, it)| format!("{key:?}:{}", self.written_value(key, it)));
                format!("{{{}}}", fields.collect::<Vec<_>>().join(","))
            }
            _ => {
                let id = value.as_u64().and_then(|number| u32::try_from(number).ok()).map(EntityId::from);
                let id = id.filter(|id| id.item().is_some() || MOBILE_KEYS.contains(&key));
                id.and_then(|id| self.placeholder(id)).unwrap_or_else(|| value.to_string())
            }
        }
    }

    /// The text with an id for each placeholder.
    pub fn fill(&self, text: &str) -> anyhow::Result<String> {
        fill_with(text, |template, number| self.ids_of(template).get(number.checked_sub(1)?).copied())
    }
}

/// `find` is given a template and a number from 1.
pub fn fill_with(text: &str, find: impl Fn(&str, usize) -> Option<EntityId>) -> anyhow::Result<String> {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, opened)) = rest.split_once(OPENING)
        && let Some((inside, after)) = opened.split_once('}')
    {
        let (template, number) = inside.trim().split_once(' ').unwrap_or((inside.trim(), "1"));
        let id = number.trim().parse().ok().and_then(|number| find(template, number));
        let id = id.with_context(|| format!("there is no `{inside}` in view or carried"))?;
        filled.push_str(&format!("{before}{id}"));
        rest = after;
    }
    Ok(filled + rest)
}
