//! The Coq library that generated files rest on, as the binary carries it.

macro_rules! files {
    ($($name:literal)+) => {
        &[$(($name, include_str!(concat!("../../../proofs/coq/", $name)))),+]
    };
}

/// Each file's name and text, in an order in which `coqc -R . Ineko` compiles them.
pub const LIBRARY: &[(&str, &str)] = files! {
    "Rules.v" "Statements.v" "Language.v" "Power.v" "Budgets.v" "Deadlines.v" "Optimal.v" "Phi.v"
    "Recurrence.v" "Fate.v" "Greedy.v" "Scaling.v" "Syntax.v" "Quantities.v" "LastTurns.v" "Table.v"
    "Theorems.v" "Signs.v" "Enclosure.v" "Factors.v" "Normal.v" "Cancelling.v" "Products.v" "Ties.v"
    "Edges.v" "Facts.v" "Splitting.v" "Comparing.v" "Calculus.v" "MeanValue.v" "Monotone.v"
    "Iterate.v" "Compound.v" "Instance.v" "Checker.v" "Replay.v"
};

/// What `Table.v` must hold: the statement of each row of the checker's table.
#[cfg(test)]
pub fn table() -> String {
    use super::statement::Sequent;
    use crate::checker::theorems;

    let mut text = String::from(
        "(* The rows of proofs/theorems.txt, as ineko translates them.  Theorems.v proves \
         each.\n\n   This file is generated: see docs/coq.md. *)\n\
         Set Warnings \"-deprecated\".\n\
         From Coq Require Import Reals.\n\
         From Ineko Require Import Rules Language.\n\
         Open Scope R_scope.\n",
    );
    for row in theorems::all() {
        let statement =
            Sequent::new(&[], &row.statement).text().expect("a row has no atom that Coq lacks");
        text += &format!("\nDefinition {}_statement :=\n{statement}.\n", row.name);
    }
    text
}
