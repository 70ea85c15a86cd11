//! The step `iterate`: bounds on the last turn and on Alice's moves, by running the recurrence.

use rug::Integer;

use super::enclose::Scope;
use super::recurrence::{Recurrence, Ties, Turns};
use super::steps::Shown;
use super::{Facts, Failure};
use crate::exact::{Atom, Decimal, Expr, Name, Quantity, Relation, Signs, Subject, Word};
use crate::interval::{Arithmetic, Enclosure};
use crate::limits;

/// An atom `bound <= quantity` or `quantity <= bound`.
struct Bound<'a> {
    atom: &'a Atom,
    quantity: &'a Name,
    /// The signs of quantity − bound that it allows.
    allowed: Signs,
    bound: &'a Expr,
}

impl<'a> Bound<'a> {
    fn read(atom: &'a Atom) -> Option<Self> {
        let (quantity, allowed, bound) = match atom {
            Atom::Compare(bound, Relation::AtMost, Expr::Name(t)) if t.is_quantity() => (t, Signs::NONNEGATIVE, bound),
            Atom::Compare(Expr::Name(t), Relation::AtMost, bound) if t.is_quantity() => (t, Signs::NONPOSITIVE, bound),
            _ => return None,
        };
        (!bound.unknowns().iter().any(Name::is_quantity)).then_some(Self { atom, quantity, allowed, bound })
    }
}

pub(super) fn iterate(facts: &Facts, goal: &[Atom], cuts: &[Decimal]) -> Shown {
    let (mut greedy, mut orbit, mut moves) = (Vec::new(), Vec::new(), Vec::new());
    for atom in goal {
        let refusal = || Failure::bad_step("iterate", format!("cannot show {atom}"));
        let paid = atom.expressions().into_iter().all(|side| facts.work.read(side));
        let bound = paid.then(|| Bound::read(atom)).flatten().ok_or_else(refusal)?;
        match bound.quantity {
            Name::Quantity(Quantity::GreedyEnd) => greedy.push(bound),
            Name::Quantity(Quantity::OrbitEnd) => orbit.push(bound),
            Name::Step(1) => facts.require(
                &atom.map(&|side| side.substitute(&|name| (*name == Name::Step(1)).then_some(Name::Start.into()))),
            )?,
            Name::Step(k) if *k <= limits::STEPS => moves.push((*k, bound)),
            Name::Step(_) => return Err(Failure::Limit("steps", limits::STEPS.into())),
            _ => return Err(refusal()),
        }
    }
    last_turn(facts, &Recurrence::greedy(facts), &greedy, cuts)?;
    last_turn(facts, &Recurrence::orbit(facts), &orbit, cuts)?;
    steps(facts, moves)
}

