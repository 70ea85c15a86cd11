//! Connectives that are written as words or with bars: `iff`, `implies`, `||`.
//!
//! These words may also be variables, and a bar may be that of an absolute value. So each counts as
//! a connective only where it can be nothing else.

use super::error::{Result, SyntaxError, quoted};
use super::names::Callable;
use super::token::{Token, TokenKind};
use crate::checker::language::Operator;

/// The tokens of a claim, with one token for each such connective.
pub(super) fn resolved(text: &str, tokens: &[Token]) -> Result<Vec<Token>> {
    let mut result: Vec<Token> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let (kind, count) = if let Some(count) = says(tokens, at, "if and only if") {
            (TokenKind::Iff, count)
        } else if is_set_off_iff(tokens, at) {
            result.pop_if(|last| last.kind == TokenKind::Comma);
            (TokenKind::Iff, 6)
        } else if is_word(tokens, at, "iff") && joins(text, tokens, at)? {
            (TokenKind::Iff, 1)
        } else if is_word(tokens, at, "implies") && joins(text, tokens, at)? {
            (TokenKind::Implies, 1)
        } else if is_double_bar(text, tokens, at)? {
            (TokenKind::Word("or".into()), 2)
        } else {
            (tokens[at].kind.clone(), 1)
        };
        let place = tokens[at].place.start..tokens[at + count - 1].place.end;
        result.push(Token { kind, place });
        at += count;
    }
    Ok(result)
}

/// Whether `if, and only if,` stands at `index`.
fn is_set_off_iff(tokens: &[Token], index: usize) -> bool {
    let is_comma = |at: usize| tokens.get(at).is_some_and(|token| token.kind == TokenKind::Comma);
    is_word(tokens, index, "if")
        && says(tokens, index + 2, "and only if").is_some()
        && is_comma(index + 1)
        && is_comma(index + 5)
}

/// How many `words` there are, if they are the tokens from `index` on, in any case.
pub(super) fn says(tokens: &[Token], index: usize, words: &str) -> Option<usize> {
    let is_there = words.split(' ').zip(index..).all(|(word, at)| is_word(tokens, at, word));
    is_there.then(|| words.split(' ').count())
}

pub(super) fn is_word(tokens: &[Token], index: usize, wanted: &str) -> bool {
    let kind = tokens.get(index).map(|token| &token.kind);
    matches!(kind, Some(TokenKind::Word(word)) if word.eq_ignore_ascii_case(wanted))
}

pub(super) fn starts_operand(token: &Token) -> bool {
    match &token.kind {
        TokenKind::Word(word) => !["and", "or", "in"].contains(&word.to_lowercase().as_str()),
        TokenKind::Number(_) | TokenKind::Fraction(..) | TokenKind::Open(_) | TokenKind::Bar => {
            true
        }
        TokenKind::Root(_) | TokenKind::Sqrt | TokenKind::Frac => true,
        _ => false,
    }
}

fn touch(left: &Token, right: &Token) -> bool {
    left.place.end == right.place.start
}

/// Whether the word at `index` stands between two formulas.
pub(super) fn joins(text: &str, tokens: &[Token], index: usize) -> Result<bool> {
    let Some([before, word, after]) = index.checked_sub(1).and_then(|i| tokens[i..].first_chunk())
    else {
        return Ok(false);
    };
    let is_signed = matches!(after.kind, TokenKind::Operator(Operator::Add | Operator::Sub));
    match before.kind {
        // `2iff` is a product.
        TokenKind::Number(_) if touch(before, word) => Ok(false),
        TokenKind::Number(_) if is_signed => {
            let cause = format!(
                "{} between a numeral and a sign may be a variable: write `<=>` or `=>`, or `*` for \
                 a product",
                quoted(&text[word.place.clone()])
            );
            Err(SyntaxError::new(text, word.place.clone(), cause))
        }
        TokenKind::Word(_) if !starts_operand(before) => Ok(false),
        TokenKind::Number(_)
        | TokenKind::Word(_)
        | TokenKind::Close(_)
        | TokenKind::Fraction(..)
        | TokenKind::Reals => Ok(is_signed || starts_operand(after)),
        // The bar must close, as in `|x| iff`, and not open, as in `|iff - 1|` or `|| iff`.
        TokenKind::Bar => {
            let closes = index >= 2
                && touch(&tokens[index - 2], before)
                && !touch(before, word)
                && tokens[index - 2].kind != TokenKind::Bar;
            Ok(closes && starts_operand(after))
        }
        _ => Ok(false),
    }
}

/// Whether ` || ` stands at `index`, and the bars on each side of it pair off without it.
fn is_double_bar(text: &str, tokens: &[Token], index: usize) -> Result<bool> {
    let Some([before, first, second, after]) =
        index.checked_sub(1).and_then(|i| tokens[i..].first_chunk())
    else {
        return Ok(false);
    };
    let is_pair = first.kind == TokenKind::Bar && second.kind == TokenKind::Bar;
    if !is_pair || touch(before, first) || !touch(first, second) || touch(second, after) {
        return Ok(false);
    }
    let is_relation =
        |i: &usize| matches!(tokens[*i].kind, TokenKind::Relation(_)) || is_word(tokens, *i, "in");
    let start = (0..index).rfind(is_relation).map_or(0, |relation| relation + 1);
    let end = (index + 2..tokens.len()).find(is_relation).unwrap_or(tokens.len());
    if !bars_pair_off(&tokens[start..index]) || !bars_pair_off(&tokens[index + 2..end]) {
        return Ok(false);
    }
    // In `x = 0 || 2|x| = 1` the four bars also make `abs(abs(2)*x)`.
    if bars_pair_off(&tokens[start..end]) {
        let cause = "`||` is ambiguous beside these bars: write `or`, or `abs(…)` for an absolute \
                     value";
        return Err(SyntaxError::new(text, first.place.start..second.place.end, cause));
    }
    Ok(true)
}

/// Whether each bar that opens is closed. A bar closes if it follows an operand and one is open.
fn bars_pair_off(tokens: &[Token]) -> bool {
    let (mut open, mut follows_operand) = (0, false);
    for token in tokens {
        follows_operand = match &token.kind {
            TokenKind::Bar if follows_operand && open > 0 => {
                open -= 1;
                true
            }
            TokenKind::Bar => {
                open += 1;
                false
            }
            TokenKind::Word(word) => {
                starts_operand(token) && word != "not" && Callable::named(word).is_none()
            }
            TokenKind::Number(_) | TokenKind::Fraction(..) | TokenKind::Close(_) => true,
            _ => false,
        };
    }
    open == 0
}
