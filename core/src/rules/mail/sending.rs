//! Putting a player's words in another's mailbox.

use super::state::{Letter, Sender};
use crate::{
    model::MobileId,
    protocol::{FieldKind, Form, Outcome, Text},
    rules::{
        allowances::{self, SharedAllowance},
        contact,
        refusals::OFFLINE,
        verb::VerbInput,
    },
    world::World,
};

crate::messages! {
    NO_MAIL("mail-turned-off") = "Players cannot send mail in this world.";
    TOO_LONG("mail-too-long") = "A letter can be { $most } characters at most.";
    FULL("mail-full") = "The mailbox of { $player } is full: it holds { $most } unread letters.";
    ENOUGH("mail-enough") = "{ $player } has yet to read your last { $most } letters.";
    NEARLY_FULL("mail-nearly-full") = "{ $player } has many unread letters, and the room that is left is kept for others.";
    SENT("mail-sent") = "You send a letter to { $player }.";
    ARRIVED("mail-arrived") = "A letter from { $player } has come. Type `mail { $number }` to read it.";
    TELL_KEPT("mail-tell-kept") = "{ $player } is not in the world now, and will be told at the next login.";
    TITLE("mail-writing-title") = "A letter to { $player }";
    TEXT_LABEL("mail-text-label") = "Text";
    SEND("mail-send") = "Send";
}

const MAX_CHARS: usize = 1000;
/// So that one account cannot fill another's mailbox.
const MAX_UNREAD_FROM_ONE: usize = 10;

pub(super) fn write(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    NO_MAIL.when(world.settings().ultima.social.letters.0 == 0)?;
    let (to, text) = contact::addressee(world, player, words)?;
    if !text.is_empty() {
        return send_letter(world, player, to, text.text);
    }
    contact::may_address(world, player, to)?;
    let field = FieldKind::Text { max_chars: MAX_CHARS, initial: String::new(), many_lines: true, may_be_empty: false };
    let form = Form::new(TITLE.with("player", world.definite_name(to))).field(TEXT_LABEL, field).submit(SEND);
    world.ask(player, form, move |world, answer| send_letter(world, player, to, answer.text(0)))
}

fn send_letter(world: &mut World, from: MobileId, to: MobileId, text: &str) -> Outcome {
    TOO_LONG.with("most", MAX_CHARS).when(text.chars().count() > MAX_CHARS)?;
    let number = post(world, from, to, text, false)?;
    world.tell(from, SENT.with("player", world.definite_name(to)));
    world.tell(to, ARRIVED.with("player", world.definite_name(from)).with("number", number));
    Ok(())
}

/// Keeps a tell for someone who is offline.
pub fn keep_tell(world: &mut World, from: MobileId, to: MobileId, text: &str) -> Outcome {
    let name = world.definite_name(to);
    OFFLINE.with("player", &name).when(world.settings().ultima.social.letters.0 == 0)?;
    post(world, from, to, text, true)?;
    world.tell(from, TELL_KEPT.with("player", name));
    Ok(())
}

/// Returns the letter's number. In a full mailbox, the oldest letter that has been read gives way.
fn post(world: &mut World, from: MobileId, to: MobileId, text: &str, is_tell: bool) -> Outcome<usize> {
    world.player(to)?;
    contact::may_address(world, from, to)?;
    let (account, name) = (world.player(from)?.account.clone(), world.definite_name(to));
    let most = world.settings().ultima.social.letters.0 as usize;
    let letters = world.tables.mail.mailboxes.get(&to).map_or(&[][..], Vec::as_slice);
    let claimant = allowances::claimant(world, &account);
    let (mut held, mut unread, mut unread_from_sender, mut oldest_read) = (0, 0, 0, None);
    for (index, letter) in letters.iter().enumerate() {
        let Some(sender) = &letter.sender else { continue };
        held += 1;
        // An ignored player's letters give way as read ones do.
        if letter.is_read || contact::ignores(world, to, sender.character) {
            oldest_read.get_or_insert(index);
        } else {
            unread += 1;
            unread_from_sender += usize::from(allowances::claimant(world, &sender.account) == claimant);
        }
    }
    ENOUGH.with("player", &name).with("most", MAX_UNREAD_FROM_ONE).when(unread_from_sender >= MAX_UNREAD_FROM_ONE)?;
    FULL.with("player", &name).with("most", most).when(held >= most && oldest_read.is_none())?;
    if unread_from_sender > 0 {
        let room = SharedAllowance { size: most as u64, taken: unread as u64, taken_by_own: unread_from_sender as u64 };
        NEARLY_FULL.with("player", &name).when(allowances::share_left(world, from, &room) == 0)?;
    }
    allowances::check_open(world, from, unread, most)?;
    contact::send_line(world, from, to, text)?;

    let sender = Sender { character: from, name: world.mobile(from)?.name.clone(), account, is_tell };
    let letter =
        Letter { sender: Some(sender), sent: world.now(), text: Text::plain(text), is_read: false, is_minor: false };
    let letters = world.tables.mail.mailboxes.get_or_default(to);
    if let Some(index) = oldest_read.filter(|_| held >= most) {
        letters.remove(index);
    }
    letters.push(letter);
    Ok(letters.len())
}
