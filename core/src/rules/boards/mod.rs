//! Notice boards: any item of the kind `notice_board`.

pub mod state;

use std::time::Duration;

use itertools::Itertools;
use state::Notice;

use super::{
    allowances, contact,
    module::RuleModule,
    verb::{HelpTopic, Verb, VerbInput},
};
use crate::{
    model::{EntityId, Key, MobileId, words},
    protocol::{FieldKind, Form, Outcome, Report},
    world::{DialogCallback, VIEW_RANGE, World},
};

crate::messages! {
    TURNED_OFF("board-turned-off") = "Nobody may post notices in this world.";
    NO_BOARD("board-none-near") = "You see no notice board. Each capital has one in its square.";
    TITLE("board-title") = "Notice board";
    BARE("board-bare") = "Nothing is pinned to it.";
    HOW_TO("board-how-to") = "Type `board N` to read a notice, or `board post TEXT` to pin one up.";
    NUMBER_COLUMN("board-number-column") = "No.";
    BY_COLUMN("board-by-column") = "By";
    AGE_COLUMN("board-age-column") = "Age";
    TEXT_COLUMN("board-text-column") = "Text";
    CHOOSE("board-choose") = "Choose";
    ENTRY("board-entry") = "{ $player }: { $words }";
    POST("board-post") = "Pin up a notice";
    NO_SUCH("board-no-such-notice") = "There is no notice { $number }. Type `board` for the list.";
    NOTICE_TITLE("board-notice-title") = "Notice { $number }, by { $player }, { $age } ago";
    TOO_LONG("board-too-long") = "A notice can be { $most } characters at most.";
    FULL("board-full") = "The board is full: it holds { $most } notices. Each comes down after { $span }.";
    ENOUGH("board-enough") = "You have { $most } notices here. Type `board remove N` to take one down.";
    POSTED("board-posted") = "You pin up notice { $number }. It stays for { $span }.";
    NOT_YOURS("board-not-yours") = "That notice is not yours.";
    REMOVED("board-removed") = "You take notice { $number } down.";
}

const KIND: &str = "notice_board";
const MAX_CHARS: usize = 1000;
const MAX_PER_ACCOUNT: usize = 3;
const LASTS: Duration = Duration::from_secs(14 * 86_400);
const PREVIEW_CHARS: usize = 40;

pub struct Boards;

impl RuleModule for Boards {
    fn verbs(&self) -> Vec<&'static Verb> {
        VERBS.iter().collect()
    }

    fn use_thing(&self, world: &mut World, player: MobileId, thing: EntityId) -> Option<Outcome> {
        world.is_a(thing, KIND).then(|| show_menu(world, player))
    }
}

static VERBS: &[Verb] = &[HelpTopic::COMPANY.verb(
    &["board", "notices"],
    "board | board N | board post [TEXT] | board remove N",
    "Lists the notices on the board in view, reads one, pins one up, or takes yours down.",
    board,
)];

fn board(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    if words.is_empty() {
        return list(world, player);
    }
    let (action, rest) = words.first()?;
    match action.text.to_lowercase().as_str() {
        "post" if rest.is_empty() => ask_for_notice(world, player),
        "post" => post(world, player, rest.text),
        "remove" | "delete" => remove(world, player, rest.number()?),
        "read" => read(world, player, rest.number()?),
        _ => read(world, player, words.number().map_err(|_| words.misused())?),
    }
}

/// Which board is in view: that of the named place where it stands.
fn board_in_view(world: &World, player: MobileId) -> Outcome<Key> {
    let near = world.items_near(world.position_of(player)?, VIEW_RANGE);
    let item = near.into_iter().find(|&item| world.is_a(item, KIND)).ok_or(NO_BOARD)?;
    let place = world.content.places.around(world.position_of(item)?).next();
    Ok(place.map(|(id, _)| id.clone()).unwrap_or_default())
}

fn is_up(world: &World, notice: &Notice) -> bool {
    world.now().since(notice.posted) < LASTS
}

/// Newest first, without those of players whom the reader ignores.
fn readable(world: &World, player: MobileId) -> Outcome<Vec<Notice>> {
    let Some(board) = world.tables.boards.boards.get(&board_in_view(world, player)?) else { return Ok(Vec::new()) };
    let is_shown = |notice: &&Notice| is_up(world, notice) && !contact::ignores(world, player, notice.writer);
    Ok(board.notices.iter().rev().filter(is_shown).cloned().collect())
}

fn age(world: &World, notice: &Notice) -> String {
    words::span(world.now().since(notice.posted))
}

fn list(world: &mut World, player: MobileId) -> Outcome {
    let notices = readable(world, player)?;
    let rows = notices.iter().map(|notice| {
        let opening = words::opening(&notice.text, PREVIEW_CHARS);
        [notice.number.to_string(), notice.name.to_string(), age(world, notice), opening]
    });
    let report = if notices.is_empty() {
        Report::new(TITLE).paragraph(BARE)
    } else {
        Report::new(TITLE).table([NUMBER_COLUMN, BY_COLUMN, AGE_COLUMN, TEXT_COLUMN], rows)
    };
    world.show_report(player, report.paragraph(HOW_TO));
    Ok(())
}

