//! The shard's Lua scripts. Lua calls the rules, and hears of events once they have returned. While a rule is running,
//! Lua runs only to answer its question, and cannot change the world.

mod api;
mod arguments;
mod budget;
mod charges;
mod checks;
mod convert;
mod dispatch;
mod errors;
mod events;
mod generation;
mod loading;
mod modules;
mod reference;
mod runtime;
mod target_kinds;
mod types;
mod unknown_calls;
mod usage;

use std::rc::Rc;

use convert::PlainData;
use itertools::Itertools;
use mlua::{FromLua, Function, Lua, Table, Value, Variadic};
use modules::timer;
pub use reference::{editor_stubs, manual};
pub use runtime::RuleCallbacks;
use runtime::Runtime;

use crate::{
    model::{EntityId, ItemId, MobileId, Skill},
    protocol::{Event, Message},
    rules::{module::MenuItem, skills},
    world::{GameEvent, ScriptCall, VIEW_RANGE},
};

crate::messages! {
    DONE("lua-done") = "Done.";
}

const MAX_MENU_ENTRIES: usize = 20;

pub struct Scripts(Rc<Runtime>);

impl Scripts {
    pub fn notice(&self, event: &GameEvent) {
        events::deliver(&self.0, event);
    }

    pub fn call(&self, ScriptCall { module, function, args, is_optional }: ScriptCall) {
        if let Some(function) = self.0.function_of(&module, &function) {
            self.0.start(function, args.into_iter().map(PlainData).collect::<Variadic<_>>());
        } else if !is_optional {
            self.0.report_missing_function(&module, &function);
        }
    }

    /// A command or a timer has ended, and the next gets a fresh budget.
    pub fn rest(&self) {
        self.0.budget.begin_action();
        self.rest_earlier_code();
    }

    /// A stored timer that no rule module knows is due.
    pub fn run_timer(&self, entity: EntityId, name: &str) {
        timer::run_stored(&self.0, entity, name);
    }

    /// Whether the creature's script used its turn.
    pub fn think(&self, creature: MobileId) -> bool {
        if !self.0.has_hook("on_think") {
            return false;
        }
        let hooks = self.0.hooks(creature.into(), "on_think");
        let takes_turn =
            |hook| self.0.report_if_error(hook, self.0.call_now(hook, creature)) == Some(Value::Boolean(true));
        hooks.iter().any(takes_turn)
    }

    /// An item's `on_use` takes the click unless it returns false.
    pub fn use_thing(&self, thing: EntityId, user: MobileId) -> bool {
        let Some(on_use) = self.0.hook(thing, "on_use") else { return false };
        let returned = self.0.start(on_use, (thing, user)).unwrap_or_default();
        returned.front() != Some(&Value::Boolean(false))
    }

    /// Whether a script has that skill.
    pub fn use_skill(&self, skill: Skill, user: MobileId) -> bool {
        let Some(on_use) = self.0.function_of(&format!("skills.{}", skill.key()), "on_use") else { return false };
        let returned = self.0.start(on_use, user).unwrap_or_default();
        if let Some(delay) = returned.front().and_then(convert::span) {
            self.0.with_world(|world| {
                let held = skills::hold(world, user, delay);
                world.allow_refusal(held);
            });
        }
        true
    }

    /// Whether the receiver's script has dealt with the item. What it has not moved or used stays with the giver.
    pub fn receive(&self, receiver: MobileId, giver: MobileId, item: ItemId) -> bool {
        self.0.ask(receiver.into(), "on_drag_drop", (receiver, giver, item)) == Some(Value::Boolean(true))
    }

    pub fn menu(&self, target: EntityId, player: MobileId) -> Vec<MenuItem> {
        let Some(hook) = self.0.hook(target, "on_context_menu") else { return Vec::new() };
        let Some(Value::Table(entries)) = self.0.ask(target, "on_context_menu", (target, player)) else {
            return Vec::new();
        };
        if entries.raw_len() > MAX_MENU_ENTRIES {
            let error = mlua::Error::runtime(format!("a menu may have {MAX_MENU_ENTRIES} entries"));
            self.0.report_if_error::<()>(&hook, Err(error));
        }
        let mut items = Vec::new();
        for entry in entries.sequence_values::<Value>().take(MAX_MENU_ENTRIES) {
            let entry = entry.and_then(|entry| {
                arguments::check_named(&self.0, "a menu entry", "MenuEntry", &entry)?;
                MenuEntry::from_lua(entry, &self.0.lua)
            });
            let Some(MenuEntry { id, label, range }) = self.0.report_if_error(&hook, entry) else { continue };
            let runtime = self.0.handle();
            items.push(MenuItem::new(label, range, move |world| {
                runtime.later(world, move |runtime| {
                    runtime.notify(target, "on_context_menu_select", (target, player, id));
                });
                Ok(())
            }));
        }
        items
    }

    /// Runs an expression or statements for `#lua`, and tells the player what came of it.
    pub fn evaluate(&self, player: MobileId, code: &str) {
        self.0.with_typist(Some(player), || {
            let chunk = match self.compile(&format!("return {code}")).or_else(|_| self.compile(code)) {
                Ok(chunk) => chunk,
                Err(error) => return self.0.report(errors::cause(&error)),
            };
            let it = self.0.with_world(|world| world.online_state(player).ok()?.it);
            let Some(values) = self.0.start(chunk, (player, it)) else { return };
            let printed = values.iter().map(convert::printed).join(", ");
            let answer = if values.is_empty() { DONE.text() } else { errors::shown(&printed) };
            self.0.with_world(|world| world.send(player, Event::Notice(answer)));
        });
    }

    fn compile(&self, typed: &str) -> mlua::Result<Function> {
        self.0.lua.load(format!("local me, it = ... {typed}")).set_name("=#lua").into_function()
    }
}

/// One of what `on_context_menu` returns.
struct MenuEntry {
    id: String,
    label: Message,
    range: u16,
}

impl FromLua for MenuEntry {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<MenuEntry> {
        let entry = Table::from_lua(value, lua)?;
        let range = entry.raw_get::<Option<u16>>("range")?.unwrap_or(VIEW_RANGE);
        Ok(MenuEntry { id: entry.raw_get("id")?, label: entry.raw_get("label")?, range })
    }
}
