//! `-o result.v` and `ineko check --coq`. These tests need Coq and CoqInterval.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use rayon::prelude::*;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{BINARY, Folder, Run, certificate, ineko, points, project};

mod general;
mod region;
mod second_format;
mod value;
mod window;

const CACHE: &str = env!("CARGO_TARGET_TMPDIR");

fn lines(certificates: &[Value]) -> String {
    certificates.iter().map(|certificate| format!("{certificate}\n")).collect()
}

fn with_coq(certificates: &[Value]) -> Run {
    let mut command = Command::new(BINARY);
    Run::of(
        command.args(["check", "--coq", "-"]).env("XDG_CACHE_HOME", CACHE),
        lines(certificates).as_bytes(),
    )
}

/// The first round trip, which builds the library for the other tests.
static FIRST: LazyLock<Run> =
    LazyLock::new(|| with_coq(&[certificate(&["certify", "1", "2", "0.9"])]).expect(0));

/// The folder of the compiled library.
pub fn library() -> PathBuf {
    let folder = FIRST
        .out
        .lines()
        .find_map(|line| line.strip_prefix("The definitions are in ")?.strip_suffix(':'));
    folder.unwrap().into()
}

fn coqc(text: &str) -> Run {
    let folder = Folder::new();
    folder.write("Test.v", text);
    folder.run("coqc", &["-R", library().to_str().unwrap(), "Ineko", "Test.v"])
}

/// The `.v` form without its list of assumptions, which takes longer than most proofs.
fn source(certificates: &[Value]) -> String {
    let folder = Folder::new();
    folder.write("c.jsonl", lines(certificates));
    folder.ineko(&["check", "c.jsonl", "-o", "c.v"]).expect(0);
    folder.read("c.v").replace("Print Assumptions everything.", "")
}

/// Asserts that Coq proves every obligation, and returns the file.
#[track_caller]
fn covered_whole(certificates: &[Value]) -> String {
    let text = source(certificates);
    assert_eq!(text.lines().find(|line| line.contains("NOT COVERED")), None);
    assert!(text.matches("\nTheorem ").count() >= certificates.len());
    coqc(&text).expect(0);
    text
}

fn results(commands: &[&str]) -> Vec<Value> {
    commands.iter().map(|command| certificate(&command.split(' ').collect::<Vec<_>>())).collect()
}

/// The certificate of a command that proves or refutes.
fn verdict(command: &str, argument: &str) -> Value {
    let run = ineko(&[command, "--json", "--", argument]);
    assert!([0, 1].contains(&run.status), "{argument}: {run:?}");
    run.json()
}

fn claim(statement: &str, proof: Value) -> Value {
    json!({"format": "ineko/2", "kind": "claim", "query": {"statement": statement},
           "claim": {"verdict": "proved"}, "evidence": {"claim": proof}})
}

#[test]
fn a_point_becomes_a_theorem_about_the_game() {
    let hash =
        format!("{:x}", Sha256::digest(std::fs::read(project("proofs/coq/Rules.v")).unwrap()));
    for words in [
        "let lambda := 0.9 in wins p q lambda Alice.",
        "lo <= the (s_minus p q lambda) <= hi",
        "classic",
        &hash,
    ] {
        assert!(FIRST.out.contains(words), "no {words:?} in {}", FIRST.out);
    }
    assert!(library().starts_with(Path::new(CACHE)));
}

#[test]
fn every_row_and_statement_is_proved_from_the_standard_assumptions() {
    let table = std::fs::read_to_string(project("proofs/theorems.txt")).unwrap();
    let rows = table
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| Some(line.split_once(": ")?.0));
    let statements = [
        "strategies_exist",
        "optimal_outcome",
        "winning_strategies",
        "optimal_last_turn",
        "greedy_outcome",
        "phi_shape",
    ];
    let general = include_str!("../../proofs/coq/GeneralStatements.v").lines();
    let general =
        general.filter_map(|line| line.strip_prefix("Definition ")?.split_once(" : Prop :="));
    let statements: Vec<_> = statements.into_iter().chain(general.map(|found| found.0)).collect();
    assert_eq!(statements.len(), 19);

    let mut text = String::from(
        "From Ineko Require Import Statements Budgets Optimal Phi Greedy Scaling.
         From Ineko Require Import GeneralStatements GeneralPlays GeneralOptimal GeneralGreedy.
         From Ineko Require Import GeneralTrap GeneralLine GeneralScaling.
         From Ineko Require Import Table Theorems GeneralTable GeneralTheorems.
         Definition everything := let t := wins_scale in let t := mu_scales_away in\n",
    );
    text.extend(rows.map(|name| format!("let t : {name}_statement := {name} in\n")));
    text.extend(statements.iter().map(|name| format!("let t : {name} := {name}_holds in\n")));
    let listing = coqc(&(text + "I.\nPrint Assumptions everything.\n")).expect(0).out;
    let mut names: Vec<_> = listing
        .lines()
        .skip(1)
        .filter_map(|line| line.split(' ').next()?.rsplit('.').next())
        .collect();
    names.retain(|name| !name.is_empty());
    names.sort_unstable();
    assert_eq!(
        names,
        ["classic", "functional_extensionality_dep", "sig_forall_dec", "sig_not_dec"]
    );
}

