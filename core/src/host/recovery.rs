//! The boundary round the simulation. A panic may leave the world half changed, so that world is never stored: it is
//! dropped, the last checkpoint is loaded in its place, and everyone is shown the world again.

use std::{
    rc::{Rc, Weak},
    time::Instant,
};

use super::{hub::Hub, panics};
use crate::{
    model::words,
    protocol::{Event, Fault},
    sim::Simulation,
    world::{InterruptedSession, World},
};

crate::messages! {
    RECOVERED("recovery-done") = "The server has recovered from a fault. The last moment of play was undone.";
    GIVEN_UP("recovery-failed") = "The server has met a fault that it cannot recover from, and stops.";
}

/// The program around the world, which has its store.
pub trait CheckpointSource {
    /// The world as of the last checkpoint that was taken, whether or not that has reached the disk.
    fn load_last_checkpoint(&self) -> Result<World, String>;

    /// No sound world is left in this process, which must stop.
    fn give_up(&self);
}

impl Hub {
    /// The caller keeps it alive. Without one, a panic goes on to the hub's caller.
    pub fn set_checkpoint_source(&self, source: Weak<dyn CheckpointSource>) {
        self.0.checkpoint_source.replace(Some(source));
    }

    /// Whether recovery has failed. Nothing runs or is stored from then on.
    pub fn is_broken(&self) -> bool {
        self.0.is_broken.get()
    }

    /// Runs work that changes the world. `None` if it panicked, and then it has been undone.
    pub(super) fn guarded<T>(&self, work: impl FnOnce(&Simulation) -> T) -> Option<T> {
        if self.is_broken() {
            return None;
        }
        match panics::catch(|| work(self.sim())) {
            Ok(result) => Some(result),
            Err(cause) => {
                self.recover(cause);
                None
            }
        }
    }

    /// Runs work that only reads the world, so that a panic in it is a fault and no more.
    pub(super) fn guarded_read<T>(&self, what: &str, work: impl FnOnce() -> T) -> Option<T> {
        let report = |cause| self.sim().world_mut().report_fault(Fault(format!("{what} panicked: {cause}")));
        panics::catch(work).map_err(report).ok()
    }

    fn recover(&self, cause: String) {
        let began = Instant::now();
        self.0.is_broken.set(true);
        let source = self.0.checkpoint_source.borrow().as_ref().and_then(Weak::upgrade);
        let Some(source) = source else { panic!("{cause}") };
        let sessions = panics::catch(|| self.world().interrupted_sessions());
        let recovered = sessions.and_then(|sessions| self.restart(&source, cause, &sessions));
        match recovered {
            Ok(()) => {
                self.0.is_broken.set(false);
                tracing::warn!("recovered in {:.0?}", began.elapsed());
            }
            Err(cause) => {
                tracing::error!("the world cannot be recovered: {cause}");
                self.sim().world_mut().broadcast(Event::Dismissed(GIVEN_UP.into()));
                source.give_up();
            }
        }
    }

    /// A player whose return panics is put in quarantine, and the others are tried again.
    fn restart(
        &self,
        source: &Rc<dyn CheckpointSource>,
        cause: String,
        sessions: &[InterruptedSession],
    ) -> Result<(), String> {
        let mut faults = vec![self.blame(&cause)];
        self.0.pauses.borrow_mut().clear();
        for _ in 0..=sessions.len() {
            let stored = source.load_last_checkpoint()?;
            panics::catch(|| self.sim().restart_from(stored))?.map_err(|error| error.to_string())?;
            match panics::catch(|| sessions.iter().for_each(|session| self.sim().resume(session))) {
                Ok(()) => {
                    let world = &mut self.sim().world_mut();
                    world.broadcast(Event::Notice(RECOVERED.into()));
                    for fault in faults {
                        world.report_fault(fault);
                    }
                    return Ok(());
                }
                Err(cause) => faults.push(self.blame(&cause)),
            }
        }
        Err("it panics whenever the players are brought back".to_owned())
    }

    /// The fault to tell staff of. It is logged here too, where no flood of other faults can hide it.
    fn blame(&self, cause: &str) -> Fault {
        self.0.meter.borrow_mut().totals.panics += 1;
        let fault = match self.sim().suspend_running_job() {
            Some((job, span)) => format!("{job} panicked, and is suspended for {}: {cause}", words::span(span)),
            None => format!("a change by the server panicked: {cause}"),
        };
        tracing::error!("{fault}; going back to the last checkpoint");
        Fault(fault)
    }
}
