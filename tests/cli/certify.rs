//! `ineko certify`, against the reference cases, exact algebra, and the rules of the game.

use rug::ops::Pow;
use rug::{Float, Rational};
use serde_json::{Value, json};

use crate::support::{Folder, certificate, check, ends, exact, ineko, points};

fn claim(arguments: &str) -> Value {
    let saved =
        certificate(&[&["certify"][..], &arguments.split(' ').collect::<Vec<_>>()].concat());
    check(&saved).expect(0);
    saved["claim"].clone()
}

fn turn(text: &str) -> Value {
    if text.is_empty() { Value::Null } else { json!({"lo": text, "hi": text}) }
}

/// The bracket has `digits` digits, and meets the reference to within its relative `error`.
#[track_caller]
fn assert_brackets(bracket: &Value, digits: i32, reference: &Rational, error: &str) {
    let [lo, hi] = ends(bracket);
    let error = exact(error) * reference;
    assert!(
        lo <= error.clone() + reference && hi >= reference - error,
        "{bracket} misses {}",
        reference.to_f64()
    );
    assert!(hi.clone() - lo <= hi * exact(&format!("1e{}", 1 - digits)), "{bracket} is too wide");
}

#[test]
fn every_reference_point() {
    for row in points() {
        for digits in [12, 20] {
            let claim =
                claim(&format!("{} {} {} --digits {digits}", row["p"], row["q"], row["lambda"]));
            for play in ["optimal", "greedy"] {
                let expected = json!({"outcome": row[play], "ends_at": turn(&row[&format!("{play}_ends_at")])});
                assert_eq!(claim[play], expected, "{row:?}");
            }
            if row["s_minus"].is_empty() {
                assert_eq!(
                    claim["fixed_points"],
                    if row["greedy"] == "draw" { "all" } else { "none" },
                    "{row:?}"
                );
                continue;
            }
            for root in ["s_minus", "s_plus"] {
                assert_brackets(&claim["fixed_points"][root], digits, &exact(&row[root]), "1e-21");
            }
        }
    }
}

/// At (1, 2) the roots are λ ± √(1 − λ²).
#[test]
fn roots_agree_with_the_closed_form() {
    for (lambda, digits) in [
        ("0.9", 1),
        ("0.9", 3000),
        ("0.70711", 40),
        ("0.99999999999999999999999999999999999999", 50),
    ] {
        let roots = &claim(&format!("1 2 {lambda} --digits {digits}"))["fixed_points"];
        let lambda = Float::with_val(20_000, exact(lambda));
        let spread = (1u8 - lambda.clone().square()).sqrt();
        for (root, value) in [("s_minus", lambda.clone() - &spread), ("s_plus", lambda + &spread)] {
            assert_brackets(&roots[root], digits, &value.to_rational().unwrap(), "1e-5000");
        }
    }
}

#[test]
fn exact_roots_are_given_exactly() {
    let expected =
        json!({"s_minus": {"lo": "0.2", "hi": "0.2"}, "s_plus": {"lo": "1.4", "hi": "1.4"}});
    assert_eq!(claim("1 2 0.8")["fixed_points"], expected);
}

#[test]
fn a_tiny_root_keeps_its_digits() {
    // s₋ = (2e-30)^100, to some 30 digits.
    let roots = &claim("0.01 5 L+1e-30")["fixed_points"];
    assert_brackets(&roots["s_minus"], 12, &exact("2e-30").pow(100), "1e-20");
}

#[test]
fn long_greedy_games_are_bracketed_within_one_percent() {
    // All but the first are π·√(r / (2·|1 − r|·|λ − 1|)).
    for (query, turns) in [
        ("1 2 1+1e-30", "2221441469079180"),
        ("1 2 1+1e-14", "22214415"),
        ("3 2 1-1e-40", "3.847649e20"),
        ("1 2 1+1e-58", "2.221441e29"),
        ("300 1 1-1e-16", "2.225153e8"),
        ("1e10 1 1-1e-30", "2.221441e15"),
        ("1 1e10 1+1e-30", "2.221441e10"),
    ] {
        let [lo, hi] = ends(&claim(query)["greedy"]["ends_at"]);
        assert!(lo < exact(turns) && exact(turns) < hi && hi <= lo * exact("1.01"), "{query}");
    }
}

#[test]
fn the_cobweb_shows_alice_stuck_only_below_the_threshold() {
    let folder = Folder::new();
    for (query, is_shown) in [("1 10 L", false), ("0.02 7 L+1e-40", false), ("1 2 0.6", true)] {
        folder
            .ineko(&format!("certify {query} -o web.svg").split(' ').collect::<Vec<_>>())
            .expect(0);
        assert_eq!(folder.read("web.svg").contains("no next move"), is_shown, "{query}");
    }
}

