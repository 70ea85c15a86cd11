//! The commands and their flags, as clap has them, and the other names that people try for flags.

use std::sync::LazyLock;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use super::line::{OUTPUT, PARAMETERS, THRESHOLD};
use crate::cli::Cli;

/// A word processor makes the last two of `--`.
pub const DASHES: [char; 3] = ['-', '–', '—'];

static CLAP: LazyLock<clap::Command> = LazyLock::new(Cli::command);

/// Other names, without dashes, and the flags that they may stand for. A command takes the first of
/// these that it reads.
const SYNONYMS: [(&str, &[&str]); 25] = [
    (r"l λ lam lamb lambd lamda lmbda \lambda", &["--lambda"]),
    (r"μ µ \mu", &["--mu"]),
    (r"α \alpha", &["--alpha"]),
    (r"β \beta", &["--beta"]),
    ("first-player starter starts", &["--first"]),
    (
        "precision prec dps decimals places sigfigs sig-figs accuracy tol tolerance eps",
        &["--digits"],
    ),
    ("d", &["--digits", "--depth"]),
    ("bits", &["--max-bits"]),
    (
        "n steps iterations iters iter terms max-steps max-iter num count samples npoints",
        &["--steps", "--turns", "--points"],
    ),
    ("step-size stepsize by increment", &["--step"]),
    ("x0 x1 s0 s1 s from init initial", &["--start"]),
    ("min", &["--from"]),
    ("max", &["--to"]),
    ("in over interval", &["--range"]),
    ("var variable solve-for unknown vary", &["--for"]),
    ("o output out outfile out-file output-file save export", &[OUTPUT]),
    ("j threads cores workers", &["--jobs"]),
    ("i file infile input-file claim statement expr expression at where params", &["--input"]),
    ("def let", &["--define"]),
    ("f fmt output-format", &["--format"]),
    ("title", &["--name"]),
    ("env", &["--environment"]),
    ("bob", &["--bazza"]),
    ("human player me", &["--as"]),
    ("mode", &["--strategy", "--panel"]),
];

/// The flags with a value that only the guesses read, and the commands for which they do.
const EXTRA: [(&str, &str); 13] = [
    ("--r", "certify orbit play boundary batch"),
    ("--input", "certify orbit boundary map prove audit solve eval play batch check"),
    ("--format", "certify orbit boundary map prove audit solve eval play batch check"),
    ("--mu", "prove solve"),
    ("--for", "boundary"),
    ("--step", "batch"),
    ("--points", "batch boundary"),
    ("--from", "solve"),
    ("--to", "solve"),
    ("--range", "solve"),
    ("--as", "play"),
    ("--strategy", "play"),
    ("--assume", "prove solve"),
];

/// The commands that answer a question.
pub fn commands() -> impl Iterator<Item = &'static str> {
    let all = CLAP.get_subcommands().map(clap::Command::get_name);
    all.filter(|name| !["completions", "man"].contains(name))
}

/// The flags that clap knows for a command, and whether each takes a value.
pub fn own_flags(command: &str) -> impl Iterator<Item = (String, bool)> {
    let arguments =
        CLAP.find_subcommand(command).into_iter().flat_map(clap::Command::get_arguments);
    arguments.filter_map(|argument| {
        let long = argument.get_long()?;
        let name = if long == "output" { OUTPUT.into() } else { format!("--{long}") };
        Some((name, argument.get_action().takes_values()))
    })
}

/// Whether the flag of this plain name takes a value, if the command reads it at all.
fn takes_value(command: &str, name: &str) -> Option<bool> {
    let is_extra =
        EXTRA.iter().any(|(flag, commands)| *flag == name && is_among(command, commands));
    let is_parameter = PARAMETERS.contains(&name) && !["audit", "check"].contains(&command);
    let own = own_flags(command).find(|(flag, _)| flag == name).map(|(_, takes_value)| takes_value);
    own.or((is_extra || is_parameter).then_some(true))
}

/// The plain name of what is typed for a flag of this command, with or without dashes, and whether
/// it takes a value.
pub fn flag(command: &str, typed: &str) -> Option<(String, bool)> {
    let bare = typed.trim_start_matches(DASHES);
    // L is the threshold, and not λ.
    if bare == "L" {
        return is_among(command, "certify orbit play boundary map batch")
            .then(|| (THRESHOLD.into(), true));
    }
    let bare = bare.to_lowercase().replace('_', "-");
    for ending in ["range", "values", "value", "list", "min", "max"] {
        let stem = bare
            .strip_suffix(ending)
            .filter(|_| bare.len() < 20)
            .map(|stem| stem.trim_end_matches('-'));
        if let Some((name, _)) = stem.and_then(|stem| flag(command, stem))
            && PARAMETERS.contains(&name.as_str())
        {
            return Some((
                if ending.starts_with('m') { format!("{name}-{ending}") } else { name },
                true,
            ));
        }
    }
    let meant = SYNONYMS.iter().filter(|(names, _)| is_among(&bare, names));
    let others = meant.flat_map(|(_, flags)| flags.iter().map(|flag| flag.to_string()));
    let mut names = std::iter::once(format!("--{bare}")).chain(others);
    names.find_map(|name| Some((name.clone(), takes_value(command, &name)?)))
}

/// The same for a flag that a command lacks, in the first command that has it.
pub fn elsewhere(typed: &str) -> Option<(String, bool)> {
    commands().find_map(|command| flag(command, typed))
}

/// Whether `word` is one of the `words`, which have spaces between them.
pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// The one of `known` that `word` is a slip of the hand away from, or the start of.
pub fn nearest<T: AsRef<str>>(word: &str, known: impl Iterator<Item = T>) -> Option<T> {
    let word = Some(word.trim_start_matches('-').to_lowercase()).filter(|word| word.len() < 30)?;
    let slips = |name: &T| {
        let name = name.as_ref().trim_start_matches('-');
        let slips = strsim::damerau_levenshtein(&word, name);
        let is_start = word.len() >= 3 && name.starts_with(&word);
        (is_start || slips <= name.len().min(word.len()) / 4).then_some(slips)
    };
    let near = known.filter_map(|name| Some((slips(&name)?, name)));
    near.min_by_key(|(slips, _)| *slips).map(|(_, name)| name)
}

/// Whether clap takes these arguments.
pub fn is_accepted(words: &[String]) -> bool {
    let arguments = std::iter::once("ineko").chain(words.iter().map(String::as_str));
    Cli::try_parse_from(arguments).err().is_none_or(|error| error.kind() == ErrorKind::DisplayHelp)
}
