//! `--name`, and the record of the command that made a certificate.

use super::Error;
use crate::certified::Certified;
use crate::checker::format::Invocation;

/// The flags that have no bearing on the answer. Those of the first list take a value.
const OF_OUTPUT: [&str; 9] = [
    "-o",
    "--output",
    "--name",
    "--panel",
    "--caption",
    "--label",
    "--environment",
    "--only",
    "--jobs",
];
const SWITCHES: [&str; 4] = ["--json", "--bare", "--fragment", "--no-proof"];
/// The flags whose value may look like one of those, as `-omega < 1` does.
const OF_FORMULAS: [&str; 2] = ["--have", "--define"];

/// Fails unless the text can be a result's name.
pub fn require_name(name: Option<&str>) -> Result<(), Error> {
    match name {
        Some(name) if name.trim().is_empty() => {
            Err(Error::input("the name is empty. Give one such as 'Theorem 3', or none"))
        }
        _ => Ok(()),
    }
}

/// Gives a result this name, if there is one, in place of any that it had.
pub fn name(result: &mut Certified, name: Option<&str>) {
    if let Some(name) = name {
        result.provenance_mut().name = Some(name.into());
    }
}

/// Notes the command that made a result, unless that is known already.
pub fn record(result: &mut Certified, invocation: &Invocation) {
    result.provenance_mut().made_by.get_or_insert_with(|| invocation.clone());
}

/// The record of a command that was run with these arguments, and read no file.
pub fn typed(arguments: &[String]) -> Invocation {
    Invocation { arguments: bearing_on_the_answer(arguments), claims_file: None }
}

/// The arguments of a command without those that only say how to show or save its answer. So no
/// path of the author's is left.
pub fn bearing_on_the_answer(arguments: &[String]) -> Vec<String> {
    let mut kept = Vec::new();
    let mut arguments = arguments.iter().cloned();
    while let Some(argument) = arguments.next() {
        let flag = argument.split('=').next().unwrap_or_default();
        if argument == "--" {
            kept.push(argument);
            kept.extend(arguments.by_ref());
        } else if OF_FORMULAS.contains(&&*argument) {
            // Apart from its flag, such a value could be read as a flag after all.
            match arguments.next() {
                Some(value) if value.starts_with('-') => kept.push(format!("{argument}={value}")),
                value => kept.extend([argument].into_iter().chain(value)),
            }
        } else if OF_OUTPUT.contains(&&*argument) {
            arguments.next();
        } else if !(OF_OUTPUT.contains(&flag) || SWITCHES.contains(&flag) || flag.starts_with("-o"))
        {
            kept.push(argument);
        }
    }
    kept
}
