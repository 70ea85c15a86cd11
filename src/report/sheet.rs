//! Claims as rows of text, and their CSV form.

use std::borrow::Cow;

use crate::checker::format::general::{GeneralPoint, GeneralPointClaim, Rules};
use crate::checker::format::orbit::Orbit;
use crate::checker::format::point::{FixedPoints, Point, PointClaim, Roots};
use crate::checker::format::{Bracket, EndsAt, Parameters, Sign};
use crate::checker::language::Decimal;

/// Rows under a header. Only a header that names a user's variables needs a `String`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet<Heading = &'static str> {
    pub header: Vec<Heading>,
    pub rows: Vec<Vec<String>>,
}

impl<Heading: From<&'static str> + AsRef<str>> Sheet<Heading> {
    /// The same with the columns of these rules after `mu`, if it has that column and not those.
    pub fn with_rules(mut self, rules: &Rules) -> Self {
        let place = |name| self.header.iter().position(|heading| heading.as_ref() == name);
        let (Some(mu), None) = (place("mu"), place("alpha")) else { return self };
        let after = mu + 1..mu + 1;
        self.header.splice(after.clone(), ["alpha", "beta", "first"].map(Heading::from));
        let cells = [rules.alpha.to_string(), rules.beta.to_string(), rules.first.to_string()];
        for row in &mut self.rows {
            row.splice(after.clone(), cells.clone());
        }
        self
    }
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

/// The last turns once more, in cells that are numbers or empty.
pub const TURN_COLUMNS: [&str; 4] =
    ["optimal_ends_at_lo", "optimal_ends_at_hi", "greedy_ends_at_lo", "greedy_ends_at_hi"];

