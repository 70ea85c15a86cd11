//! Words, tables and pictures from a checked certificate. Nothing here computes a verdict.

pub mod boundary;
pub mod claim;
pub mod coq;
pub mod document;
mod dynamics;
mod findings;
pub mod game;
pub mod games;
pub mod general;
pub mod map;
pub mod names;
mod orbit;
pub mod phrases;
pub mod point;
pub mod prose;
pub mod refusal;
pub mod region;
pub mod remark;
pub mod sheet;
pub mod tally;
mod tiles;
mod value;

use self::claim::Caveats;
use self::document::Report;
use self::sheet::Sheet;
use crate::certified::Certified;
use crate::checker::Work;
use crate::checker::format::Content;
use crate::checker::language::Name;

/// All that there is to say about a certificate. `caveats` has an entry for each claim of a `claim`,
/// an `audit` or a `region`.
pub fn of(certified: &Certified, caveats: &[Caveats]) -> Report {
    let (evidence, effort) = (&certified.certificate().evidence, certified.effort());
    // Reports enclose a few numbers to show them, which needs no more than the check did.
    let work = &Work::new(effort);
    let report = match &certified.certificate().content {
        Content::Point(point) => point::report(point, work),
        Content::Orbit(orbit) => orbit::report(orbit, work),
        Content::Boundary(boundary) => boundary::report(boundary, work),
        Content::GeneralPoint(point) => general::point::report(point, evidence, work),
        Content::GeneralOrbit(orbit) => general::orbit::report(orbit, work),
        Content::GeneralBoundary(boundary) => general::boundary::report(boundary),
        Content::Map(map) => map::report(map, work),
        Content::GeneralMap(map) => map::general::report(map, work),
        Content::Game(game) => game::report(game, work),
        Content::Region(region) => region::report(region, caveats, effort),
        Content::Value(evaluation) => value::report(evaluation, caveats, effort),
        Content::Claim(claim) => claim::report(claim, evidence, caveats, effort),
        Content::Audit(audit) => claim::audit(audit, evidence, caveats, effort),
    };
    named(report, certified)
}

fn named(mut report: Report, certified: &Certified) -> Report {
    if let Some(name) = certified.name() {
        report.set_name(prose::name(name));
    }
    report
}

/// The same for someone who has only the certificate, and not the claims file.
pub fn for_reviewer(certified: &Certified, caveats: &[Caveats]) -> Report {
    let mut report = of(certified, caveats);
    if let Content::Audit(audit) = &certified.certificate().content {
        claim::spell_out(audit, caveats, &mut report);
    }
    report.mark_everywhere();
    report
}

/// The report on `boundary` certificates that differ only in the parameter `ranged`. There must be
/// at least one.
pub fn table(results: &[Certified], ranged: &Name) -> Report {
    let general = results.iter().filter_map(|certified| match &certified.certificate().content {
        Content::GeneralBoundary(boundary) => Some(boundary),
        _ => None,
    });
    let report = match general.collect::<Vec<_>>().as_slice() {
        [] => boundary::table(results, ranged),
        rows => general::boundary::table(rows, ranged),
    };
    named(report, &results[0])
}

/// The claim as rows, for CSV.
pub fn sheet(certified: &Certified, caveats: &[Caveats]) -> Sheet<String> {
    let (evidence, effort) = (&certified.certificate().evidence, certified.effort());
    let sheet = match &certified.certificate().content {
        Content::Point(point) => sheet::point(point),
        Content::Orbit(orbit) => sheet::steps(orbit),
        Content::Boundary(boundary) => boundary::sheet(boundary),
        Content::GeneralPoint(point) => sheet::general_point(point),
        Content::GeneralOrbit(orbit) => general::orbit::sheet(orbit),
        Content::GeneralBoundary(boundary) => general::boundary::sheet(boundary),
        Content::Map(map) => map::sheet(map),
        Content::GeneralMap(map) => map::general::sheet(map),
        Content::Game(game) => game::sheet(game),
        Content::Region(region) => return region::sheet(region, effort),
        Content::Value(evaluation) => value::sheet(evaluation),
        Content::Claim(claim) => claim::sheet(claim, evidence, caveats, effort),
        Content::Audit(audit) => claim::audit_sheet(audit, evidence, caveats, effort),
    };
    Sheet { header: sheet.header.into_iter().map(String::from).collect(), rows: sheet.rows }
}
