//! Runes: where they lead, and what is written on them.

use super::{costs::NOT_CARRIED, travel};
use crate::{
    content::{magic::RUNE, places::Place},
    model::{ItemId, MobileId, Position, words},
    protocol::{Form, Message, Outcome},
    rules::chosen_names,
    world::World,
};

crate::messages! {
    UNMARKED("magic-rune-unmarked") = "That rune is not marked yet.";
    NOT_A_RUNE("magic-rune-expected") = "That is not a rune.";
    MARKED("magic-rune-marked") = "You now have { $rune }. To name it, use it.";
    BAD_LABEL("magic-rune-bad-label") = "A rune's label is 1 to 40 characters, with no quotation marks.";
    LABELLED("magic-rune-labelled") = "It is now { $rune }.";
    LEADS("magic-rune-leads") = "Leads to { $place }";
    LEADS_ON("magic-rune-leads-on") = "Leads to { $place }, on { $facet }";
    NAME("magic-rune-name") = "a rune to { $place }";
    LABELLED_NAME("magic-rune-labelled-name") = "a rune to { $place }, labelled \"{ $label }\"";
    WILDERNESS("magic-rune-wilderness") = "the wilderness";
    FORM_TITLE("magic-rune-form-title") = "Name the rune";
    FORM_ADVICE("magic-rune-form-advice") = "To travel by it, cast Recall on it.";
    FORM_LABEL("magic-rune-form-label") = "Name";
}

const MAX_LABEL_CHARS: usize = 40;

fn own_mark(world: &World, rune: ItemId) -> Option<Position> {
    world.item(rune).ok()?.details().enchantment.as_ref()?.mark
}

/// The place that a shop's rune is cut for.
fn cut_for(world: &World, rune: ItemId) -> Option<&Place> {
    let template = world.item_template(world.item(rune).ok()?);
    world.content.places.get(template.props.get("place").filter(|_| template.is(RUNE))?.as_str()?)
}

/// A shop's rune leads to its place on the facet where it is used.
pub fn destination(world: &World, rune: ItemId) -> Outcome<Position> {
    let facet = world.position_of(rune)?.facet;
    let in_town = || Some(cut_for(world, rune)?.on(facet));
    own_mark(world, rune).or_else(in_town).ok_or(UNMARKED.into())
}

fn name_of(world: &World, at: Position) -> String {
    world.content.places.around(at).next().map_or_else(|| WILDERNESS.to_string(), |(_, place)| place.name.clone())
}

fn own_rune(world: &World, player: MobileId, rune: ItemId) -> Outcome {
    NOT_A_RUNE.unless(world.is_a(rune, RUNE))?;
    NOT_CARRIED.unless(world.carries(player, rune))
}

pub fn may_mark(world: &World, caster: MobileId, rune: ItemId) -> Outcome {
    own_rune(world, caster, rune)?;
    let here = world.position_of(caster)?;
    travel::may_reach_into(world, caster, here)?;
    travel::is_open_to_magic(world, here)
}

pub fn mark(world: &mut World, caster: MobileId, rune: ItemId) -> Outcome {
    may_mark(world, caster, rune)?;
    let here = world.position_of(caster)?;
    let name = NAME.with("place", name_of(world, here)).to_string();
    world.item_mut(rune)?.details_mut().enchantment.get_or_insert_default().mark = Some(here);
    world.item_mut(rune)?.details_mut().name = Some(name.clone());
    world.tell(caster, MARKED.with("rune", name));
    Ok(())
}

/// Nothing in it can close the quotation marks, so it cannot pass for more goods in a list.
fn is_quotable(label: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || (letter.is_ascii() && !"\"`".contains(letter));
    label.chars().all(is_plain) && !label.contains("''")
}

fn may_label(world: &World, player: MobileId, rune: ItemId) -> Outcome {
    own_rune(world, player, rune)?;
    destination(world, rune).map(drop)
}

pub(super) fn label(world: &mut World, player: MobileId, rune: ItemId, text: &str) -> Outcome {
    may_label(world, player, rune)?;
    let text = words::clean_line(text);
    BAD_LABEL.unless((1..=MAX_LABEL_CHARS).contains(&text.chars().count()) && is_quotable(&text))?;
    chosen_names::check_label(&text)?;
    let place = match cut_for(world, rune).filter(|_| own_mark(world, rune).is_none()) {
        Some(place) => place.name.clone(),
        None => name_of(world, destination(world, rune)?),
    };
    let name = LABELLED_NAME.with("place", place).with("label", text).to_string();
    world.item_mut(rune)?.details_mut().name = Some(name.clone());
    world.tell(player, LABELLED.with("rune", name));
    Ok(())
}

pub(super) fn ask_for_label(world: &mut World, player: MobileId, rune: ItemId) -> Outcome {
    may_label(world, player, rune)?;
    let form = Form::new(FORM_TITLE).paragraph(FORM_ADVICE).line(FORM_LABEL, MAX_LABEL_CHARS);
    world.ask(player, form, move |world, answer| label(world, player, rune, answer.text(0)))
}

/// With the facet, which a rune's name leaves out.
pub(super) fn describe(world: &World, rune: ItemId) -> Option<Message> {
    match own_mark(world, rune) {
        Some(at) => Some(LEADS_ON.with("place", name_of(world, at)).with("facet", at.facet)),
        None => cut_for(world, rune).map(|place| LEADS.with("place", &place.name)),
    }
}
