//! The manual's links, tables and examples.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use liegeward::{Shard, playtest::Runner};
use liegeward_core::content::{ContentFile, Settings};

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")
}

pub fn page(name: &str) -> String {
    fs::read_to_string(docs().join(name)).unwrap().replace('\r', "")
}

/// What follows the `#` in a link to this heading.
fn anchor(heading: &str) -> String {
    let mut anchor = heading.trim_start_matches('#').trim().to_lowercase();
    anchor.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
    anchor.replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_file_and_its_heading_and_the_index_has_every_page() {
    let mut pages: Vec<_> = fs::read_dir(docs()).unwrap().map(|entry| entry.unwrap().path()).collect();
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    let index = page("README.md");
    for path in &pages {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || index.contains(&format!("]({name})")), "the index lacks {name}");
    }

    pages.push(docs().join("../README.md"));
    let mut broken = Vec::new();
    for path in pages {
        for after in fs::read_to_string(&path).unwrap().split("](").skip(1) {
            let link = after.split(')').next().unwrap();
            if !link.starts_with("https://") && !leads_somewhere(&path, link) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

fn leads_somewhere(from: &Path, link: &str) -> bool {
    let Some((file, wanted)) = link.split_once('#') else { return from.with_file_name(link).exists() };
    let file = if file.is_empty() { from.to_owned() } else { from.with_file_name(file) };
    let text = fs::read_to_string(file).unwrap_or_default();
    text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
}

#[test]
fn every_setting_is_listed_with_its_default_and_its_range() {
    check_settings(&page("settings.md"), "", &toml::Table::try_from(Settings::default()).unwrap());
}

fn check_settings(manual: &str, path: &str, table: &toml::Table) {
    let section = manual.split("\n## ").find(|section| section.starts_with(&format!("`[{path}]`"))).unwrap_or_default();
    for (key, value) in table {
        if let toml::Value::Table(inner) = value {
            check_settings(manual, format!("{path}.{key}").trim_start_matches('.'), inner);
            continue;
        }
        let row = format!("| `{key}` | `{value}` |");
        let Some((_, after)) = section.split_once(&row) else { panic!("settings.md lacks, in [{path}]: {row}") };
        if value.is_integer() || value.is_float() {
            let range = after.split('|').next().unwrap().trim();
            let refusal = Settings::load(&[Settings::assignment(&format!("{path}.{key}=-1"))]).map(drop).unwrap_err();
            assert!(refusal.to_string().contains(&format!("from {range},")), "settings.md has {range}: {refusal}");
        }
    }
}

fn play(shard: Shard, name: &str, playtest: &str) {
    let content = Arc::new(shard.load(None).unwrap_or_else(|fault| panic!("{fault}")));
    let played = Runner::new(shard, content).play(&ContentFile::new(name, playtest), Path::new("."), &mut io::sink());
    played.unwrap_or_else(|fault| panic!("{fault}"));
}

#[test]
fn the_example_of_a_playtest_passes() {
    let text = page("playtests.md");
    let example = text.split("```text").nth(1).unwrap().split("```").next().unwrap();
    play(Shard::default(), "docs/playtests.md", example);
}

/// Each code block that opens with a comment naming a file is that file.
#[test]
fn the_tutorials_files_pass_its_playtest() {
    let text = page("tutorial.md");
    let files = text.split("```").skip(1).step_by(2).filter_map(|block| {
        let (_, file) = block.split_once('\n')?;
        Some((file.lines().next()?.split_once(" shard/")?.1.to_owned(), file.to_owned()))
    });
    let (playtests, files): (Vec<_>, Vec<_>) = files.partition(|(path, _)| path.ends_with(".play"));
    assert_eq!((playtests.len(), files.len()), (1, 6));
    play(Shard { files, ..Shard::default() }, "docs/tutorial.md", &playtests[0].1);
}
