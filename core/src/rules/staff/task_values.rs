//! `#task`: reading a servant's tasks value by value, and changing one.

use crate::{
    model::{MobileId, Prop, Props, Quality, words},
    protocol::{Outcome, Report},
    rules::{
        naming,
        servants::{self, duties, state::Task, tasks},
        verb::{self, HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    IDLE("staff-task-idle") = "{ $servant } has no tasks.";
    NO_SUCH_TASK("staff-task-unknown") = "{ $servant } has no task \"{ $task }\".";
    SEVERAL("staff-task-several") = "{ $servant } has several of those. Give the number of the one that you mean.";
    NO_SUCH_LINE("staff-task-no-such-line") = "That task has no line { $line }.";
    BAD_QUALITY("staff-task-bad-quality") = "Quality is from 1 to 100.";
    CHANGED("staff-task-changed") = "Task { $task } of { $servant } now has { $key } = { $value }.";
    TITLE("staff-task-title") = "The tasks of { $servant }";
    TASK_COLUMN("staff-task-task-column") = "Task";
    KEY_COLUMN("staff-task-key-column") = "Key";
    VALUE_COLUMN("staff-task-value-column") = "Value";
}

const QUALITY: &str = "quality";
const SHOWN_CHARS: usize = 60;

pub(super) static VERBS: &[Verb] = &[HelpTopic::STAFF.verb(
    &["#task", "#tasks"],
    "#task SERVANT [TASK KEY VALUE]",
    "Changes one value of one task, named by its number or its type. With only a servant, it lists them.",
    task,
)];

fn task(world: &mut World, player: MobileId, input: VerbInput) -> Outcome {
    let (name, rest) = input.first()?;
    let servant = naming::mobile(world, player, name.text, |_, it| it.servant.is_some())?;
    if rest.is_empty() {
        return list(world, player, servant);
    }
    let (which, rest) = rest.first()?;
    let (key, value) = rest.first()?;
    input.misused().when(value.is_empty())?;

    let (mut task, key) = (named(world, servant, which)?, key.text.to_lowercase());
    set(&mut task, &key, value.text)?;
    tasks::kind(world, &task.kind)?.check(world, &task)?;
    let id = task.id;
    duties::change(world, servant, |tasks| {
        if let Some(held) = tasks.iter_mut().find(|held| held.id == id) {
            *held = task;
        }
    })?;
    let news = CHANGED.with("task", id).with("servant", world.definite_name(servant));
    world.tell(player, news.with("key", key).with("value", value.text));
    Ok(())
}

fn named(world: &World, servant: MobileId, which: VerbInput) -> Outcome<Task> {
    let is_meant = |task: &&Task| which.is(&task.kind) || which.is(&task.id.to_string());
    let name = world.definite_name(servant);
    match servants::record(world, servant)?.tasks().iter().filter(is_meant).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        [] => Err(NO_SUCH_TASK.with("servant", name).with("task", which.text).into()),
        _ => Err(SEVERAL.with("servant", name).into()),
    }
}

/// `2.price` is the price of the second line.
fn set(task: &mut Task, key: &str, typed: &str) -> Outcome {
    let (quality, values, key) = match key.split_once('.') {
        None => (&mut task.quality, &mut task.data, key),
        Some((number, key)) => {
            let line = verb::number::<usize>(number)?.checked_sub(1).and_then(|index| task.lines.get_mut(index));
            let line = line.ok_or_else(|| NO_SUCH_LINE.with("line", number))?;
            (&mut line.quality, &mut line.terms, key)
        }
    };
    if key == QUALITY {
        *quality = Quality::try_from(verb::number::<i64>(typed)?).map_err(|_| BAD_QUALITY)?;
    } else {
        values.insert(key.into(), read_value(values.get(key), typed));
    }
    Ok(())
}

/// What is a text stays one, and needs no quotes. Anything else is read as TOML, if it is that.
fn read_value(old: Option<&Prop>, typed: &str) -> Prop {
    match typed.parse::<toml::Value>() {
        Ok(value) if value.is_str() || !old.is_some_and(Prop::is_string) => serde_json::json!(value),
        _ => typed.into(),
    }
}

fn list(world: &mut World, player: MobileId, servant: MobileId) -> Outcome {
    let mut rows = Vec::new();
    for task in servants::record(world, servant)?.tasks() {
        let mut values = values_of("", task.quality, &task.data);
        for (index, line) in task.lines.iter().enumerate() {
            values.extend(values_of(&format!("{}.", index + 1), line.quality, &line.terms));
        }
        rows.extend(values.into_iter().map(|(key, value)| [format!("{} {}", task.id, task.kind), key, value]));
    }
    let name = world.definite_name(servant);
    IDLE.with("servant", &name).when(rows.is_empty())?;
    let report = Report::new(TITLE.with("servant", name)).table([TASK_COLUMN, KEY_COLUMN, VALUE_COLUMN], rows);
    world.show_report(player, report);
    Ok(())
}

fn values_of(prefix: &str, quality: Quality, values: &Props) -> Vec<(String, String)> {
    let mut shown = vec![(format!("{prefix}{QUALITY}"), quality.to_string())];
    for (key, value) in values {
        shown.push((format!("{prefix}{key}"), words::opening(&value.to_string(), SHOWN_CHARS)));
    }
    shown
}
