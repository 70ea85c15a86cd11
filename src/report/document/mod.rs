//! The one shape that every report has, and its printers.
//!
//! A [`Report`] is blocks of [`Text`], tables and figures. Every printer keeps users' text as text,
//! and gives the same bytes on every machine. Nothing here knows of certificates.

mod colour;
mod enunciation;
mod figure;
mod formula;
mod html;
mod latex;
mod lettering;
mod logic;
mod picture;
mod stated;
mod step;
mod table;
mod terminal;
mod tex;
mod text;

pub use colour::Colour;
pub use enunciation::{AuthorsName, Enunciation, Footing};
pub use figure::{Axis, Figure, Layer, Panel, PanelChoice, Xy};
pub use html::html;
#[cfg(feature = "python")]
pub use html::html_element;
pub use latex::{FragmentShape, FragmentStyle, fragment, latex};
pub use picture::svg;
pub use step::Step;
pub use table::Table;
use table::share;
pub use terminal::{Styling, terminal};
pub use text::Text;
pub(crate) use text::text;

/// All that is said about one result.
#[derive(Clone, Debug)]
pub struct Report {
    title: Text,
    input: Text,
    blocks: Vec<(Block, Placing)>,
    /// The author's name for the result.
    name: Option<AuthorsName>,
    /// What it states, for a paper.
    enunciations: Vec<Enunciation>,
    /// What its fragment is, if not the first that it has of a statement, a table and a figure.
    leading: Option<FragmentShape>,
    /// Whether the terminal marks what is certified. A page always does.
    is_marked: bool,
}

/// Where a block is shown, and how.
#[derive(Clone, Copy, Debug)]
struct Placing {
    only: Option<Audience>,
    certainty: Certainty,
}

/// How much of a block the certificate proves. The rest only explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Certainty {
    None,
    /// A proposition's verdict, and not its reasons.
    Verdict,
    Whole,
}

/// The label of a remark.
const REMARK: &str = "Not certified";

/// What follows the mark itself, where it is explained.
fn legend() -> Text {
    "marks what the certificate proves. All else only explains, and no checker reads it.".into()
}

#[derive(Clone, Debug)]
enum Block {
    Heading(Text),
    /// `stated` is the index of the enunciation that says the same in full.
    Proposition {
        label: Text,
        verdict: Text,
        reasons: Vec<Text>,
        steps: Vec<Step>,
        stated: Option<usize>,
    },
    Paragraph {
        label: Text,
        body: Text,
    },
    Notice {
        label: Text,
        body: Text,
    },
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
        Self {
            title: title.into(),
            input: input.into(),
            blocks: Vec::new(),
            name: None,
            enunciations: Vec::new(),
            leading: None,
            is_marked: false,
        }
    }

    pub fn heading(&mut self, heading: impl Into<Text>) -> &mut Self {
        self.push(Block::Heading(heading.into()))
    }

    /// A verdict under a short label, and the sentences that explain it. The verdict counts as
    /// certified, unless it is that something is undecided.
    pub fn proposition(
        &mut self,
        label: impl Into<Text>,
        verdict: impl Into<Text>,
        reasons: impl IntoIterator<Item = Text>,
    ) -> &mut Self {
        let reasons = reasons.into_iter().filter(|reason| !reason.is_empty()).collect();
        let (label, verdict) = (label.into(), verdict.into());
        self.push(Block::Proposition { label, verdict, reasons, steps: Vec::new(), stated: None })
    }

    /// A verdict on an enunciation, with the steps of its proof. A lone step gets no number.
    pub fn argued(&mut self, label: &str, verdict: Text, enunciation: Enunciation) -> &mut Self {
        let (label, stated) = (label.into(), Some(self.enunciations.len()));
        let (reasons, steps) = match &enunciation.steps[..] {
            [alone] if alone.steps.is_empty() => (vec![alone.text.clone()], Vec::new()),
            steps => (Vec::new(), steps.to_vec()),
        };
        self.state(enunciation).push(Block::Proposition { label, verdict, reasons, steps, stated })
    }

    /// Adds a statement for a paper. Only a fragment shows it.
    pub fn state(&mut self, enunciation: Enunciation) -> &mut Self {
        self.enunciations.push(enunciation);
        self
    }

    /// Makes this its fragment, unless the author asks for another.
    pub fn lead_with(&mut self, shape: FragmentShape) -> &mut Self {
        self.leading = Some(shape);
        self
    }

    pub fn set_name(&mut self, name: AuthorsName) {
        self.name = Some(name);
    }

    /// The title, after the author's name for the result.
    fn named_title(&self) -> Text {
        match &self.name {
            Some(name) => name.shown.clone() + ": " + &self.title,
            None => self.title.clone(),
        }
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

    /// Notes that the certificate proves all that the last block says.
    pub fn certified(&mut self) -> &mut Self {
        self.place(|placing| placing.certainty = Certainty::Whole)
    }

    /// Notes that the last block, though it follows from the certificate, is not stated in it.
    pub fn inferred(&mut self) -> &mut Self {
        self.place(|placing| placing.certainty = Certainty::None)
    }

    /// Has the terminal too mark what is certified.
    pub fn mark_everywhere(&mut self) {
        self.is_marked = true;
    }

    /// Keeps the last block out of the terminal.
    pub fn pages_only(&mut self) -> &mut Self {
        self.place(|placing| placing.only = Some(Audience::Pages))
    }

    /// Keeps the last block out of HTML, LaTeX and SVG.
    pub fn terminal_only(&mut self) -> &mut Self {
        self.place(|placing| placing.only = Some(Audience::Terminal))
    }

    /// Changes its input and the body of each block. Labels and figures stay as they are.
    pub fn change_texts(&mut self, change: &impl Fn(&mut Text)) {
        change(&mut self.input);
        self.enunciations.iter_mut().for_each(|enunciation| enunciation.change_texts(change));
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
        let certainty = match &block {
            Block::Proposition { verdict, .. } if !verdict.is_undecided() => Certainty::Verdict,
            _ => Certainty::None,
        };
        self.blocks.push((block, Placing { only: None, certainty }));
        self
    }

    fn place(&mut self, change: impl FnOnce(&mut Placing)) -> &mut Self {
        if let Some((_, placing)) = self.blocks.last_mut() {
            change(placing);
        }
        self
    }

    /// The blocks in their order, but for the remarks, which come last.
    fn entries_for(&self, audience: Audience) -> impl Iterator<Item = (&Block, Certainty)> {
        let shown = (self.blocks.iter())
            .filter(move |(_, placing)| placing.only.is_none_or(|only| only == audience))
            .map(|(block, placing)| (block, placing.certainty));
        let (remarks, rest): (Vec<_>, Vec<_>) =
            shown.partition(|(block, _)| matches!(block, Block::Remark(_)));
        rest.into_iter().chain(remarks)
    }

    fn blocks_for(&self, audience: Audience) -> impl Iterator<Item = &Block> {
        self.entries_for(audience).map(|(block, _)| block)
    }
}

/// Escapes text for the content of an HTML or SVG element.
fn escape_markup(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests;
