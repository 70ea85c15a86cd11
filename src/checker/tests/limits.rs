//! Small certificates that ask for much. Each must be refused, or cost what it is charged.

use serde_json::{Value, json};

use super::{EFFORT, certificate, proved, relabelled, verdict, word};
use crate::checker::format::Proof;
use crate::checker::game::Recurrence;
use crate::checker::game::{Halt, Referee};
use crate::checker::language::play::{Caps, Move};
use crate::checker::language::{Expr, Statement};
use crate::checker::limits;
use crate::checker::{Effort, Facts, Failure, Work, check_size, prove};

fn nested(levels: usize, step: &str, core: &str) -> String {
    (0..levels).fold(core.to_owned(), |inner, _| step.replace('#', &inner))
}

/// A sum of 2^`levels` terms that is only `levels` deep.
fn wide(levels: usize, term: &str) -> String {
    nested(levels, "(# + #)", term)
}

fn monotone(anchor: &str) -> Value {
    json!({"monotone": {"anchor": anchor, "derivative": "1", "start": "compare", "slope": "compare"}})
}

fn proved_within(units: u64, statement: &str, proof: Value) -> Result<(), Failure> {
    let (work, statement) = (Work::limited(EFFORT, units), statement.parse::<Statement>().unwrap());
    let proof: Proof = serde_json::from_value(proof).unwrap();
    prove(&Facts::standing(&work).with(statement.hypotheses), &statement.conclusion, &proof)
}

