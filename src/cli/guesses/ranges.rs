//! Ranges and lists as other programs write them: `1:4`, `[1, 4]`, `3,4,5`, `linspace(1, 2, 11)`.

use rug::Rational;

use super::line::{CommandLine, Misfit, PARAMETERS, cited};
use super::subject::is_number;
use crate::checker::language::Expr;
use crate::commands::reading::EXPONENT_NAMES;
use crate::syntax::{self, Span};

/// Where a line holds a text that may be a range.
#[derive(Clone, Copy)]
pub enum RangeSlot {
    Value(usize),
    /// The value of this flag, from this byte on.
    Flag(usize, usize),
}

impl RangeSlot {
    pub fn all(line: &CommandLine) -> Vec<Self> {
        let values = if line.command == "boundary" { line.values.len() } else { 0 };
        let flags = line.flags.iter().enumerate().filter_map(|(index, flag)| {
            let (name, value) = (flag.name.as_str(), flag.value.as_ref()?);
            let start = match line.command {
                "solve" if name == "--for" => value.find('=')? + 1,
                "boundary" | "map" | "batch" if PARAMETERS.contains(&name) => 0,
                "map" if ["--r", "--alpha", "--beta"].contains(&name) => 0,
                "batch"
                    if line.values.is_empty() && ["--mu", "--alpha", "--beta"].contains(&name) =>
                {
                    0
                }
                _ => return None,
            };
            Some(Self::Flag(index, start))
        });
        (0..values).map(Self::Value).chain(flags).collect()
    }

    pub fn text(self, line: &CommandLine) -> &str {
        match self {
            Self::Value(index) => &line.values[index],
            Self::Flag(index, start) => {
                &line.flags[index].value.as_deref().unwrap_or_default()[start..]
            }
        }
    }

    /// A copy of the line with another text here.
    pub fn holding(self, line: &CommandLine, text: &str) -> CommandLine {
        let mut line = line.clone();
        match self {
            Self::Value(index) => line.values[index] = text.into(),
            Self::Flag(index, start) => {
                line.flags[index].value.get_or_insert_default().replace_range(start.., text)
            }
        }
        line
    }
}

/// The parts of a text between the `separator`s that stand in no brackets.
pub fn pieces(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let is_cut = move |c: char| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == separator && depth == 0
    };
    text.split(is_cut).map(str::trim).collect()
}

/// What stands inside the brackets that go round the whole of a text.
pub fn unbracketed(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(['(', '[', '{'])?.strip_suffix([')', ']', '}'])?;
    let mut depth = 0;
    let stays_inside = inside.chars().all(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        depth >= 0
    });
    stays_inside.then_some(inside)
}

/// A text, cut at its commas.
pub enum CommaList<'t> {
    Plain(Vec<&'t str>),
    /// Some commas may be decimal commas, as in `1,5, 2,5` and `1,05,2`.
    Mixed {
        at_every_comma: Vec<&'t str>,
        at_spaces: Vec<&'t str>,
    },
}

pub fn comma_list(text: &str) -> CommaList<'_> {
    let entries = pieces(text, ',');
    let is_digits =
        |entry: &str| !entry.is_empty() && entry.bytes().all(|byte| byte.is_ascii_digit());
    let is_tight =
        |pair: &[&str]| pair.iter().all(|entry| is_digits(entry)) && text.contains(&pair.join(","));
    let is_padded = |pair: &[&str]| pair[1].len() > 1 && pair[1].starts_with('0');
    let is_doubtful = |pair: &[&str]| is_tight(pair) && (text.contains(", ") || is_padded(pair));
    // The search for each pair takes a pass over the text, and a long list is no game.
    if entries.len() <= 100 && entries.windows(2).any(is_doubtful) {
        let at_spaces = text.split(", ").map(str::trim).collect();
        return CommaList::Mixed { at_every_comma: entries, at_spaces };
    }
    CommaList::Plain(entries)
}

/// `A..B`, for `A:B`, `A to B` and `A...B`.
pub fn with_two_dots(text: &str) -> Option<String> {
    let (from, to) =
        ["...", "…", " to ", ":"].into_iter().find_map(|mark| text.split_once(mark))?;
    (is_number(from) && is_number(to)).then(|| format!("{}..{}", from.trim(), to.trim()))
}

