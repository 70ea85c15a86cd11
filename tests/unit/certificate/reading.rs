//! The JSON is read strictly, so that a file has one meaning.

use serde_json::{Value, json};

use super::{SAMPLES, changed, places, samples};
use crate::certificate::{Documents, Entry, ReadError};
use crate::limits;
use crate::tests::kernel::{proved, read};

fn refusal(text: &str) -> String {
    read(text).map(|entry| panic!("{text:.300} was read as {entry:?}")).unwrap_err().to_string()
}

fn first() -> Value {
    samples().next().unwrap()
}

/// One sample of each kind, and a claim with every step in it.
fn variety() -> Vec<Value> {
    let mut all: Vec<_> = samples().collect();
    all.dedup_by_key(|sample| sample["kind"].clone());
    let parts = json!([
        {"cases": {"left": "x", "right": "0", "less": {"absurd": "x < 0"}, "equal": "replay", "greater": {"mean_value": {}}}},
        {"monotone": {"anchor": "0 < x", "derivative": "1", "slope": {"iterate": {"cuts": ["1"]}}, "start": "compare"}},
    ]);
    all.push(proved("x = x", json!({"split": {"term": "x", "at": ["0"], "parts": parts}})));
    all
}

#[test]
fn what_is_read_is_written_back_the_same() {
    for sample in samples().chain(variety()) {
        let Ok(Entry::Certificate(certificate)) = read(&sample.to_string()) else { panic!("{sample}") };
        assert_eq!(json!(certificate), sample);
        assert_eq!(certificate.kind(), sample["kind"]);
    }
}

#[test]
fn no_object_takes_an_unknown_key_or_a_repeated_one() {
    for sample in variety() {
        let sample = json!({"": sample});
        for (place, value) in places(&sample).into_iter().skip(1) {
            let Some((key, inner)) = value.as_object().and_then(|object| object.iter().next()) else { continue };
            let with = |entry: String| {
                let object = format!("{{{entry},{}", &value.to_string()[1..]);
                changed(&sample, &place, json!("HERE"))[""].to_string().replace("\"HERE\"", &object)
            };
            refusal(&with(format!("{key:?}:{inner}")));
            refusal(&with(r#""?":1"#.into()));
        }
    }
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
        assert!(refusal(&changed(&first(), place, value).to_string()).starts_with("not a certificate"), "{place}");
    }
    let boundary = samples().find(|sample| sample["kind"] == "boundary").unwrap();
    refusal(&changed(&boundary, "/claim/optimal", json!("decided")).to_string());
}

#[test]
fn a_newer_format_is_called_newer() {
    let format = |name| read(&changed(&first(), "/format", json!(name)).to_string());
    assert!(matches!(format("ineko/2"), Err(ReadError::Newer(_))));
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
        found.push((document.line, document.text));
    }
    assert_eq!(found, [(1, r#"{"a": "}\"{[\\"}"#.into()), (3, "{\"b\": [{},\n[]]}".into()), (4, "{}".into())]);
    for bytes in [&b"[]"[..], b"{", b"{\"\xff\": 1}", b"}", &SAMPLES.as_bytes()[..100]] {
        assert!(matches!(Documents::new(bytes).unwrap().next_document(), Err(ReadError::Shape(_))));
    }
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
    let nested = |levels: usize| format!("{{\"a\":{}{}}}", "[".repeat(levels - 1), "]".repeat(levels - 1));
    let cut = |text: String| Documents::new(text.as_bytes()).unwrap().next_document().map(|_| ());
    assert!(cut(nested(limits::JSON_NESTING)).is_ok());
    assert!(matches!(cut(nested(limits::JSON_NESTING + 1)), Err(ReadError::TooDeep)));
    let keys: String = (0..limits::KEYS).map(|i| format!("\"{i}\":\"compare\",")).collect();
    let text =
        proved("1 < 2", json!("compare")).to_string().replace("\"evidence\":{", &format!("\"evidence\":{{{keys}"));
    assert!(refusal(&text).contains("keys"));
    assert!(read(&text.replace(r#""0":"compare","#, "")).is_ok());
}
