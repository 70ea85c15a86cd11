//! The picture of a game: its moves and both budgets, turn by turn. It is drawn in doubles, and
//! certifies nothing.

use super::budgets::Budget;
use crate::checker::format::game::{Finish, Played};
use crate::checker::language::Side;
use crate::digits::double;
use crate::report::document::{Axis, Colour, Figure, Layer, Panel, Text, Xy, text};

/// More points than this on one line would run together.
const DOTS: usize = 120;
const SIDES: [(&str, Colour); 2] = [("Alice", Colour::Alice), ("Bazza", Colour::Bazza)];

pub(super) fn figure(
    game: &Played,
    budgets: &[[Budget; 2]],
    first_mistake: Option<usize>,
    echo: Text,
) -> Figure {
    let made = game.claim.moves.len();
    let moves: Vec<Xy> = game
        .claim
        .moves
        .iter()
        .zip(1..)
        .map(|(x, turn)| [f64::from(turn), double(&x.lo)])
        .collect();
    // A greedy player's budget drops to 0 on every other turn, which in a long game would fill the
    // panel.
    let (title, step) = if made <= DOTS {
        ("Budgets after each move", 1)
    } else {
        ("Budgets after the opponent's moves", 2)
    };
    // How many turns come before the first one of Alice, and of Bazza.
    let waits = if game.query.mover(1) == Side::Alice { [0, 1] } else { [1, 0] };
    let left = |side: usize| {
        let height = |budget: &Budget| if let Budget::About(x) = budget { double(x) } else { 0.0 };
        budgets
            .iter()
            .zip(1..)
            .skip(waits[1 - side] % step)
            .step_by(step)
            .map(|(pair, turn)| [f64::from(turn), height(&pair[side])])
            .collect::<Vec<_>>()
    };
    let strike = matches!(game.claim.outcome, Finish::Alice | Finish::Bazza).then_some(made);
    let marks = [(strike, "strike", Colour::Accent), (first_mistake, "first mistake", Colour::Bad)];
    let marks = marks.into_iter().filter_map(|(turn, name, colour)| Some((turn?, name, colour)));
    let rules =
        marks.clone().map(|(turn, _, colour)| Layer::vertical(turn as f64).dashed().colour(colour));
    let rings = marks.filter_map(|(turn, name, colour)| {
        Some(Layer::rings([*moves.get(turn.checked_sub(1)?)?]).colour(colour).label(name))
    });

    let by_side = waits.map(|wait| moves.iter().copied().skip(wait).step_by(2).collect());
    let caveat = first_mistake.map_or("", |_| "No checker vouches for the first mistake.");
    Figure::stacked([
        panel("Moves", text!("$x_n$"), made, by_side, rules.clone()).with(rings),
        panel(title, "left to spend".into(), made, [left(0), left(1)], rules),
    ])
    .caption(text!("A game with {}.", echo))
    .caveat(caveat)
}

fn panel(
    title: &str,
    label: Text,
    turns: usize,
    sides: [Vec<Xy>; 2],
    rules: impl Iterator<Item = Layer>,
) -> Panel {
    let heights = || sides.iter().flatten().map(|point| point[1]).filter(|y| y.is_finite());
    let (least, greatest) = (heights().fold(0.0, f64::min), heights().fold(0.0, f64::max));
    let margin = 0.12 * if least < greatest { greatest - least } else { 1.0 };
    let across =
        Axis::counting(text!("turn $n$"), 0.5, turns.max(1) as f64 + 0.5 + turns as f64 / 50.0);
    let series = sides.into_iter().zip(SIDES).flat_map(|(points, (name, colour))| {
        let dots =
            (points.len() <= DOTS).then(|| Layer::dots(points.clone()).colour(colour).key(name));
        [Layer::line(points).thin().colour(colour).key(name)].into_iter().chain(dots)
    });
    Panel::new(title, across, Axis::linear(label, least - margin / 2.0, greatest + margin))
        .with([Layer::horizontal(0.0).colour(Colour::Muted)])
        .with(rules)
        .with(series)
}
