//! A region of two variables: its picture, and the share of the window that each kind takes.

use rug::Integer;

use super::reading::{PieceKind, PieceReading};
use super::ruler::Ruler;
use super::wording;
use crate::checker::Facts;
use crate::checker::format::region::{AxisRange, Region};
use crate::checker::format::{Bracket, area};
use crate::checker::language::{Name, Statement};
use crate::report::document::{Figure, Layer, Panel, Report, Text, Xy, text};
use crate::report::phrases::lies_in;
use crate::report::tiles;

pub struct PavedWindow<'a> {
    region: &'a Region,
    pieces: &'a [PieceReading<'a>],
    variables: [&'a Name; 2],
    window: [&'a Bracket; 2],
}

impl<'a> PavedWindow<'a> {
    /// The region must have two axes, and `window` is in their order.
    pub fn new(region: &'a Region, window: [&'a Bracket; 2], pieces: &'a [PieceReading]) -> Self {
        let variables = [0, 1].map(|axis| &region.query.axes[axis].variable);
        Self { region, pieces, variables, window }
    }

    /// "p ∈ [1, 4], q ∈ [1, 2]".
    pub fn window(&self, facts: &Facts) -> Text {
        let side = |(axis, side): (&AxisRange, &Bracket)| {
            let from = tiles::window_end(&axis.from, &side.lo, facts);
            let to = tiles::window_end(&axis.to, &side.hi, facts);
            text!("${} in [{}, {}]$", &axis.variable, from, to)
        };
        Text::join(self.region.query.axes.iter().zip(self.window).map(side), ", ")
    }

    /// `subject` names the claim and its window, for the caption.
    pub fn add_pictures(&self, report: &mut Report, subject: Text) {
        let caption = text!(
            "What is certified of {}. Undecided boxes take at most {} of the window.",
            subject,
            self.undecided_share()
        );
        report.figure(Figure::beside([self.panel()]).caption(caption));
    }

    fn panel(&self) -> Panel {
        let [x, y] = [0, 1].map(|axis| Ruler::new(self.variables[axis], self.window[axis]));
        let corners = |sides: &[&Bracket]| -> [Xy; 2] {
            [
                [x.coordinate(&sides[0].lo), y.coordinate(&sides[1].lo)],
                [x.coordinate(&sides[0].hi), y.coordinate(&sides[1].hi)],
            ]
        };
        let layers = PieceKind::ALL.into_iter().filter_map(|kind| {
            let of_kind = self.pieces.iter().filter(|piece| piece.whole.kind == kind);
            let boxes: Vec<_> = of_kind.map(|piece| corners(&piece.sides)).collect();
            if boxes.is_empty() {
                return None;
            }
            let layer = if kind == PieceKind::Undecided {
                tiles::undecided(boxes)
            } else {
                Layer::boxes(boxes)
            };
            Some(layer.colour(kind.colour()).key(kind.words()))
        });
        Panel::new("", x.axis(), y.axis()).with(layers)
    }

    /// Adds a block for each kind that is there.
    pub fn add_shares(&self, report: &mut Report) {
        for block in wording::blocks(self.pieces.iter().map(|piece| &piece.whole)) {
            let alike: Vec<_> =
                self.pieces.iter().filter(|piece| piece.whole.is_like(block)).collect();
            let label = wording::label(block.kind);
            if block.kind == PieceKind::Undecided {
                let place = text!(
                    "on {}, at most {} of the window",
                    boxes(alike.len()),
                    self.undecided_share()
                );
                report.paragraph(label, wording::verdict(block, place) + self.on_undecided());
                continue;
            }
            let place = match alike.len() == self.pieces.len() {
                true => text!("on the whole window"),
                false => text!("on {}, {} of the window", boxes(alike.len()), self.share(&alike)),
            };
            let example = self.counterexample(&alike, &self.region.query.statement);
            report.proposition(label, wording::verdict(block, place) + example, []);
        }
    }

    fn share(&self, pieces: &[&PieceReading]) -> Text {
        let taken: Integer = pieces.iter().map(|piece| size(&piece.sides)).sum();
        let thousandths: Integer = taken * 1000 / size(&self.window);
        tiles::share(thousandths.to_i64_wrapping())
    }

    fn undecided_share(&self) -> Text {
        let fraction = self.region.claim.undecided_fraction.as_ref();
        tiles::percent(fraction.expect("a region of two variables has it"))
    }

    /// A sentence, after a space, on the counterexample of the largest of these boxes.
    fn counterexample(&self, pieces: &[&PieceReading], claim: &Statement) -> Text {
        let Some(largest) = pieces.iter().max_by_key(|piece| size(&piece.sides)) else {
            return Text::default();
        };
        let values = wording::counterexample(&largest.whole, claim);
        let is_same = |piece: &&PieceReading| piece.whole == largest.whole;
        if values.is_empty() {
            return values;
        }
        if pieces.iter().all(is_same) {
            return text!(" A counterexample is {}.", values);
        }
        let sides = self.variables.iter().zip(&largest.sides).map(|(x, side)| lies_in(*x, side));
        text!(
            " A counterexample is {} for {}. The certificate has one for each box.",
            values,
            Text::join(sides, ", ")
        )
    }

    /// Sentences, after a space, on why boxes are undecided.
    fn on_undecided(&self) -> Text {
        let mut words = text!(
            " No box across an edge can be decided, and others may be too hard for the search. A \
             greater `--depth` or `--budget` may leave less."
        );
        for (x, side) in self.variables.iter().zip(self.window) {
            if x.is_positive() && side.lo.sign().is_eq() {
                words += text!(" {} is positive, so no decided box reaches ${} = 0$.", *x, *x);
            }
        }
        words
    }
}

fn size(sides: &[&Bracket]) -> Integer {
    area(sides[0], sides[1]).expect("the checker has measured each box")
}

fn boxes(count: usize) -> Text {
    if count == 1 { text!("1 box") } else { text!("{} boxes", count) }
}
