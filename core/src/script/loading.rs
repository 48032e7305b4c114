//! Loading the scripts, checking them, and handing over from the old ones at a reload.

use std::{cell::RefCell, rc::Rc};

use itertools::Itertools;

use super::{
    RuleCallbacks, Scripts, checks,
    modules::{self, schedule},
    runtime::{Runtime, runnable_scripts},
    unknown_calls,
};
use crate::{
    content::{Content, ContentError, ContentResult},
    world::World,
};

/// The most runtimes of earlier reloads that are kept while they finish their work.
const MAX_EARLIER: usize = 8;

impl Scripts {
    /// Runs every script once, so that a broken one is found now. The error holds the fault of each.
    pub fn load(world: &Rc<RefCell<World>>, content: &Content, built_in: RuleCallbacks) -> ContentResult<Scripts> {
        let (runtime, faults) = run_all(world, content, built_in)?;
        ContentError::if_any(&faults)?;
        runtime.connect();
        schedule::cancel_orphans(&runtime);
        Ok(Scripts(runtime))
    }

    /// All that `load` would refuse, and the calls that would fail once their lines ran.
    pub fn faults(world: &Rc<RefCell<World>>, content: &Content, built_in: RuleCallbacks) -> Vec<ContentError> {
        let (runtime, mut faults) = match run_all(world, content, built_in) {
            Ok(loaded) => loaded,
            Err(fault) => return vec![fault],
        };
        let names: Vec<_> = modules::ALL.iter().map(|module| module.name).collect();
        for (_, script) in runnable_scripts(content) {
            faults.extend(unknown_calls::in_script(&runtime, &names, script));
        }
        faults
    }

    /// Keeps the old scripts for as long as anything that they began is under way.
    pub fn take_over_from(&self, Scripts(old): Scripts) {
        old.generation.replace(old.with_world(|world| world.now()));
        let mut earlier = old.earlier.take();
        earlier.push(old);
        earlier.retain(|runtime| runtime.generation.is_held());
        if earlier.len() > MAX_EARLIER {
            earlier.remove(0);
            tracing::warn!("what scripts began before the last {MAX_EARLIER} reloads has been ended");
        }
        self.0.earlier.replace(earlier);
    }

    pub(super) fn rest_earlier_code(&self) {
        self.0.earlier.borrow_mut().retain(|runtime| {
            runtime.budget.begin_action();
            runtime.generation.is_held()
        });
    }
}

fn run_all(
    world: &Rc<RefCell<World>>,
    content: &Content,
    built_in: RuleCallbacks,
) -> ContentResult<(Rc<Runtime>, Vec<ContentError>)> {
    let (runtime, mut faults) = Runtime::load(world, content, modules::ALL, built_in)?;
    faults.extend(checks::all(&runtime, content));
    Ok((runtime, faults.into_iter().unique().collect()))
}
