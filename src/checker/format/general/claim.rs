//! What a claim about general games asserts: `docs/general-format.md#claims`.
//!
//! A claim is *general* if `game.alpha`, `game.beta` or `game.first` is written in it. Its
//! `optimal` and `greedy` are then those of the general game, and a rule that it does not mention
//! is that of the original game.

use std::borrow::Cow;

use crate::checker::format::obligation::Malformed;
use crate::checker::language::{
    Atom, Expr, Function, Name, Quantity, Relation, Side, Statement, Subject,
};

/// Whether one of the rules is written in the claim.
pub fn is_general(claim: &Statement) -> bool {
    claim.has_part(|part| matches!(part, Expr::Name(name) if name.is_rule()))
}

/// The statement that a claim asserts, before any scaling. Unless it is general, that is itself.
pub(in crate::checker::format) fn general_statement(
    claim: &Statement,
) -> Result<Cow<'_, Statement>, Malformed> {
    let is_general_name = |part: &Expr| matches!(part, Expr::Name(name) if name.is_general());
    if claim.has_part(is_general_name) || claim.subjects().any(Subject::is_general) {
        let why = "a claim may not use a name that starts with `general.`";
        return Err(Malformed::OffSchema(why.into()));
    }
    if !is_general(claim) {
        return Ok(Cow::Borrowed(claim));
    }
    let is_outcome = |subject| matches!(subject, Subject::Optimal | Subject::Greedy);
    if claim.has_part(is_of_original_game) || !claim.subjects().all(is_outcome) {
        let why = "a general game has no phi, no fixed point, no limit and no orbit";
        return Err(Malformed::OffSchema(why.into()));
    }

    let mut hypotheses = Vec::new();
    for growth in [Name::alpha(), Name::beta()] {
        hypotheses.push(match claim.mentions(&growth) {
            true => Atom::compare(0, Relation::AtMost, growth),
            false => Atom::compare(growth, Relation::Equal, 1),
        });
    }
    hypotheses.push(match claim.mentions(&Name::first()) {
        true => Atom::Or(vec![vec![Side::Alice.starts()], vec![Side::Bazza.starts()]]),
        false => Side::Alice.starts(),
    });
    hypotheses.extend(claim.hypotheses.iter().map(Atom::in_general_game));
    let conclusion = claim.conclusion.iter().map(Atom::in_general_game).collect();
    Ok(Cow::Owned(Statement { hypotheses, conclusion }))
}

/// Whether this part has no meaning in the general game.
pub fn is_of_original_game(part: &Expr) -> bool {
    match part {
        Expr::Apply(function, _) => {
            matches!(function, Function::Phi | Function::SMinus | Function::SPlus)
        }
        Expr::Name(Name::Quantity(Quantity::OptimalEnd | Quantity::GreedyEnd)) => false,
        Expr::Name(name) => name.is_quantity() || *name == Name::Start,
        _ => false,
    }
}

impl Atom {
    /// The same atom with `general.` before each outcome and last turn of optimal and greedy play.
    pub fn in_general_game(&self) -> Self {
        let each = |atoms: &Vec<Self>| atoms.iter().map(Self::in_general_game).collect();
        let general = |subject: &Subject| match subject {
            Subject::Optimal => Subject::GeneralOptimal,
            Subject::Greedy => Subject::GeneralGreedy,
            _ => *subject,
        };
        let last_turn = |name: &Name| match name {
            Name::Quantity(Quantity::OptimalEnd) => Some(Quantity::GeneralOptimalEnd.into()),
            Name::Quantity(Quantity::GreedyEnd) => Some(Quantity::GeneralGreedyEnd.into()),
            _ => None,
        };
        match self {
            Self::Is(subject, word) => Self::Is(general(subject), *word),
            Self::IsNot(subject, word) => Self::IsNot(general(subject), *word),
            Self::Not(atoms) => Self::Not(each(atoms)),
            Self::Or(alternatives) => Self::Or(alternatives.iter().map(each).collect()),
            Self::Iff(left, right) => Self::Iff(each(left), each(right)),
            Self::Compare(..) | Self::Whole(..) | Self::Play(_) => {
                self.map(&|side| side.substitute(&last_turn))
            }
        }
    }
}

/// Refuses a value for one of the rules in a claim about the original game, which says nothing of
/// any other.
pub(in crate::checker::format) fn require_rule_in(
    name: &Name,
    claim: &Statement,
) -> Result<(), Malformed> {
    if name.is_rule() && !is_general(claim) {
        let why = format!("{name} cannot be given a value, since the statement is not general");
        return Err(Malformed::OffSchema(why));
    }
    Ok(())
}

/// The JSON form of the values in a counterexample, where `game.first` may be `"alice"` or
/// `"bazza"`.
pub(in crate::checker::format) mod values_with_sides {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::checker::format::json::Entries;
    use crate::checker::language::{Expr, Name, Side};

    type Values = Option<Entries<Name, Expr>>;

    pub fn serialize<S: Serializer>(values: &Values, out: S) -> Result<S::Ok, S::Error> {
        let written = |(name, value): &(Name, Expr)| (name.clone(), name.spell_value(value));
        let texts = values.as_ref().map(|values| Entries(values.0.iter().map(written).collect()));
        texts.serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Values, D::Error> {
        let Some(Entries(texts)) = Option::<Entries<Name, String>>::deserialize(input)? else {
            return Ok(None);
        };
        let mut values = Vec::new();
        for (name, text) in texts {
            let value = match Side::named(&text) {
                Some(side) if name == Name::first() => side.number(),
                _ => text.parse().map_err(Error::custom)?,
            };
            values.push((name, value));
        }
        Ok(Some(Entries(values)))
    }
}
