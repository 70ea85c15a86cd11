//! How one general game ends, in one way of playing.

use super::edge::EdgeSearch;
use super::rows::by_row;
use super::scout::{Care, Grain, GuessedFate, Scout, Shortfall};
use crate::approx::{GreedyFate, OptimalFate, Victory};
use crate::checker::format::general::ending_statement;
use crate::checker::format::{Ending, EndsAt, Outcome, Proof, Scaling};
use crate::checker::game::general::game_numbers;
use crate::checker::language::{Expr, Name, Subject};
use crate::checker::normal::Knowledge;
use crate::checker::{Facts, Failure};
use crate::digits;
use crate::search::Options;

/// The significant digits to which a gap is given.
const GAP_DIGITS: u32 = 6;
/// Where doubles see no end, longer numbers look this far for one that a near tie has hidden.
const TIE_TURNS: u64 = 200;
/// They go to this precision at least, and follow a numeral such as 1e-90 to this many places.
const SHORT_NUMERAL_BITS: u32 = 256;
const TIE_PLACES: u64 = 1000;

/// An ending, its proof unless it is undecided, and the reason for what it leaves open.
#[derive(Clone, Debug)]
pub struct Found {
    pub ending: Ending,
    pub proof: Option<Proof>,
    pub shortfall: Option<Shortfall>,
}

impl Found {
    pub(super) fn undecided(shortfall: Shortfall) -> Self {
        let ending = Ending { outcome: Outcome::Undecided, ends_at: EndsAt::NoWinner };
        Self { ending, proof: None, shortfall: Some(shortfall) }
    }
}

/// The ending of the one game that the facts fix. `scaling` serves only to tell of a gap.
pub fn find_ending(
    facts: &Facts,
    play: Subject,
    scaling: Scaling,
    options: &Options,
    care: Care,
) -> Found {
    let by_row = by_row(facts, play);
    if let Some((outcome @ Outcome::Draw, proof)) = by_row {
        let ending = Ending { outcome, ends_at: EndsAt::NoWinner };
        return Found { ending, proof: Some(proof), shortfall: None };
    }
    let shortfall = match by_playing(facts, play, options.max_turns, care) {
        Ok((_, ending, proof)) => {
            let is_loose =
                matches!(&ending.ends_at, EndsAt::Between(turns) if turns.lo != turns.hi);
            let shortfall = is_loose.then_some(Shortfall::LooseEnd);
            return Found { ending, proof: Some(proof), shortfall };
        }
        Err(Miss::Refused(failure)) => Shortfall::Refused(failure),
        Err(Miss::Guessed(fate, grain)) => {
            let scout = Scout::new(facts, grain, options.max_turns);
            scout.and_then(|scout| reason(&scout, fate, scaling)).unwrap_or_else(|| {
                Shortfall::Refused(Failure::NotFound("the end of the game", grain.bits()))
            })
        }
    };
    match by_row {
        Some((outcome, proof)) => {
            let ending = Ending { outcome, ends_at: EndsAt::Undecided };
            // A game that a row decides has an end, so it is only too long.
            let shortfall = match shortfall {
                Shortfall::NearEdge => Shortfall::PastMaxTurns,
                other => other,
            };
            Found { ending, proof: Some(proof), shortfall: Some(shortfall) }
        }
        None => Found::undecided(shortfall),
    }
}

/// The two lemmas that the checker accepts for optimal play of the game that the facts fix.
pub fn strategies(facts: &Facts, options: &Options) -> Option<Victory> {
    match by_playing(facts, Subject::GeneralOptimal, options.max_turns, Care::Checked) {
        Ok((GuessedFate::Optimal(OptimalFate::Won(victory)), ..)) => Some(victory),
        _ => None,
    }
}

/// Why playing gave no ending.
enum Miss {
    /// The last guess had none.
    Guessed(GuessedFate, Grain),
    Refused(Failure),
}

