//! Lays out plain ASCII mathematics as a row of marks, which each printer then spells.
//!
//! Any text is accepted, fragments too. The row means what the source means: a parenthesis goes
//! only where a raised exponent or a radical's bar takes its place, and a `*` only after a
//! coefficient.

/// The most source characters under a bar or in a script. These cannot break across lines or nest
/// deeply in TeX, so a longer one is written on the line.
pub(super) const UNBROKEN: usize = 36;

/// The Greek letters that TeX has, by name.
#[rustfmt::skip]
pub(super) const GREEK: [(&str, char); 33] = [
    ("alpha", 'α'), ("beta", 'β'), ("gamma", 'γ'), ("delta", 'δ'), ("epsilon", 'ε'), ("zeta", 'ζ'),
    ("eta", 'η'), ("theta", 'θ'), ("iota", 'ι'), ("kappa", 'κ'), ("lambda", 'λ'), ("mu", 'μ'),
    ("nu", 'ν'), ("xi", 'ξ'), ("pi", 'π'), ("rho", 'ρ'), ("sigma", 'σ'), ("tau", 'τ'),
    ("upsilon", 'υ'), ("phi", 'φ'), ("chi", 'χ'), ("psi", 'ψ'), ("omega", 'ω'), ("Gamma", 'Γ'),
    ("Delta", 'Δ'), ("Theta", 'Θ'), ("Lambda", 'Λ'), ("Xi", 'Ξ'), ("Pi", 'Π'), ("Sigma", 'Σ'),
    ("Phi", 'Φ'), ("Psi", 'Ψ'), ("Omega", 'Ω'),
];

#[rustfmt::skip]
const RELATIONS: [(&str, char); 12] = [
    ("<=>", '⇔'), ("∉", '∉'),
    ("=>", '⇒'), ("<=", '≤'), (">=", '≥'), ("!=", '≠'), ("->", '→'), ("<", '<'), (">", '>'),
    ("=", '='), ("~", '≈'), ("in", '∈'),
];

const PHRASES: [(&str, &str); 15] = [
    ("game.first", "the first player"),
    ("alice.starts", "Alice starts"),
    ("bazza.starts", "Bazza starts"),
    ("alice.waits", "Alice does not start"),
    ("bazza.waits", "Bazza does not start"),
    ("alice.budget", "Alice’s budget"),
    ("optimal.end", "optimal last turn"),
    ("greedy.end", "greedy last turn"),
    ("greedy.limit", "greedy limit"),
    ("orbit.end", "orbit’s last turn"),
    ("orbit.limit", "orbit’s limit"),
    ("orbit.fate", "orbit’s fate"),
    ("phi.roots", "fixed points"),
    ("alice", "Alice"),
    ("bazza", "Bazza"),
];

/// What the output can draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    /// One line of characters.
    Line,
    /// Scripts, but no radical with a bar.
    Label,
    Page,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Numeral(String),
    /// In italics.
    Letter(char),
    /// Upright.
    Word(String),
    /// With no space around it.
    Sign(char),
    /// With space around it. A line may break after it.
    Infix(char),
    /// A line may break here.
    Space,
    /// Belongs to the mark before it.
    Sub(Vec<Mark>),
    /// Belongs to the mark before it.
    Sup(Vec<Mark>),
    /// `√` or `∛`, with a bar.
    Root(char, Vec<Mark>),
}

use Mark::{Infix, Letter, Numeral, Root, Sign, Space, Sub, Sup, Word};

pub(super) fn marks(source: &str, medium: Medium) -> Vec<Mark> {
    let mut reader = FormulaReader { rest: source, medium };
    let mut row = reader.row();
    while reader.eat(")") {
        row.push(Sign(')'));
        row.append(&mut reader.row());
    }
    row
}

/// The source in Unicode, on one line.
pub(super) fn unicode(source: &str) -> String {
    spell(&marks(source, Medium::Line))
}

/// Marks as characters on one line.
pub(super) fn spell(row: &[Mark]) -> String {
    let mut line = String::new();
    for mark in row {
        match mark {
            Numeral(text) | Word(text) => line += text,
            Letter(c) | Sign(c) => line.push(*c),
            Infix(c @ '·') => line.push(*c),
            Infix(c) => line.extend([' ', *c, ' ']),
            Space => line.push(' '),
            Sub(index) => {
                let plain = spell(index).replace(' ', "");
                let lower =
                    |c| "0123456789+−".chars().zip("₀₁₂₃₄₅₆₇₈₉₊₋".chars()).find(|pair| pair.0 == c);
                match plain.chars().map(|c| Some(lower(c)?.1)).collect::<Option<String>>() {
                    Some(lowered) => line += &lowered,
                    None if index.len() == 1 => line += &format!("_{plain}"),
                    None => line += &format!("_({plain})"),
                }
            }
            Sup(inner) => line += &format!("^({})", spell(inner)),
            Root(sign, inner) => line += &format!("{sign}({})", spell(inner)),
        }
    }
    line
}

