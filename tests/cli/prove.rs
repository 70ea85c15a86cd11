//! `ineko prove`.

use serde_json::json;

use crate::support::{BINARY, Folder, certificate, check, ineko, project};

#[test]
fn a_proof_is_told_in_words_and_saved() {
    let (folder, claim) = (Folder::new(), "p <= q, lambda > 1 => optimal = alice");
    folder
        .ineko(&["prove", claim, "-o", "c.json", "-o", "c.csv"])
        .expect(0)
        .says("Proved")
        .says("optimal = Alice whenever λ > L");
    folder.ineko(&["check", "c.json"]).expect(0);
    let table = folder.read("c.csv");
    assert!(table.starts_with(&format!(
        "statement,verdict,counterexample,assumptions,warnings\n\"{claim}\",proved,,"
    )));
}

#[test]
fn a_refutation_gives_the_values_and_names_the_other_play() {
    let claim = "p = 1, q = 2, 0.85 < lambda < 0.99 => optimal = draw";
    ineko(&["prove", claim])
        .expect(1)
        .says("λ = 0.9")
        .says("0.70710678118")
        .says("true of greedy play");
    let saved = ineko(&["prove", claim, "--json"]).expect(1).json();
    assert_eq!(
        saved["claim"],
        json!({"verdict": "refuted", "counterexample": {"p": "1", "q": "2", "lambda": "0.9"}})
    );
    check(&saved).expect(0);
    ineko(&["prove", "p = 3, q = 2, lambda < 1.13 => greedy = bazza"])
        .expect(1)
        .says("true of optimal play");
}

#[test]
fn what_is_undefined_refutes_and_is_named() {
    ineko(&["prove", "x in [-2, -1] => sqrt(x) < 0"])
        .expect(1)
        .says("the square root of a negative number");
    ineko(&["prove", "p = 3, q = 2, lambda = 2 => s_minus >= 0"]).expect(1).says("is undefined");
    ineko(&["prove", "x > 0 => x < -1/2"]).expect(1).says("x < −1/2 is false.");
}

#[test]
fn slips_get_a_warning_or_a_hint() {
    ineko(&["prove", "lambda > 2, lambda < 1 => optimal = draw"])
        .expect(0)
        .says("Nothing meets the hypotheses");
    ineko(&["prove", "p <= q, lamda > 1 => optimal = alice"]).expect(1).says("Hint");
}

#[test]
fn warnings_stand_above_the_verdict_in_every_form() {
    for (claim, status, warning) in [
        ("L(3) > 1", 0, "is read as the product"),
        ("1 < p, q < 2 => L < 2", 1, "To give both bounds to each"),
        ("mu_1 = 2, p = 3, q = 2, lambda = 1.5 => optimal = alice", 0, "Nothing connects"),
        ("pq > 1 => p > 1", 1, "did you mean"),
        ("p > q, s_minus > 1 => 0 > 1", 0, "Nothing meets the hypotheses"),
        ("exp(x) + x = 2 => x < 1", 0, "may be vacuous"),
    ] {
        let folder = Folder::new();
        let printed = folder
            .ineko(&["prove", claim, "-o", "c.html", "-o", "c.tex", "-o", "c.csv"])
            .expect(status)
            .out;
        let statement = ["\\begin{proposition}", "\\begin{counterexample}"][status as usize];
        let pages = [(folder.read("c.html"), "Verdict"), (folder.read("c.tex"), statement)];
        for (report, verdict) in [(printed, "Verdict")].into_iter().chain(pages) {
            let report = report.split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(report.split_once(verdict).unwrap().0.contains(warning), "{report}");
        }
        assert!(folder.read("c.csv").contains(warning), "{claim}");
        assert!(ineko(&["prove", claim, "--json"]).err.contains(warning), "{claim}");
    }
    ineko(&["prove", "p = 3, q = 2, lambda = 1.2 => s_plus[1.2] > 1.5"])
        .expect(2)
        .says("ambiguous");
    ineko(&["certify", "3", "2", "L(3)"])
        .expect(0)
        .says("warning: in LAMBDA: `L(3)` is read as the product");
}

