//! Takes an event or a question to the hooks of the things concerned, and then to the handlers of `events.on`.

use std::rc::Rc;

use mlua::{Error, FromLua, Function, MultiValue, Value, Variadic};

use super::{
    convert::{self, PlainData},
    runtime::{Runtime, RuntimeHandle},
};
use crate::{
    model::{EntityId, MobileId, Prop, ScriptEvent, script_events::EventDefinition},
    protocol::{Message, Outcome},
    world::{ScriptCommand, ScriptListener, World},
};

crate::messages! {
    REFUSED("lua-refused") = "You cannot do that now.";
}

/// A function that wants an event.
struct Receiver {
    function: Function,
    typist: Option<MobileId>,
    /// For a hook, its thing and the fields that follow. A handler gets one table instead.
    hook: Option<(EntityId, Vec<&'static str>)>,
}

/// An event's values by the names of their fields.
type Fields = serde_json::Map<String, Prop>;

enum Verdict {
    Allow,
    Damage(u16),
    Refuse(Message),
}

impl ScriptListener for RuntimeHandle {
    fn tell(&self, world: &mut World, event: ScriptEvent, values: Vec<Prop>) {
        self.later(world, move |runtime| publish(runtime, event, values));
    }

    fn ask(&self, world: &mut World, event: ScriptEvent, values: Vec<Prop>) -> Outcome<Option<u16>> {
        let Ok(runtime) = self.get() else { return Ok(None) };
        runtime.with_lent_world(world, || ask(&runtime, event, values)).unwrap_or(Ok(None))
    }

    fn commands(&self) -> Vec<Rc<ScriptCommand>> {
        self.get().map(|runtime| runtime.commands.borrow().clone()).unwrap_or_default()
    }
}

pub(super) fn publish(runtime: &Rc<Runtime>, event: ScriptEvent, values: Vec<Prop>) {
    let fields = named(&event.definition(), values);
    for receiver in receivers(runtime, event, &fields) {
        let arguments = receiver.arguments(&fields);
        runtime.with_typist(receiver.typist, || runtime.start(receiver.function, arguments));
    }
}

/// The first refusal settles it. A function that fails is a fault, and refuses nothing.
fn ask(runtime: &Runtime, event: ScriptEvent, values: Vec<Prop>) -> Outcome<Option<u16>> {
    let mut fields = named(&event.definition(), values);
    let mut changed_damage = None;
    for receiver in receivers(runtime, event, &fields) {
        let verdict = runtime.with_typist(receiver.typist, || {
            let returned = runtime.call_now(&receiver.function, receiver.arguments(&fields));
            runtime.report_if_error(&receiver.function, returned.and_then(|values| verdict(runtime, event, values)))
        });
        match verdict {
            None | Some(Verdict::Allow) => {}
            Some(Verdict::Refuse(why)) => return Err(why.into()),
            Some(Verdict::Damage(damage)) => {
                fields.insert("damage".to_owned(), damage.into());
                changed_damage = Some(damage);
            }
        }
    }
    Ok(changed_damage)
}

fn verdict(runtime: &Runtime, event: ScriptEvent, mut returned: MultiValue) -> mlua::Result<Verdict> {
    let answer = returned.pop_front().unwrap_or(Value::Nil);
    if event == ScriptEvent::BeforeDamage
        && let Some(damage) = convert::number(&answer)
    {
        let wrong = || Error::runtime(format!("before_damage must return whole hits from 0 to 65535, not {damage}"));
        return convert::whole(damage).map(Verdict::Damage).ok_or_else(wrong);
    }
    match answer {
        Value::Nil | Value::Boolean(true) => Ok(Verdict::Allow),
        Value::Boolean(false) => {
            let why = Option::<Message>::from_lua(returned.pop_front().unwrap_or(Value::Nil), &runtime.lua)?;
            Ok(Verdict::Refuse(why.unwrap_or(REFUSED)))
        }
        other => Err(Error::runtime(format!(
            "{} must return nothing, or false and a message; it returned {}",
            event.name(),
            convert::described(&other)
        ))),
    }
}

fn named(definition: &EventDefinition, values: Vec<Prop>) -> Fields {
    debug_assert_eq!(definition.fields().count(), values.len(), "{}", definition.when);
    definition.fields().map(|(name, _)| name.to_owned()).zip(values).collect()
}

fn receivers(runtime: &Runtime, event: ScriptEvent, fields: &Fields) -> Vec<Receiver> {
    let mut receivers = Vec::new();
    for hook in event.definition().hooks().filter(|hook| runtime.has_hook(hook.name)) {
        for thing in things(&fields[hook.arguments[0]]) {
            for function in runtime.hooks(thing, hook.name) {
                receivers.push(Receiver { function, typist: None, hook: Some((thing, hook.arguments[1..].to_vec())) });
            }
        }
    }
    for handler in runtime.listeners.borrow().handlers.values().filter(|handler| handler.event == event) {
        receivers.push(Receiver { function: handler.function.clone(), typist: handler.typist, hook: None });
    }
    receivers
}

/// The ids in a field, which may be nil, one id or a list.
fn things(field: &Prop) -> Vec<EntityId> {
    let ids = field.as_array().map_or(std::slice::from_ref(field), Vec::as_slice);
    ids.iter().filter_map(Prop::as_u64).map(|id| EntityId::from(id as u32)).collect()
}

impl Receiver {
    fn arguments(&self, fields: &Fields) -> Variadic<PlainData> {
        let values = match &self.hook {
            Some((thing, rest)) => {
                let mut values = vec![u32::from(*thing).into()];
                values.extend(rest.iter().map(|&name| fields[name].clone()));
                values
            }
            None => vec![Prop::Object(fields.clone())],
        };
        values.into_iter().map(PlainData).collect()
    }
}