fn last_turn(facts: &Facts, recurrence: &Recurrence, bounds: &[Bound], cuts: &[Decimal]) -> Shown {
    // Enough to expose a short game that is claimed to be far too long to play.
    const GLANCE: u64 = 5000;
    let Some(first) = bounds.first() else { return Ok(()) };
    let view = facts.at(facts.work.effort.first_bits());
    let (mut least, mut greatest) = (Integer::ZERO, None::<Integer>);
    for Bound { allowed, bound, .. } in bounds {
        facts.require_defined(bound)?;
        let turn =
            view.exact(bound).ok_or_else(|| Failure::bad_step("iterate", format!("needs {bound} to be a fraction")))?;
        match *allowed {
            Signs::NONNEGATIVE => least = least.max(turn.ceil().into_numer_denom().0),
            _ => greatest = greatest.into_iter().chain([turn.floor().into_numer_denom().0]).min(),
        }
    }
    let mut too_long = false;
    let mut before = None;
    let ladder = recurrence.ladder(&cuts.iter().cloned().map(Expr::from).collect::<Vec<_>>());
    for &bits in &ladder {
        let found = recurrence.last_turn(cuts, bits, |crossed| {
            let allowed = greatest.as_ref().map(|greatest| (greatest.clone() - crossed).max(GLANCE.into()));
            let allowed = allowed.and_then(|turns| turns.to_u64()).filter(|&turns| turns <= limits::TURNS);
            too_long = allowed.is_none();
            allowed.unwrap_or(GLANCE)
        });
        let Some(Turns { lo, hi }) = &found else { continue };
        let late = greatest.as_ref().is_some_and(|greatest| lo > greatest);
        if late || hi.as_ref().is_some_and(|hi| *hi < least) {
            return Err(Failure::WrongTurn(lo.clone(), hi.clone()));
        }
        if *lo >= least && hi.as_ref().is_some_and(|hi| greatest.as_ref().is_none_or(|greatest| hi <= greatest)) {
            return Ok(());
        }
        if too_long && hi.is_none() {
            return Err(Failure::Limit("turns", limits::TURNS));
        }
        // Cuts give a bracket of their own width, which more bits do not narrow.
        if !cuts.is_empty() && before == found {
            return Err(Failure::bad_step("iterate", "does not bracket the last turn as closely as is claimed"));
        }
        before = found;
    }
    match before {
        Some(_) => Err(Failure::Open(facts.attempt(first.atom), ladder.last().copied().unwrap_or_default())),
        None => Err(Failure::bad_step("iterate", "needs cuts that follow the orbit, inside the domain")),
    }
}

/// Enclosures of s₁, s₂, …, for as long as Alice certainly moves.
pub fn moves<'a>(facts: &'a Facts, recurrence: &'a Recurrence, bits: u32) -> impl Iterator<Item = Enclosure> + 'a {
    let endless = facts.atoms().contains(&Atom::Is(Subject::Orbit, Word::Draw));
    let view = facts.at(bits);
    let (tier, root) = (view.tier(), Expr::from(1) / Name::P);
    let exponent = view.enclose(&root);
    let budgets = recurrence.budgets(bits, if endless { Ties::Ignore } else { Ties::Settle });
    let legal = budgets.take_while(move |budget| endless || tier.signs(budget).within(Signs::NONNEGATIVE));
    legal.step_by(2).map_while(move |budget| {
        facts.work.spend(super::Work::price(bits)).then_some(())?;
        view.power(&tier.max(&budget, &tier.integer(0)), &root, exponent.as_ref().ok()?).ok()
    })
}

fn steps(facts: &Facts, mut pending: Vec<(u32, Bound)>) -> Shown {
    pending.sort_by_key(|(k, _)| *k);
    let recurrence = Recurrence::orbit(facts);
    let ladder = recurrence.ladder(&pending.iter().map(|(_, atom)| atom.bound.clone()).collect::<Vec<_>>());
    for &bits in &ladder {
        let Some(&(last, _)) = pending.last() else { break };
        let view = facts.at(bits);
        let values: Vec<_> = moves(facts, &recurrence, bits).take(last as usize).collect();
        if values.len() < last as usize
            && let Some(Turns { lo, hi: Some(hi) }) = recurrence.last_turn(&[], bits, |_| 2 * u64::from(last) - 1)
        {
            return Err(Failure::WrongTurn(lo, Some(hi)));
        }
        let mut open = Vec::new();
        for (k, atom) in pending {
            let sides = values.get(k as usize - 1).zip(view.enclose(atom.bound).ok());
            match sides.map(|(value, bound)| (value, view.tier().signs(&view.tier().sub(value, &bound)))) {
                Some((_, signs)) if signs.within(atom.allowed) => {}
                Some((value, signs)) if signs.within(!atom.allowed) => {
                    return Err(Failure::WrongValue(facts.attempt(atom.atom), Box::new(value.clone())));
                }
                _ => open.push((k, atom)),
            }
        }
        pending = open;
    }
    match pending.first() {
        Some((_, atom)) => Err(Failure::Open(facts.attempt(atom.atom), ladder.last().copied().unwrap_or_default())),
        None => Ok(()),
    }
}
