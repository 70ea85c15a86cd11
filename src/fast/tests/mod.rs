//! The fast path accepts only what the checker accepts, and accepts what it is there for.

mod brackets;
mod recurrence;

use std::collections::BTreeSet;

use fastrand::Rng;

use super::arithmetic::Arithmetic;
use super::balls::Balls;
use super::one_pass::OnePass;
use super::program::{Program, Registers};
use crate::checker::format::{Bracket, Entry, Obligation, Proof, Value};
use crate::checker::interval::Mpfr;
use crate::checker::language::{Expr, Name, Statement};
use crate::checker::tests::{EFFORT, certificate, proved, read, verdict};
use crate::checker::{Effort, Facts, Work, discharge, theorems};

const EXPONENTS: [&str; 4] = ["1", "2", "2", "4"];
const BUDGETS: [&str; 8] = ["0.25", "0.6", "0.9", "1", "1.25", "2", "3", "9"];
const MOVES: [&str; 7] = ["-1", "0", "0.5", "1", "1.2", "1.4", "2.5"];

fn pick(random: &mut Rng, texts: &[&str]) -> Expr {
    random.choice(texts).unwrap().parse().unwrap()
}

fn setting(values: [Expr; 3]) -> Vec<(Name, Value<'static>)> {
    [Name::P, Name::Q, Name::Lambda].into_iter().zip(values.map(Value::Exactly)).collect()
}

/// Whether the pass accepts. If so, the checker must.
fn accepts(
    arithmetic: impl Arithmetic,
    setting: &[(Name, Value)],
    obligation: &Obligation,
    proof: &Proof,
) -> bool {
    let work = Work::new(EFFORT);
    let accepted = OnePass::of_setting(arithmetic, setting, &work)
        .is_some_and(|mut pass| pass.accepts(obligation, proof));
    if accepted {
        let full = Facts::of_setting(setting, &work)
            .and_then(|facts| discharge(&facts, obligation, proof));
        assert!(
            full.is_ok(),
            "{setting:?}: {} with {:?} by {proof:?}",
            obligation.statement,
            obligation.bounds
        );
    }
    accepted
}

fn in_any_arithmetic(setting: &[(Name, Value)], obligation: &Obligation, proof: &Proof) -> bool {
    let accepted = accepts(Mpfr::new(64), setting, obligation, proof)
        | accepts(Balls::<1>, setting, obligation, proof)
        | accepts(Balls::<2>, setting, obligation, proof);
    #[cfg(hardware_level)]
    let accepted = accepts(super::doubles::Hardware, setting, obligation, proof) || accepted;
    accepted
}

#[test]
fn a_citation_is_accepted_only_where_the_theorem_applies() {
    let (mut random, mut accepted) = (Rng::with_seed(1), BTreeSet::new());
    let is_bounded = |name: &&str| name.ends_with("_ends") || name.starts_with("s_");
    for theorem in theorems::all().iter().filter(|theorem| !theorem.name.starts_with("orbit")) {
        for _ in 0..if is_bounded(&theorem.name) { 150 } else { 25 } {
            let game = setting(
                [&EXPONENTS[..], &EXPONENTS, &BUDGETS].map(|values| pick(&mut random, values)),
            );
            let bounds = match theorem.name.starts_with("s_") {
                true => [(); 2].map(|()| pick(&mut random, &MOVES)),
                false => [random.i32(2..8), random.i32(3..30)].map(Expr::from),
            };
            let about =
                if random.u8(..8) == 0 { random.choice(theorems::all()).unwrap() } else { theorem };
            let mut goal = Obligation::concluding(None, about.statement.conclusion.clone());
            goal.bounds = (is_bounded(&theorem.name) || random.bool()).then_some(bounds);
            if in_any_arithmetic(&game, &goal, &Proof::cite(theorem.name)) {
                accepted.insert(theorem.name);
            }
        }
    }
    for name in ["alice_wins", "nobody_wins", "greedy_draw", "patient_bazza_ends", "s_minus_valley"]
    {
        assert!(accepted.contains(name), "{name} was never accepted");
    }
}

/// Whole powers of a negative number exist, so only the test of the domain stands in the way.
#[test]
fn phi_has_a_domain_in_a_compiled_theorem() {
    let cited = |theorem, lambda: &str, bounds: [&str; 2]| {
        let goal = Obligation::concluding(
            None,
            theorems::named(theorem).unwrap().statement.conclusion.clone(),
        );
        let game = setting([4.into(), 2.into(), lambda.parse().unwrap()]);
        in_any_arithmetic(
            &game,
            &goal.bounded(bounds.map(|end| end.parse().unwrap())),
            &Proof::cite(theorem),
        )
    };
    assert!(
        cited("s_minus_valley", "1.25", ["0.5", "0.9"])
            && !cited("s_minus_valley", "1.25", ["-0.5", "0.9"])
    );
    assert!(
        cited("s_plus_valley", "1.25", ["1.1", "1.4"])
            && !cited("s_plus_valley", "1.25", ["1.1", "2"])
    );
}

