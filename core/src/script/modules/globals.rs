//! The global functions, the dice and `events`.

use itertools::Itertools;
use mlua::{Error, Function, MultiValue, Table};
use strum::IntoEnumIterator;

use crate::{
    model::{ScriptEvent, words},
    rules::speech::keywords::Keyword,
    script::{api::Module, convert, errors, runtime::EventHandler},
};

const MAX_HANDLERS: usize = 1000;
const MAX_LOGGED_CHARS: usize = 2000;
/// What a line of the log is charged, in steps.
const PRINT_STEPS: u64 = 1000;
/// What adding or removing a handler is charged.
const HANDLER_STEPS: u64 = 100;

pub(super) const GLOBALS: Module = Module {
    name: "",
    about: "A script has these besides Lua's `string`, `table`, `math`, `utf8`, `bit32` and `coroutine`.",
    define: |api| {
        api.harmless(|api| {
            api.function(
                "require(name: string): any",
                "What a script under `scripts/` returns: `require(\"common.creature\")`.",
                |runtime, name: String| runtime.require(&name),
            )?;
            api.function(
                "print(...: any)",
                "Writes a line to the server's log, or under `#lua` to the console.",
                |runtime, values: MultiValue| {
                    runtime.budget.spend(PRINT_STEPS)?;
                    let line: String =
                        values.iter().take(20).map(convert::printed).join(" ").chars().take(MAX_LOGGED_CHARS).collect();
                    match runtime.typist.get() {
                        Some(typist) => runtime.with_world(|world| world.tell(typist, errors::shown(&line).into())),
                        None => tracing::info!(target: "script", "{}", words::clean_line(&line)),
                    }
                    Ok(())
                },
            )
        })?;
        api.value(
            "wait(seconds: number)",
            "Parks this handler. After a reload it wakes on the old code, and after a restart never.",
            |runtime| runtime.lua.globals().get::<Table>("coroutine")?.get("yield"),
        )?;
        api.names("SpeechKeywordType", Keyword::iter().map(|keyword| (keyword.into(), keyword as u16)))
    },
};

pub(super) const MATH: Module = Module {
    name: "math",
    about: "Chance comes from the world's dice, so that a seed gives the same game.",
    define: |api| {
        api.harmless(|api| {
            api.function(
                "random(low?: integer, high?: integer): number",
                "As in standard Lua.",
                |runtime, bounds: (Option<i64>, Option<i64>)| {
                    let range = match bounds {
                        (Some(low), Some(high)) => low..=high,
                        (Some(high), None) => 1..=high,
                        (None, _) => return Ok(runtime.with_world(|world| world.dice.roll(0.0..=1.0_f64.next_down()))),
                    };
                    if range.is_empty() {
                        return Err(Error::runtime("the interval is empty"));
                    }
                    Ok(runtime.with_world(|world| world.dice.roll(range)) as f64)
                },
            )?;
            api.function("randomseed(...: any)", "Does nothing: `--seed` seeds the dice.", |_, ()| Ok(()))
        })
    },
};

pub(super) const EVENTS: Module = Module {
    name: "events",
    about: "What happens anywhere in the world. A handler gets one table, with [the fields of its event](#events-and-hooks).",
    define: |api| {
        api.function(
            "on(name: string, handler: EventHandler): integer",
            "Adds a handler, and returns its number.",
            |runtime, (name, handler): (String, Function)| {
                runtime.budget.spend(HANDLER_STEPS)?;
                let Ok(event) = name.parse::<ScriptEvent>() else {
                    let names = ScriptEvent::iter().map(ScriptEvent::name).join(", ");
                    return Err(Error::runtime(format!("there is no event \"{name}\"; there are {names}")));
                };
                let mut listeners = runtime.listeners.borrow_mut();
                if listeners.handlers.len() >= MAX_HANDLERS {
                    return Err(Error::runtime(format!("scripts may have {MAX_HANDLERS} event handlers at once")));
                }
                let number = listeners.next_number();
                listeners
                    .handlers
                    .insert(number, EventHandler { event, function: handler, typist: runtime.typist.get() });
                drop(listeners);
                runtime.find_heard_events();
                Ok(number)
            },
        )?;
        api.function("off(handler: integer): boolean", "Removes a handler.", |runtime, number: u32| {
            runtime.budget.spend(HANDLER_STEPS)?;
            let removed = runtime.listeners.borrow_mut().handlers.remove(&number);
            runtime.find_heard_events();
            Ok(removed.is_some())
        })
    },
};