struct FormulaReader<'a> {
    rest: &'a str,
    medium: Medium,
}

impl<'a> FormulaReader<'a> {
    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        let (rest, bytes) = (self.rest, self.rest.as_bytes());
        if rest.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            let goes_on = |at: usize| match bytes[at] {
                b'+' | b'-' => bytes[0].is_ascii_digit() && bytes[at - 1] == b'e',
                b'.' => bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric),
                b'_' => bytes.get(at + 1) != Some(&b'('),
                byte => byte.is_ascii_alphanumeric(),
            };
            let end = (1..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len());
            // A prime belongs to its name, in an exponent too.
            let prime = if rest[end..].starts_with('′') { '′'.len_utf8() } else { 0 };
            return &rest[..end + prime];
        }
        let mut long = RELATIONS.iter().map(|relation| relation.0).chain(["..."]);
        let first = || &rest[..rest.chars().next().map_or(0, char::len_utf8)];
        long.find(|symbol| rest.starts_with(symbol)).unwrap_or_else(first)
    }

    fn next(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = &self.rest[token.len()..];
        token
    }

    fn eat(&mut self, wanted: &str) -> bool {
        self.peek() == wanted && self.next() == wanted
    }

    /// Whether what was read since `start` may be set in two dimensions.
    fn fits(&self, start: &str) -> bool {
        self.medium != Medium::Line && start.len() - self.rest.len() <= UNBROKEN
    }

    /// Reads up to the end, or to a `)` that it did not open.
    fn row(&mut self) -> Vec<Mark> {
        let mut row = Vec::new();
        loop {
            let token = self.peek();
            let after_operand =
                !matches!(row.last(), None | Some(Infix(_) | Space | Sign('[' | '{' | '/' | '−')));
            let marks = match (token, RELATIONS.iter().find(|relation| relation.0 == token)) {
                ("" | ")", _) => return row,
                (_, Some(&(_, sign))) if row.is_empty() && self.rest.trim_end() == token => {
                    vec![Sign(sign)]
                }
                (_, Some(&(_, sign))) if row.is_empty() => vec![Sign(sign), Space],
                (_, Some(&(_, sign))) => vec![Infix(sign)],
                ("+", _) => vec![if after_operand { Infix('+') } else { Sign('+') }],
                ("-", _) => vec![if after_operand { Infix('−') } else { Sign('−') }],
                ("," | ";" | ":", _) => token.chars().map(Sign).chain([Space]).collect(),
                ("and" | "or", _) => vec![Space, Word(token.into()), Space],
                ("not", _) => vec![Word(token.into()), Space],
                ("*", _) => {
                    self.next();
                    row.append(&mut self.times(&row));
                    continue;
                }
                _ => {
                    row.append(&mut self.power(sign_before(&row)));
                    continue;
                }
            };
            self.next();
            row.extend(marks);
        }
    }

    /// The sign of a product, if it needs one. `1/2λ` and `2e − 1` would be misread.
    fn times(&mut self, before: &[Mark]) -> Vec<Mark> {
        let next = self.peek();
        let letter = next != "e" && matches!(name(next)[..], [Letter(_), ..]);
        let juxtaposed = match before {
            [rest @ .., _] if matches!(sign_before(rest), Some('/' | '^' | '√' | '∛')) => false,
            [.., Numeral(digits)] => {
                !digits.contains('e') && (letter || next == "sqrt" || next == "(")
            }
            [.., Letter('λ' | 'μ')] => letter,
            _ => false,
        };
        if juxtaposed { Vec::new() } else { vec![Infix('·')] }
    }

    /// An operand with its scripts, which stands `after` a sign.
    fn power(&mut self, after: Option<char>) -> Vec<Mark> {
        let mut row = self.operand();
        if self.eat("_") {
            row.push(Sub(bare(self.operand())));
        }
        let raised = self.eat("^");
        let product = matches!(row[..], [Numeral(_), Infix(_), ..]);
        let lopsided = matches!(row[..], [.., Sup(_)] | [Sign('√' | '∛') | Root(..), ..])
            || matches!(&row[..], [Numeral(digits)] if digits.contains('e'));
        if (after == Some('/') && product) || (raised && lopsided) {
            row = fenced(row);
        }
        if raised {
            let start = self.rest;
            let mut exponent = if self.eat("-") { vec![Sign('−')] } else { Vec::new() };
            exponent.append(&mut self.power(None));
            if self.fits(start) {
                row.push(Sup(bare(exponent)));
            } else {
                row.push(Sign('^'));
                row.append(&mut if self.medium == Medium::Line {
                    exponent
                } else {
                    fenced(bare(exponent))
                });
            }
        }
        row
    }

    fn operand(&mut self) -> Vec<Mark> {
        let start = self.rest;
        let token = self.next();
        if token == "(" {
            let mut row = vec![Sign('(')];
            row.append(&mut self.row());
            row.extend(self.eat(")").then_some(Sign(')')));
            return row;
        }
        if token.starts_with(|c: char| c.is_ascii_digit()) {
            return self.numeral(token);
        }
        if !(token.starts_with(|c: char| c.is_ascii_alphabetic()) && self.rest.starts_with('(')) {
            return name(token);
        }
        let argument = self.operand();
        let root = match token {
            "sqrt" => '√',
            "cbrt" => '∛',
            "abs" if !argument.contains(&Sign('|')) => {
                return [vec![Sign('|')], bare(argument), vec![Sign('|')]].concat();
            }
            _ => return [name(token), argument].concat(),
        };
        match &argument[..] {
            _ if self.medium == Medium::Page && self.fits(start) => {
                vec![Root(root, bare(argument))]
            }
            [_, single @ Letter(_), Sign(')')] => vec![Sign(root), single.clone()],
            [_, single @ Numeral(digits), Sign(')')] if !digits.contains('e') => {
                vec![Sign(root), single.clone()]
            }
            _ => [vec![Sign(root)], argument].concat(),
        }
    }

    fn numeral(&self, token: &str) -> Vec<Mark> {
        let Some((mantissa, power)) = token.split_once('e').filter(|_| self.medium != Medium::Line)
        else {
            return vec![Numeral(token.into())];
        };
        let mut row =
            if mantissa == "1" { Vec::new() } else { vec![Numeral(mantissa.into()), Infix('×')] };
        row.extend([Numeral("10".into()), Sup(marks(power, self.medium))]);
        row
    }
}

