//! Expressions at whose zeros something may change: the truth of an atom, a domain, a slope, or the
//! game.

use super::scaling::scaled_lambda;
use crate::checker::language::{
    Atom, Expr, Function, Name, Operator, Relation, Statement, Subject,
};
use crate::checker::{Facts, Truth};
use crate::search::claim::context::{Trial, domain_end, parts, size, variables};
use crate::search::claim::general;
use crate::search::claim::prove::{RootLevel, roots_against};
use crate::search::claim::quantities;
use crate::search::claim::writing::{derivative, differentiable};
use crate::search::general::ROWS;

pub fn features(standing: &Facts, statement: &Statement) -> Vec<Expr> {
    let band = |x: &Expr| [x.clone() - 1, x.clone() - Name::L];
    let mut found = vec![Expr::from(Name::P) - Name::Q];
    if !general::plays(statement.atoms()).is_empty() {
        found.extend(general_thresholds(standing, statement));
    } else if variables(statement.atoms()).starts_with(&[Name::P, Name::Q, Name::Lambda]) {
        found.extend(band(&Name::Lambda.into()));
    }
    for atom in statement.hypotheses.iter().flat_map(Atom::leaves) {
        found.extend(ties(standing, atom));
    }
    for atom in statement.conclusion.iter().flat_map(Atom::leaves) {
        found.extend(ties(standing, atom));
        found.extend(slopes(standing, atom));
    }
    for part in parts(standing, statement.atoms().flat_map(Atom::expressions)) {
        match part {
            Expr::Apply(Function::Phi, s) => {
                found.extend([0.into(), 1.into(), domain_end()].map(|mark: Expr| mark - &**s))
            }
            Expr::Apply(Function::SMinus | Function::SPlus, x) => found.extend(band(x)),
            Expr::Apply(Function::Sqrt | Function::Ln | Function::Abs, x) => {
                found.push(Expr::clone(x))
            }
            Expr::Binary(Operator::Div, pair) => found.push(pair[1].clone()),
            Expr::Binary(Operator::Pow, pair) => found.push(pair[0].clone()),
            Expr::Binary(Operator::Min | Operator::Max, pair) => {
                found.push(pair[0].clone() - &pair[1])
            }
            _ => {}
        }
    }
    found.retain(|feature| !feature.unknowns().iter().any(Name::is_quantity));
    let Some(lambda) = scaled_lambda(statement) else { return found };
    let value = |name: &Name| (*name == Name::Lambda).then(|| lambda.clone());
    found.iter().map(|feature| feature.substitute(&value)).collect()
}

/// What is 0 where the outcome of a general game changes, as far as that has a closed form.
fn general_thresholds(standing: &Facts, statement: &Statement) -> Vec<Expr> {
    let facts = standing.with(statement.hypotheses.iter().cloned());
    let lambda = Expr::from(Name::Lambda);
    let mut found = Vec::new();
    for play in general::plays(statement.atoms()) {
        if play == Subject::GeneralOptimal {
            let cuts = facts.share(4, |facts| general::cuts(facts, play));
            found.extend(cuts.into_iter().filter_map(|cut| Some(lambda.clone() - cut.exact?)));
        }
        for rows in ROWS.iter().filter(|rows| rows.play == play) {
            if facts.compare_all(rows.shared_hypotheses()) != Truth::False {
                let equations = rows.shared_hypotheses().iter().filter_map(Atom::gap);
                found.extend(equations.filter(|gap| gap.1 == Relation::Equal).map(|gap| gap.0));
                found.extend(rows.edges().map(|edge| lambda.clone() - edge));
            }
        }
    }
    found
}

/// What is 0 where a comparison may turn from true to false.
fn ties(standing: &Facts, atom: &Atom) -> Vec<Expr> {
    let Atom::Compare(a, _, b) = atom else { return Vec::new() };
    if let Some((root, value)) = roots_against(standing, atom).into_iter().next()
        && let Some(level) = RootLevel::of(&root)
    {
        return vec![value.apply(Function::Phi) - Expr::from(2) * level.value()];
    }
    quantities::jumps(a, b)
        .or_else(|| quantities::jumps(b, a))
        .unwrap_or_else(|| vec![a.clone() - b])
}

/// The partial derivatives of a short inequality.
fn slopes(standing: &Facts, atom: &Atom) -> Vec<Expr> {
    let Atom::Compare(a, relation, b) = atom else { return Vec::new() };
    match differentiable(standing, &(a.clone() - b)) {
        Some(gap) if size(&gap) < 60 && *relation != Relation::Equal => {
            gap.unknowns().iter().filter_map(|x| derivative(standing, &gap, x)).collect()
        }
        _ => Vec::new(),
    }
}
