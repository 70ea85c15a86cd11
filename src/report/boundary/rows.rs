//! Certificates as rows: of a CSV file, and of the table for a range.

use super::powers::ColumnStyle;
use super::{PLAYS, closed_form, echo, formulas, picture, profile};
use crate::certified::Certified;
use crate::checker::format::boundary::{Boundary, Line, Threshold, Unknown};
use crate::checker::format::{Content, Outcome};
use crate::checker::language::{Expr, Name, Subject};
use crate::checker::{Facts, Work};
use crate::report::document::{Report, Table, Text, text};
use crate::report::phrases::rules;
use crate::report::remark::{is_guessed, wrong_guesses};
use crate::report::sheet::{Sheet, ends};

/// One threshold of a claim: its key, its heading in a table, and its columns in a CSV file.
struct Column {
    subject: Subject,
    key: &'static str,
    heading: &'static str,
    cells: [&'static str; 3],
}

macro_rules! column {
    ($subject:ident, $key:literal, $heading:literal, $prefix:literal) => {
        Column {
            subject: Subject::$subject,
            key: $key,
            heading: $heading,
            cells: [concat!($prefix, "_exact"), concat!($prefix, "_lo"), concat!($prefix, "_hi")],
        }
    };
}

const COLUMNS: [Column; 5] = [
    column!(Optimal, "threshold", "Optimal threshold", "optimal"),
    column!(Greedy, "lower", "Greedy lower", "greedy_lower"),
    column!(Greedy, "upper", "Greedy upper", "greedy_upper"),
    column!(Greedy, "second_lower", "Second lower", "greedy_second_lower"),
    column!(Greedy, "second_upper", "Second upper", "greedy_second_upper"),
];

impl Column {
    fn of<'a>(&self, boundary: &'a Boundary) -> Option<&'a Threshold> {
        let cuts = profile(boundary, self.subject)?.cuts;
        let mut thresholds = cuts.iter().flat_map(|cut| cut.thresholds());
        thresholds.find(|keyed| keyed.key == self.key).map(|keyed| keyed.threshold)
    }
}

pub fn sheet(boundary: &Boundary) -> Sheet {
    let cells = |threshold: &Threshold| {
        let [lo, hi] = ends(&threshold.bracket());
        [threshold.exact.to_string(), lo, hi]
    };
    let thresholds = COLUMNS.map(|column| column.of(boundary).map(cells));
    let regimes = PLAYS.map(|(subject, _)| Some(profile(boundary, subject)?.regimes));
    row(&boundary.query, &thresholds, regimes)
}

/// The sheet with these cells for the first thresholds, and these regimes of the two ways of playing.
pub fn row(
    line: &Line,
    thresholds: &[Option<[String; 3]>],
    regimes: [Option<&[Outcome]>; 2],
) -> Sheet {
    let mut header = vec!["p", "q", "lambda", "mu", "solve_for"];
    let mut row = Vec::from(
        [&line.p, &line.q, &line.lambda].map(|x| x.iter().map(Expr::to_string).collect()),
    );
    row.extend([line.mu.to_string(), line.solve_for.to_string()]);
    for (index, column) in COLUMNS.iter().enumerate() {
        header.extend(column.cells);
        if let Some(Some(cells)) = thresholds.get(index) {
            row.extend(cells.clone());
        }
        row.resize(header.len(), String::new());
    }
    header.extend(["optimal_regimes", "greedy_regimes"]);
    row.extend(regimes.map(|regimes| {
        let regimes = regimes.unwrap_or(&[Outcome::Undecided]);
        regimes.iter().map(|outcome| outcome.as_str()).collect::<Vec<_>>().join(" ")
    }));
    Sheet { header, rows: vec![row] }
}

/// The report on certificates that differ only in the parameter `ranged`. There must be at least
/// one.
pub fn table(results: &[Certified], ranged: &Name) -> Report {
    let boundaries =
        results.iter().filter_map(|certified| match &certified.certificate().content {
            Content::Boundary(boundary) => Some(boundary),
            _ => None,
        });
    let rows: Vec<_> = boundaries.collect();
    let (line, work) = (&rows[0].query, Work::new(results[0].effort()));
    let (x, facts) = (line.solve_for.name(), Facts::standing(&work));
    let title =
        text!("Thresholds in {} as {} varies, for {}", &x, ranged, echo(line, Some(ranged)));
    let mut report = Report::new(title, formulas(line));
    report.paragraph("The rules", rules()).pages_only();

    let is_needed = |column: &&Column| {
        !column.key.starts_with("second") || rows.iter().any(|row| column.of(row).is_some())
    };
    let columns: Vec<_> = COLUMNS.iter().filter(is_needed).collect();
    let mut header: Vec<Text> = vec![ranged.into()];
    header.extend(columns.iter().map(|column| column.heading.into()));
    let caption = if line.solve_for == Unknown::Lambda {
        text!("Bazza wins below a threshold or band, and Alice above it. On it the game is a draw.")
    } else {
        header.extend([text!("Optimal, as {} grows", &x), text!("Greedy, as {} grows", &x)]);
        text!(
            "At each threshold the game is a draw. Lower ones bound Bazza's region, and upper ones \
             Alice's."
        )
    };
    let thresholds = rows.iter().flat_map(|row| columns.iter().filter_map(|column| column.of(row)));
    let style = ColumnStyle::of(thresholds.map(|threshold| &threshold.exact));
    let styled = |threshold: &Threshold| {
        style.applied_to(&threshold.exact, &Facts::standing(&Work::new(work.effort)))
    };
    report
        .table(
            Table::new(header)
                .caption(caption)
                .rows(rows.iter().map(|row| cells(row, ranged, &columns, &styled))),
        )
        .certified();
    if rows.iter().any(|row| is_guessed(&row.query, &facts)) {
        report.remark(wrong_guesses());
    }
    report.figure(picture::curves(&rows, ranged, &facts)).pages_only();
    report
}

fn cells(
    boundary: &Boundary,
    ranged: &Name,
    columns: &[&Column],
    styled: &impl Fn(&Threshold) -> Expr,
) -> Vec<Text> {
    let given = boundary.query.given().filter(|(name, _)| name == ranged);
    let mut cells: Vec<Text> = given.map(|(_, value)| value.into()).collect();
    let optimal = COLUMNS[0].of(boundary);
    cells.extend(columns.iter().map(|column| match column.of(boundary) {
        // Its bracket is already in the row.
        Some(threshold) if column.subject == Subject::Greedy && Some(threshold) == optimal => {
            styled(threshold).into()
        }
        Some(threshold) => closed_form(&styled(threshold), &threshold.bracket()),
        None if profile(boundary, column.subject).is_some() => "none".into(),
        None => "undecided".into(),
    }));
    if boundary.query.solve_for != Unknown::Lambda {
        cells.extend(PLAYS.map(|(subject, _)| {
            let regimes = profile(boundary, subject)
                .map_or(&[Outcome::Undecided][..], |profile| profile.regimes);
            let name = |outcome: &Outcome| match outcome {
                Outcome::Alice => "Alice",
                Outcome::Bazza => "Bazza",
                other => other.as_str(),
            };
            Text::join(regimes.iter().step_by(2).map(name), ", ")
        }));
    }
    cells
}
