//! The report on a `region`, made from its certificate alone.
//!
//! - `reading`: the kind of each piece. `wording` has the words for each kind, and `rows` the CSV.
//! - One variable: `course` joins the pieces, `landmarks` finds the edges among them, `nature` says
//!   what happens there, and `sentences`, `number_line` and `table` show it all.
//! - Two variables: `paving`.

mod course;
mod landmarks;
mod nature;
mod number_line;
mod paving;
mod reading;
mod rows;
mod ruler;
mod sentences;
mod table;
mod wording;

pub use reading::{EdgeReading, PieceKind, PieceReading, Reading};

use self::course::RegionCourse;
use self::paving::PavedWindow;
use self::ruler::Ruler;
use self::sentences::Sentences;
use super::claim::{self, Caveats};
use super::document::{Enunciation, Footing, Report, Text, text};
use super::phrases::listed;
use super::sheet::Sheet;
use crate::checker::format::Bracket;
use crate::checker::format::region::{Region, RegionQuery};
use crate::checker::language::{Expr, Name};
use crate::checker::{Effort, Facts, Work};

/// The work that goes into saying what happens at the edges. Past it the report says less.
const WORK_ON_EDGES: u64 = 2_000_000;

pub(super) fn report(region: &Region, caveats: &[Caveats], effort: Effort) -> Report {
    let work = Work::new(effort);
    let facts = Facts::standing(&work);
    let pieces = reading::pieces(region, &facts);
    let caveats = caveats.first().unwrap_or(claim::NO_CAVEATS);
    let mut report = match region.in_order(&region.claim.window).as_deref() {
        Ok(&[window]) => along_a_line(region, window, &pieces, caveats, &facts),
        Ok(&[x, y]) => {
            let paved = PavedWindow::new(region, [x, y], &pieces);
            let window = paved.window(&facts);
            let mut report = opening(&region.query, ("Window", &window), caveats, effort);
            paved.add_pictures(&mut report, subject(&region.query, window));
            paved.add_shares(&mut report);
            report
        }
        _ => unreachable!("the checker has seen one axis or two"),
    };
    claim::general::tell_apart(&mut report, &[&region.query.statement]);
    report
}

pub(super) fn sheet(region: &Region, effort: Effort) -> Sheet<String> {
    rows::sheet(region, &pieces(region, effort))
}

/// What each piece of a region that has been checked asserts.
pub fn pieces(region: &Region, effort: Effort) -> Vec<PieceReading<'_>> {
    reading::pieces(region, &Facts::standing(&Work::new(effort)))
}

fn along_a_line(
    region: &Region,
    window: &Bracket,
    pieces: &[PieceReading],
    caveats: &Caveats,
    facts: &Facts,
) -> Report {
    let (query, effort) = (&region.query, facts.work.effort);
    let (claim, axis) = (&query.statement, &query.axes[0]);
    let ruler = Ruler::new(&axis.variable, window);
    let course = &RegionCourse::new(axis, pieces, facts);
    let landmarks = &landmarks::of(course, &ruler);
    let sentences = Sentences { claim, course, landmarks };

    let range = sentences.range();
    let mut report = opening(query, ("Range", &range), caveats, effort);
    sentences.add_sets(&mut report);
    sentences.add_landmarks(&mut report, &Facts::standing(&Work::limited(effort, WORK_ON_EDGES)));
    report.state(enunciation(query, &range, sentences.findings(), effort));
    let subject = subject(query, range);
    let table = table::table(&axis.variable, pieces, claim, &subject);
    report.figure(number_line::figure(course, landmarks, &ruler, subject)).pages_only();
    report.table(table).pages_only().certified();
    report
}

/// The statement for a paper, on a claim about one variable in this `range`.
fn enunciation(
    query: &RegionQuery,
    range: &Text,
    findings: Vec<Text>,
    effort: Effort,
) -> Enunciation {
    let (statement, x) = (&query.statement, &query.axes[0].variable);
    let footing = if findings.is_empty() { Footing::Open } else { Footing::Established };
    let opening = text!("For {}, consider the following claim about {}.", range, x);
    let enunciation = Enunciation::new(footing, opening)
        .quoting(claim::in_words(statement, &[x], effort))
        .notation(claim::notation(statement, effort));
    match footing {
        Footing::Open => enunciation.then("It is neither proved nor refuted here."),
        _ => enunciation.then(Text::join(findings, " ")).computed(),
    }
}

/// The claim, what it takes for granted, and where it is asked about.
fn opening(
    query: &RegionQuery,
    (label, window): (&str, &Text),
    caveats: &Caveats,
    effort: Effort,
) -> Report {
    let mut report = claim::opening("Where a claim holds", &query.statement, caveats, effort);
    report.paragraph(label, text!("{}.{}", window, quantified(query, effort)));
    for (label, notice) in caveats.notices() {
        report.notice(label, notice);
    }
    report
}

/// A sentence, after a space, on the other variables, unless the hypotheses give each its value.
fn quantified(RegionQuery { statement, axes }: &RegionQuery, effort: Effort) -> Text {
    let mut others = claim::variables(statement, effort);
    others.retain(|name| axes.iter().all(|axis| axis.variable != *name));
    let is_given = |value: &Expr| {
        value.unknowns().iter().all(|name| axes.iter().any(|axis| axis.variable == *name))
    };
    others.retain(|name| !wording::is_set(statement, name, is_given));
    if others.is_empty() {
        return Text::default();
    }
    let has_first = others.contains(&Name::first());
    others.retain(|name| *name != Name::first());
    let numbers = text!("all values of {}", listed(others.iter().map(Text::from).collect()));
    let (every, such) = match has_first {
        false => (numbers, " that meet the hypotheses"),
        true if others.is_empty() => (text!("each first player"), " that the hypotheses allow"),
        true => (numbers + " and each first player", " that the hypotheses allow"),
    };
    let such = if statement.hypotheses.is_empty() { "" } else { such };
    text!(" At each point, the claim holds if it does for {}{}.", every, such)
}

/// "the claim … for 0 ≤ x ≤ 5", for a caption that has to stand alone.
fn subject(query: &RegionQuery, window: Text) -> Text {
    text!("the claim {}", claim_with(query, text!(", for {}", window)))
}

/// The claim as a report shows it, then `more`, and then which game it is about.
pub fn claim_with(RegionQuery { statement, .. }: &RegionQuery, more: impl Into<Text>) -> Text {
    let words = Text::from(claim::echo(statement)) + more + claim::general::defaults(statement);
    claim::general::told_apart(words, &[statement])
}
