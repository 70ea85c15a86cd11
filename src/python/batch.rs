//! `batch` on a file, a grid, or the columns of a table in memory.

use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList};

use super::columns::AnsweredTable;
use super::errors::{bad_input, exception};
use super::keywords::{Keywords, input};
use super::objects::status_word;
use super::waiting::finish;
use crate::commands::Error;
use crate::commands::batch::cells::CellList;
use crate::commands::batch::table::Listing;
use crate::commands::batch::{BatchCommand, Part, RowSource};
use crate::commands::files::Input;
use crate::commands::ordered::Flow;
use crate::limits::KEPT_TABLE_BYTES;
use crate::syntax::table::{Budgets, Layout};

/// Python is asked about Ctrl-C after so many cells.
const CELLS_BETWEEN_SIGNALS: usize = 1 << 12;

/// The table with its answers, how many columns it had before, and the status and the summary.
#[pyfunction]
pub fn batch(
    given: Keywords,
    watcher: Bound<PyAny>,
) -> PyResult<(AnsweredTable, usize, &'static str, String)> {
    let file = given.get("file")?.as_ref().map(input).transpose()?;
    let source = match given.get("as_cell")? {
        _ if file.is_some() => RowSource::Table,
        Some(as_cell) => RowSource::Listed(Box::new(GivenColumns::read(&given, &as_cell)?)),
        None => RowSource::Grid([given.text("p")?, given.text("q")?, given.text("lam")?]),
    };
    let command = BatchCommand {
        table: file.unwrap_or(Input::Bytes(Vec::new())),
        mu: given.text("mu")?,
        budgets: given.is_set("budgets")?,
        rules: given.rules()?,
        outputs: given.outputs()?,
        presentation: given.presentation()?,
        options: given.options()?,
        jobs: given.jobs()?,
    };
    let (table, result) = finish(given.py(), Some(&watcher), move |monitor| {
        let (mut cells, mut width) = (CellList::default(), None);
        let result = command.stream(source, monitor, Some(Part::Cells), |answers| {
            // The header comes first, and alone.
            width.get_or_insert(answers.cells.count());
            cells.extend(&answers.cells);
            require_room(cells.bytes()).map(|()| Flow::More)
        })?;
        Ok((AnsweredTable::of(cells, width.unwrap_or(1)), result))
    })?;
    Ok((table, result.columns.len(), status_word(result.status), result.to_string()))
}

/// The places of the columns that say which game a row is.
#[pyfunction]
pub fn columns_read(given: Keywords) -> PyResult<Vec<usize>> {
    let budgets = if given.is_set("budgets")? { Budgets::Read } else { Budgets::Copied };
    let layout = Layout::listed(given.texts("header")?, budgets).map_err(bad_input)?;
    Ok(layout.read_columns().collect())
}

fn require_room(bytes: usize) -> Result<(), Error> {
    if bytes > KEPT_TABLE_BYTES {
        return Err(Error::input(format!(
            "the table is past the limit of {} MiB in memory. Take it in parts, or use the \
             command `ineko batch`, which keeps no rows",
            KEPT_TABLE_BYTES >> 20
        )));
    }
    Ok(())
}

struct GivenColumns {
    header: Vec<String>,
    /// One with no cells stands for a column that nobody reads.
    columns: Vec<CellList>,
    rows: usize,
    next: usize,
}

impl GivenColumns {
    /// `as_cell` gives the text of any value. That of the usual ones is written here, which is
    /// several times faster.
    fn read(given: &Keywords, as_cell: &Bound<PyAny>) -> PyResult<Self> {
        let column = |values: &Bound<PyAny>| {
            let mut cells = CellList::default();
            for (index, value) in values.cast::<PyList>()?.iter().enumerate() {
                if index % CELLS_BETWEEN_SIGNALS == 0 {
                    given.py().check_signals()?;
                }
                if let Ok(float) = value.cast_exact::<PyFloat>()
                    && float.value().is_finite()
                {
                    // Where two shortest decimals are equally near, Ryū takes the one that Python
                    // prints. `Display` does not.
                    cells.push(ryu::Buffer::new().format_finite(float.value()));
                } else if value.is_exact_instance_of::<PyInt>()
                    && let Ok(whole) = value.extract::<i64>()
                {
                    cells.push(itoa::Buffer::new().format(whole));
                } else {
                    cells.push(&as_cell.call1((value,))?.str()?.to_string_lossy());
                }
                require_room(cells.bytes()).map_err(exception)?;
            }
            Ok(cells)
        };
        let columns = given.each("columns", column)?;
        let rows = columns.iter().map(CellList::count).max().unwrap_or(0);
        Ok(Self { header: given.texts("header")?, columns, rows, next: 0 })
    }
}

impl Listing for GivenColumns {
    fn header(&self) -> Vec<String> {
        self.header.clone()
    }

    fn length(&self) -> Option<u64> {
        Some(self.rows as u64)
    }

    fn next_row(&mut self, take: &mut dyn FnMut(&str)) -> bool {
        if self.next == self.rows {
            return false;
        }
        for column in &self.columns {
            take(if self.next < column.count() { column.get(self.next) } else { "" });
        }
        self.next += 1;
        true
    }
}
