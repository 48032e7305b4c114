//! Ready-made emotes: `wave`, `bow to Odo`.

use crate::{
    model::MobileId,
    protocol::{Command, Message, Outcome, SpeechKind},
    rules::{
        naming::{self, SearchScope},
        verb::{HelpTopic, Verb, VerbInput},
    },
    world::World,
};

crate::messages! {
    BOW("social-bow") = "bows.";
    BOW_AT("social-bow-at") = "bows to { $target }.";
    CHEER("social-cheer") = "cheers!";
    CHEER_AT("social-cheer-at") = "cheers for { $target }!";
    CLAP("social-clap") = "claps.";
    CLAP_AT("social-clap-at") = "applauds { $target }.";
    CRY("social-cry") = "cries.";
    CRY_AT("social-cry-at") = "cries over { $target }.";
    DANCE("social-dance") = "dances.";
    DANCE_AT("social-dance-at") = "dances around { $target }.";
    FROWN("social-frown") = "frowns.";
    FROWN_AT("social-frown-at") = "frowns at { $target }.";
    GRIN("social-grin") = "grins.";
    GRIN_AT("social-grin-at") = "grins at { $target }.";
    HUG("social-hug") = "holds out both arms.";
    HUG_AT("social-hug-at") = "hugs { $target }.";
    LAUGH("social-laugh") = "laughs.";
    LAUGH_AT("social-laugh-at") = "laughs at { $target }.";
    NOD("social-nod") = "nods.";
    NOD_AT("social-nod-at") = "nods to { $target }.";
    POINT("social-point") = "points ahead.";
    POINT_AT("social-point-at") = "points at { $target }.";
    SALUTE("social-salute") = "salutes.";
    SALUTE_AT("social-salute-at") = "salutes { $target }.";
    SHRUG("social-shrug") = "shrugs.";
    SHRUG_AT("social-shrug-at") = "shrugs at { $target }.";
    SIGH("social-sigh") = "sighs.";
    SIGH_AT("social-sigh-at") = "sighs at { $target }.";
    SMILE("social-smile") = "smiles.";
    SMILE_AT("social-smile-at") = "smiles at { $target }.";
    THANK("social-thank") = "gives thanks.";
    THANK_AT("social-thank-at") = "thanks { $target }.";
    WAVE("social-wave") = "waves.";
    WAVE_AT("social-wave-at") = "waves to { $target }.";
    WINK("social-wink") = "winks.";
    WINK_AT("social-wink-at") = "winks at { $target }.";
}

pub(super) static VERBS: &[Verb] = &[HelpTopic::SPEAK.verb(
    &[
        "wave", "bow", "cheer", "clap", "cry", "dance", "frown", "grin", "hug", "laugh", "nod", "point", "salute",
        "shrug", "sigh", "smile", "thank", "wink",
    ],
    "wave [X]",
    "Makes that gesture, alone or to someone in view.",
    gesture,
)];

/// Alone, and with a target.
fn wordings(verb: &str) -> (Message, Message) {
    match verb {
        "bow" => (BOW, BOW_AT),
        "cheer" => (CHEER, CHEER_AT),
        "clap" => (CLAP, CLAP_AT),
        "cry" => (CRY, CRY_AT),
        "dance" => (DANCE, DANCE_AT),
        "frown" => (FROWN, FROWN_AT),
        "grin" => (GRIN, GRIN_AT),
        "hug" => (HUG, HUG_AT),
        "laugh" => (LAUGH, LAUGH_AT),
        "nod" => (NOD, NOD_AT),
        "point" => (POINT, POINT_AT),
        "salute" => (SALUTE, SALUTE_AT),
        "shrug" => (SHRUG, SHRUG_AT),
        "sigh" => (SIGH, SIGH_AT),
        "smile" => (SMILE, SMILE_AT),
        "thank" => (THANK, THANK_AT),
        "wink" => (WINK, WINK_AT),
        _ => (WAVE, WAVE_AT),
    }
}

fn gesture(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (alone, at_someone) = wordings(words.verb);
    let text = if words.is_empty() {
        alone
    } else {
        let name = words.without(&["at", "to", "for", "with"]).text;
        let target = naming::find(world, player, name, SearchScope::All, |_, it| it.mobile().is_some())?;
        at_someone.with("target", world.definite_name(target))
    };
    world.enqueue(player, Command::Say { text: text.into(), manner: SpeechKind::Emote, hue: 0, keywords: Vec::new() });
    Ok(())
}