/// Guesses at rising precision, until the checker takes a guess.
fn by_playing(
    facts: &Facts,
    play: Subject,
    mut most_turns: u64,
    care: Care,
) -> Result<(GuessedFate, Ending, Proof), Miss> {
    let mut setback = Miss::Refused(Failure::NotFound("the numbers of the game", 128));
    let mut previous = None;
    // Only a near tie can hide an end from a guess.
    let holding_bits = holding_bits(facts);
    for grain in Grain::all(facts, Care::Checked) {
        let Some(scout) = Scout::new(facts, grain, most_turns) else { continue };
        let Some(lambda) = scout.number(&Name::Lambda.into()) else { continue };
        let fate = scout.fate(play, &lambda);
        if facts.work.is_spent() || scout.turns() < most_turns.min(1000) {
            return Err(Miss::Refused(Failure::OUT_OF_WORK));
        }
        let is_repeated = previous.replace(fate) == Some(fate);
        let Some((ending, proof)) = fate.ending(scout.game.first) else {
            if !is_repeated {
                setback = Miss::Guessed(fate, grain);
            }
            if grain != Grain::Doubles && grain.bits() >= holding_bits {
                break;
            }
            let is_too_long = fate == GuessedFate::Optimal(OptimalFate::TooLong)
                || fate == GuessedFate::Greedy(GreedyFate::TooLong);
            if is_too_long && holding_bits <= SHORT_NUMERAL_BITS {
                most_turns = most_turns.min(TIE_TURNS);
            }
            continue;
        };
        if is_repeated {
            continue;
        }
        let goal = ending_statement(play, &ending).expect("a guess agrees with itself");
        match care.vet(facts, &goal, &proof) {
            Ok(()) => return Ok((fate, ending, proof)),
            // The checker has been through every precision.
            Err(failure @ (Failure::Open(..) | Failure::Limit(..))) => {
                return Err(Miss::Refused(failure));
            }
            Err(failure) => setback = Miss::Refused(failure),
        }
    }
    Err(setback)
}

/// A precision that holds each numeral of the game beside 1, with room to spare.
fn holding_bits(facts: &Facts) -> u32 {
    let mut longest = 0;
    for name in facts.reached_from(&game_numbers()) {
        let Some(value) = facts.at(128).definition(&name) else { continue };
        value.any(&mut |part| {
            if let Expr::Number(number) = part {
                let places = number.exponent().unsigned_abs().min(TIE_PLACES) as u32;
                longest = longest.max(number.bits().max(digits::bits_for(places)));
            }
            false
        });
    }
    (longest + 128).max(SHORT_NUMERAL_BITS)
}

fn reason(scout: &Scout, fate: GuessedFate, scaling: Scaling) -> Option<Shortfall> {
    let is_in_square = scout.game.is_in_open_square();
    let is_on_threshold =
        scout.game.with_lambda(scout.number(&Name::Lambda.into())?).is_left_out_draw();
    match fate {
        GuessedFate::Greedy(GreedyFate::TooLong) if scout.game.is_balanced() => {
            Some(Shortfall::NearEdge)
        }
        GuessedFate::Optimal(OptimalFate::TooLong) if is_on_threshold => Some(Shortfall::LeftOut),
        GuessedFate::Optimal(OptimalFate::Overflow) | GuessedFate::Greedy(GreedyFate::Overflow) => {
            Some(Shortfall::Overflow)
        }
        GuessedFate::Optimal(OptimalFate::TooLong) | GuessedFate::Greedy(GreedyFate::TooLong) => {
            Some(Shortfall::PastMaxTurns)
        }
        GuessedFate::Optimal(OptimalFate::Gap) if is_in_square => {
            let search = EdgeSearch::new(scout, Subject::GeneralOptimal, scaling)?;
            Some(Shortfall::Gap(search.between_wins(GAP_DIGITS)?.bracket()))
        }
        _ => None,
    }
}
