//! `ineko map`: its boxes against the theorems, computed here at their corners, and its words and pictures.

use rug::ops::Pow;
use rug::{Float, Rational};
use serde_json::Value;

use crate::support::{Folder, certificate, check, ends, exact, ineko, project};

const NAMES: [&str; 3] = ["p", "q", "lambda"];
const PLAYS: [&str; 2] = ["optimal", "greedy"];

fn arguments(flags: &str) -> Vec<&str> {
    ["map"].into_iter().chain(flags.split_whitespace()).collect()
}

fn map(flags: &str) -> Value {
    certificate(&arguments(flags))
}

fn fraction(map: &Value, play: &str) -> f64 {
    exact(map["claim"][play]["undecided_fraction"].as_str().unwrap()).to_f64()
}

fn boxes<'a>(map: &'a Value, play: &str) -> &'a [Value] {
    map["claim"][play]["boxes"].as_array().unwrap()
}

/// The outcome of one game, from the thresholds μ^r·L and μ^r.
fn outcome(play: &str, [p, q, lambda]: [&Rational; 3], mu: &Rational) -> &'static str {
    let float = |x: Rational| Float::with_val(512, x);
    let r = float(p.clone() / q);
    let (lambda, unit) = (float(lambda.clone()), float(mu.clone()).pow(&r));
    let threshold = Float::exp2(r - 1) * &unit;
    let other = if play == "greedy" { &unit } else { &threshold };
    match (lambda > threshold && lambda > *other, lambda < threshold && lambda < *other) {
        (true, _) => "alice",
        (_, true) => "bazza",
        _ => "draw",
    }
}

/// Every corner of a decided box has its outcome, the areas add up, and the fraction is right to three digits.
fn assert_true(map: &Value) {
    let mu = exact(map["query"]["mu"].as_str().unwrap());
    let area = |sides: &Value| -> Rational {
        let ranges = NAMES.into_iter().filter(|name| map["query"][name].is_object());
        ranges.map(|name| ends(&sides[name])).map(|[lo, hi]| hi - lo).product()
    };
    let whole = area(&map["claim"]["window"]);
    for play in PLAYS {
        let (open, decided): (Vec<_>, Vec<_>) =
            boxes(map, play).iter().partition(|tile| tile["outcome"] == "undecided");
        for tile in decided {
            let sides = NAMES.map(|name| ends(&tile[name]));
            for corner in 0..8 {
                let game = [0, 1, 2].map(|place| &sides[place][corner >> place & 1]);
                assert_eq!(
                    tile["outcome"],
                    outcome(play, game, &mu),
                    "{play} {tile} in {}",
                    map["query"]
                );
            }
        }
        assert_eq!(boxes(map, play).iter().map(area).sum::<Rational>(), whole);
        let share = (open.into_iter().map(area).sum::<Rational>() / &whole).to_f64();
        assert!(
            (share..=1.011 * share).contains(&fraction(map, play)),
            "{share} in {}",
            map["query"]
        );
    }
}

#[test]
fn the_default_map_is_small_and_nearly_all_decided() {
    let folder = Folder::new();
    folder
        .ineko(&["map", "-o", "map.json", "-o", "map.svg"])
        .expect(0)
        .says("λ = 2^(p/q − 1) and λ = 1")
        .says("█");
    folder.ineko(&["check", "map.json", "-o", "again.svg"]).expect(0);
    let (text, picture) = (folder.read("map.json"), folder.read("map.svg"));
    assert!(text.len() < 1 << 20 && picture.len() < 200_000);
    assert!(picture == folder.read("again.svg"));
    let shown = std::fs::read_to_string(project("docs/map.svg")).unwrap();
    assert!(picture == shown, "docs/map.svg is stale: run `ineko map -o docs/map.svg`");
    let map = serde_json::from_str(&text).unwrap();
    assert!(PLAYS.iter().all(|play| fraction(&map, play) < 0.005));
}

#[test]
fn each_level_halves_the_undecided_share() {
    let maps = [5, 6, 7, 8].map(|depth| map(&format!("--depth {depth}")));
    for (pair, play) in maps.windows(2).flat_map(|pair| PLAYS.map(|play| (pair, play))) {
        let ratio = fraction(&pair[1], play) / fraction(&pair[0], play);
        assert!((0.45..0.55).contains(&ratio), "{play}: {ratio}");
    }
}

