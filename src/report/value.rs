//! The report on a `value` certificate.

use super::claim::{Caveats, meanings, notation};
use super::document::{Enunciation, Report, Text, text};
use super::phrases::{lies_in, rules};
use super::sheet::{Sheet, ends};
use crate::checker::Effort;
use crate::checker::format::value::{Evaluation, ValueQuery};
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};

pub(super) fn report(evaluation: &Evaluation, caveats: &[Caveats], effort: Effort) -> Report {
    let Evaluation { query, claim, .. } = evaluation;
    let expression = &query.expression;
    let given = query.given().map(|(name, value)| text!("${} = {}$", name, value));
    let given = Text::join(given, ", ");
    let mut report = Report::new(text!("The value of {}", expression), &given);

    let has_quantity = expression.unknowns().iter().any(Name::is_quantity);
    if has_quantity {
        report.paragraph("The game", rules()).pages_only();
    }
    let none = Caveats::default();
    let caveats = caveats.first().unwrap_or(&none);
    for (label, body) in meanings(&vocabulary(query), caveats, effort) {
        report.paragraph(label, body);
    }
    for (label, notice) in caveats.notices() {
        report.notice(label, notice);
    }

    let grounds = if has_quantity { ", from the theorems on the game" } else { "" };
    let reason = text!("This is shown by exact and interval arithmetic{}.", grounds);
    // A proposition names its own parameters.
    let at = if given.is_empty() { text!(".") } else { text!(" at {}.", &given) };
    let bracket = lies_in(expression, &claim.value);
    let mut value = bracket.clone();
    match &claim.exact {
        None => report.proposition("Bracket", bracket + at, [reason]),
        Some(_) if claim.value.lo == claim.value.hi => {
            report.proposition("Exactly", bracket + at, [reason])
        }
        Some(exact) => {
            value = text!("${} = {}$", expression, exact);
            report.proposition("Exactly", value.clone() + &at, [reason]);
            report.paragraph("Bracket", bracket + at).certified()
        }
    };
    let opening = if given.is_empty() { text!("We have") } else { text!("Let {}. Then", given) };
    let enunciation = Enunciation::of_findings(opening, [(Some(value + "."), Vec::new())]);
    report.state(enunciation.notation(notation(&vocabulary(query), effort)));
    report
}

/// A statement with the names that the report has to explain.
fn vocabulary(query: &ValueQuery) -> Statement {
    let mut shown = vec![query.expression.clone()];
    shown.extend(query.given().map(|(_, value)| value.clone()));
    shown.extend(query.is_scaled().then(|| Name::mu().into()));
    let is_defined = |part: Expr| Atom::compare(&part, Relation::Equal, &part);
    Statement { hypotheses: Vec::new(), conclusion: shown.into_iter().map(is_defined).collect() }
}

pub(super) fn sheet(Evaluation { query, claim, .. }: &Evaluation) -> Sheet {
    let cell = |value: &Option<Expr>| value.as_ref().map(Expr::to_string).unwrap_or_default();
    let mut row = vec![query.expression.to_string()];
    row.extend([&query.p, &query.q, &query.lambda, &query.mu].map(cell));
    row.extend(ends(&claim.value));
    row.push(cell(&claim.exact));
    let header = vec!["expression", "p", "q", "lambda", "mu", "value_lo", "value_hi", "exact"];
    Sheet { header, rows: vec![row] }
}
