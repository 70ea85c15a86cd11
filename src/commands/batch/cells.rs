//! The cells of many rows, for a caller that keeps them. They have no quotes and no apostrophes.

// Only the module for Python reads them.
#![cfg_attr(not(feature = "python"), allow(dead_code))]

/// Texts one after the other, with no allocation for each.
#[derive(Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct CellList {
    text: String,
    ends: Vec<usize>,
}

impl CellList {
    pub fn push(&mut self, cell: &str) {
        self.push_with(|text| text.push_str(cell));
    }

    /// Adds the cell that `write` appends.
    pub fn push_with(&mut self, write: impl FnOnce(&mut String)) {
        write(&mut self.text);
        self.ends.push(self.text.len());
    }

    pub fn extend(&mut self, more: &Self) {
        let start = self.text.len();
        self.text += &more.text;
        self.ends.extend(more.ends.iter().map(|end| start + end));
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// The memory that they fill.
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.ends[..])
    }

    pub fn get(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[index]]
    }
}
