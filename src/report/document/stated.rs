//! What a report asserts, without its reasons.

use super::enunciation::{Enunciation, Passage};
use super::{Block, Certainty, Report, Text};

impl Report {
    /// The paragraphs of each of its statements for a paper. If it has none, its title and the
    /// verdicts that are certified stand for one.
    pub fn stated(&self) -> Vec<Vec<String>> {
        if !self.enunciations.is_empty() {
            return self.enunciations.iter().map(paragraphs).collect();
        }
        let verdicts = self.blocks.iter().filter_map(|(block, placing)| match block {
            Block::Proposition { verdict, .. } if placing.certainty != Certainty::None => {
                Some(verdict)
            }
            _ => None,
        });
        vec![[&self.title].into_iter().chain(verdicts).map(Text::to_string).collect()]
    }
}

fn paragraphs(enunciation: &Enunciation) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for passage in &enunciation.passages {
        match passage {
            Passage::Prose(words) => paragraphs.push(words.to_string()),
            Passage::Quotation(words) => paragraphs.push(format!("“{words}”")),
            Passage::Items(items) => paragraphs.extend(items.iter().map(Text::to_string)),
        }
    }
    paragraphs.push(enunciation.notation.to_string());
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}
