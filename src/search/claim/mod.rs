//! Settles quantified claims: looks for a proof and for a counterexample side by side, in rounds of
//! growing length.
//!
//! Work is counted in operations, so the answer depends on the claim and the budget alone.

mod algebra;
mod band;
mod context;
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
mod vacuity;
mod writing;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use hints::{Hints, StepFate};
pub use leftover::{Leftover, Place, Sampling, Tightest};
pub use refute::Region;

use self::refute::Witness;
use self::vacuity::Hypotheses;
use crate::certified::Certified;
use crate::checker::format::claim::{
    Audit, AuditQuery, Claim, ClaimQuery, Counterexample, Finding, Findings, NamedFinding, Verdict,
    asserted,
};
use crate::checker::format::{
    Certificate, Content, Documents, Entries, Evidence, Format, Proof, scaled_statement,
};
use crate::checker::language::{Atom, Expr, Relation, Statement, Subject};
use crate::checker::{self, Effort, Facts, Failure, Rejection, Truth, Work};
use crate::limits;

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
    Open(Region),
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

    /// Whether its certificate is within the limits of a saved file.
    fn reads_back(&self, statement: &Statement) -> bool {
        let read = || {
            let bytes = serde_json::to_vec(&self.certificate(statement)).ok()?;
            Documents::new(&bytes[..]).ok()?.next_document().ok()??.read().ok()
        };
        read().is_some()
    }

    fn certificate(&self, statement: &Statement) -> Certificate {
        let finding =
            Finding { verdict: self.verdict, counterexample: self.counterexample.clone() };
        let content =
            Content::Claim(Claim::new(ClaimQuery { statement: statement.clone() }, finding));
        Certificate {
            content,
            evidence: Entries(Vec::from_iter(
                self.proof.clone().map(|proof| ("claim".into(), proof)),
            )),
        }
    }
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
            certified: checker::check(Certificate { content, evidence }, self.effort())?.into(),
            remarks,
        })
    }

    fn effort(&self) -> Effort {
        Effort { max_bits: self.max_bits }
    }

    fn with_work<T>(&self, units: u64, job: impl FnOnce(&Facts) -> T) -> T {
        job(&Facts::standing(&Work::limited(self.effort(), units)))
    }

    fn rule(&self, statement: &Statement) -> Ruling {
        let last = u64::from(self.budget) * UNIT;
        let rounds = std::iter::successors(Some(FIRST_ROUND), |&units| {
            (units < last).then(|| (units * GROWTH).min(last))
        });
        let (mut ruling, mut done) = (Ruling::undecided(Remark::Open(Region::default())), 0.0);
        for units in rounds {
            ruling = self.round(statement, units);
            if let Some(older) = self.again_in_first_format(statement, &ruling, units) {
                ruling = older;
            }
            let reached =
                if ruling.verdict == Verdict::Undecided { units as f64 / last as f64 } else { 1.0 };
            (self.progress)(reached - std::mem::replace(&mut done, reached));
            if ruling.verdict != Verdict::Undecided {
                break;
            }
        }
        let remark = match (ruling.verdict, &mut ruling.proof) {
            (Verdict::Proved, Some(proof)) => {
                let hypotheses = self.hypotheses(statement, proof);
                // Then the certificate itself shows that the claim is vacuous.
                if let Hypotheses::Impossible(absurd) = &hypotheses
                    && Format::of_proof(absurd)
                        <= Format::of_proof(proof).max(Format::of_statement(statement))
                {
                    proof.clone_from(absurd);
                }
                hypotheses.remark()
            }
            (Verdict::Refuted, _) => self.true_of_other_play(statement),
            _ => match &ruling.remarks[..] {
                // More work does not settle a comparison that more precision has to.
                [Remark::Open(region)] => (too_large(statement)
                    .or_else(|| self.open_comparison(statement)))
                .or_else(|| Some(Remark::Left(self.leftover(statement, region)?.into()))),
                _ => None,
            },
        };
        ruling.remarks.extend(remark);
        ruling
    }

    fn round(&self, statement: &Statement, units: u64) -> Ruling {
        // No claim has both a proof and a counterexample, so to stop one search early changes no
        // answer.
        let (is_proved, is_refuted) = (AtomicBool::new(false), AtomicBool::new(false));
        let prove = || {
            let ruling = match self.early_in_first_format(statement, units) {
                Some(ruling) => Ok(ruling),
                None if is_refuted.load(Relaxed) => return None,
                None => self.by_every_means(statement, units)?,
            };
            is_proved.store(ruling.is_ok(), Relaxed);
            Some(ruling)
        };
        let refute = || {
            let Witness { values, proof } = self.counterexample(statement, units, &is_proved)?;
            let ruling = self.confirmed(statement, Verdict::Refuted, Some(values), proof, units);
            is_refuted.store(ruling.is_ok(), Relaxed);
            Ok(ruling)
        };
        let ruling = match rayon::join(prove, refute) {
            (_, Ok(ruling)) => ruling,
            (Some(ruling), _) => ruling,
            (None, Err(region)) => return Ruling::undecided(Remark::Open(region)),
        };
        ruling.unwrap_or_else(|failure| Ruling::undecided(Remark::Refused(failure)))
    }

    fn counterexample(
        &self,
        claim: &Statement,
        units: u64,
        stop: &AtomicBool,
    ) -> Result<Witness, Region> {
        let statement = scaled_statement(claim).map_err(|_| Region::default())?;
        self.with_work(units, |standing| refute::counterexample(standing, &statement, stop))
    }

    fn ruling_by_proof(
        &self,
        statement: &Statement,
        units: u64,
    ) -> Option<Result<Ruling, Failure>> {
        let early = self.early_in_first_format(statement, units);
        early.map(Ok).or_else(|| self.by_every_means(statement, units))
    }

    fn by_every_means(&self, statement: &Statement, units: u64) -> Option<Result<Ruling, Failure>> {
        let scaled = scaled_statement(statement).ok()?;
        let proof = self.with_work(units, |standing| {
            let (facts, goal) =
                (standing.with(scaled.hypotheses.iter().cloned()), &scaled.conclusion);
            logic::formula(&facts, goal).map(|proof| prove::tidy::tidied(&facts, goal, proof))
        })?;
        Some(self.confirmed(statement, Verdict::Proved, None, proof, units))
    }

    /// Passes if a saved file would: it must be within the limits of the format, and convince the
    /// checker. That may take little more than the `units` of work that found it.
    fn confirmed(
        &self,
        statement: &Statement,
        verdict: Verdict,
        counterexample: Option<Counterexample>,
        proof: Proof,
        units: u64,
    ) -> Result<Ruling, Failure> {
        let allowed = 2 * units + CHECKING;
        let work = Work::limited(self.effort(), allowed);
        let group = asserted("claim".into(), statement, verdict, counterexample.as_ref())
            .map_err(Failure::Malformed)?;
        let shown = Facts::of_setting(&group.setting, &work).and_then(|setting| {
            group
                .obligations
                .iter()
                .try_for_each(|obligation| checker::discharge(&setting, obligation, &proof))
        });
        shown.map_err(|failure| {
            if work.is_spent() {
                Failure::Limit("work at this `--budget`", allowed)
            } else {
                failure
            }
        })?;
        let ruling = Ruling { verdict, counterexample, proof: Some(proof), remarks: Vec::new() };
        if !ruling.reads_back(statement) {
            let limit = limits::CERTIFICATE_BYTES as u64;
            return Err(Failure::Limit("the size of a certificate", limit));
        }
        checker::check(ruling.certificate(statement), self.effort())
            .map(|_| ruling)
            .map_err(|rejection| rejection.failure)
    }

    fn is_provable(&self, statement: &Statement) -> bool {
        matches!(self.ruling_by_proof(statement, ASIDE), Some(Ok(_)))
    }

    fn true_of_other_play(&self, statement: &Statement) -> Option<Remark> {
        [Subject::Optimal, Subject::Greedy].into_iter().find_map(|play| {
            let other = other_play::restated_for(play, statement)?;
            self.is_provable(&other).then_some(Remark::TrueOf(play))
        })
    }

    /// A comparison of fixed numbers in the claim that no precision settled.
    fn open_comparison(&self, statement: &Statement) -> Option<Remark> {
        let statement = scaled_statement(statement).ok()?;
        let work = Work::limited(self.effort(), u64::from(self.budget) * UNIT);
        let is_equation =
            |atom: &&Atom| matches!(atom, Atom::Compare(Expr::Name(_), Relation::Equal, _));
        let facts =
            Facts::standing(&work).with(statement.hypotheses.iter().filter(is_equation).cloned());
        let atoms = statement.atoms().flat_map(Atom::leaves);
        let comparisons = atoms
            .filter_map(numeric::rough::numeric)
            .map(|(a, relation, b)| Atom::Compare(a, relation, b));
        let is_fixed = |atom: &Atom| atom.expressions().iter().all(|side| facts.is_fixed(side));
        let open =
            comparisons.filter(is_fixed).find(|atom| facts.compare(atom) == Truth::Unknown)?;
        (!work.is_spent()).then(|| Remark::Refused(facts.unsettled(&open)))
    }
}

/// The remark on a claim that the search cannot write out, whatever its budget.
fn too_large(statement: &Statement) -> Option<Remark> {
    let mut sides =
        statement.hypotheses.iter().chain(&statement.conclusion).flat_map(Atom::expressions);
    let limit = Failure::Limit(
        "the nodes of an expression, with each φ written out",
        limits::SEARCH_NODES as u64,
    );
    sides.any(writing::is_too_large).then_some(Remark::Refused(limit))
}

#[cfg(test)]
mod tests;
