//! What a report asserts, without its reasons.

use super::enunciation::Passage;
use super::{Block, Certainty, Report, Text};

impl Report {
    /// The paragraphs of its statements for a paper. If it has none, its title and the verdicts
    /// that are certified.
    pub fn stated(&self) -> Vec<String> {
        let mut paragraphs = Vec::new();
        for enunciation in &self.enunciations {
            for passage in &enunciation.passages {
                match passage {
                    Passage::Prose(words) => paragraphs.push(words.to_string()),
                    Passage::Quotation(words) => paragraphs.push(format!("“{words}”")),
                    Passage::Items(items) => paragraphs.extend(items.iter().map(Text::to_string)),
                }
            }
            paragraphs.push(enunciation.notation.to_string());
        }
        if self.enunciations.is_empty() {
            paragraphs.push(self.title.to_string());
            paragraphs.extend(self.blocks.iter().filter_map(|(block, placing)| match block {
                Block::Proposition { verdict, .. } if placing.certainty != Certainty::None => {
                    Some(verdict.to_string())
                }
                _ => None,
            }));
        }
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs
    }
}
