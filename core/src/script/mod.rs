//! The shard's Lua scripts. Lua calls the rules; the rules never call Lua. The simulation asks a script its questions
//! before a rule runs, and gives it notices afterwards.

mod api;
mod budget;
mod checks;
mod convert;
mod modules;
mod notices;
mod reference;
mod runtime;

use std::{cell::RefCell, rc::Rc};

use itertools::Itertools;
use mlua::{MultiValue, Table, Value};
pub use reference::{editor_stubs, manual};
use runtime::Runtime;

use crate::{
    content::{Content, ContentResult},
    model::{EntityId, ItemId, MobileId, Skill, words},
    protocol::{Event, Message},
    rules::{module::MenuItem, skills},
    world::{GameEvent, ScriptCall, VIEW_RANGE, World},
};

/// An alarm of a script is named by this and the hook that it calls. Its data is the prop of the same name.
const TIMER_PREFIX: &str = "timer.";
const MAX_MENU_ENTRIES: usize = 20;
const MAX_PRINTED_CHARS: usize = 4000;

pub struct Scripts(Rc<Runtime>);

impl Scripts {
    /// Runs every script once, so that a broken one is found now.
    pub fn load(world: &Rc<RefCell<World>>, content: &Content) -> ContentResult<Scripts> {
        let runtime = Runtime::load(world, content, modules::ALL)?;
        checks::all(&runtime, content).map(|()| Scripts(runtime))
    }

    pub fn notice(&self, event: &GameEvent) {
        notices::give(&self.0, event);
    }

    pub fn call(&self, ScriptCall { module, function, args }: ScriptCall) {
        match self.0.function_of(&module, &function) {
            Some(function) => {
                drop(self.0.start(function, args.into_iter().map(convert::Data).collect::<mlua::Variadic<_>>()))
            }
            None => tracing::error!("the script {module} has no function {function}"),
        }
    }

    /// A command or a timer has ended, and the next gets a fresh budget.
    pub fn rest(&self) {
        self.0.budget.rest();
    }

    pub fn run_timer(&self, entity: EntityId, timer: &str) {
        let Some(hook) = timer.strip_prefix(TIMER_PREFIX) else { return };
        let data = self.0.with_world(|world| modules::props::take(world, entity, timer));
        self.0.notify(entity, hook, (entity, data.map(convert::Data)));
    }

    /// Whether the creature's script used its turn.
    pub fn think(&self, creature: MobileId) -> bool {
        self.0.has_hook("on_think") && self.0.ask(creature.into(), "on_think", creature) == Some(Value::Boolean(true))
    }

    /// An item's `on_use` takes the click unless it returns false.
    pub fn use_thing(&self, thing: EntityId, user: MobileId) -> bool {
        let Some(on_use) = self.0.hook(thing, "on_use") else { return false };
        self.0.start(on_use, (thing, user)) != Some(Value::Boolean(false))
    }

    pub fn use_skill(&self, skill: Skill, user: MobileId) -> bool {
        let Some(on_use) = self.0.function_of(&format!("skills.{}", skill.key()), "on_use") else { return false };
        if let Some(delay) = self.0.start(on_use, user).as_ref().and_then(convert::span) {
            self.0.with_world(|world| skills::hold(world, user, delay).ok());
        }
        true
    }

    /// Whether the receiver's script has dealt with the item. What it has not moved or used stays with the giver.
    pub fn receive(&self, receiver: MobileId, giver: MobileId, item: ItemId) -> bool {
        self.0.ask(receiver.into(), "on_drag_drop", (receiver, giver, item)) == Some(Value::Boolean(true))
    }

    pub fn menu(&self, target: EntityId, player: MobileId) -> Vec<MenuItem> {
        let Some(Value::Table(entries)) = self.0.ask(target, "on_context_menu", (target, player)) else {
            return Vec::new();
        };
        let item = |entry: mlua::Result<Table>| {
            let entry = entry?;
            let (id, runtime): (String, _) = (entry.raw_get("id")?, self.0.handle());
            let range = entry.raw_get::<Option<u16>>("range")?.unwrap_or(VIEW_RANGE);
            Ok(MenuItem::new(entry.raw_get::<Message>("label")?, range, move |world| {
                runtime.later(world, move |runtime| {
                    runtime.notify(target, "on_context_menu_select", (target, player, id))
                });
                Ok(())
            }))
        };
        entries.sequence_values().take(MAX_MENU_ENTRIES).filter_map(|entry| self.0.logged(item(entry))).collect()
    }

    /// Runs an expression or statements for `#lua`, and tells the player what came of it.
    pub fn evaluate(&self, player: MobileId, code: &str) {
        let compile =
            |body: String| self.0.lua.load(format!("local me, it = ... {body}")).set_name("=#lua").into_function();
        let it = self.0.with_world(|world| world.online_state(player).ok()?.it);
        let chunk = compile(format!("return {code}")).or_else(|_| compile(code.to_owned()));
        let printed = |values: MultiValue| {
            if values.is_empty() { "Done.".to_owned() } else { values.iter().map(convert::printed).join(", ") }
        };
        let line =
            |text: String| Message::plain(words::clean_line(&text).chars().take(MAX_PRINTED_CHARS).collect::<String>());
        self.0.reader.set(Some(player));
        let result = chunk.and_then(|chunk| self.0.try_start(chunk, (player, it)));
        self.0.reader.set(None);
        let event = match result {
            Ok(values) => Event::Notice(line(printed(values)).into()),
            Err(error) => Event::Refused(line(runtime::cause(&error)).into()),
        };
        self.0.with_world(|world| world.send(player, event));
    }
}