#[test]
fn a_comparison_is_accepted_only_if_it_is_true() {
    let game = setting([1.into(), 2.into(), 2.into()]);
    for (text, expected) in [
        ("p < q", true),
        ("q > p", true),
        ("q = lambda", true),
        ("q < lambda", false),
        ("p >= q", false),
        ("q != 2", false),
    ] {
        let goal = Obligation::concluding(None, text.parse::<Statement>().unwrap().conclusion);
        assert_eq!(in_any_arithmetic(&game, &goal, &Proof::Compare), expected, "{text}");
    }
}

/// Each value is from a table of functions, to five places.
#[test]
fn each_operation_of_a_pass_is_the_right_one() {
    let game = setting([3.into(), 2.into(), 5.into()]);
    for (expr, lo, hi) in [
        ("r", "1.49999", "1.50001"),
        ("L", "1.41421", "1.41422"),
        ("pi + e", "5.85987", "5.85988"),
        ("-abs(q - lambda)", "-3.00001", "-2.99999"),
        ("exp(q)*ln(p)", "8.11770", "8.11771"),
        ("cbrt(lambda)/sqrt(q)", "1.20913", "1.20914"),
        ("min(p, q)^max(p, lambda)", "31.99999", "32.00001"),
    ] {
        for (text, expected) in [
            (format!("{lo} < {expr} < {hi}"), true),
            (format!("{lo} < {expr} <= {lo}"), false),
            (format!("{expr} >= {hi}"), false),
        ] {
            let goal = Obligation::concluding(None, text.parse::<Statement>().unwrap().conclusion);
            assert_eq!(in_any_arithmetic(&game, &goal, &Proof::Compare), expected, "{text}");
        }
    }
    for text in ["1/(p - 3) < 9", "ln(q - p) < 9", "phi(9) < 9", "x < 9", "even(p)"] {
        let goal = Obligation::concluding(None, text.parse::<Statement>().unwrap().conclusion);
        assert!(!in_any_arithmetic(&game, &goal, &Proof::Compare), "{text}");
    }
}

/// The facts settle a comparison before any interval does, so the checker finds these goals false.
#[test]
fn a_goal_that_its_hypotheses_contradict_is_left_to_the_checker() {
    for statement in ["pi < 3 => pi > 3", "1 > 2 => 1 < 2"] {
        assert_eq!(verdict(&proved(statement, "compare".into())), "false", "{statement}");
    }
}

#[test]
fn a_root_is_not_clipped_to_its_domain() {
    let statement: Statement = "sqrt(x) < 2".parse().unwrap();
    for (lo, expected) in [("0", true), ("-1", false)] {
        let range = Bracket { lo: lo.parse().unwrap(), hi: 1.into() };
        let setting = [("x".parse().unwrap(), Value::Within(&range))];
        assert_eq!(
            in_any_arithmetic(&setting, &Obligation::new("root", &statement), &Proof::Compare),
            expected
        );
    }
}

#[test]
fn a_setting_is_accepted_only_if_a_point_meets_it() {
    let nothing = Obligation::concluding(None, Vec::new());
    for (name, lo, hi, expected) in [
        ("p", "1", "2", true),
        ("x", "-2", "-1", true),
        ("p", "2", "1", false),
        ("p", "0", "1", false),
        ("q", "-2", "-1", false),
    ] {
        let range = Bracket { lo: lo.parse().unwrap(), hi: hi.parse().unwrap() };
        let setting = [(name.parse().unwrap(), Value::Within(&range))];
        assert_eq!(
            in_any_arithmetic(&setting, &nothing, &Proof::Compare),
            expected,
            "{name} in [{lo}, {hi}]"
        );
    }
}

