//! Judges moves under the real rules, by the numbered steps of `docs/format.md#replay`.
//!
//! `Ok` and the errors `Stuck` and `Illegal` are certain. `Unsure` means nothing.

use rug::Rational;

use super::position::{Account, Ledger, Position, exponent, gain, income};
use crate::checker::interval::{Enclosure, Mpfr, Undefined};
use crate::checker::language::play::{Caps, Move};
use crate::checker::language::{Atom, Expr, Name, Relation, Side, Signs};
use crate::checker::logic::{Facts, Scope, Truth, View, Work};

/// A budget with at most so many largest moves nested in it is cheap enough to test for being a
/// fraction each time that it is used up. A fraction keeps all later expressions small.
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

/// An exponent, in each form that is of use.
struct Exponent {
    written: Expr,
    value: Enclosure,
    fraction: Option<Rational>,
}

/// The numbers of the player who has turn n, at one precision.
struct Constants {
    /// wₙ.
    income: Enclosure,
    /// eₙ. A move x costs this player x^eₙ.
    cost: Exponent,
    /// 1/eₙ. With a budget b, the largest move is b^(1/eₙ).
    root: Exponent,
    /// eₙ₊₁/eₙ. That move costs the opponent b^(eₙ₊₁/eₙ).
    across: Exponent,
}

impl Constants {
    fn new(view: &View, side: Side) -> Option<Self> {
        let read = |written: Expr| {
            let value = view.enclose(&written).ok()?;
            let fraction = view.exact(&written);
            Some(Exponent { written, value, fraction })
        };
        Some(Self {
            root: read(Expr::from(1) / exponent(side))?,
            across: read(exponent(side.other()) / exponent(side))?,
            income: view.enclose(&income(side)).ok()?,
            cost: read(exponent(side))?,
        })
    }
}

/// The rules of one game, at one precision.
pub struct Referee<'a> {
    view: View<'a>,
    work: &'a Work,
    caps: Caps,
    alice: Constants,
    bazza: Constants,
    /// Whether p = q is shown.
    has_equal_exponents: bool,
    /// Whether this is the original game, and λ = L is shown.
    is_on_threshold: bool,
}

impl<'a> Referee<'a> {
    pub fn new(facts: &'a Facts, caps: Caps, bits: u32) -> Option<Self> {
        let view = facts.at(bits);
        let bazza = Constants::new(&view, Side::Bazza)?;
        let alice = Constants::new(&view, Side::Alice)?;
        let are_equal =
            |a: Name, b: Name| facts.compare(&Atom::compare(a, Relation::Equal, b)) == Truth::True;
        let has_equal_exponents = are_equal(Name::P, Name::Q);
        let is_on_threshold = caps == Caps::Original && are_equal(Name::Lambda, Name::L);
        let work = facts.work;
        Some(Self { view, work, caps, alice, bazza, has_equal_exponents, is_on_threshold })
    }

    pub fn mpfr(&self) -> Mpfr {
        self.view.mpfr()
    }

    pub fn opening(&self) -> Position {
        Position::opening(self.caps, self.mpfr())
    }

    /// The budget for `turn`, the next or the one after it, if no more is spent until then.
    pub fn budget(&self, position: &Position, turn: u64) -> Enclosure {
        let account = position.account(turn);
        self.mpfr().sub(&self.earned(account.since, turn), &account.spent)
    }

    /// Step 1: `Ok` if the mover has a legal move. The move 0 is one unless the budget is negative.
    pub fn can_move(&self, position: &Position) -> Result<(), Halt> {
        if self.is_safe_on_threshold(position) {
            return Ok(());
        }
        let turn = position.turn();
        let budget = self.budget(position, turn);
        if self.is_negative(&budget, || position.exact_budget(turn))? {
            return Err(Halt::Stuck);
        }
        Ok(())
    }

    /// **Lemma.** In the original game, if λ = L, and moves n − 3 and n − 2 were the largest, turn
    /// n has a legal move.
    ///
    /// Say that turn n is Alice's. Bazza's budget was 0 after turn n − 3, so his move x on turn
    /// n − 1 had x^q ≤ 2, and cost Alice x^p ≤ 2^r = 2L = 2λ. Hers was 0 after turn n − 2, so it is
    /// now 2λ − x^p ≥ 0. If turn n is Bazza's, Alice's move had x^p ≤ 2λ = 2^r, so 2 − x^q ≥ 0.
    /// On the first turns the opponent has had even less, so the opening counts as largest moves.
    ///
    /// Intervals cannot do without it: at λ = L, greedy budgets tend to 0 faster than any
    /// precision.
    fn is_safe_on_threshold(&self, position: &Position) -> bool {
        self.is_on_threshold && position.was_largest(3) && position.was_largest(2)
    }

    /// Makes a move and gives its size. After an error the position is as it was.
    pub fn play(&self, position: &mut Position, played: &Move) -> Result<Amount, Halt> {
        self.can_move(position)?;
        let size = match played {
            Move::Exactly(x) => self.play_exactly(position, self.amount(x)?)?,
            Move::Largest => self.play_largest(position)?,
        };
        position.advance(*played == Move::Largest);
        Ok(size)
    }

