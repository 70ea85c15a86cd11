//! Ranges and lists as other programs write them: `1:4`, `[1, 4]`, `3,4,5`, `linspace(1, 2, 11)`.

use super::line::{CommandLine, Misstep, cited};
use super::lists::{CommaList, comma_list, is_grouped, pieces, unbracketed};
use super::slots::RangeSlot;
use super::spacing::{count_points, counted, last_before, stepped};
use super::subject::is_number;
use crate::commands::reading::EXPONENT_NAMES;
use crate::syntax::{self, Span};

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

pub fn respell(line: &mut CommandLine) -> Result<(), Misstep> {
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
                return Err(Misstep::new(format!("{} {doubt}", cited(text)), lines));
            }
        }
    }
    count_points(line)
}

/// The lines with what the text in the slot may mean. Unless there is a doubt, there is at most
/// one.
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
    if let Some([from, to, step @ ..]) = call.map(|call| pieces(call, ',')).as_deref()
        && step.len() <= 1
    {
        let doubt = "leaves out its end, while a range here holds both";
        let step = step.first().unwrap_or(&"1");
        let last = last_before([from, to], step);
        let plain = last.and_then(|last| stepped(line, slot, [from, &last], step));
        return (Some(doubt), plain.into_iter().collect());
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
