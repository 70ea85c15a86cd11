//! Long whole numbers to and from decimal. Python takes quadratic time for that, during which it is
//! deaf to Ctrl-C, but it reads and writes hexadecimal at once.

use pyo3::prelude::*;
use pyo3::types::PyInt;
use rug::Integer;

use super::errors::bad_input;
use crate::checker::language::Decimal;
use crate::limits::NUMERAL_DIGITS;

/// The decimal digits of an int, unless they are far past the limit.
#[pyfunction]
pub fn numeral(whole: Bound<PyInt>) -> PyResult<String> {
    let hex = whole.call_method1("__format__", ("x",))?.extract::<String>()?;
    if hex.len() > NUMERAL_DIGITS {
        return Err(bad_input(format!("an int is past the limit of {NUMERAL_DIGITS} digits")));
    }
    let number = Integer::from_str_radix(&hex, 16).map_err(|why| bad_input(why.to_string()))?;
    Ok(whole.py().detach(|| number.to_string()))
}

/// The int that a last turn's numeral stands for. It may have an exponent.
#[pyfunction]
pub fn integer<'py>(py: Python<'py>, numeral: &str) -> PyResult<Bound<'py, PyAny>> {
    let hex = py.detach(|| {
        let number = numeral.parse::<Decimal>().ok()?;
        let scale = Integer::from(Integer::u_pow_u(10, number.exponent().try_into().ok()?));
        Some((number.digits() * scale).to_string_radix(16))
    });
    py.get_type::<PyInt>().call1((hex.ok_or_else(|| bad_input("that is no whole number"))?, 16))
}
