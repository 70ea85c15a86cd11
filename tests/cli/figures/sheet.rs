//! Reads an SVG figure back into lines and labels. Labels are measured in the font of the PDF.

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

type Point = [f64; 2];

/// The least and the greatest corner.
#[derive(Clone, Copy, Debug)]
pub struct Bounds(pub Point, pub Point);

impl Bounds {
    pub fn meets(self, other: Self) -> bool {
        (0..2).all(|i| self.0[i] < other.1[i] && other.0[i] < self.1[i])
    }

    /// The segment meets it unless an axis, or the segment's own line, separates them.
    pub fn is_crossed_by(self, [a, b]: [Point; 2]) -> bool {
        let around = Self([0, 1].map(|i| a[i].min(b[i])), [0, 1].map(|i| a[i].max(b[i])));
        let sides = [self.0, self.1, [self.0[0], self.1[1]], [self.1[0], self.0[1]]]
            .map(|[x, y]| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
        self.meets(around) && !sides.iter().all(|s| *s > 0.0) && !sides.iter().all(|s| *s < 0.0)
    }
}

#[derive(Default)]
pub struct Sheet {
    pub size: Point,
    /// Of lines, and of the edges of fills.
    pub segments: Vec<[Point; 2]>,
    pub discs: Vec<Bounds>,
    pub labels: Vec<(String, Bounds)>,
}

impl Sheet {
    pub fn read(svg: &str) -> Self {
        let size = numbers(attribute(svg, "viewBox").unwrap());
        let mut sheet = Self { size: [size[2], size[3]], ..Self::default() };
        for line in svg.lines() {
            if line.starts_with("<path") {
                sheet.segments.append(&mut segments(attribute(line, "d").unwrap()));
            } else if line.starts_with("<text") {
                sheet.labels.push(label(line));
            }
            for circle in line.split("<circle").skip(1) {
                let [x, y, r] = ["cx", "cy", "r"].map(|name| number(circle, name).unwrap());
                sheet.discs.push(Bounds([x - r, y - r], [x + r, y + r]));
            }
        }
        sheet
    }

    /// All its labels and the lines of its caption, one after another.
    pub fn words(&self) -> String {
        Vec::from_iter(self.labels.iter().map(|label| label.0.trim())).join(" ")
    }
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

fn numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

fn number(tag: &str, name: &str) -> Option<f64> {
    Some(attribute(tag, name)?.parse().unwrap())
}

fn segments(data: &str) -> Vec<[Point; 2]> {
    let (mut segments, mut start, mut at) = (Vec::new(), [0.0; 2], [0.0; 2]);
    let arguments = data.split(char::is_alphabetic).skip(1).map(numbers);
    for (command, given) in data.matches(char::is_alphabetic).zip(arguments) {
        let to = match command {
            "Z" => start,
            "H" => [given[0], at[1]],
            "V" => [at[0], given[0]],
            _ => [given[0], given[1]],
        };
        if command == "M" {
            start = to
        } else {
            segments.push([at, to])
        }
        at = to;
    }
    segments
}

/// The words of a `text` element, and the bounds of their ink.
fn label(element: &str) -> (String, Bounds) {
    let font = FontRef::new(dejavu::sans_condensed::regular()).unwrap();
    let opening = element.split('>').next().unwrap();
    let (mut words, mut width, mut drop) = (String::new(), 0.0, 0.0);
    let (mut top, mut bottom) = (0.0f64, 0.0f64);
    for (tag, run) in element.split('<').filter_map(|part| part.split_once('>')) {
        let size = number(tag, "font-size").or(number(opening, "font-size")).unwrap();
        #[expect(clippy::disallowed_types, reason = "skrifa takes singles")]
        let metrics = font.glyph_metrics(Size::new(size as f32), LocationRef::default());
        drop += number(tag, "dy").unwrap_or(0.0);
        let run = run.replace("&lt;", "<").replace("&gt;", ">");
        for character in run.chars() {
            let glyph = font.charmap().map(character).expect("the font has it");
            let ink = metrics.bounds(glyph).unwrap();
            width += f64::from(metrics.advance_width(glyph).unwrap());
            top = top.min(drop - f64::from(ink.y_max));
            bottom = bottom.max(drop - f64::from(ink.y_min));
        }
        words += &run;
    }
    let start = match attribute(opening, "text-anchor") {
        None => 0.0,
        Some("middle") => -width / 2.0,
        Some(_) => -width,
    };
    let bounds = if let Some(turned) = attribute(opening, "transform") {
        let at = numbers(turned.split(['(', ')']).nth(1).unwrap());
        Bounds([at[0] + top, at[1] + start], [at[0] + bottom, at[1] - start])
    } else {
        let [x, y] = ["x", "y"].map(|name| number(opening, name).unwrap());
        Bounds([x + start, y + top], [x + start + width, y + bottom])
    };
    (words, bounds)
}
