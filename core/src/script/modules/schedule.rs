//! The `schedule` and `world_event` modules.

use std::time::Duration;

use mlua::{Error, FromLua, Lua, Table, Value};
use serde_json::json;

use crate::{
    model::{EntityId, Key},
    rules::schedules::{
        self,
        state::{ScheduledCall, Timing},
    },
    script::{
        api::Module,
        convert::{Name, PlainData, Seconds},
        runtime::Runtime,
    },
};

const SHORTEST_SPAN: Duration = Duration::from_secs(1);
const MAX_TIMES: usize = 48;

pub(super) const SCHEDULE: Module = Module {
    name: "schedule",
    about: "Calls that are stored with the world, and so outlast a reload and a restart. See [events](events.md).",
    define: |api| {
        api.function(
            "set(name: string, plan: Schedule): boolean, string?",
            "Sets the schedule of that name. One that repeats keeps its count if its timing is unchanged.",
            |runtime, (Name(name), Plan(timing, call)): (Name, Plan)| {
                if !runtime.generation.is_loading() && runtime.function_of(&call.script, &call.function).is_none() {
                    return Err(Error::runtime(no_such_function(&call)));
                }
                let refusal = runtime.run_rule(|world| schedules::set_call(world, &name, timing, call)).err();
                Ok((refusal.is_none(), refusal.map(|failure| failure.message().to_string())))
            },
        )?;
        api.change(
            "cancel(name: string): boolean",
            "Ends a schedule. True if there was one.",
            |world, name: String| Ok(schedules::cancel_call(world, &name)),
        )?;
        api.getter("due_in(name: string): number?", "The seconds until its next call.", |world, name: String| {
            Ok(schedules::wait_for_call(world, &name).map(|wait| wait.as_secs_f64()))
        })?;
        api.getter("names(): string[]", "Those of all schedules.", |world, ()| {
            Ok(schedules::calls(world).map(|(name, _)| name.clone()).collect::<Vec<_>>())
        })
    },
};

pub(super) const WORLD_EVENT: Module = Module {
    name: "world_event",
    about: "Invasions, fairs and the like, by the ids of their `[[event]]` templates. See [events](events.md).",
    define: |api| {
        api.action("start(event: string): boolean, string?", "Starts it now.", |world, event: String| {
            schedules::start_event(world, &event)
        })?;
        api.action(
            "stop(event: string): boolean, string?",
            "Stops it, cancels its schedules and clears away what it adopted.",
            |world, event: String| schedules::stop_event(world, &event),
        )?;
        api.getter(
            "is_running(event: string): boolean",
            "Whether it has started and not stopped.",
            |world, event: String| Ok(schedules::is_running(world, &event)),
        )?;
        api.getter("list(): WorldEventSummary[]", "All events, running or not.", |world, ()| {
            let seconds = |span: Option<Duration>| span.map(|span| span.as_secs_f64());
            let summaries = schedules::list_events(world).into_iter().map(|event| {
                json!({
                    "id": event.id, "name": event.name, "is_running": event.is_running,
                    "starts_in": seconds(event.starts_in), "ends_in": seconds(event.ends_in),
                })
            });
            Ok(summaries.collect::<Vec<_>>())
        })?;
        api.action(
            "adopt(event: string, thing: EntityId?): boolean, string?",
            "Has a wild creature, or an item and its contents, removed when the event stops.",
            |world, (event, thing): (String, EntityId)| schedules::adopt(world, &event, thing),
        )?;
        api.getter(
            "creatures(event: string): MobileId[]",
            "Those that it has adopted and that are still alive and wild.",
            |world, event: String| Ok(schedules::creatures(world, &event)),
        )
    },
};

/// Once the scripts are loaded: a schedule whose function they do not have could only fail, so it ends now.
pub fn cancel_orphans(runtime: &Runtime) {
    let calls: Vec<(Key, ScheduledCall)> =
        runtime.with_world(|world| schedules::calls(world).map(|(name, call)| (name.clone(), call.clone())).collect());
    for (name, call) in calls {
        if runtime.function_of(&call.script, &call.function).is_none() {
            runtime.with_world(|world| schedules::cancel_call(world, &name));
            runtime.report(format!("the schedule {name} is cancelled: {}", no_such_function(&call)));
        }
    }
}

fn no_such_function(call: &ScheduledCall) -> String {
    format!("scripts/{}.lua returns no function {}", call.script.replace('.', "/"), call.function)
}

struct Plan(Timing, ScheduledCall);

impl FromLua for Plan {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Plan> {
        let table = Table::from_lua(value, lua)?;
        let timing = match (table.raw_get("after")?, table.raw_get("every")?, table.raw_get("at")?) {
            (Some(Seconds(span)), None, Value::Nil) => Timing::After(long_enough("after", span)?),
            (None, Some(Seconds(span)), Value::Nil) => Timing::Every(long_enough("every", span)?),
            (None, None, at) if !at.is_nil() => wall_timing(at, lua)?,
            _ => return Err(Error::runtime("a schedule has one of after, every and at")),
        };
        let call = table.raw_get::<String>("call")?.replace('/', ".");
        let Some((script, function)) = call.rsplit_once('.') else {
            return Err(Error::runtime("call names a script and its function, as in \"events.invasion.wave\""));
        };
        let (PlainData(data), event) = (table.raw_get("data")?, table.raw_get::<Option<String>>("event")?);
        let call =
            ScheduledCall { script: script.into(), function: function.into(), data, event: event.map(Key::from) };
        Ok(Plan(timing, call))
    }
}

fn long_enough(key: &str, span: Duration) -> mlua::Result<Duration> {
    if span < SHORTEST_SPAN {
        return Err(Error::runtime(format!("{key} must be 1 second or more, not {}", span.as_secs_f64())));
    }
    Ok(span)
}

fn wall_timing(at: Value, lua: &Lua) -> mlua::Result<Timing> {
    let written = if at.is_table() { Vec::from_lua(at, lua)? } else { vec![String::from_lua(at, lua)?] };
    if written.len() > MAX_TIMES {
        return Err(Error::runtime(format!("at may list {MAX_TIMES} times")));
    }
    let patterns = written.iter().map(|text| text.parse()).collect::<Result<_, String>>();
    patterns.map(Timing::At).map_err(Error::runtime)
}
