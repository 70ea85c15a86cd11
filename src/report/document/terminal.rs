//! Prints a report for the terminal: labels in a left column, and text wrapped beside them.
//!
//! A numeral or a piece of code is never cut, so that it can be copied. Only these make a line too
//! long.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::text::{Face, Snippet};
use super::{Audience, Block, Certainty, Colour, Report, Step, Table, Text, formula, share};

/// A longer label stands on a line of its own.
const LABEL: usize = 18;
const GUTTER: usize = 2;
const MARK: &str = "✓";

/// Whether to use ANSI escape codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Styling {
    Plain,
    Coloured,
}

/// The report as lines of about `width` columns at most.
pub fn terminal(report: &Report, width: usize, styling: Styling) -> String {
    let width = width.max(20);
    let labels = report.blocks_for(Audience::Terminal).filter_map(|block| match block {
        Block::Proposition { label, .. }
        | Block::Paragraph { label, .. }
        | Block::Notice { label, .. } => Some(label),
        _ => None,
    });
    let column =
        labels.map(measure).filter(|&label| label <= LABEL.min(width / 3)).max().unwrap_or(0)
            + GUTTER;
    let mut screen = Screen { out: String::new(), width, column, styling };
    screen.wrapped(&report.named_title().strong());
    screen.wrapped(&report.input);
    let mut after_label = false;
    for (block, certainty) in report.entries_for(Audience::Terminal) {
        let compact = matches!(block, Block::Proposition { .. })
            || matches!(block, Block::Paragraph { label, .. } if !label.is_empty());
        if !(compact && after_label) {
            screen.gap();
        }
        after_label = compact;
        screen.block(block, if report.is_marked { certainty } else { Certainty::None });
    }
    if report.is_marked {
        screen.gap();
        screen.wrapped(&(Text::from(MARK) + " " + super::legend()));
    }
    screen.out.truncate(screen.out.trim_end().len());
    screen.out + "\n"
}

pub(super) fn measure(text: &Text) -> usize {
    text.to_string().width()
}

/// Characters with their faces.
type StyledLine = Vec<(char, Face)>;

fn characters(text: &Text) -> StyledLine {
    text.0
        .iter()
        .map(spelled)
        .flat_map(|(face, words)| words.chars().map(|c| (c, face)).collect::<StyledLine>())
        .collect()
}

fn spelled(snippet: &Snippet) -> (Face, String) {
    match snippet {
        Snippet::Words(Face::Quoted, words) => (Face::Code, format!("`{words}`")),
        Snippet::Words(face, words) => (*face, words.clone()),
        Snippet::Math(source) => (Face::Plain, formula::unicode(source)),
    }
}

fn columns(line: &[(char, Face)]) -> usize {
    line.iter().map(|(c, _)| c.width().unwrap_or(0)).sum()
}

/// For each character, whether it stands between parentheses that are at most `room` apart.
fn in_short_parentheses(formula: &str, room: usize) -> Vec<bool> {
    let (mut inside, mut open) = (Vec::new(), Vec::new());
    for (at, c) in formula.chars().enumerate() {
        inside.push(false);
        if c == '(' {
            open.push(at);
        } else if c == ')'
            && let Some(start) = open.pop().filter(|start| at - start <= room)
        {
            inside[start..].fill(true);
        }
    }
    inside
}

/// Cuts text at each place where a line may break, and counts the spaces to keep before each part.
fn words(text: &Text, width: usize) -> Vec<(usize, StyledLine)> {
    let mut words = vec![(0, StyledLine::new())];
    for snippet in &text.0 {
        let (face, characters) = spelled(snippet);
        let prose = face != Face::Code && matches!(snippet, Snippet::Words(..));
        let whole = !prose && characters.width() < width.min(44);
        let mut filled = words.last().map_or(0, |(_, word)| columns(word));
        let is_math = matches!(snippet, Snippet::Math(_));
        let held = if is_math { in_short_parentheses(&characters, width / 3) } else { Vec::new() };
        for (at, c) in characters.chars().enumerate() {
            let space = c == ' ' && !whole && held.get(at) != Some(&true);
            filled += c.width().unwrap_or(0);
            // The punctuation that follows a long numeral stays with it.
            if space || (prose && filled > width && at > 1 && !c.is_ascii_digit()) {
                words.push((usize::from(space), StyledLine::new()));
                filled = if space { 0 } else { c.width().unwrap_or(0) };
            }
            if let (false, Some((_, word))) = (space, words.last_mut()) {
                word.push((c, face));
            }
        }
    }
    words.retain(|(_, word)| !word.is_empty());
    words
}

fn wrap(text: &Text, width: usize) -> Vec<StyledLine> {
    let (mut lines, mut filled) = (Vec::<StyledLine>::new(), 0);
    for (space, word) in words(text, width) {
        filled += space + columns(&word);
        match lines.last_mut() {
            Some(line) if filled <= width => {
                let face = line
                    .last()
                    .map(|last| last.1)
                    .filter(|&face| face == word[0].1)
                    .unwrap_or(Face::Plain);
                line.extend(std::iter::repeat_n((' ', face), space).chain(word));
            }
            _ => {
                filled = columns(&word);
                lines.push(word);
            }
        }
    }
    lines
}

fn pad(line: &mut StyledLine, width: usize) {
    line.resize(line.len() + width.saturating_sub(columns(line)), (' ', Face::Plain));
}

struct Screen {
    out: String,
    width: usize,
    /// Where the text beside a label starts.
    column: usize,
    styling: Styling,
}

