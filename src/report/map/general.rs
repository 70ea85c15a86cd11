//! The report on a `map` of general games. Its thresholds have no formula, so the only curve that
//! it draws is the balanced line.

use rug::Float;

use super::coordinates::{Coordinates, in_order, spaced};
use super::diagram::{Diagram, figure, on_other_q, window_side};
use crate::checker::format::Outcome;
use crate::checker::format::general::{GeneralMap, GeneralMapQuery, GeneralTile, GeneralTiling};
use crate::checker::format::map::Extent;
use crate::checker::language::Name;
use crate::checker::{Facts, Work};
use crate::digits;
use crate::report::document::{Layer, Report, Text, Xy, text};
use crate::report::general::wording;
use crate::report::sheet::{Sheet, ends};
use crate::report::tiles::float;

/// The parameters as a reader knows them.
fn letters() -> [Name; 5] {
    [Name::P, Name::Q, Name::Lambda, Name::Free("alpha".into()), Name::Free("beta".into())]
}

fn balance() -> Text {
    text!("$(alpha - 1)/p = (beta - 1)/q$")
}

pub(in crate::report) fn report(map: &GeneralMap, work: &Work) -> Report {
    let facts = &Facts::standing(work);
    let window = window(map, facts);
    let mut report = Report::new("The phase diagram of a general inekoalaty game", &window);
    let Some([x, y]) = map.query.axes() else { return report };
    // λ runs up the page, as in every other picture of thresholds.
    let axes = if letters()[x] == Name::Lambda { [y, x] } else { [x, y] };
    let coordinates = &Coordinates::new(
        axes.map(|place| letters()[place].clone()),
        axes.map(|place| map.claim.window.sides()[place]),
        [&map.query.p, &map.query.q],
    );
    let plays = [("Optimal play", &map.claim.optimal), ("Greedy play", &map.claim.greedy)];
    let diagrams = plays.map(|(title, GeneralTiling { undecided_fraction, boxes })| {
        let tiles = boxes.iter().map(|tile| (axes.map(|place| tile.sides()[place]), tile.outcome));
        Diagram::new(title, coordinates, undecided_fraction, tiles)
    });
    let balanced = balanced_line(map, axes, coordinates, facts);

    report.paragraph("The rules", wording::rules(map.query.first)).pages_only();
    let line = Layer::line(balanced.clone()).dotted().key(text!("balanced: {}", balance()));
    report.figure(figure(&window, &diagrams, [vec![line.clone()], vec![line]]));
    for diagram in &diagrams {
        let (certified, undecided) = diagram.counts();
        report.proposition(
            diagram.title,
            diagram.shares(),
            [certified].into_iter().chain(undecided),
        );
    }

    if coordinates.is_along_ratio {
        report.notice(text!("Other $q$"), on_other_q());
    }
    if diagrams.iter().any(|diagram| diagram.has(Outcome::Undecided)) {
        let words = text!(
            "An undecided box may hold a threshold or lie too near one, and a greater `--depth` \
             makes such boxes smaller. Or its games may be too long for a map, or past the range \
             or the precision of doubles. `ineko certify` goes further on any one game."
        );
        report.notice("Undecided", words);
    }
    if !balanced.is_empty() && !diagrams.iter().any(|diagram| diagram.has(Outcome::Draw)) {
        let words = text!(
            "The window meets the line {}. Games near it can be very long, and games on it can be \
             draws. A line fills no box, so any such draws are in the undecided ones. \
             `ineko boundary` finds them.",
            balance()
        );
        report.notice("Balanced", words);
    }
    if map.claim.optimal.boxes.iter().any(|tile| is_open(tile, &map.query, facts)) {
        let words = text!(
            "With $alpha < 1$, $beta < 1$ and $p != q$ no full solution of optimal play is known. \
             The strategies that are known may leave gaps there, which no depth closes."
        );
        report.notice("Open square", words);
    }
    report
}

