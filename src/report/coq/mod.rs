//! Certificates as Coq theorems about the game.
//!
//! Each obligation becomes one theorem, stated in the terms of `Rules.v`, `Language.v` and
//! `GeneralLanguage.v`, or is listed as not covered. Nothing here needs trust: a reviewer reads the
//! statement, and Coq checks the rest. Names, notes and titles never reach the file.
//!
//! `data/bundle/prove.sh` reads the file by its lines: a theorem runs from `Theorem NAME :` to
//! `Qed.`, and its statement may use only what those three files and Coq's reals and lists define.

mod data;
mod evidence;
mod general;
mod library;
mod props;
mod rows;
mod statement;
mod steps;
mod terms;
mod tiling;

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use evidence::ProofScript;
pub use library::LIBRARY;
#[cfg(test)]
pub use library::tables;
use rows::{CitedRow, Claims};
use statement::Sequent;
use steps::row_name;
use terms::Gap;
use tiling::RowOfPieces;

use super::claim::argument::is_absurd;
use super::{claim, names, tally};
use crate::certified::Certified;
use crate::checker::format::claim::Verdict;
use crate::checker::format::{Content, Group, Obligation, Proof, Value};
use crate::checker::language::Statement;
use crate::limits;

/// A Coq file. `Display` gives its text.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// The results of the certificates, in order.
    pub results: Vec<Translated>,
    /// How many theorems have had each name.
    names: HashMap<String, usize>,
}

/// One result in Coq. Coq covers it if it has no gap, and proves each of its theorems.
#[derive(Clone, Debug)]
pub struct Translated {
    /// In words, which may hold users' text.
    pub name: String,
    pub verdict: Verdict,
    /// Whether it is a claim whose proof shows that nothing meets its hypotheses.
    pub is_vacuous: bool,
    pub theorems: Vec<CoqTheorem>,
    /// What the result asserts and the file does not.
    pub gaps: Vec<Uncovered>,
}

/// One obligation in Coq.
#[derive(Clone, Debug)]
pub struct CoqTheorem {
    pub name: String,
    /// The result and the part of it in words, which may hold users' text.
    pub part: String,
    /// The proposition, on indented lines.
    statement: String,
    proof: ProofScript,
}

/// A part of a result that has no theorem.
#[derive(Clone, Debug)]
pub struct Uncovered {
    /// The result and the part of it in words, which may hold users' text.
    pub part: String,
    pub reason: String,
    /// What the file calls it: the obligation's label, with its certificate's number if there are
    /// several.
    label: String,
}

