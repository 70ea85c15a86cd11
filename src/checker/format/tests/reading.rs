//! The JSON is read strictly, so that a file has one meaning.

use serde_json::{Value, json};

use super::{SAMPLES, changed, places, samples};
use crate::checker::format::{Documents, Entry, ReadError};
use crate::checker::limits;
use crate::checker::tests::{proved, read};

fn refusal(text: &str) -> String {
    read(text).map(|entry| panic!("{text:.300} was read as {entry:?}")).unwrap_err().to_string()
}

fn first() -> Value {
    samples().next().unwrap()
}

/// One sample of each kind, and claims with every step in them.
fn variety() -> Vec<Value> {
    let mut all: Vec<_> = samples().collect();
    all.dedup_by_key(|sample| sample["kind"].clone());
    let parts = json!([
        {"cases": {
            "left": "x", "right": "0",
            "less": {"absurd": "x < 0"}, "equal": "replay", "greater": {"mean_value": {}},
        }},
        {"monotone": {
            "anchor": "0 < x", "derivative": "1",
            "slope": {"iterate": {"cuts": ["1"]}}, "start": "compare",
        }},
    ]);
    let lemma = json!({"that": "0 < x", "by": {"combine": [{"fact": "1 < x", "times": "1"}]}});
    all.push(proved("x = x", json!({"have": {"lemmas": [lemma], "then": "compare"}})));
    all.push(proved("x = x", json!({"split": {"term": "x", "at": ["0"], "parts": parts}})));
    all
}

#[test]
fn what_is_read_is_written_back_the_same() {
    for sample in samples().chain(variety()) {
        let Ok(Entry::Certificate(certificate)) = read(&sample.to_string()) else {
            panic!("{sample}")
        };
        assert_eq!(json!(certificate), sample);
        assert_eq!(certificate.kind(), sample["kind"]);
    }
}

