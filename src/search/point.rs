//! Finds the `point` certificate of a game.

use super::{Answer, Draft, Options, check_mu, last_turn, roots};
use crate::certificate::point::{FixedPoints, PhiSigns, Point, PointClaim, Roots};
use crate::certificate::{Content, Ending, EndsAt, Game, Limit, Outcome, Proof, Sign};
use crate::exact::{Atom, Name, Relation};
use crate::kernel::{Facts, Rejection, Work};

/// Everything about one game that can be certified. It fails only if the game itself is not valid.
pub fn point(game: &Game, options: &Options) -> Result<Answer, Rejection> {
    let work = Work::new(options.effort());
    check_mu(&game.mu, &work)?;
    let mut draft = Draft::new(Facts::of_setting(&game.setting(), &work)?, game, options);
    let claim = claim(&mut draft);
    draft.settle(claim, |claim| Content::Point(Point::new(game.clone(), claim)), withdraw)
}

impl Draft<'_> {
    /// The sign of left − right.
    pub(super) fn sign(&mut self, left: Name, right: impl Into<crate::exact::Expr>) -> Sign {
        let (left, right) = (left.into(), right.into());
        let signs = self.facts.difference(&left, &right, |signs| signs.certain().is_some());
        match signs.ok().and_then(|signs| signs.certain()) {
            Some(order) => [Sign::Minus, Sign::Zero, Sign::Plus][(order as i8 + 1) as usize],
            None => {
                self.open.push(self.facts.unsettled(&Atom::Compare(left, Relation::Less, right)));
                Sign::Undecided
            }
        }
    }

    /// Cites the theorem for a sign of minus, zero or plus.
    fn cite_by(&mut self, label: &'static str, sign: Sign, [minus, zero, plus]: [&'static str; 3]) {
        match sign {
            Sign::Minus => self.record(label, Proof::cite(minus)),
            Sign::Zero => self.record(label, Proof::cite(zero)),
            Sign::Plus => self.record(label, Proof::cite(plus)),
            Sign::Undecided => {}
        }
    }
}

/// The three signs on which all else hangs.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub p_minus_q: Sign,
    pub lambda_minus_l: Sign,
    pub lambda_minus_1: Sign,
}

impl Cell {
    pub fn of(draft: &mut Draft) -> Self {
        Self {
            p_minus_q: draft.sign(Name::P, Name::Q),
            lambda_minus_l: draft.sign(Name::Lambda, Name::L),
            lambda_minus_1: draft.sign(Name::Lambda, 1),
        }
    }

    fn optimal(self) -> Outcome {
        match self.lambda_minus_l {
            Sign::Plus => Outcome::Alice,
            Sign::Zero => Outcome::Draw,
            Sign::Minus => Outcome::Bazza,
            Sign::Undecided => Outcome::Undecided,
        }
    }

    fn greedy(self) -> Outcome {
        match (self.lambda_minus_l, self.lambda_minus_1) {
            (Sign::Plus, Sign::Plus) => Outcome::Alice,
            (Sign::Minus, Sign::Minus) => Outcome::Bazza,
            (Sign::Zero, _) | (_, Sign::Zero) => Outcome::Draw,
            (Sign::Undecided, _) | (_, Sign::Undecided) => Outcome::Undecided,
            _ => Outcome::Draw,
        }
    }
}

fn opposite(sign: Sign) -> Sign {
    match sign {
        Sign::Plus => Sign::Minus,
        Sign::Minus => Sign::Plus,
        _ => sign,
    }
}

fn claim(draft: &mut Draft) -> PointClaim {
    let cell = Cell::of(draft);
    draft.cite_by("optimal", cell.lambda_minus_l, ["bazza_wins", "nobody_wins", "alice_wins"]);
    let optimal = ending(cell.optimal(), || last_turn::optimal(draft, cell));

    let (outcome, mut limit) = (cell.greedy(), None);
    let (theorem, rootless) = match outcome {
        Outcome::Alice => (Some("greedy_alice"), Some("no_roots_above")),
        Outcome::Bazza => (Some("greedy_bazza"), Some("no_roots_below")),
        Outcome::Draw => (Some("greedy_draw"), None),
        Outcome::Undecided => (None, None),
    };
    theorem.into_iter().for_each(|theorem| draft.record("greedy", Proof::cite(theorem)));
    let greedy = ending(outcome, || last_turn::greedy(draft, cell, &optimal.ends_at));

    let mut fixed_points = FixedPoints::Undecided;
    if let Some(theorem) = rootless {
        draft.record("roots", Proof::cite(theorem));
        fixed_points = FixedPoints::None;
    } else if outcome == Outcome::Draw {
        let tendency = match (cell.lambda_minus_1, cell.p_minus_q) {
            (Sign::Zero, _) => Some((Limit::Start, "greedy_rests")),
            (_, Sign::Minus) => Some((Limit::SMinus, "greedy_falls")),
            (_, Sign::Plus) => Some((Limit::SPlus, "greedy_rises")),
            _ => None,
        };
        if let Some((tends_to, theorem)) = tendency {
            draft.record("limit", Proof::cite(theorem));
            limit = Some(tends_to);
        }
        if cell.p_minus_q == Sign::Zero {
            draft.record("roots", Proof::cite("all_roots"));
            fixed_points = FixedPoints::All;
        } else if let Some([(s_minus, below), (s_plus, above)]) = roots::brackets(draft, cell) {
            draft.record("s_minus", below);
            draft.record("s_plus", above);
            fixed_points = FixedPoints::Roots(Roots { s_minus, s_plus });
        }
    }

    draft.cite_by("ends", cell.lambda_minus_l, ["ends_above", "ends_on", "ends_below"]);
    draft.cite_by("middle", cell.lambda_minus_1, ["middle_above", "middle_on", "middle_below"]);
    draft.record("exponents", Proof::Compare);
    let signs = PhiSigns { ends: opposite(cell.lambda_minus_l), middle: opposite(cell.lambda_minus_1) };
    PointClaim { optimal, greedy, fixed_points, signs, p_minus_q: Some(cell.p_minus_q), limit }
}

pub(super) fn ending(outcome: Outcome, last_turn: impl FnOnce() -> EndsAt) -> Ending {
    Ending { outcome, ends_at: if outcome.has_winner() { last_turn() } else { EndsAt::NoWinner } }
}

fn withdraw(claim: &mut PointClaim, label: &str) {
    let undecided = Ending { outcome: Outcome::Undecided, ends_at: EndsAt::NoWinner };
    match label {
        "optimal" => claim.optimal = undecided,
        "greedy" => claim.greedy = undecided,
        "optimal.end" => claim.optimal.ends_at = EndsAt::Undecided,
        "greedy.end" => claim.greedy.ends_at = EndsAt::Undecided,
        "ends" => claim.signs.ends = Sign::Undecided,
        "middle" => claim.signs.middle = Sign::Undecided,
        "exponents" => claim.p_minus_q = Some(Sign::Undecided),
        "limit" => claim.limit = None,
        _ => claim.fixed_points = FixedPoints::Undecided,
    }
}
