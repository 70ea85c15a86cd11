//! One pass over the turns of a general game, at one precision.
//!
//! Each number is an [`Amount`]: an interval and, while it is short, an expression too. A
//! *condition* is judged by its intervals, and if they do not tell, by comparing its expressions.

use crate::checker::format::Malformed;
use crate::checker::format::general::Stretch;
use crate::checker::format::stated;
use crate::checker::game::referee::Amount;
use crate::checker::language::{Atom, Decimal, Expr, Name, Operator, Relation, Side};
use crate::checker::logic::{Facts, Failure, Scope, Shown, Truth, View, Work};

/// Why a pass stops.
#[derive(Debug)]
pub enum Setback {
    /// More precision will not help.
    Final(Failure),
    /// It may.
    Unsure,
}

impl From<Failure> for Setback {
    fn from(failure: Failure) -> Self {
        Self::Final(failure)
    }
}

/// Compares that no cap falls, and finds who starts.
pub fn starter(facts: &Facts) -> Result<Side, Failure> {
    for sign in &stated!("0 <= game.alpha and 0 <= game.beta").conclusion {
        facts.require(sign)?;
    }
    if facts.compare(&Side::Bazza.starts()) == Truth::True {
        return Ok(Side::Bazza);
    }
    facts.require(&Side::Alice.starts())?;
    Ok(Side::Alice)
}

/// Requires that the goal is a part of what a step concludes.
pub(super) fn require_concluded(step: &str, goal: &[Atom], conclusion: &[Atom]) -> Shown {
    match goal.iter().find(|atom| !conclusion.contains(atom)) {
        Some(atom) => Err(Failure::bad_step(step, format!("does not conclude {atom}"))),
        None => Ok(()),
    }
}

/// The two ends, if they are in order.
pub(super) fn ends(Stretch { lo, hi }: Stretch) -> Result<(u64, u64), Failure> {
    if lo > hi {
        let why = format!("the range from {} to {} is empty", lo.0, hi.0);
        return Err(Failure::Malformed(Malformed::OffSchema(why)));
    }
    Ok((lo.0, hi.0))
}

/// The work for one power, and for the few cheaper operations that go with each.
pub fn power_price(bits: u32) -> u64 {
    3 * Work::price(bits)
}

pub(super) fn whole(n: u64) -> Expr {
    Decimal::from(n).into()
}

/// An expression whose value does not matter, only that it leads to the numerals of the game.
pub fn game_numbers() -> Expr {
    Expr::from(Name::Lambda) * Name::R * Name::alpha() * Name::beta()
}

/// Makes the pass at one precision after another, until it shows the goal or is refused.
pub(super) fn at_each_level(
    facts: &Facts,
    goal: &[Atom],
    pass: impl Fn(&Run) -> Result<(), Setback>,
) -> Shown {
    let game = game_numbers();
    let numbers = goal.iter().flat_map(Atom::expressions).filter(|side| facts.is_fixed(side));
    let levels = facts.useful_levels(&Vec::from_iter(numbers.chain([&game])));
    for &bits in &levels {
        match Run::new(facts, bits).and_then(|run| pass(&run)) {
            Ok(()) => return Ok(()),
            Err(Setback::Final(failure)) => return Err(failure),
            Err(Setback::Unsure) => {}
        }
    }
    let Some(first) = goal.first() else {
        return Ok(());
    };
    if !facts.is_fixed(&game) {
        return Err(Failure::Unproved(facts.attempt(first)));
    }
    Err(Failure::Open(facts.attempt(first), levels.last().copied().unwrap_or_default()))
}

/// The numbers of a general game, at one precision.
pub struct Run<'a> {
    pub(super) facts: &'a Facts<'a>,
    view: View<'a>,
    /// Who starts.
    pub(super) first: Side,
    /// Whether p = q is shown.
    pub(super) has_equal_exponents: bool,
    pub(super) lambda: Amount,
    alpha: Amount,
    beta: Amount,
}

impl<'a> Run<'a> {
    pub fn new(facts: &'a Facts, bits: u32) -> Result<Self, Setback> {
        let first = starter(facts)?;
        let view = facts.at(bits);
        let equal = Atom::compare(Name::P, Relation::Equal, Name::Q);
        Ok(Self {
            facts,
            first,
            has_equal_exponents: facts.compare(&equal) == Truth::True,
            lambda: amount(&view, Name::Lambda.into())?,
            alpha: amount(&view, Name::alpha().into())?,
            beta: amount(&view, Name::beta().into())?,
            view,
        })
    }

