//! The report on a `region`.

use super::document::{Report, Table};
use super::sheet::Sheet;
use crate::checker::format::region::Region;

pub fn report(region: &Region) -> Report {
    let mut report = Report::new("Region", region.query.statement.to_string());
    let Sheet { header, rows } = sheet(region);
    let rows = rows.into_iter().map(|row| row.into_iter().map(Into::into));
    report.table(Table::new(header).rows(rows));
    report
}

pub fn sheet(region: &Region) -> Sheet {
    let mut rows = Vec::new();
    for piece in &region.claim.pieces {
        for (name, side) in &piece.sides.0 {
            let verdict = piece.verdict.to_string();
            rows.push(vec![name.to_string(), side.lo.to_string(), side.hi.to_string(), verdict]);
        }
    }
    Sheet { header: vec!["variable", "lo", "hi", "verdict"], rows }
}
