//! The command for a certificate that does not record its own.
//!
//! The query gives the question, and the size of the answer shows how many digits, steps or levels
//! were asked for. `--budget`, `--max-turns` and the steps of `have` leave no trace. So the command
//! asks the same question, but where those were used it may get another answer.

use rug::Rational;
use serde_json::Value;

use crate::checker::format::claim::Audit;
use crate::checker::format::{Certificate, Content, Invocation};
use crate::checker::language::Decimal;
use crate::commands::Options;
use crate::report::claim::{help, proofs};

pub fn invocation(certificate: &Certificate) -> Invocation {
    if let Content::Audit(audit) = &certificate.content {
        let claims_file = Some(claims_file(audit, certificate));
        return Invocation { arguments: vec!["audit".into()], claims_file };
    }
    // Nearly each key of a query is the name of a flag.
    let written = serde_json::to_value(certificate).expect("a certificate is plain data");
    let (query, claim) = (&written["query"], &written["claim"]);
    let (command, in_order): (_, &[_]) = match certificate.kind() {
        "point" => ("certify", &["p", "q", "lambda"]),
        "orbit" => ("orbit", &["p", "q", "lambda"]),
        "game" => ("play", &["p", "q", "lambda"]),
        "boundary" => ("boundary", &["p", "q"]),
        "claim" => ("prove", &["statement"]),
        "region" => ("solve", &["statement"]),
        "value" => ("eval", &["expression"]),
        kind => (kind, &[]),
    };

    let mut flags = Vec::new();
    for (key, value) in query.as_object().into_iter().flatten() {
        let values = match (key.as_str(), value) {
            (key, _) if in_order.contains(&key) || key == "solve_for" => Vec::new(),
            ("mu", _) if value == "1" && command != "eval" => Vec::new(),
            ("for", Value::Array(axes)) => axes
                .iter()
                .map(|axis| format!("{}={}", text(&axis["variable"]), text(axis)))
                .collect(),
            (_, Value::Array(moves)) if moves.is_empty() => Vec::new(),
            _ => vec![text(value)],
        };
        flags.extend(values.into_iter().map(|value| format!("--{key}={value}")));
    }
    flags.extend(size(command, claim));

    let given: Vec<_> = in_order.iter().map(|&key| text(&query[key])).collect();
    let arguments = match given.iter().any(|argument| argument.starts_with('-')) {
        true => [vec![command.into()], flags, vec!["--".into()], given].concat(),
        false => [vec![command.into()], given, flags].concat(),
    };
    Invocation { arguments, claims_file: None }
}

/// A value of a query, as it is typed. One that is missing is the one that is solved for.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(moves) => moves.iter().map(text).collect::<Vec<_>>().join(","),
        Value::Object(_) => format!("{}..{}", text(&value["from"]), text(&value["to"])),
        _ => "_".into(),
    }
}

/// The flags that give an answer of this size.
fn size(command: &str, claim: &Value) -> Vec<String> {
    let listed = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let mut pieces = listed(&claim["pieces"]);
    if command == "map" || claim["undecided_fraction"].is_string() {
        let boxes =
            ["optimal", "greedy"].into_iter().flat_map(|play| listed(&claim[play]["boxes"]));
        let boxes = boxes.chain(pieces.iter().map(|piece| piece["box"].clone()));
        let depths = boxes.filter_map(|sides| halvings(&claim["window"], &sides));
        return Vec::from_iter(depths.max().map(|depth| format!("--depth={}", depth.max(1))));
    }

    // The edges of a region lie in its undecided pieces.
    pieces.retain(|piece| piece["verdict"] == "undecided");
    let digits = if command == "solve" { most_digits(&pieces.into()) } else { most_digits(claim) };
    // Beside an exact edge, a bracket may have one digit more than was asked for.
    let usual = Options::default().digits as usize;
    let digits =
        digits.filter(|&digits| digits != usual && (command, digits) != ("solve", usual + 1));
    let mut flags = Vec::from_iter(digits.map(|digits| format!("--digits={digits}")));
    if command == "orbit" {
        let steps = listed(&claim["steps"]).len() + listed(&claim["rooms"]).len();
        flags.push(format!("--steps={}", steps.max(1)));
    }
    flags
}

fn ends(bracket: &Value) -> Option<[Decimal; 2]> {
    let end = |key| bracket[key].as_str()?.parse().ok();
    Some([end("lo")?, end("hi")?])
}

/// The most significant digits of an end of any bracket in it that is more than a point.
fn most_digits(part: &Value) -> Option<usize> {
    if let Some([lo, hi]) = ends(part) {
        let digits = |end: &Decimal| end.digits().abs().to_string().len();
        return (lo != hi).then(|| digits(&lo).max(digits(&hi)));
    }
    match part {
        Value::Array(parts) => parts.iter().filter_map(most_digits).max(),
        Value::Object(parts) => {
            let of_numbers = parts.iter().filter(|(key, _)| *key != "ends_at");
            of_numbers.filter_map(|(_, part)| most_digits(part)).max()
        }
        _ => None,
    }
}

/// How often the window was halved to give a box, whose ends are rounded.
fn halvings(window: &Value, sides: &Value) -> Option<u32> {
    let length = |bracket| {
        let [lo, hi] = ends(bracket)?;
        Some(hi.to_rational()? - lo.to_rational()?).filter(|length| *length > 0)
    };
    let along = |(name, whole)| {
        // The power of 2 that is nearest to the ratio is the greatest below 3/2 of it.
        let ratio: Rational = length(whole)? / length(sides.get(name)?)? * Rational::from((3, 2));
        ratio.floor().numer().significant_bits().checked_sub(1)
    };
    window.as_object()?.iter().filter_map(along).max()
}

/// The claims of an audit, each with the earlier ones that its proof cites.
fn claims_file(audit: &Audit, certificate: &Certificate) -> String {
    let entry = |key: &str, value: toml::Value| format!("{key} = {value}\n");
    let mut text = "# Written out from the certificate, with the definitions put in.\n".to_owned();
    if !audit.query.title.is_empty() {
        text += &entry("title", audit.query.title.as_str().into());
    }
    for (claim, proof) in audit.query.claims.iter().zip(proofs(certificate)) {
        text += "\n[[claim]]\n";
        text += &entry("name", claim.name.as_str().into());
        text += &entry("statement", claim.statement.to_string().into());
        let cited = proof.map(help::cited_claims).unwrap_or_default();
        let cited = cited.into_iter().filter_map(|index| audit.query.claims.get(index));
        let uses: Vec<_> = cited.map(|used| used.name.as_str()).collect();
        if !uses.is_empty() {
            text += &entry("uses", uses.into());
        }
        text.extend(claim.note.as_deref().map(|note| entry("note", note.into())));
    }
    text
}