    /// Step 2: the move x costs Alice x^p and Bazza x^q, whoever makes it.
    fn play_exactly(&self, position: &mut Position, x: Amount) -> Result<Amount, Halt> {
        let turn = position.turn();
        if self.is_negative(&x.value, || x.exact.clone())? {
            return Err(Halt::Illegal);
        }
        let own_cost = self.power(&x, &self.constants(turn).cost)?;
        let opponents_cost = self.power(&x, &self.constants(turn + 1).cost)?;

        let left = self.mpfr().sub(&self.budget(position, turn), &own_cost.value);
        let exactly_left = || Some(position.exact_budget(turn)? - own_cost.exact.clone()?);
        if self.is_negative(&left, exactly_left)? {
            return Err(Halt::Illegal);
        }

        for (payer, cost) in [(turn, own_cost), (turn + 1, opponents_cost)] {
            // A move that is written out has no largest move nested in it.
            let exact = cost.exact.map(|term| (term, 0));
            position.account_mut(payer).charge(&cost.value, exact, self.mpfr());
        }
        Ok(x)
    }

    /// Step 3: the largest move uses the mover's budget up.
    fn play_largest(&self, position: &mut Position) -> Result<Amount, Halt> {
        let turn = position.turn();
        let (budget, nesting) = self.simplified_budget(position);
        let size = self.power(&budget, &self.constants(turn).root)?;
        let cost = self.power(&budget, &self.constants(turn).across)?;

        *position.account_mut(turn) = Account::empty_on(turn, self.mpfr());
        let opponent = position.account_mut(turn + 1);
        if self.has_equal_exponents {
            // Both players pay the same for each move. So the opponent too has now spent all that
            // the mover has earned since the start, which is the cap cₙ.
            let ledger = Some(Ledger::of_cap(self.caps, turn));
            *opponent = Account { since: 0, spent: self.earned(0, turn), ledger };
        } else {
            let exact = cost.exact.zip(nesting.map(|nesting| nesting + 1));
            opponent.charge(&cost.value, exact, self.mpfr());
        }
        Ok(size)
    }

    /// The mover's budget, as a fraction if it is found to be one, and how many largest moves are
    /// nested in its expression. That is `None` if no later budget is to hold the expression.
    fn simplified_budget(&self, position: &Position) -> (Amount, Option<u32>) {
        let turn = position.turn();
        let budget =
            Amount { value: self.budget(position, turn), exact: position.exact_budget(turn) };
        let (Some(ledger), Some(exact)) = (&position.account(turn).ledger, &budget.exact) else {
            return (budget, None);
        };
        let is_shallow = ledger.nesting <= SHALLOW;
        let may_be_zero = budget.value.signs() != Signs::POSITIVE;
        if !is_shallow && !may_be_zero {
            return (budget, Some(ledger.nesting));
        }
        match self.view.exact(exact) {
            Some(fraction) => {
                let value = self.mpfr().rational(&fraction);
                (Amount { value, exact: Some(Expr::from(&fraction)) }, Some(0))
            }
            None if is_shallow => (budget, Some(ledger.nesting)),
            // Algebra would fail on the budgets that hold this one too, and at a greater cost.
            None => (budget, None),
        }
    }

    /// The number that an expression names.
    pub fn amount(&self, x: &Expr) -> Result<Amount, Halt> {
        match self.view.enclose(x) {
            Ok(value) => Ok(Amount { value, exact: Some(x.clone()) }),
            Err(Undefined::Certainly(_)) => Err(Halt::Illegal),
            Err(Undefined::Perhaps) => Err(Halt::Unsure),
        }
    }

    /// Whether a ≤ b.
    pub fn at_most(&self, a: &Amount, b: &Amount) -> Result<bool, Halt> {
        let difference = self.mpfr().sub(&b.value, &a.value);
        let exact_difference = || Some(b.exact.clone()? - a.exact.clone()?);
        Ok(!self.is_negative(&difference, exact_difference)?)
    }

    /// Whether a number is negative. Its expression is made only if its interval does not tell.
    fn is_negative(
        &self,
        value: &Enclosure,
        exact: impl FnOnce() -> Option<Expr>,
    ) -> Result<bool, Halt> {
        if value.signs() == Signs::NEGATIVE {
            return Ok(true);
        }
        if value.signs().within(Signs::NONNEGATIVE) {
            return Ok(false);
        }
        match exact().and_then(|expr| self.view.exact(&expr)) {
            Some(fraction) => Ok(fraction < 0),
            None => Err(Halt::Unsure),
        }
    }

    /// x^y, for a number x that is known not to be negative, even if its interval reaches below 0.
    fn power(&self, x: &Amount, y: &Exponent) -> Result<Amount, Halt> {
        // An interval that reaches 0 has no significant digits to keep.
        let mpfr = if *x.value.lo() > 0 { self.mpfr() } else { Mpfr::new(64) };
        if !self.work.spend(Work::price(mpfr.bits())) {
            return Err(Halt::Unsure);
        }
        let base = mpfr.max(&x.value, &mpfr.integer(0));
        let value = match &y.fraction {
            Some(fraction) => mpfr.pow_exact(&base, fraction),
            None => mpfr.pow(&base, &y.value),
        };
        let exact = x.exact.clone().map(|x| x.pow(&y.written));
        Ok(Amount { value: value.map_err(|_| Halt::Unsure)?, exact })
    }

    fn constants(&self, turn: u64) -> &Constants {
        match self.caps.mover(turn) {
            Side::Alice => &self.alice,
            Side::Bazza => &self.bazza,
        }
    }

    /// An interval for the [`gain`] from `since` to `turn`.
    fn earned(&self, since: u64, turn: u64) -> Enclosure {
        let mpfr = self.mpfr();
        match self.caps {
            Caps::Original => {
                mpfr.mul(&self.constants(turn).income, &mpfr.decimal(&(turn - since).into()))
            }
            // A cap is always defined, so one that cannot be enclosed is still some number.
            Caps::General { .. } => {
                let gain = self.view.enclose(&gain(self.caps, since, turn));
                gain.unwrap_or_else(|_| mpfr.everything())
            }
        }
    }
}
