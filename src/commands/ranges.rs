//! What `map` and `solve` require of a range `A..B`.

use super::Error;
use crate::checker::language::{Atom, Expr, Relation};
use crate::checker::{Facts, Truth};
use crate::report::refusal;

/// Fails unless `from` is certainly less than `to`. `for_one_value` is what to do if they are equal.
pub fn require_rising(
    from: &Expr,
    to: &Expr,
    for_one_value: &str,
    facts: &Facts,
) -> Result<(), Error> {
    let rises = Atom::compare(from, Relation::Less, to);
    let falls = Atom::compare(from, Relation::Greater, to);
    match facts.compare(&rises) {
        Truth::True => Ok(()),
        Truth::False if facts.compare(&falls) == Truth::True => Err(Error::input(format!(
            "the range is reversed. Put the smaller end first: {to}..{from}"
        ))),
        Truth::False => {
            Err(Error::input(format!("the range is empty, as its ends are equal. {for_one_value}")))
        }
        Truth::Unknown => {
            let failure = facts.unsettled(&rises);
            let why = refusal::failure(&failure, facts.work.effort);
            Err(Error::of(&failure, format!("the range may be empty. {why}")))
        }
    }
}
