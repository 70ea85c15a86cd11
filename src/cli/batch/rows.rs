//! Answers rows, and writes each answer in the forms that are wanted.

use std::borrow::Cow;

use super::tally::Tally;
use crate::certificate::{Content, Game};
use crate::cli::arguments::{unanswered, validate};
use crate::cli::output::json_line;
use crate::cli::{Fault, Status};
use crate::exact::{Expr, Name};
use crate::kernel::{Verified, Work};
use crate::report::refusal;
use crate::report::sheet::{self, POINT_COLUMNS};
use crate::search::{self, Answer, Options};
use crate::syntax::harmless;
use crate::syntax::table::{Cells, Chunk, Layout, Parameters, Row};

/// The answers to some rows, in the forms that are wanted.
#[derive(Default)]
pub struct Block {
    pub csv: String,
    pub lines: String,
    pub results: Vec<Verified>,
    pub tally: Tally,
}

/// A part of a [`Block`] that someone reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Csv,
    /// CSV whose cells cannot steer a terminal.
    CsvOnScreen,
    Lines,
    Results,
}

/// What is the same for every row.
pub struct Job {
    pub layout: Layout,
    /// For the rows that give none.
    pub mu: Expr,
    pub options: Options,
    pub wanted: Vec<Part>,
}

impl Job {
    pub fn header(&self) -> Block {
        let added = || POINT_COLUMNS.into_iter().chain(["error"]);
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
        let mut block = Block::default();
        for name in own.iter().map(renamed).chain(added().map(String::from)) {
            self.cell(&name, &mut block.csv);
        }
        end_row(&mut block.csv);
        block
    }

    pub fn answer(&self, chunk: &Chunk, cells: &mut Cells, block: &mut Block) {
        block.csv.clear();
        block.lines.clear();
        for row in chunk.rows() {
            let answer = self.certify(row, cells);
            match &answer {
                Ok(answer) => block.tally.answered(row.number, answer),
                Err(fault) => block.tally.failed(fault),
            }
            for part in &self.wanted {
                match (part, &answer) {
                    (Part::Csv | Part::CsvOnScreen, _) => self.csv_row(cells, &answer, &mut block.csv),
                    (Part::Lines, Ok(answer)) => block.lines.push_str(&json_line(&answer.verified)),
                    (Part::Lines, Err(fault)) => {
                        let error = serde_json::Value::from(fault.message.as_str());
                        block.lines.push_str(&format!("{{\"row\":{},\"error\":{error}}}\n", row.number));
                    }
                    (Part::Results, Ok(answer)) => block.results.push(answer.verified.clone()),
                    (Part::Results, Err(_)) => {}
                }
            }
        }
    }

    #[inline(always)]
    fn certify(&self, row: Row<'_>, cells: &mut Cells) -> Result<Answer, Fault> {
        let Parameters { p, q, lambda, mu } =
            self.layout.parse(row, cells).map_err(|error| Fault::input(error.to_string()))?;
        let game = Game { p, q, lambda, mu: mu.unwrap_or_else(|| self.mu.clone()) };
        search::point(&game, &self.options).map_err(|rejection| {
            // Only a row that has failed pays for finding out which of its numbers is at fault.
            let effort = self.options.effort();
            let bad_mu = search::check_mu(&game.mu, &Work::new(effort)).err();
            let fault = bad_mu
                .and_then(|failure| refusal::invalid_value(&failure, effort))
                .map(|why| Fault::input(format!("mu {why}")))
                .or_else(|| {
                    validate(&[(Name::P, &game.p), (Name::Q, &game.q), (Name::Lambda, &game.lambda)], effort).err()
                })
                .unwrap_or_else(|| unanswered(effort)(rejection));
            Fault { message: format!("row {}: {:.2000}", row.number, fault.message), ..fault }
        })
    }

    fn csv_row(&self, cells: &Cells, answer: &Result<Answer, Fault>, out: &mut String) {
        cells.iter().for_each(|cell| self.cell(cell, out));
        match answer {
            Ok(answer) => {
                if let Content::Point(point) = &answer.verified.certificate().content {
                    sheet::point_cells(&point.claim, out);
                }
                out.push(',');
            }
            Err(fault) => {
                let open = if fault.status == Status::Undecided { "undecided" } else { "" };
                for cell in [open, "", open, "", open, "", "", "", "", &fault.message] {
                    self.cell(cell, out);
                }
            }
        }
        end_row(out);
    }

    /// Writes a cell of the user's, and a comma.
    fn cell(&self, text: &str, out: &mut String) {
        if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.') {
            out.push_str(text);
        } else {
            let shown = if self.wanted.contains(&Part::CsvOnScreen) { harmless(text).into() } else { Cow::from(text) };
            let text = sheet::inert(&shown);
            // A spreadsheet may split at semicolons or tabs as well, and find a formula behind one.
            if text.contains(['"', ',', ';', '\t', '\r', '\n']) {
                out.push_str(&format!("\"{}\"", text.replace('"', "\"\"")));
            } else {
                out.push_str(&text);
            }
        }
        out.push(',');
    }
}

/// Puts the end of the line in place of the last comma.
fn end_row(out: &mut String) {
    out.pop();
    out.push('\n');
}
