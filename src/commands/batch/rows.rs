//! Answers rows, and writes each answer in the forms that are wanted.
//!
//! A row takes a few microseconds, so an ordinary one is written with no allocation of its own.

use std::borrow::Cow;
use std::path::PathBuf;

use super::cells::CellList;
use super::counts::RowCounts;
use crate::certified::Certified;
use crate::checker::format::general::{GeneralGame, Rules};
use crate::checker::format::{Content, Parameters, Provenance};
use crate::checker::language::Expr;
use crate::checker::{Rejection, Work};
use crate::commands::certify::{self, CertifyResult};
use crate::commands::reading::{unanswered, validate_game, validate_rules};
use crate::commands::reply::{Notice, Reply};
use crate::commands::saving::json;
use crate::commands::{Error, Options, Status};
use crate::report::refusal;
use crate::report::sheet::{self, POINT_COLUMNS, PointCell, TURN_COLUMNS};
use crate::search::{self, Answer};
use crate::syntax::harmless;
use crate::syntax::table::{Cells, Chunk, Layout, Row, RowRules, RowValues};

/// One row of a table, and its answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BatchRow {
    /// The number by which messages name the row.
    pub number: u64,
    /// Its own cells.
    pub cells: Vec<String>,
    /// What `certify` says of its game, or why there is no answer.
    pub reply: Result<Reply<CertifyResult>, Error>,
}

/// The answers to some rows, in the forms that are wanted.
#[derive(Default)]
pub struct RowAnswers {
    csv: String,
    lines: String,
    pub cells: CellList,
    pub(super) results: Vec<Certified>,
    pub(super) rows: Vec<BatchRow>,
    pub(super) counts: RowCounts,
}

impl RowAnswers {
    /// The text of a part that is text.
    pub fn text(&self, part: Part) -> &str {
        match part {
            Part::Csv | Part::CsvOnScreen => &self.csv,
            Part::Lines => &self.lines,
            Part::Cells | Part::Results | Part::Rows => "",
        }
    }
}

/// A part of [`RowAnswers`] that someone reads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Csv,
    /// CSV whose cells cannot steer a terminal. It is never wanted together with `Csv`.
    CsvOnScreen,
    /// One certificate on each line.
    Lines,
    /// The cells of the CSV, each by itself.
    #[cfg_attr(not(feature = "python"), allow(dead_code))]
    Cells,
    Results,
    /// Values for a caller of the library. They take the answer itself, so they come last.
    Rows,
}

/// What is the same for every row.
pub struct Job {
    /// The table's file, which no row's reply may be saved over.
    pub table: Option<PathBuf>,
    pub layout: Layout,
    /// For the rows that give none.
    pub mu: Expr,
    /// Likewise, unless they are the original ones.
    pub rules: Option<Rules>,
    pub options: Options,
    /// The name that each answer gets, and the command that made it.
    pub provenance: Option<Provenance>,
    /// In the order of [`Part`].
    pub wanted: Vec<Part>,
}

impl Job {
    pub fn header(&self) -> RowAnswers {
        let added = || POINT_COLUMNS.into_iter().chain(["error"]).chain(TURN_COLUMNS);
        let own = self.layout.header();
        let renamed = |name: &String| {
            let mut name = name.clone();
            if added().any(|column| column.eq_ignore_ascii_case(&name)) {
                // A table that has been through twice has the prefixed names too.
                name.insert_str(0, "input_");
                while own.contains(&name) {
                    name.insert_str(0, "input_");
                }
            }
            name
        };
        let mut header = RowAnswers::default();
        for name in own.iter().map(renamed).chain(added().map(String::from)) {
            self.cell(&name, &mut header.csv);
            header.cells.push(&name);
        }
        end_row(&mut header.csv);
        header
    }

