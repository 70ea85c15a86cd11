//! The ways to spell each token: ASCII, Unicode and LaTeX.

use super::token::{BracketShape, Opener, TokenKind};
use crate::checker::language::{Operator, Relation};

pub(super) const NO_EXISTENCE: &str =
    "a claim is about all values of its variables; to find an example, claim the opposite";

/// What a piece of text stands for.
pub(super) enum Meaning {
    Token(TokenKind),
    /// A name, function or keyword, in its plain spelling.
    Word(&'static str),
    /// `∉`: the two words `not in`.
    NotIn,
    Space,
    /// A LaTeX command that only sets the font of its argument.
    Font,
    Refused(&'static str),
}

/// The plain character that a look-alike stands for. PDFs and word processors are full of them.
pub(super) fn fold(c: char) -> char {
    let from = |first: char, offset: u32| char::from_u32(first as u32 + offset).unwrap_or(c);
    match c {
        '\0'..='\x7f' => c,
        '−' | '–' | '‐' | '‑' | '‒' | '﹣' => '-',
        '×' | '·' | '⋅' | '∙' | '∗' | '✕' => '*',
        '÷' | '⁄' | '∕' => '/',
        'ˆ' => '^',
        '∣' => '|',
        'µ' => 'μ',
        'ϕ' | 'ɸ' | '𝜙' => 'φ',
        'ϵ' | '𝜖' => 'ε',
        'ℯ' | 'ⅇ' => 'e',
        'ℎ' => 'h',
        '！'..='～' => from('!', c as u32 - '！' as u32),
        '𝐴'..='𝑍' => from('A', c as u32 - '𝐴' as u32),
        '𝑎'..='𝑧' => from('a', c as u32 - '𝑎' as u32),
        '𝛼'..='𝜔' => from('α', c as u32 - '𝛼' as u32),
        _ => c,
    }
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}'..='\u{2062}' | '\u{feff}')
}

fn translate(c: char, from: &str, to: &str) -> Option<char> {
    if c.is_ascii() {
        None
    } else {
        from.chars().zip(to.chars()).find(|pair| pair.0 == c).map(|pair| pair.1)
    }
}

pub(super) fn superscript(c: char) -> Option<char> {
    translate(c, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᐟᵖ𐞥ʳⁿᵏˣʸᵗ", "0123456789+-()/pqrnkxyt")
}

pub(super) fn subscript(c: char) -> Option<char> {
    translate(c, "₀₁₂₃₄₅₆₇₈₉₊₋ₙₖ", "0123456789+-nk")
}

#[rustfmt::skip]
const GREEK: [(char, &str); 26] = [
    ('α', "alpha"), ('β', "beta"), ('γ', "gamma"), ('δ', "delta"), ('ε', "epsilon"), ('ζ', "zeta"),
    ('η', "eta"), ('θ', "theta"), ('ι', "iota"), ('κ', "kappa"), ('λ', "lambda"), ('μ', "mu"),
    ('ν', "nu"), ('ξ', "xi"), ('π', "pi"), ('ρ', "rho"), ('σ', "sigma"), ('τ', "tau"),
    ('υ', "upsilon"), ('φ', "phi"), ('χ', "chi"), ('ψ', "psi"), ('ω', "omega"), ('Δ', "Delta"),
    ('Λ', "Lambda"), ('Φ', "Phi"),
];

pub(super) fn greek_name(name: &str) -> Option<&'static str> {
    GREEK.iter().map(|pair| pair.1).find(|known| *known == name)
}

#[rustfmt::skip]
const FRACTIONS: [(char, i32, i32); 18] = [
    ('½', 1, 2), ('⅓', 1, 3), ('⅔', 2, 3), ('¼', 1, 4), ('¾', 3, 4), ('⅕', 1, 5), ('⅖', 2, 5),
    ('⅗', 3, 5), ('⅘', 4, 5), ('⅙', 1, 6), ('⅚', 5, 6), ('⅐', 1, 7), ('⅛', 1, 8), ('⅜', 3, 8),
    ('⅝', 5, 8), ('⅞', 7, 8), ('⅑', 1, 9), ('⅒', 1, 10),
];

/// The meaning of one to four folded characters that are no numeral, word or command.
pub(super) fn symbol(text: &str) -> Option<Meaning> {
    Some(Meaning::Token(match text {
        "+" => TokenKind::Operator(Operator::Add),
        "-" => TokenKind::Operator(Operator::Sub),
        "*" => TokenKind::Operator(Operator::Mul),
        "/" => TokenKind::Operator(Operator::Div),
        "^" | "**" => TokenKind::Operator(Operator::Pow),
        "<" => TokenKind::Relation(Relation::Less),
        "<=" | "≤" | "⩽" | "≦" => TokenKind::Relation(Relation::AtMost),
        "=" | "==" => TokenKind::Relation(Relation::Equal),
        "!=" | "<>" | "/=" | "≠" | "=\u{338}" => TokenKind::Relation(Relation::Unequal),
        ">=" | "≥" | "⩾" | "≧" => TokenKind::Relation(Relation::AtLeast),
        ">" => TokenKind::Relation(Relation::Greater),
        "=>" | "==>" | "->" | "⇒" | "⟹" | "=⇒" | "→" | "⟶" => TokenKind::Implies,
        "<=>" | "<==>" | "<->" | "<-->" | "⇔" | "⟺" | "⇐⇒" | "↔" | "⟷" | "←→" => {
            TokenKind::Iff
        }
        "(" => TokenKind::Open(BracketShape::Round),
        "[" => TokenKind::Open(BracketShape::Square),
        "{" => TokenKind::Open(BracketShape::Curly),
        ")" => TokenKind::Close(BracketShape::Round),
        "]" => TokenKind::Close(BracketShape::Square),
        "}" => TokenKind::Close(BracketShape::Curly),
        "|" => TokenKind::Bar,
        "," => TokenKind::Comma,
        ";" => TokenKind::Semicolon,
        ":" => TokenKind::Colon,
        "." => TokenKind::Stop,
        "∀" => TokenKind::Opener(Opener::ForAll),
        "√" => TokenKind::Root(2),
        "∛" => TokenKind::Root(3),
        "∜" => TokenKind::Root(4),
        "∞" => TokenKind::Infinity,
        "ℝ" => TokenKind::Reals,
        "∈" | "∊" => return Some(Meaning::Word("in")),
        "∧" | "⋀" | "&" | "&&" => return Some(Meaning::Word("and")),
        "∨" | "⋁" => return Some(Meaning::Word("or")),
        "¬" | "￢" => return Some(Meaning::Word("not")),
        "∉" | "∈\u{338}" | "\u{338}∈" => return Some(Meaning::NotIn),
        "$" => return Some(Meaning::Space),
        _ => return refusal(text).map(Meaning::Refused).or_else(|| letter(text.parse().ok()?)),
    }))
}

fn letter(c: char) -> Option<Meaning> {
    let fraction = || {
        FRACTIONS
            .iter()
            .find(|row| row.0 == c)
            .map(|row| Meaning::Token(TokenKind::Fraction(row.1, row.2)))
    };
    GREEK.iter().find(|pair| pair.0 == c).map(|pair| Meaning::Word(pair.1)).or_else(fraction)
}

fn refusal(text: &str) -> Option<&'static str> {
    Some(match text {
        "<==" | "⇐" | "⟸" | "⇐=" => "put the hypotheses first, and write `=>`",
        "∪" => "write `x in A or x in B`",
        "=<" => "write `<=`",
        "≈" | "~" | "~=" | "≃" => {
            "numbers here are exact; give bounds, as in `1.41 < x < 1.42`"
        }
        "±" | "∓" | "+/-" => "give one sign at a time",
        "%" => "write a percentage as a fraction, as in `90/100`",
        "!" => "there are no factorials, \"not equal\" is `!=`, and negation is `not`",
        "∃" => NO_EXISTENCE,
        ".." | "..." | "…" => {
            "give one exact number here, such as `1/3`; in a claim a range is `x in [a, b]`, \
             and a set lists all its members"
        }
        _ => return None,
    })
}

