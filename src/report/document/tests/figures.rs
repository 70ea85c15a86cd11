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
            all.flatten().flatten().all(|length| (0.0..=358.0).contains(&length)),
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
fn a_label_with_no_room_goes_to_the_legend() {
    let mesh = (0..100).map(|n| Layer::horizontal(f64::from(n) / 100.0));
    let baseline = |layers: Vec<Layer>| {
        let picture = svg(&report(layers)).unwrap();
        let label = picture.lines().find(|line| line.contains(">here<")).unwrap();
        between(label, " y=\"", "\"").parse::<f64>().unwrap()
    };
    let dot = Layer::dots([[0.5, 0.5]]).label("here");
    assert!((90.0..120.0).contains(&baseline(vec![dot.clone()])));
    assert!(baseline(mesh.clone().chain([dot.clone()]).collect()) > 230.0);
    let keyed = svg(&report(mesh.chain([dot.key("a dot")]))).unwrap();
    assert!(keyed.contains(">a dot<") && !keyed.contains(">here<"));
}

#[test]
fn a_fine_staircase_becomes_a_slope_and_a_coarse_one_stays() {
    let stairs = |steps: i32| {
        let at = |n: i32| f64::from(n) / f64::from(steps);
        drawn(Layer::boxes((0..steps).map(|n| [[at(n), 0.0], [at(n + 1), at(n + 1)]]))).concat()
    };
    assert!(stairs(1024).len() < 16);
    assert_eq!(stairs(64).len(), 2 * 64 + 2);
}

/// Ordinary sight, and the lack of each kind of cone as Machado, Oliveira and Fernandes model it.
/// Each acts on linear red, green and blue.
#[rustfmt::skip]
const SIGHTS: [[[f64; 3]; 3]; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
];

/// CIE lightness, from 0 to 100. It is all that a grey print keeps.
fn lightness(colour: u32, sight: [[f64; 3]; 3]) -> f64 {
    let linear = [16, 8, 0].map(|shift| match f64::from(colour >> shift & 255) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        light => pxfm::f_pow((light + 0.055) / 1.055, 2.4),
    });
    let [red, green, blue] =
        sight.map(|row| (0..3).map(|i| row[i] * linear[i]).sum::<f64>().clamp(0.0, 1.0));
    116.0 * pxfm::f_cbrt(0.2126 * red + 0.7152 * green + 0.0722 * blue) - 16.0
}

#[test]
fn the_colours_of_one_figure_differ_in_lightness_for_every_reader() {
    use Colour::*;
    let outcomes = [Ink, Undecided, Alice, Bazza, Draw].map(Colour::fill);
    let pieces = [Undecided, Muted, Holding, Failing, Doubtful, Draw].map(Colour::fill);
    let players = [Alice, Bazza].map(Colour::ink);
    for (from_dark, least) in [(&outcomes[..], 12.0), (&pieces[..], 5.0), (&players[..], 18.0)] {
        for (pair, sight) in from_dark.windows(2).flat_map(|pair| SIGHTS.map(|sight| (pair, sight)))
        {
            let step = lightness(pair[1], sight) - lightness(pair[0], sight);
            assert!(step >= least, "{pair:06x?} are {step} apart in {sight:?}");
        }
    }
}

#[test]
fn the_terminal_sketches_boxes_the_right_way_up() {
    let corner = Layer::boxes([[[0.0, 0.5], [0.5, 1.0]]]).colour(Colour::Alice);
    let screen = terminal(&report([corner]), 80, Styling::Plain);
    let rows: Vec<_> =
        screen.lines().filter_map(|line| Some(line.split_once(['│', '┤'])?.1)).collect();
    assert_eq!(rows, [vec!["█".repeat(24); 7], vec![String::new(); 7]].concat());
}
