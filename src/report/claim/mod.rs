//! The reports on `claim` and `audit` certificates.

pub mod argument;
mod assumptions;
mod audit;
mod caveats;
mod counterexample;
mod endings;
pub mod general;
pub mod help;
mod sentence;
mod summary;

pub(super) use audit::audit;
pub use audit::spell_out;
pub use caveats::{Caveats, Unmet, vacuous};

use self::assumptions::Vocabulary;
use super::document::{Colour, Enunciation, Footing, Report, Step, Text, text};
use super::prose::prose;
use super::sheet::Sheet;
use crate::checker::format::claim::{Audit, Claim, Counterexample, Verdict};
use crate::checker::format::{Certificate, Content, Evidence, Proof};
use crate::checker::language::{Atom, Expr, Name, Statement};
use crate::checker::{Effort, Work};
use crate::report::phrases::listed;

/// The work that goes into the words on one claim. Past it they say less.
const WORK: u64 = 500_000;

/// One claim of a certificate, with all that there is on it.
struct ClaimEntry<'a> {
    statement: &'a Statement,
    verdict: Verdict,
    counterexample: Option<&'a Counterexample>,
    proof: Option<&'a Proof>,
    caveats: &'a Caveats,
    /// The names of the earlier claims that its proof cites.
    uses: Vec<&'a str>,
    /// The audit that it is part of.
    audit: Option<&'a Audit>,
}

impl<'a> ClaimEntry<'a> {
    fn of_claim(claim: &'a Claim, evidence: &'a Evidence, caveats: &'a [Caveats]) -> Self {
        Self {
            statement: &claim.query.statement,
            verdict: claim.claim.verdict,
            counterexample: claim.claim.counterexample.as_ref(),
            proof: evidence.get("claim"),
            caveats: caveats.first().unwrap_or(NO_CAVEATS),
            uses: Vec::new(),
            audit: None,
        }
    }