/// Whether this is no number, but a range or a list in one of their spellings.
pub fn is_several(text: &str) -> bool {
    let grid =
        CommandLine { command: "batch", values: Vec::new(), flags: Vec::new() }.with("--p", text);
    let slot = RangeSlot::Flag(0, 0);
    let is_plain = text.contains("..") || (text.contains(';') && syntax::list(text).is_ok());
    !is_number(text) && !is_grouped(text) && (is_plain || !readings(&grid, slot).1.is_empty())
}

pub fn respell(line: &mut CommandLine) -> Result<(), Misfit> {
    for slot in RangeSlot::all(line) {
        let text = slot.text(line);
        let is_plain = match line.command {
            "batch" => syntax::sweep(text, &EXPONENT_NAMES).is_ok(),
            "boundary" => syntax::range(text).is_ok() || syntax::list(text).is_ok(),
            _ => syntax::range(text).is_ok(),
        };
        if is_plain {
            continue;
        }
        match readings(line, slot) {
            (None, lines) => lines.into_iter().for_each(|plain| *line = plain),
            (Some(_), lines) if lines.is_empty() => {}
            (Some(doubt), lines) => {
                return Err(Misfit::new(format!("{} {doubt}", cited(text)), lines));
            }
        }
    }
    count_points(line)
}

/// The lines with what the text in the slot may mean. Unless there is a doubt, there is at most one.
fn readings(line: &CommandLine, slot: RangeSlot) -> (Option<&'static str>, Vec<CommandLine>) {
    let text = slot.text(line).trim();
    let holding = |text: String| slot.holding(line, &text);
    let takes_lists = line.is(&["boundary", "batch"]);
    let inside = unbracketed(text);
    if let Some(range) = with_two_dots(inside.unwrap_or(text)) {
        return (None, vec![holding(range)]);
    }
    let call = text.rsplit_once("linspace").and_then(|(_, arguments)| unbracketed(arguments));
    if let Some([from, to, points]) = call.map(|call| pieces(call, ',')).as_deref() {
        return (None, counted(line, slot, [from, to], points).into_iter().collect());
    }
    let call = text.rsplit_once("range").and_then(|(_, arguments)| unbracketed(arguments));
    if let Some([from, to, step]) = call.map(|call| pieces(call, ',')).as_deref() {
        let doubt = "leaves out its end, while a range here holds both";
        return (Some(doubt), stepped(line, slot, [from, to], step).into_iter().collect());
    }
    let colons = text.replace("..", ":");
    if let [a, b, c] = pieces(&colons, ':')[..] {
        let lines = [
            stepped(line, slot, [a, c], b),
            stepped(line, slot, [a, b], c),
            counted(line, slot, [a, b], c),
        ];
        let doubt = "may have its step or its number of points in more than one place. A range \
             holds both its ends";
        return (Some(doubt), lines.into_iter().flatten().collect());
    }

    let list = |entries: &[&str]| holding(entries.join(";"));
    let entries = match comma_list(inside.unwrap_or(text)) {
        CommaList::Mixed { at_every_comma, at_spaces }
            if takes_lists && at_every_comma.iter().all(|entry| is_number(entry)) =>
        {
            let doubt = "may have decimal commas: a list has semicolons, and a decimal has a point";
            let decimals: Vec<_> = at_spaces.iter().map(|entry| entry.replace(',', ".")).collect();
            return (Some(doubt), vec![holding(decimals.join(";")), list(&at_every_comma)]);
        }
        CommaList::Plain(entries)
            if entries.len() > 1 && entries.iter().all(|entry| is_number(entry)) =>
        {
            entries
        }
        _ => return (None, Vec::new()),
    };
    let range = holding(entries.join(".."));
    let is_closed = text.starts_with('[') && text.ends_with(']');
    match (entries.len(), takes_lists) {
        (2, false) if is_closed => (None, vec![range]),
        (2, false) => {
            (Some("is no range: that is written A..B, and holds both its ends"), vec![range])
        }
        (_, false) => (None, Vec::new()),
        (2, true) if inside.is_some() && !text.starts_with('{') => {
            (Some("may be a range A..B or a list 'A;B'"), vec![range, list(&entries)])
        }
        _ if inside.is_none() && (is_number(text) || is_grouped(text)) => {
            let doubt =
                "may be one number or several: a list has semicolons, and a decimal has a point";
            let decimal = is_number(text).then(|| holding(text.replace(',', ".")));
            (Some(doubt), [list(&entries)].into_iter().chain(decimal).collect())
        }
        _ => (None, vec![list(&entries)]),
    }
}

