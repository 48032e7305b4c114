//! The contract: summoning with it, Manage Servant, and its changing hands.

use super::{
    conversation::{self, order},
    editing,
    employment::{self, EmploymentRequest},
    instructing, labels, leaving, papers, payroll,
    records::{record, record_mut, tell_employer},
    salary, sales, tasks,
    visit::{ServantVisit, choice},
    watch,
};
use crate::{
    model::{Item, ItemId, MobileId, Sex},
    protocol::{Form, Message, Outcome, Report},
    rules::{allowances, characters, chosen_names, contact, naming},
    world::World,
};

pub(super) const CONTRACT: &str = "servant_contract";

crate::messages! {
    NOT_HELD("servants-contract-not-held") = "You must have the contract with you.";
    IN_USE("servants-contract-in-use") = "That contract already has a servant.";
    RUDE("servants-name-banned") = "No servant would answer to that name.";
    SIGNED("servants-signed") = "You sign the contract.";
    SUMMONED_MAN("servants-summoned-man") =
        "{ $servant } enters your service. Give him a task instruction to set some work.";
    RENAMED("servants-renamed") = "{ $servant } will answer to { $name } from now on.";
    MOVED("servants-moved") = "{ $servant } will stand here from now on.";
    REALLY("servants-dismiss-question") =
        "Dismiss { $servant }? Every task is forgotten, and clothes and goods are left on the ground.";
    DISMISSED("servants-dismissed") = "You dismiss { $servant }. The contract can be used again.";
    NOW_YOURS("servants-now-yours") = "You now employ { $servant }, at { $salary } gold a day from your bank.";
    NO_LONGER_YOURS("servants-no-longer-yours") = "{ $servant } now works for { $owner }, who holds the contract.";
    VOID("servants-contract-destroyed") = "{ $servant } has left your service, because the contract was destroyed.";
    EMPLOYS("servants-employs") = "Employs { $servant }: { $tasks } { $tasks ->
        [one] task
       *[other] tasks
    }, { $salary } gold a day.";
    SIGNED_TO("servants-signed-to") = "Signed to { $player }.";
    SUMMONED_WOMAN("servants-summoned-woman") =
        "{ $servant } enters your service. Give her a task instruction to set some work.";
    PAID_BY_CROWN("servants-paid-by-crown") = "paid by the crown";
    DAILY_SALARY("servants-daily-salary") = "{ $salary } gold a day, from your bank";
    TASKS_AND_WEIGHT("servants-tasks-and-weight") = "{ $count }, weighing { $weight }";
    SUMMON_TITLE("servants-summon-title") = "Summon a servant";
    NAME_LABEL("servants-name-label") = "Name";
    SEX_LABEL("servants-sex-label") = "Sex";
    MALE("servants-male") = "Male";
    FEMALE("servants-female") = "Female";
    SUMMON("servants-summon") = "Summon";
    MANAGE_TITLE("servants-manage-title") = "Manage Servant";
    TASKS_LABEL("servants-tasks-label") = "Tasks";
    SALARY_LABEL("servants-salary-label") = "Salary";
    STANDS_LABEL("servants-stands-label") = "Stands";
    RENAME("servants-rename") = "Rename";
    MOVE_HERE("servants-move-here") = "Move here";
    DISMISS("servants-dismiss") = "Dismiss";
    RENAME_TITLE("servants-rename-title") = "Rename your servant";
    DISMISS_TITLE("servants-dismiss-title") = "Dismiss your servant";
}

const MAX_NAME_CHARS: usize = 16;

fn servant_of(contract: &Item) -> Option<MobileId> {
    contract.details().contract.as_ref()?.servant
}

pub(super) fn open(world: &mut World, player: MobileId, contract: ItemId) -> Outcome {
    NOT_HELD.unless(world.holder(contract) == Some(player))?;
    match servant_of(world.item(contract)?) {
        Some(servant) => manage(world, ServantVisit { player, servant }),
        None => ask_whom(world, player, contract),
    }
}

/// As for a character, so that no servant passes for a player.
fn check_name(world: &World, name: &str) -> Outcome<String> {
    RUDE.when(chosen_names::is_banned(world, name))?;
    characters::check_name(world, name)
}

fn ask_whom(world: &mut World, player: MobileId, contract: ItemId) -> Outcome {
    let check = move |world: &World| {
        papers::holds_paper(world, player, contract)?;
        IN_USE.when(servant_of(world.item(contract)?).is_some())?;
        papers::may_employ_another(world, player)?;
        papers::may_summon_here(world, player)
    };
    check(world)?;
    let form = Form::new(SUMMON_TITLE).line(NAME_LABEL, MAX_NAME_CHARS).choice(SEX_LABEL, [MALE, FEMALE]);
    world.ask(player, form.submit(SUMMON), move |world, answer| {
        check(world)?;
        contact::may_speak(world, player)?;
        let name = &check_name(world, answer.text(0))?;
        let (sex, summoned) =
            if answer.choice(1) == 0 { (Sex::Male, SUMMONED_MAN) } else { (Sex::Female, SUMMONED_WOMAN) };
        let is_new = world.item(contract)?.details().contract.is_none();
        let (spot, facing) = world.mobile(player).map(|me| (me.position, me.facing))?;
        let servant =
            employment::summon(world, EmploymentRequest { employer: player, contract, name, sex, spot, facing })?;
        world.set_it(player, servant);
        if is_new {
            world.tell(player, SIGNED);
        }
        world.tell(player, summoned.with("servant", name));
        Ok(())
    })
}