    fn of_audit(audit: &'a Audit, evidence: &'a Evidence, caveats: &'a [Caveats]) -> Vec<Self> {
        let claims = audit.query.claims.iter().zip(&audit.claim.claims).enumerate();
        let entries = claims.map(|(index, (claim, finding))| {
            let proof = evidence.get(format!("claim.{}", index + 1).as_str());
            let checked = proof.filter(|_| finding.verdict != Verdict::Undecided);
            let cited = checked.into_iter().flat_map(help::cited_claims);
            let cited = cited.filter_map(|index| audit.query.claims.get(index));
            Self {
                statement: &claim.statement,
                verdict: finding.verdict,
                counterexample: finding.counterexample.as_ref(),
                proof,
                caveats: caveats.get(index).unwrap_or(NO_CAVEATS),
                uses: cited.map(|lemma| lemma.name.as_str()).collect(),
                audit: Some(audit),
            }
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

    /// What a reader needs beside the statement, each part with its label.
    fn paragraphs(&self, effort: Effort) -> Vec<(&'static str, Text)> {
        let mut paragraphs = Vec::from_iter(written_out(&self.caveats.definitions));
        paragraphs.extend(vocabulary([self.statement], effort).paragraphs());
        if !self.uses.is_empty() {
            let names = self.uses.iter().map(|name| prose(name).strong()).collect();
            paragraphs.push(("Uses", text!("The proof leans on {}.", listed(names))));
        }
        paragraphs
    }

    /// The verdict as a sentence, and the reasons for it.
    fn ruling(&self, effort: Effort) -> (Text, Vec<Step>) {
        let (statement, work) = (self.statement, &Work::limited(effort, WORK));
        match (self.counterexample, self.proof.filter(|_| self.verdict != Verdict::Undecided)) {
            (Some(values), Some(proof)) => {
                let place = if values.0.is_empty() {
                    Text::default()
                } else {
                    text!(" at {}", point(values))
                };
                let sentences = counterexample::explained(statement, values, proof, work);
                (self.word() + place + ".", vec![Text::sentences(sentences).into()])
            }
            (None, Some(proof)) => {
                (self.word() + ".", argument::explained(statement, proof, self.audit, effort).steps)
            }
            (_, None) => {
                (self.word() + ": neither a proof nor a counterexample was found.", Vec::new())
            }
        }
    }

    /// Adds the verdict, with the statement for a paper as `finish` leaves it.
    fn add_ruling(
        &self,
        report: &mut Report,
        effort: Effort,
        finish: impl FnOnce(Enunciation) -> Enunciation,
    ) {
        let (verdict, steps) = self.ruling(effort);
        let claim = in_words(self.statement, &[], effort);
        let enunciation = match self.verdict {
            Verdict::Proved => {
                Enunciation::new(Footing::Established, claim).then(match self.caveats.hypotheses {
                    Some(Unmet::Impossible) => "This is vacuous: nothing meets the hypotheses.",
                    Some(Unmet::NoPointFound) => {
                        "This may be vacuous: nothing is known to meet the hypotheses."
                    }
                    None => "",
                })
            }
            Verdict::Refuted => {
                let values = self.counterexample.filter(|values| !values.0.is_empty());
                Enunciation::new(Footing::Disproved, "The following claim is false.")
                    .quoting(claim)
                    .then(
                        values
                            .map(|values| text!("It fails for {}.", point(values)))
                            .unwrap_or_default(),
                    )
            }
            Verdict::Undecided => Enunciation::new(
                Footing::Open,
                "The following claim is neither proved nor refuted here.",
            )
            .quoting(claim),
        };
        let enunciation = enunciation
            .notation(notation(self.statement, effort))
            .preface(sentence::shorthand(&steps))
            .proof(steps);
        report.argued("Verdict", verdict, finish(enunciation));
    }

    /// The cells `statement`, `verdict` and `counterexample`.
    fn cells(&self) -> Vec<String> {
        let values = self.counterexample.iter().flat_map(|values| &values.0);
        let values: Vec<_> =
            values.map(|(name, value)| format!("{name} = {}", name.spell_value(value))).collect();
        vec![self.statement.to_string(), self.verdict.to_string(), values.join(", ")]
    }

    /// The cells `assumptions` and `warnings`.
    fn fine_print(&self, effort: Effort) -> Vec<String> {
        let paragraphs = self.paragraphs(effort).into_iter().map(|(_, body)| body);
        let notices = self.caveats.notices().into_iter().map(|(_, notice)| notice);
        let cell = |words: Text| general::told_apart(words, &[self.statement]).to_string();
        vec![cell(Text::join(paragraphs, " ")), cell(Text::join(notices, " "))]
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

pub(super) const NO_CAVEATS: &Caveats = &Caveats {
    hypotheses: None,
    warnings: Vec::new(),
    hints: Vec::new(),
    definitions: Vec::new(),
    help: Vec::new(),
};

/// The paragraphs on what the names in a statement stand for, each with its label.
pub(super) fn meanings(
    statement: &Statement,
    caveats: &Caveats,
    effort: Effort,
) -> Vec<(&'static str, Text)> {
    let mut paragraphs = Vec::from_iter(written_out(&caveats.definitions));
    paragraphs.push(("Definitions", vocabulary([statement], effort).definitions()));
    paragraphs.retain(|(_, body)| !body.is_empty());
    paragraphs
}

/// A claim in sentences, with all that it takes for granted but what is `given`.
pub(super) fn in_words(statement: &Statement, given: &[&Name], effort: Effort) -> Text {
    match vocabulary([statement], effort).setting(given) {
        none if none.is_empty() && statement.hypotheses.is_empty() => {
            text!("We have {}.", sentence::alone(&statement.conclusion))
        }
        none if none.is_empty() => sentence::sentence(statement),
        setting => setting + " " + sentence::sentence(statement),
    }
}

/// The sentences that close a statement, on what its names stand for.
pub(super) fn notation(statement: &Statement, effort: Effort) -> Text {
    vocabulary([statement], effort).notation()
}

/// The paragraph on the user's definitions, if there are any.
fn written_out(definitions: &[Text]) -> Option<(&'static str, Text)> {
    if definitions.is_empty() {
        return None;
    }
    Some(("Written out", Text::join(definitions, "; ") + "."))
}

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
pub(super) fn echo(statement: &Statement) -> Statement {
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
    let mut values = Vec::from_iter(&values.0);
    // Who starts is said in words, after the numbers.
    values.sort_by_key(|(name, _)| *name == Name::first());
    Text::join(values.into_iter().map(|(name, value)| general::with_value(name, value)), ", ")
}

/// The start of a report on one statement: its echo, and what its names mean.
pub(super) fn opening(
    title: &str,
    statement: &Statement,
    caveats: &Caveats,
    effort: Effort,
) -> Report {
    let vocabulary = vocabulary([statement], effort);
    let mut report = Report::new(title, echo(statement));
    if let Some(rules) = vocabulary.rules() {
        report.paragraph("The game", rules).pages_only();
    }
    let paragraphs = written_out(&caveats.definitions).into_iter().chain(vocabulary.paragraphs());
    for (label, body) in paragraphs {
        report.paragraph(label, body);
    }
    report
}

/// The variables of a statement, with the parameters of the game if it speaks of that.
pub(super) fn variables(statement: &Statement, effort: Effort) -> Vec<Name> {
    vocabulary([statement], effort).variables()
}

pub(super) fn report(
    claim: &Claim,
    evidence: &Evidence,
    caveats: &[Caveats],
    effort: Effort,
) -> Report {
    let entry = ClaimEntry::of_claim(claim, evidence, caveats);
    let mut report = opening("Claim", entry.statement, entry.caveats, effort);
    for (label, notice) in entry.caveats.notices() {
        report.notice(label, notice);
    }
    entry.add_ruling(&mut report, effort, |enunciation| enunciation);
    general::tell_apart(&mut report, &[entry.statement]);
    report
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
