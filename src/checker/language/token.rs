//! Cuts a text into the tokens of `docs/format.md#statements`, and hands them out one by one.
//!
//! A token is a symbol or a word. A word starts with an ASCII letter or digit, and goes on through
//! those, `_` and `.`. If it starts with a digit, it also takes in a sign that follows an `e`.
//!
//! Each token is as long as it can be, and only spaces may stand between two. Whether a word means
//! anything is for the parser to say: `2x` is one word, which it refuses.

use crate::checker::limits;

/// Why a text is not in the plain grammar.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(super) String);

/// The longer ones come first, so that `<=` is not read as `<` and `=`.
const SYMBOLS: [&str; 18] = [
    "<=>", "=>", "<=", ">=", "!=", "<", ">", "=", "+", "-", "*", "/", "^", "(", ")", "[", "]", ",",
];

/// The tokens that are still to be read. None is empty.
pub(super) struct TokenStream<'a> {
    /// The next token is the last.
    reversed: Vec<&'a str>,
}

impl<'a> TokenStream<'a> {
    pub fn new(text: &'a str) -> Result<Self, ParseError> {
        let mut tokens = Vec::new();
        let mut rest = text.trim_start_matches(' ');
        while !rest.is_empty() {
            if tokens.len() == limits::TOKENS {
                let message =
                    format!("an expression is past the limit of {} tokens", limits::TOKENS);
                return Err(ParseError(message));
            }
            let Some(length) = token_length(rest) else {
                let excerpt: String = rest.chars().take(20).collect();
                return Err(ParseError(format!("unexpected {excerpt:?}")));
            };
            let (token, after) = rest.split_at(length);
            tokens.push(token);
            rest = after.trim_start_matches(' ');
        }
        tokens.reverse();
        Ok(Self { reversed: tokens })
    }

    /// The next token, which stays to be read.
    pub fn peek(&self) -> Option<&'a str> {
        self.reversed.last().copied()
    }

    /// The token after the next.
    pub fn peek_second(&self) -> Option<&'a str> {
        self.reversed.iter().rev().nth(1).copied()
    }

    /// The next three tokens.
    pub fn peek_three(&self) -> Option<[&'a str; 3]> {
        let [third, second, next] = *self.reversed.last_chunk()?;
        Some([next, second, third])
    }

    /// Whether this token is still to come.
    pub fn contains(&self, token: &str) -> bool {
        self.reversed.contains(&token)
    }

    /// Whether the next token is a `(` that has one of `words` directly inside it.
    pub fn encloses(&self, words: &[&str]) -> bool {
        let mut open = 0;
        for token in self.reversed.iter().rev() {
            open += i32::from(*token == "(") - i32::from(*token == ")");
            if open <= 0 {
                return false;
            }
            if open == 1 && words.contains(token) {
                return true;
            }
        }
        false
    }

    /// Consumes the next token if `meaning` makes something of it.
    pub fn take<T>(&mut self, meaning: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = meaning(self.peek()?)?;
        self.reversed.pop();
        Some(value)
    }

    /// Consumes the next token if it is this one, and says whether it was.
    pub fn eat(&mut self, wanted: &str) -> bool {
        if self.peek() != Some(wanted) {
            return false;
        }
        self.reversed.pop();
        true
    }

    /// Consumes the next token, which must be this one.
    pub fn expect(&mut self, wanted: &str) -> Result<(), ParseError> {
        if !self.eat(wanted) {
            return Err(self.expected(&format!("`{wanted}`")));
        }
        Ok(())
    }

    /// The error for a next token that is not what the grammar needs.
    pub fn expected(&self, what: &str) -> ParseError {
        match self.peek() {
            Some(token) => ParseError(format!("expected {what}, found `{token:.20}`")),
            None => ParseError(format!("expected {what}, found the end")),
        }
    }
}

/// The length in bytes of the token that `text` starts with, if it starts with one.
fn token_length(text: &str) -> Option<usize> {
    if text.starts_with(|first: char| first.is_ascii_alphanumeric()) {
        return Some(word_length(text.as_bytes()));
    }
    let symbol = SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol))?;
    Some(symbol.len())
}

/// The same for a text that starts with a letter or a digit.
fn word_length(text: &[u8]) -> usize {
    let is_numeral = text[0].is_ascii_digit();
    for at in 1..text.len() {
        let goes_on = match text[at] {
            b'_' | b'.' => true,
            // `1e-5` is one token, and `e-5` is three.
            b'+' | b'-' => is_numeral && text[at - 1] == b'e',
            byte => byte.is_ascii_alphanumeric(),
        };
        if !goes_on {
            return at;
        }
    }
    text.len()
}
