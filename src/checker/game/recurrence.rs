//! The recurrence of greedy play, run in intervals on the budgets: `docs/format.md#iterate`.
//!
//! b₁ is Alice's first budget. Then bₙ₊₁ = 2 − bₙ^(1/r) for odd n, and bₙ₊₁ = 2λ − bₙ^r for even n.
//! Play ends on the first turn with bₙ < 0. Each map uses its argument once, so its
//! interval does not suffer from treating two copies of bₙ as independent.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rug::{Integer, Rational};

use crate::checker::interval::{Enclosure, Mpfr};
use crate::checker::language::play::is_alices;
use crate::checker::language::{Atom, Decimal, Expr, Name, Signs, Subject, Word};
use crate::checker::logic::{Facts, Scope, Work};

/// The expression for bₙ has n powers one inside the other. Up to this turn it is tested for a tie.
const TIE_TURNS: u64 = 24;

/// The turns from `lo` to `hi`, or all from `lo` on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turns {
    pub lo: Integer,
    pub hi: Option<Integer>,
}

impl Turns {
    /// Whether each turn of `other` is one of these.
    pub(super) fn contains(&self, other: &Self) -> bool {
        let ends_no_earlier = match (&self.hi, &other.hi) {
            (None, _) => true,
            (Some(_), None) => false,
            (Some(own), Some(others)) => others <= own,
        };
        self.lo <= other.lo && ends_no_earlier
    }

    /// Whether each of these turns comes before each turn of `other`.
    pub(super) fn is_before(&self, other: &Self) -> bool {
        self.hi.as_ref().is_some_and(|hi| *hi < other.lo)
    }
}

/// The budget after turn n is `income` − bₙ^`exponent`.
struct Rule {
    income: Expr,
    exponent: Expr,
}

impl Rule {
    fn after_turn(n: u64) -> Self {
        if is_alices(n) {
            Self { income: 2.into(), exponent: Expr::from(Name::Q) / Name::P }
        } else {
            Self { income: Expr::from(2) * Name::Lambda, exponent: Name::R.into() }
        }
    }
}

/// A [`Rule`] at one precision.
struct EnclosedRule {
    income: Enclosure,
    exponent: Enclosure,
    /// The exponent's exact value, if it is a fraction and this precision has a use for it.
    fraction: Option<Rational>,
}

/// The two maps from one budget to the next, at one precision.
pub struct Maps<'a> {
    pub mpfr: Mpfr,
    work: &'a Work,
    after_even: EnclosedRule,
    after_odd: EnclosedRule,
}

impl<'a> Maps<'a> {
    pub fn new(facts: &'a Facts, bits: u32) -> Option<Self> {
        let view = facts.at(bits);
        let mpfr = view.mpfr();
        let enclosed = |Rule { income, exponent }| {
            let fraction =
                if mpfr.prefers_exact_exponents() { view.exact(&exponent) } else { None };
            let income = view.enclose(&income).ok()?;
            let exponent = view.enclose(&exponent).ok()?;
            Some(EnclosedRule { income, exponent, fraction })
        };
        let after_even = enclosed(Rule::after_turn(2))?;
        let after_odd = enclosed(Rule::after_turn(1))?;
        Some(Self { mpfr, work: facts.work, after_even, after_odd })
    }

    /// bₙ₊₁ from bₙ. `None` unless bₙ is certainly not negative.
    fn next(&self, n: u64, budget: &Enclosure) -> Option<Enclosure> {
        let is_paid = self.work.spend(Work::price(self.mpfr.bits()));
        if !is_paid || !budget.signs().within(Signs::NONNEGATIVE) {
            return None;
        }
        let rule = if is_alices(n) { &self.after_odd } else { &self.after_even };
        let spent = match &rule.fraction {
            Some(fraction) => self.mpfr.pow_exact(budget, fraction),
            None => self.mpfr.pow(budget, &rule.exponent),
        };
        Some(self.mpfr.sub(&rule.income, &spent.ok()?))
    }

    /// What Alice's budget x gains in one round: g(x) = 2λ − (2 − x^(1/r))^r − x.
    /// `None` unless both players certainly can move.
    pub fn gain(&self, x: &Enclosure) -> Option<Enclosure> {
        let bazzas_budget = self.next(1, x)?;
        let alices_next = self.next(2, &bazzas_budget)?;
        Some(self.mpfr.sub(&alices_next, x))
    }
}

/// The recurrence from one first budget.
pub struct Recurrence<'a> {
    facts: &'a Facts<'a>,
    first: Expr,
    /// Whether algebra shows that bₙ = 0, for each n that has been asked. It is always asked at
    /// the first level, so once is enough.
    ties: RefCell<BTreeMap<u64, bool>>,
}

/// What to do about a budget whose interval holds 0 and other numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ties {
    /// Ask the normal form whether it is 0.
    Settle,
    /// Leave it. An endless game's budgets may shrink past any precision, and are no ties.
    Ignore,
}

/// The first budget of the orbit: the one whose largest move is `orbit.start`.
fn orbit_budget() -> Expr {
    Expr::from(Name::Start).pow(Name::P)
}

impl<'a> Recurrence<'a> {
    fn new(facts: &'a Facts<'a>, first: Expr) -> Self {
        Self { facts, first, ties: RefCell::default() }
    }

