//! The history: what was proclaimed to all, and can be read afterwards.

use super::state::HistoryEntry;
use crate::{
    model::{MobileId, calendar::Date},
    protocol::{Event, Message, Outcome, Report},
    rules::{
        contact,
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    NOTHING_YET("kingdoms-nothing-yet") = "Nothing has been written in the history yet.";
    NO_SUCH_PAGE("kingdoms-no-such-page") = "The history has pages 1 to { $pages }.";
    MORE("kingdoms-history-more") = "Type `history { $page }` for what came before.";
    HISTORY_TITLE("kingdoms-history-title") = "History";
}

const KEPT: u64 = 1000;
const PAGE: usize = 20;

pub(super) static VERBS: &[Verb] = &[HelpTopic::SEE.verb(
    &["history", "/history"],
    "history [PAGE]",
    "Shows what has been proclaimed in the realm, newest first.",
    read,
)];

pub fn proclaim(world: &mut World, news: Message) {
    write(world, &news, None);
    world.broadcast(Event::Notice(news.into()));
}

/// Tells nobody.
pub(super) fn write(world: &mut World, news: &Message, author: Option<MobileId>) {
    let entry = HistoryEntry { at: world.now(), text: news.to_string(), author };
    let history = &mut world.tables.kingdoms.history;
    let number = history.last_key_value().map_or(0, |(last, _)| last + 1);
    history.insert(number, entry);
    if let Some(oldest) = number.checked_sub(KEPT) {
        history.remove(&oldest);
    }
}

/// A player's own words are shown only while that player could address the reader.
fn is_shown(world: &World, entry: &HistoryEntry, reader: MobileId) -> bool {
    entry
        .author
        .is_none_or(|author| world.player(author).is_ok() && contact::may_address(world, author, reader).is_ok())
}

fn read(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let history: Vec<_> = world.tables.kingdoms.history.values().filter(|it| is_shown(world, it, player)).collect();
    NOTHING_YET.when(history.is_empty())?;
    let (page, pages) = (if words.is_empty() { 1 } else { words.number()? }, history.len().div_ceil(PAGE));
    NO_SUCH_PAGE.with("pages", pages).unless((1..=pages).contains(&page))?;
    let entries = history.iter().rev().skip((page - 1) * PAGE).take(PAGE);
    let report = Report::new(HISTORY_TITLE).facts(entries.map(|it| (Date::at(it.at).to_string(), it.text.clone())));
    world.show_report(player, if page < pages { report.paragraph(MORE.with("page", page + 1)) } else { report });
    Ok(())
}
