//! One sandboxed Luau state with the shard's scripts in it. A reload makes a new one, and whatever waited in the old
//! one never wakes.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet},
    rc::{Rc, Weak},
    time::Duration,
};

use mlua::{Function, IntoLuaMulti, Lua, LuaOptions, MultiValue, StdLib, Table, Thread, Value, VmState};

use super::{
    api::{Api, Module},
    budget::{self, Budget},
    convert,
};
use crate::{
    content::{Content, ContentError, ContentResult, Sources},
    model::{EntityId, Key, MobileId, words},
    world::{FollowUp, World},
};

/// Timers and waits that may be pending at once.
const MAX_WAITING: usize = 20_000;
const SHORTEST_WAIT: Duration = Duration::from_millis(50);
/// These reach past the sandbox, or make one run differ from the next.
const REMOVED_GLOBALS: [&str; 6] = ["loadstring", "getfenv", "setfenv", "collectgarbage", "gcinfo", "newproxy"];

pub(super) struct Runtime {
    pub lua: Lua,
    pub budget: Rc<Budget>,
    world: Rc<RefCell<World>>,
    sources: Sources,
    /// What each script returned, by the name that `require` takes. `None` while it is running.
    modules: RefCell<BTreeMap<Key, Option<Value>>>,
    /// The name of every function of every script, so that a hook that none has costs nothing.
    hooks: RefCell<BTreeSet<String>>,
    pub listeners: RefCell<Listeners>,
    /// Who is running `#lua`, and so reads what is printed.
    pub reader: Cell<Option<MobileId>>,
    /// Each pending timer holds a clone.
    waiting: Rc<()>,
}

/// The handlers of `events.on`, and the timers that `timer.cancel` has not stopped, by the number that a script holds.
#[derive(Default)]
pub(super) struct Listeners {
    last: u32,
    pub handlers: BTreeMap<u32, (String, Function)>,
    pub timers: BTreeSet<u32>,
}

impl Listeners {
    pub fn next_number(&mut self) -> u32 {
        self.last = self.last.wrapping_add(1);
        self.last
    }
}

/// What a cursor, a form or a timer keeps of the runtime. After a reload it does nothing.
#[derive(Clone)]
pub(super) struct Handle(Weak<Runtime>);

impl Handle {
    pub fn get(&self) -> mlua::Result<Rc<Runtime>> {
        self.0.upgrade().ok_or_else(|| mlua::Error::runtime("the scripts have been reloaded"))
    }

    /// Goes on in Lua within this command, once the rule that holds the world has returned.
    pub fn later(&self, world: &mut World, callback: impl FnOnce(&Rc<Runtime>) + 'static) {
        let runtime = self.0.clone();
        world.add_follow_up(FollowUp::Callback(Box::new(move || _ = runtime.upgrade().as_ref().map(callback))));
    }
}

impl Runtime {
    pub fn load(world: &Rc<RefCell<World>>, content: &Content, modules: &[Module]) -> ContentResult<Rc<Runtime>> {
        let runtime =
            Runtime::bare(world, &content.scripts, modules).map_err(|error| ContentError::general(cause(&error)))?;
        for (path, _) in content.scripts.under("scripts/", ".lua").filter(|(path, _)| !path.ends_with(".d.lua")) {
            runtime.budget.rest();
            runtime.budget.begin_resume(runtime.lua.used_memory());
            runtime.run(&module_name(path), path).map_err(|error| ContentError::general(cause(&error)))?;
        }
        Ok(runtime)
    }

