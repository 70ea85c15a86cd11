//! The reports on `claim` and `audit` certificates.

use super::document::Report;
use super::sheet::Sheet;
use crate::certificate::Evidence;
use crate::certificate::claim::{Audit, Claim};
use crate::kernel::Work;

pub(super) fn report(claim: &Claim, _: &Evidence, _: &Work) -> Report {
    Report::new(claim.claim.verdict.as_str(), &claim.query.statement)
}

pub(super) fn audit(audit: &Audit, _: &Evidence, _: &Work) -> Report {
    Report::new(&audit.query.title, "")
}

pub(super) fn sheet(_: &Claim) -> Sheet {
    Sheet { header: Vec::new(), rows: Vec::new() }
}

pub(super) fn audit_sheet(_: &Audit) -> Sheet {
    Sheet { header: Vec::new(), rows: Vec::new() }
}
