//! Faults of a plain line that its command reports itself, and the lines that are free of them.

use super::catalogue::is_among;
use super::hypotheses;
use super::line::{CommandLine, Misstep, OUTPUT};
use super::lists::unbracketed;
use super::ranges;
use super::slots::RangeSlot;
use super::spacing;
use super::subject::{self, form_of};
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::commands::reading::EXPONENT_NAMES;
use crate::commands::saving::Form;
use crate::syntax::{self, Span, SyntaxError};

/// Fails if the line is seen not to run.
pub fn examine(line: &CommandLine) -> Result<(), Misstep> {
    match line.command {
        "prove" | "solve" => claim(line)?,
        "eval" => expression(line)?,
        "audit" | "check" | "batch" => files(line)?,
        "map" => window(line)?,
        _ => {}
    }
    let mut rest = line.clone();
    if rest.take("--first").is_some_and(|name| name.eq_ignore_ascii_case("bob")) {
        return offering([rest.with("--first", "bazza")]);
    }
    numbers(line)?;
    outputs(line)
}

/// The command says what is wrong, so this only has the lines to offer.
fn offering(lines: impl IntoIterator<Item = CommandLine>) -> Result<(), Misstep> {
    Err(Misstep::new("", lines))
}

fn repaired(error: &SyntaxError, holding: impl Fn(&str) -> CommandLine) -> Result<(), Misstep> {
    offering(error.repairs().iter().map(|text| holding(text)))
}

fn claim(line: &CommandLine) -> Result<(), Misstep> {
    let [text] = &line.values[..] else { return Ok(()) };
    let mut rest = line.clone();
    let mut rule = |name| Some(format!("game.{name} = {}", rest.take(&format!("--{name}"))?));
    let rules: Vec<_> = ["alpha", "beta", "first"].into_iter().filter_map(&mut rule).collect();
    if !rules.is_empty() {
        hypotheses::assume(&mut rest, &rules.join(", "))?;
        return offering([rest]);
    }
    let statement = match (subject::claim(text, line), subject::reader_of(text)) {
        (Ok(claim), _) => claim.statement,
        (Err(_), Some(reader)) => return offering([line.asking(reader)]),
        (Err(error), None) => return repaired(&error, |text| line.with_values([text.into()])),
    };
    if line.command == "prove" || line.has("--for") {
        return Ok(());
    }
    let is_fixed = |name: &Name| {
        let fixes = |atom: &Atom| match atom {
            Atom::Compare(Expr::Name(x), Relation::Equal, _) => x == name,
            _ => false,
        };
        statement.hypotheses.iter().any(fixes)
    };
    let mut names: Vec<_> =
        statement.atoms().flat_map(Atom::expressions).flat_map(Expr::unknowns).collect();
    if statement.subjects().next().is_some() || names.iter().any(Name::is_quantity) {
        names.splice(..0, [Name::Lambda, Name::P, Name::Q]);
    }
    let free = names
        .into_iter()
        .find(|name| name.is_variable() && *name != Name::first() && !is_fixed(name));
    let example = free.map(|name| {
        let range = stated_range(&name, &statement.hypotheses).unwrap_or("0..4".into());
        line.with("--for", format!("{name}={range}"))
    });
    Err(Misstep::new("the range is yours to choose", example))
}

/// `A..B`, if the hypotheses put the variable between two constants.
fn stated_range(name: &Name, hypotheses: &[Atom]) -> Option<String> {
    let rising =
        hypotheses.iter().filter(|atom| syntax::is_bound(atom)).filter_map(|atom| match atom {
            Atom::Compare(a, Relation::Less | Relation::AtMost, b) => Some([a, b]),
            Atom::Compare(b, Relation::Greater | Relation::AtLeast, a) => Some([a, b]),
            _ => None,
        });
    let beside = |side: usize| {
        Some(rising.clone().find(|pair| *pair[1 - side] == name.clone().into())?[side])
    };
    Some(format!("{}..{}", beside(0)?, beside(1)?))
}

fn expression(line: &CommandLine) -> Result<(), Misstep> {
    let [text] = &line.values[..] else { return Ok(()) };
    let read = syntax::expression_with(text, &subject::glossary(line));
    // `lambda*(3, 2)` and `threshold(3, 2)` write the threshold as a function of p and q.
    if let Some(open) = text.find('(').filter(|_| read.is_err())
        && is_among(text[..open].trim(), "L lambda* λ* lambda^* λ^* lambda_c λ_c threshold")
    {
        return offering([line.asking("boundary").with_values([text[open..].into()])]);
    }
    match read {
        Ok(_) => Ok(()),
        Err(_) if subject::is_claim(text) => offering([line.asking("prove")]),
        Err(error) => repaired(&error, |text| line.with_values([text.into()])),
    }
}

