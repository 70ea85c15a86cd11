//! The exact values A, A + step, A + 2·step, … from A to B, given the step or their number.

use rug::Rational;
use rug::float::Round;

use super::closed_form::{plus, tidy};
use super::monomial::{decimal, fraction};
use super::order;
use crate::checker::language::{Decimal, Expr};
use crate::checker::{Facts, Failure};
use crate::digits;
use crate::limits::BOUNDARY_ROWS;

/// Why a range gives no table.
#[derive(Debug)]
pub enum NoSteps {
    Reversed,
    /// Its ends are equal.
    Empty,
    TooMany,
    Open(Failure),
}

/// The values of a positive range. Without a `step`, the largest of 1, 2, 5, 10, 20, … and their
/// tenths, hundredths and so on that fits eight times is taken.
pub fn values(
    facts: &Facts,
    from: &Expr,
    to: &Expr,
    step: Option<&Expr>,
) -> Result<Vec<Expr>, NoSteps> {
    match order(facts, from, to).map_err(NoSteps::Open)? {
        std::cmp::Ordering::Less => {}
        std::cmp::Ordering::Equal => return Err(NoSteps::Empty),
        std::cmp::Ordering::Greater => return Err(NoSteps::Reversed),
    }
    let width = to.clone() - from;
    let step = step.cloned().or_else(|| round_step(facts, &width)).ok_or(NoSteps::TooMany)?;
    let fits = |count: usize| order(facts, &times(count, &step), &width).map(|order| order.is_le());
    if fits(BOUNDARY_ROWS).map_err(NoSteps::Open)? {
        return Err(NoSteps::TooMany);
    }
    let (mut inside, mut outside) = (0, BOUNDARY_ROWS);
    while outside - inside > 1 {
        let middle = inside.midpoint(outside);
        *(if fits(middle).map_err(NoSteps::Open)? { &mut inside } else { &mut outside }) = middle;
    }
    Ok(std::iter::once(from.clone())
        .chain((1..=inside).map(|count| value(facts, from, times(count, &step))))
        .collect())
}

fn times(count: usize, step: &Expr) -> Expr {
    Expr::from(Decimal::from(count as u64)) * step
}

fn round_step(facts: &Facts, width: &Expr) -> Option<Expr> {
    let eighth = digits::enclose(facts, &(width.clone() / 8), 1)?.lo;
    let eighth = digits::rounded(facts.enclose(&eighth.into(), 64).ok()?.hi(), 1, Round::Down)?;
    let digit = [5, 2, 1].into_iter().find(|&digit| eighth.word() >= Some(digit))?;
    Some(Decimal::new(digit, eighth.exponent()).into())
}

fn value(facts: &Facts, from: &Expr, offset: Expr) -> Expr {
    let sum = from.clone() + &offset;
    match (fraction(facts, &sum), fraction(facts, &offset)) {
        (Some(sum), _) => decimal_or_fraction(&sum),
        (None, Some(offset)) => plus(facts, from, offset),
        (None, None) => match fraction(facts, &(sum / from)) {
            Some(multiple) => tidy(facts, &(Expr::from(&multiple) * from)),
            None => from.clone() + tidy(facts, &offset),
        },
    }
}

fn decimal_or_fraction(x: &Rational) -> Expr {
    decimal(x).map_or_else(|| Expr::from(x), Expr::from)
}

/// Evenly spaced values, with both ends. They may rise or fall.
pub struct EvenSteps {
    from: Expr,
    to: Expr,
    /// The start and the width, if both ends are fractions.
    fractions: Option<(Rational, Rational)>,
    steps: u64,
}

impl EvenSteps {
    /// There must be at least two `points`.
    pub fn new(facts: &Facts, from: Expr, to: Expr, points: u64) -> Self {
        let ends = fraction(facts, &from).zip(fraction(facts, &to));
        let fractions = ends.map(|(start, end)| (start.clone(), end - start));
        Self { from, to, fractions, steps: points - 1 }
    }

    pub fn points(&self) -> u64 {
        self.steps + 1
    }

    /// The value after so many steps.
    pub fn point(&self, index: u64) -> Expr {
        let share = Rational::from((index, self.steps));
        match &self.fractions {
            Some((start, width)) => decimal_or_fraction(&(share * width + start)),
            None if index == 0 => self.from.clone(),
            None if index == self.steps => self.to.clone(),
            None => {
                self.from.clone() + decimal_or_fraction(&share) * (self.to.clone() - &self.from)
            }
        }
    }
}
