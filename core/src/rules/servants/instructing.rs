//! Giving a task: the paper, the choice of a type, and how much a servant can keep in mind.

use super::{
    duties, labels,
    records::{NOT_A_SERVANT, as_servant, record},
    state::{ContainerInstruction, Task},
    stations,
    tasks::{self, TaskKind},
    visit::{ServantVisit, choice},
};
use crate::{
    model::{ItemId, Key, LedgerReason, MobileId, Props, Quality, SkillValue},
    protocol::{Answer, Block, Command, Destination, Form, Outcome, Report},
    rules::{goods, naming},
    world::{CursorSpec, GameEvent, World},
};

pub(super) const INSTRUCTION: &str = "task_instruction";

crate::messages! {
    TO_WHOM("servants-instruct-whom") = "Which servant do you give the instruction to?";
    TOO_MANY("servants-too-many-tasks") = "{ $servant } already has too many tasks.";
    ONLY_NEW_TERMS("servants-only-new-terms") =
        "{ $servant } has too many tasks to learn another, but can take new terms for one of these.";
    LEARNED("servants-learned") = "{ $servant } takes the paper, and commits the instruction to memory.";
    UPDATED("servants-instructing-updated") = "{ $servant } reads the new terms, and hands the paper back.";
    NO_PAPER("servants-no-paper") = "You no longer have the instruction.";
    STAFF_ONLY("servants-instructing-staff-only") = "Only a game master may give that task.";
    NO_CONTAINER("servants-no-container") = "The container for that task is no longer where { $servant } stands.";
    NOT_ON_TILE("servants-not-on-tile") = "{ $container } must be where { $servant } stands.";
    NOTHING_TO_SELL_FROM("servants-nothing-to-sell-from") =
        "For a task that sells, first give { $servant } a larder, a crate, a bin, a barrel or a sealed wine barrel. \
         It must stand on the servant's own tile.";
    INSTRUCT_TITLE("servants-instruct-title") = "Instruct { $servant }";
    TASK_FOR_STAFF("servants-task-for-staff") = "{ $task } (GM)";
    CONTAINER_IN_USE("servants-container-in-use") = "{ $container } (in use)";
    WHICH_CONTAINER("servants-which-container") = "Which container?";
    CONTAINER_LABEL("servants-container-label") = "Container";
    INSTRUCT("servants-instruct") = "Instruct";
}

/// The weight of tasks that a servant holds, by the least average quality of its instructions.
const CAPACITY: [(usize, i32); 6] = [(95, 10), (90, 9), (70, 8), (50, 7), (30, 6), (0, 5)];

/// Using an instruction is another way to give it.
pub(super) fn hold_out(world: &mut World, player: MobileId, paper: ItemId) -> Outcome {
    let aim = CursorSpec::new(TO_WHOM).preferring(|world, _, thing| as_servant(world, thing).is_some());
    world.pick(player, aim, move |world, target| {
        let servant = target.mobile().ok_or(NOT_A_SERVANT)?;
        record(world, servant)?;
        world.enqueue(player, Command::Move { item: paper, amount: None, to: Destination::Mobile(servant) });
        Ok(())
    })
}

pub(super) fn begin(world: &mut World, visit: ServantVisit, paper: ItemId) -> Outcome {
    visit.may_command(world)?;
    let mut kinds = tasks::kinds(world);
    kinds.retain(|kind| is_offered(world, visit, &**kind));
    let room = check_room(world, visit.servant, quality(world, paper)?);
    let is_full = room.is_err();
    if is_full {
        // New terms for a line add no weight.
        let held = &record(world, visit.servant)?.tasks;
        kinds.retain(|kind| held.iter().any(|task| task.kind == kind.listing().name && !task.lines.is_empty()));
        if kinds.is_empty() {
            return room;
        }
    }
    let listings: Vec<_> = kinds.iter().map(|kind| kind.listing()).collect();
    let about = listings.iter().map(|listing| (listing.label.text(), listing.about.text())).collect();
    let title = INSTRUCT_TITLE.with("servant", world.definite_name(visit.servant));
    let mut form = Form::from(Report::new(title).block(Block::Facts(about)));
    if is_full {
        form = form.paragraph(ONLY_NEW_TERMS.with("servant", world.definite_name(visit.servant)));
    } else if kinds.iter().all(|kind| kind.line_identity().is_none()) {
        form = form.paragraph(NOTHING_TO_SELL_FROM.with("servant", world.definite_name(visit.servant)));
    }
    let choices = listings.iter().map(|listing| {
        let instruction = PendingInstruction { visit, paper, kind: listing.name.into() };
        let label = if listing.for_staff { TASK_FOR_STAFF.with("task", &listing.label) } else { listing.label.clone() };
        choice(label, move |world| instruction.pick_container(world))
    });
    visit.offer(world, form, labels::TASK, choices.collect())
}

fn is_offered(world: &World, visit: ServantVisit, kind: &dyn TaskKind) -> bool {
    (!kind.listing().for_staff || visit.is_staff(world))
        && kind.is_available(world, visit)
        && (kind.line_identity().is_none() || !containers(world, visit, kind).is_empty())
}

/// Those on the servant's tile that a line could be about.
fn containers(world: &World, visit: ServantVisit, kind: &dyn TaskKind) -> Vec<ItemId> {
    stations::on_tile(world, visit, |container| kind.works_from(world, container))
}

fn quality(world: &World, paper: ItemId) -> Outcome<Quality> {
    world.item(paper).map(goods::quality_of)
}

/// What the tasks weigh.
pub(super) fn burden(world: &World, servant: MobileId) -> SkillValue {
    SkillValue(tasks::known(world, servant).iter().map(|(kind, task)| kind.weight(task).0).sum())
}