    fn bare(world: &Rc<RefCell<World>>, sources: &Sources, modules: &[Module]) -> mlua::Result<Rc<Runtime>> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8 | StdLib::BIT | StdLib::COROUTINE;
        let runtime = Rc::new(Runtime {
            lua: Lua::new_with(libraries, LuaOptions::default())?,
            budget: Rc::new(Budget::new()),
            world: world.clone(),
            sources: sources.clone(),
            modules: RefCell::default(),
            hooks: RefCell::default(),
            listeners: RefCell::default(),
            reader: Cell::new(None),
            waiting: Rc::new(()),
        });
        let (lua, budget) = (&runtime.lua, runtime.budget.clone());
        REMOVED_GLOBALS.iter().try_for_each(|&name| lua.globals().set(name, Value::Nil))?;
        modules.iter().try_for_each(|module| (module.define)(&mut Api::install(&runtime, module.name)?))?;
        lua.sandbox(true)?;
        lua.set_memory_limit(budget::MEMORY_BYTES)?;
        lua.set_interrupt(move |lua| budget.step(lua.used_memory()).map(|()| VmState::Continue));
        Ok(runtime)
    }

    pub fn handle(self: &Rc<Self>) -> Handle {
        Handle(Rc::downgrade(self))
    }

    /// No Lua runs inside this, so the borrow is never held across a call.
    pub fn with_world<T>(&self, use_world: impl FnOnce(&mut World) -> T) -> T {
        use_world(&mut self.world.borrow_mut())
    }

    pub fn require(&self, name: &str) -> mlua::Result<Value> {
        let path = format!("scripts/{}.lua", name.replace('.', "/"));
        self.run(&module_name(&path), &path)
    }

    /// Runs a file, the first time that it is asked for.
    fn run(&self, name: &str, path: &str) -> mlua::Result<Value> {
        if let Some(known) = self.modules.borrow().get(name) {
            return known.clone().ok_or_else(|| mlua::Error::runtime(format!("the script {name} requires itself")));
        }
        let source =
            self.sources.get(path).ok_or_else(|| mlua::Error::runtime(format!("there is no script {path}")))?;
        self.modules.borrow_mut().insert(name.into(), None);
        let module = self.lua.load(&*source.text).set_name(format!("@{}", source.origin)).eval::<Value>();
        let module = module.inspect_err(|_| drop(self.modules.borrow_mut().remove(name)))?;
        if let Value::Table(table) = &module {
            self.hooks.borrow_mut().extend(table.pairs::<String, Function>().flatten().map(|(hook, _)| hook));
        }
        self.modules.borrow_mut().insert(name.into(), Some(module.clone()));
        Ok(module)
    }

    /// The table that a script returned.
    pub fn module(&self, name: &str) -> Option<Table> {
        self.modules.borrow().get(name)?.as_ref()?.as_table().cloned()
    }

    pub fn function_of(&self, module: &str, name: &str) -> Option<Function> {
        self.module(module)?.raw_get(name).ok()?
    }

    pub fn has_hook(&self, hook: &str) -> bool {
        self.hooks.borrow().contains(hook)
    }

    /// That function of the script that a thing's template names.
    pub fn hook(&self, entity: EntityId, hook: &str) -> Option<Function> {
        let world = self.world.borrow();
        let (folder, script) = match entity {
            EntityId::Mobile(id) => ("mobiles", world.mobile_template(world.mobile(id).ok()?).script_id.as_ref()?),
            EntityId::Item(id) => ("items", world.item_template(world.item(id).ok()?).script_id.as_ref()?),
        };
        self.function_of(&format!("{folder}.{script}"), hook)
    }

    /// Calls a hook whose answer is needed now, and which therefore cannot wait.
    pub fn ask(&self, entity: EntityId, hook: &str, args: impl IntoLuaMulti) -> Option<Value> {
        let hook = self.hook(entity, hook)?;
        self.budget.begin_resume(self.lua.used_memory());
        self.logged(hook.call(args))
    }

    pub fn notify(self: &Rc<Self>, entity: EntityId, hook: &str, args: impl IntoLuaMulti) {
        if let Some(hook) = self.hook(entity, hook) {
            self.start(hook, args);
        }
    }

    /// Runs a function that may `wait`. An error is logged, and ends only this function.
    pub fn start(self: &Rc<Self>, function: Function, args: impl IntoLuaMulti) -> Option<Value> {
        self.logged(self.try_start(function, args))?.pop_front()
    }

    pub fn try_start(self: &Rc<Self>, function: Function, args: impl IntoLuaMulti) -> mlua::Result<MultiValue> {
        self.budget.begin_resume(self.lua.used_memory());
        self.resume(self.lua.create_thread(function)?, args)
    }

    fn resume(self: &Rc<Self>, thread: Thread, args: impl IntoLuaMulti) -> mlua::Result<MultiValue> {
        self.budget.begin_resume(self.lua.used_memory());
        let values: MultiValue = thread.resume(args)?;
        if !thread.is_resumable() {
            return Ok(values);
        }
        let span = values.front().and_then(convert::span).ok_or_else(|| mlua::Error::runtime("wait takes seconds"))?;
        self.after(span, move |runtime| drop(runtime.logged(runtime.resume(thread, ()))))?;
        Ok(MultiValue::new())
    }

    pub fn after(self: &Rc<Self>, delay: Duration, callback: impl FnOnce(&Rc<Runtime>) + 'static) -> mlua::Result<()> {
        if Rc::strong_count(&self.waiting) > MAX_WAITING {
            return Err(mlua::Error::runtime(format!("scripts may have {MAX_WAITING} timers at once")));
        }
        let (runtime, counted) = (self.handle(), self.waiting.clone());
        self.world.borrow_mut().after(delay.max(SHORTEST_WAIT), move |world| {
            drop(counted);
            runtime.later(world, callback);
            Ok(())
        });
        Ok(())
    }

    /// What a failed script left behind is freed, so that one that filled the memory does not stop the others.
    pub fn logged<T>(&self, result: mlua::Result<T>) -> Option<T> {
        let error = match result {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        tracing::error!(target: "script", "{}", cause(&error));
        if self.lua.used_memory() > budget::MEMORY_BYTES / 2 {
            self.lua.gc_collect().ok();
        }
        None
    }
}

/// `scripts/common/creature.lua` is `common.creature`.
pub(super) fn module_name(path: &str) -> String {
    path["scripts/".len()..path.len() - ".lua".len()].replace('/', ".")
}

/// One line: the file and line of the script, and what went wrong there.
pub(super) fn cause(error: &mlua::Error) -> String {
    let text = error.to_string();
    let (what, trace) = text.split_once("stack traceback:").unwrap_or((&text, ""));
    let what = what.trim_start_matches("runtime error: ").trim_start_matches("syntax error: ");
    let frame =
        trace.lines().filter_map(|line| line.trim().split_once(": in ")).find(|(place, _)| place.contains(".lua:"));
    let place = frame.filter(|_| !what.contains(".lua:")).map(|(place, _)| format!("{place}: "));
    words::clean_line(&format!("{}{what}", place.unwrap_or_default()))
}
