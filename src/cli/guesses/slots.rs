//! The places of a line in which a range or a list may stand.

use super::line::{CommandLine, PARAMETERS};

/// Where a line holds a text that may be a range.
#[derive(Clone, Copy)]
pub enum RangeSlot {
    Value(usize),
    /// The value of this flag, from this byte on.
    Flag(usize, usize),
}

impl RangeSlot {
    pub fn all(line: &CommandLine) -> Vec<Self> {
        let values = if line.command == "boundary" { line.values.len() } else { 0 };
        let flags = line.flags.iter().enumerate().filter_map(|(index, flag)| {
            let (name, value) = (flag.name.as_str(), flag.value.as_ref()?);
            let start = match line.command {
                "solve" if name == "--for" => value.find('=')? + 1,
                "boundary" | "map" | "batch" if PARAMETERS.contains(&name) => 0,
                "map" if ["--r", "--alpha", "--beta"].contains(&name) => 0,
                "batch"
                    if line.values.is_empty() && ["--mu", "--alpha", "--beta"].contains(&name) =>
                {
                    0
                }
                _ => return None,
            };
            Some(Self::Flag(index, start))
        });
        (0..values).map(Self::Value).chain(flags).collect()
    }

    pub fn text(self, line: &CommandLine) -> &str {
        match self {
            Self::Value(index) => &line.values[index],
            Self::Flag(index, start) => {
                &line.flags[index].value.as_deref().unwrap_or_default()[start..]
            }
        }
    }

    /// A copy of the line with another text here.
    pub fn holding(self, line: &CommandLine, text: &str) -> CommandLine {
        let mut line = line.clone();
        match self {
            Self::Value(index) => line.values[index] = text.into(),
            Self::Flag(index, start) => {
                line.flags[index].value.get_or_insert_default().replace_range(start.., text)
            }
        }
        line
    }
}
