//! `ineko check`: it accepts what is true, and names what is false.

use serde_json::{Value, json};

use crate::support::{Folder, certificate, check, ineko, project};

fn changed(saved: &Value, pointer: &str, value: Value) -> Value {
    let mut forged = saved.clone();
    *forged.pointer_mut(pointer).unwrap() = value;
    forged
}

/// Every other value of each word, each number moved to exclude the truth, and each structure swapped for another.
fn falsifications(claim: &Value, at: &str) -> Vec<(String, Value)> {
    let others =
        |words: &[&str]| words.iter().filter(|word| claim != **word).map(|word| (at.into(), json!(word))).collect();
    let inside = |key: &String| falsifications(&claim[key], &format!("{at}/{key}"));
    match (at.rsplit('/').next().unwrap(), claim) {
        ("outcome", _) => others(&["alice", "bazza", "draw"]),
        ("ends" | "middle" | "p_minus_q", _) => others(&["+", "-", "0"]),
        ("limit", _) => others(&["s_minus", "s_plus", "start"]),
        ("ends_at", Value::Null) => vec![(at.into(), json!({"lo": "4", "hi": "4"}))],
        ("ends_at", _) => {
            let [lo, hi] = ["lo", "hi"].map(|end| claim[end].as_str().unwrap().parse::<u128>().unwrap());
            let moved = [("lo", hi + 1), ("lo", hi + 2), ("hi", lo - 1), ("hi", lo - 2)];
            let moved = moved.map(|(end, turn)| (format!("{at}/{end}"), json!(turn.to_string())));
            let shifted =
                [hi + 2, lo - 2].map(|turn| (at.into(), json!({"lo": turn.to_string(), "hi": turn.to_string()})));
            moved.into_iter().chain(shifted).chain([(at.into(), Value::Null)]).collect()
        }
        ("fixed_points", Value::Object(roots)) => {
            roots.keys().flat_map(inside).chain(others(&["none", "all"])).collect()
        }
        ("fixed_points", _) => {
            let roots = json!({"s_minus": {"lo": "0", "hi": "1"}, "s_plus": {"lo": "1", "hi": "1.4"}});
            [others(&["none", "all"]), vec![(at.into(), roots)]].concat()
        }
        (_, Value::Object(bracket)) if bracket.contains_key("lo") && claim["lo"] == claim["hi"] => {
            vec![(format!("{at}/lo"), json!("7")), (format!("{at}/hi"), json!("-1"))]
        }
        (_, Value::Object(bracket)) if bracket.contains_key("lo") => {
            vec![(format!("{at}/lo"), claim["hi"].clone()), (format!("{at}/hi"), claim["lo"].clone())]
        }
        (_, Value::Object(fields)) => fields.keys().flat_map(inside).collect(),
        (_, Value::Array(items)) => {
            items.iter().enumerate().flat_map(|(i, item)| falsifications(item, &format!("{at}/{i}"))).collect()
        }
        _ => panic!("no falsification for {at}"),
    }
}

#[test]
fn every_false_change_to_one_field_is_rejected() {
    for command in [
        "certify 3 2 1.2",
        "certify 1 2 0.9",
        "certify 1 2 0.7",
        "certify 3 2 1.5 --mu 0.9",
        "certify 1 2 1/sqrt(2)",
        "certify 1 2 sqrt(2/5)",
        "certify 1 1 4/3",
        "certify 1 2 1+1e-16",
        "orbit 3 2 1.2 --steps 4",
        "orbit 1 2 1.1 --start 0.5",
    ] {
        let saved = certificate(&command.split(' ').collect::<Vec<_>>());
        let changes = falsifications(&saved["claim"], "/claim");
        let lines: Vec<_> = changes.iter().map(|(at, value)| changed(&saved, at, value.clone()).to_string()).collect();
        let run = check(&lines.join("\n")).expect(1);
        for (line, change) in (1..).zip(&changes) {
            assert!(run.out.contains(&format!("-:{line}: INVALID")), "{command} with {change:?}:\n{}", run.out);
        }
    }
}

#[test]
fn a_rejection_names_the_obligation_and_its_values() {
    let saved = certificate(&["certify", "3", "2", "1.2"]);
    check(&changed(&saved, "/claim/fixed_points/s_minus/hi", json!("0.53")))
        .expect(1)
        .says("The obligation s_minus fails")
        .says("s_minus_valley needs 2λ ≥ φ(min(hi, 1)), which is false")
        .says("hi = 0.53");
    check(&changed(&saved, "/query/lambda", json!("1.5"))).expect(1).says("λ − L ∈ [0.0857, 0.0858]");
    check(&changed(&saved, "/evidence", json!({}))).expect(1).says("no proof");
}

#[test]
fn a_query_that_no_game_meets_proves_nothing() {
    let saved = certificate(&["certify", "3", "2", "1.2"]);
    for (key, value, status) in [
        ("p", "-3", 1),
        ("lambda", "1/0", 1),
        ("mu", "-1", 1),
        ("lambda", "lambda", 2),
        ("q", "x", 2),
        ("lambda", "s_minus", 2),
    ] {
        check(&changed(&saved, &format!("/query/{key}"), json!(value))).expect(status);
    }
}

