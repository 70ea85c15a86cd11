//! The means that a proof uses, for where its steps are too many to tell.
//!
//! A summary quotes no formula: deep in a proof, a letter may not mean what it does to the reader.

use std::collections::BTreeSet;

use crate::checker::format::{Proof, theorems};
use crate::checker::language::{Atom, Expr, Function, Name, Quantity, Statement, Subject};
use crate::report::document::{Text, text};
use crate::report::phrases::listed;

/// What a proof uses.
#[derive(Default)]
pub struct Census {
    has_new_variables: bool,
    has_cases: bool,
    has_earlier_claims: bool,
    /// The topics of the theorems that it cites.
    topics: BTreeSet<&'static str>,
    has_derivatives: bool,
    boxes: usize,
    has_mean_value: bool,
    has_recurrence: bool,
    has_strategies: bool,
    has_trap: bool,
    has_shift: bool,
    has_algebra: bool,
}

impl Census {
    pub fn of<'p>(proofs: impl IntoIterator<Item = &'p Proof>) -> Self {
        let mut census = Self::default();
        proofs.into_iter().for_each(|proof| census.count(proof));
        census
    }

    fn count(&mut self, proof: &Proof) {
        match proof {
            Proof::Cite { theorem, .. } => match theorems::named(theorem) {
                Some(row) => self.topics.extend([topic(&row.statement)]),
                None => self.has_earlier_claims = true,
            },
            Proof::Instance { with, .. } => self.has_new_variables |= !with.0.is_empty(),
            Proof::Cases { .. } | Proof::Whether { .. } => self.has_cases = true,
            Proof::Split { parts, .. } => {
                let is_box = |part: &&Proof| !matches!(part, Proof::Split { .. });
                self.boxes += parts.iter().filter(is_box).count();
            }
            Proof::Monotone { .. } => self.has_derivatives = true,
            Proof::MeanValue(_) => self.has_mean_value = true,
            Proof::Combine(_) => self.has_algebra = true,
            Proof::Iterate { .. } | Proof::Replay => self.has_recurrence = true,
            Proof::Patient(_) | Proof::Plan(_) => self.has_strategies = true,
            Proof::Rooms(_) | Proof::RoomBounds => self.has_recurrence = true,
            Proof::Trap(_) => self.has_trap = true,
            Proof::Shift { .. } => self.has_shift = true,
            Proof::Have { .. } | Proof::Compare | Proof::Absurd(_) | Proof::Substitute(_) => {}
        }
        proof.subproofs().into_iter().for_each(|proof| self.count(proof));
    }

    /// Whether there is no idea in it that a reader would miss in a count of boxes.
    pub fn is_mechanical(&self) -> bool {
        !self.has_derivatives
            && !self.has_new_variables
            && !self.has_earlier_claims
            && !self.has_shift
    }

    /// The same, where so many of the proofs counted are boxes themselves.
    pub fn with_boxes(self, more: usize) -> Self {
        Self { boxes: self.boxes + more, ..self }
    }

    /// "by cases, the signs of derivatives and algebra".
    pub fn words(&self) -> Text {
        let arithmetic = match (self.boxes, self.has_mean_value) {
            (0 | 1, false) => Text::default(),
            (0 | 1, true) => text!("interval arithmetic with the mean value theorem"),
            (boxes, false) => text!("interval arithmetic on {} boxes", boxes),
            (boxes, true) => {
                text!("interval arithmetic on {} boxes (with the mean value theorem)", boxes)
            }
        };
        let topics = listed(self.topics.iter().map(|topic| text!("on {}", *topic)).collect());
        let means = [
            (self.has_new_variables, text!("a change of variables")),
            (self.has_cases, text!("cases")),
            (self.has_earlier_claims, text!("earlier claims")),
            (!self.topics.is_empty(), text!("the theorems {}", topics)),
            (self.has_derivatives, text!("the signs of derivatives")),
            (self.has_recurrence, text!("running the recurrence of greedy play in intervals")),
            (self.has_trap, text!("states from which greedy play cannot end")),
            (self.has_strategies, text!("the two lemmas on optimal play")),
            (self.has_shift, text!("the monotonicity of outcomes in the caps")),
            (self.has_algebra, text!("algebra")),
            (!arithmetic.is_empty(), arithmetic),
        ];
        let used: Vec<_> =
            means.into_iter().filter(|(is_used, _)| *is_used).map(|(_, name)| name).collect();
        if used.is_empty() { text!("by direct comparison") } else { text!("by {}", listed(used)) }
    }
}

/// What a row of the table is about, to follow "the theorem on".
pub fn topic(row: &Statement) -> &'static str {
    let has = |test: fn(&Expr) -> bool| {
        let mut sides = row.conclusion.iter().flat_map(Atom::expressions);
        sides.any(|side| side.any(&mut |part| test(part)))
    };
    let subject = row.conclusion.iter().find_map(|atom| match atom {
        Atom::Is(subject, _) | Atom::IsNot(subject, _) => Some(*subject),
        _ => None,
    });
    match subject {
        Some(Subject::FixedPoints) => "the number of fixed points",
        Some(_) => "who wins",
        None if has(|part| {
            use Quantity::{GreedyEnd, OptimalEnd, OrbitEnd};
            matches!(part, Expr::Name(Name::Quantity(GreedyEnd | OptimalEnd | OrbitEnd)))
        }) =>
        {
            "the last turn"
        }
        None if has(|part| {
            matches!(part, Expr::Name(Name::Quantity(_)) | Expr::Apply(Function::Phi, _))
        }) =>
        {
            "the recurrence and its fixed points"
        }
        None if row.mentions(&Name::L) => "the threshold",
        None if row.atoms().any(|atom| matches!(atom, Atom::Whole(..))) => "whole numbers",
        None => "elementary functions",
    }
}