#[test]
fn max_turns_decides_between_a_bracket_and_the_exact_turn() {
    let query = ["certify", "1.234", "2.717", "1.0000000001", "--max-turns"];
    let ends_at =
        |most| certificate(&[&query[..], &[most]].concat())["claim"]["greedy"]["ends_at"].clone();
    assert_eq!(ends_at("202636"), turn("202636"));
    let [lo, hi] = ends(&ends_at("202635"));
    assert!(lo < 202636 && hi > 202636);
}

#[test]
fn huge_last_turns_are_exact() {
    // At p = q Alice wins on the least even n with (λ − 1)·n > λ.
    let level = claim("7 7 1+1e-40");
    let expected = turn(&format!("1{}2", "0".repeat(39)));
    assert_eq!([&level["optimal"]["ends_at"], &level["greedy"]["ends_at"]], [&expected; 2]);
}

#[test]
fn a_game_just_past_the_threshold_gets_the_precision_it_needs() {
    // Alice's budget is about squared each round, so 3000 digits take some 13 rounds.
    let [lo, hi] = ends(&claim("1 2 L-1e-3000")["greedy"]["ends_at"]);
    assert!(lo == hi && lo > 21 && lo < 33);
}

#[test]
fn the_threshold_is_a_draw_for_any_exponents() {
    for query in [
        "pi e L",
        "0.37 1.91 2^(p/q-1)",
        "sqrt(3) 1/7 2^(p/q)/2",
        "5 3 cbrt(4)",
        "3 2 L*3^r --mu 3",
        "1 2 \\frac{\\sqrt{2}}{2}",
    ] {
        let claim = claim(query);
        assert_eq!(
            [&claim["optimal"]["outcome"], &claim["greedy"]["outcome"]],
            ["draw"; 2],
            "{query}"
        );
        assert_eq!(claim["signs"]["ends"], "0");
    }
}

#[test]
fn mu_scales_lambda_and_the_roots() {
    // μ = 4 at (1, 2) doubles λ and every move.
    let (plain, scaled) = (claim("1 2 0.9"), claim("1 2 1.8 --mu 4"));
    assert_eq!([&plain["optimal"], &plain["greedy"]], [&scaled["optimal"], &scaled["greedy"]]);
    assert_brackets(
        &scaled["fixed_points"]["s_minus"],
        12,
        &(exact("0.4641101056459326447763") * 2),
        "1e-21",
    );
}

/// Plays the rules in rationals, for whole p and q.
struct Rules {
    powers: [u32; 2],
    incomes: [Rational; 2],
}

impl Rules {
    /// The turn on which the mover is stuck. `spend` picks the move.
    fn last_turn(
        &self,
        spend: impl Fn(usize, &[Rational; 2]) -> Option<Rational>,
    ) -> Option<usize> {
        let mut spent = [Rational::new(), Rational::new()];
        for turn in 1..60 {
            let mover = (turn + 1) % 2;
            if spent[mover] > self.incomes[mover].clone() * turn as u32 {
                return Some(turn);
            }
            let unit = spend(turn, &spent)?;
            spent = [0, 1].map(|who| unit.clone().pow(self.powers[who]) + &spent[who]);
            assert!(spent[mover] <= self.incomes[mover].clone() * turn as u32, "an illegal move");
        }
        None
    }

    /// The mover's largest move, rounded down to 200 bits where it is irrational.
    fn largest(&self, turn: usize, spent: &[Rational; 2]) -> Rational {
        let mover = (turn + 1) % 2;
        let budget = self.incomes[mover].clone() * turn as u32 - &spent[mover];
        if self.powers[mover] == 1 {
            return budget;
        }
        let mut root = Float::with_val_round(200, &budget, rug::float::Round::Down).0;
        root.root_round(self.powers[mover], rug::float::Round::Down);
        root.to_rational().unwrap()
    }
}

