//! Command lines as people type them before they have read the manual.
//!
//! A line with one meaning is put into its plain form, which is what runs and what a bundle
//! records. A line that has several, that asks the wrong command, or that would write a file which
//! it does not name, is refused, and the lines that may have been meant are offered. A plain line
//! is left as it is.
//!
//! Each step mends one kind of thing. What it offers goes through all the steps again, and is shown
//! only if it comes out as a line that can be read.

mod assignments;
mod catalogue;
mod command_names;
mod flags;
mod forms;
mod hypotheses;
mod line;
mod lists;
mod parameters;
mod ranges;
mod repairs;
mod slots;
mod spacing;
mod splitting;
mod subject;

use std::fmt::Write;

use self::line::{CommandLine, Misstep, for_shell};
use crate::limits;
use crate::syntax::harmless;

/// The most lines that are tried for one refusal, and the most that are offered.
const TRIES: usize = 32;
const OFFERS: usize = 4;

/// The arguments of a command line, after the program's name, in their plain form.
pub struct PlainLine {
    pub words: Vec<String>,
    /// On how it was read, where that is not as it was typed.
    pub notes: Vec<String>,
}

/// The plain form of these arguments, or the whole message that refuses them.
pub fn plain_form(typed: &[String]) -> Result<PlainLine, String> {
    if typed.len() > limits::GUESSED_WORDS {
        return Ok(PlainLine { words: typed.to_vec(), notes: Vec::new() });
    }
    let (words, line) = mended(typed).map_err(|Misstep { cause, candidates }| {
        format!("{cause}{}", Offers::among(candidates, &cause).text())
    })?;
    let mut notes = line.as_ref().map(ranges::notes_on_commas).unwrap_or_default();
    // To name the parameters, or to put the words in another order, is nothing to remark on.
    if words.iter().any(|word| !typed.contains(word) && word != "-o") {
        notes.insert(0, format!("read as: {}", harmless(&for_shell(&words))));
    }
    Ok(PlainLine { words, notes })
}

/// What to add to the message of a plain line that has failed for its input. It is empty, or starts
/// on a new line.
pub fn after_failure(words: &[String]) -> String {
    if words.len() > limits::GUESSED_WORDS {
        return String::new();
    }
    let Ok((_, Some(line))) = mended(words) else { return String::new() };
    let Err(Misstep { cause, candidates }) = repairs::examine(&line) else { return String::new() };
    let mut offers = Offers::among(candidates, &cause);
    offers.causes.insert(0, cause);
    offers.text()
}

/// The plain words, and their parts unless they are for clap alone to judge.
fn mended(typed: &[String]) -> Result<(Vec<String>, Option<CommandLine>), Misstep> {
    let (command, rest) = match command_names::find(typed)? {
        command_names::Opening::Other(words) => return Ok((words, None)),
        command_names::Opening::Command(command, rest) => (command, rest),
    };
    let (as_typed, is_spread) = splitting::split(command, &rest)?;
    let mut line = as_typed.clone();
    flags::respell(&mut line)?;
    assignments::read(&mut line)?;
    flags::refuse_derived(&line)?;
    parameters::place(&mut line)?;
    ranges::respell(&mut line)?;
    forms::respell(&mut line)?;
    flags::refuse_foreign(&line)?;
    let is_plain = !is_spread && line == as_typed && typed[0] == command && typed[1..] == rest;
    Ok((if is_plain { typed.to_vec() } else { line.words() }, Some(line)))
}

/// The lines that may have been meant, and what else had to be changed on the way to them.
#[derive(Default)]
struct Offers {
    lines: Vec<String>,
    causes: Vec<String>,
    tries: usize,
}

impl Offers {
    fn among(candidates: Vec<Vec<String>>, first_cause: &str) -> Self {
        let mut offers = Self::default();
        candidates.iter().for_each(|words| offers.follow(words));
        offers.causes.retain(|cause| cause != first_cause);
        offers
    }

    fn follow(&mut self, words: &[String]) {
        if self.tries == TRIES || self.lines.len() == OFFERS {
            return;
        }
        self.tries += 1;
        let examined = mended(words).and_then(|(words, line)| {
            line.as_ref().map_or(Ok(()), repairs::examine).map(|()| words)
        });
        match examined {
            Ok(words) => {
                let line = for_shell(&words);
                let is_new = !self.lines.contains(&line);
                if is_new && harmless(&line) == line && catalogue::is_accepted(&words) {
                    self.lines.push(line);
                }
            }
            Err(Misstep { cause, candidates }) => {
                let (lines, causes) = (self.lines.len(), self.causes.len());
                candidates.iter().for_each(|words| self.follow(words));
                if self.lines.len() > lines && !self.causes.contains(&cause) {
                    self.causes.insert(causes, cause);
                }
            }
        }
    }

    fn text(&self) -> String {
        let mut text = String::new();
        if self.lines.is_empty() {
            return text;
        }
        for cause in self.causes.iter().filter(|cause| !cause.is_empty()) {
            _ = write!(text, "\nnote: {cause}");
        }
        text += if self.lines.len() == 1 { "\nTry:" } else { "\nTry one of:" };
        self.lines.iter().for_each(|line| _ = write!(text, "\n  {line}"));
        text
    }
}
