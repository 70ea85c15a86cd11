//! A region as a table, with a row for each piece.

use super::reading::{PieceKind, PieceReading, Reading};
use crate::checker::format::region::Region;
use crate::report::sheet::{Sheet, ends};

const COLUMNS: [&str; 4] = ["verdict", "kind", "counterexample", "undefined"];
/// With one variable: an exact edge in the piece, and the kind on each side of it and at it.
const EDGE_COLUMNS: [&str; 4] = ["edge", "below", "on", "above"];

pub fn sheet(region: &Region, pieces: &[PieceReading]) -> Sheet<String> {
    let axes = &region.query.axes;
    let sides =
        axes.iter().flat_map(|axis| ["lo", "hi"].map(|end| format!("{}_{end}", axis.variable)));
    let mut header: Vec<_> = sides.chain(COLUMNS.map(String::from)).collect();
    if axes.len() == 1 {
        header.extend(EDGE_COLUMNS.map(String::from));
    }

    let mut rows = Vec::new();
    for (piece, PieceReading { sides, whole, edge }) in region.claim.pieces.iter().zip(pieces) {
        let mut row: Vec<_> = sides.iter().copied().flat_map(ends).collect();
        let values = whole
            .counterexample
            .iter()
            .map(|(name, value)| format!("{name} = {}", name.spell_value(value)));
        row.extend([
            piece.verdict.to_string(),
            kind(Some(whole)),
            values.collect::<Vec<_>>().join(", "),
            whole.undefined.as_ref().map(ToString::to_string).unwrap_or_default(),
        ]);
        if let Some(edge) = edge {
            row.push(edge.at.to_string());
            row.extend([edge.below.as_ref(), Some(&edge.on), edge.above.as_ref()].map(kind));
        }
        row.resize(header.len(), String::new());
        rows.push(row);
    }
    Sheet { header, rows }
}

fn kind(reading: Option<&Reading>) -> String {
    let word = reading.map(|reading| match reading.kind {
        PieceKind::Holds => "holds",
        PieceKind::Vacuous => "vacuous",
        PieceKind::PerhapsVacuous => "perhaps_vacuous",
        PieceKind::Fails => "fails",
        PieceKind::Undefined => "undefined",
        PieceKind::Undecided => "undecided",
    });
    word.unwrap_or_default().into()
}
