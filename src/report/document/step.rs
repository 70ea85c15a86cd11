//! The numbered steps of an argument.

use super::Text;

/// A step, with the steps that it opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub text: Text,
    pub steps: Vec<Step>,
}

impl From<Text> for Step {
    fn from(text: Text) -> Self {
        Self { text, steps: Vec::new() }
    }
}

impl Step {
    pub fn opening(text: Text, steps: Vec<Self>) -> Self {
        Self { text, steps }
    }

    /// How many there are, at all levels together.
    pub fn count(steps: &[Self]) -> usize {
        steps.iter().map(|step| 1 + Self::count(&step.steps)).sum()
    }

    /// Whether the mathematics of any of them has this name.
    pub fn have_name(steps: &[Self], name: &str) -> bool {
        steps.iter().any(|step| step.text.has_name(name) || Self::have_name(&step.steps, name))
    }

    pub(super) fn change_texts(steps: &mut [Self], change: &impl Fn(&mut Text)) {
        for step in steps {
            change(&mut step.text);
            Self::change_texts(&mut step.steps, change);
        }
    }

    /// All the steps in the order of reading, each with its depth from 0 and its label.
    pub(super) fn listed(steps: &[Self]) -> Vec<(usize, String, &Text)> {
        fn list<'s>(steps: &'s [Step], depth: usize, lines: &mut Vec<(usize, String, &'s Text)>) {
            for (index, step) in steps.iter().enumerate() {
                let label = match ('a'..='z').nth(index) {
                    Some(letter) if depth % 2 == 1 => format!("{letter}."),
                    _ => format!("{}.", index + 1),
                };
                lines.push((depth, label, &step.text));
                list(&step.steps, depth + 1, lines);
            }
        }
        let mut lines = Vec::new();
        list(steps, 0, &mut lines);
        lines
    }
}
