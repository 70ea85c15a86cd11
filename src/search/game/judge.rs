//! Who wins from a position, and with which move, by the tables of `docs/positions.md`.
//!
//! The mover has a legal move. `None` means that this precision cannot tell.

use std::cmp::Ordering;

use rug::float::Round;
use rug::{Integer, Rational};

use super::theory::{Board, Role, a, b, big_c, c, positive_part, rho, u_star, v_star};
use crate::checker::format::Outcome;
use crate::checker::language::{Expr, Operator};
use crate::checker::logic::Scope;

/// What the course of the game shows about b, which no interval might.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reserve {
    /// The spreader's last move, if any, was greedy, and so b ≤ 1.
    Empty,
    Unknown,
}

/// A move of the tables.
#[derive(Clone, Debug)]
pub(super) enum Advice {
    Pass,
    Greedy,
    /// The spreader's move of this size, or any other that reaches the aim.
    Size(Expr, Aim),
}

/// What a move of the spreader must leave.
#[derive(Clone, Debug)]
pub(super) enum Aim {
    ShortIn(Integer),
    Short,
    NoStrike,
}

/// True if one is. False only if all are.
fn any(answers: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut found = Some(false);
    for answer in answers {
        match answer {
            Some(true) => return answer,
            Some(false) => {}
            None => found = None,
        }
    }
    found
}

fn either(first: Option<bool>, second: impl FnOnce() -> Option<bool>) -> Option<bool> {
    any([first].into_iter().chain(std::iter::once_with(second)))
}

fn both(first: Option<bool>, second: impl FnOnce() -> Option<bool>) -> Option<bool> {
    not(either(not(first), || not(second())))
}

fn not(answer: Option<bool>) -> Option<bool> {
    answer.map(|answer| !answer)
}

/// x^ρ, for an x ≥ 0 whose interval may reach below 0.
fn cost(x: Expr) -> Expr {
    positive_part(x).pow(rho())
}

/// v_k(b).
fn share(k: &Integer, b: &Expr) -> Expr {
    Expr::from(1) + (b.clone() - 1) / &Rational::from(k)
}

/// E_k(b).
fn drain(k: &Integer, b: &Expr) -> Expr {
    Expr::from(&Rational::from(k)) * (cost(share(k, b)) - c())
}

/// The slope σ of the tangent at v∗.
fn sigma() -> Expr {
    rho() * v_star().pow(rho() - 1)
}

/// The budgets after the spreader's move v.
fn after(v: &Expr) -> [Expr; 2] {
    [a() - cost(v.clone()), b() + 1 - v]
}

/// Whether a list of whole numbers holds all that are wanted, or just one of too many.
#[derive(PartialEq)]
enum Coverage {
    All,
    Sample,
}

impl Board<'_, '_> {
    /// The result under best play.
    pub fn winner(&self, mover: Role, reserve: Reserve) -> Option<Outcome> {
        let (roles, income) = (self.roles(), self.roles().income);
        let struck = match mover {
            Role::Striker => self.wins_at_once(mover),
            Role::Spreader => self.strike_is_coming(reserve),
        };
        let worn_down = || match mover {
            _ if income? == Ordering::Less => Some(true),
            Role::Striker if reserve == Reserve::Empty => Some(false),
            Role::Striker => self.short(&a(), &b()),
            Role::Spreader => self.draining_move(reserve).map(|found| found.is_some()),
        };
        if struck == Some(true) {
            return Some(roles.win_for(Role::Striker));
        }
        // A striker who is worn down when c ≥ 1 has no strike, and one who is not wins without it
        // when c > 1.
        match (worn_down()?, income?) {
            (false, Ordering::Greater) => Some(roles.win_for(Role::Striker)),
            (false, _) => struck.map(|_| Outcome::Draw),
            (true, Ordering::Less) => struck.map(|_| roles.win_for(Role::Spreader)),
            (true, _) => Some(roles.win_for(Role::Spreader)),
        }
    }

