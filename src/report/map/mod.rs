//! The report on a `map` certificate.

mod coordinates;
mod diagram;
pub(super) mod general;
mod plane;

use self::diagram::{Diagram, caption, window_side};
use self::plane::{Curve, Plane};
use super::document::{Figure, Layer, Report, Text, Xy, text};
use super::phrases::rules;
use super::sheet::{Sheet, ends};
use super::tiles::VISIBLE;
use crate::checker::format::map::{Extent, Map, PARAMETERS, Tiling};
use crate::checker::language::{Expr, Subject};
use crate::checker::{Facts, Work};
use crate::digits;

/// The paper's guesses at the thresholds for p = 3 and q = 2.
const GUESSES: [&str; 2] = ["1.131", "1.100"];
/// Where the outcome changes, in optimal and in greedy play.
const CURVES: [&[Curve]; 2] = [&[Curve::Threshold], &[Curve::Threshold, Curve::Unit]];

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
    report
        .figure(Figure::beside(diagrams.iter().map(|diagram| diagram.panel(0.0))))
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

fn picture(map: &Map, plane: &Plane, diagrams: &[Diagram; 2], paper: &Paper) -> Figure {
    let line = |curve| {
        let layer = Layer::line(plane.trace(curve)).key(equation(map, curve));
        match curve {
            Curve::Threshold => layer.thin(),
            Curve::Unit => layer.dashed(),
            Curve::Diagonal => layer.dotted(),
        }
    };
    let panels = diagrams.iter().zip(CURVES).map(|(diagram, curves)| {
        let draw = Layer::hatch(paper.draw.clone()).key("the paper's draw");
        let guesses = paper
            .guesses
            .iter()
            .map(|&(guess, at)| Layer::crosses([at]).label(guess).key("the paper's guesses"));
        let curves = curves.iter().copied().chain([Curve::Diagonal]).map(line);
        diagram.panel(VISIBLE).with([draw]).with(curves).with(guesses)
    });
    Figure::beside(panels)
}

fn reasons(diagram: &Diagram, boundary: Text) -> [Text; 2] {
    let (certified, undecided) = diagram.counts();
    let rest = match undecided {
        None => text!("The outcome changes only at {}.", boundary),
        Some(undecided) => text!(
            "{} Undecided boxes hold, or lie too near, {}. A greater `--depth` makes them smaller.",
            undecided,
            boundary
        ),
    };
    [certified, rest]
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
