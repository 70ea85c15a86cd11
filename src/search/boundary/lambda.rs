//! Along λ: Bazza wins below the first cut, Alice above the last, and all else is a draw.

use std::cmp::Ordering;

use super::proofs::{conclude, tie, transfer};
use super::{Survey, closed_form, given, order};
use crate::checker::format::boundary::Line;
use crate::checker::format::{Outcome, Proof};
use crate::checker::language::{Expr, Relation, Subject};
use crate::checker::{Facts, Failure};

pub fn survey(facts: &Facts, line: &Line, subject: Subject) -> Result<Survey, Failure> {
    let (p, q) = (given(&line.p), given(&line.q));
    let r = closed_form::tidy(facts, &(p.clone() / q));
    let mut cuts = vec![closed_form::threshold(facts, line.scaling(), &r)];
    if subject == Subject::Greedy {
        let unit = closed_form::unit(facts, line.scaling(), &r);
        match order(facts, p, q)? {
            Ordering::Less => cuts.push(unit),
            Ordering::Equal => {}
            Ordering::Greater => cuts.insert(0, unit),
        }
    }
    let regime = |index: usize| {
        let outcome = match index {
            0 => Outcome::Bazza,
            _ if index == 2 * cuts.len() => Outcome::Alice,
            _ => Outcome::Draw,
        };
        let show = |relation: Relation, bound: &Expr| {
            let cut =
                if relation.weakened() == Relation::AtMost { index / 2 } else { index / 2 - 1 };
            Proof::Combine(transfer(
                relation,
                &line.scaling().scale_lambda(cuts[cut].clone()),
                bound,
            ))
        };
        (outcome, if index % 2 == 1 { tie(subject) } else { conclude(subject, outcome, show) })
    };
    Ok(Survey { regimes: (0..=2 * cuts.len()).map(regime).collect(), cuts })
}
