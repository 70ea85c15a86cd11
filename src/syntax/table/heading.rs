//! The ways to name a column.

use crate::syntax::spellings::{fold, is_space};

/// The columns that are read, in the order of a table with no header.
pub(super) const PARAMETERS: [&str; 4] = ["p", "q", "lambda", "mu"];

/// A heading in lower case, without spaces or markup.
pub(super) fn heading(cell: &str) -> String {
    let decoration = |c: &char| is_space(*c) || "#$\\{}'\"`".contains(*c);
    cell.chars().map(fold).filter(|c| !decoration(c)).flat_map(char::to_lowercase).collect()
}

/// The index in [`PARAMETERS`] of the one that a heading names. A gloss may repeat it, or name its player.
pub(super) fn parameter(cell: &str) -> Option<usize> {
    let heading = heading(cell);
    let Some((name, gloss)) = heading.strip_suffix(')').and_then(|rest| rest.split_once('(')) else {
        return named(&heading);
    };
    named(name).filter(|&which| named(gloss) == Some(which) || gloss == ["alice", "bazza"][which % 2])
}

fn named(heading: &str) -> Option<usize> {
    let name = match heading {
        "λ" | "lam" | "lambda_" => "lambda",
        "μ" | "mu_" => "mu",
        other => other,
    };
    PARAMETERS.iter().position(|known| *known == name)
}

/// Whether a heading is μ with a remark. A table may lack μ, so to pass over such a column would change the game unseen.
pub(super) fn resembles_mu(cell: &str) -> bool {
    heading(cell).split_once(['(', '[']).is_some_and(|(name, _)| named(name) == named("mu"))
}
