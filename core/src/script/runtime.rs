//! One sandboxed Luau state with the shard's scripts in it. A reload makes a new one.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet},
    rc::{Rc, Weak},
    time::Duration,
};

use mlua::{
    AnyUserData, FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, MultiValue, StdLib, Table, Thread, Value,
    VmState,
};
use smol_str::format_smolstr;
use strum::IntoEnumIterator;

use super::{
    api::{Api, Module},
    budget::{self, Budget},
    charges, convert,
    errors::cause,
    generation::Generation,
};
use crate::{
    content::{Content, ContentError, ContentFile, ContentFiles, ContentResult},
    model::{EntityId, Key, MobileId, ScriptEvent, ScriptEventSet},
    protocol::{Fault, Outcome},
    world::{FollowUp, ScriptCommand, ScriptHooks, World},
};

/// Timers and waits that may be pending at once.
const MAX_WAITING: usize = 20_000;
pub(super) const SHORTEST_WAIT: Duration = Duration::from_millis(50);
/// These reach past the sandbox, or make one run differ from the next.
const REMOVED_GLOBALS: [&str; 6] = ["loadstring", "getfenv", "setfenv", "collectgarbage", "gcinfo", "newproxy"];

/// What scripts need of all the rule modules together, which only the simulation knows.
#[derive(Clone, Copy)]
pub struct RuleCallbacks {
    /// `#set`. `None` if nothing has that property.
    pub set: fn(&mut World, EntityId, &str, &str) -> Option<Outcome>,
    pub has_verb: fn(&str) -> bool,
}

pub(super) struct Runtime {
    pub built_in: RuleCallbacks,
    pub commands: RefCell<Vec<Rc<ScriptCommand>>>,
    pub lua: Lua,
    pub budget: Rc<Budget>,
    world: Rc<RefCell<World>>,
    /// While a rule waits for an answer it holds the world, and lends it here.
    lent_world: RefCell<Option<AnyUserData>>,
    /// The events that have a hook or a handler. The world shares it, so that no other is ever sent.
    heard: Rc<Cell<ScriptEventSet>>,
    sources: ContentFiles,
    /// What each script returned, by the name that `require` takes. `None` while it is running.
    modules: RefCell<BTreeMap<Key, Option<Value>>>,
    /// The name of every function of every script, so that a hook that none has costs nothing.
    hooks: RefCell<BTreeSet<String>>,
    pub listeners: RefCell<Listeners>,
    /// Who typed the running code at `#lua`, and so reads what it prints and any error.
    pub typist: Cell<Option<MobileId>>,
    /// Each pending timer holds a clone.
    waiting: Rc<()>,
    pub generation: Generation,
    /// Those before it that still have work to finish, oldest first.
    pub earlier: RefCell<Vec<Rc<Runtime>>>,
}

/// The handlers of `events.on`, and the timers that `timer.cancel` has not stopped, by the number that a script holds.
#[derive(Default)]
pub(super) struct Listeners {
    last: u32,
    pub handlers: BTreeMap<u32, EventHandler>,
    pub timers: BTreeSet<u32>,
}

#[derive(Clone)]
pub(super) struct EventHandler {
    pub event: ScriptEvent,
    pub function: Function,
    pub typist: Option<MobileId>,
}

impl Listeners {
    pub fn next_number(&mut self) -> u32 {
        self.last = self.last.wrapping_add(1);
        self.last
    }
}

/// What a cursor, a form or a timer keeps of the runtime.
#[derive(Clone)]
pub(super) struct RuntimeHandle {
    runtime: Weak<Runtime>,
    typist: Option<MobileId>,
    _hold: Option<Rc<()>>,
}

impl RuntimeHandle {
    pub fn get(&self) -> mlua::Result<Rc<Runtime>> {
        self.runtime.upgrade().ok_or_else(|| mlua::Error::runtime("the scripts have been reloaded"))
    }

    /// Goes on in Lua within this command, once the rule that holds the world has returned.
    pub fn later(&self, world: &mut World, callback: impl FnOnce(&Rc<Runtime>) + 'static) {
        let RuntimeHandle { runtime, typist, .. } = self.clone();
        world.add_follow_up(FollowUp::Callback(Box::new(move || {
            if let Some(runtime) = runtime.upgrade() {
                runtime.with_typist(typist, || callback(&runtime));
            }
        })));
    }

    /// Has a script's function called, as `later` would.
    pub fn start_later(&self, world: &mut World, function: Function, args: impl IntoLuaMulti + 'static) {
        self.later(world, move |runtime| {
            runtime.start(function, args);
        });
    }
}

