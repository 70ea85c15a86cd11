//! Finds the command: by its name or another, in any place, or from what the line is about.

use super::catalogue::{self, is_among};
use super::line::{Misstep, cited};
use super::subject;

const SYNONYMS: [(&str, &str); 8] = [
    ("winner who-wins whowins decide classify analyse analyze outcome", "certify"),
    ("iterate trajectory recurrence sequence", "orbit"),
    ("threshold thresholds boundaries critical", "boundary"),
    ("plot phase diagram phase-diagram", "map"),
    ("refute disprove counterexample", "prove"),
    ("evaluate compute calc calculate value", "eval"),
    ("simulate game replay", "play"),
    ("sweep scan grid table", "batch"),
];
/// These may mean several commands. What follows them decides, and if nothing does they mean
/// `check`.
const VAGUE: &str = "verify validate test run";

pub enum Opening {
    /// The command, and the other words.
    Command(&'static str, Vec<String>),
    /// A line that asks no question, such as one for help.
    Other(Vec<String>),
}

pub fn find(typed: &[String]) -> Result<Opening, Misstep> {
    let other =
        |words: &[&str]| Ok(Opening::Other(words.iter().map(|&word| word.into()).collect()));
    let as_typed = || Ok(Opening::Other(typed.to_vec()));
    let Some((first, rest)) = typed.split_first() else { return as_typed() };
    let word = first.trim_start_matches('-').to_lowercase();
    match (word.as_str(), rest) {
        ("version" | "v", []) if !["--version", "-V"].contains(&first.as_str()) => {
            return other(&["--version"]);
        }
        ("help", [topic]) => {
            return named(topic).map_or_else(as_typed, |name| other(&["help", name]));
        }
        ("who", [wins, game @ ..]) if wins == "wins" => {
            return Ok(Opening::Command("certify", game.to_vec()));
        }
        ("help" | "h" | "man" | "completions" | "version" | "v", _) => return as_typed(),
        _ => {}
    }

    let is_synonym_of_flag =
        first.starts_with('-') && !catalogue::commands().any(|name| name == word);
    let command = if is_among(&word, VAGUE) {
        Some(subject::command_for(rest).unwrap_or("check"))
    } else {
        named(&word).filter(|_| !is_synonym_of_flag)
    };
    let asks_for_help = |word: &String| ["--help", "-h", "-help", "-?"].contains(&word.as_str());
    if let Some(command) = command {
        let mut flags = rest.iter().take_while(|word| *word != "--");
        return match (flags.find(|word| asks_for_help(word)).map(String::as_str), rest) {
            (Some("--help" | "-h"), _) if first == command => as_typed(),
            (Some(_), _) => other(&[command, "--help"]),
            (None, [only]) if only == "help" && !subject::exists(only) => {
                other(&[command, "--help"])
            }
            (None, []) if first != command && command != "map" => Err(with_example(first, command)),
            _ => Ok(Opening::Command(command, rest.to_vec())),
        };
    }

    // The command may come after flags, or after the numbers.
    for (index, word) in typed.iter().enumerate().skip(1) {
        let is_value = typed[index - 1].starts_with('-')
            && catalogue::elsewhere(&typed[index - 1]).is_some_and(|(_, takes_value)| takes_value);
        if !is_value && catalogue::commands().any(|name| name == word) {
            return find(&[&typed[index..=index], &typed[..index], &typed[index + 1..]].concat());
        }
    }
    if let Some(command) = subject::command_for(typed) {
        return Ok(Opening::Command(command, typed.to_vec()));
    }
    let synonyms = SYNONYMS.iter().map(|(words, _)| *words).chain([VAGUE]);
    let known = catalogue::commands().chain(synonyms.flat_map(|words| words.split(' ')));
    match catalogue::nearest(first, known).or_else(|| subject::command_for(rest)) {
        Some(meant) if !first.starts_with('-') => Err(Misstep {
            cause: format!("there is no command {}. `ineko --help` lists them", cited(first)),
            candidates: vec![[&[meant.to_owned()], rest].concat()],
        }),
        _ => as_typed(),
    }
}

/// The refusal of another name for a command, with nothing after it.
fn with_example(typed: &str, command: &str) -> Misstep {
    let example = match command {
        "boundary" => "3 2",
        "batch" => "--p 3 --q 2 --lambda 1..1.5/11",
        "prove" => "lambda>L=>optimal=alice",
        "eval" => "L --p 3 --q 2",
        "check" => "result.json",
        "audit" | "solve" => "--help",
        _ => "3 2 1.2",
    };
    let words = [command].into_iter().chain(example.split(' ')).map(String::from).collect();
    let cause =
        format!("{} is `{command}` here, which needs arguments such as these", cited(typed));
    Misstep { cause, candidates: vec![words] }
}

fn named(word: &str) -> Option<&'static str> {
    let synonym =
        || SYNONYMS.iter().find(|(words, _)| is_among(word, words)).map(|(_, name)| *name);
    let vague = || is_among(word, VAGUE).then_some("check");
    catalogue::commands().find(|name| *name == word).or_else(synonym).or_else(vague)
}
