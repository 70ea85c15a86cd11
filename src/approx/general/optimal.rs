//! Optimal play of a general game: the scans of Theorems 3 and 4 of `docs/budgets.md`.

use std::cmp::Ordering;

use super::contest::{Contest, EvenMoves};
use super::{GeneralNumbers, Real};
use crate::checker::format::Proof;
use crate::checker::format::general::{PatientStep, PlanStep, Spread, Stretch, TurnNumber};
use crate::checker::language::Side;

/// Up to this many moves, a linear cap gets the greedy plan, which reads better. Past it the same
/// moves are written as even ones, whose worth stays short enough for a tie to be settled.
const PLAIN_MOVES: u64 = 100;
/// In the open square every plan that is even up to this move is tried, and then fewer.
const EVERY_PLAN: u64 = 48;

/// One of the two lemmas, with the turn that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Patient(PatientStep),
    Plan(PlanStep),
}

/// How the winner wins by a turn, and how the loser lasts until that turn or an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Victory {
    pub win: Strategy,
    pub stand: Strategy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptimalFate {
    Won(Victory),
    /// Neither lemma gives a win.
    Gap,
    /// Both players last for all the turns that were allowed.
    TooLong,
    /// The numbers left the range of this arithmetic.
    Overflow,
}

/// The edge of the striker's wins by Lemma A, as the level T of one plan on one turn.
#[derive(Clone, Debug)]
pub struct Critical<R> {
    pub lambda: R,
    pub striker: Side,
    pub moves: u64,
    pub even: Option<(u64, u64)>,
    pub turn: u64,
}

impl Strategy {
    pub fn player(self) -> Side {
        match self {
            Self::Patient(step) => step.striker,
            Self::Plan(step) => step.spreader,
        }
    }

    pub fn turn(self) -> u64 {
        match self {
            Self::Patient(step) => step.turn.0,
            Self::Plan(step) => step.turn.0,
        }
    }

    pub fn proof(self) -> Proof {
        match self {
            Self::Patient(step) => Proof::Patient(step),
            Self::Plan(step) => Proof::Plan(step),
        }
    }
}

impl Victory {
    pub fn winner(self) -> Side {
        self.win.player()
    }
}

/// Where the spreader's worths first leave the corridor of her caps.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    /// On the turn before his move k she has more than those k moves are worth.
    Above(u64),
    /// His k moves are worth more than she has on the next turn.
    Below(u64),
    Nowhere,
}

impl<R: Real> GeneralNumbers<R> {
    pub fn optimal(&self, most_turns: u64) -> OptimalFate {
        self.contest().fate(most_turns).unwrap_or(OptimalFate::Overflow)
    }

    /// Narrows the range of λ that is still in the corridor, until none is. `None` if some is left
    /// after so many turns, as on the balanced line.
    pub fn critical(&self, most_turns: u64) -> Option<Critical<R>> {
        let contest = self.contest();
        // She wins beyond `safe`, and Lemma A fails her short of `needed`.
        let (mut safe, mut needed): (Option<Critical<R>>, Option<Critical<R>>) = (None, None);
        for (k, worth) in (1..).zip(contest.best_worths()) {
            let n = contest.turn_of(k);
            if n > most_turns {
                break;
            }
            let at = |turn| Critical {
                lambda: contest.level(&worth, turn),
                striker: contest.striker,
                moves: k,
                even: contest.best_plan(k),
                turn,
            };
            let against = |new: &Critical<R>, old: &Option<Critical<R>>, if_none| match old {
                Some(old) => contest.for_her(&new.lambda, &old.lambda),
                None => Some(if_none),
            };
            if n >= 2 {
                let strike = at(n - 1);
                if against(&strike, &needed, Ordering::Greater)?.is_lt() {
                    return needed;
                }
                if against(&strike, &safe, Ordering::Less)?.is_lt() {
                    safe = Some(strike);
                }
            }
            let survival = at(n + 1);
            if against(&survival, &safe, Ordering::Less)?.is_gt() {
                return safe;
            }
            if against(&survival, &needed, Ordering::Greater)?.is_gt() {
                needed = Some(survival);
            }
        }
        None
    }
}

