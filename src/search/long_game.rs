//! Brackets the length of a game that is too long to play, by cutting its way into pieces.
//!
//! A piece takes between length/(largest gain) and length/(least gain) rounds.
//! The piece for which these differ most is cut, until the total is known well enough.

use std::collections::BinaryHeap;

use rug::float::{OrdFloat, Round};
use rug::{Float, Integer};

use crate::checker::Facts;
use crate::checker::format::Bracket;
use crate::checker::game::{Crossing, Maps, Recurrence};
use crate::checker::interval::Enclosure;
use crate::checker::language::{Decimal, Expr, Name};
use crate::digits::{self, digits_for};

/// Games up to this long are played out whatever `--max-turns` says, since that costs less than a
/// bracket.
pub const SHORT: u64 = 4000;

/// Estimates need few digits, but more range than a double has.
const ROUGH: u32 = 53;
const MOST_PIECES: usize = 20_000;

/// One of Alice's budgets, with the size of its gain in a round.
struct Cut {
    /// The start is no decimal, and needs none.
    decimal: Option<Decimal>,
    budget: Float,
    gain: Float,
}

pub struct Pieces<'a> {
    maps: Maps<'a>,
    cuts: Vec<Cut>,
    /// Each piece's doubt in rounds, and its two ends as indices into `cuts`.
    pieces: BinaryHeap<(OrdFloat, usize, usize)>,
    /// At least this many rounds, and at most `doubt` more, but for rounding.
    rounds: Float,
    doubt: Float,
}

impl<'a> Pieces<'a> {
    /// The way from the start to the end of the domain, at the first precision that resolves the
    /// gains.
    pub fn new(facts: &'a Facts, recurrence: &Recurrence) -> Option<Self> {
        recurrence.levels(&[]).into_iter().find_map(|bits| Self::at(facts, recurrence, bits))
    }

    fn at(facts: &'a Facts, recurrence: &Recurrence, bits: u32) -> Option<Self> {
        let zero = || Float::new(ROUGH);
        let mut this = Self {
            maps: Maps::new(facts, bits)?,
            cuts: Vec::new(),
            pieces: BinaryHeap::new(),
            rounds: zero(),
            doubt: zero(),
        };
        let start = facts.enclose(recurrence.first(), bits).ok()?;
        let rising = this.maps.gain(&start)?.lo().is_sign_positive();
        let end = if rising {
            // Within one round of the top, where the gain is 2λ − 2L.
            let read = |expr: Expr| Some(facts.enclose(&expr, bits).ok()?.lo().clone());
            let top = read(Expr::from(2) * Name::L)?;
            let margin =
                read(Expr::from(Name::Lambda) - Name::L)?.min(&((top.clone() - start.hi()) / 2u8));
            near(&(top - &margin), &margin)?
        } else if *facts.enclose(&Name::R.into(), bits).ok()?.lo() > 4 {
            // At 0 the gain is about 2^r, which would draw every cut to the slow end. From here the
            // game is short.
            let quarter = start.lo().clone().min(&Float::with_val(ROUGH, 1)) / 4u8;
            near(&quarter, &quarter)?
        } else {
            Decimal::new(0, 0)
        };
        let mut last = this.add(None, &start)?;
        let one = Decimal::new(1, 0);
        let passes_one = if rising { *start.hi() < 1 && end > one } else { *start.lo() > 1 };
        for cut in passes_one.then_some(one).into_iter().chain([end]) {
            let next = this.add(Some(cut.clone()), &this.maps.mpfr.decimal(&cut))?;
            this.join(last, next);
            last = next;
        }
        Some(this)
    }

    fn add(&mut self, decimal: Option<Decimal>, budget: &Enclosure) -> Option<usize> {
        let gain = self
            .maps
            .gain(budget)
            .filter(|gain| digits::is_narrow(gain, 6) && !gain.hi().is_zero())?;
        self.cuts.push(Cut {
            decimal,
            budget: budget.lo().clone(),
            gain: Float::with_val(ROUGH, gain.lo()).abs(),
        });
        Some(self.cuts.len() - 1)
    }