    /// From Alice's greedy move, for which her budget is λ.
    pub fn greedy(facts: &'a Facts<'a>) -> Self {
        Self::new(facts, Name::Lambda.into())
    }

    /// From the move `orbit.start`.
    pub fn orbit(facts: &'a Facts<'a>) -> Self {
        Self::new(facts, orbit_budget())
    }

    /// What is left to play after the cuts: the recurrence from the last of them, if there is one.
    pub fn after(&self, cuts: &[Decimal]) -> Self {
        let first = match cuts.last() {
            Some(cut) => cut.clone().into(),
            None => self.first.clone(),
        };
        Self::new(self.facts, first)
    }

    pub fn facts(&self) -> &'a Facts<'a> {
        self.facts
    }

    /// b₁.
    pub fn first(&self) -> &Expr {
        &self.first
    }

    /// The precisions to try, with these further numbers in play.
    pub fn levels(&self, numbers: &[Expr]) -> Vec<u32> {
        // Its value does not matter, only that it leads to the numerals of p, q and λ.
        let game = Expr::from(2) * Name::Lambda * Name::R;
        self.facts.levels(numbers.iter().chain([&self.first, &game])).collect()
    }

    /// Bounds on the last turn, from playing at most `turns` turns.
    ///
    /// It is no earlier than the first turn whose budget may be negative, and no later than the
    /// first whose budget certainly is. Without such a turn, the game may be endless.
    pub fn last_turn(&self, bits: u32, turns: u64) -> Turns {
        // The budgets of turns 1 to `survived` are certainly not negative.
        let mut survived = 0;
        for (n, budget) in (1..=turns).zip(self.budgets(bits, Ties::Settle)) {
            if budget.signs() == Signs::NEGATIVE {
                return Turns { lo: (survived + 1).into(), hi: Some(n.into()) };
            }
            if n == survived + 1 && budget.signs().within(Signs::NONNEGATIVE) {
                survived = n;
            }
            // Long after the first doubt, only more precision will help.
            if n > 2 * survived + TIE_TURNS {
                break;
            }
        }
        Turns { lo: (survived + 1).into(), hi: None }
    }

    /// Enclosures of Alice's moves sₖ = b₂ₖ₋₁^(1/p), for as long as she certainly makes them.
    pub fn moves(&self, bits: u32) -> impl Iterator<Item = Enclosure> {
        let view = self.facts.at(bits);
        let mpfr = view.mpfr();
        let root = Expr::from(1) / Name::P;
        let enclosed_root = view.enclose(&root);

        // In an endless game no budget is negative, whatever its interval says.
        let is_endless = self.first == orbit_budget()
            && self.facts.atoms().contains(&Atom::Is(Subject::Orbit, Word::Draw));
        let ties = if is_endless { Ties::Ignore } else { Ties::Settle };
        let is_legal =
            move |budget: &Enclosure| is_endless || budget.signs().within(Signs::NONNEGATIVE);

        let alices_budgets = self.budgets(bits, ties).take_while(is_legal).step_by(2);
        alices_budgets.map_while(move |budget| {
            if !self.facts.work.spend(Work::price(bits)) {
                return None;
            }
            let budget = mpfr.max(&budget, &mpfr.integer(0));
            view.power(&budget, &root, enclosed_root.as_ref().ok()?).ok()
        })
    }

    /// Enclosures of b₁, b₂, …, up to one that is certainly negative. Each holds its budget at
    /// the points in view where the game gets that far.
    fn budgets(&self, bits: u32, ties: Ties) -> impl Iterator<Item = Enclosure> {
        let maps = Maps::new(self.facts, bits);
        let mpfr = Mpfr::new(bits);
        // The second level costs less than algebra, so the first does without, unless it is the
        // last.
        let effort = self.facts.work.effort;
        let is_worth_algebra = bits > effort.first_bits() || bits >= effort.last_bits(0);
        let mut tries_algebra = ties == Ties::Settle && is_worth_algebra;

        let mut previous: Option<Enclosure> = None;
        (1..).map_while(move |n| {
            let mut budget = match &previous {
                None => self.facts.enclose(&self.first, bits).ok()?,
                Some(previous) if previous.signs() == Signs::NEGATIVE => return None,
                Some(previous) => {
                    // Where the game goes on, the previous budget was not negative.
                    let previous = mpfr.max(previous, &mpfr.integer(0));
                    maps.as_ref()?.next(n - 1, &previous)?
                }
            };
            if tries_algebra && budget.signs().certain().is_none() {
                if self.is_tie(n) {
                    budget = mpfr.integer(0);
                } else {
                    // Later budgets hold this one, so algebra would fail on them too.
                    tries_algebra = false;
                }
            }
            previous = Some(budget.clone());
            Some(budget)
        })
    }

    /// Whether the normal form shows that bₙ = 0, wherever the game gets that far.
    fn is_tie(&self, n: u64) -> bool {
        if n > TIE_TURNS {
            return false;
        }
        *self.ties.borrow_mut().entry(n).or_insert_with(|| {
            let mut budget = self.first.clone();
            for turn in 1..n {
                let Rule { income, exponent } = Rule::after_turn(turn);
                budget = income - budget.pow(exponent);
            }
            let view = self.facts.at(self.facts.work.effort.first_bits());
            view.exact(&budget).is_some_and(|value| value == 0)
        })
    }
}
