//! The legend: centred rows of samples with their names, under the panels.

use super::drawing::{Anchor, FONT, Item, Label};
use super::geometry::Rect;
use super::{BoxWidth, Layer, Shape, Text};

const SWATCH: f64 = 18.0;
const GAP: f64 = 7.0;
const LEADING: f64 = 12.0;

/// A layer, and its name in the legend.
pub(super) type Key<'a> = (&'a Layer, &'a Text);

/// Draws the keys from `top` down on a sheet so wide, each name once, and returns their height.
pub(super) fn draw(mut keys: Vec<Key<'_>>, top: f64, width: f64, items: &mut Vec<Item>) -> f64 {
    // Outcomes stay together, though some show only in a later panel.
    keys.sort_by_key(|(layer, _)| match layer.shape {
        _ if layer.is_refuted => 3,
        Shape::Boxes(_, BoxWidth::True) | Shape::Band(..) => 0,
        Shape::Boxes(_, BoxWidth::Widened) => 1,
        _ => 2,
    });
    let span = |row: &[(&Layer, Label)]| {
        row.iter().map(|(_, name)| SWATCH + name.width() + GAP).sum::<f64>()
    };
    let mut rows: Vec<Vec<(&Layer, Label)>> = Vec::new();
    for (index, &(layer, name)) in keys.iter().enumerate() {
        if keys[..index].iter().all(|earlier| earlier.1 != name) {
            let entry = [(layer, Label::fitted(name, FONT, width - SWATCH - GAP))];
            match rows.last_mut() {
                Some(row) if span(row) + span(&entry) <= width => row.extend(entry),
                _ => rows.push(entry.into()),
            }
        }
    }
    items.extend((!rows.is_empty()).then(|| Item::Heading("Legend".into())));
    let mut y = top;
    for row in rows {
        let mut x = (width - span(&row) + GAP) / 2.0;
        for (layer, name) in row {
            items.append(&mut layer.swatch(Rect([x, y + 2.0], [x + SWATCH - 4.0, y + 10.0])));
            let start = x + SWATCH;
            x = start + name.width() + GAP;
            items.push(name.placed([start, y + 8.8], Anchor::Start));
        }
        y += LEADING;
    }
    y - top
}
