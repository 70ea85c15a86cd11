//! Sketches a figure's boxes in characters. Each character shows the box under its centre.

use super::super::terminal::measure;
use super::{Colour, Figure, Layer, Panel, Shape, Text, Xy, raster};

const ROWS: usize = 14;
/// The fewest and the most columns of a frame.
const COLUMNS: [usize; 2] = [24, 48];
const GAP: usize = 2;

impl Figure {
    /// Lines for a terminal so wide. There are none if no panel has boxes.
    pub(in super::super) fn sketch(&self, width: usize) -> Vec<Text> {
        let panels: Vec<_> =
            self.panels.iter().filter(|panel| panel.boxes().next().is_some()).collect();
        let margin = panels
            .iter()
            .flat_map(|panel| panel.axes[1].ticks(5).marks)
            .map(|(_, name)| measure(&name))
            .max();
        let Some(margin) = margin.map(|name| name + 2) else { return Vec::new() };
        let across = self.across.min(panels.len()).min(width / (margin + COLUMNS[0] + GAP)).max(1);
        let columns = ((width + GAP) / across).saturating_sub(margin + GAP).clamp(8, COLUMNS[1]);
        let mut lines = Vec::new();
        for row in panels.chunks(across) {
            let sketches: Vec<_> = row.iter().map(|panel| panel.sketch(margin, columns)).collect();
            let is_untitled = row.iter().all(|panel| panel.title.is_empty());
            for level in usize::from(is_untitled)..sketches[0].len() {
                let padded = |part: &Text| {
                    part.clone() + spaces((margin + columns).saturating_sub(measure(part)))
                };
                lines.push(Text::join(
                    sketches.iter().map(|sketch| padded(&sketch[level])),
                    &spaces(GAP),
                ));
            }
        }
        let mut keys = Vec::new();
        for (layer, _) in
            panels.iter().flat_map(|panel| panel.boxes()).filter(|(layer, _)| !layer.key.is_empty())
        {
            let key = shading(layer.colour) + " " + &layer.key;
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        let legend = spaces(margin).into();
        let legend = keys.iter().fold(legend, |line: Text, key| line + key + spaces(3));
        lines.append(&mut if measure(&legend) <= width { vec![legend] } else { keys });
        lines
    }
}

fn spaces(count: usize) -> String {
    " ".repeat(count)
}

fn shading(colour: Colour) -> Text {
    Text::from(colour.shading().to_string()).verdict(colour)
}

impl Panel {
    fn boxes(&self) -> impl Iterator<Item = (&Layer, &Vec<[Xy; 2]>)> {
        self.layers.iter().filter_map(|layer| {
            if let Shape::Boxes(boxes, _) = &layer.shape { Some((layer, boxes)) } else { None }
        })
    }

    fn sketch(&self, margin: usize, columns: usize) -> Vec<Text> {
        let mut cells = vec![vec![None; columns]; ROWS];
        for (layer, boxes) in self.boxes() {
            for [from, to] in raster::visible(boxes, &self.axes) {
                let edge = |share: f64, count: usize| (share * count as f64).round() as usize;
                for row in &mut cells[edge(from[1], ROWS)..edge(to[1], ROWS)] {
                    row[edge(from[0], columns)..edge(to[0], columns)].fill(Some(layer.colour));
                }
            }
        }
        let cell = |share: f64, count: usize| ((share * count as f64) as usize).min(count - 1);
        let (level, upright) = (self.axes[0].ticks(columns / 7), self.axes[1].ticks(5));
        let mut lines =
            vec![Text::from(spaces(margin)) + self.title.clone().strong(), upright.label];
        for (index, row) in cells.iter().enumerate().rev() {
            let tick = upright.marks.iter().find(|(share, _)| cell(*share, ROWS) == index);
            let edge = tick.map_or("│".into(), |(_, name)| format!("{name} ┤"));
            let shades = row.iter().map(|colour| colour.map_or(" ".into(), shading));
            lines.push(Text::from(format!("{edge:>margin$}")) + Text::join(shades, ""));
        }
        let (mut rule, mut names) = (vec!['─'; columns], String::new());
        for (share, name) in &level.marks {
            let (at, name) = (cell(*share, columns), name.to_string());
            let length = name.chars().count();
            let start = (margin + at)
                .saturating_sub(length / 2)
                .min((margin + columns).saturating_sub(length));
            if let Some(gap @ 1..) = start.checked_sub(names.chars().count()) {
                rule[at] = '┬';
                names += &(spaces(gap) + &name);
            }
        }
        let indent = margin + columns.saturating_sub(measure(&level.label)) / 2;
        let rule = format!("{:>margin$}{}", '└', String::from_iter(rule));
        lines.extend([rule.into(), names.into(), Text::from(spaces(indent)) + level.label]);
        lines
    }
}
