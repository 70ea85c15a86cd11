//! The kind `region`, in the certificates of `tests/cases/regions.txt`.

use serde_json::json;

use super::{Case, agree_on, expect, falsify, judged};
use crate::regions::{honest, near_misses};
use crate::support::{BINARY, Folder, check, project};

fn case(origin: &str, text: &impl ToString) -> Case {
    Case { origin: origin.into(), text: text.to_string() }
}

#[test]
fn each_region_and_each_near_miss_has_the_status_of_the_table() {
    let valid = honest().into_iter().map(|region| (0, case("no change", &region)));
    let changed = near_misses().into_iter().map(|(status, line, text)| (status, case(line, &text)));
    let mislabelled = honest().into_iter().map(|mut region| {
        region["format"] = "ineko/1".into();
        (2, case("the label ineko/1", &region))
    });
    expect(valid.chain(changed).chain(mislabelled));
}

#[test]
fn falsified_regions() {
    let changes = |region| falsify::changes(&case("a region", &region));
    agree_on(&honest().into_iter().flat_map(changes).collect::<Vec<_>>());
}

#[test]
fn a_region_is_undecided_only_if_each_piece_is() {
    // The second has a decided piece that is vacuous, and the third has only an edge that is decided.
    let mut regions = honest()[..3].to_vec();
    let first_piece = &mut regions[2]["claim"]["pieces"][0];
    *first_piece = json!({"box": first_piece["box"], "verdict": "undecided"});

    let folder = Folder::new();
    let files: Vec<_> = (0..regions.len()).map(|index| format!("case-{index}")).collect();
    files.iter().zip(&regions).for_each(|(file, region)| folder.write(file, region.to_string()));
    for checker in [["python3", project("proofs/verify.py").to_str().unwrap()], [BINARY, "check"]] {
        assert_eq!(
            judged(&folder, checker, &files).1,
            "In all: 2 proved, 0 refuted, 1 undecided, 0 not covered."
        );
    }
}

#[test]
fn the_script_says_what_each_piece_certifies_and_keeps_vacuous_ones_apart() {
    let folder = Folder::new();
    folder.write(
        "all.jsonl",
        honest().iter().map(|region| format!("{region}\n")).collect::<String>(),
    );
    folder
        .run("python3", &[project("proofs/verify.py").to_str().unwrap(), "all.jsonl"])
        .expect(0)
        .says("For 0 <= x <= 2, it is true. For x = 2, it is true. For 2 < x <= 2.1, it is false.")
        .says(
            "For -1 <= x <= 0, it is vacuous: nothing meets its hypotheses. \
             For 0 <= x <= 0.5, it is true, but perhaps vacuous. \
             For 0.5 <= x <= 1, it is true, and its hypotheses can be met. \
             For 1 < x < 1.5, nothing is asserted. For 1.5 <= x <= 2, it is false.",
        )
        .says("For x = 0, it is false, with sqrt(x + 1)/x undefined.")
        .says("On 2 of the 5 boxes that tile the window, it is true.")
        .says("The undecided boxes cover at most 0.21875 of the window.");
}

#[test]
fn a_value_that_is_not_allowed_is_shown_with_its_piece() {
    let region = honest()[3].to_string().replace(r#""1.5""#, r#""0.5""#);
    check(&region).expect(1).says("0.5 ≤ p ≤ 3").says("p − 1 ∈ [−0.5, 2]");
}

#[test]
fn the_example_of_the_format_is_the_first_of_the_table() {
    let page = std::fs::read_to_string(project("docs/format.md")).unwrap();
    let section = page.split("### `region`").nth(1).unwrap();
    let example = section.split("```").nth(1).unwrap().strip_prefix("json").unwrap();
    assert_eq!(example.parse::<serde_json::Value>().unwrap(), honest()[0]);
}