impl Runtime {
    /// With the fault of each script that failed.
    pub fn load(
        world: &Rc<RefCell<World>>,
        content: &Content,
        modules: &[Module],
        built_in: RuleCallbacks,
    ) -> ContentResult<(Rc<Runtime>, Vec<ContentError>)> {
        let runtime = Runtime::without_scripts(world, &content.scripts, modules, built_in)
            .map_err(|error| ContentError::general(cause(&error)))?;
        let mut faults = Vec::new();
        for (path, _) in runnable_scripts(content) {
            runtime.budget.begin_action();
            runtime.budget.begin_resume(runtime.lua.used_memory());
            if let Err(error) = runtime.run(&module_name(path), path) {
                faults.push(ContentError::general(cause(&error)));
            }
        }
        runtime.generation.finish_loading();
        Ok((runtime, faults))
    }

    fn without_scripts(
        world: &Rc<RefCell<World>>,
        sources: &ContentFiles,
        modules: &[Module],
        built_in: RuleCallbacks,
    ) -> mlua::Result<Rc<Runtime>> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8 | StdLib::BIT | StdLib::COROUTINE;
        let runtime = Rc::new(Runtime {
            built_in,
            commands: RefCell::default(),
            lua: Lua::new_with(libraries, LuaOptions::default())?,
            budget: Rc::new(Budget::new()),
            world: world.clone(),
            lent_world: RefCell::default(),
            heard: Rc::default(),
            sources: sources.clone(),
            modules: RefCell::default(),
            hooks: RefCell::default(),
            listeners: RefCell::default(),
            typist: Cell::new(None),
            waiting: Rc::new(()),
            generation: Generation::default(),
            earlier: RefCell::default(),
        });
        let (lua, budget) = (&runtime.lua, runtime.budget.clone());
        for name in REMOVED_GLOBALS {
            lua.globals().set(name, Value::Nil)?;
        }
        for module in modules {
            (module.define)(&mut Api::install(&runtime, module.name)?)?;
        }
        charges::install(lua, &budget)?;
        lua.sandbox(true)?;
        lua.set_memory_limit(budget::MEMORY_BYTES)?;
        lua.set_interrupt(move |lua| budget.step(lua.used_memory()).map(|()| VmState::Continue));
        Ok(runtime)
    }

    pub fn handle(self: &Rc<Self>) -> RuntimeHandle {
        RuntimeHandle { runtime: Rc::downgrade(self), typist: self.typist.get(), _hold: self.generation.hold() }
    }

    pub fn with_typist<T>(&self, typist: Option<MobileId>, run: impl FnOnce() -> T) -> T {
        let before = self.typist.replace(typist);
        let result = run();
        self.typist.set(before);
        result
    }

    /// No Lua runs inside this, so the borrow is never held across a call.
    pub fn with_world<T>(&self, use_world: impl FnOnce(&mut World) -> T) -> T {
        let (mut use_world, mut result) = (Some(use_world), None);
        self.reach_world(&mut |world| result = use_world.take().map(|once| once(world)));
        result.expect("the world is reached exactly once")
    }

    /// Not generic, so that it is compiled once and not for each of its hundreds of callers.
    fn reach_world(&self, use_world: &mut dyn FnMut(&mut World)) {
        let lent = self.lent_world.borrow().clone();
        match lent {
            Some(lent) => lent.borrow_mut_scoped(use_world).expect("the world is lent for as long as it is set here"),
            None => use_world(&mut self.world.borrow_mut()),
        }
    }

    /// Lets scripts see a world that a rule holds. `None` if Lua has no memory left for that.
    pub fn with_lent_world<T>(&self, world: &mut World, run: impl FnOnce() -> T) -> Option<T> {
        let result = self.lua.scope(|scope| {
            self.lent_world.replace(Some(scope.create_any_userdata_ref_mut(&mut *world)?));
            let result = run();
            self.lent_world.replace(None);
            Ok(result)
        });
        result.map_err(|error| world.report_fault(Fault(cause(&error)))).ok()
    }

    /// Whether a rule is waiting for the running script's answer.
    pub fn is_answering(&self) -> bool {
        self.lent_world.borrow().is_some()
    }

    /// From now on the rules tell and ask these scripts, and no earlier ones.
    pub fn connect(self: &Rc<Self>) {
        self.find_heard_events();
        let hooks = ScriptHooks { heard: self.heard.clone(), listener: Some(Rc::new(self.handle())) };
        self.with_world(|world| world.connect_scripts(hooks));
    }

    pub fn hears(&self, event: ScriptEvent) -> bool {
        self.heard.get().contains(event)
    }

    /// Call it whenever the handlers change.
    pub fn find_heard_events(&self) {
        let mut heard = ScriptEventSet::default();
        for event in ScriptEvent::iter() {
            if event.definition().hooks().any(|hook| self.has_hook(hook.name)) {
                heard.insert(event);
            }
        }
        for handler in self.listeners.borrow().handlers.values() {
            heard.insert(handler.event);
        }
        self.heard.set(heard);
    }

    pub fn require(&self, name: &str) -> mlua::Result<Value> {
        let path = module_path(name);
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

    pub fn has_run(&self, name: &str) -> bool {
        self.modules.borrow().contains_key(name)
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

    /// The name of the script that a thing's template binds, and then of those attached to it.
    pub fn scripts_of(&self, entity: EntityId) -> Vec<Key> {
        let scripts = self.with_world(|world| match entity {
            EntityId::Mobile(id) => world.mobile(id).map(|mobile| {
                let own = world.mobile_template(mobile).script_id.iter().map(|id| format_smolstr!("mobiles.{id}"));
                own.chain(mobile.attached_scripts.iter().cloned()).collect()
            }),
            EntityId::Item(id) => world.item(id).map(|item| {
                world.item_template(item).script_id.iter().map(|id| format_smolstr!("items.{id}")).collect()
            }),
        });
        scripts.unwrap_or_default()
    }

    /// The function of that name in each of a thing's scripts.
    pub fn hooks(&self, entity: EntityId, hook: &str) -> Vec<Function> {
        self.scripts_of(entity).iter().filter_map(|script| self.function_of(script, hook)).collect()
    }

    /// For a hook that only one script can answer.
    pub fn hook(&self, entity: EntityId, hook: &str) -> Option<Function> {
        self.hooks(entity, hook).into_iter().next()
    }

    pub fn source_of(&self, module: &str) -> Option<&ContentFile> {
        self.sources.get(&module_path(module))
    }

    /// Calls a hook whose answer is needed now, and which therefore cannot wait.
    pub fn ask<T: FromLuaMulti>(&self, entity: EntityId, hook: &str, args: impl IntoLuaMulti) -> Option<T> {
        let hook = self.hook(entity, hook)?;
        self.report_if_error(&hook, self.call_now(&hook, args))
    }

    /// A question that a script's own call set off is charged to that script.
    pub fn call_now<T: FromLuaMulti>(&self, function: &Function, args: impl IntoLuaMulti) -> mlua::Result<T> {
        if self.lua.inspect_stack(0, |_| ()).is_none() {
            self.budget.begin_resume(self.lua.used_memory());
        }
        function.call(args)
    }

    pub fn notify(self: &Rc<Self>, entity: EntityId, hook: &str, args: impl IntoLuaMulti + Clone) {
        for hook in self.hooks(entity, hook) {
            self.start(hook, args.clone());
        }
    }

    /// Runs a function that may `wait`. Gives what it returned, which is nothing if it waits, or `None` after an error.
    pub fn start(self: &Rc<Self>, function: Function, args: impl IntoLuaMulti) -> Option<MultiValue> {
        self.budget.begin_resume(self.lua.used_memory());
        let result = self.lua.create_thread(function.clone()).and_then(|thread| self.resume(&function, thread, args));
        self.report_if_error(&function, result)
    }

    fn resume(
        self: &Rc<Self>,
        function: &Function,
        thread: Thread,
        args: impl IntoLuaMulti,
    ) -> mlua::Result<MultiValue> {
        self.budget.begin_resume(self.lua.used_memory());
        let values: MultiValue = thread.resume(args)?;
        if !thread.is_resumable() {
            return Ok(values);
        }
        let span = values.front().and_then(convert::span).ok_or_else(|| mlua::Error::runtime("wait takes seconds"))?;
        let function = function.clone();
        self.after(span, move |runtime| {
            runtime.report_if_error(&function, runtime.resume(&function, thread, ()));
        })?;
        Ok(MultiValue::new())
    }

    pub fn after(self: &Rc<Self>, delay: Duration, callback: impl FnOnce(&Rc<Runtime>) + 'static) -> mlua::Result<()> {
        if Rc::strong_count(&self.waiting) > MAX_WAITING {
            return Err(mlua::Error::runtime(format!("scripts may have {MAX_WAITING} timers at once")));
        }
        if !self.generation.may_set_timers(self.with_world(|world| world.now())) {
            return Ok(());
        }
        let is_from_load = self.generation.is_from_load();
        let callback = move |runtime: &Rc<Runtime>| {
            if !(is_from_load && runtime.generation.is_replaced()) {
                runtime.generation.run_timer(is_from_load, || callback(runtime));
            }
        };
        let (runtime, counted) = (self.handle(), self.waiting.clone());
        self.with_world(|world| {
            world.after(delay.max(SHORTEST_WAIT), move |world| {
                drop(counted);
                runtime.later(world, callback);
                Ok(())
            });
        });
        Ok(())
    }
}

/// All but the stubs for an editor, each with its path.
pub(super) fn runnable_scripts(content: &Content) -> impl Iterator<Item = (&str, &ContentFile)> {
    content.scripts.under("scripts/", ".lua").filter(|(path, _)| !path.ends_with(".d.lua"))
}

/// `scripts/common/creature.lua` is `common.creature`.
pub(super) fn module_name(path: &str) -> String {
    path["scripts/".len()..path.len() - ".lua".len()].replace('/', ".")
}

fn module_path(name: &str) -> String {
    format!("scripts/{}.lua", name.replace('.', "/"))
}
