//! What every kind of certificate has: a question and its answer.

use serde::{Deserialize, Serialize};

/// What one kind of certificate holds besides its evidence.
#[derive(Clone, Debug, PartialEq)]
pub struct Assertion<Query, Claim, Analysis = Nothing> {
    pub query: Query,
    pub claim: Claim,
    /// Remarks for which no checker vouches.
    pub analysis: Option<Analysis>,
}

/// The `analysis` of the kinds that may not have one. It has no values, so none can be read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Nothing {}

impl<Query, Claim, Analysis> Assertion<Query, Claim, Analysis> {
    pub fn new(query: Query, claim: Claim) -> Self {
        Self { query, claim, analysis: None }
    }
}
