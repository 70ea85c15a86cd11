//! The one theorem of a map or of a region of two variables, and the lies that Coq refuses in it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::region::CHECKER_REFUSES;
use super::{FIRST, coqc, covered_whole, results, source};
use crate::bundle::{forge, lend_compiled_files};
use crate::regions::honest;
use crate::support::{Folder, certificate, ends, exact};

const MAP: [&str; 7] = ["map", "--p", "1..3", "--lambda", "0.5..2.5", "--depth", "2"];

/// The text of the list `boxes_1_KEY`, without its brackets.
fn list<'a>(text: &'a str, key: &str) -> &'a str {
    let start = format!("Definition boxes_1_{key} : list box := concat [[\n");
    text.split_once(&start).expect(key).1.split_once("]].").unwrap().0
}

/// Takes the first box out of one list, and puts it in another if there is one.
fn moved(text: &str, from: &str, to: Option<&str>) -> String {
    let with = |text: &str, key: &str, boxes: &str| {
        let start = format!("boxes_1_{key} : list box := concat [[\n");
        text.replace(&format!("{start}{}", list(text, key)), &format!("{start}{boxes}"))
    };
    let (first, rest) = list(text, from).split_once('\n').unwrap();
    let text = with(text, from, rest);
    let Some(to) = to else { return text };
    with(&text, to, &format!("{};\n{}", first.trim_end_matches(';'), list(&text, to)))
}

#[test]
fn the_lists_of_a_map_hold_the_boxes_of_its_certificate() {
    let map = certificate(&["map", "--depth", "6"]);
    let text = source(std::slice::from_ref(&map));
    assert_eq!(text.matches("\nTheorem ").count(), 1);
    for key in
        ["optimal_alice", "optimal_bazza", "optimal_undecided", "greedy_alice", "greedy_draw"]
    {
        let (play, outcome) = key.split_once('_').unwrap();
        let boxes = map["claim"][play]["boxes"].as_array().unwrap().iter();
        let expected: BTreeSet<_> = boxes
            .filter(|tile| tile["outcome"] == outcome)
            .map(|tile| [ends(&tile["p"]), ends(&tile["lambda"])].concat())
            .collect();
        let rows = list(&text, key).lines().filter_map(|line| line.strip_prefix("  Box "));
        let listed = rows.map(|row| row.trim_end_matches(';').split(' ').map(exact).collect());
        assert!(!expected.is_empty() && listed.collect::<BTreeSet<Vec<_>>>() == expected, "{key}");
    }
}

#[test]
fn the_theorem_of_a_map_names_each_outcome_the_window_and_the_share() {
    let map = certificate(&MAP);
    let share = map["claim"]["greedy"]["undecided_fraction"].as_str().unwrap().to_owned();
    let text = covered_whole(&[map]).split_whitespace().collect::<Vec<_>>().join(" ");
    for words in [
        "let window := Box 1 3 0.5 2.5 in",
        "inside boxes_1_optimal_alice p lambda -> let q := 2 in wins p q lambda Alice)",
        "inside boxes_1_greedy_alice p lambda -> let q := 2 in greedy_wins p q lambda Alice)",
        "cover (boxes_1_optimal_alice ++ boxes_1_optimal_bazza ++ boxes_1_optimal_undecided) window",
        &format!("share_at_most boxes_1_greedy_undecided {share} window."),
    ] {
        assert!(text.contains(words), "no {words:?} in {text}");
    }
}

#[test]
fn windows_with_irrational_ends_other_axes_and_undefined_parts_are_covered() {
    let text = covered_whole(&results(&[
        "map --p pi --q 1..e --lambda 1/3..2 --depth 2",
        "map --p 1..3 --q 1..3 --lambda sqrt(2) --mu 1.1 --depth 2",
        "solve ln(x*y)>0 --for x=-1..2 --for y=-1..2 --depth 2",
        "solve claim>window --for claim=0..2 --for window=0..pi --depth 2",
    ]));
    for words in ["let p := PI in", "(exp 1 <= 2.71", "Box (-1) 2 (-1) 2", "claim claim_ window_"] {
        assert!(text.contains(words), "no {words:?} in {text}");
    }
}

