//! Pictures of thresholds. The thresholds are the certified ones; all else is drawn in doubles and
//! certifies nothing.

use pxfm::{f_exp, f_log, f_pow};

use super::{PLAYS, echo, is_guessed, profile};
use crate::approx::{BandEdge, PlottedGame};
use crate::checker::Facts;
use crate::checker::format::Outcome;
use crate::checker::format::boundary::{Boundary, Line, Profile, Unknown};
use crate::checker::language::{Name, Subject};
use crate::digits::approximate;
use crate::report::document::{Axis, Colour, Figure, Layer, Panel, Text, text};
use crate::report::phrases::colour;
use crate::report::remark::PAPER;

/// The top of the axis of turns.
const TURNS: u32 = 1000;
/// Greedy play is followed past the top, so that its curve runs off the picture.
const GREEDY_TURNS: u64 = 2 * TURNS as u64 - 1;
const SAMPLES: u32 = 480;
const PAPERS_GUESSES: [f64; 2] = [1.1, 1.131];

/// The parameter that is solved for starts as NaN.
fn plotted(line: &Line, facts: &Facts) -> PlottedGame {
    let [p, q, lambda] = [&line.p, &line.q, &line.lambda]
        .map(|value| value.as_ref().map_or(f64::NAN, |x| approximate(facts, x)));
    PlottedGame { p, q, lambda, mu: approximate(facts, &line.mu) }
}

fn parameter<'a>(game: &'a mut PlottedGame, name: &Name) -> &'a mut f64 {
    match name {
        Name::P => &mut game.p,
        Name::Q => &mut game.q,
        _ => &mut game.lambda,
    }
}

fn varied(mut game: PlottedGame, name: &Name, value: f64) -> PlottedGame {
    *parameter(&mut game, name) = value;
    game
}

/// A range of positive values, with a logarithmic scale if it is wide.
#[derive(Clone, Copy)]
pub struct PositiveRange {
    pub lo: f64,
    pub hi: f64,
}

impl PositiveRange {
    /// The least that holds these values, or else the one around `fallback`.
    pub fn holding(values: impl IntoIterator<Item = f64>, fallback: f64) -> Self {
        let values: Vec<_> = values.into_iter().filter(|x| !x.is_nan()).collect();
        let end = |pick: fn(f64, f64) -> f64| {
            values.iter().copied().reduce(pick).unwrap_or(fallback).clamp(1e-290, 1e290)
        };
        Self { lo: end(f64::min), hi: end(f64::max) }
    }

    pub fn widened(self) -> Self {
        let factor = f_exp((0.25 * (f_log(self.hi) - f_log(self.lo))).clamp(0.4, 10.0));
        Self { lo: self.lo / factor, hi: self.hi * factor }
    }

    fn is_wide(self) -> bool {
        self.hi > 20.0 * self.lo
    }

    pub fn axis(self, name: &Name) -> Axis {
        if self.is_wide() {
            Axis::log(name, self.lo, self.hi)
        } else {
            Axis::linear(name, self.lo, self.hi)
        }
    }

    /// The value that lies the fraction `t` of the way along the axis.
    fn at(self, t: f64) -> f64 {
        let between = |lo: f64, hi: f64| lo + t * (hi - lo);
        if self.is_wide() {
            f_exp(between(f_log(self.lo), f_log(self.hi)))
        } else {
            between(self.lo, self.hi)
        }
    }

    fn samples(self) -> impl Iterator<Item = f64> {
        (0..=SAMPLES).map(move |i| self.at(f64::from(i) / f64::from(SAMPLES)))
    }
}

/// From the closed forms, since a bracket may have only one digit.
fn places(profile: &Profile, facts: &Facts) -> Vec<f64> {
    profile.places().into_iter().map(|exact| approximate(facts, exact)).collect()
}

/// The window of the unknown that shows every threshold.
fn window(rows: &[&Boundary], game: PlottedGame, facts: &Facts) -> PositiveRange {
    let profiles =
        rows.iter().flat_map(|row| PLAYS.map(|(subject, _)| profile(row, subject))).flatten();
    // Without a threshold, the picture is centred on p = q.
    let fallback =
        if rows[0].query.solve_for == Unknown::Lambda { 1.0 } else { game.p.max(game.q) };
    PositiveRange::holding(profiles.flat_map(|profile| places(&profile, facts)), fallback).widened()
}

pub fn tinted(layer: Layer, outcome: Outcome) -> Layer {
    let key = match outcome {
        Outcome::Alice => "Alice wins",
        Outcome::Bazza => "Bazza wins",
        other => other.as_str(),
    };
    layer.colour(colour(outcome)).key(key)
}

