//! The ways to name a column.

use crate::syntax::spellings::{fold, is_space};

/// The columns that are read, in the order of a table with no header.
pub(super) const PARAMETERS: [&str; 4] = ["p", "q", "lambda", "mu"];
/// The index of μ in [`PARAMETERS`].
pub(super) const MU: usize = 3;

/// The columns that `--budgets` reads as well.
pub(super) const RULES: [&str; 3] = ["alpha", "beta", "first"];

/// A heading in lower case, without spaces or markup.
pub(super) fn heading(cell: &str) -> String {
    let decoration = |c: &char| is_space(*c) || "#$\\{}'\"`".contains(*c);
    cell.chars().map(fold).filter(|c| !decoration(c)).flat_map(char::to_lowercase).collect()
}

/// The index in [`PARAMETERS`] of the one that a heading names. A gloss may repeat it, or name its
/// player.
pub(super) fn parameter(cell: &str) -> Option<usize> {
    glossed(cell, named)
}

/// The same for [`RULES`].
pub(super) fn rule(cell: &str) -> Option<usize> {
    glossed(cell, named_rule)
}

/// A table with no header has thousands of such cells where one is looked for.
fn has_no_letter(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic())
}

fn glossed(cell: &str, named: fn(&str) -> Option<usize>) -> Option<usize> {
    if has_no_letter(cell) {
        return None;
    }
    let heading = heading(cell);
    let Some((name, gloss)) = heading.strip_suffix(')').and_then(|rest| rest.split_once('('))
    else {
        return named(&heading);
    };
    named(name)
        .filter(|&which| named(gloss) == Some(which) || gloss == ["alice", "bazza"][which % 2])
}

/// Mathematica writes `\[Lambda]`, and R writes `<U+03BB>` where the locale has no Greek.
fn named(heading: &str) -> Option<usize> {
    let name = match heading {
        "λ" | "lam" | "lambda_" | "[lambda]" | "<u+03bb>" => "lambda",
        "μ" | "mu_" | "[mu]" | "[micro]" | "<u+03bc>" => "mu",
        other => other,
    };
    PARAMETERS.iter().position(|known| *known == name)
}

fn named_rule(heading: &str) -> Option<usize> {
    let name = match heading.strip_prefix("game.").unwrap_or(heading) {
        "α" | "alpha_" | "[alpha]" | "<u+03b1>" => "alpha",
        "β" | "beta_" | "[beta]" | "<u+03b2>" => "beta",
        "firstplayer" | "first_player" | "first.player" | "first-player" => "first",
        other => other,
    };
    RULES.iter().position(|known| *known == name)
}

/// The parameters that a text mentions, in order, alone or within a longer name such as `mu_value`
/// or `logP`.
pub(super) fn mentions(text: &str) -> Vec<usize> {
    mentioned(text, named)
}

/// The same for [`RULES`].
pub(super) fn mentioned_rules(text: &str) -> Vec<usize> {
    mentioned(text, named_rule)
}

/// The same for both, where the rules are counted after the parameters.
pub(super) fn mentions_with_rules(text: &str) -> Vec<usize> {
    mentioned(text, |word| named(word).or(named_rule(word).map(|which| PARAMETERS.len() + which)))
}

fn mentioned(text: &str, named: fn(&str) -> Option<usize>) -> Vec<usize> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in text.chars().map(fold) {
        if previous.is_lowercase() && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
        previous = c;
    }
    let mention = |word: &str| {
        let stems = ["", "s", "val", "vals", "value", "values"]
            .iter()
            .filter_map(|suffix| word.strip_suffix(suffix));
        // `μs` is a unit of time.
        stems.filter(|_| word != "μs").find_map(named)
    };
    spaced.split(|c: char| !c.is_alphabetic()).filter_map(mention).collect()
}

/// Whether a heading may be meant for μ. A table may lack μ, so to pass over such a column would
/// change the game unseen.
pub(super) fn resembles_mu(cell: &str) -> bool {
    let heading = heading(cell);
    // What is left of a μ that was saved in the wrong encoding, or as its code point.
    let garbled = ["?", "î¼", "âμ"].contains(&heading.as_str()) || heading.contains("03bc");
    garbled || mentions(cell).contains(&MU)
}

/// Whether a heading may be meant for the rule with this index.
pub(super) fn resembles_rule(cell: &str, which: usize) -> bool {
    let heading = heading(cell);
    // Misspellings, other names, and what is left of a Greek letter in the wrong encoding.
    let others: &[&str] = match RULES[which] {
        "alpha" => &["a", "alfa", "alph", "aplha", "apha", "?", "î±"],
        "beta" => &["b", "betta", "beat", "ß", "?", "î²"],
        _ => &["start", "starts", "starter", "startingplayer", "starting_player", "frist", "1st"],
    };
    others.contains(&heading.as_str()) || mentioned_rules(cell).contains(&which)
}
