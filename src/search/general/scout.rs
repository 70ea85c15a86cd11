//! Guesses at a general game, at one precision after another.

use rug::Float;

use crate::approx::{GeneralNumbers, GreedyFate, OptimalFate};
use crate::checker::format::{Bracket, Proof};
use crate::checker::game::general::{game_numbers, starter};
use crate::checker::language::{Atom, Expr, Name, Subject};
use crate::checker::{self, Facts, Failure, Work};
use crate::digits;
use crate::search::cancel;

/// Why a part of an answer is undecided, or less sharp than was asked.
#[derive(Clone, Debug)]
pub enum Shortfall {
    /// No end was found within the turns that are allowed.
    PastMaxTurns,
    /// Greedy play of a balanced game, too near an edge of the band of draws for those turns.
    NearEdge,
    /// Optimal play of a balanced game, on or very near a threshold that Theorem 5 leaves out.
    LeftOut,
    /// A cap is too large for MPFR.
    Overflow,
    /// In the open square, the λ that the two lemmas leave undecided lie in here, in the user's
    /// scale.
    Gap(Bracket),
    /// In the open square, they leave just one λ, which has a closed form.
    OnThreshold,
    /// In the open square, the two lemmas only bracket the last turn.
    LooseEnd,
    Refused(Failure),
}

/// Whether each guess is put to the checker as it is made. Nearly all are right, so a search is
/// first made without, and is repeated with care only if its certificate is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    Hasty,
    Checked,
}

impl Care {
    pub(super) fn vet(self, facts: &Facts, goal: &[Atom], proof: &Proof) -> Result<(), Failure> {
        match self {
            Self::Hasty => Ok(()),
            Self::Checked => checker::prove(facts, goal, proof),
        }
    }
}

/// A guess at one way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GuessedFate {
    Optimal(OptimalFate),
    Greedy(GreedyFate),
}

/// The precision of a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grain {
    Doubles,
    Bits(u32),
}

impl Grain {
    /// The bits of the floats that hold a game's numbers until they are used.
    pub fn bits(self) -> u32 {
        match self {
            Self::Doubles => 128,
            Self::Bits(bits) => bits,
        }
    }

    /// Those to try on one game, in order.
    pub fn all(facts: &Facts, care: Care) -> Vec<Self> {
        let mut grains = vec![Self::Doubles];
        if care == Care::Checked {
            grains.extend(facts.levels([&game_numbers()]).map(|bits| Self::Bits(bits.max(128))));
        }
        grains
    }
}

/// The games that some facts fix but for λ, at one precision.
pub(super) struct Scout<'a> {
    pub facts: &'a Facts<'a>,
    pub grain: Grain,
    /// Its λ is not used.
    pub game: GeneralNumbers<Float>,
    pub most_turns: u64,
}

impl<'a> Scout<'a> {
    pub fn new(facts: &'a Facts<'a>, grain: Grain, most_turns: u64) -> Option<Self> {
        let number = |name: Name| number(facts, &name.into(), grain);
        let game = GeneralNumbers {
            r: number(Name::R)?,
            lambda: Float::with_val(grain.bits(), 1),
            alpha: number(Name::alpha())?,
            beta: number(Name::beta())?,
            first: starter(facts).ok()?,
        };
        Some(Self { facts, grain, game, most_turns })
    }

    pub fn number(&self, expr: &Expr) -> Option<Float> {
        number(self.facts, expr, self.grain)
    }

    pub fn doubles(&self, lambda: &Float) -> GeneralNumbers<f64> {
        let GeneralNumbers { r, alpha, beta, first, .. } = &self.game;
        let [r, lambda, alpha, beta] = [r, lambda, alpha, beta].map(Float::to_f64);
        GeneralNumbers { r, lambda, alpha, beta, first: *first }
    }

    /// What one turn of a guess costs, in eighths of the checker's unit.
    fn price(&self) -> u64 {
        match self.grain {
            Grain::Doubles => 2,
            Grain::Bits(bits) => 32 * Work::price(bits),
        }
    }

    /// The turns that may be played and can be paid for.
    pub fn turns(&self) -> u64 {
        if cancel::is_requested() {
            self.facts.work.spend(u64::MAX);
        }
        self.most_turns.min(self.facts.work.left() / 2 * 8 / self.price())
    }

    pub fn pay(&self, turns: u64) {
        self.facts.work.spend(1 + turns * self.price() / 8);
    }

    /// The guess for the game with this λ.
    pub fn fate(&self, play: Subject, lambda: &Float) -> GuessedFate {
        let turns = self.turns();
        let game = || self.game.with_lambda(lambda.clone());
        let fate = match (play, self.grain) {
            (Subject::GeneralOptimal, Grain::Doubles) => {
                GuessedFate::Optimal(self.doubles(lambda).optimal(turns))
            }
            (Subject::GeneralOptimal, Grain::Bits(_)) => {
                GuessedFate::Optimal(game().optimal(turns))
            }
            (_, Grain::Doubles) => GuessedFate::Greedy(self.doubles(lambda).greedy(turns)),
            (_, Grain::Bits(_)) => GuessedFate::Greedy(game().greedy(turns)),
        };
        self.pay(match fate {
            GuessedFate::Optimal(OptimalFate::Won(victory)) => 2 * victory.win.turn(),
            GuessedFate::Greedy(GreedyFate::EndsOn(turn) | GreedyFate::TrappedOn(turn)) => turn,
            GuessedFate::Optimal(OptimalFate::TooLong)
            | GuessedFate::Greedy(GreedyFate::TooLong) => turns,
            _ => turns.min(1000),
        });
        fate
    }
}

/// A float near a number that is not negative.
fn number(facts: &Facts, expr: &Expr, grain: Grain) -> Option<Float> {
    let bits = grain.bits();
    // An exponent that is 0 by cancellation has no narrow enclosure.
    let value = facts.enclose(expr, bits + 64).ok()?;
    if !digits::is_narrow(&value, 3) && digits::is_zero(facts, expr) {
        return Some(Float::new(bits));
    }
    Some(Float::with_val(bits, value.hi()))
}