impl Screen {
    fn block(&mut self, block: &Block, certainty: Certainty) {
        let marked = |words: &Text, is_certified: bool| match is_certified && !words.is_empty() {
            true => words.clone() + " " + Text::from(MARK).verdict(Colour::Good),
            false => words.clone(),
        };
        let is_whole = certainty == Certainty::Whole;
        match block {
            Block::Heading(heading) => self.wrapped(&heading.clone().strong()),
            Block::Proposition { label, verdict, reasons, steps, .. } => {
                let verdict = marked(verdict, certainty != Certainty::None);
                let reasons = marked(&Text::join(reasons, " "), is_whole);
                self.labelled(label.clone().strong(), &[&verdict, &reasons]);
                self.steps(steps);
            }
            Block::Paragraph { label, body } | Block::Notice { label, body }
                if label.is_empty() =>
            {
                self.wrapped(&marked(body, is_whole))
            }
            Block::Paragraph { label, body } => {
                self.labelled(label.clone().strong(), &[&marked(body, is_whole)])
            }
            Block::Notice { label, body } => {
                self.labelled(label.clone().verdict(Colour::Accent), &[body])
            }
            Block::Remark(body) => {
                self.wrapped(&(Text::from(super::REMARK).strong() + ". " + body))
            }
            Block::Table(table) => {
                self.table(table);
                if is_whole {
                    self.wrapped(&marked(&"What this table states is certified.".into(), true));
                }
            }
            Block::Figure(figure) => {
                figure.sketch(self.width).iter().for_each(|line| self.line(&characters(line)))
            }
        }
    }

    fn line(&mut self, line: &[(char, Face)]) {
        let end = line.iter().rposition(|(c, _)| *c != ' ').map_or(0, |last| last + 1);
        for run in line[..end].chunk_by(|a, b| a.1 == b.1) {
            let characters: String = run.iter().map(|(c, _)| c).collect();
            self.out += &match (self.styling, run[0].1) {
                (Styling::Plain, _)
                | (_, Face::Plain | Face::Code | Face::Quoted | Face::Reference) => characters,
                (_, Face::Strong | Face::Cited) => format!("\x1b[1m{characters}\x1b[0m"),
                (_, Face::Verdict(colour)) => {
                    format!("\x1b[1;{}m{characters}\x1b[0m", colour.ansi())
                }
            };
        }
        self.out.push('\n');
    }

    fn gap(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with("\n\n") {
            self.out.push('\n');
        }
    }

    fn wrapped(&mut self, text: &Text) {
        wrap(text, self.width).iter().for_each(|line| self.line(line));
    }

    fn labelled(&mut self, label: Text, paragraphs: &[&Text]) {
        let body: Vec<_> =
            paragraphs.iter().flat_map(|text| wrap(text, self.width - self.column)).collect();
        let mut margin = StyledLine::new();
        if measure(&label) + GUTTER > self.column || body.is_empty() {
            self.wrapped(&label);
        } else {
            margin = characters(&label);
        }
        for line in body {
            pad(&mut margin, self.column);
            self.line(&[std::mem::take(&mut margin), line].concat());
        }
    }

    /// Each step hangs from its label. On a narrow screen the indentation stops halfway across.
    fn steps(&mut self, steps: &[Step]) {
        let lines = Step::listed(steps);
        let hang = lines.iter().map(|(_, label, _)| label.len() + 1).max().unwrap_or(0);
        for (depth, label, text) in lines {
            let start = (self.column + depth * hang).min(self.width / 2);
            let mut margin = StyledLine::new();
            pad(&mut margin, start);
            margin.extend(characters(&label.into()));
            for line in wrap(text, self.width - start - hang) {
                pad(&mut margin, start + hang);
                self.line(&[std::mem::take(&mut margin), line].concat());
            }
        }
    }

    fn table(&mut self, table: &Table) {
        let header: Vec<_> = table.header.iter().map(|cell| cell.clone().strong()).collect();
        let rows = || [&header].into_iter().chain(&table.rows);
        let widest = |size: &dyn Fn(usize, &Text) -> usize| -> Vec<usize> {
            (0..header.len())
                .map(|at| rows().map(|row| size(at, &row[at])).max().unwrap_or(0))
                .collect()
        };
        let room = self.width.saturating_sub(GUTTER * header.len().saturating_sub(1));
        let shares: Vec<_> = share(&widest(&|_, cell| measure(cell)), room)
            .iter()
            .map(|&share| share.max(10))
            .collect();
        // A numeral that outgrows the screen pushes only its own row aside.
        let longest = |at, cell: &Text| {
            wrap(cell, shares[at])
                .iter()
                .map(|line| columns(line))
                .filter(|&n| n <= self.width)
                .max()
        };
        let widths = widest(&|at, cell| longest(at, cell).unwrap_or(0));
        let counts: Vec<_> = (0..header.len()).map(|at| table.is_counts(at)).collect();
        self.wrapped(&table.caption);
        for row in rows() {
            let cells: Vec<_> =
                row.iter().zip(&shares).map(|(cell, &share)| wrap(cell, share)).collect();
            for level in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
                let mut line = StyledLine::new();
                for (at, cell) in cells.iter().enumerate() {
                    let part = cell.get(level).map_or(&[][..], Vec::as_slice);
                    let spare = widths[at].saturating_sub(columns(part));
                    let before = if counts[at] { spare } else { 0 };
                    line.extend(std::iter::repeat_n((' ', Face::Plain), before));
                    line.extend(part);
                    line.extend(std::iter::repeat_n((' ', Face::Plain), spare - before + GUTTER));
                }
                self.line(&line);
            }
        }
    }
}
