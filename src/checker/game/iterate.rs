//! The step `iterate`, by `docs/format.md#iterate`: bounds on a last turn and on Alice's moves.

use rug::Integer;

use super::cuts::Crossing;
use super::recurrence::{Recurrence, Turns};
use crate::checker::language::{Atom, Decimal, Expr, Name, Quantity, Relation, Signs};
use crate::checker::limits;
use crate::checker::logic::{Facts, Failure, Scope, Shown};

/// So many turns are played whatever the goal says. That exposes a short game that is claimed to
/// be too long to play, and gives the true last turn for the refusal of one that is a little off.
const LEAST_TURNS: u64 = 5000;

/// An atom `value <= quantity` or `quantity <= value`, where the value holds no quantity.
struct Bound<'a> {
    atom: &'a Atom,
    quantity: &'a Name,
    side: BoundKind,
    value: &'a Expr,
}

#[derive(Clone, Copy)]
enum BoundKind {
    Lower,
    Upper,
}

impl<'a> Bound<'a> {
    fn read(atom: &'a Atom) -> Option<Self> {
        let Atom::Compare(left, Relation::AtMost, right) = atom else {
            return None;
        };
        let (quantity, side, value) = match (left, right) {
            (value, Expr::Name(name)) if name.is_quantity() => (name, BoundKind::Lower, value),
            (Expr::Name(name), value) if name.is_quantity() => (name, BoundKind::Upper, value),
            _ => return None,
        };
        if value.unknowns().iter().any(Name::is_quantity) {
            return None;
        }
        Some(Self { atom, quantity, side, value })
    }

    /// The signs of quantity − value for which the atom is true.
    fn allowed_signs(&self) -> Signs {
        match self.side {
            BoundKind::Lower => Signs::NONNEGATIVE,
            BoundKind::Upper => Signs::NONPOSITIVE,
        }
    }
}

/// Sorts the atoms of the goal by their quantity, and shows each sort with one run.
pub fn iterate(facts: &Facts, goal: &[Atom], cuts: &[Decimal]) -> Shown {
    let mut on_greedy_end = Vec::new();
    let mut on_orbit_end = Vec::new();
    let mut on_moves = Vec::new();
    for atom in goal {
        let refusal = || Failure::bad_step("iterate", format!("cannot show {atom}"));
        if !atom.expressions().into_iter().all(|side| facts.work.read(side)) {
            return Err(Failure::OUT_OF_WORK);
        }
        let bound = Bound::read(atom).ok_or_else(refusal)?;
        match bound.quantity {
            Name::Quantity(Quantity::GreedyEnd) => on_greedy_end.push(bound),
            Name::Quantity(Quantity::OrbitEnd) => on_orbit_end.push(bound),
            // The first move is `orbit.start` itself. Comparing can settle a tie with it.
            Name::Step(1) => {
                let start = |name: &Name| (*name == Name::Step(1)).then_some(Name::Start.into());
                facts.require(&atom.map(&|side| side.substitute(&start)))?;
            }
            Name::Step(k) if *k <= limits::STEPS => on_moves.push((*k, bound)),
            Name::Step(_) => return Err(Failure::Limit("steps", limits::STEPS.into())),
            _ => return Err(refusal()),
        }
    }
    last_turn(&Recurrence::greedy(facts), &on_greedy_end, cuts)?;
    last_turn(&Recurrence::orbit(facts), &on_orbit_end, cuts)?;
    moves(&Recurrence::orbit(facts), on_moves)
}

