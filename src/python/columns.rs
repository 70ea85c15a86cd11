//! The answers of `batch`, by row as text, and by column as the arrays that pandas takes.

use std::num::NonZeroUsize;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyType};

use super::errors::bad_input;
use crate::commands::batch::cells::CellList;

/// So many significant digits come back unchanged from a double.
const SAFE_DIGITS: usize = f64::DIGITS as usize;

/// The cells that the command's CSV has.
#[pyclass(frozen, eq, module = "ineko._native")]
#[derive(PartialEq)]
pub struct AnsweredTable {
    /// The header, and then the rows.
    cells: CellList,
    width: usize,
}

impl AnsweredTable {
    pub fn of(cells: CellList, width: usize) -> Self {
        Self { cells, width }
    }

    fn line(&self, line: usize) -> Vec<&str> {
        (0..self.width).map(|column| self.cells.get(line * self.width + column)).collect()
    }

    fn cells_of(&self, column: usize) -> PyResult<impl Iterator<Item = &str> + Send> {
        if column >= self.width {
            return Err(PyIndexError::new_err("there is no such column"));
        }
        Ok((1..=self.__len__()).map(move |line| self.cells.get(line * self.width + column)))
    }
}

#[pymethods]
impl AnsweredTable {
    #[new]
    fn unpickle(py: Python, packed: &[u8]) -> PyResult<Self> {
        let (width, cells) = py
            .detach(|| serde_json::from_slice::<(NonZeroUsize, CellList)>(packed))
            .map_err(|_| bad_input("this is no result of this version of ineko"))?;
        Ok(Self { cells, width: width.get() })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Bound<'py, PyBytes>,)) {
        let packed = py.detach(|| serde_json::to_vec(&(self.width, &self.cells)));
        (py.get_type::<Self>(), (PyBytes::new(py, &packed.expect("cells are plain data")),))
    }

    fn __len__(&self) -> usize {
        self.cells.count() / self.width - 1
    }

    fn header(&self) -> Vec<&str> {
        self.line(0)
    }

    fn row(&self, index: usize) -> PyResult<Vec<&str>> {
        if index >= self.__len__() {
            return Err(PyIndexError::new_err("there is no such row"));
        }
        Ok(self.line(index + 1))
    }

    /// Its cells, with `None` for an empty one.
    fn texts(&self, column: usize) -> PyResult<Vec<Option<&str>>> {
        Ok(self.cells_of(column)?.map(|cell| Some(cell).filter(|cell| !cell.is_empty())).collect())
    }

    /// For each cell, its place among `words` as an `int8`, or −1.
    fn codes<'py>(
        &self,
        py: Python<'py>,
        column: usize,
        words: Vec<String>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let cells = self.cells_of(column)?;
        let code = |cell| words.iter().position(|word| word == cell).map_or(u8::MAX, |at| at as u8);
        Ok(PyByteArray::new(py, &py.detach(|| cells.map(code).collect::<Vec<_>>())))
    }

    /// For each cell of a column whose name ends in `_lo` or `_hi`, a `float64` that prints as such a
    /// bound. An empty one is NaN.
    fn bounds<'py>(&self, py: Python<'py>, column: usize) -> PyResult<Bound<'py, PyByteArray>> {
        let cells = self.cells_of(column)?;
        let outward = if self.cells.get(column).ends_with("_lo") { lower } else { f64::next_up };
        let bytes = |cell| bound(cell, outward).to_ne_bytes();
        Ok(PyByteArray::new(py, py.detach(|| cells.map(bytes).collect::<Vec<_>>()).as_flattened()))
    }
}

/// No bound of a table is negative.
fn lower(x: f64) -> f64 {
    x.next_down().max(0.0)
}

/// The double that prints as this numeral. If there may be none, then one that lies outside it, and
/// prints so too.
fn bound(numeral: &str, outward: fn(f64) -> f64) -> f64 {
    let Ok(nearest) = numeral.parse::<f64>() else { return f64::NAN };
    let digits = numeral.split('e').next().unwrap_or_default().trim_matches(['0', '.']);
    let count = digits.bytes().filter(u8::is_ascii_digit).count();
    let is_faithful = count == 0 || (count <= SAFE_DIGITS && nearest.is_normal());
    if is_faithful { nearest } else { outward(nearest) }
}
