//! Turns a step into a number of points for `batch`, and a number of points into a step for
//! `boundary`.

use rug::ops::Pow;
use rug::{Integer, Rational};

use super::line::{CommandLine, Misstep, cited};
use super::slots::RangeSlot;
use super::subject::is_number;
use crate::checker::language::{Decimal, Expr};
use crate::commands::reading::EXPONENT_NAMES;
use crate::syntax;

/// A short decimal has fewer places than these.
const PLACES: u32 = 100;

/// The value of a short decimal.
fn fraction(text: &str) -> Option<Rational> {
    match syntax::number(text, &[]) {
        Ok(Expr::Number(number)) if number.exponent().abs() < i64::from(PLACES) => {
            number.to_rational()
        }
        _ => None,
    }
}

/// The last value short of the second end, in such steps from the first.
pub fn last_before([from, to]: [&str; 2], step: &str) -> Option<String> {
    let (from, size) = (fraction(from)?, fraction(step).filter(|size| *size > 0)?);
    let steps = ((fraction(to)? - &from) / &size).ceil() - 1;
    let last: Rational = (from + steps * size) * Integer::from(10).pow(PLACES);
    Some(Decimal::from_parts(last.numer().clone(), -i64::from(PLACES)).to_string())
}

/// The line whose slot has the values between two ends with this step, if that divides the range.
pub fn stepped(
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
pub fn counted(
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
pub fn count_points(line: &mut CommandLine) -> Result<(), Misstep> {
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
            "{} does not fit the ranges. Write N points from A to B as A..B/N in `batch`, and with \
             --step in `boundary`",
            cited(&amount)
        );
        Misstep::new(cause, [])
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
