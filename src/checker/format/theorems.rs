//! The table of theorems that `cite` may use: the rows of `proofs/theorems.txt`.
//!
//! The checker takes them on trust. Each is proved in `proofs/coq`, under its name.

use std::sync::LazyLock;

use super::label::Format;
use crate::checker::language::Statement;

/// A named statement about the game.
#[derive(Debug)]
pub struct Theorem {
    pub name: &'static str,
    pub statement: Statement,
    /// The format that brought it.
    pub format: Format,
}

/// One `name: statement` a line, between comments and blank lines. A line such as `[ineko/2]`
/// stands above the rows that came with that format.
pub const TABLE: &str = include_str!("../../../proofs/theorems.txt");

/// The rows, in the table's order.
pub fn all() -> &'static [Theorem] {
    static ROWS: LazyLock<Vec<Theorem>> = LazyLock::new(|| {
        let mut rows = Vec::new();
        let mut format = Format::First;
        for line in TABLE.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match Format::named(line.trim_matches(['[', ']'])) {
                Some(next) => format = next,
                None => rows.push(read_row(line, format)),
            }
        }
        rows
    });
    &ROWS
}

fn read_row(line: &'static str, format: Format) -> Theorem {
    let (name, statement) = line.split_once(": ").expect("each row has a name");
    Theorem { name, statement: statement.parse().expect("each row parses"), format }
}

pub fn named(name: &str) -> Option<&'static Theorem> {
    all().iter().find(|theorem| theorem.name == name)
}
