//! The table of theorems. Each row is proved in `proofs/coq`, under its name.

use std::sync::LazyLock;

use super::program::Program;
use crate::certificate::interned;
use crate::exact::{Atom, Statement};

/// A named statement about the game.
#[derive(Debug)]
pub struct Theorem {
    pub name: &'static str,
    pub statement: Statement,
    /// The hypotheses, for the first rung.
    pub(super) program: Option<Program>,
    conclusion: &'static [Atom],
}

impl Theorem {
    fn new(name: &'static str, statement: Statement) -> Self {
        let conclusion = interned(Statement { hypotheses: Vec::new(), conclusion: statement.conclusion.clone() });
        Self { name, program: Program::of(&statement.hypotheses), statement, conclusion: &conclusion.conclusion }
    }

    /// Whether each atom of `goal` is one of the conclusion.
    pub(super) fn concludes(&self, goal: &[Atom]) -> bool {
        std::ptr::eq(goal, self.conclusion) || goal.iter().all(|atom| self.conclusion.contains(atom))
    }
}

pub const TABLE: &str = include_str!("../../proofs/theorems.txt");

/// The rows, in the table's order.
pub fn all() -> &'static [Theorem] {
    static ROWS: LazyLock<Vec<Theorem>> = LazyLock::new(|| {
        let rows = TABLE.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "));
        rows.map(|(name, text)| Theorem::new(name, text.parse().expect("the table parses"))).collect()
    });
    &ROWS
}

pub fn named(name: &str) -> Option<&'static Theorem> {
    /// Cheaper than a real hash, and it seldom puts two rows together.
    fn shelf(name: &str) -> usize {
        let byte = |index| usize::from(name.as_bytes().get(index).copied().unwrap_or(0));
        (2 * name.len() + byte(0) + 7 * byte(7) + 10 * byte(name.len().wrapping_sub(2))) % 256
    }
    static SHELVES: LazyLock<[Option<&Theorem>; 256]> =
        LazyLock::new(|| std::array::from_fn(|n| all().iter().find(|row| shelf(row.name) == n)));
    SHELVES[shelf(name)].filter(|row| row.name == name).or_else(|| all().iter().find(|row| row.name == name))
}
