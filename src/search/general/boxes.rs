//! One outcome for a whole range of general games.
//!
//! The winner's worst α and β are a corner, from which `shift` covers the rest. Over λ, p and q the
//! steps run in intervals.

use super::proofs::{rooms, shifted};
use super::rows::by_row;
use crate::approx::{GeneralDoubles, GreedyFate, OptimalFate};
use crate::checker::format::{Outcome, Proof};
use crate::checker::game::general::starter;
use crate::checker::language::{Atom, Expr, Name, Relation, Side, Subject};
use crate::checker::{self, Effort, Facts, Truth, Work};

/// Over a range, the last room may take this many more turns to be negative throughout.
const SPARE_TURNS: u64 = 8;
/// How near 1 a guess takes r, on a side of p = q.
const OFF_LEVEL: f64 = 1e-9;

/// The outcome at every point that meets the facts, with a proof that the checker has accepted.
pub fn on_box(facts: &Facts, play: Subject, most_turns: u64) -> Option<(Outcome, Proof)> {
    // Over a range, more precision seldom helps.
    let work = Work::limited(Effort { max_bits: Some(128) }, facts.work.left());
    let coarse = facts.metered_by(&work);
    let by_winner = |winner: Side| {
        let goal = [Atom::Is(play, winner.word())];
        Some((winner.into(), win_on_box(&coarse, play, winner, &goal, most_turns)?))
    };
    let found =
        by_row(&coarse, play).or_else(|| by_winner(Side::Alice)).or_else(|| by_winner(Side::Bazza));
    facts.work.spend(facts.work.left() - work.left());
    found
}

fn win_on_box(
    facts: &Facts,
    play: Subject,
    winner: Side,
    goal: &[Atom],
    most_turns: u64,
) -> Option<Proof> {
    let corner = WorstCorner::worst_for(facts, winner)?;
    let [lowest, highest] = range(facts, &Name::R.into())?;
    let under = |facts: &Facts, ratios: [f64; 2]| {
        let steps = corner.steps(facts, play, winner, ratios, most_turns)?;
        let proofs = steps.into_iter().map(|step| corner.reached_by(step));
        proofs.into_iter().find(|proof| checker::prove(facts, goal, proof).is_ok())
    };
    let order = |relation| Atom::compare(Name::P, relation, Name::Q);
    let holds = |relation| facts.compare(&order(relation)) == Truth::True;
    if play == Subject::GeneralGreedy || holds(Relation::Equal) {
        return under(facts, if holds(Relation::Equal) { [1.0; 2] } else { [lowest, highest] });
    }

    // The two lemmas need to know who the striker is.
    let below = [lowest, highest].map(|r| r.min(1.0 - OFF_LEVEL));
    let above = [lowest, highest].map(|r| r.max(1.0 + OFF_LEVEL));
    if holds(Relation::AtMost) {
        return under(facts, below);
    }
    if holds(Relation::AtLeast) {
        return under(facts, above);
    }
    let case = |relation, ratios| under(&facts.with([order(relation)]), ratios).map(Box::new);
    Some(Proof::Cases {
        left: Name::P.into(),
        right: Name::Q.into(),
        less: case(Relation::Less, below)?,
        greater: case(Relation::Greater, above)?,
        equal: case(Relation::Equal, [1.0; 2])?,
    })
}

fn range(facts: &Facts, expr: &Expr) -> Option<[f64; 2]> {
    let value = facts.enclose(expr, 64).ok()?;
    Some([value.lo().to_f64(), value.hi().to_f64()])
}

/// The λ, α and β that are worst for one player.
struct WorstCorner {
    /// Its r is not used.
    game: GeneralDoubles,
    /// For each exponent that is not fixed: how it compares with its value there, and that value.
    anchors: Vec<(Name, Relation, Expr)>,
}

impl WorstCorner {
    fn worst_for(facts: &Facts, winner: Side) -> Option<Self> {
        let mut anchors = Vec::new();
        let mut worst = |side: Side| {
            let x = Expr::from(side.growth());
            if facts.is_fixed(&x) {
                return Some(range(facts, &x)?[0]);
            }
            // The tightest bound on that side, and of equal ones the last.
            let sign = if side == winner { 1.0 } else { -1.0 };
            let wanted = if side == winner { Relation::AtLeast } else { Relation::AtMost };
            let bounds = facts.about(&x).filter_map(|(relation, c)| {
                let is_bound = relation.signs().within(wanted.signs()) && facts.is_fixed(c);
                Some((range(facts, c).filter(|_| is_bound)?[0], c))
            });
            let (value, c) = bounds.max_by(|a, b| (sign * a.0).total_cmp(&(sign * b.0)))?;
            anchors.push((side.growth(), wanted, c.clone()));
            Some(value)
        };
        let (alpha, beta) = (worst(Side::Alice)?, worst(Side::Bazza)?);
        let lambda = range(facts, &Name::Lambda.into())?[usize::from(winner == Side::Bazza)];
        let game = GeneralDoubles { r: 1.0, lambda, alpha, beta, first: starter(facts).ok()? };
        (lambda > 0.0 && lambda.is_finite()).then_some(Self { game, anchors })
    }

    /// The steps that are worth a try, if the player wins at both ends of the range of r.
    fn steps(
        &self,
        facts: &Facts,
        play: Subject,
        winner: Side,
        ratios: [f64; 2],
        most_turns: u64,
    ) -> Option<Vec<Proof>> {
        let mut steps = Vec::new();
        for r in ratios {
            let game = GeneralDoubles { r, ..self.game };
            let won = match play {
                Subject::GeneralOptimal => match game.optimal(most_turns) {
                    OptimalFate::Won(victory) => Some((victory.win.turn(), victory.win.proof())),
                    _ => None,
                },
                _ => match game.greedy(most_turns) {
                    GreedyFate::EndsOn(turn) => Some((turn, rooms(1, turn + SPARE_TURNS))),
                    _ => None,
                },
            };
            facts.work.spend(1 + won.as_ref().map_or(most_turns, |(turn, _)| *turn) / 4);
            steps.push(won.filter(|(turn, _)| game.first.mover(*turn) != winner)?);
        }
        steps.sort_by_key(|(turn, _)| std::cmp::Reverse(*turn));
        steps.dedup();
        if play == Subject::GeneralGreedy {
            steps.truncate(1);
        }
        Some(steps.into_iter().map(|(_, step)| step).collect())
    }

    fn reached_by(&self, step: Proof) -> Proof {
        self.anchors.iter().rfold(step, |by, (x, relation, c)| shifted(x.clone(), *relation, c, by))
    }
}
