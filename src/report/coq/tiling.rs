//! That the pieces of a region of one variable tile its window, which no obligation says.
//!
//! One theorem says that each point of the window lies in a piece. Another says that the pieces
//! follow one another inside the window, so that two share an end at most.

use super::statement::filled;
use super::terms::{Gap, identifier, real};
use crate::checker::format::region::Region;
use crate::checker::format::{Bracket, Obligation};
use crate::checker::language::{Atom, Name, Relation};
use crate::limits;

/// Each `apply next` takes off the first piece. It needs no arithmetic, and fails unless that piece
/// starts at the very numeral at which the one before it ends.
const COVER_PROOF: &str = "  intros point.
  assert (next : forall a b c (P : Prop), (b <= point <= c -> P) -> a <= point <= c -> a <= point <= b \\/ P).
  { intros a b c P H [A C]; destruct (Rle_or_lt point b); auto using Rlt_le. }
  repeat simple apply next; intros H; assumption.";

/// The window and the pieces of a region of one variable.
pub(super) struct RowOfPieces<'a> {
    x: &'a Name,
    window: &'a Bracket,
    pieces: Vec<&'a Bracket>,
}

impl<'a> RowOfPieces<'a> {
    /// `None` if the region has two variables.
    pub fn of(region: &'a Region) -> Option<Self> {
        let [(x, window)] = &region.claim.window.0[..] else { return None };
        let pieces = region.claim.pieces.iter().map(|piece| piece.sides.get(x));
        Some(Self { x, window, pieces: pieces.collect::<Option<_>>()? })
    }

    /// `LO <= LO₁ < HI₁ <= LO₂ < … < HIₙ <= HI`, unless there are too many pieces for [`Self::cover`].
    pub fn order(&self) -> Result<Obligation<'static>, Gap> {
        if self.pieces.len() > limits::COQ_PIECES {
            return Err(format!("Coq sees that at most {} pieces tile", limits::COQ_PIECES));
        }
        let mut atoms = Vec::new();
        let mut reached = &self.window.lo;
        for Bracket { lo, hi } in &self.pieces {
            atoms.push(Atom::compare(reached.clone(), Relation::AtMost, lo.clone()));
            atoms.push(Atom::compare(lo.clone(), Relation::Less, hi.clone()));
            reached = hi;
        }
        atoms.push(Atom::compare(reached.clone(), Relation::AtMost, self.window.hi.clone()));
        Ok(Obligation::concluding(Some("order".into()), atoms))
    }

    /// The statement that each point of the window lies in a piece, and its proof.
    pub fn cover(&self) -> (String, String) {
        let x = identifier(self.x);
        let within = |bracket: &Bracket| {
            let [lo, hi] = bracket.bounds();
            format!("{} <= {x} <= {}", real(&lo, 0), real(&hi, 0))
        };
        let alternatives: Vec<_> = self.pieces.iter().map(|piece| within(piece)).collect();
        let given = format!("  forall {x} : R, {} ->", within(self.window));
        let shown = filled([alternatives.join(" \\/ ")]).join("\n");
        (format!("{given}\n{shown}"), COVER_PROOF.into())
    }
}
