//! Claims with `game.alpha`, `game.beta` and `game.first`, in `prove`, `audit` and `solve`.

use serde_json::json;

use crate::support::{Folder, check, ineko, project};

const QUADRATIC: &str = "p = 1, q = 2, game.alpha = 2, game.beta = 2";

/// The words of a report, without its line breaks.
fn flat(report: &str) -> String {
    report.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn said(arguments: &[&str], status: i32) -> String {
    flat(&ineko(arguments).expect(status).out)
}

#[track_caller]
fn assert_has(report: &str, wanted: &[&str]) {
    for words in wanted {
        assert!(report.contains(words), "no {words:?} in: {report}");
    }
    for words in ["general.", "first = 1", "first = 2", "first player =", "φ", "too long to print"]
    {
        assert!(!report.contains(words), "{words:?} in: {report}");
    }
}

/// The verdicts follow from `budgets.csv` and `thresholds.csv` by monotonicity, or from the theorem
/// on the balanced line.
#[test]
fn each_sample_claim_gets_its_verdict_in_the_readers_words() {
    let folder = Folder::new();
    for row in include_str!("../cases/general-claims.tsv").lines().skip(1) {
        let (verdict, claim) = row.split_once('\t').unwrap();
        let status = i32::from(verdict == "refuted");
        let run = folder.ineko(&["prove", claim, "-o", "claim.json"]).expect(status);
        assert_has(&flat(&run.out), &["Alice's cap on turn n is λn^α"]);
        assert!(!run.out.contains("vacuous"), "{}", run.out);
        folder.ineko(&["check", "claim.json"]).expect(0);
    }
}

#[test]
fn the_shipped_audit_shows_which_claims_stand() {
    const FALSE: [&str; 5] = [
        "Greedy play is optimal",
        "Greedy play is optimal, for quadratic caps",
        "Unequal growth leaves no draws",
        "That power law at g = 8",
        "A power law for the greedy threshold",
    ];
    let file = project("data/budgets.toml");
    let saved = ineko(&["audit", file.to_str().unwrap(), "--json"]).expect(1).json();
    let claims = saved["claim"]["claims"].as_array().unwrap();
    assert_eq!(claims.len(), 16);
    for claim in claims {
        let is_false = FALSE.contains(&claim["name"].as_str().unwrap());
        assert_eq!(claim["verdict"], if is_false { "refuted" } else { "proved" }, "{claim}");
    }
    check(&saved).expect(0);
}

#[test]
fn a_report_names_the_rules_that_the_claim_leaves_out() {
    let report = said(&["prove", "game.first = bazza, lambda > L => optimal = alice"], 0);
    assert_has(&report, &["Bazza starts, λ > L ⇒ optimal = Alice", "Here α = 1 and β = 1."]);
    let report = said(&["prove", "game.beta > -1"], 0);
    assert_has(&report, &["Here α = 1, β ≥ 0 and Alice starts."]);
}

#[test]
fn a_counterexample_says_who_starts_and_how_the_game_ends_in_every_form() {
    let folder = Folder::new();
    let claim = "p = 1, q = 2, game.first != alice, lambda = 0.9 => optimal.end = 6";
    let run = folder.ineko(&["prove", claim, "-o", "c.html", "-o", "c.tex", "-o", "c.csv"]);
    let ending = "Alice wins: Bazza has no move on turn";
    assert_has(&flat(&run.expect(1).out), &["Bazza starts", &format!("{ending} 7.")]);
    for page in ["c.html", "c.tex"] {
        let page = flat(&folder.read(page));
        assert_has(&page, &["Bazza starts", ending]);
        assert!(!page.contains("On an odd turn"));
    }
    assert_has(&folder.read("c.csv"), &["game.first = bazza"]);

    let reply = ineko::ProveCommand::new(claim).run(&ineko::Monitor::default()).unwrap();
    assert!(reply.result.counterexample.unwrap().contains(&("game.first".into(), "bazza".into())));
}

/// The turns are those of `budgets.csv`.
#[test]
fn each_step_is_told_by_what_it_shows() {
    let patient = json!({"patient": {"striker": "alice", "turn": "14", "spread": "greedy"}});
    let win =
        json!({"that": "general.optimal = alice and general.optimal.end <= 14", "by": patient});
    let lasts = json!({"plan": {"spreader": "bazza", "turn": "14"}});
    let paced = json!({"plan": {"spreader": "bazza", "turn": "5", "even": {"lo": "1", "hi": "2"}}});
    for (claim, proof, words) in [
        (
            format!("{QUADRATIC}, lambda = 0.23 => 14 <= optimal.end"),
            json!({"have": {"lemmas": [win], "then": lasts}}),
            ["on turn 13, which leaves Bazza no move on turn 14", "not stuck before turn 14"],
        ),
        (
            "p = 1, q = 2, game.beta = 1/2, lambda <= 0.398 => optimal = bazza".into(),
            json!({"shift": {"anchor": "0.398 >= lambda", "by": paced}}),
            ["a lower λ can only help Bazza. At λ = 0.398", "by pacing his moves 1 to 2"],
        ),
        (
            "p = 1, q = 2, game.alpha = 2, game.beta >= 2, lambda = 0.23 => greedy = bazza".into(),
            json!({"shift": {"anchor": "2 <= game.beta", "by": {"rooms": {"lo": "3", "hi": "3"}}}}),
            ["a higher β can only help Bazza", "leaves Alice without a move on turn 3"],
        ),
        (
            "p = 1, q = 2, game.alpha = 3/2, game.beta = 2, lambda = 0.85 => greedy = draw".into(),
            json!({"trap": "101"}),
            ["(α − 1)/p = (β − 1)/q", "by turn 101 in a state from which it cannot end"],
        ),
        (
            "p = q, game.alpha = game.beta, lambda > 1 => optimal = alice".into(),
            json!({"cite": {"theorem": "even_match_alice"}}),
            ["since p = q, α = β and λ > 1", "is 1 in both ways of playing"],
        ),
    ] {
        let saved = json!({
            "format": "ineko/2",
            "kind": "claim",
            "query": {"statement": claim},
            "claim": {"verdict": "proved"},
            "evidence": {"claim": proof},
        });
        assert_has(&flat(&check(&saved).expect(0).out), &words);
    }
}

#[test]
fn a_game_in_the_gap_between_the_lemmas_is_undecided_with_the_reason() {
    let claim = "p = 1, q = 4, game.alpha = 1/2, game.beta = 0, lambda = 0.965 => optimal = alice";
    assert_has(&said(&["prove", claim], 3), &["optimal play is not known"]);
}

#[test]
fn a_negative_exponent_makes_a_claim_vacuous() {
    for claim in ["game.alpha = -1 => optimal = draw", "game.beta < 0 => game.first = bazza"] {
        assert_has(&said(&["prove", claim], 0), &["Proved, but vacuous"]);
    }
}

#[test]
fn a_free_alpha_is_warned_of_and_never_looks_like_the_rule() {
    let report = said(&["prove", "α = 2, lambda > L => optimal = alice"], 0);
    assert_has(&report, &["about the game with α = 1", "write `game.alpha`"]);
    let report = said(&["prove", "game.alpha = 2, alpha = 3 => alpha > game.alpha"], 0);
    assert_has(&report, &["α_game = 2, α = 3 ⇒ α > α_game"]);
}

#[test]
fn a_step_is_about_its_claims_game_even_if_only_the_conclusion_has_the_rule() {
    // With Alice first the step would be true.
    let claim = "p = 1, q = 2, lambda = 0.9 => optimal.end = 6 or game.first = bazza";
    let report = said(&["prove", claim, "--have", "optimal.end = 6"], 0);
    assert_has(&report, &["Step 1, optimal last turn = 6, is refuted", "Bazza starts"]);
}

#[test]
fn solve_finds_the_threshold_in_lambda_and_in_an_exponent() {
    let claim = format!("{QUADRATIC} => optimal = alice");
    let report = said(&["solve", &claim, "--for", "lambda=0.1..1"], 0);
    assert_has(&report, &["Holds for 2/9 ≤ λ ≤ 1.", "Fails for 0.1 ≤ λ < 2/9."]);

    // With Bazza first it is 1/4.
    let claim = format!("game.first in {{alice, bazza}}, {claim}");
    let report = said(&["solve", &claim, "--for", "lambda=0.1..1"], 0);
    assert_has(&report, &["Holds for 0.25 ≤ λ ≤ 1.", "is the game in which Bazza starts."]);

    // At β = 2 the threshold is this λ, and a higher β helps Bazza.
    let claim = "p = 1, q = 2, game.alpha = 2, lambda = 2/9, game.beta >= 0 => optimal = alice";
    let report = said(&["solve", claim, "--for", "game.β=1..3"], 0);
    assert_has(&report, &["Holds for 1 ≤ β ≤ 2.", "Fails for 2 < β ≤ 3."]);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let free = "game.beta >= 0, game.first = bazza => optimal = alice";
    for (arguments, cause) in [
        (&["prove", "game.first = carol => p > 0"][..], "`carol` is not a player"),
        (&["prove", "game.beta = 2 => s_plus > 1"], "belongs to the original game"),
        (&["prove", "p > 0", "--have", "game.beta > 0"], "but the claim does not"),
        (&["solve", free, "--for", "game.beta=-1..3"], "game.beta is never negative"),
        (&["solve", free, "--for", "game.alpha=0..3"], "does not mention `game.alpha`"),
        (&["solve", free, "--for", "game.first=1..2"], "is a player"),
        (&["solve", "game.beta = 2 => p > 1", "--for", "game.beta=0..3"], "fixes game.beta"),
        (&["eval", "game.alpha + 1"], "belongs in a claim"),
    ] {
        ineko(arguments).expect(2).says(cause);
    }
}
