//! Talking to a servant: its tasks' topics for everyone, and a few more for its employer.

use super::{
    belongings, duties, earnings, labels, leaving,
    records::record,
    sales, tasks,
    visit::{ServantVisit, choice},
    watch,
};
use crate::{
    model::Gold,
    protocol::{Form, Outcome},
    rules::{land, naming},
    world::{DialogCallback, World},
};

crate::messages! {
    NOTHING_TO_SAY("servants-nothing-to-say") = "Good day. I have no business with you at present.";
    NO_EARNINGS("servants-no-earnings") = "I have taken nothing since you last collected.";
    NOT_LANDLORD("servants-not-landlord") = "That servant has a right to stand there.";
    SENT_AWAY("servants-sent-away") = "{ $servant } packs up and leaves your land.";
    NO_TASKS("servants-no-tasks") = "{ $servant } has no tasks.";
    FORGOTTEN("servants-task-forgotten") = "{ $servant } forgets that task.";
    COLLECT("servants-collect") = "Collect earnings ({ $earnings } gold)";
    PUT_DOWN_ORDER("servants-put-down-order") = "Put down what you carry";
    UNDRESS_ORDER("servants-undress-order") = "Undress";
    EVICT("servants-evict") = "Leave my land";
    KEEP_ALL_TASKS("servants-keep-all-tasks") = "Keep them all";
}

pub(super) fn open(world: &mut World, visit: ServantVisit) -> Outcome {
    visit.check(world)?;
    watch::drop_strays(world, visit.servant)?;
    let mut choices = Vec::new();
    for (kind, task) in tasks::known(world, visit.servant) {
        let id = task.id;
        choices.extend(kind.topics(world, visit, &task).into_iter().map(|topic| {
            choice(topic.label, move |world| {
                watch::drop_strays(world, visit.servant)?;
                let task = tasks::find(world, visit.servant, id)?;
                (topic.run)(world, visit, &task)
            })
        }));
    }
    if visit.is_master(world) || visit.is_staff(world) {
        choices.extend(orders(world, visit)?);
    }
    if is_landlord(world, visit) {
        choices.push(choice(EVICT, move |world| {
            NOT_LANDLORD.unless(is_landlord(world, visit))?;
            let name = world.definite_name(visit.servant);
            leaving::evict(world, visit.servant, visit.player)?;
            world.tell(visit.player, SENT_AWAY.with("servant", name));
            Ok(())
        }));
    }
    if choices.is_empty() {
        return visit.reply(world, NOTHING_TO_SAY);
    }
    choices.push(choice(labels::GOODBYE, |_| Ok(())));
    visit.offer(world, Form::new(naming::full_name(world, visit.servant.into())), labels::TOPIC, choices)
}

/// Whether the player holds the plot that the servant stands on, and its employer has no right to be there.
fn is_landlord(world: &World, visit: ServantVisit) -> bool {
    record(world, visit.servant).is_ok_and(|it| {
        let is_squatting =
            it.employer.is_some_and(|employer| !it.crown_paid && !land::has_right(world, employer, it.spot));
        is_squatting && land::plot_at(world, it.spot).is_some_and(|plot| plot.holder() == visit.player)
    })
}

/// A choice that checks, when it is made, that the player is still the one who gives the orders.
pub(super) fn order(
    visit: ServantVisit,
    label: impl Into<String>,
    obey: fn(&mut World, ServantVisit) -> Outcome,
) -> (String, DialogCallback) {
    choice(label, move |world| visit.may_command(world).and_then(|()| obey(world, visit)))
}

fn orders(world: &World, visit: ServantVisit) -> Outcome<Vec<(String, DialogCallback)>> {
    let earnings = earnings::held(world, visit.servant);
    let mut orders = Vec::new();
    if visit.is_master(world) {
        orders.push(order(visit, COLLECT.with("earnings", earnings), collect));
    }
    orders.push(order(visit, labels::SHOW_SALES, sales::show));
    orders.push(order(visit, labels::REMOVE_TASK, remove_task));
    if visit.is_employer(world) || visit.is_staff(world) {
        orders.push(order(visit, PUT_DOWN_ORDER, belongings::put_down));
        orders.push(order(visit, UNDRESS_ORDER, belongings::undress));
    }
    Ok(orders)
}

fn collect(world: &mut World, visit: ServantVisit) -> Outcome {
    if earnings::held(world, visit.servant) == Gold(0) {
        return visit.reply(world, NO_EARNINGS);
    }
    earnings::pay_out(world, visit.servant)
}

pub(super) fn remove_task(world: &mut World, visit: ServantVisit) -> Outcome {
    let ServantVisit { player, servant } = visit;
    let held = &record(world, servant)?.tasks;
    NO_TASKS.with("servant", world.definite_name(servant)).when(held.is_empty())?;
    let choices = held.iter().map(|task| {
        let id = task.id;
        choice(tasks::describe(world, task), move |world| {
            visit.may_command(world)?;
            duties::remove(world, servant, id)?;
            world.tell(player, FORGOTTEN.with("servant", world.definite_name(servant)));
            Ok(())
        })
    });
    let choices = choices.chain([choice(KEEP_ALL_TASKS, |_| Ok(()))]).collect();
    world.offer(player, Form::new(labels::REMOVE_TASK), labels::TASK, choices)
}