/// A cell under any of these columns. It borrows from the claim, so that a long table needs no string
/// for each cell. Its text never needs quotes, and no spreadsheet runs it as a formula.
#[derive(Clone, Copy)]
pub enum PointCell<'a> {
    Word(&'static str),
    Numeral(&'a Decimal),
    LastTurn(&'a EndsAt),
    Turn(&'a Decimal),
}

impl PointCell<'_> {
    /// Appends its text.
    #[inline]
    pub fn write(self, out: &mut String) {
        match self {
            Self::Word(word) => out.push_str(word),
            Self::Numeral(number) => _ = number.write(out),
            Self::LastTurn(ends_at) => write_turns(ends_at, out),
            Self::Turn(turn) => write_turn(turn, out),
        }
    }
}

pub(super) fn point(point: &Point) -> Sheet {
    point_row(&point.query, point_cells(&point.claim))
}

pub(super) fn general_point(point: &GeneralPoint) -> Sheet {
    let game = &point.query;
    point_row(&game.parameters(), general_cells(&point.claim)).with_rules(&game.rules())
}

fn point_row(game: &Parameters, cells: [PointCell; POINT_COLUMNS.len()]) -> Sheet {
    let own = [&game.p, &game.q, &game.lambda, &game.mu].map(ToString::to_string);
    let answers = cells.map(|cell| {
        let mut text = String::new();
        cell.write(&mut text);
        text
    });
    let row = own.into_iter().chain(answers).collect();
    Sheet { header: [&["p", "q", "lambda", "mu"][..], &POINT_COLUMNS].concat(), rows: vec![row] }
}

/// The cells of [`POINT_COLUMNS`].
#[inline]
pub fn point_cells(claim: &PointClaim) -> [PointCell<'_>; POINT_COLUMNS.len()] {
    let [s_minus_lo, s_minus_hi, s_plus_lo, s_plus_hi] = match &claim.fixed_points {
        FixedPoints::Roots(Roots { s_minus, s_plus }) => {
            [&s_minus.lo, &s_minus.hi, &s_plus.lo, &s_plus.hi].map(PointCell::Numeral)
        }
        _ => [PointCell::Word(""); 4],
    };
    [
        PointCell::Word(claim.optimal.outcome.as_str()),
        PointCell::LastTurn(&claim.optimal.ends_at),
        PointCell::Word(claim.greedy.outcome.as_str()),
        PointCell::LastTurn(&claim.greedy.ends_at),
        PointCell::Word(how_many_fixed_points(claim)),
        s_minus_lo,
        s_minus_hi,
        s_plus_lo,
        s_plus_hi,
    ]
}

/// The cell `fixed_points`.
#[inline]
pub fn how_many_fixed_points(claim: &PointClaim) -> &'static str {
    match &claim.fixed_points {
        FixedPoints::Roots(Roots { s_minus, s_plus }) => match claim.signs.middle {
            Sign::Zero => "double",
            Sign::Undecided if s_minus.hi >= s_plus.lo => "undecided",
            _ => "two",
        },
        FixedPoints::None => "none",
        FixedPoints::All => "all",
        FixedPoints::Undecided => "undecided",
    }
}

/// Two cells of [`TURN_COLUMNS`].
#[inline]
pub fn turn_cells(ends_at: &EndsAt) -> [PointCell<'_>; 2] {
    match ends_at {
        EndsAt::Between(Bracket { lo, hi }) => [lo, hi].map(PointCell::Turn),
        EndsAt::NoWinner | EndsAt::Undecided => [PointCell::Word(""); 2],
    }
}

/// The cells of [`POINT_COLUMNS`] for a general game, which has no fixed points.
pub fn general_cells(claim: &GeneralPointClaim) -> [PointCell<'_>; POINT_COLUMNS.len()] {
    let mut cells = [PointCell::Word(""); POINT_COLUMNS.len()];
    cells[..4].copy_from_slice(&[
        PointCell::Word(claim.optimal.outcome.as_str()),
        PointCell::LastTurn(&claim.optimal.ends_at),
        PointCell::Word(claim.greedy.outcome.as_str()),
        PointCell::LastTurn(&claim.greedy.ends_at),
    ]);
    cells
}

pub(super) fn steps(orbit: &Orbit) -> Sheet {
    let row = |(step, k): (_, u32)| [[k.to_string(), (2 * k - 1).to_string()], ends(step)].concat();
    Sheet {
        header: vec!["k", "turn", "s_lo", "s_hi"],
        rows: orbit.claim.steps.iter().zip(1..).map(row).collect(),
    }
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

/// A whole number, with all its digits. Past 64 bits it gets an exponent, or pandas and R would
/// take its column for text.
fn write_turn(turn: &Decimal, out: &mut String) {
    if turn.to_u64().is_some_and(|turn| i64::try_from(turn).is_ok()) {
        _ = turn.write_in_full(out);
        return;
    }
    let digits = turn.digits().to_string();
    let (first, others) = digits.split_at(1);
    let point = if others.is_empty() { "" } else { "." };
    out.push_str(&format!("{first}{point}{others}e{}", turn.exponent() + others.len() as i64));
}

/// A cell that no spreadsheet runs as a formula. A signed numeral is no formula, and stays as it
/// is.
pub fn inert(cell: &str) -> Cow<'_, str> {
    let is_numeral = || cell.trim_start_matches('+').parse::<Decimal>().is_ok();
    let runs =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if runs && !is_numeral() { format!("'{cell}").into() } else { cell.into() }
}

/// Sheets with one header, as one CSV file. `None` if their headers differ.
pub fn csv(sheets: &[Sheet<String>]) -> Option<Vec<u8>> {
    let header = &sheets.first()?.header;
    let mut out = csv::Writer::from_writer(Vec::new());
    out.write_record(header).ok()?;
    for sheet in sheets {
        if sheet.header != *header {
            return None;
        }
        for row in &sheet.rows {
            out.write_record(row.iter().map(|cell| inert(cell).into_owned())).ok()?;
        }
    }
    out.into_inner().ok()
}