/// Whether the box is undecided and meets the open square.
fn is_open(tile: &GeneralTile, query: &GeneralMapQuery, facts: &Facts) -> bool {
    let has_equal_exponents = || match (&query.p, &query.q) {
        (Extent::Fixed(p), Extent::Fixed(q)) => digits::is_zero(facts, &(p.clone() - q)),
        _ => false,
    };
    tile.outcome == Outcome::Undecided
        && tile.alpha.lo < 1.into()
        && tile.beta.lo < 1.into()
        && !has_equal_exponents()
}

/// "p = 1, q = 2, λ ∈ [0.1, 3], α = 1, β ∈ [0, 3], Alice first".
fn window(map: &GeneralMap, facts: &Facts) -> Text {
    let (query, letters) = (&map.query, letters());
    let sides = letters.iter().zip(query.extents()).zip(map.claim.window.sides());
    let mut parts: Vec<_> =
        sides.map(|((name, extent), side)| window_side(name, extent, side, facts)).collect();
    if !query.scaling().is_identity() {
        parts.insert(3, text!("$mu = {}$", &query.mu));
    }
    parts.push(text!("{} first", wording::name(query.first)));
    Text::join(parts, ", ")
}

/// What the window shows of the balanced line. It is empty if all of the window is balanced.
fn balanced_line(
    map: &GeneralMap,
    axes: [usize; 2],
    coordinates: &Coordinates,
    facts: &Facts,
) -> Vec<Xy> {
    let bits = coordinates.bits;
    let ends: [[Float; 2]; 5] = std::array::from_fn(|place| {
        let side = map.claim.window.sides()[place];
        // The window may be wider than a fixed value, which the line is for.
        if let Extent::Fixed(value) = map.query.extents()[place]
            && let Ok(value) = facts.enclose(value, bits)
        {
            return [value.lo().clone(), value.lo().clone()];
        }
        [float(&side.lo, bits), float(&side.hi, bits)]
    });
    let imbalance =
        |[p, q, _, alpha, beta]: [Float; 5]| -> Float { (alpha - 1) * q - (beta - 1) * p };
    // That is linear in each parameter alone, so its values at two ends tell where it is 0.
    let crossing = |along: usize, value: Float, across: usize| {
        let game = |other: &Float| {
            let mut game = ends.each_ref().map(|[lo, _]| lo.clone());
            (game[along], game[across]) = (value.clone(), other.clone());
            game
        };
        let [lo, hi] = &ends[across];
        let [at_lo, at_hi] = [lo, hi].map(|end| imbalance(game(end)));
        let share = at_lo.clone() / (at_lo - at_hi);
        let on_line = game(&(share.clone() * (hi.clone() - lo) + lo));
        (0.0..=1.0)
            .contains(&share.to_f64())
            .then(|| coordinates.point(axes.map(|place| &on_line[place])))
    };
    let [x, y] = axes;
    let crossings = [(x, y), (y, x)].into_iter().flat_map(|(along, across)| {
        let [lo, hi] = &ends[along];
        spaced(lo, hi).filter_map(move |value| crossing(along, value, across))
    });
    in_order(crossings)
}

/// A row for each box. A box speaks only of the exact value of a fixed parameter, so that stands
/// for both of its ends.
pub(in crate::report) fn sheet(map: &GeneralMap) -> Sheet {
    let query = &map.query;
    let row = |play: &str, tile: &GeneralTile| {
        let sides = query.extents().into_iter().zip(tile.sides());
        let mut cells = vec![play.to_string()];
        cells.extend(sides.flat_map(|(extent, side)| match extent {
            Extent::Fixed(value) => [value.to_string(), value.to_string()],
            Extent::Range(_) => ends(side),
        }));
        cells.extend([query.mu.to_string(), query.first.to_string(), tile.outcome.to_string()]);
        cells
    };
    let optimal = map.claim.optimal.boxes.iter().map(|tile| row("optimal", tile));
    let greedy = map.claim.greedy.boxes.iter().map(|tile| row("greedy", tile));
    let header = "play p_lo p_hi q_lo q_hi lambda_lo lambda_hi alpha_lo alpha_hi beta_lo beta_hi \
                  mu first outcome";
    Sheet { header: header.split(' ').collect(), rows: optimal.chain(greedy).collect() }
}
