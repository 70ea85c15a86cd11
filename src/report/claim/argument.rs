//! A proof in words.
//!
//! Each sentence is made from one [`Inference`], which is a statement that the checker has
//! verified. It names every case that it depends on, so that it is true by itself, under the
//! claim's hypotheses.

use super::reason::{ProofPlace, quoted, states};
use super::summary::summary;
use crate::checker::format::{Lemma, Proof};
use crate::checker::language::{Atom, Relation, Statement};
use crate::checker::{Facts, Work};
use crate::report::document::{Text, text};

/// The most sentences that are spelled out.
const SENTENCES: usize = 12;
/// The most levels of lemmas and cases that are spelled out.
const LEVELS: u32 = 4;

/// Wherever the claim's hypotheses and `cases` hold, so does `shown`.
#[derive(Clone, Debug)]
pub struct Inference {
    pub cases: Vec<Atom>,
    /// `None` if there is no such point.
    pub shown: Option<Vec<Atom>>,
    /// Empty if the sentence needs none.
    reason: Text,
}

/// What the steps for a goal have come to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reached {
    Goal,
    /// No point is at that place. What is derived there is true, but would read as nonsense, so it
    /// is left out.
    Contradiction,
}

pub fn explained(statement: &Statement, proof: &Proof, work: &Work) -> Vec<Text> {
    let told = |steps: Vec<Inference>| -> Option<Vec<Text>> {
        steps
            .iter()
            .enumerate()
            .map(|(index, step)| step.sentence(index == 0, &statement.conclusion))
            .collect()
    };
    let mut outlines =
        (0..=LEVELS).rev().filter_map(|levels| steps(statement, proof, levels, work));
    outlines
        .find_map(told)
        .unwrap_or_else(|| vec![text!("The conclusion follows {}.", summary(proof))])
}

/// The steps of a proof down to so many levels, unless they are too many.
pub fn steps(
    statement: &Statement,
    proof: &Proof,
    levels: u32,
    work: &Work,
) -> Option<Vec<Inference>> {
    let facts = Facts::standing(work).with(statement.hypotheses.iter().cloned());
    let mut steps = Vec::new();
    let place = ProofPlace { facts, hypotheses: &statement.hypotheses, cases: Vec::new() };
    outline(&place, &statement.conclusion, proof, levels, &mut steps)?;
    Some(steps)
}

/// Adds the steps that show `goal`, unless they are too many. Below the last level a proof is one
/// step.
fn outline(
    place: &ProofPlace,
    goal: &[Atom],
    proof: &Proof,
    levels: u32,
    steps: &mut Vec<Inference>,
) -> Option<Reached> {
    let step = |shown: Option<&[Atom]>, reason| Inference {
        cases: place.cases.clone(),
        shown: shown.map(Vec::from),
        reason,
    };
    let told = steps.len();
    let reached = match (proof, levels.checked_sub(1)) {
        _ if is_impossible(place, goal, proof) => Reached::Contradiction,
        (Proof::Have { lemmas, then }, Some(deeper)) => {
            lemmas_first(place, goal, lemmas, then, deeper, steps)?
        }
        (Proof::Cases { left, right, less, equal, greater }, Some(deeper)) => {
            let mut reached = Reached::Contradiction;
            for (relation, proof) in
                [(Relation::Less, less), (Relation::Equal, equal), (Relation::Greater, greater)]
            {
                let (mut place, case) = (place.clone(), Atom::compare(left, relation, right));
                place.facts.extend([case.clone()]);
                place.cases.push(case);
                if outline(&place, goal, proof, deeper, steps)? == Reached::Goal {
                    reached = Reached::Goal;
                }
            }
            steps.push(step(Some(goal), text!("by these cases")));
            reached
        }
        _ => {
            let is_the_case = goal.iter().all(|atom| states(&place.cases, atom));
            steps.push(step(
                Some(goal),
                if is_the_case { Text::default() } else { place.reason(goal, proof) },
            ));
            Reached::Goal
        }
    };
    if reached == Reached::Contradiction {
        steps.truncate(told);
        steps.push(step(None, contradiction(place, proof)));
    }
    (steps.len() <= SENTENCES).then_some(reached)
}

