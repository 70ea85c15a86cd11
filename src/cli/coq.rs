//! `ineko check --coq`, and the `.v` form.
//!
//! A theorem is reported only after `coqc` has accepted the whole file that holds it,
//! and has listed no assumption beyond the standard ones.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use sha2::{Digest, Sha256};

use super::files::{self, shown};
use super::terminal::{print, progress, warn};
use super::{Fault, Outcome, Status};
use crate::kernel::Verified;
use crate::limits;
use crate::report::coq::{LIBRARY, Script, Uncovered};
use crate::syntax::harmless;

const INSTALL: &str = "On Debian or Ubuntu: apt install coq libcoq-interval. With opam: opam install coq-interval.";
const FILE: &str = "Result.v";
/// More theorems than this are counted, not printed.
const PRINTED: usize = 100;

/// The axioms of Coq's real numbers.
pub const REALS: [&str; 4] = [
    "ClassicalDedekindReals.sig_forall_dec",
    "ClassicalDedekindReals.sig_not_dec",
    "Classical_Prop.classic",
    "FunctionalExtensionality.functional_extensionality_dep",
];
/// The modules of Coq's standard library that declare and specify the machine numbers of CoqInterval.
pub const PRIMITIVES: [&str; 5] = ["PrimInt63", "Uint63", "Uint63Axioms", "PrimFloat", "FloatAxioms"];

/// The Coq file for these results.
pub fn source(results: &[Verified]) -> String {
    let script = Script::new(results);
    script.uncovered.iter().for_each(|gap| warn(format_args!("warning: the Coq file leaves out {}", described(gap))));
    script.to_string()
}

/// Proves valid certificates in Coq.
pub fn check(results: &[Verified]) -> Outcome {
    let (mut script, library) = (Script::new(results), library()?);
    let assumptions = prove(&mut script, &library)?;
    let (reals, others): (Vec<_>, Vec<_>) = assumptions.iter().partition(|name| REALS.contains(&name.as_str()));
    if let Some(name) =
        others.iter().find(|name| !name.split_once('.').is_some_and(|(file, _)| PRIMITIVES.contains(&file)))
    {
        return Err(open(format!("the Coq proof rests on {}, which is no standard assumption", harmless(name))));
    }

    let mut text = String::from(if script.theorems.is_empty() { "Coq proved nothing.\n\n" } else { "Coq proved:\n\n" });
    for theorem in script.theorems.iter().take(PRINTED) {
        text += &format!("Theorem {} :\n{}.\n\n", theorem.name, theorem.statement);
    }
    if let more @ 1.. = script.theorems.len().saturating_sub(PRINTED) {
        text += &format!("It proved {more} more, which -o FILE.v saves.\n\n");
    }
    if !assumptions.is_empty() {
        text += "Assumptions:\n";
        text.extend(reals.iter().map(|name| format!("  {name}\n")));
        text += &format!(
            "  {} declarations of Coq's machine integers and floats, which CoqInterval uses\n\n",
            others.len()
        );
    }
    text += &format!("The definitions are in {}:\n", shown(&library));
    for (name, source) in LIBRARY.iter().filter(|(name, _)| ["Rules.v", "Language.v"].contains(name)) {
        text += &format!("  {name:<10}  SHA-256 {:x}\n", Sha256::digest(source));
    }
    text.extend(script.uncovered.iter().map(|gap| format!("\nNot covered by Coq: {}\n", described(gap))));
    print(text)?;
    Ok(if script.uncovered.is_empty() { Status::Decided } else { Status::Undecided })
}

fn described(gap: &Uncovered) -> String {
    format!("{}: {}.", harmless(&gap.part), harmless(&gap.reason))
}

fn open(message: String) -> Fault {
    Fault { status: Status::Undecided, message }
}

/// Compiles the script and lists its assumptions. A theorem that Coq fails on moves to the uncovered parts.
fn prove(script: &mut Script, library: &Path) -> Result<Vec<String>, Fault> {
    let unwritable = |error| Fault::input(format!("cannot write a temporary file for Coq: {error}"));
    let folder = files::draft_folder(&env::temp_dir().join(FILE))?;
    let mut failures = 0;
    loop {
        let text = script.to_string();
        fs::write(folder.path().join(FILE), &text).map_err(unwritable)?;
        let output = compile(folder.path(), library, FILE)?;
        if output.status.success() {
            return Ok(assumptions(&String::from_utf8_lossy(&output.stdout)));
        }
        failures += 1;
        let culprit = failed_theorem(&text, &String::from_utf8_lossy(&output.stderr))
            .and_then(|name| script.theorems.iter().position(|theorem| theorem.name == name));
        let Some(index) = culprit else {
            return Err(open(format!("Coq failed, and proved nothing: {}", complaint(&output))));
        };
        let (part, reason) = (script.theorems.remove(index).part, "Coq could not follow its proof".into());
        script.uncovered.push(Uncovered { part, reason });
        if failures == limits::COQ_FAILURES {
            let untried = script.theorems.split_off(index).len();
            let (part, reason) = (format!("{untried} further parts"), format!("Coq had failed {failures} times"));
            script.uncovered.extend((untried > 0).then_some(Uncovered { part, reason }));
        }
    }
}

