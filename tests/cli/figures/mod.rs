//! Figures as an author takes them: each form, one panel, bare, and with every label in the clear.

mod sheet;

use self::sheet::Sheet;
use crate::support::Folder;

/// One of each kind of figure.
const KINDS: [&str; 11] = [
    "map --depth 5",
    "map --p 1 --q 2 --beta 0..2 --depth 3",
    "certify 3 2 1.2",
    "orbit 3 2 1.2",
    "orbit 1 2 0.3 --beta 0.5",
    "boundary 3 2",
    "boundary 1..4 2 --step 1",
    "boundary 1 2 --alpha 2 --beta 2 --digits 3",
    "play 1 2 0.9",
    "solve p=3,q=2=>s_plus>1.2 --for lambda=1..1.4",
    "solve x*x+y*y<1 --for x=0..2 --for y=0..2 --depth 3",
];
const TITLE: &str = "Generalized Inekoalaty Game with Different Exponents";

fn saved(command: &str, name: &str) -> Vec<u8> {
    let folder = Folder::new();
    let run = folder.ineko(&Vec::from_iter(command.split(' ').chain(["-o", name])));
    std::fs::read(folder.path(name)).unwrap_or_else(|_| panic!("{command}: {}", run.err))
}

fn sheet(command: &str) -> Sheet {
    Sheet::read(&String::from_utf8(saved(command, "figure.svg")).unwrap())
}

#[track_caller]
fn assert_labels_are_clear(command: &str) -> Sheet {
    let sheet = sheet(command);
    for (index, (words, bounds)) in sheet.labels.iter().enumerate() {
        let place = format!("{command}: {words:?} at {bounds:?}");
        assert!((0..2).all(|i| 0.0 <= bounds.0[i] && bounds.1[i] <= sheet.size[i]), "{place}");
        assert!(!sheet.segments.iter().any(|line| bounds.is_crossed_by(*line)), "{place}");
        assert!(!sheet.discs.iter().any(|disc| bounds.meets(*disc)), "{place}");
        for (other, its_bounds) in &sheet.labels[..index] {
            assert!(!bounds.meets(*its_bounds), "{place} meets {other:?}");
        }
    }
    sheet
}

#[test]
fn no_label_covers_anything_in_any_kind_or_in_a_cramped_figure() {
    let cramped = [
        "map --p 2..2+1e-20 --q 2 --lambda 1..1+1e-20 --depth 3",
        "map --p 1e-50..1e60 --q 2 --lambda 1e-50..1e200 --depth 3",
        "map --p 100000..100003 --q 100001 --lambda 0.99998..1.00002 --depth 3",
        "map --r 0.1..3 --mu 2 --depth 3 --panel greedy",
        "certify 3 2 1.0001",
        "certify 3 2 1",
        "certify 2.01 2 1.002",
        "certify 0.01 0.02 0.9",
        "orbit 1 2 0.99 --steps 200",
        "boundary 2.01 2",
        "boundary 60 2",
        "play 1 2 0.72",
        "solve (x-1)*(x-1.1)*(x-1.2)*(x-1.3)*(x-1.4)*(x-9.9)>0 --for x=0..10",
    ];
    for command in KINDS.into_iter().chain(cramped) {
        assert_labels_are_clear(command);
    }
}

#[test]
fn every_label_finds_a_clear_place_in_random_games_and_windows() {
    let mut random = fastrand::Rng::with_seed(18);
    let mut between = |lo: u32, hi: u32| f64::from(random.u32(lo..hi)) / 100.0;
    for _ in 0..8 {
        let (p, q, lambda) = (between(50, 500), between(50, 400), between(70, 160));
        let words = assert_labels_are_clear(&format!("certify {p} {q} {lambda} --bare")).words();
        assert_eq!(words.matches("2λ").count(), 2, "in the title and on the line: {words}");
        assert_labels_are_clear(&format!("boundary {p} {q}"));
        let ends = [(50, 300), (301, 900), (20, 109), (114, 500)].map(|(lo, hi)| between(lo, hi));
        let [a, b, c, d] = ends;
        let window = format!("map --p {a}..{b} --q 2 --lambda {c}..{d} --depth 4");
        let labels = assert_labels_are_clear(&window).labels;
        for guess in ["1.131", "1.100"] {
            assert_eq!(labels.iter().filter(|label| label.0 == guess).count(), 2, "{window}");
        }
    }
}

#[test]
fn one_panel_has_its_own_legend_and_caption() {
    for (command, panel, shown, gone) in [
        ("map --depth 3", "optimal", "Who has a winning strategy", "reedy"),
        ("map --depth 3", "optimal", "draw on λ = 2", "draw on λ = 1"),
        ("map --depth 3", "greedy", "draw on λ = 1", "winning strategy"),
        ("map --beta 0..2 --depth 2", "greedy", "Greedy against greedy", "Optimal"),
        ("boundary 3 2", "optimal", "Optimal play", "band"),
        ("boundary 3 2", "greedy", "band of draws", "Optimal"),
        ("boundary 1..4 2 --step 1", "optimal", "Optimal play", "draw"),
        ("boundary 1 2 --alpha 2 --beta 2 --digits 3", "greedy", "Greedy play", "Optimal"),
        ("certify 3 2 1.2", "optimal", "The function φ", "recurrence"),
        ("certify 3 2 1.2", "greedy", "Cobweb", "φ"),
    ] {
        let words = sheet(&format!("{command} --panel {panel}")).words();
        assert!(words.contains(shown), "{command}: {words}");
        for absent in [gone, "Left", "Right", "Top", "Bottom"] {
            assert!(!words.contains(absent), "{command}: {words}");
        }
    }
    let folder = Folder::new();
    let refused = folder.ineko(&["play", "1", "2", "0.9", "--panel", "greedy", "-o", "game.pdf"]);
    refused.expect(2).says("--panel");
    assert!(folder.names().is_empty());
}

