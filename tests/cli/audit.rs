//! `ineko audit`, and the two claims files that ship.

use crate::support::{Folder, check, ineko, project};

/// The paper's true statements, by docs/paper.md.
const STANDS: [&str; 14] = [
    "Introduction, Alice",
    "Introduction, Bazza",
    "Scaling",
    "The greedy move",
    "Lemma 1, for Alice",
    "Lemma 1, for Bazza",
    "Lemma 2.2, the bound",
    "Lemma 2.3",
    "Lemma 4, two roots",
    "Lemma 4, the upper root",
    "Theorem 5 (i)",
    "Theorem 5 (ii), for greedy play",
    "Theorem 5 (iii)",
    "Theorem 5, the lower bound on φ",
];

#[test]
fn the_paper_is_right_in_part() {
    let saved = ineko(&["audit", project("data/paper.toml").to_str().unwrap(), "--json"]).expect(1).json();
    let claims = saved["claim"]["claims"].as_array().unwrap();
    assert!(claims.len() > 2 * STANDS.len());
    for claim in claims {
        let expected = if STANDS.contains(&claim["name"].as_str().unwrap()) { "proved" } else { "refuted" };
        assert_eq!(claim["verdict"], expected, "{claim}");
    }
    check(&saved).expect(0);
}

#[test]
fn the_corrected_theorems_are_all_proved() {
    check(&ineko(&["audit", project("data/corrected.toml").to_str().unwrap(), "--json"]).expect(0).json()).expect(0);
}

#[test]
fn the_report_has_each_claim_and_keeps_text_as_text() {
    let folder = Folder::new();
    let claims = "title = '<b>T</b>'\n[[claim]]\nname = '<i>one</i>'\nstatement = '1 < 2'\nnote = '100% \\input'\n\
                  [[claim]]\nname = 'two'\nstatement = 'x > 0 => x > 1'\n";
    folder.write("c.toml", claims);
    folder
        .ineko(&["audit", "c.toml", "-o", "r.html", "-o", "r.tex"])
        .expect(1)
        .says("1 proved, 1 refuted")
        .says("x = 1");
    let (html, tex) = (folder.read("r.html"), folder.read("r.tex"));
    assert!(html.contains("&lt;i&gt;one") && !html.contains("<b>T"));
    assert!(tex.contains("100\\%") && !tex.contains(" \\input"));
}

#[test]
fn every_mistake_is_reported_with_its_line() {
    let folder = Folder::new();
    folder.write("c.toml", "[[claim]]\nname = 'a'\nstatement = '1 <'\n\n[[claim]]\nname = 'b'\nstatement = 'x => y'\n");
    folder.ineko(&["audit", "c.toml"]).expect(2).says("line 3").says("line 7");
    folder.ineko(&["audit", "missing.toml"]).expect(2).says("cannot read missing.toml");
}
