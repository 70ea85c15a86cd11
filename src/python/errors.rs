//! The package's exceptions.

use pyo3::PyErr;
use pyo3::exceptions::PyKeyboardInterrupt;

use crate::commands::Error;

pyo3::import_exception!(ineko._errors, InputError);
pyo3::import_exception!(ineko._errors, InvalidCertificate);

pub fn bad_input(message: impl Into<String>) -> PyErr {
    InputError::new_err(message.into())
}

/// A query that stays undecided is a result. So here it is a certificate that does, and that is not
/// accepted.
pub fn exception(error: Error) -> PyErr {
    match error {
        Error::BadInput(message) => bad_input(message),
        Error::Invalid(message) | Error::Undecided(message) => InvalidCertificate::new_err(message),
        Error::Cancelled => PyKeyboardInterrupt::new_err(()),
    }
}
