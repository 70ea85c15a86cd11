//! `ineko audit`, and the two claims files that ship.

use std::process::Command;

use crate::support::{BINARY, Folder, Run, check, ineko, project};

/// The paper's true statements, by docs/paper.md.
const STANDS: [&str; 19] = [
    "Introduction, Alice",
    "Introduction, Bazza",
    "Scaling",
    "Scaling, for an outcome",
    "The greedy move",
    "Lemma 1, for Alice",
    "Lemma 1, for Bazza",
    "Greedy play suffices, where it wins",
    "Lemma 2.2, the bound",
    "Lemma 2.3",
    "Lemma 4, two roots",
    "Lemma 4, the upper root",
    "Theorem 5 (i)",
    "Theorem 5 (ii), for greedy play",
    "Theorem 5 (iii)",
    "Theorem 5, the lower threshold is sharp",
    "Theorem 5, the lower bound on φ",
    "Theorem 5, the limit at 1",
    "Theorem 5, the limit between them",
];

#[test]
fn the_paper_is_right_in_part() {
    let saved =
        ineko(&["audit", project("data/paper.toml").to_str().unwrap(), "--json"]).expect(1).json();
    let claims = saved["claim"]["claims"].as_array().unwrap();
    assert!(claims.len() > 2 * STANDS.len());
    for claim in claims {
        let expected =
            if STANDS.contains(&claim["name"].as_str().unwrap()) { "proved" } else { "refuted" };
        assert_eq!(claim["verdict"], expected, "{claim}");
    }
    check(&saved).expect(0);
}

#[test]
fn the_corrected_theorems_are_all_proved() {
    check(
        &ineko(&["audit", project("data/corrected.toml").to_str().unwrap(), "--json"])
            .expect(0)
            .json(),
    )
    .expect(0);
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
    folder.write(
        "c.toml",
        "[[claim]]\nname = 'a'\nstatement = '1 <'\n\n[[claim]]\nname = 'b'\nstatement = 'x => y'\n",
    );
    folder.ineko(&["audit", "c.toml"]).expect(2).says("line 3").says("line 7");
    folder.ineko(&["audit", "missing.toml"]).expect(2).says("cannot read missing.toml");
}

#[test]
fn a_vacuous_claim_is_marked_wherever_it_is_counted_or_shown() {
    let folder = Folder::new();
    let claims = [
        ("empty", "p < q, L > 1 => optimal = draw"),
        ("open", "exp(x) + x = 2 => x < 1"),
        ("sound", "x > 1 => x > 0"),
    ];
    folder.write(
        "c.toml",
        claims
            .map(|(name, text)| format!("[[claim]]\nname = '{name}'\nstatement = '{text}'\n"))
            .concat(),
    );
    let audited = folder
        .ineko(&["audit", "c.toml", "-o", "c.json", "-o", "a.csv", "-o", "a.html", "-o", "a.tex"]);
    let checked = folder.ineko(&["check", "c.json", "-o", "b.csv", "-o", "b.html", "-o", "b.tex"]);
    for run in [audited, checked] {
        run.expect(0)
            .says("3 claims: 3 proved (1 vacuous, 1 perhaps vacuous)")
            .says("empty. Nothing meets the hypotheses")
            .says("empty Proved, but vacuous open Proved, but may be vacuous sound Proved");
    }
    for ending in ["csv", "html", "tex"] {
        let saved = folder.read(&format!("a.{ending}"));
        assert_eq!(saved, folder.read(&format!("b.{ending}")));
        assert!(
            saved.contains("Nothing meets the hypotheses") && saved.contains("No point that meets"),
            "{saved}"
        );
    }
}

#[test]
fn a_certificate_cannot_hide_that_its_claim_is_vacuous() {
    let saved = serde_json::json!({
        "format": "ineko/1", "kind": "claim", "query": {"statement": "p < q, L > 1 => p < q"},
        "claim": {"verdict": "proved"}, "evidence": {"claim": "compare"},
    });
    check(&saved)
        .expect(0)
        .says("Proved, but vacuous")
        .says("0 not covered. Vacuous: 1 of those proved.");
    let run =
        Run::of(Command::new(BINARY).args(["check", "-", "--json"]), saved.to_string().as_bytes());
    assert!(run.expect(0).err.contains("Nothing meets the hypotheses"));
}
