//! Rows that a program gives cell by cell. Nothing about them has to be guessed: no row is skipped,
//! and a cell reads as an argument of the command line does, whatever the other cells hold.

use super::cells::Separator;
use super::heading::{MU, PARAMETERS};
use super::layout::RowOrigin;
use super::{Budgets, COLUMNS, Layout, header, rules};

impl Layout {
    /// That of rows with one cell for each of these headings.
    pub fn listed(headings: Vec<String>, budgets: Budgets) -> Result<Self, String> {
        if headings.len() > COLUMNS {
            return Err(format!("the table is past the limit of {COLUMNS} columns"));
        }
        let found = header::parameter_columns(&headings)?;
        let mut columns = [0; 3];
        for (which, column) in columns.iter_mut().enumerate() {
            let name = PARAMETERS[which];
            *column = found[which].ok_or_else(|| format!("no column is named `{name}`"))?;
        }
        let rules = (budgets == Budgets::Read).then(|| rules::columns(&headings)).transpose()?;
        Ok(Self {
            origin: RowOrigin::Program,
            rules,
            least: headings.len(),
            ..Self::new(Separator::COMMA, headings, columns, found[MU])
        })
    }
}
