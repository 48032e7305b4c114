//! The order of imports in `core`, as `lib.rs` and `rules/mod.rs` list their modules, and within some folders.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// The folders whose files must not import one another in a circle.
const FOLDERS_WITHOUT_CIRCLES: &[&str] = &["rules/combat", "rules/magic", "rules/skills", "sim", "content"];

/// The source of each file, by the path of its module: `rules/combat`.
type Sources = BTreeMap<String, String>;

fn core_sources() -> Sources {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("core/src");
    let mut sources = Sources::new();
    for file in walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()) {
        let Some(name) = file.strip_prefix(&root).unwrap().to_str().unwrap().strip_suffix(".rs") else { continue };
        let module: Vec<_> = name.split(std::path::MAIN_SEPARATOR).filter(|&part| part != "mod").collect();
        sources.insert(module.join("/"), fs::read_to_string(&file).unwrap());
    }
    sources
}

/// Names, and every other mark by itself. Comments and the inline tests are left out.
fn tokens(source: &str) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let is_mark = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let pieces = code.filter(|line| !line.trim().starts_with("//")).flat_map(|line| line.split_inclusive(is_mark));
    let pieces = pieces.flat_map(|piece| <[_; 2]>::from(piece.split_at(piece.trim_end_matches(is_mark).len())));
    pieces.filter(|token| !token.trim().is_empty()).collect()
}

/// Reads one path or tree of paths, and returns the tokens after it.
fn read_tree<'t, 'a>(tokens: &'t [&'a str], mut path: Vec<&'a str>, found: &mut Vec<Vec<&'a str>>) -> &'t [&'a str] {
    match tokens {
        ["{", ..] => {
            let mut rest = &tokens[1..];
            while rest[0] != "}" {
                rest = if rest[0] == "," { &rest[1..] } else { read_tree(rest, path.clone(), found) };
            }
            &rest[1..]
        }
        [name, rest @ ..] => {
            match *name {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                _ => path.push(name),
            }
            if let [":", ":", rest @ ..] = rest {
                return read_tree(rest, path, found);
            }
            found.push(path);
            if let ["as", _, rest @ ..] = rest { rest } else { rest }
        }
        [] => tokens,
    }
}

/// A path into the crate that a file names.
struct Import<'a> {
    path: Vec<&'a str>,
    /// Whether a `use` names it, so that other files can import it from this one.
    is_used_by_name: bool,
    /// Whether a `pub use` passes it on, and the file has no use for it itself.
    is_only_exported: bool,
}

/// Every path that starts with `crate`, `super` or a module that the source declares.
fn imports<'a>(module: &'a str, source: &'a str) -> Vec<Import<'a>> {
    let tokens = tokens(source);
    let mut starts = vec!["crate", "super"];
    starts.extend(tokens.windows(3).filter(|three| matches!(three, ["mod", _, ";"])).map(|three| three[1]));
    let mut found = Vec::new();
    let mut rest = &tokens[..];
    while let [first, after @ ..] = rest {
        let before = &tokens[..tokens.len() - rest.len()];
        let is_visibility = matches!(before, [.., "(", "in"]);
        let is_in_a_path = matches!(before, [.., ":", ":"]);
        if !starts.contains(first) || !after.starts_with(&[":", ":"]) || is_visibility || is_in_a_path {
            rest = after;
            continue;
        }
        let is_export = matches!(before, [.., "pub" | ")", "use"]);
        let mut paths = Vec::new();
        rest = read_tree(rest, module.split('/').collect(), &mut paths);
        for path in paths {
            let name = path.last();
            let is_used = before.iter().chain(rest).any(|token| Some(token) == name);
            let is_in_a_declaration = name.is_some_and(|name| starts.contains(name));
            found.push(Import {
                path,
                is_used_by_name: before.last() == Some(&"use"),
                is_only_exported: is_export && (!is_used || is_in_a_declaration),
            });
        }
    }
    found
}

/// The module whose file defines what a path names, past any re-exports.
fn defining_module(sources: &Sources, path: &[&str]) -> Option<String> {
    let length = (1..=path.len()).rev().find(|&length| sources.contains_key(&path[..length].join("/")))?;
    let (module, name) = (path[..length].join("/"), path.get(length));
    for import in imports(&module, &sources[&module]) {
        if name.is_some() && import.is_used_by_name && import.path.last() == name && import.path != path {
            return defining_module(sources, &import.path);
        }
    }
    Some(module)
}

