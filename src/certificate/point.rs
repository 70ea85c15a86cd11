//! The kind `point`: all about one game.

use serde::{Deserialize, Serialize};

use super::json::Choice;
use super::obligation::stated;
use super::parts::with_positive_mu;
use super::{Assertion, Bracket, Ending, Game, Group, Limit, Malformed, Obligation, Sign};
use crate::exact::{Statement, Subject};

pub type Point = Assertion<Game, PointClaim>;

/// What a `point` certificate asserts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PointClaim {
    pub optimal: Ending,
    pub greedy: Ending,
    #[serde(deserialize_with = "FixedPoints::deserialize")]
    pub fixed_points: FixedPoints,
    pub signs: PhiSigns,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p_minus_q: Option<Sign>,
    /// Of the greedy game, if it is endless.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
}

/// The solutions of φ(s) = 2λ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Choice<Roots>", rename_all = "snake_case")]
pub enum FixedPoints {
    None,
    All,
    Undecided,
    #[serde(untagged)]
    Roots(Roots),
}

/// The least and the greatest solution, which may be the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roots {
    pub s_minus: Bracket,
    pub s_plus: Bracket,
}

/// The sign of φ − 2λ at both ends of the domain, and at s = 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhiSigns {
    pub ends: Sign,
    pub middle: Sign,
}

impl TryFrom<Choice<Roots>> for FixedPoints {
    type Error = &'static str;

    fn try_from(choice: Choice<Roots>) -> Result<Self, Self::Error> {
        match choice {
            Choice::Object(roots) => Ok(Self::Roots(roots)),
            Choice::Word(word) if word == "none" => Ok(Self::None),
            Choice::Word(word) if word == "all" => Ok(Self::All),
            Choice::Word(word) if word == "undecided" => Ok(Self::Undecided),
            _ => Err(r#"`fixed_points` must be two brackets, "none", "all" or "undecided""#),
        }
    }
}

/// The statement for a sign, with the relation in place of each `R`.
macro_rules! signed {
    ($sign:expr, $first:literal $(R $rest:literal)+) => {
        match $sign {
            Sign::Plus => Some(stated!(concat!($first $(, ">", $rest)+))),
            Sign::Zero => Some(stated!(concat!($first $(, "=", $rest)+))),
            Sign::Minus => Some(stated!(concat!($first $(, "<", $rest)+))),
            Sign::Undecided => None,
        }
    };
}

/// `lo <= s_minus <= hi` and the like.
pub(super) fn bracketing(limit: Limit) -> &'static Statement {
    match limit {
        Limit::SMinus => stated!("lo <= s_minus <= hi"),
        Limit::SPlus => stated!("lo <= s_plus <= hi"),
        Limit::Start => stated!("lo <= orbit.start <= hi"),
    }
}

/// The values of `lo` and `hi` in an obligation.
#[derive(Clone, Copy)]
pub(crate) enum Bounds<'a> {
    Unused,
    Turns(&'a Bracket),
    /// In the user's scale.
    Moves(&'a Bracket),
}

impl Point {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let (game, mut obligations) = (&self.query, Vec::with_capacity(10));
        game.refuse_scaled_phi([])?;
        self.each_obligation(|label, statement, bounds| {
            let bounds = match bounds {
                Bounds::Unused => None,
                Bounds::Turns(turns) => Some(turns.bounds()),
                Bounds::Moves(moves) => Some(game.move_bounds(moves)),
            };
            obligations.push(Obligation { bounds, ..Obligation::new(label, statement) });
        })?;
        with_positive_mu(&game.mu, [Group { setting: game.setting(), obligations }])
    }

    /// Gives the label, the statement and the bounds of each obligation in the game's setting.
    #[inline]
    pub(crate) fn each_obligation(
        &self,
        mut each: impl FnMut(&'static str, &'static Statement, Bounds),
    ) -> Result<(), Malformed> {
        let claim = &self.claim;
        let mut assert = |label, statement: Option<&'static Statement>, bounds| {
            if let Some(statement) = statement {
                each(label, statement, bounds);
            }
        };
        for (ending, subject, label, end) in [
            (&claim.optimal, Subject::Optimal, "optimal.end", stated!("lo <= optimal.end <= hi")),
            (&claim.greedy, Subject::Greedy, "greedy.end", stated!("lo <= greedy.end <= hi")),
        ] {
            assert(subject.as_str(), ending.outcome.statement(subject), Bounds::Unused);
            if let Some(turns) = ending.ends_at.turns(ending.outcome)? {
                assert(label, Some(end), Bounds::Turns(turns));
            }
        }
        match &claim.fixed_points {
            FixedPoints::Roots(Roots { s_minus, s_plus }) => {
                for (root, bracket) in [(Limit::SMinus, s_minus), (Limit::SPlus, s_plus)] {
                    assert(root.as_str(), Some(bracketing(root)), Bounds::Moves(bracket));
                }
            }
            FixedPoints::None => assert("roots", Some(stated!("phi.roots = none")), Bounds::Unused),
            FixedPoints::All => assert("roots", Some(stated!("phi.roots = all")), Bounds::Unused),
            FixedPoints::Undecided => {}
        }
        assert("ends", signed!(claim.signs.ends, "phi(0)" R "2*lambda and phi(2^(1/q))" R "2*lambda"), Bounds::Unused);
        assert("middle", signed!(claim.signs.middle, "phi(1)" R "2*lambda"), Bounds::Unused);
        assert("exponents", claim.p_minus_q.and_then(|sign| signed!(sign, "p" R "q")), Bounds::Unused);
        let limit = claim.limit.map(|limit| match limit {
            Limit::SMinus => stated!("greedy.limit = s_minus"),
            Limit::SPlus => stated!("greedy.limit = s_plus"),
            Limit::Start => stated!("greedy.limit = 1"),
        });
        assert("limit", limit, Bounds::Unused);
        Ok(())
    }
}
