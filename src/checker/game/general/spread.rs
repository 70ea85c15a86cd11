//! What the spreader's moves cost the striker: `docs/general-format.md#the-two-lemmas`.
//!
//! The *striker* (she) has the smaller of p and q, and the *spreader* (he) the larger. A move that
//! adds v to his sum adds v^ρ to hers, with ρ ≤ 1. That is its *worth*. All of this is without
//! Alice's factor λ, which comes in only at [`Duel::level`].

use super::run::{Run, Setback};
use crate::checker::game::referee::Amount;
use crate::checker::language::{Atom, Name, Relation, Side};

/// A worth keeps its expression up to this many terms.
const SHORT_TERMS: u64 = 200;

/// A game with its two roles.
pub struct Duel<'a> {
    pub run: &'a Run<'a>,
    pub striker: Side,
    rho: Amount,
    r: Amount,
}

impl<'a> Duel<'a> {
    /// Compares that this side has the smaller exponent.
    pub fn new(run: &'a Run<'a>, striker: Side) -> Result<Self, Setback> {
        run.facts.require(&match striker {
            Side::Alice => Atom::compare(Name::P, Relation::AtMost, Name::Q),
            Side::Bazza => Atom::compare(Name::Q, Relation::AtMost, Name::P),
        })?;
        Ok(Self { run, striker, rho: run.exchange_rate(striker)?, r: run.amount(Name::R)? })
    }

    /// The turn of his k-th move.
    pub fn turn_of(&self, k: u64) -> u64 {
        if self.run.first == self.striker { 2 * k } else { 2 * k - 1 }
    }

    /// Dₖ, his cap on that turn. There is none before his first move.
    fn cap(&self, k: u64) -> Result<Option<Amount>, Setback> {
        if k == 0 {
            return Ok(None);
        }
        self.run.growth(self.striker.other(), self.turn_of(k)).map(Some)
    }

    /// R(i, k), for i < k: what his cap gains from his move i to his move k.
    pub(super) fn rise(&self, i: u64, k: u64) -> Result<Amount, Setback> {
        let later = self.run.growth(self.striker.other(), self.turn_of(k))?;
        Ok(self.run.difference(&later, self.cap(i)?.as_ref()))
    }

    /// E: the size of the even moves from number i + 1 to k, which end at his cap.
    pub(super) fn even_move(&self, i: u64, k: u64) -> Result<Amount, Setback> {
        self.run.quotient(&self.rise(i, k)?, &self.run.count(k - i))
    }

    /// The worth of one move. No cap falls, so no move of a plan is negative.
    pub(super) fn worth(&self, size: &Amount) -> Result<Amount, Setback> {
        self.run.power(size, &self.rho)
    }

    /// T: the λ at which moves of this worth just use up her cap on this turn.
    ///
    /// If she is Alice they cost her `worth`, of λn^α. If she is Bazza they cost him
    /// λ^(1/r)·`worth`, of n^β. Either way a higher λ is better for Alice.
    pub fn level(&self, worth: &Amount, turn: u64) -> Result<Amount, Setback> {
        let cap = self.run.growth(self.striker, turn)?;
        match self.striker {
            Side::Alice => self.run.quotient(worth, &cap),
            Side::Bazza => self.run.power(&self.run.quotient(&cap, worth)?, &self.r),
        }
    }
}

/// The worths W₁, W₂, … of one plan.
pub struct Worths<'a> {
    duel: &'a Duel<'a>,
    /// (i, K), if the moves from i + 1 to K are even.
    even: Option<(u64, u64)>,
    /// The moves that have been made.
    made: u64,
    /// His cap on the last of them, and its worth so far without an unfinished run of even moves.
    cap: Option<Amount>,
    settled: Option<Amount>,
    terms: u64,
    /// The worth of one even move, once it is needed.
    of_even_move: Option<Amount>,
}

impl<'a> Worths<'a> {
    pub fn new(duel: &'a Duel<'a>, even: Option<(u64, u64)>) -> Self {
        Self { duel, even, made: 0, cap: None, settled: None, terms: 0, of_even_move: None }
    }

    /// Makes one more move, and gives the worth of all so far.
    pub fn advance(&mut self) -> Result<Amount, Setback> {
        let Self { duel, .. } = *self;
        let run = duel.run;
        self.made += 1;
        let k = self.made;

        // Between the ends of the even moves he is not at his cap, and their term still grows.
        let (term, is_at_cap) = match self.even {
            Some((i, last)) if i < k && k <= last => {
                let each = match self.of_even_move.take() {
                    Some(each) => each,
                    None => duel.worth(&duel.even_move(i, last)?)?,
                };
                let term = run.product(&run.count(k - i), &each);
                self.of_even_move = Some(each);
                if k == last {
                    self.cap = duel.cap(k)?;
                }
                (term, k == last)
            }
            // With ρ = 1, his moves cost her just what they cost him.
            None if run.has_equal_exponents => return duel.rise(0, k),
            _ => {
                let cap = run.growth(duel.striker.other(), duel.turn_of(k))?;
                let size = run.difference(&cap, self.cap.as_ref());
                self.cap = Some(cap);
                (duel.worth(&size)?, true)
            }
        };

        let mut worth = run.sum(self.settled.as_ref(), term);
        if self.terms >= SHORT_TERMS {
            worth.exact = None;
        }
        if is_at_cap {
            self.settled = Some(worth.clone());
            self.terms += 1;
        }
        Ok(worth)
    }
}
