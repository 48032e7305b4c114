//! Servants' tasks that are written in Lua: `[[task]]` in `templates/data/tasks*.toml`.

use serde::Deserialize;

use crate::{
    content::{BaseTemplates, ContentFiles, TemplateMap},
    model::{Gold, Key},
};

/// All that the rules must know of such a task without asking its script.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScriptedTask {
    pub label: String,
    pub about: String,
    /// Binds `scripts/tasks/<script_id>.lua`.
    pub script_id: Key,
    #[serde(default)]
    pub for_staff: bool,
    /// For each day.
    #[serde(default)]
    pub salary: u32,
    /// Follows the servant's name.
    pub title: Option<String>,
    /// What the instructor is asked.
    #[serde(default)]
    pub fields: Vec<TaskField>,
    /// Choosing one calls `on_topic`.
    #[serde(default)]
    pub topics: Vec<String>,
    /// Holding out an item of one of these templates calls `on_receive`.
    #[serde(default)]
    pub takes: Vec<Key>,
    /// Whether the daily poll calls `on_poll`.
    #[serde(default)]
    pub polled: bool,
}

impl ScriptedTask {
    pub fn salary(&self) -> Gold {
        Gold(self.salary.into())
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TaskField {
    /// Its name in the task's data.
    pub key: Key,
    pub label: String,
    #[serde(rename = "type")]
    pub kind: FieldType,
    #[serde(default)]
    pub options: Vec<String>,
    #[serde(default)]
    pub min: u32,
    /// The largest number, or the most characters.
    #[serde(default = "hundred")]
    pub max: u32,
}

fn hundred() -> u32 {
    100
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FieldType {
    /// Stored as the number of the option, from 1.
    Choice,
    /// Stored as a list of the options that were ticked.
    Ticks,
    Number,
    Text,
}

pub(super) fn load(sources: &ContentFiles, base: &BaseTemplates) -> TemplateMap<ScriptedTask> {
    sources.template_map::<ScriptedTask>("templates/data/tasks", "task", |task| {
        for field in &task.fields {
            let lists = matches!(field.kind, FieldType::Choice | FieldType::Ticks);
            let cause = "a choice and ticks need `options`, and no other field has them";
            task.ensure(lists != field.options.is_empty(), &field.key, cause);
            task.ensure(field.min <= field.max, &field.key, "`min` is above `max`");
        }
        task.refer_all("item", &task.takes, &base.items);
        sources.require_script(task, "tasks", &task.script_id);
    })
}
