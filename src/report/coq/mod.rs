//! Certificates as Coq theorems about the game.
//!
//! A map or a region becomes one theorem, and of any other kind each obligation does. What cannot
//! is listed as not covered. Nothing here needs trust: a reviewer reads the statement, and Coq
//! checks the rest. Of users' text, only the letters and digits of a result's name reach Coq.

mod data;
mod evidence;
mod files;
mod general;
mod library;
mod props;
mod rows;
mod statement;
mod steps;
mod terms;
mod window;

use std::collections::HashMap;
use std::fmt;

use evidence::ProofScript;
pub use library::LIBRARY;
#[cfg(test)]
pub use library::tables;
use rows::{CitedRow, Claims};
use statement::Sequent;
use terms::Gap;
use window::{BoxTable, WindowSurvey, WindowTheorem};

use super::claim::argument::is_absurd;
use super::names::{self, Title};
use super::{claim, tally};
use crate::certified::Certified;
use crate::checker::format::claim::Verdict;
use crate::checker::format::{Certificate, Content, Group, Obligation, Proof, Value};
use crate::checker::language::Statement;
use crate::limits;

/// The most characters of a result's name that go into that of a theorem.
const STEM: usize = 40;

/// A Coq file. `Display` gives its text.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// The results of the certificates, in order.
    pub results: Vec<Translated>,
    /// How many theorems have had each name.
    names: HashMap<String, usize>,
    has_window: bool,
}

/// One result in Coq. Coq covers it if it has no gap, and proves each of its theorems.
#[derive(Clone, Debug)]
pub struct Translated {
    pub title: Title,
    pub verdict: Verdict,
    /// Whether it is a claim whose proof shows that nothing meets its hypotheses.
    pub is_vacuous: bool,
    pub theorems: Vec<CoqTheorem>,
    /// What the result asserts and the file does not.
    pub gaps: Vec<Uncovered>,
    /// The lists of boxes that its theorem names.
    tables: Vec<BoxTable>,
    /// What tells the names of its theorems from those of other results.
    stem: Option<String>,
}

/// A result, or a part of one, in Coq.
#[derive(Clone, Debug)]
pub struct CoqTheorem {
    pub name: String,
    /// The part of the result in words, unless it is all of it.
    part: Option<String>,
    /// The proposition, on indented lines.
    statement: String,
    proof: ProofScript,
}

/// A part of a result that has no theorem. It displays as the part and the reason, which may hold
/// users' text.
#[derive(Clone, Debug)]
pub struct Uncovered {
    /// In words, unless it is all of the result.
    part: Option<String>,
    reason: String,
    /// What the Coq file calls it: the obligation's label, after the result's stem.
    label: String,
}

impl fmt::Display for Uncovered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.part.iter().try_for_each(|part| write!(f, "{part}: "))?;
        f.write_str(&self.reason)
    }
}

impl Translated {
    /// Whether its theorem names lists of boxes.
    pub fn has_boxes(&self) -> bool {
        !self.tables.is_empty()
    }

    fn leave_out(&mut self, label: &str, part: Option<String>, reason: Gap) {
        // Several obligations may be one part.
        if !self.gaps.iter().any(|gap| gap.part == part && gap.reason == reason) {
            let stem = self.stem.iter().map(|stem| format!("{stem}, "));
            let label = stem.chain([label.into()]).collect();
            self.gaps.push(Uncovered { part, reason, label });
        }
    }
}

