//! Makes numbers of a raw row.

use super::ROW_BYTES;
use super::cells::{Cells, Row, RowFault, Separator, comment};
use super::heading::{PARAMETERS, RULES, mentions, mentions_with_rules, parameter, rule};
use super::marks::{Marks, may_be_grouped};
use super::rules::{self, RowRules};
use crate::checker::language::{Expr, Name};
use crate::syntax::error::quoted;
use crate::syntax::{encoding, number, numeral, side};

/// The names that λ may be given in terms of.
pub(super) const IN_LAMBDA: &[Name] = &[Name::P, Name::Q, Name::R, Name::L];

/// How a table is laid out.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(super) origin: RowOrigin,
    pub(super) separator: Separator,
    pub(super) header: Vec<String>,
    /// The header as it stands in the file. Tables that were joined end to end repeat it.
    pub(super) header_row: Vec<u8>,
    /// The columns of p, q and λ.
    pub(super) columns: [usize; 3],
    pub(super) mu: Option<usize>,
    /// The columns of α, β and the first player, if they are to be read.
    pub(super) rules: Option<[Option<usize>; 3]>,
    /// The cells that a row must have. Only columns of text come after, so a lost cell cannot shift
    /// a number in.
    pub(super) least: usize,
    /// The decimal marks of the parameters.
    pub(super) marks: Marks,
    /// The decimal marks that each column shows by itself.
    pub(super) column_marks: Vec<Marks>,
    pub(super) notes: Vec<String>,
}

/// Where the rows come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RowOrigin {
    File,
    Program,
}

/// The numbers of a row, as written: nothing has checked that they are defined or positive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowValues {
    /// Mentions no variable.
    pub p: Expr,
    /// Mentions no variable.
    pub q: Expr,
    /// May mention p, q, r, L and φ.
    pub lambda: Expr,
    /// `None` if there is no such column or its cell is empty or says `NA`.
    pub mu: Option<Expr>,
    /// `None` unless their columns are read.
    pub rules: Option<Box<RowRules>>,
}

/// Why a row has no numbers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("row {row}{}: {cause}", column.map(|name| format!(", column {name}")).unwrap_or_default())]
pub struct RowError {
    /// The line of the file, from 1.
    pub row: u64,
    /// Its name, such as `lambda`, if one cell is at fault.
    pub column: Option<&'static str>,
    /// What is wrong, on one line.
    pub cause: String,
}

