//! The step `iterate`: for which games the recurrence is run, and what the run shows.

use super::place::ProofPlace;
use crate::checker::language::{Atom, Expr, Name, Quantity, Relation};
use crate::report::document::{Text, text};
use crate::report::phrases::listed;

impl ProofPlace<'_> {
    /// Why the `goal` holds, where the run skips so many `pieces` of a long game.
    pub fn iterated(&self, goal: &[Atom], pieces: usize) -> Text {
        // A part of what is assumed would allow games that the intervals do not hold.
        let range = self.case(&self.assumed).unwrap_or(text!("the hypotheses of this case"));
        let mut words = text!(
            "by running the recurrence for the budgets of greedy play in intervals, which cover \
             every game with {}",
            range
        );
        if pieces > 0 {
            words += " (the turns of its slow part are counted from bounds on how far a round moves \
                      Alice's budget)";
        }
        let findings: Vec<_> = goal.iter().filter_map(|atom| self.finding(atom)).collect();
        if !findings.is_empty() {
            words += text!(": in each of them {}", listed(findings));
        }
        words
    }

    /// What a bound on the last turn says of the budgets.
    fn finding(&self, atom: &Atom) -> Option<Text> {
        let is_end = |side: &Expr| {
            matches!(side, Expr::Name(Name::Quantity(Quantity::GreedyEnd | Quantity::OrbitEnd)))
        };
        match atom {
            Atom::Compare(end, Relation::AtMost, turn)
            | Atom::Compare(turn, Relation::AtLeast, end)
                if is_end(end) =>
            {
                Some(text!("a budget is negative by turn {}", self.formula(turn)?))
            }
            Atom::Compare(turn, Relation::AtMost, end)
            | Atom::Compare(end, Relation::AtLeast, turn)
                if is_end(end) =>
            {
                Some(text!("no budget is negative before turn {}", self.formula(turn)?))
            }
            _ => None,
        }
    }
}
