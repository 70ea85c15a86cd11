//! What is proved of a general game from its start: who wins, and how each side plays for that.

use crate::approx::{Strategy, Victory};
use crate::checker::format::Outcome;
use crate::checker::format::game::GameQuery;
use crate::checker::format::general::{PatientStep, PlanStep, Stretch};
use crate::checker::language::{Atom, Name, Relation, Side, Subject};
use crate::checker::{Facts, Failure, Truth, Work};
use crate::search::Options;
use crate::search::general::{Care, Shortfall, find_ending, strategies};

/// How one side plays, from the start and against any opponent.
#[derive(Clone, Copy, Debug)]
pub(super) enum Policy {
    /// 0, until the largest move wins at once.
    Patient,
    /// Each move fills the mover's sum up to that of a plan. These moves of the plan are even, and
    /// the others are greedy.
    Plan(Option<Stretch>),
}

/// Each side's policy gets at least the outcome, whatever that is.
#[derive(Debug)]
pub(super) struct Strategies {
    pub outcome: Outcome,
    /// Whether the loser's policy is not shown to last for as long as the winner's needs.
    pub has_loose_end: bool,
    policies: Vec<(Side, Policy)>,
}

impl Strategies {
    /// The original game gets none: its moves come from the theory of positions.
    pub fn find(query: &GameQuery, options: &Options) -> Result<Self, Failure> {
        if query.rules().is_none() {
            return Ok(Self {
                outcome: Outcome::Undecided,
                has_loose_end: false,
                policies: Vec::new(),
            });
        }
        // The work on the moves is not spent on this.
        let work = Work::new(options.effort());
        let facts = Facts::of_setting(&query.setting(), &work)?;
        let policies = match greedy_spreader(&facts) {
            Some(he) => vec![(he, Policy::Plan(None)), (he.other(), Policy::Patient)],
            None => match strategies(&facts, options) {
                Some(Victory { win, stand }) => vec![policy(win), policy(stand)],
                None => Vec::new(),
            },
        };
        let play = Subject::GeneralOptimal;
        let found = find_ending(&facts, play, query.scaling(), options, Care::Checked);
        let has_loose_end = matches!(found.shortfall, Some(Shortfall::LooseEnd));
        Ok(Self { outcome: found.ending.outcome, has_loose_end, policies })
    }

    pub fn of(&self, side: Side) -> Option<Policy> {
        self.policies.iter().find(|(player, _)| *player == side).map(|(_, policy)| *policy)
    }
}

fn policy(strategy: Strategy) -> (Side, Policy) {
    match strategy {
        Strategy::Patient(PatientStep { striker, .. }) => (striker, Policy::Patient),
        Strategy::Plan(PlanStep { spreader, even, .. }) => (spreader, Policy::Plan(even)),
    }
}

/// The spreader, if greedy moves are his best spread: if p = q, or his cap is convex.
///
/// Lemmas A and B then have the same worths Mₖ. If her cap Cₖ leaves the corridor [Mₖ, Mₖ₊₁], one
/// lemma wins on the turn until which the other lasts. If it never does, neither side is ever
/// stuck. So patience and greed are best in a draw too, and in a game too long to be settled.
fn greedy_spreader(facts: &Facts) -> Option<Side> {
    let holds = |atom: Atom| facts.compare(&atom) == Truth::True;
    if holds(Atom::compare(Name::P, Relation::Equal, Name::Q)) {
        return Some(Side::Bazza);
    }
    let spreaders = [(Side::Bazza, Relation::Less), (Side::Alice, Relation::Greater)];
    let (he, _) =
        spreaders.into_iter().find(|&(_, order)| holds(Atom::compare(Name::P, order, Name::Q)))?;
    holds(Atom::compare(1, Relation::AtMost, he.growth())).then_some(he)
}
