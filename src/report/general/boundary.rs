//! The report on a general `boundary` certificate, and on a table of them.
//!
//! A cut with no closed form is not shown to be one threshold: nothing is known of its inside.

use super::cuts::{CutLine, cut_lines};
use super::pictures;
use super::wording::{caps_in_letters, echo_rules, rules, setting_where};
use crate::checker::format::Outcome;
use crate::checker::format::general::{GeneralBoundary, GeneralCut, GeneralLine};
use crate::checker::language::{Expr, Name};
use crate::report::boundary::{self, closed_form};
use crate::report::document::{Enunciation, Report, Table, Text, text};
use crate::report::findings;
use crate::report::phrases::verdict;
use crate::report::sheet::{Sheet, ends};

/// A longer closed form is written once, and is otherwise called by a letter.
const SHORT_FORM: usize = 24;

pub fn report(found: &GeneralBoundary) -> Report {
    let echo = echo(&found.query, None);
    let mut report = Report::new(text!("Thresholds in $lambda$ for {}", &echo), "");
    report.paragraph("The rules", rules(found.query.first)).pages_only();
    for ((_, play), line) in boundary::PLAYS.into_iter().zip(cut_lines(found)) {
        match line {
            Some(line) => {
                let regimes = boundary::sentences(ranges(&line));
                report.proposition(play, regimes, thresholds(&line)).certified()
            }
            None => report.proposition(play, verdict(Outcome::Undecided) + ".", []),
        };
    }
    report.state(enunciation(found));
    report.figure(pictures::number_lines(found, echo)).pages_only();
    report
}

/// The statement for a paper.
fn enunciation(found: &GeneralBoundary) -> Enunciation {
    let numbers = boundary::echo(&found.query.without_rules(), None) + text!(", $lambda > 0$");
    let setting = setting_where(numbers, &found.query.mu, &found.query.rules());
    let finding = |(under, line): (&str, Option<CutLine>)| {
        let line = line?;
        let cuts = line.cuts.iter().enumerate();
        let letters = cuts.filter_map(|(index, cut)| {
            Some(text!(" Here ${} = {}$.", letter(&line, index)?, cell(cut)))
        });
        Some(findings::regimes(under, ranges(&line))? + Text::join(letters, ""))
    };
    let found = findings::UNDER.into_iter().zip(cut_lines(found)).map(finding);
    Enunciation::of_findings(setting, found.map(|finding| (finding, Vec::new())))
}

/// "p = 1, q = 2, α = 2, β = 2, Alice first", but for an exponent that has a range.
fn echo(line: &GeneralLine, ranged: Option<&Name>) -> Text {
    text!("{}, {}", boundary::echo(&line.without_rules(), ranged), echo_rules(&line.rules()))
}

/// The letter for a cut whose closed form is long.
fn letter(line: &CutLine, index: usize) -> Option<Expr> {
    let exact = line.cuts[index].exact.as_ref()?;
    let letter = if line.cuts.len() == 1 { "lambda_c" } else { ["lambda_1", "lambda_2"][index] };
    (exact.to_string().len() > SHORT_FORM).then(|| Name::Free(letter.into()).into())
}

/// Each outcome with its range: "for λ < 2/9".
fn ranges(line: &CutLine) -> Vec<(Outcome, Text)> {
    let mut places = Vec::new();
    let mut outcomes = vec![line.regimes[0]];
    for (index, cut) in line.cuts.iter().enumerate() {
        let [below, on, above] = [0, 1, 2].map(|offset| line.regimes[2 * index + offset]);
        if let Some(exact) = &cut.exact {
            places.push(letter(line, index).unwrap_or_else(|| exact.clone()));
            outcomes.extend([on, above]);
        } else {
            // Each end of the bracket belongs to the regime beside it.
            places.extend(cut.bracket().bounds());
            outcomes.extend([below, Outcome::Undecided, above, above]);
        }
    }
    let places: Vec<_> = places.iter().collect();
    boundary::ranges(&Name::Lambda, &places, &outcomes)
}

