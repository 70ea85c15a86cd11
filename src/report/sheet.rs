//! Claims as rows of text, and their CSV form.

use std::borrow::Cow;

use crate::certificate::orbit::Orbit;
use crate::certificate::point::{FixedPoints, Point, PointClaim, Roots};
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
    let game = &point.query;
    let mut cells = String::new();
    point_cells(&point.claim, &mut cells);
    let own = [&game.p, &game.q, &game.lambda, &game.mu].map(ToString::to_string);
    let row = own.into_iter().chain(cells.split_terminator(',').map(String::from)).collect();
    Sheet { header: [&["p", "q", "lambda", "mu"][..], &POINT_COLUMNS].concat(), rows: vec![row] }
}

/// Appends the cells of [`POINT_COLUMNS`], each with a comma after it. None of them needs quotes.
pub fn point_cells(claim: &PointClaim, out: &mut String) {
    for ending in [&claim.optimal, &claim.greedy] {
        out.push_str(ending.outcome.as_str());
        out.push(',');
        write_turns(&ending.ends_at, out);
        out.push(',');
    }
    match &claim.fixed_points {
        FixedPoints::Roots(Roots { s_minus, s_plus }) => {
            out.push_str(match claim.signs.middle {
                Sign::Zero => "double,",
                Sign::Undecided if s_minus.hi >= s_plus.lo => "undecided,",
                _ => "two,",
            });
            for end in [&s_minus.lo, &s_minus.hi, &s_plus.lo, &s_plus.hi] {
                _ = end.write(out);
                out.push(',');
            }
        }
        FixedPoints::None => out.push_str("none,,,,,"),
        FixedPoints::All => out.push_str("all,,,,,"),
        FixedPoints::Undecided => out.push_str("undecided,,,,,"),
    }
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
fn write_turns(ends_at: &EndsAt, out: &mut String) {
    match ends_at {
        EndsAt::NoWinner => {}
        EndsAt::Undecided => out.push_str("undecided"),
        EndsAt::Between(Bracket { lo, hi }) if lo == hi => _ = lo.write_in_full(out),
        EndsAt::Between(Bracket { lo, hi }) => out.push_str(&format!("{lo:#}..{hi:#}")),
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
