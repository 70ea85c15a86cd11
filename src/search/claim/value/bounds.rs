//! Comparisons of expressions that hold bracketed quantities.
//!
//! Comparing gives such an expression no more than 4096 bits. For more digits, each quantity
//! becomes a variable, which `monotone` moves to the worse end of its bracket. What is left is a
//! comparison of fixed numbers, and those get any precision.

use crate::checker::format::{Entries, Proof};
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::checker::{Facts, Truth, monotone_goals};
use crate::search::claim::context::Trial;
use crate::search::claim::prove::RootLevel;

/// A proof of an inequality, from the brackets among the facts.
pub fn comparison(facts: &Facts, goal: &Atom) -> Option<Proof> {
    match facts.compare(goal) {
        Truth::True => Some(Proof::Compare),
        Truth::False => None,
        Truth::Unknown => at_the_worst_corner(facts, goal),
    }
}

fn at_the_worst_corner(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let mut quantities = Vec::new();
    for side in goal.expressions() {
        collect_quantities(side, &mut quantities);
    }
    let variables = (1..).map(|n| Name::Free(format!("x{n}").into()));
    let with: Vec<_> = variables.zip(quantities).collect();
    let general = goal.map(&|side| with_variables(side, &with));

    // The lemma starts afresh, so it repeats the setting.
    let is_binding = |fact: &&Atom| match fact {
        Atom::Compare(Expr::Name(name), Relation::Equal, value) => {
            name.is_variable() && facts.meaning(name).as_ref() == Some(value)
        }
        _ => false,
    };
    let mut hypotheses: Vec<_> = facts.atoms().iter().filter(is_binding).cloned().collect();
    let mut anchors = Vec::new();
    for (variable, quantity) in &with {
        let anchor = |relation: Relation| {
            let (_, end) =
                facts.about(quantity).find(|(known, _)| *known == relation.mirrored())?;
            Some(Atom::compare(end, relation, variable.clone()))
        };
        let ends = [anchor(Relation::AtMost)?, anchor(Relation::AtLeast)?];
        hypotheses.extend(ends.clone());
        anchors.push(ends);
    }

    let by = from_anchors(&facts.restarted().with(hypotheses.iter().cloned()), &general, &anchors)?;
    let of = Statement { hypotheses, conclusion: vec![general] };
    Some(Proof::Instance { of, by: by.into(), with: Entries(with) })
}

/// Moves each variable in turn to the one of its two anchors from which the gap grows.
fn from_anchors(facts: &Facts, goal: &Atom, anchors: &[[Atom; 2]]) -> Option<Proof> {
    let Some((ends, others)) = anchors.split_first() else {
        return (facts.compare(goal) == Truth::True).then_some(Proof::Compare);
    };
    let (anchor, goals) = ends.iter().find_map(|anchor| {
        let goals = monotone_goals(facts, std::slice::from_ref(goal), anchor).ok()?;
        let (derivative, sign) = &goals.slope;
        let grows = goals.between.compare(&Atom::compare(derivative, *sign, 0)) == Truth::True;
        grows.then_some((anchor, goals))
    })?;
    Some(Proof::Monotone {
        anchor: anchor.clone(),
        inside: None,
        start: from_anchors(facts, &goals.start, others)?.into(),
        derivative: goals.slope.0,
        slope: Proof::Compare.into(),
    })
}

/// Adds the outermost quantities in `part`, each once.
fn collect_quantities(part: &Expr, found: &mut Vec<Expr>) {
    let is_quantity =
        RootLevel::of(part).is_some() || matches!(part, Expr::Name(name) if name.is_quantity());
    if !is_quantity {
        part.children().iter().for_each(|child| collect_quantities(child, found));
    } else if !found.contains(part) {
        found.push(part.clone());
    }
}

/// `part` with its variable in place of each outermost quantity.
fn with_variables(part: &Expr, with: &[(Name, Expr)]) -> Expr {
    if let Some((variable, _)) = with.iter().find(|(_, quantity)| quantity == part) {
        return variable.clone().into();
    }
    match part {
        Expr::Number(_) | Expr::Name(_) => part.clone(),
        Expr::Apply(function, x) => with_variables(x, with).apply(*function),
        Expr::Binary(operator, pair) => {
            with_variables(&pair[0], with).binary(*operator, with_variables(&pair[1], with))
        }
    }
}
