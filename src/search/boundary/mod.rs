//! Finds the `boundary` certificate of a line of games.
//!
//! Outcomes change only where the scaled λ meets L or 1. A [`Survey`] finds those places in closed
//! form, and proves the outcome on each piece that they leave.

mod closed_form;
mod exponent;
mod lambda;
mod monomial;
mod proofs;
pub mod steps;

pub(super) use closed_form::tidy;

use std::cmp::Ordering;

use super::{Answer, Options, check_mu};
use crate::certified::Certified;
use crate::checker::format::boundary::{
    Boundary, BoundaryClaim, Greedy, Line, Located, Optimal, Threshold, Unknown,
};
use crate::checker::format::{Bracket, Certificate, Content, Evidence, Outcome, Proof};
use crate::checker::language::{Atom, Expr, Relation, Subject};
use crate::checker::{self, Facts, Failure, Rejection, Work};
use crate::digits;
use crate::fast;

/// One way of playing along the line: its cuts in order, and each regime with its proof.
struct Survey {
    cuts: Vec<Expr>,
    regimes: Vec<(Outcome, Proof)>,
}

/// The thresholds and regimes that can be certified. It fails only if the line itself is not valid.
pub fn boundary(line: &Line, options: &Options) -> Result<Answer, Rejection> {
    let work = Work::new(options.effort());
    check_mu(&line.mu, &work)?;
    let facts = Facts::of_setting(&line.setting(), &work)?;
    let mut claim = BoundaryClaim { optimal: Located::Undecided, greedy: Located::Undecided };
    let (mut evidence, mut open) = (Evidence::default(), Vec::new());
    // A line that is not valid is refused here, before its values are used.
    check(line, &claim, &evidence, options)?;
    for subject in [Subject::Optimal, Subject::Greedy] {
        let survey = match line.solve_for {
            Unknown::Lambda => lambda::survey(&facts, line, subject),
            Unknown::P | Unknown::Q => exponent::survey(&facts, line, subject),
        };
        let recorded = survey
            .and_then(|survey| survey.record(subject, &facts, options, &mut claim, &mut evidence));
        open.extend(recorded.err());
    }
    loop {
        let rejection = match check(line, &claim, &evidence, options) {
            Ok(certified) => return Ok(Answer { certified, open }),
            Err(rejection) => rejection,
        };
        let subject = rejection
            .obligation
            .as_ref()
            .and_then(|failed| Subject::named(failed.0.split('.').next()?));
        let Some(subject) = subject else { return Err(rejection) };
        match subject {
            Subject::Optimal => claim.optimal = Located::Undecided,
            _ => claim.greedy = Located::Undecided,
        }
        evidence.0.retain(|(label, _)| !label.starts_with(subject.as_str()));
        open.push(rejection.failure);
    }
}

fn check(
    line: &Line,
    claim: &BoundaryClaim,
    evidence: &Evidence,
    options: &Options,
) -> Result<Certified, Rejection> {
    let content = Content::Boundary(Boundary::new(line.clone(), claim.clone()));
    let certificate = Certificate::new(content, evidence.clone());
    fast::accept(certificate, options.effort()).map(Certified::from)
}

impl Survey {
    fn record(
        self,
        subject: Subject,
        facts: &Facts,
        options: &Options,
        claim: &mut BoundaryClaim,
        evidence: &mut Evidence,
    ) -> Result<(), Failure> {
        let thresholds = self.cuts.iter().map(|cut| threshold(facts, cut, options.digits));
        let thresholds = thresholds.collect::<Result<Vec<_>, _>>()?;
        let (regimes, proofs): (Vec<_>, Vec<_>) = self.regimes.into_iter().unzip();
        let mut edges = |winner, keys: &[&str]| {
            let cuts = regimes.windows(3).step_by(2).zip(&thresholds);
            let found: Vec<_> = cuts
                .filter(|(around, _)| around.contains(&winner))
                .map(|cut| cut.1.clone())
                .collect();
            let labels = keys.iter().take(found.len()).map(|key| format!("{subject}.{key}"));
            evidence.0.extend(labels.map(|label| (label.into(), Proof::Compare)));
            [0, 1].map(|index| found.get(index).cloned())
        };
        if subject == Subject::Optimal {
            let [threshold, _] = edges(Outcome::Bazza, &["threshold"]);
            claim.optimal = Located::Decided(Optimal { threshold, regimes });
        } else {
            let [lower, second_lower] = edges(Outcome::Bazza, &["lower", "second_lower"]);
            let [upper, second_upper] = edges(Outcome::Alice, &["upper", "second_upper"]);
            claim.greedy =
                Located::Decided(Greedy { lower, upper, second_lower, second_upper, regimes });
        }
        evidence.0.extend(
            proofs.into_iter().zip(1..).map(|(proof, k)| (format!("{subject}.{k}").into(), proof)),
        );
        Ok(())
    }
}

fn threshold(facts: &Facts, exact: &Expr, wanted: u32) -> Result<Threshold, Failure> {
    checker::check_size(exact, facts.work)?;
    let bracket = digits::enclose(facts, exact, wanted)
        .filter(|bracket| digits::has_digits(bracket, wanted, 0));
    let Some(Bracket { lo, hi }) = bracket else {
        let bits =
            digits::levels(facts, std::slice::from_ref(exact), wanted).pop().unwrap_or_default();
        return Err(Failure::NotFound("a threshold", bits));
    };
    Ok(Threshold { lo, hi, exact: exact.clone() })
}

/// How two fixed numbers compare.
fn order(facts: &Facts, left: &Expr, right: &Expr) -> Result<Ordering, Failure> {
    let signs = facts.difference(left, right, |signs| signs.certain().is_some());
    let certain = signs.ok().and_then(|signs| signs.certain());
    certain.ok_or_else(|| facts.unsettled(&Atom::compare(left, Relation::Less, right)))
}

/// The value of a parameter that the query gives.
fn given(value: &Option<Expr>) -> &Expr {
    value.as_ref().expect("the checker has accepted the query")
}

#[cfg(test)]
mod tests;
