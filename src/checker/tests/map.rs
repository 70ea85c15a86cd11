//! The tiling check against a count of the boxes on each cell, and near misses of each obligation.

use serde_json::{Value, json};

use crate::checker::format::{Documents, Entry, Malformed};
use crate::checker::{self, Effort, Failure, limits};

/// The least and the greatest p, and then q.
type Rectangle = [[usize; 2]; 2];

const SIDE: usize = 7;
const WINDOW: Rectangle = [[1, 1 + SIDE]; 2];

fn bracket(lo: impl ToString, hi: impl ToString) -> Value {
    json!({"lo": lo.to_string(), "hi": hi.to_string()})
}

fn tile([p, q]: Rectangle, outcome: &str) -> Value {
    json!({"p": bracket(p[0], p[1]), "q": bracket(q[0], q[1]), "lambda": bracket(1000, 1000),
           "outcome": outcome})
}

/// A map in which λ = 1000 is above every threshold, as L ≤ 2⁷.
fn map(optimal: Vec<Value>, fraction: &str) -> Value {
    let range = json!({"from": "1", "to": "8"});
    json!({
        "format": "ineko/1", "kind": "map",
        "query": {"p": range, "q": range, "lambda": "1000", "mu": "1"},
        "claim": {
            "window": {"p": bracket(1, 8), "q": bracket(1, 8), "lambda": bracket(1000, 1000)},
            "optimal": {"boxes": optimal, "undecided_fraction": fraction},
            "greedy": {"boxes": [tile(WINDOW, "alice")], "undecided_fraction": "0"},
        },
        "evidence": {
            "optimal.alice": {"cite": {"theorem": "alice_wins"}},
            "optimal.bazza": {"cite": {"theorem": "bazza_wins"}},
            "greedy.alice": {"cite": {"theorem": "greedy_alice"}},
        },
    })
}

fn check(file: &Value) -> Result<(), Failure> {
    let text = file.to_string();
    let document = Documents::new(text.as_bytes()).unwrap().next_document().unwrap().unwrap();
    let Entry::Certificate(certificate) = document.read().unwrap() else {
        panic!("no certificate: {text}")
    };
    checker::check(certificate, Effort { max_bits: None }).map(drop).map_err(|why| why.failure)
}

#[track_caller]
fn inconsistency(file: &Value) -> String {
    match check(file) {
        Err(Failure::Malformed(Malformed::Inconsistent(why))) => why,
        other => panic!("{other:?} for {file}"),
    }
}

/// The whole window, with some values replaced.
fn changed(changes: &[(&str, Value)]) -> Value {
    let mut file = map(vec![tile(WINDOW, "alice")], "0");
    for (pointer, value) in changes {
        *file.pointer_mut(pointer).unwrap() = value.clone();
    }
    file
}

/// For each cell, how many of the rectangles hold it.
fn cover(rectangles: &[Rectangle]) -> Vec<([usize; 2], usize)> {
    let cells = (1..=SIDE).flat_map(|p| (1..=SIDE).map(move |q| [p, q]));
    let holds = |rectangle: &Rectangle, at: [usize; 2]| {
        (0..2).all(|i| (rectangle[i][0]..rectangle[i][1]).contains(&at[i]))
    };
    cells
        .map(|at| (at, rectangles.iter().filter(|rectangle| holds(rectangle, at)).count()))
        .collect()
}

fn random_rectangle(random: &mut fastrand::Rng) -> Rectangle {
    [0, 1].map(|_| random.usize(1..=SIDE)).map(|lo| [lo, random.usize(lo + 1..=SIDE + 1)])
}

/// Random rectangles wherever they fit, which gives pinwheels too, and single cells in the rest.
fn random_tiling(random: &mut fastrand::Rng) -> Vec<Rectangle> {
    let mut rectangles = Vec::new();
    for _ in 0..40 {
        rectangles.push(random_rectangle(random));
        if cover(&rectangles).iter().any(|(_, count)| *count > 1) {
            rectangles.pop();
        }
    }
    let bare = cover(&rectangles).into_iter().filter(|(_, count)| *count == 0);
    rectangles.extend(bare.map(|(at, _)| at.map(|lo| [lo, lo + 1])));
    random.shuffle(&mut rectangles);
    rectangles
}

