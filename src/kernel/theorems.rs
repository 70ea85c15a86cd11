//! The table of theorems. Each row is proved in `proofs/coq`, under its name.

use std::sync::LazyLock;

use crate::exact::Statement;

/// A named statement about the game.
#[derive(Debug)]
pub struct Theorem {
    pub name: &'static str,
    pub statement: Statement,
}

pub const TABLE: &str = include_str!("../../proofs/theorems.txt");

/// The rows, in the table's order.
pub fn all() -> &'static [Theorem] {
    static ROWS: LazyLock<Vec<Theorem>> = LazyLock::new(|| {
        let rows = TABLE.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "));
        rows.map(|(name, text)| Theorem { name, statement: text.parse().expect("the table parses") }).collect()
    });
    &ROWS
}

pub fn named(name: &str) -> Option<&'static Theorem> {
    all().iter().find(|theorem| theorem.name == name)
}
