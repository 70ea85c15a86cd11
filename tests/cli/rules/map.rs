//! Maps of general games: their boxes against the rules and the known thresholds, and their words.

use serde_json::{Value, json};

use super::solver::{Game, GreedyPlay, Player, Rounding};
use super::{NAMES, SOLVED_TURNS};
use crate::support::{Folder, certificate, check, ends, exact, ineko, project, table};

const PARAMETERS: [&str; 5] = ["p", "q", "lambda", "alpha", "beta"];
const PLAYS: [&str; 2] = ["optimal", "greedy"];

fn arguments(flags: &str) -> Vec<&str> {
    ["map"].into_iter().chain(flags.split_whitespace()).collect()
}

fn map(flags: &str) -> Value {
    certificate(&arguments(flags))
}

fn boxes<'a>(map: &'a Value, play: &str) -> &'a [Value] {
    map["claim"][play]["boxes"].as_array().unwrap()
}

fn decided<'a>(map: &'a Value, play: &str) -> impl Iterator<Item = &'a Value> {
    boxes(map, play).iter().filter(|tile| tile["outcome"] != "undecided")
}

fn fraction(map: &Value, play: &str) -> f64 {
    exact(map["claim"][play]["undecided_fraction"].as_str().unwrap()).to_f64()
}

fn random_game_in(tile: &Value, query: &Value, random: &mut fastrand::Rng) -> Game {
    let [p, q, lambda, alpha, beta] = PARAMETERS.map(|name| {
        let [lo, hi] = ends(&tile[name]).map(|end| end.to_f64());
        // The edges of a box are where it would be wrong.
        lo + (hi - lo) * [0.0, 1.0, random.f64()][random.usize(..3)]
    });
    let mu = exact(query["mu"].as_str().unwrap()).to_f64();
    let alice = Player { exponent: p, factor: lambda, growth: alpha };
    let bazza = Player { exponent: q, factor: mu, growth: beta };
    Game { players: [alice, bazza], first: usize::from(query["first"] == "bazza") }
}

#[test]
fn boxes_agree_with_the_rules_on_every_pair_of_axes() {
    let mut random = fastrand::Rng::with_seed(15);
    let (mut played, mut solved) = (0, 0);
    let pairs = (0..5).flat_map(|x| (x + 1..5).map(move |y| [x, y]));
    for (round, axes) in pairs.enumerate() {
        let (mu, first) = (["1", "1.5", "0.8"][round % 3], NAMES[round % 2]);
        let mut flags = format!("--depth 3 --mu {mu} --first {first}");
        for (place, name) in PARAMETERS.into_iter().enumerate() {
            let range = ["0.5..3", "0.5..3", "0.1..3", "0..2.5", "0..2.5"][place];
            let value = ["1.5", "2", "0.9", "1.25", "0.75"][place];
            flags += &format!(" --{name} {}", if axes.contains(&place) { range } else { value });
        }
        let map = map(&flags);
        check(&map).expect(0);
        assert!(PLAYS.iter().all(|play| fraction(&map, play) < 0.45), "{flags}");

        for tile in decided(&map, "greedy").flat_map(|tile| [tile; 8]) {
            let game = random_game_in(tile, &map["query"], &mut random);
            match game.greedy_play(1100) {
                GreedyPlay::StuckOn(turn) => {
                    assert_eq!(tile["outcome"], NAMES[1 - game.mover(turn)], "{game:?}");
                    played += 1;
                }
                GreedyPlay::GoesOn => panic!("{game:?} does not end, but is in {tile}"),
                GreedyPlay::TooClose => {}
            }
        }
        for tile in decided(&map, "optimal") {
            let game = random_game_in(tile, &map["query"], &mut random);
            let winner = usize::from(tile["outcome"] == "bazza");
            let wins = |player| game.wins_by(player, SOLVED_TURNS, Rounding::AgainstWinner);
            assert!(!wins(1 - winner), "{game:?} is in {tile}");
            solved += usize::from(wins(winner));
        }
    }
    assert!(played > 300 && solved > 25, "{played} and {solved}");
}

#[test]
fn no_box_crosses_a_known_threshold() {
    let known = table("thresholds.csv");
    let mut lines = 0;
    for (flags, [p, q, first], axis, fixed) in [
        ("--beta 0..2.56 --lambda 0.2..2.2", ["1", "2", "alice"], "beta", ("alpha", "1")),
        ("--alpha 0.85..2.13 --lambda 0.1..1.4", ["1", "2", "alice"], "alpha", ("beta", "1")),
        ("--alpha 0..1.1 --lambda 4..20", ["3", "1", "bazza"], "alpha", ("beta", "1")),
    ] {
        let map = map(&format!("{flags} --p {p} --q {q} --first {first} --depth 5"));
        let in_plane = known.iter().filter(|row| {
            [&row["p"], &row["q"], &row["first"], &row[fixed.0]] == [p, q, first, fixed.1]
        });
        for row in in_plane {
            let at = row[axis].parse().unwrap_or_else(|_| exact(&row[axis]));
            let [lo, hi] = ["lo", "hi"].map(|end| exact(&row[end]));
            let mut covered = exact("0");
            for tile in decided(&map, &row["play"]) {
                let ([from, to], [least, most]) = (ends(&tile[axis]), ends(&tile["lambda"]));
                if from <= at && at <= to {
                    let is_right = if tile["outcome"] == "alice" { least > lo } else { most < hi };
                    assert!(is_right, "{tile} against {row:?}");
                    covered += most - least;
                }
            }
            let [least, most] = ends(&map["claim"]["window"]["lambda"]);
            assert!(covered > (most - least) * exact("0.6"), "{row:?}");
            lines += 1;
        }
    }
    assert!(lines >= 14, "{lines}");
}

