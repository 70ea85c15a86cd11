//! One game in the units of `docs/positions.md`, and comparisons in those units.
//!
//! A formula is an expression in the names below. It is compared in intervals, and at a tie by the
//! normal form. An answer of `None` means that this precision cannot tell.

use std::cell::OnceCell;
use std::cmp::Ordering;

use rug::{Float, Rational};

use crate::checker::format::Outcome;
use crate::checker::interval::{Enclosure, Mpfr, Partial, Undefined};
use crate::checker::language::play::is_alices;
use crate::checker::language::{Expr, Name, Operator, Signs};
use crate::checker::logic::Scope;
use crate::checker::{Facts, Work};

/// The bits to which v∗ and u∗ are found at most. Each bit costs a step of bisection.
const CONSTANT_BITS: u32 = 1024;

macro_rules! names {
    ($($(#[$doc:meta])* $name:ident),+) => {$(
        $(#[$doc])*
        pub(super) fn $name() -> Expr {
            Name::Free(stringify!($name).into()).into()
        }
    )+};
}

names! {
    /// The striker's budget.
    a,
    /// The spreader's budget.
    b,
    /// The striker's income.
    c,
    /// C = c^(1/ρ).
    big_c,
    rho,
    v_star,
    u_star
}

pub(super) fn positive_part(x: Expr) -> Expr {
    x.binary(Operator::Max, 0)
}

/// The two parts that the players have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Striker,
    Spreader,
}

/// What does not depend on the precision: who strikes, and whom λ favours.
#[derive(Clone, Copy, Debug)]
pub struct Roles {
    /// p against q.
    pub(super) exponents: Ordering,
    /// c against 1.
    pub(super) income: Option<Ordering>,
}

impl Roles {
    pub fn of(facts: &Facts) -> Option<Self> {
        let order = |x: Name, y: Name| {
            facts
                .difference(&x.into(), &y.into(), |signs| signs.certain().is_some())
                .ok()?
                .certain()
        };
        let exponents = order(Name::P, Name::Q)?;
        let income = order(Name::Lambda, Name::L)
            .map(|order| if exponents.is_le() { order } else { order.reverse() });
        Some(Self { exponents, income })
    }

    pub fn on_turn(self, turn: u64) -> Role {
        if is_alices(turn) == self.exponents.is_le() { Role::Striker } else { Role::Spreader }
    }

    pub(super) fn win_for(self, role: Role) -> Outcome {
        if self.on_turn(1) == role { Outcome::Alice } else { Outcome::Bazza }
    }

    /// The spreader's exponent and two turns' income: a move x has the size x^exponent / income.
    fn spreader(self) -> (Expr, Expr) {
        if self.exponents.is_le() {
            (Name::Q.into(), 2.into())
        } else {
            (Name::P.into(), Expr::from(2) * Name::Lambda)
        }
    }

    pub(super) fn size_of(self, x: Expr) -> Expr {
        let (exponent, unit) = self.spreader();
        x.pow(exponent) / unit
    }

    pub(super) fn move_of(self, v: Expr) -> Expr {
        let (exponent, unit) = self.spreader();
        (unit * v).pow(Expr::from(1) / exponent)
    }
}

/// The constants of a game, at one precision.
pub struct Theory<'a> {
    facts: &'a Facts<'a>,
    mpfr: Mpfr,
    pub(super) roles: Roles,
    /// c, C and ρ, each with its formula.
    constants: [(Expr, Expr, Enclosure); 3],
    /// What a and b are measured in.
    units: [(Expr, Enclosure); 2],
    exact_rho: Option<Rational>,
    v_star: OnceCell<Option<Enclosure>>,
    u_star: OnceCell<Option<Enclosure>>,
}

impl<'a> Theory<'a> {
    pub fn new(facts: &'a Facts<'a>, roles: Roles, bits: u32) -> Option<Self> {
        let (view, unit) = (facts.at(bits), roles.spreader().1);
        let (ratio, gain) = match roles.exponents {
            Ordering::Less => (Name::R.into(), Expr::from(Name::Lambda) / Name::L),
            Ordering::Equal => (1.into(), Name::Lambda.into()),
            Ordering::Greater => (
                Expr::from(Name::Q) / Name::P,
                Expr::from(2) / unit.clone().pow(Expr::from(1) / Name::R),
            ),
        };
        let gain = if roles.income == Some(Ordering::Equal) { 1.into() } else { gain };
        let known =
            |name, formula: Expr| view.enclose(&formula).ok().map(|value| (name, formula, value));
        let measured = |formula: Expr| view.enclose(&formula).ok().map(|value| (formula, value));
        Some(Self {
            facts,
            mpfr: view.mpfr(),
            roles,
            exact_rho: view.exact(&ratio),
            units: [measured(unit.clone().pow(&ratio))?, measured(unit)?],
            constants: [
                known(big_c(), gain.clone().pow(Expr::from(1) / &ratio))?,
                known(c(), gain)?,
                known(rho(), ratio)?,
            ],
            v_star: OnceCell::new(),
            u_star: OnceCell::new(),
        })
    }

