//! `--json` and `-o`: the forms that a result can take.

use std::path::{Path, PathBuf};

use clap::Args;

use super::files::{Pending, shown};
use super::{Fault, bundle, coq, terminal};
use crate::exact::spelled;
use crate::kernel::{Failure, Verified};
use crate::report::document::{self, Report};
use crate::report::{self, refusal, sheet};

spelled! {
    /// What a path asks for, by its ending.
    Form { Json = ".json", Jsonl = ".jsonl", Csv = ".csv", Svg = ".svg", Html = ".html", Tex = ".tex", Coq = ".v", Bundle = "/" }
}

#[derive(Args)]
pub struct Output {
    /// Print the certificate in place of the text
    #[arg(long)]
    pub json: bool,
    /// Also save the result: .json, .jsonl, .csv, .svg, .html, .tex, .v, or FOLDER/ for a reviewer's bundle. May be repeated
    #[arg(short = 'o', long = "output", value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Output {
    /// Checks the paths before any work is done. `lacking` are the forms that `what` cannot take.
    pub fn plan(&self, what: &str, lacking: &[Form], inputs: &[PathBuf]) -> Result<Plan, Fault> {
        let offered: Vec<_> =
            Form::ALL.iter().filter(|form| !lacking.contains(form)).map(|form| form.as_str()).collect();
        let offered = offered.join(", ").replace(", /", ", or / for a bundle");
        let target = |path: &PathBuf| {
            let name = path.to_string_lossy().to_lowercase();
            let refuse = |why: String| Err(Fault::input(format!("cannot write {}: {why}", shown(path))));
            let form = match Form::ALL.iter().find(|form| name.ends_with(form.as_str())) {
                Some(form) if lacking.contains(form) => {
                    return refuse(format!("{what} has no such form. End the path in {offered}"));
                }
                Some(form) => *form,
                None => return refuse(format!("its ending names no form. End the path in {offered}")),
            };
            if inputs.iter().any(|input| same_file(input, path)) {
                return refuse("that would overwrite the input".into());
            }
            match form {
                Form::Bundle => bundle::inspect(path, inputs)?,
                _ => drop(Pending::new(path)?),
            }
            Ok((path.clone(), form))
        };
        Ok(Plan { json: self.json, targets: self.paths.iter().map(target).collect::<Result<_, _>>()? })
    }
}

pub fn same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Where the results will go.
pub struct Plan {
    json: bool,
    pub targets: Vec<(PathBuf, Form)>,
}

impl Plan {
    /// Saves and prints one result.
    pub fn deliver(&self, verified: &Verified, report: Report) -> Result<(), Fault> {
        let (results, reports) = (std::slice::from_ref(verified), [report]);
        self.save(results, &reports)?;
        terminal::print(if self.json { json(verified) } else { terminal::render(&reports[0]) })
    }

    /// The same, with the reasons for what is undecided. With `--json` they go to standard error.
    pub fn deliver_answer(&self, verified: &Verified, open: &[Failure]) -> Result<(), Fault> {
        let mut report = report::of(verified);
        let mut reasons: Vec<_> = open.iter().map(|failure| refusal::failure(failure, verified.effort())).collect();
        reasons.dedup();
        for reason in reasons {
            if self.json {
                terminal::warn(format_args!("undecided: {reason}"));
            }
            report.notice("Undecided", reason);
        }
        self.deliver(verified, report)
    }

    /// Saves and prints several results under one report.
    pub fn deliver_all(&self, results: &[Verified], report: Report) -> Result<(), Fault> {
        let reports = [report];
        self.save(results, &reports)?;
        terminal::print(if self.json { json_lines(results) } else { terminal::render(&reports[0]) })
    }

    /// Writes every form in full before any file is replaced.
    pub fn save(&self, results: &[Verified], reports: &[Report]) -> Result<(), Fault> {
        let mut pending = Vec::new();
        for (path, form) in self.targets.iter().filter(|target| target.1 != Form::Bundle) {
            let refuse = |why| Fault::input(format!("cannot write {}: {why}", shown(path)));
            let bytes: Vec<u8> = match (form, results, reports) {
                (Form::Json, [verified], _) => json(verified).into(),
                (Form::Json, ..) => return Err(refuse("a .json file holds one certificate. Use .jsonl for several")),
                (Form::Csv, ..) => {
                    let sheets: Vec<_> = results.iter().map(report::sheet).collect();
                    sheet::csv(&sheets)
                        .ok_or_else(|| refuse("one table cannot hold certificates of different kinds"))?
                }
                (Form::Svg, _, [report]) => {
                    document::svg(report).ok_or_else(|| refuse("this result has no picture"))?.into()
                }
                (Form::Svg, ..) => return Err(refuse("a picture shows one result. Use .html for several")),
                (Form::Html, ..) => document::html(reports).into(),
                (Form::Tex, ..) => document::latex(reports).into(),
                (Form::Coq, ..) => coq::source(results).into(),
                (Form::Jsonl | Form::Bundle, ..) => json_lines(results).into(),
            };
            pending.push(Pending::with(path, &bytes)?);
        }
        let mut bundles = self.targets.iter().filter(|target| target.1 == Form::Bundle);
        bundles.try_for_each(|(path, _)| bundle::write(path, results, reports))?;
        pending.into_iter().try_for_each(Pending::commit)
    }
}

/// A certificate on one line.
pub fn json_line(verified: &Verified) -> String {
    serde_json::to_string(verified.certificate()).expect("a certificate is plain data") + "\n"
}

pub fn json_lines(results: &[Verified]) -> String {
    results.iter().map(json_line).collect()
}

/// A certificate, indented if it is short enough for a person to read.
pub fn json(verified: &Verified) -> String {
    match json_line(verified) {
        line if line.len() > 10_000 => line,
        _ => serde_json::to_string_pretty(verified.certificate()).expect("a certificate is plain data") + "\n",
    }
}
