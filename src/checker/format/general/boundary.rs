//! The general `boundary`, the outcomes as λ varies: `docs/general-format.md#boundary`.
//!
//! One or two *cuts* part the range λ > 0. A cut is a closed form, or else only a bracket, and
//! then nothing is said of the λ inside it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::rules::Rules;
use crate::checker::format::assertion::Assertion;
use crate::checker::format::boundary::{Line, Located, Unknown, require_constant};
use crate::checker::format::bracket::Bracket;
use crate::checker::format::json::json_object;
use crate::checker::format::obligation::{Group, Malformed, Obligation, Value};
use crate::checker::format::outcome::Outcome;
use crate::checker::format::scaling::Scaling;
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation, Side, Statement, Subject};

pub type GeneralBoundary = Assertion<GeneralLine, GeneralBoundaryClaim>;

/// All the general games that differ only in λ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GeneralLine {
    /// It has to be λ.
    pub solve_for: Unknown,
    pub p: Expr,
    pub q: Expr,
    pub mu: Expr,
    pub alpha: Expr,
    pub beta: Expr,
    pub first: Side,
}

/// What a general `boundary` certificate asserts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GeneralBoundaryClaim {
    pub optimal: Located<GeneralOptimal>,
    pub greedy: Located<GeneralGreedy>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GeneralOptimal {
    pub threshold: GeneralCut,
    /// The outcomes below the cut, on it and above it.
    pub regimes: Vec<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GeneralGreedy {
    /// Where Bazza's wins end.
    pub lower: GeneralCut,
    /// Where Alice's begin. It is the same as `lower` unless there are draws between them.
    pub upper: GeneralCut,
    /// The outcomes below the first cut, on it, above it, and so on.
    pub regimes: Vec<Outcome>,
}

/// A bracket, and perhaps the closed form that it holds, in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GeneralCut {
    pub lo: Decimal,
    pub hi: Decimal,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<Expr>,
}

json_object!(GeneralLine, GeneralBoundaryClaim, GeneralOptimal, GeneralGreedy, GeneralCut);

impl GeneralLine {
    pub fn rules(&self) -> Rules {
        Rules { alpha: self.alpha.clone(), beta: self.beta.clone(), first: self.first }
    }

    pub fn without_rules(&self) -> Line {
        let Self { solve_for, p, q, mu, .. } = self.clone();
        Line { solve_for, p: Some(p), q: Some(q), lambda: None, mu }
    }

    pub fn scaling(&self) -> Scaling<'_> {
        Scaling::new(&self.mu)
    }

    pub fn setting(&self) -> Vec<(Name, Value<'static>)> {
        self.rules().setting(&self.p, &self.q)
    }
}

/// The hypotheses that put λ in one regime of these cuts. Regimes are counted from 0 here.
pub fn regime_hypotheses(scaling: Scaling, cuts: &[&GeneralCut], regime: usize) -> Vec<Atom> {
    let compare =
        |(relation, end)| Atom::compare(Name::Lambda, relation, scaling.scale_lambda(end));
    let next = cuts.get(regime / 2);
    if regime % 2 == 1 {
        let exact = next.and_then(|cut| cut.exact.clone());
        return Vec::from_iter(exact.map(|exact| compare((Relation::Equal, exact))));
    }
    let mut hypotheses = Vec::new();
    if regime > 0 {
        hypotheses.push(compare(cuts[regime / 2 - 1].above()));
    }
    if let Some(cut) = next {
        hypotheses.push(compare(cut.below()));
    }
    hypotheses
}

impl GeneralCut {
    pub fn bracket(&self) -> Bracket {
        Bracket { lo: self.lo.clone(), hi: self.hi.clone() }
    }

    /// How a λ below it compares with a number.
    pub fn below(&self) -> (Relation, Expr) {
        match &self.exact {
            Some(exact) => (Relation::Less, exact.clone()),
            None => (Relation::AtMost, self.lo.clone().into()),
        }
    }

