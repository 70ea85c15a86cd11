//! Settles quantified claims. `docs/architecture.md#the-search-on-claims` lists its parts.
//!
//! Work is counted in operations, so the answer depends on the claim and the budget alone.

mod algebra;
mod band;
mod context;
mod general;
mod hints;
mod leftover;
mod logic;
mod numeric;
mod older_format;
mod ordinary;
mod other_play;
mod prove;
mod quantities;
mod refute;
mod remarks;
mod rounds;
mod solve;
mod vacuity;
pub mod value;
mod writing;

pub use hints::{Hints, StepFate};
pub use leftover::{Leftover, Place, Sampling, Tightest};
pub use refute::OpenBox;
pub use solve::{Fineness, NoRegion, Solved};

use crate::certified::Certified;
use crate::checker::format::claim::{
    Audit, AuditQuery, Claim, ClaimQuery, Counterexample, Finding, Findings, NamedFinding, Verdict,
};
use crate::checker::format::{Certificate, Content, Documents, Entries, Evidence, Format, Proof};
use crate::checker::language::{Atom, Statement, Subject};
use crate::checker::{self, Effort, Facts, Failure, Rejection, Work};

/// The checker's units of work in one unit of budget.
const UNIT: u64 = 1_250_000;
/// The work of the first round, and how much longer each round is than the last.
const FIRST_ROUND: u64 = 50_000;
const GROWTH: u64 = 5;
/// The work for each remark.
const ASIDE: u64 = 190_000;
/// The work for checking what a round has found, beyond that of the round itself.
const CHECKING: u64 = UNIT;

/// How hard to try.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// The work of the last round, in units of very roughly a second.
    pub budget: u32,
    /// The precision at which a comparison is given up. `None` is 65536 bits.
    pub max_bits: Option<u32>,
    /// Is told the fraction of one claim's budget that has just been used, or has turned out not to
    /// be needed.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

impl Default for Search<'_> {
    fn default() -> Self {
        Self { budget: 5, max_bits: None, progress: &|_| () }
    }
}

/// What the search noticed about a claim. It is not part of the certificate.
#[derive(Clone, Debug)]
pub enum Remark {
    /// The claim is proved, because no point meets its hypotheses.
    Vacuous,
    /// The claim is proved, but no point that meets its hypotheses was found.
    NoPointFound,
    /// The claim is refuted, but is proved with this way of playing in place of the other.
    TrueOf(Subject),
    /// The budget ran out. The search saw no trouble outside this region.
    Open(OpenBox),
    /// The goal that is left when the budget has run out. It follows `Open`.
    Left(Box<Leftover>),
    /// The claim is past a limit of the search, a comparison of fixed numbers stayed open,
    /// or the checker did not take what the search found.
    Refused(Failure),
    /// What became of each step that came with the claim.
    Steps(Vec<StepFate>),
}

/// A checked certificate, and the remarks on each of its claims.
#[derive(Debug)]
pub struct Settled {
    pub certified: Certified,
    pub remarks: Vec<Vec<Remark>>,
}

#[derive(Clone)]
struct Ruling {
    verdict: Verdict,
    counterexample: Option<Counterexample>,
    proof: Option<Proof>,
    remarks: Vec<Remark>,
}

impl Ruling {
    fn undecided(remark: Remark) -> Self {
        Self {
            verdict: Verdict::Undecided,
            counterexample: None,
            proof: None,
            remarks: vec![remark],
        }
    }

    fn certificate(&self, statement: &Statement) -> Certificate {
        let finding =
            Finding { verdict: self.verdict, counterexample: self.counterexample.clone() };
        let content =
            Content::Claim(Claim::new(ClaimQuery { statement: statement.clone() }, finding));
        let evidence = self.proof.clone().map(|proof| ("claim".into(), proof));
        Certificate::new(content, Entries(Vec::from_iter(evidence)))
    }
}

/// Whether a certificate is within the limits of a saved file.
fn reads_back(certificate: &Certificate) -> bool {
    let read = || {
        let bytes = serde_json::to_vec(certificate).ok()?;
        Documents::new(&bytes[..]).ok()?.next_document().ok()??.read().ok()
    };
    read().is_some()
}

impl Search<'_> {
    /// The same as [`claim_with`](Self::claim_with) and no steps.
    #[cfg(test)]
    pub fn claim(&self, statement: &Statement) -> Result<Settled, Rejection> {
        self.claim_with(statement, &[])
    }

    /// Proves or refutes one claim, with these steps on the way, or leaves it undecided.
    pub fn claim_with(
        &self,
        statement: &Statement,
        steps: &[Vec<Atom>],
    ) -> Result<Settled, Rejection> {
        let format = Format::of_statement(statement);
        let ruling = self.rule_with(statement, steps, Default::default(), format);
        Ok(Settled {
            certified: checker::check(ruling.certificate(statement), self.effort())?.into(),
            remarks: vec![ruling.remarks],
        })
    }

    /// The same for each claim of a paper, in one certificate.
    pub fn audit(&self, query: AuditQuery, hints: &[Hints]) -> Result<Settled, Rejection> {
        let rulings = self.rule_all(&query.claims, hints);
        let (mut claims, mut evidence, mut remarks) = (Vec::new(), Evidence::default(), Vec::new());
        for ((claim, ruling), number) in query.claims.iter().zip(rulings).zip(1..) {
            let Ruling { verdict, counterexample, proof, remarks: noted } = ruling;
            claims.push(NamedFinding { name: claim.name.clone(), verdict, counterexample });
            evidence.0.extend(proof.map(|proof| (format!("claim.{number}").into(), proof)));
            remarks.push(noted);
        }
        let content = Content::Audit(Audit::new(query, Findings { claims }));
        Ok(Settled {
            certified: checker::check(Certificate::new(content, evidence), self.effort())?.into(),
            remarks,
        })
    }

    fn effort(&self) -> Effort {
        Effort { max_bits: self.max_bits }
    }

    fn with_work<T>(&self, units: u64, job: impl FnOnce(&Facts) -> T) -> T {
        job(&Facts::standing(&Work::limited(self.effort(), units)))
    }

    fn is_provable(&self, statement: &Statement) -> bool {
        matches!(self.ruling_by_proof(statement, ASIDE), Some(Ok(_)))
    }
}

#[cfg(test)]
mod tests;
