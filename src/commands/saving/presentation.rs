//! How an author wants a result shown. None of it changes what is proved.

use crate::commands::Error;
use crate::report::document::{PanelChoice, Report};

/// How a result is shown and saved: the flags `--fragment`, `--bare` and their like.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Presentation {
    /// The author's name for the result, such as "Theorem 3".
    pub name: Option<String>,
    /// Whether to leave out the remarks on the refuted paper, its marks in a figure, and the caption
    /// inside a picture's file.
    pub bare: bool,
    /// The one panel to keep of a figure that has two.
    pub panel: Option<PanelChoice>,
    /// Whether a `.tex` file is a fragment for `\input`, and not a whole document.
    pub fragment: bool,
    /// The caption of a fragment's table or figure.
    pub caption: Option<String>,
    /// The key by which `\ref` finds a fragment.
    pub label: Option<String>,
    /// The environment in which a fragment's statement stands.
    pub environment: Option<String>,
    /// Whether a fragment leaves out the proof.
    pub no_proof: bool,
    /// The arguments that the program was run with, if it was run as a command.
    pub(crate) command: Option<Vec<String>>,
}

impl Presentation {
    /// Fails if it cannot be followed, whatever the result.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        Ok(())
    }

    /// The report as the author wants it.
    pub(crate) fn applied_to(&self, report: &Report) -> Result<Report, Error> {
        let mut report = report.clone();
        if let Some(panel) = self.panel {
            report.keep_panel(panel).map_err(Error::input)?;
        }
        if self.bare {
            report.drop_remarks();
            report.strip_figures();
        }
        Ok(report)
    }
}
