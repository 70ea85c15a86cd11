//! Certificates as Coq theorems about the game.
//!
//! Each obligation becomes one theorem, stated in the terms of `Rules.v` and `Language.v`,
//! or is listed as not covered. Nothing here needs trust: a reviewer reads the statement,
//! and Coq checks the rest. Names, notes and titles never reach the file.

mod evidence;
mod library;
mod statement;
mod terms;

use std::collections::{BTreeSet, HashMap};
use std::fmt;

pub use library::LIBRARY;
#[cfg(test)]
pub use library::table;
use statement::Layout;

use crate::certificate::{Group, Obligation, Proof, Value};
use crate::kernel::{Verified, theorems};
use crate::limits;

/// A Coq file. `Display` gives its text.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub theorems: Vec<Theorem>,
    /// What the certificates assert and the file does not.
    pub uncovered: Vec<Uncovered>,
    /// How many parts have had each name.
    names: HashMap<String, usize>,
}

/// One obligation in Coq.
#[derive(Clone, Debug)]
pub struct Theorem {
    pub name: String,
    /// The proposition, on indented lines.
    pub statement: String,
    /// The obligation's label, with its certificate's number if there are several.
    pub part: String,
    proof: String,
    rows: BTreeSet<&'static str>,
}

/// A part of a claim that has no theorem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uncovered {
    pub part: String,
    pub reason: String,
}

impl Script {
    /// The theorems of these certificates.
    pub fn new<'a>(certificates: impl IntoIterator<Item = &'a Verified>) -> Self {
        let (mut script, certificates) = (Self::default(), certificates.into_iter().collect::<Vec<_>>());
        for (index, verified) in certificates.iter().enumerate() {
            let certificate = verified.certificate();
            let place = if certificates.len() > 1 { format!(" of certificate {}", index + 1) } else { String::new() };
            let groups = certificate.groups().expect("the kernel has read these obligations");
            let mut obligations =
                groups.iter().flat_map(|group| group.obligations.iter().map(move |each| (group, each)));
            for (group, obligation) in obligations.by_ref().take(limits::COQ_THEOREMS) {
                let proof = obligation.label.as_ref().and_then(|label| certificate.evidence.get(label));
                script.add(group, obligation, proof.unwrap_or(&Proof::Compare), &place);
            }
            if let left @ 1.. = obligations.count() {
                let reason = format!("Coq takes at most {} from a certificate", limits::COQ_THEOREMS);
                script.uncovered.push(Uncovered { part: format!("the last {left} obligations{place}"), reason });
            }
        }
        script
    }

    pub(crate) fn add(&mut self, group: &Group, obligation: &Obligation, proof: &Proof, place: &str) {
        let label = obligation.label.as_deref().unwrap_or("setting");
        let mut name = format!("certified_{}", label.replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
        let count = self.names.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            name += &format!("'{count}");
        }
        let bounds = obligation.bindings().map(|(name, value)| (name.clone(), Value::Exactly(value.clone())));
        let layout =
            Layout::new(&group.setting.iter().cloned().chain(bounds).collect::<Vec<_>>(), &obligation.statement);
        let part = format!("{label}{place}");
        match layout.text().and_then(|text| Ok((text, evidence::script(&layout, &obligation.statement, proof)?))) {
            Ok((statement, (proof, rows))) => self.theorems.push(Theorem { name, statement, part, proof, rows }),
            Err(reason) => self.uncovered.push(Uncovered { part, reason }),
        }
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "(* Theorems about the inekoalaty game, written by ineko.\n\n   \
             Read the statements, with Rules.v and Language.v.  The rest is evidence for Coq. *)\n\
             From Coq Require Import Reals List.\nFrom Ineko Require Theorems.\n\
             From Ineko Require Import Syntax Checker Replay Rules Language.\nImport ListNotations.\nOpen Scope R_scope.\n\n",
        )?;
        for Uncovered { part, reason } in &self.uncovered {
            // Without stars and quotes, no text can end a comment or open a string in it.
            let plain = format!("{part}: {reason}").replace(|c: char| c == '*' || c == '"' || c.is_control(), " ");
            writeln!(f, "(* NOT COVERED: {plain} *)\n")?;
        }
        let rows: BTreeSet<_> = self.theorems.iter().flat_map(|theorem| &theorem.rows).collect();
        for row in rows.into_iter().filter_map(|name| theorems::named(name)) {
            writeln!(f, "{}", evidence::row(row).map_err(|_| fmt::Error)?)?;
        }
        for Theorem { name, statement, proof, .. } in &self.theorems {
            writeln!(f, "Theorem {name} :\n{statement}.\nProof.\n{proof}\nQed.\n")?;
        }
        // One call for all, because each walks the whole library.
        f.write_str("Definition everything :=\n")?;
        self.theorems.iter().try_for_each(|theorem| writeln!(f, "  let theorem := {} in", theorem.name))?;
        f.write_str("  I.\nPrint Assumptions everything.\n")
    }
}
