//! What a referee gets: names, a bundle's index, and the commands that made it.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{BINARY, Folder, Run, certificate, check, ineko, project};

fn python(certificate: &Value) -> Run {
    let mut command = Command::new("python3");
    command.arg("-B").arg(project("proofs/verify.py")).arg("-");
    Run::of(&mut command, certificate.to_string().as_bytes())
}

#[test]
fn a_name_adds_two_keys_and_changes_nothing_else() {
    let mut named =
        certificate(&["certify", "3", "2", "--name", "Theorem 3", "1.2", "--jobs=1", "--digits=5"]);
    assert_eq!(named["format"], "ineko/2");
    python(&named).expect(0).says("The author calls it \"Theorem 3\".");
    check(&named).expect(0);

    let keys = named.as_object_mut().unwrap();
    assert_eq!(keys.remove("name").unwrap(), "Theorem 3");
    let made_by = json!({"arguments": ["certify", "3", "2", "1.2", "--digits=5"]});
    assert_eq!(keys.remove("made_by").unwrap(), made_by);
    named["format"] = "ineko/1".into();
    assert_eq!(named, certificate(&["certify", "3", "2", "1.2", "--digits=5"]));
}

#[test]
fn both_checkers_read_a_name_strictly() {
    let named = certificate(&["certify", "3", "2", "1.2", "--name", "Theorem 3"]);
    for (key, value) in [
        ("format", json!("ineko/1")),
        ("name", json!(3)),
        ("name", json!(null)),
        ("made_by", json!([["certify"]])),
        ("made_by", json!({"arguments": "certify"})),
        ("made_by", json!({"arguments": [], "folder": "/"})),
    ] {
        let mut changed = named.clone();
        changed[key] = value;
        check(&changed).expect(2);
        python(&changed).expect(2);
    }
}

#[test]
fn check_keeps_a_name_and_can_give_one() {
    let folder = Folder::new();
    folder.ineko(&["prove", "1 < 2", "--name", "Lemma 1", "-o", "a.json"]).expect(0);
    let name = |more: &[&str]| {
        folder.ineko(&[&["check", "a.json", "--json"], more].concat()).expect(0).json()["name"]
            .clone()
    };
    assert_eq!(name(&[]), "Lemma 1");
    assert_eq!(name(&["--name", "Lemma 2"]), "Lemma 2");
    folder.ineko(&["check", "a.json", "a.json", "--name", "X"]).expect(2).says("several files");
    ineko(&["prove", "1 < 2", "--name", " "]).expect(2).says("the name is empty");
}

const CLAIMS: &str = "# The author's own file.\n\
    [define]\nhalf = '1/2'\n\
    [[claim]]\nname = 'Lemma 1'\nstatement = 'x > 1 => x > half'\n\
    [[claim]]\nname = 'Conjecture 2'\nstatement = '2 < half'\n";

/// Saves the result of each command, and joins them in `bundle/`. Each path is absolute.
fn bundle_of(commands: &[&[&str]]) -> Folder {
    let folder = Folder::new();
    folder.write("lemmas.toml", CLAIMS);
    folder.write("table.csv", "p,q,lambda\n3,2,1.1\n1,2,0.7\n");
    let absolute = |name: &str| folder.path(name).to_str().unwrap().to_owned();
    let mut joining = vec!["check".into(), "-o".into(), absolute("bundle/")];
    for (number, command) in commands.iter().enumerate() {
        let saved = absolute(&format!("{number}.jsonl"));
        let found = |word: &&str| {
            let is_file = ["lemmas.toml", "table.csv"].contains(word);
            if is_file { absolute(word) } else { word.to_string() }
        };
        let mut arguments: Vec<_> = command.iter().map(found).collect();
        arguments.splice(1..1, ["-o".into(), saved.clone()]);
        let run = Run::of(Command::new(BINARY).args(arguments), b"max\n0.5\n");
        assert!(run.status != 2, "{run:?}");
        joining.push(saved);
    }
    Run::of(Command::new(BINARY).args(joining), b"").expect(0);
    folder
}

fn make_again(folder: &Folder) -> Run {
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
    let mut make = Command::new("make");
    Run::of(make.arg("again").current_dir(folder.path("bundle")).env("PATH", path), b"")
}

