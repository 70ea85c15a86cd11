//! The kind `map`.

use super::{Assertion, Group, Malformed, Nothing};

pub type Map = Assertion<Placeholder, Nothing>;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Placeholder {}

impl Map {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        match self.query {}
    }
}
