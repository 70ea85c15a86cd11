//! That the pieces of a region of one variable tile its window, which no obligation says.
//!
//! One theorem says that each point of the window lies in a piece. Another says that the pieces
//! follow one another inside the window, so that two share an end at most.

use super::data::list;
use super::statement::filled;
use super::terms::{Gap, identifier, real};
use crate::checker::format::region::Region;
use crate::checker::format::{Bracket, Obligation};
use crate::checker::language::{Atom, Name, Relation};
use crate::limits;

/// That any list of cuts covers an interval. With the region's own cuts this is the statement, but
/// only if each piece starts at the very numeral at which the one before it ends.
const ANY_CUTS_COVER: &str = r"  intros point.
  pose (in_a_piece := fix go (a c : R) cuts :=
    match cuts with [] => a <= point <= c | b :: cuts => a <= point <= b \/ go b c cuts end).
  assert (covered : forall cuts a c, a <= point <= c -> in_a_piece a c cuts).
  { induction cuts as [| b cuts IH]; intros a c [A C]; [now split |].
    destruct (Rle_or_lt point b); [now left | right; apply IH; auto using Rlt_le]. }";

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
        let ends = |bracket: &Bracket| bracket.bounds().map(|end| real(&end, 0));
        let within = |bracket: &Bracket| ends(bracket).join(&format!(" <= {x} <= "));
        let alternatives: Vec<_> = self.pieces.iter().map(|piece| within(piece)).collect();
        let given = format!("  forall {x} : R, {} ->", within(self.window));
        let shown = filled([alternatives.join(" \\/ ")]).join("\n");

        let cuts = self.pieces.iter().skip(1).map(|piece| real(&piece.lo.clone().into(), 0));
        let [lo, hi] = ends(self.window);
        let proof = format!("{ANY_CUTS_COVER}\n  exact (covered {} ({lo}) ({hi})).", list(cuts));
        (format!("{given}\n{shown}"), proof)
    }
}
