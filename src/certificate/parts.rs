//! The pieces that several kinds of certificate share.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};

use super::json::Choice;
use super::obligation::stated;
use super::{Group, Malformed, Obligation, Value};
use crate::exact::{Atom, Decimal, Expr, Function, Name, Relation, Statement, Subject, spelled};

/// Two decimals that are themselves the bounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bracket {
    pub lo: Decimal,
    pub hi: Decimal,
}

impl Bracket {
    pub fn point(value: Decimal) -> Self {
        Self { lo: value.clone(), hi: value }
    }

    pub fn bounds(&self) -> [Expr; 2] {
        [self.lo.clone().into(), self.hi.clone().into()]
    }
}

spelled! {
    /// Who wins.
    Outcome { Alice = "alice", Bazza = "bazza", Draw = "draw", Undecided = "undecided" }
}

spelled! {
    /// The sign of a difference.
    Sign { Plus = "+", Zero = "0", Minus = "-", Undecided = "?" }
}

spelled! {
    /// What Alice's moves tend to.
    Limit { SMinus = "s_minus", SPlus = "s_plus", Start = "start" }
}

impl Outcome {
    /// "`subject` = this outcome", unless it is undecided.
    pub(crate) fn statement(self, subject: Subject) -> Option<&'static Statement> {
        macro_rules! of {
            ($subject:literal) => {
                match self {
                    Self::Alice => Some(stated!(concat!($subject, " = alice"))),
                    Self::Bazza => Some(stated!(concat!($subject, " = bazza"))),
                    Self::Draw => Some(stated!(concat!($subject, " = draw"))),
                    Self::Undecided => None,
                }
            };
        }
        match subject {
            Subject::Optimal => of!("optimal"),
            Subject::Greedy => of!("greedy"),
            Subject::Orbit => of!("orbit.fate"),
            Subject::FixedPoints => None,
        }
    }

    /// Whether somebody is known to win.
    pub fn has_winner(self) -> bool {
        matches!(self, Self::Alice | Self::Bazza)
    }
}

/// The turn on which the loser has no move.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Choice<Digits>")]
pub enum EndsAt {
    NoWinner,
    Undecided,
    /// Whole numbers, equal where the turn is known exactly.
    Between(Bracket),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Digits {
    lo: String,
    hi: String,
}

impl TryFrom<Choice<Digits>> for EndsAt {
    type Error = String;

    fn try_from(choice: Choice<Digits>) -> Result<Self, String> {
        let turn = |text: String| match text.parse::<Decimal>() {
            Ok(turn) if text.bytes().all(|byte| byte.is_ascii_digit()) => Ok(turn),
            Ok(_) => Err(format!("the turn {text:.40} is not a string of digits")),
            Err(error) => Err(error.to_string()),
        };
        match choice {
            Choice::Null => Ok(Self::NoWinner),
            Choice::Word(word) if word == "undecided" => Ok(Self::Undecided),
            Choice::Word(word) => Err(format!("`ends_at` cannot be {word:.40?}")),
            Choice::Object(Digits { lo, hi }) => Ok(Self::Between(Bracket { lo: turn(lo)?, hi: turn(hi)? })),
        }
    }
}

impl Serialize for EndsAt {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::NoWinner => out.serialize_none(),
            Self::Undecided => out.serialize_str("undecided"),
            Self::Between(Bracket { lo, hi }) => {
                let mut map = out.serialize_map(Some(2))?;
                map.serialize_entry("lo", &format_args!("{lo:#}"))?;
                map.serialize_entry("hi", &format_args!("{hi:#}"))?;
                map.end()
            }
        }
    }
}

impl EndsAt {
    /// The bounds that it asserts of the last turn of a game with this outcome.
    pub(super) fn bounds(&self, outcome: Outcome) -> Result<Option<[Expr; 2]>, Malformed> {
        Ok(self.turns(outcome)?.map(Bracket::bounds))
    }

    #[inline]
    pub(super) fn turns(&self, outcome: Outcome) -> Result<Option<&Bracket>, Malformed> {
        let inconsistent = |what| Err(Malformed::Inconsistent(format!("the outcome is {outcome}, but {what}")));
        match (self, outcome.has_winner()) {
            (Self::NoWinner, false) | (Self::Undecided, true) => Ok(None),
            (Self::Between(turns), true) => Ok(Some(turns)),
            (Self::NoWinner, true) => inconsistent("`ends_at` says that nobody wins"),
            (_, false) => inconsistent("`ends_at` says that somebody wins"),
        }
    }
}

/// How one way of playing turns out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub outcome: Outcome,
    /// Without `deserialize_with`, serde would read a missing key as `null`.
    #[serde(deserialize_with = "EndsAt::deserialize")]
    pub ends_at: EndsAt,
}

/// One game, in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub p: Expr,
    pub q: Expr,
    pub lambda: Expr,
    pub mu: Expr,
}

impl Game {
    #[inline]
    pub fn is_scaled(&self) -> bool {
        !matches!(&self.mu, Expr::Number(mu) if mu.to_u64() == Some(1))
    }

    /// φ is that of the game with μ = 1, which a reader of a scaled query would not expect.
    pub(super) fn refuse_scaled_phi<'a>(&'a self, moves: impl IntoIterator<Item = &'a Expr>) -> Result<(), Malformed> {
        let has_phi = |x: &Expr| x.any(&mut |part| matches!(part, Expr::Apply(Function::Phi, _)));
        match self.is_scaled() && moves.into_iter().chain([&self.lambda]).any(has_phi) {
            true => Err(Malformed::OffSchema("`phi` cannot be used unless mu is 1: write it out".into())),
            false => Ok(()),
        }
    }

    /// The same game with μ = 1.
    pub fn setting(&self) -> Vec<(Name, Value<'static>)> {
        let lambda = self.lambda.clone();
        let lambda = if self.is_scaled() { lambda / self.mu.clone().pow(Name::R) } else { lambda };
        [(Name::P, self.p.clone()), (Name::Q, self.q.clone()), (Name::Lambda, lambda)]
            .map(|(name, value)| (name, Value::Exactly(value)))
            .into()
    }

    /// A move of the user's game, as a move of the game with μ = 1.
    pub fn scaled(&self, x: Expr) -> Expr {
        if self.is_scaled() { x / self.mu.clone().pow(Expr::from(1) / Name::Q) } else { x }
    }

    pub(super) fn move_bounds(&self, bracket: &Bracket) -> [Expr; 2] {
        bracket.bounds().map(|x| self.scaled(x))
    }
}

/// `groups`, after the obligation that makes scaling by `mu` valid.
pub(super) fn with_positive_mu<'a>(
    mu: &Expr,
    groups: impl IntoIterator<Item = Group<'a>>,
) -> Result<Vec<Group<'a>>, Malformed> {
    if let Some(unknown) = mu.unknowns().first() {
        return Err(Malformed::OffSchema(format!("the value of mu may not depend on {unknown}")));
    }
    let positive = (*mu != 1.into()).then(|| Group {
        setting: Vec::new(),
        obligations: vec![Obligation::concluding(None, vec![Atom::compare(mu, Relation::Greater, 0)])],
    });
    Ok(positive.into_iter().chain(groups).collect())
}
