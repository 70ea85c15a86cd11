//! What is to be shown at a place in a proof, what is left of its proof, and the words for that.

use std::cmp::Ordering;

use crate::checker::format::{Lemma, Proof};
use crate::checker::language::{Atom, Expr, Relation, Signs};
use crate::report::claim::summary::Census;
use crate::report::document::{Step, Text};

/// The most steps in an argument, at all levels together.
pub const STEPS: usize = 40;
/// The most characters in steps that are run together as one.
const RUNNING_ON: usize = 200;

/// The words for the proof of one goal.
#[derive(Clone, PartialEq)]
pub enum Told {
    /// The end of a sentence that states the goal: "by exact algebra", "since x > 0".
    Reason(Text),
    Steps(Vec<Step>),
}

/// The step, with the steps under it run on as its sentences if they are one, or few and short.
///
/// A step that opens a case or a lemma is never followed by another in the same paragraph, where
/// the reader could not see its end.
pub fn compacted(Step { text, steps }: Step) -> Step {
    let length = |step: &Step| step.text.to_string().chars().count();
    let is_flat = Step::count(&steps) == steps.len();
    if is_flat && steps.iter().map(length).sum::<usize>() <= RUNNING_ON {
        let sentences = steps.into_iter().map(|step| step.text);
        return Text::join([text].into_iter().chain(sentences), " ").into();
    }
    let mut steps: Vec<_> = steps.into_iter().map(compacted).collect();
    if steps.len() == 1 {
        let only = steps.remove(0);
        return Step { text: text + " " + only.text, steps: only.steps };
    }
    Step { text, steps }
}

/// A goal. The proof may replace it several times before the reader is told the new one.
#[derive(Clone)]
pub struct Target {
    /// As the checker has it.
    pub goal: Vec<Atom>,
    /// What the reader was last told is to be shown.
    pub shown: Vec<Atom>,
    pub mention: Mention,
    /// Whether `goal` has been replaced since then.
    pub is_replaced: bool,
    /// Whether letters have been introduced since then.
    pub has_new_letters: bool,
    /// How it was replaced, where that is worth saying: "taking logarithms".
    pub manners: Vec<Text>,
    /// Whether one of those is a theorem.
    pub has_theorem: bool,
}

/// How a sentence may refer to what the reader was last told is to be shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mention {
    /// It is the last thing that was said.
    JustStated,
    /// The same, and it was said as the sign of "its derivative".
    Derivative,
    /// It stands above the argument, or above a change of variables.
    Earlier,
    /// Lemmas have been told since.
    Interrupted,
}

impl Mention {
    /// Whether a sentence can speak of the goal without repeating it.
    pub fn is_recent(self) -> bool {
        matches!(self, Self::JustStated | Self::Derivative)
    }
}

impl Target {
    /// A goal that the reader has just been given, in the form `shown`.
    pub fn new(goal: &[Atom], shown: Vec<Atom>) -> Self {
        Self {
            goal: goal.to_vec(),
            shown,
            mention: Mention::JustStated,
            is_replaced: false,
            has_new_letters: false,
            manners: Vec::new(),
            has_theorem: false,
        }
    }

    pub fn of_claim(goal: &[Atom]) -> Self {
        Self { mention: Mention::Earlier, ..Self::new(goal, goal.to_vec()) }
    }

    /// Whether what is to be shown is a contradiction.
    pub fn is_false(&self) -> bool {
        self.goal.iter().any(is_false)
    }

    /// Goes on with a `goal` from which the present one follows in this `manner`.
    pub fn replace(&mut self, goal: &[Atom], manner: Option<Text>) {
        self.goal = goal.to_vec();
        self.is_replaced = true;
        self.manners.extend(manner);
    }
}

/// Some lemmas, and then the step that shows the goal.
#[derive(Clone)]
pub struct Rest<'p> {
    pub lemmas: Vec<&'p Lemma>,
    pub then: &'p Proof,
}

impl<'p> Rest<'p> {
    pub fn of(mut then: &'p Proof) -> Self {
        let mut lemmas = Vec::new();
        loop {
            then = match then {
                Proof::Have { lemmas: more, then: next } => {
                    lemmas.extend(more);
                    next
                }
                // Two numerals have one order, so there are no cases to tell.
                Proof::Cases {
                    left: Expr::Number(a),
                    right: Expr::Number(b),
                    less,
                    equal,
                    greater,
                } => match a.cmp(b) {
                    Ordering::Less => less,
                    Ordering::Equal => equal,
                    Ordering::Greater => greater,
                },
                _ => return Self { lemmas, then },
            };
        }
    }

    /// If a lemma shows that no point meets the facts, goes on with the proof of that instead, and
    /// gives something false for its goal.
    pub fn cut_at_falsehood(&mut self) -> Option<Vec<Atom>> {
        let is_plainly_false = |lemma: &Lemma| lemma.that.0.iter().any(is_false);
        let is_the_end = |lemma: &&Lemma| is_plainly_false(lemma) || is_contradiction(&lemma.by);
        let index = self.lemmas.iter().position(is_the_end)?;
        let lemma = self.lemmas[index];
        self.lemmas.truncate(index);
        self.then = &lemma.by;
        Some(match is_plainly_false(lemma) {
            true => lemma.that.0.clone(),
            false => vec![Atom::compare(0, Relation::Less, 0)],
        })
    }

    pub fn summary(&self) -> Text {
        Census::of(self.lemmas.iter().map(|lemma| &lemma.by).chain([self.then])).words()
    }
}

/// Whether `atom` is a false comparison of numerals, such as 0 < 0.
fn is_false(atom: &Atom) -> bool {
    match atom {
        Atom::Compare(Expr::Number(a), relation, Expr::Number(b)) => {
            !Signs::from(a.cmp(b)).within(relation.signs())
        }
        _ => false,
    }
}

/// Whether a proof shows that no point meets its facts, whatever its goal.
pub fn is_contradiction(proof: &Proof) -> bool {
    is_absurd(proof) || Rest::of(proof).cut_at_falsehood().is_some()
}

/// Whether each branch ends in the step `absurd`, so that the proof shows that no point meets its
/// facts.
pub fn is_absurd(proof: &Proof) -> bool {
    match proof {
        Proof::Absurd(_) => true,
        Proof::Have { then, .. } => is_absurd(then),
        Proof::Cases { .. } | Proof::Whether { .. } | Proof::Split { .. } => {
            proof.subproofs().into_iter().all(is_absurd)
        }
        _ => false,
    }
}
