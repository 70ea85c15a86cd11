//! What a word or a line is about: a number, a claim or a file.

use std::path::Path;

use super::catalogue;
use super::line::{CommandLine, PARAMETERS};
use crate::checker::language::{Atom, Expr, Relation};
use crate::commands::reading::EXPONENT_NAMES;
use crate::commands::saving::Form;
use crate::syntax::{self, Glossary, SyntaxError, TypedClaim};

pub fn exists(word: &str) -> bool {
    word == "-" || Path::new(word).exists()
}

pub fn is_number(word: &str) -> bool {
    syntax::number(word, &EXPONENT_NAMES).is_ok()
}

/// The form that a path asks for by its ending.
pub fn form_of(path: &str) -> Option<Form> {
    Form::ALL.iter().copied().find(|form| path.to_lowercase().ends_with(form.as_str()))
}

/// The command that reads a file of this name.
pub fn reader_of(path: &str) -> Option<&'static str> {
    match Path::new(path).extension()?.to_str()?.to_lowercase().as_str() {
        "json" | "jsonl" => Some("check"),
        "toml" => Some("audit"),
        "csv" | "tsv" => Some("batch"),
        _ => None,
    }
}

/// Whether the line asks for other rules than the original ones.
pub fn has_rules(line: &CommandLine) -> bool {
    let mut exponents = line.all("--alpha").chain(line.all("--beta"));
    exponents.any(|text| syntax::number(text, &[]) != Ok(1.into()))
        || line.all("--first").any(|text| !text.eq_ignore_ascii_case("alice"))
}

pub fn glossary(line: &CommandLine) -> Glossary {
    syntax::definitions(&line.all("--define").map(String::from).collect::<Vec<_>>()).0
}

/// Reads a claim with the definitions of its line.
pub fn claim(text: &str, line: &CommandLine) -> Result<TypedClaim, SyntaxError> {
    syntax::claim_with(text, &glossary(line))
}

/// Whether it is a claim, or nearly one. `p = 3 and q = 2` is none: it only gives values.
pub fn is_claim(text: &str) -> bool {
    match syntax::claim_with(text, &Glossary::default()) {
        Ok(TypedClaim { statement, .. }) => {
            let gives_value =
                |atom: &Atom| matches!(atom, Atom::Compare(Expr::Name(_), Relation::Equal, _));
            !statement.hypotheses.is_empty() || !statement.conclusion.iter().all(gives_value)
        }
        Err(error) => !error.repairs().is_empty(),
    }
}

/// Whether it starts as `p=3` and `(p, q) = (3, 2)` do.
fn starts_with_parameter(text: &str) -> bool {
    let Some((names, _)) = text.split_once('=') else { return false };
    names.split(',').all(|name| is_parameter(name.trim_matches([' ', '(', ')', '[', ']'])))
}

pub fn is_parameter(name: &str) -> bool {
    catalogue::flag("certify", name).is_some_and(|(flag, _)| PARAMETERS.contains(&flag.as_str()))
}

/// The command that these arguments are for, to judge by the first of them.
pub fn command_for(words: &[String]) -> Option<&'static str> {
    let first = words.first()?;
    if let Some(command) = reader_of(first) {
        return Some(command);
    }
    if is_claim(first) {
        let has_range = words.iter().any(|word| word.split('=').next() == Some("--for"));
        return Some(if has_range { "solve" } else { "prove" });
    }
    let first_number = first.trim_start_matches(['(', '[']).split([',', ';', ' ']).next()?;
    let is_game = is_parameter(first)
        || starts_with_parameter(first)
        || is_number(first)
        || is_number(first_number);
    is_game.then_some("certify")
}
