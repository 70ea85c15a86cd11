//! Every way to change one thing in a certificate.

use serde_json::{Value, json};

use super::Case;

/// Words that stand in the same places.
const RIVALS: [&[&str]; 9] = [
    &["holds", "fails", "undecided"],
    &["alice", "bazza", "draw", "undecided", "unfinished"],
    &["+", "0", "-", "?"],
    &["s_minus", "s_plus", "start"],
    &["none", "all", "undecided"],
    &["proved", "refuted", "undecided"],
    &["point", "orbit", "claim"],
    &["lambda", "p", "q"],
    &["compare", "replay"],
];

pub fn changes(honest: &Case) -> Vec<Case> {
    let root: Value = honest.text.parse().unwrap();
    let mut cases = Vec::new();
    let mut add = |change: String, text| {
        cases.push(Case { origin: format!("{}, with {change}", honest.origin), text })
    };
    let replaced = |pointer: &str, value: Value| {
        let mut changed = root.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        changed.to_string()
    };
    let mut waiting = vec![(String::new(), &root)];
    while let Some((pointer, value)) = waiting.pop() {
        for other in substitutes(value) {
            add(format!("{pointer} = {:.200}", other.to_string()), replaced(&pointer, other));
        }
        match value {
            Value::Object(object) => {
                if let Some((key, first)) = object.iter().next() {
                    let twice = format!("{{{}:{first},{}", json!(key), &value.to_string()[1..]);
                    add(
                        format!("{pointer}/{key} twice"),
                        replaced(&pointer, json!("@")).replace("\"@\"", &twice),
                    );
                }
                waiting
                    .extend(object.iter().map(|(key, inner)| (format!("{pointer}/{key}"), inner)));
            }
            // The first and the last of a long list stand for all.
            Value::Array(items) => waiting.extend(
                (items.iter().enumerate())
                    .filter(|(index, _)| *index < 2 || index + 1 == items.len())
                    .map(|(index, inner)| (format!("{pointer}/{index}"), inner)),
            ),
            _ => {}
        }
    }
    cases
}

fn substitutes(value: &Value) -> Vec<Value> {
    let mut found = vec![Value::Null];
    match value {
        Value::String(text) => {
            found.extend(
                RIVALS
                    .iter()
                    .filter(|words| words.contains(&&**text))
                    .flat_map(|words| *words)
                    .map(|w| json!(w)),
            );
            found.extend(nudged(text).into_iter().map(Value::String));
            found.push(json!(1));
        }
        Value::Object(object) => {
            let with = |edit: &dyn Fn(&mut serde_json::Map<String, Value>)| {
                let mut changed = object.clone();
                edit(&mut changed);
                Value::Object(changed)
            };
            found.extend([
                json!("compare"),
                json!("undecided"),
                object.values().cloned().collect(),
            ]);
            found.push(with(&|changed| drop(changed.insert("verified".into(), json!("1")))));
            for (key, next) in object.keys().zip(object.keys().cycle().skip(1)) {
                found.push(with(&|changed| drop(changed.remove(key))));
                found.push(with(&|changed| {
                    changed.extend([
                        (key.clone(), object[next].clone()),
                        (next.clone(), object[key].clone()),
                    ])
                }));
            }
        }
        Value::Array(items) if !items.is_empty() => {
            found.extend([
                json!(items[1..]),
                json!(items[..items.len() - 1]),
                json!([&items[..], &items[..1]].concat()),
            ]);
            found.push(items.iter().rev().cloned().collect());
        }
        _ => found.push(json!({"lo": "4", "hi": "4"})),
    }
    found.retain(|other| other != value);
    found
}

/// The text with a digit or a relation changed, or with a minus in front.
fn nudged(text: &str) -> Vec<String> {
    let mut found = vec![format!("-{text}")];
    let digits: Vec<_> = text.match_indices(|c: char| c.is_ascii_digit()).collect();
    for (at, digit) in [digits.first(), digits.last()].into_iter().flatten() {
        for step in [1, 9] {
            found.push(format!(
                "{}{}{}",
                &text[..*at],
                (digit.parse::<u8>().unwrap() + step) % 10,
                &text[at + 1..]
            ));
        }
    }
    for (old, new) in [
        (" <= ", " < "),
        (" < ", " <= "),
        (" < ", " > "),
        (" >= ", " > "),
        (" > ", " >= "),
        (" = ", " != "),
    ] {
        found.extend(text.contains(old).then(|| text.replacen(old, new, 1)));
    }
    found.sort();
    found.dedup();
    found
}
