//! The steps on the general game, and its rows of the table.

use super::goal::{Target, Told};
use super::place::ProofPlace;
use crate::checker::facts_at_anchor;
use crate::checker::format::Proof;
use crate::checker::format::general::{PatientStep, PlanStep, Stretch, TurnNumber};
use crate::checker::language::{Atom, Expr, Name, Quantity, Relation, Side, Statement, Subject};
use crate::report::document::{Step, Text, text};
use crate::report::general::wording::{name, whose};

/// For a row on the general game: a clause for what it says, and the places in the row of the
/// hypotheses that are quoted before that.
pub fn row(name: &str) -> Option<(Text, &'static [usize])> {
    Some(match name {
        "balanced_alice" | "balanced_bazza" | "balanced_draw" => (
            text!(
                "the other conditions of the theorem on the balanced line hold too, which puts the \
                 threshold of optimal play at that value"
            ),
            &[2, 6],
        ),
        "even_match_alice" | "even_match_bazza" | "even_match_draw" => {
            (text!("the threshold of such a game is 1 in both ways of playing"), &[0, 1, 3])
        }
        "linear_alice" | "linear_bazza" | "linear_draw" => (
            text!("greedy play then has the thresholds of the original game, whoever starts"),
            &[0, 1, 2, 3],
        ),
        "constant_draw" => {
            (text!("the first greedy move then fills both caps, and all others are 0"), &[0, 1, 2])
        }
        "general_optimal_end_exists" | "general_greedy_end_exists" => {
            (text!("a draw has no last turn"), &[0])
        }
        _ => return None,
    })
}

/// Whether a reader would take the words for this statement to say what it does. They are the same
/// for both games, and have no number for a player.
pub fn is_legible(statement: &Statement, claim_is_general: bool) -> bool {
    let is_foreign_turn = |part: &Expr| match part {
        Expr::Name(Name::Quantity(Quantity::OptimalEnd | Quantity::GreedyEnd)) => claim_is_general,
        Expr::Name(name) => name.is_general() && !claim_is_general,
        _ => false,
    };
    let is_foreign = |subject: Subject| subject.is_general() != claim_is_general;
    let counts_with_first = |leaf: &Atom| {
        let has_first = |side: &&Expr| side.any(&mut |part| *part == Name::first().into());
        leaf.on_first().is_none() && leaf.expressions().iter().any(has_first)
    };
    !statement.has_part(is_foreign_turn)
        && !statement.subjects().any(is_foreign)
        && !statement.atoms().flat_map(Atom::leaves).any(counts_with_first)
}

impl ProofPlace<'_> {
    /// Why a step that plays the general game shows its goal.
    pub fn played(&self, step: &Proof) -> Option<Text> {
        match step {
            Proof::Patient(patient) => self.patient(patient),
            Proof::Plan(plan) => self.plan(plan),
            Proof::Rooms(turns) => self.rooms(turns),
            Proof::RoomBounds => Some(text!("by following greedy play turn by turn")),
            Proof::Trap(TurnNumber(turn)) => Some(text!(
                "since $(game.alpha - 1)/p = (game.beta - 1)/q$, and greedy play is by turn {} in \
                 a state from which it cannot end",
                *turn
            )),
            _ => None,
        }
    }

    fn mover(&self, turn: u64) -> Option<Side> {
        let first = Side::ALL.iter().find(|side| self.holds(&side.starts()))?;
        Some(first.mover(turn))
    }

    fn patient(&self, step: &PatientStep) -> Option<Text> {
        let (striker, TurnNumber(turn)) = (step.striker, step.turn);
        let (she, he) = (name(striker), name(striker.other()));
        if self.mover(turn)? == striker {
            return Some(text!("since {}, by playing 0, is not stuck before turn {}", she, turn));
        }
        // Turn 1 or 2 is her first.
        let waiting = if turn - 1 <= 2 { "" } else { "play 0 at first and " };
        Some(text!(
            "since {} can {}make {} largest move on turn {}, which leaves {} no move on turn {} \
             whatever {} moves were",
            she,
            waiting,
            whose(striker),
            turn - 1,
            he,
            turn,
            whose(striker.other())
        ))
    }

    fn plan(&self, step: &PlanStep) -> Option<Text> {
        let (spreader, TurnNumber(turn)) = (step.spreader, step.turn);
        let his = whose(spreader);
        let manner = match step.even {
            Some(Stretch { lo, hi }) if lo != hi => text!(
                "by pacing {} moves {} to {} so that {} sum rises to its cap in equal steps, and \
                 filling the cap on any other",
                his,
                lo.0,
                hi.0,
                his
            ),
            _ => text!("by always making {} largest move", his),
        };
        let (he, she) = (name(spreader), name(spreader.other()));
        Some(match self.mover(turn)? == spreader {
            true => text!("since {}, {}, is not stuck before turn {}", he, manner, turn),
            false => {
                text!("since {}, {}, leaves {} without a move by turn {}", he, manner, she, turn)
            }
        })
    }

    fn rooms(&self, &Stretch { lo, hi }: &Stretch) -> Option<Text> {
        let when = match lo.0 {
            _ if lo == hi => text!("on turn {}", hi.0),
            1 => text!("by turn {}", hi.0),
            _ => text!("on a turn between {} and {}", lo.0, hi.0),
        };
        Some(text!(
            "since greedy play, followed turn by turn, leaves {} without a move {}",
            name(self.mover(hi.0)?),
            when
        ))
    }

    /// The words for the step `shift`, which shows a goal that the reader has as `shown`.
    pub fn shifted(
        &self,
        goal: &[Atom],
        shown: Vec<Atom>,
        anchor: &Atom,
        by: &Proof,
    ) -> Option<Told> {
        let Atom::Compare(value, relation, x) = anchor else { return None };
        let is_raised = relation.weakened() == Relation::AtMost;
        let helped =
            if is_raised == (*x == Name::beta().into()) { Side::Bazza } else { Side::Alice };
        let monotone = text!(
            "{} and a {} {} can only help {}",
            self.stated(&[Atom::compare(x, relation.mirrored(), value)])?,
            if is_raised { "higher" } else { "lower" },
            self.formula(x)?,
            name(helped)
        );
        let there = self.quoted(&[Atom::compare(x, Relation::Equal, self.tidied(value))])?;

        let facts = facts_at_anchor(&self.facts, goal, anchor).ok()?;
        let assumed = facts.atoms().to_vec();
        let (hypotheses, cases, said) = (&[][..], Vec::new(), Vec::new());
        let place = Self { facts, assumed, hypotheses, cases, said, ..self.branch() };
        Some(match place.tell_inner(Target::new(goal, shown), by) {
            Told::Reason(why) => {
                Told::Reason(text!("as {}. At {} it holds {}", monotone, there, why))
            }
            Told::Steps(steps) => {
                let head = text!("As {}, it is enough to take {}.", monotone, there);
                Told::Steps(vec![Step::opening(head, steps)])
            }
        })
    }
}
