//! How a Lua module is written down. Each function is given once, with its signature and its help, and the same
//! definition makes the function, the editor's stubs and the manual.

use std::rc::Rc;

use mlua::{FromLuaMulti, IntoLuaMulti, Table};
use serde::Serialize;

use super::{
    convert::PlainData,
    runtime::{Runtime, RuntimeHandle},
};
use crate::{protocol::Outcome, world::World};

/// What a call into the rules is charged, in steps.
const CALL_STEPS: u64 = 30;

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
}

pub(super) struct Api {
    /// `None` when only the documentation is wanted.
    target: Option<(Rc<Runtime>, Table)>,
    pub documented: Vec<FunctionDoc>,
}

impl Api {
    pub fn install(runtime: &Rc<Runtime>, name: &str) -> mlua::Result<Api> {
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
        Ok(Api { target: Some((runtime.clone(), table)), documented: Vec::new() })
    }

    pub fn describe() -> Api {
        Api { target: None, documented: Vec::new() }
    }

    /// A function that gives a value, or nil where the rule refuses: a bad id is never an error.
    pub fn getter<A: FromLuaMulti + 'static, R: Serialize>(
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
        self.value(signature, help, |runtime| {
            let handle = runtime.handle();
            let function = runtime.lua.create_function(move |_, args| {
                let runtime = handle.get()?;
                runtime.budget.spend(CALL_STEPS)?;
                run(&runtime, args)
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
        self.documented.push(FunctionDoc { signature, help });
        let name = signature.split('(').next().unwrap_or(signature);
        let Some((runtime, table)) = &self.target else { return Ok(()) };
        table.set(name, make(runtime)?)
    }
}
