//! The last turn of the recurrence, from doubles where they can tell.

use super::arithmetic::Arithmetic;
use super::program::{Registers, numeral};
use crate::checker::format::{Obligation, Proof, stated};
use crate::checker::game::{Recurrence, Turns};
use crate::checker::language::{Atom, Decimal, Name};
use crate::checker::{Facts, limits};

/// What [`Recurrence::last_turn`] gives, but sooner.
pub fn last_turn(recurrence: &Recurrence, bits: u32, turns: u64) -> Turns {
    // A higher level is asked for only after the first has failed, and doubles with it.
    if bits == recurrence.facts().work.effort.first_bits()
        && let Some(end) = in_doubles(recurrence, turns)
    {
        return Turns { lo: end.into(), hi: (end <= turns).then(|| end.into()) };
    }
    recurrence.last_turn(bits, turns)
}

/// Whether doubles show an obligation on a last turn that is to be proved by playing every turn.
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
    ends_within(lo, hi, |turns| in_doubles(&recurrence, turns))
}

/// Whether the registers show that greedy play ends between two turns, if that is the goal.
pub(super) fn greedy_ends_within<A: Arithmetic>(
    registers: &Registers<A>,
    goal: &[Atom],
    lo: &Decimal,
    hi: &Decimal,
) -> bool {
    is_on_greedy_end(goal)
        && ends_within(lo, hi, |turns| {
            let (lambda, r) = (registers.input(&Name::Lambda)?, registers.input(&Name::R)?);
            registers.arithmetic.greedy_end(lambda, r, turns)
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

/// The last turn, or `turns` + 1 if the game lasts longer. MPFR finds b₁ − 1 and λ − 1, since a
/// long game needs those to more digits than a double of λ has.
#[cfg(hardware_level)]
fn in_doubles(recurrence: &Recurrence, turns: u64) -> Option<u64> {
    use super::doubles::{Hardware, may_be_used};
    use crate::checker::language::Expr;

    let facts = recurrence.facts();
    if !may_be_used(facts.work.effort) {
        return None;
    }
    let read = |expr: Expr| {
        let value = facts.enclose(&expr, facts.work.effort.first_bits()).ok()?;
        Some(Hardware.enclosing(&value))
    };
    let first_less_one = read(recurrence.first().clone() - 1)?;
    let lambda_less_one = read(Expr::from(Name::Lambda) - 1)?;
    Hardware.last_turn(&first_less_one, &lambda_less_one, &read(Name::R.into())?, turns)
}

#[cfg(not(hardware_level))]
fn in_doubles(_: &Recurrence, _: u64) -> Option<u64> {
    None
}