#[test]
fn no_object_takes_an_unknown_key_or_a_repeated_one() {
    for sample in variety() {
        let sample = json!({"": sample});
        for (place, value) in places(&sample).into_iter().skip(1) {
            let Some((key, inner)) = value.as_object().and_then(|object| object.iter().next())
            else {
                continue;
            };
            let with = |entry: String| {
                let object = format!("{{{entry},{}", &value.to_string()[1..]);
                changed(&sample, &place, json!("HERE"))[""].to_string().replace("\"HERE\"", &object)
            };
            refusal(&with(format!("{key:?}:{inner}")));
            refusal(&with(r#""?":1"#.into()));
        }
    }
}

/// The refusal must be for the shape: the values are not in the order of the fields, and so would
/// often be refused anyway.
#[test]
fn no_object_can_be_written_as_a_list() {
    let refusals = ["where an object belongs", "invalid type: sequence"];
    for sample in variety() {
        for (place, value) in places(&sample).into_iter().skip(1) {
            let Some(object) = value.as_object() else { continue };
            if place.starts_with("/analysis/") {
                continue;
            }
            let listed = changed(&sample, &place, object.values().cloned().collect());
            let why = refusal(&listed.to_string());
            assert!(refusals.iter().any(|words| why.contains(words)), "{place}: {why}");
        }
    }
}

#[test]
fn a_key_that_may_be_null_or_a_word_must_still_be_there() {
    for (kind, place, key) in [
        ("point", "/claim/greedy", "ends_at"),
        ("point", "/claim", "fixed_points"),
        ("orbit", "/claim", "ends_at"),
        ("game", "/claim", "ends_at"),
        ("boundary", "/claim", "optimal"),
        ("boundary", "/claim", "greedy"),
        ("boundary", "/claim/optimal", "threshold"),
        ("boundary", "/claim/greedy", "lower"),
        ("boundary", "/claim/greedy", "upper"),
    ] {
        let mut sample = samples().find(|sample| sample["kind"] == kind).unwrap();
        sample.pointer_mut(place).unwrap().as_object_mut().unwrap().remove(key).unwrap();
        assert!(refusal(&sample.to_string()).contains(&format!("missing field `{key}`")));
    }
}

#[test]
fn a_proof_has_one_step() {
    let two = json!({"absurd": "1 < 2", "iterate": {"cuts": []}});
    refusal(&proved("1 < 2", two).to_string());
}

#[test]
fn an_analysis_is_any_object_with_no_repeated_key() {
    let game = samples().find(|sample| sample["kind"] == "game").unwrap();
    let remarks = json!({"a": [null, true, -1, 1, 0.5, "x", {"b": {}, "c": []}]});
    let game = changed(&game, "/analysis", remarks);
    let Ok(Entry::Certificate(certificate)) = read(&game.to_string()) else { panic!("{game}") };
    assert_eq!(json!(certificate), game);
    let repeated = game.to_string().replace(r#""c":"#, r#""b":"#);
    assert!(refusal(&repeated).contains("duplicate key `b`"));
}

#[test]
fn a_key_is_repeated_however_it_is_spelled() {
    let text = proved("1 < 2", json!({"mean_value": {"x": "1", "y": "2"}})).to_string();
    for other in [r#"" x""#, r#""\u0078""#] {
        assert!(refusal(&text.replace(r#""y""#, other)).contains("duplicate key `x`"));
    }
}

#[test]
fn a_list_is_no_object_even_if_a_spare_object_makes_up_the_count() {
    let listed = changed(&first(), "/claim/signs", json!(["+", "-"]));
    refusal(&listed.to_string());
    for step in ["compare", "replay"] {
        refusal(&changed(&listed, "/evidence/exponents", json!({step: null})).to_string());
    }
    refusal(&changed(&listed, "/claim/greedy/outcome", json!({"draw": null})).to_string());
}

#[test]
fn a_value_off_the_schema_is_refused() {
    for (place, value) in [
        ("/query/p", json!(3)),
        ("/query/p", json!("3 +")),
        ("/claim/optimal/outcome", json!("Bazza")),
        ("/claim/optimal/ends_at", json!("never")),
        ("/claim/optimal/ends_at/lo", json!("1.3e1")),
        ("/claim/optimal/ends_at/hi", json!("-13")),
        ("/claim/greedy", json!({"outcome": "draw"})),
        ("/claim/fixed_points", json!("some")),
        ("/claim/fixed_points", json!(null)),
        ("/claim/fixed_points/s_plus/lo", json!("4/3")),
        ("/evidence/optimal", json!("trust")),
        ("/evidence/optimal", json!(null)),
        ("/evidence/optimal", json!({})),
        ("/evidence/optimal", json!({"absurd": "1 < 2 < 3"})),
        ("/analysis", json!({})),
        ("/kind", json!("points")),
        ("/kind", json!(null)),
        ("/format", json!(null)),
    ] {
        assert!(
            refusal(&changed(&first(), place, value).to_string()).starts_with("not a certificate"),
            "{place}"
        );
    }
    let boundary = samples().find(|sample| sample["kind"] == "boundary").unwrap();
    refusal(&changed(&boundary, "/claim/optimal", json!("decided")).to_string());
}

#[test]
fn a_newer_format_is_called_newer() {
    let format = |name| read(&changed(&first(), "/format", json!(name)).to_string());
    assert!(matches!(format("ineko/2"), Ok(Entry::Certificate(_))));
    assert!(matches!(format("ineko/3"), Err(ReadError::Newer(_))));
    for name in ["ineko/0", "ineko/01", "ineko/+1", "ineko/1 ", "other/2"] {
        assert!(matches!(format(name), Err(ReadError::UnknownFormat(_))), "{name}");
    }
}

#[test]
fn a_bad_row_holds_nothing_else() {
    assert!(matches!(read(r#"{"row": 7, "error": "no q"}"#), Ok(Entry::BadRow)));
    refusal(r#"{"row": 7, "error": "", "claim": {}}"#);
    refusal(&changed(&changed(&first(), "/row", json!(7)), "/error", json!("")).to_string());
}

#[test]
fn a_stream_is_cut_into_objects_with_their_lines() {
    let text = "\u{feff}{\"a\": \"}\\\"{[\\\\\"}\n\n {\"b\": [{},\n[]]}{}\r\n";
    let (mut documents, mut found) = (Documents::new(text.as_bytes()).unwrap(), Vec::new());
    while let Some(document) = documents.next_document().unwrap() {
        found.push((document.line(), document.text().to_owned()));
    }
    assert_eq!(
        found,
        [(1, r#"{"a": "}\"{[\\"}"#.into()), (3, "{\"b\": [{},\n[]]}".into()), (4, "{}".into())]
    );
    for bytes in [&b"[]"[..], b"{", b"{\"\xff\": 1}", b"}", &SAMPLES.as_bytes()[..100]] {
        assert!(matches!(Documents::new(bytes).unwrap().next_document(), Err(ReadError::Shape(_))));
    }
}

#[test]
fn what_is_not_json_is_refused_with_its_place() {
    let mut documents = Documents::new(&b"{\n}\n{\n\"a\" 1}"[..]).unwrap();
    assert!(documents.next_document().is_ok());
    let Err(error) = documents.next_document() else { panic!("it was read") };
    let place = "at line 2 column 5 of the object that starts on line 3";
    assert_eq!(error.to_string(), format!("not a certificate: expected `:` {place}"));
}

#[test]
fn an_endless_object_is_refused_at_the_limit() {
    let endless = std::io::Read::chain(&b"{"[..], std::io::repeat(b' '));
    let bounded = std::io::Read::take(endless, 2 * limits::CERTIFICATE_BYTES as u64);
    assert!(matches!(
        Documents::new(std::io::BufReader::new(bounded)).unwrap().next_document(),
        Err(ReadError::TooLong)
    ));
}

#[test]
fn nesting_and_keys_have_limits() {
    let nested =
        |levels: usize| format!("{{\"a\":{}{}}}", "[".repeat(levels - 1), "]".repeat(levels - 1));
    let cut = |text: String| Documents::new(text.as_bytes()).unwrap().next_document().map(|_| ());
    assert!(cut(nested(limits::JSON_NESTING)).is_ok());
    assert!(matches!(cut(nested(limits::JSON_NESTING + 1)), Err(ReadError::TooDeep)));
    let quoted = format!(r#"{{"a": "\"{}"}}"#, "[".repeat(limits::JSON_NESTING));
    assert!(cut(quoted).is_ok());
    let keys: String = (0..limits::KEYS).map(|i| format!("\"{i}\":\"compare\",")).collect();
    let text = proved("1 < 2", json!("compare"))
        .to_string()
        .replace("\"evidence\":{", &format!("\"evidence\":{{{keys}"));
    assert!(refusal(&text).contains("keys"));
    assert!(read(&text.replace(r#""0":"compare","#, "")).is_ok());
}
