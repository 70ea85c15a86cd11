//! The tokens of typed text. Each stands for all of its spellings.

use std::ops::Range;

use crate::checker::language::{Decimal, Operator, Relation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BracketShape {
    Round,
    Square,
    Curly,
    /// `\lvert` and `\rvert`, which say which side they are on.
    Bars,
    /// Around a run of superscript characters.
    Raised,
}

/// The words that bring in hypotheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opener {
    ForAll,
    For,
    /// Also `when`, `provided` and their like.
    If,
    /// Also `suppose` and `assume`. Its hypotheses may end with a full stop.
    Let,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Number(Decimal),
    /// `½`.
    Fraction(i32, i32),
    Word(String),
    Operator(Operator),
    Relation(Relation),
    Implies,
    /// `<=>`.
    Iff,
    Open(BracketShape),
    Close(BracketShape),
    Bar,
    Comma,
    Semicolon,
    Colon,
    Opener(Opener),
    /// A full stop.
    Stop,
    /// `√`, `∛` or `∜`, with its degree.
    Root(i32),
    /// `\sqrt`.
    Sqrt,
    /// `\frac`.
    Frac,
    Infinity,
    Reals,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub place: Range<usize>,
}
