//! The order of imports in `core`, as `lib.rs` and `rules/mod.rs` list their modules.

use std::{fs, path::Path};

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

/// Every path into the crate that the source of that module names.
fn imports<'a>(module: &[&'a str], source: &'a str) -> Vec<Vec<&'a str>> {
    let (tokens, mut found) = (tokens(source), Vec::new());
    let mut rest = &tokens[..];
    while let Some(start) = rest.windows(2).position(|pair| matches!(pair, ["crate" | "super", ":"])) {
        rest = read_tree(&rest[start..], module.to_vec(), &mut found);
    }
    found
}

/// What a rule module stores is part of the model, wherever its file lies, so any layer may name it.
fn is_state(path: &[&str]) -> bool {
    matches!(path, ["rules", _, "state", ..])
}

#[test]
fn imports_are_read_from_trees_and_from_code() {
    let source = "use super::{a::{b, c}, d};\n// crate::x\npub(super) fn f() { crate::sim::run(super::super::e) }";
    let paths: Vec<_> = imports(&["rules", "goods"], source).iter().map(|path| path.join(" ")).collect();
    assert_eq!(paths, ["rules a b", "rules a c", "rules d", "sim run", "e"]);
}

#[test]
fn no_module_imports_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("core/src");
    let mut faults = Vec::new();
    for (parent, list) in [(&[][..], "lib.rs"), (&["rules"], "rules/mod.rs")] {
        let list = fs::read_to_string(root.join(list)).unwrap();
        let order: Vec<_> = list.lines().filter_map(|line| line.strip_suffix(';')?.split("mod ").nth(1)).collect();
        assert!(order.len() >= 10, "{order:?}");
        let floor = |path: &[&str]| {
            order.iter().position(|name| path.strip_prefix(parent).and_then(<[_]>::first) == Some(name))
        };
        for file in walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()) {
            let Some(name) = file.strip_prefix(&root).unwrap().to_str().unwrap().strip_suffix(".rs") else { continue };
            let module: Vec<_> = name.split(std::path::MAIN_SEPARATOR).filter(|&part| part != "mod").collect();
            let Some(own) = floor(&module) else { continue };
            let source = fs::read_to_string(&file).unwrap();
            let later = imports(&module, &source).into_iter().filter(|path| floor(path) > Some(own) && !is_state(path));
            faults.extend(later.map(|path| format!("{name} imports {}", path.join("::"))));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
