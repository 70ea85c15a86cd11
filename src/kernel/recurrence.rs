//! The recurrence, run in intervals on the players' budgets.
//!
//! b₁ is Alice's first budget, bₙ₊₁ = 2 − bₙ^(1/r) for odd n, and bₙ₊₁ = 2λ − bₙ^r
//! for even n. Play ends on the first turn with bₙ < 0. Each map is monotone
//! and uses its argument once, so an enclosure does not blow up.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rug::float::Round;
use rug::{Integer, Rational};

use super::enclose::Scope;
use super::{Facts, Work};
use crate::exact::{Decimal, Expr, Name, Signs};
use crate::interval::{Arithmetic, Enclosure, Mpfr};
use crate::limits;

/// Budgets up to this turn are small enough expressions to test for a tie.
const TIE_TURNS: u64 = 24;

/// Bounds on the last turn. There may be no upper bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turns {
    pub lo: Integer,
    pub hi: Option<Integer>,
}

/// The budget after turn n is `income` − bₙ^`exponent`.
fn rule(n: u64) -> (Expr, Expr) {
    match n % 2 {
        1 => (2.into(), Expr::from(Name::Q) / Name::P),
        _ => (Expr::from(2) * Name::Lambda, Name::R.into()),
    }
}

/// The recurrence from one first budget.
pub struct Recurrence<'a> {
    facts: &'a Facts<'a>,
    first: Expr,
    /// Whether bₙ is exactly 0, for each n that has been asked.
    ties: RefCell<BTreeMap<u64, bool>>,
}

/// The two maps, at one precision.
pub struct Maps<'a> {
    pub tier: Mpfr,
    work: &'a Work,
    /// For even and for odd turns: the income, the exponent, and the exponent exactly.
    rules: [(Enclosure, Enclosure, Option<Rational>); 2],
}

impl<'a> Maps<'a> {
    pub fn new(facts: &'a Facts, bits: u32) -> Option<Self> {
        let view = facts.at(bits);
        let read = |n| {
            let (income, exponent) = rule(n);
            let exact = view.tier().prefers_exact_exponents().then(|| view.exact(&exponent)).flatten();
            Some((view.enclose(&income).ok()?, view.enclose(&exponent).ok()?, exact))
        };
        Some(Self { tier: view.tier(), work: facts.work, rules: [read(0)?, read(1)?] })
    }

    /// The budget after turn n, from one that is certainly not negative.
    pub fn next(&self, n: u64, budget: &Enclosure) -> Option<Enclosure> {
        let (income, exponent, exact) = &self.rules[(n % 2) as usize];
        if !self.work.spend(Work::price(self.tier.bits())) || !self.tier.signs(budget).within(Signs::NONNEGATIVE) {
            return None;
        }
        let spent = exact.as_ref().map_or_else(|| self.tier.pow(budget, exponent), |y| self.tier.pow_exact(budget, y));
        Some(self.tier.sub(income, &spent.ok()?))
    }

    /// What Alice's budget x gains in one round: 2λ − φ(x^(1/p)).
    pub fn gain(&self, x: &Enclosure) -> Option<Enclosure> {
        Some(self.tier.sub(&self.next(2, &self.next(1, x)?)?, x))
    }

    /// Bounds on the turns that Alice's budget needs to pass from each point to the next, summed.
    ///
    /// The gain is monotone on each side of 1, so on a piece it lies in the hull
    /// G of its values at the ends and, if that is inside, at 1. A round is an
    /// increasing map, so the piece takes between ⌊length/G⌋ and ⌈length/G⌉ rounds.
    fn crossing(&self, points: &[Enclosure]) -> Option<(Integer, Integer)> {
        let (tier, one) = (self.tier, self.tier.integer(1));
        let (mut fewest, mut most) = (Integer::ZERO, Integer::ZERO);
        let mut before = self.gain(&points[0])?;
        for piece in points.windows(2) {
            let after = self.gain(&piece[1])?;
            let mut gain = tier.hull(&before, &after);
            if !tier.signs(&tier.sub(&tier.hull(&piece[0], &piece[1]), &one)).within(Signs::NONZERO) {
                gain = tier.hull(&gain, &self.gain(&one)?);
            }
            let rounds = tier.div(&tier.sub(&piece[1], &piece[0]), &gain).ok()?;
            let writable = rounds.hi().get_exp().is_some_and(|bits| bits < 3 * limits::NUMERAL_DIGITS as i32);
            if tier.signs(&rounds) != Signs::POSITIVE || !writable {
                return None;
            }
            fewest += rounds.lo().to_integer_round(Round::Down)?.0;
            most += rounds.hi().to_integer_round(Round::Up)?.0;
            before = after;
        }
        Some((2 * fewest, 2 * most))
    }
}

impl<'a> Recurrence<'a> {
    pub fn new(facts: &'a Facts<'a>, first: Expr) -> Self {
        Self { facts, first, ties: RefCell::default() }
    }

    /// From Alice's greedy move.
    pub fn greedy(facts: &'a Facts<'a>) -> Self {
        Self::new(facts, Name::Lambda.into())
    }

    /// From `orbit.start`.
    pub fn orbit(facts: &'a Facts<'a>) -> Self {
        Self::new(facts, Expr::from(Name::Start).pow(Name::P))
    }

    pub fn first(&self) -> &Expr {
        &self.first
    }

    /// The precisions to try, with these further numbers in play.
    pub fn ladder(&self, numbers: &[Expr]) -> Vec<u32> {
        let game = rule(0).0 * Name::R;
        self.facts.ladder(numbers.iter().chain([&self.first, &game])).collect()
    }

