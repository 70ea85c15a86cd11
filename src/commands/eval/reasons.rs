//! What is said of an expression that gets no bracket, or too wide a one.

use crate::checker::format::value::ValueQuery;
use crate::checker::language::{Expr, Quantity};
use crate::checker::{Effort, Failure};
use crate::commands::Error;
use crate::report::document::{Text, text};
use crate::report::refusal;
use crate::search::claim::value::{Absence, NoValue, Uncertainty, ValueShortfall};

pub fn no_value(query: &ValueQuery, why: NoValue, effort: Effort) -> Error {
    let typed = |part: &Expr| as_typed(query, &query.expression, part).unwrap_or(part.clone());
    match why {
        NoValue::Undefined(part, absence) => {
            let part = typed(&part);
            Error::input(
                text!("{} is undefined: {}.", &part, absent(query, &part, absence)).to_string(),
            )
        }
        NoValue::InDoubt(part, doubt) => {
            let why = match doubt {
                Uncertainty::Domain(bits) => text!(
                    "At {} bits, intervals do not show on which side of the edge of its domain it \
                     lies, and exact algebra does not put it on that edge. A larger `--max-bits` \
                     may help.",
                    bits
                ),
                Uncertainty::Comparison(failure) => refusal::failure(&failure, effort),
            };
            Error::Undecided(
                text!("cannot tell whether {} is defined. {}", typed(&part), why).to_string(),
            )
        }
        NoValue::Failed(failure) => {
            let message =
                format!("nothing could be certified. {}", refusal::failure(&failure, effort));
            match failure {
                Failure::Limit(..) => Error::BadInput(message),
                _ => Error::Undecided(message),
            }
        }
    }
}

/// The innermost part of `typed` that holds `part` once it has been scaled.
fn as_typed(query: &ValueQuery, typed: &Expr, part: &Expr) -> Option<Expr> {
    if !query.is_scaled() || !query.scaled(typed).any(&mut |inner| inner == part) {
        return None;
    }
    let inner = typed.children().iter().find_map(|child| as_typed(query, child, part));
    inner.or(Some(typed.clone()))
}

fn absent(query: &ValueQuery, part: &Expr, absence: Absence) -> Text {
    let (unit, threshold) = match query.is_scaled() {
        true => (text!("$mu^r$"), text!("$mu^r*L$")),
        false => (text!("$1$"), text!("$L$")),
    };
    match absence {
        Absence::Domain(cause) => text!("it is {}", cause.to_string()),
        Absence::OutsideBand => text!(
            "there is no fixed point, since {} does not lie between {} and {}",
            part.children().first().map_or(text!("$lambda$"), Text::from),
            unit,
            threshold
        ),
        Absence::EqualExponents => {
            text!("at $p = q$ there is no fixed point, or else every point is one")
        }
        Absence::OptimalDraw => {
            text!(
                "nobody wins optimal play, since $lambda = {}$, so there is no last turn",
                threshold
            )
        }
        Absence::GreedyDraw => text!(
            "nobody wins greedy play, since $lambda$ lies between {} and {}, so there is no \
             last turn",
            unit,
            threshold
        ),
        Absence::GreedyEnds => text!(
            "greedy play ends, since $lambda$ does not lie between {} and {}, so there is no limit",
            unit,
            threshold
        ),
    }
}

pub fn too_wide(shortfall: ValueShortfall, digits: u32) -> Text {
    let why = match shortfall {
        ValueShortfall::NearZero(bits) => text!(
            "At {} bits the value cannot be told from 0, and exact algebra does not show that it \
             is 0. A larger `--max-bits` may help, unless it is.",
            bits
        ),
        ValueShortfall::Tiny => text!("The value is too near 0 to write."),
        ValueShortfall::Precision(bits) => {
            text!("No more were found at {} bits. A larger `--max-bits` may help.", bits)
        }
        ValueShortfall::Work(bits) => {
            text!("The search reached its limit on work at {} bits.", bits)
        }
        ValueShortfall::Turn(Quantity::GreedyEnd) => text!(
            "The last turn of greedy play is only bracketed. A larger `--max-turns` or \
             `--max-bits` may help."
        ),
        ValueShortfall::Turn(_) => {
            text!(
                "The last turn of optimal play is only bracketed. A larger `--max-bits` may help."
            )
        }
        ValueShortfall::Proof => text!("No proof was found for more."),
    };
    text!("The bracket is wider than `--digits {}` asks. {}", digits, why)
}