#[test]
fn every_form_states_the_assumptions_and_definitions() {
    let folder = Folder::new();
    let forms = ["-o", "c.html", "-o", "c.tex", "-o", "c.csv", "-o", "c.json"];
    folder
        .ineko(&[&["prove", "L > 1/2"][..], &forms].concat())
        .expect(0)
        .says("p and q are positive. Definitions r = p/q.");
    folder.ineko(&["check", "c.json"]).expect(0).says("p and q are positive").says("L = 2^(r − 1)");
    assert!(folder.read("c.csv").contains("p and q are positive. r = p/q. L = 2^(r − 1)."));
    for page in [folder.read("c.html"), folder.read("c.tex")] {
        assert!(page.contains("are positive") && page.contains("Definitions"), "{page}");
    }
    ineko(&["prove", "p in [0, 1] => p > 0"]).expect(0).says("p is positive");
    ineko(&["prove", "e > 2"]).expect(0).says("e is Euler's number");
    ineko(&["prove", "s_minus < s_plus => lambda != 1"])
        .expect(0)
        .says("Bazza's budget is μ = 1. A hypothesis holds only where all its parts are defined.")
        .says("φ(s) = s^p + (2 − s^q)^r")
        .says("the least and the greatest solution of φ(s) = 2λ");
    assert!(!ineko(&["prove", "x^2 >= 0"]).expect(0).out.contains("positive"));
}

#[test]
fn each_sentence_of_an_argument_has_its_hypotheses() {
    for (claim, said, not_said) in [
        // The derivative is 1/(1 + x) − 1/2, which changes its sign at 1.
        ("0 <= x <= 1 => ln(1+x) >= x/2", "For 0 < x < 1, its derivative is", "keeps one sign"),
        // Here it is 1/2 − exp(x), which changes its sign at −ln 2.
        (
            "x in [-0.5, 0] => exp(x) <= 1 + x/2",
            "For −0.5 < x < 0, its derivative is",
            "keeps one sign",
        ),
        (
            "p > q, lambda > L => greedy = alice",
            "greedy = Alice whenever λ > max(1, L)",
            "meets the hypotheses",
        ),
        (
            "p = 2, q = 1, 1 < lambda < 2 => s_minus = 1 - sqrt(lambda - 1)",
            "Suppose, for a contradiction, that s₋ < 1 − √(λ − 1).",
            "q = 1 < λ",
        ),
        ("a > b, c > 0 => a*c > b*c", "by algebra from a > b and c > 0", "from a > b."),
        ("1 < p and q < 2 => p > 0", "p > 1, q < 2 ⇒", "1 < p, q"),
        // Only the scaled game's λ is compared with L.
        ("lambda > mu^r*L => optimal = alice", "it is enough to show λ′ > L", "alice.budget"),
        ("p > 0", "p > 0, by assumption", "interval"),
        ("x > 1 => 1 <= x", "by hypothesis", "interval"),
        ("x + 1 > x", "by exact algebra", "interval"),
        ("exp(1) > 2", "by interval arithmetic", "algebra"),
    ] {
        let run = ineko(&["prove", claim]).expect(0).says(said);
        assert!(!run.out.contains(not_said), "{}", run.out);
    }
}

#[test]
fn an_argument_gives_its_reasons_and_no_filler() {
    for (claim, said, not_said) in [
        ("lambda != L => optimal.end >= 2", "whenever p ≥ q and λ < L", "We show that p > q"),
        ("not(p <= q) => p > q", "p > q, by hypothesis", "contradicts"),
        ("x in {1, 2, 3} => x > 0", "There is no other case, since x ∈ {1, 2, 3}.", "≠"),
        // The second case is proved without the points of the first.
        ("x > 2 or x > 1 => x^3 > 1", "If x ≤ 2 and x > 1,", "cannot"),
        (
            "optimal = alice => lambda > L",
            "since optimal = Alice, whereas λ < L would give optimal = Bazza and λ = L would give \
             optimal = draw",
            "Suppose",
        ),
        ("optimal in {alice, draw} <=> lambda >= L", "λ > L would give optimal = Alice", "known"),
        (
            "p = 1, q = 2, lambda >= 1.1 => greedy.end <= 10",
            "every game with p = 1, q = 2 and λ ≥ 1.1: in each of them a budget is negative by \
             turn 10",
            "following",
        ),
        ("p != q => s_plus(mu^r) = mu^(1/q)", "whenever p ≠ q.", "1 = 1"),
    ] {
        let run = ineko(&["prove", claim]).expect(0).says(said);
        assert!(!run.out.contains(not_said), "{}", run.out);
    }
}