    /// The same for a λ above it.
    pub fn above(&self) -> (Relation, Expr) {
        match &self.exact {
            Some(exact) => (Relation::Greater, exact.clone()),
            None => (Relation::AtLeast, self.hi.clone().into()),
        }
    }

    /// `0 < LO <= EXACT <= HI`, or `0 < LO <= HI`.
    fn is_in_order(&self) -> Result<Obligation<'static>, Malformed> {
        let [lo, hi] = self.bracket().bounds();
        let mut atoms = vec![Atom::compare(0, Relation::Less, &lo)];
        match &self.exact {
            Some(exact) => {
                require_constant(exact)?;
                atoms.extend(Atom::between(lo, exact.clone(), hi));
            }
            None => atoms.push(Atom::compare(lo, Relation::AtMost, hi)),
        }
        Ok(Obligation::concluding(None, atoms))
    }
}

impl GeneralGreedy {
    /// One cut, or the two ends of a band of draws.
    pub fn cuts(&self) -> Vec<&GeneralCut> {
        if self.lower == self.upper { vec![&self.lower] } else { vec![&self.lower, &self.upper] }
    }
}

impl GeneralBoundary {
    pub(in crate::checker::format) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let line = &self.query;
        if line.solve_for != Unknown::Lambda {
            let why = "the boundary of a general game is solved for lambda";
            return Err(Malformed::OffSchema(why.into()));
        }
        Rules::refuse_phi([&line.p, &line.q, &line.mu, &line.alpha, &line.beta])?;

        let mut obligations = vec![Rules::obligation()];
        if let Located::Decided(GeneralOptimal { threshold, regimes }) = &self.claim.optimal {
            let play = ("optimal", Subject::GeneralOptimal);
            obligations.extend(profile(line, play, &[threshold], regimes)?);
        }
        if let Located::Decided(greedy) = &self.claim.greedy {
            let play = ("greedy", Subject::GeneralGreedy);
            obligations.extend(profile(line, play, &greedy.cuts(), &greedy.regimes)?);
        }
        line.scaling().justify(vec![Group { setting: line.setting(), obligations }])
    }
}

/// The obligations of one way of playing, which has this key and this subject.
fn profile(
    line: &GeneralLine,
    (key, play): (&str, Subject),
    cuts: &[&GeneralCut],
    regimes: &[Outcome],
) -> Result<Vec<Obligation<'static>>, Malformed> {
    use Outcome::{Alice, Bazza, Draw, Undecided};
    // Only a closed form has an outcome on it.
    let fits = |cut: &GeneralCut, on_it: Outcome| cut.exact.is_some() || on_it == Undecided;
    let are_consistent = match (cuts, regimes) {
        ([only], &[Bazza, on_it, Alice]) => fits(only, on_it),
        ([lower, upper], &[Bazza, on_lower, Draw, on_upper, Alice]) => {
            fits(lower, on_lower) && fits(upper, on_upper)
        }
        _ => false,
    };
    if !are_consistent {
        return Err(Malformed::Inconsistent(format!(
            "in `{key}`, `regimes` does not fit the cuts"
        )));
    }

    // The cuts are positive and in order, so that no regime is empty.
    let mut obligations = Vec::new();
    for cut in cuts {
        obligations.push(cut.is_in_order()?);
    }
    if let [lower, upper] = cuts {
        let order = Atom::compare(lower.above().1, Relation::Less, upper.below().1);
        obligations.push(Obligation::concluding(None, vec![order]));
    }

    for (index, outcome) in regimes.iter().enumerate() {
        if let Some(Statement { conclusion, .. }) = outcome.statement(play) {
            let hypotheses = regime_hypotheses(line.scaling(), cuts, index);
            let statement = Cow::Owned(Statement { hypotheses, conclusion: conclusion.clone() });
            let label = Some(format!("{key}.{}", index + 1).into());
            obligations.push(Obligation { label, bounds: None, statement });
        }
    }
    Ok(obligations)
}