/// Whether its marks may set off thousands, as in `1,000`, `1,234.5` and `1.250,5`.
fn is_grouped(text: &str) -> bool {
    let groups: Vec<_> = text.split([',', '.']).collect();
    let is_digits = |group: &&str| group.bytes().all(|byte| byte.is_ascii_digit());
    let full = if groups.len() > 2 { &groups[1..groups.len() - 1] } else { &groups[1..] };
    text.contains(',') && groups.iter().all(is_digits) && full.iter().all(|group| group.len() == 3)
}

/// The value of a short decimal.
fn fraction(text: &str) -> Option<Rational> {
    match syntax::number(text, &[]) {
        Ok(Expr::Number(number)) if number.exponent().abs() < 100 => number.to_rational(),
        _ => None,
    }
}

/// The line whose slot has the values between two ends with this step, if that divides the range.
fn stepped(
    line: &CommandLine,
    slot: RangeSlot,
    [from, to]: [&str; 2],
    step: &str,
) -> Option<CommandLine> {
    let size = fraction(step).filter(|size| *size > 0)?;
    let steps = (fraction(to)? - fraction(from)?) / size;
    if steps < 1 {
        return None;
    }
    let range = slot.holding(line, &format!("{from}..{to}"));
    match line.command {
        "boundary" => Some(range.with("--step", step)),
        "batch" if steps.is_integer() => {
            Some(slot.holding(line, &format!("{from}..{to}/{}", steps + 1)))
        }
        "batch" => None,
        _ => Some(range),
    }
}

/// The line whose slot has so many points between two ends.
fn counted(
    line: &CommandLine,
    slot: RangeSlot,
    [from, to]: [&str; 2],
    points: &str,
) -> Option<CommandLine> {
    let steps = points.parse::<u32>().ok().filter(|points| *points > 1)? - 1;
    let range = slot.holding(line, &format!("{from}..{to}"));
    match line.command {
        "boundary" => {
            let width = fraction(to)? - fraction(from)?;
            (width > 0).then(|| range.with("--step", (width / steps).to_string()))
        }
        "batch" => Some(slot.holding(line, &format!("{from}..{to}/{points}"))),
        _ => Some(range),
    }
}

/// The slots that hold `A..B` with no number of points, each with its ends.
pub fn uncounted(line: &CommandLine) -> Vec<(RangeSlot, [String; 2])> {
    let ends = |slot: RangeSlot| {
        let text = slot.text(line);
        let (from, to) = text.split_once("..")?;
        let is_counted = line.command == "batch" && syntax::sweep(text, &EXPONENT_NAMES).is_ok();
        (!is_counted && is_number(from) && is_number(to)).then(|| (slot, [from.into(), to.into()]))
    };
    RangeSlot::all(line).into_iter().filter_map(ends).collect()
}

/// Puts `--points`, and the `--step` of a grid, into the ranges.
fn count_points(line: &mut CommandLine) -> Result<(), Misfit> {
    if !line.is(&["batch", "boundary"]) {
        return Ok(());
    }
    let mut rest = line.clone();
    let step = if line.command == "batch" { rest.take("--step") } else { None };
    let Some(amount) = step.clone().or_else(|| rest.take("--points")) else { return Ok(()) };
    let is_step = step.is_some() || amount.parse::<u32>().is_err();
    let ranges = uncounted(&rest);
    let refusal = || {
        let cause = format!(
            "{} does not fit the ranges. Write N points from A to B as A..B/N in `batch`, and with --step in `boundary`",
            cited(&amount)
        );
        Misfit::new(cause, [])
    };
    if ranges.is_empty() {
        return Err(refusal());
    }
    for (slot, [from, to]) in ranges {
        let space = if is_step { stepped } else { counted };
        rest = space(&rest, slot, [&from, &to], &amount).ok_or_else(refusal)?;
    }
    *line = rest;
    Ok(())
}

/// A note on each `3,4` that is read as 3.4 where two values could stand.
pub fn notes_on_commas(line: &CommandLine) -> Vec<String> {
    let note = |slot: RangeSlot| {
        let text = slot.text(line);
        let (first, second) = text.split_once(',')?;
        let (Ok(Span::Fixed(value)), false) = (syntax::range(text), first == "0") else {
            return None;
        };
        let joint = if line.command == "boundary" { ";" } else { ".." };
        let is_pair = is_number(first) && is_number(second) && line.is(&["boundary", "map"]);
        let both = cited(&format!("{first}{joint}{second}"));
        is_pair
            .then(|| format!("{} is read as {value}. For two numbers, write {both}", cited(text)))
    };
    RangeSlot::all(line).into_iter().filter_map(note).collect()
}
