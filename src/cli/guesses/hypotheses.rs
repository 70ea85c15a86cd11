//! Values that are given beside a claim: they join its hypotheses, or become the ranges of `solve`.

use super::line::{CommandLine, Misstep, PARAMETERS, cited};
use super::lists::unbracketed;
use super::ranges;
use super::subject;
use crate::commands::reading::{EXPONENT_NAMES, misread};
use crate::syntax;

pub fn place(line: &mut CommandLine) -> Result<(), Misstep> {
    let mut values = Vec::new();
    for flag in PARAMETERS.into_iter().chain(["--mu"]) {
        let name = flag.trim_start_matches('-');
        values.extend(line.take(flag).map(|value| (name.to_owned(), value)));
    }
    let mut hypotheses = Vec::new();
    while let Some(assumed) = line.take("--assume") {
        match assumed.split_once('=').filter(|_| subject::claim(&assumed, line).is_err()) {
            Some((name, value)) => values.push((name.into(), value.into())),
            None => hypotheses.push(assumed),
        }
    }
    for (name, value) in values {
        if line.command == "solve" && !subject::is_number(&value) {
            // `--for lambda --lambda 1..2` names it twice.
            let is_bare = |text: &str| same_variable(text, &name);
            line.flags
                .retain(|flag| flag.name != "--for" || !flag.value.as_deref().is_some_and(is_bare));
            line.add("--for", format!("{name}={value}"));
        } else {
            hypotheses.push(hypothesis(&name, &value)?);
        }
    }
    if !hypotheses.is_empty() {
        assume(line, &hypotheses.join(", "))?;
    }
    if line.command == "solve" { complete_range(line) } else { Ok(()) }
}

fn same_variable(typed: &str, name: &str) -> bool {
    let flag =
        |name| super::catalogue::flag("certify", name).filter(|_| subject::is_parameter(name));
    typed == name || (flag(typed).is_some() && flag(typed) == flag(name))
}

/// That the variable has this value, or lies in this range or set.
pub fn hypothesis(name: &str, value: &str) -> Result<String, Misstep> {
    if let Ok(number) = syntax::number(value, &EXPONENT_NAMES) {
        return Ok(format!("{name} = {number}"));
    }
    if unbracketed(value).is_some() && !value.contains("..") {
        return Ok(format!("{name} in {value}"));
    }
    let range = ranges::with_two_dots(value).unwrap_or(value.into());
    let end = |text| syntax::number(text, &EXPONENT_NAMES).ok();
    if let Some((Some(from), Some(to))) =
        range.split_once("..").map(|(from, to)| (end(from), end(to)))
    {
        return Ok(format!("{from} <= {name} <= {to}"));
    }
    let cause = format!(
        "{} is no number, range A..B or set {{3, 4, 5}}: say what holds of {} in the claim itself",
        cited(value),
        cited(name)
    );
    Err(Misstep::new(cause, []))
}

/// Adds the hypotheses to the claim of the line.
pub fn assume(line: &mut CommandLine, hypotheses: &str) -> Result<(), Misstep> {
    let Some(claim) = line.values.first() else { return Ok(()) };
    let read = |text: &str| subject::claim(text, line).map(|claim| claim.statement);
    // The other values have been taken out of the line, so a repair must have them in its text.
    let sentence = |claim: &str| format!("for {hypotheses}: {claim}");
    if let Err(error) = read(claim) {
        let repairs: Vec<_> =
            error.repairs().iter().map(|text| line.with_values([sentence(text)])).collect();
        return Err(Misstep::new(misread("CLAIM")(error).to_string(), repairs));
    }
    let meant = read(&sentence(claim));
    let plainer = [format!("{hypotheses} => {claim}"), format!("{hypotheses}, {claim}")];
    let plain = plainer.into_iter().find(|text| meant.is_ok() && read(text) == meant);
    line.values[0] = plain.unwrap_or(sentence(claim));
    Ok(())
}

/// Gives the first `--for` that has only a name the range that other flags hold.
fn complete_range(line: &mut CommandLine) -> Result<(), Misstep> {
    let ranges = line.flags.iter_mut().filter(|flag| flag.name == "--for");
    for value in ranges.filter_map(|flag| flag.value.as_mut()) {
        if let Some(equation) = as_equation(value) {
            *value = equation;
        }
    }
    let is_bare = |value: &String| !value.contains(['=', '<', '>']) && !value.contains("..");
    let mut flags = line.flags.iter();
    let Some(index) =
        flags.position(|flag| flag.name == "--for" && flag.value.as_ref().is_some_and(is_bare))
    else {
        return Ok(());
    };
    let name = line.flags[index].value.clone().unwrap_or_default();
    let mut rest = line.clone();
    let ends = rest.take("--from").zip(rest.take("--to")).map(|(from, to)| format!("{from}..{to}"));
    let range = ends.or_else(|| rest.take("--range"));
    let mut bare = rest.flags.iter_mut().filter(|flag| flag.name == "--for");
    if let Some(flag) = bare.find(|flag| flag.value.as_ref() == Some(&name)) {
        flag.value = Some(format!("{name}={}", range.as_deref().unwrap_or("0..4")));
    }
    if range.is_none() {
        let cause =
            format!("--for needs a range of your choice for {}, as in `lambda=1..2`", cited(&name));
        return Err(Misstep::new(cause, [rest]));
    }
    *line = rest;
    Ok(())
}

/// `X=RANGE`, for `X in RANGE` and `A <= X <= B`.
fn as_equation(text: &str) -> Option<String> {
    if let [from, name, to] =
        text.replace("<=", "≤").split('≤').map(str::trim).collect::<Vec<_>>()[..]
    {
        return Some(format!("{name}={from}..{to}"));
    }
    let (name, range) = text.split_once(" in ").or(text.split_once('∈'))?;
    (!text.contains('=')).then(|| format!("{}={}", name.trim(), range.trim()))
}
