//! `ineko check` and `proofs/verify.py` share no code, and must give every certificate the same status.

use std::process::Command;

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::support::{BINARY, Folder, Run, ineko, points, project};

mod falsify;
mod general;
mod region;
pub mod second_format;

/// A certificate's text, and how it came about.
struct Case {
    origin: String,
    text: String,
}

/// The words with which the checkers give each status, after a file's name.
const STATUSES: [(&str, i32); 5] =
    [("valid", 0), ("INVALID", 1), ("refused", 2), ("cannot be checked", 2), ("undecided", 3)];

fn worst(statuses: impl IntoIterator<Item = Option<i32>>) -> Option<i32> {
    statuses
        .into_iter()
        .flatten()
        .max_by_key(|status| [0, 3, 1, 2].iter().position(|known| known == status))
}

/// The status that one run of a checker gives each of the files `case-0`, `case-1`, …, what it says of it,
/// and the run's last line.
fn judged(
    folder: &Folder,
    checker: [&str; 2],
    files: &[String],
) -> (Vec<(Option<i32>, String)>, String) {
    let run = Run::of(
        Command::new(checker[0]).arg(checker[1]).args(files).current_dir(folder.path("")),
        b"",
    );
    let mut found = vec![(None, String::new()); files.len()];
    let mut current = 0;
    for line in run.out.lines().chain(run.err.lines()) {
        if let Some(headline) = line.trim_start_matches("error: ").strip_prefix("case-") {
            let (place, verdict) = headline.split_once(": ").expect(line);
            current = place.split(':').next().unwrap().parse().expect(line);
            let status = STATUSES
                .iter()
                .find(|(word, _)| verdict.starts_with(word))
                .map(|(_, status)| *status);
            found[current].0 =
                worst([found[current].0, status, line.starts_with("error: ").then_some(2)]);
        }
        found[current].1 += line;
    }
    assert_eq!(Some(run.status), worst(found.iter().map(|(status, _)| *status)), "{}", run.err);
    (found, run.out.lines().last().unwrap_or_default().into())
}

/// A last line without its vacuous claims, and the number of those.
fn counts(tally: &str) -> (&str, u32) {
    match tally.split_once(" Vacuous: ") {
        Some((rest, vacuous)) => (rest, vacuous.split(' ').next().unwrap().parse().unwrap()),
        None => (tally, 0),
    }
}

/// The status that both checkers give each case. Their tallies must be the same too.
fn agreed(cases: &[Case]) -> Vec<i32> {
    let (folder, script) = (Folder::new(), project("proofs/verify.py"));
    let files: Vec<_> = (0..cases.len()).map(|index| format!("case-{index}")).collect();
    for (file, case) in files.iter().zip(cases) {
        folder.write(file, &case.text);
    }
    let (python, python_tally) = judged(&folder, ["python3", script.to_str().unwrap()], &files);
    let (rust, rust_tally) = judged(&folder, [BINARY, "check"], &files);
    let quarrels: Vec<_> = (cases.iter().zip(&python).zip(&rust))
        .filter(|((_, python), rust)| python.0.is_none() || python.0 != rust.0)
        .map(|((case, python), rust)| {
            format!(
                "{}\n{:.1500}\nverify.py: {:.500}\nineko: {:.500}\n",
                case.origin, case.text, python.1, rust.1
            )
        })
        .collect();
    assert!(
        quarrels.is_empty(),
        "{} of {} differ:\n\n{}",
        quarrels.len(),
        cases.len(),
        quarrels.join("\n")
    );
    let (python_tally, rust_tally) = (counts(&python_tally), counts(&rust_tally));
    assert_eq!(python_tally.0, rust_tally.0);
    // verify.py sees vacuity only where the proof shows it. ineko also searches for it.
    assert!(python_tally.1 <= rust_tally.1);
    rust.iter().filter_map(|(status, _)| *status).collect()
}