/// The imports among a folder's files that are part of a circle, or lie between two.
fn circular_imports(sources: &Sources, folder: &str) -> BTreeSet<(String, String)> {
    let is_inside = |module: &str| Path::new(module).starts_with(folder);
    assert!(sources.contains_key(folder), "there is no {folder}");
    let mut edges = BTreeSet::new();
    for (module, source) in sources.iter().filter(|(module, _)| is_inside(module)) {
        for import in imports(module, source).into_iter().filter(|import| !import.is_only_exported) {
            let Some(target) = defining_module(sources, &import.path) else { continue };
            if is_inside(&target) && target != *module {
                edges.insert((module.clone(), target));
            }
        }
    }
    // A file that imports none, or that none imports, is in no circle.
    loop {
        let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        let count = edges.len();
        edges.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if edges.len() == count {
            return edges;
        }
    }
}

/// What a rule module stores is part of the model, wherever its file lies, so any layer may name it.
fn is_state(path: &[&str]) -> bool {
    matches!(path, ["rules", _, "state", ..])
}

#[test]
fn imports_are_read_from_trees_and_from_code() {
    let source = "use super::{a::{b, c}, d};\n// crate::x\npub(super) fn f() { crate::sim::run(super::super::e) }";
    let paths: Vec<_> = imports("rules/goods", source).iter().map(|import| import.path.join(" ")).collect();
    assert_eq!(paths, ["rules a b", "rules a c", "rules d", "sim run", "e"]);
}

#[test]
fn no_module_imports_a_later_one() {
    let sources = core_sources();
    let mut faults = Vec::new();
    for (parent, name) in [(&[][..], "lib"), (&["content"], "content"), (&["rules"], "rules")] {
        let list = &sources[name];
        let order: Vec<_> = list.lines().filter_map(|line| line.strip_suffix(';')?.split("mod ").nth(1)).collect();
        assert!(order.len() >= 10, "{order:?}");
        let floor = |path: &[&str]| {
            order.iter().position(|name| path.strip_prefix(parent).and_then(<[_]>::first) == Some(name))
        };
        for (module, source) in &sources {
            let Some(own) = floor(&module.split('/').collect::<Vec<_>>()) else { continue };
            for Import { path, .. } in imports(module, source) {
                if floor(&path) > Some(own) && !is_state(&path) {
                    faults.push(format!("{module} imports {}", path.join("::")));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_state_file_imports_only_the_model_messages_and_other_state() {
    let mut sources = core_sources();
    sources.retain(|module, _| is_state(&module.split('/').collect::<Vec<_>>()));
    assert!(sources.len() >= 5, "{:?}", sources.keys());
    let mut faults = Vec::new();
    for (module, source) in &sources {
        for Import { path, .. } in imports(module, source) {
            if !matches!(path[..], ["model" | "messages", ..]) && !is_state(&path) {
                faults.push(format!("{module} imports {}", path.join("::")));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_circle_is_found_through_a_re_export_and_through_the_folder_itself() {
    let circle_in = |folder: &str, a: &str, b: &str| {
        let sources = [("f", folder), ("f/a", a), ("f/b", b)].map(|(module, source)| (module.into(), source.into()));
        let edges = circular_imports(&sources.into(), "f");
        edges.iter().map(|(from, to)| format!("{from}>{to}")).collect::<Vec<_>>().join(" ")
    };
    let exports = "mod a; mod b; pub use a::A; pub use b::B; struct F;";
    assert_eq!(circle_in(exports, "use super::{B, F};", "use super::F;"), "");
    assert_eq!(circle_in(exports, "use super::B;", "use crate::f::A;"), "f/a>f/b f/b>f/a");
    assert_eq!(circle_in("mod a; mod b; fn run() { a::go() }", "use super::run;", ""), "f>f/a f/a>f");
    assert_eq!(circle_in("mod a; mod b; pub use a::A; struct F(A);", "use super::F;", ""), "f>f/a f/a>f");
}

#[test]
fn the_files_of_a_folder_import_one_another_in_no_circle() {
    let sources = core_sources();
    let circles: Vec<_> =
        FOLDERS_WITHOUT_CIRCLES.iter().flat_map(|folder| circular_imports(&sources, folder)).collect();
    assert!(circles.is_empty(), "each first file imports the second: {circles:?}");
}
