//! Spellbooks and scrolls: where a player's spells come from.

use super::{aiming, cast::NO_SUCH_SPELL, casting, costs::NOT_CARRIED};
use crate::{
    content::magic::{SCROLL, SPELLBOOK, School, Spell, SpellTarget},
    model::{ItemId, Key, LedgerReason, MobileId, Prop},
    protocol::{Command, Destination, Event, Message, Outcome, Target},
    rules::{combat, goods},
    world::World,
};

crate::messages! {
    UNKNOWN("magic-book-lacks-spell") = "You carry no book or scroll with { $spell } in it. Mage shops sell them.";
    NO_BOOK("magic-book-missing") = "You carry no spellbook. Mage shops sell them.";
    ONLY_SCROLLS("magic-book-only-scrolls") = "Only a spell's scroll goes into a spellbook.";
    WRONG_BOOK("magic-book-wrong-school") = "{ $spell } belongs in a book of { $school }.";
    HAS_IT("magic-book-has-spell", cliloc 500179) = "That spell is already present in that spellbook.";
    ADDED("magic-book-added") = "You add { $spell } to { $book }.";
    EMPTY_BOOK("magic-book-holds-none") = "Holds no spells";
    HOLDS("magic-book-holds") = "Holds { $count } { $count ->
        [one] spell
       *[other] spells
    }, with { $highest } of circle { $circle } and none higher";
}

const ADDING_SOUND: u16 = 0x249;

/// The spells that a book came with and those added since, in the order of their numbers.
fn spells_in(world: &World, book: ItemId) -> impl Iterator<Item = (&Key, &Spell)> {
    let book = world.item(book).ok();
    let template = book.map(|book| world.item_template(book));
    let school = template.and_then(School::of);
    let printed = template.and_then(|template| template.props.get("spells"));
    let added = book.and_then(|book| book.details().enchantment.as_ref());
    world.content.magic.all().filter(move |&(id, spell)| {
        school == Some(spell.school) && (is_printed(printed, id) || added.is_some_and(|it| it.spells.contains(id)))
    })
}

/// A template's `spells` is a list of ids, or the word `all`.
fn is_printed(printed: Option<&Prop>, spell: &str) -> bool {
    match printed {
        Some(Prop::Array(listed)) => listed.iter().any(|listed| listed == spell),
        other => other.is_some_and(|word| word == "all"),
    }
}

fn spell_on(world: &World, scroll: ItemId) -> Option<(&Key, &Spell)> {
    let template = world.item_template(world.item(scroll).ok()?);
    world.content.magic.spells.get_key_value(template.props.get("spell").filter(|_| template.is(SCROLL))?.as_str()?)
}

/// What a player holds, and then what is in the pack.
fn carried(world: &World, player: MobileId, kind: &str) -> Vec<ItemId> {
    let worn = world.mobile(player).into_iter().flat_map(|it| it.worn.iter().copied());
    worn.chain(world.packed(player)).filter(|&item| world.is_a(item, kind)).collect()
}

/// The scroll that the player would read the spell from, or none if a book has it.
pub(super) fn source(world: &World, player: MobileId, spell: &Spell) -> Outcome<Option<ItemId>> {
    let is_it = |(_, other): (&Key, &Spell)| other.number == spell.number;
    if carried(world, player, SPELLBOOK).into_iter().any(|book| spells_in(world, book).any(is_it)) {
        return Ok(None);
    }
    let scroll = carried(world, player, SCROLL).into_iter().find(|&scroll| spell_on(world, scroll).is_some_and(is_it));
    scroll.map(Some).ok_or_else(|| UNKNOWN.with("spell", &spell.name).into())
}

pub(super) fn cast(world: &mut World, player: MobileId, number: u16, target: Option<Target>) -> Outcome {
    let (id, spell) = world.content.magic.numbered(number).ok_or(NO_SUCH_SPELL)?;
    let (id, scroll) = (id.clone(), source(world, player, spell)?);
    casting::begin(world, player, &id, scroll, target)
}

