//! The Coq library that generated files rest on, as the binary carries it.

macro_rules! files {
    ($($name:literal)+) => {
        &[$(($name, include_str!(concat!("../../../proofs/coq/", $name)))),+]
    };
}

/// Each file's name and text, in an order in which `coqc -R . Ineko` compiles them.
pub const LIBRARY: &[(&str, &str)] = files! {
    "Rules.v" "Statements.v" "Language.v" "Windows.v" "Power.v" "Budgets.v" "Deadlines.v"
    "Optimal.v" "Phi.v" "Recurrence.v" "Fate.v" "Greedy.v" "Scaling.v" "GeneralRules.v"
    "GeneralStatements.v" "GeneralLanguage.v" "GeneralPlays.v" "GeneralOptimal.v" "GeneralGreedy.v"
    "GeneralTrap.v" "GeneralLine.v" "GeneralScaling.v" "Syntax.v" "GeneralQuantities.v"
    "Quantities.v" "LastTurns.v" "Table.v" "Theorems.v" "Signs.v" "Enclosure.v" "Factors.v"
    "Normal.v" "Cancelling.v" "Products.v" "Ties.v" "Edges.v" "Facts.v" "Splitting.v" "Comparing.v"
    "Calculus.v" "MeanValue.v" "Monotone.v" "Iterate.v" "Compound.v" "Instance.v" "Checker.v"
    "Replay.v" "Paving.v" "GeneralCaps.v" "GeneralTable.v" "GeneralTheorems.v" "GeneralSpreads.v"
    "GeneralNumbers.v" "GeneralLemmas.v" "GeneralRooms.v" "GeneralShift.v" "GeneralReplay.v"
    "GeneralSteps.v"
};

/// The names of the two files that state the rows of the checker's table, and what each must hold.
#[cfg(test)]
pub fn tables() -> [(&'static str, String); 2] {
    use super::statement::Sequent;
    use crate::checker::theorems;

    let head = |rows: &str, proofs: &str, language: &str| {
        format!(
            "(* The {rows} of proofs/theorems.txt, as ineko translates them.  {proofs} proves \
             each.\n\n   This file is generated: see docs/coq.md. *)\n\
             Set Warnings \"-deprecated\".\n\
             From Coq Require Import Reals.\n\
             From Ineko Require Import Rules {language}.\n\
             Open Scope R_scope.\n"
        )
    };
    let mut original = head("rows", "Theorems.v", "Language");
    let mut general = head("general rows", "GeneralTheorems.v", "Language GeneralLanguage");
    for row in theorems::all() {
        let layout = Sequent::new(&[], &row.statement);
        let statement = layout.text().expect("a row has no atom that Coq lacks");
        let text = if layout.is_general() { &mut general } else { &mut original };
        *text += &format!("\nDefinition {}_statement :=\n{statement}.\n", row.name);
    }
    [("Table.v", original), ("GeneralTable.v", general)]
}
