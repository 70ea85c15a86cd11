//! The endings of one general game, from doubles where they can tell.
//!
//! It knows only the two proofs that `certify` writes, and makes the checker's run of
//! `docs/general-format.md#steps` with no expressions. A condition passes only if there is a gap
//! between its sides, or they are one point.

use super::arithmetic::Arithmetic;
use super::doubles::{Doubles, Hardware, may_be_used};
use crate::checker::format::general::{PatientStep, PlanStep, Spread, Stretch};
use crate::checker::format::{Lemma, Proof};
use crate::checker::game::general::{power_price, starter};
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation, Side, Subject};
use crate::checker::{Facts, Truth};

/// Whether doubles show that the proof gives this winner and these bounds on the last turn.
pub(super) fn accepts(facts: &Facts, goal: &[Atom], proof: &Proof) -> bool {
    let shown = || match proof {
        Proof::Rooms(Stretch { lo, hi }) if lo == hi => {
            let game = DoublesGame::of(facts)?;
            let winner = game.first.mover(hi.0).other();
            holds(goal == ending(Subject::GeneralGreedy, winner, [lo.0, hi.0])?)?;
            pay(facts, 2 * hi.0)?;
            game.greedy_ends_on(hi.0)
        }
        Proof::Have { lemmas, then } if **then == Proof::Compare => {
            let [Lemma { that: won, by: win }, Lemma { that: stood, by: stand }] = &lemmas[..]
            else {
                return None;
            };
            let ((winner, hi), (loser, lo)) = (player_and_turn(win)?, player_and_turn(stand)?);
            let game = DoublesGame::of(facts)?;
            let [wins, not_before, by] = ending(Subject::GeneralOptimal, winner, [lo, hi])?;
            holds(goal == [wins.clone(), not_before.clone(), by.clone()])?;
            holds(won.0 == [wins, by] && stood.0 == [not_before])?;
            holds(
                loser != winner && [lo, hi].iter().all(|&n| n >= 2 && game.first.mover(n) == loser),
            )?;
            pay(facts, 7 * (lo + hi).div_ceil(2))?;
            game.lemma(facts, win)?;
            game.lemma(facts, stand)
        }
        _ => None,
    };
    may_be_used(facts.work.effort) && shown().is_some()
}

/// `None` stands for "not shown" throughout.
fn holds(condition: bool) -> Option<()> {
    if condition { Some(()) } else { None }
}

/// Pays what the checker would for so many powers: two for each room, and at most seven for each
/// move of the spreader's. A game that may be past its limit on work is left to it.
fn pay(facts: &Facts, powers: u64) -> Option<()> {
    let units = powers * power_price(facts.work.effort.first_bits());
    holds(units < facts.work.left() && facts.work.spend(units))
}

/// `S = P and LO <= S.end <= HI`.
fn ending(play: Subject, winner: Side, turns: [u64; 2]) -> Option<[Atom; 3]> {
    let [lo, hi] = turns.map(Decimal::from);
    let [not_before, by] = Atom::between(lo, play.last_turn()?.into(), hi);
    Some([Atom::Is(play, winner.word()), not_before, by])
}

fn player_and_turn(step: &Proof) -> Option<(Side, u64)> {
    match step {
        Proof::Patient(step) => Some((step.striker, step.turn.0)),
        Proof::Plan(step) => Some((step.spreader, step.turn.0)),
        _ => None,
    }
}

fn is_true(
    facts: &Facts,
    left: impl Into<Expr>,
    relation: Relation,
    right: impl Into<Expr>,
) -> bool {
    facts.compare(&Atom::compare(left, relation, right)) == Truth::True
}

fn require(left: &Doubles, relation: Relation, right: &Doubles) -> Option<()> {
    holds(Hardware.shows(left, relation, right))
}

fn whole(n: u64) -> Doubles {
    Hardware.integer(n as i64)
}

/// x^y, for an x that is not negative, whatever its interval says.
fn power(x: &Doubles, y: &Doubles) -> Option<Doubles> {
    Hardware.pow(&Hardware.max(x, &whole(0)), y).ok()
}

/// One game, which the facts fix.
struct DoublesGame {
    first: Side,
    has_equal_exponents: bool,
    lambda: Doubles,
    /// For Alice and for Bazza: α and β, and `r` and `q/p`.
    growths: [Doubles; 2],
    rates: [Doubles; 2],
}

impl DoublesGame {
    fn of(facts: &Facts) -> Option<Self> {
        let read = |expr: Expr| {
            holds(facts.is_fixed(&expr))?;
            Some(Hardware.enclosing(&facts.enclose(&expr, facts.work.effort.first_bits()).ok()?))
        };
        Some(Self {
            first: starter(facts).ok()?,
            lambda: read(Name::Lambda.into())?,
            growths: [read(Name::alpha().into())?, read(Name::beta().into())?],
            rates: [read(Name::R.into())?, read(Expr::from(Name::Q) / Name::P)?],
            has_equal_exponents: is_true(facts, Name::P, Relation::Equal, Name::Q),
        })
    }

    fn rate(&self, payer: Side) -> &Doubles {
        &self.rates[usize::from(payer == Side::Bazza)]
    }