/// The meaning of a LaTeX command, without its backslash.
pub(super) fn command(name: &str) -> Option<Meaning> {
    const WORDS: [&str; 8] = ["exp", "ln", "log", "min", "max", "in", "abs", "not"];
    symbol(match name {
        "cdot" | "times" | "ast" => "*",
        "div" => "/",
        "lt" => "<",
        "le" | "leq" | "leqslant" | "leqq" => "<=",
        "ne" | "neq" => "!=",
        "ge" | "geq" | "geqslant" | "geqq" => ">=",
        "gt" => ">",
        "Rightarrow" | "Longrightarrow" | "implies" | "to" | "rightarrow" | "longrightarrow" => {
            "=>"
        }
        "iff" | "Leftrightarrow" | "Longleftrightarrow" | "leftrightarrow"
        | "longleftrightarrow" => "<=>",
        "Leftarrow" | "Longleftarrow" | "impliedby" => "⇐",
        "cup" => "∪",
        "land" | "wedge" => "∧",
        "lor" | "vee" => "∨",
        "neg" | "lnot" => "¬",
        "notin" => "∉",
        "&" => "∧",
        "upmu" => "μ",
        "{" | "lbrace" => "{",
        "}" | "rbrace" => "}",
        "lbrack" => "[",
        "rbrack" => "]",
        "vert" => "|",
        "infty" => "∞",
        "R" => "ℝ",
        "varphi" => "φ",
        "varepsilon" => "ε",
        "approx" | "sim" => "≈",
        "pm" | "mp" => "±",
        "%" => "%",
        "forall" => "∀",
        "colon" => ":",
        "exists" => "∃",
        "dots" | "ldots" | "cdots" => "…",
        "lvert" => return Some(Meaning::Token(TokenKind::Open(BracketShape::Bars))),
        "rvert" => return Some(Meaning::Token(TokenKind::Close(BracketShape::Bars))),
        "sqrt" => return Some(Meaning::Token(TokenKind::Sqrt)),
        "frac" | "dfrac" | "tfrac" | "cfrac" | "nicefrac" => {
            return Some(Meaning::Token(TokenKind::Frac));
        }
        "text" | "textrm" | "textit" | "mathrm" | "mathit" | "mathsf" | "mathtt" | "mbox"
        | "operatorname" | "textbf" | "texttt" | "textsf" | "textnormal" | "textup" | "emph" => {
            return Some(Meaning::Font);
        }
        "," | ";" | ":" | "!" | " " | "(" | ")" | "[" | "]" | "quad" | "qquad" | "displaystyle"
        | "textstyle" | "left" | "right" => return Some(Meaning::Space),
        _ if matches!(name.trim_end_matches(['l', 'r']), "big" | "Big" | "bigg" | "Bigg") => {
            return Some(Meaning::Space);
        }
        _ => {
            return WORDS
                .into_iter()
                .find(|word| *word == name)
                .or_else(|| greek_name(name))
                .map(Meaning::Word);
        }
    })
}
