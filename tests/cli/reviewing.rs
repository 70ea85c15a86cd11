//! What a referee gets: names, a bundle's index, and the commands that made it.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Folder, Run, certificate, check, ineko, project};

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