fn check_room(world: &World, servant: MobileId, paper: Quality) -> Outcome {
    let mut qualities = vec![paper];
    for task in &record(world, servant)?.tasks {
        if task.lines.is_empty() {
            qualities.push(task.quality);
        }
        qualities.extend(task.lines.iter().map(|line| line.quality));
    }
    let average = qualities.iter().map(|quality| usize::from(quality.get())).sum::<usize>() / qualities.len();
    let capacity = CAPACITY.iter().find(|&&(least, _)| average >= least).map_or(0, |&(_, weight)| weight);
    TOO_MANY.with("servant", world.definite_name(servant)).unless(burden(world, servant) < SkillValue::whole(capacity))
}

/// A paper on its way to becoming a task. It stays with the player until the task is accepted.
#[derive(Clone)]
struct PendingInstruction {
    visit: ServantVisit,
    paper: ItemId,
    kind: Key,
}

impl PendingInstruction {
    /// The type of task, if the player may still give it.
    fn check(&self, world: &World) -> Outcome<Box<dyn TaskKind>> {
        self.visit.may_command(world)?;
        let kind = tasks::kind(world, &self.kind)?;
        STAFF_ONLY.when(kind.listing().for_staff && !self.visit.is_staff(world))?;
        NO_PAPER.unless(world.carries(self.visit.player, self.paper))?;
        Ok(kind)
    }

    /// The player is asked only if several would do.
    fn pick_container(self, world: &mut World) -> Outcome {
        let kind = self.check(world)?;
        let containers = containers(world, self.visit, &*kind);
        match containers[..] {
            _ if kind.line_identity().is_none() => return self.ask_options(world, None),
            [] => return Err(NO_CONTAINER.with("servant", world.definite_name(self.visit.servant)).into()),
            [only] => return self.ask_options(world, Some(only)),
            _ => {}
        }
        let choices = containers.into_iter().map(|id| {
            let mut label = naming::full_name(world, id.into());
            if stations::keeper_of(world, id).is_some() {
                label = CONTAINER_IN_USE.with("container", label).into();
            }
            let instruction = self.clone();
            choice(label, move |world| instruction.ask_options(world, Some(id)))
        });
        let choices = choices.collect();
        self.visit.offer(world, Form::new(WHICH_CONTAINER), CONTAINER_LABEL, choices)
    }

    fn ask_options(self, world: &mut World, container: Option<ItemId>) -> Outcome {
        let (visit, options) = (self.visit, self.check(world)?.options(world, self.visit, container));
        if !self.has_line_for(world, container)? {
            check_room(world, visit.servant, quality(world, self.paper)?)?;
        }
        let accept = move |world: &mut World, answer| {
            let (kind, options) = (self.check(world)?, (options.read)(world, answer)?);
            match container {
                Some(container) => self.attach(world, &*kind, container, options),
                None => self.learn(world, &options),
            }
        };
        match options.form {
            Some(form) => visit.ask(world, form.submit(INSTRUCT), accept),
            None => accept(world, Answer::default()),
        }
    }

    fn has_line_for(&self, world: &World, container: Option<ItemId>) -> Outcome<bool> {
        let tasks = record(world, self.visit.servant)?.tasks.iter().filter(|task| task.kind == self.kind);
        Ok(tasks.flat_map(|task| &task.lines).any(|line| Some(line.container) == container))
    }

    fn learn(&self, world: &mut World, data: &Props) -> Outcome {
        let quality = quality(world, self.paper)?;
        check_room(world, self.visit.servant, quality)?;
        duties::add(world, self.visit.servant, &self.kind, quality, data)?;
        self.take_paper(world)
    }

    /// Adds a line to the servant's one task of this type. If it has that line already, the line gets the new terms and
    /// the paper is kept.
    fn attach(&self, world: &mut World, kind: &dyn TaskKind, container: ItemId, terms: Props) -> Outcome {
        let ServantVisit { player, servant } = self.visit;
        let is_on_tile = containers(world, self.visit, kind).contains(&container);
        NOT_ON_TILE
            .with("container", world.definite_name(container))
            .with("servant", world.definite_name(servant))
            .unless(is_on_tile)?;
        let (quality, mut all) = (quality(world, self.paper)?, record(world, servant)?.tasks.clone());
        let index = all.iter().position(|task| task.kind == self.kind).unwrap_or_else(|| {
            all.push(Task { id: 0, kind: self.kind.clone(), quality, data: Props::new(), lines: Vec::new() });
            all.len() - 1
        });
        let (task, identity) = (&mut all[index], kind.line_identity().unwrap_or_default());
        let agrees = |line: &ContainerInstruction| identity.iter().all(|&key| line.terms.get(key) == terms.get(key));
        let same = task.lines.iter().position(|line| line.container == container && agrees(line));
        match same {
            Some(line) => task.lines[line].terms = terms,
            None => {
                check_room(world, servant, quality)?;
                task.lines.push(ContainerInstruction { container, quality, terms });
            }
        }
        kind.check(world, task)?;
        duties::change(world, servant, |tasks| *tasks = all)?;
        if same.is_some() {
            world.tell(player, UPDATED.with("servant", world.definite_name(servant)));
            return Ok(());
        }
        world.report(GameEvent::Did { player, deed: "open_shop", to: self.kind.clone() });
        self.take_paper(world)
    }

    fn take_paper(&self, world: &mut World) -> Outcome {
        let ServantVisit { player, servant } = self.visit;
        world.tell(player, LEARNED.with("servant", world.definite_name(servant)));
        world.report(GameEvent::Did { player, deed: "instruct", to: self.kind.clone() });
        world.use_up(self.paper, 1, LedgerReason::SERVANTS)
    }
}