    /// Whether exact algebra shows that bₙ = 0, if the game gets that far.
    fn is_tie(&self, n: u64) -> bool {
        let tie = || {
            let budget = (1..n).fold(self.first.clone(), |budget, n| {
                let (income, exponent) = rule(n);
                income - budget.pow(exponent)
            });
            self.facts.at(self.facts.work.effort.first_bits()).exact(&budget).is_some_and(|budget| budget == 0)
        };
        n <= TIE_TURNS && *self.ties.borrow_mut().entry(n).or_insert_with(tie)
    }

    /// Enclosures of b₁, b₂, …, each valid if the game gets that far, up to one that is certainly negative.
    pub fn budgets(&self, bits: u32, ties: Ties) -> impl Iterator<Item = Enclosure> {
        let maps = Maps::new(self.facts, bits);
        let tier = Mpfr::new(bits);
        let mut last: Option<Enclosure> = None;
        // More bits cost less than algebra does, and once that fails it would fail on the later budgets too.
        let effort = self.facts.work.effort;
        let mut settles = ties == Ties::Settle && (bits > effort.first_bits() || bits >= effort.last_bits(0));
        (1..).map_while(move |n| {
            let mut budget = match &last {
                None => self.facts.enclose(&self.first, bits).ok()?,
                Some(last) if tier.signs(last) == Signs::NEGATIVE => return None,
                Some(last) => maps.as_ref()?.next(n - 1, &tier.max(last, &tier.integer(0)))?,
            };
            if settles && tier.signs(&budget).certain().is_none() {
                settles = self.is_tie(n);
                budget = if settles { tier.integer(0) } else { budget };
            }
            Some(last.insert(budget).clone())
        })
    }

    /// Bounds on the last turn, from playing at most `turns` turns.
    fn played(&self, bits: u32, turns: u64) -> Turns {
        let tier = Mpfr::new(bits);
        let (mut survived, mut certain) = (0, true);
        for (n, budget) in (1..=turns).zip(self.budgets(bits, Ties::Settle)) {
            let signs = tier.signs(&budget);
            certain &= signs.within(Signs::NONNEGATIVE);
            survived += u64::from(certain);
            if signs == Signs::NEGATIVE {
                return Turns { lo: (survived + 1).into(), hi: Some(n.into()) };
            }
            // Long after the first doubt, only more precision will help.
            if n > 2 * survived + TIE_TURNS {
                break;
            }
        }
        Turns { lo: (survived + 1).into(), hi: None }
    }

    /// Bounds on the last turn: across the cuts by estimate, and from there by playing at most `turns` turns.
    pub fn last_turn(&self, cuts: &[Decimal], bits: u32, turns: impl FnOnce(&Integer) -> u64) -> Option<Turns> {
        let Some(last) = cuts.last() else {
            let turns = turns(&Integer::ZERO);
            #[cfg(hardware_tier)]
            if let Some(end) = self.in_hardware(bits, turns) {
                return Some(Turns { lo: end.into(), hi: (end <= turns).then(|| end.into()) });
            }
            return Some(self.played(bits, turns));
        };
        let maps = Maps::new(self.facts, bits)?;
        let start = self.facts.enclose(&self.first, bits).ok()?;
        let points: Vec<_> = [start].into_iter().chain(cuts.iter().map(|cut| maps.tier.decimal(cut))).collect();
        let (fewest, most) = maps.crossing(&points)?;
        let rest = Self::new(self.facts, last.clone().into()).played(bits, turns(&most));
        Some(Turns { lo: fewest + rest.lo, hi: rest.hi.map(|hi| most + hi) })
    }

    #[cfg(hardware_tier)]
    fn in_hardware(&self, bits: u32, turns: u64) -> Option<u64> {
        let effort = self.facts.work.effort;
        (effort.uses_hardware() && bits == effort.first_bits()).then_some(())?;
        let read = |expr: Expr| Some(crate::interval::Hardware.enclosing(&self.facts.enclose(&expr, bits).ok()?));
        hardware_end(
            &read(self.first.clone() - 1)?,
            &read(Expr::from(Name::Lambda) - 1)?,
            &read(Name::R.into())?,
            turns,
        )
    }
}

/// What to do about a budget whose interval holds 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ties {
    Settle,
    /// For an endless game, whose budgets may shrink past any precision.
    Ignore,
}

#[cfg(hardware_tier)]
type Double = <crate::interval::Hardware as Arithmetic>::Interval;

/// The exact last turn, or `turns` + 1 if the game goes on that long, if doubles can tell. It takes
/// b₁ − 1 and λ − 1 and follows bₙ − 1, which keeps its digits where play is slow.
#[cfg(hardware_tier)]
pub(super) fn hardware_end(first: &Double, excess: &Double, r: &Double, turns: u64) -> Option<u64> {
    let tier = crate::interval::Hardware;
    let one = tier.integer(1);
    let rules = [(tier.add(excess, excess), *r), (tier.integer(0), tier.div(&one, r).ok()?)];
    let mut offset = *first;
    for n in 1..=turns {
        match tier.signs(&tier.add(&offset, &one)) {
            Signs::NEGATIVE => return Some(n),
            Signs::POSITIVE => {}
            _ => return None,
        }
        let (income, exponent) = &rules[(n % 2) as usize];
        offset = tier.sub(income, &tier.exp_m1(&tier.mul(exponent, &tier.ln_1p(&offset).ok()?)));
    }
    Some(turns + 1)
}
