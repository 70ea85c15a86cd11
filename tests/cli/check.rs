//! `ineko check`: it accepts what is true, and names what is false.

use serde_json::{Value, json};

use crate::support::{BINARY, Folder, certificate, check, ineko, project};

fn changed(saved: &Value, pointer: &str, value: Value) -> Value {
    let mut forged = saved.clone();
    *forged.pointer_mut(pointer).unwrap() = value;
    forged
}

/// Every other value of each word, each number moved to exclude the truth, and each structure swapped for another.
fn falsifications(claim: &Value, at: &str) -> Vec<(String, Value)> {
    let others = |words: &[&str]| {
        words.iter().filter(|word| claim != **word).map(|word| (at.into(), json!(word))).collect()
    };
    let inside = |key: &String| falsifications(&claim[key], &format!("{at}/{key}"));
    match (at.rsplit('/').next().unwrap(), claim) {
        ("outcome", _) => others(&["alice", "bazza", "draw"]),
        ("ends" | "middle" | "p_minus_q", _) => others(&["+", "-", "0"]),
        ("limit", _) => others(&["s_minus", "s_plus", "start"]),
        ("ends_at", Value::Null) => vec![(at.into(), json!({"lo": "4", "hi": "4"}))],
        ("ends_at", _) => {
            let [lo, hi] =
                ["lo", "hi"].map(|end| claim[end].as_str().unwrap().parse::<u128>().unwrap());
            let moved = [("lo", hi + 1), ("lo", hi + 2), ("hi", lo - 1), ("hi", lo - 2)];
            let moved = moved.map(|(end, turn)| (format!("{at}/{end}"), json!(turn.to_string())));
            let shifted = [hi + 2, lo - 2]
                .map(|turn| (at.into(), json!({"lo": turn.to_string(), "hi": turn.to_string()})));
            moved.into_iter().chain(shifted).chain([(at.into(), Value::Null)]).collect()
        }
        ("fixed_points", Value::Object(roots)) => {
            roots.keys().flat_map(inside).chain(others(&["none", "all"])).collect()
        }
        ("fixed_points", _) => {
            let roots =
                json!({"s_minus": {"lo": "0", "hi": "1"}, "s_plus": {"lo": "1", "hi": "1.4"}});
            [others(&["none", "all"]), vec![(at.into(), roots)]].concat()
        }
        (_, Value::Object(bracket)) if bracket.contains_key("lo") && claim["lo"] == claim["hi"] => {
            vec![(format!("{at}/lo"), json!("7")), (format!("{at}/hi"), json!("-1"))]
        }
        (_, Value::Object(bracket)) if bracket.contains_key("lo") => {
            vec![
                (format!("{at}/lo"), claim["hi"].clone()),
                (format!("{at}/hi"), claim["lo"].clone()),
            ]
        }
        (_, Value::Object(fields)) => fields.keys().flat_map(inside).collect(),
        (_, Value::Array(items)) => items
            .iter()
            .enumerate()
            .flat_map(|(i, item)| falsifications(item, &format!("{at}/{i}")))
            .collect(),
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
        let lines: Vec<_> = changes
            .iter()
            .map(|(at, value)| changed(&saved, at, value.clone()).to_string())
            .collect();
        let run = check(&lines.join("\n")).expect(1);
        for (line, change) in (1..).zip(&changes) {
            assert!(
                run.out.contains(&format!("-:{line}: INVALID")),
                "{command} with {change:?}:\n{}",
                run.out
            );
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
    check(&changed(&saved, "/query/lambda", json!("1.5")))
        .expect(1)
        .says("λ − L ∈ [0.0857, 0.0858]");
    check(&changed(&saved, "/evidence", json!({}))).expect(1).says("no proof");
}

#[test]
fn a_true_atom_is_called_false_only_under_the_fact_that_denies_it() {
    let saved = json!({
        "format": "ineko/1", "kind": "claim", "query": {"statement": "pi < 3 => pi > 3"},
        "claim": {"verdict": "proved"}, "evidence": {"claim": "compare"},
    });
    check(&saved).expect(1).says("needs π > 3, which is false where π < 3.");
}

#[test]
fn verdicts_and_errors_on_one_stream_keep_the_order_of_the_file() {
    let valid = certificate(&["certify", "3", "2", "1.2"]).to_string();
    let folder = Folder::new();
    folder.write("mixed.jsonl", format!("{valid}\n{valid}\n{{}}\n").repeat(40));
    let run = folder.run("sh", &["-c", "\"$0\" check mixed.jsonl 2>&1", BINARY]).expect(2);
    let number = |line: &str| line.split_once("mixed.jsonl:")?.1.split(':').next()?.parse().ok();
    let numbers: Vec<u32> = run.out.lines().filter_map(number).collect();
    assert_eq!(numbers, Vec::from_iter(1..=120));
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
    check(&wider)
        .expect(0)
        .says("valid")
        .says("Bazza wins: Alice has no move on turn 13")
        .says("s₋ ∈ [0.5, 0.6]");
}

#[test]
fn a_comparison_past_max_bits_stays_open() {
    let folder = Folder::new();
    folder.ineko(&["certify", "3", "2", "1.2", "--digits", "60", "-o", "a.json"]).expect(0);
    folder
        .ineko(&["check", "a.json", "--max-bits", "100"])
        .expect(3)
        .says("stays open at 100 bits");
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
        ("ineko/1", "ineko/3", "newer"),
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
    folder
        .ineko(&["check", "good.json", "rows.jsonl"])
        .expect(0)
        .says("2 valid, 0 not accepted, 1 bad rows skipped");
    folder
        .ineko(&["check", "bad.json", "good.json", "-o", "out.html"])
        .expect(1)
        .says("good.json: valid");
    assert!(!folder.path("out.html").exists());
    folder.ineko(&["check", "bad.json", "absent.json"]).expect(2).says("cannot read absent.json");
}

#[track_caller]
fn ends_with_tally(text: &str, [proved, refuted, undecided, not_covered]: [u32; 4]) {
    let tally = format!(
        "In all: {proved} proved, {refuted} refuted, {undecided} undecided, {not_covered} not covered."
    );
    assert_eq!(text.lines().last(), Some(tally.as_str()), "{text}");
    assert_eq!(text.matches("In all:").count(), 1, "{text}");
}

#[test]
fn the_last_line_counts_the_results_of_all_files() {
    let folder = Folder::new();
    let audit = |verdicts: [&str; 4]| {
        let statements = ["1 < 2", "2 < 3", "2 < 1", "3 < 4"];
        let claims = statements.map(|statement| json!({"name": statement, "statement": statement}));
        let findings = statements.iter().zip(verdicts).map(|(name, verdict)| match verdict {
            "refuted" => json!({"name": name, "verdict": verdict, "counterexample": {}}),
            _ => json!({"name": name, "verdict": verdict}),
        });
        let evidence: serde_json::Map<_, _> =
            (1..=3).map(|n| (format!("claim.{n}"), json!("compare"))).collect();
        json!({"format": "ineko/1", "kind": "audit", "query": {"title": "t", "claims": claims},
               "claim": {"claims": findings.collect::<Vec<_>>()}, "evidence": evidence})
    };
    let point = certificate(&["certify", "3", "2", "1.2"]);
    folder.write("audit.json", audit(["proved", "proved", "refuted", "undecided"]).to_string());
    folder.write("false.json", audit(["proved", "proved", "proved", "undecided"]).to_string());
    folder.write("rows.jsonl", format!("{point}\n{{\"row\":2,\"error\":\"no\"}}\n{point}\n"));
    folder.write("cut.jsonl", format!("{point}\n{{}}\n{{\"format\""));
    folder.write("empty.json", "");
    for (arguments, status, counts) in [
        ("audit.json", 0, [2, 1, 1, 0]),
        ("audit.json rows.jsonl", 0, [4, 1, 1, 0]),
        ("false.json rows.jsonl", 1, [2, 0, 0, 4]),
        ("cut.jsonl", 2, [1, 0, 0, 2]),
        ("absent.json empty.json audit.json", 2, [2, 1, 1, 2]),
        ("rows.jsonl -o one.json", 2, [2, 0, 0, 0]),
        ("false.json rows.jsonl --coq", 1, [0, 0, 0, 6]),
    ] {
        let arguments: Vec<_> = ["check"].into_iter().chain(arguments.split(' ')).collect();
        ends_with_tally(&folder.ineko(&arguments).expect(status).out, counts);
    }
    let run = folder.ineko(&["check", "--json", "audit.json"]).expect(0);
    assert_eq!(run.json()["kind"], "audit");
    ends_with_tally(&run.err, [2, 1, 1, 0]);
}

#[test]
fn a_result_with_an_undecided_part_counts_as_undecided() {
    let nobody = || json!({"outcome": "undecided", "ends_at": null});
    for (command, at, value) in [
        ("certify 3 2 1.2", "/claim/optimal", nobody()),
        ("certify 3 2 1.2", "/claim/greedy", nobody()),
        ("certify 3 2 1.2", "/claim/optimal/ends_at", json!("undecided")),
        ("certify 1 2 1.1", "/claim/greedy/ends_at", json!("undecided")),
        ("certify 3 2 1.2", "/claim/fixed_points", json!("undecided")),
        ("certify 3 2 1.2", "/claim/signs/ends", json!("?")),
        ("certify 3 2 1.2", "/claim/signs/middle", json!("?")),
        ("certify 3 2 1.2", "/claim/p_minus_q", json!("?")),
        ("orbit 3 2 1.2", "/claim/outcome", json!("undecided")),
        ("orbit 1 2 1.1", "/claim/ends_at", json!("undecided")),
        ("boundary 3 2", "/claim/optimal", json!("undecided")),
        ("boundary 3 2", "/claim/greedy", json!("undecided")),
        ("play 3 2 1.2 --turns 4", "/claim/outcome", json!("undecided")),
    ] {
        let saved = certificate(&command.split(' ').collect::<Vec<_>>());
        ends_with_tally(&check(&saved).expect(0).out, [1, 0, 0, 0]);
        ends_with_tally(&check(&changed(&saved, at, value)).expect(0).out, [0, 0, 1, 0]);
    }
    let point = certificate(&["certify", "3", "2", "1.2"]);
    let bracketed = changed(&point, "/claim/optimal/ends_at", json!({"lo": "11", "hi": "15"}));
    for decided in [bracketed, certificate(&["map", "--depth", "2"])] {
        ends_with_tally(&check(&decided).expect(0).out, [1, 0, 0, 0]);
    }
}

#[test]
fn the_words_say_no_more_than_is_certified() {
    let folder = Folder::new();
    folder.write("a.toml", "[[claim]]\nname = 'optimal = draw'\nstatement = '0 < 1'\n");
    check(&folder.ineko(&["audit", "a.toml", "--json"]).expect(0).out)
        .expect(0)
        .says("optimal = draw: 0 < 1");

    let double =
        changed(&certificate(&["certify", "1", "2", "1"]), "/claim/signs/middle", json!("?"));
    folder.write("double.json", double.to_string());
    assert!(
        !folder
            .ineko(&["check", "double.json", "-o", "double.csv"])
            .expect(0)
            .out
            .contains("changes sign")
    );
    assert!(folder.read("double.csv").contains(",undecided,1,1,1,1"));

    let map =
        certificate(&["map", "--p", "1..3", "--q", "2", "--lambda", "0.5..2", "--depth", "1"]);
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
    let narrow: Value = serde_json::from_str(
        &wide.to_string().replace(r#""hi":"2","lo":"1""#, r#""hi":"2","lo":"2""#),
    )
    .unwrap();
    assert!(narrow != wide && picture(&narrow) == picture(&wide));
}

/// Every later version must accept these files as they are.
#[test]
fn the_saved_certificates_of_every_kind_are_accepted() {
    let first =
        ["point", "orbit", "boundary", "map", "claim", "audit", "game"].map(|kind| (1, kind));
    let second = ["claim", "audit", "region", "value"].map(|kind| (2, kind));
    let general = ["point", "orbit", "boundary", "map", "claim", "region", "game"]
        .map(|kind| (2, "general-", kind));
    let original = first.into_iter().chain(second).map(|(version, kind)| (version, "", kind));
    for (version, prefix, kind) in original.chain(general) {
        let path = project(&format!("tests/fixtures/ineko-{version}/{prefix}{kind}.json"));
        let saved: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        assert_eq!(saved["format"], format!("ineko/{version}"));
        assert_eq!(saved["kind"], kind);
        assert_eq!(ineko(&["check", "--json", path.to_str().unwrap()]).expect(0).json(), saved);
    }
}
