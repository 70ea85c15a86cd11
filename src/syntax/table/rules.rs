//! The columns `alpha`, `beta` and `first`, which make a row's game general.

use super::heading::{RULES, resembles_rule, rule};
use crate::checker::language::{Expr, Side};
use crate::syntax::error::quoted;

/// What becomes of those columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budgets {
    /// They are like any other extra column.
    Copied,
    /// They give the rules of each row.
    Read,
}

/// The rules that a row gives. Each is `None` if it has no column, or its cell is empty or says `NA`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowRules {
    /// Mentions no variable.
    pub alpha: Option<Expr>,
    /// Mentions no variable.
    pub beta: Option<Expr>,
    /// Who starts.
    pub first: Option<Side>,
}

/// The column of each rule. Any may be absent, so to pass over one that is only named in another
/// way would change the game unseen.
pub(super) fn columns(header: &[String]) -> Result<[Option<usize>; 3], String> {
    let mut found = [None; 3];
    for (column, cell) in header.iter().enumerate() {
        if let Some(which) = rule(cell)
            && let Some(other) = found[which].replace(column)
        {
            let (first, second, name) = (other + 1, column + 1, RULES[which]);
            return Err(format!(
                "columns {first} and {second} are both named `{name}`: rename one"
            ));
        }
    }
    for (which, name) in RULES.into_iter().enumerate().filter(|(which, _)| found[*which].is_none())
    {
        if let Some(cell) =
            header.iter().find(|cell| rule(cell).is_none() && resembles_rule(cell, which))
        {
            let cell = quoted(cell);
            return Err(format!(
                "if the column {cell} is `{name}`, name it so, and if not, rename it"
            ));
        }
    }
    Ok(found)
}

/// A warning on the columns of this header that name rules.
pub(super) fn unread(header: &[String]) -> Option<String> {
    let names: Vec<_> = header.iter().filter(|cell| rule(cell).is_some()).map(quoted).collect();
    let (columns, them) = match names.split_last()? {
        (only, []) => (format!("column {only} is"), "it"),
        (last, rest) => (format!("columns {} and {last} are", rest.join(", ")), "them"),
    };
    Some(format!(
        "the {columns} only copied, and the answers do not depend on {them}. To read {them}, add --budgets"
    ))
}
