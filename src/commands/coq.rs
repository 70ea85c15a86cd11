//! `ineko check --coq`, and the Coq files of a bundle and of the `.v` form.
//!
//! What Coq proved is found out by `data/bundle/prove.sh`, which a bundle's `make` runs too.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use sha2::{Digest, Sha256};

use super::files::{self, shown};
use super::{Error, Monitor, Task, unfinished};
use crate::certified::Certified;
use crate::report::coq::{LIBRARY, Script};
use crate::report::tally::{self, Tally};
use crate::syntax::harmless;

const INSTALL: &str =
    "On Debian or Ubuntu: apt install coq libcoq-interval. With opam: opam install coq-interval.";
/// The sentence on which versions of Coq the library needs. Scripts hold it in single quotes.
pub const VERSIONS: &str = include_str!("../../data/bundle/versions.txt").trim_ascii();
/// More theorems than this are counted, not printed.
const PRINTED: usize = 100;

/// The Coq file for these results.
pub fn source(results: &[Certified], monitor: &Monitor) -> String {
    let script = Script::new(results);
    warn_of_gaps(&script, monitor);
    script.to_string()
}

pub fn warn_of_gaps(script: &Script, monitor: &Monitor) {
    for result in &script.results {
        for gap in &result.gaps {
            let warning = format!("warning: Coq will not cover {}. Left out: {gap}.", result.title);
            monitor.note(harmless(&warning));
        }
    }
}

/// The name and the text of `prove.sh` and of the three files that it reads.
pub fn inputs(script: &Script) -> [(&'static str, String); 4] {
    let prove = include_str!("../../data/bundle/prove.sh");
    let prove =
        prove.replace("@TALLY@", &tally::sentence(["%d"; 4])).replace("@VERSIONS@", VERSIONS);
    let prove = prove.replace("@VACUOUS@", &tally::vacuous_sentence("%d"));
    [
        ("prove.sh", prove),
        ("statements.txt", script.statements(harmless)),
        ("Boxes.v", script.boxes()),
        ("Result.v", script.evidence()),
    ]
}

/// Proves valid certificates in Coq, and gives the report and the tally that follows it.
pub fn check(results: &[Certified], monitor: &Monitor) -> Result<(String, Tally), Error> {
    let compiler = Compiler::find(monitor)?;
    let library = library(&compiler)?;
    let folder = files::draft_folder(&env::temp_dir().join("Result.v"))?;
    let script = Script::new(results);
    for (name, text) in inputs(&script) {
        fs::write(folder.path().join(name), text).map_err(|error| {
            Error::input(format!("cannot write a temporary file for Coq: {error}"))
        })?;
    }
    let mut prove = Command::new("sh");
    prove.current_dir(folder.path()).arg("prove.sh");
    prove.arg("--remember").arg(library.join("assumptions.txt")).arg(&library).args(compiler.words);
    let output = unfinished::run(&mut prove, monitor)
        .map_err(|error| Error::input(format!("cannot run sh: {error}")))?;

    let report = String::from_utf8_lossy(&output.stdout);
    let (report, last_line) = report.trim_end().rsplit_once('\n').unwrap_or_default();
    let Some(tally) = read_tally(last_line) else {
        return Err(Error::input(format!(
            "the check in Coq did not finish: {}",
            complaint(&output)
        )));
    };
    String::from_utf8_lossy(&output.stderr).lines().for_each(|line| monitor.note(harmless(line)));
    // The last paragraph has a line for each result, and belongs with the tally.
    let report = format!("{report}\n");
    let (proved, results) = report.rsplit_once("\n\n").unwrap_or((&report, ""));
    Ok((format!("{}{}\n{results}", abridged(proved), definitions(&script, &library)), tally))
}

fn read_tally(line: &str) -> Option<Tally> {
    let counts: Vec<usize> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
    let [proved, refuted, undecided, not_covered, ..] = counts[..] else { return None };
    let tally = Tally {
        proved,
        refuted,
        undecided,
        not_covered,
        vacuous: counts.get(4).copied().unwrap_or(0),
    };
    (tally.to_string() == line).then_some(tally)
}

/// The paragraphs of a report, with the theorems after the first `PRINTED` only counted.
fn abridged(report: &str) -> String {
    let is_theorem = |paragraph: &&str| paragraph.starts_with("Theorem ");
    let all = report.split("\n\n").filter(is_theorem).count();
    let mut text = String::new();
    let mut theorems = 0;
    for paragraph in report.split("\n\n") {
        theorems += usize::from(is_theorem(&paragraph));
        if !is_theorem(&paragraph) || theorems <= PRINTED {
            text += &format!("{paragraph}\n\n");
        } else if theorems == all {
            text += &format!("It proved {} more, which a bundle lists.\n\n", all - PRINTED);
        }
    }
    text
}

fn definitions(script: &Script, library: &Path) -> String {
    let mut text = format!("The definitions are in {}:\n", shown(library));
    let names = script.definitions();
    let width = names.iter().map(|name| name.len()).max().unwrap_or(0);
    for (name, source) in LIBRARY.iter().filter(|(name, _)| names.contains(name)) {
        text += &format!("  {name:<width$}  SHA-256 {:x}\n", Sha256::digest(source));
    }
    text
}

fn complaint(output: &Output) -> String {
    let words =
        String::from_utf8_lossy(&output.stderr).split_whitespace().collect::<Vec<_>>().join(" ");
    format!("{:.400} ({})", harmless(&words).to_string(), output.status)
}

/// The command that compiles a Coq file.
struct Compiler<'a> {
    words: &'static [&'static str],
    monitor: &'a Monitor<'a>,
}

