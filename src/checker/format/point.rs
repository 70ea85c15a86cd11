//! The kind `point`, all about one game: `docs/format.md#point`.
//!
//! Each key of the claim gives its obligations, and all of them have the game setting.

use serde::{Deserialize, Serialize};

use super::assertion::Assertion;
use super::bracket::Bracket;
use super::json::{Choice, json_object};
use super::obligation::{Group, Malformed, Obligation, stated};
use super::outcome::{Ending, Limit};
use super::parameters::Parameters;
use crate::checker::language::{Statement, Subject, spelled};

pub type Point = Assertion<Parameters, PointClaim>;

/// What a `point` certificate asserts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct PointClaim {
    pub optimal: Ending,
    pub greedy: Ending,
    pub fixed_points: FixedPoints,
    pub signs: PhiSigns,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p_minus_q: Option<Sign>,
    /// The limit of Alice's moves in greedy play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
}

/// The solutions of φ(s) = 2λ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Choice<Roots>", rename_all = "snake_case")]
pub enum FixedPoints {
    None,
    /// Every s in the domain of φ.
    All,
    Undecided,
    #[serde(untagged)]
    Roots(Roots),
}

/// The least and the greatest solution, which may be the same, in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Roots {
    pub s_minus: Bracket,
    pub s_plus: Bracket,
}

/// The sign of φ − 2λ in the scaled game: at both ends of the domain [0, 2^(1/q)], and at s = 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct PhiSigns {
    pub ends: Sign,
    pub middle: Sign,
}

json_object!(PointClaim, Roots, PhiSigns);

spelled! {
    /// The sign of a difference.
    Sign { Plus = "+", Zero = "0", Minus = "-", Undecided = "?" }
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
        let scaling = self.query.scaling();
        scaling.refuse_phi(&self.query.lambda)?;
        // `each_obligation` gives at most ten.
        let mut obligations = Vec::with_capacity(10);
        self.each_obligation(|label, statement, bounds| {
            let obligation = Obligation::new(label, statement);
            obligations.push(match bounds {
                Bounds::Unused => obligation,
                Bounds::Turns(turns) => obligation.bounded(turns.bounds()),
                Bounds::Moves(moves) => obligation.bounded(scaling.scale_bracket(moves)),
            });
        })?;
        scaling.justify(vec![Group { setting: self.query.setting(), obligations }])
    }

    /// Calls `assert` with the label, the statement and the bounds of each obligation that has the
    /// game setting. It builds none of them, so that `fast`, the quick pass over the rows of a
    /// table, can use it without allocating.
    #[inline]
    pub(crate) fn each_obligation(
        &self,
        mut assert: impl FnMut(&'static str, &'static Statement, Bounds),
    ) -> Result<(), Malformed> {
        let PointClaim { optimal, greedy, fixed_points, signs, p_minus_q, limit } = &self.claim;
        let PhiSigns { ends, middle } = *signs;

        if let Some(statement) = optimal.outcome.statement(Subject::Optimal) {
            assert("optimal", statement, Bounds::Unused);
        }
        if let Some(turns) = optimal.ends_at.turns(optimal.outcome)? {
            assert("optimal.end", stated!("lo <= optimal.end <= hi"), Bounds::Turns(turns));
        }
        if let Some(statement) = greedy.outcome.statement(Subject::Greedy) {
            assert("greedy", statement, Bounds::Unused);
        }
        if let Some(turns) = greedy.ends_at.turns(greedy.outcome)? {
            assert("greedy.end", stated!("lo <= greedy.end <= hi"), Bounds::Turns(turns));
        }
        match fixed_points {
            FixedPoints::Roots(Roots { s_minus, s_plus }) => {
                assert("s_minus", stated!("lo <= s_minus <= hi"), Bounds::Moves(s_minus));
                assert("s_plus", stated!("lo <= s_plus <= hi"), Bounds::Moves(s_plus));
            }
            FixedPoints::None => assert("roots", stated!("phi.roots = none"), Bounds::Unused),
            FixedPoints::All => assert("roots", stated!("phi.roots = all"), Bounds::Unused),
            FixedPoints::Undecided => {}
        }
        if let Some(statement) = sign_at_the_ends(ends) {
            assert("ends", statement, Bounds::Unused);
        }
        if let Some(statement) = sign_in_the_middle(middle) {
            assert("middle", statement, Bounds::Unused);
        }
        if let Some(statement) = p_minus_q.and_then(sign_of_p_minus_q) {
            assert("exponents", statement, Bounds::Unused);
        }
        if let Some(limit) = *limit {
            assert("limit", greedy_limit(limit), Bounds::Unused);
        }
        Ok(())
    }
}

fn sign_at_the_ends(sign: Sign) -> Option<&'static Statement> {
    match sign {
        Sign::Plus => Some(stated!("phi(0) > 2*lambda and phi(2^(1/q)) > 2*lambda")),
        Sign::Zero => Some(stated!("phi(0) = 2*lambda and phi(2^(1/q)) = 2*lambda")),
        Sign::Minus => Some(stated!("phi(0) < 2*lambda and phi(2^(1/q)) < 2*lambda")),
        Sign::Undecided => None,
    }
}

fn sign_in_the_middle(sign: Sign) -> Option<&'static Statement> {
    match sign {
        Sign::Plus => Some(stated!("phi(1) > 2*lambda")),
        Sign::Zero => Some(stated!("phi(1) = 2*lambda")),
        Sign::Minus => Some(stated!("phi(1) < 2*lambda")),
        Sign::Undecided => None,
    }
}

fn sign_of_p_minus_q(sign: Sign) -> Option<&'static Statement> {
    match sign {
        Sign::Plus => Some(stated!("p > q")),
        Sign::Zero => Some(stated!("p = q")),
        Sign::Minus => Some(stated!("p < q")),
        Sign::Undecided => None,
    }
}

fn greedy_limit(limit: Limit) -> &'static Statement {
    match limit {
        Limit::SMinus => stated!("greedy.limit = s_minus"),
        Limit::SPlus => stated!("greedy.limit = s_plus"),
        // Her first move is λ^(1/p), and a limit solves φ(s) = 2λ. Each of λ^(1/p) and 1 solves it
        // only if λ = 1, when they agree. So the limit is her first move exactly if it is 1.
        Limit::Start => stated!("greedy.limit = 1"),
    }
}