    /// Whether the largest move leaves the opponent without one.
    pub(super) fn wins_at_once(&self, mover: Role) -> Option<bool> {
        match mover {
            Role::Striker => self.less(&cost(b()), &a()),
            Role::Spreader => self.less(&a(), &cost(b())),
        }
    }

    pub(super) fn b_is_small(&self, reserve: Reserve) -> Option<bool> {
        if reserve == Reserve::Empty { Some(true) } else { not(self.less(&1.into(), &b())) }
    }

    /// a > H(b).
    fn strike_is_coming(&self, reserve: Reserve) -> Option<bool> {
        let safest =
            if reserve == Reserve::Empty { b() } else { b().binary(Operator::Min, (b() + 1) / 2) };
        not(self.reaches(&safest, &Aim::NoStrike))
    }

    /// The whole numbers next to `x`, raised to `least`.
    fn next_to(&self, x: &Expr, least: u8) -> Option<(Vec<Integer>, Coverage)> {
        let x = self.enclose(x).ok().filter(|x| x.hi().get_exp().unwrap_or(0) < 100_000)?;
        let whole =
            |end: &rug::Float, round| Some(end.to_integer_round(round)?.0.max(least.into()));
        let (lo, hi) = (whole(x.lo(), Round::Down)?, whole(x.hi(), Round::Up)?);
        Some(match (hi - &lo).to_u8().filter(|more| *more < 4) {
            Some(more) => ((0..=more).map(|i| lo.clone() + i).collect(), Coverage::All),
            None => (vec![lo], Coverage::Sample),
        })
    }

    /// The k at which E_k(b) may be largest, for c > 1 and ρ < 1.
    fn best_counts(&self, b: &Expr) -> Option<(Vec<Integer>, Coverage)> {
        self.next_to(&((b.clone() - 1) / (v_star() - 1)), 1)
    }

    /// a < E(b), for a ≥ 0, b ≥ 1 and c ≥ 1.
    pub(super) fn drained(&self, a: &Expr, b: &Expr) -> Option<bool> {
        let roles = self.roles();
        if roles.exponents.is_eq() {
            return self.less(a, &(b.clone() - c()));
        }
        let below_tangent = self.less(a, &(rho() * (b.clone() - 1)));
        if roles.income?.is_eq() {
            return below_tangent;
        }
        both(below_tangent, || {
            let (counts, coverage) = self.best_counts(b)?;
            match any(counts.iter().map(|k| self.less(a, &drain(k, b)))) {
                Some(false) | None if coverage == Coverage::Sample => {
                    self.less(a, &(sigma() * (b.clone() - 1))).filter(|below| !below)
                }
                found => found,
            }
        })
    }

    /// Whether spending everything is no defence: a < max(0, b − C)^ρ.
    fn cannot_empty(&self, a: &Expr, b: &Expr) -> Option<bool> {
        both(self.less(&big_c(), b), || self.less(a, &cost(b.clone() - big_c())))
    }

    /// a < D(b), for a ≥ 0.
    fn short(&self, a: &Expr, b: &Expr) -> Option<bool> {
        both(self.cannot_empty(a, b), || self.drained(a, b))
    }

