//! Cuts the words after a command into values and flags.

use super::catalogue::{self, DASHES, is_among};
use super::forms;
use super::line::{CommandLine, Misstep, OUTPUT, PARAMETERS, TypedFlag, cited};
use super::subject::{form_of, is_number};

/// Flags without a value that other programs have, and ineko has not.
const SWITCHES: &str = "v vv verbose quiet silent debug explain details proof exact rigorous \
    certified all show strict interactive optimal greedy color no-color force yes y";

/// Flags with a value that other programs have, and that have no bearing on the question.
const SETTINGS: &str =
    "timeout time-limit resolution dpi width height size seed style theme backend method";

/// The line, and whether some flag has its value in more words than one.
pub fn split(command: &'static str, words: &[String]) -> Result<(CommandLine, bool), Misstep> {
    let mut is_spread = false;
    let mut line = CommandLine { command, values: Vec::new(), flags: Vec::new() };
    let mut at = 0;
    while let Some(word) = words.get(at) {
        let start = at;
        at += 1;
        if word == "--" {
            line.values.extend_from_slice(&words[at..]);
            break;
        }
        let next = words.get(at).map(String::as_str);
        let Some((name, mut value)) = as_flag(&line, word, next) else {
            line.values.push(word.clone());
            continue;
        };
        let own = catalogue::flag(command, name);
        let takes_next = match own.as_ref().map(|(_, takes_value)| *takes_value) {
            Some(takes_value) => takes_value,
            None if forms::is_form(name) => next.is_some_and(|next| forms::goes_with(name, next)),
            None if is_among(name.trim_start_matches('-'), SWITCHES) => false,
            None => catalogue::elsewhere(name)
                .map(|(_, takes_value)| takes_value)
                .ok_or_else(|| unknown(&line, name, words, at - 1))?,
        };
        if takes_next && value.is_none() {
            at += usize::from(next == Some("=") && at + 1 < words.len());
            value = words.get(at).cloned();
            at += usize::from(value.is_some());
        }
        if let (Some((plain, _)), Some(value)) = (own, &mut value) {
            at += spread(&line, &plain, value, words, at)?;
        }
        is_spread |= at - start > 2 || (at - start > 1 && word.contains('='));
        let name = if name == "--output" { OUTPUT } else { name };
        line.flags.push(TypedFlag { name: name.into(), value });
    }
    Ok((line, is_spread))
}

/// The name of the flag that `word` is, with a value that is attached to it.
fn as_flag<'w>(
    line: &CommandLine,
    word: &'w str,
    next: Option<&str>,
) -> Option<(&'w str, Option<String>)> {
    let (name, value) =
        word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value.to_owned())));
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
    };
    let bare = name.strip_prefix(DASHES)?;
    // An expression or a claim may start with a sign, as `-p` and `--x = x` do.
    let may_be_formula = line.is(&["prove", "solve", "eval"]) && line.values.is_empty();
    let known = catalogue::flag(line.command, name);
    if let Some(long) = bare.strip_prefix('-') {
        let is_flag = known.is_some() || !may_be_formula || next.is_some();
        return (is_name(long) && is_flag).then_some((name, value));
    }
    if name == OUTPUT {
        return Some((name, value));
    }
    if let Some(path) = word.strip_prefix(OUTPUT).filter(|path| form_of(path).is_some()) {
        return Some((OUTPUT, Some(path.into())));
    }
    if may_be_formula {
        let has_value = value.is_none() && next.is_some_and(|next| !next.starts_with('-'));
        return (known.is_some() && has_value).then_some((name, None));
    }
    // `-n20`.
    if let Some((letter, number)) = word.split_at_checked(2)
        && number.starts_with(|c: char| c.is_ascii_digit())
        && known.is_none()
        && catalogue::flag(line.command, letter).is_some()
    {
        return Some((letter, Some(number.into())));
    }
    let is_flag = !is_number(word) || (known.is_some() && (value.is_some() || next.is_some()));
    (is_name(bare) && is_flag).then_some((name, value))
}

