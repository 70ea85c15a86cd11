//! A cursor over tokens, and the errors that every rule of the grammar shares.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use super::definitions::Glossary;
use super::error::{Result, SyntaxError, ambiguous, quoted};
use super::names::NameScope;
use super::token::{BracketShape, Token, TokenKind};
use super::{keywords, lexer, phrases, sentence_words};
use crate::checker::language::{Atom, Name, ParseError};

const DECIMAL_COMMA: &str =
    "a decimal comma works only in a numeral that stands alone: write a decimal point";

/// The most warnings on one text.
const WARNINGS: usize = 10;

pub(super) struct InputParser<'a> {
    pub text: &'a str,
    pub scope: NameScope<'a>,
    /// Ends with `End`, which is never consumed.
    tokens: Vec<Token>,
    /// The index of the next token.
    pub at: usize,
    /// The depth of the recursion.
    pub nesting: usize,
    /// The innermost open bracket. Between bars, a `|` after an operand closes.
    pub inside: Option<TokenKind>,
    /// On the parts read so far that may have been meant otherwise.
    pub warnings: Vec<String>,
    /// The names that stand somewhere in the text with no opening bracket after them.
    pub unbracketed: BTreeSet<Name>,
    /// The depth of the recursion through `not` and brackets round formulas.
    pub connectives: usize,
    /// The token after the last chain of comparisons, and that chain's last atom.
    pub last_chain: Option<(usize, Atom)>,
    /// The token that first brought in `phi`.
    pub first_phi: Option<usize>,
    /// The definitions that have been used, directly or not.
    pub used: BTreeSet<String>,
}

fn unbracketed_names(tokens: &[Token]) -> BTreeSet<Name> {
    let name = |pair: &[Token]| match (&pair[0].kind, &pair[1].kind) {
        (_, TokenKind::Open(_)) => None,
        (TokenKind::Word(word), _) => Name::named(word),
        _ => None,
    };
    tokens.windows(2).filter_map(name).collect()
}

impl<'a> InputParser<'a> {
    pub fn new(
        text: &'a str,
        part: Range<usize>,
        decimal_comma: Option<usize>,
        scope: NameScope<'a>,
    ) -> Result<Self> {
        let mut tokens = lexer::tokens(text, part, decimal_comma, scope)?;
        if !matches!(scope, NameScope::Number(_)) {
            tokens = keywords::resolved(text, &tokens)?;
        }
        Ok(Self {
            text,
            scope,
            unbracketed: unbracketed_names(&tokens),
            tokens,
            at: 0,
            nesting: 0,
            inside: None,
            warnings: Vec::new(),
            connectives: 0,
            last_chain: None,
            first_phi: None,
            used: BTreeSet::new(),
        })
    }

    /// For a whole claim or step, which may be a sentence.
    pub fn for_sentence(text: &'a str, definitions: &'a Glossary) -> Result<Self> {
        let mut parser = Self::new(text, 0..text.len(), None, NameScope::Claim(definitions))?;
        let (tokens, warning) = phrases::written_out(text, &parser.tokens)?;
        parser.tokens = sentence_words::resolved(text, &tokens, definitions)?;
        parser.warn(warning);
        Ok(parser)
    }

    fn token(&self, index: usize) -> &Token {
        &self.tokens[index.min(self.tokens.len() - 1)]
    }

    pub fn kind(&self, index: usize) -> &TokenKind {
        &self.token(index).kind
    }

    pub fn peek(&self) -> &TokenKind {
        self.kind(self.at)
    }

    /// The token at `index`, if it is a word.
    pub fn word(&self, index: usize) -> Option<&str> {
        if let TokenKind::Word(word) = self.kind(index) { Some(word) } else { None }
    }

    pub fn eat(&mut self, wanted: &TokenKind) -> bool {
        (self.peek() == wanted).then(|| self.at += 1).is_some()
    }

    /// Whether the token at `index` is this word, in any case.
    pub fn is_word(&self, index: usize, wanted: &str) -> bool {
        self.word(index).is_some_and(|word| word.eq_ignore_ascii_case(wanted))
    }

    pub fn eat_word(&mut self, wanted: &str) -> bool {
        let is_next = self.is_word(self.at, wanted);
        self.at += usize::from(is_next);
        is_next
    }

    /// Whether no space stands before the token at `index`.
    pub fn touches(&self, index: usize) -> bool {
        index > 0 && self.token(index - 1).place.end == self.token(index).place.start
    }

    fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.token(tokens.start).place.start
            ..self.token(tokens.end.max(tokens.start + 1) - 1).place.end
    }

    /// Some tokens, as they were typed.
    pub fn source(&self, tokens: Range<usize>) -> &'a str {
        &self.text[self.bytes(tokens)]
    }

    /// The whole text, with other words in place of some tokens.
    pub fn replaced(&self, tokens: Range<usize>, words: &str) -> String {
        let mut text = self.text.to_owned();
        text.replace_range(self.bytes(tokens), words);
        text
    }

    /// The token at `index` as it was typed, if it is a run of digits.
    pub fn whole_number(&self, index: usize) -> Option<&'a str> {
        let text = self.source(index..index + 1);
        (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then_some(text)
    }

    pub fn error(&self, tokens: Range<usize>, cause: impl AsRef<str>) -> SyntaxError {
        SyntaxError::new(self.text, self.bytes(tokens), cause)
    }

    pub fn warn(&mut self, warning: Option<String>) {
        if self.warnings.len() < WARNINGS {
            self.warnings.extend(warning.filter(|warning| !self.warnings.contains(warning)));
        }
    }

    /// An error at the next token.
    pub fn here(&self, cause: impl AsRef<str>) -> SyntaxError {
        self.error(self.at..self.at + 1, cause)
    }

    /// The tokens from `start` up to here have two readings.
    pub fn ambiguous(
        &self,
        start: usize,
        first: impl Display,
        second: impl Display,
    ) -> SyntaxError {
        self.error(start..self.at, ambiguous(self.source(start..self.at), first, second))
    }

    /// Whether the token at `index` is a comma with a digit tight on each side.
    fn between_digits(&self, index: usize) -> bool {
        *self.kind(index) == TokenKind::Comma
            && self.touches(index)
            && self.touches(index + 1)
            && self.whole_number(index - 1).is_some()
            && matches!(self.kind(index + 1), TokenKind::Number(_))
            && !self.source(index + 1..index + 2).contains('.')
    }

    /// The error for the comma at `index`, if that may be a decimal comma.
    pub fn decimal_comma(&self, index: usize) -> Option<SyntaxError> {
        self.between_digits(index).then(|| self.error(index - 1..index + 2, DECIMAL_COMMA))
    }

    /// Refuses a list whose `commas` look partly like decimal commas, as in `0,9, 1,2` or `1,05`.
    pub fn only_separators(&self, commas: &[usize]) -> Result<()> {
        let spaced = commas.iter().any(|&comma| !self.touches(comma + 1));
        let padded =
            |index| matches!(self.source(index..index + 1).as_bytes(), [b'0', b'0'..=b'9', ..]);
        let doubtful = commas
            .iter()
            .find(|&&comma| self.between_digits(comma) && (spaced || padded(comma + 1)));
        doubtful.map_or(Ok(()), |&comma| {
            let [left, right] = [comma - 1, comma + 1].map(|index| self.source(index..index + 1));
            let cause = ambiguous(
                &format!("{left},{right}"),
                format!("{left}.{right}"),
                format!("{left}, {right}"),
            );
            Err(self.error(comma - 1..comma + 2, cause))
        })
    }

    /// The next token is not `what` the grammar needs.
    pub fn expected(&self, what: &str) -> SyntaxError {
        if let Some(error) = self.decimal_comma(self.at) {
            return error;
        }
        let found = match self.peek() {
            TokenKind::End => "the end".into(),
            TokenKind::Operator(_) if self.source(self.at..self.at + 1).is_empty() => {
                "a superscript".into()
            }
            TokenKind::Close(BracketShape::Raised) => "the end of the superscript".into(),
            _ => quoted(self.source(self.at..self.at + 1)),
        };
        self.here(format!("expected {what}, found {found}"))
    }

    /// Demands the end of the text, or else `what` could have gone on.
    pub fn finish(&self, what: &str) -> Result<()> {
        match self.peek() {
            TokenKind::End => Ok(()),
            TokenKind::Close(_) => {
                Err(self
                    .here(format!("{} closes nothing", quoted(self.source(self.at..self.at + 1)))))
            }
            _ => Err(self.expected(what)),
        }
    }

    /// Passes a result on if its plain form, which can be longer than what was typed, is within the
    /// limits.
    pub fn printable<T: Display + FromStr<Err = ParseError>>(&self, result: T) -> Result<T> {
        result
            .to_string()
            .parse()
            .map_err(|why| self.error(0..self.at, format!("when written out, {why}")))
    }
}
