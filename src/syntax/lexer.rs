//! Cuts typed text into tokens, so that the parser sees one spelling of each.

use std::ops::Range;

use super::error::{Result, SyntaxError, ambiguous, quoted};
use super::names::NameScope;
use super::numeral;
use super::spellings::{self, Meaning, fold, is_space};
use super::token::{BracketShape, Token, TokenKind};
use crate::checker::language::{Operator, Relation};
use crate::limits;

/// The tokens in the bytes `part` of `text`, then `End`. A `decimal_comma` is the byte of one.
pub(super) fn tokens(
    text: &str,
    part: Range<usize>,
    decimal_comma: Option<usize>,
    scope: NameScope,
) -> Result<Vec<Token>> {
    let mut lexer = Lexer {
        text,
        at: part.start,
        end: part.end,
        decimal_comma,
        scope,
        tokens: Vec::new(),
        font_ends: 0,
    };
    let latex = text.contains(['\\', '$']);
    while let Some(c) = lexer.peek() {
        let start = lexer.at;
        let tie = c == '~' && latex && !lexer.rest().starts_with("~=");
        if is_space(c) || tie || start + 1 == lexer.font_ends {
            lexer.bump();
        } else if lexer.numeral_starts() {
            lexer.numeral()?;
        } else if c.is_ascii_alphabetic() {
            let word = lexer.run(|c| c.is_ascii_alphanumeric().then_some(c));
            lexer.word(word, start)?;
        } else if spellings::superscript(c).is_some() {
            lexer.raised()?;
        } else {
            let meaning = if c == '\\' { lexer.command()? } else { lexer.symbol()? };
            lexer.accept(meaning, start)?;
        }
    }
    lexer.tokens.push(Token { kind: TokenKind::End, place: part.end..part.end });
    Ok(lexer.tokens)
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    end: usize,
    decimal_comma: Option<usize>,
    scope: NameScope<'a>,
    tokens: Vec<Token>,
    /// The byte after the brace that closes the last font command.
    font_ends: usize,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..self.end]
    }

    fn ahead(&self, count: usize) -> Option<char> {
        if self.decimal_comma == Some(self.at) && count == 0 {
            return Some('.');
        }
        self.rest().chars().nth(count).map(fold)
    }

    fn peek(&self) -> Option<char> {
        self.ahead(0)
    }

    fn digit_ahead(&self, count: usize) -> bool {
        self.ahead(count).is_some_and(|c| c.is_ascii_digit())
    }

    fn bump(&mut self) {
        self.at += self.rest().chars().next().map_or(0, char::len_utf8);
    }

    fn eat(&mut self, wanted: char) -> bool {
        (self.peek() == Some(wanted)).then(|| self.bump()).is_some()
    }

    /// Consumes characters for as long as `read` makes something of them.
    fn run(&mut self, read: impl Fn(char) -> Option<char>) -> String {
        std::iter::from_fn(|| self.peek().and_then(&read).inspect(|_| self.bump())).collect()
    }

    fn digits(&mut self) -> String {
        self.run(|c| c.is_ascii_digit().then_some(c))
    }

    fn spaces(&mut self) -> usize {
        self.run(|c| is_space(c).then_some(' ')).len()
    }

    fn error(&self, start: usize, cause: impl AsRef<str>) -> SyntaxError {
        SyntaxError::new(self.text, start..self.at, cause)
    }

    fn since(&self, start: usize) -> String {
        quoted(&self.text[start..self.at])
    }

    fn push(&mut self, kind: TokenKind, start: usize) -> Result<()> {
        if self.tokens.len() == limits::TOKENS {
            return Err(self
                .error(start, format!("the text is past the limit of {} tokens", limits::TOKENS)));
        }
        self.tokens.push(Token { kind, place: start..self.at });
        Ok(())
    }

    fn push_number(&mut self, [whole, fraction, power]: [&str; 3], start: usize) -> Result<()> {
        let value = numeral::from_digits(whole, fraction, power)
            .map_err(|why| self.error(start, why.to_string()))?;
        self.push(TokenKind::Number(value), start)
    }

    fn numeral_starts(&self) -> bool {
        self.digit_ahead(0) || (self.peek() == Some('.') && self.digit_ahead(1))
    }

    fn numeral(&mut self) -> Result<()> {
        let start = self.at;
        // `\frac12` is one half.
        if let (Some(TokenKind::Frac), Some(digit @ '0'..='9')) =
            (self.tokens.last().map(|last| &last.kind), self.peek())
        {
            self.bump();
            return self.push_number([&digit.to_string(), "", "0"], start);
        }
        let whole = self.digits();
        let fraction =
            if self.ahead(1) != Some('.') && self.eat('.') { self.digits() } else { String::new() };
        let power = self.power(start)?;
        if self.peek().is_some_and(|c| "._'’".contains(c)) && self.digit_ahead(1) {
            self.run(|c| (c.is_ascii_digit() || "._'’".contains(c)).then_some(c));
            let rule = "it may have one decimal point, a whole power of ten, and no marks between \
                 thousands";
            return Err(self.error(start, format!("{} is not a number: {rule}", self.since(start))));
        }
        self.push_number([&whole, &fraction, &power], start)
    }

    /// The `e-3` of a numeral. With a space on each side of the sign, `e` is the constant.
    fn power(&mut self, start: usize) -> Result<String> {
        let mantissa_end = self.at;
        let before = self.spaces();
        if self.eat('e') || self.eat('E') {
            let left = self.spaces();
            let sign =
                ["-", "+"].into_iter().find(|sign| sign.chars().all(|c| self.eat(c))).unwrap_or("");
            let right = self.spaces();
            let digits = self.digits();
            if !digits.is_empty() && before + left + right == 0 {
                return Ok(format!("{sign}{digits}"));
            } else if !digits.is_empty() && (left == 0 || right == 0) {
                let mantissa = &self.text[start..mantissa_end];
                let operator = if sign.is_empty() { "*" } else { sign };
                let product = format!("{mantissa}*e {operator} {digits}");
                let cause = ambiguous(
                    &self.text[start..self.at],
                    format!("{mantissa}e{sign}{digits}"),
                    product,
                );
                return Err(self.error(start, cause));
            }
        }
        self.at = mantissa_end;
        Ok("0".into())
    }

    /// Finishes a word with its subscripts: `s_-`, `s_{+}`, `x₁`, `s_minus`.
    fn word(&mut self, mut word: String, start: usize) -> Result<()> {
        let plain = |c: char| c.is_ascii_alphanumeric().then_some(c);
        loop {
            let index = if self.peek().and_then(spellings::subscript).is_some() {
                self.run(spellings::subscript)
            } else if !self.eat('_') {
                break;
            } else if self.eat('{') {
                let font =
                    ["\\text{", "\\mathrm{"].into_iter().find(|font| self.rest().starts_with(font));
                self.at += font.map_or(0, str::len);
                let index = self.run(|c| (c != '}').then_some(c));
                if !self.eat('}') || (font.is_some() && !self.eat('}')) {
                    return Err(self.error(start, "this subscript's `{` is never closed"));
                }
                index.trim().into()
            } else if let Some(sign @ ('-' | '+')) = self.peek() {
                self.bump();
                sign.into()
            } else {
                self.run(plain)
            };
            word.push('_');
            word.push_str(match index.as_str() {
                "-" => "minus",
                "+" => "plus",
                _ if index.chars().all(|c| plain(c).is_some()) => &index,
                _ => {
                    return Err(self.error(
                        start,
                        "a subscript is letters and digits, or the sign of `s_-` or `s_+`",
                    ));
                }
            });
        }
        if word.eq_ignore_ascii_case("game") && self.peek() == Some('.') {
            return self.rule(word, start);
        }
        self.dotted(word, start)
    }

    /// Finishes `game.alpha` and its like, in any case and with any spelling of the letter.
    fn rule(&mut self, game: String, start: usize) -> Result<()> {
        let stop = self.at;
        self.bump();
        let after_stop = self.at;
        let part = match self.peek() {
            Some('\\') => self.command().ok(),
            Some(c) if !c.is_ascii() => self.symbol().ok(),
            _ => None,
        };
        let part = match part {
            Some(Meaning::Word(letter)) if spellings::greek_name(letter).is_some() => letter.into(),
            _ => {
                self.at = after_stop;
                self.run(|c| c.is_ascii_alphanumeric().then_some(c))
            }
        };
        if part.is_empty() {
            // A variable called `game` ends the sentence.
            self.at = stop;
            return self.push(TokenKind::Word(game), start);
        }
        self.dotted(format!("game.{}", part.to_ascii_lowercase()), start)
    }

    /// Finishes a word with the parts that follow its dots.
    fn dotted(&mut self, mut word: String, start: usize) -> Result<()> {
        let plain = |c: char| c.is_ascii_alphanumeric().then_some(c);
        // A full stop after the name is not part of it.
        while self.peek() == Some('.') && self.ahead(1).and_then(plain).is_some() {
            self.bump();
            word.push('.');
            word += &self.run(plain);
        }
        if let Some(cause) = self.scope.dotted_refusal(&word) {
            return Err(self.error(start, cause));
        }
        self.push(TokenKind::Word(word), start)
    }

    /// `⁻¹` becomes `^`, an opening bracket, `-`, `1` and a closing bracket.
    fn raised(&mut self) -> Result<()> {
        self.push(TokenKind::Operator(Operator::Pow), self.at)?;
        self.push(TokenKind::Open(BracketShape::Raised), self.at)?;
        while let Some(c) = self.peek().and_then(spellings::superscript) {
            let start = self.at;
            let digits = self.run(|c| spellings::superscript(c).filter(char::is_ascii_digit));
            if digits.is_empty() {
                self.bump();
                match spellings::symbol(&c.to_string()) {
                    Some(Meaning::Token(kind)) => self.push(kind, start)?,
                    _ => self.push(TokenKind::Word(c.into()), start)?,
                }
            } else {
                self.push_number([&digits, "", "0"], start)?;
            }
        }
        self.push(TokenKind::Close(BracketShape::Raised), self.at)
    }

    fn symbol(&mut self) -> Result<Meaning> {
        let start = self.at;
        let mut longest: String = self.rest().chars().take(4).map(fold).collect();
        while !longest.is_empty() {
            if let Some(meaning) = spellings::symbol(&longest) {
                longest.chars().for_each(|_| self.bump());
                return Ok(meaning);
            }
            longest.pop();
        }
        let c = self.rest().chars().next().unwrap_or_default();
        self.bump();
        let code =
            if c.is_ascii_graphic() { String::new() } else { format!(" (U+{:04X})", c as u32) };
        Err(self.error(start, format!("the character {}{code} has no meaning here", quoted(c))))
    }

    fn command(&mut self) -> Result<Meaning> {
        let start = self.at;
        self.bump();
        let mut name = self.run(|c| c.is_ascii_alphabetic().then_some(c));
        if name.is_empty() {
            name.extend(self.peek());
            self.bump();
        }
        Ok(match name.as_str() {
            "left" if self.eat('|') => Meaning::Token(TokenKind::Open(BracketShape::Bars)),
            "right" if self.eat('|') => Meaning::Token(TokenKind::Close(BracketShape::Bars)),
            "not" if self.eat('=') => Meaning::Token(TokenKind::Relation(Relation::Unequal)),
            "mathbb" if "{R}".chars().all(|c| self.eat(c)) => Meaning::Token(TokenKind::Reals),
            _ => spellings::command(&name).ok_or_else(|| {
                self.error(start, format!("the LaTeX command {} is unknown", self.since(start)))
            })?,
        })
    }

    fn accept(&mut self, meaning: Meaning, start: usize) -> Result<()> {
        match meaning {
            Meaning::Token(kind) => self.push(kind, start),
            Meaning::Word(word) => self.word(word.into(), start),
            Meaning::NotIn => {
                self.push(TokenKind::Word("not".into()), start)?;
                self.push(TokenKind::Word("in".into()), start)
            }
            Meaning::Space => Ok(()),
            Meaning::Refused(why) => {
                Err(self.error(start, format!("{} cannot be used: {why}", self.since(start))))
            }
            Meaning::Font => {
                self.spaces();
                if self.eat('{') {
                    let close = self
                        .rest()
                        .find(['{', '}'])
                        .filter(|&at| self.rest()[at..].starts_with('}'));
                    let cause = "a font command holds plain words, and ends with `}`";
                    self.font_ends = self.at + close.ok_or_else(|| self.error(start, cause))? + 1;
                }
                Ok(())
            }
        }
    }
}
