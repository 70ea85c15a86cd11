//! `game.alpha`, `game.beta` and `game.first`, the *rules* that make a claim one about the general
//! game: what such a claim may not use, and the names that are easily taken for them.

use std::collections::BTreeSet;

use super::error::{Result, SyntaxError, quoted};
use super::parser::InputParser;
use crate::checker::format::general::{is_general, is_of_original_game};
use crate::checker::language::{Atom, Expr, Function, Name, Quantity, Statement};

/// The rule that a free variable was probably meant to be, such as `game.beta` for `beta`.
pub(super) fn rule_like(word: &str) -> Option<Name> {
    let bare = word.to_ascii_lowercase().replace('_', "");
    let rest = bare.strip_prefix("game").unwrap_or(&bare);
    Name::named(&format!("game.{rest}"))
}

/// A warning on each free variable that may be meant as a rule.
pub fn mistaken_for_rules(claim: &Statement) -> Vec<String> {
    let names = claim.atoms().flat_map(Atom::expressions).flat_map(Expr::unknowns);
    let words: BTreeSet<_> = names.map(|name| name.to_string()).collect();
    words.iter().filter_map(|word| warning(word, claim)).collect()
}

/// That on `word`, if it looks like a rule and the claim is about play or has that rule too.
fn warning(word: &str, claim: &Statement) -> Option<String> {
    let rule = rule_like(word)?;
    if claim.mentions(&rule) {
        let (word, rule) = (quoted(word), quoted(rule));
        return Some(format!("{word} is read as a free variable, and is not the same as {rule}."));
    }
    let is_last_turn = |part: &Expr| {
        matches!(part, Expr::Name(Name::Quantity(Quantity::OptimalEnd | Quantity::GreedyEnd)))
    };
    if claim.subjects().next().is_none() && !claim.has_part(is_last_turn) {
        return None;
    }
    let meaning = match rule {
        _ if rule == Name::alpha() => "For the α of Alice's cap λn^α",
        _ if rule == Name::beta() => "For the β of Bazza's cap μn^β",
        _ => "For the player who starts",
    };
    Some(format!(
        "{} is read as a free variable, so this claim is about the game {}. {meaning}, write {}.",
        quoted(word),
        by_default(&rule),
        quoted(rule)
    ))
}

/// What a claim that lacks this rule takes it to be, to follow "the game".
pub(super) fn by_default(rule: &Name) -> &'static str {
    match rule {
        _ if *rule == Name::alpha() => "with α = 1",
        _ if *rule == Name::beta() => "with β = 1",
        _ => "in which Alice starts",
    }
}

impl InputParser<'_> {
    /// Refuses what only the original game has in the text that has been `read`, if `claim` is
    /// general. The text is that claim, or a step of it.
    pub(super) fn refuse_original(&self, read: &Statement, claim: &Statement) -> Result<()> {
        let mut found = None;
        read.has_part(|part| {
            found = is_of_original_game(part).then(|| part.clone());
            found.is_some()
        });
        let (Some(part), true) = (found, is_general(claim)) else { return Ok(()) };
        let (name, lack) = match &part {
            Expr::Apply(Function::Phi, _) => {
                ("phi".into(), "no one function takes a move to the next")
            }
            Expr::Apply(root, _) => (root.to_string(), "greedy play has no fixed points"),
            Expr::Name(Name::Quantity(Quantity::GreedyLimit)) => {
                (part.to_string(), "greedy moves need have no limit")
            }
            _ => (part.to_string(), "greedy play has no fixed points"),
        };
        let rule = Name::rules().into_iter().find(|rule| claim.mentions(rule));
        let cause = format!(
            "{} belongs to the original game, and {} makes this a claim about the general game, \
             where {lack}",
            quoted(&name),
            quoted(rule.expect("a general claim mentions a rule")),
        );
        let token = self.first_bringing(&name, |other| *other == part || is_call(other, &name));
        Err(self.error(token..token + 1, cause))
    }

    /// Refuses a step with a rule that its claim lacks, and so fixes.
    pub(super) fn refuse_new_rule(&self, step: &Statement, claim: &Statement) -> Result<()> {
        let is_new = |rule: &Name| step.mentions(rule) && !claim.mentions(rule);
        let Some(rule) = Name::rules().into_iter().find(is_new) else { return Ok(()) };
        let cause = format!(
            "this step has {}, but the claim does not, and so is about the game {}",
            quoted(&rule),
            by_default(&rule)
        );
        Err(self.at_rule(&rule, cause))
    }

    /// An error at the place that first brought in this rule.
    pub(super) fn at_rule(&self, rule: &Name, cause: String) -> SyntaxError {
        let token = self.first_bringing(&rule.to_string(), |part| *part == rule.clone().into());
        self.error(token..token + 1, cause)
    }

    /// The first token that is this word, or a defined name with such a part.
    fn first_bringing(&self, word: &str, mut is_part: impl FnMut(&Expr) -> bool) -> usize {
        let brings = |&token: &usize| match self.word(token).and_then(|name| self.defined(name)) {
            Some(entry) => entry.body.any(&mut is_part),
            None => self.is_word(token, word),
        };
        (0..self.at).find(brings).unwrap_or(0)
    }
}

fn is_call(part: &Expr, name: &str) -> bool {
    matches!(part, Expr::Apply(function, _) if function.to_string() == name)
}
