//! The last turn N of optimal play. In each of four cases it has a/d < N ≤ a/d + 2, where a and d
//! are positive and have closed forms. So a bound on N is an ordinary comparison, and the reverse.

use rug::Integer;

use super::turn::{BoundSide, DescribedTurn, numeral};
use crate::checker::format::{Proof, Summand};
use crate::checker::language::{Atom, Expr, Operator, Quantity, Relation};
use crate::checker::{Facts, theorems};
use crate::search::claim::context::{Chain, Tactic, Trial};
use crate::search::claim::ordinary::{self, cheaply};
use crate::search::claim::prove::plain;

/// For each case, the row that bounds N by formulas and the one that puts it between two numbers.
const ROWS: [(&str, &str); 4] = [
    ("patient_alice_turn", "patient_alice_ends"),
    ("greedy_bazza_turn", "greedy_bazza_ends"),
    ("greedy_alice_turn", "greedy_alice_ends"),
    ("patient_bazza_turn", "patient_bazza_ends"),
];

/// The facts a/d < N and N ≤ a/d + 2.
struct TurnBounds {
    numerator: &'static Expr,
    denominator: &'static Expr,
    lower: &'static Atom,
    upper: &'static Atom,
}

impl TurnBounds {
    fn of_row(row: &str) -> Option<Self> {
        let [.., lower, upper] = &theorems::named(row)?.statement.conclusion[..] else {
            return None;
        };
        let Expr::Binary(Operator::Div, quotient) = lower.expressions()[0] else { return None };
        let [numerator, denominator] = &**quotient;
        Some(Self { numerator, denominator, lower, upper })
    }

    fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().filter_map(|(row, _)| Self::of_row(row))
    }

    /// Those of the case that has been cited.
    fn of(facts: &Facts) -> Option<Self> {
        let atoms = facts.atoms();
        Self::all().find(|bounds| atoms.contains(bounds.lower) && atoms.contains(bounds.upper))
    }

    /// What it takes for `end` to bound N on this side, if it has N's parity. That is a < end·d, or
    /// (end − 2)·d ≤ a.
    fn condition(&self, side: BoundSide, end: Expr, before: Expr) -> Atom {
        match side {
            BoundSide::Lower => {
                Atom::compare(before * self.denominator, Relation::AtMost, self.numerator)
            }
            BoundSide::Upper => {
                Atom::compare(self.numerator, Relation::Less, end * self.denominator)
            }
        }
    }

    fn condition_on_number(&self, side: BoundSide, end: &Integer) -> Atom {
        self.condition(side, numeral(end), numeral(&(end.clone() - 2)))
    }

    /// Shows a condition from the facts on N, which are these bounds and `more`.
    fn cleared(&self, side: BoundSide, more: Option<Atom>) -> Proof {
        let own = if side == BoundSide::Lower { self.upper } else { self.lower };
        let times_d = |fact| Summand { fact, times: self.denominator.clone() };
        Proof::Combine([own.clone()].into_iter().chain(more).map(times_d).collect())
    }
}

/// If `expr` is N: expressions that are 0 where N jumps to the whole number `turn`, or past it.
pub fn jumps(expr: &Expr, turn: &Expr) -> Option<Vec<Expr>> {
    if *expr != Quantity::OptimalEnd.into() {
        return None;
    }
    let of_case = |bounds: TurnBounds| {
        [0, 2].map(|back| (turn.clone() - back) * bounds.denominator - bounds.numerator)
    };
    Some(if turn.unknowns().is_empty() {
        TurnBounds::all().flat_map(of_case).collect()
    } else {
        Vec::new()
    })
}

/// Adds the bounds on N, also with their denominator cleared.
pub fn describe(chain: &mut Chain) -> Option<()> {
    ROWS.iter().find_map(|(row, _)| chain.cite(row, &[], &cheaply))?;
    let bounds = TurnBounds::of(&chain.facts)?;
    chain.need(&Atom::compare(0, Relation::Less, bounds.denominator), &plain)?;
    let turn = Expr::from(Quantity::OptimalEnd);
    for side in [BoundSide::Lower, BoundSide::Upper] {
        let condition = bounds.condition(side, turn.clone(), turn.clone() - 2);
        chain.show(&condition, &|facts, goal| facts.accept(goal, bounds.cleared(side, None)));
    }
    Some(())
}

/// Adds what the fixed bounds on N say of the parameters.
pub fn bound_lambda(chain: &mut Chain, turn: &DescribedTurn) -> Option<()> {
    let bounds = TurnBounds::of(&chain.facts)?;
    for side in [BoundSide::Lower, BoundSide::Upper] {
        // Every game lasts until turn 2 or 3.
        let Some(end) =
            turn.known(&chain.facts, side).filter(|end| side == BoundSide::Upper || *end > 3)
        else {
            continue;
        };
        let proof = bounds.cleared(side, Some(turn.bound(side, &end)));
        chain.need(&bounds.condition_on_number(side, &end), &|facts, goal| {
            facts.accept(goal, proof.clone())
        });
    }
    Some(())
}

/// Adds lo ≤ N ≤ hi, with `tactic` for the conditions.
pub fn bracket(chain: &mut Chain, lo: &Integer, hi: &Integer, tactic: Tactic) -> Option<()> {
    let (lo, hi) = (numeral(lo), numeral(hi));
    let tactic = |facts: &Facts, goal: &Atom| {
        matches!(goal, Atom::Compare(..)).then(|| tactic(facts, goal))?
    };
    ROWS.iter().find_map(|(_, row)| chain.cite(row, &[("lo", &lo), ("hi", &hi)], &tactic))
}

/// Adds one bound on N, of its own parity.
pub fn bound(
    chain: &mut Chain,
    turn: &DescribedTurn,
    side: BoundSide,
    end: &Integer,
) -> Option<()> {
    let bounds = TurnBounds::of(&chain.facts)?;
    let condition = bounds.condition_on_number(side, end);
    chain.need(&condition, &ordinary::show)?;
    let condition = Summand { fact: condition, times: Expr::from(1) / bounds.denominator };
    let own = |fact: &Atom| Summand { fact: fact.clone(), times: 1.into() };
    let summands = match side {
        BoundSide::Lower => vec![own(bounds.lower), condition],
        BoundSide::Upper => vec![condition, own(bounds.upper)],
    };
    turn.round(chain, side, end, Proof::Combine(summands))
}
