//! The steps of the general game that have no proof inside, as terms of `GeneralSteps.v`.

use super::terms::Gap;
use crate::checker::format::general::{PatientStep, PlanStep, Spread, Stretch, TurnNumber};
use crate::checker::language::{Atom, Expr, Name};
use crate::limits;

/// The number of a turn or of a move, if Coq goes so far.
fn within_limit(TurnNumber(turn): TurnNumber) -> Result<u64, Gap> {
    if turn > limits::COQ_GENERAL_TURNS {
        return Err(format!(
            "Coq follows a general game for at most {} turns",
            limits::COQ_GENERAL_TURNS
        ));
    }
    Ok(turn)
}

pub(super) fn patient(step: &PatientStep) -> Result<String, Gap> {
    let turn = within_limit(step.turn)?;
    let apart = match step.spread {
        Spread::Greedy => "None".into(),
        // He makes fewer moves than there are turns, so a greater number would say no more.
        Spread::Even => format!("(Some {}%N)", step.apart.map_or(0, |apart| apart.0.min(turn))),
    };
    Ok(format!("(Patient {:?} {turn} {apart})", step.striker))
}

pub(super) fn plan(step: &PlanStep) -> Result<String, Gap> {
    let (before, last) = match step.even {
        Some(Stretch { lo, hi }) => (within_limit(lo)? - 1, within_limit(hi)?),
        None => (0, 0),
    };
    Ok(format!("(Plan {:?} {} {before} {last})", step.spreader, within_limit(step.turn)?))
}

pub(super) fn rooms(turns: &Stretch) -> Result<String, Gap> {
    Ok(format!("(Rooms {} {})", within_limit(turns.lo)?, within_limit(turns.hi)?))
}

pub(super) fn room_bounds(goal: &[Atom]) -> Result<String, Gap> {
    for side in goal.iter().flat_map(Atom::expressions) {
        if let Expr::Name(Name::Room(turn)) = side {
            within_limit(TurnNumber((*turn).into()))?;
        }
    }
    Ok("RoomBounds".into())
}

pub(super) fn trap(turn: TurnNumber) -> Result<String, Gap> {
    Ok(format!("(Trap {})", within_limit(turn)?))
}