#[test]
fn boxes_pass_exactly_if_each_cell_is_covered_once() {
    let (mut random, mut refused) = (fastrand::Rng::with_seed(4), 0);
    for _ in 0..400 {
        let mut rectangles = random_tiling(&mut random);
        for _ in 0..random.usize(..3) {
            let (a, b) = (random.usize(..rectangles.len()), random.usize(..rectangles.len()));
            match random.usize(..4) {
                0 => rectangles[a] = random_rectangle(&mut random),
                1 => rectangles.push(rectangles[a]),
                // These two often keep the total area.
                2 => rectangles[a] = rectangles[b],
                _ => rectangles[a].reverse(),
            }
        }
        let file = map(rectangles.iter().map(|rectangle| tile(*rectangle, "alice")).collect(), "0");
        match cover(&rectangles).into_iter().find(|(_, count)| *count != 1) {
            None => check(&file).unwrap(),
            Some(([p, q], count)) => {
                let fault = if count == 0 { "leave a gap" } else { "overlap" };
                assert_eq!(
                    inconsistency(&file),
                    format!("the optimal boxes {fault} just above p = {p}, q = {q}")
                );
                refused += 1;
            }
        }
    }
    assert!((100..300).contains(&refused), "{refused}");
}

#[test]
fn a_gap_too_thin_for_doubles_is_found() {
    let mut file = map(vec![tile([[1, 4], [1, 8]], "alice"), tile([[4, 8], [1, 8]], "alice")], "0");
    file["claim"]["optimal"]["boxes"][1]["p"]["lo"] = "4.0".into();
    check(&file).unwrap();
    file["claim"]["optimal"]["boxes"][1]["p"]["lo"] = format!("4.{}1", "0".repeat(299)).into();
    assert!(inconsistency(&file).contains("gap just above p = 4, q = 1"));
}

#[test]
fn boxes_have_area_and_lie_in_the_window() {
    let whole = tile(WINDOW, "alice");
    // A reversed box would cancel its twin's corners, and take its area off the undecided share.
    let reversed = [tile([[3, 2], [1, 8]], "undecided"), tile([[2, 3], [1, 8]], "undecided")];
    let flat = [tile([[2, 2], [1, 8]], "undecided")];
    let outside = [tile([[8, 9], [1, 8]], "undecided")];
    for extra in [&reversed[..], &flat, &outside] {
        assert!(
            inconsistency(&map([std::slice::from_ref(&whole), extra].concat(), "1"))
                .contains("`optimal.boxes[1]`")
        );
    }
    assert!(inconsistency(&map(Vec::new(), "1")).contains("gap"));
    let elsewhere = changed(&[("/claim/greedy/boxes/0/lambda", bracket(1001, 1001))]);
    assert!(inconsistency(&elsewhere).contains("`greedy.boxes[0]`"));
}

#[test]
fn the_fraction_is_an_upper_bound_to_the_last_digit() {
    let boxes = || vec![tile([[1, 2], [1, 8]], "undecided"), tile([[2, 8], [1, 8]], "alice")];
    let seventh = format!("0.{}", "142857".repeat(40));
    check(&map(boxes(), &format!("{seventh}2"))).unwrap();
    for fraction in [&seventh, "0", "-1"] {
        assert!(
            inconsistency(&map(boxes(), fraction)).contains("undecided optimal boxes take more")
        );
    }
    check(&map(vec![tile(WINDOW, "undecided")], "1")).unwrap();
}

#[test]
fn the_window_holds_the_query() {
    for (place, value) in [("p/from", "sqrt(2)"), ("q/to", "sqrt(2)^6"), ("lambda", "10^3")] {
        check(&changed(&[(&format!("/query/{place}"), value.into())])).unwrap();
    }
    let misses = [
        ("p/from", "1 - 1e-40"),
        ("q/to", "8 + 1e-40"),
        ("q/to", "1"),
        ("p/to", "1/0"),
        ("lambda", "1000 + 1e-40"),
        ("lambda", "1000 - 1e-40"),
        ("mu", "0"),
    ];
    for (place, value) in misses {
        let found = check(&changed(&[(&format!("/query/{place}"), value.into())]));
        assert!(matches!(found, Err(Failure::False(_))), "{place} = {value}: {found:?}");
    }
}