/// Shows that the recurrence ends, on a turn that meets all the bounds.
fn last_turn(recurrence: &Recurrence, bounds: &[Bound], cuts: &[Decimal]) -> Shown {
    let Some(first_bound) = bounds.first() else {
        return Ok(());
    };
    let facts = recurrence.facts();
    let claimed = claimed_turns(facts, bounds)?;
    let rest = recurrence.after(cuts);
    let numbers: Vec<Expr> = cuts.iter().cloned().map(Expr::from).collect();
    let levels = recurrence.levels(&numbers);

    let mut previous: Option<Turns> = None;
    for &bits in &levels {
        // 1. Cross the cuts, and play on from the last of them.
        let Some(crossing) = Crossing::of(recurrence, cuts, bits) else {
            continue;
        };
        let to_play = turns_to_play(&claimed, &crossing);
        let found = crossing.followed_by(rest.last_turn(bits, to_play.unwrap_or(LEAST_TURNS)));

        // 2. If there is a last turn, it lies in `found`. There is one if `found` has an end.
        let has_ended = found.hi.is_some();
        if found.is_before(&claimed) || claimed.is_before(&found) {
            return Err(Failure::WrongTurn(found.lo, found.hi));
        }
        if has_ended && claimed.contains(&found) {
            return Ok(());
        }

        // 3. Neither shown nor refuted. Go on to more bits, except in these two cases.
        // A claim that allows more turns than the limit gets one try, at the first level.
        if !has_ended && to_play.is_none() {
            return Err(Failure::Limit("turns", limits::TURNS));
        }
        // Cuts give a bracket of their own width, which more bits do not narrow.
        if !cuts.is_empty() && previous.as_ref() == Some(&found) {
            let why = "does not bracket the last turn as closely as is claimed";
            return Err(Failure::bad_step("iterate", why));
        }
        previous = Some(found);
    }
    if previous.is_none() {
        let why = "needs cuts that follow the orbit, inside the domain";
        return Err(Failure::bad_step("iterate", why));
    }
    Err(Failure::Open(facts.attempt(first_bound.atom), levels.last().copied().unwrap_or_default()))
}

/// The turns that meet all the bounds. A turn is whole, so each bound is rounded inward.
fn claimed_turns(facts: &Facts, bounds: &[Bound]) -> Result<Turns, Failure> {
    let view = facts.at(facts.work.effort.first_bits());
    let mut claimed = Turns { lo: Integer::ZERO, hi: None };
    for Bound { side, value, .. } in bounds {
        facts.require_defined(value)?;
        let Some(fraction) = view.exact(value) else {
            return Err(Failure::bad_step("iterate", format!("needs {value} to be a fraction")));
        };
        match side {
            BoundKind::Lower => claimed.lo = claimed.lo.max(Integer::from(fraction.ceil_ref())),
            BoundKind::Upper => {
                let turn = Integer::from(fraction.floor_ref());
                claimed.hi = Some(match claimed.hi {
                    Some(hi) => hi.min(turn),
                    None => turn,
                });
            }
        }
    }
    Ok(claimed)
}

/// How far to play after the cuts: up to the latest turn that is claimed. `None` if the claim has
/// no such turn, or if that is past the limit.
fn turns_to_play(claimed: &Turns, crossing: &Crossing) -> Option<u64> {
    let left = Integer::from(claimed.hi.as_ref()? - &crossing.most);
    if left > limits::TURNS {
        return None;
    }
    left.max(LEAST_TURNS.into()).to_u64()
}

/// Shows that Alice makes each move sₖ, within its bound.
fn moves(orbit: &Recurrence, mut pending: Vec<(u32, Bound)>) -> Shown {
    let facts = orbit.facts();
    pending.sort_by_key(|(k, _)| *k);
    let numbers: Vec<Expr> = pending.iter().map(|(_, bound)| bound.value.clone()).collect();
    let levels = orbit.levels(&numbers);

    for &bits in &levels {
        let Some(&(last, _)) = pending.last() else {
            return Ok(());
        };
        let moves: Vec<_> = orbit.moves(bits).take(last as usize).collect();
        if moves.len() < last as usize {
            // Alice makes move k on turn 2k − 1. If the game ends by then, there is no such move.
            let end = orbit.last_turn(bits, 2 * u64::from(last) - 1);
            if end.hi.is_some() {
                return Err(Failure::WrongTurn(end.lo, end.hi));
            }
        }

        let view = facts.at(bits);
        let mut still_open = Vec::new();
        for (k, bound) in pending {
            let (Some(size), Ok(value)) = (moves.get(k as usize - 1), view.enclose(bound.value))
            else {
                still_open.push((k, bound));
                continue;
            };
            let signs = view.mpfr().sub(size, &value).signs();
            if signs.within(!bound.allowed_signs()) {
                return Err(Failure::WrongValue(facts.attempt(bound.atom), Box::new(size.clone())));
            }
            if !signs.within(bound.allowed_signs()) {
                still_open.push((k, bound));
            }
        }
        pending = still_open;
    }
    match pending.first() {
        Some((_, bound)) => Err(Failure::Open(
            facts.attempt(bound.atom),
            levels.last().copied().unwrap_or_default(),
        )),
        None => Ok(()),
    }
}
