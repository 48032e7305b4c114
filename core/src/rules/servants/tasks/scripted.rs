//! Tasks that are written in Lua. A template describes each, and its script is called once the rule has returned.

use std::sync::Arc;

use serde_json::json;

use super::{
    data::check_text,
    kind::{ConversationTopic, TaskKind, TaskListing, TaskOptions},
};
use crate::{
    content::{
        Content,
        tasks::{FieldType, ScriptedTask, TaskField},
    },
    model::{Gold, ItemId, Key, MobileId, Prop, Props, Sex},
    protocol::{Field, FieldKind, Form, Message, Outcome, Value},
    rules::{
        missions::state::MissionGiver,
        servants::{state::Task, turns, visit::ServantVisit},
    },
    world::World,
};

crate::messages! {
    STRAY_KEY("task-unknown-key") = "This task has no \"{ $key }\".";
    BAD_NUMBER("task-bad-number") = "\"{ $key }\" must be a number from { $least } to { $most }.";
    BAD_TICKS("task-bad-ticks") = "\"{ $key }\" must be one or more of { $options }.";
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
    fn listing(&self) -> TaskListing<'_> {
        let ScriptedTask { label, about, for_staff, .. } = self.template();
        TaskListing {
            name: &self.id,
            label: Message::plain(label),
            about: Message::with_hints(about),
            for_staff: *for_staff,
        }
    }

    fn options(&self, _: &World, _: ServantVisit, _: Option<ItemId>) -> TaskOptions {
        let fields = self.template().fields.clone();
        if fields.is_empty() {
            return TaskOptions::none();
        }
        let form = Form { fields: fields.iter().map(question).collect(), ..Form::new(&self.template().label) };
        TaskOptions::new(form, move |_, answer| {
            let data = fields.iter().zip(answer.0).map(|(field, value)| (field.key.clone(), stored(field, value)));
            data.collect::<Props>()
        })
    }

    fn check(&self, _: &World, task: &Task) -> Outcome {
        let fields = &self.template().fields;
        let is_known = |key: &Key| fields.iter().any(|field| field.key == *key);
        for key in task.data.keys() {
            STRAY_KEY.with("key", key).unless(is_known(key))?;
        }
        for field in fields {
            check_value(field, task.data.get(&field.key).unwrap_or(&Prop::Null))?;
        }
        Ok(())
    }

    fn salary(&self, _: &Task) -> Gold {
        self.template().salary()
    }

    fn title(&self, _: Sex) -> Option<Message> {
        self.template().title.as_deref().map(Message::plain)
    }

    fn topics(&self, _: &World, _: ServantVisit, _: &Task) -> Vec<ConversationTopic> {
        let topic = |(label, number): (&String, u32)| {
            ConversationTopic::new(label, move |world, visit, task| {
                call(world, "on_topic", visit.servant, task, &[json!(visit.player), json!(number)]);
                Ok(())
            })
        };
        self.template().topics.iter().zip(1..).map(topic).collect()
    }

    fn receive(&self, world: &mut World, visit: ServantVisit, task: &Task, item: ItemId) -> Option<Outcome> {
        if !self.template().takes.contains(&world.item(item).ok()?.template) {
            return None;
        }
        call(world, "on_receive", visit.servant, task, &[json!(visit.player), json!(item)]);
        Some(Ok(()))
    }

    fn daily(&self, world: &mut World, servant: MobileId, task: &Task) -> Outcome {
        if self.template().polled {
            call(world, "on_poll", servant, task, &[]);
        }
        Ok(())
    }

    fn on_removed(&self, world: &mut World, servant: MobileId, task: &Task, for_good: bool) {
        if for_good {
            turns::forget(world, MissionGiver { servant, task: task.id });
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
    let number = |min: u64, max: u64| {
        let wrong = BAD_NUMBER.with("key", &field.key).with("least", min).with("most", max);
        wrong.unless(value.as_u64().is_some_and(|number| (min..=max).contains(&number)))
    };
    match field.kind {
        FieldType::Choice => number(1, field.options.len() as u64),
        FieldType::Number => number(field.min.into(), field.max.into()),
        FieldType::Text => check_text(&field.key, value.as_str().unwrap_or_default(), field.max as usize),
        FieldType::Ticks => {
            let is_option = |ticked: &Prop| field.options.iter().any(|option| ticked == option);
            let fits = value.as_array().is_some_and(|ticked| !ticked.is_empty() && ticked.iter().all(is_option));
            BAD_TICKS.with("key", &field.key).with("options", field.options.join(", ")).unless(fits)
        }
    }
}