/// The letters and digits of a text, with `_` between the runs.
fn identifier_in(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

/// What tells the theorems of each result from those of the others: its name, and its number if
/// the name does not do that. A result that is alone needs neither.
fn stems(titles: &[Title]) -> Vec<Option<String>> {
    let name = |title: &Title| {
        let name = title.label.as_deref().map(identifier_in).filter(|name| !name.is_empty())?;
        Some(format!("{name:.STEM$}"))
    };
    let mut counts = HashMap::new();
    for title in titles {
        *counts.entry(name(title)).or_insert(0) += 1;
    }
    let stem = |(title, number): (&Title, usize)| match name(title) {
        name @ Some(_) if counts[&name] == 1 => name,
        Some(name) => Some(format!("{name}_result_{number}")),
        None => (titles.len() > 1).then(|| format!("result_{number}")),
    };
    titles.iter().zip(1..).map(stem).collect()
}

/// The results of a certificate, with no theorems yet. Each takes the next of the stems.
fn blank_results(
    certified: &Certified,
    stems: &mut impl Iterator<Item = Option<String>>,
) -> Vec<Translated> {
    let certificate = certified.certificate();
    let proofs = claim::proofs(certificate);
    let blank = |(index, (title, verdict)): (usize, (Title, Verdict))| Translated {
        title,
        verdict,
        is_vacuous: proofs.get(index).copied().flatten().is_some_and(is_absurd),
        theorems: Vec::new(),
        gaps: Vec::new(),
        tables: Vec::new(),
        stem: stems.next().flatten(),
    };
    let titles = names::titles(certificate).into_iter();
    titles.zip(tally::verdicts(certified)).enumerate().map(blank).collect()
}

impl Script {
    /// The theorems of these certificates.
    pub fn new<'a>(certificates: impl IntoIterator<Item = &'a Certified>) -> Self {
        let certificates: Vec<_> = certificates.into_iter().collect();
        let titles = certificates.iter().flat_map(|each| names::titles(each.certificate()));
        let mut stems = stems(&titles.collect::<Vec<_>>()).into_iter();
        let mut script = Self::default();
        for certified in certificates {
            let mut results = blank_results(certified, &mut stems);
            match WindowSurvey::of(certified.certificate()) {
                Some(window) => script.add_window(&window, &mut results[0]),
                None => script.add_obligations(certified.certificate(), &mut results),
            }
            script.results.append(&mut results);
        }
        script
    }

    /// The files of the library that say what the theorems mean.
    pub fn definitions(&self) -> Vec<&'static str> {
        let mut names = vec!["Rules.v", "Language.v"];
        if self.is_general() {
            names.extend(["GeneralRules.v", "GeneralLanguage.v"]);
        }
        names.extend(self.has_boxes().then_some("Windows.v"));
        names
    }

    fn is_general(&self) -> bool {
        self.theorems().any(|theorem| theorem.proof.is_general)
    }

    fn has_boxes(&self) -> bool {
        self.results.iter().any(Translated::has_boxes)
    }

    fn theorems(&self) -> impl Iterator<Item = &CoqTheorem> {
        self.results.iter().flat_map(|result| &result.theorems)
    }

    fn add_window(&mut self, window: &WindowSurvey, result: &mut Translated) {
        let WindowTheorem { theorem, tables, gaps } = window.theorem(self.results.len() + 1);
        let part = theorem.is_some().then(|| "one or more pieces of the window".to_owned());
        for reason in gaps {
            result.leave_out("window", part.clone(), reason);
        }
        if let Some((statement, proof)) = theorem {
            let name = self.new_name(result, "window", None);
            result.theorems.push(CoqTheorem { name, part: None, statement, proof });
            result.tables = tables;
            self.has_window = true;
        }
    }

    fn add_obligations(&mut self, certificate: &Certificate, results: &mut [Translated]) {
        let is_audit = matches!(certificate.content, Content::Audit(_));
        let groups = certificate.groups().expect("the checker has read these obligations");
        let mut taken = 0;
        let mut claims = Claims::new();
        for (index, group) in groups.iter().enumerate() {
            // An audit has one group for each claim. Any other certificate is one result.
            let result = &mut results[if is_audit { index } else { 0 }];
            for obligation in &group.obligations {
                let label = obligation.label.as_deref();
                let part = names::part(certificate, label);
                let proof = label.and_then(|label| certificate.evidence.get(label));
                let label = label.unwrap_or("setting");
                taken += 1;
                let translated = if taken <= limits::COQ_THEOREMS {
                    translate(group, obligation, proof.unwrap_or(&Proof::Compare), &claims)
                } else {
                    let most = limits::COQ_THEOREMS;
                    Err(format!("Coq takes at most {most} theorems from a certificate"))
                };
                let (statement, proof) = match translated {
                    Ok(theorem) => theorem,
                    Err(reason) => {
                        result.leave_out(label, part, reason);
                        continue;
                    }
                };
                let name = self.new_name(result, label, part.as_deref());
                if is_audit && group.setting.is_empty() {
                    let statement = Statement::clone(&obligation.statement);
                    claims.insert(label.into(), CitedRow { statement, theorem: name.clone() });
                }
                result.theorems.push(CoqTheorem { name, part, statement, proof });
            }
        }
    }

    /// A name that no theorem has yet. It has the label, unless the stem says all.
    fn new_name(&mut self, result: &Translated, label: &str, part: Option<&str>) -> String {
        let name = match (&result.stem, part) {
            (Some(stem), None) => format!("certified_{stem}"),
            (Some(stem), Some(_)) => format!("certified_{stem}_{}", identifier_in(label)),
            (None, _) => format!("certified_{}", identifier_in(label)),
        };
        let count = self.names.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 { format!("{name}'{count}") } else { name }
    }
}

/// The statement of an obligation, and its proof.
fn translate(
    group: &Group,
    obligation: &Obligation,
    proof: &Proof,
    claims: &Claims,
) -> Result<(String, ProofScript), Gap> {
    let bounds =
        obligation.bindings().map(|(name, value)| (name.clone(), Value::Exactly(value.clone())));
    let setting: Vec<_> = group.setting.iter().cloned().chain(bounds).collect();
    let layout = Sequent::new(&setting, &obligation.statement);
    Ok((layout.text()?, evidence::script(&layout, &obligation.statement, proof, claims)?))
}

#[cfg(test)]
mod tests;
