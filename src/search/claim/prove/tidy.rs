//! Drops the lemmas, cases and hypotheses that a proof turns out not to need.
//!
//! It only takes away, so the proof that is left needs no newer format.

use std::sync::Arc;

use crate::checker::format::{Entries, Lemma, Proof};
use crate::checker::language::{Atom, Conjunction, Expr, Name, Relation, Statement};
use crate::checker::{self, Facts, ProvedClaims, Work, monotone_goals};
use crate::search::claim::context::{Trial, coarsely, have};

const WORK: u64 = 200_000;
/// The most steps in a subdivision that is tidied. Nobody reads a larger one.
const STEPS: usize = 48;

/// A proof of the same goal that is no larger. It has an allowance of its own, so that a proof that
/// took the last of the work is tidied too. What that does not reach stays as it is.
pub fn tidied(facts: &Facts, goal: &[Atom], proof: Proof) -> Proof {
    let work = Work::limited(facts.work.effort, WORK);
    let mut tidier = Tidier { claims: facts.claims.clone(), set_aside: Vec::new() };
    let mut proof = tidier.tidy(&facts.metered_by(&work), goal, proof);
    tidier.put_back(&mut proof);
    facts.work.spend(WORK - work.left());
    proof
}

/// The proof inside an `instance` does not depend on the facts outside it. So once it is tidy it is
/// set aside, and its statement is cited as a claim is, which spares checking it at every trial.
struct Tidier {
    /// The earlier claims, and the statements whose proofs are set aside.
    claims: Arc<ProvedClaims>,
    /// Each of those proofs, with the label of its statement.
    set_aside: Vec<(String, Proof)>,
}

impl Tidier {
    fn accepts(&self, facts: &Facts, goal: &[Atom], proof: &Proof) -> bool {
        let mut facts = facts.clone();
        facts.claims = self.claims.clone();
        facts.share(4, |facts| {
            coarsely(facts, goal, |facts| checker::prove(facts, goal, proof).is_ok())
        })
    }

    fn tidy(&mut self, facts: &Facts, goal: &[Atom], proof: Proof) -> Proof {
        let mut case = |atoms: Vec<Atom>, proof| self.tidy(&facts.with(atoms), goal, proof);
        match proof {
            _ if facts.work.is_spent() => proof,
            Proof::Have { lemmas, then } => {
                let (known, lemmas) = self.lemmas(facts, lemmas);
                let then = self.tidy(&known, goal, *then);
                self.needed(facts, goal, lemmas, then)
            }
            Proof::Cases { left, right, less, equal, greater } => {
                let order = |relation| vec![Atom::compare(&left, relation, &right)];
                let less = Box::new(case(order(Relation::Less), *less));
                let equal = Box::new(case(order(Relation::Equal), *equal));
                let greater = Box::new(case(order(Relation::Greater), *greater));
                let enough = self.enough(facts, goal, [&less, &greater]);
                enough.unwrap_or(Proof::Cases { left, right, less, equal, greater })
            }
            Proof::Whether { that, holds, fails } => {
                let holds = Box::new(case(that.0.clone(), *holds));
                let fails = Box::new(case(vec![Atom::Not(that.0.clone())], *fails));
                let enough = self.enough(facts, goal, [&holds, &fails]);
                enough.unwrap_or(Proof::Whether { that, holds, fails })
            }
            Proof::Split { .. } if steps(&proof) > STEPS => proof,
            Proof::Split { term, at, parts } => {
                let part = |(index, part): (usize, Proof)| {
                    let lower = index.checked_sub(1).and_then(|before| at.get(before));
                    let lower =
                        lower.map(|cut| Atom::compare(cut.clone(), Relation::AtMost, &term));
                    let upper = at.get(index);
                    let upper =
                        upper.map(|cut| Atom::compare(&term, Relation::AtMost, cut.clone()));
                    case(lower.into_iter().chain(upper).collect(), part)
                };
                let parts = parts.into_iter().enumerate().map(part).collect();
                Proof::Split { term, at, parts }
            }
            Proof::Monotone { .. } => self.monotone(facts, goal, proof),
            Proof::Instance { of, by, with } => self.instance(facts, of, *by, with),
            proof => proof,
        }
    }

    /// The first of the `branches` that does without its case.
    fn enough(&self, facts: &Facts, goal: &[Atom], branches: [&Proof; 2]) -> Option<Proof> {
        branches.into_iter().find(|branch| self.accepts(facts, goal, branch)).cloned()
    }

