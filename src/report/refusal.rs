//! Says why the checker refused, with the values at fault.

use super::document::{Text, text};
use super::phrases::{lies_in, valued};
use crate::checker::format::bound_names;
use crate::checker::interval::{Cause, Undefined};
use crate::checker::language::{Atom, Expr, Relation};
use crate::checker::{Attempt, Effort, Facts, Failure, Rejection, Work};
use crate::digits;

/// The obligation that failed, and why.
pub fn rejection(rejection: &Rejection, effort: Effort) -> Vec<Text> {
    let obligation = rejection.obligation.as_deref().map(|(label, statement)| {
        let long = statement.conclusion.len() > 8;
        if long {
            text!("The obligation `{}` fails.", label)
        } else {
            text!("The obligation `{}` fails: {}.", label, statement)
        }
    });
    obligation.into_iter().chain([failure(&rejection.failure, effort)]).collect()
}

pub fn failure(failure: &Failure, effort: Effort) -> Text {
    let work = Work::limited(effort, 2_000_000);
    let facts = |attempt: &Attempt| Facts::standing(&work).with(attempt.facts.iter().cloned());
    let needed = |attempt: &Attempt| match attempt.theorem {
        Some(theorem) => text!("The theorem `{}` needs {}", theorem, &attempt.atom),
        None => text!("The proof needs {}", &attempt.atom),
    };
    match failure {
        Failure::False(attempt) => match undefined_part(&facts(attempt), &attempt.atom) {
            Some((part, cause)) => {
                text!(
                    "{}, but {} is undefined: it is {}.",
                    needed(attempt),
                    part,
                    cause.to_string()
                )
            }
            None => match contrary_fact(attempt) {
                // If no point meets the facts, the atom's own values may well make it true.
                Some(fact) => text!("{}, which is false where {}.", needed(attempt), fact),
                None => text!(
                    "{}, which is false{}.",
                    needed(attempt),
                    values(&facts(attempt), &attempt.atom)
                ),
            },
        },
        Failure::Unproved(attempt) => {
            text!(
                "{}, which the evidence does not show{}.",
                needed(attempt),
                values(&facts(attempt), &attempt.atom)
            )
        }
        Failure::Open(attempt, bits)
            if attempt.theorem.is_some() && mentions_bounds(&attempt.atom) =>
        {
            let facts = facts(attempt);
            let ends =
                bound_names().each_ref().map(|name| valued(name, &facts, &name.clone().into(), 25));
            text!("{}, for the bracket with {}. ", needed(attempt), Text::join(ends, " and "))
                + open(&facts, &attempt.atom, *bits)
        }
        Failure::Open(attempt, bits) => open(&facts(attempt), &attempt.atom, *bits),
        Failure::WrongValue(attempt, value) => {
            let quantity =
                attempt.atom.expressions().into_iter().find(|side| matches!(side, Expr::Name(_)));
            let found = quantity
                .zip(digits::outward(value, 25))
                .map(|(name, bracket)| text!(": {}", lies_in(name, &bracket)));
            text!("{}, which is false{}.", needed(attempt), found.unwrap_or_default())
        }
        Failure::WrongTurn(lo, Some(hi)) if lo == hi => {
            text!("Played out, the recurrence ends on turn {}.", lo.to_string())
        }
        Failure::WrongTurn(lo, Some(hi)) => {
            text!("The recurrence ends between turns {} and {}.", lo.to_string(), hi.to_string())
        }
        Failure::WrongTurn(lo, None) => {
            text!("The recurrence does not end before turn {}.", lo.to_string())
        }
        Failure::BadStep(why) if why.starts_with('`') => text!("The step {}.", why),
        Failure::BadStep(why) => text!("A step does not apply: {}.", why),
        Failure::NotFound(what, bits) => text!(
            "No bracket was found for {}: it is too large to write, or needs more work or more \
             than {} bits. A larger `--max-bits` helps only in the last case.",
            *what,
            bits
        ),
        Failure::NoEvidence => text!("The evidence has no proof under that label."),
        Failure::Malformed(why) => text!("The certificate makes no sense: {}.", why.to_string()),
        Failure::Limit(what, size) => text!("This is past the limit on {} ({}).", *what, size),
    }
}

