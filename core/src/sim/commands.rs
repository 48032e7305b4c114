//! Takes each command to the script or the rule module that answers it.

use smol_str::format_smolstr;

use super::{
    context::Context,
    looking,
    modules::{CANNOT, RULE_MODULES, check_access, first_answer},
    preferences,
    quarantine::{Job, JobKind},
    typed,
};
use crate::{
    model::{EntityId, ItemId, Key, MobileId, Skill, words},
    protocol::{Command, Destination, Event, Failure, MoveKind, Outcome, Target},
    rules::{
        goods,
        module::ItemAccess,
        naming,
        refusals::{ARMS_LENGTH, OUT_OF_SIGHT, in_reach},
    },
    world::{GameEvent, World},
};

crate::messages! {
    NO_USE("commands-no-use") = "You find no way to use { $thing }.";
    NOT_DIRECTLY("commands-not-directly", cliloc 500014) = "That skill cannot be used directly.";
    UNWANTED("commands-unwanted") = "{ $receiver } has no use for that.";
    SUSPENDED("recovery-suspended") = "That caused a fault on the server, and is turned off for { $span }.";
}

impl Context {
    pub fn run_command(&self, player: MobileId, command: &Command) {
        if self.world_mut().begin_command(player).is_err() {
            return;
        }
        if let Err(failure) = self.check(player, command).and_then(|()| self.dispatch(player, command)) {
            refuse(&mut self.world_mut(), player, command, failure);
        }
    }

    fn check(&self, player: MobileId, command: &Command) -> Outcome {
        let world = &self.world();
        let job = Job { kind: job_kind(world, player, command), entity: Some(player.into()) };
        if let Err(until) = self.quarantine.borrow_mut().begin(job, world.now()) {
            return Err(SUSPENDED.with("span", words::span(until.since(world.now()))).into());
        }
        let permitted = RULE_MODULES.iter().try_for_each(|module| module.permits(world, player, command));
        // A refusal must tell nothing of a thing that is not to hand.
        if let (Err(_), &Command::Move { item, .. }) = (&permitted, command) {
            check_access(world, player, item, ItemAccess::Take)?;
        }
        permitted
    }

    fn dispatch(&self, player: MobileId, command: &Command) -> Outcome {
        match *command {
            Command::Typed(ref line) => typed::run(&mut self.world_mut(), player, line),
            Command::Use(thing) => self.use_thing(player, thing),
            Command::UseOn { item, ref target } => {
                self.world_mut().preset_target(player, Some(target.clone()));
                self.use_thing(player, item.into())
            }
            Command::UseSkill { skill, ref target } => self.use_skill(player, skill, target.clone()),
            Command::Move { item, amount, to: Destination::Mobile(other) | Destination::Wear(other) }
                if other != player =>
            {
                self.hand_over(player, item, amount, other)
            }
            Command::OpenMenu(target) => self.open_menu(player, target),
            Command::Choose { target, entry } => self.choose_entry(player, target, entry),
            Command::ChooseCliloc { target, cliloc } => {
                self.choose(player, target, |label| label.text().cliloc.is_some_and(|own| own.number == cliloc))
            }
            _ => without_scripts(&mut self.world_mut(), player, command),
        }
    }

    fn use_thing(&self, player: MobileId, thing: EntityId) -> Outcome {
        match thing {
            EntityId::Item(item) => check_access(&self.world(), player, item, ItemAccess::Use)?,
            EntityId::Mobile(_) => OUT_OF_SIGHT.unless(self.world().is_in_view(player, thing))?,
        }
        if self.scripts().use_thing(thing, player) {
            return Ok(());
        }
        let world = &mut self.world_mut();
        first_answer(|module| module.use_thing(world, player, thing)).unwrap_or_else(|| match thing {
            EntityId::Item(_) => Err(NO_USE.with("thing", world.definite_name(thing)).into()),
            EntityId::Mobile(mobile) => looking::show_mobile(world, player, mobile),
        })
    }

    fn use_skill(&self, player: MobileId, skill: Skill, target: Option<Target>) -> Outcome {
        self.world_mut().preset_target(player, target);
        if self.scripts().use_skill(skill, player) {
            return Ok(());
        }
        first_answer(|module| module.use_skill(&mut self.world_mut(), player, skill))
            .unwrap_or(Err(NOT_DIRECTLY.into()))
    }

