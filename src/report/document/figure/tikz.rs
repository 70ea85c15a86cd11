//! Prints a drawing for LaTeX's `tikz` package, as an author would write it: with named colours,
//! ordinary paths and a comment on each part. All that it defines ends with the picture.

use std::collections::BTreeSet;

use super::super::colour::{Rgb, colour_name};
use super::super::tex;
use super::drawing::{Anchor, BLEED, FONT, Item, Label, Nib, short};
use super::{Colour, Figure, Xy};

/// The most height of a picture, as a share of its width, that leaves room on a page for the
/// caption.
const TALLEST: f64 = 1.2;
/// A line of the source ends before it would pass this column.
const COLUMNS: usize = 110;

impl Figure {
    /// A picture as wide as the line, without the caption.
    pub(in super::super) fn tikz(&self) -> String {
        let drawing = self.draw();
        let [width, height] = drawing.size;
        let mut printer = TikzPrinter { height, colours: BTreeSet::new() };
        let items: String = drawing.items.iter().map(|item| printer.item(item)).collect();
        let ink = printer.colour(Colour::Ink.ink());
        let define =
            |&rgb: &Rgb| format!("\\definecolor{{{}}}{{HTML}}{{{rgb:06X}}}", colour_name(rgb));
        let colours = wrapped(printer.colours.iter().map(define), "");
        let share = short(TALLEST * width / height);
        let share = if share < 1.0 { share.to_string() } else { String::new() };
        format!(
            "\\resizebox{{{share}\\linewidth}}{{!}}{{%\n\
             \\begin{{tikzpicture}}[x=1pt, y=1pt, line cap=round, line join=round, even odd rule, \
             inner sep=0pt,\n  \
             font=\\normalfont\\fontsize{{{FONT}}}{{{FONT}}}\\selectfont, \
             every node/.style={{anchor=base, text={ink}}}]\n\
             {colours}\n\
             \\useasboundingbox (0,0) rectangle {};\n\
             {items}\\end{{tikzpicture}}}}",
            printer.point([width, 0.0]),
        )
    }
}

struct TikzPrinter {
    /// The sheet's. In TikZ, y runs up.
    height: f64,
    /// Those used so far.
    colours: BTreeSet<Rgb>,
}

impl TikzPrinter {
    fn item(&mut self, item: &Item) -> String {
        let (command, words) = match item {
            Item::Heading(words) => return format!("% {}\n", tex::text(words).replace('\n', " ")),
            Item::Label(label) => return self.node(label),
            Item::Stroke(paths, colour, nib) => {
                let words = paths.iter().flat_map(|path| self.path(path)).collect();
                (format!("\\draw[{}]", self.options(*colour, *nib)), words)
            }
            Item::Fill(paths, colour) => {
                let closed = |path: &Vec<Xy>| [self.path(path), vec!["-- cycle".into()]].concat();
                let words = paths.iter().flat_map(closed).collect();
                (format!("\\filldraw[{}]", self.options(*colour, BLEED)), words)
            }
            Item::Discs(centres, radius, colour) => {
                let words: Vec<_> =
                    centres.iter().map(|at| self.point(*at) + " circle[]").collect();
                (format!("\\fill[{}, radius={}pt]", self.colour(*colour), short(*radius)), words)
            }
        };
        wrapped([command].into_iter().chain(words), "  ") + ";\n"
    }

    fn colour(&mut self, colour: Rgb) -> String {
        self.colours.insert(colour);
        colour_name(colour)
    }

    fn options(&mut self, colour: Rgb, nib: Nib) -> String {
        let dashes = nib.dashes.map(|[on, off]| format!(", dash pattern=on {on}pt off {off}pt"));
        format!(
            "{}, line width={}pt{}",
            self.colour(colour),
            short(nib.width),
            dashes.unwrap_or_default()
        )
    }

    /// To a tenth of a point.
    fn rounded(&self, [x, y]: Xy) -> Xy {
        [x, self.height - y].map(|length| (length * 10.0).round() / 10.0 + 0.0)
    }

    fn point(&self, point: Xy) -> String {
        let [x, y] = self.rounded(point);
        format!("({x},{y})")
    }

    /// A step that goes across and then up, or up and then across, needs only its end.
    fn path(&self, path: &[Xy]) -> Vec<String> {
        let agree = |a: Xy, b: Xy, i: usize| self.rounded(a)[i] == self.rounded(b)[i];
        let mut words = Vec::from_iter(path.first().map(|start| self.point(*start)));
        let mut rest = path;
        loop {
            let (operator, passed) = match *rest {
                [a, b, c, ..] if agree(a, b, 1) && agree(b, c, 0) => ("-|", 2),
                [a, b, c, ..] if agree(a, b, 0) && agree(b, c, 1) => ("|-", 2),
                [_, _, ..] => ("--", 1),
                _ => return words,
            };
            rest = &rest[passed..];
            words.push(format!("{operator} {}", self.point(rest[0])));
        }
    }

    fn node(&mut self, Label { text, size, at, anchor, colour }: &Label) -> String {
        let mut options = Vec::from_iter(match anchor {
            Anchor::Start => Some("anchor=base west".to_owned()),
            Anchor::Middle => None,
            Anchor::End => Some("anchor=base east".to_owned()),
            Anchor::Upward => Some("rotate=90".to_owned()),
        });
        // Scaled, since TeX's own fonts come in few sizes.
        if *size != FONT {
            options.push(format!("scale={}", short(size / FONT)));
        }
        if *colour != Colour::Ink.ink() {
            options.push(format!("text={}", self.colour(*colour)));
        }
        let options =
            if options.is_empty() { String::new() } else { format!("[{}]", options.join(", ")) };
        format!("\\node{options} at {} {{{}}};\n", self.point(*at), tex::text(text))
    }
}

/// Words in lines. Each line after the first has this indent.
fn wrapped(words: impl Iterator<Item = String>, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < COLUMNS => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("{indent}{word}")),
            None => lines.push(word),
        }
    }
    lines.join("\n")
}
