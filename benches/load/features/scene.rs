//! A file of `benches/scenes`: a playtest that sets a scene of some size, and then plays in it.
//!
//! - The first line gives the usual size and what it counts: `# 50 letters in a mailbox`. `{size}` is the size.
//! - A paragraph with `{number}`, `{name}` or `{spot}` in it is repeated that often. Each time has a number from 1, a
//!   name, and a tile of the sandbox as `#go` takes it.
//! - What follows the line `# Timed` is measured, and there Mara plays through the frontend, with no owner's rights.
//! - There a line of hers that starts with a capital answers what she was just asked, in a form of one field.

use std::{fs, path::Path};

use anyhow::{Context, bail, ensure};
use liegeward::playtest::{Script, Step};
use liegeward_core::{content::ContentFile, protocol::Access};

use crate::{
    bots::name_of,
    town::{Plan, Town},
};

const TIMED: &str = "\n# Timed\n";
/// What the actors have read is thrown away this often, since a large scene would fill the memory.
const STEPS_TO_A_HUSH: usize = 200;

pub struct Scene {
    pub usual_size: u32,
    pub counted: String,
    text: String,
}

/// A scene at one size.
pub struct SizedScene {
    pub plan: Plan,
    pub setting: Vec<Step>,
    /// Each as it was written.
    pub timed: Vec<(String, Step)>,
}

impl Scene {
    pub fn read(file: &Path) -> anyhow::Result<Scene> {
        let text = fs::read_to_string(file)?;
        let title = text.lines().next().and_then(|line| line.strip_prefix("# ")?.split_once(' '));
        let (size, counted) = title.context("the first line must be like `# 50 letters in a mailbox`")?;
        Ok(Scene { usual_size: size.parse()?, counted: counted.to_owned(), text })
    }

    pub fn at_size(&self, size: u32) -> anyhow::Result<SizedScene> {
        let text = self.text.replace("{size}", &size.to_string());
        let (setting, timed) = text.split_once(TIMED).context("no line says `# Timed`")?;
        let (setting, timed) = (ContentFile::new("the setting", &repeated(setting, size)), ContentFile::new("", timed));
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        let (Script { seed, shard, steps }, timed_steps) =
            (Script::parse(&setting, folder)?, Script::parse(&timed, folder)?.steps);

        let settings: Vec<_> = shard.assignments.iter().map(String::as_str).collect();
        Ok(SizedScene {
            plan: shard.folders.iter().fold(Town::plan().seed(seed).settings(&settings), Plan::folder),
            setting: steps.into_iter().map(|(_, step)| step).collect(),
            timed: timed_steps.into_iter().map(|(place, step)| (timed.text[place].to_owned(), step)).collect(),
        })
    }
}

fn repeated(text: &str, times: u32) -> String {
    let mut paragraphs = Vec::new();
    for paragraph in text.split("\n\n") {
        if !["{number}", "{name}", "{spot}"].iter().any(|placeholder| paragraph.contains(placeholder)) {
            paragraphs.push(paragraph.to_owned());
            continue;
        }
        for number in 1..=times {
            // Eleven tiles apart, as plots are, until the sandbox is full. Then again, a tile further on.
            let index = number - 1;
            let (column, row, round) = (index % 10, index / 10 % 10, index / 100);
            let spot = format!("{} {}", 262 + 11 * column + round % 11, 262 + 11 * row + round / 11);
            let numbered = paragraph.replace("{number}", &number.to_string());
            paragraphs.push(numbered.replace("{name}", &name_of(number)).replace("{spot}", &spot));
        }
    }
    paragraphs.join("\n")
}

pub fn set(town: &mut Town, steps: &[Step]) -> anyhow::Result<()> {
    for (index, step) in steps.iter().enumerate() {
        if index % STEPS_TO_A_HUSH == 0 && !matches!(step, Step::Check { .. }) {
            town.hush();
        }
        begin(town, step)?;
        town.stage.finish();
    }
    town.hush();
    Ok(())
}

/// Takes a step with no frontend. The caller runs the clock to its end.
pub fn begin(town: &mut Town, step: &Step) -> anyhow::Result<()> {
    let named = |town: &Town, name: &str| town.world().character_named(name).with_context(|| format!("no {name}"));
    match step {
        Step::Type { actor, line } => {
            let known = named(town, actor).ok().filter(|&id| town.stage.session(id).is_ok());
            let actor = match known {
                Some(actor) => actor,
                None => town.stage.enter(actor, Access::Owner)?,
            };
            town.heard(actor);
            town.stage.type_line(actor, line)?;
        }
        Step::Check { actor, words, wanted: true } => {
            let actor = named(town, actor)?;
            check(&town.heard(actor), words)?;
        }
        Step::Enter(name, access) => _ = town.stage.enter(name, *access)?,
        Step::Disconnect(name) => {
            let actor = named(town, name)?;
            town.log_out(actor);
        }
        Step::Wait(span) => town.world_mut(|world| world.hurry_to(world.now() + *span)),
        other => bail!("a scene cannot have {other:?}"),
    }
    Ok(())
}

pub fn check(read: &str, words: &str) -> anyhow::Result<()> {
    ensure!(liegeward::playtest::contains(read, words), "expected: {words}\nseen:\n{read}");
    Ok(())
}
