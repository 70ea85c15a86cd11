//! The table of theorems that `cite` may use: the rows of `proofs/theorems.txt`.
//!
//! The checker takes them on trust. Each is proved in `proofs/coq`, under its name.

use std::sync::LazyLock;

use crate::checker::language::Statement;

/// A named statement about the game.
#[derive(Debug)]
pub struct Theorem {
    pub name: &'static str,
    pub statement: Statement,
}

/// One `name: statement` a line, between comments and blank lines.
pub const TABLE: &str = include_str!("../../../proofs/theorems.txt");

/// The rows, in the table's order.
pub fn all() -> &'static [Theorem] {
    static ROWS: LazyLock<Vec<Theorem>> = LazyLock::new(|| {
        let rows = TABLE.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        rows.map(read_row).collect()
    });
    &ROWS
}

fn read_row(line: &'static str) -> Theorem {
    let (name, statement) = line.split_once(": ").expect("each row has a name");
    Theorem { name, statement: statement.parse().expect("each row parses") }
}

pub fn named(name: &str) -> Option<&'static Theorem> {
    all().iter().find(|theorem| theorem.name == name)
}
