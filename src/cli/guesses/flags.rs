//! Flags by other names, and flags that a command lacks.

use super::catalogue::{self, is_among};
use super::line::{CommandLine, Misstep, PARAMETERS, THRESHOLD, TypedFlag, cited};
use super::subject;
use crate::checker::language::{Decimal, Expr, Side, Subject};
use crate::syntax;

/// The flags whose value is one of a few words.
const OF_WORDS: [&str; 4] = ["--alice", "--bazza", "--panel", "--strategy"];
/// The flags that say how to answer, and not what. A line asks the same without one of them.
const OF_EFFORT: &str =
    "--digits --depth --budget --max-turns --steps --turns --step --have --strategy --panel";

/// Gives each flag that the command reads its plain name.
pub fn respell(line: &mut CommandLine) -> Result<(), Misstep> {
    for flag in &mut line.flags {
        if let Some((name, _)) = catalogue::flag(line.command, &flag.name) {
            flag.name = name;
        }
        let Some(value) = &mut flag.value else { continue };
        if OF_WORDS.contains(&flag.name.as_str()) {
            *value = value.to_lowercase();
        }
    }
    // `-f` is as often a file as a format.
    for flag in line.flags.iter_mut().filter(|flag| flag.name == "--format") {
        if flag.value.as_deref().and_then(subject::reader_of).is_some() {
            flag.name = "--input".into();
        }
    }
    for name in PARAMETERS {
        let mut rest = line.clone();
        if let Some((from, to)) =
            rest.take(&format!("{name}-min")).zip(rest.take(&format!("{name}-max")))
        {
            *line = rest.with(name, format!("{from}..{to}"));
        }
    }
    while let Some(value) = line.take("--input") {
        line.values.push(value);
    }
    refuse_tolerance(line)?;
    if line.command == "play" {
        return seat_players(line);
    }
    for play in ["optimal", "greedy"].into_iter().filter(|_| line.command == "map") {
        if let Some(flag) = line.flags.iter_mut().find(|flag| flag.name == format!("--{play}")) {
            *flag = TypedFlag { name: "--panel".into(), value: Some(play.into()) };
        }
    }
    Ok(())
}

/// Refuses `r=1.5` and `L=1.2`, whose names follow from p and q.
pub fn refuse_derived(line: &CommandLine) -> Result<(), Misstep> {
    let mut rest = line.clone();
    if line.is(&["certify", "orbit", "play", "boundary", "batch"])
        && let Some(ratio) = rest.take("--r")
    {
        let cause = "r is p/q. It decides who wins, but the moves need p and q, so take q = 1";
        return Err(Misstep::new(cause, [rest.with("--p", ratio).with("--q", "1")]));
    }
    let Some(value) = rest.take(THRESHOLD) else { return Ok(()) };
    let cause =
        "L is the threshold 2^(p/q - 1), which follows from p and q. Alice's budget is lambda";
    Err(Misstep::new(cause, [rest.with("--lambda", value)]))
}

/// Refuses `--digits 1e-20`, and offers the digits that make a bracket as narrow.
fn refuse_tolerance(line: &CommandLine) -> Result<(), Misstep> {
    let mut rest = line.clone();
    let Some(typed) = rest.take("--digits") else { return Ok(()) };
    match syntax::number(&typed, &[]) {
        Ok(Expr::Number(width)) if Decimal::new(0, 0) < width && width < Decimal::new(1, 0) => {
            // N digits give a relative width of at most 10^(1 − N).
            let leading_power = width.exponent() + width.digits().to_string().len() as i64 - 1;
            let cause = format!("accuracy is a number of digits, and {} is none", cited(&typed));
            Err(Misstep::new(cause, [rest.with("--digits", (1 - leading_power).to_string())]))
        }
        _ => Ok(()),
    }
}

/// The flag that says who moves for the player whom this word names.
fn seat(word: &str) -> Option<String> {
    let side = syntax::side(word).ok().or(word.eq_ignore_ascii_case("bob").then_some(Side::Bazza));
    side.map(|side| format!("--{side}"))
}

/// `--as alice`, `--strategy greedy` and their like.
fn seat_players(line: &mut CommandLine) -> Result<(), Misstep> {
    let mut rest = line.clone();
    if let Some(seat) = rest.take("--as").as_deref().and_then(seat) {
        *line = rest.with(&seat, "human");
    }
    let mut strategy = line.take("--strategy");
    for word in ["optimal", "greedy"] {
        if let Some(index) = line.flags.iter().position(|flag| flag.name == format!("--{word}")) {
            line.flags.remove(index);
            strategy = Some(word.into());
        }
    }
    for seat in ["--alice", "--bazza"] {
        if let Some(strategy) = strategy.as_ref().filter(|_| !line.has(seat)) {
            line.add(seat, strategy);
        }
    }

    let mut rest = line.clone();
    rest.values.retain(|word| seat(word).is_none());
    rest.flags.retain(|flag| !["--interactive", "--as"].contains(&flag.name.as_str()));
    if rest == *line {
        return Ok(());
    }
    let mut seats: Vec<_> = line.values.iter().filter_map(|word| seat(word)).collect();
    if seats.is_empty() {
        seats = vec!["--alice".into(), "--bazza".into()];
    }
    let cause = "to make a player's moves yourself, give --alice or --bazza the value `human`";
    Err(Misstep::new(cause, seats.iter().map(|seat| rest.with(seat, "human"))))
}

/// Refuses a flag that is left over, and offers the line without it.
pub fn refuse_foreign(line: &CommandLine) -> Result<(), Misstep> {
    let command = line.command;
    let own: Vec<_> = catalogue::own_flags(command).map(|(name, _)| name).collect();
    let Some(index) = line.flags.iter().position(|flag| !own.contains(&flag.name)) else {
        return Ok(());
    };
    let mut rest = line.clone();
    let TypedFlag { name, value } = rest.flags.remove(index);
    if value.is_none() && catalogue::flag(command, &name).is_some() {
        return Err(Misstep::new(format!("{} needs a value", cited(&name)), []));
    }
    let cause =
        format!("{command} has no flag {}. `ineko {command} --help` lists its flags", cited(&name));
    let is_idle = value.is_none()
        || catalogue::elsewhere(&name).is_some_and(|(flag, _)| is_among(&flag, OF_EFFORT));
    let other = match (name.as_str(), value) {
        ("--for", Some(range)) if command == "prove" => {
            Some(rest.asking("solve").with(&name, range))
        }
        ("--step", Some(count)) if command == "orbit" => Some(rest.with("--steps", count)),
        ("--turns", Some(turns)) if command == "orbit" => {
            // A step is a round of the original game, and a turn of a general one.
            let per_step = if subject::has_rules(line) { 1 } else { 2 };
            turns.parse().ok().map(|n: u32| rest.with("--steps", n.div_ceil(per_step).to_string()))
        }
        // Without it, words such as `Alice wins` would be about optimal play.
        ("--greedy", None) if line.is(&["prove", "solve"]) => {
            let claim = format!("under greedy play, {}", line.values.join(" "));
            let read = subject::claim(&claim, line);
            let is_greedy = read
                .is_ok_and(|read| read.statement.subjects().all(|play| play == Subject::Greedy));
            is_greedy.then(|| rest.with_values([claim]))
        }
        _ => is_idle.then_some(rest),
    };
    Err(Misstep::new(cause, other))
}