#[test]
fn a_window_is_positive_even_if_no_box_is_decided() {
    let mut file = changed(&[("/claim/window/p/lo", "0".into())]);
    for play in ["optimal", "greedy"] {
        file["claim"][play] =
            json!({"boxes": [tile([[0, 8], [1, 8]], "undecided")], "undecided_fraction": "1"});
    }
    assert!(matches!(check(&file), Err(Failure::False(_))));
}

#[test]
fn an_outcome_holds_on_the_whole_box_in_the_users_scale() {
    let wrong = |changes: &[(&str, Value)]| check(&changed(changes)).unwrap_err();
    assert!(matches!(
        wrong(&[("/claim/optimal/boxes/0/outcome", "bazza".into())]),
        Failure::False(_)
    ));
    assert!(matches!(
        wrong(&[("/claim/greedy/boxes/0/outcome", "draw".into())]),
        Failure::NoEvidence
    ));
    // At the corner r = 8 the threshold is 128·μ⁸, which passes 1000 at μ = 1.2930…
    check(&changed(&[("/query/mu", "1.293".into())])).unwrap();
    assert!(matches!(wrong(&[("/query/mu", "1.2931".into())]), Failure::Unproved(_)));
}

#[test]
fn what_has_no_meaning_or_no_bounded_cost_is_off_the_schema() {
    for (pointer, value) in [
        ("/query/p", json!("2")),
        ("/query/lambda", json!({"from": "999", "to": "1000"})),
        ("/query/lambda", json!("L")),
        ("/query/p/to", json!("x")),
        ("/query/mu", json!("p")),
        ("/claim/window/p/hi", json!("1e300")),
        ("/claim/optimal/boxes/0/q/lo", json!("1e-301")),
        ("/claim/optimal/boxes/0/q/lo", json!("-1e99999999")),
        ("/claim/greedy/undecided_fraction", json!("1e-99999999")),
    ] {
        let found = check(&changed(&[(pointer, value)]));
        assert!(
            matches!(found, Err(Failure::Malformed(Malformed::OffSchema(_)))),
            "{pointer}: {found:?}"
        );
    }
}

/// A draw is the dearest outcome, as its theorem has two hypotheses, and μ adds to the price.
#[test]
fn the_largest_map_that_fits_a_file_fits_the_limit_on_work() {
    let sides = json!({"p": bracket(4, 5), "q": bracket(1, 2), "lambda": bracket("1.5", "1.5")});
    let tiling = |outcome| {
        let mut tile = sides.clone();
        tile["outcome"] = json!(outcome);
        json!({"boxes": [tile], "undecided_fraction": "1"})
    };
    let file = super::certificate(
        "map",
        json!({"p": {"from": "4", "to": "5"}, "q": {"from": "1", "to": "2"}, "lambda": "1.5",
               "mu": "exp(1/100)"}),
        json!({"window": sides, "optimal": tiling("undecided"), "greedy": tiling("draw")}),
        json!({"greedy.draw": {"cite": {"theorem": "greedy_draw"}}}),
    );
    let certificate = super::checked(&file, Effort::default()).unwrap().certificate().clone();
    let groups = certificate.groups().unwrap();
    let (group, work) = (groups.last().unwrap(), checker::Work::new(Effort::default()));
    checker::check_setting_size(group, &work).unwrap();
    let setting = checker::Facts::of_setting(&group.setting, &work).unwrap();
    let proof = certificate.evidence.get("greedy.draw").unwrap();
    checker::discharge(&setting, &group.obligations[0], proof).unwrap();

    let most_boxes = limits::CERTIFICATE_BYTES / tiling("draw")["boxes"][0].to_string().len();
    let per_box = limits::WORK - work.left();
    assert!(per_box > 0 && per_box * most_boxes as u64 <= limits::WORK, "{per_box} units a box");
}