#[test]
fn the_index_leads_from_each_name_to_its_statement_certificate_and_theorem() {
    let folder = bundle_of(&[
        &["certify", "3", "2", "1.2", "--name", "Example 1"],
        &["audit", "lemmas.toml", "--name", "Section 2"],
        &["prove", "y > 3 => y > 2", "--name", "Lemma 1"],
        &["solve", "x^2 <= 4", "--for", "x=0..3", "--name", "Lemma 1'"],
        &["map", "--p", "1..3", "--lambda", "0.5..2.5", "--depth", "2"],
    ]);
    let readme = folder.read("bundle/README.md");
    assert_eq!(readme.lines().find(|line| line.starts_with("## ")), Some("## Index"));
    let entries: Vec<_> = readme.split("\n## ").nth(1).unwrap().split("\n### ").skip(1).collect();
    // The heading, a part of the statement, the certificate, and a part of the first theorem.
    let expected = [
        ("1. Example 1: proved", "no move on turn 13", "line 1\n", "wins p q lambda Bazza"),
        (
            "2. Lemma 1 (1 of 2 with this name): proved",
            "x > 1 => x > 1/2",
            "line 2, claim 1 of Section 2, from `claims-2.toml`",
            "x > 1 / 2",
        ),
        (
            "3. Conjecture 2: refuted",
            "The following claim is false.\n    “",
            "line 2, claim 2 ",
            "~ (2 < 1 / 2)",
        ),
        (
            "4. Lemma 1 (2 of 2 with this name): proved",
            "If y > 3, then y > 2.",
            "line 3\n",
            "y > 3",
        ),
        ("5. Lemma 1': proved", "It holds for 0 ≤ x ≤ 2.", "line 4\n", "0 <= x <= 2 -> claim x"),
        (
            "6. (no name): proved",
            "p = 1..3, q = 2, lambda = 0.5..2.5",
            "line 5\n",
            "Box 1 3 0.5 2.5",
        ),
    ];
    assert_eq!(entries.len(), expected.len());
    let listing = folder.read("bundle/coq/statements.txt");
    for (entry, (heading, statement, place, theorem)) in entries.iter().zip(expected) {
        assert!(entry.starts_with(heading) && entry.contains(statement), "{entry}");
        assert!(entry.contains(&format!("Certificate: `certificates.jsonl`, {place}")), "{entry}");
        let coq = entry.lines().find_map(|line| line.strip_prefix("- Coq: ")).unwrap();
        let line: usize = coq.rsplit(' ').next().unwrap().parse().unwrap();
        let start = format!("Result {},", &heading[..1]);
        assert!(listing.lines().nth(line - 1).unwrap().starts_with(&start), "{entry}");

        let name = format!("Theorem {} :", coq.split('`').nth(1).unwrap());
        assert_eq!(listing.matches(&name).count(), 1, "{name}");
        let stated = listing.split_once(&name).unwrap().1.split_once(".\n").unwrap().0;
        assert!(stated.contains(theorem), "{entry}\n{stated}");
    }
    assert!(listing.lines().count() < 100 && !listing.contains("Proof"), "{listing}");
    assert!(readme.contains(&format!("Software, version {}", env!("CARGO_PKG_VERSION"))));
}

/// A command for each kind of certificate.
const KINDS: [&str; 16] = [
    "certify 3 2 1.2 --digits 20 --mu 2",
    "certify 1 2 0.398 --beta 1/2",
    "orbit 3 2 1.2 --start 0.3 --steps 5",
    "orbit 1 2 0.6 --alpha 2 --beta 2",
    "boundary 3..4 2 --step 1",
    "boundary _ 2 --lambda 1.2",
    "map --r 0.5..2 --depth 2",
    "map --p 1 --q 2 --beta 0..3 --depth 1",
    "prove -- -x<1=>x>-2",
    "audit lemmas.toml",
    "solve x>1 --for x=0..3",
    "solve x+y<3 --for x=0..2 --for y=0..2 --depth 2",
    "eval s_plus --p 3 --q 2 --lambda 1.2",
    "play 1 2 0.9 --alice human --bazza greedy --turns 4",
    "batch --p 1;3 --q 2 --lambda 1.2",
    "batch table.csv",
];

