//! The examples of the README, the docs and `--help` run as written.
//!
//! In a `console` block, `$ ` starts a command and the lines below are its output, where `...`
//! stands for any lines. A `cd` holds for the rest of its page. In an `sh` block, each `ineko` command must come to a verdict.
//! `tests/wheel` runs the `pycon` blocks.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::fragments::typeset;
use crate::support::{BINARY, Folder, Run, certificate, ineko, project};

const COMMANDS: [&str; 11] = [
    "certify", "orbit", "boundary", "map", "prove", "audit", "solve", "eval", "play", "batch",
    "check",
];

/// The README, and every page in `docs` or below it.
fn pages() -> Vec<PathBuf> {
    let docs = project("docs");
    let mut pages = pages_below(&docs);
    let sees_subfolders = pages.iter().any(|page| page.parent() != Some(docs.as_path()));
    assert!(sees_subfolders, "no page was found in a subfolder of docs");
    pages.push(project("README.md"));
    pages
}

fn pages_below(folder: &Path) -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            pages.extend(pages_below(&path));
        } else if path.extension().is_some_and(|ending| ending == "md") {
            pages.push(path);
        }
    }
    pages
}

/// The targets of a page's links, but for those to other sites.
fn links(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    let prose: String = text.split('`').step_by(2).collect();
    let targets = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
    targets.filter(|target| !target.starts_with("http")).map(str::to_owned).collect()
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    // In a block of code, `#` starts a comment.
    let lines = text.split("```").step_by(2).flat_map(str::lines);
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    lines.filter(|line| line.starts_with('#')).map(anchor).collect()
}

fn blocks<'a>(text: &'a str, language: &str) -> impl Iterator<Item = &'a str> {
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// A folder like the top of a clone, as far as examples go.
fn clone() -> Folder {
    let folder = Folder::new();
    for shipped in ["data", "proofs"] {
        std::os::unix::fs::symlink(project(shipped), folder.path(shipped)).unwrap();
    }
    std::fs::create_dir(folder.path("docs")).unwrap();
    folder.run("cp", &["-r", project("examples").to_str().unwrap(), "."]).expect(0);
    folder
}

fn shell(folder: &Folder, line: &str) -> Run {
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut command = Command::new("sh");
    command
        .args(["-c", &format!("exec 2>&1; {line}")])
        .current_dir(folder.path(""))
        .env("PATH", path);
    Run::of(command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")), b"")
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.iter().all(|line| line.is_empty()),
        [gap, rest @ ..] if ["...", "…"].contains(&gap.trim()) => {
            (0..=printed.len()).any(|skip| matches(rest, &printed[skip..]))
        }
        [line, rest @ ..] => {
            printed.first().is_some_and(|first| first.trim_end() == *line)
                && matches(rest, &printed[1..])
        }
    }
}

#[test]
fn every_example_in_the_manual_runs_and_prints_what_it_shows() {
    let (mut count, mut wrong) = (0, Vec::new());
    for page in pages() {
        let (text, folder) = (std::fs::read_to_string(&page).unwrap(), clone());
        let mut moves = String::new();
        for block in blocks(&text, "console") {
            for example in format!("\n{block}").split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let run = shell(&folder, &format!("{moves}{command}"));
                if command.starts_with("cd ") && !command.contains(['&', ';']) {
                    moves += &format!("{command}; ");
                }
                let shown: Vec<_> = shown.trim_end().lines().collect();
                let expected = run.status == 0 || shown.iter().any(|line| line.trim() != "...");
                if !(expected && matches(&shown, &run.out.lines().collect::<Vec<_>>())) {
                    wrong.push(format!(
                        "{}: {command} exits {} with\n{}",
                        page.display(),
                        run.status,
                        run.out
                    ));
                }
                count += 1;
            }
        }
        for line in
            blocks(&text, "sh").flat_map(str::lines).filter(|line| line.starts_with("ineko "))
        {
            let run = shell(&folder, line);
            wrong.extend(
                (run.status > 1)
                    .then(|| format!("{}: {line} fails with\n{}", page.display(), run.out)),
            );
        }
    }
    assert!(wrong.is_empty() && count > 15, "{}", wrong.join("\n"));
}

