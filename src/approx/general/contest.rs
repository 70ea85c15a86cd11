//! The striker against the spreader: what his plans are worth, and how λ stands against that.
//!
//! The words are those of `docs/general-format.md#the-two-lemmas`.

use std::cmp::Ordering;

use super::{GeneralNumbers, Real};
use crate::checker::language::Side;

/// (i, K), if the moves from i + 1 to K are even. All the others are greedy.
pub type EvenMoves = Option<(u64, u64)>;

pub(super) struct Contest<'a, R> {
    pub game: &'a GeneralNumbers<R>,
    pub striker: Side,
    rho: R,
    /// How his exponent of n compares with 1. With p = q it counts as greater, since greedy moves
    /// are then best whatever it is.
    pub growth: Ordering,
}

impl<R: Real> GeneralNumbers<R> {
    /// The side with the smaller of p and q.
    pub(super) fn striker(&self) -> Side {
        if self.against_one(&self.r) == Some(Ordering::Greater) { Side::Bazza } else { Side::Alice }
    }

    pub(super) fn contest(&self) -> Contest<'_, R> {
        let striker = self.striker();
        let growth = match self.against_one(self.growth(striker.other())) {
            Some(order) if !self.is_one(&self.r) => order,
            _ => Ordering::Greater,
        };
        Contest { game: self, striker, rho: self.exchange_rate(striker), growth }
    }
}

impl<R: Real> Contest<'_, R> {
    /// The turn of his k-th move.
    pub fn turn_of(&self, k: u64) -> u64 {
        if self.game.first == self.striker { 2 * k } else { 2 * k - 1 }
    }

    /// Dₖ.
    fn cap(&self, k: u64) -> R {
        match k {
            0 => self.game.whole(0),
            _ => self.game.cap(self.striker.other(), self.turn_of(k)),
        }
    }

    /// The worth of each of the even moves from i + 1 to k.
    fn worth_of_even(&self, i: u64, k: u64) -> R {
        ((self.cap(k) - self.cap(i)) / self.game.whole(k - i)).power(&self.rho)
    }

    /// W₁, W₂, … of one plan.
    pub fn worths(&self, even: EvenMoves) -> impl Iterator<Item = R> {
        let each = even.map(|(i, last)| (i, last, self.worth_of_even(i, last)));
        let is_level = self.game.is_one(&self.game.r);
        let (mut worth, mut cap) = (self.game.whole(0), self.game.whole(0));
        (1..).map(move |k| {
            let before = std::mem::replace(&mut cap, self.cap(k));
            worth = match &each {
                Some((i, last, each)) if *i < k && k <= *last => worth.clone() + each.clone(),
                None if is_level => cap.clone(),
                _ => worth.clone() + (cap.clone() - before).power(&self.rho),
            };
            worth.clone()
        })
    }

    /// The best plan for k moves, by the table of `docs/budgets.md`. For a linear cap it is written
    /// with even moves, which are also the greedy ones.
    pub fn best_plan(&self, k: u64) -> EvenMoves {
        if self.growth == Ordering::Greater {
            return None;
        }
        let first_is_small = self.cap(1) * self.game.whole(k) < self.cap(k);
        let is_apart = k >= 2 && self.game.first != self.striker && first_is_small;
        Some((u64::from(is_apart), k))
    }

    /// M₁, M₂, …: the worth of the best plan for each number of moves.
    pub fn best_worths(&self) -> impl Iterator<Item = R> {
        let mut greedy = self.worths(None);
        (1..).map_while(move |k| match self.best_plan(k) {
            // His first move is apart only if he starts, and then its size and its worth are 1.
            Some((i, _)) => {
                Some(self.game.whole(i) + self.game.whole(k - i) * self.worth_of_even(i, k))
            }
            None => greedy.next(),
        })
    }

    /// T: the λ at which moves of this worth just use up her cap on this turn.
    pub fn level(&self, worth: &R, turn: u64) -> R {
        let cap = self.game.cap(self.striker, turn);
        match self.striker {
            Side::Alice => worth.clone() / cap,
            Side::Bazza => (cap / worth.clone()).power(&self.game.r),
        }
    }

    /// Greater if the λ `a` is better for her than `b`.
    pub fn for_her(&self, a: &R, b: &R) -> Option<Ordering> {
        // A level of 0 has underflowed, or comes from a cap that has overflowed.
        if *a == self.game.whole(0) || *b == self.game.whole(0) {
            return None;
        }
        let order = a.order(b)?;
        Some(if self.striker == Side::Alice { order } else { order.reverse() })
    }

    /// Greater if her cap on this turn is more than moves of this worth cost her.
    pub fn standing(&self, worth: &R, turn: u64) -> Option<Ordering> {
        self.for_her(&self.game.lambda, &self.level(worth, turn))
    }
}
