//! The report on an audit: a table of verdicts, and then each claim in full.

use std::collections::HashSet;

use super::{Caveats, ClaimEntry, echo, general, point, vacuous, vocabulary, written_out};
use crate::checker::Effort;
use crate::checker::format::Evidence;
use crate::checker::format::claim::{Audit, Verdict};
use crate::checker::language::Statement;
use crate::report::document::{Report, Table, Text, text};
use crate::report::prose::{name, prose};

/// "3 claims: 2 proved (1 vacuous), 1 refuted".
fn tally(entries: &[ClaimEntry]) -> Text {
    let unmet: Vec<_> = entries.iter().filter_map(|entry| entry.caveats.hypotheses).collect();
    let mut counts = Vec::new();
    for verdict in Verdict::ALL {
        let count = entries.iter().filter(|entry| entry.verdict == *verdict).count();
        let aside = if *verdict == Verdict::Proved { vacuous(&unmet) } else { String::new() };
        counts.extend((count > 0).then(|| format!("{count} {verdict}{aside}")));
    }
    text!(
        "{} {}: {}",
        entries.len(),
        if entries.len() == 1 { "claim" } else { "claims" },
        Text::join(counts, ", ")
    )
}

pub fn audit(audit: &Audit, evidence: &Evidence, caveats: &[Caveats], effort: Effort) -> Report {
    let entries = ClaimEntry::of_audit(audit, evidence, caveats);
    let claims = || audit.query.claims.iter().zip(&entries);
    let title = if audit.query.title.is_empty() {
        text!("Audit")
    } else {
        text!("Audit: {}", prose(&audit.query.title))
    };
    let mut report = Report::new(title, tally(&entries));
    // The terminal says these things once, above the table. A page says them with each claim.
    let shared = vocabulary(entries.iter().map(|entry| entry.statement), effort);
    if let Some(rules) = shared.rules() {
        report.paragraph("The game", rules).pages_only();
    }
    let mut definitions = Vec::new();
    for definition in entries.iter().flat_map(|entry| &entry.caveats.definitions) {
        if !definitions.contains(definition) {
            definitions.push(definition.clone());
        }
    }
    for (label, body) in written_out(&definitions).into_iter().chain(shared.paragraphs()) {
        report.paragraph(label, body).terminal_only();
    }
    for (claim, entry) in claims() {
        for (label, notice) in entry.caveats.notices() {
            report.notice(label, text!("*{}*. {}", prose(&claim.name), notice));
        }
    }
    report.table(verdicts(audit, &entries)).certified();
    let cited: HashSet<_> = entries.iter().flat_map(|entry| entry.uses.iter().copied()).collect();
    for (claim, entry) in claims() {
        report.heading(prose(&claim.name)).pages_only();
        report.paragraph("Statement", echo(entry.statement)).pages_only();
        for (label, body) in entry.paragraphs(effort) {
            report.paragraph(label, body).pages_only();
        }
        if let Some(note) = &claim.note {
            report.paragraph("Note", prose(note)).pages_only();
        }
        for (label, notice) in entry.caveats.notices() {
            report.notice(label, notice).pages_only();
        }
        entry.add_ruling(&mut report, effort, |enunciation| {
            let enunciation = enunciation.named(name(&claim.name));
            if cited.contains(claim.name.as_str()) { enunciation.cited() } else { enunciation }
        });
        report.pages_only();
    }
    general::tell_apart(&mut report, &statements(audit));
    report
}

fn statements(audit: &Audit) -> Vec<&Statement> {
    audit.query.claims.iter().map(|claim| &claim.statement).collect()
}

/// A row for each claim of an audit. A column that no claim needs is left out.
fn verdicts(audit: &Audit, entries: &[ClaimEntry]) -> Table {
    let has_refuted = entries.iter().any(|entry| entry.verdict == Verdict::Refuted);
    let has_uses = entries.iter().any(|entry| !entry.uses.is_empty());
    let shown = |cells: [Text; 4]| {
        let cells = cells.into_iter().zip([true, true, has_uses, has_refuted]);
        cells.filter(|(_, is_needed)| *is_needed).map(|(cell, _)| cell)
    };
    let rows = audit.query.claims.iter().zip(entries).map(|(claim, entry)| {
        let uses = Text::join(entry.uses.iter().map(|name| prose(name)), "; ");
        let counterexample = entry.counterexample.map(point).unwrap_or_default();
        shown([prose(&claim.name), entry.word(), uses, counterexample])
    });
    Table::new(shown(["Name", "Verdict", "Leans on", "Counterexample"].map(Text::from))).rows(rows)
}

/// Adds what each name of an audit stands for, which the terminal would leave out. A name vouches
/// for nothing.
pub fn spell_out(audit: &Audit, caveats: &[Caveats], report: &mut Report) {
    report.heading("Statements").terminal_only();
    for (claim, entry) in
        audit.query.claims.iter().zip(ClaimEntry::of_audit(audit, &Evidence::default(), caveats))
    {
        report
            .paragraph(entry.word(), text!("{}: {}", prose(&claim.name), echo(entry.statement)))
            .terminal_only();
    }
    general::tell_apart(report, &statements(audit));
}
