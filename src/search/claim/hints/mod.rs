//! Proves a claim with the help that its author gives: steps on the way, and earlier claims.
//!
//! Nothing here is taken on trust. A step is a fact only once it is proved, an earlier claim is
//! cited only if it was proved, and the checker sees the whole proof. The claim is also tried
//! without its hints, so they never lose a verdict.

mod instances;
mod lemmas;
mod matching;

use std::sync::Arc;

use rayon::prelude::*;

use super::context::{Chain, in_game_of};
use super::reads_back;
use super::{ASIDE, CHECKING, Remark, Ruling, Search, UNIT, prove};
use crate::checker::format::claim::{Counterexample, NamedStatement, Verdict};
use crate::checker::format::{Format, Proof, scaled_statement};
use crate::checker::language::{Atom, Statement};
use crate::checker::{self, Facts, ProvedClaims, Work};

/// The help that comes with one claim.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The indices of earlier claims of the audit.
    pub uses: Vec<usize>,
    /// What is to be proved on the way, in order, from the claim's hypotheses.
    pub steps: Vec<Vec<Atom>>,
}

/// What became of a step.
#[derive(Clone, Debug)]
pub enum StepFate {
    Proved,
    /// Here the claim's hypotheses hold, and the step does not.
    Refuted(Counterexample),
    Undecided,
}