fn manage(world: &mut World, visit: ServantVisit) -> Outcome {
    let (servant, record) = (visit.servant, record(world, visit.servant)?);
    let salary = match payroll::salary(world, servant) {
        _ if record.crown_paid => PAID_BY_CROWN,
        salary => DAILY_SALARY.with("salary", salary),
    };
    let tasks = TASKS_AND_WEIGHT.with("count", record.tasks.len()).with("weight", instructing::burden(world, servant));
    let report = Report::new(MANAGE_TITLE).facts([
        (NAME_LABEL, naming::full_name(world, servant.into())),
        (TASKS_LABEL, tasks.to_string()),
        (SALARY_LABEL, salary.to_string()),
        (STANDS_LABEL, naming::whereabouts(world.position_of(visit.player)?, world.position_of(servant)?).to_string()),
    ]);
    let report = record.tasks.iter().map(|task| tasks::describe(world, task)).fold(report, Report::paragraph);
    let mut choices = vec![
        order(visit, RENAME, rename),
        order(visit, MOVE_HERE, move_here),
        order(visit, labels::REMOVE_TASK, conversation::remove_task),
        order(visit, labels::SHOW_SALES, sales::show),
        order(visit, DISMISS, dismiss),
    ];
    if visit.is_staff(world) {
        choices.push(order(visit, labels::EDIT_TASKS, editing::open));
    }
    choices.push(choice(labels::CLOSE, |_| Ok(())));
    world.offer(visit.player, report.into(), labels::ACTION, choices)
}

fn rename(world: &mut World, visit: ServantVisit) -> Outcome {
    let form = Form::new(RENAME_TITLE).line(NAME_LABEL, MAX_NAME_CHARS).submit(RENAME);
    world.ask(visit.player, form, move |world, answer| {
        visit.may_command(world)?;
        contact::may_speak(world, visit.player)?;
        let name = check_name(world, answer.text(0))?;
        world.tell(visit.player, RENAMED.with("servant", world.definite_name(visit.servant)).with("name", &name));
        world.mobile_mut(visit.servant)?.name = name.into();
        Ok(())
    })
}

fn move_here(world: &mut World, ServantVisit { player, servant }: ServantVisit) -> Outcome {
    papers::may_summon_here(world, player)?;
    let here = world.mobile(player).map(|me| (me.position, me.facing))?;
    let record = record_mut(world, servant)?;
    (record.spot, record.facing) = here;
    salary::return_to_spot(world, servant)?;
    world.tell(player, MOVED.with("servant", world.definite_name(servant)));
    watch::drop_strays(world, servant)
}

fn dismiss(world: &mut World, visit: ServantVisit) -> Outcome {
    let question = REALLY.with("servant", world.definite_name(visit.servant));
    world.confirm(visit.player, DISMISS_TITLE, question, move |world| {
        visit.may_command(world)?;
        let name = world.definite_name(visit.servant);
        leaving::dismiss(world, visit.servant)?;
        world.tell(visit.player, DISMISSED.with("servant", name));
        Ok(())
    })
}

/// An item has moved. A contract that has come to another player is now theirs; one that lies on the ground or in a
/// chest stays its last holder's.
pub(super) fn follow_holder(world: &mut World, item: ItemId) -> Outcome {
    let Some(contract) = world.item(item)?.details().contract.as_deref().cloned() else { return Ok(()) };
    let is_new_owner = |&holder: &MobileId| holder != contract.signed_to && world.player(holder).is_ok();
    let Some(owner) = world.holder(item).filter(is_new_owner) else { return Ok(()) };
    let is_own_account = allowances::household(world, owner).contains(&contract.signed_to);
    if let Err(full) = papers::may_employ_another(world, owner)
        && contract.servant.is_some()
        && !is_own_account
    {
        papers::tell_paper_not_passed(world, item, contract.signed_to, owner, &full);
        return Ok(());
    }
    if let Some(contract) = &mut world.item_mut(item)?.details_mut().contract {
        contract.signed_to = owner;
    }
    let Some(servant) = contract.servant else { return Ok(()) };
    let name = world.definite_name(servant);
    tell_employer(world, servant, NO_LONGER_YOURS.with("servant", &name).with("owner", world.definite_name(owner)));
    employment::change_employer(world, servant, owner)?;
    tell_employer(world, servant, NOW_YOURS.with("servant", name).with("salary", payroll::salary(world, servant)));
    Ok(())
}

pub(super) fn destroyed(world: &mut World, item: &Item) -> Outcome {
    let Some(servant) = servant_of(item) else { return Ok(()) };
    tell_employer(world, servant, VOID.with("servant", world.definite_name(servant)));
    leaving::lose_contract(world, servant)
}

pub(super) fn describe(world: &World, item: ItemId) -> Option<Message> {
    let contract = world.item(item).ok()?.details().contract.as_ref()?;
    let Some(servant) = contract.servant else {
        return Some(SIGNED_TO.with("player", world.definite_name(contract.signed_to)));
    };
    let tasks = record(world, servant).ok()?.tasks.len();
    Some(
        EMPLOYS
            .with("servant", world.definite_name(servant))
            .with("tasks", tasks)
            .with("salary", payroll::salary(world, servant)),
    )
}
