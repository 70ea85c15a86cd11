//! The means that a proof uses, for where its steps are too many to tell.

use std::collections::BTreeSet;

use crate::checker::format::Proof;
use crate::checker::language::Expr;
use crate::report::document::{Text, text};

/// The most case distinctions that are named.
const CASES: usize = 5;
/// The most nodes in an expression that is named.
const NODES: usize = 40;

/// What a proof uses.
#[derive(Default)]
struct Census<'p> {
    theorems: BTreeSet<&'p str>,
    cases: Vec<(&'p Expr, &'p Expr)>,
    has_more_cases: bool,
    boxes: usize,
    slides: BTreeSet<&'p Expr>,
    has_mean_value: bool,
    has_algebra: bool,
    has_recurrence: bool,
}

impl<'p> Census<'p> {
    fn count(&mut self, proof: &'p Proof) {
        match proof {
            Proof::Cite { theorem, .. } => drop(self.theorems.insert(theorem)),
            Proof::Have { lemmas, then } => lemmas
                .iter()
                .map(|lemma| &lemma.by)
                .chain([&**then])
                .for_each(|proof| self.count(proof)),
            Proof::Cases { left, right, less, equal, greater } => {
                if !self.cases.contains(&(left, right)) {
                    let is_short = left.nodes(NODES).is_some() && right.nodes(NODES).is_some();
                    if is_short && self.cases.len() < CASES {
                        self.cases.push((left, right));
                    } else {
                        self.has_more_cases = true;
                    }
                }
                [less, equal, greater].into_iter().for_each(|proof| self.count(proof));
            }
            Proof::Split { parts, .. } => {
                self.boxes +=
                    parts.iter().filter(|part| !matches!(part, Proof::Split { .. })).count();
                parts.iter().for_each(|proof| self.count(proof));
            }
            Proof::Monotone { anchor, slope, start, .. } => {
                self.slides.extend(anchor.expressions().last());
                [slope, start].into_iter().for_each(|proof| self.count(proof));
            }
            Proof::MeanValue(_) => self.has_mean_value = true,
            Proof::Combine(_) => self.has_algebra = true,
            Proof::Iterate { .. } | Proof::Replay => self.has_recurrence = true,
            Proof::Instance { .. } | Proof::Whether { .. } => {
                proof.subproofs().into_iter().for_each(|proof| self.count(proof));
            }
            Proof::Compare | Proof::Absurd(_) | Proof::Substitute(_) => {}
        }
    }

    fn cases(&self) -> Option<Text> {
        let difference = |&(a, b): &(&Expr, &Expr)| {
            Text::from(if *b == 0.into() { a.clone() } else { a.clone() - b })
        };
        let mut signs: Vec<_> = self.cases.iter().map(difference).collect();
        if signs.is_empty() {
            return self.has_more_cases.then(|| text!("cases"));
        }
        if self.has_more_cases {
            signs.push(text!("others"));
        }
        Some(text!("cases on the sign of {}", listed(signs)))
    }
}

/// "by cases on …; by the theorem …; by algebra".
pub fn summary(proof: &Proof) -> Text {
    let mut census = Census::default();
    census.count(proof);
    let mut means = Vec::from_iter(census.cases());
    if !census.theorems.is_empty() {
        let names: Vec<_> = census.theorems.iter().map(|name| Text::from(*name).code()).collect();
        means.push(text!(
            "the {} {}",
            if names.len() == 1 { "theorem" } else { "theorems" },
            listed(names)
        ));
    }
    if !census.slides.is_empty() {
        means.push(text!(
            "monotonicity in {}",
            listed(census.slides.into_iter().map(Text::from).collect())
        ));
    }
    if census.boxes > 0 {
        means.push(text!("subdivision into {} boxes, with interval arithmetic", census.boxes));
    }
    let others = [
        (census.has_mean_value, "the mean value form"),
        (census.has_recurrence, "playing the game out"),
        (census.has_algebra, "algebra"),
    ];
    means.extend(
        others.into_iter().filter(|(is_used, _)| *is_used).map(|(_, name)| Text::from(name)),
    );
    if means.is_empty() {
        means.push(text!("direct comparison"));
    }
    text!("by {}", Text::join(means, "; by "))
}

/// "a, b and c".
pub fn listed(mut items: Vec<Text>) -> Text {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { Text::join(items, ", ") + " and " + last }
}