#[test]
fn the_commands_make_each_kind_again_and_no_path_is_in_the_bundle() {
    for name in [&[][..], &["--name", "Result"]] {
        let named = |kind: &'static str| {
            let mut words: Vec<_> = kind.split(' ').collect();
            words.splice(1..1, name.iter().copied());
            words
        };
        let commands = KINDS.map(named);
        let folder = bundle_of(&commands.each_ref().map(Vec::as_slice));
        let own = folder.path("").file_name().unwrap().to_str().unwrap().to_owned();
        folder.run("grep", &["-rF", "-e", &own, "-e", "lemmas.toml", "bundle"]).expect(1);
        // The audit follows a table of two rows.
        assert_eq!(folder.read("bundle/claims-11.toml") == CLAIMS, !name.is_empty());
        let held = folder.read("bundle/certificates.jsonl");
        assert_eq!(held.matches(r#""name":"Result""#).count(), 19 * name.len() / 2);

        folder.run("rm", &["lemmas.toml", "table.csv"]).expect(0);
        make_again(&folder).expect(0).says("Each certificate came out the same.");
        let made = folder.run("sh", &["-c", "cd bundle/again && cat $(ls *.jsonl | sort -n)"]);
        assert!(made.out == held);
    }
}

#[test]
fn a_command_that_gives_another_certificate_is_noticed() {
    let folder = bundle_of(&[&["prove", "1 < 2"], &["certify", "3", "2", "1.2"]]);
    let commands = folder.read("bundle/commands.sh");
    folder.write("bundle/commands.sh", commands.replace("certify 3 2 1.2", "certify 3 2 1.3"));
    let run = make_again(&folder).expect(2).says("Certificate 2 came out otherwise.");
    assert!(!run.out.contains("Certificate 1"), "{}", run.out);
}

#[test]
fn a_result_that_is_saved_straight_into_a_bundle_brings_its_claims_file() {
    let folder = Folder::new();
    folder.write("lemmas.toml", CLAIMS);
    folder.ineko(&["audit", "lemmas.toml", "-o", "bundle/"]).expect(1);
    assert_eq!(folder.read("bundle/claims-1.toml"), CLAIMS);
    make_again(&folder).expect(0);

    folder.ineko(&["prove", "1 < 2", "--have", "0 < 1", "-obundle/"]).expect(0);
    assert!(!folder.path("bundle/claims-1.toml").exists());
    assert!(folder.read("bundle/commands.sh").contains("ineko prove '1 < 2' --have '0 < 1' -o "));
    make_again(&folder).expect(0);
}

#[test]
fn a_name_stays_text_in_the_shell_in_markdown_and_in_coq() {
    let name = "it's $(touch hit) `touch hit`\n# <b>[a](b) *) \"@INDEX@ @COMMANDS@";
    let folder = bundle_of(&[&["prove", "1 < 2", "--name", name], &["prove", "2 < 3"]]);
    make_again(&folder).expect(0);
    assert_eq!(folder.run("find", &[".", "-name", "hit"]).out, "");
    let heading = r#"### 1. it's \$(touch hit) \`touch hit\` \# \<b\>\[a\](b) \*) "\@INDEX\@ \@COMMANDS\@: proved"#;
    assert!(folder.read("bundle/README.md").lines().any(|line| line == heading));
    let evidence = folder.read("bundle/coq/Result.v");
    assert!(
        evidence.contains("Theorem certified_it_s_touch_hit_") && !evidence.contains("touch hit")
    );
}

#[test]
fn the_paths_of_a_recorded_command_are_left_out() {
    let mut named = certificate(&["prove", "1 < 2", "--name", "Lemma"]);
    named["made_by"]["arguments"] =
        json!(["prove", "1 < 2", "-o", "hit.json", "--output=hit.json", "-ohit.json"]);
    let folder = Folder::new();
    folder.write("a.json", named.to_string());
    folder.ineko(&["check", "a.json", "-o", "bundle/"]).expect(0);
    let commands = folder.read("bundle/commands.sh");
    assert!(
        commands.contains("\nineko prove '1 < 2' --name=Lemma -o again/1.jsonl\n"),
        "{commands}"
    );
}

#[test]
fn a_recorded_command_saves_nothing_by_another_spelling() {
    let named = certificate(&["prove", "1 < 2", "--name", "Lemma"]);
    let forged = [
        json!(["prove", "1 < 2", "--save", "../hit.json"]),
        json!(["prove", "1 < 2", "--latex", "../hit.tex"]),
        json!(["prove", "1 < 2", "–o", "../hit.json"]),
        json!(["eval", "--have", "-o../hit.json", "--define", "have = 1"]),
    ]
    .map(|arguments| {
        let mut forged = named.clone();
        forged["made_by"]["arguments"] = arguments;
        forged.to_string()
    });
    let folder = Folder::new();
    folder.write("a.jsonl", forged.join("\n"));
    folder.ineko(&["check", "a.jsonl", "-o", "bundle/"]).expect(0);
    make_again(&folder).expect(2).says("Certificate 4 came out otherwise.");
    assert_eq!(folder.run("find", &[".", "-name", "hit.*"]).out, "");
}
