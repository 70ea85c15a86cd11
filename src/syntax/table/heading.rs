//! The ways to name a column.

use crate::syntax::spellings::{fold, is_space};

/// The columns that are read, in the order of a table with no header.
pub(super) const PARAMETERS: [&str; 4] = ["p", "q", "lambda", "mu"];

/// A heading in lower case, without spaces or markup.
pub(super) fn heading(cell: &str) -> String {
    let decoration = |c: &char| is_space(*c) || "#$\\{}'\"`".contains(*c);
    cell.chars().map(fold).filter(|c| !decoration(c)).flat_map(char::to_lowercase).collect()
}

/// The index in [`PARAMETERS`] of the one that a heading names.
pub(super) fn parameter(cell: &str) -> Option<usize> {
    let name = match heading(cell).as_str() {
        "λ" | "lam" | "lambda_" | "lambda(λ)" | "λ(lambda)" => "lambda".into(),
        "μ" => "mu".into(),
        other => other.to_owned(),
    };
    PARAMETERS.iter().position(|known| *known == name)
}