impl Layout {
    pub(super) fn new(
        separator: Separator,
        header: Vec<String>,
        columns: [usize; 3],
        mu: Option<usize>,
    ) -> Self {
        Self {
            origin: RowOrigin::File,
            separator,
            header,
            header_row: Vec::new(),
            columns,
            mu,
            rules: None,
            least: 0,
            marks: Marks::Neither,
            column_marks: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// What was assumed in reading the table, which its author should be told.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// A warning on the columns `alpha`, `beta` and `first`, if it has any and they are not read.
    pub fn unread_rules(&self) -> Option<String> {
        if self.rules.is_some() { None } else { rules::unread(&self.header) }
    }

    /// The columns of p, q, λ and, if it has them, μ and the rules.
    pub fn read_columns(&self) -> impl Iterator<Item = usize> + use<> {
        self.columns
            .into_iter()
            .chain(self.mu)
            .chain(self.rules.unwrap_or_default().into_iter().flatten())
    }

    /// The names of the table's own columns. Without a header they are `p`, `q`, `lambda`,
    /// `column_4` and so on.
    pub fn header(&self) -> &[String] {
        &self.header
    }

    /// Reads a row. Whatever the result, `cells` then has one cell for each name of the header.
    /// If the row is good, its numerals there have decimal points.
    pub fn parse(&self, row: Row<'_>, cells: &mut Cells) -> Result<RowValues, RowError> {
        match self.origin {
            RowOrigin::File => cells.split(row.bytes, self.separator),
            RowOrigin::Program => cells.take_listed(row.bytes),
        }
        let fault = self.fault(row, cells);
        cells.resize(self.header.len());
        if let Some(cause) = fault {
            return Err(RowError { row: row.number, column: None, cause });
        }
        let [p, q, lambda] = self.columns;
        let mu = self.mu.filter(|&column| !is_absent(cells.get(column)));
        let read = |parameter: usize, column: usize, allowed| {
            let error =
                |cause| RowError { row: row.number, column: Some(PARAMETERS[parameter]), cause };
            self.value(cells, column, allowed).map_err(error)
        };
        let parameters = RowValues {
            p: read(0, p, &[])?,
            q: read(1, q, &[])?,
            lambda: read(2, lambda, IN_LAMBDA)?,
            mu: mu.map(|mu| read(3, mu, &[])).transpose()?,
            rules: self.rules.map(|columns| self.row_rules(columns, row, cells)).transpose()?,
        };
        if self.marks == Marks::Comma {
            let has_no_points = |column: &usize| {
                matches!(self.column_marks[*column], Marks::Neither | Marks::Comma)
            };
            (0..self.header.len()).filter(has_no_points).for_each(|column| cells.use_point(column));
        }
        let values =
            [&parameters.p, &parameters.q, &parameters.lambda].into_iter().chain(&parameters.mu);
        for (&column, value) in self.columns.iter().chain(&mu).zip(values) {
            show_as_read(cells, column, value);
        }
        Ok(parameters)
    }

    #[inline(never)]
    fn row_rules(
        &self,
        columns: [Option<usize>; 3],
        row: Row<'_>,
        cells: &mut Cells,
    ) -> Result<Box<RowRules>, RowError> {
        let error = |which: usize| {
            move |cause| RowError { row: row.number, column: Some(RULES[which]), cause }
        };
        let [alpha, beta, first] =
            columns.map(|column| column.filter(|&column| !is_absent(cells.get(column))));
        let growth =
            |column: Option<usize>| column.map(|column| self.value(cells, column, &[])).transpose();
        let side = |column| side(cells.get(column)).map_err(|why| format!("it {why}"));
        let rules = RowRules {
            alpha: growth(alpha).map_err(error(0))?,
            beta: growth(beta).map_err(error(1))?,
            first: first.map(side).transpose().map_err(error(2))?,
        };
        for (column, value) in
            [alpha.zip(rules.alpha.as_ref()), beta.zip(rules.beta.as_ref())].into_iter().flatten()
        {
            show_as_read(cells, column, value);
        }
        Ok(Box::new(rules))
    }

    fn fault(&self, row: Row<'_>, cells: &Cells) -> Option<String> {
        let (width, count) = (self.header.len(), cells.count());
        Some(match row.fault {
            Some(RowFault::TooLong) => {
                format!("the row is past the limit of {} MiB", ROW_BYTES >> 20)
            }
            Some(RowFault::OpenQuote) => "a quote is never closed".into(),
            Some(RowFault::OtherHeader(line)) => {
                format!(
                    "the header in row {line} orders the columns in another way: make its rows a \
                     table of their own"
                )
            }
            None if count < self.least => {
                format!("the table has {width} columns, but this row has only {count}")
            }
            None if count > width && cells.filled() > width => {
                let advice = match self.separator {
                    Separator::COMMA => {
                        ": a cell with a comma in it, such as a decimal comma, needs quotes"
                    }
                    Separator::SPACES => ": a cell with a space in it needs quotes",
                    _ => "",
                };
                format!(
                    "the table has {width} columns, but this row has {}{advice}",
                    cells.filled()
                )
            }
            None => return None,
        })
    }

    fn value(&self, cells: &Cells, column: usize, allowed: &[Name]) -> Result<Expr, String> {
        let cell = cells.get(column);
        let plain = match self.marks {
            Marks::Point => numeral::short(cell.as_bytes(), b'.'),
            Marks::Comma => numeral::short(cell.as_bytes(), b','),
            _ if self.origin == RowOrigin::File && may_be_grouped(cell, b'.') => None,
            _ => numeral::short(cell.as_bytes(), b'.'),
        };
        plain.map_or_else(
            || self.unusual_value(cells, column, allowed),
            |value| Ok(Expr::Number(value)),
        )
    }

    fn unusual_value(
        &self,
        cells: &Cells,
        column: usize,
        allowed: &[Name],
    ) -> Result<Expr, String> {
        // An apostrophe is how a spreadsheet keeps `1/2` from becoming a date.
        let cell = cells.get(column);
        let cell = cell.strip_prefix('\'').unwrap_or(cell).trim();
        if cell.is_empty() {
            return Err("the cell is empty".into());
        } else if self.origin == RowOrigin::File && is_date(cell) {
            return Err(format!(
                "{} looks like a date: if it is arithmetic, put it in parentheses",
                quoted(cell)
            ));
        } else if cell.starts_with(['#', '<']) {
            return Err(format!("{} is not a number", quoted(cell)));
        }
        let settled = match self.origin {
            RowOrigin::File => self.marks_in(cells, column, cell).settle(cell, self.separator)?,
            RowOrigin::Program => None,
        };
        number(settled.as_deref().unwrap_or(cell), allowed).map_err(|error| match quoted(cell) {
            whole if error.cause().starts_with(&whole) => error.cause().into(),
            whole => format!("in {whole}, {}", error.cause()),
        })
    }

    /// The decimal marks by which this cell of a row is read.
    fn marks_in(&self, cells: &Cells, column: usize, cell: &str) -> Marks {
        // The row speaks too, since the first decimal mark of a table can come after the sample.
        let marks = self
            .read_columns()
            .fold(self.marks, |marks, other| marks | Marks::of(cells.get(other)));
        // In a mixture, a mark is decimal if it is the only one that its column shows.
        match (marks, self.column_marks[column]) {
            (Marks::Both, Marks::Point) if may_be_grouped(cell, b'.') => Marks::Point,
            (Marks::Both, Marks::Comma) => Marks::Comma,
            _ => marks,
        }
    }

    /// Whether a row is blank, a comment, or the header again.
    pub(super) fn skips(&self, row: &[u8]) -> bool {
        let is_comment = || {
            let mut cells = Cells::default();
            cells.split(row, self.separator);
            // In a column of labels, `# 7` is a label.
            self.columns.contains(&0) || cells.count() < self.least
        };
        self.separator.is_blank(row)
            || row.strip_prefix("\u{feff}".as_bytes()).unwrap_or(row) == self.header_row
            || (matches!(comment(row), Some([] | [b' ' | b'\t', ..])) && is_comment())
    }

    /// If a row below the header is a header too, whether it has the parameters in the same order.
    pub(super) fn header_agrees(&self, row: &[u8]) -> Option<bool> {
        let text = comment(row).unwrap_or(row);
        // This spares nearly every row of data the rest.
        if text.first().is_none_or(u8::is_ascii_digit)
            || !text.iter().any(|byte| matches!(byte, b'q' | b'Q'))
        {
            return None;
        }
        // The rules are counted after the parameters, if they are read.
        let reads_rules = self.rules.is_some();
        let mentions = if reads_rules { mentions_with_rules } else { mentions };
        let rule = |cell: &str| rule(cell).filter(|_| reads_rules);
        let parameter =
            |cell: &str| parameter(cell).or(rule(cell).map(|which| PARAMETERS.len() + which));
        let order: Vec<_> = if comment(row).is_some() {
            // A comment need not keep to the table's separator or to the plain names. A long one is
            // prose.
            let text = encoding::narrow(text);
            let words = text.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty());
            if words.count() > self.header.len() + 1 { Vec::new() } else { mentions(&text) }
        } else {
            let mut cells = Cells::default();
            cells.split(text, self.separator);
            cells.iter().filter_map(parameter).collect()
        };
        if !(0..3).all(|which| order.contains(&which)) {
            return None;
        }
        Some(self.header.iter().filter_map(|name| parameter(name)).eq(order))
    }
}

/// Rewrites a numeral that has a comma.
#[inline]
fn show_as_read(cells: &mut Cells, column: usize, value: &Expr) {
    if matches!(value, Expr::Number(_)) && cells.get(column).bytes().any(|byte| byte == b',') {
        cells.replace(column, &value.to_string());
    }
}

/// Whether a cell is empty, or is what R, pandas, MATLAB, Julia, Mathematica or a database writes
/// for no value.
fn is_absent(cell: &str) -> bool {
    let words = ["", "NA", "<NA>", "N/A", "NaN", "None", "NULL", "missing", "nothing"];
    words.iter().any(|word| word.eq_ignore_ascii_case(cell)) || cell.starts_with("Missing[")
}

/// `2024-01-02` or `1/2/2024`: what a spreadsheet makes of `1/2`, and also valid arithmetic.
fn is_date(cell: &str) -> bool {
    ['-', '/'].into_iter().any(|between| {
        let is_field = |run: &str| {
            matches!(run.len(), 1 | 2 | 4) && run.bytes().all(|byte| byte.is_ascii_digit())
        };
        let padded = cell.split(between).any(|run| run.len() == 2 && run.starts_with('0'));
        cell.split(between).all(is_field)
            && matches!((cell.split(between).count(), padded), (3, _) | (2, true))
    })
}
