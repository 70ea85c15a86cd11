//! The shape of the source, as `docs/architecture.md` gives it.

mod source;

use std::collections::{BTreeMap, BTreeSet};

use source::{ModulePath, Source, code, module_path, read, word};

/// Each layer, and those that it may use besides itself and `limits`.
const LAYERS: [(&str, &[&str]); 12] = [
    ("checker", &[]),
    ("fast", &["checker"]),
    ("certified", &["checker", "fast"]),
    ("approx", &["checker"]),
    ("digits", &["checker"]),
    ("unscaling", &["checker"]),
    ("syntax", &["checker"]),
    ("search", &["checker", "fast", "certified", "approx", "digits"]),
    ("report", &["checker", "certified", "approx", "digits", "syntax"]),
    ("commands", &["checker", "fast", "certified", "digits", "syntax", "search", "report"]),
    ("cli", &["checker", "certified", "digits", "syntax", "search", "report", "commands"]),
    ("python", &["checker", "syntax", "search", "report", "commands", "cli"]),
];

/// The parts of the checker. Each may use only those before it.
const CHECKER: [&str; 9] =
    ["limits", "language", "normal", "interval", "format", "logic", "game", "steps", "check"];

/// The files of the logic, likewise.
const LOGIC: [&str; 12] = [
    "work",
    "failure",
    "definitions",
    "facts",
    "enclose",
    "view",
    "size",
    "compare",
    "setting",
    "calculus",
    "instance",
    "shift",
];

#[test]
fn each_layer_uses_only_what_it_may() {
    let uses = Source::new().uses();
    assert!(uses.contains(&(module_path("fast"), module_path("checker::logic::facts"))));
    for (user, used) in uses.iter().filter(|(user, _)| !user.is_empty()) {
        let Some((layer, allowed)) = LAYERS.iter().find(|(layer, _)| *layer == user[0]) else {
            continue;
        };
        let other = used.first().map_or("the root", String::as_str);
        let is_shared = other == "limits" && *layer != "checker";
        assert!(other == *layer || is_shared || allowed.contains(&other), "{user:?} uses {used:?}");
    }
}

/// For each folder, which of its members uses which other.
fn uses_inside_folders() -> BTreeMap<ModulePath, BTreeSet<(String, String)>> {
    let mut folders = BTreeMap::<_, BTreeSet<_>>::new();
    for (user, used) in Source::new().uses() {
        let shared = user.iter().zip(&used).take_while(|(a, b)| a == b).count();
        if let (Some(from), Some(to)) = (user.get(shared), used.get(shared)) {
            folders.entry(user[..shared].to_vec()).or_default().insert((from.clone(), to.clone()));
        }
    }
    folders
}

#[test]
fn the_checker_can_be_read_in_order() {
    let folders = uses_inside_folders();
    for (folder, order) in [("checker", &CHECKER[..]), ("checker::logic", &LOGIC)] {
        let place = |name: &str| order.iter().position(|part| *part == name).expect(name);
        for (user, used) in &folders[&module_path(folder)] {
            assert!(place(used) < place(user), "in {folder}, {user} uses {used}");
        }
    }
}

#[test]
fn no_folder_has_a_cycle_of_imports() {
    let mut cycles = Vec::new();
    for (folder, mut uses) in uses_inside_folders() {
        // What uses nothing, or is used by nothing, is on no cycle.
        loop {
            let before = uses.clone();
            uses.retain(|(from, to)| {
                before.iter().any(|next| next.0 == *to) && before.iter().any(|last| last.1 == *from)
            });
            if uses == before {
                break;
            }
        }
        if !uses.is_empty() {
            cycles.push(format!("{}: {uses:?}", folder.join("::")));
        }
    }
    assert!(cycles.is_empty(), "{}", cycles.join("\n"));
}