#[test]
fn the_refuted_paper_is_named_where_it_is_marked_and_a_bare_figure_has_neither() {
    for (command, opening) in
        [("map --depth 3", "Certified outcomes"), ("boundary 3 2", "Outcomes along")]
    {
        let bare_command = format!("{command} --bare");
        let (full, bare) = (sheet(command), sheet(&bare_command));
        for words in [TITLE, opening, "guesses"] {
            assert!(full.words().contains(words) && !bare.words().contains(words), "{words}");
        }
        assert!(!full.words().contains("the paper") && !bare.words().contains("1.131"));
        assert!(bare.segments.len() < full.segments.len());
        let page = String::from_utf8(saved(&bare_command, "report.html")).unwrap();
        assert!(page.contains(opening) && !page.contains("refuted paper"));
    }
    assert!(!sheet("map --lambda 3..4 --depth 1").words().contains("paper"));
}

#[test]
fn a_result_with_no_figure_has_no_pdf_or_png() {
    for name in ["value.pdf", "value.png"] {
        let run = Folder::new().ineko(&["eval", "1", "-o", name]).expect(2).says("no such form");
        assert!(!run.err.contains(", .pdf") && !run.err.contains(", .png"), "{}", run.err);
    }
}

#[test]
fn a_pdf_holds_its_fonts_and_its_text_and_is_the_same_on_each_run() {
    let pdf = saved("certify 3 2 1.2", "figure.pdf");
    assert!(pdf.starts_with(b"%PDF-1.4") && pdf.len() < 50_000);
    assert!(pdf == saved("certify 3 2 1.2", "again.pdf"));
    let outside = String::from_utf8_lossy(&pdf);
    assert_eq!(["/Type0", "/FontFile2"].map(|key| outside.matches(key).count()), [2, 2]);
    let starts = (0..pdf.len()).filter(|&at| pdf[..at].ends_with(b"\nstream\n"));
    let inflated =
        starts.map(|at| miniz_oxide::inflate::decompress_to_vec_zlib(&pdf[at..]).unwrap());
    let inside = String::from_utf8_lossy(&inflated.collect::<Vec<_>>().concat()).into_owned();
    let has = |letter: char| inside.contains(&format!("> <{:04X}>", letter as u32));
    assert!("λφ−+2".chars().all(has) && !has(char::REPLACEMENT_CHARACTER));
}

#[test]
fn a_png_shows_the_line_of_draws_inside_the_undecided_band() {
    let command = "map --r 1.5..3 --depth 9 --panel optimal --bare";
    let file = saved(command, "figure.png");
    assert!(file == saved(command, "again.png"));
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let inches = width as f64 / f64::from(reader.info().pixel_dims.unwrap().xppu) / 0.0254;
    assert!((355.0..=360.0).contains(&(inches * 72.27)));

    // Down one column: the colours that last for some pixels, which the smoothed edges do not.
    let column = Vec::from_iter(pixels.chunks(3).skip(width * 3 / 4).step_by(width));
    let runs = column.chunk_by(|a, b| a == b).filter(|run| run.len() >= 3);
    let hues = runs.filter_map(|run| match *run[0] {
        [red, green, blue] if red == green && green == blue => None,
        [red, green, blue] if red.min(green).min(blue) > 230 => Some("pale"),
        [red, _, blue] if blue > red => Some("blue"),
        [_, green, blue] if blue > green => Some("purple"),
        _ => Some("orange"),
    });
    assert_eq!(Vec::from_iter(hues.take(5)), ["blue", "purple", "pale", "purple", "orange"]);
}

#[test]
fn tikz_is_short_fits_the_line_of_an_article_and_leaves_nothing_defined() {
    let folder = Folder::new();
    let mut article = String::from("\\documentclass{amsart}\\usepackage{tikz}\\begin{document}\n");
    for (index, command) in KINDS.into_iter().chain(["map"]).enumerate() {
        const END: &str = "\\end{tikzpicture}}";
        let source = String::from_utf8(saved(command, "report.tex")).unwrap();
        let picture = &source[source.find("\\resizebox").unwrap()..source.find(END).unwrap()];
        assert!(picture.lines().count() < 200, "{command}: {}", picture.lines().count());
        let scales = picture.split("scale=").skip(1).map(|rest| rest.split([',', ']']).next());
        assert!(
            scales.flatten().all(|scale| 8.0 * scale.parse::<f64>().unwrap() >= 7.0),
            "{command}"
        );
        folder.write(&format!("figure{index}.tex"), format!("{picture}{END}%\n"));
        article += &format!("\\noindent\\input{{figure{index}}}\\par\n");
    }
    article += "\\makeatletter\\ifcsname\\string\\color@ink\\endcsname\\errmessage{A colour is global}\\fi\n";
    folder.write("article.tex", article + "\\end{document}\n");
    let compile = "pdflatex -interaction=nonstopmode -halt-on-error article.tex | tr -cd '\\n -~'";
    let log = folder.run("sh", &["-c", compile]).says("Output written").out;
    assert!(!log.contains("Overfull") && !log.contains("Warning"), "{log}");
}
