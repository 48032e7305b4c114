//! `#pages`: the staff's side of the queue.

use super::state::Page;
use crate::{
    model::{Key, MobileId, words},
    protocol::{Form, ID_COLUMN, Message, Outcome, Report},
    rules::{
        contact,
        refusals::has_power_over,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    WAITING("pages-waiting") = "{ $count } { $count ->
        [one] page waits
        *[other] pages wait
        } for the staff. Type `#pages` for the queue.";
    QUEUE_TITLE("pages-queue-title") = "Pages";
    EMPTY("pages-queue-empty") = "No page is waiting.";
    AND_MORE("pages-queue-more") = "These are the oldest { $most } of { $count }.";
    HOW_TO("pages-how-to") = "`#pages WHO` shows one, `#pages answer WHO TEXT` answers it, `#pages close WHO` drops it.";
    CALLER_COLUMN("pages-caller-column") = "Caller";
    AGE_COLUMN("pages-age-column") = "Waited";
    TEXT_COLUMN("pages-text-column") = "Text";
    OFFLINE_CALLER("pages-offline-caller") = "{ $player } (offline)";
    NO_PAGE("pages-no-page") = "{ $player } has no page waiting.";
    PAGE_TITLE("pages-page-title") = "The page of { $player }";
    PLACE_LABEL("pages-place-label") = "Called from";
    LAST_LINES("pages-last-lines") = "The last lines of { $player }";
    AGO_COLUMN("pages-ago-column") = "Ago";
    SPEAKER_COLUMN("pages-speaker-column") = "As";
    ANSWER_LABEL("pages-answer-label") = "Answer";
    ANSWER("pages-answer") = "{ $staff } of the staff answers your page: { $words }";
    ANSWERED("pages-answered") = "You answer the page of { $player }, which closes it.";
    CLOSED("pages-closed") = "You close the page of { $player }.";
    YOURS_IS_CLOSED("pages-yours-is-closed") = "The staff have closed your page.";
}

const MAX_ROWS: usize = 100;
const MAX_ANSWER_CHARS: usize = 400;
const PREVIEW_CHARS: usize = 40;

pub(super) static VERBS: &[Verb] = &[HelpTopic::STAFF.verb(
    &["#pages"],
    "#pages [WHO] | #pages answer WHO [TEXT] | #pages close WHO",
    "Lists the calls for the staff, shows one, answers it even to a player who is offline, or drops it.",
    pages,
)];

pub(super) fn remind(world: &mut World, player: MobileId) {
    let count = world.tables.pages.open.len();
    if count > 0 && world.oversees(player) {
        world.tell(player, WAITING.with("count", count));
    }
}

fn pages(world: &mut World, staff: MobileId, words: VerbInput) -> Outcome {
    if words.is_empty() {
        world.show_report(staff, overview(world));
        return Ok(());
    }
    let (action, rest) = words.first()?;
    let is_action = action.is("answer") || action.is("close");
    let (caller, text) = caller_named(world, staff, if is_action { rest } else { words })?;
    let (account, page) = page_of(world, caller)?;
    if action.is("close") {
        let caller = page.caller;
        world.tables.pages.open.remove(&account);
        world.tell(staff, CLOSED.with("player", world.definite_name(caller)));
        world.tell_or_keep(caller, YOURS_IS_CLOSED);
        return Ok(());
    }
    if !text.is_empty() {
        return answer(world, staff, caller, text.text);
    }
    let report = details(world, page);
    if is_action {
        let form = Form::from(report).line(ANSWER_LABEL, MAX_ANSWER_CHARS);
        return world.ask(staff, form, move |world, given| answer(world, staff, caller, given.text(0)));
    }
    world.show_report(staff, report.paragraph(HOW_TO));
    Ok(())
}

/// By name, or by the id that the queue shows.
fn caller_named<'a>(world: &World, staff: MobileId, words: VerbInput<'a>) -> Outcome<(MobileId, VerbInput<'a>)> {
    let (first, rest) = words.first()?;
    match first.text.parse() {
        Ok(id) => Ok((MobileId(id), rest)),
        Err(_) => {
            let (caller, rest) = contact::addressee(world, staff, words)?;
            let id = world.character_named(&caller.name).ok_or_else(|| NO_PAGE.with("player", &caller.name))?;
            Ok((id, rest))
        }
    }
}

fn page_of(world: &World, caller: MobileId) -> Outcome<(Key, &Page)> {
    let account = &world.player(caller)?.account;
    let page = world.tables.pages.open.get(account);
    Ok((account.clone(), page.ok_or_else(|| NO_PAGE.with("player", world.definite_name(caller)))?))
}

fn answer(world: &mut World, staff: MobileId, caller: MobileId, text: &str) -> Outcome {
    has_power_over(world, staff, staff)?;
    let (account, page) = page_of(world, caller)?;
    let (caller, text) = (page.caller, contact::clean_words(text)?);
    world.tables.pages.open.remove(&account);
    world.tell(staff, ANSWERED.with("player", world.definite_name(caller)));
    world.tell_and_keep(caller, ANSWER.with("staff", world.definite_name(staff)).with("words", text));
    Ok(())
}

fn caller_name(world: &World, page: &Page) -> String {
    let name = world.definite_name(page.caller);
    if world.is_connected(page.caller) { name } else { OFFLINE_CALLER.with("player", name).to_string() }
}

pub(super) fn overview(world: &World) -> Report {
    let mut pages: Vec<_> = world.tables.pages.open.values().collect();
    if pages.is_empty() {
        return Report::new(QUEUE_TITLE).paragraph(EMPTY);
    }
    pages.sort_by_key(|page| (page.opened, page.caller));
    let rows = pages.iter().take(MAX_ROWS).map(|page| {
        let (waited, text) = (words::span(world.now().since(page.opened)), page.lines.join(" "));
        [page.caller.to_string(), caller_name(world, page), waited, words::opening(&text, PREVIEW_CHARS)]
    });
    let columns = [Message::plain(ID_COLUMN), CALLER_COLUMN, AGE_COLUMN, TEXT_COLUMN];
    let mut report = Report::new(QUEUE_TITLE).table(columns, rows);
    if pages.len() > MAX_ROWS {
        report = report.paragraph(AND_MORE.with("most", MAX_ROWS).with("count", pages.len()));
    }
    report.paragraph(HOW_TO)
}

fn details(world: &World, page: &Page) -> Report {
    let facts = [(AGE_COLUMN, words::span(world.now().since(page.opened))), (PLACE_LABEL, page.position.to_string())];
    let mut report = Report::new(PAGE_TITLE.with("player", caller_name(world, page)))
        .facts(facts)
        .paragraph(words::quoted(&page.lines.join("\n")));
    for reported in &page.reported {
        let rows = reported.lines.iter().map(|line| {
            [words::span(world.now().since(line.at)), line.speaker.to_string(), words::clean_line(&line.text)]
        });
        report = report
            .heading(LAST_LINES.with("player", &reported.name))
            .table([AGO_COLUMN, SPEAKER_COLUMN, TEXT_COLUMN], rows);
    }
    report
}
