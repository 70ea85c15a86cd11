//! The index with which a bundle's README opens.
//!
//! Users' text stands in a block of code or has its signs escaped, so Markdown shows it as it is.

use std::collections::HashMap;

use super::{SEVERAL, recipe};
use crate::certified::Certified;
use crate::checker::format::Content;
use crate::checker::format::region::RegionQuery;
use crate::checker::language::{Decimal, Statement};
use crate::report::coq::{Script, Translated};
use crate::report::{self, names};
use crate::syntax::harmless;

/// The width to which a statement is broken into lines.
const WIDTH: usize = 96;

/// An entry for each result. `file` holds the certificates.
pub fn index(certificates: &[Certified], script: &Script, file: &str) -> String {
    let listing = script.statements(harmless);
    let starts = listing.lines().zip(1..).filter(|(line, _)| line.starts_with("Result "));
    let mut translated =
        script.results.iter().zip(labels(script)).zip(starts.map(|(_, line)| line)).zip(1..);

    let mut entries = Vec::new();
    for (certified, line) in certificates.iter().zip(1..) {
        for (statement, claim) in statements(certified).into_iter().zip(1..) {
            let (((result, label), start), number) =
                translated.next().expect("each result is in the script");
            let vacuous = if result.is_vacuous { ", but nothing meets its hypotheses" } else { "" };
            entries.push(format!(
                "### {number}. {label}: {}{vacuous}\n\n{}\n- Certificate: {}\n{}",
                result.verdict,
                statement.iter().map(|line| as_code(line)).collect::<String>(),
                place(certified, file, line, claim),
                in_coq(result, number, start),
            ));
        }
    }
    entries.join("\n")
}

/// What the heading of each result calls it. One who looks a name up must not take the first result
/// that has it for the only one.
fn labels(script: &Script) -> Vec<String> {
    let labels = || script.results.iter().map(|result| result.title.label.as_deref().map(escaped));
    let (mut totals, mut seen) = (HashMap::new(), HashMap::new());
    for label in labels().flatten() {
        *totals.entry(label).or_insert(0) += 1;
    }
    let in_full = |label: Option<String>| match label {
        None => "(no name)".into(),
        Some(label) if totals[&label] == 1 => label,
        Some(label) => {
            let place = seen.entry(label.clone()).and_modify(|place| *place += 1).or_insert(1);
            format!("{label} ({place} of {} with this name)", totals[&label])
        }
    };
    labels().map(in_full).collect()
}

/// Where a result is, if its certificate is on this line and it is this claim of an audit.
fn place(certified: &Certified, file: &str, line: usize, claim: usize) -> String {
    let mut place = format!("`{file}`");
    if file == SEVERAL {
        place += &format!(", line {line}");
    }
    if matches!(certified.certificate().content, Content::Audit(_)) {
        place += &format!(", claim {claim}");
        place.extend(certified.name().map(|name| format!(" of {}", escaped(name))));
        place += &format!(", from `{}`", recipe::claims_file_name(line));
    }
    place
}

/// The items on a result's theorems, which `coq/statements.txt` has from this line on.
fn in_coq(result: &Translated, number: usize, line: usize) -> String {
    let place = format!("in `coq/statements.txt` from line {line}");
    let mut items = match &result.theorems[..] {
        [] => "- Coq: no theorem\n".into(),
        [one] => format!("- Coq: `{}`, {place}\n", one.name),
        all @ [first, .., last] => {
            format!("- Coq: {} theorems, `{}` to `{}`, {place}\n", all.len(), first.name, last.name)
        }
    };
    if result.has_boxes() {
        items += &format!("- Boxes: the lists `boxes_{number}_…`, in `coq/Boxes.v`\n");
    }
    for gap in &result.gaps {
        items += &format!("- Not covered by Coq: {}\n", escaped(&gap.to_string()));
    }
    items
}

/// The paragraphs that state each result of a certificate.
fn statements(certified: &Certified) -> Vec<Vec<String>> {
    let certificate = certified.certificate();
    let of_map = |optimal: &Decimal, greedy: &Decimal| {
        vec![
            format!("This is {}.", names::certificate(certificate)),
            "For optimal play, and again for greedy play, boxes cover that window. Each decided box \
             has its outcome at every point."
                .into(),
            format!(
                "The undecided boxes take at most {optimal} of the area for optimal play, and \
                 {greedy} for greedy play."
            ),
        ]
    };
    let in_words = || report::of(certified, &[]).stated();
    let paragraphs = match &certificate.content {
        Content::Audit(audit) => {
            let claims = in_words().into_iter().zip(&audit.query.claims);
            return claims.map(|(words, claim)| of_claim(words, &claim.statement)).collect();
        }
        Content::Claim(claim) => of_claim(in_words().concat(), &claim.query.statement),
        Content::Map(map) => {
            of_map(&map.claim.optimal.undecided_fraction, &map.claim.greedy.undecided_fraction)
        }
        Content::GeneralMap(map) => {
            of_map(&map.claim.optimal.undecided_fraction, &map.claim.greedy.undecided_fraction)
        }
        Content::Region(region) => match &region.claim.undecided_fraction {
            Some(share) => of_paving(&region.query, share),
            None => in_words().concat(),
        },
        _ => in_words().concat(),
    };
    vec![paragraphs]
}

/// Of a region of two variables, of whose window this share may be undecided.
fn of_paving(query: &RegionQuery, share: &Decimal) -> Vec<String> {
    let ranges =
        query.axes.iter().map(|axis| format!("{} = {}..{}", axis.variable, axis.from, axis.to));
    vec![
        format!(
            "Boxes cover the window {}. In each decided box, this claim holds at every point or \
             fails at every point, as the box says:",
            ranges.collect::<Vec<_>>().join(", ")
        ),
        report::region::claim_with(query, "").to_string(),
        format!("The undecided boxes take at most {share} of the area."),
    ]
}

/// A claim in the words that a fragment has for it, and in symbols.
fn of_claim(mut words: Vec<String>, statement: &Statement) -> Vec<String> {
    words.push(format!("The claim in symbols: {statement}"));
    words
}

/// The words of a text, on as few lines as the width allows.
fn broken(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// The text as lines of a block of code. Those after the first are indented further.
fn as_code(text: &str) -> String {
    format!("    {}\n", broken(&harmless(text)).join("\n      "))
}

/// The text on one line, with no sign that Markdown would act on.
fn escaped(text: &str) -> String {
    let mut plain = String::new();
    for character in harmless(text).chars() {
        plain.extend("\\`*_[]<>&#|~$@".contains(character).then_some('\\'));
        plain.push(character);
    }
    plain
}