    /// If a < G(b), the size of a move that shows it, for c ≥ 1.
    fn draining_move(&self, reserve: Reserve) -> Option<Option<Expr>> {
        if reserve == Reserve::Empty {
            // The striker has just gained c ≥ 1 ≥ b^ρ.
            return Some(None);
        }
        let (roles, at_once) = (self.roles(), self.wins_at_once(Role::Spreader));
        if at_once == Some(true)
            || roles.exponents.is_eq()
            || self.less(&big_c(), &b()) == Some(false)
        {
            return at_once.map(|wins| wins.then(b));
        }
        // G lies below the tangent to v^ρ at 1.
        if self.less(&a(), &(Expr::from(1) + rho() * (b() - 1))) == Some(false) {
            return Some(None);
        }
        let mut sizes = vec![(b() + 1 - big_c()) / 2];
        let mut settled = at_once.is_some();
        if roles.income?.is_eq() {
            sizes.push(1.into());
        } else {
            let left = (b() + 1 - v_star()).binary(Operator::Min, u_star());
            let (counts, coverage) = self.next_to(&((left.clone() - 1) / (v_star() - 1)), 0)?;
            sizes.extend(counts.into_iter().map(|k| share(&(k + 1), &b())));
            let bound = cost(b() + 1 - &left) + sigma() * (left - 1);
            settled &= coverage == Coverage::All || self.less(&a(), &bound) == Some(false);
        }
        sizes.push(b() + 1 - u_star());
        // A further legal move among the candidates does no harm, so each is only kept within [0,
        // b].
        for v in sizes.into_iter().map(|v| positive_part(v).binary(Operator::Min, b())) {
            match self.reaches(&v, &Aim::Short) {
                Some(true) => return Some(Some(v)),
                found => settled &= found.is_some(),
            }
        }
        settled.then_some(None)
    }

    /// Whether the spreader's legal move v does what it is meant to.
    pub(super) fn reaches(&self, v: &Expr, aim: &Aim) -> Option<bool> {
        let [a, b] = after(v);
        match aim {
            Aim::ShortIn(k) => both(self.cannot_empty(&a, &b), || self.less(&a, &drain(k, &b))),
            Aim::Short => self.short(&a, &b),
            Aim::NoStrike => not(self.less(&cost(b), &a)),
        }
    }

    /// The least k for which it is certain that a < E_k(b), where a < E(b).
    fn fewest_moves(&self, a: &Expr) -> Option<Integer> {
        let enough = |k: &Integer| self.less(a, &drain(k, &b())) == Some(true);
        let mut hi = if self.roles().income?.is_eq() {
            (1..self.mpfr().bits().min(1024) / 2)
                .map(|power| Integer::from(1) << power)
                .find(enough)?
        } else {
            self.best_counts(&b())?.0.into_iter().find(enough)?
        };
        let mut lo = Integer::from(1);
        while hi.clone() - &lo > 1 {
            let middle = (lo.clone() + &hi) / 2;
            if enough(&middle) { hi = middle } else { lo = middle }
        }
        (hi > 1).then_some(hi)
    }

    pub(super) fn advice(&self, mover: Role, reserve: Reserve) -> Option<Advice> {
        let can_hold = || self.roles().income.map(Ordering::is_ge);
        if mover == Role::Striker {
            let must_spend = || {
                let threatened = both(not(self.b_is_small(reserve)), can_hold);
                both(both(threatened, || not(self.cannot_empty(&a(), &b()))), || {
                    self.drained(&a(), &b())
                })
            };
            return Some(if either(self.wins_at_once(mover), must_spend)? {
                Advice::Greedy
            } else {
                Advice::Pass
            });
        }
        if either(self.b_is_small(reserve), || self.wins_at_once(mover))? {
            return Some(Advice::Greedy);
        }
        if can_hold()? && self.roles().exponents.is_ne() {
            if self.short(&(a() - c()), &b())? {
                let k = self.fewest_moves(&(a() - c()))?;
                return Some(Advice::Size(share(&k, &b()), Aim::ShortIn(k - 1)));
            }
            if let Some(v) = self.draining_move(reserve)? {
                return Some(Advice::Size(v, Aim::Short));
            }
        }
        let greed_is_safe = self.reaches(&b(), &Aim::NoStrike) == Some(true);
        if greed_is_safe || self.strike_is_coming(reserve)? {
            return Some(Advice::Greedy);
        }
        Some(Advice::Size((b() + 1) / 2, Aim::NoStrike))
    }
}
