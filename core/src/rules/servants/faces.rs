//! A servant's face. A UO client draws the skin and the hair; the rest is put into words.

use super::{records::record_mut, state::FaceFeatures};
use crate::{
    model::{Dice, Hair, MobileId, Sex},
    protocol::{Message, Outcome},
    world::World,
};

crate::messages! {
    LOOKS("servants-looks") =
        "Has { $head } face, { $eyes } { $eye_colour } eyes, { $nose } nose, { $chin } chin and { $complexion } \
         complexion.";
    HEAD("servants-face-head") = "{ $value ->
        [0] an oval
        [1] a round
        [2] a long
        [3] a square
        [4] a narrow
        [5] a broad
        [6] a gaunt
       *[7] a plump
    }";
    EYES("servants-face-eyes") = "{ $value ->
        [0] calm
        [1] wide
        [2] narrow
        [3] deep-set
        [4] sleepy
        [5] sharp
        [6] merry
       *[7] sad
    }";
    EYE_COLOUR("servants-face-eye-colour") = "{ $value ->
        [0] brown
        [1] blue
        [2] green
        [3] grey
        [4] hazel
        [5] amber
        [6] black
       *[7] violet
    }";
    NOSE("servants-face-nose") = "{ $value ->
        [0] a straight
        [1] a snub
        [2] a hooked
        [3] a broad
        [4] a thin
        [5] a crooked
        [6] a long
       *[7] a small
    }";
    CHIN("servants-face-chin") = "{ $value ->
        [0] a firm
        [1] a pointed
        [2] a cleft
        [3] a weak
        [4] a jutting
        [5] a double
        [6] a blunt
       *[7] a dimpled
    }";
    COMPLEXION("servants-face-complexion") = "{ $value ->
        [0] a clear
        [1] a ruddy
        [2] a freckled
        [3] a weathered
        [4] a sallow
        [5] a scarred
        [6] a lined
       *[7] a glowing
    }";
}

const HAIR: [u16; 8] = [0x203B, 0x203C, 0x203D, 0x2044, 0x2045, 0x2047, 0x2049, 0x204A];
const BEARDS: [u16; 8] = [0, 0, 0x203E, 0x203F, 0x2040, 0x2041, 0x204B, 0x204D];
const FIRST_SKIN_HUE: u16 = 1002;
const FIRST_HAIR_HUE: u16 = 1102;

pub(super) fn random(dice: &mut Dice) -> FaceFeatures {
    std::array::from_fn(|_| dice.roll(0..=7))
}

fn indexes(face: FaceFeatures) -> [usize; 10] {
    face.map(|value| usize::from(value % 8))
}

pub(super) fn set(world: &mut World, servant: MobileId, face: FaceFeatures) -> Outcome {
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

pub(super) fn describe(face: FaceFeatures) -> Message {
    let [head, eyes, nose, chin, complexion, _, eye_colour, ..] = indexes(face);
    LOOKS
        .with("head", HEAD.with("value", head))
        .with("eyes", EYES.with("value", eyes))
        .with("eye_colour", EYE_COLOUR.with("value", eye_colour))
        .with("nose", NOSE.with("value", nose))
        .with("chin", CHIN.with("value", chin))
        .with("complexion", COMPLEXION.with("value", complexion))
}
