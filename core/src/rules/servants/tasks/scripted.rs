//! Tasks that are written in Lua. A template describes each, and its script is called once the rule has returned.

use std::sync::Arc;

use serde_json::json;

use super::{
    data::check_text,
    kind::{Listing, Options, TaskKind, Topic},
};
use crate::{
    content::{
        Content,
        tasks::{FieldType, ScriptedTask, TaskField},
    },
    model::{Gold, ItemId, Key, MobileId, Prop, Props, Sex},
    protocol::{Field, FieldKind, Form, Outcome, Value},
    rules::{
        missions::state::Giver,
        servants::{state::Task, visit::Visit},
    },
    world::World,
};

crate::messages! {
    STRAY_KEY("scripted-stray-key") = "This task has no \"{ $key }\".";
    BAD_VALUE("scripted-bad-value") = "\"{ $key }\" must be { $wanted }.";
}

struct Scripted {
    content: Arc<Content>,
    id: Key,
}

pub(super) fn kinds(world: &World) -> impl Iterator<Item = Box<dyn TaskKind>> {
    let kind = |id: &Key| Box::new(Scripted { content: world.content.clone(), id: id.clone() }) as Box<dyn TaskKind>;
    world.content.tasks.keys().map(kind)
}

impl Scripted {
    fn template(&self) -> &ScriptedTask {
        &self.content.tasks[&self.id]
    }
}

/// Every hook takes the servant and its task first.
fn call(world: &mut World, hook: &str, servant: MobileId, task: &Task, rest: &[Prop]) {
    let Some(template) = world.content.tasks.get(&task.kind) else { return };
    let module = format!("tasks.{}", template.script_id);
    let own = [json!(servant), json!({ "id": task.id, "quality": task.quality, "data": task.data })];
    world.call_script(&module, hook, [&own, rest].concat());
}

impl TaskKind for Scripted {
    fn listing(&self) -> Listing<'_> {
        let ScriptedTask { label, about, for_staff, .. } = self.template();
        Listing { name: &self.id, label, about, for_staff: *for_staff }
    }

    fn options(&self, _: &World, _: Visit, _: Option<ItemId>) -> Options {
        let fields = self.template().fields.clone();
        if fields.is_empty() {
            return Options::none();
        }
        let form = Form { fields: fields.iter().map(question).collect(), ..Form::new(&self.template().label) };
        Options::new(form, move |_, answer| {
            let data = fields.iter().zip(answer.0).map(|(field, value)| (field.key.clone(), stored(field, value)));
            data.collect::<Props>()
        })
    }

    fn check(&self, _: &World, task: &Task) -> Outcome {
        let fields = &self.template().fields;
        let is_known = |key: &Key| fields.iter().any(|field| field.key == *key);
        task.data.keys().try_for_each(|key| STRAY_KEY.with("key", key).unless(is_known(key)))?;
        fields.iter().try_for_each(|field| check_value(field, task.data.get(&field.key).unwrap_or(&Prop::Null)))
    }

    fn salary(&self, _: &Task) -> Gold {
        self.template().salary()
    }

    fn title(&self, _: Sex) -> Option<&str> {
        self.template().title.as_deref()
    }

    fn topics(&self, _: &World, _: Visit, _: &Task) -> Vec<Topic> {
        let topic = |(label, number): (&String, u32)| {
            Topic::new(label, move |world, visit, task| {
                call(world, "on_topic", visit.servant, task, &[json!(visit.player), json!(number)]);
                Ok(())
            })
        };
        self.template().topics.iter().zip(1..).map(topic).collect()
    }

    fn receive(&self, world: &mut World, visit: Visit, task: &Task, item: ItemId) -> Option<Outcome> {
        self.template().takes.contains(&world.item(item).ok()?.template).then(|| {
            call(world, "on_receive", visit.servant, task, &[json!(visit.player), json!(item)]);
            Ok(())
        })
    }

    fn daily(&self, world: &mut World, servant: MobileId, task: &Task) -> Outcome {
        if self.template().polled {
            call(world, "on_poll", servant, task, &[]);
        }
        Ok(())
    }

    fn laid_down(&self, world: &mut World, servant: MobileId, task: &Task, for_good: bool) {
        let (giver, turns) = (Giver { servant, task: task.id }, &mut world.tables.missions.turns);
        let own = turns.range((giver, Key::default())..).take_while(|((other, _), _)| for_good && *other == giver);
        for key in own.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
            turns.remove(&key);
        }
    }
}

fn question(field: &TaskField) -> Field {
    let (options, max_chars) = (field.options.clone(), field.max as usize);
    let kind = match field.kind {
        FieldType::Choice => FieldKind::Choice { options },
        FieldType::Ticks => FieldKind::Ticks { options },
        FieldType::Number => FieldKind::Number { min: field.min.into(), max: field.max.into(), initial: None },
        FieldType::Text => {
            FieldKind::Text { max_chars, initial: String::new(), many_lines: false, may_be_empty: false }
        }
    };
    Field { label: field.label.clone(), kind }
}

fn stored(field: &TaskField, value: Value) -> Prop {
    match value {
        Value::Choice(index) => json!(index + 1),
        Value::Ticks(ticked) => ticked.into_iter().filter_map(|index| field.options.get(index).cloned()).collect(),
        Value::Tick(ticked) => json!(ticked),
        Value::Number(number) => json!(number),
        Value::Text(text) => json!(text),
    }
}

fn check_value(field: &TaskField, value: &Prop) -> Outcome {
    let wrong = |wanted: &str| BAD_VALUE.with("key", &field.key).with("wanted", wanted);
    let number = |min: u64, max: u64| {
        let wrong = wrong(&format!("a number from {min} to {max}"));
        wrong.unless(value.as_u64().is_some_and(|number| (min..=max).contains(&number)))
    };
    match field.kind {
        FieldType::Choice => number(1, field.options.len() as u64),
        FieldType::Number => number(field.min.into(), field.max.into()),
        FieldType::Text => check_text(&field.key, value.as_str().unwrap_or_default(), field.max as usize),
        FieldType::Ticks => {
            let is_option = |ticked: &Prop| field.options.iter().any(|option| ticked == option);
            let fits = value.as_array().is_some_and(|ticked| !ticked.is_empty() && ticked.iter().all(is_option));
            wrong(&format!("one or more of {}", field.options.join(", "))).unless(fits)
        }
    }
}