#[test]
fn every_sample_point_is_covered_whole() {
    let rows = points();
    let all: Vec<_> = rows
        .iter()
        .map(|row| certificate(&["certify", &row["p"], &row["q"], &row["lambda"]]))
        .collect();
    covered_whole(&all);
}

#[test]
fn exact_roots_tiny_roots_and_many_digits_are_covered() {
    covered_whole(&results(&[
        "certify 1 2 0.8",
        "certify 0.01 5 L+1e-30",
        "certify pi e L",
        "certify 3 2 1.2 --digits 40",
        "certify 3 2 4 --mu 2",
    ]));
}

#[test]
fn orbits_are_covered() {
    let text = covered_whole(&results(&[
        "orbit 1 2 0.9",
        "orbit 1 2 1/sqrt(2)",
        "orbit 1 2 sqrt(2/5)",
        "orbit 3 2 1.2 --start 0.3 --digits 40",
        "orbit 1 1 1 --start 0.3",
    ]));
    assert!(text.contains("the (orbit_move p q lambda start 20)"));
}

#[test]
fn boundaries_and_a_map_are_covered() {
    covered_whole(&results(&[
        "boundary 3 2",
        "boundary 1 2 --mu 2",
        "boundary _ 2 --lambda 1.2",
        "boundary 3 _ --lambda 0.9 --mu 0.75",
        "map --depth 4",
    ]));
}

#[test]
fn short_games_are_covered() {
    let text = covered_whole(&results(&[
        "play 1 2 0.9",
        "play 1 2 0.9 --moves max,0.9,max,0.9",
        "play 1 2 sqrt(2/5) --alice greedy --bazza greedy",
        "play 3 2 1.2",
        "play 3 2 L --alice greedy --bazza greedy --turns 20",
    ]));
    assert!(text.contains("goes p q lambda") && text.contains("Exactly 0.9"));
}

#[test]
fn the_shipped_audits_are_covered() {
    covered_whole(
        &["data/paper.toml", "data/corrected.toml"]
            .map(|file| verdict("audit", project(file).to_str().unwrap())),
    );
}

#[test]
fn every_sample_claim_is_covered() {
    let rows = include_str!("../cases/claims.tsv").lines().skip(1);
    covered_whole(
        &rows.map(|row| verdict("prove", row.split('\t').nth(1).unwrap())).collect::<Vec<_>>(),
    );
}

#[test]
fn every_sample_lemma_is_covered() {
    let rows = include_str!("../cases/lemmas.tsv").lines();
    let lemmas: Vec<_> = rows.filter_map(|row| row.strip_prefix("proved\t")).collect();
    assert!(lemmas.len() >= 40);
    covered_whole(&lemmas.par_iter().map(|lemma| verdict("prove", lemma)).collect::<Vec<_>>());
}

#[test]
fn claims_that_lean_on_domains_signs_and_contradictions_are_covered() {
    let equations: Vec<_> = (0..65).map(|index| format!("x{index} = {index}")).collect();
    let claims = [
        "lambda != L => optimal != draw",
        "s_minus < s_plus => lambda != 1",
        "p = 1, q = 2, lambda = 2, s_plus > 0 => s_plus < 0",
        "x/x < y - y => 0 > 1",
        "x != 0 => 2*x != 0",
        "x != 0 => cbrt(x) != 0",
        "x != 0, y != 0 => 1/x + 1/y = (x + y)/(x*y)",
        "x*y > 0 => ln((x*y)^1.5) = 1.5*ln(x*y)",
        "y - x > 0 => (y - x)^x = exp(x*ln(y - x))",
        "x >= -1, n >= 1 => (1 + x)^n >= 1 + n*x",
        "a > 1, x >= 0, y >= 0 => (x + y)^a >= x^a + y^a",
        "1 <= n <= 1000000 => ln(1 + 1/n) < 1/n",
        "r >= 2 => L >= r",
        "x > 1 => x^100 > 1.001^x - 2",
        &format!("{} => x64 > x1", equations.join(", ")),
    ];
    covered_whole(&claims.map(|claim| verdict("prove", claim)));
}

