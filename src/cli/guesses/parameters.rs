//! Puts p, q and λ where the command takes them: in order, in flags, or among a claim's hypotheses.

use super::hypotheses;
use super::line::{CommandLine, Misstep, OUTPUT, PARAMETERS, cited};
use super::lists::pieces;
use super::ranges::is_several;
use super::subject::{self, form_of, is_number};
use crate::syntax::{self, TypedClaim};

/// What is given for p, q and λ.
type Given = [Option<String>; 3];

const NAMES: [&str; 3] = ["P", "Q", "LAMBDA"];

pub fn place(line: &mut CommandLine) -> Result<(), Misstep> {
    refuse_other_subject(line)?;
    refuse_output_without_flag(line)?;
    if line.is(&["audit", "check"]) {
        return Ok(());
    }
    // A claim, an expression or a table comes before the numbers.
    let has_table = line.command == "batch" && line.values.len() == 1;
    let own = usize::from(has_table || line.is(&["prove", "solve", "eval"])).min(line.values.len());
    let is_named = PARAMETERS.iter().any(|flag| line.has(flag));
    match line.command {
        "map" | "batch" | "eval" if line.values.len() == own => return refuse_no_grid(line),
        "boundary"
            if line.values.len() == 2
                && !["--p", "--q", "--for"].iter().any(|flag| line.has(flag)) =>
        {
            line.values = line.values.iter().zip(["p", "q"]).map(blank_for_unknown).collect();
            return refuse_whole_game(line);
        }
        "certify" | "orbit" | "play" | "boundary" if line.values.is_empty() && !is_named => {
            return Ok(());
        }
        _ => {}
    }
    let given = gather(line, own)?;
    match line.command {
        "certify" | "orbit" | "play" => one_game(line, given),
        "boundary" => boundary(line, given),
        command => {
            // They come first among the flags, as they do in the manual.
            let others = std::mem::take(&mut line.flags);
            *line = with_flags(line, &given);
            line.flags.extend(others);
            if ["prove", "solve"].contains(&command) {
                hypotheses::place(line)
            } else {
                refuse_no_grid(line)
            }
        }
    }
}

/// Refuses a claim, a file or a game that is put to a command which takes none.
fn refuse_other_subject(line: &CommandLine) -> Result<(), Misstep> {
    let Some(first) = line.values.first() else { return Ok(()) };
    let reads_files = line.is(&["audit", "check", "batch"]);
    if line.is(&["prove", "solve", "eval"]) || (reads_files && subject::exists(first)) {
        return Ok(());
    }
    let is_bound = |claim: TypedClaim| claim.statement.atoms().all(syntax::is_bound);
    if line.is(&["certify", "boundary"])
        && subject::claim(first, line).is_ok_and(is_bound)
        && subject::is_claim(first)
    {
        let cause = format!("{} is no one value. `boundary` says who wins for each", cited(first));
        // Values without names would move up into its place.
        let rest = (line.values.len() == 1).then(|| line.asking("boundary").with_values([]));
        return Err(Misstep::new(cause, rest));
    }
    let what = match subject::command_for(&line.values) {
        Some("prove") => ("a claim", if line.has("--for") { "solve" } else { "prove" }),
        Some("certify") if line.is(&["audit", "check"]) => ("a game", "certify"),
        Some("certify") | None => return Ok(()),
        Some(reader) if !reads_files && line.values.len() == 1 => ("a file", reader),
        Some(_) => return Ok(()),
    };
    let no_file = if reads_files { "there is no such file, and " } else { "" };
    let cause = format!("{}: {no_file}{} does not take {}", cited(first), line.command, what.0);
    Err(Misstep::new(cause, [line.asking(what.1)]))
}

/// Refuses `certify 3 2 1.2 result.json`.
fn refuse_output_without_flag(line: &CommandLine) -> Result<(), Misstep> {
    let [_, .., last] = &line.values[..] else { return Ok(()) };
    if line.command == "check" || form_of(last).is_none() || last.ends_with('/') {
        return Ok(());
    }
    let mut rest = line.with(OUTPUT, last.as_str());
    rest.values.pop();
    // A second table that exists may be one more to read, and must not be saved over.
    let is_input = line.command == "batch" && subject::exists(last);
    let cause = format!("{} is one argument too many: a file to save to follows -o", cited(last));
    Err(Misstep::new(cause, (!is_input).then_some(rest)))
}

