//! The text of a script: as one Coq file, or as the three files of a bundle.
//!
//! `data/bundle/prove.sh` reads those by their lines. A theorem runs from `Theorem NAME :` to
//! `Qed.`, and its statement may use only the tables of boxes, the library's definitions, and Coq's
//! reals and lists.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use super::rows::CitedRow;
use super::steps::row_name;
use super::{CoqTheorem, Script, Uncovered};

const OF_BOXES: &str = "(* The boxes that the theorems name. Box a b c d is from a to b across, and \
                        from c to d up. *)\n\
                        Set Warnings \"-deprecated\".\n\
                        From Coq Require Import QArith List.\n\
                        From Ineko Require Import Windows.\n\
                        Import ListNotations.\n";

const OF_WINDOWS: &str = "\
    # `inside`: the point is in one of the boxes. `cover`: each point of the window is.\n\
    # `share_at_most`: the boxes take at most that share of its area. `vacuous`: the hypotheses \
    give 0 < 0.\n";

/// The most characters of a statement that is listed on one line.
const ONE_LINE: usize = 130;

/// A short statement on one line, so that many fit on a page.
fn compact(statement: &str) -> String {
    let line = format!("  {}", statement.split_whitespace().collect::<Vec<_>>().join(" "));
    if line.len() <= ONE_LINE { line } else { statement.into() }
}

impl Script {
    /// The tables of boxes, as a Coq file.
    pub fn boxes(&self) -> String {
        format!("{OF_BOXES}{}", self.tables())
    }

    /// The theorems with their evidence, as a Coq file that needs that of [`Self::boxes`].
    pub fn evidence(&self) -> String {
        let import = if self.has_boxes() { "From Ineko Require Import Boxes.\n" } else { "" };
        let mut text = String::new();
        self.write(import, &mut text).expect("each cited row is in the table");
        text
    }

    /// Each result with the statements of its theorems. `plain` makes users' text one plain line.
    pub fn statements(&self, plain: impl Fn(&str) -> String) -> String {
        let mut text = format!(
            "# What Coq is asked to prove of each result, in the terms of {}.\n\
             # Coq checks each theorem as it stands here. It knows nothing of the other lines.\n\
             # ** and ^^ are powers. `threshold p q` is L. `defined` says that a quantity exists, and \
             `the` gives its value.\n",
            self.definitions_in_words()
        );
        if self.has_window {
            text += OF_WINDOWS;
        }
        for (result, number) in self.results.iter().zip(1..) {
            let title = plain(&result.title.to_string());
            text += &format!("\nResult {number}, {}: {title}\n", result.verdict);
            if result.is_vacuous {
                text += "Vacuous: nothing meets its hypotheses.\n";
            }
            for theorems in result.theorems.chunk_by(|a, b| a.part == b.part) {
                text.extend(theorems[0].part.iter().map(|part| format!("Part: {}\n", plain(part))));
                for CoqTheorem { name, statement, .. } in theorems {
                    text += &format!("Theorem {name} :\n{}.\n", compact(statement));
                }
            }
            for gap in &result.gaps {
                text += &format!("Left out: {}\n", plain(&gap.to_string()));
            }
        }
        text
    }

    fn definitions_in_words(&self) -> String {
        let names = self.definitions();
        let (last, others) = names.split_last().expect("there are always definitions");
        format!("{} and {last}", others.join(", "))
    }

    fn tables(&self) -> String {
        let tables = self.results.iter().flat_map(|result| &result.tables);
        tables.map(|table| format!("\n{table}")).collect()
    }

    /// `boxes` is what gives the theorems their tables.
    fn write(&self, boxes: &str, f: &mut impl Write) -> fmt::Result {
        let general = if self.is_general() {
            "From Ineko Require GeneralTheorems.\n\
             From Ineko Require Import GeneralSteps GeneralReplay GeneralLanguage.\n"
        } else {
            ""
        };
        let fractions = if self.has_boxes() { "QArith " } else { "" };
        let windows = if self.has_window { "Windows Paving " } else { "" };
        write!(
            f,
            "(* Theorems about the inekoalaty game, written by ineko.\n\n   Read the statements, \
             with {}.  The rest is evidence for Coq. *)\n\
             Set Warnings \"-deprecated\".\n\
             From Coq Require Import {fractions}NArith ZArith Reals List.\n\
             From Ineko Require Theorems.\n\
             From Ineko Require Import {windows}Syntax Checker Replay Rules Language.\n\
             {general}Import ListNotations.\n\
             Open Scope R_scope.\n{boxes}\n",
            self.definitions_in_words()
        )?;
        for Uncovered { label, reason, .. } in self.results.iter().flat_map(|result| &result.gaps) {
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

/// All of it as one Coq file.
impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(&self.tables(), f)
    }
}