/// The same for a `have` step, whose lemmas are told down to so many `levels`.
fn lemmas_first(
    place: &ProofPlace,
    goal: &[Atom],
    lemmas: &[Lemma],
    then: &Proof,
    levels: u32,
    steps: &mut Vec<Inference>,
) -> Option<Reached> {
    let mut place = place.clone();
    for lemma in lemmas {
        if outline(&place, &lemma.that.0, &lemma.by, levels, steps)? == Reached::Contradiction {
            return Some(Reached::Contradiction);
        }
        place.facts.extend(lemma.that.0.iter().cloned());
    }
    if goal.iter().all(|atom| lemmas.iter().any(|lemma| lemma.that.0.contains(atom))) {
        return Some(Reached::Goal);
    }
    outline(&place, goal, then, levels + 1, steps)
}

/// Whether it follows from the checker's accepting `proof` that no point is at `place`.
fn is_impossible(place: &ProofPlace, goal: &[Atom], proof: &Proof) -> bool {
    if is_absurd(proof) {
        return true;
    }
    let known = place.facts.with(goal.iter().cloned());
    goal.iter().chain(&place.cases).any(|atom| known.contradicts(atom))
}

/// Whether each branch ends in the step `absurd`, so that the proof shows that no point meets its
/// facts.
pub fn is_absurd(proof: &Proof) -> bool {
    match proof {
        Proof::Absurd(_) => true,
        Proof::Have { then, .. } => is_absurd(then),
        Proof::Cases { less, equal, greater, .. } => {
            [less, equal, greater].into_iter().all(|proof| is_absurd(proof))
        }
        Proof::Split { parts, .. } => parts.iter().all(is_absurd),
        Proof::Whether { holds, fails, .. } => is_absurd(holds) && is_absurd(fails),
        _ => false,
    }
}

/// Why no point is at `place`, given a proof that shows this.
fn contradiction(place: &ProofPlace, proof: &Proof) -> Text {
    match proof {
        Proof::Absurd(fact) if place.cases.last() == Some(fact) => Text::default(),
        Proof::Absurd(fact) => {
            let fact = quoted(std::slice::from_ref(fact));
            fact.map(|fact| text!("since {} contradicts the rest of what is assumed", fact))
                .unwrap_or_default()
        }
        Proof::Have { lemmas, then } => match (&lemmas[..], &**then) {
            ([Lemma { that, by: by @ Proof::Combine(_) }], Proof::Absurd(_)) => {
                place.reason(&that.0, by)
            }
            _ => summary(proof),
        },
        _ => summary(proof),
    }
}

impl Inference {
    /// `None` if it is too long to say.
    fn sentence(&self, is_first: bool, conclusion: &[Atom]) -> Option<Text> {
        let why =
            if self.reason.is_empty() { Text::default() } else { text!(", {}", &self.reason) };
        let cases = if self.cases.is_empty() { None } else { Some(quoted(&self.cases)?) };
        let Some(shown) = &self.shown else {
            return Some(match cases {
                None => text!("No point meets the hypotheses{}.", why),
                Some(cases) => text!("The case {} cannot occur{}.", cases, why),
            });
        };
        let Some(words) = quoted(shown) else {
            return (shown == conclusion).then(|| match cases {
                None => text!("The conclusion follows{}.", why),
                Some(cases) => text!("If {}, the conclusion follows{}.", cases, why),
            });
        };
        Some(match cases {
            Some(cases) if why.is_empty() => text!("If {}, then plainly {}.", cases, words),
            Some(cases) => text!("If {}, then {}{}.", cases, words, why),
            None if is_first => text!("We have {}{}.", words, why),
            None => text!("Now {}{}.", words, why),
        })
    }
}
