//! Ends every command and timer: does what the rules left to do, and then shows what changed.

use super::{
    context::Context,
    modules::{self, RULE_MODULES},
    views,
};
use crate::{
    protocol::Fault,
    rules::{goods, skills},
    world::{FollowUp, GameEvent, ItemAccess},
};

/// More than this in one command is taken for a loop, and dropped.
const MAX_FOLLOW_UPS: usize = 1_000_000;

impl Context {
    pub fn finish(&self) {
        let mut follow_ups = std::iter::from_fn(|| self.world_mut().next_follow_up());
        for follow_up in follow_ups.by_ref().take(MAX_FOLLOW_UPS) {
            self.run_follow_up(follow_up);
        }
        if follow_ups.count() > 0 {
            let cause = format!("one action set off {MAX_FOLLOW_UPS} others; the rest are dropped");
            self.world_mut().report_fault(Fault(cause));
        }
        self.scripts().rest();

        let world = &mut self.world_mut();
        world.end_typed_line();
        world.end_command();
        for mobile in world.changed_mobiles() {
            let outcome = skills::recover(world, mobile);
            world.expect_success("the recovery of hits, stamina and mana", outcome);
        }
        for player in world.show_changes() {
            let outcome = views::send_status_if_changed(world, player);
            world.expect_success("a player's status", outcome);
        }
        self.quarantine.borrow_mut().running = None;
    }

    fn run_follow_up(&self, follow_up: FollowUp) {
        match follow_up {
            FollowUp::GameEvent(event) => self.announce(&event),
            FollowUp::Command(player, command) => {
                // The rules hear of one drop before they judge the next, or `drop all` would pass their limits.
                let waiting = self.world().follow_up_count();
                self.run_command(player, &command);
                self.world_mut().postpone_follow_ups(waiting);
            }
            FollowUp::WithAccess { player, item, need, action } => {
                let world = &mut self.world_mut();
                let mut allowed = modules::check_access(world, player, item, need);
                if allowed.is_ok() && need == ItemAccess::Take {
                    allowed = goods::ask_scripts_to_take(world, player, item);
                }
                let outcome = allowed.and_then(|()| action(world));
                world.tell_if_refused(player, outcome);
            }
            FollowUp::Script(call) => self.scripts().call(call),
            FollowUp::Evaluate(player, code) => self.scripts().evaluate(player, &code),
            FollowUp::Task(task) => task(&mut self.world_mut()),
            FollowUp::Callback(callback) => callback(),
        }
    }

    fn announce(&self, event: &GameEvent) {
        let mut world = self.world_mut();
        for module in RULE_MODULES {
            let outcome = module.notice(&mut world, event);
            if outcome.is_err() {
                world.expect_success(format_args!("a rule that heard of {event:?}"), outcome);
            }
        }
        drop(world);
        self.scripts().notice(event);
    }
}
