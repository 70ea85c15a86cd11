//! The findings on a window of one variable.
//!
//! Neighbouring pieces of a finding are joined into one stretch, whose ends stand in the theorem.
//! So what lies between two stretches, and is undecided, can be read off.

use std::slice;

use super::piece::{PieceObligation, Surroundings};
use super::{Conjunct, TheoremDraft, WindowFinding, by_halves};
use crate::checker::format::Bracket;
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::limits;
use crate::report::coq::evidence::BY_COMPUTING;
use crate::report::coq::terms::{Gap, identifier, real};

/// One end of a piece.
struct End {
    at: Expr,
    /// `Less` if the end itself is left out, and else `AtMost`.
    relation: Relation,
}

/// A piece, with the proof that its finding is right all along it.
struct ProvedSegment<'a> {
    side: &'a Bracket,
    lower: End,
    upper: End,
    proof: String,
}

impl ProvedSegment<'_> {
    /// The lemma that joins the next segment to it, if nothing lies between them.
    fn joint(&self, next: &Self) -> Option<&'static str> {
        match (self.upper.relation, next.lower.relation) {
            _ if self.upper.at != next.lower.at => None,
            (Relation::Less, Relation::Less) => None,
            (Relation::Less, _) => Some("below_and_from"),
            (_, Relation::Less) => Some("up_to_and_above"),
            _ => Some("up_to_and_from"),
        }
    }
}

/// Adds a conjunct for each stretch, from left to right.
pub(super) fn state(
    axis: &Name,
    findings: &[WindowFinding],
    draft: &mut TheoremDraft,
) -> Result<(), Gap> {
    let counted = findings.iter().filter(|finding| !finding.is_further);
    if counted.map(|finding| finding.pieces.len()).sum::<usize>() > limits::COQ_PIECES {
        return Err(format!("Coq takes at most {} pieces of a line", limits::COQ_PIECES));
    }
    let mut stretches = Vec::new();
    for finding in findings {
        let mut segments = Vec::new();
        for piece in &finding.pieces {
            segments.extend(segment(axis, finding, piece, draft)?);
        }
        for stretch in segments.chunk_by(|segment, next| segment.joint(next).is_some()) {
            let (first, last) = (stretch[0].side, stretch[stretch.len() - 1].side);
            let place = (finding.is_further, &first.lo, &last.hi);
            stretches.push((place, conjunct(axis, finding, stretch)?));
        }
    }
    stretches.sort_by_key(|(place, _)| *place);
    draft.conjuncts.extend(stretches.into_iter().map(|(_, conjunct)| conjunct));
    Ok(())
}

/// `None` if Coq cannot follow the piece's proof.
fn segment<'a>(
    axis: &Name,
    finding: &WindowFinding,
    piece: &PieceObligation<'a>,
    draft: &mut TheoremDraft,
) -> Result<Option<ProvedSegment<'a>>, Gap> {
    let side = piece.sides[0];
    let [lo, hi] = side.bounds();
    let closed = |at: &Expr| End { at: at.clone(), relation: Relation::AtMost };
    let open = |at: &Expr| End { at: at.clone(), relation: Relation::Less };

    let (mut fact, mut opening) = (String::new(), String::new());
    let (mut lower, mut upper) = (closed(&lo), closed(&hi));
    if let Some((relation, at)) = piece.edge {
        fact = draft.facts.prove(&Atom::between(lo.clone(), at.clone(), hi.clone()))?;
        let beside = |lemma| {
            let [lo, at, hi] = [&lo, at, &hi].map(|number| real(number, 6));
            format!("  refine ({lemma} {lo} {at} {hi} _ _ _). {{ generalize {fact}. by_logic. }}\n")
        };
        (lower, upper, opening) = match relation {
            Relation::Less => (lower, open(at), beside("below_edge")),
            Relation::Greater => (open(at), upper, beside("above_edge")),
            _ => (closed(at), closed(at), format!("  refine (on_edge {} _ _).\n", real(at, 6))),
        };
    }
    let around = Surroundings {
        axes: slice::from_ref(axis),
        ends: &[[lo, hi]],
        digits: 0,
        closing: BY_COMPUTING,
        facts: &fact,
    };
    let proof = draft.take(piece.script(finding, &around));
    Ok(proof.map(|proof| ProvedSegment { side, lower, upper, proof: opening + &proof }))
}

fn conjunct(
    axis: &Name,
    finding: &WindowFinding,
    stretch: &[ProvedSegment],
) -> Result<Conjunct, Gap> {
    let x = identifier(axis);
    let (lower, upper) = (&stretch[0].lower, &stretch[stretch.len() - 1].upper);
    let from = format!("{} {} {x}", real(&lower.at, 0), lower.relation);
    let to = format!("{} {}", upper.relation, real(&upper.at, 0));
    let conclusion = finding.conclusion(slice::from_ref(axis))?;

    let cut = |first: &[ProvedSegment], second: &[ProvedSegment]| {
        let lemma = first[first.len() - 1].joint(&second[0]).expect("a stretch has no gap");
        format!("refine ({lemma} {} _ _ _ _ _).", real(&second[0].lower.at, 6))
    };
    let joined = by_halves(stretch, &|segment| &segment.proof, &cut);
    Ok(Conjunct {
        statement: format!("(forall {x} : R, {from} {to} ->{conclusion})"),
        proof: format!(
            "  refine (chained (fun {x} => {from}) (fun {x} => {x} {to}) _ _).\n{joined}"
        ),
    })
}
