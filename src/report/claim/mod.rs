//! The reports on `claim` and `audit` certificates.

pub mod argument;
mod assumptions;
mod caveats;
mod counterexample;
mod reason;
mod summary;

pub use caveats::{Caveats, Unmet, vacuous};

use self::assumptions::Vocabulary;
use super::document::{Colour, Report, Table, Text, text};
use super::phrases;
use super::sheet::Sheet;
use crate::checker::format::claim::{Audit, Claim, Counterexample, Verdict};
use crate::checker::format::{Certificate, Content, Evidence, Proof};
use crate::checker::language::{Atom, Expr, Statement};
use crate::checker::{Effort, Work};

/// The work that goes into the words on one claim. Past it they say less.
const WORK: u64 = 500_000;

/// One claim of a certificate, with all that there is on it.
struct ClaimEntry<'a> {
    statement: &'a Statement,
    verdict: Verdict,
    counterexample: Option<&'a Counterexample>,
    proof: Option<&'a Proof>,
    caveats: &'a Caveats,
}

impl<'a> ClaimEntry<'a> {
    fn of_claim(claim: &'a Claim, evidence: &'a Evidence, caveats: &'a [Caveats]) -> Self {
        Self {
            statement: &claim.query.statement,
            verdict: claim.claim.verdict,
            counterexample: claim.claim.counterexample.as_ref(),
            proof: evidence.get("claim"),
            caveats: caveats.first().unwrap_or(NO_CAVEATS),
        }
    }

    fn of_audit(audit: &'a Audit, evidence: &'a Evidence, caveats: &'a [Caveats]) -> Vec<Self> {
        let claims = audit.query.claims.iter().zip(&audit.claim.claims).enumerate();
        let entries = claims.map(|(index, (claim, finding))| Self {
            statement: &claim.statement,
            verdict: finding.verdict,
            counterexample: finding.counterexample.as_ref(),
            proof: evidence.get(format!("claim.{}", index + 1).as_str()),
            caveats: caveats.get(index).unwrap_or(NO_CAVEATS),
        });
        entries.collect()
    }

    /// The verdict, which never passes a vacuous claim off as any other.
    fn word(&self) -> Text {
        word(self.verdict)
            + match self.caveats.hypotheses {
                Some(Unmet::Impossible) => ", but vacuous",
                Some(Unmet::NoPointFound) => ", but may be vacuous",
                None => "",
            }
    }

    /// The verdict as a sentence, and the reasons for it.
    fn ruling(&self, effort: Effort) -> (Text, Vec<Text>) {
        let (statement, work) = (self.statement, &Work::limited(effort, WORK));
        match (self.counterexample, self.proof.filter(|_| self.verdict != Verdict::Undecided)) {
            (Some(values), Some(proof)) => {
                let place = if values.0.is_empty() {
                    Text::default()
                } else {
                    text!(" at {}", point(values))
                };
                (
                    self.word() + place + ".",
                    counterexample::explained(statement, values, proof, work),
                )
            }
            (None, Some(proof)) => (self.word() + ".", argument::explained(statement, proof, work)),
            (_, None) => {
                (self.word() + ": neither a proof nor a counterexample was found.", Vec::new())
            }
        }
    }

    /// The cells `statement`, `verdict` and `counterexample`.
    fn cells(&self) -> Vec<String> {
        let values = self.counterexample.iter().flat_map(|values| &values.0);
        let values: Vec<_> = values.map(|(name, value)| format!("{name} = {value}")).collect();
        vec![self.statement.to_string(), self.verdict.to_string(), values.join(", ")]
    }

    /// The cells `assumptions` and `warnings`.
    fn fine_print(&self, effort: Effort) -> Vec<String> {
        let paragraphs =
            vocabulary([self.statement], effort).paragraphs().into_iter().map(|(_, body)| body);
        let notices = self.caveats.notices().into_iter().map(|(_, notice)| notice);
        vec![Text::join(paragraphs, " ").to_string(), Text::join(notices, " ").to_string()]
    }
}

/// For each claim of a certificate, its proof if it is proved.
pub fn proofs(certificate: &Certificate) -> Vec<Option<&Proof>> {
    let entries = match &certificate.content {
        Content::Claim(claim) => vec![ClaimEntry::of_claim(claim, &certificate.evidence, &[])],
        Content::Audit(audit) => ClaimEntry::of_audit(audit, &certificate.evidence, &[]),
        _ => Vec::new(),
    };
    entries
        .into_iter()
        .map(|entry| entry.proof.filter(|_| entry.verdict == Verdict::Proved))
        .collect()
}

const NO_CAVEATS: &Caveats = &Caveats { hypotheses: None, warnings: Vec::new(), hints: Vec::new() };

fn vocabulary<'s>(
    statements: impl IntoIterator<Item = &'s Statement>,
    effort: Effort,
) -> Vocabulary {
    Vocabulary::of(statements, &Work::limited(effort, WORK))
}

fn word(verdict: Verdict) -> Text {
    match verdict {
        Verdict::Proved => Text::from("Proved").verdict(Colour::Good),
        Verdict::Refuted => Text::from("Refuted").verdict(Colour::Bad),
        Verdict::Undecided => Text::from("Undecided").verdict(Colour::Undecided),
    }
}

