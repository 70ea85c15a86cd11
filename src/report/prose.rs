//! An author's own words: a title, a name, a note or a caption.
//!
//! What stands between `$` signs is typeset if ineko's reader takes it for an expression or a claim.
//! So none of it reaches a page or TeX as it was typed. All else stays text, `$` signs included.

use super::document::{AuthorsName, Text};
use crate::syntax::{Glossary, claim_with, expression_with};

pub fn prose(typed: &str) -> Text {
    let (mut words, mut rest) = (Text::default(), typed);
    while let Some((before, from_dollar)) = rest.split_once('$') {
        words += before;
        let read = from_dollar.split_once('$').and_then(|(inside, after)| {
            let is_price = after.starts_with(|c: char| c.is_ascii_digit());
            let is_lopsided = inside.starts_with(' ') != inside.ends_with(' ');
            if is_price || is_lopsided || before.ends_with('\\') {
                return None;
            }
            Some((mathematics(inside)?, after))
        });
        let (shown, after) = read.unwrap_or(("$".into(), from_dollar));
        words += shown;
        rest = after;
    }
    words + rest
}

pub fn name(typed: &str) -> AuthorsName {
    AuthorsName { typed: typed.into(), shown: prose(typed) }
}

/// One formula, or several with commas between them.
fn mathematics(source: &str) -> Option<Text> {
    // The parts come first, since the reader would write `p, q > 1` out.
    let parts = source.split(',').map(formula).collect::<Option<Vec<_>>>();
    parts.map(|parts| Text::join(parts, ", ")).or_else(|| formula(source))
}

fn formula(source: &str) -> Option<Text> {
    let none = Glossary::default();
    if let Ok(typed) = expression_with(source, &none) {
        return Some(typed.expression.into());
    }
    if let Ok(typed) = claim_with(source, &none) {
        return Some(typed.statement.into());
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
            ("$5 buys $lambda$", "$5 buys λ"),
        ] {
            assert_eq!(prose(typed).to_string(), shown);
        }
    }

    #[test]
    fn all_else_stays_as_it_was_typed() {
        for typed in [r"$\input{x}$", "from $5 to $6", "$5-$6", "$", "$$", r"\$x$", "$x^$ 漢 $"] {
            assert_eq!(prose(typed), typed.into());
        }
    }
}