#[test]
fn brackets_that_do_not_show_a_failure_give_way_to_the_comparison() {
    let run = ineko(&["prove", "p > q, 1 < lambda < L => s_minus > 1e-100"]).expect(1);
    assert!(!run.out.contains('∈'), "{}", run.out);
    run.says("is false: the proof shows that s₋ ≤ 1e-100 there.");
}

#[test]
fn an_earlier_claim_goes_by_its_name_on_every_page() {
    let folder = Folder::new();
    let claim = |name: &str, statement: &str| {
        format!("[[claim]]\nname = {name:?}\nstatement = {statement:?}\n")
    };
    let tangent = claim("The <tangent>", "x >= 0 => exp(x) >= 1 + x");
    let doubled = claim("Doubled", "y >= 0 => exp(2*y) >= 1 + 2*y");
    let steps = claim("Steps", "q < p <= 2*q => L <= r");
    folder.write("a.toml", format!("title = \"A\"\n{tangent}{doubled}{steps}"));
    let mut audit = folder.ineko(&["audit", "a.toml", "--json"]).expect(0).json();
    audit["format"] = json!("ineko/2");
    audit["evidence"]["claim.2"] = json!({"cite": {"theorem": "claim.1", "with": {"x": "2*y"}}});
    folder.write("a.json", audit.to_string());
    folder.ineko(&["check", "a.json", "-o", "a.html", "-o", "a.tex"]).expect(0);
    let (page, paper) = (folder.read("a.html"), folder.read("a.tex"));
    assert!(page.contains("by <strong>The &lt;tangent&gt;</strong> with"), "{page}");
    assert!(page.contains("<li>Put ") && paper.contains("\\item Put "), "{page}{paper}");
    assert!(!page.contains("claim.1") && !paper.contains("claim.1"));
}

/// Each of these takes unbounded time or memory if some part of the search is not paid for.
#[test]
fn the_budget_binds_whatever_the_claim() {
    let list = |count: u32, item: &dyn Fn(u32) -> String, separator| {
        Vec::from_iter((1..=count).map(item)).join(separator)
    };
    let nested = |depth: usize, before: &str, x: &str, after: &str| {
        before.repeat(depth) + x + &after.repeat(depth)
    };
    let folder = Folder::new();
    for claim in [
        format!("x > 0 => min({}) <= 1 + x", list(24, &|k| format!("x^{k}"), ", ")),
        format!("{} => x1 < x4901", list(4900, &|k| format!("x{k} < x{}", k + 1), ", ")),
        format!("p = 1, q = 0.5, s in [0, 1] => {} >= 2", nested(22, "phi(", "s", ")")),
        format!("x > {} => exp(x) > 1 + x + x^2/2", nested(100, "phi(", "s", ")")),
        format!(
            "{}, x1 > 0 => x61 >= x1 + x1^2",
            list(60, &|k| format!("x{} = x{k}*x{k} + x{k}", k + 1), ", ")
        ),
        format!("x > 0, y > 0 => {} >= x*y/(1 + y)", nested(40, "(2*x*y)^(", "x", ")")),
        format!("x in [0, 1] => {} >= 1 - 6*x", list(400, &|k| format!("(1 - x/{})", k + 1), "*")),
        list(1500, &|k| format!("x{k}^2 + 1 >= 2*x{k}"), " and "),
    ] {
        folder.write("c.toml", format!("[[claim]]\nname = 'c'\nstatement = '{claim}'\n"));
        // The limit on processor time is far from what is needed. It only turns a hang into a failure.
        let capped = "ulimit -v 1048576 && ulimit -t 120 && exec \"$0\" audit c.toml --budget 1 --jobs 2 -o c.html";
        let status = folder.run("bash", &["-c", capped, BINARY]).status;
        assert!(status == 0 || status == 3, "{claim:.60} ends with {status}");
    }
}

