//! The state of a game in which every move so far was legal: `docs/format.md#replay`.
//!
//! On turn n the mover's budget is cₙ − Σxᵢ^eₙ, over all the moves so far. For Alice the *income*
//! wₙ is λ and the exponent eₙ is p. For Bazza they are 1 and q. The *cap* cₙ is wₙ·n in the
//! original game, and λn^α or n^β in a general one. A move x is legal if x ≥ 0 and x^eₙ is within
//! the budget.
//!
//! Each budget is kept twice: as an interval, and as an expression for the normal form, should the
//! interval not show its sign.

use std::collections::BTreeMap;

use crate::checker::interval::{Enclosure, Mpfr};
use crate::checker::language::play::Caps;
use crate::checker::language::{Decimal, Expr, Name, Side};

/// An expression with so many largest moves one inside the other is given up. Each of them holds
/// a whole budget, so algebra on it would take too long.
const MAX_NESTING: u32 = 24;

/// wₙ.
pub(super) fn income(side: Side) -> Expr {
    match side {
        Side::Alice => Name::Lambda.into(),
        Side::Bazza => 1.into(),
    }
}

/// eₙ.
pub fn exponent(side: Side) -> Expr {
    match side {
        Side::Alice => Name::P.into(),
        Side::Bazza => Name::Q.into(),
    }
}

/// What the cap of the player who has `turn` has gained by then, since an earlier turn of the same
/// player. Since 0, that is the whole cap, even if α or β is 0.
pub fn gain(caps: Caps, since: u64, turn: u64) -> Expr {
    let side = caps.mover(turn);
    let cap = |n: u64| match side {
        Side::Alice => income(side) * whole(n).pow(Name::alpha()),
        Side::Bazza => whole(n).pow(Name::beta()),
    };
    match caps {
        Caps::Original => income(side) * whole(turn - since),
        Caps::General { .. } if since == 0 => cap(turn),
        Caps::General { .. } => cap(turn) - cap(since),
    }
}

#[derive(Clone)]
pub struct Position {
    caps: Caps,
    /// The turn that is next.
    turn: u64,
    alice: Account,
    bazza: Account,
    /// Whether each of the last three moves, the latest first, was the largest legal one.
    were_largest: [bool; 3],
}

impl Position {
    /// Before the first move. Nothing is left over from earlier, just as after largest moves.
    pub(super) fn opening(caps: Caps, mpfr: Mpfr) -> Self {
        let account = Account::empty_on(0, mpfr);
        Self { caps, turn: 1, alice: account.clone(), bazza: account, were_largest: [true; 3] }
    }

    /// The turn that is next.
    pub fn turn(&self) -> u64 {
        self.turn
    }

    /// The account of the player who has this turn.
    pub(super) fn account(&self, turn: u64) -> &Account {
        match self.caps.mover(turn) {
            Side::Alice => &self.alice,
            Side::Bazza => &self.bazza,
        }
    }

    pub(super) fn account_mut(&mut self, turn: u64) -> &mut Account {
        match self.caps.mover(turn) {
            Side::Alice => &mut self.alice,
            Side::Bazza => &mut self.bazza,
        }
    }

    /// Whether the move 1, 2 or 3 turns before the next was the largest legal one.
    pub(super) fn was_largest(&self, turns_ago: usize) -> bool {
        self.were_largest[turns_ago - 1]
    }

    /// Goes on to the next turn, once the accounts have been charged for a move.
    pub(super) fn advance(&mut self, was_largest: bool) {
        self.turn += 1;
        self.were_largest = [was_largest, self.were_largest[0], self.were_largest[1]];
    }

    /// The budget for `turn`, the next or the one after it, if no more is spent until then.
    pub fn exact_budget(&self, turn: u64) -> Option<Expr> {
        let account = self.account(turn);
        let spent = account.ledger.as_ref()?.total();
        Some(gain(self.caps, account.since, turn) - spent)
    }
}

/// One player's budget on turn n is the [`gain`] from `since` to n, less `spent`.
#[derive(Clone)]
pub(super) struct Account {
    pub since: u64,
    pub spent: Enclosure,
    /// `spent` exactly, unless that has been given up.
    pub ledger: Option<Ledger>,
}

impl Account {
    /// The account of a player whose budget is exactly 0 at the end of this turn.
    pub fn empty_on(turn: u64, mpfr: Mpfr) -> Self {
        Self { since: turn, spent: mpfr.integer(0), ledger: Some(Ledger::default()) }
    }

    /// Adds a cost. `exact` is its expression, and how many largest moves are nested in that.
    pub fn charge(&mut self, cost: &Enclosure, exact: Option<(Expr, u32)>, mpfr: Mpfr) {
        self.spent = mpfr.add(&self.spent, cost);
        match (&mut self.ledger, exact) {
            (Some(ledger), Some((term, nesting))) if nesting < MAX_NESTING => {
                *ledger.terms.entry(term).or_default() += 1;
                ledger.nesting = ledger.nesting.max(nesting);
            }
            // A sum with a term missing would be wrong, so all of it is given up.
            _ => self.ledger = None,
        }
    }
}

/// A sum of costs, as expressions.
#[derive(Clone, Default)]
pub(super) struct Ledger {
    /// Each term, and how often it occurs.
    terms: BTreeMap<Expr, u64>,
    /// The most largest moves that stand one inside the other in a term. The format calls it depth.
    pub nesting: u32,
}

impl Ledger {
    /// The cap of this turn, which holds no move.
    pub fn of_cap(caps: Caps, turn: u64) -> Self {
        let (count, term) = match caps {
            Caps::Original => (turn, income(caps.mover(turn))),
            Caps::General { .. } => (1, gain(caps, 0, turn)),
        };
        Self { terms: [(term, count)].into(), nesting: 0 }
    }

    fn total(&self) -> Expr {
        let terms: Vec<_> = self.terms.iter().map(|(term, &count)| whole(count) * term).collect();
        sum(&terms)
    }
}

fn whole(n: u64) -> Expr {
    Decimal::from(n).into()
}

/// As a balanced tree, so that a long sum is not a deep one.
fn sum(terms: &[Expr]) -> Expr {
    match terms {
        [] => 0.into(),
        [term] => term.clone(),
        _ => {
            let (left, right) = terms.split_at(terms.len() / 2);
            sum(left) + sum(right)
        }
    }
}
