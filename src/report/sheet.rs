//! Claims as rows of text, and their CSV form.

use std::borrow::Cow;

use crate::certificate::orbit::Orbit;
use crate::certificate::point::{FixedPoints, Point};
use crate::certificate::{Bracket, EndsAt, Sign};

/// Rows under a header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

/// The columns that a `point` claim fills.
pub const POINT_COLUMNS: [&str; 9] = [
    "optimal",
    "optimal_ends_at",
    "greedy",
    "greedy_ends_at",
    "fixed_points",
    "s_minus_lo",
    "s_minus_hi",
    "s_plus_lo",
    "s_plus_hi",
];

pub(super) fn point(point: &Point) -> Sheet {
    let (game, claim) = (&point.query, &point.claim);
    let mut row: Vec<_> = [&game.p, &game.q, &game.lambda, &game.mu].map(ToString::to_string).into();
    for ending in [&claim.optimal, &claim.greedy] {
        row.extend([ending.outcome.to_string(), turns(&ending.ends_at)]);
    }
    let (count, roots) = match &claim.fixed_points {
        FixedPoints::Roots(roots) if claim.signs.middle == Sign::Zero => ("double", Some(roots)),
        FixedPoints::Roots(roots) => ("two", Some(roots)),
        FixedPoints::None => ("none", None),
        FixedPoints::All => ("all", None),
        FixedPoints::Undecided => ("undecided", None),
    };
    row.push(count.into());
    row.extend(roots.iter().flat_map(|roots| [&roots.s_minus, &roots.s_plus]).flat_map(ends));
    let header = [&["p", "q", "lambda", "mu"][..], &POINT_COLUMNS].concat();
    row.resize(header.len(), String::new());
    Sheet { header, rows: vec![row] }
}

pub(super) fn steps(orbit: &Orbit) -> Sheet {
    let row = |(step, k): (_, u32)| [[k.to_string(), (2 * k - 1).to_string()], ends(step)].concat();
    Sheet { header: vec!["k", "turn", "s_lo", "s_hi"], rows: orbit.claim.steps.iter().zip(1..).map(row).collect() }
}

/// The two cells of a bracket.
pub fn ends(bracket: &Bracket) -> [String; 2] {
    [bracket.lo.to_string(), bracket.hi.to_string()]
}

/// A last turn: `N`, `LO..HI`, or nothing without a winner.
pub fn turns(ends_at: &EndsAt) -> String {
    match ends_at {
        EndsAt::NoWinner => String::new(),
        EndsAt::Undecided => "undecided".into(),
        EndsAt::Between(Bracket { lo, hi }) if lo == hi => format!("{lo:#}"),
        EndsAt::Between(Bracket { lo, hi }) => format!("{lo:#}..{hi:#}"),
    }
}

/// A cell that no spreadsheet runs as a formula. A signed numeral is no formula, and stays as it is.
pub fn inert(cell: &str) -> Cow<'_, str> {
    let is_numeral = || cell.trim_start_matches('+').parse::<crate::exact::Decimal>().is_ok();
    let runs = cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if runs && !is_numeral() { format!("'{cell}").into() } else { cell.into() }
}

/// Sheets with one header, as one CSV file. `None` if their headers differ.
pub fn csv(sheets: &[Sheet]) -> Option<Vec<u8>> {
    let header = &sheets.first()?.header;
    let mut out = csv::Writer::from_writer(Vec::new());
    out.write_record(header).ok()?;
    for sheet in sheets {
        (sheet.header == *header).then_some(())?;
        for row in &sheet.rows {
            out.write_record(row.iter().map(|cell| inert(cell).into_owned())).ok()?;
        }
    }
    out.into_inner().ok()
}