impl<R: Real> Contest<'_, R> {
    fn fate(&self, most_turns: u64) -> Option<OptimalFate> {
        let victory = match self.exit(self.best_worths(), most_turns)? {
            Exit::Nowhere => return Some(OptimalFate::TooLong),
            Exit::Above(k) => Victory { win: self.patient(k, 0), stand: self.longest_stand(k)? },
            Exit::Below(k) => {
                // Outside the open square the first plan wins, on the turn on which she must give in.
                // Inside it a later win is looked for, but not for ever.
                let patience = most_turns.min(1000 + 20 * self.turn_of(k));
                let mut wins = Vec::new();
                for even in self.plans(k) {
                    if let Exit::Below(j) = self.exit(self.worths(even), patience)? {
                        wins.push((j, even));
                        if j == k {
                            break;
                        }
                    }
                }
                let Some(&(j, even)) = wins.iter().min_by_key(|(j, _)| *j) else {
                    return Some(OptimalFate::Gap);
                };
                Victory { win: self.plan(even, self.turn_of(j) + 1), stand: self.patient(k, 1) }
            }
        };
        Some(OptimalFate::Won(victory))
    }

    fn exit(&self, worths: impl Iterator<Item = R>, most_turns: u64) -> Option<Exit> {
        for (k, worth) in (1..).zip(worths) {
            let n = self.turn_of(k);
            if n > most_turns {
                break;
            }
            if n >= 2 && self.standing(&worth, n - 1)?.is_gt() {
                return Some(Exit::Above(k));
            }
            if n < most_turns && self.standing(&worth, n + 1)?.is_lt() {
                return Some(Exit::Below(k));
            }
        }
        Some(Exit::Nowhere)
    }

    /// The plan that is best for k moves, and then those that are best for fewer.
    fn plans(&self, k: u64) -> Vec<EvenMoves> {
        if self.growth == Ordering::Greater || (self.growth.is_eq() && k <= PLAIN_MOVES) {
            return vec![None];
        }
        let fewer = |&k: &u64| (k > 1).then(|| if k > EVERY_PLAN { k - k / 16 } else { k - 1 });
        let counts = std::iter::successors(Some(k.max(1)), fewer);
        counts.map(|k| self.best_plan(k).filter(|(i, k)| k - i > 1)).collect()
    }

    /// The plan with which he lasts longest, if she wins on the turn of his move k.
    fn longest_stand(&self, k: u64) -> Option<Strategy> {
        let mut best = (0, None);
        for even in self.plans(k - 1) {
            let reached = match self.exit(self.worths(even), self.turn_of(k) - 1)? {
                Exit::Above(j) => j,
                _ => k,
            };
            if reached > best.0 {
                best = (reached, even);
            }
            if reached == k {
                break;
            }
        }
        Some(self.plan(best.1, self.turn_of(best.0)))
    }

    /// Lemma A, up to the turn of his move k, or to the one after it.
    fn patient(&self, k: u64, after: u64) -> Strategy {
        let is_plain = self.growth.is_gt() || (self.growth.is_eq() && k <= PLAIN_MOVES);
        let is_apart = |&k: &u64| !is_plain && matches!(self.best_plan(k), Some((1, _)));
        Strategy::Patient(PatientStep {
            striker: self.striker,
            turn: TurnNumber(self.turn_of(k) + after),
            spread: if is_plain { Spread::Greedy } else { Spread::Even },
            apart: (2..=k).take_while(is_apart).last().map(TurnNumber),
        })
    }

    fn plan(&self, even: EvenMoves, turn: u64) -> Strategy {
        Strategy::Plan(PlanStep {
            spreader: self.striker.other(),
            turn: TurnNumber(turn),
            even: even.map(|(i, k)| Stretch { lo: TurnNumber(i + 1), hi: TurnNumber(k) }),
        })
    }
}
