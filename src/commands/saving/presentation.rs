//! How an author wants a result shown. None of it changes what is proved.

use std::path::PathBuf;

use super::Form;
use crate::commands::Error;
use crate::limits::{CAPTION, LATEX_KEY};
use crate::report::document::{PanelChoice, Report};
use crate::syntax::harmless;

pub const NEEDS_TEX: &str = "--fragment is a form of LaTeX: add -o FILE.tex";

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
    /// The caption of a fragment's table or figure, or the title of its statement.
    pub caption: Option<String>,
    /// The key by which `\ref` finds a fragment.
    pub label: Option<String>,
    /// A fragment's environment: `table`, `figure`, or one for statements, such as `lemma`.
    pub environment: Option<String>,
    /// Whether a fragment leaves out the proof.
    pub no_proof: bool,
    /// The name of the one claim that a fragment keeps of a claims file.
    pub only: Option<String>,
    /// The arguments that the program was run with, if it was run as a command.
    pub(crate) command: Option<Vec<String>>,
}

impl Presentation {
    /// Fails if it cannot be followed in saving to these paths, whatever the result.
    pub(crate) fn validate<'p>(
        &self,
        paths: impl IntoIterator<Item = &'p PathBuf>,
    ) -> Result<(), Error> {
        let refuse = |why: String| Err(Error::input(why));
        let shapers = [
            ("--caption", self.caption.is_some()),
            ("--label", self.label.is_some()),
            ("--environment", self.environment.is_some()),
            ("--no-proof", self.no_proof),
            ("--only", self.only.is_some()),
        ];
        if !self.fragment
            && let Some((flag, _)) = shapers.iter().find(|(_, is_given)| *is_given)
        {
            return refuse(format!("{flag} shapes a fragment for a paper: add --fragment"));
        }
        let names: Vec<_> =
            paths.into_iter().map(|path| path.to_string_lossy().to_lowercase()).collect();
        let has_tex = names.iter().any(|name| name.ends_with(Form::Tex.as_str()));
        if self.fragment && !names.is_empty() && !has_tex {
            return refuse(NEEDS_TEX.into());
        }
        for (flag, words) in [("--caption", &self.caption), ("--name", &self.name)] {
            if words.as_ref().is_some_and(|words| words.chars().count() > CAPTION) {
                return refuse(format!("{flag} is longer than {CAPTION} characters"));
            }
        }
        // These two reach TeX as they are typed.
        let is_key = |key: &str, is_allowed: fn(char) -> bool| {
            (1..=LATEX_KEY).contains(&key.len()) && key.chars().all(is_allowed)
        };
        if let Some(label) = &self.label
            && !is_key(label, |c| c.is_ascii_alphanumeric() || ":.-_+/".contains(c))
        {
            return refuse(format!(
                "--label '{:.80}': a label has 1 to {LATEX_KEY} characters, each a letter from a to \
                 z, a digit, or one of : . - _ + /",
                harmless(label)
            ));
        }
        if let Some(name) = &self.environment
            && !is_key(name.strip_suffix('*').unwrap_or(name), |c| c.is_ascii_alphabetic())
        {
            return refuse(format!(
                "--environment '{:.80}': give the name alone, such as lemma, theorem*, table or \
                 figure",
                harmless(name)
            ));
        }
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