#[test]
fn boxes_agree_with_the_thresholds_in_random_windows() {
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..18 {
        let mut flags = format!("--depth 4 --mu {}", ["1", "2.5", "0.3"][round / 3 % 3]);
        for (place, name) in NAMES.into_iter().enumerate() {
            let (from, to) = (random.u32(1..100), random.u32(101..400));
            flags += &match place == round % 3 {
                true => format!(" --{name} {}/70", from + 40),
                false => format!(" --{name} {from}e-2..{to}/70"),
            };
        }
        let map = map(&flags);
        assert_true(&map);
        check(&map).expect(0);
    }
}

#[test]
fn extreme_windows_are_decided_as_well_as_ordinary_ones() {
    for window in [
        "--p 2..2+1e-20 --q 2 --lambda 1..1+1e-20",
        "--p 3-1e-60..3+1e-60 --q 2 --lambda sqrt(2)-1e-60..sqrt(2)+1e-60",
        "--p 1e-100..3e-100 --q 1e-100..3e-100 --lambda 1.2",
        "--p 1e100..3e100 --q 2e100",
        "--p 1e-50..1e60 --q 2 --lambda 1e-50..1e200",
        "--lambda 1+sqrt(2)*1e-30",
    ] {
        let map = map(&format!("{window} --depth 5"));
        assert_true(&map);
        assert!(PLAYS.iter().all(|play| fraction(&map, play) < 0.12), "{window}");
        check(&map).expect(0);
    }
}

#[test]
fn a_window_of_one_outcome_is_one_box() {
    for (window, play, outcome) in [
        ("--lambda 1", "greedy", "draw"),
        ("--lambda sqrt(2)^2/2", "greedy", "draw"),
        ("--lambda 1/2", "optimal", "bazza"),
        ("--lambda 1/2 --p 1e-100..2e-100 --q 1..2", "greedy", "bazza"),
        ("--p 3..4 --q 2 --lambda 1..1.4", "greedy", "draw"),
        ("--lambda 1/2 --mu 1/2", "optimal", "undecided"),
    ] {
        let map = map(&format!("{window} --depth 4"));
        assert_eq!(
            Vec::from_iter(boxes(&map, play).iter().map(|tile| &tile["outcome"])),
            [outcome],
            "{window}"
        );
    }
    ineko(&arguments("--lambda 1/2 --mu 1/2 --depth 1")).expect(0).says("the whole window lies on");
}

#[test]
fn irrational_ends_are_rounded_outward() {
    let map = map("--p 1/3..sqrt(5) --q 1..2 --lambda sqrt(2) --depth 1");
    let [[p_lo, p_hi], _, [lo, hi]] = NAMES.map(|name| ends(&map["claim"]["window"][name]));
    assert!(p_lo < Rational::from((1, 3)) && p_hi.square() > 5);
    assert!(hi.clone() - &lo < exact("1e-11") && lo.square() < 2 && hi.square() > 2);
}

#[test]
fn flags_that_are_left_out_show_every_outcome() {
    for (flags, fixed) in [
        ("--p 1..3", "q"),
        ("--q 1..3", "p"),
        ("--lambda 0.6..1.5", "q"),
        ("--p 30", "p"),
        ("--q 0.01", "q"),
        ("--mu 3", "q"),
    ] {
        let map = map(&format!("{flags} --depth 5"));
        assert!(map["query"][fixed].is_string(), "{flags}");
        for outcome in ["alice", "bazza", "draw"] {
            assert!(
                boxes(&map, "greedy").iter().any(|tile| tile["outcome"] == outcome),
                "{flags}: no {outcome}"
            );
        }
    }
    assert_eq!(map("--p 1..2 --q 1..2 --depth 0")["query"]["lambda"], "0.9");
}

#[test]
fn a_map_along_the_ratio_is_certified_for_one_q_and_says_so() {
    for rest in ["--mu 2", "--beta 0..2"] {
        let along_ratio = map(&format!("--r 1/3..3 {rest} --depth 3"));
        assert_eq!(along_ratio, map(&format!("--p 1/3..3 --q 1 {rest} --depth 3")));
        check(&along_ratio).expect(0).says("p/q at q = 1").says("not in the certificate");
    }
    assert_true(&map("--r 0.5..3 --depth 4"));
    assert!(!ineko(&arguments("--q 2 --depth 1")).expect(0).out.contains("at q = 1"));
}

