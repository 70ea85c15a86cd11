//! Figures show their data, inside their frames, in small files.

use super::between;
use crate::report::document::*;

fn report(layers: impl IntoIterator<Item = Layer>) -> Report {
    let panel = Panel::new("", Axis::linear("", 0.0, 1.0), Axis::linear("", 0.0, 1.0)).with(layers);
    Report::new("", "").figure(Figure::beside([panel])).clone()
}

/// The paths of the first layer, as shares of the frame that is drawn next.
fn drawn(layer: Layer) -> Vec<Vec<Xy>> {
    let picture = svg(&report([layer])).unwrap();
    let mut elements =
        picture.split("<path").skip(1).map(|element| paths(between(element, " d=\"", "\"")));
    let (layer, frame) = (elements.next().unwrap(), elements.next().unwrap().concat());
    let (origin, far) = (frame[3], frame[1]);
    let share = |point: Xy| {
        [0, 1].map(|i| ((point[i] - origin[i]) / (far[i] - origin[i]) * 256.0).round() / 256.0)
    };
    layer.into_iter().map(|path| path.into_iter().map(share).collect()).collect()
}

fn paths(data: &str) -> Vec<Vec<Xy>> {
    let (mut paths, mut at) = (Vec::<Vec<Xy>>::new(), [0.0; 2]);
    for (command, numbers) in
        data.matches(char::is_alphabetic).zip(data.split(char::is_alphabetic).skip(1))
    {
        let numbers: Vec<f64> =
            numbers.split_whitespace().map(|number| number.parse().unwrap()).collect();
        at = match command {
            "Z" => continue,
            "H" => [numbers[0], at[1]],
            "V" => [at[0], numbers[0]],
            _ => [numbers[0], numbers[1]],
        };
        paths.extend((command == "M").then(Vec::new));
        paths.last_mut().unwrap().push(at);
    }
    paths
}

#[test]
fn a_line_is_clipped_and_has_a_gap_at_a_bad_point() {
    let points = [
        [-1.0, 0.0],
        [0.5, 0.75],
        [f64::NAN, 0.0],
        [0.75, 0.25],
        [0.75, 1e305],
        [2.0, f64::INFINITY],
    ];
    assert_eq!(
        drawn(Layer::line(points)),
        [[[0.0, 0.5], [0.5, 0.75]], [[0.75, 0.25], [0.75, 1.0]]]
    );
}

#[test]
fn merged_boxes_cover_what_the_boxes_do() {
    let mut rng = fastrand::Rng::with_seed(3);
    let cells = || (0..16).flat_map(|x| (0..16).map(move |y| [x, y]));
    let at = |cell: [i32; 2], offset: f64| cell.map(|n| (f64::from(n) + offset) / 16.0);
    let chosen: Vec<_> = cells().filter(|_| rng.bool()).collect();
    let outlines = drawn(Layer::boxes(chosen.iter().map(|&cell| [at(cell, 1.0), at(cell, 0.0)])));
    for cell in cells() {
        let [x, y] = at(cell, 0.5);
        let edges = outlines.iter().flat_map(|path| path.iter().zip(path.iter().cycle().skip(1)));
        let crossings = edges.filter(|(a, b)| a[0] > x && (a[1] < y) != (b[1] < y)).count();
        assert_eq!(crossings % 2 == 1, chosen.contains(&cell), "{cell:?}");
    }
}

#[test]
fn neighbours_merge_and_a_sliver_shows() {
    let strips = (0..500).map(|n| [[f64::from(n) / 1e3, -1.0], [f64::from(n + 1) / 1e3, 0.25]]);
    assert_eq!(drawn(Layer::boxes(strips)), [[[0.5, 0.0], [0.5, 0.25], [0.0, 0.25], [0.0, 0.0]]]);
    let sliver = Layer::boxes([[[0.5, 0.0], [0.5 + 1e-12, 1.0]]]);
    assert_eq!(drawn(sliver), [[[0.5, 0.0], [0.5, 1.0], [0.5, 1.0], [0.5, 0.0]]]);
}

#[test]
fn noise_makes_a_small_file() {
    let mut rng = fastrand::Rng::with_seed(4);
    let points: Vec<_> = (0..20_000).map(|_| [rng.f64(), rng.f64()]).collect();
    let specks = Layer::boxes(points.iter().map(|&point| [point, point]));
    assert!(
        svg(&report([specks, Layer::line(points.clone()), Layer::dots(points)])).unwrap().len()
            < 400_000
    );
}

#[test]
fn every_printed_coordinate_is_on_the_sheet() {
    let values = [
        f64::NAN,
        f64::INFINITY,
        f64::NEG_INFINITY,
        f64::MAX,
        -1e300,
        1e20,
        -3.0,
        0.0,
        0.3,
        0.8,
        1.0,
    ];
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..300 {
        let points: Vec<_> =
            (0..6).map(|_| [(); 2].map(|()| rng.choice(values).unwrap())).collect();
        let [a, b] = points[0];
        let shapes = [Layer::line, Layer::crosses, Layer::hatch].map(|shape| shape(points.clone()));
        let guides = [Layer::vertical(a), Layer::horizontal(b), Layer::x_band(a, b)];
        let picture =
            svg(&report(shapes.into_iter().chain(guides).map(|layer| layer.label("x")))).unwrap();
        assert!(!picture.contains("NaN") && !picture.contains("inf"), "{points:?}");
        let all = picture
            .split(" d=\"")
            .skip(1)
            .flat_map(|rest| paths(between(&format!("\"{rest}"), "\"", "\"")));
        assert!(
            all.flatten().flatten().all(|length| (0.0..=450.0).contains(&length)),
            "{points:?}"
        );
    }
}

#[test]
fn the_legend_names_once_what_is_in_view() {
    let layers =
        [(0.2, "near"), (0.4, "near"), (7.0, "far")].map(|(x, key)| Layer::vertical(x).key(key));
    let picture = svg(&report(layers)).unwrap();
    assert_eq!([">near<", ">far<"].map(|key| picture.matches(key).count()), [1, 0]);
}

#[test]
fn the_terminal_sketches_boxes_the_right_way_up() {
    let corner = Layer::boxes([[[0.0, 0.5], [0.5, 1.0]]]).colour(Colour::Alice);
    let screen = terminal(&report([corner]), 80, Styling::Plain);
    let rows: Vec<_> =
        screen.lines().filter_map(|line| Some(line.split_once(['│', '┤'])?.1)).collect();
    assert_eq!(rows, [vec!["█".repeat(24); 7], vec![String::new(); 7]].concat());
}