fn show_menu(world: &mut World, player: MobileId) -> Outcome {
    let mut choices: Vec<(String, DialogCallback)> = Vec::new();
    choices.push((POST.into(), Box::new(move |world| ask_for_notice(world, player))));
    for Notice { number, name, text, .. } in readable(world, player)? {
        let label = ENTRY.with("player", name).with("words", words::opening(&text, PREVIEW_CHARS));
        choices.push((label.into(), Box::new(move |world| read(world, player, number))));
    }
    world.offer(player, Form::new(TITLE), CHOOSE, choices)
}

fn numbered(world: &World, player: MobileId, number: u32) -> Outcome<Notice> {
    let notice = readable(world, player)?.into_iter().find(|notice| notice.number == number);
    notice.ok_or_else(|| NO_SUCH.with("number", number).into())
}

fn read(world: &mut World, player: MobileId, number: u32) -> Outcome {
    let notice = numbered(world, player, number)?;
    let title = NOTICE_TITLE.with("number", number).with("player", &notice.name).with("age", age(world, &notice));
    world.show_report(player, Report::new(title).paragraph(words::quoted(&notice.text)));
    Ok(())
}

/// Returns the board, if the player may add to it.
fn may_post(world: &World, player: MobileId) -> Outcome<Key> {
    let (id, most) = (board_in_view(world, player)?, world.settings().ultima.social.notices.0 as usize);
    TURNED_OFF.when(most == 0)?;
    contact::may_speak(world, player)?;
    let claimant = allowances::claimant_of(world, player)?;
    let notices = world.tables.boards.boards.get(&id).into_iter().flat_map(|board| &board.notices);
    let up: Vec<_> = notices.filter(|notice| is_up(world, notice)).collect();
    let own = up.iter().filter(|notice| allowances::claimant(world, &notice.account) == claimant).count();
    ENOUGH.with("most", MAX_PER_ACCOUNT).when(own >= MAX_PER_ACCOUNT && !world.authority(player).is_staff())?;
    if own > 0 || oldest_extra(world, &up).is_none() {
        FULL.with("most", most).with("span", words::span(LASTS)).when(up.len() >= most)?;
        allowances::check_open(world, player, up.len(), most)?;
    }
    Ok(id)
}

/// The oldest notice of an account that has another up. On a full board it gives way to one who has none.
fn oldest_extra(world: &World, notices: &[&Notice]) -> Option<u32> {
    let counts = notices.iter().counts_by(|notice| allowances::claimant(world, &notice.account));
    let extra = notices.iter().find(|notice| counts[allowances::claimant(world, &notice.account)] > 1);
    extra.map(|notice| notice.number)
}

fn ask_for_notice(world: &mut World, player: MobileId) -> Outcome {
    may_post(world, player)?;
    let field = FieldKind::Text { max_chars: MAX_CHARS, initial: String::new(), many_lines: true, may_be_empty: false };
    world.ask(player, Form::new(POST).field(TEXT_COLUMN, field), move |world, answer| {
        post(world, player, answer.text(0))
    })
}

fn post(world: &mut World, player: MobileId, text: &str) -> Outcome {
    let id = may_post(world, player)?;
    TOO_LONG.with("most", MAX_CHARS).when(text.chars().count() > MAX_CHARS)?;
    contact::publish_line(world, player, text)?;

    let mut board = world.tables.boards.boards.get(&id).cloned().unwrap_or_default();
    board.notices.retain(|notice| is_up(world, notice));
    let most = u64::from(world.settings().ultima.social.notices.0);
    if board.notices.len() as u64 >= allowances::open_part(world, player, most) {
        let extra = oldest_extra(world, &board.notices.iter().collect::<Vec<_>>());
        board.notices.retain(|notice| Some(notice.number) != extra);
    }
    board.last_number += 1;
    board.notices.push(Notice {
        number: board.last_number,
        writer: player,
        name: world.mobile(player)?.name.clone(),
        account: world.player(player)?.account.clone(),
        posted: world.now(),
        text: text.to_owned(),
    });
    world.tell(player, POSTED.with("number", board.last_number).with("span", words::span(LASTS)));
    world.tables.boards.boards.insert(id, board);
    Ok(())
}

/// Staff may take down anyone's.
fn remove(world: &mut World, player: MobileId, number: u32) -> Outcome {
    let notice = numbered(world, player, number)?;
    NOT_YOURS.unless(notice.account == world.player(player)?.account || world.authority(player).is_staff())?;
    let id = board_in_view(world, player)?;
    world.tables.boards.boards.get_or_default(id).notices.retain(|notice| notice.number != number);
    world.tell(player, REMOVED.with("number", number));
    Ok(())
}