    /// The lemmas with their proofs tidied, and the facts after them.
    fn lemmas<'a>(&mut self, facts: &Facts<'a>, lemmas: Vec<Lemma>) -> (Facts<'a>, Vec<Lemma>) {
        let (mut known, mut tidied) = (facts.with([]), Vec::new());
        for Lemma { that, by } in lemmas {
            let by = self.tidy(&known, &that.0, by);
            known.extend(that.0.iter().cloned());
            tidied.push(Lemma { that, by });
        }
        (known, tidied)
    }

    /// Tries the step without each atom of each lemma, from the last to the first.
    fn needed(
        &self,
        facts: &Facts,
        goal: &[Atom],
        mut lemmas: Vec<Lemma>,
        mut then: Proof,
    ) -> Proof {
        while let Some(Lemma { that: Conjunction(mut atoms), by }) =
            lemmas.pop_if(|_| !facts.work.is_spent())
        {
            facts.work.spend(lemmas.len() as u64 / 8);
            let before = facts.with(lemmas.iter().flat_map(|lemma| lemma.that.0.iter().cloned()));
            self.drop_unused(&before, &mut atoms, goal, &then);
            let is_restated = atoms == goal && matches!(then, Proof::Compare | Proof::Combine(_));
            then = match atoms.is_empty() {
                true => then,
                false if is_restated => by,
                false => have(vec![Lemma { that: Conjunction(atoms), by }], then),
            };
        }
        have(lemmas, then)
    }

    /// Drops each of the further facts `atoms` without which `proof` still shows the goal.
    fn drop_unused(&self, facts: &Facts, atoms: &mut Vec<Atom>, goal: &[Atom], proof: &Proof) {
        for index in (0..atoms.len()).rev() {
            let atom = atoms.remove(index);
            if !self.accepts(&facts.with(atoms.iter().cloned()), goal, proof) {
                atoms.insert(index, atom);
            }
        }
    }

    fn monotone(&mut self, facts: &Facts, goal: &[Atom], proof: Proof) -> Proof {
        let Proof::Monotone { anchor, inside, derivative, slope, start } = proof else {
            return proof;
        };
        let Ok(goals) = monotone_goals(facts, goal, &anchor) else {
            return Proof::Monotone { anchor, inside, derivative, slope, start };
        };
        let start = self.tidy(facts, &[goals.start], *start);
        let (between, mut inside) = self.lemmas(&goals.between, inside.unwrap_or_default());
        let slope = self.tidy(&between, &[Atom::compare(&derivative, goals.slope.1, 0)], *slope);
        let step = |inside: &[Lemma]| Proof::Monotone {
            anchor: anchor.clone(),
            inside: (!inside.is_empty()).then(|| inside.to_vec()),
            derivative: derivative.clone(),
            slope: Box::new(slope.clone()),
            start: Box::new(start.clone()),
        };
        for index in (0..inside.len()).rev() {
            let lemma = inside.remove(index);
            if facts.work.is_spent() || !self.accepts(facts, goal, &step(&inside)) {
                inside.insert(index, lemma);
            }
        }
        step(&inside)
    }

    fn instance(
        &mut self,
        facts: &Facts,
        mut of: Statement,
        by: Proof,
        mut with: Entries<Name, Expr>,
    ) -> Proof {
        let standing = facts.restarted();
        let by = self.tidy(&standing.with(of.hypotheses.iter().cloned()), &of.conclusion, by);
        standing.share(2, |standing| {
            self.drop_unused(standing, &mut of.hypotheses, &of.conclusion, &by);
        });
        // A parameter may stand in a statement unseen.
        with.0.retain(|(name, _)| name.is_parameter() || of.mentions(name));
        let label = format!("instance.{}", self.set_aside.len());
        Arc::make_mut(&mut self.claims).insert(label.clone(), of);
        self.set_aside.push((label.clone(), by));
        Proof::Cite { theorem: label.into(), with: Some(with) }
    }

    /// Turns each citation of a proof that was set aside into its `instance` again.
    fn put_back(&self, proof: &mut Proof) {
        if let Proof::Cite { theorem, with } = proof
            && let Some((label, by)) = self.set_aside.iter().find(|(label, _)| label == theorem)
        {
            let (of, with) = (self.claims[label].clone(), with.take().unwrap_or_default());
            *proof = Proof::Instance { of, by: Box::new(by.clone()), with };
        }
        let inner: Vec<&mut Proof> = match proof {
            Proof::Instance { by, .. } => vec![by],
            Proof::Whether { holds, fails, .. } => vec![holds, fails],
            Proof::Have { lemmas, then } => {
                lemmas.iter_mut().map(|lemma| &mut lemma.by).chain([&mut **then]).collect()
            }
            Proof::Cases { less, equal, greater, .. } => vec![less, equal, greater],
            Proof::Split { parts, .. } => parts.iter_mut().collect(),
            Proof::Monotone { inside, slope, start, .. } => {
                let lemmas = inside.iter_mut().flatten().map(|lemma| &mut lemma.by);
                lemmas.chain([&mut **slope, &mut **start]).collect()
            }
            _ => Vec::new(),
        };
        inner.into_iter().for_each(|proof| self.put_back(proof));
    }
}

fn steps(proof: &Proof) -> usize {
    1 + proof.subproofs().into_iter().map(steps).sum::<usize>()
}
