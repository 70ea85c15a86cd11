//! The report on a `map` certificate.

mod coordinates;
mod diagram;
pub(super) mod general;
mod plane;

use self::diagram::{Diagram, figure, on_other_q, window_side};
use self::plane::{Curve, Plane};
use super::document::{Colour, Layer, Report, Text, Xy, text};
use super::phrases::rules;
use super::remark::PAPER;
use super::sheet::{Sheet, ends};
use crate::checker::format::Outcome;
use crate::checker::format::map::{Extent, Map, PARAMETERS, Tiling};
use crate::checker::language::{Expr, Subject};
use crate::checker::{Facts, Work};
use crate::digits;

/// The refuted paper's guesses at the thresholds for p = 3 and q = 2.
const GUESSES: [&str; 2] = ["1.131", "1.100"];
/// Where the outcome changes, in optimal and in greedy play.
const CURVES: [&[Curve]; 2] = [&[Curve::Threshold], &[Curve::Threshold, Curve::Unit]];

/// What the window shows of the refuted paper's claims.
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
    let plays = [("Optimal play", &map.claim.optimal), ("Greedy play", &map.claim.greedy)];
    let diagrams = plays.map(|(title, Tiling { undecided_fraction, boxes })| {
        let tiles =
            boxes.iter().map(|tile| ([0, 1].map(|i| tile.sides()[places[i]]), tile.outcome));
        Diagram::new(title, &plane.coordinates, undecided_fraction, tiles)
    });
    let guesses = GUESSES
        .into_iter()
        .filter_map(|guess| Some((guess, plane.find(&[3.into(), 2.into(), guess.parse().ok()?])?)));
    let paper = Paper {
        draw: plane.claimed_draw(),
        guesses: guesses.filter(|_| !is_scaled(map)).collect(),
    };

    report.paragraph("The rules", rules()).pages_only();
    let marks = [0, 1].map(|play| {
        let [draw, guesses] = paper.layers();
        [draw, curves(map, plane, &diagrams[play], CURVES[play]), guesses].concat()
    });
    report.figure(figure(&window, &diagrams, marks));
    let [threshold, unit] = [Curve::Threshold, Curve::Unit].map(|curve| equation(map, curve));
    let boundaries = [
        text!("the curve {}, on which the game is a draw", &threshold),
        text!("the curves {} and {}, on and between which play never ends", &threshold, &unit),
    ];
    for (diagram, boundary) in diagrams.iter().zip(boundaries) {
        report.proposition(diagram.title, diagram.shares(), reasons(diagram, boundary));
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
    } else if diagrams.iter().any(|diagram| diagram.has(Outcome::Undecided)) {
        let words = text!("A greater `--depth` makes the undecided boxes smaller.");
        report.paragraph("Finer", words).terminal_only();
    }
    if plane.coordinates.is_along_ratio {
        report.notice(text!("Other $q$"), on_other_q());
    }
    if let Some(words) = paper.verdict(map) {
        report.remark(words);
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

/// "p ∈ [0.2, 4], q = 2, λ ∈ [0.4, 2.4]".
fn window(map: &Map, facts: &Facts) -> Text {
    let sides = PARAMETERS.iter().zip(map.query.extents()).zip(map.claim.window.sides());
    let parts = sides.map(|((name, extent), side)| window_side(name, extent, side, facts));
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

/// The line p = q, and what the window shows of these curves, on which play is a draw.
fn curves(map: &Map, plane: &Plane, diagram: &Diagram, draws: &[Curve]) -> Vec<Layer> {
    let diagonal = Layer::line(plane.trace(Curve::Diagonal)).dotted();
    let mut layers = vec![diagonal.key(equation(map, Curve::Diagonal))];
    // A curve may touch the window, or cross boxes that are all draws, and be the edge of nothing.
    if !diagram.has(Outcome::Undecided) {
        return layers;
    }
    for &curve in draws {
        let points = plane.trace(curve);
        if points.first() == points.last() {
            continue;
        }
        let line = Layer::line(points).colour(Colour::Draw).through(Colour::Undecided);
        let line = if curve == Curve::Unit { line.dashed() } else { line.thin() };
        let note = "A pale line in them is a draw, by a theorem and not by a box.";
        layers.push(line.key(text!("draw on {}", equation(map, curve))).note(note));
    }
    layers
}

fn reasons(diagram: &Diagram, boundary: Text) -> [Text; 2] {
    let (certified, undecided) = diagram.counts();
    let rest = match undecided {
        None => text!("The outcome changes only at {}.", boundary),
        Some(undecided) => {
            text!("{} Undecided boxes hold, or lie too near, {}.", undecided, boundary)
        }
    };
    [certified, rest]
}

impl Paper {
    /// The marks of its draw, and of its guesses.
    fn layers(&self) -> [Vec<Layer>; 2] {
        let named = |layer: Layer| layer.refuted(PAPER);
        let draw = (!self.draw.is_empty())
            .then(|| Layer::hatch(self.draw.clone()).key("the refuted paper's draw"));
        let guesses = (self.guesses.iter()).map(|&(guess, at)| {
            Layer::crosses([at]).label(guess).key("the refuted paper's guesses")
        });
        [draw.into_iter().map(named).collect(), guesses.map(named).collect()]
    }

    fn verdict(&self, map: &Map) -> Option<Text> {
        let draw = (!self.draw.is_empty()).then(|| {
            text!(
                "Theorem 5 of “{}” claims a draw for $p <= q$ between {} and {}. That holds for \
                 greedy play only: Alice has a winning strategy everywhere above the first curve.",
                PAPER,
                equation(map, Curve::Threshold),
                equation(map, Curve::Unit)
            )
        });
        let guesses = (!self.guesses.is_empty()).then(|| {
            let source = if self.draw.is_empty() { text!("“{}”", PAPER) } else { text!("it") };
            text!(
                "For $p = 3$, $q = 2$ {} guesses thresholds at 1.131 and 1.100. Neither is one: \
                 optimal play changes at $sqrt(2)$, and greedy play at 1 and $sqrt(2)$.",
                source
            )
        });
        (draw.is_some() || guesses.is_some())
            .then(|| Text::join(draw.into_iter().chain(guesses), " "))
    }
}