/// The theorem on whose lines Coq's last message puts the error.
fn failed_theorem<'a>(text: &'a str, errors: &str) -> Option<&'a str> {
    let line = errors.rsplit_once(&format!("{FILE}\", line "))?.1.split_once(',')?.0.parse().ok()?;
    let heading = text
        .lines()
        .take(line)
        .filter(|line| line.starts_with("Theorem ") || line.starts_with("Definition "))
        .last()?;
    heading.strip_prefix("Theorem ")?.split(' ').next()
}

/// The names that `Print Assumptions` lists. Their types are indented, or follow on the line.
fn assumptions(listing: &str) -> Vec<String> {
    let names = listing.lines().filter(|line| !["Axioms:", "Closed under the global context"].contains(line));
    names.filter_map(|line| line.split(' ').next()).filter(|name| !name.is_empty()).map(String::from).collect()
}

fn complaint(output: &Output) -> String {
    let words = String::from_utf8_lossy(&output.stderr).split_whitespace().collect::<Vec<_>>().join(" ");
    format!("{:.400} ({})", harmless(&words).to_string(), output.status)
}

fn run(command: &mut Command) -> Result<Output, Fault> {
    command.stdin(Stdio::null()).output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => {
            Fault::input(format!("--coq needs Coq and CoqInterval, and coqc is not on the PATH. {INSTALL}"))
        }
        _ => Fault::input(format!("cannot run coqc: {error}")),
    })
}

fn compile(folder: &Path, library: &Path, file: &str) -> Result<Output, Fault> {
    run(Command::new("coqc").current_dir(folder).args(["-q", "-noglob", "-R"]).arg(library).args(["Ineko", file]))
}

/// The folder of the compiled library. It gets its name only when it is whole,
/// so a build that is interrupted, or races with another, does no harm.
fn library() -> Result<PathBuf, Fault> {
    let mut key = Sha256::new();
    LIBRARY.iter().for_each(|(name, text)| key.update(format!("{name} {} {text}", text.len())));
    key.update(run(Command::new("coqc").arg("-v"))?.stdout);
    // Compiled files are tied to the very build of CoqInterval that they were made with.
    let coq = String::from_utf8_lossy(&run(Command::new("coqc").arg("-where"))?.stdout).trim().to_owned();
    key.update(fs::read(Path::new(&coq).join("user-contrib/Interval/Interval/Float_full.vo")).unwrap_or_default());

    let absolute = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")));
    let cache =
        cache.ok_or_else(|| Fault::input("--coq needs a cache folder: set XDG_CACHE_HOME or HOME"))?.join("ineko");
    let library = cache.join(format!("coq-{:.16}", format!("{:x}", key.finalize())));
    if library.is_dir() {
        return Ok(library);
    }

    let unwritable = |error: io::Error| {
        Fault::input(format!("cannot build the Coq library in {}: {error}. XDG_CACHE_HOME moves it", shown(&cache)))
    };
    fs::create_dir_all(&cache).map_err(unwritable)?;
    let draft = files::draft_folder(&library)?;
    let build = |name, text| {
        fs::write(draft.path().join(name), text).map_err(unwritable)?;
        compile(draft.path(), draft.path(), name)
    };
    if !build("Needs.v", "From Interval Require Float_full.\n")?.status.success() {
        return Err(Fault::input(format!("--coq needs CoqInterval, and coqc cannot load it. {INSTALL}")));
    }
    warn(format_args!("Building the Coq library in {}. This takes a minute or two, once.", shown(&library)));
    for (name, text) in progress("building", Some(LIBRARY.len() as u64)).wrap_iter(LIBRARY.iter()) {
        let output = build(name, text)?;
        if !output.status.success() {
            let advice = "The library is written for Coq 8.16 and CoqInterval 4.6";
            return Err(open(format!("Coq cannot build {name}: {}. {advice}", complaint(&output))));
        }
    }
    match fs::rename(draft.path(), &library) {
        Err(error) if !library.is_dir() => Err(unwritable(error)),
        _ => Ok(library),
    }
}
