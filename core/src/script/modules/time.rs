//! The `timer` module.

use std::{rc::Rc, time::Duration};

use mlua::Function;

use super::props;
use crate::{
    model::EntityId,
    script::{
        TIMER_PREFIX,
        api::Module,
        convert::{Data, Seconds},
        runtime::Runtime,
    },
};

const SHORTEST_TIMER: Duration = Duration::from_secs(1);

pub(super) const TIMER: Module = Module {
    name: "timer",
    about: "A function's timer ends at a reload or a restart. An alarm is stored with its creature or item, and lasts.",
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
            |world, (thing, hook, delay, Data(data)): (EntityId, String, Option<Seconds>, Data)| {
                let name = format!("{TIMER_PREFIX}{hook}");
                let at = delay.map(|Seconds(delay)| world.now() + delay.max(SHORTEST_TIMER));
                // Wrapped, so that an alarm with no data still counts against the limit on props.
                props::set(world, thing, &name, at.map(|_| vec![data]).into())?;
                world.set_timer_named(thing, &name, at);
                Ok(())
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
        let is_live = runtime.listeners.borrow().timers.contains(&number);
        let ran = is_live && runtime.logged(runtime.try_start(callback.clone(), ())).is_some();
        if !(ran && repeats && runtime.logged(schedule(runtime, number, delay, callback, true)).is_some()) {
            runtime.listeners.borrow_mut().timers.remove(&number);
        }
    })
}
