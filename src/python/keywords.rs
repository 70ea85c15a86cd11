//! The arguments of one call, as the package passes them: a dict of texts and whole numbers.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyString};

use super::errors::bad_input;
use crate::commands::files::Input;
use crate::commands::reading::{GameText, RulesText};
use crate::commands::saving::Presentation;
use crate::commands::{Options, threads};
use crate::limits;
use crate::report::document::PanelChoice;

#[derive(FromPyObject)]
pub struct Keywords<'py>(Bound<'py, PyAny>);

impl<'py> Keywords<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    /// Its value, unless that is `None` or the function has no such keyword.
    pub fn get(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let value = self.0.call_method1("get", (name,))?;
        Ok((!value.is_none()).then_some(value))
    }

    pub fn optional_text(&self, name: &str) -> PyResult<Option<String>> {
        self.get(name)?.map(|value| text(name, &value)).transpose()
    }

    pub fn text(&self, name: &str) -> PyResult<String> {
        self.optional_text(name)?.ok_or_else(|| bad_input(format!("{name} must not be None")))
    }

    pub fn texts(&self, name: &str) -> PyResult<Vec<String>> {
        self.each(name, |value| text(name, value))
    }

    /// What `read` makes of each entry of a list.
    pub fn each<T>(
        &self,
        name: &str,
        read: impl Fn(&Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Vec<T>> {
        let Some(list) = self.get(name)? else { return Ok(Vec::new()) };
        list.try_iter()?.map(|value| read(&value?)).collect()
    }

    pub fn is_set(&self, name: &str) -> PyResult<bool> {
        self.get(name)?.map_or(Ok(false), |value| value.is_truthy())
    }

    pub fn whole<T: Into<u64> + TryFrom<u64>>(
        &self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> PyResult<Option<T>> {
        let Some(value) = self.get(name)? else { return Ok(None) };
        let (least, most) = range.into_inner();
        let (least, most) = (least.into(), most.into());
        let number = value.extract::<u64>().ok().filter(|_| !value.is_instance_of::<PyBool>());
        match number.filter(|number| (least..=most).contains(number)).map(T::try_from) {
            Some(Ok(number)) => Ok(Some(number)),
            _ => Err(bad_input(format!("{name} must be a whole number from {least} to {most}"))),
        }
    }

    pub fn game(&self) -> PyResult<GameText> {
        let (p, q, lambda) = (self.text("p")?, self.text("q")?, self.text("lam")?);
        Ok(GameText { p, q, lambda, mu: self.text("mu")?, rules: self.rules()? })
    }

    pub fn rules(&self) -> PyResult<RulesText> {
        Ok(RulesText::new(&self.text("alpha")?, &self.text("beta")?, &self.text("first")?))
    }

    pub fn options(&self) -> PyResult<Options> {
        let usual = Options::default();
        Ok(Options {
            digits: self.whole("digits", 1..=limits::DIGITS)?.unwrap_or(usual.digits),
            max_bits: self.whole("max_bits", limits::LEAST_BITS..=limits::BITS)?,
            max_turns: self.whole("max_turns", 0..=limits::TURNS)?.unwrap_or(usual.max_turns),
        })
    }

    pub fn jobs(&self) -> PyResult<Option<u16>> {
        self.whole("jobs", 1..=threads::MOST_JOBS)
    }

    pub fn presentation(&self) -> PyResult<Presentation> {
        let panel = match self.optional_text("panel")?.as_deref() {
            None => None,
            Some("optimal") => Some(PanelChoice::Optimal),
            Some("greedy") => Some(PanelChoice::Greedy),
            Some(_) => return Err(bad_input("panel must be \"optimal\" or \"greedy\"")),
        };
        Ok(Presentation {
            name: self.optional_text("name")?,
            bare: self.is_set("bare")?,
            panel,
            fragment: self.is_set("fragment")?,
            caption: self.optional_text("caption")?,
            label: self.optional_text("label")?,
            environment: self.optional_text("environment")?,
            no_proof: self.is_set("no_proof")?,
            only: self.optional_text("only")?,
            command: None,
        })
    }

    pub fn outputs(&self) -> PyResult<Vec<PathBuf>> {
        self.each("output", path)
    }
}

fn text(name: &str, value: &Bound<PyAny>) -> PyResult<String> {
    let wanted = if value.is_instance_of::<PyString>() { "valid Unicode" } else { "a str" };
    value.extract().map_err(|_| bad_input(format!("{name} must be {wanted}")))
}

pub fn path(value: &Bound<PyAny>) -> PyResult<PathBuf> {
    value.extract().map_err(|_| bad_input("a path must be a str or a pathlib.Path"))
}

/// What a file holds, as bytes, or else its path.
pub fn input(value: &Bound<PyAny>) -> PyResult<Input> {
    match value.cast::<PyBytes>() {
        Ok(bytes) => Ok(Input::Bytes(bytes.as_bytes().into())),
        Err(_) => path(value).map(Input::File),
    }
}
