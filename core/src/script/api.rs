//! How a Lua module is written down. Each function is given once, with its signature and its help, and the same
//! definition makes the function, the check of its arguments, the editor's stubs and the manual.

use std::rc::Rc;

use mlua::{Error, FromLuaMulti, IntoLuaMulti, MultiValue, Table};
use serde::Serialize;

use super::{
    arguments, charges,
    convert::PlainData,
    runtime::{Runtime, RuntimeHandle},
    types::Signature,
};
use crate::{protocol::Outcome, world::World};

/// What a call into the rules is charged, in steps.
const CALL_STEPS: u64 = 30;

type Call = dyn Fn(&Rc<Runtime>, &Signature, MultiValue) -> mlua::Result<MultiValue>;

pub(super) struct Module {
    /// The global that holds it. An empty name puts its functions among the globals.
    pub name: &'static str,
    pub about: &'static str,
    pub define: fn(&mut Api) -> mlua::Result<()>,
}

pub(super) struct FunctionDoc {
    /// `tame(player: MobileId, creature: MobileId): PetResult`
    pub signature: &'static str,
    pub help: &'static str,
    pub is_harmless: bool,
}

pub(super) struct Api {
    /// `None` when only the documentation is wanted.
    target: Option<(Rc<Runtime>, Table)>,
    module: &'static str,
    /// Whether the functions being defined may be called while a script answers a question.
    is_harmless: bool,
    pub documented: Vec<FunctionDoc>,
}

impl Api {
    pub fn install(runtime: &Rc<Runtime>, name: &'static str) -> mlua::Result<Api> {
        let globals = runtime.lua.globals();
        let table = if name.is_empty() {
            globals
        } else if let Some(standard) = globals.get(name)? {
            standard
        } else {
            let table = runtime.lua.create_table()?;
            globals.set(name, &table)?;
            table
        };
        Ok(Api { target: Some((runtime.clone(), table)), module: name, is_harmless: false, documented: Vec::new() })
    }

    pub fn describe() -> Api {
        Api { target: None, module: "", is_harmless: false, documented: Vec::new() }
    }

    /// Defines functions that change nothing that a rule checks, and so may be called in a `before_` hook.
    pub fn harmless(&mut self, define: impl FnOnce(&mut Api) -> mlua::Result<()>) -> mlua::Result<()> {
        let before = std::mem::replace(&mut self.is_harmless, true);
        let defined = define(self);
        self.is_harmless = before;
        defined
    }

    /// A function that reads a value, or gives nil where the rule refuses: a bad id is never an error.
    pub fn getter<A: FromLuaMulti + 'static, R: Serialize>(
        &mut self,
        signature: &'static str,
        help: &'static str,
        get: impl Fn(&World, A) -> Outcome<R> + 'static,
    ) -> mlua::Result<()> {
        self.harmless(|api| api.change(signature, help, move |world, args| get(world, args)))
    }

    /// As `getter`, for a function that changes the world.
    pub fn change<A: FromLuaMulti + 'static, R: Serialize>(
        &mut self,
        signature: &'static str,
        help: &'static str,
        get: impl Fn(&mut World, A) -> Outcome<R> + 'static,
    ) -> mlua::Result<()> {
        self.function(signature, help, move |runtime, args| {
            Ok(PlainData(serde_json::json!(runtime.run_rule(|world| get(world, args)).ok())))
        })
    }

    /// A function that gives true, or else false and the reason.
    pub fn action<A: FromLuaMulti + 'static>(
        &mut self,
        signature: &'static str,
        help: &'static str,
        act: impl Fn(&mut World, A) -> Outcome + 'static,
    ) -> mlua::Result<()> {
        self.dialog(signature, help, move |world, _, args| act(world, args))
    }

    /// An action that goes on in Lua later, through the handle.
    pub fn dialog<A: FromLuaMulti + 'static>(
        &mut self,
        signature: &'static str,
        help: &'static str,
        act: impl Fn(&mut World, RuntimeHandle, A) -> Outcome + 'static,
    ) -> mlua::Result<()> {
        self.function(signature, help, move |runtime, args| {
            match runtime.run_rule(|world| act(world, runtime.handle(), args)) {
                Ok(()) => true.into_lua_multi(&runtime.lua),
                Err(failure) => (false, failure.message().to_string()).into_lua_multi(&runtime.lua),
            }
        })
    }

    pub fn function<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        &mut self,
        signature: &'static str,
        help: &'static str,
        run: impl Fn(&Rc<Runtime>, A) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let call = move |runtime: &Rc<Runtime>, signature: &Signature, values| {
            run(runtime, arguments::read(runtime, signature, values)?)?.into_lua_multi(&runtime.lua)
        };
        self.define(signature, help, Box::new(call))
    }

    /// Not generic, so that it is compiled once and not for each of the hundreds of functions.
    fn define(&mut self, signature: &'static str, help: &'static str, call: Box<Call>) -> mlua::Result<()> {
        let (module, is_harmless) = (self.module, self.is_harmless);
        self.value(signature, help, |runtime| {
            let (handle, signature) = (runtime.handle(), Signature::read(signature));
            let function = runtime.lua.create_function(move |_, values: MultiValue| {
                let runtime = handle.get()?;
                runtime.budget.spend(CALL_STEPS)?;
                charges::pay_for_arguments(&runtime.budget, &values)?;
                let result = if is_harmless || !runtime.is_answering() {
                    call(&runtime, &signature, values)
                } else {
                    Err(Error::runtime("a before_ hook cannot change the world; use the event that follows it"))
                };
                // Running out of steps is not this function's doing.
                let has_steps_left = result.is_ok() || runtime.budget.spend(0).is_ok();
                result.map_err(|error| match error {
                    Error::RuntimeError(why) if !module.is_empty() && has_steps_left => {
                        Error::runtime(format!("{module}.{}: {why}", signature.name))
                    }
                    other => other,
                })
            });
            function.map(mlua::Value::Function)
        })
    }

    /// Names for the strings that a function returns, as in `PetResultType.Ok`.
    pub fn names(
        &mut self,
        global: &str,
        names: impl IntoIterator<Item = (&'static str, impl mlua::IntoLua)>,
    ) -> mlua::Result<()> {
        let Some((runtime, _)) = &self.target else { return Ok(()) };
        runtime.lua.globals().set(global, runtime.lua.create_table_from(names)?)
    }

    pub fn value(
        &mut self,
        signature: &'static str,
        help: &'static str,
        make: impl FnOnce(&Rc<Runtime>) -> mlua::Result<mlua::Value>,
    ) -> mlua::Result<()> {
        self.documented.push(FunctionDoc { signature, help, is_harmless: self.is_harmless });
        let name = signature.split('(').next().unwrap_or(signature);
        let Some((runtime, table)) = &self.target else { return Ok(()) };
        table.set(name, make(runtime)?)
    }
}

/// For a function that gives an id, or else nil and the reason.
pub(super) fn id_or_reason<T>(outcome: Outcome<T>) -> (Option<T>, Option<String>) {
    match outcome {
        Ok(id) => (Some(id), None),
        Err(failure) => (None, Some(failure.message().to_string())),
    }
}