/// A scroll is aimed first and read afterwards, so that using one on a target is a single command.
pub(super) fn read_scroll(world: &mut World, player: MobileId, scroll: ItemId) -> Outcome {
    NOT_CARRIED.unless(world.carries(player, scroll))?;
    let (id, spell) = spell_on(world, scroll).ok_or(NO_SUCH_SPELL)?;
    let (id, aim) = (id.clone(), (spell.target != SpellTarget::Nothing).then(|| aiming::aim(spell)));
    let read = move |world: &mut World, target| {
        combat::at_liberty(world, player)?;
        casting::begin(world, player, &id, Some(scroll), target)
    };
    match aim {
        Some(aim) => world.pick(player, aim, move |world, target| read(world, Some(target))),
        None => read(world, None),
    }
}

pub(super) fn open_first(world: &mut World, player: MobileId) -> Outcome {
    let book = *carried(world, player, SPELLBOOK).first().ok_or(NO_BOOK)?;
    world.enqueue(player, Command::Use(book.into()));
    Ok(())
}

pub(super) fn open(world: &mut World, player: MobileId, id: ItemId) -> Outcome {
    let book = world.item(id)?;
    let first = School::of(world.item_template(book)).unwrap_or_default().first();
    let spells = spells_in(world, id).filter_map(|(_, spell)| spell.place_in_book()).fold(0, |bits, at| bits | 1 << at);
    let names = spells_in(world, id).map(|(_, spell)| spell.name.clone()).collect();
    world.send(player, Event::Spellbook { book: Box::new(world.item_look(book)), first, spells, names });
    Ok(())
}

/// Puts a scroll into a book of its school, and if there is a choice into one that lacks it.
pub(super) fn scribe(world: &mut World, player: MobileId, scroll: ItemId) -> Outcome {
    let (id, spell) = spell_on(world, scroll).ok_or(ONLY_SCROLLS)?;
    let rank = |&book: &ItemId| (!is_of(world, book, spell.school), holds(world, book, id));
    let book = carried(world, player, SPELLBOOK).into_iter().min_by_key(rank).ok_or(NO_BOOK)?;
    world.enqueue(player, Command::Move { item: scroll, amount: Some(1), to: Destination::Item(book, None) });
    Ok(())
}

fn is_of(world: &World, book: ItemId, school: School) -> bool {
    world.item(book).is_ok_and(|book| School::of(world.item_template(book)) == Some(school))
}

fn holds(world: &World, book: ItemId, spell: &str) -> bool {
    spells_in(world, book).any(|(known, _)| known == spell)
}

/// Uses up one scroll of the stack.
pub(super) fn add_scroll(world: &mut World, player: MobileId, book: ItemId, scroll: ItemId) -> Outcome {
    let (id, spell) = spell_on(world, scroll).ok_or(ONLY_SCROLLS)?;
    WRONG_BOOK.with("spell", &spell.name).with("school", spell.school.skill().name()).unless(is_of(
        world,
        book,
        spell.school,
    ))?;
    HAS_IT.when(holds(world, book, id))?;
    let (id, added) = (id.clone(), ADDED.with("spell", &spell.name).with("book", world.definite_name(book)));
    world.use_up(scroll, 1, LedgerReason::SPELLBOOKS)?;
    world.item_mut(book)?.details_mut().enchantment.get_or_insert_default().spells.insert(id);
    world.tell(player, added);
    world.play_sound(world.position_of(player)?, ADDING_SOUND);
    if world.exists(scroll.into()) { goods::restack(world, scroll) } else { Ok(()) }
}

pub(super) fn describe(world: &World, item: ItemId) -> Option<Message> {
    if world.is_a(item, SPELLBOOK) {
        let circles: Vec<_> = spells_in(world, item).map(|(_, spell)| spell.circle).collect();
        let Some(&top) = circles.iter().max() else { return Some(EMPTY_BOOK) };
        let of_top = circles.iter().filter(|&&circle| circle == top).count();
        return Some(HOLDS.with("count", circles.len()).with("highest", of_top).with("circle", top));
    }
    spell_on(world, item).map(|(_, spell)| Message::plain(&spell.description))
}
