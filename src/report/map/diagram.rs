//! What the reports on both kinds of map share: the window in words, and the boxes of one way of
//! playing.

use super::coordinates::Coordinates;
use crate::checker::Facts;
use crate::checker::format::map::Extent;
use crate::checker::format::{Bracket, Outcome};
use crate::checker::language::{Decimal, Name};
use crate::report::document::{Figure, Layer, Panel, Text, Xy, text};
use crate::report::phrases::{colour, verdict};
use crate::report::tiles::{self, percent};

/// Undecided boxes come last, so that nothing covers them.
const OUTCOMES: [Outcome; 4] = [Outcome::Alice, Outcome::Bazza, Outcome::Draw, Outcome::Undecided];

/// One way of playing, with its boxes in the picture's coordinates.
pub(super) struct Diagram<'a> {
    pub title: &'static str,
    coordinates: &'a Coordinates<'a>,
    undecided_fraction: &'a Decimal,
    /// For each of [`OUTCOMES`].
    boxes: [Vec<[Xy; 2]>; 4],
}

/// "q = 2", or "p ∈ [0.2, 4]". An end that was not rounded is written as the query has it.
pub(super) fn window_side(name: &Name, extent: &Extent, side: &Bracket, facts: &Facts) -> Text {
    let end = |asked, rounded| tiles::window_end(asked, rounded, facts);
    match extent {
        Extent::Fixed(value) => text!("${} = {}$", name, value),
        Extent::Range(range) => {
            text!("${} in [{}, {}]$", name, end(&range.from, &side.lo), end(&range.to, &side.hi))
        }
    }
}

/// What a map along p/q shows of other q, and what it does not.
pub(super) fn on_other_q() -> Text {
    text!(
        "The boxes are certified for $q = 1$, where $p/q = p$. Writing each move as $x^q$ turns any \
         game into the one with the exponents $p/q$ and 1, so the diagram is the same for every \
         $q$. That step is not in the certificate."
    )
}

/// The diagrams of optimal and of greedy play, each with more layers on top.
pub(super) fn figure(window: &Text, diagrams: &[Diagram; 2], more: [Vec<Layer>; 2]) -> Figure {
    let subjects = ["who has a winning strategy", "greedy against greedy"];
    let panels = diagrams.iter().zip(subjects).zip(more).map(|((diagram, subject), layers)| {
        let caption = if diagram.has(Outcome::Undecided) {
            let share = percent(diagram.undecided_fraction);
            text!("{}, with at most {} of the window undecided.", subject, share)
        } else {
            text!("{}.", subject)
        };
        diagram.panel().with(layers).caption(caption)
    });
    Figure::beside(panels).by_play().caption(text!("Certified outcomes for {}.", window))
}

impl<'a> Diagram<'a> {
    /// `tiles` gives the sides of each box along x and y.
    pub fn new<'t>(
        title: &'static str,
        coordinates: &'a Coordinates<'a>,
        undecided_fraction: &'a Decimal,
        tiles: impl Iterator<Item = ([&'t Bracket; 2], Outcome)> + Clone,
    ) -> Self {
        let boxes = OUTCOMES.map(|wanted| {
            let alike = tiles.clone().filter(|(_, outcome)| *outcome == wanted);
            alike.map(|(sides, _)| coordinates.corners(sides)).collect()
        });
        Self { title, coordinates, undecided_fraction, boxes }
    }

    pub fn has(&self, outcome: Outcome) -> bool {
        self.by_outcome().any(|(found, _)| found == outcome)
    }

    /// The outcomes that some box has, each with its boxes.
    fn by_outcome(&self) -> impl Iterator<Item = (Outcome, &Vec<[Xy; 2]>)> {
        OUTCOMES.into_iter().zip(&self.boxes).filter(|(_, boxes)| !boxes.is_empty())
    }

    fn panel(&self) -> Panel {
        let layers = self.by_outcome().map(|(outcome, boxes)| {
            let boxes = boxes.iter().copied();
            let layer = if outcome == Outcome::Undecided {
                tiles::undecided(boxes)
            } else {
                Layer::boxes(boxes)
            };
            layer.colour(colour(outcome)).key(verdict(outcome).to_string())
        });
        Panel::new(self.title, self.coordinates.axis(0), self.coordinates.axis(1)).with(layers)
    }

    /// "Alice wins on 61.2% of the window, …", with shares rounded down.
    pub fn shares(&self) -> Text {
        let [from, to] = self.coordinates.frame();
        let share = |[lo, hi]: &[Xy; 2]| {
            (0..2).map(|i| (hi[i] - lo[i]) / (to[i] - from[i])).product::<f64>()
        };
        let decided = self.by_outcome().filter(|(outcome, _)| *outcome != Outcome::Undecided);
        let parts: Vec<_> = decided
            .map(|(outcome, boxes)| {
                let thousandths = (boxes.iter().map(share).sum::<f64>() * 1000.0 + 1e-9) as i64;
                text!("{} on {}", verdict(outcome), tiles::share(thousandths))
            })
            .collect();
        if parts.is_empty() {
            verdict(Outcome::Undecided) + " on every box."
        } else {
            Text::join(parts, ", ") + " of the window."
        }
    }

    /// How many boxes are certified, and how many are undecided if any are.
    pub fn counts(&self) -> (Text, Option<Text>) {
        let [alice, bazza, draw, undecided] = self.boxes.each_ref().map(Vec::len);
        let count = |count: usize| {
            if count == 1 { text!("1 box is") } else { text!("{} boxes are", count) }
        };
        let certified = match alice + bazza + draw {
            0 => Text::default(),
            decided => text!("{} certified at every point.", count(decided)),
        };
        if undecided == 0 {
            return (certified + " None is undecided.", None);
        }
        let share = percent(self.undecided_fraction);
        (certified, Some(text!("{} undecided: at most {} of the window.", count(undecided), share)))
    }
}
