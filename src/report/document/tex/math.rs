//! Spells a formula as a person would type it.

use super::super::formula::{self, Mark};
use super::{GROUP, LONG, character, symbol, words};

/// The functions for which TeX has a command.
const OPERATORS: [&str; 4] = ["ln", "exp", "min", "max"];
/// After so many characters with no place to break, a comma becomes one.
const CROWDED: usize = 10;
const LONGEST_NUMERAL: usize = 120;

pub fn math(row: &[Mark]) -> String {
    let (mut out, mut unbroken, mut depth) = (String::new(), 0, 0_i32);
    for (at, mark) in row.iter().enumerate() {
        let (before, after) = (row[..at].last(), row.get(at + 1));
        let is_script = matches!(mark, Mark::Sub(_) | Mark::Sup(_));
        if unbroken > LONG
            && !is_script
            && !matches!(mark, Mark::Infix(_) | Mark::Space | Mark::Sign(',' | ')' | ']'))
        {
            append(&mut out, "\\allowbreak%\n");
            unbroken = 0;
        }
        let spelling = match mark {
            // A formula takes several times the memory of words, so a long numeral is set as a
            // word.
            Mark::Numeral(long) | Mark::Word(long) if is_set_as_word(mark) => {
                format!("{{}}\\){{\\normalfont {}}}\\({{}}", words(long))
            }
            Mark::Numeral(digits) if digits.len() > LONG => {
                let groups = digits.as_bytes().chunks(GROUP).map(String::from_utf8_lossy);
                groups.collect::<Vec<_>>().join("\\allowbreak")
            }
            Mark::Numeral(digits) => digits.clone(),
            Mark::Word(name) => word(name),
            // TeX would take these for signs between two operands.
            Mark::Sign(c @ ('−' | '+'))
                if matches!(before, Some(Mark::Sign('/' | '|' | '^') | Mark::Word(_))) =>
            {
                format!("{{{}}}", sign(*c))
            }
            Mark::Sign('′') if matches!(before, Some(Mark::Letter(_))) => "'".into(),
            Mark::Letter(c) | Mark::Sign(c) => sign(*c),
            Mark::Infix(c) => format!(" {} ", sign(*c)),
            Mark::Space => match (before, after) {
                (Some(Mark::Sign(',')), _) if depth > 0 && unbroken <= CROWDED => " ".into(),
                (Some(Mark::Sign(',')), _) if depth > 0 => "\\allowbreak ".into(),
                _ => "\\allowbreak\\ ".into(),
            },
            Mark::Sub(index) => format!("_{}", script(index)),
            Mark::Sup(exponent) => format!("^{}", script(exponent)),
            Mark::Root('√', inner) => format!("\\sqrt{{{}}}", math(inner)),
            Mark::Root(_, inner) => format!("\\sqrt[3]{{{}}}", math(inner)),
        };
        depth += match mark {
            Mark::Sign('(' | '[' | '{') => 1,
            Mark::Sign(')' | ']' | '}') => -1,
            _ => 0,
        };
        unbroken = match mark {
            Mark::Infix(_) => 0,
            Mark::Space if spelling != " " => 0,
            _ => unbroken + formula::spell(std::slice::from_ref(mark)).chars().count(),
        };
        append(&mut out, &spelling);
    }
    out
}

fn is_set_as_word(mark: &Mark) -> bool {
    match mark {
        Mark::Numeral(digits) => digits.len() > LONGEST_NUMERAL,
        Mark::Word(word) => word.len() > formula::UNBROKEN,
        _ => false,
    }
}

/// Keeps a letter from becoming a part of the command before it.
fn append(out: &mut String, more: &str) {
    let stem = out.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let ends_in_command = stem.len() < out.len() && stem.ends_with('\\');
    if ends_in_command && more.starts_with(|c: char| c.is_ascii_alphabetic()) {
        out.push(' ');
    }
    out.push_str(more);
}

fn script(row: &[Mark]) -> String {
    match math(row) {
        single if single.len() == 1 => single,
        longer => format!("{{{longer}}}"),
    }
}

fn word(name: &str) -> String {
    if OPERATORS.contains(&name) {
        format!("\\{name}")
    } else if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        format!("\\mathrm{{{name}}}")
    } else {
        format!("\\textup{{{}}}", words(name))
    }
}

fn sign(c: char) -> String {
    match symbol(c) {
        Some(symbol) => symbol,
        None if c.is_ascii_alphanumeric() || "+=()[]/,;:.!'".contains(c) => c.into(),
        None if c == '{' || c == '}' => format!("\\{c}"),
        None => format!("\\textup{{{}}}", character(c)),
    }
}
