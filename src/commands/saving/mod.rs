//! `-o`: the forms in which results are saved.
//!
//! The paths are checked before any work is done, and every form is written in full before any
//! file is replaced.

mod bundle;
mod form;
mod fragment;
pub mod json;
mod presentation;

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub use self::form::Form;
pub use self::fragment::fragment;
pub use self::presentation::{NEEDS_TEX, Presentation};
use super::files::{Pending, place, same_file, shown};
use super::{Error, Monitor, coq};
use crate::certified::Certified;
use crate::checker::format::Content;
use crate::checker::format::general::Rules;
use crate::report::claim::Caveats;
use crate::report::document::{self, Report};
use crate::report::{self, sheet};

/// Which paths a command can save to.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Offer {
    /// What is saved, for messages.
    what: Cow<'static, str>,
    /// The forms that it cannot take.
    lacking: Cow<'static, [Form]>,
    /// The files that it was read from, which must not be overwritten.
    #[serde(skip)]
    inputs: Vec<PathBuf>,
}

impl Offer {
    /// Every form.
    pub fn new(what: &'static str) -> Self {
        Self { what: what.into(), lacking: Cow::Borrowed(&[]), inputs: Vec::new() }
    }

    pub fn without(self, lacking: &'static [Form]) -> Self {
        Self { lacking: lacking.into(), ..self }
    }

    pub fn sparing<'a>(self, inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        Self { inputs: inputs.into_iter().map(Path::to_owned).collect(), ..self }
    }

    /// The paths with their forms, once it is seen that each can be written.
    pub fn targets(self, paths: &[PathBuf]) -> Result<Targets, Error> {
        let target = |path: &PathBuf| Ok((path.clone(), self.inspect(path)?));
        let paths = paths.iter().map(target).collect::<Result<Vec<_>, Error>>()?;
        refuse_overlaps(&paths)?;
        Ok(Targets { offer: self, paths, presentation: Presentation::default() })
    }

    /// No paths, for a result that may be saved later.
    pub fn no_targets(self) -> Targets {
        Targets { offer: self, paths: Vec::new(), presentation: Presentation::default() }
    }

    fn inspect(&self, path: &Path) -> Result<Form, Error> {
        let name = path.to_string_lossy().to_lowercase();
        let Some(&form) = Form::ALL.iter().find(|form| name.ends_with(form.as_str())) else {
            let why = format!("its ending names no form. End the path in {}", self.endings());
            return Err(refused(path, &why));
        };
        if form.is_among(&self.lacking) {
            let why = format!("{} has no such form. End the path in {}", self.what, self.endings());
            return Err(refused(path, &why));
        }
        if self.inputs.iter().any(|input| same_file(input, path)) {
            return Err(refused(path, "that would overwrite the input"));
        }
        match form {
            Form::Bundle => bundle::inspect(path, &self.inputs)?,
            _ => drop(Pending::new(path)?),
        }
        Ok(form)
    }

    fn endings(&self) -> String {
        let offered = Form::ALL.iter().filter(|form| !form.is_among(&self.lacking));
        let endings: Vec<_> = offered.map(|form| form.as_str()).collect();
        endings.join(", ").replace(", /", ", or / for a bundle")
    }
}

/// Fails if one path would be written over what another gets. To name one target twice is harmless.
fn refuse_overlaps(paths: &[(PathBuf, Form)]) -> Result<(), Error> {
    let mut owners = HashMap::new();
    for (path, form) in paths {
        let root = place(path);
        let mut needed = vec![root.clone()];
        if *form == Form::Bundle {
            needed.extend(bundle::file_names().map(|name| root.join(name)));
        }
        let target = (root, *form);
        for needed in needed {
            let (owner, its_path) = owners.entry(needed).or_insert((target.clone(), path));
            if *owner != target {
                let why = format!("it would overwrite what is saved to {}", shown(its_path));
                return Err(refused(path, &why));
            }
        }
    }
    Ok(())
}

fn refused(path: &Path, why: &str) -> Error {
    Error::input(format!("cannot write {}: {why}", shown(path)))
}

/// Where results will be saved.
#[derive(Clone)]
pub struct Targets {
    offer: Offer,
    pub paths: Vec<(PathBuf, Form)>,
    pub presentation: Presentation,
}

impl Targets {
    pub fn offer(&self) -> &Offer {
        &self.offer
    }

    pub fn presented(self, presentation: &Presentation) -> Result<Self, Error> {
        presentation.validate(self.paths.iter().map(|(path, _)| path))?;
        Ok(Self { presentation: presentation.clone(), ..self })
    }

    /// `caveats` has those of the first results. The rest have none.
    pub fn save(
        &self,
        results: &[Certified],
        reports: &[Report],
        caveats: &[Vec<Caveats>],
        monitor: &Monitor,
    ) -> Result<(), Error> {
        let presented = reports.iter().map(|report| self.presentation.applied_to(report));
        let reports = &presented.collect::<Result<Vec<_>, _>>()?;
        let mut pending = Vec::new();
        let mut bundles = Vec::new();
        for (path, form) in &self.paths {
            let bytes = match form {
                Form::Json => one_certificate(results),
                Form::Jsonl => Ok(json::lines(results).into()),
                Form::Csv => table(results, caveats),
                Form::Html => Ok(document::html(reports).into()),
                Form::Tex if self.presentation.fragment => {
                    let source = fragment(results, reports, &self.presentation);
                    Ok(source.map_err(|why| refused(path, &why))?.into())
                }
                Form::Tex => Ok(document::latex(reports).into()),
                Form::Coq => Ok(coq::source(results, monitor).into()),
                Form::Bundle => {
                    bundles.push(path);
                    continue;
                }
                picture => form::picture(*picture, reports),
            };
            pending.push(Pending::with(path, &bytes.map_err(|why| refused(path, why))?)?);
        }
        monitor.go_on()?;
        for path in bundles {
            bundle::write(path, results, reports, monitor)?;
        }
        pending.into_iter().try_for_each(Pending::commit)
    }
}

fn one_certificate(results: &[Certified]) -> Result<Vec<u8>, &'static str> {
    let [certified] = results else {
        return Err("a .json file holds one certificate. Use .jsonl for several");
    };
    Ok(json::readable(certified).into())
}

fn table(results: &[Certified], caveats: &[Vec<Caveats>]) -> Result<Vec<u8>, &'static str> {
    let mut sheets = Vec::new();
    for (index, result) in results.iter().enumerate() {
        sheets.push(report::sheet(result, caveats.get(index).map_or(&[], Vec::as_slice)));
    }
    // Among general games, an original one gets the columns of their rules too.
    let is_general = |result: &Certified| {
        matches!(
            result.certificate().content,
            Content::GeneralPoint(_) | Content::GeneralBoundary(_)
        )
    };
    if results.iter().any(is_general) {
        sheets = sheets.into_iter().map(|sheet| sheet.with_rules(&Rules::original())).collect();
    }
    let is_region = |result: &Certified| matches!(result.certificate().content, Content::Region(_));
    sheet::csv(&sheets).ok_or(match results.iter().all(is_region) {
        true => "one table cannot hold regions in different variables",
        false => "one table cannot hold certificates of different kinds",
    })
}
