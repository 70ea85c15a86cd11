//! Judges a general game, as far as that can be done with no theory of its positions.
//!
//! Two things are known. A largest move that leaves the opponent none wins. And a side that has
//! *followed* its strategy, on every turn from the start, gets what the strategy was proved to get.

use super::choice::pass;
use super::course::Course;
use super::strategies::Policy;
use crate::checker::format::Outcome;
use crate::checker::format::game::Player;
use crate::checker::format::general::Rules;
use crate::checker::game::exponent;
use crate::checker::language::play::Move;
use crate::checker::language::{Decimal, Expr, Name, Side};

impl Course<'_> {
    /// Whether this side has followed its strategy throughout the first so many moves.
    fn has_followed(&self, side: Side, moves: usize) -> bool {
        let last = (1..=moves).rev().find(|&turn| self.query.mover(turn) == side);
        self.strategies.of(side).is_some() && last.is_none_or(|turn| self.turns[turn - 1].follows)
    }

    fn both_have_followed(&self, moves: usize) -> bool {
        Side::ALL.iter().all(|&side| self.has_followed(side, moves))
    }

    /// Who wins with best play. The mover has a legal move.
    pub(super) fn general_winner(&mut self) -> Outcome {
        let made = self.turns.len();
        let keeps_to_the_start = match self.strategies.outcome {
            Outcome::Alice => self.has_followed(Side::Alice, made),
            Outcome::Bazza => self.has_followed(Side::Bazza, made),
            Outcome::Draw => self.both_have_followed(made),
            Outcome::Undecided => false,
        };
        if keeps_to_the_start {
            self.strategies.outcome
        } else if self.levels.wins_at_once() == Some(true) {
            self.win_on(self.turn())
        } else {
            Outcome::Undecided
        }
    }

    /// A move that is shown to be best.
    pub(super) fn general_best(&mut self) -> Option<Move> {
        if self.levels.wins_at_once() == Some(true) {
            return Some(Move::Largest);
        }
        if self.winner() == Outcome::Undecided && !self.both_have_followed(self.turns.len()) {
            return None;
        }
        self.strategy_move()
    }

    /// The move of `optimal`. Once it has left its strategy, it is patient or greedy.
    pub(super) fn general_optimal(&mut self) -> Option<Move> {
        match self.strategies.of(self.query.mover(self.turn()))? {
            Policy::Patient => self.patient(),
            Policy::Plan(_) if self.levels.wins_at_once() == Some(true) => Some(Move::Largest),
            Policy::Plan(_) => self.strategy_move().or(Some(Move::Largest)),
        }
    }

    /// The first turn on which `optimal` made a move that is not shown to be best.
    pub(super) fn first_unproved(&self) -> Option<usize> {
        let winners = self.winners();
        let is_proved = |turn: usize| {
            let after = winners[turn];
            let keeps_the_result = after == winners[turn - 1] && after != Outcome::Undecided;
            keeps_the_result || after == self.win_on(turn) || self.both_have_followed(turn)
        };
        let mut chosen = self.query.moves.len() + 1..self.turn();
        chosen.find(|&turn| self.query.player(turn) == Some(Player::Optimal) && !is_proved(turn))
    }

    /// Whether the mover has followed its strategy so far, and does so with this move.
    pub(super) fn follows(&mut self, played: &Move) -> bool {
        let Some(due) = self.strategy_move() else {
            return false;
        };
        due == *played || self.levels.are_equal([&due, played].map(|x| self.query.scaled(x)))
    }

    /// What the mover's strategy calls for, if the mover has followed it so far.
    fn strategy_move(&mut self) -> Option<Move> {
        let turn = self.turn();
        let side = self.query.mover(turn);
        if !self.has_followed(side, turn - 1) {
            return None;
        }
        let number = turn.div_ceil(2) as u64;
        match self.strategies.of(side)? {
            Policy::Patient => self.patient(),
            // The last even move fills the cap, as a greedy one does.
            Policy::Plan(Some(even)) if (even.lo.0..even.hi.0).contains(&number) => {
                let played = self.even_move(even.lo.0, even.hi.0)?;
                self.levels.is_legal(&self.query.scaled(&played)).then_some(played)
            }
            Policy::Plan(_) => Some(Move::Largest),
        }
    }

    /// One of the even moves from number `lo` to `hi`, in the user's scale. Together with the
    /// opponent's last move, it adds an equal share of what the cap gains over those moves.
    fn even_move(&self, lo: u64, hi: u64) -> Option<Move> {
        let Rules { alpha, beta, first } = self.query.rules()?;
        let side = self.query.mover(self.turn());
        let (factor, growth) = match side {
            Side::Alice => (Name::Lambda.into(), &alpha),
            Side::Bazza => (self.query.mu.clone(), &beta),
        };
        let whole = |n: u64| Expr::from(Decimal::from(n));
        let cap = |number: u64| whole(2 * number - u64::from(side == first)).pow(growth);
        let rise = if lo == 1 { cap(hi) } else { cap(hi) - cap(lo - 1) };
        let share = self.levels.simplified(rise / whole(hi - lo + 1));
        let share = if factor == 1.into() { share } else { factor * share };

        let left = match self.turns.last() {
            None => share,
            Some(last) if last.played == pass() => share,
            Some(last) => {
                let size = match &last.played {
                    Move::Exactly(size) => size.clone(),
                    Move::Largest => {
                        let rules = [(Name::alpha(), &alpha), (Name::beta(), &beta)];
                        let size = last.exact.as_ref()?.substitute(&|name| {
                            rules.iter().find(|rule| rule.0 == *name).map(|rule| rule.1.clone())
                        });
                        self.query.scaling().unscale_formula(size)
                    }
                };
                share - size.pow(exponent(side))
            }
        };
        let mut size = left.pow(Expr::from(1) / exponent(side));
        // Here `lambda` is the user's λ, and to `levels` it is the scaled one.
        if !size.unknowns().contains(&Name::Lambda) {
            size = self.levels.simplified(size);
        }
        // A certificate holds only what its readers can parse.
        size.to_string().parse().ok().map(Move::Exactly)
    }
}
