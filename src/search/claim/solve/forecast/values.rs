//! Values of the free variables that may serve at every point of a box: a counterexample, or an
//! example that meets the hypotheses.

use rug::Float;
use rug::float::Round;

use super::weakest::{Berth, Descent, Probe, between};
use super::{Fate, Forecast};
use crate::checker::Facts;
use crate::checker::language::Expr;
use crate::digits;
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::solve::chart::Chart;

/// The ways to write a value, the plainest first.
#[rustfmt::skip]
const ROUNDINGS: [Rounding; 16] = {
    use Rounding::{Constant, Relative};
    [
        Constant(1), Constant(2), Constant(3), Relative(1), Constant(4), Relative(2),
        Constant(6), Relative(3), Relative(4), Constant(9), Relative(6), Constant(12),
        Relative(9), Constant(16), Relative(12), Relative(16),
    ]
};
/// How many forecasts give values, beside the one in the middle.
const SOURCES: usize = 2;

/// How a value on a segment is written.
#[derive(Clone, Copy)]
pub enum Rounding {
    /// As a number with this many digits.
    Constant(u32),
    /// As a part of the way along the segment, so that it follows the segment's ends.
    Relative(u32),
}

/// Values that seem to show `fate` at the points of all the forecasts, simplest first. Each comes
/// with the values of all the variables at one of those points.
pub fn candidates<'a>(
    chart: &'a Chart,
    window: &'a Facts,
    fate: &'a Fate,
    forecasts: &'a [&Forecast],
) -> impl Iterator<Item = (Vec<Expr>, RoughPoint)> + 'a {
    // Where the claim only just fails, or the hypotheses only just hold, there is the least choice.
    let is_example = *fate == Fate::Holds;
    let room = |forecast: &Forecast| match forecast.examples.last() {
        Some(example) if is_example => example.hypotheses.margin,
        _ => -forecast.weakest.conclusion.margin,
    };
    let mut tightest = forecasts.to_vec();
    tightest.sort_by(|a, b| room(a).total_cmp(&room(b)));
    let mut sources: Vec<&Probe> = forecasts[forecasts.len() / 2].examples.iter().collect();
    for forecast in tightest.into_iter().take(SOURCES) {
        sources.extend(if is_example { forecast.examples.last() } else { Some(&forecast.weakest) });
    }

    let mut seen = Vec::new();
    let choices = ROUNDINGS.into_iter().flat_map(move |rounding| {
        Vec::from_iter(sources.iter().map(|source| formulas(chart, source, rounding)))
    });
    choices.filter_map(move |chosen| {
        if chosen.len() < chart.freedom() || seen.contains(&chosen) {
            return None;
        }
        seen.push(chosen.clone());
        let mut points = Vec::new();
        for forecast in forecasts {
            let descent = Descent { chart, work: window.work, origin: forecast.origin.clone() };
            let mut values = chosen.iter();
            let probe = descent.probe_with(|point, _| point.value(values.next()?));
            // Where the best choice is in doubt itself, doubles cannot rule this one out.
            let Probe { hypotheses, conclusion, .. } = forecast.weakest;
            let may_meet =
                probe.hypotheses.holds || !(probe.hypotheses.is_sure || hypotheses.is_sure);
            let may_fail = !probe.conclusion.holds
                || !(probe.conclusion.is_sure || conclusion.is_sure)
                || !probe.hypotheses.holds;
            if !may_meet || !(may_fail || is_example) {
                return None;
            }
            points.push(probe.point);
        }
        Some((chosen, points.swap_remove(points.len() / 2)))
    })
}

/// The value of each free variable of a probe, in terms of the variables before it.
pub fn formulas(chart: &Chart, probe: &Probe, rounding: Rounding) -> Vec<Expr> {
    let formula = |((name, places), berth): ((_, &[Expr]), &Berth)| match (*berth, rounding) {
        (Berth::At(index), _) => Some(places[index].clone()),
        (Berth::Between(..), Rounding::Constant(digits)) => {
            number(probe.point.get(name)?.middle(), digits)
        }
        (Berth::Between(from, to, part), Rounding::Relative(digits)) => {
            let place = |index: Option<usize>| index.map(|index| places[index].clone());
            Some(match (place(from), place(to)) {
                (Some(from), Some(to)) => {
                    let least = f64::from(10u32.pow(digits.min(9))).recip();
                    let least = least / f64::from(10u32.pow(digits.saturating_sub(9)));
                    let share = number(part.min(1.0 - part).max(least), digits)?;
                    let [near, far] = if part < 0.5 { [from, to] } else { [to, from] };
                    near.clone() + share * (far - near)
                }
                (Some(from), None) => from + number(between(Some(0.0), None, part), digits)?,
                (None, Some(to)) => to - number(-between(None, Some(0.0), part), digits)?,
                (None, None) => number(between(None, None, part), digits)?,
            })
        }
    };
    chart.free().zip(&probe.berths).map_while(formula).collect()
}

fn number(value: f64, digits: u32) -> Option<Expr> {
    digits::rounded(&Float::with_val(64, value), digits, Round::Nearest).map(Expr::from)
}