/// The regimes along the unknown, with the length of the game over each.
pub fn lengths(boundary: &Boundary, facts: &Facts) -> Figure {
    let (line, game) = (&boundary.query, plotted(&boundary.query, facts));
    let (x, window) = (line.solve_for.name(), window(&[boundary], game, facts));
    let guesses = PAPERS_GUESSES.into_iter().filter(|_| game.mu == 1.0 && is_guessed(line, facts));
    let guesses = guesses.map(|guess| {
        Layer::vertical(guess)
            .dotted()
            .colour(Colour::Bad)
            .refuted(PAPER)
            .key("the refuted paper's guesses")
    });
    let panels = PLAYS.map(|(subject, name)| {
        let panel = Panel::new(name, window.axis(&x), Axis::log("last turn", 1.0, TURNS.into()));
        let Some(profile) = profile(boundary, subject) else {
            return panel.with([tinted(Layer::x_band(window.lo, window.hi), Outcome::Undecided)]);
        };
        let ends = [&[window.lo], &places(&profile, facts)[..], &[window.hi]].concat();
        let stretches =
            ends.windows(2).zip(profile.regimes.iter().step_by(2)).flat_map(|(ends, &outcome)| {
                let turns = stretch(window, ends[0], ends[1])
                    .map(|at| [at, varied(game, &x, at).last_turn(subject, outcome, GREEDY_TURNS)]);
                let length = outcome
                    .has_winner()
                    .then(|| Layer::line(turns).key("the turn on which the loser has no move"));
                std::iter::once(tinted(Layer::x_band(ends[0], ends[1]), outcome)).chain(length)
            });
        let cuts = profile.places().into_iter().zip(places(&profile, facts)).map(|(exact, at)| {
            let is_short = exact.to_string().len() <= 40;
            let label = if is_short { text!("${} = {}$", &x, exact) } else { Text::default() };
            Layer::vertical(at).dashed().label(label).key("threshold, a draw")
        });
        let panel = panel.with(stretches).with(cuts).with(guesses.clone());
        // Only a band has two thresholds.
        if subject == Subject::Greedy && profile.places().len() == 2 {
            return panel.caption("at the edge that the band of draws shares with optimal play, it grows only very slowly.");
        }
        panel
    });
    let caption = text!(
        "Outcomes along {} for {}. The length of the game grows without bound toward each \
         threshold.",
        &x,
        echo(line, None)
    );
    Figure::stacked(panels)
        .by_play()
        .caption(caption)
        .caveat("The length is drawn in floating point.")
}

/// Points strictly between `from` and `to`, denser toward both.
fn stretch(window: PositiveRange, from: f64, to: f64) -> impl Iterator<Item = f64> {
    let near = (2..100).map(|i| f_pow(0.75, f64::from(i)));
    let mut points: Vec<_> =
        window.samples().chain(near.flat_map(|t| [from * (1.0 + t), to * (1.0 - t)])).collect();
    points.retain(|&x| from < x && x < to);
    points.sort_by(f64::total_cmp);
    points.into_iter()
}

/// The thresholds of a table against the parameter that varies.
pub fn curves(rows: &[&Boundary], ranged: &Name, facts: &Facts) -> Figure {
    let line = &rows[0].query;
    let (game, unknown) = (plotted(line, facts), line.solve_for);
    let values: Vec<_> =
        rows.iter().map(|row| *parameter(&mut plotted(&row.query, facts), ranged)).collect();
    let across = PositiveRange::holding(values.iter().copied(), 1.0);
    let (across, up) =
        (if rows.len() == 1 { across.widened() } else { across }, window(rows, game, facts));
    let columns: Vec<_> = across.samples().collect();
    let panels = PLAYS.map(|(subject, name)| {
        let mut boxes = Vec::new();
        for column in columns.windows(2) {
            let game = varied(game, ranged, column[0].midpoint(column[1]));
            let roots = BandEdge::of(subject)
                .iter()
                .map(|&edge| game.crossing(unknown, edge))
                .filter(|&y| up.lo < y && y < up.hi);
            let mut ends: Vec<_> = roots.chain([up.lo, up.hi]).collect();
            ends.sort_by(f64::total_cmp);
            boxes.extend(ends.windows(2).map(|y| {
                let outcome = varied(game, &unknown.name(), y[0].midpoint(y[1])).outcome(subject);
                (outcome, [[column[0], y[0]], [column[1], y[1]]])
            }));
        }
        let regions = [Outcome::Alice, Outcome::Bazza, Outcome::Draw].map(|outcome| {
            tinted(
                Layer::boxes(boxes.iter().filter(|found| found.0 == outcome).map(|found| found.1)),
                outcome,
            )
        });
        let curve = |&edge: &BandEdge| {
            Layer::line(
                columns.iter().map(|&x| [x, varied(game, ranged, x).crossing(unknown, edge)]),
            )
        };
        let certified = rows
            .iter()
            .zip(&values)
            .filter_map(|(row, &x)| Some((x, places(&profile(row, subject)?, facts))));
        let dots = certified.flat_map(|(x, places)| places.into_iter().map(move |y| [x, y]));
        Panel::new(name, across.axis(ranged), up.axis(&unknown.name()))
            .with(regions)
            .with(BandEdge::of(subject).iter().map(curve))
            .with([Layer::dots(dots).key("a certified threshold")])
    });
    Figure::beside(panels)
        .by_play()
        .caption(text!("The thresholds in {}, for {}.", unknown.name(), echo(line, Some(ranged))))
        .caveat("The curves and the fills between the dots are not certified.")
}