#[test]
fn a_weaker_true_claim_is_accepted_and_stated() {
    let saved = certificate(&["certify", "3", "2", "1.2"]);
    let wider = changed(&saved, "/claim/fixed_points/s_minus", json!({"lo": "0.5", "hi": "0.6"}));
    check(&wider).expect(0).says("valid").says("Bazza wins: Alice has no move on turn 13").says("s₋ ∈ [0.5, 0.6]");
}

#[test]
fn a_comparison_past_max_bits_stays_open() {
    let folder = Folder::new();
    folder.ineko(&["certify", "3", "2", "1.2", "--digits", "60", "-o", "a.json"]).expect(0);
    folder.ineko(&["check", "a.json", "--max-bits", "100"]).expect(3).says("stays open at 100 bits");
}

#[test]
fn files_off_the_schema_are_unreadable() {
    let text = certificate(&["certify", "3", "2", "1.2"]).to_string();
    for (from, to, words) in [
        (r#""kind":"point""#, r#""kind":"point","kind":"point""#, "duplicate"),
        (r#""outcome":"bazza""#, r#""outcome":"alice","outcome":"bazza""#, "duplicate"),
        (r#""outcome":"bazza""#, r#""outcome":"bazza","also":"alice""#, "unknown field"),
        (r#""kind":"point""#, r#""kind":"point","analysis":"checked""#, "not a certificate"),
        (r#""ends_at":null,"#, "", "missing field"),
        (r#""p":"3""#, r#""p":3"#, "expected a string"),
        (r#"{"ends":"+","middle":"-"}"#, r#"["+","-"]"#, "where an object belongs"),
        ("ineko/1", "ineko/2", "newer"),
    ] {
        assert!(text.contains(from), "{from}");
        check(&text.replacen(from, to, 1)).expect(2).says(words);
    }
    for text in ["", "[]", "{}", "hello", &text[..text.len() - 1]] {
        check(&text).expect(2);
    }
}

#[test]
fn several_files_give_the_first_status_that_applies() {
    let (folder, saved) = (Folder::new(), certificate(&["certify", "3", "2", "1.2"]));
    folder.write("good.json", format!("\u{feff}{saved:#}\r\n"));
    folder.write("bad.json", changed(&saved, "/claim/signs/ends", json!("-")).to_string());
    folder.write("rows.jsonl", format!("{saved}\n{{\"row\":2,\"error\":\"no\"}}\n{saved}\n"));
    folder.ineko(&["check", "good.json", "rows.jsonl"]).expect(0).says("2 valid, 0 not accepted, 1 bad rows skipped");
    folder.ineko(&["check", "bad.json", "good.json", "-o", "out.html"]).expect(1).says("good.json: valid");
    assert!(!folder.path("out.html").exists());
    folder.ineko(&["check", "bad.json", "absent.json"]).expect(2).says("cannot read absent.json");
}

#[test]
fn the_words_say_no_more_than_is_certified() {
    let folder = Folder::new();
    folder.write("a.toml", "[[claim]]\nname = 'optimal = draw'\nstatement = '0 < 1'\n");
    check(&folder.ineko(&["audit", "a.toml", "--json"]).expect(0).out).expect(0).says("optimal = draw: 0 < 1");

    let double = changed(&certificate(&["certify", "1", "2", "1"]), "/claim/signs/middle", json!("?"));
    folder.write("double.json", double.to_string());
    assert!(!folder.ineko(&["check", "double.json", "-o", "double.csv"]).expect(0).out.contains("changes sign"));
    assert!(folder.read("double.csv").contains(",undecided,1,1,1,1"));

    let map = certificate(&["map", "--p", "1..3", "--q", "2", "--lambda", "0.5..2", "--depth", "1"]);
    let mut wide = changed(&map, "/claim/window/q/lo", json!("1"));
    for play in ["optimal", "greedy"] {
        let mut whole = wide["claim"]["window"].clone();
        whole["outcome"] = json!("undecided");
        wide["claim"][play] = json!({"boxes": [whole], "undecided_fraction": "1"});
    }
    let picture = |certificate: &Value| {
        folder.write("map.json", certificate.to_string());
        folder.ineko(&["check", "map.json", "-o", "map.svg"]).expect(0);
        folder.read("map.svg")
    };
    let narrow: Value =
        serde_json::from_str(&wide.to_string().replace(r#""hi":"2","lo":"1""#, r#""hi":"2","lo":"2""#)).unwrap();
    assert!(narrow != wide && picture(&narrow) == picture(&wide));
}

/// Every later version must accept these files as they are.
#[test]
fn the_saved_certificates_of_every_kind_are_accepted() {
    for kind in ["point", "orbit", "boundary", "map", "claim", "audit", "game"] {
        let path = project(&format!("tests/fixtures/ineko-1/{kind}.json"));
        let saved: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        assert_eq!(saved["kind"], kind);
        assert_eq!(ineko(&["check", "--json", path.to_str().unwrap()]).expect(0).json(), saved);
    }
}