impl<'a> Compiler<'a> {
    /// Rocq 9 may come without `coqc`.
    fn find(monitor: &'a Monitor) -> Result<Self, Error> {
        for words in [&["coqc"][..], &["rocq", "compile"]] {
            let compiler = Self { words, monitor };
            match unfinished::run(compiler.command().arg("-v"), monitor) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                _ => return Ok(compiler),
            }
        }
        let cause = "--coq needs Coq and CoqInterval, and neither coqc nor rocq is on the PATH";
        Err(Error::input(format!("{cause}. {INSTALL} {VERSIONS}")))
    }

    fn command(&self) -> Command {
        let mut command = Command::new(self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    fn run(&self, command: &mut Command) -> Result<Output, Error> {
        unfinished::run(command, self.monitor)
            .map_err(|error| Error::input(format!("cannot run {}: {error}", self.words[0])))
    }

    /// What the compiler prints for an option such as `-v`.
    fn answer(&self, option: &str) -> Result<String, Error> {
        Ok(String::from_utf8_lossy(&self.run(self.command().arg(option))?.stdout).into_owned())
    }

    fn compile(&self, library: &Path, file: &str) -> Result<Output, Error> {
        self.run(
            self.command().current_dir(library).args(["-q", "-noglob", "-R", ".", "Ineko", file]),
        )
    }
}

/// The folder of the compiled library. It gets its name only when it is whole,
/// so a build that is interrupted, or races with another, does no harm.
fn library(compiler: &Compiler) -> Result<PathBuf, Error> {
    let mut key = Sha256::new();
    LIBRARY.iter().for_each(|(name, text)| key.update(format!("{name} {} {text}", text.len())));
    key.update(compiler.answer("-v")?);
    // Compiled files are tied to the very build of CoqInterval that they were made with.
    let coq = compiler.answer("-where")?;
    key.update(
        fs::read(Path::new(coq.trim()).join("user-contrib/Interval/Interval/Float_full.vo"))
            .unwrap_or_default(),
    );

    let absolute = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")));
    let cache = cache
        .ok_or_else(|| Error::input("--coq needs a cache folder: set XDG_CACHE_HOME or HOME"))?
        .join("ineko");
    let library = cache.join(format!("coq-{:.16}", format!("{:x}", key.finalize())));
    if library.is_dir() {
        return Ok(library);
    }

    let unwritable = |error: io::Error| {
        Error::input(format!(
            "cannot build the Coq library in {}: {error}. XDG_CACHE_HOME moves it",
            shown(&cache)
        ))
    };
    fs::create_dir_all(&cache).map_err(unwritable)?;
    let draft = files::draft_folder(&library)?;
    let build = |name, text| {
        fs::write(draft.path().join(name), text).map_err(unwritable)?;
        compiler.compile(draft.path(), name)
    };
    if !build("Needs.v", "From Interval Require Float_full.\n")?.status.success() {
        return Err(Error::input(format!(
            "--coq needs CoqInterval, and Coq cannot load it. {INSTALL} {VERSIONS}"
        )));
    }
    let monitor = compiler.monitor;
    monitor.note(format_args!(
        "Building the Coq library in {}. This takes a minute or two, once.",
        shown(&library)
    ));
    let progress = |done| monitor.progress(Task::BuildingCoq, done, Some(LIBRARY.len() as u64));
    progress(0);
    for ((name, text), number) in LIBRARY.iter().zip(1..) {
        let output = build(name, text)?;
        if !output.status.success() {
            let message = format!("Coq cannot build {name}: {}. {VERSIONS}", complaint(&output));
            return Err(Error::Undecided(message));
        }
        progress(number);
    }
    match files::commit_folder(draft, &library) {
        Err(error) if !library.is_dir() => Err(unwritable(error)),
        _ => Ok(library),
    }
}
