//! A statement at other values of its variables: `docs/format.md#instances`.
//!
//! A statement that holds at every point holds at the point whose variables have the values of
//! some expressions, if those are defined and the parameters among them are positive. To write it
//! down for that point, every part that depends on a variable has to change with it. Some parts
//! depend on the parameters unseen, and where the language cannot show that, the step is refused.

use super::failure::Failure;
use super::size::written_out;
use super::work::Work;
use crate::checker::format::Entries;
use crate::checker::language::{Atom, Expr, Function, Name, Quantity, Relation, Statement};

/// What `statement` says `with` these values, which the caller has to show to be defined.
///
/// That a parameter's value is positive is among the hypotheses of the result.
pub fn instance_of(
    step: &str,
    statement: &Statement,
    with: &Entries<Name, Expr>,
    work: &Work,
) -> Result<Statement, Failure> {
    // An earlier claim may be long, though it takes only its label to cite it.
    work.spend(statement.atoms().map(Atom::size).sum::<usize>() as u64 / 4);
    let mut positive = Vec::new();
    for (variable, value) in &with.0 {
        if !may_replace(variable, statement, work) {
            return Err(Failure::bad_step(step, format!("may not replace {variable}")));
        }
        if variable.is_parameter() {
            positive.push(Atom::compare(0, Relation::Less, value));
        }
    }
    let mut instance = statement.map(&|side| replaced(side, with, work));
    instance.hypotheses.splice(..0, positive);
    for side in instance.atoms().flat_map(Atom::expressions) {
        written_out(side, work)?;
    }
    Ok(instance)
}

/// Whether [`replaced`] reaches all of the statement that depends on `variable`.
fn may_replace(variable: &Name, statement: &Statement, work: &Work) -> bool {
    let hides_it: fn(&Expr) -> bool = match variable {
        Name::Free(_) if !variable.is_rule() => return true,
        Name::Free(_) => |part| matches!(part, Expr::Name(name) if name.is_quantity()),
        Name::P | Name::Q => |part| match part {
            Expr::Name(name) => name.is_quantity(),
            Expr::Apply(function, _) => {
                matches!(function, Function::Phi | Function::SMinus | Function::SPlus)
            }
            _ => false,
        },
        Name::Lambda => |part| match part {
            Expr::Name(Name::Quantity(Quantity::SMinus | Quantity::SPlus)) => false,
            Expr::Name(name) => name.is_quantity(),
            _ => false,
        },
        _ => return false,
    };
    let is_paid = statement.atoms().flat_map(Atom::expressions).all(|side| work.read(side));
    // Every subject depends on all the parameters and rules.
    is_paid && statement.subjects().next().is_none() && !statement.has_part(hides_it)
}

/// `expr` with the values in place of their variables, all at once.
fn replaced(expr: &Expr, with: &Entries<Name, Expr>, work: &Work) -> Expr {
    expr.substitute(&|name| {
        // Looking a name up among very many costs a little.
        work.spend(with.0.len() as u64 / 64);
        let at_lambda = |function| Some(with.get(&Name::Lambda)?.clone().apply(function));
        match name {
            Name::R | Name::L if with.get(&Name::P).or(with.get(&Name::Q)).is_some() => {
                Some(replaced(&Expr::from(name.clone()).unfolded(), with, work))
            }
            Name::Quantity(Quantity::SMinus) => at_lambda(Function::SMinus),
            Name::Quantity(Quantity::SPlus) => at_lambda(Function::SPlus),
            _ => with.get(name).cloned(),
        }
    })
}