    /// The position with these budgets, the striker's first. `exact` gives each as an expression,
    /// by its index.
    pub fn board<'b>(
        &'b self,
        budgets: [Enclosure; 2],
        exact: &'b dyn Fn(usize) -> Option<Expr>,
    ) -> Board<'b, 'a> {
        let budgets = [0, 1].map(|i| self.mpfr.div(&budgets[i], &self.units[i].1));
        Board { theory: self, mpfr: self.mpfr, budgets, exact }
    }

    /// Encloses the point above `lo` at which `is_past`, asked of a board with that point for b,
    /// becomes true.
    fn bisect(&self, lo: Expr, is_past: impl Fn(&Board) -> Option<bool>) -> Option<Enclosure> {
        let mpfr = Mpfr::new(self.mpfr.bits().min(CONSTANT_BITS));
        let at = |x: &Float| {
            let x = Ok(mpfr.between(x.clone(), x.clone()));
            Board { theory: self, mpfr, budgets: [x.clone(), x], exact: &|_| None }
        };
        let mut lo = Float::with_val_round(
            mpfr.bits(),
            at(&Float::new(2)).enclose(&lo).ok()?.lo(),
            rug::float::Round::Down,
        )
        .0;
        let squares =
            std::iter::successors(Some(lo.clone() * 2u8), |x: &Float| Some(x.clone().square()));
        let mut hi =
            squares.take_while(Float::is_finite).find(|x| is_past(&at(x)) == Some(true))?;
        for _ in 0..mpfr.bits() + 32 {
            // Off the middle, so as not to land on a root that is a round number.
            let mean = (lo.clone() * &hi).sqrt();
            let inside = (mean * 63u8 + &lo) / 64u8;
            match is_past(&at(&inside)) {
                Some(true) => hi = inside,
                Some(false) => lo = inside,
                None => break,
            }
        }
        Some(mpfr.between(lo, hi))
    }

    /// The size of the equal moves that drain a passing striker most, for c > 1 and ρ < 1.
    fn find_v_star(&self) -> Option<Enclosure> {
        let tangent_at_one = (Expr::from(1) - rho() + rho() / b()) * b().pow(rho());
        self.bisect(1.into(), |board| board.less(&c(), &tangent_at_one))
    }

    /// Where spending everything becomes a cheaper defence than passing, for c ≥ 1 and ρ < 1.
    fn find_u_star(&self) -> Option<Enclosure> {
        self.bisect(Expr::from(3) * big_c(), |board| {
            board.drained(&(b() - big_c()).pow(rho()), &b())
        })
    }
}

/// One position.
pub struct Board<'b, 'a> {
    theory: &'b Theory<'a>,
    mpfr: Mpfr,
    budgets: [Partial<Enclosure>; 2],
    exact: &'b dyn Fn(usize) -> Option<Expr>,
}

impl Board<'_, '_> {
    pub(super) fn roles(&self) -> Roles {
        self.theory.roles
    }

    /// A formula in terms of p, q and λ, if each of its names has an expression.
    pub(super) fn written_out(&self, formula: &Expr) -> Option<Expr> {
        let mut meanings = Vec::new();
        for name in
            formula.unknowns().into_iter().filter(|name| !name.is_parameter()).map(Expr::from)
        {
            let meaning = match [a(), b()].iter().position(|budget| *budget == name) {
                Some(i) => (self.exact)(i)? / &self.theory.units[i].0,
                None => self.theory.constants.iter().find(|constant| constant.0 == name)?.1.clone(),
            };
            meanings.push((name, meaning));
        }
        Some(formula.rewrite(&|node| {
            meanings.iter().find(|entry| entry.0 == node).map_or(node, |entry| entry.1.clone())
        }))
    }

    /// Whether x < y.
    pub(super) fn less(&self, x: &Expr, y: &Expr) -> Option<bool> {
        let gap = y.clone() - x;
        match self.enclose(&gap).ok()?.signs() {
            Signs::POSITIVE => Some(true),
            signs if signs.within(Signs::NONPOSITIVE) => Some(false),
            _ => Some(self.theory.facts.at(self.mpfr.bits()).exact(&self.written_out(&gap)?)? > 0),
        }
    }
}

impl Scope for Board<'_, '_> {
    fn mpfr(&self) -> Mpfr {
        self.mpfr
    }

    fn afford(&self, expr: &Expr) -> bool {
        self.theory.facts.work.spend(Work::price_of(expr, self.mpfr.bits()))
    }

    fn name(&self, name: &Name) -> Partial<Enclosure> {
        let theory = self.theory;
        let found = |constant: &Option<Enclosure>| constant.clone().ok_or(Undefined::Perhaps);
        let Name::Free(spelling) = name else {
            return theory.facts.enclose(&name.clone().into(), self.mpfr.bits());
        };
        match &**spelling {
            "a" => self.budgets[0].clone(),
            "b" => self.budgets[1].clone(),
            "v_star" => found(theory.v_star.get_or_init(|| theory.find_v_star())),
            "u_star" => found(theory.u_star.get_or_init(|| theory.find_u_star())),
            _ => {
                let is_named = |x: &Expr| matches!(x, Expr::Name(known) if known == name);
                let constant = theory.constants.iter().find(|constant| is_named(&constant.0));
                constant.map(|constant| Enclosure::clone(&constant.2)).ok_or(Undefined::Perhaps)
            }
        }
    }

    fn exact(&self, expr: &Expr) -> Option<Rational> {
        self.theory.exact_rho.clone().filter(|_| *expr == rho())
    }
}
