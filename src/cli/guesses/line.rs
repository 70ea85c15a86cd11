//! A command line in its parts, and as a shell takes it.

use crate::syntax::{harmless, shell_words};

/// The flag that saves, by the name that it is printed with.
pub const OUTPUT: &str = "-o";
/// What is tried for `--lambda`, and is refused.
pub const THRESHOLD: &str = "--L";
pub const PARAMETERS: [&str; 3] = ["--p", "--q", "--lambda"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    pub command: &'static str,
    /// The words that belong to no flag.
    pub values: Vec<String>,
    pub flags: Vec<TypedFlag>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedFlag {
    /// With its dashes.
    pub name: String,
    pub value: Option<String>,
}

/// Why a line cannot run, and the words of the lines that may have been meant.
pub struct Misstep {
    /// It is harmless. It is empty if the command has said why already.
    pub cause: String,
    pub candidates: Vec<Vec<String>>,
}

impl Misstep {
    pub fn new(cause: impl Into<String>, lines: impl IntoIterator<Item = CommandLine>) -> Self {
        Self {
            cause: cause.into(),
            candidates: lines.into_iter().map(|line| line.words()).collect(),
        }
    }
}

impl CommandLine {
    pub fn is(&self, commands: &[&str]) -> bool {
        commands.contains(&self.command)
    }

    pub fn has(&self, name: &str) -> bool {
        self.flags.iter().any(|flag| flag.name == name)
    }

    /// The values of every flag of this name.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.flags
            .iter()
            .filter(move |flag| flag.name == name)
            .flat_map(|flag| flag.value.as_deref())
    }

    /// Removes the first flag of this name that has a value, and gives that.
    pub fn take(&mut self, name: &str) -> Option<String> {
        let index = self.flags.iter().position(|flag| flag.name == name && flag.value.is_some())?;
        self.flags.remove(index).value
    }

    pub fn add(&mut self, name: &str, value: impl Into<String>) {
        self.flags.push(TypedFlag { name: name.into(), value: Some(value.into()) });
    }

    pub fn add_switch(&mut self, name: &str) {
        if !self.has(name) {
            self.flags.push(TypedFlag { name: name.into(), value: None });
        }
    }

    /// A copy with one more flag.
    pub fn with(&self, name: &str, value: impl Into<String>) -> Self {
        let mut line = self.clone();
        line.add(name, value);
        line
    }

    pub fn with_values(&self, values: impl IntoIterator<Item = String>) -> Self {
        Self { values: values.into_iter().collect(), ..self.clone() }
    }

    /// The same question, put to another command.
    pub fn asking(&self, command: &'static str) -> Self {
        Self { command, ..self.clone() }
    }

    pub fn words(&self) -> Vec<String> {
        let looks_like_flag = |word: &str| word.starts_with('-') && word != "-";
        let mut flags = Vec::new();
        for TypedFlag { name, value } in &self.flags {
            match value {
                Some(value) if looks_like_flag(value) => flags.push(format!("{name}={value}")),
                _ => flags.extend([name].into_iter().chain(value).cloned()),
            }
        }
        let (command, values) = (vec![self.command.to_owned()], self.values.clone());
        if values.iter().any(|value| looks_like_flag(value)) {
            [command, flags, vec!["--".into()], values].concat()
        } else {
            [command, values, flags].concat()
        }
    }
}

/// The line that gives the program these arguments in a POSIX shell.
pub fn for_shell(words: &[String]) -> String {
    format!("ineko {}", shell_words(words))
}

/// A piece of the user's text, for a message.
pub fn cited(text: &str) -> String {
    format!("`{:.60}`", harmless(text))
}