/// Takes the parameters out of a line, whose first `own` values are none. Those without names are
/// p, q and λ in that order.
fn gather(line: &mut CommandLine, own: usize) -> Result<Given, Misstep> {
    let typed = line.clone();
    let mut given = PARAMETERS.map(|flag| line.take(flag));
    if let Some(flag) = line.flags.iter().find(|flag| PARAMETERS.contains(&flag.name.as_str())) {
        let fault = if flag.value.is_some() { "is given twice" } else { "needs a value" };
        return Err(Misstep::new(format!("{} {fault}", flag.name), []));
    }
    let unnamed = line.values.split_off(own);
    let free: Vec<_> = (0..3).filter(|&index| given[index].is_none()).collect();
    if let (3, Some(twice)) = (unnamed.len(), given.iter().position(Option::is_some))
        && unnamed.iter().all(|value| is_number(value))
    {
        let cause = format!(
            "{} is given twice: by its name, and among the three values without one",
            NAMES[twice]
        );
        return Err(Misstep::new(cause, []));
    }
    if unnamed.len() > free.len() {
        return Err(too_many(&typed, &unnamed[free.len()..]));
    }
    // After `--p 3`, a first value may be meant for q, or be P given twice.
    let is_in_order = free.iter().zip(0..unnamed.len()).all(|(place, index)| *place == index);
    let is_half_of_pair = unnamed.len() == 1 && free.len() > 1;
    if !is_in_order || (is_half_of_pair && free.len() == 2) {
        let named = with_flags(line, &given);
        let reading = |places: &[usize]| {
            let mut line = named.clone();
            places
                .iter()
                .zip(&unnamed)
                .for_each(|(&place, value)| line.add(PARAMETERS[place], value));
            line
        };
        let cause = format!("{} has no name, beside parameters that have one", cited(&unnamed[0]));
        return Err(Misstep::new(cause, free.windows(unnamed.len()).map(reading)));
    }
    if is_half_of_pair && !line.is(&["certify", "orbit", "play", "boundary"]) {
        let cause =
            format!("{} has no name: give it after --p, --q or --lambda", cited(&unnamed[0]));
        return Err(Misstep::new(cause, []));
    }
    free.into_iter().zip(unnamed).for_each(|(index, value)| given[index] = Some(value));
    Ok(given)
}

/// The refusal of a line whose last values are `extra`.
fn too_many(line: &CommandLine, extra: &[String]) -> Misstep {
    let is_operator = |word: &String| ["+", "-", "*", "/", "^"].contains(&word.as_str());
    if let Some(at) = line.values.iter().position(is_operator).filter(|&at| at > 0)
        && let Some(parts) = line.values.get(at - 1..=at + 1)
    {
        let values = [&line.values[..at - 1], &[parts.join(" ")], &line.values[at + 2..]].concat();
        let cause = "a number with spaces in it goes between single quotes";
        return Misstep::new(cause, [line.with_values(values)]);
    }
    let rest = line.with_values(line.values[..line.values.len() - extra.len()].to_vec());
    if let [play] = extra
        && ["optimal", "greedy"].contains(&play.as_str())
        && line.is(&["certify", "boundary"])
    {
        return Misstep::new(
            format!("{} answers for both ways of playing at once", line.command),
            [rest],
        );
    }
    let flags: &[&str] = match (line.command, extra) {
        ("play", [play]) if ["optimal", "greedy"].contains(&play.as_str()) => &["--strategy"],
        (_, [value]) if !is_number(value) || value.starts_with('-') => &[],
        ("orbit", [_]) => &["--steps", "--start"],
        ("play", [_]) => &["--turns", "--mu"],
        ("certify", [_]) => &["--mu", "--digits"],
        _ => &[],
    };
    let cause = format!(
        "{} is one argument too many: all but P, Q and LAMBDA follows a flag",
        cited(&extra[0])
    );
    Misstep::new(cause, flags.iter().map(|flag| rest.with(flag, extra[0].as_str())))
}

fn with_flags(line: &CommandLine, given: &Given) -> CommandLine {
    let mut line = line.clone();
    for (flag, value) in PARAMETERS.into_iter().zip(given) {
        value.iter().for_each(|value| line.add(flag, value));
    }
    line
}