    pub fn amount(&self, expr: impl Into<Expr>) -> Result<Amount, Setback> {
        amount(&self.view, expr.into())
    }

    pub(super) fn count(&self, n: u64) -> Amount {
        Amount { value: self.view.mpfr().decimal(&n.into()), exact: Some(whole(n)) }
    }

    /// The cap of this side on turn n, without Alice's factor λ.
    pub(super) fn growth(&self, side: Side, n: u64) -> Result<Amount, Setback> {
        let exponent = match side {
            Side::Alice => &self.alpha,
            Side::Bazza => &self.beta,
        };
        self.power(&self.count(n), exponent)
    }

    /// A part of this side's cap, with Alice's factor λ.
    pub(super) fn with_factor(&self, side: Side, part: Amount) -> Amount {
        match side {
            Side::Alice => self.product(&self.lambda, &part),
            Side::Bazza => part,
        }
    }

    /// What a move that costs the other side 1 costs this one, as an exponent: `r` or `q/p`.
    pub(super) fn exchange_rate(&self, payer: Side) -> Result<Amount, Setback> {
        match payer {
            Side::Alice => self.amount(Name::R),
            Side::Bazza => self.amount(Expr::from(Name::Q) / Name::P),
        }
    }

    /// x + y, where there may be no x yet.
    pub(super) fn sum(&self, x: Option<&Amount>, y: Amount) -> Amount {
        let Some(x) = x else {
            return y;
        };
        let value = self.view.mpfr().add(&x.value, &y.value);
        Amount { value, exact: joined(x, Operator::Add, &y) }
    }

    /// x − y, where there may be no y.
    pub(super) fn difference(&self, x: &Amount, y: Option<&Amount>) -> Amount {
        let Some(y) = y else {
            return x.clone();
        };
        let value = self.view.mpfr().sub(&x.value, &y.value);
        Amount { value, exact: joined(x, Operator::Sub, y) }
    }

    pub(super) fn product(&self, x: &Amount, y: &Amount) -> Amount {
        let value = self.view.mpfr().mul(&x.value, &y.value);
        Amount { value, exact: joined(x, Operator::Mul, y) }
    }

    pub(super) fn quotient(&self, x: &Amount, y: &Amount) -> Result<Amount, Setback> {
        let value = self.view.mpfr().div(&x.value, &y.value).map_err(|_| Setback::Unsure)?;
        Ok(Amount { value, exact: joined(x, Operator::Div, y) })
    }

    /// x^y, for an x that is not negative wherever the result is used, whatever its interval says.
    pub(super) fn power(&self, x: &Amount, y: &Amount) -> Result<Amount, Setback> {
        let mpfr = self.view.mpfr();
        if !self.facts.work.spend(power_price(mpfr.bits())) {
            return Err(Failure::OUT_OF_WORK.into());
        }
        let base = mpfr.max(&x.value, &mpfr.integer(0));
        let value = match &y.exact {
            Some(exponent) => self.view.power(&base, exponent, &y.value),
            None => mpfr.pow(&base, &y.value),
        };
        Ok(Amount {
            value: value.map_err(|_| Setback::Unsure)?,
            exact: joined(x, Operator::Pow, y),
        })
    }

    /// Shows a condition of this turn.
    pub(super) fn require(
        &self,
        turn: u64,
        left: &Amount,
        relation: Relation,
        right: &Amount,
    ) -> Result<(), Setback> {
        let signs = self.view.mpfr().sub(&left.value, &right.value).signs();
        if signs.within(relation.signs()) {
            return Ok(());
        }
        let is_false = signs.within(!relation.signs());
        match left.exact.as_ref().zip(right.exact.as_ref()) {
            Some((left, right)) if is_false => {
                Err(Failure::False(self.facts.attempt(&Atom::compare(left, relation, right)))
                    .into())
            }
            Some((left, right)) => Ok(self.facts.require(&Atom::compare(left, relation, right))?),
            None if is_false => {
                Err(Failure::BadStep(format!("the condition of turn {turn} is false")).into())
            }
            None => Err(Setback::Unsure),
        }
    }
}

fn amount(view: &View, expr: Expr) -> Result<Amount, Setback> {
    let value = view.enclose(&expr).map_err(|_| Setback::Unsure)?;
    Ok(Amount { value, exact: Some(expr) })
}

fn joined(x: &Amount, operator: Operator, y: &Amount) -> Option<Expr> {
    Some(x.exact.clone()?.binary(operator, y.exact.clone()?))
}
