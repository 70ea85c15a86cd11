//! Guesses the closed form of an edge: by algebra, or from its digits.

use rug::Float;
use rug::float::Round;

use super::scale::LineScale;
use crate::checker::Facts;
use crate::checker::format::Bracket;
use crate::checker::language::{Decimal, Expr, Function};
use crate::digits;
use crate::search::claim::algebra::short_decimal;
use crate::search::claim::context::Trial;
use crate::search::claim::numeric::simple::fraction_between;
use crate::search::claim::refute::closed_form;
use crate::search::claim::solve::chart::{Chart, places, written_out};
use crate::search::claim::solve::forecast::Forecast;

/// The most characters of a closed form that is worth naming, and digits of a short decimal.
const LONGEST: usize = 44;
const SHORT_DECIMAL: u32 = 8;
/// An edge that is known to fewer digits is not recognised.
const LEAST_DIGITS: u32 = 10;

/// An exact number, in a bracket that is thinner than any that matters.
#[derive(Clone, Debug)]
pub struct Landmark {
    pub value: Expr,
    pub bracket: Bracket,
}

impl Landmark {
    pub fn of_decimal(number: Decimal) -> Self {
        Self { value: number.clone().into(), bracket: Bracket::point(number) }
    }

    fn new(window: &Facts, scale: &LineScale, value: &Expr) -> Option<Self> {
        if !value.unknowns().is_empty() {
            return None;
        }
        let bracket = window.share(16, |window| digits::enclose(window, value, scale.exact()))?;
        if bracket.lo == bracket.hi {
            return Some(Self::of_decimal(bracket.lo));
        }
        let is_thin = scale.agree(&bracket.lo, &bracket.hi, scale.exact() - 1);
        // A number with its square root taken out reads better, even if it is a little longer.
        let simple = Self { value: closed_form(window, value), bracket: bracket.clone() };
        let stated = Self { value: value.clone(), bracket };
        is_thin.then(|| if simple.length() <= stated.length() + 4 { simple } else { stated })
    }

    /// Puts them in order. Of those that seem equal, it keeps the shortest.
    pub fn sort(marks: &mut Vec<Self>) {
        marks.sort_by(|a, b| a.bracket.lo.cmp(&b.bracket.lo));
        marks.dedup_by(|next, last| {
            let is_same = next.bracket.lo <= last.bracket.hi;
            if is_same && next.length() < last.length() {
                std::mem::swap(next, last);
            }
            is_same
        });
    }

    fn length(&self) -> usize {
        self.value.to_string().len()
    }
}

/// The zeros of these features, where the axis is their only variable and algebra finds them.
pub fn landmarks(
    chart: &Chart,
    window: &Facts,
    scale: &LineScale,
    features: &[Expr],
) -> Vec<Landmark> {
    let zeros = places(window, features, &chart.axes[0], &chart.axes);
    let mut found = Vec::from_iter(zeros.iter().filter_map(|x| Landmark::new(window, scale, x)));
    Landmark::sort(&mut found);
    found
}

/// A short closed form in `core`. The forecasts are for its ends.
pub fn recognised(
    chart: &Chart,
    window: &Facts,
    scale: &LineScale,
    core: &Bracket,
    known: &[Landmark],
    forecasts: [&Forecast; 2],
) -> Option<Landmark> {
    // Doubles may misplace an edge by their last digits.
    let mut core = core.clone();
    let is_blind = forecasts.iter().any(|forecast| forecast.is_blind);
    if is_blind || chart.freedom() > 0 {
        let digits = if is_blind { LEAST_DIGITS + 2 } else { scale.located - 1 };
        core.lo = scale.beside(&core.lo, digits, Round::Down);
        core.hi = scale.beside(&core.hi, digits, Round::Up);
    }
    if !scale.agree(&core.lo, &core.hi, LEAST_DIGITS) {
        return None;
    }
    let shortest = |marks: &[Landmark]| {
        let is_inside = |mark: &&Landmark| core.lo <= mark.bracket.hi && mark.bracket.lo <= core.hi;
        let is_short = |mark: &&Landmark| mark.length() <= LONGEST;
        marks.iter().filter(is_inside).filter(is_short).min_by_key(|mark| mark.length()).cloned()
    };
    let from_digits = || {
        let values = by_digits(scale, &core);
        shortest(&Vec::from_iter(values.iter().filter_map(|x| Landmark::new(window, scale, x))))
    };
    // With free variables, an edge may be where the claim gets tight at their worst values.
    let at_weakest = |forecast: &Forecast| {
        let values = chart.values_as_written(&forecast.weakest_values(chart))?;
        let features = chart.features.iter().filter_map(|f| written_out(window, f, &values));
        shortest(&landmarks(chart, window, scale, &features.collect::<Vec<_>>()))
    };
    let found = [shortest(known), from_digits()].into_iter().flatten().min_by_key(Landmark::length);
    found.or_else(|| forecasts.into_iter().filter(|_| chart.freedom() > 0).find_map(at_weakest))
}

/// Short decimals, fractions, and their roots and logarithms, that lie in `core`.
fn by_digits(scale: &LineScale, core: &Bracket) -> Vec<Expr> {
    if core.hi.sign().is_lt() {
        let mirrored = Bracket { lo: -&core.hi, hi: -&core.lo };
        return by_digits(scale, &mirrored).into_iter().map(|value| -value).collect();
    }
    if core.lo.sign().is_le() {
        return vec![0.into()];
    }
    let mut found = vec![scale.rounded(&core.lo, SHORT_DECIMAL, Round::Up).into()];
    let fraction = |lo: Float, hi: Float| {
        let fraction = fraction_between(&lo, &hi).filter(|x| *x.numer() < 1_000_000)?;
        Some(short_decimal(&fraction).map_or_else(|| Expr::from(&fraction), Expr::from))
    };
    let ends = [&core.lo, &core.hi].map(|end| scale.float(end));
    let image =
        |change: fn(Float) -> Float| fraction(change(ends[0].clone()), change(ends[1].clone()));
    let ln = |x: Expr| x.apply(Function::Ln);
    found.extend(image(|x| x));
    found.extend(image(Float::square).map(|x| x.apply(Function::Sqrt)));
    found.extend(image(|x| x.clone().square() * x).map(|x| x.apply(Function::Cbrt)));
    found.extend(image(Float::exp).map(ln));
    found.extend(image(Float::exp2).map(|x| ln(x) / ln(2.into())));
    found
}