/// With the stack that a program's main thread has, in a build without optimisation.
fn with_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(8 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn the_levels_start_cheap_hold_the_numerals_and_double() {
    let levels = |max_bits, numeral| Effort { max_bits }.levels(numeral).collect::<Vec<_>>();
    assert_eq!(levels(Some(600), 10), [128, 256, 512, 600]);
    assert_eq!(levels(Some(3000), 1000), [128, 1128, 2256, 3000]);
    assert_eq!(levels(Some(64), 1000), [64]);
    assert_eq!(levels(None, 10).last(), Some(&65536));
    assert_eq!(levels(None, 100_000).last(), Some(&400_000));
    assert_eq!(levels(None, 10_000_000).last(), Some(&limits::BITS));
}

#[test]
fn the_levels_are_cut_short_over_a_range() {
    let work = Work::new(Effort { max_bits: Some(8192) });
    for (expected, text) in
        [("ok", "x = 1 => exp(x*1e-1500) > 1"), ("unproved", "1 <= x <= 2 => exp(x*1e-1500) > 1")]
    {
        let statement: Statement = text.parse().unwrap();
        assert_eq!(
            word(
                &Facts::standing(&work)
                    .with(statement.hypotheses)
                    .require(&statement.conclusion[0])
            ),
            expected
        );
    }
}

#[test]
fn nothing_is_proved_once_the_work_is_spent() {
    let work = Work::limited(EFFORT, 10);
    assert!(work.spend(9) && work.left() == 1 && !work.is_spent());
    assert!(!work.spend(2) && work.is_spent() && !work.spend(0));
    for (units, statement, proof) in [
        (1, "x < y => x < y", json!("compare")),
        (20, "exp(exp(exp(exp(1/9)))) > 1", json!("compare")),
        (
            200,
            "(x + y)^9 - (x - y)^9 = ((x + y)^3 - (x - y)^3)*((x + y)^6 + (x^2 - y^2)^3 + (x - y)^6)",
            json!("compare"),
        ),
        (
            500,
            "p = 1, q = 2, lambda = 1.0001 => greedy.end <= 220",
            json!({"iterate": {"cuts": []}}),
        ),
    ] {
        assert_eq!(word(&proved_within(units, statement, proof.clone())), "limit", "{statement}");
        assert_eq!(word(&proved_within(1_000_000, statement, proof)), "ok", "{statement}");
    }
}

#[test]
fn work_that_is_not_arithmetic_is_charged_too() {
    let combs = (1..40)
        .map(|i| format!("{} > {i}", nested(100, "#+y", "z")))
        .collect::<Vec<_>>()
        .join(", ");
    for (what, statement) in [
        (
            "walking through a bound",
            format!("0 <= x, x <= {} => {} >= 0", wide(10, "y"), wide(8, "x")),
        ),
        ("looking through large facts", format!("{combs} => {} >= 0", wide(10, "1"))),
        ("writing out a numeral", "even(1e2000000)".to_owned()),
    ] {
        assert_eq!(word(&proved_within(20_000, &statement, json!("compare"))), "limit", "{what}");
    }
}

#[test]
fn what_is_written_out_may_not_explode() {
    with_stack(|| {
        let (kinks, phis) = (nested(60, "max(#, y)", "x"), nested(40, "phi(#)", "x"));
        let thrice = |term| vec![wide(8, term); 3].join(" + ");
        for (statement, proof) in [
            (format!("0 <= x => {kinks} >= 0"), monotone("0 <= x")),
            (format!("0 <= x <= 1 => {kinks} >= 0"), json!({"mean_value": {"x": "0"}})),
            (format!("p = 1, q = 1, x = 1 => {phis} >= 0"), monotone("0 <= x")),
            ("y >= 0".into(), monotone(&format!("{phis} <= y"))),
            (
                "0 < 1".into(),
                json!({"instance": {"of": format!("{} > 0 => 0 < 1", wide(10, "x")), "by": "compare",
                                    "with": {"x": wide(10, "1")}}}),
            ),
            (format!("0 <= x => {} >= 0", thrice("x")), monotone(&format!("{} <= x", thrice("0")))),
        ] {
            let refusal = proved_within(200_000, &statement, proof);
            assert!(
                matches!(refusal, Err(Failure::Limit(what, _)) if what.starts_with("nodes")),
                "{statement:.60}"
            );
        }
    });
}

#[test]
fn an_orbit_may_not_copy_its_parameters_without_bound() {
    let orbit = |lambda: &str, mu: &str, start: &str, steps: usize| {
        let steps = vec![json!({"lo": "0", "hi": "1"}); steps];
        let query = json!({"p": "1", "q": "1", "lambda": lambda, "mu": mu, "start": start});
        certificate(
            "orbit",
            query,
            json!({"outcome": "undecided", "ends_at": null, "steps": steps}),
            json!({}),
        )
    };
    assert_eq!(verdict(&orbit(&wide(10, "1"), "1", &wide(10, "lambda"), 0)), "off schema");
    assert_eq!(verdict(&orbit("1", &wide(10, "1"), "1", 500)), "off schema");
    assert_eq!(verdict(&orbit(&wide(3, "1"), &wide(3, "1"), &wide(3, "lambda"), 0)), "ok");
}

#[test]
fn lists_in_a_proof_have_limits() {
    let many = |count| vec!["x"; count].join("<");
    let lemma = json!({"that": many(limits::FACTS / 2 + 1), "by": {"absurd": "1 < 0"}});
    let facts = json!({"have": {"lemmas": [lemma, lemma], "then": {"absurd": "1 < 0"}}});
    let terms =
        json!({"combine": vec![json!({"fact": "1 = 1", "times": "1"}); limits::NESTING + 1]});
    let centre: serde_json::Map<_, _> =
        (0..=limits::DEFINITIONS).map(|i| (format!("x{i}"), json!("0"))).collect();
    for proof in [facts, terms, json!({"mean_value": centre})] {
        assert_eq!(word(&proved_within(limits::WORK, "1 < 0 => 1 >= 1", proof)), "limit");
    }
}

/// Each case copies the facts, so a few wide ones would otherwise fill any memory.
#[test]
fn a_compound_fact_counts_with_every_atom_in_it() {
    let wide = format!("0 < 1{}", " or optimal = alice".repeat(limits::FACTS / 3));
    let lemma = json!({"that": wide, "by": "compare"});
    for (count, expected) in [(2, "ok"), (3, "limit")] {
        let proof = json!({"have": {"lemmas": vec![&lemma; count], "then": "compare"}});
        assert_eq!(word(&proved_within(limits::WORK, "0 < 1", proof)), expected);
    }
}

#[test]
fn citing_a_long_claim_is_charged_by_its_length() {
    let long: Statement =
        (0..2000).map(|i| i.to_string()).collect::<Vec<_>>().join("<").parse().unwrap();
    let cite = Proof::cite("claim.1");
    for (atoms, too_few, enough) in [(1, 400, 4000), (1000, 20_000, 200_000)] {
        for (units, expected) in [(too_few, "limit"), (enough, "ok")] {
            let work = Work::limited(EFFORT, units);
            let mut facts = Facts::standing(&work);
            facts.claims = std::sync::Arc::new([("claim.1".to_owned(), long.clone())].into());
            assert_eq!(word(&prove(&facts, &long.conclusion[..atoms], &cite)), expected);
        }
    }
}

#[test]
fn nested_equivalences_are_compared_once() {
    let statement = nested(limits::CONNECTIVES, "(# <=> 0 < 1)", "0 < 1");
    assert_eq!(word(&proved_within(2000, &statement, json!("compare"))), "ok");
}

#[test]
fn deep_values_in_a_deep_lemma_fit_the_stack() {
    with_stack(|| {
        let deep = |core| nested(limits::NESTING - 2, "-#", core);
        let given = nested(limits::CONNECTIVES, "not(#)", &format!("{} = 1", deep("x")));
        let of = format!("{given} => 0 < 1");
        let proof = json!({"instance": {"of": of, "by": "compare", "with": {"x": deep("1")}}});
        assert_eq!(verdict(&relabelled(proved("0 < 1", proof))), "ok");
    });
}

#[test]
fn a_chain_of_deep_definitions_is_no_deeper_than_one() {
    with_stack(|| {
        let links =
            (1..limits::DEFINITIONS).map(|i| format!("x{i} = 1*{}x{}", "-".repeat(200), i - 1));
        let statement = format!(
            "x0 = 1, {} => x{} > 0",
            links.collect::<Vec<_>>().join(", "),
            limits::DEFINITIONS - 1
        );
        assert_eq!(word(&proved_within(limits::WORK, &statement, json!("compare"))), "ok");
    });
}

#[test]
fn equations_past_the_limit_define_nothing() {
    let (work, last) = (Work::new(EFFORT), limits::DEFINITIONS);
    let facts =
        Facts::standing(&work).with((0..=last).map(|i| format!("x{i} = 1").parse().unwrap()));
    assert_eq!(
        [last - 1, last].map(|i| facts.is_fixed(&format!("x{i}").parse().unwrap())),
        [true, false]
    );
}

#[test]
fn each_move_of_an_orbit_or_a_game_is_paid_for() {
    let work = Work::new(EFFORT);
    let game: Statement = "p = 1 and q = 2 and lambda = 0.9 and orbit.start = 0.9".parse().unwrap();
    let facts = Facts::standing(&work).with(game.conclusion);
    let (recurrence, referee) =
        (Recurrence::orbit(&facts), Referee::new(&facts, Caps::Original, 128).unwrap());
    let mut moves = recurrence.moves(128);
    assert!(moves.next().is_some());
    let before = work.left();
    assert!(moves.next().is_some() && before - work.left() >= 3 * Work::price(128));
    work.spend(u64::MAX);
    assert_eq!(referee.play(&mut referee.opening(), &Move::Largest).err(), Some(Halt::Unsure));
}

#[test]
fn a_number_with_too_many_nodes_is_refused_unread() {
    let doubled = (0..21).fold(Expr::from(1), |x, _| x.clone() + x);
    assert_eq!(word(&check_size(&doubled, &Work::new(EFFORT))), "limit");
}

#[test]
fn definitions_that_double_are_worked_out_once() {
    let links =
        (1..60).map(|i| format!("x{i} = x{0} + x{0}", i - 1)).collect::<Vec<_>>().join(", ");
    assert_eq!(verdict(&proved(&format!("x0 = 1, {links} => x59 = 2^59"), json!("compare"))), "ok");
}
