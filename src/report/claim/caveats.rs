//! What a reader must know before the verdict on a claim. No certificate holds it.

use crate::report::document::Text;

/// Those on one claim.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Caveats {
    /// Set only for a claim that is proved.
    pub hypotheses: Option<Unmet>,
    /// On how the claim was read.
    pub warnings: Vec<String>,
    /// On names that look like slips.
    pub hints: Vec<String>,
    /// The user's definitions that were written out in it, each as an equation.
    pub definitions: Vec<Text>,
    /// What became of its steps and of the earlier claims that it names, each with its label.
    pub help: Vec<(Gravity, Text)>,
}

/// Whether something went amiss.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub enum Gravity {
    Note,
    Warning,
}

/// Why a proved claim may say nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Unmet {
    /// It is proved that no point meets the hypotheses.
    Impossible,
    /// That is not proved, but the search found no such point.
    NoPointFound,
}

impl Caveats {
    /// Each with its label.
    pub fn notices(&self) -> Vec<(&'static str, Text)> {
        let unmet = self.hypotheses.map(|unmet| match unmet {
            Unmet::Impossible => {
                "Nothing meets the hypotheses, so the claim is vacuous: any \
                 conclusion would follow."
            }
            Unmet::NoPointFound => {
                "No point that meets the hypotheses was found, so the claim may be vacuous."
            }
        });
        let warnings = self
            .warnings
            .iter()
            .map(String::as_str)
            .chain(unmet)
            .map(|words| ("Warning", Text::message(words)));
        let hints = self.hints.iter().map(|words| ("Hint", Text::message(words)));
        let help = self.help.iter().map(|(gravity, text)| match gravity {
            Gravity::Note => ("Note", text.clone()),
            Gravity::Warning => ("Warning", text.clone()),
        });
        warnings.chain(hints).chain(help).collect()
    }
}

/// What follows a count of proved claims, of which these may say nothing: " (1 vacuous, 2 perhaps
/// vacuous)".
pub fn vacuous(unmet: &[Unmet]) -> String {
    let mut counts = Vec::new();
    for (kind, word) in [(Unmet::Impossible, "vacuous"), (Unmet::NoPointFound, "perhaps vacuous")] {
        let count = unmet.iter().filter(|each| **each == kind).count();
        counts.extend((count > 0).then(|| format!("{count} {word}")));
    }
    if counts.is_empty() { String::new() } else { format!(" ({})", counts.join(", ")) }
}