    /// The fewest rounds for a piece, and how many more it may take.
    fn estimate(&self, a: usize, b: usize) -> (Float, Float) {
        let (a, b) = (&self.cuts[a], &self.cuts[b]);
        let length = Float::with_val(ROUGH, &b.budget - &a.budget).abs();
        let [x, y] = [a, b].map(|end| length.clone() / &end.gain);
        (x.clone().min(&y), (x - y).abs())
    }

    fn join(&mut self, a: usize, b: usize) {
        self.pieces.push((self.estimate(a, b).1.into(), a, b));
    }

    /// Summed afresh: the first doubts are so large that subtracting them would leave only rounding
    /// errors.
    fn total(&mut self) {
        let (mut rounds, mut doubt) = (Float::new(ROUGH), Float::new(ROUGH));
        for (fewest, more) in self.pieces.iter().map(|&(_, a, b)| self.estimate(a, b)) {
            rounds += fewest;
            doubt += more;
        }
        (self.rounds, self.doubt) = (rounds, doubt);
    }

    /// Cuts the most doubtful piece, unless the round that each piece may add would outweigh that.
    fn cut_worst(&mut self) -> Option<()> {
        let &(_, a, b) = self
            .pieces
            .peek()
            .filter(|worst| *worst.0.as_float() > 3 && self.pieces.len() < MOST_PIECES)?;
        let (slow, fast) = (&self.cuts[a], &self.cuts[b]);
        let (slow, fast) = if slow.gain <= fast.gain { (slow, fast) } else { (fast, slow) };
        // Where the gain grows with the square of the distance, it is the ends' geometric mean
        // here.
        let ratio = (fast.gain.clone() / &slow.gain).sqrt().sqrt();
        let way = (fast.budget.clone() - &slow.budget) / (ratio + 1u8);
        let cut = near(&(way.clone() + &slow.budget), &way)?;
        let middle = self.add(Some(cut.clone()), &self.maps.mpfr.decimal(&cut))?;
        self.pieces.pop();
        self.join(a, middle);
        self.join(middle, b);
        Some(())
    }

    /// Cuts until the doubt is at most this share of the rounds.
    fn refine(&mut self, share: f64) {
        loop {
            self.total();
            let batch = 1 + self.pieces.len() / 32;
            if self.doubt <= self.rounds.clone() * share
                || (0..batch).any(|_| self.cut_worst().is_none())
            {
                return;
            }
        }
    }

    /// Whether the game may be short enough to end within this many turns.
    pub fn may_end_by(&mut self, turns: u64) -> bool {
        self.refine(0.25);
        self.rounds < turns / 2 + self.pieces.len() as u64
    }

    /// The bracket of the last turn, with the cuts that show it.
    pub fn bracket(
        mut self,
        facts: &Facts,
        start: for<'b> fn(&'b Facts<'b>) -> Recurrence<'b>,
    ) -> Option<(Bracket, Vec<Decimal>)> {
        self.refine(0.007);
        let rising = self.cuts[1].budget > self.cuts[0].budget;
        let mut cuts: Vec<_> = self.cuts.into_iter().filter_map(|cut| cut.decimal).collect();
        cuts.sort_by(|a, b| if rising { a.cmp(b) } else { b.cmp(a) });
        let (recurrence, bits) = (start(facts), self.maps.mpfr.bits());
        let crossing = Crossing::of(&recurrence, &cuts, bits)?;
        let found = crossing.followed_by(recurrence.after(&cuts).last_turn(bits, SHORT));
        // Another checker's rounding may move a piece's count by one, or by its last digits.
        let padded = |turns: Integer, sign: i32, round| {
            let turns = Float::with_val(ROUGH, turns);
            let turns =
                (turns.clone() + (turns / 10_000u32 + 8u32) * sign).max(&Float::with_val(ROUGH, 1));
            digits::rounded(&turns.round(), 5, round)
        };
        Some((
            Bracket {
                lo: padded(found.lo, -1, Round::Down)?,
                hi: padded(found.hi?, 1, Round::Up)?,
            },
            cuts,
        ))
    }
}

/// A short decimal within a small fraction of `distance` from `x`.
fn near(x: &Float, distance: &Float) -> Option<Decimal> {
    let lost = (x.get_exp()? - distance.get_exp()?).max(0) as u32;
    (lost + 16 < x.prec()).then(|| digits::rounded(x, digits_for(lost) + 3, Round::Nearest))?
}
