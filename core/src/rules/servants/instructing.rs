//! Giving a task: the paper, the choice of a type, and how much a servant can keep in mind.

use serde::Serialize;

use super::{Visit, WHY, as_servant, record, stations, tasks, visit::choice};
use crate::{
    model::{
        ItemId, Key, MobileId, Props, Quality, Tenths,
        servants::{Line, Task},
    },
    protocol::{Answer, Command, Destination, Form, Message, Outcome, Report},
    rules::{goods, naming},
    world::{Aim, Fact, World},
};

pub const INSTRUCTION: &str = "task_instruction";

const TO_WHOM: Message = Message::new("Which servant do you give the instruction to?");
const TOO_MANY: Message = Message::new("{} already has too many tasks.");
const LEARNED: Message = Message::new("{} takes the paper, and commits the instruction to memory.");
const UPDATED: Message = Message::new("{} reads the new terms, and hands the paper back.");
const NO_PAPER: Message = Message::new("You no longer have the instruction.");
const STAFF_ONLY: Message = Message::new("Only a game master may give that task.");
const NO_CONTAINER: Message = Message::new("The container for that task is no longer where {} stands.");
const NOTHING_TO_SELL_FROM: Message = Message::new(
    "For a task that sells, first give {} a larder, a crate, a bin, a barrel or a sealed wine barrel. It must stand on \
     the servant's own tile.",
);
const NOT_ON_TILE: Message = Message::new("{} must be where {} stands.");

/// The weight of tasks that a servant holds, by the least average quality of its instructions.
const CAPACITY: [(usize, i32); 6] = [(95, 10), (90, 9), (70, 8), (50, 7), (30, 6), (0, 5)];

/// Using an instruction is another way to give it.
pub(super) fn hold_out(world: &mut World, player: MobileId, paper: ItemId) -> Outcome {
    let aim = Aim::new(TO_WHOM).preferring(|world, _, thing| as_servant(world, thing).is_some());
    world.pick(player, aim, move |world, target| {
        let servant = target.mobile().ok_or(super::NOT_A_SERVANT)?;
        record(world, servant)?;
        world.enqueue(player, Command::Move { item: paper, amount: None, to: Destination::Mobile(servant) });
        Ok(())
    })
}

pub(super) fn begin(world: &mut World, visit: Visit, paper: ItemId) -> Outcome {
    visit.may_command(world)?;
    let mut kinds = tasks::kinds(world);
    kinds.retain(|kind| (!kind.is_for_staff() || visit.is_staff(world)) && kind.makes_sense(world, visit));
    if let Err(full) = has_room(world, visit.servant, quality(world, paper)?) {
        // New terms for a line add no weight.
        let held = &record(world, visit.servant)?.tasks;
        kinds.retain(|kind| held.iter().any(|task| task.kind == kind.name() && !task.lines.is_empty()));
        full.when(kinds.is_empty())?;
    }
    let about = kinds.iter().map(|kind| (kind.label().to_owned(), kind.about().to_owned()));
    let mut form = Form::from(Report::new(format!("Instruct {}", world.the(visit.servant))).facts(about));
    if kinds.iter().all(|kind| stations::on_tile(world, visit, &**kind).is_empty()) {
        form = form.paragraph(NOTHING_TO_SELL_FROM.with(world.the(visit.servant)));
    }
    let choices = kinds.into_iter().map(|kind| {
        let lesson = Lesson { visit, paper, kind: kind.name().into() };
        let label = format!("{}{}", kind.label(), if kind.is_for_staff() { " (GM)" } else { "" });
        choice(label, move |world| lesson.check(world).and_then(|()| kind.instruct(world, lesson)))
    });
    visit.offer(world, form, "Task", choices.collect())
}

fn quality(world: &World, paper: ItemId) -> Outcome<Quality> {
    world.item(paper).map(goods::quality_of)
}

/// What the tasks weigh.
pub(super) fn burden(world: &World, servant: MobileId) -> Tenths {
    Tenths(tasks::known(world, servant).iter().map(|(kind, task)| kind.weight(task).0).sum())
}

fn has_room(world: &World, servant: MobileId, paper: Quality) -> Outcome {
    let mut qualities = vec![paper];
    for task in &record(world, servant)?.tasks {
        qualities.extend(task.lines.is_empty().then_some(task.quality));
        qualities.extend(task.lines.iter().map(|line| line.quality));
    }
    let average = qualities.iter().map(|quality| usize::from(quality.get())).sum::<usize>() / qualities.len();
    let capacity = CAPACITY.iter().find(|&&(least, _)| average >= least).map_or(0, |&(_, weight)| weight);
    TOO_MANY.with(world.the(servant)).unless(burden(world, servant) < Tenths::whole(capacity))
}

