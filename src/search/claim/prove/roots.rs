//! Numerical brackets of s₋ and s₊ over a box, for goals that the shape of φ does not settle.

use rug::Float;
use rug::float::Round;

use super::cells::RootLevel;
use super::quick;
use super::shape::phi;
use crate::checker::Facts;
use crate::checker::interval::Enclosure;
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation, Signs};
use crate::digits;
use crate::search::claim::context::{Chain, Trial, domain_end, parts};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::numeric::simple::decimal_between;

/// The most steps of the secant method.
const SECANTS: usize = 16;
/// The work for a hypothesis of a theorem that comparing does not show, on one box among many.
const SIDE_CONDITION: u64 = 2_000;

/// The fixed points that `atoms` mention and that have no closed form among the facts.
pub fn open_roots<'t>(facts: &Facts, atoms: impl IntoIterator<Item = &'t Atom>) -> Vec<Expr> {
    let is_open = |part: &&Expr| match part {
        Expr::Name(name) if facts.meaning(name).is_some() => false,
        _ => RootLevel::of(part).is_some(),
    };
    let parts = parts(facts, atoms.into_iter().flat_map(Atom::expressions));
    parts.into_iter().filter(is_open).cloned().collect()
}

/// How the bounds on a fixed point are found.
#[derive(Clone, Copy)]
pub enum Narrowing {
    /// By this many halvings, which give short numbers.
    Halvings(u32),
    /// By secants from a guess in doubles, nearly as tight as the ranges of the facts allow.
    Secants,
    /// The same, to the last digits that the precision has.
    Tightly,
}

/// Adds bounds on `root` that hold throughout the facts.
pub fn bracket(chain: &mut Chain, root: &Expr, narrowing: Narrowing) -> Option<()> {
    let facts = &chain.facts;
    let hill = facts.holds(&Atom::compare(Name::P, Relation::Less, Name::Q));
    let level = RootLevel::of(root)?;
    let lower = *root == level.roots()[0];
    let (halvings, bits) = match narrowing {
        Narrowing::Halvings(halvings) => (halvings, facts.bits(&[]).max(2 * halvings + 64)),
        _ => (facts.bits(&[]) / 4, facts.bits(&[])),
    };
    let end = facts.enclose(&domain_end(), bits).ok()?;
    let [zero, one] = [0, 1].map(|n| Float::with_val(bits, n));
    let [start, stop] = if lower { [zero, one] } else { [one, end.hi().clone()] };
    let before = if hill == lower { Signs::NEGATIVE } else { Signs::POSITIVE };

    let guess = match narrowing {
        Narrowing::Halvings(_) => None,
        _ => {
            let whole = RoughPoint::of_ranges(facts, &Atom::compare(root, Relation::Equal, 0))?;
            facts.work.spend(whole.price(&Atom::compare(root, Relation::Equal, 0)));
            // Intervals will not show it defined, if doubles do not.
            Some(whole.value(root)?)
        }
    };
    let approach = |near: &Float, far: &Float, side, guess: Option<f64>| {
        let side = RootSide { facts, level: &level, signs: side, bits };
        (guess.and_then(|guess| side.by_secants(near, far, guess, narrowing)))
            .or_else(|| side.by_halving(near.clone(), far.clone(), halvings))
    };
    let lo = approach(&start, &stop, before, guess.map(|guess| guess.lo));
    let lo = lo.unwrap_or(Decimal::new((!lower).into(), 0));
    let hi = approach(&stop, &start, -before, guess.map(|guess| guess.hi)).map(Expr::from);
    let (theorem, hi) = match (lower, hill, hi) {
        (true, true, hi) => ("s_minus_hill", hi.unwrap_or_else(|| 1.into())),
        (true, false, hi) => ("s_minus_valley", hi.unwrap_or_else(|| 1.into())),
        (false, true, Some(hi)) => ("s_plus_hill", hi),
        (false, false, Some(hi)) => ("s_plus_valley", hi),
        (false, true, None) => ("s_plus_hill_edge", domain_end()),
        (false, false, None) => ("s_plus_valley_edge", domain_end()),
    };
    let lo = Expr::from(lo);
    let with = [vec![("lo", &lo), ("hi", &hi)], level.with()].concat();
    match narrowing {
        Narrowing::Halvings(_) => chain.cite(theorem, &with, &quick),
        _ => chain.cite(theorem, &with, &|facts, goal| {
            facts.within(SIDE_CONDITION, |facts| quick(facts, goal))
        }),
    }
}

/// One side of a fixed point, on which φ − 2λ has these signs.
struct RootSide<'a> {
    facts: &'a Facts<'a>,
    level: &'a RootLevel,
    signs: Signs,
    bits: u32,
}

impl RootSide<'_> {
    fn gap(&self, s: &Decimal) -> Option<Enclosure> {
        let gap = phi(&s.clone().into()) - Expr::from(2) * self.level.value();
        self.facts.enclose(&gap, self.bits).ok()
    }

    fn holds(&self, s: &Decimal) -> bool {
        self.gap(s).is_some_and(|gap| gap.signs() == self.signs)
    }

    /// The last point found that is certainly on this side, seen from `near`.
    fn by_halving(&self, mut near: Float, mut far: Float, halvings: u32) -> Option<Decimal> {
        let mut found = None;
        for _ in 0..halvings {
            let step: Float = Float::with_val(self.bits, &far - &near) * 0.4;
            let (a, b) = (near.clone() + &step, far.clone() - &step);
            let Some(s) = decimal_between(&a.clone().min(&b), &a.max(&b)) else { break };
            let Ok(value) = self.facts.enclose(&s.clone().into(), self.bits) else { break };
            if self.holds(&s) {
                (near, found) = (value.lo().clone(), Some(s));
            } else {
                far = value.lo().clone();
            }
        }
        found
    }

    /// A point on this side that is about as far from `near` as intervals allow.
    fn by_secants(
        &self,
        near: &Float,
        far: &Float,
        guess: f64,
        narrowing: Narrowing,
    ) -> Option<Decimal> {
        let digits = digits::digits_for(self.bits);
        // The end of the interval that reaches 0 first, and the interval's width.
        let height = |s: &Float| {
            let is_inside = (near < s) == (s < far);
            let gap =
                self.gap(&digits::rounded(s, digits, Round::Nearest).filter(|_| is_inside)?)?;
            let end = if self.signs == Signs::POSITIVE { gap.lo() } else { gap.hi() };
            Some((end.clone(), gap.width()))
        };
        let mut s = Float::with_val(self.bits, guess);
        let mut last = s.clone() + (near.clone() - &s) * 1e-7;
        let mut last_height = height(&last)?.0;
        for _ in 0..SECANTS {
            let (now, width) = height(&s)?;
            let run = (s.clone() - &last) / (now.clone() - &last_height);
            let step = now.clone() * &run;
            let mut slack = s.clone() >> (self.bits * 3 / 4);
            if matches!(narrowing, Narrowing::Secants) {
                slack.max_mut(&((width * run).abs() >> 5u32));
            }
            (last, last_height) = (s.clone(), now);
            s -= &step;
            if step.abs() < slack {
                let back = if near < far { -slack } else { slack };
                let (a, b) = (s.clone() + &back, s + back * 3u8);
                let found = decimal_between(&a.clone().min(&b), &a.max(&b))?;
                let is_inside =
                    found.sign().is_gt() && (*near != 1 || (found > 1.into()) == (near < far));
                return Some(found).filter(|found| is_inside && self.holds(found));
            }
        }
        None
    }
}