/// Moves that are irrational are replaced by rationals just below them, which changes no turn away from a tie.
#[test]
fn last_turns_agree_with_a_simulation_of_the_rules() {
    let (mut random, mut compared) = (fastrand::Rng::with_seed(2), 0);
    for (p, q) in [(1, 1), (1, 2), (1, 3), (2, 1), (3, 1)].into_iter().cycle().take(60) {
        let lambda = Rational::from((random.u32(30..if p > q { 550 } else { 140 }), 101));
        let rules = Rules { powers: [p, q], incomes: [lambda.clone(), 1.into()] };
        let greedy = rules.last_turn(|turn, spent| Some(rules.largest(turn, spent)));
        let patient = usize::from(p > q);
        let optimal = rules.last_turn(|turn, spent| {
            let (mover, other, largest) = ((turn + 1) % 2, turn % 2, rules.largest(turn, spent));
            let strikes = largest.clone().pow(rules.powers[other]) + &spent[other]
                > rules.incomes[other].clone() * (turn as u32 + 1);
            Some(if mover != patient || strikes { largest } else { Rational::new() })
        });
        let claim = &certificate(&["certify", &p.to_string(), &q.to_string(), &lambda.to_string()])
            ["claim"];
        for (play, simulated) in [("optimal", optimal), ("greedy", greedy)] {
            let certified =
                claim[play]["ends_at"]["lo"].as_str().map(|turn| turn.parse::<usize>().unwrap());
            assert_eq!(
                certified.filter(|&turn| turn < 60),
                simulated,
                "{play} at ({p}, {q}, {lambda})"
            );
            compared += usize::from(simulated.is_some());
        }
    }
    assert!(compared > 70);
}

#[test]
fn what_stays_open_is_named_and_the_rest_is_certified() {
    let query =
        ["certify", "1", "2", "0.70710678118654752440084436210484903928483593", "--max-bits", "64"];
    ineko(&query)
        .expect(3)
        .says("The comparison of λ with L stays open at 64 bits: they differ by at most")
        .says("--max-bits");
    let saved = ineko(&[&query[..], &["--json"]].concat()).expect(3).json();
    assert_eq!(saved["claim"]["optimal"], json!({"outcome": "undecided", "ends_at": null}));
    assert_eq!(saved["claim"]["signs"], json!({"ends": "?", "middle": "+"}));
    check(&saved).expect(0);
    assert_eq!(certificate(&query[..4])["claim"]["optimal"]["outcome"], "bazza");
}

#[test]
fn the_text_fits_a_screen_and_corrects_the_paper() {
    let run = ineko(&["certify", "1", "2", "0,9"]).expect(0);
    assert!(
        run.out.lines().count() <= 24 && run.out.lines().all(|line| line.chars().count() <= 100)
    );
    run.says("p = 1, q = 2, λ = 0.9")
        .says("Optimal play Alice wins: Bazza has no move on turn 6. This is because λ > L")
        .says("Greedy play Draw")
        .says("The two outcomes differ")
        .says("calls this game a draw, in its Theorem 5 (ii). That is wrong");
    assert!(!ineko(&["certify", "1", "2", "0.7"]).out.contains("paper"));
    ineko(&["certify", "1", "2", "1"]).says("A double root");
    ineko(&["certify", "2", "2", "1"]).says("Every s is one");
}

#[test]
fn bad_numbers_are_refused_with_their_cause() {
    for (arguments, words) in [
        (["0", "2", "1"], "p must be positive"),
        (["1", "-2", "1"], "q must be positive"),
        (["1", "2", "sqrt(2)^2-2"], "lambda must be positive"),
        (["1", "2", "1+0^0"], "0^0 is zero to a power"),
        (["1", "2", "(-8)^(1/3)"], "negative base"),
        (["1", "2", "1/(sqrt(4)-2)"], "division by zero"),
        (["1", "2", "1+*2"], "in LAMBDA"),
        (["L", "2", "1"], "in P"),
    ] {
        assert!(
            ineko(&[&["certify"][..], &arguments].concat()).expect(2).says(words).out.is_empty()
        );
    }
    ineko(&["certify", "1", "2", "1", "--mu", "0"]).expect(2).says("mu must be positive");
    assert!(ineko(&["certify", "1", "2", "1+*2"]).err.ends_with("  1+*2\n    ^\n"));
}

#[test]
fn the_plot_marks_the_roots_and_survives_extremes() {
    let folder = Folder::new();
    for query in [
        ["3", "2", "1.2"],
        ["0.01", "5", "0.6"],
        ["200", "0.5", "7"],
        ["1e60", "1", "2"],
        ["2", "2", "1"],
    ] {
        folder.ineko(&[&["certify", "-o", "plot.svg"][..], &query].concat()).expect(0);
        let svg = folder.read("plot.svg");
        assert!(
            svg.contains("Cobweb") && !svg.contains("NaN") && !svg.contains("inf"),
            "{query:?}"
        );
        assert_eq!(svg.contains("fixed point"), query[0] != "2");
    }
}
