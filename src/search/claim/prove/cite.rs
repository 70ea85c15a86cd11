//! Goals that are an instance of a theorem.

use std::collections::BTreeMap;

use super::outcome::with_threshold;
use crate::checker::format::Format;
use crate::checker::language::{Atom, Expr, Name, Subject, Word};
use crate::checker::{Facts, theorems};
use crate::search::claim::context::{Chain, Trial, variables};

/// Adds the conclusion of a theorem that has `goal` in it, if algebra finds its hypotheses.
pub fn cite_for(chain: &mut Chain, goal: &Atom) -> Option<()> {
    let tactic = |facts: &Facts, goal: &Atom| facts.share(4, |facts| with_threshold(facts, goal));
    let forms = match goal {
        Atom::Compare(a, relation, b) => {
            vec![goal.clone(), Atom::compare(b, relation.mirrored(), a)]
        }
        _ => vec![goal.clone()],
    };
    // A later row would give a newer format to a certificate that may not need it.
    theorems::all().iter().filter(|theorem| theorem.format == Format::First).find_map(|theorem| {
        let patterns = theorem.statement.conclusion.iter();
        let values = patterns
            .flat_map(|pattern| forms.iter().filter_map(|form| instance(pattern, form)))
            .next()?;
        let is_given = |name: &Name| {
            matches!(name, Name::Free(x) if values.contains_key(&**x)) || name.is_parameter()
        };
        let needed = variables(&theorem.statement.hypotheses);
        let is_apt = needed.iter().all(is_given) && !needed.contains(&Name::Start);
        is_apt.then(|| chain.cite(theorem.name, &Vec::from_iter(values), &tactic))?
    })
}

type Values<'t> = BTreeMap<&'t str, &'t Expr>;

/// The values of the free variables of `pattern` that make it `atom`.
fn instance<'t>(pattern: &'t Atom, atom: &'t Atom) -> Option<Values<'t>> {
    let mut values = Values::new();
    let fits = match (pattern, atom) {
        // Bounds such as lo ≤ s₋ fit any goal of that form, and their hypotheses seldom hold.
        (
            Atom::Compare(Expr::Name(Name::Free(_)), ..)
            | Atom::Compare(_, _, Expr::Name(Name::Free(_))),
            _,
        ) => false,
        (Atom::Compare(a, relation, b), Atom::Compare(x, same, y)) => {
            relation == same && fit(a, x, &mut values) && fit(b, y, &mut values)
        }
        _ => pattern == atom,
    };
    fits.then_some(values)
}

fn fit<'t>(pattern: &'t Expr, expr: &'t Expr, values: &mut Values<'t>) -> bool {
    match (pattern, expr) {
        (Expr::Name(Name::Free(name)), _) => *values.entry(name).or_insert(expr) == expr,
        (Expr::Apply(f, a), Expr::Apply(g, x)) => f == g && fit(a, x, values),
        (Expr::Binary(f, a), Expr::Binary(g, x)) => {
            f == g && fit(&a[0], &x[0], values) && fit(&a[1], &x[1], values)
        }
        _ => pattern == expr,
    }
}

/// Adds the fact that makes s₋ and s₊ undefined, if algebra finds it.
pub fn rootless(chain: &mut Chain) -> Option<()> {
    let mut goals =
        [Word::None, Word::All].into_iter().map(|word| Atom::Is(Subject::FixedPoints, word));
    goals.find_map(|goal| cite_for(chain, &goal))
}
