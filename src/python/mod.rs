//! `ineko._native`, on which the Python package in `python/ineko` stands.
//!
//! Each function turns its keywords into a query of `commands`, and the result into the package's
//! classes. The package has the signatures, and turns numbers into text.

mod batch;
mod check;
mod columns;
mod errors;
mod integers;
mod keywords;
mod objects;
mod queries;
mod record;
mod results;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::python::batch::{batch, columns_read};
    #[pymodule_export]
    use crate::python::check::check;
    #[pymodule_export]
    use crate::python::columns::AnsweredTable;
    #[pymodule_export]
    use crate::python::integers::{integer, numeral};
    #[pymodule_export]
    use crate::python::queries::{
        audit, boundary, certify, evaluate, map, orbit, play, prove, solve,
    };
    #[pymodule_export]
    use crate::python::record::CertifiedAnswer;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The command line, which gives its exit status.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| crate::cli::exit_status(arguments))
    }
}