#[test]
fn one_name_means_one_type() {
    let mut homes = BTreeMap::<_, Vec<_>>::new();
    for (module, text) in &Source::new().0 {
        let code = code(text);
        let mut previous = "";
        for line in code.lines() {
            let is_indented = line.starts_with(' ');
            let mut words = line.split_whitespace().skip_while(|word| word.starts_with("pub"));
            match (words.next(), words.next()) {
                // That is a trait's associated type.
                (Some("type"), _) if is_indented => {}
                (Some("struct" | "enum" | "trait" | "type"), Some(name)) => {
                    homes.entry(word(name).to_owned()).or_default().push(module.join("::"));
                }
                // An enum that `spelled!` makes.
                (Some(name), Some("{")) if previous == "spelled! {" => {
                    homes.entry(name.to_owned()).or_default().push(module.join("::"));
                }
                _ => {}
            }
            previous = line;
        }
    }
    // Each command has its `Args`, and a parser may have its `Result`.
    homes.retain(|name, homes| homes.len() > 1 && !["Args", "Result"].contains(&name.as_str()));
    assert!(homes.is_empty(), "{homes:#?}");
}

#[test]
fn the_checker_has_no_unsafe_code_no_files_and_no_parsed_floats() {
    let code = code(&Source::new().text("checker"));
    for banned in [
        "unsafe",
        "std::fs",
        "std::env",
        "std::process",
        "parse::<f64>",
        "f64::from_str",
        "ptr::eq",
    ] {
        assert!(!code.contains(banned), "the checker has {banned}");
    }
}

#[test]
fn the_checker_keeps_to_100_columns_and_opens_each_module_with_its_contract() {
    for (module, text) in &Source::new().0 {
        if module.starts_with(&module_path("checker")) {
            assert!(text.starts_with("//! "), "{module:?}");
            for line in text.lines() {
                assert!(line.chars().count() <= 100, "{module:?}: {line}");
            }
        }
    }
}

/// They name `Options`, which is the search's, but only as `commands` passes that on.
#[test]
fn the_command_line_and_python_do_not_search() {
    for layer in ["cli", "python"] {
        assert!(!code(&Source::new().text(layer)).contains("search::"));
    }
}

#[test]
fn commands_never_print_exit_or_handle_a_signal() {
    let code = code(&Source::new().text("commands"));
    for banned in ["print!", "println!", "io::stdout", "io::stderr", "process::exit", "signal_hook"]
    {
        assert!(!code.contains(banned), "commands has {banned}");
    }
}

#[test]
fn each_section_that_the_checker_names_is_in_the_format() {
    let page = read("docs/format.md");
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    let anchors: Vec<_> = page.lines().filter(|line| line.starts_with('#')).map(anchor).collect();
    let text = Source::new().text("checker");
    assert!(text.contains("docs/format.md#"));
    for rest in text.split("docs/format.md#").skip(1) {
        let named = rest.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).next().unwrap();
        assert!(anchors.iter().any(|anchor| anchor == named), "there is no section {named}");
    }
}

#[test]
fn the_docs_state_the_size_of_each_part_of_the_checker() {
    let (page, source) = (read("docs/architecture.md"), Source::new());
    for part in &CHECKER[1..] {
        let is_its_row =
            |line: &&str| line.replace(".rs`", "`").starts_with(&format!("| `{part}` |"));
        let row = page.lines().find(is_its_row).expect(part);
        let stated: usize = row.rsplit('|').nth(1).unwrap().trim().parse().unwrap();
        let lines = code(&source.text(&format!("checker::{part}"))).lines().count();
        assert!(stated.abs_diff(lines) * 10 <= lines, "{part} has {lines} lines");
    }
}

#[test]
fn the_search_on_claims_writes_out_and_differentiates_only_where_that_is_paid_for() {
    let source = Source::new();
    let all = code(&source.text("search::claim"));
    let paid = code(&source.text("search::claim::writing"));
    for call in [".unfolded()", ".derivative(", ".rewrite("] {
        assert_eq!(all.matches(call).count(), paid.matches(call).count(), "{call}");
    }
}
