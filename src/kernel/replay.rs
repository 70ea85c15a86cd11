//! The step `replay`: a game under the real rules, one move at a time.
//!
//! Each budget is kept twice: as an interval, and as an expression for the normal form, should the
//! interval not show a sign. The largest move uses up a budget, so both start afresh after it.

use std::collections::BTreeMap;

use rug::Rational;

use super::enclose::Scope;
use super::facts::View;
use super::steps::Shown;
use super::{Facts, Failure, Truth, Work};
use crate::exact::play::{Move, Next, Play};
use crate::exact::{Atom, Decimal, Expr, Name, Relation, Signs};
use crate::interval::{Arithmetic, Enclosure, Mpfr, Undefined};

/// A budget with this many largest moves nested in it has no expression.
const DEEPEST: u32 = 24;
/// A budget with at most this many is looked at for being a fraction before it is used up.
const SHALLOW: u32 = 2;

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The mover has no legal move at all.
    Stuck,
    /// This one is undefined, negative or too large.
    Illegal,
    /// This precision cannot tell.
    Unsure,
}

/// A number: an interval that holds it, and perhaps an expression that equals it.
#[derive(Clone, Debug)]
pub struct Amount {
    pub value: Enclosure,
    pub exact: Option<Expr>,
}

/// One player's budget on turn n is income · (n − `since`) − `spent`.
#[derive(Clone)]
struct Account {
    since: u64,
    spent: Enclosure,
    /// The terms of `spent`, with their multiplicities. They are all there if `depth` < [`DEEPEST`].
    terms: BTreeMap<Expr, u64>,
    depth: u32,
}

/// The state of a game in which every move so far was legal.
#[derive(Clone)]
pub struct Position {
    turn: u64,
    /// Indexed by the parity of the turn: Bazza's, then Alice's.
    accounts: [Account; 2],
    /// Whether each of the last three moves, oldest first, used up its budget.
    largest: [bool; 3],
}

impl Position {
    /// The turn that is next.
    pub fn turn(&self) -> u64 {
        self.turn
    }

    /// The budget for `turn` if no more is spent, as an expression.
    pub fn exact_budget(&self, turn: u64) -> Option<Expr> {
        let account = &self.accounts[side(turn)];
        let terms = (account.depth < DEEPEST).then_some(&account.terms)?;
        let terms: Vec<_> = terms.iter().map(|(term, &count)| whole(count) * term).collect();
        Some(income(turn) * whole(turn - account.since) - sum(&terms))
    }
}

fn side(turn: u64) -> usize {
    (turn % 2) as usize
}

fn income(turn: u64) -> Expr {
    if turn % 2 == 1 { Name::Lambda.into() } else { 1.into() }
}

fn exponent(turn: u64) -> Expr {
    if turn % 2 == 1 { Name::P.into() } else { Name::Q.into() }
}

fn whole(n: u64) -> Expr {
    Decimal::from(n).into()
}

/// As a balanced tree, so that a long sum is not a deep one.
fn sum(terms: &[Expr]) -> Expr {
    match terms {
        [] => 0.into(),
        [term] => term.clone(),
        _ => sum(&terms[..terms.len() / 2]) + sum(&terms[terms.len() / 2..]),
    }
}

/// An exponent: as written, enclosed, and as a fraction if it is one.
struct Exponent(Expr, Enclosure, Option<Rational>);

/// One side's income, its exponent e, 1/e, and the other side's exponent over e.
struct Terms {
    income: Enclosure,
    cost: Exponent,
    root: Exponent,
    across: Exponent,
}

/// The rules of one game, at one precision.
pub struct Referee<'a> {
    view: View<'a>,
    work: &'a Work,
    sides: [Terms; 2],
    /// Whether p = q, and whether λ = L.
    level: Truth,
    threshold: Truth,
}

impl<'a> Referee<'a> {
    pub fn new(facts: &'a Facts, bits: u32) -> Option<Self> {
        let view = facts.at(bits);
        let read = |y: Expr| Some(Exponent(y.clone(), view.enclose(&y).ok()?, view.exact(&y)));
        let terms = |n| {
            let (root, across) = (read(Expr::from(1) / exponent(n))?, read(exponent(n + 1) / exponent(n))?);
            Some(Terms { income: view.enclose(&income(n)).ok()?, cost: read(exponent(n))?, root, across })
        };
        let sides = [terms(0)?, terms(1)?];
        let equal = |a: Name, b: Name| facts.compare(&Atom::compare(a, Relation::Equal, b));
        let (level, threshold) = (equal(Name::P, Name::Q), equal(Name::Lambda, Name::L));
        Some(Self { view, work: facts.work, sides, level, threshold })
    }

