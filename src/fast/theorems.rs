//! The checker's theorems, compiled once and found quickly by name.

use std::sync::{LazyLock, OnceLock};

use super::program::Program;
use crate::checker::language::{Atom, Statement};
use crate::checker::theorems;

const BUCKETS: usize = 256;

/// A theorem whose hypotheses could be compiled.
pub struct Compiled {
    name: &'static str,
    pub hypotheses: Program,
    conclusion: &'static [Atom],
    /// A statement in the source whose conclusion has been found to be part of this one.
    concluded: OnceLock<&'static Statement>,
}

impl Compiled {
    /// Whether each atom of `goal` is one of the conclusion.
    pub fn concludes(&self, goal: &[Atom]) -> bool {
        goal.iter().all(|atom| self.conclusion.contains(atom))
    }

    /// The same for a goal that never changes, so that from the second time on its address tells.
    #[inline]
    pub fn concludes_constant(&self, goal: &'static Statement) -> bool {
        if self.concluded.get().is_some_and(|known| std::ptr::eq(*known, goal)) {
            return true;
        }
        let concludes = self.concludes(&goal.conclusion);
        if concludes {
            self.concluded.get_or_init(|| goal);
        }
        concludes
    }
}

/// `None` if there is no such theorem, or if it needs more than a program can do.
#[inline]
pub fn named(name: &str) -> Option<&'static Compiled> {
    static TABLE: LazyLock<[Vec<Compiled>; BUCKETS]> = LazyLock::new(|| {
        let mut table = std::array::from_fn(|_| Vec::new());
        for theorems::Theorem { name, statement, .. } in theorems::all() {
            if let Some(hypotheses) = Program::of(&statement.hypotheses) {
                table[bucket(name)].push(Compiled {
                    name,
                    hypotheses,
                    conclusion: &statement.conclusion,
                    concluded: OnceLock::new(),
                });
            }
        }
        table
    });
    TABLE[bucket(name)].iter().find(|theorem| theorem.name == name)
}

/// A hash of the length and three letters. It seldom puts two names together, and may.
#[inline]
fn bucket(name: &str) -> usize {
    let byte = |index| usize::from(name.as_bytes().get(index).copied().unwrap_or(0));
    (2 * name.len() + byte(0) + 7 * byte(7) + 10 * byte(name.len().wrapping_sub(2))) % BUCKETS
}
