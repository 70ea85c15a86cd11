//! The last turn of the recurrence, from the cheap tiers where they can tell.

use super::arithmetic::Arithmetic;
use super::program::{Registers, numeral};
use super::tiers::{InAnyTier, climb};
use crate::checker::format::{Obligation, Proof, stated};
use crate::checker::game::{Recurrence, Turns};
use crate::checker::interval::Enclosure;
use crate::checker::language::play::is_alices;
use crate::checker::language::{Atom, Decimal, Expr, Name, Signs};
use crate::checker::{Facts, limits};

/// A longer game needs λ − 1 to more digits than a register of λ has.
const SHORT: u64 = 10_000;

/// What [`Recurrence::last_turn`] gives, but sooner.
pub fn last_turn(recurrence: &Recurrence, bits: u32, turns: u64) -> Turns {
    // A higher level is asked for only after the first has failed, and the cheap tiers with it.
    if bits == recurrence.facts().work.effort.first_bits()
        && let Some(end) = cheaply(recurrence, turns)
    {
        return Turns { lo: end.into(), hi: (end <= turns).then(|| end.into()) };
    }
    recurrence.last_turn(bits, turns)
}

/// Whether a cheap tier shows an obligation on a last turn that is to be proved by playing every turn.
pub(super) fn accepts(setting: &Facts, obligation: &Obligation, proof: &Proof) -> bool {
    let goal = &obligation.statement.conclusion;
    let recurrence = match proof {
        Proof::Iterate { cuts } if !cuts.is_empty() => return false,
        Proof::Iterate { .. } if is_on_greedy_end(goal) => Recurrence::greedy(setting),
        Proof::Iterate { .. } if *goal == stated!("lo <= orbit.end <= hi").conclusion => {
            Recurrence::orbit(setting)
        }
        _ => return false,
    };
    let Some([Some(lo), Some(hi)]) = obligation.bounds.as_ref().map(|x| x.each_ref().map(numeral))
    else {
        return false;
    };
    ends_within(lo, hi, |turns| cheaply(&recurrence, turns))
}

/// Whether the registers show that greedy play ends between two turns, if that is the goal.
pub(super) fn greedy_ends_within<A: Arithmetic>(
    registers: &Registers<A>,
    goal: &[Atom],
    lo: &Decimal,
    hi: &Decimal,
) -> bool {
    A::PLAYS_GAMES
        && is_on_greedy_end(goal)
        && ends_within(lo, hi, |turns| {
            let arithmetic = registers.arithmetic;
            let (lambda, r) = (registers.input(&Name::Lambda)?, registers.input(&Name::R)?);
            let less_one = arithmetic.sub(lambda, &arithmetic.integer(1));
            (turns <= SHORT).then(|| play(arithmetic, [&less_one, &less_one, r], turns))?
        })
}

fn is_on_greedy_end(goal: &[Atom]) -> bool {
    goal == stated!("lo <= greedy.end <= hi").conclusion
}

/// `play` is given the most turns to play. It finds the last turn, or a number past those.
fn ends_within(lo: &Decimal, hi: &Decimal, play: impl FnOnce(u64) -> Option<u64>) -> bool {
    let (Some(lo), Some(hi)) = (lo.to_u64(), hi.to_u64()) else {
        return false;
    };
    hi <= limits::TURNS && play(hi).is_some_and(|end| (lo..=hi).contains(&end))
}

/// The last turn, or `turns` + 1 if the game lasts longer. MPFR finds b₁ − 1 and λ − 1.
fn cheaply(recurrence: &Recurrence, turns: u64) -> Option<u64> {
    let facts = recurrence.facts();
    let effort = facts.work.effort;
    let [first, lambda, r] =
        [recurrence.first().clone() - 1, Expr::from(Name::Lambda) - 1, Name::R.into()]
            .map(|expr| facts.enclose(&expr, effort.first_bits()).ok());
    climb(effort, 0, &mut LongGame { numbers: [first?, lambda?, r?], turns })
}

struct LongGame {
    numbers: [Enclosure; 3],
    turns: u64,
}

impl InAnyTier for LongGame {
    type Found = u64;

    fn run<A: Arithmetic>(&mut self, arithmetic: A) -> Option<u64> {
        let numbers = self.numbers.each_ref().map(|number| arithmetic.enclosing(number));
        play(arithmetic, numbers.each_ref(), self.turns)
    }
}

/// The last turn from b₁ − 1, λ − 1 and r, or `turns` + 1 if the game lasts longer.
///
/// It follows cₙ = bₙ − 1, which keeps its digits where play is slow. With w for 0 after an odd
/// turn and 2(λ − 1) after an even one, and y for 1/r or r, cₙ₊₁ = w − ((1 + cₙ)^y − 1).
fn play<A: Arithmetic>(
    arithmetic: A,
    [first_less_one, lambda_less_one, r]: [&A::Interval; 3],
    turns: u64,
) -> Option<u64> {
    let one = arithmetic.integer(1);
    let after_even = (arithmetic.add(lambda_less_one, lambda_less_one), r.clone());
    let after_odd = (arithmetic.integer(0), arithmetic.div(&one, r).ok()?);
    let mut c = first_less_one.clone();
    for n in 1..=turns {
        match arithmetic.signs(&arithmetic.add(&c, &one)) {
            Signs::NEGATIVE => return Some(n),
            Signs::POSITIVE => {}
            _ => return None,
        }
        let (w, y) = if is_alices(n) { &after_odd } else { &after_even };
        c = arithmetic.sub(w, &arithmetic.growth(&c, y).ok()?);
    }
    Some(turns + 1)
}
