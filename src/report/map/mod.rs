//! The report on a `map` certificate.

mod plane;

use self::plane::{Curve, Plane};
use super::document::{Figure, Layer, Panel, Report, Text, Xy, text};
use super::phrases::{colour, rules, verdict};
use super::sheet::{Sheet, ends};
use super::tiles::{self, VISIBLE, percent};
use crate::checker::format::Outcome;
use crate::checker::format::map::{Extent, Map, PARAMETERS, Tiling};
use crate::checker::language::{Expr, Subject};
use crate::checker::{Facts, Work};
use crate::digits;

/// The paper's guesses at the thresholds for p = 3 and q = 2.
const GUESSES: [&str; 2] = ["1.131", "1.100"];
/// Undecided boxes come last, so that nothing covers them.
const OUTCOMES: [Outcome; 4] = [Outcome::Alice, Outcome::Bazza, Outcome::Draw, Outcome::Undecided];

/// One way of playing, with its boxes in the picture's coordinates.
struct Diagram<'a> {
    title: &'static str,
    tiling: &'a Tiling,
    /// For each of [`OUTCOMES`].
    boxes: [Vec<[Xy; 2]>; 4],
    /// Where the outcome changes.
    curves: &'static [Curve],
}

/// What the window shows of the paper's claims.
struct Paper {
    draw: Vec<Xy>,
    guesses: Vec<(&'static str, Xy)>,
}

pub(super) fn report(map: &Map, work: &Work) -> Report {
    let facts = &Facts::standing(work);
    let window = window(map, facts);
    let mut report = Report::new("The phase diagram of the inekoalaty game", &window);
    let Some(places) = map.query.axes() else { return report };
    let plane = &Plane::new(map, places, facts);
    let diagrams = [
        Diagram::new("Optimal play", &map.claim.optimal, &[Curve::Threshold], plane),
        Diagram::new("Greedy play", &map.claim.greedy, &[Curve::Threshold, Curve::Unit], plane),
    ];
    let guesses = GUESSES
        .into_iter()
        .filter_map(|guess| Some((guess, plane.find(&[3.into(), 2.into(), guess.parse().ok()?])?)));
    let paper = Paper {
        draw: plane.claimed_draw(),
        guesses: guesses.filter(|_| !is_scaled(map)).collect(),
    };

    report.paragraph("The rules", rules()).pages_only();
    report
        .figure(Figure::beside(diagrams.iter().map(|diagram| diagram.panel(plane, 0.0))))
        .terminal_only();
    report
        .figure(picture(map, plane, &diagrams, &paper).caption(caption(&window, &diagrams)))
        .pages_only();
    let [threshold, unit] = [Curve::Threshold, Curve::Unit].map(|curve| equation(map, curve));
    let boundaries = [
        text!("the curve {}, on which the game is a draw", &threshold),
        text!("the curves {} and {}, on and between which play never ends", &threshold, &unit),
    ];
    for (diagram, boundary) in diagrams.iter().zip(boundaries) {
        report.proposition(diagram.title, diagram.shares(plane), diagram.reasons(boundary));
    }
    let is_half = |value: &Expr| digits::is_zero(facts, &(value.clone() * 2 - 1));
    if matches!(&map.query.lambda, Extent::Fixed(lambda) if is_half(lambda))
        && is_half(&map.query.mu)
    {
        let words = text!(
            "With $lambda = mu = 1/2$ the whole window lies on {}, and no depth decides a box \
             there. `ineko certify` settles any one of its games.",
            threshold
        );
        report.notice("Notice", words);
    }
    if let Some(words) = paper.verdict(map) {
        report.notice("The paper", words);
    }
    report
}

pub(super) fn sheet(map: &Map) -> Sheet {
    let mut rows = Vec::new();
    for (subject, tiling) in
        [(Subject::Optimal, &map.claim.optimal), (Subject::Greedy, &map.claim.greedy)]
    {
        rows.extend(tiling.boxes.iter().map(|tile| {
            let sides = tile.sides().into_iter().flat_map(ends);
            [subject.to_string()]
                .into_iter()
                .chain(sides)
                .chain([map.query.mu.to_string(), tile.outcome.to_string()])
                .collect()
        }));
    }
    Sheet {
        header: vec![
            "play",
            "p_lo",
            "p_hi",
            "q_lo",
            "q_hi",
            "lambda_lo",
            "lambda_hi",
            "mu",
            "outcome",
        ],
        rows,
    }
}

fn is_scaled(map: &Map) -> bool {
    !map.query.scaling().is_identity()
}

/// "p ∈ [0.2, 4], q = 2, λ ∈ [0.4, 2.4]". An end that was not rounded is written as the query has
/// it.
fn window(map: &Map, facts: &Facts) -> Text {
    let end = |asked, rounded| tiles::window_end(asked, rounded, facts);
    let sides = PARAMETERS.iter().zip(map.query.extents()).zip(map.claim.window.sides());
    let parts = sides.map(|((name, extent), side)| match extent {
        Extent::Fixed(value) => text!("${} = {}$", name, value),
        Extent::Range(range) => {
            text!("${} in [{}, {}]$", name, end(&range.from, &side.lo), end(&range.to, &side.hi))
        }
    });
    Text::join(parts.chain(is_scaled(map).then(|| text!("$mu = {}$", &map.query.mu))), ", ")
}

fn equation(map: &Map, curve: Curve) -> Text {
    match (curve, is_scaled(map)) {
        (Curve::Threshold, false) => text!("$lambda = 2^(p/q - 1)$"),
        (Curve::Threshold, true) => text!("$lambda = (2*mu)^(p/q)/2$"),
        (Curve::Unit, false) => text!("$lambda = 1$"),
        (Curve::Unit, true) => text!("$lambda = mu^(p/q)$"),
        (Curve::Diagonal, _) => text!("$p = q$"),
    }
}

fn picture(map: &Map, plane: &Plane, diagrams: &[Diagram; 2], paper: &Paper) -> Figure {
    let line = |curve| {
        let layer = Layer::line(plane.trace(curve)).key(equation(map, curve));
        match curve {
            Curve::Threshold => layer.thin(),
            Curve::Unit => layer.dashed(),
            Curve::Diagonal => layer.dotted(),
        }
    };
    let panels = diagrams.iter().map(|diagram| {
        let draw = Layer::hatch(paper.draw.clone()).key("the paper's draw");
        let guesses = paper
            .guesses
            .iter()
            .map(|&(guess, at)| Layer::crosses([at]).label(guess).key("the paper's guesses"));
        let curves = diagram.curves.iter().copied().chain([Curve::Diagonal]).map(line);
        diagram.panel(plane, VISIBLE).with([draw]).with(curves).with(guesses)
    });
    Figure::beside(panels)
}

fn caption(window: &Text, diagrams: &[Diagram; 2]) -> Text {
    let [optimal, greedy] =
        diagrams.each_ref().map(|diagram| percent(&diagram.tiling.undecided_fraction));
    text!(
        "Certified outcomes for {}. Left: who has a winning strategy. Right: greedy against \
         greedy. Undecided boxes take at most {} and {} of the window; thin ones are widened to \
         show.",
        window,
        optimal,
        greedy
    )
}

impl<'a> Diagram<'a> {
    fn new(
        title: &'static str,
        tiling: &'a Tiling,
        curves: &'static [Curve],
        plane: &Plane,
    ) -> Self {
        let of = |outcome| tiling.boxes.iter().filter(move |tile| tile.outcome == outcome);
        Self {
            title,
            tiling,
            curves,
            boxes: OUTCOMES.map(|outcome| of(outcome).map(|tile| plane.corners(tile)).collect()),
        }
    }