fn one_game(line: &mut CommandLine, given: Given) -> Result<(), Misstep> {
    let named = with_flags(line, &given);
    let is_certify = line.command == "certify";
    let missing: Vec<_> =
        NAMES.into_iter().zip(&given).filter(|(_, value)| value.is_none()).collect();
    if !missing.is_empty() {
        let names: Vec<_> = missing.iter().map(|(name, _)| *name).collect();
        let verb = if names.len() == 1 { "is" } else { "are" };
        let mut cause = format!(
            "{} {verb} missing, as in `ineko {} 3 2 1.2` for P, Q and LAMBDA",
            names.join(" and "),
            line.command
        );
        let other = (is_certify && names.len() == 1).then(|| named.asking("boundary"));
        if other.is_some() {
            cause += ". `boundary` says who wins for each of its values";
        }
        // In `3,2 1.2` the comma may part two numbers.
        let parts: Vec<_> = given.iter().flatten().flat_map(|value| pieces(value, ',')).collect();
        let is_whole = parts.len() == 3 && given[2].is_none();
        let parted = is_whole.then(|| line.with_values(parts.into_iter().map(String::from)));
        return Err(Misstep::new(cause, parted.into_iter().chain(other)));
    }
    line.values = given.into_iter().flatten().collect();
    match line.values.iter().find(|value| is_certify && is_several(value)) {
        Some(value) => {
            let cause = format!("certify answers one game, and {} is several values", cited(value));
            Err(Misstep::new(cause, [named.asking("batch")]))
        }
        None => Ok(()),
    }
}

/// `_` in place of `?`, or of the name of the exponent that stands there.
fn blank_for_unknown((value, name): (&String, &str)) -> String {
    if value == "?" || value == name { "_".into() } else { value.clone() }
}

fn boundary(line: &mut CommandLine, mut given: Given) -> Result<(), Misstep> {
    let unknown = line.take("--for");
    let left_out: Vec<_> = (0..3).filter(|&index| given[index].is_none()).collect();
    if let Some(unknown) = unknown {
        let name = unknown.split('=').next().unwrap_or_default();
        let flag = super::catalogue::flag("certify", name).map(|(flag, _)| flag);
        if !matches!(left_out[..], [index] if flag.as_deref() == Some(PARAMETERS[index])) {
            let cause =
                "boundary solves for the one of p, q and λ that is left out: give the other two";
            return Err(Misstep::new(cause, []));
        }
    }
    if left_out.len() > 1 {
        let cause = "boundary needs two of P, Q and LAMBDA, as in `ineko boundary 3 2`";
        return Err(Misstep::new(cause, []));
    }
    if let Some(lambda) = given[2].take() {
        line.add("--lambda", lambda);
    }
    let exponents = given.map(|value| value.unwrap_or("_".into()));
    line.values = exponents.iter().zip(["p", "q"]).map(blank_for_unknown).collect();
    refuse_whole_game(line)
}

/// Refuses a `boundary` that is given all three parameters.
fn refuse_whole_game(line: &CommandLine) -> Result<(), Misstep> {
    let lambda = line.all("--lambda").next().unwrap_or("_");
    if line.values.iter().map(String::as_str).chain([lambda]).any(|value| value.trim() == "_") {
        return Ok(());
    }
    let cause = "with P, Q and --lambda all given, nothing is left to solve for. Put _ for P or Q, \
         drop --lambda, or use `ineko certify` for the one game";
    let mut without = line.clone();
    without.take("--lambda");
    Err(Misstep::new(cause, [line.asking("certify"), without]))
}

/// Refuses a grid that lacks one parameter, whose thresholds may be what is wanted.
fn refuse_no_grid(line: &CommandLine) -> Result<(), Misstep> {
    let missing: Vec<_> = PARAMETERS.into_iter().filter(|flag| !line.has(flag)).collect();
    match missing[..] {
        [flag] if line.command == "batch" && line.values.is_empty() => {
            let cause = format!(
                "a grid needs {flag} too, with values of your choice. `boundary` covers all of them"
            );
            Err(Misstep::new(cause, [line.with(flag, "0.5..2/16"), line.asking("boundary")]))
        }
        _ => Ok(()),
    }
}