fn expect(cases: impl IntoIterator<Item = (i32, Case)>) {
    let (expected, cases): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    for ((case, status), expected) in cases.iter().zip(agreed(&cases)).zip(expected) {
        assert_eq!(status, expected, "{}\n{:.1500}", case.origin, case.text);
    }
}

/// What a command certifies, whatever its verdict.
fn honest(arguments: &[&str]) -> Case {
    let run = ineko(&[arguments, &["--json"]].concat());
    assert_ne!(run.status, 2, "{arguments:?}: {}", run.err);
    Case { origin: arguments.join(" "), text: run.out }
}

fn of_command(line: &str) -> Case {
    match line.split_once(' ').unwrap() {
        ("prove", claim) => honest(&["prove", &format!(" {claim}")]),
        (verb @ ("audit" | "batch"), file) => honest(&[verb, project(file).to_str().unwrap()]),
        _ => honest(&line.split(' ').collect::<Vec<_>>()),
    }
}

fn rows(table: &str) -> impl Iterator<Item = &str> {
    table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn all_valid(commands: &[String]) {
    assert!(!commands.is_empty());
    expect(commands.par_iter().map(|line| (0, of_command(line))).collect::<Vec<_>>());
}

/// The commands of `honest.txt` that start with one of these words.
fn listed(words: &[&str]) -> Vec<String> {
    rows(include_str!("agreement/honest.txt"))
        .filter(|line| words.iter().any(|word| line.starts_with(word)))
        .map(String::from)
        .collect()
}

#[test]
fn honest_points_and_orbits() {
    let mut commands = listed(&["certify", "orbit"]);
    for row in points() {
        commands.extend(
            ["certify", "orbit"]
                .map(|verb| format!("{verb} {} {} {}", row["p"], row["q"], row["lambda"])),
        );
    }
    all_valid(&commands);
}

#[test]
fn honest_maps_and_tables() {
    all_valid(&listed(&["map", "batch"]));
}

#[test]
fn honest_claims_and_audits() {
    let mut commands = listed(&["prove", "audit"]);
    let claims = rows(include_str!("../cases/claims.tsv")).skip(1);
    commands.extend(claims.map(|row| format!("prove {}", row.split('\t').nth(1).unwrap())));
    all_valid(&commands);
}

#[test]
fn honest_boundaries() {
    all_valid(&listed(&["boundary"]));
}

#[test]
fn honest_games() {
    all_valid(&listed(&["play"]));
}

#[test]
fn both_checkers_end_with_the_same_tally() {
    let folder = Folder::new();
    let audit = of_command("audit data/paper.toml").text;
    let texts = [
        // The paper's audit has 19 true claims and 20 false ones. Without its evidence, none is covered.
        audit.clone(),
        audit.replace(r#""claim.1""#, r#""unused""#).replace(r#""claim.2""#, r#""unused too""#),
        of_command("certify 3 2 1.2").text,
        of_command("certify 1 2 1.0001 --max-turns 20").text,
        of_command("map --depth 2").text,
        of_command("certify 1 2 L+1e-60*pi-3e-60 --max-bits 64").text,
        r#"{"row": 7, "error": "no λ"}"#.into(),
        "not JSON".into(),
    ];
    let files: Vec<_> = (0..texts.len()).map(|index| format!("case-{index}")).collect();
    files.iter().zip(&texts).for_each(|(file, text)| folder.write(file, text));
    for checker in [["python3", project("proofs/verify.py").to_str().unwrap()], [BINARY, "check"]] {
        assert_eq!(
            judged(&folder, checker, &files).1,
            "In all: 22 proved, 20 refuted, 1 undecided, 40 not covered."
        );
    }
}

#[test]
fn proofs_written_by_hand() {
    expect(rows(include_str!("agreement/proofs.tsv")).map(|row| {
        let [status, statement, proof] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let certificate = json!({
            "format": "ineko/1", "kind": "claim", "query": {"statement": statement}, "claim": {"verdict": "proved"},
            "evidence": {"claim": serde_json::from_str::<Value>(proof).expect(row)},
        });
        (status.parse().unwrap(), Case { origin: statement.into(), text: certificate.to_string() })
    }));
}

/// Falsifies the certificates of these commands in every way, and asks that the checkers agree on each.
fn agree_on_changes(commands: &[&str]) {
    let cases: Vec<_> =
        commands.iter().flat_map(|line| falsify::changes(&of_command(line))).collect();
    agree_on(&cases);
}

fn agree_on(cases: &[Case]) {
    let statuses = agreed(cases);
    // Some changes, such as a wider bracket, leave a certificate valid.
    for status in [1, 2] {
        let count = statuses.iter().filter(|found| **found == status).count();
        assert!(count * 20 > cases.len(), "only {count} of {} have status {status}", cases.len());
    }
}

#[test]
fn honest_values() {
    all_valid(&listed(&["eval"]));
}

#[test]
fn falsified_values() {
    agree_on_changes(&[
        "eval s_minus-s_plus(1.1) --p 3 --q 2 --lambda 1.2 --digits 4",
        "eval -s_plus^q/7 --p 4 --q 2 --lambda 8 --mu 2",
        "eval L/optimal.end --p 3 --q 2 --lambda 1.2",
    ]);
}

#[test]
fn a_value_is_of_one_number() {
    let honest: Value = of_command("eval 0 --p 3 --q 2").text.parse().unwrap();
    let changed = |(status, expression, mu): (i32, &str, Option<&str>)| {
        let mut changed = honest.clone();
        changed["query"]["expression"] = json!(expression);
        changed["query"]["mu"] = json!(mu);
        (status, Case { origin: expression.into(), text: changed.to_string() })
    };
    let cases = [
        (0, "0*phi(1)*mu", Some("1")),
        (1, "0*s_plus(1)", None),
        (2, "0*phi(1)", Some("2")),
        (2, "0*mu", None),
        (2, "0*x", None),
        (2, "0*alice.budget", Some("2")),
        (2, "0*s_plus", None),
        (2, "0*orbit.start", None),
        (2, "0*9^9^9^9", None),
    ];
    expect(cases.map(changed));
    let text = honest.to_string().replace("ineko/2", "ineko/1");
    expect([(2, Case { origin: "the label ineko/1".into(), text })]);
}

#[test]
fn falsified_points() {
    agree_on_changes(&[
        "certify 3 2 1.2",
        "certify 1 2 2.3 --mu 5",
        "certify 1 2 1.0001 --max-turns 20",
    ]);
}

#[test]
fn falsified_orbits() {
    agree_on_changes(&["orbit 3 2 1.2 --steps 3 --mu 0.9", "orbit 1 2 0.7 --start 0.5 --steps 2"]);
}

#[test]
fn falsified_maps() {
    agree_on_changes(&[
        "map --depth 2",
        "map --p 1..4 --q 1..3 --lambda sqrt(2) --mu 1.1 --depth 2",
    ]);
}

#[test]
fn falsified_claims_and_audits() {
    agree_on_changes(&[
        "prove p <= q, lambda > 1 => optimal = alice",
        "prove p <= q, L <= lambda <= 1 => optimal = draw",
        "prove x in [-1, 1] => 1 + x <= exp(x)",
        "audit tests/cli/agreement/audit.toml",
    ]);
}

#[test]
fn falsified_boundaries() {
    agree_on_changes(&["boundary 3 2"]);
}

#[test]
fn falsified_games() {
    agree_on_changes(&[
        "play 1 2 0.9",
        "play 3 2 1.2 --mu 0.9 --moves 0.5,max --alice greedy --bazza zero --turns 4",
    ]);
}

#[test]
fn phi_in_a_scaled_query_and_keys_repeated_deep_in_an_analysis() {
    let changed = |command, old, new| {
        let Case { origin, text } = of_command(command);
        assert!(text.contains(old), "{text}");
        Case { origin, text: text.replace(old, new) }
    };
    expect([
        (0, changed("certify 1 2 1", r#""lambda": "1""#, r#""lambda": "phi(1)/2""#)),
        (2, changed("certify 1 2 2 --mu 4", r#""lambda": "2""#, r#""lambda": "phi(1)""#)),
        (2, changed("orbit 1 2 2 --mu 4 --start 2", r#""start": "2""#, r#""start": "phi(1)""#)),
        (2, changed("play 1 2 3 --mu 4 --moves 1+1", "1 + 1", "phi(1)")),
        (
            0,
            changed(
                "play 1 2 0.9",
                r#""instead": null"#,
                r#""instead": [{"a": 1.5, "b": [true, -1]}]"#,
            ),
        ),
        (2, changed("play 1 2 0.9", r#""instead": null"#, r#""instead": [{"a": 1, "a": 2}]"#)),
    ]);
    ineko(&["certify", "1", "2", "phi(1)/2", "--mu", "2"])
        .expect(2)
        .says("`phi` cannot be used unless mu is 1");
}

#[test]
fn malformed_files() {
    let good = of_command("certify 3 2 1.2").text.parse::<Value>().unwrap();
    let line = good.to_string();
    let with = |pointer: &str, value: &str| {
        let mut changed = good.clone();
        *changed.pointer_mut(pointer).unwrap() = value.into();
        changed.to_string()
    };
    let wrong = with("/claim/optimal/outcome", "alice");
    let bad_row = r#"{"row": 7, "error": "no λ"}"#;
    let nested = |levels: usize| {
        let proof = r#"{"have": {"lemmas": [], "then": "#.repeat(levels)
            + r#""compare""#
            + &"}}".repeat(levels);
        line.replacen(r#""evidence":{"#, &format!(r#""evidence":{{"unused": {proof},"#), 1)
    };
    let cases = [
        (0, "two lines", format!("{line}\n{line}\n")),
        (0, "two, spread over lines", format!("\r\n{good:#}\r\n{good:#}")),
        (0, "a bad row", format!("{line}\n{bad_row}\n")),
        (0, "a byte-order mark", format!("\u{feff}{line}")),
        (0, "an escaped key", line.replace(r#""kind""#, r#""k\u0069nd""#)),
        (0, "a deep proof", nested(490)),
        (1, "a wrong line", format!("{line}\n{wrong}\n{line}")),
        (2, "a wrong line and a broken one", format!("{wrong}\n{{\n")),
        (2, "nothing", "\n".into()),
        (2, "a list", format!("[{line}]")),
        (2, "cut short", line[..line.len() - 1].into()),
        (2, "trailing text", format!("{line} x")),
        (2, "a bad row with a claim", bad_row.replace('}', r#", "claim": {}}"#)),
        (2, "a key repeated through an escape", line.replacen('{', r#"{"k\u0069nd": "point","#, 1)),
        (
            2,
            "half a surrogate pair",
            line.replacen(r#""evidence":{"#, r#""evidence":{"\ud800": "compare","#, 1),
        ),
        (0, "a later label than it needs", with("/format", "ineko/2")),
        (2, "a newer format", with("/format", "ineko/3")),
        (2, "a million brackets", "[".repeat(1_000_000)),
        (2, "a million brackets inside", format!(r#"{{"query": {}"#, "[".repeat(1_000_000))),
        (2, "too deep a proof", nested(510)),
        (2, "50000 parentheses", with("/query/p", &"(".repeat(50_000))),
        (2, "a long sum", with("/query/p", &["1"; 600].join("+"))),
        (2, "a tower", with("/query/lambda", "9^9^9^9^9")),
        (2, "a giant exponent", with("/query/lambda", "1e999999999999999999999")),
        (2, "a giant bound", with("/claim/fixed_points/s_plus/hi", "1e999999999999999999999")),
        (2, "a long numeral", with("/query/p", &"3".repeat(1_200_000))),
        (2, "a digit that is not ASCII", with("/query/p", "٣")),
        (2, "a line break in a decimal", with("/claim/fixed_points/s_plus/hi", "2\n")),
    ];
    expect(cases.map(|(status, origin, text)| (status, Case { origin: origin.into(), text })));
}
