//! Chooses the window: what the user left out, and decimals around what was asked for.

use rug::Float;
use rug::float::Round;

use super::NoMap;
use super::guesses::MapDoubles;
use crate::checker::Facts;
use crate::checker::format::general::GeneralMapQuery;
use crate::checker::format::map::{Extent, MapQuery, Range};
use crate::checker::format::{Bracket, Scaling, units};
use crate::checker::language::{Decimal, Expr, Name, Operator, Side};
use crate::digits::{self, magnitude};
use crate::limits::MAP_PLACES;

/// The digits to which an irrational end is known, beyond those that the ends of a range share.
const DIGITS: u32 = 12;
/// No more digits than this fit the limit, for a number near 1.
const MOST_DIGITS: u32 = MAP_PLACES as u32 - 10;

fn tenths(count: i64) -> Expr {
    Decimal::new(count, -1).into()
}

fn usual() -> Extent {
    Extent::Range(Range { from: tenths(2), to: 4.into() })
}

fn ends(extent: &Extent) -> [Expr; 2] {
    extent.ends().map(Expr::clone)
}

/// p, q and λ, with a choice for each that is not given. Ranges are filled in for λ, p and q, in
/// that order, until there are two with those among `others`. λ is `None` if it is to be a range.
fn chosen(
    given: [Option<Extent>; 3],
    others: &[Extent],
    facts: &Facts,
) -> (Extent, Extent, Option<Extent>) {
    let known = given.iter().flatten().chain(others);
    let mut ranges = known.filter(|extent| matches!(extent, Extent::Range(_))).count();
    let mut fix = |extent: Option<Extent>, value: Expr| {
        ranges += usize::from(extent.is_none());
        extent.or((ranges > 2).then_some(Extent::Fixed(value)))
    };
    let [p, q, lambda] = given;
    let (lambda, p, q) = (fix(lambda, tenths(9)), fix(p, 2.into()), fix(q, 2.into()));

    // A range of one exponent reaches to both sides of the other.
    let around = |other: &Extent, below: i32, above: i32| {
        let [from, to] = ends(other);
        short_range(facts, from / below, to * above).unwrap_or_else(usual)
    };
    let (p, q) = match (p, q) {
        (Some(p), Some(q)) => (p, q),
        (None, Some(q)) => (around(&q, 10, 2), q),
        (Some(p), None) => (p.clone(), around(&p, 2, 3)),
        (None, None) => (usual(), usual()),
    };
    (p, q, lambda)
}

/// The query with a choice for each of p, q and λ that is not given. The ends that are given must
/// be positive.
pub fn completed(given: [Option<Extent>; 3], mu: Expr, facts: &Facts) -> MapQuery {
    let (p, q, lambda) = chosen(given, &[], facts);
    let lambda = lambda.unwrap_or_else(|| {
        let ([p_from, p_to], [q_from, q_to]) = (ends(&p), ends(&q));
        let least = p_from / q_to;
        // L doubles with each unit of r, and soon leaves all else too small to see.
        let most = (p_to / q_from).binary(Operator::Min, least.clone() + 3);
        let thresholds = [least, most].into_iter().flat_map(|r| {
            let unit = Scaling::new(&mu).lambda_factor_at(r.clone());
            [unit.clone() * Expr::from(2).pow(r - 1), unit]
        });
        let extreme = |operator| thresholds.clone().reduce(|a, b| a.binary(operator, b));
        let range = extreme(Operator::Min).zip(extreme(Operator::Max));
        range
            .and_then(|(lo, hi)| short_range(facts, lo * tenths(8), hi * tenths(12)))
            .unwrap_or_else(usual)
    });
    MapQuery { p, q, lambda, mu }
}

/// The same for general games, with these extents of α and β.
pub fn completed_with_rules(
    given: [Option<Extent>; 3],
    mu: Expr,
    growths: [Extent; 2],
    first: Side,
    facts: &Facts,
) -> GeneralMapQuery {
    let (p, q, lambda) = chosen(given, &growths, facts);
    let [alpha, beta] = growths;
    let is_left_out = lambda.is_none();
    let lambda = lambda.unwrap_or_else(usual);
    let mut query = GeneralMapQuery { p, q, lambda, mu, alpha, beta, first };
    if is_left_out && let Some(range) = around_thresholds(&query, facts) {
        query.lambda = range;
    }
    query
}

