//! `--json` and `-o`, and how the answer to one query is shown.

use std::cell::LazyCell;
use std::path::PathBuf;
use std::sync::OnceLock;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::progress::ProgressLine;
use super::terminal;
use crate::commands::reply::Dossier;
use crate::commands::saving::{NEEDS_TEX, Presentation};
use crate::commands::{Error, Monitor, Status};
use crate::report::document::PanelChoice;
use crate::report::prose::first_unread;
use crate::syntax::harmless;

/// The program's arguments, after its own name, which a bundle records.
pub static ARGUMENTS: OnceLock<Vec<String>> = OnceLock::new();

#[derive(Args)]
pub struct Output {
    /// Print the certificate in place of the text
    #[arg(long)]
    pub json: bool,
    /// Also save the result: .json, .jsonl, .csv, .svg, .pdf, .png, .html, .tex, .v, or FOLDER/
    /// for a reviewer's bundle. May be repeated
    #[arg(short = 'o', long = "output", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    paper: PaperArgs,
}

#[derive(Args)]
#[command(next_help_heading = "For a paper")]
struct PaperArgs {
    /// Your name for the result, such as 'Theorem 3'. A bundle's index lists it
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// No remarks on the refuted paper, and no caption or marks of it inside a figure
    #[arg(long)]
    bare: bool,
    /// One panel of a figure that has two
    #[arg(long, value_name = "optimal|greedy", value_parser = panel(), hide_possible_values = true)]
    panel: Option<PanelChoice>,
    /// Make .tex a statement, table or figure with no preamble, for \input. Without -o, print it
    #[arg(long)]
    fragment: bool,
    /// The fragment's caption, or its statement's title. Mathematics goes between $ signs
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// The fragment's key for \ref
    #[arg(long, value_name = "KEY")]
    label: Option<String>,
    /// The fragment's environment: lemma, theorem or any other of yours, or table or figure
    #[arg(long, value_name = "NAME")]
    environment: Option<String>,
    /// Leave the proof out of the fragment
    #[arg(long)]
    no_proof: bool,
    /// Make the fragment of this one claim of a claims file
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
}

fn panel() -> impl TypedValueParser<Value = PanelChoice> {
    PossibleValuesParser::new(["optimal", "greedy"])
        .map(|word| if word == "optimal" { PanelChoice::Optimal } else { PanelChoice::Greedy })
}

impl Output {
    /// What the flags ask for, of a command that prints no fragment.
    pub fn presentation(&self) -> Result<Presentation, Error> {
        if self.prints_fragment() {
            return Err(Error::input(NEEDS_TEX));
        }
        self.wishes()
    }

    fn prints_fragment(&self) -> bool {
        self.paper.fragment && self.paths.is_empty()
    }

    /// What the flags ask for, once it is seen that they fit together.
    fn wishes(&self) -> Result<Presentation, Error> {
        let PaperArgs { name, bare, panel, fragment, caption, label, environment, no_proof, only } =
            &self.paper;
        let presentation = Presentation {
            name: name.clone(),
            bare: *bare,
            panel: *panel,
            fragment: *fragment,
            caption: caption.clone(),
            label: label.clone(),
            environment: environment.clone(),
            no_proof: *no_proof,
            only: only.clone(),
            command: ARGUMENTS.get().cloned(),
        };
        presentation.validate(&self.paths)?;
        for words in [name, caption].into_iter().flatten() {
            if let Some(unread) = first_unread(words).map(harmless) {
                terminal::warn(format_args!(
                    "note: `${unread:.60}$` stays text, as it is no expression or claim with one reading"
                ));
            }
        }
        Ok(presentation)
    }

    /// Has a command answer, and then saves and prints the answer.
    pub fn deliver(
        &self,
        progress: &ProgressLine,
        answer: impl FnOnce(&[PathBuf], &Monitor) -> Result<Dossier, Error>,
    ) -> Result<Status, Error> {
        let presentation = if self.json { self.presentation() } else { self.wishes() }?;
        let monitor = progress.monitor();
        let dossier = answer(&self.paths, &monitor);
        progress.clear();
        let dossier = dossier?.presented(&presentation)?;
        if self.json || self.prints_fragment() {
            dossier.asides().iter().for_each(terminal::warn);
        }
        // With many digits, writing a report takes as long as finding the answer.
        let report = LazyCell::new(|| dossier.report());
        if !self.paths.is_empty() {
            dossier.save(&report, &monitor)?;
        }
        let shown = || presentation.applied_to(&report);
        terminal::print(match self.json {
            true => dossier.json(),
            false if self.prints_fragment() => dossier.fragment(shown()?, &presentation)?,
            false => terminal::render(&shown()?),
        })?;
        Ok(dossier.status)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::naming::bearing_on_the_answer;

    #[test]
    fn no_flag_of_output_is_recorded_with_a_command() {
        let command = Output::augment_args(clap::Command::new("certify"));
        for flag in command.get_arguments() {
            let mut words = vec![format!("--{}", flag.get_long().unwrap())];
            words.extend(flag.get_action().takes_values().then(|| "value".to_owned()));
            words.push("3".into());
            assert_eq!(bearing_on_the_answer(&words), ["3"], "{words:?}");
        }
    }
}