    /// The boxes, with the undecided ones at least `least` of each axis wide.
    fn panel(&self, plane: &Plane, least: f64) -> Panel {
        let frame = plane.frame();
        let layers =
            OUTCOMES.into_iter().zip(&self.boxes).filter(|(_, boxes)| !boxes.is_empty()).map(
                |(outcome, boxes)| {
                    let least = if outcome == Outcome::Undecided { least } else { 0.0 };
                    Layer::boxes(boxes.iter().map(|corners| tiles::widened(*corners, frame, least)))
                        .colour(colour(outcome))
                        .key(verdict(outcome).to_string())
                },
            );
        Panel::new(self.title, plane.axis(0), plane.axis(1)).with(layers)
    }

    /// "Alice wins on 61.2% of the window, …", with shares rounded down.
    fn shares(&self, plane: &Plane) -> Text {
        let [from, to] = plane.frame();
        let share = |[lo, hi]: &[Xy; 2]| {
            (0..2).map(|i| (hi[i] - lo[i]) / (to[i] - from[i])).product::<f64>()
        };
        let decided =
            OUTCOMES.into_iter().zip(&self.boxes).take(3).filter(|(_, boxes)| !boxes.is_empty());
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

    fn reasons(&self, boundary: Text) -> [Text; 2] {
        let [.., undecided] = self.boxes.each_ref().map(Vec::len);
        let decided = self.tiling.boxes.len() - undecided;
        let count = |count: usize| {
            if count == 1 { text!("1 box is") } else { text!("{} boxes are", count) }
        };
        let certified = if decided == 0 {
            Text::default()
        } else {
            text!("{} certified at every point.", count(decided))
        };
        if undecided == 0 {
            return [
                certified + " None is undecided.",
                text!("The outcome changes only at {}.", boundary),
            ];
        }
        let open = text!(
            "{} undecided: at most {} of the window. Undecided boxes hold, or lie too near, {}. \
             A greater `--depth` makes them smaller.",
            count(undecided),
            percent(&self.tiling.undecided_fraction),
            boundary
        );
        [certified, open]
    }
}

impl Paper {
    fn verdict(&self, map: &Map) -> Option<Text> {
        let draw = (!self.draw.is_empty()).then(|| {
            text!(
                "Theorem 5 claims a draw for $p <= q$ between {} and {}. That holds for greedy \
                 play only: Alice has a winning strategy everywhere above the first curve.",
                equation(map, Curve::Threshold),
                equation(map, Curve::Unit)
            )
        });
        let guesses = (!self.guesses.is_empty()).then(|| {
            text!(
                "For $p = 3$, $q = 2$ the paper guesses thresholds at 1.131 and 1.100. Neither is \
                 one: optimal play changes at $sqrt(2)$, and greedy play at 1 and $sqrt(2)$."
            )
        });
        (draw.is_some() || guesses.is_some())
            .then(|| Text::join(draw.into_iter().chain(guesses), " "))
    }
}
