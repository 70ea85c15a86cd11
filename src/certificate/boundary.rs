//! The kind `boundary`.

use super::{Assertion, Group, Malformed, Nothing};

pub type Boundary = Assertion<Placeholder, Nothing>;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Placeholder {}

impl Boundary {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        match self.query {}
    }
}