/// The statement as a report shows it. `1 < p, q < 2` would seem to put both between 1 and 2, so it
/// is `p > 1, q < 2`.
fn echo(statement: &Statement) -> Statement {
    let chains: Vec<_> = Atom::chains(&statement.hypotheses).collect();
    let is_constant = |side: &Expr| side.unknowns().is_empty();
    let mut hypotheses = Vec::new();
    for (index, chain) in chains.iter().enumerate() {
        match (chain, chains.get(index + 1)) {
            ([Atom::Compare(bound, relation, x)], Some([Atom::Compare(y, ..), ..]))
                if is_constant(bound) && !is_constant(x) && !is_constant(y) =>
            {
                hypotheses.push(Atom::compare(x, relation.mirrored(), bound));
            }
            _ => hypotheses.extend_from_slice(chain),
        }
    }
    Statement { hypotheses, conclusion: statement.conclusion.clone() }
}

/// "p = 1, q = 2".
fn point(values: &Counterexample) -> Text {
    Text::join(values.0.iter().map(|(name, value)| text!("${} = {}$", name, value)), ", ")
}

pub(super) fn report(
    claim: &Claim,
    evidence: &Evidence,
    caveats: &[Caveats],
    effort: Effort,
) -> Report {
    let entry = ClaimEntry::of_claim(claim, evidence, caveats);
    let vocabulary = vocabulary([entry.statement], effort);
    let mut report = Report::new("Claim", echo(entry.statement));
    if vocabulary.is_about_the_game() {
        report.paragraph("The game", phrases::rules()).pages_only();
    }
    for (label, body) in vocabulary.paragraphs() {
        report.paragraph(label, body);
    }
    for (label, notice) in entry.caveats.notices() {
        report.notice(label, notice);
    }
    let (verdict, reasons) = entry.ruling(effort);
    report.proposition("Verdict", verdict, reasons);
    report
}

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

pub(super) fn audit(
    audit: &Audit,
    evidence: &Evidence,
    caveats: &[Caveats],
    effort: Effort,
) -> Report {
    let entries = ClaimEntry::of_audit(audit, evidence, caveats);
    let claims = || audit.query.claims.iter().zip(&entries);
    let title = if audit.query.title.is_empty() {
        text!("Audit")
    } else {
        text!("Audit: {}", &audit.query.title)
    };
    let mut report = Report::new(title, tally(&entries));
    // The terminal says these things once, above the table. A page says them with each claim.
    let shared = vocabulary(entries.iter().map(|entry| entry.statement), effort);
    if shared.is_about_the_game() {
        report.paragraph("The game", phrases::rules()).pages_only();
    }
    for (label, body) in shared.paragraphs() {
        report.paragraph(label, body).terminal_only();
    }
    for (claim, entry) in claims() {
        for (label, notice) in entry.caveats.notices() {
            report.notice(label, text!("*{}*. {}", &claim.name, notice));
        }
    }
    let rows = claims().map(|(claim, entry)| {
        [Text::from(&claim.name), entry.word(), entry.counterexample.map(point).unwrap_or_default()]
    });
    let columns = if entries.iter().any(|entry| entry.verdict == Verdict::Refuted) { 3 } else { 2 };
    let header = ["Name", "Verdict", "Counterexample"].into_iter().take(columns);
    report.table(Table::new(header).rows(rows.map(|row| row.into_iter().take(columns))));
    for (claim, entry) in claims() {
        report.heading(&claim.name).pages_only();
        report.paragraph("Statement", echo(entry.statement)).pages_only();
        for (label, body) in vocabulary([entry.statement], effort).paragraphs() {
            report.paragraph(label, body).pages_only();
        }
        if let Some(note) = &claim.note {
            report.paragraph("Note", note).pages_only();
        }
        for (label, notice) in entry.caveats.notices() {
            report.notice(label, notice).pages_only();
        }
        let (verdict, reasons) = entry.ruling(effort);
        report.proposition("Verdict", verdict, reasons).pages_only();
    }
    report
}

/// Adds what each name of an audit stands for, which the terminal would leave out. A name vouches
/// for nothing.
pub fn spell_out(audit: &Audit, caveats: &[Caveats], report: &mut Report) {
    report.heading("Statements").terminal_only();
    for (claim, entry) in
        audit.query.claims.iter().zip(ClaimEntry::of_audit(audit, &Evidence::default(), caveats))
    {
        report
            .paragraph(entry.word(), text!("{}: {}", &claim.name, echo(entry.statement)))
            .terminal_only();
    }
}

pub(super) fn sheet(
    claim: &Claim,
    evidence: &Evidence,
    caveats: &[Caveats],
    effort: Effort,
) -> Sheet {
    let entry = ClaimEntry::of_claim(claim, evidence, caveats);
    Sheet {
        header: vec!["statement", "verdict", "counterexample", "assumptions", "warnings"],
        rows: vec![[entry.cells(), entry.fine_print(effort)].concat()],
    }
}

pub(super) fn audit_sheet(
    audit: &Audit,
    evidence: &Evidence,
    caveats: &[Caveats],
    effort: Effort,
) -> Sheet {
    let rows = audit.query.claims.iter().zip(ClaimEntry::of_audit(audit, evidence, caveats)).map(
        |(claim, entry)| {
            let note = claim.note.clone().unwrap_or_default();
            [vec![claim.name.clone()], entry.cells(), vec![note], entry.fine_print(effort)].concat()
        },
    );
    Sheet {
        header: vec![
            "name",
            "statement",
            "verdict",
            "counterexample",
            "note",
            "assumptions",
            "warnings",
        ],
        rows: rows.collect(),
    }
}