/// A range of λ that shows the thresholds along the query's other range.
fn around_thresholds(query: &GeneralMapQuery, facts: &Facts) -> Option<Extent> {
    let names = GeneralMapQuery::names();
    let other = query.axes()?.into_iter().find(|&place| names[place] != Name::Lambda)?;
    let thresholds = MapDoubles::new(query, facts).thresholds(other);
    let (least, greatest) = (thresholds.first()?, thresholds.last()?);
    // They grow exponentially, and the greatest would leave all else too small to see.
    let most = greatest.min(4.0 * thresholds[thresholds.len() / 2]);
    let decimal = |x: f64| digits::rounded(&Float::with_val(53, x), 3, Round::Nearest);
    short_range(facts, decimal(0.8 * least)?.into(), decimal(1.2 * most)?.into())
}

/// The range rounded outward to a digit or two, if that is well within the limit.
fn short_range(facts: &Facts, from: Expr, to: Expr) -> Option<Extent> {
    let (from, to) = (digits::enclose(facts, &from, 1)?.lo, digits::enclose(facts, &to, 2)?.hi);
    let places = i64::from(MOST_DIGITS);
    (Decimal::new(1, -places) < from && to < Decimal::new(1, places))
        .then(|| Extent::Range(Range { from: from.into(), to: to.into() }))
}

/// Decimals around each extent. A value that is itself a decimal stays as it is.
pub(super) fn rounded<const N: usize>(
    names: &[Name; N],
    extents: [&Extent; N],
    facts: &Facts,
) -> Result<[Bracket; N], NoMap> {
    let shared_digits = |extent: &Extent| match extent {
        Extent::Fixed(_) => Some(0),
        Extent::Range(Range { from, to }) => u32::try_from(magnitude(
            &digits::enclose(facts, &(to.clone() / (to.clone() - from)), 2)?.hi,
        ))
        .ok(),
    };
    let mut wanted = DIGITS;
    for (name, extent) in names.iter().zip(extents) {
        let shared = shared_digits(extent)
            .filter(|&shared| shared < MOST_DIGITS)
            .ok_or(NoMap::Places(name.clone()))?;
        wanted = wanted.max(DIGITS + shared);
    }
    let side = |(name, extent): (&Name, &Extent)| {
        let [from, to] = extent.ends().map(|end| bracket(facts, end, wanted));
        let side = from.zip(to).map(|(from, to)| Bracket { lo: from.lo, hi: to.hi });
        let may_start_at =
            |lo: &Decimal| if name.is_rule() { lo.sign().is_ge() } else { lo.sign().is_gt() };
        side.filter(|side| may_start_at(&side.lo) && fits(side)).ok_or(NoMap::Places(name.clone()))
    };
    let sides: Vec<_> = names.iter().zip(extents).map(side).collect::<Result<_, _>>()?;
    Ok(sides.try_into().expect("there is a side for each name"))
}

fn fits(bracket: &Bracket) -> bool {
    units(&bracket.lo).is_ok() && units(&bracket.hi).is_ok()
}

fn bracket(facts: &Facts, value: &Expr, wanted: u32) -> Option<Bracket> {
    let finest = digits::enclose(facts, value, MOST_DIGITS)?;
    if finest.lo == finest.hi && fits(&finest) {
        return Some(finest);
    }
    // A bracket of λ that reaches 1 would leave half of the greedy map undecided.
    let one = Decimal::new(1, 0);
    let tries = std::iter::successors(Some(wanted), |digits| {
        Some(2 * digits).filter(|&more| more < MOST_DIGITS)
    });
    let mut brackets = tries.filter_map(|digits| digits::enclose(facts, value, digits));
    brackets
        .find(|bracket| one < bracket.lo || bracket.hi < one)
        .or_else(|| digits::enclose(facts, value, wanted))
}
