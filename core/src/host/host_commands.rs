//! Commands that the world cannot carry out by itself.

use std::{
    rc::{Rc, Weak},
    sync::Arc,
    time::Instant,
};

use super::{Hub, bans};
use crate::{
    content::{Content, ContentError, ContentResult},
    model::{MobileId, words},
    protocol::{Message, Outcome, Report},
    store::{CommitReceipt, Store, StoreError},
    world::Activity,
};

crate::messages! {
    STATISTICS("stats-title") = "Statistics";
    LOAD("stats-load") = "{ $busy }% busy, longest tick { $longest } ms";
    PLAYERS("stats-players") = "Players";
    CONNECTIONS("stats-connections") = "Connections";
    ACCOUNTS("stats-accounts") = "Accounts";
    MOBILES("stats-mobiles") = "Mobiles";
    ITEMS("stats-items") = "Items";
    WORLD_TIME("stats-world-time") = "World time";
    COMMANDS("stats-commands") = "Commands";
    FAULTS("stats-faults") = "Faults";
    LAST_MINUTE("stats-last-minute") = "Last minute";
    CANNOT("host-commands-cannot") = "#{ $command } needs a running server.";
}

pub struct HostCommand {
    pub by: MobileId,
    /// The staff command without its `#`.
    pub name: &'static str,
    pub argument: String,
}

/// The program around the world, which has the files and the process.
pub trait HostCommandHandler {
    /// `None` if it has no such command.
    fn operate(self: Rc<Self>, hub: &Hub, command: &HostCommand) -> Option<Outcome>;
}

impl Hub {
    /// The caller keeps it alive.
    pub fn set_host_command_handler(&self, handler: Weak<dyn HostCommandHandler>) {
        self.0.command_handler.replace(Some(handler));
    }

    pub(super) fn operate(&self, command: HostCommand) {
        let handler = self.0.command_handler.borrow().as_ref().and_then(Weak::upgrade);
        let outcome = handler.and_then(|handler| handler.operate(self, &command));
        let HostCommand { by, name, argument } = command;
        let tell = |done| self.change(|world| world.tell(by, done));
        let outcome = outcome.unwrap_or_else(|| match name {
            "ban" => self.ban_in_game(by, &argument).map(tell),
            "unban" => self.unban_in_game(by, &argument).map(tell),
            "bans" => {
                self.change(|world| world.show_report(by, bans::report(world)));
                Ok(())
            }
            "sshkey list" => self.list_ssh_keys(by),
            "sshkey add" => self.add_ssh_key(by, &argument),
            "sshkey remove" => self.remove_ssh_key(by, &argument),
            "stats" => {
                self.show_statistics(by, Vec::new());
                Ok(())
            }
            _ => Err(CANNOT.with("command", name).into()),
        });
        self.change(|world| world.tell_if_refused(by, outcome));
    }

    /// Holds back the player's next lines until the work is done, and then tells them how it went.
    pub fn answer_later(&self, player: MobileId, work: impl Future<Output = Outcome<Message>> + 'static) {
        let (hub, ticket) = (self.clone(), self.change(|world| world.begin_activity(player, Activity::Waiting)));
        tokio::task::spawn_local(async move {
            let answer = work.await;
            hub.change(|world| {
                let told = answer.map(|answer| world.tell(player, answer));
                world.tell_if_refused(player, told);
                if let Ok(ticket) = ticket {
                    world.end_activity_of(player, ticket);
                }
            });
        });
    }

    /// Replaces templates, settings and scripts. If a script is broken, all stays as it was.
    pub fn reload(&self, content: Arc<Content>) -> ContentResult<()> {
        let reloaded = self.guarded(|sim| sim.reload(content));
        self.dispatch();
        reloaded.unwrap_or_else(|| {
            Err(ContentError::general("the server panicked, and has gone back to its last checkpoint"))
        })
    }

    /// Hands what changed to the store.
    pub fn checkpoint(&self, store: &mut Store) {
        if self.is_broken() {
            return;
        }
        let started = Instant::now();
        self.metered(|| store.checkpoint(&mut self.sim().world_mut()));
        let longest = &mut self.0.meter.borrow_mut().totals.longest_checkpoint;
        *longest = started.elapsed().max(*longest);
    }

    /// As `checkpoint`, whatever the store's backlog, and with a way to wait until it is on disk.
    pub fn checkpoint_now(&self, store: &mut Store) -> Result<CommitReceipt, StoreError> {
        if self.is_broken() {
            return Err(StoreError::WorldBroken);
        }
        Ok(store.checkpoint_now(&mut self.sim().world_mut()))
    }

    /// The size of the world and the load on it, with whatever the program has to add.
    pub fn show_statistics(&self, player: MobileId, more: Vec<(Message, String)>) {
        let (totals, history, connections) = (self.totals(), self.load_history(), self.connections());
        let minute = &history[history.len().saturating_sub(60)..];
        let busy = minute.iter().map(|second| second.busy_percent).sum::<f64>() / minute.len().max(1) as f64;
        let longest = minute.iter().map(|second| second.longest_tick_ms).fold(0.0, f64::max);
        self.change(|world| {
            let facts = [
                (PLAYERS, world.online_count().to_string()),
                (CONNECTIONS, connections.to_string()),
                (ACCOUNTS, world.tables.accounts.len().to_string()),
                (MOBILES, world.all_mobiles().len().to_string()),
                (ITEMS, world.all_items().len().to_string()),
                (WORLD_TIME, words::span(world.now().since(Default::default()))),
                (COMMANDS, totals.commands.to_string()),
                (FAULTS, totals.faults.to_string()),
                (
                    LAST_MINUTE,
                    LOAD.with("busy", format!("{:.1}", busy.abs())).with("longest", format!("{longest:.1}")).into(),
                ),
            ];
            world.show_report(player, Report::new(STATISTICS).facts(facts.into_iter().chain(more)));
        });
    }
}
