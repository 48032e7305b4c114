//! The `timer` module.

use std::{rc::Rc, time::Duration};

use mlua::Function;

use crate::{
    model::{EntityId, Prop, ScriptTimerData},
    protocol::Outcome,
    script::{
        api::Module,
        convert::{PlainData, Seconds},
        runtime::{Runtime, SHORTEST_WAIT},
    },
    world::World,
};

crate::messages! {
    TOO_MANY("lua-too-many-alarms") = "A thing keeps { $most } alarms at most, with names of up to { $bytes } bytes.";
}

/// A script's stored timer is named by this and the hook that it calls, so that it cannot be taken for a rule's.
const NAME_PREFIX: &str = "timer.";
const MAX_STORED_TIMERS: usize = 100;
const MAX_HOOK_BYTES: usize = 64;

pub(super) const TIMER: Module = Module {
    name: "timer",
    about: "A function's timer ends at a restart. An alarm is stored with its creature or item, and lasts. \
            No timer, alarm or `wait` ends before the next tick, 50 ms later.",
    define: |api| {
        api.function(
            "after(seconds: number, callback: Callback): integer",
            "Calls a function once, and returns the timer's number.",
            |runtime, (Seconds(delay), callback)| set(runtime, delay, callback, false),
        )?;
        api.function(
            "every(seconds: number, callback: Callback): integer",
            "Calls a function again and again, until it fails or is cancelled.",
            |runtime, (Seconds(delay), callback)| set(runtime, delay, callback, true),
        )?;
        api.function("cancel(timer: integer): boolean", "Stops a timer.", |runtime, number: u32| {
            Ok(runtime.listeners.borrow_mut().timers.remove(&number))
        })?;
        api.action(
            "alarm(thing: EntityId, hook: string, seconds?: number, data?: PlainData): boolean",
            "Has the thing's script get `hook(thing, data)` later. With no seconds it cancels that alarm.",
            |world, (thing, hook, delay, PlainData(data)): (EntityId, String, Option<Seconds>, PlainData)| match delay {
                Some(Seconds(delay)) => set_stored(world, thing, &hook, delay, data),
                None => cancel_stored(world, thing, &hook),
            },
        )
    },
};

fn set(runtime: &Rc<Runtime>, delay: Duration, callback: Function, repeats: bool) -> mlua::Result<u32> {
    let number = runtime.listeners.borrow_mut().next_number();
    schedule(runtime, number, delay, callback, repeats)?;
    runtime.listeners.borrow_mut().timers.insert(number);
    Ok(number)
}

fn schedule(
    runtime: &Rc<Runtime>,
    number: u32,
    delay: Duration,
    callback: Function,
    repeats: bool,
) -> mlua::Result<()> {
    runtime.after(delay, move |runtime| {
        if !runtime.listeners.borrow().timers.contains(&number) {
            return;
        }
        // A round that has begun may finish after a reload, though the next one does not come.
        let is_from_load = runtime.generation.is_from_load() && !repeats;
        let returned = runtime.generation.run_timer(is_from_load, || runtime.start(callback.clone(), ()));
        if returned.is_some() && repeats {
            let again = schedule(runtime, number, delay, callback.clone(), true);
            if runtime.report_if_error(&callback, again).is_some() {
                return;
            }
        }
        runtime.listeners.borrow_mut().timers.remove(&number);
    })
}

fn timer_data(world: &mut World, thing: EntityId) -> Outcome<&mut ScriptTimerData> {
    Ok(match thing {
        EntityId::Mobile(id) => &mut world.mobile_mut(id)?.script_timer_data,
        EntityId::Item(id) => &mut world.item_mut(id)?.details_mut().script_timer_data,
    })
}

fn set_stored(world: &mut World, thing: EntityId, hook: &str, delay: Duration, data: Prop) -> Outcome {
    let stored = timer_data(world, thing)?;
    let has_room = stored.contains_key(hook) || (stored.len() < MAX_STORED_TIMERS && hook.len() <= MAX_HOOK_BYTES);
    TOO_MANY.with("most", MAX_STORED_TIMERS).with("bytes", MAX_HOOK_BYTES).unless(has_room)?;
    stored.insert(hook.into(), data);
    let at = world.now() + delay.max(SHORTEST_WAIT);
    world.set_timer_named(thing, &format!("{NAME_PREFIX}{hook}"), Some(at));
    Ok(())
}

fn cancel_stored(world: &mut World, thing: EntityId, hook: &str) -> Outcome {
    timer_data(world, thing)?.remove(hook);
    world.set_timer_named(thing, &format!("{NAME_PREFIX}{hook}"), None);
    Ok(())
}

/// Calls the hook of a stored timer that is due.
pub fn run_stored(runtime: &Rc<Runtime>, thing: EntityId, name: &str) {
    let Some(hook) = name.strip_prefix(NAME_PREFIX) else { return };
    let Ok(data) = runtime.run_rule(|world| Ok(timer_data(world, thing)?.remove(hook))) else { return };
    let Some(script) = runtime.scripts_of(thing).into_iter().next() else {
        return runtime.report(format!("an alarm of {thing} calls {hook}, but its template has no script_id"));
    };
    let Some(function) = runtime.hook(thing, hook) else {
        return runtime.report_missing_function(&script, hook);
    };
    runtime.start(function, (thing, data.map(PlainData)));
}
