//! The words that the reports on general games share.

use crate::checker::format::general::{GeneralGame, Rules};
use crate::checker::language::{Atom, Expr, Name, Relation, Side};
use crate::checker::{Facts, Work};
use crate::report::document::{Text, text};
use crate::report::phrases::{Scale, valued};

pub fn name(side: Side) -> &'static str {
    match side {
        Side::Alice => "Alice",
        Side::Bazza => "Bazza",
    }
}

/// "her" or "his".
pub fn whose(side: Side) -> &'static str {
    match side {
        Side::Alice => "her",
        Side::Bazza => "his",
    }
}

/// The rules, for a reader who has only the page.
pub fn rules(first: Side) -> Text {
    rules_where(text!("{} starts", name(first)))
}

/// The same, with this clause on who starts.
pub fn rules_where(start: Text) -> Text {
    text!(
        "Alice and Bazza take turns to name numbers $x_n >= 0$, and {}. On her turns $n$, \
         Alice must keep $x_1^p + ... + x_n^p <= lambda*n^game.alpha$. On his, Bazza must keep \
         $x_1^q + ... + x_n^q <= mu*n^game.beta$, where $mu = 1$ unless stated. A player with no move \
         loses, and endless play is a draw. *Optimal play* asks who has a winning strategy. \
         *Greedy play* asks what happens if both always make their largest legal move. \
         Throughout, $r = p/q$ and $L = 2^(r - 1)$.",
        start
    )
}

/// "α = 2, β = 1, Alice first".
pub fn echo_rules(Rules { alpha, beta, first }: &Rules) -> Text {
    text!("$alpha = {}$, $beta = {}$, {} first", alpha, beta, name(*first))
}

/// The game as it was understood.
pub fn echo(game: &GeneralGame, work: &Work) -> Text {
    text!("{}, {}", Scale::new(&game.parameters(), work).echo(), echo_rules(&game.rules()))
}

/// How a statement on this game opens.
pub fn setting(game: &GeneralGame, work: &Work) -> Text {
    let parameters = game.parameters();
    setting_where(Scale::new(&parameters, work).echo(), &parameters.mu, &game.rules())
}

/// The same, with these words for the other numbers.
pub fn setting_where(numbers: Text, mu: &Expr, rules: &Rules) -> Text {
    let his = bazzas_cap(*mu == 1.into());
    text!(
        "Let {}, $alpha = {}$, $beta = {}$. Let {} start, and let the caps on turn $n$ be \
         $lambda*n^alpha$ for Alice and {} for Bazza.",
        numbers,
        &rules.alpha,
        &rules.beta,
        name(rules.first),
        his
    )
}

fn bazzas_cap(has_unit_mu: bool) -> Text {
    if has_unit_mu { text!("$n^beta$") } else { text!("$mu*n^beta$") }
}

/// What α and β stand for, where μ is or is not always 1.
pub fn caps_in_letters(has_unit_mu: bool) -> Text {
    let his = bazzas_cap(has_unit_mu);
    text!("On turn $n$, Alice's cap is $lambda*n^alpha$ and Bazza's is {}.", his)
}

/// The same, with the value of λ if that is a formula.
pub fn caps(game: &GeneralGame, facts: &Facts) -> Text {
    let mut caps = caps_in_letters(game.scaling().is_identity());
    if !matches!(game.lambda, Expr::Number(_)) {
        caps += text!(" Here {}.", valued(Name::Lambda, facts, &Name::Lambda.into(), 12));
    }
    caps
}

/// The numbers of a game in the user's scale, for showing values.
pub fn facts<'a>(game: &GeneralGame, work: &'a Work) -> Facts<'a> {
    let setting = game.rules().setting(&game.p, &game.q);
    let equations = setting.iter().flat_map(|(name, value)| value.atoms(name));
    let budgets = [(Name::mu(), &game.mu), (Name::Lambda, &game.lambda)];
    let budgets = budgets.map(|(name, value)| Atom::compare(name, Relation::Equal, value));
    Facts::standing(work).with(equations.chain(budgets))
}