fn name(token: &str) -> Vec<Mark> {
    if let Some(unmarked) = token.strip_suffix('′') {
        return [name(unmarked), vec![Sign('′')]].concat();
    }
    // A report says which game it is about, and then has the same words for both.
    let own = token.strip_prefix("general.");
    if let Some(turn) = own.and_then(|own| own.strip_prefix("room")) {
        return vec![Word(format!("room on turn {turn}"))];
    }
    let token = own.unwrap_or(token);
    let step = |index: Mark| vec![Letter('s'), Sub(vec![index])];
    let plain =
        |word: &str| match (GREEK.iter().find(|letter| letter.0 == word), word.parse::<char>()) {
            (Some(&(_, letter)), _) => Letter(letter),
            _ if word.bytes().all(|b| b.is_ascii_digit()) => Numeral(word.into()),
            (_, Ok(letter)) if letter.is_alphabetic() => Letter(letter),
            (_, Ok(sign)) => Sign(sign),
            _ => Word(
                PHRASES
                    .iter()
                    .find(|phrase| phrase.0 == word)
                    .map_or(word, |phrase| phrase.1)
                    .into(),
            ),
        };
    match token {
        "" => Vec::new(),
        "..." => vec![Sign('…')],
        "game.alpha" => vec![plain("alpha")],
        "game.beta" => vec![plain("beta")],
        "s_minus" => step(Sign('−')),
        "s_plus" => step(Sign('+')),
        _ => match token.split_once('_') {
            Some((base, index))
                if !base.is_empty() && !index.is_empty() && token.len() <= UNBROKEN =>
            {
                vec![plain(base), Sub(vec![plain(index)])]
            }
            _ => vec![plain(token)],
        },
    }
}

/// The sign that ends a row, negations apart.
fn sign_before(row: &[Mark]) -> Option<char> {
    match row.iter().rfind(|mark| **mark != Sign('−')) {
        Some(Sign(sign)) => Some(*sign),
        _ => None,
    }
}

fn fenced(row: Vec<Mark>) -> Vec<Mark> {
    [vec![Sign('(')], row, vec![Sign(')')]].concat()
}

/// The row without a pair of parentheses that encloses all of it.
fn bare(row: Vec<Mark>) -> Vec<Mark> {
    let [Sign('('), inner @ .., Sign(')')] = &row[..] else { return row };
    let depth = inner.iter().try_fold(0usize, |depth, mark| match mark {
        Sign('(') => Some(depth + 1),
        Sign(')') => depth.checked_sub(1),
        _ => Some(depth),
    });
    if depth.is_some() { inner.to_vec() } else { row }
}
