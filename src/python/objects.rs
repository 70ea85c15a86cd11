//! Makes objects of the package's classes.

use std::cell::RefCell;
use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use super::integers::integer;
use crate::commands::Status;
use crate::commands::values::{DecimalBracket, GameEnd, LastTurn, Number};

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// A dict of keywords, from `name: value`.
macro_rules! fields {
    ($make:expr $(, $name:ident: $value:expr)* $(,)?) => {{
        let fields = pyo3::types::PyDict::new($make.py());
        $(fields.set_item(pyo3::intern!($make.py(), stringify!($name)), $value)?;)*
        fields
    }};
}
pub(super) use fields;

pub fn status_word(status: Status) -> &'static str {
    match status {
        Status::Decided => "decided",
        Status::Undecided => "undecided",
        Status::Refuted => "refuted",
        Status::BadInput => "bad input",
    }
}

pub struct Maker<'py> {
    package: Bound<'py, PyModule>,
    decimal: Bound<'py, PyAny>,
    /// The boxes of a map have most of their sides in common.
    brackets: RefCell<HashMap<DecimalBracket, Bound<'py, PyAny>>>,
}

impl<'py> Maker<'py> {
    pub fn new(py: Python<'py>) -> PyResult<Self> {
        let decimal = py.import("decimal")?.getattr("Decimal")?;
        Ok(Self { package: py.import("ineko")?, decimal, brackets: RefCell::default() })
    }

    pub fn py(&self) -> Python<'py> {
        self.package.py()
    }

    pub fn object(&self, class: &str, fields: &Bound<'py, PyDict>) -> Object<'py> {
        self.package.getattr(class)?.call((), Some(fields))
    }

    /// A tuple of what `make` gives for each item.
    pub fn each<T>(&self, items: &[T], make: impl Fn(&T) -> Object<'py>) -> Object<'py> {
        let objects = items.iter().map(make).collect::<PyResult<Vec<_>>>()?;
        Ok(PyTuple::new(self.py(), objects)?.into_any())
    }

    pub fn texts(&self, texts: impl IntoIterator<Item: AsRef<str>>) -> Object<'py> {
        let texts: Vec<_> = texts.into_iter().collect();
        Ok(PyTuple::new(self.py(), texts.iter().map(AsRef::as_ref))?.into_any())
    }

    /// A dict of the exact value of each variable.
    pub fn point(&self, values: &[(String, String)]) -> Object<'py> {
        Ok(values.iter().cloned().into_py_dict(self.py())?.into_any())
    }

    pub fn number(&self, number: &Number) -> Object<'py> {
        self.decimal.call1((number.to_string(),))
    }

    pub fn bracket(&self, bracket: &DecimalBracket) -> Object<'py> {
        if let Some(known) = self.brackets.borrow().get(bracket) {
            return Ok(known.clone());
        }
        let ends = fields!(self, lo: self.number(&bracket.lo)?, hi: self.number(&bracket.hi)?);
        let made = self.object("Bracket", &ends)?;
        self.brackets.borrow_mut().insert(bracket.clone(), made.clone());
        Ok(made)
    }

    pub fn brackets(&self, brackets: &[DecimalBracket]) -> Object<'py> {
        self.each(brackets, |bracket| self.bracket(bracket))
    }

    pub fn last_turn(&self, turn: &LastTurn) -> PyResult<Option<Bound<'py, PyAny>>> {
        let [lo, hi] = match turn {
            LastTurn::NoWinner | LastTurn::Undecided => return Ok(None),
            LastTurn::Exactly(turn) => [turn, turn],
            LastTurn::Between(turns) => [&turns.lo, &turns.hi],
        };
        let whole = |turn: &Number| integer(self.py(), &turn.to_string());
        self.object("Turns", &fields!(self, lo: whole(lo)?, hi: whole(hi)?)).map(Some)
    }

    pub fn ending(&self, end: &GameEnd) -> Object<'py> {
        let (outcome, ends_at) = (end.outcome.as_str(), self.last_turn(&end.ends_at)?);
        self.object("Ending", &fields!(self, outcome: outcome, ends_at: ends_at))
    }
}