#[test]
fn the_picture_in_the_manual_is_up_to_date() {
    let folder = Folder::new();
    let flags = "--p 1 --q 2 --beta 0..2 -o";
    folder
        .ineko(&arguments(&format!("{flags} map.svg -o map.json")))
        .expect(0)
        .says("α = 1, β ∈ [0, 2], Alice first");
    folder.ineko(&["check", "map.json", "-o", "again.svg"]).expect(0);
    let (text, picture) = (folder.read("map.json"), folder.read("map.svg"));
    assert!(text.len() < 1 << 20 && picture.len() < 100_000);
    assert!(picture == folder.read("again.svg"));
    let shown = std::fs::read_to_string(project("docs/budgets-map.svg")).unwrap();
    assert!(picture == shown, "it is stale: run `ineko map {flags} docs/budgets-map.svg`");
    let map: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(map["format"], "ineko/2");
    assert!(PLAYS.iter().all(|play| fraction(&map, play) < 0.025));
}

#[test]
fn a_forged_map_is_rejected() {
    let honest = map("--p 1 --q 2 --alpha 2 --beta 1.5..2.5 --lambda 0.1..0.4 --depth 4");
    let edited = |edit: &dyn Fn(&mut Value)| {
        let mut map = honest.clone();
        edit(&mut map);
        check(&map)
    };
    edited(&|_| ()).expect(0);
    edited(&|map| map["query"]["first"] = "bazza".into()).expect(1);
    edited(&|map| map["query"]["mu"] = "2".into()).expect(1);
    edited(&|map| map["query"]["beta"]["to"] = "3".into()).expect(1);
    edited(&|map| map["query"]["alpha"] = "2 + 0*phi(1)".into()).expect(2).says("no `phi`");
    edited(&|map| map["query"]["beta"] = "2".into()).expect(2).says("two ranges");
    edited(&|map| map["format"] = "ineko/1".into()).expect(2);
    // Another α, with brackets to match, so that only the proofs can tell.
    for alpha in ["1.9", "2.1"] {
        let moved = |map: &mut Value| {
            let bracket = json!({"lo": alpha, "hi": alpha});
            map["query"]["alpha"] = alpha.into();
            map["claim"]["window"]["alpha"] = bracket.clone();
            for play in PLAYS {
                let boxes = map["claim"][play]["boxes"].as_array_mut().unwrap();
                boxes.iter_mut().for_each(|tile| tile["alpha"] = bracket.clone());
            }
        };
        edited(&moved).expect(1).says("fails");
    }

    for play in PLAYS {
        let with_boxes = |edit: &dyn Fn(&mut Vec<Value>)| {
            edited(&|map| edit(map["claim"][play]["boxes"].as_array_mut().unwrap()))
        };
        let with_first = |outcome: &str, key: &str, value: Value| {
            with_boxes(&|boxes| {
                let tile = boxes.iter_mut().find(|tile| tile["outcome"] == outcome).unwrap();
                tile[key] = value.clone();
            })
        };
        with_boxes(&|boxes| drop(boxes.remove(0))).expect(1).says("leave a gap just above");
        with_boxes(&|boxes| boxes.push(boxes[0].clone())).expect(1).says("boxes overlap");
        with_first("alice", "outcome", "bazza".into()).expect(1);
        with_first("bazza", "outcome", "draw".into()).expect(1);
        with_first("bazza", "by", format!("{play}.alice.1").into()).expect(1);
        with_first("undecided", "outcome", "alice".into()).expect(1);
        with_first("undecided", "by", "any".into()).expect(2).says("has no `by`");
        with_first("alice", "p", json!({"lo": "1", "hi": "2"})).expect(1).says("no part of");
    }
}

#[test]
fn the_default_rules_give_the_original_map() {
    let window = "--p 3..3.1 --lambda 1.3..1.5 --json";
    let [plain, spelled] = ["", "--alpha 2/2 --beta 1 --first alice"]
        .map(|rules| ineko(&arguments(&format!("{window} {rules}"))).expect(0).out);
    assert!(plain == spelled);
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let [one, many] = [1, 4].map(|jobs| {
        ineko(&arguments(&format!("--alpha 2 --depth 4 --json --jobs {jobs}"))).expect(0).out
    });
    assert!(one == many);
}

