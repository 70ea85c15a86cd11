//! The words for claims about the general game: which game is meant, and how its rules are written.

use crate::checker::format::general::is_general;
use crate::checker::language::{Atom, Expr, Name, Relation, Side, Statement};
use crate::report::document::{Report, Text, text};
use crate::report::phrases::listed;

/// The sentences on which game some statements are about. There are none unless one is general.
pub fn which_game(statements: &[&Statement]) -> Vec<Text> {
    if !statements.iter().any(|statement| is_general(statement)) {
        return Vec::new();
    }
    let caps =
        text!("Alice's cap on turn $n$ is $lambda*n^game.alpha$, and Bazza's is $mu*n^game.beta$.");
    let mut clauses = Vec::new();
    for rule in Name::rules() {
        let mentions = statements.iter().filter(|statement| statement.mentions(&rule)).count();
        if statements.iter().all(|statement| has_value(statement, &rule)) {
            continue;
        } else if mentions == 0 {
            clauses.push(by_default(&rule));
        } else if mentions < statements.len() {
            let of_each = text!(
                "$game.alpha$ and $game.beta$ are at least 0, and each is 1 in a claim that does \
                 not mention it. Alice starts, unless a claim speaks of who does."
            );
            return vec![caps, of_each];
        } else if rule == Name::first() {
            clauses.push(text!("either player may start"));
        } else {
            clauses.push(text!("${} >= 0$", rule));
        }
    }
    if clauses.is_empty() {
        return vec![caps];
    }
    vec![caps, text!("Here {}.", listed(clauses))]
}

/// What a rule is in a claim that does not mention it.
fn by_default(rule: &Name) -> Text {
    if *rule == Name::first() { Side::Alice.starts().into() } else { with_value(rule, 1) }
}

/// " (where β = 1 and Alice starts)": the rules that a general claim does not mention, for a caption.
pub fn defaults(claim: &Statement) -> Text {
    let unmentioned = Name::rules().into_iter().filter(|rule| !claim.mentions(rule));
    let values: Vec<_> = unmentioned.map(|rule| by_default(&rule)).collect();
    if !is_general(claim) || values.is_empty() {
        return Text::default();
    }
    text!(" (where {})", listed(values))
}

/// Whether a hypothesis makes this rule a numeral, which cannot be negative.
fn has_value(statement: &Statement, rule: &Name) -> bool {
    statement.hypotheses.iter().any(|hypothesis| {
        matches!(hypothesis, Atom::Compare(Expr::Name(name), Relation::Equal, Expr::Number(_)) if name == rule)
    })
}

/// "x = 2", or "Bazza starts".
pub fn with_value(name: &Name, value: impl Into<Expr>) -> Text {
    Atom::compare(name.clone(), Relation::Equal, value).into()
}

/// The rules that would be written as a free variable of the statements is, each with another
/// spelling: `game.alpha` and `alpha` are both α.
fn clashes(statements: &[&Statement]) -> Vec<(&'static str, &'static str)> {
    let is_written = |text: &str| {
        let name = Name::Free(text.into());
        statements.iter().any(|statement| statement.mentions(&name))
    };
    if !statements.iter().any(|statement| is_general(statement)) {
        return Vec::new();
    }
    let spellings = [("alpha", "game.alpha", "alpha_game"), ("beta", "game.beta", "beta_game")];
    let clashing = spellings.into_iter().filter(|(variable, ..)| is_written(variable));
    clashing.map(|(_, rule, other)| (rule, other)).collect()
}

/// The same words, in which no rule looks like a free variable of the statements.
pub fn told_apart(mut words: Text, statements: &[&Statement]) -> Text {
    for (rule, other) in clashes(statements) {
        words.respell(rule, other);
    }
    words
}

/// The same for a report on them.
pub fn tell_apart(report: &mut Report, statements: &[&Statement]) {
    for (rule, other) in clashes(statements) {
        report.change_texts(&|words| words.respell(rule, other));
    }
}