fn files(line: &CommandLine) -> Result<(), Misstep> {
    match line.values.first().and_then(|path| subject::reader_of(path)) {
        Some(reader) if reader != line.command => {
            let cause = format!("a file with this ending is for `{reader}`");
            Err(Misstep::new(cause, [line.asking(reader)]))
        }
        _ => Ok(()),
    }
}

/// A map needs two ranges. With one or none, another command draws the picture.
fn window(line: &CommandLine) -> Result<(), Misstep> {
    let is_fixed =
        |flag| line.all(flag).any(|text| matches!(syntax::range(text), Ok(Span::Fixed(_))));
    let has_range = |flag| line.all(flag).any(|value| value.contains(".."));
    let fixed = ["--p", "--q", "--lambda"].into_iter().filter(|flag| is_fixed(flag)).count();
    if fixed < 2 || has_range("--alpha") || has_range("--beta") {
        return Ok(());
    }
    let mut other = line.asking(if fixed == 3 { "certify" } else { "boundary" });
    // `boundary` covers all values of the parameter that is left.
    other.flags.retain(|flag| {
        !flag.value.as_ref().is_some_and(|value| value.contains("..") && flag.name != OUTPUT)
    });
    if !other.has(OUTPUT) {
        other.add(OUTPUT, "plot.svg");
    }
    offering([other])
}

fn numbers(line: &CommandLine) -> Result<(), Misstep> {
    if line.is(&["certify", "orbit", "play"]) {
        for (index, text) in line.values.iter().enumerate() {
            let allowed = if index == 2 { &EXPONENT_NAMES[..] } else { &[] };
            let holding = |text: &str| RangeSlot::Value(index).holding(line, text);
            match (syntax::number(text, allowed), without_python(text)) {
                (Ok(_), _) => {}
                (Err(_), Some(plain)) => return offering([holding(&plain)]),
                (Err(error), None) => return repaired(&error, holding),
            }
        }
    }
    if line.command == "batch"
        && let Some((slot, [from, to])) = spacing::uncounted(line).first()
    {
        let cause = "the number of points, after the slash, is yours to choose";
        return Err(Misstep::new(cause, [slot.holding(line, &format!("{from}..{to}/11"))]));
    }
    for slot in RangeSlot::all(line) {
        let text = slot.text(line);
        let error = match line.command {
            "batch" => syntax::sweep(text, &EXPONENT_NAMES).err(),
            "boundary" if text.trim() == "_" => None,
            "boundary" if text.contains(';') => syntax::list(text).err(),
            _ => syntax::range(text).err(),
        };
        if let Some(error) = error {
            return repaired(&error, |text| slot.holding(line, text));
        }
    }
    Ok(())
}

/// `sqrt(2)` for `math.sqrt(2)`, and `1.2` for `np.float64(1.2)`.
fn without_python(text: &str) -> Option<String> {
    let plain = ["numpy.", "np.", "math."]
        .iter()
        .fold(text.to_owned(), |text, module| text.replace(module, ""));
    let inside = plain.strip_prefix("float64").and_then(unbracketed).map(String::from);
    (plain != text).then(|| inside.unwrap_or(plain))
}

/// A path must end in a form that the command has.
fn outputs(line: &CommandLine) -> Result<(), Misstep> {
    let is_general = subject::has_rules(line);
    let is_table = line.command == "batch"
        || RangeSlot::all(line)
            .iter()
            .any(|slot| line.command == "boundary" && ranges::is_several(slot.text(line)));
    for (index, flag) in line.flags.iter().enumerate().filter(|(_, flag)| flag.name == OUTPUT) {
        let path = flag.value.as_deref().unwrap_or_default();
        let saving_to = |path: String| RangeSlot::Flag(index, 0).holding(line, &path);
        let is_picture = form_of(path).is_some_and(|form| form.is_among(&[Form::Svg]));
        let (stem, ending) = path.rsplit_once('.').unwrap_or((path, ""));
        match form_of(path) {
            Some(Form::Json) if is_table => return offering([saving_to(format!("{stem}.jsonl"))]),
            _ if is_picture && line.is(&["prove", "audit", "eval", "batch"]) => return offering([]),
            _ if is_picture && is_general && line.command == "certify" => {
                let cause = "of a general game, `orbit` draws the picture";
                return Err(Misstep::new(cause, [line.asking("orbit")]));
            }
            Some(_) => {}
            None => {
                let nearest = match ending.to_lowercase().as_str() {
                    "jpg" | "jpeg" | "gif" => Some(format!("{stem}.png")),
                    "eps" | "ps" => Some(format!("{stem}.pdf")),
                    "xlsx" | "xls" | "tsv" | "dat" => Some(format!("{stem}.csv")),
                    "htm" | "md" | "txt" => Some(format!("{stem}.html")),
                    "" if line.command == "map" => Some(format!("{stem}.svg")),
                    "" if is_table => Some(format!("{stem}.csv")),
                    "" => Some(format!("{stem}.json")),
                    _ => None,
                };
                return offering(nearest.map(saving_to));
            }
        }
    }
    Ok(())
}