#[test]
fn the_example_paper_compiles_and_has_the_numbers_that_its_bundle_names() {
    let folder = clone();
    shell(&folder, "cd examples/paper; sh make.sh > /dev/null").expect(0);
    let read = |name: &str| folder.read(&format!("examples/paper/{name}"));
    folder.run("cp", &["-r", "examples/paper/paper.tex", "examples/paper/parts", "."]).expect(0);
    typeset(&folder, "paper");

    let (numbers, index) = (folder.read("paper.aux"), read("bundle/README.md"));
    let script = read("make.sh").replace(" \\\n   ", "");
    let mut count = 0;
    for line in script.lines().filter(|line| line.contains("--label")) {
        let name = line.split('\'').nth(1).unwrap();
        let label = line.split("--label ").nth(1).unwrap().split(' ').next().unwrap();
        let (_, number) = name.split_once(' ').unwrap();
        assert!(numbers.contains(&format!("\\newlabel{{{label}}}{{{{{number}}}")), "{name}");
        assert!(index.contains(name), "the index lacks {name}");
        count += 1;
    }
    assert_eq!(count, 8);

    let page = std::fs::read_to_string(project("docs/walkthroughs/paper.md")).unwrap();
    for command in page.lines().filter_map(|line| line.strip_prefix("$ ineko ")) {
        assert!(script.contains(command), "make.sh lacks {command}");
    }
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in links(&page) {
            let (path, anchor) = match link.split_once('#') {
                Some((path, anchor)) => (path, Some(anchor.to_owned())),
                None => (link.as_str(), None),
            };
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let is_sound =
                target.exists() && anchor.is_none_or(|anchor| anchors(&target).contains(&anchor));
            if !is_sound {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn the_readme_lists_every_page() {
    let listed: Vec<_> = links(&project("README.md")).iter().map(|link| project(link)).collect();
    for page in pages_below(&project("docs")) {
        assert!(listed.contains(&page), "the README does not list {}", page.display());
    }
}

#[test]
fn the_example_of_the_format_is_a_real_certificate_and_cites_real_theorems() {
    let read = |path| std::fs::read_to_string(project(path)).unwrap();
    let page = read("docs/format.md");
    let (_, rest) = page.split_once("\n## An example\n").unwrap();
    let (example, _) = rest.split_once("\n## ").unwrap();

    let shown = blocks(example, "json").next().unwrap();
    let shown: serde_json::Value = serde_json::from_str(shown).unwrap();
    assert_eq!(shown, certificate(&["certify", "3", "2", "1.2", "--digits", "4"]));

    let table = read("proofs/theorems.txt");
    let rows: Vec<_> = blocks(example, "text").flat_map(str::lines).collect();
    assert!(!rows.is_empty());
    for row in rows {
        assert!(table.lines().any(|line| line == row), "{row} is no row of the table");
    }
}

#[test]
fn every_command_has_examples_that_run() {
    let folder = clone();
    folder.ineko(&["certify", "3", "2", "1.2", "-o", "result.json"]).expect(0);
    for command in COMMANDS {
        let help = ineko(&[command, "--help"]).expect(0).out;
        let examples =
            help.split_once("Examples:\n").unwrap_or_else(|| panic!("{command} has no examples")).1;
        // A remark may follow an example, after two spaces.
        let lines = examples
            .lines()
            .take_while(|line| !line.is_empty())
            .filter_map(|line| line.trim().split("  ").next());
        for line in lines.filter(|line| line.contains("ineko ") && !line.contains("--coq")) {
            let run = shell(&folder, line);
            assert!([0, 1].contains(&run.status), "{line}: {}", run.out);
        }
    }
}

#[test]
fn the_man_page_and_the_completions_cover_every_command() {
    let [page, bash, zsh] = [&["man"][..], &["completions", "bash"], &["completions", "zsh"]]
        .map(|arguments| ineko(arguments).expect(0).out);
    for command in COMMANDS {
        assert!(page.contains(&format!(".SH \"INEKO {}\"", command.to_uppercase())));
        assert!(bash.contains(command) && zsh.contains(command));
    }
    Run::of(Command::new("bash").arg("-n"), bash.as_bytes()).expect(0);
}

#[test]
fn the_stated_limits_are_those_of_the_source() {
    let read = |path| std::fs::read_to_string(project(path)).unwrap();
    let page = read("docs/limits.md");
    let source = read("src/limits.rs") + &read("src/checker/limits.rs");
    let mut compared = 0;
    for line in source.lines().filter_map(|line| line.strip_prefix("pub const ")) {
        let (name, value) = (
            line.split(':').next().unwrap(),
            line.split([';', '=']).nth(1).unwrap().trim().replace('_', ""),
        );
        let value = match value.split_once(" << ") {
            Some((count, "20")) => format!("{count} MiB"),
            Some((count, shift)) => {
                (count.parse::<u64>().unwrap() << shift.parse::<u32>().unwrap()).to_string()
            }
            None => value,
        };
        if !name.starts_with("COQ_") && name != "LEAST_BITS" {
            assert!(page.contains(&format!("| {value} | `{name}` |")), "{name} is {value}");
            compared += 1;
        }
    }
    assert_eq!(compared, page.matches("` |\n").count());
}
