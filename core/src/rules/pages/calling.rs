//! `page`, and the menu behind a UO client's Help button.

use super::state::{Page, ReportedPlayer};
use crate::{
    model::{Mobile, MobileId},
    protocol::{Command, Form, Outcome},
    rules::{
        contact::{self, Character},
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::{DialogCallback, World},
};

crate::messages! {
    MENU_TITLE("pages-menu-title") = "Help";
    MENU_LABEL("pages-menu-label") = "What do you need?";
    STUCK("pages-menu-stuck") = "I am stuck";
    CALL("pages-menu-call") = "Call the staff";
    REPORT("pages-menu-report") = "Report a player";
    WITHDRAW("pages-menu-withdraw") = "Withdraw my page";
    WHAT_LABEL("pages-what-label") = "What happened?";
    WHO_LABEL("pages-who-label") = "Their name";
    SEND("pages-send") = "Send";
    QUEUED("pages-queued") =
        "Your page is number { $place } in the staff's queue. The answer will reach you even if you log out.";
    ADDED("pages-added") = "You add that to your page.";
    ATTACHED("pages-attached") = "The last lines that { $player } said go with it.";
    FULL("pages-full") = "A page holds { $most } lines. Wait for the answer, or type `page cancel`.";
    TOO_SOON("pages-too-soon") = "You have paged the staff too often. Wait a moment.";
    NONE_OPEN("pages-none-open") = "You have no page waiting.";
    WITHDRAWN("pages-withdrawn") = "You withdraw your page.";
    FOR_STAFF("pages-for-staff") = "{ $player } pages the staff: \"{ $words }\" Type `#pages { $player }` to see it.";
}

const MAX_LINES: usize = 5;
const MAX_CHARS: usize = 400;
const MAX_NAME_CHARS: usize = 30;
const MAX_REPORTED: usize = 3;
const MOST_WORDS_IN_A_NAME: usize = 3;

pub(super) static VERBS: &[Verb] = &[HelpTopic::SPEAK.verb(
    &["page"],
    "page [TEXT] | page cancel",
    "Calls the staff. If you name a player, the last lines that they said go with it.",
    page,
)];

fn page(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is_empty() {
        show_menu(world, player)
    } else if words.is("cancel") {
        withdraw(world, player)
    } else {
        call(world, player, words.text, None)
    }
}

fn show_menu(world: &mut World, player: MobileId) -> Outcome {
    let stuck = move |world: &mut World| -> Outcome {
        world.enqueue(player, Command::CallForHelp);
        Ok(())
    };
    let mut choices: Vec<(String, DialogCallback)> = Vec::new();
    choices.push((STUCK.into(), Box::new(stuck)));
    choices.push((CALL.into(), Box::new(move |world| ask_what_happened(world, player))));
    choices.push((REPORT.into(), Box::new(move |world| ask_whom_to_report(world, player))));
    if world.tables.pages.open.contains_key(&world.player(player)?.account) {
        choices.push((WITHDRAW.into(), Box::new(move |world| withdraw(world, player))));
    }
    world.offer(player, Form::new(MENU_TITLE), MENU_LABEL, choices)
}

fn ask_what_happened(world: &mut World, player: MobileId) -> Outcome {
    let form = Form::new(CALL).line(WHAT_LABEL, MAX_CHARS).submit(SEND);
    world.ask(player, form, move |world, answer| call(world, player, answer.text(0), None))
}

fn ask_whom_to_report(world: &mut World, player: MobileId) -> Outcome {
    let form = Form::new(REPORT).line(WHO_LABEL, MAX_NAME_CHARS).line(WHAT_LABEL, MAX_CHARS).submit(SEND);
    world.ask(player, form, move |world, answer| {
        let reported = Character::meant(world, player, answer.text(0))?;
        call(world, player, answer.text(1), Some(reported))
    })
}

fn call(world: &mut World, caller: MobileId, text: &str, reported: Option<Character>) -> Outcome {
    let (text, account) = (contact::clean_words(text)?, world.player(caller)?.account.clone());
    let position = world.position_of(caller)?;
    let new_page = Page { caller, position, opened: world.now(), lines: Vec::new(), reported: Vec::new() };
    let mut page = world.tables.pages.open.get(&account).cloned().unwrap_or(new_page);
    FULL.with("most", MAX_LINES).when(page.lines.len() >= MAX_LINES)?;
    contact::count_line(world, caller).map_err(|_| TOO_SOON)?;

    let place = world.tables.pages.open.len() + 1;
    world.tell(caller, if page.lines.is_empty() { QUEUED.with("place", place) } else { ADDED });
    for named in reported.into_iter().chain(characters_named(world, &text)) {
        attach(world, &mut page, caller, named);
    }
    world.tell_staff(&FOR_STAFF.with("player", world.definite_name(caller)).with("words", &text));
    (page.caller, page.position) = (caller, position);
    page.lines.push(text);
    world.tables.pages.open.insert(account, page);
    Ok(())
}

/// What was attached before stays, so that a pest cannot push it out with harmless lines.
fn attach(world: &mut World, page: &mut Page, caller: MobileId, named: Character) {
    let (name, lines) = (named.name, contact::recent_lines(world, &named.account, caller));
    let is_attached = page.reported.iter().any(|reported| reported.name == name);
    if named.here == Some(caller) || is_attached || lines.is_empty() || page.reported.len() >= MAX_REPORTED {
        return;
    }
    world.tell(caller, ATTACHED.with("player", &name));
    page.reported.push(ReportedPlayer { name, lines });
}

fn characters_named(world: &World, text: &str) -> Vec<Character> {
    let words: Vec<_> = text.split(' ').collect();
    let mut named = Vec::new();
    for length in 1..=MOST_WORDS_IN_A_NAME {
        for phrase in words.windows(length) {
            let phrase = phrase.join(" ");
            let name = phrase.trim_matches(|letter: char| !letter.is_alphanumeric());
            named.extend(Character::named(world, name).or_else(|| Character::named(world, name.strip_suffix("'s")?)));
        }
    }
    named
}

fn withdraw(world: &mut World, player: MobileId) -> Outcome {
    let account = world.player(player)?.account.clone();
    world.tables.pages.open.remove(&account).ok_or(NONE_OPEN)?;
    world.tell(player, WITHDRAWN);
    Ok(())
}

pub(super) fn drop_page_of(world: &mut World, removed: &Mobile) {
    let Some(player) = &removed.player else { return };
    if world.tables.pages.open.get(&player.account).is_some_and(|page| page.caller == removed.id) {
        world.tables.pages.open.remove(&player.account);
    }
}