#[test]
fn coq_itself_refuses_a_changed_class_a_missing_box_a_moved_window_and_a_smaller_share() {
    LazyLock::force(&FIRST);
    let (map, region) = (source(&[certificate(&MAP)]), source(&[honest().pop().unwrap()]));
    let lies = [
        moved(&map, "optimal_bazza", Some("optimal_alice")),
        moved(&map, "greedy_undecided", Some("greedy_alice")),
        moved(&map, "optimal_alice", None),
        moved(&map, "greedy_undecided", None),
        map.replace("window := Box 1 3 0.5 2.5", "window := Box 1 3 0.5 2.501"),
        moved(&region, "undecided", Some("holds")),
        moved(&region, "holds", None),
        region.replace("Box 1.75 2 1.5 2", "Box 1.5 2 1.5 2"),
        region.replace("Box 1 1.75 1.5 2", "Box 1 1.749 1.5 2"),
        region.replace("window := Box 0 2 0 2", "window := Box (-0.001) 2 0 2"),
        region.replace("0.21875", "0.21874"),
    ];
    lies.par_iter().for_each(|lie| drop(coqc(lie).expect(1).says(CHECKER_REFUSES)));
}

#[test]
fn make_prints_one_line_for_a_map_and_refuses_a_falsified_one() {
    let folder = Folder::new();
    folder.ineko(&[&MAP[..], &["--name", "Figure 1", "-o", "copy/"]].concat()).expect(0);
    lend_compiled_files(&folder);
    folder.run("make", &["-C", "copy", "coq/GeneralSteps.vo"]).expect(0);
    let make = || folder.run("make", &["-s", "--no-print-directory", "-C", "copy"]);
    assert_eq!(
        make().expect(0).out,
        "Result 1, proved: Figure 1 (the map for p = 1..3, q = 2, lambda = 0.5..2.5).\n\
         make.log has the theorems that Coq proved, what they assume, and any errors.\n\
         In all: 1 proved, 0 refuted, 0 undecided, 0 not covered.\n"
    );

    let boxes = folder.read("copy/coq/Boxes.v");
    forge(&folder, "coq/Boxes.v", |_| moved(&boxes, "optimal_bazza", Some("optimal_alice")));
    make().expect(2).says("Result 1, NOT COVERED: Figure 1").says("could not follow");
    // The file of boxes may hold nothing else.
    forge(&folder, "coq/Boxes.v", |_| {
        format!("{boxes}Definition cover (_ : list box) (_ : box) := True.\n")
    });
    make().expect(2).says("Result 1, NOT COVERED").says("no part of a table of boxes");
    forge(&folder, "coq/Boxes.v", |_| boxes.clone());
    forge(&folder, "coq/statements.txt", |text| text.replace("Box 1 3 ", "Box 1 4 "));
    make().expect(2).says("Result 1, NOT COVERED").says("did not confirm");
}

#[test]
fn a_box_that_coq_cannot_take_is_left_out_and_the_result_is_not_covered() {
    let mut region: Value = honest().pop().unwrap();
    let long = format!("0.{} < 1", "7".repeat(2001));
    region["evidence"]["holds.2"] =
        json!({"have": {"lemmas": [{"that": long, "by": "compare"}], "then": "compare"}});
    let text = source(&[region]);
    assert!(text.contains("NOT COVERED: window: Coq reads numerals of at most"), "{text}");
    assert_eq!(
        [list(&text, "left_out"), list(&text, "holds")],
        ["  Box 0 1 0 2\n", "  Box 1 2 0 1\n"]
    );
    coqc(&text).expect(0);
}
