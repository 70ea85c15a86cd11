//! Claims with `game.alpha`, `game.beta` and `game.first`.

use super::assert_mentions;
use crate::checker::format::general::is_general;
use crate::syntax::{self, Glossary, mistaken_for_rules, unconnected};

fn glossary(texts: &[&str]) -> Glossary {
    let (glossary, mistakes) =
        syntax::definitions(&Vec::from_iter(texts.iter().map(|&t| t.into())));
    assert_eq!(mistakes, []);
    glossary
}

#[test]
fn each_spelling_of_a_rule_reads_as_its_plain_form() {
    for (typed, plain) in [
        ("Game.Alpha ≥ GAME.BETA", "game.alpha >= game.beta"),
        (r"game.α < 2game.\beta.", "game.alpha < 2*game.beta"),
        ("game.alpha(1 + p) = game.β²", "game.alpha*(1 + p) = game.beta^2"),
        ("game.alpha, game.beta in [1, ∞)", "1 <= game.alpha and 1 <= game.beta"),
        ("game.first = Bazza", "game.first = 2"),
        ("Bazza = Game.First", "game.first = 2"),
        ("alice ≠ game.first", "game.first != 1"),
        ("game.first in {alice, bazza}", "game.first = 1 or game.first = 2"),
        ("game.first not in {alice}", "not(game.first = 1)"),
        ("game.first = alice = optimal", "game.first = 1 and optimal = alice"),
        (
            "optimal = game.first",
            "optimal = alice and game.first = 1 or optimal = bazza and game.first = 2",
        ),
        ("0 < game.", "0 < game"),
    ] {
        let claim = syntax::claim(typed).unwrap();
        assert_eq!(claim.statement, plain.parse().unwrap(), "{typed}");
        assert_eq!(claim.warnings, [""; 0], "{typed}");
    }
}

#[test]
fn a_misused_rule_is_refused_at_its_place() {
    for (typed, column, cause) in [
        ("game.first = 2", 14, "a player, and not a number"),
        ("game.first + 1 = 2", 1, "a player, and not a number"),
        ("1 = game.first", 5, "a player, and not a number"),
        ("game.first < bazza", 1, "a player, and not a number"),
        ("game.first in {1, 2}", 16, "a player, and not a number"),
        ("game.first = bob", 14, "`bob` is not a player"),
        ("draw = game.first", 1, "`draw` is not a player"),
        ("game.first in {alice, draw}", 23, "`draw` is not a player"),
        ("first = bazza => p > 0", 1, "write `game.first`"),
        ("game.alfa = 2", 1, "did you mean `game.alpha`?"),
        ("game.bta = 2", 1, "did you mean `game.beta`?"),
        ("game.λ = 2", 1, "write `lambda`"),
        ("game.gamma = 2", 1, "the only names with a dot"),
        ("general.optimal = alice", 1, "belongs to certificates"),
        ("general.room1 > 0", 1, "belongs to certificates"),
        ("game.beta = 2 => phi(1) > 0", 18, "`phi` belongs to the original game"),
        ("s_plus > 0 => game.first = alice", 1, "no fixed points"),
        ("game.beta = 2 => s_minus(2) > 0", 18, "no fixed points"),
        ("game.beta = 2 => greedy.limit > 0", 18, "no limit"),
        ("game.beta = 2 => orbit.end > 0", 18, "is not a name"),
    ] {
        let error = syntax::claim(typed).unwrap_err();
        assert_mentions(error.cause(), &[cause]);
        assert_eq!(error.column(), column, "{typed}");
    }
}

#[test]
fn a_claim_is_general_only_if_a_rule_is_left_once_definitions_are_written_out() {
    let glossary = glossary(&["g = game.alpha", "one(x) = 1", "top = s_plus"]);
    let read = |text| syntax::claim_with(text, &glossary);
    assert!(is_general(&read("g = 2 => optimal = alice").unwrap().statement));
    assert!(!is_general(&read("one(game.alpha) = 1 => top > 0").unwrap().statement));
    assert_eq!(read("g = 2 => top > 0").unwrap_err().column(), 10);

    for text in ["game.alpha = 2", "f(game.beta) = 1", "f = game.first"] {
        assert_eq!(syntax::definitions(&[text.into()]).1.len(), 1, "{text}");
    }
}

#[test]
fn a_step_is_about_the_game_of_its_claim() {
    let none = Glossary::default();
    let mut claim = syntax::claim("game.alpha = 2 => optimal = alice").unwrap();
    claim.add_step("game.alpha > 1 and greedy = alice", &none).unwrap();
    assert_mentions(claim.add_step("game.beta = 1", &none).unwrap_err(), &["with β = 1"]);
    assert_mentions(claim.add_step("s_plus > 0", &none).unwrap_err(), &["original game"]);
}

#[test]
fn a_free_variable_that_looks_like_a_rule_gets_a_warning_where_the_rule_may_be_meant() {
    let warnings = |text| mistaken_for_rules(&syntax::claim(text).unwrap().statement);
    assert_mentions(&warnings("α = 2 => optimal = alice")[0], &["α = 1", "`game.alpha`"]);
    assert_mentions(&warnings("game.alpha = beta => greedy.end > 1")[0], &["`game.beta`"]);
    assert_mentions(&warnings("game_first = 2 => greedy = draw")[0], &["`game.first`"]);
    assert_eq!(warnings("alpha > beta => alpha + first > beta + first"), [""; 0]);
    assert_mentions(&warnings("game.alpha > 1 => alpha > 0")[0], &["not the same as `game.alpha`"]);
    assert_eq!(warnings("game.alpha = n => optimal = alice"), [""; 0]);
}

#[test]
fn an_outcome_depends_on_the_rules_that_its_claim_mentions() {
    let statement = |text| syntax::claim(text).unwrap().statement;
    let claim = statement("game.alpha = 2, game.first = bazza => optimal = alice");
    assert_eq!(unconnected(&claim), None);
    assert_mentions(unconnected(&statement("game.beta = 2 => p > 0")).unwrap(), &["`game.beta`"]);

    let axis = |text| syntax::axis(text, &Glossary::default())?.require_in(&claim);
    axis("game.α=0..3").unwrap();
    assert_mentions(axis("game.beta=0..3").unwrap_err(), &["`game.beta >= 0`"]);
    assert_mentions(axis("alpha=0..3").unwrap_err(), &["did you mean `game.alpha`?"]);
    assert_mentions(axis("game.first=1..2").unwrap_err(), &["is a player"]);
}