#[test]
fn what_is_undecided_names_the_flag() {
    let close = "sqrt(2) < sqrt(2 + 1e-80)";
    ineko(&["prove", close, "--max-bits", "128"]).expect(3).says("--max-bits");
    ineko(&["prove", close]).expect(0);
    let nested =
        format!("p = 1, q = 0.5, s in [0, 1] => {}s{} >= 2", "phi(".repeat(22), ")".repeat(22));
    let run = ineko(&["prove", &nested, "--budget", "1"]).expect(3).says("with each φ written out");
    assert!(!run.out.contains("--budget"), "no budget helps: {}", run.out);
}

#[test]
fn what_is_undecided_comes_with_the_goal_that_is_left_and_with_what_could_help() {
    let undecided =
        |claim: &str| ineko(&["prove", claim, "--budget", "1"]).expect(3).says("Not certified");
    // It is 1 + y^x·(1 + o(1)) as x goes to 0, so no subdivision ends.
    let run = undecided("x > 0, y > 0, 0 < z < 1 => x + 1 > 0 and x^y + y^x > z");
    let run = run.says("It remains to show x^y + y^x ≥ 1.").says("near x =").says("--have");
    assert!(!run.out.contains("--budget"), "{}", run.out);
    // The first five terms are at least 5, and are just that on the diagonal.
    let ranges = "a in [1, 2], b in [1, 2], c in [1, 2], d in [1, 2], f in [1, 2]";
    undecided(&format!("{ranges} => a/b + b/c + c/d + d/f + f/a + (a - d)^2*exp(b) > 4.9999"))
        .says("about 0.0001")
        .says("--budget 4");
    undecided("x in [0, 1] => exp(x) + x != 2").says("0.442854401").says("both signs");
}

#[test]
fn the_certificate_does_not_depend_on_the_threads() {
    let claim = "x in [0, 2], y in [0, 2] => exp(x*y) - x - y + x^2 > -1.01";
    let [one, two] =
        ["1", "2"].map(|jobs| ineko(&["prove", claim, "--json", "--jobs", jobs]).expect(0).out);
    assert!(one.contains("split"));
    assert_eq!(one, two);
}

#[test]
fn evidence_does_not_carry_over_to_a_false_claim() {
    let mut saved = certificate(&["prove", "x in [-1, 1] => 1 + x <= exp(x)"]);
    saved["query"]["statement"] = "x in [-1, 1] => 1 + x < exp(x)".into();
    check(&saved).expect(1);
}

#[test]
fn bad_input_is_refused_before_any_work() {
    ineko(&["prove", "p <= => optimal = alice"]).expect(2).says("in CLAIM");
    ineko(&["prove", "1 < 2", "--budget", "0"]).expect(2);
    Folder::new().ineko(&["prove", "1 < 2", "-o", "x.svg"]).expect(2).says("no such form");
}

#[test]
fn the_page_on_the_paper_has_the_right_verdicts() {
    let page = std::fs::read_to_string(project("docs/paper.md")).unwrap();
    let (_, tables) = page.split_once("## What stands").unwrap();
    let rows: Vec<Vec<_>> = tables
        .lines()
        .filter(|row| row.starts_with('|'))
        .map(|row| row.split('`').skip(1).step_by(2).collect())
        .collect();
    assert!(rows.len() > 20);
    for claims in rows {
        // The last claim of a row is proved, and one before it is refuted.
        for (claim, status) in claims.iter().rev().zip(0..) {
            ineko(&["prove", claim]).expect(status);
        }
    }
}
