//! The kind `game`.

use super::{Assertion, Group, Malformed, Nothing};

pub type Played = Assertion<Placeholder, Nothing>;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Placeholder {}

impl Played {
    pub(super) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        match self.query {}
    }
}
