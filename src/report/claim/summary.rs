//! The means that a proof uses, for where its steps are too many to tell.
//!
//! A summary quotes no formula: deep in a proof, a letter may not mean what it does to the reader.

use crate::checker::format::{Proof, theorems};
use crate::report::document::{Text, text};

/// What a proof uses.
#[derive(Default)]
pub struct Census {
    has_new_variables: bool,
    has_cases: bool,
    has_earlier_claims: bool,
    has_theorems: bool,
    has_derivatives: bool,
    boxes: usize,
    has_mean_value: bool,
    has_recurrence: bool,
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
            Proof::Cite { theorem, .. } if theorems::named(theorem).is_some() => {
                self.has_theorems = true;
            }
            Proof::Cite { .. } => self.has_earlier_claims = true,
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
            Proof::Have { .. } | Proof::Compare | Proof::Absurd(_) | Proof::Substitute(_) => {}
        }
        proof.subproofs().into_iter().for_each(|proof| self.count(proof));
    }

    /// Whether there is no idea in it that a reader would miss in a count of boxes.
    pub fn is_mechanical(&self) -> bool {
        !self.has_derivatives && !self.has_new_variables && !self.has_earlier_claims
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
        let means = [
            (self.has_new_variables, text!("a change of variables")),
            (self.has_cases, text!("cases")),
            (self.has_earlier_claims, text!("earlier claims")),
            (self.has_theorems, text!("known theorems")),
            (self.has_derivatives, text!("the signs of derivatives")),
            (self.has_recurrence, text!("following the moves of greedy play")),
            (self.has_algebra, text!("algebra")),
            (!arithmetic.is_empty(), arithmetic),
        ];
        let used: Vec<_> =
            means.into_iter().filter(|(is_used, _)| *is_used).map(|(_, name)| name).collect();
        if used.is_empty() { text!("by direct comparison") } else { text!("by {}", listed(used)) }
    }
}

/// "a, b and c".
pub fn listed(mut items: Vec<Text>) -> Text {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { Text::join(items, ", ") + " and " + last }
}