#[test]
fn the_three_checkers_accept_random_claims() {
    LazyLock::force(&FIRST);
    let mut command = Command::new("python3");
    command
        .arg("-B")
        .arg(project("scripts/compare_checkers.py"))
        .args([BINARY, "54"])
        .env("XDG_CACHE_HOME", CACHE);
    let run = Run::of(&mut command, b"").expect(0).says("verify.py accepts").says("Coq accepts");
    assert!(!run.out.contains(" 0 proved") && !run.out.contains(" 0 refuted"), "{}", run.out);
}

/// Each of these equations holds for some signs of its variables, and fails for others.
#[test]
fn no_case_of_a_sign_is_skipped() {
    for equation in ["abs(x*y) = x*abs(y)", "sqrt(x^2*y^2) = x*abs(y)"] {
        let text = covered_whole(&[claim(&format!("x > 0 => {equation}"), json!("compare"))]);
        let weakened =
            text.replace("x > 0", "x <> 0").replace("(Var 4) Greater", "(Var 4) Unequal");
        coqc(&weakened).expect(1).says("\"true = true\"");
    }
}

/// `count` comparisons of x with 1, 2, 3, …, with `joint` between them.
fn comparisons(count: usize, relation: &str, joint: &str) -> String {
    (1..=count).map(|bound| format!("x {relation} {bound}")).collect::<Vec<_>>().join(joint)
}

#[test]
fn long_statements_fit_on_the_default_stack() {
    let mut long = results(&["orbit 1 2 0.9 --steps 150", "orbit 1 2 1.001 --steps 150"]);
    long.push(claim(&format!("{} => x > 0", comparisons(3990, ">", ", ")), json!("compare")));
    long.push(claim(&format!("x < 0 => {}", comparisons(4900, "<", " and ")), json!("compare")));
    let text = covered_whole(&long);
    assert!(text.contains("the (orbit_move p q lambda start 150)") && text.contains("x < 4900"));
}

#[test]
fn a_false_atom_in_a_long_conclusion_fails() {
    let text =
        source(&[claim(&format!("x < 0 => {}", comparisons(250, "<", " and ")), json!("compare"))]);
    let changed =
        text.replace("x < 201", "x > 201").replace("Less (Number 201 ", "Greater (Number 201 ");
    coqc(&changed).expect(1).says("\"true = true\"");
}

/// Coq takes minutes on this orbit, so only the shape is tested: each `/\` or `;` in a row is a level of its stack.
#[test]
fn the_longest_orbit_is_written_in_short_runs() {
    let text = source(&results(&["orbit 1 2 0.9 --steps 10000"]));
    assert!(text.contains("(orbit_move p q lambda start 10000)") && !text.contains("NOT COVERED"));
    let mut runs = vec![0];
    for character in text.chars() {
        match character {
            '(' | '[' => runs.push(0),
            ')' | ']' => drop(runs.pop()),
            '\\' | ';' => *runs.last_mut().unwrap() += 1,
            _ => {}
        }
        assert!(runs.iter().sum::<usize>() < 1000);
    }
}

#[test]
fn what_is_past_a_limit_is_named() {
    let variables: Vec<_> = (0..500).map(|index| format!("x{index} > 0")).collect();
    let compared = |statement: String| claim(&statement, json!("compare"));
    for (certificate, reason) in [
        (results(&["orbit 1 2 0.9 --steps 10001"]).remove(0), "at most 20000 turns"),
        (compared(format!("{} => x > 0", comparisons(4000, ">", ", "))), "at most 4000 hypotheses"),
        (compared(format!("{} => x0 > 0", variables.join(", "))), "at most 500 variables"),
        (compared(format!("0.{} < 1", "7".repeat(2001))), "at most 2000 digits"),
    ] {
        let text = source(&[certificate]);
        assert!(
            text.lines().any(|line| line.contains("NOT COVERED") && line.contains(reason)),
            "{reason}"
        );
    }
}

