//! What a certificate says about itself: `docs/format.md#names`.
//!
//! All of it is the author's text. It gives no obligation, and no verdict depends on it.

use serde::{Deserialize, Serialize};

use super::json::json_object;

/// What the author calls a result, and how it was made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Provenance {
    pub name: Option<String>,
    /// A file holds it only beside a name.
    pub made_by: Option<Invocation>,
}

/// One run of ineko.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Invocation {
    /// Those that bear on the answer. None names a file.
    pub arguments: Vec<String>,
    /// The text of the claims file, if it read one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claims_file: Option<String>,
}

json_object!(Invocation);
