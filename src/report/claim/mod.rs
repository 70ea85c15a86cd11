//! The reports on `claim` and `audit` certificates.

mod argument;
mod counterexample;

use super::document::{Colour, Report, Table, Text, text};
use super::phrases;
use super::sheet::Sheet;
use crate::certificate::claim::{Audit, Claim, Counterexample, Verdict};
use crate::certificate::{Evidence, Proof};
use crate::exact::{Atom, Name, Statement};
use crate::kernel::Work;

fn word(verdict: Verdict) -> Text {
    match verdict {
        Verdict::Proved => Text::from("Proved").verdict(Colour::Good),
        Verdict::Refuted => Text::from("Refuted").verdict(Colour::Bad),
        Verdict::Undecided => Text::from("Undecided").verdict(Colour::Undecided),
    }
}

/// "p = 1, q = 2".
fn point(values: &Counterexample) -> Text {
    Text::join(values.0.iter().map(|(name, value)| text!("${} = {}$", name, value)), ", ")
}

/// The verdict as a sentence, and the reasons for it.
fn ruling(
    statement: &Statement,
    verdict: Verdict,
    values: Option<&Counterexample>,
    proof: Option<&Proof>,
    work: &Work,
) -> (Text, Vec<Text>) {
    match (values, proof.filter(|_| verdict != Verdict::Undecided)) {
        (Some(values), Some(proof)) => {
            let place = if values.0.is_empty() { Text::default() } else { text!(" at {}", point(values)) };
            (word(verdict) + place + ".", counterexample::explained(statement, values, proof, work))
        }
        (None, Some(proof)) => (word(verdict) + ".", argument::explained(statement, proof, work)),
        (_, None) => (word(verdict) + ": neither a proof nor a counterexample was found.", Vec::new()),
    }
}

fn is_about_the_game(statement: &Statement) -> bool {
    statement.hypotheses.iter().chain(&statement.conclusion).any(|atom| {
        let is_free = |name: &Name| matches!(name, Name::Free(_));
        !matches!(atom, Atom::Compare(..)) || atom.expressions().iter().any(|side| !side.unknowns().iter().all(is_free))
    })
}

pub(super) fn report(claim: &Claim, evidence: &Evidence, work: &Work) -> Report {
    let (statement, finding) = (&claim.query.statement, &claim.claim);
    let mut report = Report::new("Claim", statement);
    if is_about_the_game(statement) {
        report.paragraph("The game", phrases::rules()).pages_only();
    }
    let (verdict, reasons) =
        ruling(statement, finding.verdict, finding.counterexample.as_ref(), evidence.get("claim"), work);
    report.proposition("Verdict", verdict, reasons);
    report
}

pub(super) fn audit(audit: &Audit, evidence: &Evidence, work: &Work) -> Report {
    let claims = || audit.query.claims.iter().zip(&audit.claim.claims);
    let count = |verdict: &Verdict| claims().filter(|(_, finding)| finding.verdict == *verdict).count();
    let tally =
        Verdict::ALL.iter().filter(|verdict| count(verdict) > 0).map(|verdict| format!("{} {verdict}", count(verdict)));
    let total = claims().count();
    let summary = text!("{} {}: {}", total, if total == 1 { "claim" } else { "claims" }, Text::join(tally, ", "));
    let title = if audit.query.title.is_empty() { text!("Audit") } else { text!("Audit: {}", &audit.query.title) };
    let mut report = Report::new(title, summary);
    if audit.query.claims.iter().any(|claim| is_about_the_game(&claim.statement)) {
        report.paragraph("The game", phrases::rules()).pages_only();
    }
    let rows = claims().map(|(_, finding)| {
        [
            Text::from(&finding.name),
            word(finding.verdict),
            finding.counterexample.as_ref().map(point).unwrap_or_default(),
        ]
    });
    let columns = if count(&Verdict::Refuted) > 0 { 3 } else { 2 };
    let header = ["Name", "Verdict", "Counterexample"].into_iter().take(columns);
    report.table(Table::new(header).rows(rows.map(|row| row.into_iter().take(columns))));
    for ((claim, finding), number) in claims().zip(1..) {
        report.heading(&claim.name).pages_only();
        report.paragraph("Statement", &claim.statement).pages_only();
        if let Some(note) = &claim.note {
            report.paragraph("Note", note).pages_only();
        }
        let proof = evidence.get(format!("claim.{number}").as_str());
        let (verdict, reasons) =
            ruling(&claim.statement, finding.verdict, finding.counterexample.as_ref(), proof, work);
        report.proposition("Verdict", verdict, reasons).pages_only();
    }
    report
}

/// Adds what each name of an audit stands for, which the terminal would leave out. A name vouches for nothing.
pub fn spell_out(audit: &Audit, report: &mut Report) {
    report.heading("Statements").terminal_only();
    for (claim, finding) in audit.query.claims.iter().zip(&audit.claim.claims) {
        report.paragraph(word(finding.verdict), text!("{}: {}", &claim.name, &claim.statement)).terminal_only();
    }
}

fn cells(statement: &Statement, verdict: Verdict, values: Option<&Counterexample>) -> Vec<String> {
    let values: Vec<_> =
        values.iter().flat_map(|values| &values.0).map(|(name, value)| format!("{name} = {value}")).collect();
    vec![statement.to_string(), verdict.to_string(), values.join(", ")]
}

pub(super) fn sheet(claim: &Claim) -> Sheet {
    let row = cells(&claim.query.statement, claim.claim.verdict, claim.claim.counterexample.as_ref());
    Sheet { header: vec!["statement", "verdict", "counterexample"], rows: vec![row] }
}

pub(super) fn audit_sheet(audit: &Audit) -> Sheet {
    let rows = audit.query.claims.iter().zip(&audit.claim.claims).map(|(claim, finding)| {
        let cells = cells(&claim.statement, finding.verdict, finding.counterexample.as_ref());
        [vec![claim.name.clone()], cells, vec![claim.note.clone().unwrap_or_default()]].concat()
    });
    Sheet { header: vec!["name", "statement", "verdict", "counterexample", "note"], rows: rows.collect() }
}
