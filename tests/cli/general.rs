//! The flags of general games: their errors, the wording of the reports, and the saved forms.
//!
//! Outcomes and thresholds are rows of `tests/cases/budgets.csv` and `thresholds.csv`.

mod tables;

use serde_json::{Value, json};

use crate::support::{Folder, Run, certificate, check, ends, exact, ineko};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn run(line: &str) -> Run {
    ineko(&words(line))
}

#[test]
fn the_default_rules_change_no_byte_however_they_are_written() {
    let commands =
        ["certify 3 2 1.2 --mu 2", "orbit 4 2 1.7 --start lambda", "boundary _ 2 --lambda 1.2"];
    for command in commands {
        for form in ["", " --json"] {
            let plain = run(&format!("{command}{form}")).expect(0);
            for flags in
                ["--alpha 1 --beta 1 --first alice", "--alpha 1.0 --beta 2/2 --first ALICE"]
            {
                let flagged = run(&format!("{command}{form} {flags}")).expect(0);
                assert_eq!((&flagged.out, &flagged.err), (&plain.out, &plain.err));
            }
        }
    }
    let nearly = certificate(&words("certify 3 2 0.5 --alpha 1+1e-40"));
    assert_eq!(nearly["query"]["first"], "alice");
}

#[test]
fn bad_rules_are_named() {
    for command in ["certify 1 2 1", "orbit 1 2 1", "boundary 1 2", "batch -"] {
        for (flag, message) in [
            ("--alpha -1", "alpha must not be negative"),
            ("--beta=1-sqrt(2)", "beta must not be negative"),
            ("--beta 1/0", "beta is undefined"),
            ("--alpha p", "in --alpha:"),
            ("--first carol", "--first must be `alice` or `bazza`, not `carol`"),
        ] {
            assert_eq!(run(&format!("{command} {flag}")).expect(2).says(message).out, "");
        }
    }
    run("certify 1 2 phi(1) --alpha 2").expect(2).says("a general game has no `phi`");
    run("orbit 1 2 1 --first bazza --start lambda^(1/p)").expect(2).says("drop --start");
}

#[test]
fn a_command_that_takes_no_rules_says_what_to_type() {
    for command in ["prove p>0", "audit claims.toml", "solve p>1 --for p=1..2", "eval 1"] {
        run(&format!("{command} --alpha 2 --first bazza"))
            .expect(2)
            .says("takes no --alpha or --first")
            .says("`game.alpha = 2, game.first = bazza`");
    }
    run("check result.json --beta 2").expect(2).says("A certificate states its own game");
    run("eval game.alpha").expect(2).says("`game.alpha` belongs in a claim");
    run("boundary 3 _ --lambda 1.2 --beta 2 --mu 3").expect(2).says(
        "ineko solve 'p = 3, lambda = 1.2, mu = 3, game.beta = 2, game.first = alice => optimal = \
         alice' --for q=",
    );
}

#[test]
fn certify_tells_the_winning_strategy_and_nothing_of_the_original_game() {
    let report = run("certify 1 2 0.23 --alpha 2 --beta 2")
        .expect(0)
        .says("λ = 0.23, α = 2, β = 2, Alice first")
        .says("Alice wins: Bazza has no move on turn 14. To win, Alice plays 0 until")
        .says("on turn 13 at the latest")
        .says("Greedy play Bazza wins: Alice has no move on turn 3.");
    for word in ["φ", "Fixed", "paper"] {
        assert!(!report.out.contains(word), "{}", report.out);
    }
    run("certify 1 2 0.22 --alpha 2 --beta 2").says("Bazza always plays his largest legal move");
    run("certify 2 1 17 --alpha 2 --beta 2").says("no move on turn 2. To win, Alice");
    run("certify 1 2 1/sqrt(2) --first BAZZA")
        .expect(0)
        .says("λ is exactly the threshold")
        .says("Alice holds the draw by playing 0, and Bazza by playing greedily");
    run("certify 2 1 2 --first bazza").says("Bazza holds the draw by playing 0");
}

#[test]
fn a_plan_is_told_in_the_users_scale() {
    // Two equal moves up to the cap 4·√4 are 4 each, and so have the size 2.
    run("certify 1 2 0.796 --beta 1/2 --mu 4")
        .says("Bazza paces himself on turns 2 and 4")
        .says("up to j·E")
        .says("/2 = 4. If Alice plays 0, each of these moves is E^(1/q) = 2.");
    // The same game with the players exchanged: her cap on turn 4 is 9·√4.
    run("certify 2 1 9 --alpha 1/2 --mu 1.194 --first bazza")
        .says("Alice paces herself on turns 2 and 4")
        .says("/2 = 9. If Bazza plays 0, each of these moves is E^(1/p) = 3.");
    // His first cap, 1, is less than an equal share.
    run("certify 1 2 0.585 --beta 0.9 --first bazza")
        .says("paces himself on turns 3 and 5")
        .says("up to 1 + j·E")
        .says("E = (5^0.9 − 1)/2 ∈ [1.6283")
        .says("On his other turns he plays his largest legal move");
}

