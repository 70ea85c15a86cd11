//! Settings and counterexamples: nothing may hold for want of a point.

use std::borrow::Cow;

use serde_json::{Value as Json, json};

use super::{EFFORT, certificate, checked, read, relabelled, verdict, word};
use crate::checker::format::{Bracket, Obligation, Proof, Value};
use crate::checker::language::{Name, Statement};
use crate::checker::{Facts, Work, discharge};

fn refuted(statement: &str, counterexample: Json) -> Json {
    let claim = json!({"verdict": "refuted", "counterexample": counterexample});
    certificate("claim", json!({"statement": statement}), claim, json!({"claim": "compare"}))
}

#[test]
fn a_counterexample_meets_the_hypotheses_and_fails_the_conclusion() {
    for (expected, statement, counterexample) in [
        ("ok", "0 < x => x < 1", json!({"x": "1"})),
        ("ok", "0 < x => 0 < x and x < 1", json!({"x": "1"})),
        ("ok", "0 < x => y < 1 and x < 1", json!({"x": "1"})),
        ("ok", "1/x = 1/x", json!({"x": "0"})),
        ("ok", "2 < 1", json!({})),
        ("ok", "orbit.start > 0", json!({"orbit.start": "0"})),
        ("false", "0 < x => x <= 1", json!({"x": "1"})),
        ("false", "0 < x => x > 1", json!({"x": "0"})),
        ("false", "1/x > 0 => x > 1", json!({"x": "0"})),
        ("unproved", "0 < x => x < 1", json!({})),
        ("unproved", "x = 1 => y^2 - y > -1 and x = 1", json!({"x": "1"})),
        ("unproved", "x = 1 => x = 1 and y^2 - y > -1", json!({"x": "1"})),
        ("open", "ln(x + 1) = -ln(x - 1)", json!({"x": "sqrt(2)"})),
        ("false", "x = x", json!({"x": "1/0"})),
        ("false", "p > 0", json!({"p": "0"})),
        ("false", "q > 0", json!({"q": "-1"})),
        ("false", "lambda > 0", json!({"lambda": "sqrt(2)^2 - 2"})),
        ("false", "orbit.start >= 0", json!({"orbit.start": "-1e-99"})),
        ("off schema", "x = x", json!({"x": "x + 1"})),
        ("off schema", "y > x", json!({"x": "1", "y": "x"})),
        ("off schema", "r > 0", json!({"r": "-1"})),
        ("off schema", "pi > 3", json!({"pi": "3"})),
        ("off schema", "s_minus >= 0", json!({"s_minus": "-1"})),
        ("limit", "x < 1", json!({"x": "9^9^9^9^9"})),
        ("limit", "x < 1", json!({"x": "1 + exp(-1e9)"})),
        ("ok", "x < 1", json!({"x": "10^99999999 + 10^-99999999 + 0^2"})),
    ] {
        assert_eq!(
            verdict(&refuted(statement, counterexample.clone())),
            expected,
            "{statement} at {counterexample}"
        );
    }
}

/// At p = 2 and q = 1, the scaled λ is λ/μ², and the claim speaks of the λ that is not scaled.
#[test]
fn a_counterexample_with_mu_is_in_the_users_scale() {
    for (expected, statement, [lambda, mu]) in [
        ("ok", "lambda < mu", ["3", "2"]),
        ("false", "lambda > mu", ["3", "2"]),
        ("false", "mu > 0", ["3", "-2"]),
        ("false", "lambda*mu^2 > 0", ["-3", "2"]),
    ] {
        let values = json!({"p": "2", "q": "1", "lambda": lambda, "mu": mu});
        assert_eq!(verdict(&relabelled(refuted(statement, values))), expected, "{statement}");
    }
    let without_lambda = refuted("mu < 1", json!({"p": "2", "q": "1", "mu": "2"}));
    assert_eq!(verdict(&relabelled(without_lambda)), "off schema");
}

#[test]
fn a_game_must_exist_even_if_nothing_is_claimed_of_it() {
    let nothing = json!({"outcome": "undecided", "ends_at": null});
    let claim = json!({"optimal": nothing, "greedy": nothing, "fixed_points": "undecided",
                       "signs": {"ends": "?", "middle": "?"}});
    for (expected, [p, q, lambda, mu]) in [
        ("ok", ["1", "2*p", "L", "pi"]),
        ("false", ["0", "2", "1", "1"]),
        ("false", ["1", "-2", "1", "1"]),
        ("false", ["1", "2", "L - L", "1"]),
        ("false", ["1", "2", "1/0", "1"]),
        ("false", ["2", "1", "1", "-1"]),
        ("off schema", ["q", "2", "1", "1"]),
        ("off schema", ["1", "r", "1", "1"]),
        ("off schema", ["1", "2", "lambda + 1", "1"]),
        ("off schema", ["1", "2", "s_minus", "1"]),
        ("off schema", ["1", "2", "1", "p"]),
    ] {
        let query = json!({"p": p, "q": q, "lambda": lambda, "mu": mu});
        assert_eq!(
            verdict(&certificate("point", query.clone(), claim.clone(), json!({}))),
            expected,
            "{query}"
        );
    }
}

#[test]
fn a_range_must_have_a_point_that_its_variable_may_take() {
    let work = Work::new(EFFORT);
    for (expected, name, lo, hi) in [
        ("ok", "x", "-1", "-1"),
        ("ok", "p", "1e-9", "1"),
        ("ok", "orbit.start", "0", "1"),
        ("false", "x", "1", "0.9"),
        ("false", "p", "0", "1"),
        ("false", "orbit.start", "-1", "1"),
    ] {
        let range = Bracket { lo: lo.parse().unwrap(), hi: hi.parse().unwrap() };
        let facts =
            Facts::of_setting(&[(name.parse::<Name>().unwrap(), Value::Within(&range))], &work);
        assert_eq!(word(&facts), expected, "{name} in [{lo}, {hi}]");
    }
}

#[test]
fn bounds_are_bound_and_must_be_defined() {
    let (work, statement) = (Work::new(EFFORT), "lo < hi".parse::<Statement>().unwrap());
    for (expected, bounds) in [("ok", ["1", "2"]), ("false", ["2", "1"]), ("false", ["1/0", "2"])] {
        let bounds = Some(bounds.map(|bound| bound.parse().unwrap()));
        let obligation = Obligation { label: None, bounds, statement: Cow::Borrowed(&statement) };
        assert_eq!(
            word(&discharge(&Facts::standing(&work), &obligation, &Proof::Compare)),
            expected
        );
    }
}

#[test]
fn a_rejection_names_its_obligation() {
    let rejection =
        checked(&refuted("0 < x => x <= 1", json!({"y": "2", "x": "1"})), EFFORT).unwrap_err();
    let (label, statement) = *rejection.obligation.unwrap();
    assert_eq!(format!("{label}: {statement}"), "claim: x = 1, y = 2 => 0 < x and not(x <= 1)");
}

#[test]
fn only_a_general_claim_has_rules_and_only_game_first_takes_a_player() {
    let general = |statement, values| relabelled(refuted(statement, values));
    let values = json!({"game.alpha": "1", "game.beta": "1", "game.first": "bazza"});
    assert_eq!(verdict(&general("game.first = alice", values.clone())), "ok");
    assert_eq!(verdict(&general("game.first = bazza", values.clone())), "false");
    assert_eq!(verdict(&general("1 < 0", values)), "off schema");
    assert!(read(&general("x < 0", json!({"x": "alice"})).to_string()).is_err());
}