    /// The cap of this side on turn n, without Alice's factor λ.
    fn growth(&self, side: Side, n: u64) -> Option<Doubles> {
        power(&whole(n), &self.growths[usize::from(side == Side::Bazza)])
    }

    fn with_factor(&self, side: Side, part: Doubles) -> Doubles {
        if side == Side::Alice { Hardware.mul(&self.lambda, &part) } else { part }
    }

    fn greedy_ends_on(&self, last: u64) -> Option<()> {
        let (mut latest, mut earlier, mut room) = (whole(0), whole(0), whole(0));
        for n in 1..=last {
            let mover = self.first.mover(n);
            let growth = self.growth(mover, n)?;
            room = if self.has_equal_exponents {
                Hardware
                    .sub(&self.with_factor(mover, growth), &self.with_factor(mover.other(), latest))
            } else {
                let gain = self.with_factor(mover, Hardware.sub(&growth, &earlier));
                Hardware.sub(&gain, &power(&room, self.rate(mover))?)
            };
            (latest, earlier) = (growth, latest);
            require(&room, if n < last { Relation::AtLeast } else { Relation::Less }, &whole(0))?;
        }
        Some(())
    }

    fn lemma(&self, facts: &Facts, step: &Proof) -> Option<()> {
        let duel = |striker| {
            let order = if striker == Side::Alice { Relation::AtMost } else { Relation::AtLeast };
            holds(is_true(facts, Name::P, order, Name::Q))?;
            Some(DoublesDuel { game: self, striker })
        };
        match step {
            Proof::Patient(step) => duel(step.striker)?.patient(facts, step),
            Proof::Plan(step) => duel(step.spreader.other())?.plan(step),
            _ => None,
        }
    }
}

struct DoublesDuel<'a> {
    game: &'a DoublesGame,
    striker: Side,
}

impl DoublesDuel<'_> {
    fn turn_of(&self, k: u64) -> u64 {
        if self.game.first == self.striker { 2 * k } else { 2 * k - 1 }
    }

    /// R(i, k).
    fn rise(&self, i: u64, k: u64) -> Option<Doubles> {
        let cap = |k| match k {
            0 => Some(whole(0)),
            _ => self.game.growth(self.striker.other(), self.turn_of(k)),
        };
        Some(Hardware.sub(&cap(k)?, &cap(i)?))
    }

    fn even_move(&self, i: u64, k: u64) -> Option<Doubles> {
        Hardware.div(&self.rise(i, k)?, &whole(k - i)).ok()
    }

    fn worth(&self, size: &Doubles) -> Option<Doubles> {
        power(size, self.game.rate(self.striker))
    }

    /// The worth of k greedy moves, from that of k − 1.
    fn greedily(&self, before: &Doubles, k: u64) -> Option<Doubles> {
        Some(Hardware.add(before, &self.worth(&self.rise(k - 1, k)?)?))
    }

    /// That λ is on this player's side of T, by a gap.
    fn beats(&self, player: Side, worth: &Doubles, turn: u64) -> Option<()> {
        let cap = self.game.growth(self.striker, turn)?;
        let level = match self.striker {
            Side::Alice => Hardware.div(worth, &cap).ok()?,
            Side::Bazza => power(&Hardware.div(&cap, worth).ok()?, self.game.rate(Side::Alice))?,
        };
        let relation = if player == Side::Alice { Relation::Greater } else { Relation::Less };
        require(&self.game.lambda, relation, &level)
    }

    fn patient(&self, facts: &Facts, step: &PatientStep) -> Option<()> {
        let is_level = self.game.has_equal_exponents;
        if step.spread == Spread::Greedy {
            let is_convex = || is_true(facts, 1, Relation::AtMost, self.striker.other().growth());
            holds(step.apart.is_none() && (is_level || is_convex()))?;
        }
        let mut most = whole(0);
        for k in (1..).take_while(|&k| self.turn_of(k) <= step.turn.0) {
            most = match step.spread {
                Spread::Greedy if is_level => self.rise(0, k)?,
                Spread::Greedy => self.greedily(&most, k)?,
                Spread::Even if k >= 2 && step.apart.is_some_and(|apart| k <= apart.0) => {
                    let (first, even) = (self.rise(0, 1)?, self.even_move(1, k)?);
                    require(&first, Relation::AtMost, &even)?;
                    let later = Hardware.mul(&whole(k - 1), &self.worth(&even)?);
                    Hardware.add(&self.worth(&first)?, &later)
                }
                Spread::Even => Hardware.mul(&whole(k), &self.worth(&self.even_move(0, k)?)?),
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
                Some((lo.0 - 1, hi.0, size, self.worth(&size)?))
            }
            None => None,
        };
        let mut worth = whole(0);
        for k in (1..).take_while(|&k| self.turn_of(k) < step.turn.0) {
            worth = match &even {
                Some((i, last, size, each)) if *i < k && k <= *last => {
                    if k < *last {
                        require(
                            &Hardware.mul(&whole(k - i), size),
                            Relation::AtMost,
                            &self.rise(*i, k)?,
                        )?;
                    }
                    Hardware.add(&worth, each)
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

#[cfg(test)]
mod tests;