#[test]
fn each_sort_of_tie_is_seen() {
    let ties = [
        "sqrt(2 + sqrt(3)) = (sqrt(6) + sqrt(2))/2",
        "cbrt(7 - 5*sqrt(2)) = 1 - sqrt(2)",
        "p = ln(9), q = ln(4) => L = 1.5",
        "p = 1e60, q = 3 => 2^(p/q) + 1 = 2*L + 1",
        "x <= 0 => sqrt(x^2) = -x",
        "x < 0, y < 0 => ln(x*y) = ln(-x) + ln(-y)",
    ];
    covered_whole(&ties.map(|tie| claim(tie, json!("compare"))));
}

#[test]
fn what_coq_does_not_prove_is_named_and_not_printed() {
    LazyLock::force(&FIRST);
    let run = with_coq(&[certificate(&["certify", "1", "2", "1+1e-12"])])
        .expect(3)
        .says("NOT COVERED: the answer for p = 1, q = 2, lambda = 1 + 1e-12. Left out: the last turn of greedy play:")
        .says("greedy_wins p q lambda Alice");
    assert!(!run.out.contains("greedy_end"), "{}", run.out);
    assert!(
        run.out.ends_with("\nIn all: 0 proved, 0 refuted, 0 undecided, 1 not covered.\n"),
        "{}",
        run.out
    );
}

#[test]
fn a_changed_verdict_fails_in_coq() {
    let text = source(&results(&["certify 3 2 1.2"]));
    coqc(&text).expect(0);
    for (honest, changed) in [
        ("wins p q lambda Bazza", "wins p q lambda Alice"),
        ("greedy_drawn p q lambda", "greedy_wins p q lambda Alice"),
        ("let hi := 13", "let hi := 11"),
    ] {
        assert!(text.contains(honest), "{honest}");
        coqc(&text.replace(honest, changed)).expect(1);
    }
    // The same lie in the statement and in its data.
    coqc(
        &text.replace("let hi := 13", "let hi := 11").replace("(Number 13 1 0)", "(Number 11 1 0)"),
    )
    .expect(1);
}

#[test]
fn each_step_is_followed_and_rejects_a_near_miss() {
    let slope = json!({"monotone": {"anchor": "0 <= x", "derivative": "exp(x) - 1", "slope": "compare", "start": "compare"}});
    let cases = [
        (
            claim("0 <= x <= 0.5 => 2*x <= 1", json!("compare")),
            ("0.5", "0.6"),
            ("(Number 5 10 0)", "(Number 6 10 0)"),
        ),
        (
            claim("0 <= x <= 7 => 1 + x <= exp(x)", slope),
            ("1 + x <=", "1 + x <"),
            ("(Var 4)) AtMost (Apply", "(Var 4)) Less (Apply"),
        ),
        (
            claim("0.4 <= x <= 0.6 => x*(1 - x) < 0.28", json!({"mean_value": {"x": "0.5"}})),
            ("0.28", "0.25"),
            ("(Number 28 100 0)", "(Number 25 100 0)"),
        ),
        (
            claim("x < y => 3*x < 3*y", json!({"combine": [{"fact": "x < y", "times": "3"}]})),
            ("x < y", "x <= y"),
            ("(Var 4) Less (Var 5)", "(Var 4) AtMost (Var 5)"),
        ),
    ];
    covered_whole(&cases.clone().map(|case| case.0));
    for (certificate, stated, data) in cases {
        let text = source(&[certificate]);
        coqc(&text.replace(stated.0, stated.1).replace(data.0, data.1))
            .expect(1)
            .says("\"true = true\"");
    }
}

#[test]
fn domains_are_stated_and_variables_stay_variables() {
    let text = covered_whole(&[claim(
        "forall > 0, Qed > 0, wins > 0 => sqrt(forall)/Qed + ln(1 + wins) > 0",
        json!("compare"),
    )]);
    for words in
        ["Qed_ forall_ wins_ : R", "0 <= forall_ /\\", "Qed_ <> 0 /\\", "0 < 1 + wins_ /\\"]
    {
        assert!(text.contains(words), "no {words:?} in {text}");
    }
}

#[test]
fn without_coq_it_says_how_to_get_it() {
    let (empty, point) = (Folder::new(), certificate(&["certify", "1", "2", "0.9"]).to_string());
    Run::of(
        Command::new(BINARY).args(["check", "--coq", "-"]).env("PATH", empty.path("")),
        point.as_bytes(),
    )
    .expect(2)
    .says("apt install coq libcoq-interval");
}
