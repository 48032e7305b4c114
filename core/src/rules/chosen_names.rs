//! The names and labels that players choose. None may pass for the game, the staff or another player.

use unicode_security::{RestrictionLevel, RestrictionLevelDetection};

use crate::{
    model::{Mobile, MobileId, words},
    protocol::Outcome,
    world::World,
};

crate::messages! {
    pub NOT_ALLOWED("characters-name-banned") = "That name is not allowed.";
    pub TOO_ALIKE("names-too-alike") = "That looks too much like the name of { $player }.";
    ODD_LETTERS("names-odd-letters") = "\"{ $word }\" mixes alphabets, or has a letter that could pass for another.";
}

/// In a command, these mean someone else.
const COMMAND_WORDS: [&str; 8] = ["me", "it", "all", "self", "myself", "him", "her", "here"];
/// In the game's own sentences, these do.
const PRONOUNS: [&str; 6] = ["you", "yourself", "someone", "somebody", "nobody", "everyone"];
/// A name that opens with one of these reads as a creature's, or as the start of the game's own sentence.
const OPENINGS: [&str; 7] = ["a", "an", "the", "some", "my", "you", "your"];

/// Refuses a name that would be read as a word of the game's.
pub fn check_not_a_pronoun(name: &str) -> Outcome {
    NOT_ALLOWED.when(COMMAND_WORDS.iter().any(|word| word.eq_ignore_ascii_case(name)))?;
    let looks_like = |text: &str, words: &[&str]| {
        let look = words::likeness(text);
        words.iter().any(|word| words::likeness(word) == look)
    };
    let opening = name.split_once([' ', '_']).map(|(first, _)| first);
    NOT_ALLOWED.when(looks_like(name, &PRONOUNS) || opening.is_some_and(|first| looks_like(first, &OPENINGS)))
}

/// Whether `banned_names.toml` has the name or a part of it, however that is spelt.
pub fn is_banned(world: &World, name: &str) -> bool {
    let banned = &world.content.taming.banned_names;
    let parts = parts_of(name);
    // Joined up too, for `G M Mara`.
    let openings = (2..=parts.len()).map(|count| parts[..count].concat());
    openings.chain(parts.iter().cloned()).any(|part| {
        let without_number = part.trim_end_matches(|letter: char| letter.is_ascii_digit());
        banned.bans(&part) || banned.bans(without_number)
    })
}

/// Its words, and the parts that capitals mark: `GMMara` has `GM` and `Mara`.
fn parts_of(name: &str) -> Vec<String> {
    let mut parts = Vec::new();
    for word in name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let letters: Vec<char> = word.chars().collect();
        let mut start = 0;
        for at in 1..letters.len() {
            let is_beside_small =
                letters[at - 1].is_lowercase() || letters.get(at + 1).is_some_and(|next| next.is_lowercase());
            if letters[at].is_uppercase() && is_beside_small {
                parts.push(letters[start..at].iter().collect());
                start = at;
            }
        }
        parts.push(letters[start..].iter().collect());
    }
    parts
}

/// Refuses a name that looks like that of any character, or is built on that of one of the staff.
pub fn check_unlike_players(world: &World, name: &str) -> Outcome {
    let is_staff = |&id: &MobileId| world.mobile(id).is_ok_and(|it| it.power().is_staff());
    let staff_named = |part: &String| {
        let stem = part.trim_end_matches(|letter: char| letter == 's' || letter.is_ascii_digit());
        [part.as_str(), stem].into_iter().filter_map(|name| world.character_like(name)).find(is_staff)
    };
    match world.character_like(name).or_else(|| parts_of(name).iter().find_map(staff_named)) {
        Some(player) => Err(TOO_ALIKE.with("player", world.definite_name(player)).into()),
        None => Ok(()),
    }
}

/// A beast may plainly share a player's name, or no common name would be left for pets. It may not mimic one, nor take
/// the name of one of the staff. A person may do none of these.
pub fn check_for_follower(world: &World, follower: &Mobile, name: &str) -> Outcome {
    check_label(name)?;
    check_not_a_pronoun(name)?;
    let namesake = world.character_named(name).and_then(|id| world.mobile(id).ok());
    if !follower.is_human() && namesake.is_some_and(|player| !player.power().is_staff()) {
        return Ok(());
    }
    check_unlike_players(world, name)
}

/// Any language will do, but each word keeps to the letters of one.
pub fn check_label(text: &str) -> Outcome {
    for word in text.split(|letter: char| !letter.is_alphanumeric()) {
        let is_plain = word.is_ascii() || word.check_restriction_level(RestrictionLevel::HighlyRestrictive);
        ODD_LETTERS.with("word", words::clean_line(word)).unless(is_plain)?;
    }
    Ok(())
}