/// A paper on its way to becoming a task. It stays with the player until the task is accepted.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub visit: Visit,
    pub paper: ItemId,
    pub kind: Key,
}

impl Lesson {
    fn check(&self, world: &World) -> Outcome {
        self.visit.check(world)?;
        self.visit.may_command(world)?;
        STAFF_ONLY.when(tasks::kind(world, &self.kind)?.is_for_staff() && !self.visit.is_staff(world))?;
        NO_PAPER.unless(world.carries(self.visit.player, self.paper))
    }

    /// Asks for a task's options, under an Instruct button.
    pub fn ask(
        self,
        world: &mut World,
        form: Form,
        reply: impl FnOnce(&mut World, Lesson, Answer) -> Outcome + 'static,
    ) -> Outcome {
        self.visit.ask(world, form.submit("Instruct"), move |world, answer| reply(world, self, answer))
    }

    /// Makes a new task of this data, and uses the paper up.
    pub fn learn(&self, world: &mut World, data: &impl Serialize) -> Outcome {
        self.check(world)?;
        let quality = quality(world, self.paper)?;
        has_room(world, self.visit.servant, quality)?;
        tasks::add(world, self.visit.servant, &self.kind, quality, data)?;
        self.take_paper(world)
    }

    /// The containers on the servant's tile that a line could be about.
    fn containers(&self, world: &World) -> Outcome<Vec<ItemId>> {
        Ok(stations::on_tile(world, self.visit, &*tasks::kind(world, &self.kind)?))
    }

    /// Goes on with the container on the servant's tile. If there are several, the player is asked which.
    pub fn pick_container(self, world: &mut World, then: fn(&mut World, Lesson, ItemId) -> Outcome) -> Outcome {
        let containers = self.containers(world)?;
        NO_CONTAINER.with(world.the(self.visit.servant)).when(containers.is_empty())?;
        if let [only] = containers[..] {
            return then(world, self, only);
        }
        let choices = containers.into_iter().map(|id| {
            let in_use = if world.books.servants.stations.contains_key(&id) { " (in use)" } else { "" };
            let lesson = self.clone();
            choice(format!("{}{in_use}", naming::full_name(world, id.into())), move |world| then(world, lesson, id))
        });
        let choices = choices.collect();
        self.visit.offer(world, Form::new("Which container?"), "Container", choices)
    }

    /// Adds a line to the servant's one task of this type. A line about the same container, whose terms agree in the
    /// keys of `identity`, is updated instead, and the paper is kept.
    pub fn attach(&self, world: &mut World, container: ItemId, terms: &impl Serialize, identity: &[&str]) -> Outcome {
        self.check(world)?;
        let servant = self.visit.servant;
        let is_on_tile = self.containers(world)?.contains(&container);
        NOT_ON_TILE.with(world.the(container)).with(world.the(servant)).unless(is_on_tile)?;
        let (quality, terms) = (quality(world, self.paper)?, tasks::write(terms)?);
        let mut all = record(world, servant)?.tasks.clone();
        let index = all.iter().position(|task| task.kind == self.kind).unwrap_or_else(|| {
            all.push(Task { id: 0, kind: self.kind.clone(), quality, data: Props::new(), lines: Vec::new() });
            all.len() - 1
        });
        let task = &mut all[index];
        let agrees = |line: &Line| identity.iter().all(|&key| line.terms.get(key) == terms.get(key));
        let same = task.lines.iter().position(|line| line.container == container && agrees(line));
        match same {
            Some(line) => task.lines[line].terms = terms,
            None => {
                has_room(world, servant, quality)?;
                task.lines.push(Line { container, quality, terms });
            }
        }
        tasks::kind(world, &self.kind)?.check(world, task)?;
        tasks::change(world, servant, |tasks| *tasks = all)?;
        if same.is_some() {
            world.tell(self.visit.player, UPDATED.with(world.the(servant)));
            return Ok(());
        }
        world.report(Fact::Did { player: self.visit.player, deed: "open_shop", to: self.kind.clone() });
        self.take_paper(world)
    }

    fn take_paper(&self, world: &mut World) -> Outcome {
        let Visit { player, servant } = self.visit;
        world.tell(player, LEARNED.with(world.the(servant)));
        world.report(Fact::Did { player, deed: "instruct", to: self.kind.clone() });
        world.use_up(self.paper, 1, WHY)
    }
}
