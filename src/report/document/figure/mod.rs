//! Figures: panels of layers in data coordinates.
//!
//! Everything is clipped to its panel. A point that is not finite, or not positive on a logarithmic
//! axis, is dropped, and a line has a gap there. A figure is laid out once, as a `Drawing`, which
//! SVG and TikZ both print. Detail too fine to print is thinned out, so that any data gives a small
//! file.

mod axis;
mod drawing;
mod geometry;
mod labels;
mod layout;
mod paint;
mod raster;
mod sketch;
mod svg;
mod tikz;

pub use axis::Axis;

use super::{Colour, Text};

/// x and y.
pub type Xy = [f64; 2];

/// Panels with one legend and one caption.
#[derive(Clone, Debug)]
pub struct Figure {
    panels: Vec<Panel>,
    /// Panels in a row.
    across: usize,
    pub(super) caption: Text,
}

impl Figure {
    /// Panels side by side.
    pub fn beside(panels: impl IntoIterator<Item = Panel>) -> Self {
        let figure = Self::stacked(panels);
        Self { across: figure.panels.len().clamp(1, 3), ..figure }
    }

    /// Wide panels, one above the other.
    pub fn stacked(panels: impl IntoIterator<Item = Panel>) -> Self {
        Self { panels: panels.into_iter().collect(), across: 1, caption: Text::default() }
    }

    pub fn caption(self, caption: impl Into<Text>) -> Self {
        Self { caption: caption.into(), ..self }
    }
}

/// Two axes and what is drawn between them.
#[derive(Clone, Debug)]
pub struct Panel {
    title: Text,
    axes: [Axis; 2],
    layers: Vec<Layer>,
}

impl Panel {
    pub fn new(title: impl Into<Text>, x: Axis, y: Axis) -> Self {
        Self { title: title.into(), axes: [x, y], layers: Vec::new() }
    }

    /// Draws these layers over the earlier ones. An `Option` serves too.
    pub fn with(mut self, layers: impl IntoIterator<Item = Layer>) -> Self {
        self.layers.extend(layers);
        self
    }
}

/// One thing to draw: solid and in [`Colour::Ink`] unless told otherwise.
#[derive(Clone, Debug)]
pub struct Layer {
    shape: Shape,
    colour: Colour,
    pen: Pen,
    label: Text,
    key: Text,
}

#[derive(Clone, Debug)]
enum Shape {
    Line(Vec<Xy>),
    Markers(Symbol, Vec<Xy>),
    /// Where the coordinate with this index has this value.
    Rule(usize, f64),
    /// Where the coordinate with this index lies between these values.
    Band(usize, [f64; 2]),
    /// Opposite corners.
    Boxes(Vec<[Xy; 2]>),
    Hatch(Vec<Xy>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Symbol {
    Dot,
    Ring,
    Cross,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pen {
    Solid,
    Thin,
    Dashed,
    Dotted,
}

impl Layer {
    fn new(shape: Shape) -> Self {
        Self {
            shape,
            colour: Colour::Ink,
            pen: Pen::Solid,
            label: Text::default(),
            key: Text::default(),
        }
    }

    pub fn line(points: impl IntoIterator<Item = Xy>) -> Self {
        Self::new(Shape::Line(Vec::from_iter(points)))
    }

    pub fn dots(points: impl IntoIterator<Item = Xy>) -> Self {
        Self::new(Shape::Markers(Symbol::Dot, Vec::from_iter(points)))
    }

    pub fn rings(points: impl IntoIterator<Item = Xy>) -> Self {
        Self::new(Shape::Markers(Symbol::Ring, Vec::from_iter(points)))
    }

    pub fn crosses(points: impl IntoIterator<Item = Xy>) -> Self {
        Self::new(Shape::Markers(Symbol::Cross, Vec::from_iter(points)))
    }

    pub fn vertical(x: f64) -> Self {
        Self::new(Shape::Rule(0, x)).thin()
    }

    pub fn horizontal(y: f64) -> Self {
        Self::new(Shape::Rule(1, y)).thin()
    }

    /// A tint between two values of x. An infinite one means the panel's edge.
    pub fn x_band(from: f64, to: f64) -> Self {
        Self::new(Shape::Band(0, [from, to]))
    }

    /// Filled rectangles, each given by two opposite corners. They are merged, and even the
    /// thinnest shows unless a later layer covers it.
    pub fn boxes(corners: impl IntoIterator<Item = [Xy; 2]>) -> Self {
        Self::new(Shape::Boxes(Vec::from_iter(corners)))
    }

    /// A hatched polygon, through which earlier layers show.
    pub fn hatch(outline: impl IntoIterator<Item = Xy>) -> Self {
        Self::new(Shape::Hatch(Vec::from_iter(outline)))
    }

    pub fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn thin(self) -> Self {
        Self { pen: Pen::Thin, ..self }
    }

    pub fn dashed(self) -> Self {
        Self { pen: Pen::Dashed, ..self }
    }

    pub fn dotted(self) -> Self {
        Self { pen: Pen::Dotted, ..self }
    }

    /// Names it inside the panel, clear of other labels where there is room.
    pub fn label(self, label: impl Into<Text>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Names it in the legend, if any of it is in view. Layers with the same key share an entry.
    pub fn key(self, key: impl Into<Text>) -> Self {
        Self { key: key.into(), ..self }
    }
}
