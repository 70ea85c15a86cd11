//! Guesses: roots, last turns, proofs and counterexamples.
//!
//! A bug here can cost an answer, but cannot give a wrong one: every guess goes through the
//! checker. Guesses depend on the input alone, so every build and every machine writes the same
//! certificate.

pub mod boundary;
pub mod cancel;
pub mod claim;
mod doubles;
pub mod game;
pub mod general;
mod integer_roots;
mod last_turn;
mod long_game;
pub mod map;
mod orbit;
mod paver;
mod point;
mod polynomial;
mod roots;

pub use orbit::orbit;
pub use point::point;
#[cfg(test)]
pub(crate) use point::{guessed, without_doubles};

use std::cmp::Ordering;

use crate::approx::Regime;
use crate::certified::Certified;
use crate::checker::format::{
    Certificate, Content, Evidence, Lemma, Parameters, Proof, Scaling, Sign,
};
use crate::checker::language::{Atom, Conjunction, Expr, Name, Relation};
use crate::checker::{self, Effort, Facts, Failure, Rejection, Truth, Work, theorems};
use crate::fast;

/// How much to ask for, and how hard to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Significant digits of a root or a threshold.
    pub digits: u32,
    /// The precision at which a comparison is given up. `None` is 65536 bits, or more if `digits`
    /// needs it.
    pub max_bits: Option<u32>,
    /// A longer greedy game gets a bracket for its last turn. A general game is followed no further.
    pub max_turns: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { digits: 12, max_bits: None, max_turns: 100_000 }
    }
}

impl Options {
    pub(crate) fn effort(&self) -> Effort {
        Effort { max_bits: self.max_bits }
    }
}

/// A checked certificate, and the reasons for whatever it leaves undecided.
#[derive(Debug)]
pub struct Answer {
    pub certified: Certified,
    pub open: Vec<Failure>,
}

/// The work on one game: its facts, and the evidence and the open questions so far.
struct Draft<'a> {
    facts: Facts<'a>,
    game: &'a Parameters,
    options: &'a Options,
    evidence: Evidence,
    open: Vec<Failure>,
}

impl<'a> Draft<'a> {
    fn new(facts: Facts<'a>, game: &'a Parameters, options: &'a Options) -> Self {
        Self { facts, game, options, evidence: Evidence::default(), open: Vec::new() }
    }

    fn record(&mut self, label: &'static str, proof: Proof) {
        self.evidence.0.push((label.into(), proof));
    }

    /// Notes that no bracket was found for something.
    fn give_up(&mut self, what: &'static str) {
        let bits = self.facts.work.effort.last_bits(crate::digits::bits_for(self.options.digits));
        self.open.push(Failure::NotFound(what, bits));
    }

    /// The first of these theorems whose hypotheses hold. It stops at a comparison that stays open.
    fn first_that_applies<T: Copy>(&mut self, rows: &[(&'static str, T)]) -> Option<(Proof, T)> {
        'rows: for &(name, meaning) in rows {
            for hypothesis in &theorems::named(name)?.statement.hypotheses {
                match self.decide(hypothesis)? {
                    true => {}
                    false => continue 'rows,
                }
            }
            return Some((Proof::cite(name), meaning));
        }
        None
    }

    /// The truth of an atom. If it stays open, that is noted.
    fn decide(&mut self, atom: &Atom) -> Option<bool> {
        match self.facts.compare(atom) {
            Truth::Unknown => {
                self.open.push(self.facts.unsettled(atom));
                None
            }
            truth => Some(truth == Truth::True),
        }
    }

    /// The sign of left − right. If it stays open, that is noted.
    fn sign(&mut self, left: impl Into<Expr>, right: impl Into<Expr>) -> Sign {
        let left = left.into();
        let right = right.into();
        let signs = self.facts.difference(&left, &right, |signs| signs.certain().is_some());
        match signs.ok().and_then(|signs| signs.certain()) {
            Some(Ordering::Less) => Sign::Minus,
            Some(Ordering::Equal) => Sign::Zero,
            Some(Ordering::Greater) => Sign::Plus,
            None => {
                self.open.push(self.facts.unsettled(&Atom::Compare(left, Relation::Less, right)));
                Sign::Undecided
            }
        }
    }

    fn regime(&mut self) -> Regime {
        self.regime_at(&Name::Lambda.into())
    }

    /// The regime of the game with this value in place of λ.
    fn regime_at(&mut self, lambda: &Expr) -> Regime {
        Regime {
            p_minus_q: self.sign(Name::P, Name::Q),
            lambda_minus_l: self.sign(lambda, Name::L),
            lambda_minus_1: self.sign(lambda, 1),
        }
    }

    /// Checks the claim. A part that the checker cannot confirm is withdrawn, by its label, and the
    /// rest stands.
    fn settle<C: Clone>(
        self,
        mut claim: C,
        content: impl Fn(C) -> Content,
        withdraw: impl Fn(&mut C, &str),
    ) -> Result<Answer, Rejection> {
        let Self { mut evidence, mut open, options, .. } = self;
        loop {
            let certificate = Certificate::new(content(claim.clone()), evidence.clone());
            let rejection = match fast::accept(certificate, options.effort()) {
                Ok(accepted) => return Ok(Answer { certified: accepted.into(), open }),
                Err(rejection) => rejection,
            };
            let label = rejection.obligation.as_ref().map_or("", |obligation| &obligation.0);
            let Some(index) = evidence.0.iter().position(|entry| entry.0 == label) else {
                return Err(rejection);
            };
            evidence.0.remove(index);
            withdraw(&mut claim, label);
            open.push(rejection.failure);
        }
    }
}

/// Fails unless μ is defined and positive.
pub fn check_mu(mu: &Expr, work: &Work) -> Result<(), Failure> {
    checker::check_size(mu, work)?;
    Facts::standing(work).require(&Scaling::new(mu).hypothesis())
}

/// Shows `that` first, and then the goal.
fn have(that: &[Atom], by: Proof, then: Proof) -> Proof {
    Proof::Have {
        lemmas: vec![Lemma { that: Conjunction(that.to_vec()), by }],
        then: Box::new(then),
    }
}

#[cfg(test)]
mod tests;