#[test]
fn no_strategy_is_read_from_evidence_that_does_not_prove_it_for_this_game() {
    let honest = certificate(&words("certify 1 2 0.23 --alpha 2 --beta 2"));
    let step = honest["evidence"]["optimal"]["have"]["lemmas"][0]["by"].clone();
    let edited = |ending: Value, proof: Value| {
        let mut edited = honest.clone();
        edited["claim"]["optimal"] = ending;
        edited["evidence"]["optimal"] = proof;
        check(&edited).expect(0).out
    };
    let wins = json!({"outcome": "alice", "ends_at": "undecided"});
    assert!(edited(wins.clone(), step.clone()).contains("To win, Alice plays 0"));

    let at_another_lambda = json!({"shift": {"anchor": "2/9 <= lambda", "by": step}});
    let unchecked = json!({"plan": {"spreader": "bazza", "turn": "3"}});
    let undecided = json!({"outcome": "undecided", "ends_at": null});
    for report in [edited(wins, at_another_lambda), edited(undecided, unchecked)] {
        assert!(!report.contains("To win"), "{report}");
    }
}

#[test]
fn what_is_undecided_has_its_reason() {
    run("certify 2 1 1 --beta 0.98 --max-turns 1000")
        .expect(3)
        .says("Greedy play was followed for 1000 turns")
        .says("Raise --max-turns");
    run("certify 1 2 0.7072 --first bazza --max-turns 100")
        .expect(3)
        .says("Alice wins, on a turn that is undecided");
    run("orbit 2 1 1 --beta 0.98 --max-turns 1000").expect(3).says("Raise --max-turns");
    for command in ["certify 1 4 0.965", "boundary 1 4"] {
        run(&format!("{command} --alpha 1/2 --beta 0")).expect(3).says("a gap of width at most");
    }
    let band = "boundary 1 2 --alpha 3/2 --beta 2 --max-turns 2000";
    run(band).expect(3).says("Draw at λ = 2/3.").says("Draw for 0.").says("Raise --max-turns");
    let printed = run(&format!("{band} --json")).expect(3);
    assert!(printed.err.starts_with("undecided: Greedy play"), "{}", printed.err);
    assert_eq!(printed.json()["claim"]["greedy"]["regimes"][2], "draw");
}

#[test]
fn boundary_says_of_a_bracket_only_what_lies_outside_it() {
    let mut found = certificate(&words("boundary 1 2 --alpha 2 --beta 2 --digits 3"));
    check(&found).says("Bazza wins for λ < 2/9. Alice wins for λ ≥ 2/9.");
    for end in ["lower", "upper"] {
        found["claim"]["greedy"][end] = json!({"lo": "0.1", "hi": "0.9"});
    }
    found["claim"]["greedy"]["regimes"] = json!(["bazza", "undecided", "alice"]);
    for (label, anchor, turn) in
        [("greedy.1", "0.1 >= lambda", "3"), ("greedy.3", "0.9 <= lambda", "4")]
    {
        let rooms = json!({"rooms": {"lo": turn, "hi": turn}});
        found["evidence"][label] = json!({"shift": {"anchor": anchor, "by": rooms}});
    }
    check(&found)
        .expect(0)
        .says("Bazza wins for λ ≤ 0.1. Alice wins for λ ≥ 0.9.")
        .says("Nothing is certified strictly inside");
}

#[test]
fn orbit_gives_each_room_with_its_mover_in_the_users_scale() {
    let folder = Folder::new();
    // The rooms are 4, then 1·2² − √4, and then 4·(3² − 1) − 2².
    let line = "orbit 1 2 1 --alpha 2 --beta 2 --mu 4 --first bazza --steps 3 -o rooms.csv --json";
    let found = folder.ineko(&words(line)).expect(0).json();
    let rows = "turn,mover,room_lo,room_hi\n1,bazza,4,4\n2,alice,2,2\n3,bazza,28,28\n";
    assert_eq!(folder.read("rooms.csv"), rows);
    assert_eq!(ends(&found["claim"]["rooms"][2]), [exact("28"), exact("28")]);
    check(&found).expect(0).says("1 Bazza 4 2 Alice 2 3 Bazza 28");
}

#[test]
fn every_form_is_saved_or_refused_before_any_is_written() {
    let folder = Folder::new();
    let rules = "--alpha 2 --beta 2";
    let saving = |command: &str, forms: &str| {
        folder.ineko(&words(&format!(
            "{command} {rules} -o a.jsonl -o a.csv -o a.html -o a.tex{forms}"
        )))
    };
    saving("certify 1 2 0.23", " -o a.svg").expect(2).says("`ineko orbit` draws the rooms");
    assert!(folder.names().is_empty());

    saving("certify 1 2 0.23", "").expect(0);
    let sheet = folder.read("a.csv");
    assert!(sheet.starts_with("p,q,lambda,mu,alpha,beta,first,optimal,"), "{sheet}");
    assert!(sheet.ends_with("\n1,2,0.23,1,2,2,alice,alice,14,bazza,3,,,,,\n"), "{sheet}");

    for command in ["orbit 1 2 0.23", "boundary 1 2", "boundary 1..2 2 --step 1"] {
        saving(command, " -o a.svg").expect(0);
        assert!(folder.read("a.svg").contains("Alice first"));
        assert!(folder.read("a.html").contains("Alice starts"));
        assert!(folder.read("a.tex").contains(r"\alpha"));
        folder.ineko(&["check", "a.jsonl"]).expect(0);
    }
    let sheet = folder.read("a.csv");
    assert!(
        sheet.contains("\n1,2,,1,2,2,alice,lambda,2/9,0.222222222222,0.222222222223,"),
        "{sheet}"
    );
    assert!(sheet.contains("\n2,2,,1,2,2,alice,lambda,1,1,1,1,1,1,1,1,1,"), "{sheet}");
}