impl Search<'_> {
    /// The ruling on each claim of an audit. Claims that do not wait for each other are ruled on
    /// side by side.
    pub(super) fn rule_all(&self, claims: &[NamedStatement], hints: &[Hints]) -> Vec<Ruling> {
        let mut rulings: Vec<Option<Ruling>> = vec![None; claims.len()];
        let formats = claims.iter().map(|claim| Format::of_statement(&claim.statement));
        let format = formats.max().unwrap_or(Format::First);
        for stage in stages(hints) {
            let rule = |&index: &usize| {
                let proved = |&used: &usize| {
                    if rulings[used].as_ref()?.verdict != Verdict::Proved {
                        return None;
                    }
                    let statement = scaled_statement(&claims[used].statement).ok()?;
                    Some((format!("claim.{}", used + 1), statement.into_owned()))
                };
                let Hints { uses, steps } = &hints[index];
                let lemmas = uses.iter().filter_map(proved).collect();
                self.rule_with(&claims[index].statement, steps, lemmas, format)
            };
            let found: Vec<_> = stage.par_iter().map(rule).collect();
            for (index, ruling) in stage.into_iter().zip(found) {
                rulings[index] = Some(ruling);
            }
        }
        rulings.into_iter().flatten().collect()
    }

    /// The ruling on a claim, with a remark on each of its steps. Its certificate will need at
    /// least this `format`.
    pub(super) fn rule_with(
        &self,
        claim: &Statement,
        steps: &[Vec<Atom>],
        lemmas: ProvedClaims,
        format: Format,
    ) -> Ruling {
        let scaled = match scaled_statement(claim) {
            Ok(scaled) if !steps.is_empty() || !lemmas.is_empty() => scaled,
            _ => return self.rule(claim),
        };
        let work = Work::new(self.effort());
        let mut given = Facts::standing(&work).with(scaled.hypotheses.iter().cloned());
        given.claims = Arc::new(lemmas);

        let mut chain = Chain::new(&given);
        let fates = steps.iter().map(|step| self.take_step(&mut chain, claim, step)).collect();

        let has_help = !chain.is_empty() || !given.claims.is_empty();
        let needs_help = has_help && self.round(claim, ASIDE).verdict == Verdict::Undecided;
        let helped = if needs_help { self.helped(&given, chain, claim, &scaled) } else { None };
        let mut ruling = match helped {
            // A longer search may find a proof that the older format can hold.
            Some(proof) if Format::of_proof(&proof) > format => {
                let plain = self.rule(claim);
                if plain.verdict == Verdict::Proved { plain } else { self.proved(claim, proof) }
            }
            Some(proof) => {
                (self.progress)(1.0);
                self.proved(claim, proof)
            }
            None => self.rule(claim),
        };
        ruling.remarks.push(Remark::Steps(fates));
        ruling
    }

    /// The work of each round of a search with hints.
    fn hinted_rounds(&self) -> Vec<u64> {
        let last = u64::from(self.budget) * UNIT;
        let rounds = std::iter::successors(Some(ASIDE), |units| Some(units * 5));
        rounds.take_while(|units| 2 * units < last).chain([last]).collect()
    }

    /// Settles one step, and makes it a fact if it is proved.
    fn take_step(&self, chain: &mut Chain, claim: &Statement, step: &[Atom]) -> StepFate {
        let alone = Statement { hypotheses: claim.hypotheses.clone(), conclusion: step.to_vec() };
        let alone = in_game_of(claim, alone);
        let Ok(scaled) = scaled_statement(&alone) else { return StepFate::Undecided };
        let goal = &scaled.conclusion;
        let has_help = !chain.is_empty() || !chain.facts.claims.is_empty();
        for units in self.hinted_rounds() {
            let plain = self.round(&alone, units);
            if let Some(point) = plain.counterexample {
                return StepFate::Refuted(point);
            }
            let mut proof =
                plain.proof.filter(|proof| self.accepts(&chain.facts, goal, proof, units));
            if proof.is_none() && has_help {
                proof = self.proof_from(&chain.facts, goal, units);
            }
            if let Some(proof) = proof {
                chain.add(goal.iter().cloned(), proof);
                return StepFate::Proved;
            }
        }
        StepFate::Undecided
    }

    /// A proof of the claim from the facts that are `given` and the steps in `chain`.
    fn helped(
        &self,
        given: &Facts,
        chain: Chain,
        claim: &Statement,
        scaled: &Statement,
    ) -> Option<Proof> {
        let goal = &scaled.conclusion;
        let mut rounds = self.hinted_rounds().into_iter();
        let then = rounds.find_map(|units| self.proof_from(&chain.facts, goal, units))?;
        let parts = 1 + chain.facts.atoms().len() - given.atoms().len();
        let proof = prove::tidy::tidied(given, goal, chain.close(goal, then));
        let units = parts as u64 * u64::from(self.budget) * UNIT;
        if !self.accepts(given, goal, &proof, units)
            || !reads_back(&by_proof(proof.clone()).certificate(claim))
        {
            return None;
        }
        Some(proof)
    }

    /// A proof that the checker takes, from the facts and the earlier claims that they carry.
    fn proof_from(&self, facts: &Facts, goal: &[Atom], units: u64) -> Option<Proof> {
        let work = Work::limited(self.effort(), units);
        let proof = lemmas::prove_with_claims(&facts.metered_by(&work), goal)?;
        if self.accepts(facts, goal, &proof, units) { Some(proof) } else { None }
    }

    /// Whether the checker takes a proof, with little more than the `units` of work that found it.
    fn accepts(&self, facts: &Facts, goal: &[Atom], proof: &Proof, units: u64) -> bool {
        let allowed = (2 * units + CHECKING).min(crate::limits::WORK / 2);
        let work = Work::limited(self.effort(), allowed);
        checker::prove(&facts.metered_by(&work), goal, proof).is_ok()
    }

    /// The ruling by this proof, with the remark on the claim's hypotheses.
    fn proved(&self, claim: &Statement, proof: Proof) -> Ruling {
        let remarks = Vec::from_iter(self.remark_on_hypotheses(claim, &proof));
        Ruling { remarks, ..by_proof(proof) }
    }
}

fn by_proof(proof: Proof) -> Ruling {
    Ruling {
        verdict: Verdict::Proved,
        counterexample: None,
        proof: Some(proof),
        remarks: Vec::new(),
    }
}

/// The indices of the claims, in groups of which each uses only those before it.
fn stages(hints: &[Hints]) -> Vec<Vec<usize>> {
    let mut stages: Vec<Vec<usize>> = Vec::new();
    let mut stage_of: Vec<usize> = Vec::new();
    for (index, Hints { uses, .. }) in hints.iter().enumerate() {
        let stage = uses.iter().map(|&used| stage_of[used] + 1).max().unwrap_or(0);
        stages.resize(stages.len().max(stage + 1), Vec::new());
        stages[stage].push(index);
        stage_of.push(stage);
    }
    stages
}

#[cfg(test)]
mod tests;