    /// The receiver is offered a stack of exactly that amount. What it leaves joins the rest again.
    fn hand_over(&self, giver: MobileId, item: ItemId, amount: Option<u32>, receiver: MobileId) -> Outcome {
        let place = {
            let mut world = self.world_mut();
            check_access(&world, giver, item, ItemAccess::Take)?;
            OUT_OF_SIGHT.unless(world.is_in_view(giver, receiver.into()))?;
            in_reach(&world, giver, receiver, ARMS_LENGTH)?;
            goods::ask_scripts_to_take(&mut world, giver, item)?;
            if let Some(amount) = amount {
                world.split_item(item, amount)?;
            }
            world.item(item)?.place
        };
        if !self.scripts().receive(receiver, giver, item) {
            let world = &mut self.world_mut();
            let answer = first_answer(|module| module.receive(world, giver, receiver, item));
            answer.unwrap_or_else(|| Err(UNWANTED.with("receiver", world.definite_name(receiver)).into()))?;
        }
        let mut world = self.world_mut();
        if world.item(item).is_ok_and(|item| item.place == place) {
            hand_back(&mut world, item)?;
        }
        Ok(())
    }
}

fn without_scripts(world: &mut World, player: MobileId, command: &Command) -> Outcome {
    match *command {
        Command::Answer { form, ref answer } => return world.answer_form(player, form, answer.clone()),
        Command::Target { cursor, ref target } => {
            let resolve = |world: &mut World, aim: &_| {
                target.clone().map(|it| naming::target(world, player, it, aim)).transpose()
            };
            return world.answer_cursor(player, cursor, resolve);
        }
        Command::Prefer { ref key, ref value } => return preferences::set(world, player, key, value),
        Command::Resync => {
            world.show_own_place(player, MoveKind::ViewMoved);
            world.show_surroundings(player);
            return Ok(());
        }
        Command::Lift { item, .. } => check_access(world, player, item, ItemAccess::Take)?,
        Command::Move { item, to, .. } => {
            check_access(world, player, item, ItemAccess::Take)?;
            if let Destination::Item(container, _) = to {
                check_access(world, player, container, ItemAccess::Fill)?;
            }
        }
        _ => {}
    }
    first_answer(|module| module.command(world, player, command)).unwrap_or(Err(CANNOT.into()))
}

/// Fine enough that one broken verb, form or spell in quarantine leaves the others working.
fn job_kind(world: &World, player: MobileId, command: &Command) -> JobKind {
    let detail = match *command {
        Command::Typed(ref line) => typed::verb_name(line).map(Key::new_static),
        Command::Use(EntityId::Item(item)) | Command::UseOn { item, .. } => {
            world.item(item).ok().map(|item| item.template.clone())
        }
        Command::UseSkill { skill, .. } => Some(format_smolstr!("{skill:?}")),
        Command::Cast { spell, .. } => Some(format_smolstr!("{spell}")),
        Command::Answer { .. } | Command::Target { .. } => world.dialog_answered_by(player, command),
        _ => None,
    };
    JobKind::Command(command.into(), detail.unwrap_or_default())
}

/// Says why, and puts right whatever a client has already drawn.
pub(super) fn refuse(world: &mut World, player: MobileId, command: &Command, failure: Failure) {
    match failure {
        Failure::Gone if matches!(command, Command::Step { .. }) => {}
        Failure::Gone => world.send(player, Event::Refused(failure.into())),
        _ => world.tell_if_refused::<()>(player, Err(failure)),
    }
    let outcome = undo_on_screen(world, player, command);
    world.allow_refusal(outcome);
}

fn undo_on_screen(world: &mut World, player: MobileId, command: &Command) -> Outcome {
    match *command {
        Command::Step { .. } => {
            let walker = world.mobile(player)?;
            world.send(player, Event::StepRefused { position: walker.position, facing: walker.facing });
        }
        Command::Lift { item, .. } => {
            world.send(player, Event::LiftRefused(item));
            world.report(GameEvent::LiftRefused { player, item });
            if world.is_in_view(player, item.into()) {
                world.send(player, Event::ItemShown(Box::new(world.item_look(world.item(item)?))));
            }
        }
        Command::Move { item, .. } if check_access(world, player, item, ItemAccess::Take).is_ok() => {
            hand_back(world, item)?
        }
        Command::Move { item, .. } if world.is_in_view(player, item.into()) => world.reshow(item),
        _ => {}
    }
    Ok(())
}

fn hand_back(world: &mut World, item: ItemId) -> Outcome {
    world.reshow(item);
    goods::restack(world, item)
}
