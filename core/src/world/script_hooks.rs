//! How a rule tells the scripts of an event, or asks whether they allow something.
//!
//! A question is answered at once, by Lua that can read the world but change nothing that a rule checks. So a rule asks
//! among its other checks, and what it has checked still holds afterwards.

use std::{cell::Cell, rc::Rc};

use serde::Serialize;

use super::World;
use crate::{
    model::{MobileId, Power, Prop, ScriptEvent, ScriptEventSet},
    protocol::{Message, Outcome},
};

/// The scripts' side. `values` are those of the event's fields, in order.
pub trait ScriptListener {
    fn tell(&self, world: &mut World, event: ScriptEvent, values: Vec<Prop>);

    /// Gives the damage that a script wants instead, if one does.
    fn ask(&self, world: &mut World, event: ScriptEvent, values: Vec<Prop>) -> Outcome<Option<u16>>;

    fn commands(&self) -> Vec<Rc<ScriptCommand>>;
}

/// A typed command that a script has added.
pub struct ScriptCommand {
    /// In lower case, and with a `#` if it needs power.
    pub names: Vec<String>,
    pub usage: String,
    pub help: Message,
    pub topic: String,
    pub power: Option<Power>,
    pub needs_life: bool,
    pub run: ScriptCommandFn,
}

/// It is given what was typed after the name.
type ScriptCommandFn = Box<dyn Fn(&mut World, MobileId, &str) -> Outcome>;

#[derive(Default)]
pub struct ScriptHooks {
    /// The events that any script has a hook or a handler for. The scripts keep it up to date.
    pub heard: Rc<Cell<ScriptEventSet>>,
    pub listener: Option<Rc<dyn ScriptListener>>,
}

impl World {
    pub fn connect_scripts(&mut self, hooks: ScriptHooks) {
        self.script_hooks = hooks;
    }

    /// Ask this first where an event's values take work to find.
    pub fn scripts_hear(&self, event: ScriptEvent) -> bool {
        self.script_hooks.heard.get().contains(event)
    }

    /// The scripts hear of it once the rule has returned. `fields` is a tuple.
    pub fn tell_scripts(&mut self, event: ScriptEvent, fields: impl Serialize) {
        if let Some(listener) = self.listener_for(event) {
            listener.tell(self, event, values(fields));
        }
    }

    /// Refused if a script refuses. `fields` is a tuple.
    pub fn ask_scripts(&mut self, event: ScriptEvent, fields: impl Serialize) -> Outcome {
        if let Some(listener) = self.listener_for(event) {
            listener.ask(self, event, values(fields))?;
        }
        Ok(())
    }

    /// The damage as scripts would have it, which is none if one refuses.
    pub fn damage_after_scripts(&mut self, victim: MobileId, by: Option<MobileId>, damage: u16, kind: &str) -> u16 {
        let Some(listener) = self.listener_for(ScriptEvent::BeforeDamage) else { return damage };
        match listener.ask(self, ScriptEvent::BeforeDamage, values((victim, by, damage, kind))) {
            Ok(changed) => changed.unwrap_or(damage),
            Err(_) => 0,
        }
    }

    pub fn script_commands(&self) -> Vec<Rc<ScriptCommand>> {
        self.script_hooks.listener.as_ref().map(|listener| listener.commands()).unwrap_or_default()
    }

    fn listener_for(&self, event: ScriptEvent) -> Option<Rc<dyn ScriptListener>> {
        if self.scripts_hear(event) { self.script_hooks.listener.clone() } else { None }
    }
}

fn values(fields: impl Serialize) -> Vec<Prop> {
    match serde_json::json!(fields) {
        Prop::Array(values) => values,
        only => vec![only],
    }
}