#[test]
fn lambda_left_out_shows_both_winners() {
    for flags in ["--beta 0..3", "--alpha 3 --beta 3 --mu 5", "--alpha 1..4 --p 3 --first bazza"] {
        let map = map(&format!("{flags} --depth 4"));
        for (play, winner) in PLAYS.into_iter().flat_map(|play| NAMES.map(|name| (play, name))) {
            assert!(decided(&map, play).any(|tile| tile["outcome"] == winner), "{flags}");
        }
    }
}

#[test]
fn a_window_of_one_outcome_is_one_box() {
    for (window, play, outcome) in [
        // Who starts does not move the band of draws from 1 to 2^(p/q − 1).
        ("--first bazza --p 3..4 --q 2 --lambda 1.1..1.4", "greedy", "draw"),
        // The first move uses up both caps, and all later ones are 0.
        ("--alpha 0 --beta 0 --lambda 1", "greedy", "draw"),
        // Alice opens with more than Bazza's next cap, though her later caps overflow doubles.
        ("--p 1 --q 2 --lambda 2..3 --alpha 0..3000", "optimal", "alice"),
        (
            "--p 1 --q 2 --beta 2 --alpha 2..2+1e-20 --lambda 2/9-1e-20..2/9+1e-20",
            "optimal",
            "undecided",
        ),
    ] {
        let map = map(window);
        let outcomes = Vec::from_iter(boxes(&map, play).iter().map(|tile| &tile["outcome"]));
        assert_eq!(outcomes, [outcome], "{window}");
    }
}

#[test]
fn the_report_says_only_what_fits_the_window() {
    for (window, is_balanced, is_open) in [
        ("--p 1 --q 2 --beta 0.5..1.5", true, false),
        ("--p 1 --q 2 --beta 2..3", false, false),
        ("--p 1 --q 2 --alpha 0.5 --beta 0.2..0.4", false, true),
        ("--p 2 --q 2 --alpha 0.5 --beta 0.1..0.4", false, false),
        ("--first bazza", false, false),
    ] {
        let folder = Folder::new();
        let run = folder.ineko(&arguments(&format!("{window} --depth 2 -o map.svg"))).expect(0);
        let picture = folder.read("map.svg");
        assert_eq!(picture.contains("balanced"), is_balanced, "{window}");
        assert_eq!(run.out.contains("Balanced"), is_balanced, "{window}");
        assert_eq!(run.out.contains("Open square"), is_open, "{window}");
        assert!(!picture.contains("paper") && !run.out.contains("paper"), "{window}");
    }
}

#[test]
fn the_table_gives_a_fixed_value_exactly() {
    let folder = Folder::new();
    folder.ineko(&arguments("--p 1 --q sqrt(2) --lambda 9..10 --beta 0..2 -o map.csv")).expect(0);
    let rows = [
        "play,p_lo,p_hi,q_lo,q_hi,lambda_lo,lambda_hi,alpha_lo,alpha_hi,beta_lo,beta_hi,mu,first,outcome",
        "optimal,1,1,sqrt(2),sqrt(2),9,10,1,1,0,2,1,alice,alice",
        "greedy,1,1,sqrt(2),sqrt(2),9,10,1,1,0,2,1,alice,alice",
    ];
    assert_eq!(Vec::from_iter(folder.read("map.csv").lines()), rows);
}

#[test]
fn a_range_of_lambda_from_zero_is_moved_with_a_note() {
    ineko(&arguments("--beta 0..3 --lambda 0..2 --p 1 --q 2 --depth 1"))
        .expect(0)
        .says("note: lambda must be positive, so the map starts at 0.002")
        .says("λ ∈ [0.002, 2], α = 1, β ∈ [0, 3]");
}

#[test]
fn bad_windows_are_named() {
    for (flags, words) in [
        ("--alpha -1", "in --alpha: alpha must not be negative"),
        ("--beta -1..2", "in --beta: beta must not be negative"),
        ("--beta 2..1", "in --beta: the range is reversed"),
        ("--alpha 1..1", "To fix alpha, give one value"),
        ("--alpha 1..", "in --alpha"),
        ("--first bob", "--first must be `alice` or `bazza`"),
        ("--beta 2 --lambda -1..1", "in --lambda: lambda must be positive"),
        ("--alpha 0..1 --beta 0..1 --p 1..2", "--p, --alpha and --beta are all ranges"),
        ("--alpha 0..1 --beta 0..1 --p 1..2 --q 1..2", "Give two of them a single value"),
        ("--alpha 0..1 --p 1 --q 2 --lambda 1", "two ranges A..B among"),
        ("--beta 0..1e400", "--beta is too large"),
    ] {
        assert_eq!(ineko(&arguments(flags)).expect(2).says(words).out, "");
    }
}
