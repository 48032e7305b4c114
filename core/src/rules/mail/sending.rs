//! Putting a player's words in another's mailbox.

use serde::{Deserialize, Serialize};

use super::state::{Letter, Sender};
use crate::{
    model::MobileId,
    protocol::{Failure, FieldKind, Form, Outcome, Text},
    rules::{
        allowances::{self, SharedAllowance, Standing},
        cluster,
        contact::{self, Character, Delivery, Envelope, state::Speaker},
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
    NEARLY_FULL("mail-nearly-full") =
        "{ $player } has many unread letters, and the room that is left is kept for others.";
    SENT("mail-sent") = "You send a letter to { $player }.";
    ARRIVED("mail-arrived") = "A letter from { $player } has come. Type `mail { $number }` to read it.";
    TELL_KEPT("mail-tell-kept") = "{ $player } is not in the world now, and will be told at the next login.";
    TITLE("mail-writing-title") = "A letter to { $player }";
    TEXT_LABEL("mail-text-label") = "Text";
    SEND("mail-send") = "Send";
}

crate::cluster_kinds! { message Envelope<Post>; }

const MAX_CHARS: usize = 1000;
/// So that one account cannot fill another's mailbox.
const MAX_UNREAD_FROM_ONE: usize = 10;

/// All that a mailbox needs to know of who writes to it, in whichever realm.
#[derive(Serialize, Deserialize)]
pub struct Writer {
    pub speaker: Speaker,
    standing: Standing,
}

impl Writer {
    pub fn of(world: &World, player: MobileId) -> Outcome<Writer> {
        Ok(Writer { speaker: contact::speaker(world, player)?, standing: Standing::of(world, player) })
    }
}

pub(super) fn write(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    NO_MAIL.when(mailbox_size(world) == 0)?;
    let (to, text) = contact::addressee(world, player, words)?;
    if !text.is_empty() {
        return send_letter(world, player, &to, text.text);
    }
    contact::may_write_to(world, player, &to)?;
    let field = FieldKind::Text { max_chars: MAX_CHARS, initial: String::new(), many_lines: true, may_be_empty: false };
    let form = Form::new(TITLE.with("player", &to.name)).field(TEXT_LABEL, field).submit(SEND);
    world.ask(player, form, move |world, answer| {
        let to = Character::named(world, &to.name).ok_or(Failure::Gone)?;
        send_letter(world, player, &to, answer.text(0))
    })
}

fn mailbox_size(world: &World) -> usize {
    world.settings().ultima.social.letters.0 as usize
}

fn send_letter(world: &mut World, from: MobileId, to: &Character, text: &str) -> Outcome {
    TOO_LONG.with("most", MAX_CHARS).when(text.chars().count() > MAX_CHARS)?;
    let post = Post { writer: Writer::of(world, from)?, text: text.to_owned(), is_tell: false };
    post.let_through(world, from, to)?;
    world.tell(from, SENT.with("player", &to.name));
    match to.here {
        Some(reader) => post.put_in_mailbox(world, reader),
        None => contact::send_abroad(world, from, to, post),
    }
}

/// Keeps a tell for someone who is offline.
pub fn keep_tell(world: &mut World, from: MobileId, to: MobileId, text: &str) -> Outcome {
    let reader = Character::of(world, to)?;
    OFFLINE.with("player", &reader.name).when(mailbox_size(world) == 0)?;
    let post = Post { writer: Writer::of(world, from)?, text: text.to_owned(), is_tell: true };
    post.let_through(world, from, &reader)?;
    post.put_in_mailbox(world, to)?;
    world.tell(from, TELL_KEPT.with("player", &reader.name));
    Ok(())
}

/// As `keep_tell`, for one that has been let through already.
pub fn keep_tell_from_abroad(world: &mut World, writer: Writer, to: MobileId, text: &str) -> Outcome {
    let name = world.definite_name(to);
    OFFLINE.with("player", &name).when(mailbox_size(world) == 0)?;
    let teller = Character::named(world, &writer.speaker.name);
    Post { writer, text: text.to_owned(), is_tell: true }.put_in_mailbox(world, to)?;
    // What a realm reads while it catches up was told long ago.
    match teller.filter(|_| cluster::status(world) == cluster::Status::Up) {
        Some(teller) => contact::send_news(world, &teller, TELL_KEPT.with("player", name)),
        None => Ok(()),
    }
}

/// Words on their way to a mailbox.
#[derive(Serialize, Deserialize)]
struct Post {
    writer: Writer,
    text: String,
    is_tell: bool,
}

impl Post {
    /// Counts it as a line, unless a mailbox in this realm would refuse it.
    fn let_through(&self, world: &mut World, from: MobileId, to: &Character) -> Outcome {
        if let Some(reader) = to.here {
            world.player(reader)?;
            contact::may_address(world, from, reader)?;
            self.find_room(world, reader)?;
        }
        contact::send_line(world, from, to, &self.text)
    }

    /// Returns the place of the letter that must give way, if the mailbox is full: the oldest that has been read.
    fn find_room(&self, world: &World, to: MobileId) -> Outcome<Option<usize>> {
        let (name, most, standing) = (world.definite_name(to), mailbox_size(world), &self.writer.standing);
        let letters = world.tables.mail.mailboxes.get(&to).map_or(&[][..], Vec::as_slice);
        let (mut held, mut unread, mut unread_from_sender, mut oldest_read) = (0, 0, 0, None);
        for (index, letter) in letters.iter().enumerate() {
            let Some(sender) = &letter.sender else { continue };
            held += 1;
            // An ignored player's letters give way as read ones do.
            if letter.is_read || contact::ignores_speaker(world, to, &sender.speaker) {
                oldest_read.get_or_insert(index);
            } else {
                let claimant = sender.claimant.as_ref().unwrap_or(allowances::claimant(world, &sender.speaker.account));
                unread += 1;
                unread_from_sender += usize::from(*claimant == standing.claimant);
            }
        }
        let enough = ENOUGH.with("player", &name).with("most", MAX_UNREAD_FROM_ONE);
        enough.when(unread_from_sender >= MAX_UNREAD_FROM_ONE)?;
        FULL.with("player", &name).with("most", most).when(held >= most && oldest_read.is_none())?;
        let room = SharedAllowance { size: most as u64, taken: unread as u64, taken_by_own: unread_from_sender as u64 };
        NEARLY_FULL.with("player", &name).when(unread_from_sender > 0 && standing.share_left(&room) == 0)?;
        standing.check_open(unread, most)?;
        Ok(oldest_read.filter(|_| held >= most))
    }

    fn put_in_mailbox(self, world: &mut World, to: MobileId) -> Outcome {
        let gives_way = self.find_room(world, to)?;
        let Post { writer: Writer { speaker, standing }, text, is_tell } = self;
        let arrived = ARRIVED.with("player", &speaker.name);
        let claimant = Some(standing.claimant).filter(|own| own != allowances::claimant(world, &speaker.account));
        let sender = Some(Sender { speaker, claimant, is_tell });
        let letter = Letter { sender, sent: world.now(), text: Text::plain(text), is_read: false, is_minor: false };
        let letters = world.tables.mail.mailboxes.get_or_default(to);
        if let Some(index) = gives_way {
            letters.remove(index);
        }
        letters.push(letter);
        let number = letters.len();
        if !is_tell {
            world.tell(to, arrived.with("number", number));
        }
        Ok(())
    }
}

impl Delivery for Post {
    const KIND: &'static str = "mail-post";

    fn deliver(self, world: &mut World, to: MobileId) -> Outcome {
        NO_MAIL.when(mailbox_size(world) == 0)?;
        contact::receive_line(world, &self.writer.speaker, Some(to), &self.text)?;
        self.put_in_mailbox(world, to)
    }
}
