//! Arranges panels, axes and the legend on a sheet as wide as a page's text.

use super::super::lettering;
use super::axis::Ticks;
use super::drawing::{Anchor, Drawing, FONT, Item, Label, Nib};
use super::geometry::Rect;
use super::paint::{Frame, border};
use super::{Colour, Figure, Layer, Panel, Shape, labels};

const WIDTH: f64 = 450.0;
const TICK: f64 = 2.5;
const TICK_FONT: f64 = 7.0;
/// The room beside a frame, on its right, above it for a title, and below it.
const RIGHT: f64 = 13.0;
const ABOVE: f64 = 17.0;
const BELOW: f64 = 31.0;

impl Figure {
    pub(super) fn draw(&self) -> Drawing {
        let height = match (self.across, self.panels.len()) {
            (1, 1) if self.panels[0].axes[1].is_blank() => 36.0,
            (1, 1) => 235.0,
            (1, _) | (3, _) => 125.0,
            _ => 175.0,
        };
        let upright: Vec<_> =
            self.panels.iter().map(|panel| panel.axes[1].ticks((height / 22.0) as usize)).collect();
        // One margin for all, so that frames line up.
        let left = 21.0 + upright.iter().map(widest).fold(0.0, f64::max);
        let (mut items, mut keyed, mut bottom) = (Vec::new(), Vec::new(), 0.0);
        let width = WIDTH / self.across as f64;
        for (row, ticks) in self.panels.chunks(self.across).zip(upright.chunks(self.across)) {
            let top =
                bottom + if row.iter().all(|panel| panel.title.is_empty()) { 6.0 } else { ABOVE };
            for (index, (panel, ticks)) in row.iter().zip(ticks).enumerate() {
                let x = index as f64 * width;
                let frame = Frame {
                    axes: &panel.axes,
                    rect: Rect([x + left, top], [x + width - RIGHT, top + height]),
                };
                keyed.append(&mut panel.draw(&frame, ticks, &mut items));
            }
            bottom = top + height + BELOW;
        }
        // Outcomes stay together, though some show only in a later panel.
        keyed.sort_by_key(|layer| !matches!(layer.shape, Shape::Boxes(_) | Shape::Band(..)));
        bottom += legend(&keyed, bottom, &mut items);
        items.retain(|item| !matches!(item, Item::Label(label) if label.text.is_empty()));
        Drawing { size: [WIDTH, bottom + 2.0], items }
    }
}

fn widest(ticks: &Ticks) -> f64 {
    TICK_FONT * ticks.marks.iter().map(|(_, name)| lettering::width(name)).fold(0.0, f64::max)
}

impl Panel {
    /// Draws the panel, and returns its layers that are in view and have a key.
    fn draw(&self, frame: &Frame<'_>, upright: &Ticks, items: &mut Vec<Item>) -> Vec<&Layer> {
        let mut traced: Vec<_> =
            self.layers.iter().map(|layer| (layer, frame.trace(&layer.shape))).collect();
        traced.retain(|(_, paths)| !paths.is_empty());
        items.extend(traced.iter().flat_map(|(layer, paths)| layer.paint(paths.clone())));
        items.push(border(frame.rect));
        items.append(&mut labels::place(&traced, frame.rect));

        let (Rect([left, top], [_, bottom]), [width, height]) = (frame.rect, frame.rect.size());
        let mut level = self.axes[0].ticks((width / 26.0).min(11.0) as usize);
        let room = (width / (widest(&level) + 12.0)) as usize;
        if level.marks.len() > room {
            level = self.axes[0].ticks(room);
        }
        let mut strokes = Vec::new();
        for (share, name) in &level.marks {
            let [x, y] = frame.at([*share, 0.0]);
            strokes.push(vec![[x, y], [x, y + TICK]]);
            items.push(Label::fitted(name, TICK_FONT, WIDTH).placed([x, y + 11.5], Anchor::Middle));
        }
        for (share, name) in &upright.marks {
            let [x, y] = frame.at([0.0, *share]);
            strokes.push(vec![[x, y], [x - TICK, y]]);
            items.push(
                Label::fitted(name, TICK_FONT, WIDTH).placed([x - 4.5, y + 2.4], Anchor::End),
            );
        }
        let [x, y] = frame.rect.centre();
        items.extend([
            Item::Stroke(strokes, Colour::Ink.ink(), Nib::FINE),
            Label::fitted(&self.title, FONT + 1.0, width + RIGHT)
                .placed([x, top - 6.0], Anchor::Middle),
            Label::fitted(&level.label, FONT, width + RIGHT)
                .placed([x, bottom + 23.5], Anchor::Middle),
            Label::fitted(&upright.label, FONT, height + RIGHT)
                .placed([left - widest(upright) - 11.0, y], Anchor::Upward),
        ]);
        traced.into_iter().map(|(layer, _)| layer).filter(|layer| !layer.key.is_empty()).collect()
    }
}

/// Draws centred rows of keys from `top` down, and returns their height.
fn legend(layers: &[&Layer], top: f64, items: &mut Vec<Item>) -> f64 {
    const SWATCH: f64 = 20.0;
    const GAP: f64 = 10.0;
    const LEADING: f64 = 13.0;
    let span = |row: &[(&Layer, Label)]| {
        row.iter().map(|(_, key)| SWATCH + key.width() + GAP).sum::<f64>()
    };
    let mut rows: Vec<Vec<(&Layer, Label)>> = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        if layers[..index].iter().all(|earlier| earlier.key != layer.key) {
            let entry = [(*layer, Label::fitted(&layer.key, FONT, WIDTH - SWATCH - GAP))];
            match rows.last_mut() {
                Some(row) if span(row) + span(&entry) <= WIDTH => row.extend(entry),
                _ => rows.push(entry.into()),
            }
        }
    }
    let mut y = top;
    for row in rows {
        let mut x = (WIDTH - span(&row) + GAP) / 2.0;
        for (layer, key) in row {
            items.append(&mut layer.swatch(Rect([x, y + 2.0], [x + SWATCH - 4.0, y + 10.0])));
            let start = x + SWATCH;
            x = start + key.width() + GAP;
            items.push(key.placed([start, y + 8.8], Anchor::Start));
        }
        y += LEADING;
    }
    y - top
}
