//! Reading one's mailbox, and what it tells at login.

use super::state::Letter;
use crate::{
    model::{MobileId, words},
    protocol::{Message, Outcome, Report},
    rules::contact,
    world::World,
};

crate::messages! {
    EMPTY("mail-empty") = "You have no mail. Type `mail NAME TEXT` to write to someone.";
    NO_SUCH("mail-no-such-letter") = "There is no letter { $number }. Type `mail` for the list.";
    TITLE("mail-title") = "Mail";
    NUMBER_COLUMN("mail-number-column") = "No.";
    FROM_COLUMN("mail-from-column") = "From";
    AGE_COLUMN("mail-age-column") = "Age";
    TEXT_COLUMN("mail-text-column") = "Text";
    NEWS("mail-news") = "(news)";
    UNREAD("mail-unread") = "{ $number } new";
    HOW_TO_READ("mail-how-to-read") = "Type `mail N` to read one, or `mail delete N` to throw it away.";
    LETTER_TITLE("mail-letter-title") = "A letter from { $player }, { $age } ago";
    NEWS_TITLE("mail-news-title") = "News from { $age } ago";
    HOW_TO_ANSWER("mail-how-to-answer") = "Type `mail { $player } TEXT` to answer.";
    DELETED("mail-deleted") = "You throw letter { $number } away.";
    ALL_DELETED("mail-all-deleted") = "You empty your mailbox.";
    TOLD("mail-told") = "{ $player } told you, { $age } ago, \"{ $words }\"";
    WAITING("mail-waiting") = "You have { $count } unread { $count ->
        [one] letter
        *[other] letters
        }. Type `mail` for the list.";
}

const PREVIEW_CHARS: usize = 40;

/// Without the letters of those whom the player ignores, which are thrown away.
fn letters(world: &mut World, player: MobileId) -> Vec<Letter> {
    let mut letters = world.tables.mail.mailboxes.get(&player).cloned().unwrap_or_default();
    let held = letters.len();
    letters.retain(|letter| {
        !letter.sender.as_ref().is_some_and(|it| contact::ignores_speaker(world, player, &it.speaker))
    });
    if letters.len() < held {
        world.tables.mail.mailboxes.insert(player, letters.clone());
    }
    letters
}

fn age(world: &World, letter: &Letter) -> String {
    words::span(world.now().since(letter.sent))
}

/// Tells a player who has just come in the news and tells that waited, and how many letters do.
pub fn deliver(world: &mut World, player: MobileId) {
    let mut letters = letters(world, player);
    let (mut waiting, mut has_told) = (0, false);
    for letter in letters.iter_mut().filter(|letter| !letter.is_read) {
        let told = match &letter.sender {
            None => Message::from(letter.text.clone()),
            Some(sender) if sender.is_tell => {
                TOLD.with("player", &sender.speaker.name).with("age", age(world, letter)).with("words", &letter.text)
            }
            Some(_) => {
                waiting += 1;
                continue;
            }
        };
        world.tell(player, told);
        (letter.is_read, has_told) = (true, true);
    }
    if has_told {
        world.tables.mail.mailboxes.insert(player, letters);
    }
    if waiting > 0 {
        world.tell(player, WAITING.with("count", waiting));
    }
}

pub(super) fn list(world: &mut World, player: MobileId) -> Outcome {
    let mut rows = Vec::new();
    for (letter, number) in letters(world, player).iter().zip(1usize..) {
        rows.push([
            if letter.is_read { number.to_string() } else { UNREAD.with("number", number).to_string() },
            letter.sender.as_ref().map_or_else(|| NEWS.to_string(), |sender| sender.speaker.name.to_string()),
            age(world, letter),
            words::opening(letter.text.as_str(), PREVIEW_CHARS),
        ]);
    }
    if rows.is_empty() {
        world.tell(player, EMPTY);
        return Ok(());
    }
    let report = Report::new(TITLE).table([NUMBER_COLUMN, FROM_COLUMN, AGE_COLUMN, TEXT_COLUMN], rows);
    world.show_report(player, report.paragraph(HOW_TO_READ));
    Ok(())
}

fn index_of(world: &World, player: MobileId, number: usize) -> Outcome<usize> {
    let held = world.tables.mail.mailboxes.get(&player).map_or(0, Vec::len);
    NO_SUCH.with("number", number).unless((1..=held).contains(&number))?;
    Ok(number - 1)
}

pub(super) fn read(world: &mut World, player: MobileId, number: usize) -> Outcome {
    let index = index_of(world, player, number)?;
    let letter = &mut world.tables.mail.mailboxes.get_or_default(player)[index];
    letter.is_read = true;
    let letter = letter.clone();
    let age = age(world, &letter);
    let report = match &letter.sender {
        None => Report::new(NEWS_TITLE.with("age", age)).paragraph(letter.text),
        Some(sender) => Report::new(LETTER_TITLE.with("player", &sender.speaker.name).with("age", age))
            .paragraph(words::quoted(letter.text.as_str()))
            .paragraph(HOW_TO_ANSWER.with("player", &sender.speaker.name)),
    };
    world.show_report(player, report);
    if let Some(sender) = &letter.sender {
        contact::vouch_for(world, &sender.speaker, player);
    }
    Ok(())
}

pub(super) fn delete(world: &mut World, player: MobileId, number: usize) -> Outcome {
    let index = index_of(world, player, number)?;
    world.tables.mail.mailboxes.get_or_default(player).remove(index);
    world.tell(player, DELETED.with("number", number));
    Ok(())
}

pub(super) fn delete_all(world: &mut World, player: MobileId) -> Outcome {
    world.tables.mail.mailboxes.remove(&player);
    world.tell(player, ALL_DELETED);
    Ok(())
}
