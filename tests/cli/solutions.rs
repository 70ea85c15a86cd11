//! What `ineko solve` finds.
//!
//! An answer in `tests/cases/solutions.tsv` lists the kinds of the stretches, with the edges between
//! them. An edge that has a kind of its own must be named exactly. The answers are model-written:
//! by algebra, or with mpmath at 60 digits.

use pxfm::f_pow;
use rug::Rational;
use serde_json::Value;

use crate::support::{certificate, check, ends, exact, ineko, project};

const LEMMA_3: &str = "p <= q, L <= lambda <= 1 => phi(lambda) >= 2*lambda";

fn kind(standing: &Value) -> &str {
    match standing["verdict"].as_str().unwrap() {
        "holds" if standing["vacuous"] == true => "vacuous",
        "fails" if standing["undefined"].is_string() => "undefined",
        verdict => verdict,
    }
}

fn pieces(certificate: &Value) -> &[Value] {
    certificate["claim"]["pieces"].as_array().unwrap()
}

fn is_edge(piece: &Value) -> bool {
    kind(piece) == "undecided" || piece["edge"].is_object()
}

/// Holds a region of one variable to a row of the table.
fn agrees(claim: &str, range: &str, digits: &str, answer: &str) {
    let found = certificate(&["solve", claim, "--for", range, "--digits", digits]);
    check(&found).expect(0);
    let x = range.split_once('=').unwrap().0;
    let mut found = pieces(&found).to_vec();
    found.dedup_by(|next, last| !is_edge(next) && !is_edge(last) && kind(next) == kind(last));
    let expected: Vec<_> = answer.split(" | ").collect();
    assert_eq!(found.len(), expected.len(), "{claim}: {found:#?}");

    for (piece, expected) in found.iter().zip(expected) {
        if expected.starts_with(char::is_alphabetic) {
            assert_eq!(kind(piece), expected, "{claim}: {piece}");
            continue;
        }
        let (edge, on) = expected.split_once(' ').unzip();
        let edge = exact(edge.unwrap_or(expected));
        let [lo, hi] = ends(&piece["box"][x]);
        assert!(is_edge(piece) && lo <= edge && edge <= hi, "{claim}: {piece}");
        let size = if edge == 0 { 1.into() } else { lo.clone().abs().max(hi.clone().abs()) };
        let allowed = size * exact(&format!("1e{}", 1 - digits.parse::<i32>().unwrap()));
        assert!(hi - lo <= allowed, "{claim}: {piece}");
        if let Some(on) = on {
            assert!(piece["edge"].is_object(), "{claim}: {piece}");
            assert_eq!(kind(&piece["edge"]["on"]), on, "{claim}: {piece}");
        }
    }
}

fn rows_agree(first: usize) {
    let table = std::fs::read_to_string(project("tests/cases/solutions.tsv")).unwrap();
    for row in table.lines().skip(1 + first).step_by(2) {
        let [claim, range, digits, answer] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not a row: {row}")
        };
        agrees(claim, range, digits, answer);
    }
}

#[test]
fn every_edge_is_found_in_even_rows() {
    rows_agree(0);
}

#[test]
fn every_edge_is_found_in_odd_rows() {
    rows_agree(1);
}

#[test]
fn a_counterexample_may_follow_the_point() {
    // No one y serves on the whole range.
    let found = certificate(&["solve", "x < y < x + 0.001 => y < 0", "--for", "x=1..2"]);
    let [piece] = pieces(&found) else { panic!("{found}") };
    assert_eq!(kind(piece), "fails");
    assert!(piece["counterexample"]["y"].as_str().unwrap().contains('x'));
}

#[test]
fn what_is_not_settled_is_an_undecided_piece() {
    // It fails for y^y = x, which no formula gives.
    let run = ineko(&["solve", "y^y = x => y < 1", "--for", "x=2..3", "--budget", "1", "--json"]);
    let found = run.expect(3).says("not settled").json();
    let [piece] = pieces(&found) else { panic!("{found}") };
    assert_eq!(kind(piece), "undecided");
}

#[test]
fn a_range_that_solve_has_found_is_proved() {
    let claim = "q = 2*p, 3 <= p <= 6.948, L <= lambda <= 1 => phi(lambda) >= 2*lambda";
    ineko(&["prove", claim, "--budget", "3"]).expect(0);
}

#[test]
fn the_threads_do_not_change_a_region() {
    let line = ["--for", "q=10..20", "--digits", "4"];
    let plane = ["--for", "p=2..6", "--for", "q=10..20", "--depth", "3"];
    for (claim, flags) in [(&format!("p = 4, {LEMMA_3}")[..], &line[..]), (LEMMA_3, &plane)] {
        let [one, three] = ["1", "3"]
            .map(|jobs| certificate(&[&["solve", claim, "--jobs", jobs], flags].concat()));
        assert_eq!(one, three);
    }
}

