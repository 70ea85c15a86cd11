//! The words that several reports share. Numbers are in the user's scale, and bounds are rounded
//! outward.

use super::document::{Colour, Text, text};
use crate::checker::format::{Bracket, EndsAt, Outcome, Parameters, Scaling};
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::checker::{Facts, Work};
use crate::digits;

pub const OUTCOMES_DIFFER: &str = "The two outcomes differ. Optimal play is the game; greedy against \
                                   greedy is only one way to play it.";

pub fn colour(outcome: Outcome) -> Colour {
    match outcome {
        Outcome::Alice => Colour::Alice,
        Outcome::Bazza => Colour::Bazza,
        Outcome::Draw => Colour::Draw,
        Outcome::Undecided => Colour::Undecided,
    }
}

/// "Alice wins", "Draw" and so on, in the outcome's colour.
pub fn verdict(outcome: Outcome) -> Text {
    let words = match outcome {
        Outcome::Alice => "Alice wins",
        Outcome::Bazza => "Bazza wins",
        Outcome::Draw => "Draw",
        Outcome::Undecided => "Undecided",
    };
    Text::from(words).verdict(colour(outcome))
}

/// The verdict, with the turn on which the loser has no move.
pub fn ending(outcome: Outcome, ends_at: &EndsAt) -> Text {
    let loser = if outcome == Outcome::Alice { "Bazza" } else { "Alice" };
    verdict(outcome)
        + match ends_at {
            EndsAt::Between(Bracket { lo, hi }) if lo == hi => {
                text!(": {} has no move on turn {}.", loser, format!("{lo:#}"))
            }
            EndsAt::Between(Bracket { lo, hi }) => {
                text!(": {} has no move on a turn between {} and {}.", loser, lo, hi)
            }
            EndsAt::Undecided => text!(", on a turn that is undecided."),
            EndsAt::NoWinner if outcome == Outcome::Draw => text!(": play never ends."),
            EndsAt::NoWinner => text!("."),
        }
}

/// `name = x` for an exact bracket, and `name ∈ [lo, hi]` for any other.
pub fn lies_in(name: impl Into<Text>, bracket: &Bracket) -> Text {
    let (name, value) = (name.into(), Text::bracket(&bracket.lo, &bracket.hi));
    if bracket.lo == bracket.hi {
        text!("${} = {}$", name, value)
    } else {
        text!("${} in {}$", name, value)
    }
}

/// `name` with the value of `expr`, or alone if that is too large to write.
pub fn valued(name: impl Into<Text>, facts: &Facts, expr: &Expr, digits: u32) -> Text {
    let name = name.into();
    digits::enclose(facts, expr, digits)
        .map_or_else(|| name.clone(), |bracket| lies_in(&name, &bracket))
}

/// The rules, for a reader who has only the page.
pub fn rules() -> Text {
    text!(
        "Alice and Bazza take turns to name numbers $x_n >= 0$. On an odd turn $n$, Alice must \
         keep $x_1^p + ... + x_n^p <= lambda*n$. On an even turn, Bazza must keep \
         $x_1^q + ... + x_n^q <= mu*n$, where $mu = 1$ unless stated. A player with no move loses, \
         and endless play is a draw. *Optimal play* asks who has a winning strategy. *Greedy play* \
         asks what happens if both always make their largest legal move. Throughout, $r = p/q$ and \
         $L = 2^(r - 1)$, and $phi(s) = s^p + (2*mu - s^q)^r$."
    )
}

/// A game in the user's scale, for showing its numbers.
pub struct Scale<'a> {
    pub game: &'a Parameters,
    /// p, q, the user's λ, and `mu`.
    pub facts: Facts<'a>,
    /// The names of the two thresholds in λ: L and 1 if μ = 1.
    pub threshold: Expr,
    pub unit: Expr,
    /// The middle and the end of φ's domain.
    pub middle: Expr,
    pub top: Expr,
}

impl<'a> Scale<'a> {
    pub fn new(game: &'a Parameters, work: &'a Work) -> Self {
        let mu = Expr::from(Name::Free("mu".into()));
        let values = [
            (Name::P.into(), &game.p),
            (Name::Q.into(), &game.q),
            (Name::Lambda.into(), &game.lambda),
            (mu.clone(), &game.mu),
        ];
        let equations = values.map(|(name, value)| Atom::compare(name, Relation::Equal, value));
        let facts = Facts::standing(work).with(equations);
        let root = |x: Expr| x.pow(Expr::from(1) / Name::Q);
        if game.scaling().is_identity() {
            let threshold = Name::L.into();
            let top = root(2.into());
            return Self { game, facts, threshold, unit: 1.into(), middle: 1.into(), top };
        }
        // The formulas show the name `mu`, and the facts give its value.
        let scaling = Scaling::new(&mu);
        Self {
            game,
            facts,
            threshold: scaling.unscale_lambda(Name::L.into()),
            unit: scaling.lambda_factor(),
            middle: scaling.move_factor(),
            top: root(scaling.round_income()),
        }
    }

    /// "p = 3, q = 2, λ = 1.2": the input as it was understood.
    pub fn echo(&self) -> Text {
        let Parameters { p, q, lambda, mu } = self.game;
        let scaled = if self.game.scaling().is_identity() {
            Text::default()
        } else {
            text!(", $mu = {}$", mu)
        };
        text!("$p = {}$, $q = {}$, $lambda = {}$", p, q, lambda) + scaled
    }

    /// What follows from the input: r and the thresholds, and λ itself where it is a formula.
    pub fn derived(&self) -> Text {
        let value = |name: Text, expr: &Expr| valued(name, &self.facts, expr, 12);
        let mut parts = vec![
            value(text!("$r = p/q$"), &Name::R.into()),
            value(text!("$L = 2^(r - 1)$"), &Name::L.into()),
        ];
        if !self.game.scaling().is_identity() {
            parts.extend(
                [&self.unit, &self.threshold].map(|threshold| value(threshold.into(), threshold)),
            );
        }
        if !matches!(self.game.lambda, Expr::Number(_)) {
            parts.push(value(Name::Lambda.into(), &Name::Lambda.into()));
        }
        Text::join(parts, ", ")
    }
}

/// "a, b and c".
pub fn listed(mut items: Vec<Text>) -> Text {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { Text::join(items, ", ") + " and " + last }
}
