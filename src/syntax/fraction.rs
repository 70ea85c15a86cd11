//! `\frac`, and LaTeX's rule that an argument without braces is one character.

use super::error::{Result, quoted};
use super::expression::{Subtree, leaf};
use super::parser::InputParser;
use super::token::{BracketShape, TokenKind};
use crate::checker::language::Operator;

impl InputParser<'_> {
    /// LaTeX takes one digit for an argument without braces, where a reader may take them all.
    pub(super) fn one_digit(&self) -> Result<()> {
        let numeral = self.source(self.at..self.at + 1);
        if matches!(self.peek(), TokenKind::Number(_)) && numeral.chars().count() > 1 {
            return Err(self.here(format!(
                "LaTeX would take only the first digit of {}: add braces",
                quoted(numeral)
            )));
        }
        Ok(())
    }

    /// The two parts of `\frac pq`, if the token at `index` is such a pair. LaTeX takes one letter
    /// for each.
    pub(super) fn fraction_letters(&self, index: usize) -> Option<[String; 2]> {
        let word = self.word(index).filter(|_| *self.kind(index - 1) == TokenKind::Frac)?;
        let letters: [u8; 2] = self.source(index..index + 1).as_bytes().try_into().ok()?;
        if word == "pi" || !letters.iter().all(u8::is_ascii_alphabetic) {
            return None;
        }
        Some(letters.map(|letter| char::from(letter).to_string()))
    }

    /// One of those letters, in the token that has just been read.
    fn letter(&mut self, letter: &str) -> Result<Subtree> {
        let token = self.at - 1;
        match self.defined(letter) {
            Some(entry) => self.written_out(token, entry, &[]),
            None => {
                self.scope.name(letter).map(leaf).map_err(|why| self.error(token..self.at, why))
            }
        }
    }

    pub(super) fn fraction(&mut self) -> Result<Subtree> {
        self.at += 1;
        if let Some([top, bottom]) = self.fraction_letters(self.at) {
            self.at += 1;
            let (top, bottom) = (self.letter(&top)?, self.letter(&bottom)?);
            return self.joined(top, Operator::Div, bottom);
        }
        let top = self.fraction_part()?;
        self.fraction_part().and_then(|bottom| self.joined(top, Operator::Div, bottom))
    }

    fn fraction_part(&mut self) -> Result<Subtree> {
        match self.peek() {
            TokenKind::Open(BracketShape::Curly) => self.group(),
            TokenKind::Number(_) | TokenKind::Word(_) => {
                self.one_digit().and_then(|()| self.nested(Self::primary))
            }
            _ => Err(self.expected("`{`, as in `\\frac{1}{2}`")),
        }
    }
}
