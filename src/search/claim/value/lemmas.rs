//! The lemmas on the parts of an expression, and why it may get no value.
//!
//! That an expression is undefined is an answer too, though no certificate holds it. So the checker
//! proves each lemma before anything is drawn from it.

use std::sync::LazyLock;

use crate::approx::Regime;
use crate::checker::format::{Lemma, Parameters, Proof};
use crate::checker::interval::Cause;
use crate::checker::language::{Atom, Conjunction, Expr, Name, Relation};
use crate::checker::{self, Facts, Failure};
use crate::digits::bits_for;
use crate::search::claim::context::{have, instance, lemma};
use crate::search::{Draft, Options};

/// Why an expression gets no bracket.
#[derive(Debug)]
pub enum NoValue {
    /// This part has no value, though all its own parts have one.
    Undefined(Expr, Absence),
    /// It stays open whether this part has a value.
    InDoubt(Expr, Uncertainty),
    /// No bracket was found, or none that a certificate can hold.
    Failed(Failure),
}

impl From<Failure> for NoValue {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// What stays open of a part.
#[derive(Debug)]
pub enum Uncertainty {
    /// At this many bits, on which side of the edge of its domain an argument lies.
    Domain(u32),
    /// A comparison of the parameters, on which it hangs whether a quantity exists.
    Comparison(Failure),
}

/// Why a part has no value.
#[derive(Clone, Copy, Debug)]
pub enum Absence {
    /// An argument is outside the domain of its operation.
    Domain(Cause),
    /// A fixed point for a λ outside the band between 1 and L.
    OutsideBand,
    /// A fixed point, where p = q and so φ is constant.
    EqualExponents,
    /// The last turn of optimal play, which is a draw.
    OptimalDraw,
    /// The last turn of greedy play, which is a draw.
    GreedyDraw,
    /// The limit of greedy play, which ends.
    GreedyEnds,
}

/// The game that the facts speak of. It has been scaled already.
static GAME: LazyLock<Parameters> = LazyLock::new(|| Parameters {
    p: Name::P.into(),
    q: Name::Q.into(),
    lambda: Name::Lambda.into(),
    mu: 1.into(),
});

/// A setting, and lemmas that the checker has proved in it.
#[derive(Clone)]
pub struct ProvedLemmas<'a> {
    pub facts: Facts<'a>,
    pub options: Options,
    list: Vec<Lemma>,
}

impl<'a> ProvedLemmas<'a> {
    pub fn new(facts: &Facts<'a>, options: Options) -> Self {
        Self { facts: facts.with([]), options, list: Vec::new() }
    }

    /// A start on a proof of its own, whose lemmas will not be facts outside it.
    pub fn nested(&self) -> Self {
        Self::new(&self.facts, self.options)
    }

    /// Adds a lemma, if the checker takes its proof.
    pub fn add(&mut self, that: impl Into<Vec<Atom>>, by: Proof) -> Result<(), Failure> {
        let that = that.into();
        if that.iter().all(|atom| self.facts.atoms().contains(atom)) {
            return Ok(());
        }
        checker::prove(&self.facts, &that, &by)?;
        self.facts.extend(that.iter().cloned());
        self.list.push(Lemma { that: Conjunction(that), by });
        Ok(())
    }

    /// Adds the conclusion of a theorem whose hypotheses comparing shows.
    pub fn cite(&mut self, theorem: &'static str, with: &[(&str, &Expr)]) -> Result<(), Failure> {
        let (_, conclusion, proof) = instance(theorem, with);
        self.add(conclusion, proof)
    }

    /// The lemmas, and `then`.
    pub fn concluded(&self, then: Proof) -> Proof {
        have(self.list.clone(), then)
    }

    /// The failure of a search for `what`.
    pub fn not_found(&self, what: &'static str) -> Failure {
        Failure::NotFound(what, self.facts.work.effort.last_bits(bits_for(self.options.digits)))
    }

    /// The signs of p − q, `lambda` − L and `lambda` − 1, with a comparison that stays open, if any
    /// does.
    pub fn regime(&self, lambda: &Expr) -> (Regime, Option<Failure>) {
        let mut draft = draft(&self.facts, &self.options);
        (draft.regime_at(lambda), draft.open.pop())
    }
}

/// The work on the game that these facts fix.
pub(super) fn draft<'a>(facts: &Facts<'a>, options: &'a Options) -> Draft<'a> {
    Draft::new(facts.clone(), &GAME, options)
}

/// `value = part`.
///
/// The other way round it would define a quantity. Once `s_plus` has a definition, `s_plus(x)`
/// counts as fixed, and no fact narrows its enclosure.
pub fn equation(value: &Expr, part: &Expr) -> Atom {
    Atom::compare(value, Relation::Equal, part)
}

/// A proof of `goal`, where `by` shows `known`, which is the goal with equals put for equals.
pub fn carried(goal: &Atom, known: &Atom, by: Proof) -> Proof {
    let substitute = Proof::Substitute(known.clone());
    match by {
        _ if goal == known => by,
        Proof::Compare => substitute,
        _ => have(vec![lemma(known.clone(), by)], substitute),
    }
}
