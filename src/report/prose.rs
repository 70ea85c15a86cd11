//! An author's own words: a title, a name, a note or a caption.
//!
//! What stands between `$` signs is typeset if ineko's reader takes it for an expression or a claim,
//! with no warning. So none of it reaches a page or TeX as it was typed. All else stays text, `$`
//! signs included.

use super::document::{AuthorsName, Text, text};
use crate::syntax::{Glossary, claim_with, expression_with};

pub fn prose(typed: &str) -> Text {
    read(typed).0
}

/// The first piece between `$` signs that stays text.
pub fn first_unread(typed: &str) -> Option<&str> {
    read(typed).1
}

fn read(typed: &str) -> (Text, Option<&str>) {
    let (mut words, mut rest, mut first_unread) = (Text::default(), typed, None);
    while let Some((before, from_dollar)) = rest.split_once('$') {
        words += before;
        let enclosed = from_dollar.split_once('$').filter(|(inside, after)| {
            let is_price = after.starts_with(|c: char| c.is_ascii_digit());
            let is_lopsided = inside.starts_with(' ') != inside.ends_with(' ');
            !(inside.is_empty() || is_price || is_lopsided || before.ends_with('\\'))
        });
        let Some((inside, after)) = enclosed else {
            words += "$";
            rest = from_dollar;
            continue;
        };
        words += mathematics(inside).unwrap_or_else(|| {
            first_unread.get_or_insert(inside);
            format!("${inside}$").into()
        });
        rest = after;
    }
    (words + rest, first_unread)
}

pub fn name(typed: &str) -> AuthorsName {
    let (_, title) = AuthorsName::head_and_title(typed);
    AuthorsName { typed: typed.into(), shown: prose(typed), title: prose(title) }
}

fn mathematics(source: &str) -> Option<Text> {
    if has_two_readings(source) {
        return None;
    }
    // The parts come first, since the reader would write `p, q > 1` out.
    let list = formulas(source).map(|parts| Text::join(parts, ", "));
    list.or_else(|| formula(source)).or_else(|| bracketed(source))
}

/// Whether a number in it means one thing to the reader and may mean another on paper: `1,000`, or
/// `2e-1` for 2e − 1.
fn has_two_readings(source: &str) -> bool {
    source.match_indices([',', 'e']).any(|(at, sign)| {
        let (before, after) = (&source[..at], &source[at + 1..]);
        let digits = &before[before.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        let is_in_brackets =
            before.matches(['(', '[', '{']).count() > before.matches([')', ']', '}']).count();
        match sign {
            _ if digits.is_empty() => false,
            "," => {
                after.starts_with(|c: char| c.is_ascii_digit())
                    && (!is_in_brackets || is_padded(after))
            }
            _ => digits != "1" && after.starts_with(['+', '-']),
        }
    })
}

/// Whether it opens with a whole number that has a needless zero, as a group of thousands may.
fn is_padded(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// One formula, or several with commas between them.
fn formulas(source: &str) -> Option<Vec<Text>> {
    source.split(',').map(formula).collect()
}

/// A list in brackets, perhaps after a letter: `[1, L]`, `(p, q)` or `f(x)`.
fn bracketed(source: &str) -> Option<Text> {
    let source = source.trim();
    let (head, rest) = source.split_at(source.find(['(', '['])?);
    let parts = formulas(rest[1..].strip_suffix([')', ']'])?)?;
    let inside = parts.into_iter().reduce(|some, next| text!("${}, {}$", some, next))?;
    let list = match (rest.starts_with('('), rest.ends_with(')')) {
        (true, true) => text!("$({})$", inside),
        (true, false) => text!("$({}]$", inside),
        (false, true) => text!("$[{})$", inside),
        (false, false) => text!("$[{}]$", inside),
    };
    if head.is_empty() {
        return Some(list);
    }
    let is_letter = head.trim_start_matches('\\').chars().all(char::is_alphabetic);
    Some(text!("${}{}$", formula(head).filter(|_| is_letter)?, list))
}

fn formula(source: &str) -> Option<Text> {
    let none = Glossary::default();
    if let Ok(typed) = expression_with(source, &none) {
        return typed.is_defined.warnings.is_empty().then(|| typed.expression.into());
    }
    if let Ok(typed) = claim_with(source, &none) {
        return typed.warnings.is_empty().then(|| typed.statement.into());
    }
    // The name of a function, such as φ, is no expression.
    let letter = source.trim().trim_start_matches('\\');
    Text::greek(letter.strip_prefix("var").unwrap_or(letter))
}

#[cfg(test)]
mod tests {
    use super::prose;

    #[test]
    fn what_the_reader_takes_is_typeset() {
        for (typed, shown) in [
            (r"For $p > q$ and $\lambda \le 2^{p/q - 1}$.", "For p > q and λ ≤ 2^(p/q − 1)."),
            (r"$\varphi$ at $s_minus$, for $p = 3, q = 2$", "φ at s₋, for p = 3, q = 2"),
            ("$p, q > 1$ and $x in [0, 1]$", "p, q > 1 and 0 ≤ x ≤ 1"),
            (r"$x \in \{1,2\}$", "x ∈ {1, 2}"),
            ("$5 buys $lambda$", "$5 buys λ"),
            (r"$\lambda(p)$, $L(3)$, $O(n)$, $f(x,y)$", "λ(p), L(3), O(n), f(x, y)"),
            ("$[1,L]$, $(0,1]$ and $1e-3$", "[1, L], (0, 1] and 0.001"),
        ] {
            assert_eq!(prose(typed).to_string(), shown);
        }
    }

    #[test]
    fn all_else_stays_as_it_was_typed() {
        for typed in [
            r"$\input{x}$",
            "from $5 to $6",
            "$5-$6",
            "$",
            "$$",
            r"\$x$",
            "$x^$ 漢 $",
            "$1,000$",
            "$[1,000]$",
            "$2e-1$",
            r"$\lambda(p) > 1$",
            r"$\ell$-x-$\ell$",
        ] {
            assert_eq!(prose(typed), typed.into());
        }
    }
}
