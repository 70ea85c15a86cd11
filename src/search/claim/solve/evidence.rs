//! Pieces with their proofs, and the labels that a certificate gives those.

use std::borrow::Cow;
use std::collections::HashMap;

use super::attempt::Established;
use crate::checker::format::region::{ExactEdge, Piece, PieceVerdict, Sides, Standing};
use crate::checker::format::{Bracket, Entries, Evidence, Proof};
use crate::checker::language::{Expr, Name};

/// A piece, with what is proved of it.
#[derive(Clone, Debug)]
pub struct DraftPiece {
    /// In the order of the axes.
    pub sides: Vec<Bracket>,
    pub found: Option<Established>,
    /// A number in it, and what is proved below it, on it and above it.
    pub edge: Option<(Expr, [Option<Established>; 3])>,
}

impl DraftPiece {
    pub fn new(sides: Vec<Bracket>, found: Option<Established>) -> Self {
        Self { sides, found, edge: None }
    }
}

/// The pieces and their evidence. The commonest proof of each role is written once.
pub fn assembled(axes: &[Name], drafts: Vec<DraftPiece>) -> (Vec<Piece>, Evidence) {
    let mut proofs: Vec<(Cow<'static, str>, String, Proof)> = Vec::new();
    let mut standing = |found: Option<Established>, place: String| {
        let Some(found) = found else { return Standing::bare(PieceVerdict::Undecided) };
        proofs.extend(found.proofs.into_iter().map(|(role, proof)| (role, place.clone(), proof)));
        found.standing
    };
    let mut pieces = Vec::new();
    for (DraftPiece { sides, found, edge }, number) in drafts.into_iter().zip(1..) {
        let sides = Entries(axes.iter().cloned().zip(sides).collect());
        let mut whole = piece(sides, standing(found, format!("{number}")));
        whole.edge = edge.map(|(at, [below, on, above])| {
            let below = standing(below, format!("{number}.below"));
            let on = standing(on, format!("{number}.on"));
            Box::new(ExactEdge { at, below, on, above: standing(above, format!("{number}.above")) })
        });
        pieces.push(whole);
    }

    let mut shared = Evidence::default();
    for (role, proof, count) in by_frequency(proofs.iter().map(|(role, _, proof)| (role, proof))) {
        if count > 1 && shared.get(role).is_none() {
            shared.0.push((role.clone(), proof.clone()));
        }
    }
    proofs.retain(|(role, _, proof)| shared.get(role) != Some(proof));
    let own =
        proofs.into_iter().map(|(role, place, proof)| (format!("{role}.{place}").into(), proof));
    shared.0.extend(own);
    (pieces, shared)
}

fn piece(sides: Sides, standing: Standing) -> Piece {
    let Standing { verdict, vacuous, example, counterexample, undefined } = standing;
    Piece { sides, verdict, vacuous, example, counterexample, undefined, edge: None }
}

/// Each proof once, with its role and how often it serves in that. The commonest come first.
pub fn by_frequency<'a>(
    proofs: impl Iterator<Item = (&'a Cow<'static, str>, &'a Proof)>,
) -> Vec<(&'a Cow<'static, str>, &'a Proof, usize)> {
    let (mut counted, mut places) = (Vec::new(), HashMap::new());
    for (role, proof) in proofs {
        let text = serde_json::to_string(proof).unwrap_or_default();
        let place = *places.entry((role, text)).or_insert_with(|| {
            counted.push((role, proof, 0));
            counted.len() - 1
        });
        counted[place].2 += 1;
    }
    counted.sort_by_key(|entry| std::cmp::Reverse(entry.2));
    counted
}
