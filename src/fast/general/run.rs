//! The conditions of the steps `rooms`, `patient` and `plan`, in plain intervals.

use crate::checker::format::Proof;
use crate::checker::format::general::{PatientStep, PlanStep, Spread, Stretch};
use crate::checker::game::general::starter;
use crate::checker::language::{Atom, Expr, Name, Relation, Side};
use crate::checker::{Facts, Truth};
use crate::fast::arithmetic::Arithmetic;

/// `None` stands for "not shown" throughout.
pub fn holds(condition: bool) -> Option<()> {
    if condition { Some(()) } else { None }
}

fn is_true(
    facts: &Facts,
    left: impl Into<Expr>,
    relation: Relation,
    right: impl Into<Expr>,
) -> bool {
    facts.compare(&Atom::compare(left, relation, right)) == Truth::True
}

/// One game, which the facts fix.
pub struct FixedGame<A: Arithmetic> {
    arithmetic: A,
    first: Side,
    has_equal_exponents: bool,
    lambda: A::Interval,
    /// For Alice and for Bazza: α and β, and `r` and `q/p`.
    growths: [A::Interval; 2],
    rates: [A::Interval; 2],
}

impl<A: Arithmetic> FixedGame<A> {
    pub fn of(arithmetic: A, facts: &Facts) -> Option<Self> {
        let read = |expr: Expr| {
            Some(arithmetic.enclosing(&facts.enclose(&expr, facts.work.effort.first_bits()).ok()?))
        };
        Some(Self {
            arithmetic,
            first: starter(facts).ok()?,
            lambda: read(Name::Lambda.into())?,
            growths: [read(Name::alpha().into())?, read(Name::beta().into())?],
            rates: [read(Name::R.into())?, read(Expr::from(Name::Q) / Name::P)?],
            has_equal_exponents: is_true(facts, Name::P, Relation::Equal, Name::Q),
        })
    }

    fn require(&self, left: &A::Interval, relation: Relation, right: &A::Interval) -> Option<()> {
        holds(self.arithmetic.shows(left, relation, right))
    }

    fn whole(&self, n: u64) -> A::Interval {
        self.arithmetic.integer(n as i64)
    }

    /// x^y, for an x that is not negative, whatever its interval says.
    fn power(&self, x: &A::Interval, y: &A::Interval) -> Option<A::Interval> {
        self.arithmetic.pow(&self.arithmetic.max(x, &self.whole(0)), y).ok()
    }

    fn rate(&self, payer: Side) -> &A::Interval {
        &self.rates[usize::from(payer == Side::Bazza)]
    }

    /// The cap of this side on turn n, without Alice's factor λ.
    fn growth(&self, side: Side, n: u64) -> Option<A::Interval> {
        self.power(&self.whole(n), &self.growths[usize::from(side == Side::Bazza)])
    }

    fn with_factor(&self, side: Side, part: &A::Interval) -> A::Interval {
        if side == Side::Alice { self.arithmetic.mul(&self.lambda, part) } else { part.clone() }
    }

    pub fn greedy_ends_on(&self, last: u64) -> Option<()> {
        let (mut latest, mut earlier, mut room) = (self.whole(0), self.whole(0), self.whole(0));
        for n in 1..=last {
            let mover = self.first.mover(n);
            let growth = self.growth(mover, n)?;
            room = if self.has_equal_exponents || n == 1 {
                self.arithmetic.sub(
                    &self.with_factor(mover, &growth),
                    &self.with_factor(mover.other(), &latest),
                )
            } else {
                let gain = self.with_factor(mover, &self.arithmetic.sub(&growth, &earlier));
                self.arithmetic.sub(&gain, &self.power(&room, self.rate(mover))?)
            };
            (latest, earlier) = (growth, latest);
            self.require(
                &room,
                if n < last { Relation::AtLeast } else { Relation::Less },
                &self.whole(0),
            )?;
        }
        Some(())
    }

    pub fn lemma(&self, facts: &Facts, step: &Proof) -> Option<()> {
        let duel = |striker| {
            let order = if striker == Side::Alice { Relation::AtMost } else { Relation::AtLeast };
            holds(is_true(facts, Name::P, order, Name::Q))?;
            Some(FixedDuel { game: self, striker })
        };
        match step {
            Proof::Patient(step) => duel(step.striker)?.patient(facts, step),
            Proof::Plan(step) => duel(step.spreader.other())?.plan(step),
            _ => None,
        }
    }
}

struct FixedDuel<'a, A: Arithmetic> {
    game: &'a FixedGame<A>,
    striker: Side,
}

