//! The search on one claim: for a proof and for a counterexample side by side, in rounds of growing
//! length.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::context::Chain;
use super::refute::{self, Breadth, OpenBox, Witness};
use super::{
    CHECKING, FIRST_ROUND, GROWTH, Remark, Ruling, Search, UNIT, logic, prove, reads_back,
};
use crate::checker::format::claim::{Counterexample, Verdict, asserted};
use crate::checker::format::{Proof, scaled_statement};
use crate::checker::language::Statement;
use crate::checker::{self, Facts, Failure, Work};
use crate::limits;

/// One part in this many of the budget goes to a last try by subdivision.
const ON_BOXES: u64 = 16;

impl Search<'_> {
    pub(super) fn rule(&self, statement: &Statement) -> Ruling {
        let last = u64::from(self.budget) * UNIT;
        let rounds = std::iter::successors(Some(FIRST_ROUND), |&units| {
            (units < last).then(|| (units * GROWTH).min(last))
        });
        let (mut ruling, mut done) = (Ruling::undecided(Remark::Open(OpenBox::default())), 0.0);
        for units in rounds {
            if units == last && units > UNIT {
                ruling = self.long_last_round(statement, ruling, last);
                (self.progress)(1.0 - done);
                return ruling;
            }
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
        self.finished(statement, ruling, last)
    }

    /// Subdivision finds a counterexample soon or hardly ever, so this round tries only simple values
    /// for one. What is to be said if all fails is worked out beside the search for a proof.
    fn long_last_round(&self, statement: &Statement, so_far: Ruling, last: u64) -> Ruling {
        let is_proved = AtomicBool::new(false);
        let prove = || {
            let found = self.ruling_by_proof(statement, last);
            is_proved.store(matches!(found, Some(Ok(_))), Relaxed);
            found
        };
        let otherwise = || {
            let ruling = match self.refutation(statement, Breadth::Simple, last, &is_proved) {
                Ok(found) => found.unwrap_or_else(refused),
                Err(_) => so_far,
            };
            if is_proved.load(Relaxed) { ruling } else { self.finished(statement, ruling, last) }
        };
        match rayon::join(prove, otherwise) {
            (Some(Ok(proved)), _) => self.finished(statement, proved, last),
            (Some(Err(failure)), other) if other.verdict == Verdict::Undecided => refused(failure),
            (_, other) => other,
        }
    }

    /// With its remark, and after a last try if it is undecided.
    fn finished(&self, statement: &Statement, mut ruling: Ruling, last: u64) -> Ruling {
        if ruling.verdict == Verdict::Undecided
            && let Some(proved) = self.on_boxes(statement, last / ON_BOXES)
        {
            ruling = proved;
        }
        self.add_remark(statement, &mut ruling);
        ruling
    }

    /// The subdivision of `solve`, so that a range which that has found is proved here too.
    fn on_boxes(&self, statement: &Statement, units: u64) -> Option<Ruling> {
        let scaled = scaled_statement(statement).ok()?;
        let proof = self.with_work(units, |standing| {
            let mut chain = Chain::new(&standing.with(scaled.hypotheses.iter().cloned()));
            for atom in &scaled.conclusion {
                chain.need(atom, &prove::on_faces)?;
            }
            Some(chain.close(&scaled.conclusion, Proof::Compare))
        })?;
        self.confirmed(statement, Verdict::Proved, None, proof, units).ok()
    }

    pub(super) fn round(&self, statement: &Statement, units: u64) -> Ruling {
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
            let ruling = self.refutation(statement, Breadth::Anywhere, units, &is_proved)?;
            is_refuted.store(ruling.is_ok(), Relaxed);
            Ok(ruling)
        };
        let ruling = match rayon::join(prove, refute) {
            (_, Ok(ruling)) => ruling,
            (Some(ruling), _) => ruling,
            (None, Err(region)) => return Ruling::undecided(Remark::Open(region)),
        };
        ruling.unwrap_or_else(refused)
    }

    /// What the checker makes of a counterexample, or else where one may still be.
    pub(super) fn refutation(
        &self,
        statement: &Statement,
        breadth: Breadth,
        units: u64,
        stop: &AtomicBool,
    ) -> Result<Result<Ruling, Failure>, OpenBox> {
        let scaled = scaled_statement(statement).map_err(|_| OpenBox::default())?;
        let Witness { values, proof } = self.with_work(units, |standing| {
            refute::counterexample(standing, &scaled, breadth, stop)
        })?;
        Ok(self.confirmed(statement, Verdict::Refuted, Some(values), proof, units))
    }

    pub(super) fn ruling_by_proof(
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
    pub(super) fn confirmed(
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
        if !reads_back(&ruling.certificate(statement)) {
            let limit = limits::CERTIFICATE_BYTES as u64;
            return Err(Failure::Limit("the size of a certificate", limit));
        }
        checker::check(ruling.certificate(statement), self.effort())
            .map(|_| ruling)
            .map_err(|rejection| rejection.failure)
    }
}

fn refused(failure: Failure) -> Ruling {
    Ruling::undecided(Remark::Refused(failure))
}
