//! Reads `tests/cases/regions.txt`, for the tests of the three checkers.

use serde_json::Value;

/// The text of each valid certificate, and the lines with its changes.
fn cases() -> impl Iterator<Item = (String, Vec<&'static str>)> {
    include_str!("../cases/regions.txt").split("\n\n").skip(1).map(|case| {
        let text: String = case.lines().filter(|line| !line.starts_with(['#', '!'])).collect();
        let text = text.replacen('{', r#"{"format": "ineko/2", "kind": "region", "#, 1);
        (text, case.lines().filter_map(|line| line.strip_prefix("! ")).collect())
    })
}

/// The valid certificates, in order.
pub fn honest() -> Vec<Value> {
    cases().map(|(text, _)| text.parse().unwrap()).collect()
}

/// For each change: the status that it must get, its line, and the changed certificate.
pub fn near_misses() -> Vec<(i32, &'static str, Value)> {
    let mut found = Vec::new();
    for (honest, lines) in cases() {
        for line in lines {
            let columns: Vec<_> = line.split(" | ").collect();
            let status = match columns[0] {
                "ok" => 0,
                "fails" | "inconsistent" => 1,
                "off schema" => 2,
                other => panic!("{other} is no result"),
            };
            let mut text = honest.clone();
            for change in &columns[2..] {
                let (old, new) = change.split_once(" -> ").unwrap();
                text = text.replace(old, new);
            }
            found.push((status, line, text.parse().expect(line)));
        }
    }
    found
}
