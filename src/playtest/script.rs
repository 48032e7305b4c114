//! The text of a playtest, read into steps. `docs/playtests.md` describes it.

use std::{ops::Range, path::Path, time::Duration};

use liegeward_core::{
    content::{ContentFile, ContentResult},
    model::{MobileId, Time, words},
    protocol::{Access, Command},
    rules::cluster::Input,
};

use super::things;
use crate::Shard;

/// Who types until the script names someone.
const FIRST_ACTOR: &str = "Mara";
const FORMS: &str = "a line is `> typed`, `< expected`, `! forbidden`, `# comment`, or starts with \
                     wait, at, restart, disconnect, player, owner, seed, set or content";

pub struct Script {
    pub seed: u64,
    pub shard: Shard,
    /// Each with its place in the file.
    pub steps: Vec<(Range<usize>, Step)>,
}

#[derive(Debug, PartialEq)]
pub enum Step {
    Type {
        actor: String,
        line: String,
    },
    /// What a click in the full-screen console asked for.
    Click {
        actor: String,
        json: String,
    },
    Check {
        actor: String,
        words: String,
        wanted: bool,
    },
    Enter(String, Access),
    Disconnect(String),
    Wait(Duration),
    /// Runs the clock to a moment, as a recording gives it.
    At(Time),
    Restart,
    /// Makes the world a realm, with the number that a recording's requests had in their ids.
    Realm(String, u64),
    /// What the cluster's database sent, as a recording gives it.
    Cluster(Box<Input>),
}

impl Script {
    /// `folder` is where the paths of its `content` lines start from.
    pub fn parse(source: &ContentFile, folder: &Path) -> ContentResult<Script> {
        let mut script = Script { seed: 1, shard: Shard::default(), steps: Vec::new() };
        let (mut actor, mut start) = (FIRST_ACTOR.to_owned(), 0);
        for line in source.text.split_inclusive(['\n', '\r']) {
            let span = start + line.len() - line.trim_start().len()..start + line.trim_end().len();
            start += line.len();
            let step =
                script.read(line.trim(), &mut actor, folder).map_err(|cause| source.error(span.clone(), cause))?;
            script.steps.extend(step.map(|step| (span, step)));
        }
        if script.steps.is_empty() {
            return Err(source.error(0..0, "this playtest has no steps"));
        }
        Ok(script)
    }

    fn read(&mut self, line: &str, actor: &mut String, folder: &Path) -> Result<Option<Step>, String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_lowercase(), rest.trim());
        let is_setup = ["seed", "set", "content"].contains(&word.as_str());
        if is_setup && !self.steps.is_empty() {
            return Err(format!("`{word}` comes before the first step"));
        }
        match word.as_str() {
            _ if word.chars().all(|letter| letter == '#') => {}
            "seed" => self.seed = rest.parse().map_err(|_| "a seed is a whole number")?,
            "set" => self.shard.assignments.push(rest.to_owned()),
            "content" if folder.join(rest).is_dir() => self.shard.folders.push(folder.join(rest)),
            "content" => return Err(format!("there is no folder {}", folder.join(rest).display())),
            "wait" => return span(rest).map(Step::Wait).map(Some),
            "at" => return span(rest).map(|span| Some(Step::At(Time(0) + span))),
            "restart" if rest.is_empty() => return Ok(Some(Step::Restart)),
            "realm" if !rest.starts_with(['>', '<', '!', '=']) => return realm_step(rest).map(Some),
            "cluster" if rest.starts_with('{') => {
                return serde_json::from_str(rest)
                    .map(|input| Some(Step::Cluster(input)))
                    .map_err(|cause| cause.to_string());
            }
            "player" => return Ok(Some(Step::Enter(rest.to_owned(), Access::Player))),
            "owner" => return Ok(Some(Step::Enter(rest.to_owned(), Access::Owner))),
            "disconnect" => return Ok(Some(Step::Disconnect(rest.to_owned()))),
            _ => return marked_step(line, actor).map(Some),
        }
        Ok(None)
    }
}

fn span(text: &str) -> Result<Duration, String> {
    words::parse_span(&text.to_lowercase()).ok_or_else(|| "this is no span such as `13s`".to_owned())
}

fn realm_step(words: &str) -> Result<Step, String> {
    let (name, run) = words.split_once(' ').unwrap_or((words, ""));
    Ok(Step::Realm(name.to_owned(), run.trim().parse().map_err(|_| "`realm` takes a name and a whole number")?))
}

/// A line that is a mark and its text, with perhaps a name before the mark. Typing makes that name the usual actor.
fn marked_step(line: &str, usual: &mut String) -> Result<Step, String> {
    let (name, marked) =
        line.split_at(line.find(['>', '<', '!', '=']).filter(|_| !line.starts_with('#')).ok_or(FORMS)?);
    let (mark, text) = marked.split_at(1);
    let actor = if name.is_empty() { usual.clone() } else { name.trim().to_owned() };
    let text = text.trim().to_owned();
    if mark == ">" || mark == "=" {
        usual.clone_from(&actor);
    }
    match mark {
        ">" => Ok(Step::Type { actor, line: text }),
        "=" => check_click(&text).map(|()| Step::Click { actor, json: text }).map_err(|cause| cause.to_string()),
        _ if text.is_empty() => Err(format!("`{mark}` needs the words to look for")),
        _ => Ok(Step::Check { actor, words: text, wanted: mark == "<" }),
    }
}

fn check_click(json: &str) -> anyhow::Result<()> {
    serde_json::from_str::<Command>(&things::fill_with(json, |_, _| Some(MobileId(1).into()))?)?;
    Ok(())
}

/// Whether the text has these words, whatever their case and spacing. A `*` stands for any part of one line.
pub fn contains(text: &str, words: &str) -> bool {
    let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let words = plain(words);
    let in_line = |line: &str| {
        words.split('*').try_fold(plain(line).as_str(), |rest, part| Some(rest.split_once(part.trim())?.1)).is_some()
    };
    plain(text).contains(&words) || text.lines().any(in_line)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(text: &str) -> ContentResult<Vec<Step>> {
        let script = Script::parse(&ContentFile::new("story.play", text), Path::new("."))?;
        Ok(script.steps.into_iter().map(|(_, step)| step).collect())
    }

    #[test]
    fn line_ends_a_byte_order_mark_case_and_stray_spaces_change_nothing() {
        let clean = steps("# Hello\nOdo> say hi\n< hi\nMara! hi\nwait 2m\nrestart").unwrap();
        let messy = "\u{FEFF}# Hello\r\n\r\n  Odo >  say hi \r\n\t<hi\r\nMara ! hi\r\nWAIT  2M\r\nRestart \r\n";
        assert_eq!(steps(messy).unwrap(), clean);
        assert_eq!(clean[1], Step::Check { actor: "Odo".into(), words: "hi".into(), wanted: true });
    }

    #[test]
    fn a_line_that_is_no_step_is_refused_with_its_place() {
        for (text, cause) in [
            ("> look\n#go sandbox", "`> typed`"),
            ("> look\nwait soon", "no span"),
            ("> look\nseed 4", "before the first step"),
            ("> look\n<", "needs the words"),
        ] {
            let error = steps(text).unwrap_err().to_string();
            assert!(error.contains("story.play:2") && error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_star_stands_for_part_of_one_line() {
        assert!(contains("Hello.\nI work for  9 Gold a day.", "work for * gold"));
        assert!(!contains("I work for nothing.\nGold is here.", "work for * gold"));
    }
}