fn thresholds(line: &CutLine) -> Vec<Text> {
    let mut sentences = Vec::new();
    for (index, cut) in line.cuts.iter().enumerate() {
        let (threshold, change) = match (line.cuts.len(), index) {
            (1, _) => ("The threshold is", "The outcome changes"),
            (_, 0) => ("The lower threshold, at the edge of Bazza's region, is", "The draws begin"),
            _ => ("The upper threshold, at the edge of Alice's region, is", "The draws end"),
        };
        if cut.exact.is_none() {
            let place = cell(cut);
            sentences.push(text!("{} within {}.", change, place));
            continue;
        }
        let letter = letter(line, index).unwrap_or(Name::Lambda.into());
        sentences.push(text!("{} ${} = {}$.", threshold, letter, cell(cut)));
        if line.regimes[2 * index + 1] == Outcome::Undecided {
            sentences.push(text!("The outcome on it is undecided."));
        }
    }
    if line.cuts.iter().any(|cut| cut.exact.is_none()) {
        sentences.push(text!("Nothing is certified strictly inside such a bracket."));
    }
    sentences
}

/// The closed form with its bracket, or the bracket alone.
fn cell(cut: &GeneralCut) -> Text {
    match &cut.exact {
        Some(exact) => closed_form(exact, &cut.bracket()),
        None => Text::bracket(&cut.lo, &cut.hi),
    }
}

/// The row has the columns of the original game's, and those of the rules.
pub fn sheet(found: &GeneralBoundary) -> Sheet {
    let lines = cut_lines(found);
    let [optimal, greedy] = lines.each_ref().map(Option::as_ref);
    let cuts = [
        optimal.map(|line| line.cuts[0]),
        greedy.map(|line| line.cuts[0]),
        greedy.and_then(|line| line.cuts.last().copied()),
    ];
    let cells = |cut: &GeneralCut| {
        let [lo, hi] = ends(&cut.bracket());
        [cut.exact.as_ref().map(Expr::to_string).unwrap_or_default(), lo, hi]
    };
    let regimes = [optimal, greedy].map(|line| line.map(|line| line.regimes));
    let sheet =
        boundary::row(&found.query.without_rules(), &cuts.map(|cut| cut.map(cells)), regimes);
    sheet.with_rules(&found.query.rules())
}

/// The report on certificates that differ only in the exponent `ranged`. There must be at least one.
pub fn table(rows: &[&GeneralBoundary], ranged: &Name) -> Report {
    let echo = echo(&rows[0].query, Some(ranged));
    let title = text!("Thresholds in $lambda$ as {} varies, for {}", ranged, &echo);
    let mut report = Report::new(title, "");
    report.paragraph("The rules", rules(rows[0].query.first)).pages_only();
    let headings = ["Optimal threshold", "On it", "Greedy lower", "Greedy upper"];
    let header = std::iter::once(ranged.into()).chain(headings.map(Text::from));
    let caption = text!(
        "Bazza wins below a threshold or band, and Alice above it. Inside a band the game is a \
         draw. A long closed form is left out. {}",
        caps_in_letters(rows[0].query.mu == 1.into())
    );
    let table = Table::new(header)
        .caption(caption)
        .caveat("Where there is no closed form, nothing is certified strictly inside a bracket.");
    report.table(table.rows(rows.iter().map(|row| cells(row, ranged)))).certified();
    report.figure(pictures::thresholds(rows, ranged, echo)).pages_only();
    report
}

fn cells(row: &GeneralBoundary, ranged: &Name) -> Vec<Text> {
    let given = if *ranged == Name::P { &row.query.p } else { &row.query.q };
    // A long closed form would crowd the table. The certificate and the CSV file have it.
    let brief = |line: &CutLine, index: usize| match letter(line, index) {
        Some(_) => Text::bracket(&line.cuts[index].lo, &line.cuts[index].hi),
        None => cell(line.cuts[index]),
    };
    let undecided = || ["undecided", "undecided"].map(Text::from);
    let [optimal, greedy] = cut_lines(row);
    let optimal =
        optimal.map_or_else(undecided, |line| [brief(&line, 0), verdict(line.regimes[1])]);
    let greedy = greedy.map_or_else(undecided, |line| match line.cuts.len() {
        1 if line.cuts[0].exact.is_none() => [brief(&line, 0), "same bracket".into()],
        1 => [brief(&line, 0), "the same".into()],
        _ => [brief(&line, 0), brief(&line, 1)],
    });
    std::iter::once(given.into()).chain(optimal).chain(greedy).collect()
}
