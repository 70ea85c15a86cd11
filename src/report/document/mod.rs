//! The one shape that every report has, and its printers.
//!
//! A [`Report`] is blocks of [`Text`], tables and figures. Every printer keeps users' text as text,
//! and gives the same bytes on every machine. Nothing here knows of certificates.

mod colour;
mod figure;
mod formula;
mod html;
mod latex;
mod lettering;
mod logic;
mod picture;
mod step;
mod terminal;
mod tex;
mod text;

pub use colour::Colour;
pub use figure::{Axis, Figure, Layer, Panel, Xy};
pub use html::html;
#[cfg(feature = "python")]
pub use html::html_element;
pub use latex::latex;
pub use picture::{PanelChoice, svg};
pub use step::Step;
pub use terminal::{Styling, terminal};
pub use text::Text;
pub(crate) use text::text;

/// All that is said about one result.
#[derive(Clone, Debug)]
pub struct Report {
    title: Text,
    input: Text,
    blocks: Vec<(Block, Option<Audience>)>,
}

#[derive(Clone, Debug)]
enum Block {
    Heading(Text),
    Proposition { label: Text, verdict: Text, reasons: Vec<Text>, steps: Vec<Step> },
    Paragraph { label: Text, body: Text },
    Notice { label: Text, body: Text },
    Remark(Text),
    Table(Table),
    Figure(Figure),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Audience {
    Terminal,
    Pages,
}

impl Report {
    /// `input` echoes the query as it was understood, and may be empty.
    pub fn new(title: impl Into<Text>, input: impl Into<Text>) -> Self {
        Self { title: title.into(), input: input.into(), blocks: Vec::new() }
    }

    pub fn heading(&mut self, heading: impl Into<Text>) -> &mut Self {
        self.push(Block::Heading(heading.into()))
    }

    /// A verdict under a short label, and the sentences that prove it.
    pub fn proposition(
        &mut self,
        label: impl Into<Text>,
        verdict: impl Into<Text>,
        reasons: impl IntoIterator<Item = Text>,
    ) -> &mut Self {
        let reasons = reasons.into_iter().filter(|reason| !reason.is_empty()).collect();
        let (label, verdict) = (label.into(), verdict.into());
        self.push(Block::Proposition { label, verdict, reasons, steps: Vec::new() })
    }

    /// A verdict under a short label, and the steps that prove it. A lone step gets no number.
    pub fn argued(
        &mut self,
        label: impl Into<Text>,
        verdict: impl Into<Text>,
        steps: Vec<Step>,
    ) -> &mut Self {
        if Step::count(&steps) <= 1 {
            return self.proposition(label, verdict, steps.into_iter().map(|step| step.text));
        }
        let (label, verdict) = (label.into(), verdict.into());
        self.push(Block::Proposition { label, verdict, reasons: Vec::new(), steps })
    }

    /// Running text. The label may be empty.
    pub fn paragraph(&mut self, label: impl Into<Text>, body: impl Into<Text>) -> &mut Self {
        self.push(Block::Paragraph { label: label.into(), body: body.into() })
    }

    /// Something that the reader must not miss.
    pub fn notice(&mut self, label: impl Into<Text>, body: impl Into<Text>) -> &mut Self {
        self.push(Block::Notice { label: label.into(), body: body.into() })
    }

    /// What the refuted paper says of the same matter. It is no part of the result.
    pub fn remark(&mut self, body: impl Into<Text>) -> &mut Self {
        self.push(Block::Remark(body.into()))
    }

    pub fn drop_remarks(&mut self) {
        self.blocks.retain(|(block, _)| !matches!(block, Block::Remark(_)));
    }

    pub fn table(&mut self, table: Table) -> &mut Self {
        self.push(Block::Table(table))
    }

    /// The terminal sketches a figure's boxes, and leaves out a figure that has none.
    pub fn figure(&mut self, figure: Figure) -> &mut Self {
        self.push(Block::Figure(figure))
    }

    /// Keeps the last block out of the terminal.
    pub fn pages_only(&mut self) -> &mut Self {
        self.restrict(Audience::Pages)
    }

    /// Keeps the last block out of HTML, LaTeX and SVG.
    pub fn terminal_only(&mut self) -> &mut Self {
        self.restrict(Audience::Terminal)
    }

    /// Changes its input and the body of each block. Labels and figures stay as they are.
    pub fn change_texts(&mut self, change: &impl Fn(&mut Text)) {
        change(&mut self.input);
        for (block, _) in &mut self.blocks {
            match block {
                Block::Proposition { verdict, reasons, steps, .. } => {
                    reasons.iter_mut().chain([verdict]).for_each(change);
                    Step::change_texts(steps, change);
                }
                Block::Paragraph { body, .. }
                | Block::Notice { body, .. }
                | Block::Remark(body) => change(body),
                Block::Table(table) => table.rows.iter_mut().flatten().for_each(change),
                Block::Heading(_) | Block::Figure(_) => {}
            }
        }
    }

    fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push((block, None));
        self
    }

    fn restrict(&mut self, audience: Audience) -> &mut Self {
        if let Some((_, only)) = self.blocks.last_mut() {
            *only = Some(audience);
        }
        self
    }

    fn blocks_for(&self, audience: Audience) -> impl Iterator<Item = &Block> {
        self.blocks
            .iter()
            .filter(move |(_, only)| only.is_none_or(|only| only == audience))
            .map(|(block, _)| block)
    }
}

/// Escapes text for the content of an HTML or SVG element.
fn escape_markup(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Rows of any number under one header. Columns of numbers alone are aligned to the right.
#[derive(Clone, Debug)]
pub struct Table {
    caption: Text,
    header: Vec<Text>,
    rows: Vec<Vec<Text>>,
}

impl Table {
    pub fn new(header: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        Self {
            caption: Text::default(),
            header: header.into_iter().map(Into::into).collect(),
            rows: Vec::new(),
        }
    }

    pub fn caption(self, caption: impl Into<Text>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Adds rows. A short one is filled with empty cells, and a long one adds columns.
    pub fn rows(mut self, rows: impl IntoIterator<Item = impl IntoIterator<Item = Text>>) -> Self {
        self.rows.extend(rows.into_iter().map(Vec::from_iter));
        let columns = self.rows.iter().map(Vec::len).fold(self.header.len(), usize::max);
        for row in self.rows.iter_mut().chain([&mut self.header]) {
            row.resize(columns, Text::default());
        }
        self
    }

    /// Whether a column holds nothing but short whole numbers.
    fn is_counts(&self, column: usize) -> bool {
        let count = |cell: String| cell.len() <= 20 && cell.bytes().all(|b| b.is_ascii_digit());
        self.rows.iter().all(|row| count(row[column].to_string()))
    }
}

/// Shares `room` among columns that would like `wanted`, by narrowing the widest first.
fn share(wanted: &[usize], room: usize) -> Vec<usize> {
    let widest = wanted.iter().copied().max().unwrap_or(0).min(room);
    let fits = |cap: &usize| wanted.iter().map(|width| width.min(cap)).sum::<usize>() <= room;
    let cap = (1..=widest).rev().find(fits).unwrap_or(1);
    wanted.iter().map(|&width| width.min(cap)).collect()
}

#[cfg(test)]
mod tests;
