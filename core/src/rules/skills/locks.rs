//! `lock`: which way a skill or a stat may move.

use strum::IntoEnumIterator;

use super::stats::STATS;
use crate::{
    model::{Lock, MobileId, Skill, words},
    protocol::{Command, Outcome},
    rules::verb::{HelpTopic, Verb, VerbInput},
    world::World,
};

crate::messages! {
    NO_SKILL("skills-lock-no-skill") = "There is no skill \"{ $name }\".";
    NO_SKILL_BUT("skills-lock-no-skill-but") = "There is no skill \"{ $name }\". Did you mean { $suggestion }?";
    WHICH_SKILL("skills-lock-which-skill") = "Do you mean { $choices }?";
    MAY_RISE("skills-lock-may-rise") = "{ $skill } may now rise.";
    MAY_FALL("skills-lock-may-fall") = "{ $skill } will now give way to others.";
    LOCKED("skills-lock-locked") = "{ $skill } will now stay as it is.";
}

pub(super) static VERBS: &[Verb] = &[HelpTopic::ACT.verb(
    &["lock", "unlock"],
    "lock SKILL [up or down] | lock STAT [up or down]",
    "Holds a skill or stat where it is. With up, or as unlock, it may rise. With down it gives way to others.",
    lock,
)];

fn lock(world: &mut World, player: MobileId, words: VerbInput) -> Outcome {
    let (rest, last) = words.last()?;
    let (name, lock) = match last.text.parse() {
        Ok(lock) if !rest.is_empty() => (rest.text, lock),
        _ => (words.text, if words.verb == "unlock" { Lock::Up } else { Lock::Locked }),
    };
    let stat = STATS.into_iter().find(|stat| name.len() >= 3 && stat.to_string().starts_with(&name.to_lowercase()));
    let (command, name) = match stat {
        Some(stat) => (Command::LockStat(stat, lock), stat.to_string()),
        None => named(name).map(|skill| (Command::LockSkill(skill, lock), skill.name()))?,
    };
    world.enqueue(player, command);
    let told = match lock {
        Lock::Up => MAY_RISE,
        Lock::Down => MAY_FALL,
        Lock::Locked => LOCKED,
    };
    world.tell(player, told.with("skill", name));
    Ok(())
}

/// A skill by its name, or by the beginnings of words that fit only one: `taming`, `swords`.
pub fn named(name: &str) -> Outcome<Skill> {
    let wanted: Vec<_> = words::split(name).collect();
    let fits = |skill: &Skill| wanted.iter().all(|word| skill.key().split('_').any(|own| own.starts_with(word)));
    let fitting: Vec<_> = Skill::parse(name).map_or_else(|| Skill::iter().filter(fits).collect(), |exact| vec![exact]);
    match fitting[..] {
        [only] => Ok(only),
        [_, _, ..] if !wanted.is_empty() => Err(WHICH_SKILL
            .with("choices", words::listed(&fitting.iter().map(|it| it.name()).collect::<Vec<_>>(), "or"))
            .into()),
        _ => Err(match words::nearest(name, Skill::iter().map(Skill::key)).and_then(Skill::parse) {
            Some(near) => NO_SKILL_BUT.with("name", name).with("suggestion", near.name()).into(),
            None => NO_SKILL.with("name", name).into(),
        }),
    }
}
