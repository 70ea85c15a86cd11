//! Arguments and cells: a number, a range of numbers, a list of moves.

use std::ops::Range;

use super::error::{Result, SyntaxError, quoted};
use super::names::NameScope;
use super::numeral;
use super::parser::InputParser;
use super::token::TokenKind;
use crate::checker::language::{Expr, Name, Side};
use crate::limits;

/// One value, or all those from one to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    /// `A`.
    Fixed(Expr),
    /// `A..B`. The ends have not been compared.
    Range(Expr, Expr),
}

/// A move as a player gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypedMove {
    /// `max`: the largest legal move.
    Max,
    /// This number.
    Exactly(Expr),
}

/// Reads a whole argument or cell. Besides `pi` and `e` it may mention the `allowed` names, and a
/// value of λ may use `phi`.
pub fn number(text: &str, allowed: &[Name]) -> Result<Expr> {
    number_in(text, 0..text.len(), allowed)
}

/// The warnings on the spellings in a number that may have been meant otherwise, as `L(3)` may.
pub fn number_warnings(text: &str, allowed: &[Name]) -> Vec<String> {
    let Ok(mut parser) = InputParser::new(text, 0..text.len(), None, NameScope::Number(allowed))
    else {
        return Vec::new();
    };
    parser.value().map(|_| parser.warnings).unwrap_or_default()
}

fn number_in(text: &str, part: Range<usize>, allowed: &[Name]) -> Result<Expr> {
    if let Some(value) = numeral::short(text[part.clone()].as_bytes(), b'.') {
        return Ok(Expr::Number(value));
    }
    let comma = numeral::decimal_comma(&text[part.clone()])
        .map_err(|why| SyntaxError::new(text, part.clone(), why))?;
    let mut parser = InputParser::new(
        text,
        part.clone(),
        comma.map(|at| part.start + at),
        NameScope::Number(allowed),
    )?;
    if *parser.peek() == TokenKind::End {
        return Err(parser.here("a number is missing"));
    }
    let value = parser.value()?;
    parser.finish("an operator or the end of the number").map(|()| value)
}

/// Reads the name of a player, in any letter case. The error goes on from what was to be read.
pub fn side(text: &str) -> std::result::Result<Side, String> {
    let named = Side::ALL.iter().find(|side| side.as_str().eq_ignore_ascii_case(text.trim()));
    named.copied().ok_or_else(|| format!("must be `alice` or `bazza`, not {}", quoted(text)))
}

/// Reads `A..B`, or one number.
pub fn range(text: &str) -> Result<Span> {
    range_in(text, 0..text.len(), &[])
}

/// The same for the bytes `part` of `text`, whose numbers may mention the `allowed` names.
pub(super) fn range_in(text: &str, part: Range<usize>, allowed: &[Name]) -> Result<Span> {
    let find = |wanted: &str, from: usize| text[from..part.end].find(wanted).map(|at| from + at);
    let Some(dots) = find("..", part.start) else {
        let typed = &text[part.clone()];
        let dashed = typed
            .split_once(['-', '–'])
            .filter(|(a, b)| [a, b].iter().all(|end| is_positional(end)));
        if let Some((a, b)) = dashed {
            let cause = super::error::ambiguous(typed, format!("{a}..{b}"), format!("({a} - {b})"));
            let range = format!("{}{a}..{b}{}", &text[..part.start], &text[part.end..]);
            return Err(SyntaxError::new(text, part, cause).offering([range]));
        } else if let Some(colon) = find(":", part.start) {
            return Err(SyntaxError::new(text, colon..colon + 1, "a range is written `A..B`"));
        }
        return number_in(text, part, allowed).map(Span::Fixed);
    };
    if let Some(more) = find("..", dots + 1) {
        let cause = "a range is written `A..B`, with two dots, once";
        return Err(SyntaxError::new(text, dots..more + 2, cause));
    }
    let from = number_in(text, part.start..dots, allowed)?;
    Ok(Span::Range(from, number_in(text, dots + 2..part.end, allowed)?))
}

fn is_positional(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// Reads numbers with semicolons between them, such as `3;4;5`.
pub fn list(text: &str) -> Result<Vec<Expr>> {
    let mut start = 0;
    let read = |entry: &str| {
        let place = start..start + entry.len();
        start = place.end + 1;
        number_in(text, place, &[])
    };
    text.split(';').map(read).collect()
}

/// Reads moves with commas between them, such as `0,1.2,max,min(1,2)`.
pub fn moves(text: &str, allowed: &[Name]) -> Result<Vec<TypedMove>> {
    let mut parser = InputParser::new(text, 0..text.len(), None, NameScope::Number(allowed))?;
    let (mut moves, mut commas) = (Vec::new(), Vec::new());
    loop {
        if matches!(parser.peek(), TokenKind::Comma | TokenKind::End) {
            return Err(parser.here(format!("move {} is missing", moves.len() + 1)));
        }
        let alone = matches!(parser.kind(parser.at + 1), TokenKind::Comma | TokenKind::End);
        moves.push(if alone && parser.eat_word("max") {
            TypedMove::Max
        } else {
            TypedMove::Exactly(parser.value()?)
        });
        if !parser.eat(&TokenKind::Comma) {
            parser.finish("a comma before the next move")?;
            return parser.only_separators(&commas).map(|()| moves);
        }
        commas.push(parser.at - 1);
    }
}

impl InputParser<'_> {
    fn value(&mut self) -> Result<Expr> {
        let start = self.at;
        let expr = self.sum()?.expr;
        // No typed token prints as more than ten, so a short text needs no second look.
        if self.at - start < limits::TOKENS / 10 { Ok(expr) } else { self.printable(expr) }
    }
}