/// The area of the pieces with this verdict.
fn area(certificate: &Value, [x, y]: [&str; 2], verdict: &str) -> Rational {
    let width = |bracket: &Value| {
        let [lo, hi] = ends(bracket);
        hi - lo
    };
    let chosen = pieces(certificate).iter().filter(|piece| piece["verdict"] == verdict);
    chosen.map(|piece| width(&piece["box"][x]) * width(&piece["box"][y])).sum()
}

#[test]
fn a_paving_of_the_disc_brackets_pi_more_closely_with_depth() {
    let mut last = Rational::from(16);
    for depth in ["3", "5", "7"] {
        let window = ["--for", "x=-2..2", "--for", "y=-2..2", "--depth", depth];
        let found = certificate(&[&["solve", "x^2 + y^2 <= 1"], &window[..]].concat());
        let [inside, open] =
            ["holds", "undecided"].map(|verdict| area(&found, ["x", "y"], verdict));
        assert!(inside < exact("3.1415") && inside + &open > exact("3.1416"));
        assert!(open.clone() * 3 < last, "{open} after {last}");
        assert!(exact(found["claim"]["undecided_fraction"].as_str().unwrap()) * 16 >= open);
        last = open;
    }
}

/// The least value of φ(λ) − 2λ on a grid of λ from L to 1, in doubles.
fn margin_of_lemma_3(p: f64, q: f64) -> f64 {
    let threshold = f_pow(2.0, p / q - 1.0);
    let margin = |step: u32| {
        let lambda = threshold + (1.0 - threshold) * f64::from(step) / 2000.0;
        f_pow(lambda, p) + f_pow(2.0 - f_pow(lambda, q), p / q) - 2.0 * lambda
    };
    (0..=2000).map(margin).fold(f64::INFINITY, f64::min)
}

#[test]
fn the_paving_of_lemma_3_agrees_with_doubles() {
    let window = ["--for", "p=1..10", "--for", "q=1..30", "--depth", "5"];
    let found = certificate(&[&["solve", LEMMA_3], &window[..]].concat());
    assert!(exact(found["claim"]["undecided_fraction"].as_str().unwrap()) < exact("0.1"));
    let mut kinds = std::collections::BTreeSet::new();
    for piece in pieces(&found) {
        kinds.insert(kind(piece));
        let [ps, qs] = ["p", "q"].map(|x| ends(&piece["box"][x]).map(|end| end.to_f64()));
        for (p, q) in ps.into_iter().flat_map(|p| qs.map(|q| (p, q))) {
            match kind(piece) {
                "vacuous" => assert!(p > q, "{piece}"),
                "holds" if p > q => assert!(piece["example"].is_null(), "{piece}"),
                "holds" => assert!(margin_of_lemma_3(p, q) > -1e-12, "{piece}"),
                "fails" => assert!(p <= q && margin_of_lemma_3(p, q) < 0.0, "{piece}"),
                _ => {}
            }
        }
    }
    assert_eq!(Vec::from_iter(kinds), ["fails", "holds", "undecided", "vacuous"]);
}

#[test]
fn a_paving_says_when_its_budget_runs_out() {
    let window = ["--for", "x=2..3", "--for", "t=0..1", "--depth", "9", "--budget", "1"];
    let run = ineko(&[&["solve", "y^y = x + t => y < 1"], &window[..]].concat());
    run.expect(0).says("The budget ran out at depth");
}

#[test]
fn more_digits_than_the_checker_can_follow_are_refused() {
    ineko(&["solve", "x^x < 3", "--for", "x=1..3", "--digits", "1001"]).expect(2).says("1000");
}

#[test]
fn an_equation_with_no_closed_form_is_said_to_hold_in_its_bracket() {
    let run = ineko(&["solve", "x^3 - x - 1 = 0", "--for", "x=0..2"]).expect(0);
    run.says("[1.32471795724, 1.32471795725]").says("There the claim holds.");
}

#[test]
fn asking_for_too_many_digits_loses_none() {
    let claim = "q = 2*p, L <= lambda <= 1 => phi(lambda) >= 2*lambda";
    let run = ineko(&["solve", claim, "--for", "p=3..10", "--digits", "20"]);
    run.expect(3).says("[6.94883917148, 6.94883917149]");
    agrees("0 <= y <= 1 => x*y*(1 - y) <= 0.3", "x=0..4", "30", "holds | 1.2 holds | fails");
}
