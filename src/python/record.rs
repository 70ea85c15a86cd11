//! What a result keeps, so that it can be shown, saved and pickled.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};

use super::keywords::{Keywords, path};
use super::waiting::finish;
use crate::commands::reply::{Dossier, plain_text};
use crate::report::document::{html_element, svg};

/// Certificates that have been judged, and all that is said about them.
#[pyclass(frozen, module = "ineko._native")]
pub struct CertifiedAnswer(Arc<Dossier>);

impl CertifiedAnswer {
    pub fn of(dossier: Dossier) -> Self {
        Self(dossier.into())
    }

    fn read<T: Send + 'static>(&self, py: Python, part: fn(&Dossier) -> T) -> PyResult<T> {
        let dossier = self.0.clone();
        finish(py, None, move |_| Ok(part(&dossier)))
    }
}

#[pymethods]
impl CertifiedAnswer {
    #[new]
    fn unpickle(py: Python, packed: &[u8]) -> PyResult<Self> {
        let packed = packed.to_vec();
        finish(py, None, move |_| Dossier::unpacked(&packed)).map(Self::of)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyBytes>,))> {
        Ok((py.get_type::<Self>(), (PyBytes::new(py, &self.read(py, Dossier::packed)?),)))
    }

    fn is_table(&self) -> bool {
        self.0.is_table()
    }

    fn json(&self, py: Python) -> PyResult<String> {
        self.read(py, Dossier::json)
    }

    fn text(&self, py: Python) -> PyResult<String> {
        self.read(py, |dossier| plain_text(&dossier.report()))
    }

    fn html(&self, py: Python) -> PyResult<String> {
        self.read(py, |dossier| html_element(&dossier.report()))
    }

    fn svg(&self, py: Python) -> PyResult<Option<String>> {
        self.read(py, |dossier| svg(&dossier.report()))
    }

    fn save(&self, to: Bound<PyAny>, wishes: Keywords, watcher: Bound<PyAny>) -> PyResult<()> {
        let (dossier, to, wishes) = (self.0.clone(), path(&to)?, wishes.presentation()?);
        finish(watcher.py(), Some(&watcher), move |monitor| dossier.save_as(&to, &wishes, monitor))
    }
}