impl Script {
    /// The theorems of these certificates.
    pub fn new<'a>(certificates: impl IntoIterator<Item = &'a Certified>) -> Self {
        let (mut script, certificates) =
            (Self::default(), certificates.into_iter().collect::<Vec<_>>());
        for (certified, number) in certificates.iter().zip(1..) {
            let place = if certificates.len() > 1 {
                format!(" (certificate {number})")
            } else {
                String::new()
            };
            script.add(certified, &place);
        }
        script
    }

    /// The gaps of all results.
    pub fn gaps(&self) -> impl Iterator<Item = &Uncovered> {
        self.results.iter().flat_map(|result| &result.gaps)
    }

    /// The files of the library that say what the theorems mean.
    pub fn definitions(&self) -> &'static [&'static str] {
        if self.is_general() {
            &["Rules.v", "Language.v", "GeneralRules.v", "GeneralLanguage.v"]
        } else {
            &["Rules.v", "Language.v"]
        }
    }

    fn is_general(&self) -> bool {
        self.theorems().any(|theorem| theorem.proof.is_general)
    }

    fn theorems(&self) -> impl Iterator<Item = &CoqTheorem> {
        self.results.iter().flat_map(|result| &result.theorems)
    }

    fn add(&mut self, certified: &Certified, place: &str) {
        let certificate = certified.certificate();
        let mut results = Vec::new();
        let proofs = claim::proofs(certificate);
        for (index, (name, verdict)) in
            names::results(certificate).into_iter().zip(tally::verdicts(certified)).enumerate()
        {
            let is_vacuous = proofs.get(index).copied().flatten().is_some_and(is_absurd);
            results.push(Translated {
                name: name + place,
                verdict,
                is_vacuous,
                theorems: Vec::new(),
                gaps: Vec::new(),
            });
        }
        let mut taken = 0;
        let mut claims = Claims::new();
        for (index, group) in
            certificate.groups().expect("the checker has read these obligations").iter().enumerate()
        {
            // An audit has one group for each claim. Any other certificate is one result.
            let result = &mut results
                [if matches!(certificate.content, Content::Audit(_)) { index } else { 0 }];
            for obligation in &group.obligations {
                let label = obligation.label.as_deref();
                let part = match names::part(certificate, label) {
                    Some(part) => format!("{part}, in {}", result.name),
                    None => result.name.clone(),
                };
                let proof = label
                    .and_then(|label| certificate.evidence.get(label))
                    .unwrap_or(&Proof::Compare);
                taken += 1;
                let translated = if taken <= limits::COQ_THEOREMS {
                    self.theorem(group, obligation, proof, &claims, &part)
                } else {
                    Err(format!(
                        "Coq takes at most {} theorems from a certificate",
                        limits::COQ_THEOREMS
                    ))
                };
                match translated {
                    Ok(theorem) => {
                        if let Some(label) = label
                            && matches!(certificate.content, Content::Audit(_))
                            && group.setting.is_empty()
                        {
                            let statement = Statement::clone(&obligation.statement);
                            let row = CitedRow { statement, theorem: theorem.name.clone() };
                            claims.insert(label.into(), row);
                        }
                        result.theorems.push(theorem);
                    }
                    // The boxes of a map are many, and share their names.
                    Err(reason)
                        if result
                            .gaps
                            .iter()
                            .any(|gap| gap.part == part && gap.reason == reason) => {}
                    Err(reason) => {
                        let label = format!("{}{place}", label.unwrap_or("setting"));
                        result.gaps.push(Uncovered { part, reason, label });
                    }
                }
            }
        }
        if let Content::Region(region) = &certificate.content
            && let Some(row) = RowOfPieces::of(region)
        {
            self.add_tiling(&row, &mut results[0], place);
        }
        self.results.append(&mut results);
    }

    /// Adds the theorems that the pieces of a region of one variable tile its window.
    fn add_tiling(&mut self, row: &RowOfPieces, result: &mut Translated, place: &str) {
        let part = format!("the tiling, in {}", result.name);
        let order = row.order().and_then(|order| {
            self.theorem(&Group::default(), &order, &Proof::Compare, &Claims::new(), &part)
        });
        match order {
            Ok(order) => {
                let name = self.new_name("cover");
                let (statement, text) = row.cover();
                let proof = ProofScript { text, ..ProofScript::default() };
                let cover = CoqTheorem { name, part, statement, proof };
                result.theorems.extend([order, cover]);
            }
            Err(reason) => {
                result.gaps.push(Uncovered { part, reason, label: format!("tiling{place}") });
            }
        }
    }

    /// A name that no theorem has yet, for one with this label.
    fn new_name(&mut self, label: &str) -> String {
        let name =
            format!("certified_{}", label.replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
        let count = self.names.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 { format!("{name}'{count}") } else { name }
    }

    fn theorem(
        &mut self,
        group: &Group,
        obligation: &Obligation,
        proof: &Proof,
        claims: &Claims,
        part: &str,
    ) -> Result<CoqTheorem, Gap> {
        let name = self.new_name(obligation.label.as_deref().unwrap_or("setting"));
        let bounds = obligation
            .bindings()
            .map(|(name, value)| (name.clone(), Value::Exactly(value.clone())));
        let layout = Sequent::new(
            &group.setting.iter().cloned().chain(bounds).collect::<Vec<_>>(),
            &obligation.statement,
        );
        let statement = layout.text()?;
        let proof = evidence::script(&layout, &obligation.statement, proof, claims)?;
        Ok(CoqTheorem { name, part: part.into(), statement, proof })
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (last, others) = self.definitions().split_last().ok_or(fmt::Error)?;
        let others = others.join(", ");
        let general = if self.is_general() {
            "From Ineko Require GeneralTheorems.\n\
             From Ineko Require Import GeneralSteps GeneralReplay GeneralLanguage.\n"
        } else {
            ""
        };
        write!(
            f,
            "(* Theorems about the inekoalaty game, written by ineko.\n\n   Read the statements, \
             with {others} and {last}.  The rest is evidence for Coq. *)\n\
             Set Warnings \"-deprecated\".\n\
             From Coq Require Import NArith ZArith Reals List.\n\
             From Ineko Require Theorems.\n\
             From Ineko Require Import Syntax Checker Replay Rules Language.\n\
             {general}Import ListNotations.\n\
             Open Scope R_scope.\n\n",
        )?;
        for Uncovered { label, reason, .. } in self.gaps() {
            // Without stars and quotes, no text can end a comment or open a string in it.
            let plain = format!("{label}: {reason}")
                .replace(|c: char| c == '*' || c == '"' || c.is_control(), " ");
            writeln!(f, "(* NOT COVERED: {plain} *)\n")?;
        }
        let rows: BTreeSet<_> = self.theorems().flat_map(|theorem| &theorem.proof.rows).collect();
        for name in rows {
            let term =
                CitedRow::of_table(name).and_then(|row| row.term().ok()).ok_or(fmt::Error)?;
            writeln!(f, "Definition {} := {term}.\n", row_name(name))?;
        }
        for CoqTheorem { name, statement, proof, .. } in self.theorems() {
            writeln!(f, "Theorem {name} :\n{statement}.\nProof.\n{}\nQed.\n", proof.text)?;
        }
        // One call for all, because each walks the whole library.
        f.write_str("Definition everything :=\n")?;
        self.theorems()
            .try_for_each(|theorem| writeln!(f, "  let theorem := {} in", theorem.name))?;
        f.write_str("  I.\nPrint Assumptions everything.\n")
    }
}

#[cfg(test)]
mod tests;