    pub fn tier(&self) -> Mpfr {
        self.view.tier()
    }

    pub fn opening(&self) -> Position {
        Position { turn: 1, accounts: [self.account(0), self.account(0)], largest: [true; 3] }
    }

    fn account(&self, since: u64) -> Account {
        Account { since, spent: self.tier().integer(0), terms: BTreeMap::new(), depth: 0 }
    }

    fn earned(&self, turn: u64, turns: u64) -> Enclosure {
        self.tier().mul(&self.sides[side(turn)].income, &self.tier().decimal(&turns.into()))
    }

    /// The budget for `turn`, this one or the next, if no more is spent.
    pub fn budget(&self, position: &Position, turn: u64) -> Enclosure {
        let account = &position.accounts[side(turn)];
        self.tier().sub(&self.earned(turn, turn - account.since), &account.spent)
    }

    /// Whether a number is at least 0. `exact` is asked for only if the interval does not tell.
    fn nonnegative(&self, value: &Enclosure, exact: impl FnOnce() -> Option<Expr>) -> Result<bool, Halt> {
        match value.signs() {
            Signs::NEGATIVE => Ok(false),
            signs if signs.within(Signs::NONNEGATIVE) => Ok(true),
            _ => exact().and_then(|x| self.view.exact(&x)).map(|x| x >= 0).ok_or(Halt::Unsure),
        }
    }

    /// Whether a ≤ b.
    pub fn at_most(&self, a: &Amount, b: &Amount) -> Result<bool, Halt> {
        self.nonnegative(&self.tier().sub(&b.value, &a.value), || Some(b.exact.clone()? - a.exact.clone()?))
    }

    pub fn amount(&self, x: &Expr) -> Result<Amount, Halt> {
        match self.view.enclose(x) {
            Ok(value) => Ok(Amount { value, exact: Some(x.clone()) }),
            Err(Undefined::Certainly(_)) => Err(Halt::Illegal),
            Err(Undefined::Perhaps) => Err(Halt::Unsure),
        }
    }

    /// x^y, for x ≥ 0.
    fn power(&self, x: &Amount, Exponent(written, y, fraction): &Exponent) -> Result<Amount, Halt> {
        // An interval that reaches 0 has no significant digits to keep.
        let tier = if *x.value.lo() > 0 { self.tier() } else { Mpfr::new(64) };
        self.work.spend(Work::price(tier.bits())).then_some(()).ok_or(Halt::Unsure)?;
        let base = tier.max(&x.value, &tier.integer(0));
        let value = fraction.as_ref().map_or_else(|| tier.pow(&base, y), |y| tier.pow_exact(&base, y));
        Ok(Amount { value: value.or(Err(Halt::Unsure))?, exact: x.exact.clone().map(|x| x.pow(written)) })
    }

    /// `Ok` if the mover has a legal move.
    pub fn can_move(&self, position: &Position) -> Result<(), Halt> {
        // The opponent used up a budget three turns ago, so has just spent at most two turns' income.
        // At λ = L that costs the mover at most two turns' income, and the mover has just that.
        let covered = self.threshold == Truth::True && position.largest[..2] == [true, true];
        let turn = position.turn;
        let able = covered || self.nonnegative(&self.budget(position, turn), || position.exact_budget(turn))?;
        able.then_some(()).ok_or(Halt::Stuck)
    }

    /// Makes a move and gives its size. After an error the position is as it was.
    pub fn play(&self, position: &mut Position, played: &Move) -> Result<Amount, Halt> {
        self.can_move(position)?;
        let size = match played {
            Move::Largest => self.use_up(position)?,
            Move::Exactly(x) => self.spend(position, self.amount(x)?)?,
        };
        position.turn += 1;
        position.largest = [position.largest[1], position.largest[2], *played == Move::Largest];
        Ok(size)
    }

