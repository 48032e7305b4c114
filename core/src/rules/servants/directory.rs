//! Lists of servants: who deals in a ware, whom a player employs, and the staff's overview.

use itertools::Itertools;

use super::{
    earnings, labels, payroll,
    records::{address, record},
    tasks,
};
use crate::{
    model::{Key, MobileId, words},
    protocol::{ID_COLUMN, Message, Outcome, Report},
    rules::{
        kingdoms, market, naming,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    NO_SUCH_WARE("servants-no-such-ware") = "There is no ware called \"{ $name }\". Type `/market` alone for a list.";
    NO_SUCH_WARE_BUT("servants-no-such-ware-guess") = "There is no ware called \"{ $name }\". Did you mean { $guess }?";
    WHICH("servants-which-ware") = "Do you mean { $wares }?";
    NO_DEALERS("servants-no-dealers") = "No merchant or vendor deals in that.";
    NO_SERVANTS("servants-no-servants") =
        "You employ no servants. The contract trader in each capital's hall sells contracts.";
    AND_MORE("servants-list-cut") = "Only the first { $most } are listed.";
    WARES_TITLE("servants-wares-title") = "The wares of the market";
    TRADE_COLUMN("servants-trade-column") = "Trade";
    WARES_COLUMN("servants-wares-column") = "Wares";
    DEALER_COLUMN("servants-dealer-column") = "Dealer";
    KINGDOM_COLUMN("servants-kingdom-column") = "Kingdom";
    CONTAINER_COLUMN("servants-container-column") = "Container";
    NAME_COLUMN("servants-name-column") = "Name";
    EMPLOYER_COLUMN("servants-employer-column") = "Employer";
    TASKS_COLUMN("servants-tasks-column") = "Tasks";
    SALARY_COLUMN("servants-salary-column") = "Salary";
    EARNINGS_COLUMN("servants-earnings-column") = "Earnings";
    OWN_TITLE("servants-own-title") = "Your servants";
    OVERVIEW_TITLE("servants-overview-title") = "Servants";
}

const MAX_ROWS: usize = 50;
/// No list looks at more servants than this for one type of task.
const MAX_SEARCH: usize = 300;

pub(super) static VERBS: &[Verb] = &[
    HelpTopic::ACT.verb(
        &["/market", "market"],
        "/market [WARE]",
        "Shows a ware's price and its history, and who deals in it. Alone, it lists the wares.",
        market,
    ),
    HelpTopic::SEE.verb(
        &["servants"],
        "servants",
        "Lists the servants that you employ, with their salaries and earnings.",
        own_servants,
    ),
];

fn market(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let report = if words.is_empty() { trades(world) } else { dealers(world, &template_named(world, words.text)?) };
    world.show_report(player, report);
    Ok(())
}

fn trades(world: &World) -> Report {
    let rows = world.content.market.trades.iter().map(|(&number, name)| {
        let wares = world.content.market.wares.iter().filter(|(_, ware)| ware.trade == number);
        [name.clone(), wares.map(|(id, _)| &world.content.items.or_forgotten(id).name).join(", ")]
    });
    Report::new(WARES_TITLE).table([TRADE_COLUMN, WARES_COLUMN], rows)
}

/// By its whole name, its plural or its id, or else by words that only one ware has.
fn template_named(world: &World, name: &str) -> Outcome<Key> {
    let (wanted, items): (Vec<_>, _) = (words::split(name).collect(), &world.content.items);
    let names = |id: &Key| {
        let template = items.or_forgotten(id);
        let plural = template.plural.clone().unwrap_or_else(|| words::plural(&template.name));
        [id.as_str(), &template.name, &plural].map(|name| words::split(name).collect::<Vec<_>>())
    };
    if let Some(id) = items.keys().find(|id| names(id).contains(&wanted)) {
        return Ok(id.clone());
    }
    let wares = || world.content.market.wares.keys();
    let has_words = |id: &&Key| !wanted.is_empty() && wanted.iter().all(|word| names(id).concat().contains(word));
    let name_of = |id: &Key| items.or_forgotten(id).name.as_str();
    match &wares().filter(has_words).collect::<Vec<_>>()[..] {
        [only] => Ok((*only).clone()),
        [] => Err(match words::nearest(name, wares().map(name_of)) {
            Some(near) => NO_SUCH_WARE_BUT.with("name", name).with("guess", near).into(),
            None => NO_SUCH_WARE.with("name", name).into(),
        }),
        many => {
            let names = many.iter().map(|id| name_of(id).to_owned()).collect_vec();
            Err(WHICH.with("wares", words::listed(&names, "or")).into())
        }
    }
}

pub(super) fn dealers(world: &World, template: &str) -> Report {
    let mut rows = Vec::new();
    for kind in tasks::kinds(world).into_iter().filter(|kind| kind.could_deal_in(world, template)) {
        let row = |servant| {
            let record = record(world, servant).ok()?;
            let mut own = record.tasks.iter().filter(|task| task.kind == kind.listing().name);
            let through = own.find_map(|task| kind.deals_in(world, task, template))?;
            let kingdom = kingdoms::name(world, &record.kingdom).to_owned();
            Some([naming::full_name(world, servant.into()), kingdom, through, address(world, servant)])
        };
        rows.extend(tasks::holders(world, kind.listing().name).take(MAX_SEARCH).filter_map(row).take(MAX_ROWS));
    }
    let report = market::ware_report(world, template);
    if rows.is_empty() {
        report.paragraph(NO_DEALERS)
    } else {
        report.table([DEALER_COLUMN, KINGDOM_COLUMN, CONTAINER_COLUMN, labels::WHERE], rows)
    }
}

fn table(world: &World, title: Message, servants: impl Iterator<Item = MobileId>) -> Report {
    let row = |id| {
        let record = record(world, id).ok()?;
        let employer = record.employer.map_or(labels::THE_CROWN.to_string(), |employer| world.definite_name(employer));
        let tasks = record.tasks.iter().map(|task| &task.kind).unique().join(", ");
        let [salary, earnings] = [payroll::salary(world, id), earnings::held(world, id)].map(|sum| sum.to_string());
        Some([id.to_string(), world.definite_name(id), employer, tasks, salary, earnings, address(world, id)])
    };
    let rows: Vec<_> = servants.filter_map(row).take(MAX_ROWS + 1).collect();
    let is_cut = rows.len() > MAX_ROWS;
    let id_column = Message::plain(ID_COLUMN);
    let columns =
        [id_column, NAME_COLUMN, EMPLOYER_COLUMN, TASKS_COLUMN, SALARY_COLUMN, EARNINGS_COLUMN, labels::WHERE];
    let report = Report::new(title).table(columns, rows.into_iter().take(MAX_ROWS));
    if is_cut { report.paragraph(AND_MORE.with("most", MAX_ROWS)) } else { report }
}

fn own_servants(world: &mut World, player: MobileId, _: VerbInput) -> Outcome {
    NO_SERVANTS.when(payroll::of(world, player).next().is_none())?;
    let report = table(world, OWN_TITLE, payroll::of(world, player).map(|(servant, _)| servant));
    world.show_report(player, report);
    Ok(())
}

/// Players' servants, and then the crown's.
pub(super) fn overview(world: &World) -> Report {
    let employed = world.tables.servants.payroll.keys().map(|&(_, servant)| servant);
    let crown = world.tables.spawning.fixtures().filter_map(|fixture| fixture.mobile());
    table(world, OVERVIEW_TITLE, employed.chain(crown))
}
