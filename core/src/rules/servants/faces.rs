//! A servant's face. A UO client draws the skin and the hair; the rest is put into words.

use super::records::record_mut;
use super::state::Face;
use crate::{
    model::{Dice, Hair, MobileId, Sex},
    protocol::{Message, Outcome},
    world::World,
};

crate::messages! {
    LOOKS("servants-looks") =
        "Has { $a1 } face, { $a2 } { $a3 } eyes, { $a4 } nose, { $a5 } chin and { $a6 } complexion.";
}

const HEADS: [&str; 8] = ["an oval", "a round", "a long", "a square", "a narrow", "a broad", "a gaunt", "a plump"];
const EYES: [&str; 8] = ["calm", "wide", "narrow", "deep-set", "sleepy", "sharp", "merry", "sad"];
const NOSES: [&str; 8] = ["a straight", "a snub", "a hooked", "a broad", "a thin", "a crooked", "a long", "a small"];
const CHINS: [&str; 8] = ["a firm", "a pointed", "a cleft", "a weak", "a jutting", "a double", "a blunt", "a dimpled"];
const COMPLEXIONS: [&str; 8] =
    ["a clear", "a ruddy", "a freckled", "a weathered", "a sallow", "a scarred", "a lined", "a glowing"];
const EYE_COLOURS: [&str; 8] = ["brown", "blue", "green", "grey", "hazel", "amber", "black", "violet"];
const HAIR: [u16; 8] = [0x203B, 0x203C, 0x203D, 0x2044, 0x2045, 0x2047, 0x2049, 0x204A];
const BEARDS: [u16; 8] = [0, 0, 0x203E, 0x203F, 0x2040, 0x2041, 0x204B, 0x204D];
const FIRST_SKIN_HUE: u16 = 1002;
const FIRST_HAIR_HUE: u16 = 1102;

pub(super) fn random(dice: &mut Dice) -> Face {
    std::array::from_fn(|_| dice.roll(0..=7))
}

fn indexes(face: Face) -> [usize; 10] {
    face.map(|value| usize::from(value % 8))
}

pub(super) fn set(world: &mut World, servant: MobileId, face: Face) -> Outcome {
    record_mut(world, servant)?.face = face;
    let [.., skin, _, hair, beard, hair_colour] = indexes(face);
    let hue = FIRST_HAIR_HUE + 6 * hair_colour as u16;
    let mobile = world.mobile_mut(servant)?;
    mobile.hue = FIRST_SKIN_HUE + 8 * skin as u16;
    mobile.hair = Some(Hair { graphic: HAIR[hair], hue });
    mobile.beard = Some(Hair { graphic: BEARDS[beard], hue }).filter(|it| it.graphic != 0 && mobile.sex == Sex::Male);
    world.reshow(servant);
    Ok(())
}

pub(super) fn describe(face: Face) -> Message {
    let [head, eyes, nose, chin, complexion, _, eye_colour, ..] = indexes(face);
    let parts = [HEADS[head], EYES[eyes], EYE_COLOURS[eye_colour], NOSES[nose], CHINS[chin], COMPLEXIONS[complexion]];
    parts.into_iter().fold(LOOKS, Message::unnamed)
}
