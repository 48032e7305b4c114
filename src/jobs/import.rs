//! `import`.

use std::sync::Arc;

use liegeward::{Home, import};
use liegeward_core::{content::ContentError, model::terrain::Terrain};

use super::{files::write_if_missing, list_faults, remark, say};
use crate::cli::ImportJob;

pub fn import(home: &Home, job: ImportJob) -> anyhow::Result<()> {
    let ImportJob::Modernuo { dir, era } = job;
    let has_maps = home.shard.settings()?.server.uo_files.is_some();
    let content = if has_maps {
        home.content_with_faults()?
    } else {
        // What is imported joins the templates for a UO installation's maps, whatever the ground is.
        Arc::new(home.shard.load_with_faults(Some(Arc::new(Terrain::flat())))?)
    };
    ContentError::if_any(&content.faults)?;
    let import::Imported { files, report } =
        import::modernuo(&dir, &content, era, |step| remark(format_args!("Reading {step}...")))?;

    let mut written = 0;
    for (path, text) in &files {
        if write_if_missing(&home.folder.join(path), text)? {
            written += 1;
        }
    }
    let (kept, templates) = (files.len() - written, home.folder.join("templates"));
    say(format_args!("Files in {}: {written} written, {kept} kept as they were.\n", templates.display()));
    say(&report);
    if !has_maps {
        remark(
            "\nwarning: these files are read only with --uo-files. Without it here, \
             the import could not tell which decoration is solid, so none stops a walker.",
        );
    }
    list_faults(&report.faults);
    anyhow::ensure!(
        report.faults.is_empty(),
        "faults in ModernUO's files: {}; the rest came over",
        report.faults.len()
    );
    Ok(())
}
