//! What a proof may cite: the rows of the table, and earlier claims of an audit.

use std::collections::HashMap;

use super::data::{Data, list};
use super::statement::Sequent;
use super::terms::Gap;
use crate::checker::language::Statement;

/// The earlier claims of an audit that have a theorem, by label.
pub(super) type Claims = HashMap<String, CitedRow>;

/// A statement with no setting, and the Coq theorem that proves it.
pub(super) struct CitedRow {
    pub statement: Statement,
    pub theorem: String,
}

impl CitedRow {
    /// A row of the table, which the library proves under its name.
    pub(super) fn of_table(name: &str) -> Option<Self> {
        let row = crate::checker::theorems::named(name)?;
        let is_general = Sequent::new(&[], &row.statement).is_general();
        let file = if is_general { "GeneralTheorems" } else { "Theorems" };
        Some(Self { statement: row.statement.clone(), theorem: format!("{file}.{name}") })
    }

    /// Its layout, and the numbers that its variables have in [`Self::term`].
    pub(super) fn numbered(&self) -> (Sequent, Data) {
        let layout = Sequent::new(&[], &self.statement);
        let mut data = if layout.is_general() { Data::general() } else { Data::new() };
        for name in layout.names() {
            data.index(name);
        }
        (layout, data)
    }

    /// The statement as data, with its proof.
    pub(super) fn term(&self) -> Result<String, Gap> {
        let (layout, mut data) = self.numbered();
        let arguments: Vec<_> =
            layout.names().map(|name| format!("(v {}%nat)", data.index(name))).collect();
        let given = data.props(&layout.given)?;
        let shown = match layout.groups() {
            Some(groups) => {
                list(groups.map(|group| data.conjunction(group)).collect::<Result<Vec<_>, _>>()?)
            }
            None => data.props(&layout.shown)?,
        };
        let (theorem, arguments) = (&self.theorem, arguments.join(" "));
        Ok(format!("Row\n  {given}\n  {shown}\n  (fun v => {theorem} {arguments})"))
    }
}