    pub fn answer(&self, chunk: &Chunk, cells: &mut Cells, out: &mut RowAnswers) {
        out.csv.clear();
        out.lines.clear();
        out.cells.clear();
        for row in chunk.rows() {
            let mut shortfalls = Vec::new();
            let mut answer = self.certify(row, cells, &mut shortfalls);
            if let (Some(provenance), Ok(answer)) = (&self.provenance, &mut answer) {
                answer.certified.provenance_mut().clone_from(provenance);
            }
            match &answer {
                Ok(answer) => out.counts.answered(row.number, answer, &shortfalls),
                Err(error) => out.counts.failed(error),
            }
            for part in &self.wanted {
                match (part, &answer) {
                    (Part::Csv | Part::CsvOnScreen, _) => {
                        self.csv_row(cells, &answer, &mut out.csv)
                    }
                    (Part::Cells, _) => list_row(cells, &answer, &mut out.cells),
                    (Part::Lines, Ok(answer)) => out.lines += &json::line(&answer.certified),
                    (Part::Lines, Err(error)) => out.lines += &bad_line(row.number, error),
                    (Part::Results, Ok(answer)) => out.results.push(answer.certified.clone()),
                    (Part::Results, Err(_)) => {}
                    (Part::Rows, _) => {
                        let cells = cells.iter().map(String::from).collect();
                        let reply = answer.map(|answer| {
                            certify::reply(answer, shortfalls, self.table.as_deref())
                        });
                        out.rows.push(BatchRow { number: row.number, cells, reply });
                        break;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn certify(
        &self,
        row: Row<'_>,
        cells: &mut Cells,
        shortfalls: &mut Vec<Notice>,
    ) -> Result<Answer, Error> {
        let RowValues { p, q, lambda, mu, rules } =
            self.layout.parse(row, cells).map_err(|error| Error::input(error.to_string()))?;
        let game = Parameters { p, q, lambda, mu: mu.unwrap_or_else(|| self.mu.clone()) };
        let in_row =
            |error: Error| error.reworded(|why| format!("row {}: {why:.2000}", row.number));
        if (rules.is_some() || self.rules.is_some())
            && let Some(rules) = self.rules_of(rules.as_deref()).map_err(in_row)?
        {
            return self.general(game, rules, shortfalls).map_err(in_row);
        }
        search::point(&game, &self.options)
            .map_err(|rejection| in_row(self.diagnose(&game, rejection)))
    }

    /// The rules of a row that gives these itself, unless they are the original ones.
    #[inline(never)]
    fn rules_of(&self, own: Option<&RowRules>) -> Result<Option<Rules>, Error> {
        let Some(own) = own.cloned() else { return Ok(self.rules.clone()) };
        let common = self.rules.clone().unwrap_or_else(Rules::original);
        let rules = Rules {
            alpha: own.alpha.unwrap_or(common.alpha),
            beta: own.beta.unwrap_or(common.beta),
            first: own.first.unwrap_or(common.first),
        };
        validate_rules(rules, self.options.effort())
    }

    #[inline(never)]
    fn general(
        &self,
        game: Parameters,
        rules: Rules,
        shortfalls: &mut Vec<Notice>,
    ) -> Result<Answer, Error> {
        let game = GeneralGame::new(game, rules);
        certify::general(&game, &self.options, shortfalls)
            .map_err(|rejection| self.diagnose(&game.parameters(), rejection))
    }

    /// Only a row that has failed pays for finding out which of its numbers is at fault.
    #[cold]
    fn diagnose(&self, game: &Parameters, rejection: Rejection) -> Error {
        let effort = self.options.effort();
        if let Err(failure) = search::check_mu(&game.mu, &Work::new(effort))
            && let Some(why) = refusal::invalid_value(&failure, effort)
        {
            return Error::input(format!("mu {why}"));
        }
        match validate_game(game, effort) {
            Err(error) => error,
            Ok(()) => unanswered(effort)(rejection),
        }
    }

    fn csv_row(&self, cells: &Cells, answer: &Result<Answer, Error>, out: &mut String) {
        cells.iter().for_each(|cell| self.cell(cell, out));
        match answer {
            Ok(answer) => each_answer_cell(answer, |cell| {
                cell.write(out);
                out.push(',');
            }),
            Err(error) => error_cells(error).into_iter().for_each(|cell| self.cell(cell, out)),
        }
        end_row(out);
    }

    /// Writes a cell of the user's, and a comma.
    fn cell(&self, text: &str, out: &mut String) {
        if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.') {
            out.push_str(text);
        } else {
            self.unusual_cell(text, out);
        }
        out.push(',');
    }

    fn unusual_cell(&self, text: &str, out: &mut String) {
        let is_on_screen = self.wanted.contains(&Part::CsvOnScreen);
        let shown = if is_on_screen { harmless(text).into() } else { Cow::from(text) };
        let text = sheet::inert(&shown);
        // A spreadsheet may split at semicolons or tabs as well, and find a formula behind one.
        // `csv::Writer` cannot be told to quote for both, so it gets only the cells that need it.
        if text.contains(['"', ',', ';', '\t', '\r', '\n']) {
            push_quoted(&text, out);
        } else {
            out.push_str(&text);
        }
    }
}

fn list_row(cells: &Cells, answer: &Result<Answer, Error>, out: &mut CellList) {
    cells.iter().for_each(|cell| out.push(cell));
    match answer {
        Ok(answer) => each_answer_cell(answer, |cell| out.push_with(|text| cell.write(text))),
        Err(error) => error_cells(error).into_iter().for_each(|cell| out.push(cell)),
    }
}

/// The cells that are added to a row with an answer, in order.
#[inline]
fn each_answer_cell(answer: &Answer, mut take: impl FnMut(PointCell)) {
    let content = &answer.certified.certificate().content;
    let cells = match content {
        Content::Point(point) => sheet::point_cells(&point.claim),
        Content::GeneralPoint(point) => sheet::general_cells(&point.claim),
        _ => unreachable!("the search was for a point"),
    };
    cells.into_iter().for_each(&mut take);
    // The column `error`.
    take(PointCell::Word(""));
    for ending in certify::endings(content) {
        sheet::turn_cells(&ending.ends_at).into_iter().for_each(&mut take);
    }
}

/// Those that are added to a row with none.
fn error_cells(error: &Error) -> [&str; POINT_COLUMNS.len() + 1 + TURN_COLUMNS.len()] {
    let open = if error.status() == Status::Undecided { "undecided" } else { "" };
    [open, "", open, "", open, "", "", "", "", error.message(), "", "", "", ""]
}

fn push_quoted(cell: &str, out: &mut String) {
    const IN_MEMORY: &str = "memory can be written";
    let room = cell.len() + 8;
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .buffer_capacity(room)
        .from_writer(Vec::with_capacity(room));
    // The writer closes the quotes only at the end of a record, whose line break is not wanted.
    writer.write_record([cell]).expect(IN_MEMORY);
    let record = writer.into_inner().expect(IN_MEMORY);
    out.push_str(str::from_utf8(record.trim_ascii_end()).expect("quoting keeps UTF-8"));
}

/// Puts the end of the line in place of the last comma.
fn end_row(out: &mut String) {
    out.pop();
    out.push('\n');
}

/// The JSON line for a row that has no certificate.
fn bad_line(row: u64, error: &Error) -> String {
    let message = serde_json::Value::from(error.message());
    format!("{{\"row\":{row},\"error\":{message}}}\n")
}
