//! The report on a `boundary` certificate.

use super::document::Report;
use super::sheet::Sheet;
use crate::certificate::boundary::Boundary;
use crate::kernel::Work;

pub(super) fn report(boundary: &Boundary, _: &Work) -> Report {
    match boundary.query {}
}

pub(super) fn sheet(boundary: &Boundary) -> Sheet {
    match boundary.query {}
}
