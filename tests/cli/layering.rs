//! The layers of `docs/architecture.md`: each folder uses only those that it may.

use std::path::Path;

use crate::support::project;

const LAYERS: [(&str, &[&str]); 8] = [
    ("exact", &[]),
    ("interval", &["exact"]),
    ("certificate", &["exact"]),
    ("kernel", &["exact", "interval", "certificate"]),
    ("syntax", &["exact"]),
    ("digits", &["exact", "interval", "certificate", "kernel"]),
    ("search", &["exact", "interval", "certificate", "kernel", "digits"]),
    ("report", &["exact", "interval", "certificate", "kernel", "digits"]),
];

/// The code of a module and all below it, without comments.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(if path.exists() { path.into() } else { path.with_extension("rs") }).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).map(|line| format!("{line}\n")).collect()
}

fn word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

#[test]
fn each_folder_uses_only_what_it_may() {
    for (folder, allowed) in LAYERS {
        let code = code(&project(&format!("src/{folder}")));
        for rest in code.split("crate::").skip(1) {
            let list =
                rest.strip_prefix('{').map_or(vec![rest], |list| list.split(';').next().unwrap().split(',').collect());
            for used in list.into_iter().map(word).filter(|used| used.starts_with(char::is_lowercase)) {
                assert!(used == folder || used == "limits" || allowed.contains(&used), "{folder} uses {used}");
            }
        }
        for (other, _) in LAYERS.iter().chain(&[("cli", &[][..])]).filter(|layer| layer.0 != folder) {
            assert!(
                allowed.contains(other) || !code.contains(&format!("super::{other}::")),
                "{folder} reaches {other}"
            );
        }
    }
}

#[test]
fn the_trusted_folders_have_no_unsafe_code_no_files_and_no_parsed_floats() {
    for (folder, _) in &LAYERS[..4] {
        let code = code(&project(&format!("src/{folder}")));
        for banned in ["unsafe", "std::fs", "std::env", "std::process", "parse::<f64>", "f64::from_str"] {
            assert!(!code.contains(banned), "{folder} has {banned}");
        }
    }
}

#[test]
fn the_docs_state_the_size_of_the_trusted_folders() {
    let page = std::fs::read_to_string(project("docs/architecture.md")).unwrap();
    for (folder, _) in &LAYERS[..4] {
        let row = page.lines().find(|line| line.starts_with(&format!("| `{folder}` |"))).unwrap();
        let stated: usize = row.rsplit('|').nth(1).unwrap().trim().parse().unwrap();
        let lines = code(&project(&format!("src/{folder}"))).lines().filter(|line| !line.is_empty()).count();
        assert!(stated.abs_diff(lines) * 10 <= lines, "{folder} has {lines} lines");
    }
}
