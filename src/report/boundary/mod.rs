//! The report on a `boundary` certificate.

use super::document::Report;
use super::sheet::Sheet;
use crate::certificate::boundary::Boundary;
use crate::kernel::Work;

pub(super) fn report(boundary: &Boundary, _: &Work) -> Report {
    Report::new("Thresholds", boundary.query.solve_for.name())
}

pub(super) fn sheet(boundary: &Boundary) -> Sheet {
    Sheet { header: vec!["solve_for"], rows: vec![vec![boundary.query.solve_for.to_string()]] }
}