    fn spend(&self, position: &mut Position, x: Amount) -> Result<Amount, Halt> {
        let turn = position.turn;
        self.nonnegative(&x.value, || x.exact.clone())?.then_some(()).ok_or(Halt::Illegal)?;
        let costs = [self.power(&x, &self.sides[0].cost)?, self.power(&x, &self.sides[1].cost)?];
        let own = &costs[side(turn)];
        let left = self.tier().sub(&self.budget(position, turn), &own.value);
        let legal = self.nonnegative(&left, || Some(position.exact_budget(turn)? - own.exact.clone()?))?;
        legal.then_some(()).ok_or(Halt::Illegal)?;
        position.accounts.iter_mut().zip(costs).for_each(|(account, cost)| self.charge(account, cost, 0));
        Ok(x)
    }

    fn use_up(&self, position: &mut Position) -> Result<Amount, Halt> {
        let (turn, terms) = (position.turn, &self.sides[side(position.turn)]);
        let mut budget = Amount { value: self.budget(position, turn), exact: position.exact_budget(turn) };
        let mut depth = position.accounts[side(turn)].depth;
        if depth <= SHALLOW || budget.value.signs() != Signs::POSITIVE {
            match budget.exact.as_ref().and_then(|budget| self.view.exact(budget)) {
                Some(fraction) => {
                    budget = Amount { value: self.tier().rational(&fraction), exact: Some((&fraction).into()) };
                    depth = 0;
                }
                // Later budgets hold this one, so algebra would fail on them too, and at a greater cost.
                None if depth > SHALLOW => depth = DEEPEST,
                None => {}
            }
        }
        let (size, cost) = (self.power(&budget, &terms.root)?, self.power(&budget, &terms.across)?);
        position.accounts[side(turn)] = self.account(turn);
        let other = &mut position.accounts[side(turn + 1)];
        if self.level == Truth::True {
            // Both players' sums are the same, and it is now all that the mover has ever earned.
            *other =
                Account { since: 0, spent: self.earned(turn, turn), terms: [(income(turn), turn)].into(), depth: 0 };
        } else {
            self.charge(other, cost, depth + 1);
        }
        Ok(size)
    }

    fn charge(&self, account: &mut Account, cost: Amount, depth: u32) {
        account.spent = self.tier().add(&account.spent, &cost.value);
        account.depth = account.depth.max(depth);
        match cost.exact {
            Some(term) if account.depth < DEEPEST => *account.terms.entry(term).or_default() += 1,
            _ => account.depth = DEEPEST,
        }
    }

    /// What is false in `play`, if anything.
    fn fault(&self, play: &Play) -> Result<Option<String>, Halt> {
        let mut position = self.opening();
        for ((played, [lo, hi]), turn) in play.moves.iter().zip(1..) {
            let size = match self.play(&mut position, played) {
                Err(Halt::Stuck) => return Ok(Some(format!("turn {turn} has no legal move"))),
                Err(Halt::Illegal) => return Ok(Some(format!("move {turn} is illegal"))),
                size => size?,
            };
            if !(self.at_most(&self.amount(lo)?, &size)? && self.at_most(&size, &self.amount(hi)?)?) {
                return Ok(Some(format!("move {turn} lies outside its bracket")));
            }
        }
        Ok(match (play.next, self.can_move(&position)) {
            (Next::Unstated, _) | (Next::CanMove, Ok(())) | (Next::Stuck, Err(Halt::Stuck)) => None,
            (Next::CanMove, Err(Halt::Stuck)) => Some(format!("turn {} has no legal move", position.turn)),
            (Next::Stuck, Ok(())) => Some(format!("turn {} has a legal move", position.turn)),
            (_, Err(halt)) => return Err(halt),
        })
    }
}

pub(super) fn replay(facts: &Facts, goal: &[Atom]) -> Shown {
    let [atom @ Atom::Play(play)] = goal else { return Err(Failure::bad_step("replay", "needs a game for its goal")) };
    let game = Expr::from(Name::Lambda) * Name::R;
    let numbers = play.moves.iter().flat_map(|(played, bounds)| bounds.iter().chain(played.size()));
    let ladder: Vec<_> = facts.ladder(numbers.chain([&game])).collect();
    let found = ladder.iter().find_map(|&bits| Referee::new(facts, bits)?.fault(play).ok());
    match found {
        Some(None) => Ok(()),
        Some(Some(fault)) => Err(Failure::bad_step("replay", format!("finds that {fault}"))),
        None => Err(Failure::Open(facts.attempt(atom), ladder.last().copied().unwrap_or_default())),
    }
}