#[test]
fn a_range_from_zero_starts_just_above_it() {
    for (flag, name) in [("lambda", "lambda"), ("p", "p"), ("r", "p")] {
        let run = ineko(&arguments(&format!("--{flag} 0..4 --depth 1 --json"))).expect(0);
        assert_eq!(run.says("starts at 0.004").json()["query"][name]["from"], "0.004");
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let [one, many] = [1, 4].map(|jobs| {
        ineko(&arguments(&format!("--depth 7 --mu 0.7 --json --jobs {jobs}"))).expect(0).out
    });
    assert!(one == many);
}

#[test]
fn bad_windows_are_named() {
    for (flags, words) in [
        ("--p 2..1", "in --p: the range is reversed"),
        ("--q sqrt(8)..2*sqrt(2)", "in --q: the range is empty"),
        ("--lambda -1..1", "in --lambda: lambda must be positive"),
        ("--p -1..1", "in --p: p must be positive"),
        ("--q 0", "in --q: q must be positive"),
        ("--p 1..1/0", "undefined"),
        ("--p 1..", "in --p"),
        ("--p 1..2 --q 1..2 --lambda 1..2", "are all ranges"),
        ("--p 3 --q 2", "ineko boundary"),
        ("--p 1..1e400", "--p is too large"),
        ("--lambda 1..1+1e-3000", "--lambda is too large, too small or too narrow"),
        ("--q 1e-299..2e-299 --p 1", "--q is too large, too small"),
        ("--r 1..2 --p 3", "Leave out --p"),
        ("--r 1..2 --q 1", "Leave out --q"),
        ("--r -1..2", "in --r: p/q must be positive"),
        ("--r 2..1", "in --r: the range is reversed"),
        ("--r 2", "with --r neither"),
        ("--r 1..2 --lambda 1", "with --r neither"),
        ("--r 1..1e400", "--r is too large"),
        ("--r 1..2 --alpha 0..1 --beta 0..1", "--r, --alpha and --beta are all ranges"),
        ("--depth 60", "--depth"),
        ("--mu 0", "mu must be positive"),
    ] {
        assert_eq!(ineko(&arguments(flags)).expect(2).says(words).out, "");
    }
}

#[test]
fn check_names_the_place_of_a_false_part() {
    let honest = map("--depth 3");
    let edited = |edit: &dyn Fn(&mut Vec<Value>)| {
        let mut map = honest.clone();
        edit(map["claim"]["greedy"]["boxes"].as_array_mut().unwrap());
        check(&map)
    };
    edited(&|boxes| boxes.reverse()).expect(0);
    edited(&|boxes| drop(boxes.remove(0)))
        .expect(1)
        .says("greedy boxes leave a gap just above p = 0.2, lambda = 0.4");
    edited(&|boxes| boxes.push(boxes[0].clone())).expect(1).says("greedy boxes overlap");
    let relabel = |from: &'static str, to: &'static str| {
        edited(&|boxes| {
            boxes.iter_mut().find(|tile| tile["outcome"] == from).unwrap()["outcome"] = to.into()
        })
    };
    relabel("undecided", "alice").expect(1).says("greedy.alice fails");
    relabel("bazza", "draw").expect(1).says("greedy.draw fails");
    relabel("alice", "undecided").expect(1).says("take more of the window");
}

#[test]
fn the_papers_claims_are_marked_only_where_the_window_shows_them() {
    for (window, draw, guesses) in [
        ("--q 2", true, [true, true]),
        ("--p 3 --q 1..2.5 --lambda 1.12..2", false, [true, false]),
        ("--p 2..4 --q 1..3 --lambda 1.1", false, [false, true]),
        ("--lambda 0.9", true, [false, false]),
        ("--q 3 --lambda 1.05..2", false, [false, false]),
        ("--mu 2", true, [false, false]),
    ] {
        let folder = Folder::new();
        folder.ineko(&arguments(&format!("{window} --depth 2 -o map.svg"))).expect(0);
        let picture = folder.read("map.svg");
        assert_eq!(picture.contains("s draw"), draw, "{window}");
        assert_eq!(
            [">1.131<", ">1.100<"].map(|guess| picture.contains(guess)),
            guesses,
            "{window}"
        );
    }
}

#[test]
fn the_table_has_a_row_for_each_box() {
    let folder = Folder::new();
    folder.ineko(&arguments("--p 3..4 --q 2 --lambda 1..1.4 -o map.csv")).expect(0);
    let rows = [
        "play,p_lo,p_hi,q_lo,q_hi,lambda_lo,lambda_hi,mu,outcome",
        "optimal,3,4,2,2,1,1.4,1,bazza",
        "greedy,3,4,2,2,1,1.4,1,draw",
    ];
    assert_eq!(Vec::from_iter(folder.read("map.csv").lines()), rows);
}
