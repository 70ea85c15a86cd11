//! How play turns out: who wins, on which turn, and what endless play tends to.
//!
//! Several kinds share these words, which `docs/format.md#files` defines. What is undecided
//! asserts nothing.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use super::bracket::Bracket;
use super::json::{Choice, json_object};
use super::obligation::{Malformed, stated};
use crate::checker::language::{Decimal, Statement, Subject, spelled};

spelled! {
    /// Who wins. Under optimal play, that is who can force the win.
    Outcome {
        /// Bazza is left with no move.
        Alice = "alice",
        /// Alice is left with no move.
        Bazza = "bazza",
        /// Play never ends.
        Draw = "draw",
        /// The precision did not suffice to tell.
        Undecided = "undecided",
    }
}

impl Outcome {
    /// The statement that `subject` has this outcome, unless it is undecided or the subject is not
    /// a way of playing.
    pub(crate) fn statement(self, subject: Subject) -> Option<&'static Statement> {
        let statement = match (subject, self) {
            (Subject::Optimal, Self::Alice) => stated!("optimal = alice"),
            (Subject::Optimal, Self::Bazza) => stated!("optimal = bazza"),
            (Subject::Optimal, Self::Draw) => stated!("optimal = draw"),
            (Subject::Greedy, Self::Alice) => stated!("greedy = alice"),
            (Subject::Greedy, Self::Bazza) => stated!("greedy = bazza"),
            (Subject::Greedy, Self::Draw) => stated!("greedy = draw"),
            (Subject::Orbit, Self::Alice) => stated!("orbit.fate = alice"),
            (Subject::Orbit, Self::Bazza) => stated!("orbit.fate = bazza"),
            (Subject::Orbit, Self::Draw) => stated!("orbit.fate = draw"),
            (Subject::GeneralOptimal, Self::Alice) => stated!("general.optimal = alice"),
            (Subject::GeneralOptimal, Self::Bazza) => stated!("general.optimal = bazza"),
            (Subject::GeneralOptimal, Self::Draw) => stated!("general.optimal = draw"),
            (Subject::GeneralGreedy, Self::Alice) => stated!("general.greedy = alice"),
            (Subject::GeneralGreedy, Self::Bazza) => stated!("general.greedy = bazza"),
            (Subject::GeneralGreedy, Self::Draw) => stated!("general.greedy = draw"),
            (Subject::FixedPoints, _) | (_, Self::Undecided) => return None,
        };
        Some(statement)
    }

    /// Whether somebody is known to win.
    pub(crate) fn has_winner(self) -> bool {
        matches!(self, Self::Alice | Self::Bazza)
    }
}

/// How one way of playing turns out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Ending {
    pub outcome: Outcome,
    pub ends_at: EndsAt,
}

/// The turn on which the loser has no move. Under optimal play the winner makes it as early as
/// possible, and the loser as late.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Choice<WrittenTurns>")]
pub enum EndsAt {
    /// `null`: nobody is said to win.
    NoWinner,
    /// `"undecided"`: somebody wins, but no bound on the turn was found.
    Undecided,
    /// Whole numbers, equal where the turn is known exactly.
    Between(Bracket),
}

/// A bracket of turns as it stands in the file, where each must be a plain string of digits.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
struct WrittenTurns {
    lo: String,
    hi: String,
}

json_object!(Ending, WrittenTurns);

impl EndsAt {
    /// The bracket that it asserts to hold the last turn, if any. It must agree with the outcome
    /// on whether somebody wins.
    #[inline]
    pub(super) fn turns(&self, outcome: Outcome) -> Result<Option<&Bracket>, Malformed> {
        let contradiction = |who| {
            let why = format!("the outcome is {outcome}, but `ends_at` says that {who} wins");
            Err(Malformed::Inconsistent(why))
        };
        if outcome.has_winner() {
            match self {
                Self::Between(turns) => Ok(Some(turns)),
                Self::Undecided => Ok(None),
                Self::NoWinner => contradiction("nobody"),
            }
        } else {
            match self {
                Self::NoWinner => Ok(None),
                Self::Between(_) | Self::Undecided => contradiction("somebody"),
            }
        }
    }
}

impl TryFrom<Choice<WrittenTurns>> for EndsAt {
    type Error = String;

    fn try_from(choice: Choice<WrittenTurns>) -> Result<Self, String> {
        match choice {
            Choice::Null => Ok(Self::NoWinner),
            Choice::Word(word) if word == "undecided" => Ok(Self::Undecided),
            Choice::Word(word) => Err(format!("`ends_at` cannot be {word:.40?}")),
            Choice::Object(WrittenTurns { lo, hi }) => {
                Ok(Self::Between(Bracket { lo: parse_turn(&lo)?, hi: parse_turn(&hi)? }))
            }
        }
    }
}

fn parse_turn(text: &str) -> Result<Decimal, String> {
    let turn = text.parse::<Decimal>().map_err(|error| error.to_string())?;
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("the turn {text:.40} is not a string of digits"));
    }
    Ok(turn)
}

impl Serialize for EndsAt {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::NoWinner => out.serialize_none(),
            Self::Undecided => out.serialize_str("undecided"),
            Self::Between(Bracket { lo, hi }) => {
                // `#` writes every digit, and no power of ten.
                let mut map = out.serialize_map(Some(2))?;
                map.serialize_entry("lo", &format_args!("{lo:#}"))?;
                map.serialize_entry("hi", &format_args!("{hi:#}"))?;
                map.end()
            }
        }
    }
}

spelled! {
    /// What Alice's moves tend to: the least or the greatest solution of φ(s) = 2λ, or her first
    /// move. To give a limit is also to assert that play is endless.
    Limit { SMinus = "s_minus", SPlus = "s_plus", Start = "start" }
}
