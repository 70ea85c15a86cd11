//! A variable and its range, `X=A..B`.

use std::ops::Range;

use super::definitions::Glossary;
use super::error::{Result, SyntaxError, quoted};
use super::names::{self, NameScope};
use super::number::{Span, range_in};
use super::parser::InputParser;
use super::rules;
use super::token::TokenKind;
use super::warnings;
use crate::checker::language::{Expr, Name, Statement, Subject, Word};

const FORM: &str = "write the variable, `=` and its range, as in `lambda=1..2`";

/// The most variables that an error lists.
const LISTED: usize = 8;

/// `X=A..B` as it was read. The ends have not been compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedAxis {
    pub variable: Name,
    pub from: Expr,
    pub to: Expr,
    text: String,
    /// The byte of the `=`.
    equals: usize,
}

/// Reads `X=A..B`, where X is a variable and none of the `definitions`.
pub fn axis(text: &str, definitions: &Glossary) -> Result<TypedAxis> {
    let is_equation = |at: &usize| !text[..*at].ends_with(['<', '>', '!']);
    let Some(equals) = text.find('=').filter(is_equation) else {
        return Err(SyntaxError::new(text, 0..text.len(), FORM));
    };
    let variable = variable(text, trimmed(text, 0..equals), definitions)?;
    let range = trimmed(text, equals + 1..text.len());
    let refuse = |cause: String| Err(SyntaxError::new(text, range.clone(), cause));
    if !text[range.clone()].contains("..") && text[range.clone()].contains(['[', ']']) {
        return refuse("a range is written `A..B`".into());
    }
    if text[range.clone()].split_once("..").is_some_and(|(_, rest)| rest.contains('=')) {
        return refuse("each variable needs a --for of its own".into());
    }
    match range_in(text, range.clone(), &[])? {
        Span::Range(from, to) => Ok(TypedAxis { variable, from, to, text: text.into(), equals }),
        Span::Fixed(value) => refuse(format!(
            "this is one value, and no range `A..B`. To fix {}, put {} among the hypotheses",
            quoted(&variable),
            quoted(format!("{variable} = {value}"))
        )),
    }
}

/// These bytes of `text`, without the white space at their ends.
fn trimmed(text: &str, part: Range<usize>) -> Range<usize> {
    let rest = text[part.clone()].trim_start();
    let start = part.end - rest.len();
    start..start + rest.trim_end().len()
}

/// The variable that is the bytes `part` of `text`.
fn variable(text: &str, part: Range<usize>, definitions: &Glossary) -> Result<Name> {
    let parser = InputParser::new(text, part.clone(), None, NameScope::Claim(definitions))?;
    let refuse = |cause: String| Err(SyntaxError::new(text, part.clone(), cause));
    let typed = &text[part.clone()];
    let word = match (parser.peek(), parser.kind(1)) {
        (TokenKind::End, _) => return refuse(format!("the variable is missing: {FORM}")),
        (TokenKind::Word(word), TokenKind::End) => word.as_str(),
        _ => return refuse(format!("{} is not a variable: {FORM}", quoted(typed))),
    };
    if let Some(entry) = definitions.entries.get(word) {
        return refuse(format!(
            "{} is no variable, since --define makes it short for {}. Solve for a variable in \
             that, or leave the definition out",
            quoted(word),
            quoted(&entry.definition.value)
        ));
    }
    if let Some(cause) = NameScope::Claim(definitions).dotted_refusal(word) {
        return refuse(cause);
    }
    let what = match Name::named(word) {
        Some(name) if name == Name::first() => {
            return refuse(
                "`game.first` is a player, and has no range. Solve once with the hypothesis \
                 `game.first = alice`, and once with `game.first = bazza`"
                    .into(),
            );
        }
        Some(name) if name.is_variable() => return Ok(name),
        Some(Name::R) => {
            "is short for p/q. Fix q and solve for p, or add the hypothesis `p = t*q` and solve \
             for t"
        }
        Some(Name::L) => "is short for 2^(p/q - 1). Fix q and solve for p",
        Some(Name::Pi | Name::E) => "is a constant. Give the variable another name",
        Some(_) => "is determined by the game. Solve for p, q or lambda",
        None if Subject::named(word).is_some() || Word::named(word).is_some() => {
            "belongs in an outcome. Solve for p, q or lambda"
        }
        None => "has a meaning of its own. Name a variable of the claim",
    };
    refuse(format!("{} is no variable: it {what}", quoted(word)))
}

impl TypedAxis {
    /// An error that points at the variable.
    pub fn at_variable(&self, cause: &str) -> SyntaxError {
        SyntaxError::new(&self.text, trimmed(&self.text, 0..self.equals), cause)
    }

    /// An error that points at the range.
    pub fn at_range(&self, cause: &str) -> SyntaxError {
        let range = trimmed(&self.text, self.equals + 1..self.text.len());
        SyntaxError::new(&self.text, range, cause)
    }

    /// Requires that the claim depends on the variable, if only through an outcome, a quantity of
    /// the game or an abbreviation.
    pub fn require_in(&self, claim: &Statement) -> Result<()> {
        let mut variables = warnings::all_variables(claim);
        if variables.contains(&self.variable) {
            return Ok(());
        }
        if self.variable.is_rule() {
            let rule = &self.variable;
            return Err(self.at_variable(&format!(
                "the claim does not mention `{rule}`, and so is about the game {}. To let it vary, \
                 add the hypothesis `{rule} >= 0`",
                rules::by_default(rule)
            )));
        }
        variables.remove(&Name::first());
        let words: Vec<_> = variables.iter().map(Name::to_string).collect();
        let known: Vec<_> = words.iter().map(String::as_str).collect();
        let word = self.variable.to_string();
        let initial = || known.iter().copied().find(|name| word == "l" && *name == "lambda");
        let rule = rules::rule_like(&word).map(|rule| rule.to_string());
        let as_rule = || known.iter().copied().find(|name| Some(*name) == rule.as_deref());
        let meant = as_rule().or_else(|| names::closest(&word, &known)).or_else(initial);
        let advice = match (meant, &known[..]) {
            (Some(meant), _) => format!("did you mean {}?", quoted(meant)),
            (None, []) => "it has none, so ask `ineko prove`".into(),
            (None, [only]) => format!("its only variable is {}", quoted(only)),
            (None, _) => {
                let listed: Vec<_> = known.iter().take(LISTED).map(quoted).collect();
                let more = if known.len() > LISTED { ", …" } else { "" };
                format!("its variables are {}{more}", listed.join(", "))
            }
        };
        Err(self.at_variable(&format!("{} is no variable of the claim: {advice}", quoted(word))))
    }
}