/// Adds to the value of a flag the words from `at` on that continue it, as in `--p 1 4` and
/// `--for lambda in [1,2]`, and counts them.
fn spread(
    line: &CommandLine,
    flag: &str,
    value: &mut String,
    words: &[String],
    at: usize,
) -> Result<usize, Misstep> {
    let rest: Vec<_> = words[at..].iter().map(String::as_str).collect();
    let is_value = |word: &str| !word.starts_with('-') && is_number(word);
    let is_range = |word: &str| word.contains("..") || word.starts_with('[');
    if flag == "--for" && line.command == "solve" && !value.contains(['=', ' ']) {
        let joint = usize::from(matches!(rest.first(), Some(&("=" | "in"))));
        let (range, count) = match rest[joint..] {
            [from, "to", to, ..] if is_value(from) && is_number(to) => (format!("{from}..{to}"), 3),
            [from, to, ..] if is_value(from) && is_value(to) => (format!("{from}..{to}"), 2),
            [range, ..] if is_range(range) && !range.contains('=') => (range.into(), 1),
            _ => return Ok(0),
        };
        *value += &format!("={range}");
        return Ok(joint + count);
    }
    if !(PARAMETERS.contains(&flag) || flag == "--range") || !is_value(value) {
        return Ok(0);
    }
    let more = rest.iter().take_while(|word| is_value(word)).count();
    let named = words.iter().filter(|word| PARAMETERS.contains(&word.as_str())).count();
    let (to, count) = match rest[..] {
        ["to" | "..", to, ..] => (to, 2),
        // These commands have no numbers but those of their flags.
        [to, ..] if more == 1 && (line.command == "map" || flag == "--range") => (to, 1),
        _ if more > 0 && (line.command == "batch" || (line.command == "boundary" && named > 1)) => {
            return Err(spread_list(line.command, value, words, at, more));
        }
        _ => return Ok(0),
    };
    *value += &format!("..{to}");
    Ok(count)
}

/// The refusal of `batch --p 1 2 5`, whose `first` number stands before the word `at`.
fn spread_list(command: &str, first: &str, words: &[String], at: usize, more: usize) -> Misstep {
    let rest = &words[at..at + more];
    let mut readings = vec![format!(";{}", rest.join(";"))];
    match rest {
        [to] => readings.push(format!("..{to}")),
        [to, points] if command == "batch" && points.parse::<u32>().is_ok() => {
            readings.push(format!("..{to}/{points}"))
        }
        _ => {}
    }
    let candidate = |reading: &String| {
        let joined = [command.to_owned(), words[at - 1].clone() + reading];
        [&joined[..1], &words[..at - 1], &joined[1..], &words[at + more..]].concat()
    };
    let typed = cited(&format!("{first} {}", rest.join(" ")));
    let cause = format!("{typed} must be one word: a list such as '1;2;3', or a range");
    Misstep { cause, candidates: readings.iter().map(candidate).collect() }
}

/// The refusal of the flag `name`, which is the word at `index`, and which no command has.
fn unknown(line: &CommandLine, name: &str, words: &[String], index: usize) -> Misstep {
    let command = line.command;
    let replaced = |count: usize, others: &[String]| {
        [&[command.to_owned()], &words[..index], others, &words[index + count..]].concat()
    };
    let is_end = |at: usize| words.get(at).is_none_or(|word| word.starts_with('-'));
    let own = catalogue::own_flags(command).map(|(flag, _)| flag);
    let known =
        own.chain(PARAMETERS.into_iter().chain(["--output", "--precision"]).map(String::from));
    let words_of_name: Vec<_> = name.split(['-', '_']).filter(|word| !word.is_empty()).collect();
    let candidate = match catalogue::nearest(name, known) {
        _ if matches!(words_of_name[..], ["alice" | "bazza" | "bob", "first" | "starts"]) => {
            let first = replaced(1, &["--first".into(), words_of_name[0].into()]);
            (!words[index].contains('=')).then_some(first)
        }
        Some(meant) => Some(replaced(1, &[words[index].replacen(name, &meant, 1)])),
        // Without a value that may be part of the question, the line would ask another.
        None if is_among(name.trim_start_matches('-'), SETTINGS) => {
            Some(replaced(if words[index].contains('=') || is_end(index + 1) { 1 } else { 2 }, &[]))
        }
        None if !words[index].contains('=')
            && words.get(index + 1).is_none_or(|word| word.starts_with("--")) =>
        {
            Some(replaced(1, &[]))
        }
        None => None,
    };
    let cause =
        format!("{command} has no flag {}. `ineko {command} --help` lists its flags", cited(name));
    Misstep { cause, candidates: candidate.into_iter().collect() }
}