impl<A: Arithmetic> FixedDuel<'_, A> {
    fn turn_of(&self, k: u64) -> u64 {
        if self.game.first == self.striker { 2 * k } else { 2 * k - 1 }
    }

    /// R(i, k).
    fn rise(&self, i: u64, k: u64) -> Option<A::Interval> {
        let cap = |k| match k {
            0 => Some(self.game.whole(0)),
            _ => self.game.growth(self.striker.other(), self.turn_of(k)),
        };
        Some(self.game.arithmetic.sub(&cap(k)?, &cap(i)?))
    }

    fn even_move(&self, i: u64, k: u64) -> Option<A::Interval> {
        self.game.arithmetic.div(&self.rise(i, k)?, &self.game.whole(k - i)).ok()
    }

    fn worth(&self, size: &A::Interval) -> Option<A::Interval> {
        self.game.power(size, self.game.rate(self.striker))
    }

    /// The worth of k greedy moves, from that of k − 1.
    fn greedily(&self, before: &A::Interval, k: u64) -> Option<A::Interval> {
        Some(self.game.arithmetic.add(before, &self.worth(&self.rise(k - 1, k)?)?))
    }

    /// That λ is on this player's side of T, by a gap.
    fn beats(&self, player: Side, worth: &A::Interval, turn: u64) -> Option<()> {
        let cap = self.game.growth(self.striker, turn)?;
        let level = match self.striker {
            Side::Alice => self.game.arithmetic.div(worth, &cap).ok()?,
            Side::Bazza => self
                .game
                .power(&self.game.arithmetic.div(&cap, worth).ok()?, self.game.rate(Side::Alice))?,
        };
        let relation = if player == Side::Alice { Relation::Greater } else { Relation::Less };
        self.game.require(&self.game.lambda, relation, &level)
    }

    fn patient(&self, facts: &Facts, step: &PatientStep) -> Option<()> {
        let is_level = self.game.has_equal_exponents;
        if step.spread == Spread::Greedy {
            let is_convex = || is_true(facts, 1, Relation::AtMost, self.striker.other().growth());
            holds(step.apart.is_none() && (is_level || is_convex()))?;
        }
        let mut most = self.game.whole(0);
        for k in (1..).take_while(|&k| self.turn_of(k) <= step.turn.0) {
            most = match step.spread {
                Spread::Greedy if is_level => self.rise(0, k)?,
                Spread::Greedy => self.greedily(&most, k)?,
                Spread::Even if k >= 2 && step.apart.is_some_and(|apart| k <= apart.0) => {
                    let (first, even) = (self.rise(0, 1)?, self.even_move(1, k)?);
                    self.game.require(&first, Relation::AtMost, &even)?;
                    let later =
                        self.game.arithmetic.mul(&self.game.whole(k - 1), &self.worth(&even)?);
                    self.game.arithmetic.add(&self.worth(&first)?, &later)
                }
                Spread::Even => self
                    .game
                    .arithmetic
                    .mul(&self.game.whole(k), &self.worth(&self.even_move(0, k)?)?),
            };
            let n = self.turn_of(k);
            match step.turn.0 - n {
                0 => self.beats(self.striker, &most, n - 1)?,
                1 => {}
                _ => self.beats(self.striker, &most, n + 1)?,
            }
        }
        Some(())
    }

    fn plan(&self, step: &PlanStep) -> Option<()> {
        let even = match step.even {
            Some(Stretch { lo, hi }) => {
                holds(lo <= hi)?;
                let size = self.even_move(lo.0 - 1, hi.0)?;
                let each = self.worth(&size)?;
                Some((lo.0 - 1, hi.0, size, each))
            }
            None => None,
        };
        let mut worth = self.game.whole(0);
        for k in (1..).take_while(|&k| self.turn_of(k) < step.turn.0) {
            worth = match &even {
                Some((i, last, size, each)) if *i < k && k <= *last => {
                    if k < *last {
                        self.game.require(
                            &self.game.arithmetic.mul(&self.game.whole(k - i), size),
                            Relation::AtMost,
                            &self.rise(*i, k)?,
                        )?;
                    }
                    self.game.arithmetic.add(&worth, each)
                }
                None if self.game.has_equal_exponents => self.rise(0, k)?,
                _ => self.greedily(&worth, k)?,
            };
            let n = self.turn_of(k);
            if n >= 2 {
                self.beats(step.spreader, &worth, n - 1)?;
            }
            if n + 1 == step.turn.0 {
                self.beats(step.spreader, &worth, n + 1)?;
            }
        }
        Some(())
    }
}
