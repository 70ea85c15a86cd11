//! Arranges panels, axes and the legend on a sheet as wide as an article's text.

use super::super::lettering;
use super::axis::Ticks;
use super::drawing::{Anchor, Drawing, FONT, Item, Label, Nib};
use super::geometry::Rect;
use super::legend::{self, Key};
use super::paint::{Frame, border};
use super::{Colour, Figure, Panel, labels};

/// Just under the 360 TeX points of a line in `amsart`, so that letters print there at their size.
const WIDTH: f64 = 358.0;
const TICK: f64 = 2.5;
const TICK_FONT: f64 = 7.0;
/// The room beside a frame, on its right, above it for a title, and below it.
const RIGHT: f64 = 9.0;
const ABOVE: f64 = 16.0;
const BELOW: f64 = 29.0;

impl Figure {
    pub(super) fn draw(&self) -> Drawing {
        let height = match (self.across, self.panels.len()) {
            _ if self.panels.iter().all(|panel| panel.axes[1].is_blank()) => 36.0,
            (1, 1) => 200.0,
            (1, _) | (3, _) => 105.0,
            _ => 145.0,
        };
        let upright: Vec<_> =
            self.panels.iter().map(|panel| panel.axes[1].ticks((height / 20.0) as usize)).collect();
        // One margin for all, so that frames line up.
        let margin =
            |ticks: &Ticks| if ticks.marks.is_empty() { RIGHT } else { 19.0 + widest(ticks) };
        let left = upright.iter().map(margin).fold(0.0, f64::max);
        let (mut items, mut keys, mut bottom) = (Vec::new(), Vec::new(), 0.0);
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
                keys.append(&mut panel.draw_layers(&frame, &mut items));
                panel.draw_axes(&frame, ticks, &mut items);
            }
            bottom = top + height + BELOW;
        }
        bottom += legend::draw(keys, bottom, WIDTH, &mut items);
        items.retain(|item| match item {
            Item::Label(Label { text, .. }) | Item::Heading(text) => !text.is_empty(),
            Item::Stroke(paths, ..) => !paths.is_empty(),
            _ => true,
        });
        Drawing { size: [WIDTH, bottom + 2.0], items, footer: Vec::new() }
    }
}

fn widest(ticks: &Ticks) -> f64 {
    TICK_FONT * ticks.marks.iter().map(|(_, name)| lettering::width(name)).fold(0.0, f64::max)
}

impl Panel {
    /// Draws what is inside the frame, and returns what the legend must name.
    fn draw_layers(&self, frame: &Frame<'_>, items: &mut Vec<Item>) -> Vec<Key<'_>> {
        let mut traced: Vec<_> =
            self.layers.iter().map(|layer| (layer, frame.trace(&layer.shape))).collect();
        traced.retain(|(_, paths)| !paths.is_empty());
        let mut inside = Vec::new();
        for (layer, paths) in &traced {
            let name = if layer.key.is_empty() { &layer.label } else { &layer.key };
            inside.push(Item::Heading(name.clone()));
            inside.append(&mut layer.paint(paths.clone()));
        }
        inside.extend([Item::Heading("Frame, labels and axes".into()), border(frame.rect)]);
        let unplaced = labels::place(&traced, frame.rect, &mut inside);
        items.push(Item::Heading(self.title.clone()));
        items.append(&mut inside);

        let keyed = traced.iter().map(|&(layer, _)| (layer, &layer.key));
        // Layers that share a key look alike, so the legend could not tell their labels apart.
        let unkeyed = unplaced.into_iter().filter(|layer| layer.key.is_empty());
        let labelled = unkeyed.map(|layer| (layer, &layer.label));
        keyed.chain(labelled).filter(|(_, name)| !name.is_empty()).collect()
    }

    fn draw_axes(&self, frame: &Frame<'_>, upright: &Ticks, items: &mut Vec<Item>) {
        let (Rect([left, top], [right, bottom]), [width, height]) = (frame.rect, frame.rect.size());
        let mut level = self.axes[0].ticks((width / 24.0).min(11.0) as usize);
        let room = (width / (widest(&level) + 10.0)) as usize;
        if level.marks.len() > room {
            level = self.axes[0].ticks(room);
        }
        let (mut strokes, mut taken) = (Vec::new(), f64::MIN);
        for (share, name) in &level.marks {
            let [x, y] = frame.at([*share, 0.0]);
            strokes.push(vec![[x, y], [x, y + TICK]]);
            // A long name at an end moves inward, and one that would touch the last is left out.
            let name = Label::fitted(name, TICK_FONT, WIDTH);
            let reach = name.width() / 2.0;
            let x = x.min(right + RIGHT - reach).max(reach);
            if x - reach > taken + 2.0 {
                taken = x + reach;
                items.push(name.placed([x, y + 11.5], Anchor::Middle));
            }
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
                .placed([x, bottom + 23.0], Anchor::Middle),
            Label::fitted(&upright.label, FONT, height + RIGHT)
                .placed([left - widest(upright) - 9.5, y], Anchor::Upward),
        ]);
    }
}