/// At (1, 2, 0.6) Alice's budgets are 0.6 and 1.2 − √1.64 < 0, so she has no move on turn 3.
#[test]
fn only_the_true_last_turn_is_accepted() {
    let game = setting(["1", "2", "0.6"].map(|value| value.parse().unwrap()));
    for (quantity, lo, hi, cuts) in [
        ("greedy", 3, 3, None),
        ("greedy", 0, 2, None),
        ("greedy", 4, 9, None),
        ("optimal", 3, 3, None),
        ("greedy", 3, 3, Some("1")),
    ] {
        let statement: Statement = format!("lo <= {quantity}.end <= hi").parse().unwrap();
        let goal = Obligation::new("end", &statement).bounded([lo, hi].map(Expr::from));
        let proof = Proof::Iterate { cuts: cuts.iter().map(|cut| cut.parse().unwrap()).collect() };
        let is_right = (quantity, lo, cuts) == ("greedy", 3, None);
        assert_eq!(in_any_arithmetic(&game, &goal, &proof), is_right, "{statement} for {lo}, {hi}");
    }
}

/// The pass over a whole `point`, with each part of the evidence swapped for each other proof.
#[test]
fn a_plain_point_needs_the_right_evidence() {
    use serde_json::json;
    let ending = |turn: &str| json!({"outcome": "bazza", "ends_at": {"lo": turn, "hi": turn}});
    let cite = |name| json!({"cite": {"theorem": name}});
    let honest = certificate(
        "point",
        json!({"p": "1", "q": "2", "lambda": "0.6", "mu": "1"}),
        json!({"optimal": ending("7"), "greedy": ending("3"), "fixed_points": "none",
               "signs": {"ends": "?", "middle": "?"}, "p_minus_q": "-"}),
        json!({"optimal": cite("bazza_wins"), "optimal.end": cite("greedy_bazza_ends"),
               "greedy": cite("greedy_bazza"), "greedy.end": {"iterate": {"cuts": []}},
               "roots": cite("no_roots_below"), "exponents": "compare"}),
    );
    assert_eq!(verdict(&honest), "ok");
    let evidence = honest["evidence"].as_object().unwrap();
    for (label, right) in evidence {
        for proof in evidence
            .values()
            .chain([&json!({"iterate": {"cuts": ["1"]}})])
            .filter(|proof| *proof != right)
        {
            let mut forged = honest.clone();
            forged["evidence"][label] = proof.clone();
            assert_ne!(verdict(&forged), "ok", "{label} by {proof}");
        }
    }
    for (pointer, value) in [
        ("/query/mu", "0.5"),
        ("/query/p", "-1"),
        ("/query/lambda", "0"),
        ("/claim/p_minus_q", "+"),
    ] {
        let mut forged = honest.clone();
        *forged.pointer_mut(pointer).unwrap() = json!(value);
        assert_ne!(verdict(&forged), "ok", "{pointer}");
    }
}

#[test]
fn the_fast_path_pays_in_mpfr() {
    let (game, arithmetic) = (setting([3.into(), 2.into(), 2.into()]), Mpfr::new(128));
    assert!(OnePass::of_setting(arithmetic, &game, &Work::limited(EFFORT, 5)).is_none());
    let work = Work::new(EFFORT);
    let mut pass = OnePass::of_setting(arithmetic, &game, &work).unwrap();
    let goal = Obligation::concluding(
        None,
        theorems::named("greedy_alice").unwrap().statement.conclusion.clone(),
    );
    assert!(pass.accepts(&goal, &Proof::cite("greedy_alice")));
    work.spend(u64::MAX);
    assert!(!pass.accepts(&goal, &Proof::cite("greedy_alice")));
}

/// Doubles see the first of these, and balls the second.
#[test]
fn no_tier_sees_more_than_the_checker_may() {
    for (bits, statement) in [(8, "sqrt(2) > 1.41421356"), (16, "sqrt(2) > 1.41421356237309504880")]
    {
        let file = proved(statement, "compare".into()).to_string();
        let Ok(Entry::Certificate(claim)) = read(&file) else { panic!("{file}") };
        assert!(super::accept(claim.clone(), EFFORT).is_ok());
        assert!(super::accept(claim, Effort { max_bits: Some(bits) }).is_err(), "{statement}");
    }
}

fn compiled(text: &str) -> Option<Program> {
    Program::of(&text.parse::<Statement>().unwrap().conclusion)
}

/// φ(1) is 2 in every game.
#[test]
fn an_instruction_waits_for_its_arguments() {
    let mpfr = Mpfr::new(64);
    for (text, expected) in [("phi(1) + 1 < 4", true), ("phi(1) + 1 < 3", false)] {
        let mut registers = Registers::new(mpfr, [1; 5].map(|n| mpfr.integer(n)));
        assert_eq!(registers.run(&compiled(text).unwrap(), None).is_some(), expected, "{text}");
    }
}

#[test]
fn a_program_drops_no_parity() {
    assert!(compiled("even(lo) and odd(hi)").is_some());
    assert!(compiled("even(lo) and odd(lo)").is_none());
}