/// A fact that compares the same two sides as the atom does, and leaves it no room.
fn contrary_fact(attempt: &Attempt) -> Option<&Atom> {
    let Atom::Compare(a, wanted, b) = &attempt.atom else { return None };
    attempt.facts.iter().find(|fact| match fact {
        Atom::Compare(x, known, y) if (x, y) == (a, b) => known.signs().within(!wanted.signs()),
        Atom::Compare(x, known, y) if (y, x) == (a, b) => (-known.signs()).within(!wanted.signs()),
        _ => false,
    })
}

fn mentions_bounds(atom: &Atom) -> bool {
    atom.expressions()
        .into_iter()
        .flat_map(Expr::unknowns)
        .any(|name| bound_names().contains(&name))
}

/// Why a number that the user gave will not do. `None` if nothing is known against it.
pub fn invalid_value(failure: &Failure, effort: Effort) -> Option<Text> {
    let Failure::False(attempt) = failure else { return None };
    let Atom::Compare(value, relation, _) = &attempt.atom else { return None };
    let work = Work::limited(effort, 2_000_000);
    Some(
        match undefined_part(
            &Facts::standing(&work).with(attempt.facts.iter().cloned()),
            &attempt.atom,
        ) {
            Some((part, cause)) => text!("is undefined: {} is {}", part, cause.to_string()),
            None if *relation == Relation::Greater => {
                text!("must be positive, and {} is not", value)
            }
            None => text!("must not be negative, and {} is", value),
        },
    )
}

/// The innermost part of an atom that is certainly undefined.
pub fn undefined_part(facts: &Facts, atom: &Atom) -> Option<(Expr, Cause)> {
    fn within(facts: &Facts, expr: &Expr) -> Option<(Expr, Cause)> {
        let Err(Undefined::Certainly(cause)) = facts.difference(expr, expr, |_| true) else {
            return None;
        };
        expr.children()
            .iter()
            .find_map(|child| within(facts, child))
            .or(Some((expr.clone(), cause)))
    }
    atom.expressions().into_iter().find_map(|expr| within(facts, expr))
}

/// ": a − b ∈ […], with lo = …".
fn values(facts: &Facts, atom: &Atom) -> Text {
    let mut shown = Vec::new();
    if let Atom::Compare(a, _, b) = atom {
        let gap = if *b == 0.into() { a.clone() } else { a.clone() - b };
        let digits = if facts.is_fixed(&gap) {
            digits::enclose(facts, &gap, 3)
        } else {
            facts.enclose(&gap, 128).ok().and_then(|gap| digits::outward(&gap, 3))
        };
        shown.extend(digits.map(|bracket| lies_in(&gap, &bracket)));
    }
    let names: std::collections::BTreeSet<_> =
        atom.expressions().into_iter().flat_map(Expr::unknowns).collect();
    let fixed = names.into_iter().map(Expr::from).filter(|name| facts.is_fixed(name));
    shown.extend(fixed.take(8).map(|name| valued(&name, facts, &name, 25)));
    if shown.is_empty() { Text::default() } else { text!(": ") + Text::join(shown, ", ") }
}

fn open(facts: &Facts, atom: &Atom, bits: u32) -> Text {
    let advice = text!("A larger `--max-bits` helps unless they are equal.");
    let Atom::Compare(a, _, b) = atom else {
        return text!("Whether {} stays open at {} bits.", atom, bits);
    };
    let gap = facts.enclose(&(a.clone() - b), bits).ok().and_then(|gap| digits::outward(&gap, 1));
    match gap.map(|gap| (-&gap.lo).max(gap.hi)) {
        Some(distance) => text!(
            "The comparison of {} with {} stays open at {} bits: they differ by at most {}, and \
             exact algebra does not show them equal. {}",
            a,
            b,
            bits,
            distance,
            advice
        ),
        None => text!(
            "Whether {} stays open at {} bits, where a side is too large or cannot be shown to be \
             defined. A larger `--max-bits` may help.",
            atom,
            bits
        ),
    }
}
