//! The words for claims about the general game: which game is meant, and how its rules are written.

use super::summary::listed;
use crate::checker::format::general::is_general;
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::report::document::{Report, Text, text};

/// The rules of the general game, for a reader who has only the page.
pub fn rules() -> Text {
    text!(
        "Alice and Bazza take turns to name numbers $x_n >= 0$. If turn $n$ is Alice's, she must \
         keep $x_1^p + ... + x_n^p <= lambda*n^game.alpha$. If it is Bazza's, he must keep \
         $x_1^q + ... + x_n^q <= mu*n^game.beta$. Unless stated, $mu$, $game.alpha$ and \
         $game.beta$ are 1 and Alice starts, as in the original game. A player with no move \
         loses, and endless play is a draw."
    )
}

/// The sentences on which game some statements are about. There are none unless one is general.
pub fn which_game(statements: &[&Statement]) -> Vec<Text> {
    if !statements.iter().any(|statement| is_general(statement)) {
        return Vec::new();
    }
    let mut sentences = vec![text!(
        "On turn $n$, Alice's cap is $lambda*n^game.alpha$ and Bazza's is $mu*n^game.beta$."
    )];
    for rule in Name::rules() {
        let mentions = statements.iter().filter(|statement| statement.mentions(&rule)).count();
        let (by_none, by_all) = (mentions == 0, mentions == statements.len());
        let is_set = statements.iter().all(|statement| has_value(statement, &rule));
        sentences.push(match (rule == Name::first(), by_none, by_all) {
            // The hypotheses say it.
            _ if is_set => continue,
            (true, true, _) => text!("Alice starts."),
            (true, _, true) => text!("Either player may start."),
            (true, _, _) => text!("Alice starts, unless a claim speaks of who does."),
            (false, true, _) => text!("${} = 1$.", rule),
            (false, _, true) => text!("${} >= 0$.", rule),
            (false, _, _) => {
                text!(
                    "${} >= 0$ in a claim that mentions it, and ${} = 1$ in the others.",
                    &rule,
                    &rule
                )
            }
        });
    }
    sentences
}

/// " (where β = 1 and Alice starts)": the rules that a general claim does not mention, for a caption.
pub fn defaults(claim: &Statement) -> Text {
    let unmentioned = Name::rules().into_iter().filter(|rule| !claim.mentions(rule));
    // Alice has the number 1.
    let values: Vec<_> = unmentioned.map(|rule| with_value(&rule, 1)).collect();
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
