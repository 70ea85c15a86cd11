//! The variables of a claim with `mu`. Values are chosen for the user's own λ and μ, so that these
//! are short, and the λ of the scaled game follows from them.

use std::borrow::Cow;

use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::search::claim::context::variables;
use crate::search::claim::numeric::rough::RoughPoint;

/// The value of the scaled game's λ, if the statement is that of a claim with `mu`.
pub fn scaled_lambda(statement: &Statement) -> Option<&Expr> {
    // No claim may name the budget itself, so this hypothesis can only be the scaling's.
    statement.hypotheses.iter().take(3).find_map(|hypothesis| match hypothesis {
        Atom::Compare(Expr::Name(Name::Lambda), Relation::Equal, value)
            if value.depends_on(&Name::budget()) =>
        {
            Some(value)
        }
        _ => None,
    })
}

/// The variables that a counterexample gives values to. Those of the game come first.
pub fn chosen_variables(statement: &Statement) -> Vec<Name> {
    let mut names = variables(statement.atoms());
    // A fixed point at another λ does not depend on the game's own.
    let has_lambda =
        |part: &Expr| matches!(part, Expr::Name(x) if *x == Name::Lambda || x.is_quantity());
    let needs_lambda = statement.has_part(has_lambda) || statement.subjects().next().is_some();
    if !needs_lambda || scaled_lambda(statement).is_some() {
        names.retain(|x| *x != Name::Lambda);
    }
    // The thresholds of λ depend on the rules, so those come before it.
    let is_early = |x: &Name| x.is_rule() || matches!(x, Name::P | Name::Q);
    names
        .sort_by_key(|x| (!is_early(x), !x.is_parameter(), *x != Name::mu(), *x != Name::budget()));
    names
}

/// `point`, with the λ of the scaled game that its values give.
pub fn with_scaled_lambda<'p>(statement: &Statement, point: &'p RoughPoint) -> Cow<'p, RoughPoint> {
    let mut point = Cow::Borrowed(point);
    if let Some(lambda) = scaled_lambda(statement).and_then(|lambda| point.value(lambda)) {
        point.to_mut().0.push((Name::Lambda, lambda));
    }
    point
}

/// What the user calls a variable.
pub fn users_name(name: &Name) -> Name {
    if *name == Name::budget() { Name::Lambda } else { name.clone() }
}
