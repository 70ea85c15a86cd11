//! `ineko boundary`.

use rug::Rational;
use rug::ops::Pow;
use serde_json::{Value, json};

use crate::support::{Folder, certificate, check, ends, ineko};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn the_open_case_has_its_thresholds_and_corrects_the_paper() {
    ineko(&words("boundary 3 2"))
        .expect(0)
        .says("Bazza wins for λ < √2. Draw at λ = √2. Alice wins for λ > √2.")
        .says("Bazza wins for λ < 1. Draw for 1 ≤ λ ≤ √2. Alice wins for λ > √2.")
        .says("near 1.131 and an upper one near 1.100, for p = 3, q = 2 and μ = 1. Both are wrong");
}

#[test]
fn brackets_hold_the_threshold_to_the_digits_asked_for() {
    for digits in [1, 12, 300] {
        let made = certificate(&words(&format!("boundary 5 3 --digits {digits}")));
        let [lo, hi] = ends(&made["claim"]["optimal"]["threshold"]);
        assert!(lo.clone().pow(3) < 4 && hi.clone().pow(3) > 4);
        assert!((hi.clone() - lo) * Rational::from(10).pow(digits - 1) <= hi);
        check(&made).expect(0);
    }
}

#[test]
fn solving_for_an_exponent_names_every_edge() {
    let made = certificate(&words("boundary _ 2 --lambda 1.2"));
    assert_eq!(made["query"], json!({"solve_for": "p", "q": "2", "lambda": "1.2", "mu": "1"}));
    assert_eq!(made["claim"]["greedy"]["lower"], Value::Null);
    check(&made).expect(0).says("Alice wins for p <").says("There is no lower threshold");
    ineko(&words("boundary _ 1 --lambda 9/16 --mu 3/4"))
        .expect(0)
        .says("Bazza's region ends at p = 2.");
    ineko(&words("boundary _ 2 --lambda 0.4"))
        .expect(0)
        .says("Bazza wins for every p. There is no threshold.");
}

#[test]
fn a_false_closed_form_is_invalid() {
    let mut made = certificate(&words("boundary 3 2"));
    made["claim"]["optimal"]["threshold"]["exact"] = json!("1.414213562373");
    check(&made).expect(1).says("INVALID");
}

#[test]
fn a_range_gives_one_certificate_a_row() {
    let folder = Folder::new();
    let saved = "-o t.csv -o t.tex -o t.jsonl -o t.svg";
    folder
        .ineko(&words(&format!("boundary 2..10 2 --step 0.5 {saved}")))
        .expect(0)
        .says("2^(15/4)");
    let table = folder.read("t.csv");
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!((rows.len(), rows[0][5]), (18, "optimal_exact"));
    assert_eq!([rows[3][0], rows[3][5], rows[17][0], rows[17][5]], ["3", "sqrt(2)", "10", "16"]);
    assert!(
        folder.read("t.tex").contains(r"\sqrt{2}") && folder.read("t.svg").contains("Greedy play")
    );
    folder.ineko(&words("check t.jsonl")).expect(0).says("17 valid");
}

#[test]
fn steps_are_exact() {
    for (arguments, key, expected) in [
        ("0.1..0.3 2 --step 0.1", "p", vec!["0.1", "0.2", "0.3"]),
        ("1 1..2 --step 1/3", "q", vec!["1", "4/3", "5/3", "2"]),
        ("1..2 1 --step 0.4", "p", vec!["1", "1.4", "1.8"]),
        ("1..2 1 --step 5", "p", vec!["1"]),
        ("sqrt(2)..sqrt(18) 1 --step sqrt(2)", "p", vec!["sqrt(2)", "2*sqrt(2)", "3*sqrt(2)"]),
        ("_ 2 --lambda 1..2 --step 0.5", "lambda", vec!["1", "1.5", "2"]),
        ("2..10 2", "p", vec!["2", "3", "4", "5", "6", "7", "8", "9", "10"]),
    ] {
        let run = ineko(&words(&format!("boundary {arguments} --json"))).expect(0);
        let found = run
            .out
            .lines()
            .map(|row| serde_json::from_str::<Value>(row).unwrap()["query"][key].clone());
        assert_eq!(found.collect::<Vec<_>>(), expected, "{arguments}");
    }
}

#[test]
fn the_picture_marks_the_guesses_only_where_they_were_made() {
    let folder = Folder::new();
    for (arguments, marked) in
        [("3 2", true), ("3 2 --mu 2", false), ("1 2", false), ("_ 2 --lambda 1.2", false)]
    {
        folder.ineko(&words(&format!("boundary {arguments} -o plot.svg"))).expect(0);
        let picture = folder.read("plot.svg");
        assert!(picture.contains("last turn") && !picture.contains("NaN"));
        assert_eq!(picture.contains("guesses"), marked, "{arguments}");
    }
}

#[test]
fn what_precision_cannot_settle_is_undecided() {
    let run =
        ineko(&words("boundary 1+exp(-200) 1 --max-bits 128 --json")).expect(3).says("--max-bits");
    assert_eq!(run.json()["claim"]["greedy"], "undecided");
    check(&run.json()).expect(0);
}

#[test]
fn bad_input_is_named() {
    for (arguments, message) in [
        ("0 2", "p must be positive"),
        ("10..2 2", "the range of P is reversed: write 2..10"),
        ("2 3..3", "the range of Q is empty"),
        ("0..2 2", "p must be positive"),
        ("1..2 1..2", "only one parameter may be a range"),
        ("1..2 2 --step 0", "--step must be positive"),
        ("1..2 2 --step 1e-9", "limit of 10000 rows"),
        ("1..2 2 --step 0.001 --digits 100000", "past the limit"),
        ("1..2 2 -o table.json", ".jsonl"),
        ("3 2 --step 1", "--step needs a range"),
        ("_ 2", "add --lambda"),
        ("_ _ --lambda 1", "only one of P and Q"),
        ("3 2 --lambda 1", "nothing is left to solve for"),
        ("_ 2 --lambda -1", "lambda must be positive"),
        ("3 2 --mu 0", "mu must be positive"),
    ] {
        ineko(&words(&format!("boundary {arguments}"))).expect(2).says(message);
    }
}
