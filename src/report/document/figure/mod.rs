//! Figures: panels of layers in data coordinates.
//!
//! Everything is clipped to its panel. A point that is not finite, or not positive on a logarithmic
//! axis, is dropped, and a line has a gap there. A figure is laid out once, as a `Drawing`, which
//! SVG, PDF, PNG and TikZ all print. Detail too fine to print is thinned out, so that any data gives
//! a small file.

mod axis;
mod bitmap;
mod caption;
mod drawing;
mod font;
mod geometry;
mod labels;
mod layout;
mod legend;
mod paint;
mod pdf;
mod raster;
mod sketch;
mod svg;
mod tikz;

pub use axis::Axis;

use super::{Colour, Text, text};

/// x and y.
pub type Xy = [f64; 2];

/// Panels with one legend and one caption.
#[derive(Clone, Debug)]
pub struct Figure {
    panels: Vec<Panel>,
    /// Panels in a row.
    across: usize,
    /// The part of the caption that is true of any of the panels.
    opening: Text,
    /// The part without which the figure would mislead.
    caveat: Text,
    /// The whole caption.
    pub(super) caption: Text,
    /// Whether a file of its own leaves the caption out.
    is_bare: bool,
}

/// One of the two panels of a figure that shows both ways to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelChoice {
    /// Who has a winning strategy.
    Optimal,
    /// What happens if both always make their largest legal move.
    Greedy,
}

impl Figure {
    /// Panels side by side.
    pub fn beside(panels: impl IntoIterator<Item = Panel>) -> Self {
        let figure = Self::stacked(panels);
        Self { across: figure.panels.len().clamp(1, 3), ..figure }.recaptioned()
    }

    /// Wide panels, one above the other.
    pub fn stacked(panels: impl IntoIterator<Item = Panel>) -> Self {
        let (panels, [opening, caveat, caption]) = (Vec::from_iter(panels), Default::default());
        Self { panels, across: 1, opening, caveat, caption, is_bare: false }.recaptioned()
    }

    /// The sentences that open the caption. They must be true of each panel alone.
    pub fn caption(self, opening: impl Into<Text>) -> Self {
        Self { opening: opening.into(), ..self }.recaptioned()
    }

    /// Words for the caption that stay even if an author replaces it.
    pub fn caveat(self, caveat: impl Into<Text>) -> Self {
        Self { caveat: caveat.into(), ..self }.recaptioned()
    }

    /// Says that the first panel is on optimal play, and the second on greedy play.
    pub fn by_play(mut self) -> Self {
        for (panel, play) in self.panels.iter_mut().zip([PanelChoice::Optimal, PanelChoice::Greedy])
        {
            panel.play = Some(play);
        }
        self
    }

    /// The panel on one way to play, if it has one.
    pub(super) fn only(&self, play: PanelChoice) -> Option<Self> {
        let panel = self.panels.iter().find(|panel| panel.play == Some(play))?;
        let figure = Self::stacked([panel.clone()]).caption(&self.opening).caveat(&self.caveat);
        Some(Self { is_bare: self.is_bare, ..figure })
    }

    /// Without the marks of the refuted paper, and with no caption inside a file of its own.
    pub(super) fn bare(&self) -> Self {
        let mut figure = Self { is_bare: true, ..self.clone() };
        for panel in &mut figure.panels {
            panel.layers.retain(|layer| !layer.is_refuted);
        }
        figure.recaptioned()
    }
}

/// Two axes and what is drawn between them.
#[derive(Clone, Debug)]
pub struct Panel {
    title: Text,
    axes: [Axis; 2],
    layers: Vec<Layer>,
    caption: Text,
    play: Option<PanelChoice>,
}

impl Panel {
    pub fn new(title: impl Into<Text>, x: Axis, y: Axis) -> Self {
        Self {
            title: title.into(),
            axes: [x, y],
            layers: Vec::new(),
            caption: Text::default(),
            play: None,
        }
    }

    /// What the caption says of this panel alone, as it would go on after "Left:".
    pub fn caption(self, caption: impl Into<Text>) -> Self {
        Self { caption: caption.into(), ..self }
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
    note: Text,
    /// The fill that a pale line runs through.
    ground: Option<Colour>,
    is_refuted: bool,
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
    Boxes(Vec<[Xy; 2]>, BoxWidth),
    Hatch(Vec<Xy>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BoxWidth {
    True,
    Widened,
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
            note: Text::default(),
            ground: None,
            is_refuted: false,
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

    /// A fill between two values of x. An infinite one means the panel's edge.
    pub fn x_band(from: f64, to: f64) -> Self {
        Self::new(Shape::Band(0, [from, to]))
    }

    /// Filled rectangles, each given by two opposite corners. They are merged, and even the
    /// thinnest shows unless a later layer covers it.
    pub fn boxes(corners: impl IntoIterator<Item = [Xy; 2]>) -> Self {
        Self::new(Shape::Boxes(Vec::from_iter(corners), BoxWidth::True))
    }

    /// Boxes that a page draws a little too large, and wide enough for a line to run through them.
    pub fn widened_boxes(corners: impl IntoIterator<Item = [Xy; 2]>) -> Self {
        Self::new(Shape::Boxes(Vec::from_iter(corners), BoxWidth::Widened))
    }

    /// A hatched polygon, through which earlier layers show.
    pub fn hatch(outline: impl IntoIterator<Item = Xy>) -> Self {
        Self::new(Shape::Hatch(Vec::from_iter(outline)))
    }

    fn marks_points(&self) -> bool {
        matches!(self.shape, Shape::Markers(..))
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

    /// Draws a line in the fill of its colour, since it runs through a dark fill of this one.
    pub fn through(self, ground: Colour) -> Self {
        Self { ground: Some(ground), ..self }
    }

    /// Says that it shows a claim of the refuted paper, whose title the caption then gives.
    pub fn refuted(self, title: &str) -> Self {
        Self { is_refuted: true, ..self }.note(text!("The refuted paper is “{}”.", title))
    }

    /// A caveat, for as long as the figure has this layer. It is said once.
    pub fn note(self, note: impl Into<Text>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Names it inside the panel, or, if that has no room and it has no key, in the legend.
    pub fn label(self, label: impl Into<Text>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Names it in the legend, if any of it is in view. Layers with the same key share an entry.
    pub fn key(self, key: impl Into<Text>) -> Self {
        Self { key: key.into(), ..self }
    }
}
