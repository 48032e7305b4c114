//! An official's own words: a proclamation, and a line in the history. Both are talk, so `ignore` and mutes cover them.

use super::Decree;
use crate::{
    protocol::{Event, Outcome},
    rules::{contact, kingdoms::history},
    world::World,
};

crate::messages! {
    PROCLAIMED("decree-proclaimed") = "{ $official }, { $title }, proclaims: { $text }";
    WRITTEN("decree-written") = "{ $official }, { $title }, writes: { $text }";
    CHRONICLED("decree-chronicled") = "It is written in the `history`.";
}

pub(super) fn proclaim(world: &mut World, decree: &Decree, text: &str) -> Outcome {
    let text = contact::clean_words(text)?;
    contact::publish_line(world, decree.official, &text)?;
    let citizens = world.online().filter(|&player| decree.rules_over(world, player)).collect();
    let listeners = contact::listeners(world, decree.official, citizens);
    let proclamation = decree.signed(world, PROCLAIMED).with("text", text);
    world.send_to(&listeners, Event::Notice(proclamation.into()));
    Ok(())
}

pub(super) fn chronicle(world: &mut World, decree: &Decree, text: &str) -> Outcome {
    let text = contact::clean_words(text)?;
    contact::publish_line(world, decree.official, &text)?;
    let line = decree.signed(world, WRITTEN).with("text", text);
    history::write(world, &line, Some(decree.official));
    world.tell(decree.official, CHRONICLED);
    Ok(())
}
