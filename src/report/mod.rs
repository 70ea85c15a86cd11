//! Words, tables and pictures from a checked certificate. Nothing here computes a verdict.

pub mod boundary;
pub mod claim;
pub mod coq;
pub mod document;
mod dynamics;
pub mod game;
pub mod map;
mod orbit;
pub mod phrases;
pub mod point;
pub mod refusal;
pub mod sheet;

use self::document::Report;
use self::sheet::Sheet;
use crate::certificate::Content;
use crate::kernel::{Verified, Work};

/// All that there is to say about a certificate.
pub fn of(verified: &Verified) -> Report {
    // Reports enclose a few numbers to show them, which needs no more than the check did.
    let work = &Work::new(verified.effort());
    match &verified.certificate().content {
        Content::Point(point) => point::report(point, work),
        Content::Orbit(orbit) => orbit::report(orbit, work),
        Content::Boundary(boundary) => boundary::report(boundary, work),
        Content::Map(map) => map::report(map, work),
        Content::Game(game) => game::report(game, work),
        Content::Claim(claim) => claim::report(claim, &verified.certificate().evidence, work),
        Content::Audit(audit) => claim::audit(audit, &verified.certificate().evidence, work),
    }
}

/// The claim as rows, for CSV.
pub fn sheet(verified: &Verified) -> Sheet {
    match &verified.certificate().content {
        Content::Point(point) => sheet::point(point),
        Content::Orbit(orbit) => sheet::steps(orbit),
        Content::Boundary(boundary) => boundary::sheet(boundary),
        Content::Map(map) => map::sheet(map),
        Content::Game(game) => game::sheet(game),
        Content::Claim(claim) => claim::sheet(claim),
        Content::Audit(audit) => claim::audit_sheet(audit),
    }
}
