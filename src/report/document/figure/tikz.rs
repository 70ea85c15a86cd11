//! Prints a drawing for LaTeX's `tikz` package.
//!
//! Paths use the quick commands of its basic layer, which parse nothing and so take thousands of
//! points.

use super::super::tex;
use super::drawing::{Anchor, BLEED, Item, Label, short};
use super::{Figure, Xy};

/// The most height of a picture, as a share of its width, that leaves room on a page for the
/// caption.
const TALLEST: f64 = 1.2;

impl Figure {
    /// A picture as wide as the line, without the caption.
    pub(in super::super) fn tikz(&self) -> String {
        let drawing = self.draw();
        let [width, height] = drawing.size.map(short);
        let items: String = drawing.items.iter().map(item).collect();
        // The picture goes through a box: as an argument it would be held in memory several times
        // over.
        format!(
            "\\setbox0=\\hbox{{\\begin{{tikzpicture}}[x=1pt, y=-1pt, line cap=round, line \
             join=round, inner sep=0pt]\n\
             \\useasboundingbox (0,0) rectangle ({width},{height});\n\
             \\pgfseteorule\n\
             {items}\\end{{tikzpicture}}}}%\n\
             \\resizebox{{{}\\linewidth}}{{!}}{{\\box0}}",
            short((TALLEST * width / height).min(1.0))
        )
    }
}

fn item(item: &Item) -> String {
    let scope = |colour: &u32, body: String| {
        format!("\\begin{{pgfscope}}\\color[HTML]{{{colour:06X}}}{body}\\end{{pgfscope}}\n")
    };
    match item {
        Item::Stroke(paths, colour, nib) => {
            let dashes = nib.dashes.map_or(String::new(), |[on, off]| {
                format!("\\pgfsetdash{{{{{on}pt}}{{{off}pt}}}}{{0pt}}")
            });
            scope(
                colour,
                format!(
                    "\\pgfsetlinewidth{{{}pt}}{dashes}{}\\pgfusepathqstroke",
                    nib.width,
                    data(paths, "")
                ),
            )
        }
        Item::Fill(paths, colour) => {
            let data = data(paths, "\\pgfpathclose");
            scope(colour, format!("\\pgfsetlinewidth{{{BLEED}pt}}{data}\\pgfusepathqfillstroke"))
        }
        // A very short stroke with round ends is a disc, and far cheaper than four curves.
        Item::Discs(centres, radius, colour) => {
            let dots: Vec<_> =
                centres.iter().map(|&[x, y]| vec![[x - 0.01, y], [x + 0.01, y]]).collect();
            scope(
                colour,
                format!(
                    "\\pgfsetlinewidth{{{}pt}}{}\\pgfusepathqstroke",
                    short(2.0 * radius),
                    data(&dots, "")
                ),
            )
        }
        Item::Label(Label { text, size, at, anchor, colour }) => {
            let anchor = match anchor {
                Anchor::Start => "base west",
                Anchor::Middle => "base",
                Anchor::End => "base east",
                Anchor::Upward => "base, rotate=90",
            };
            // Scaled, since TeX's own fonts come in few sizes. They are narrow, so they can be a
            // little larger.
            let ([x, y], scale, text) = (at.map(short), short(size * 1.08 / 9.0), tex::text(text));
            format!(
                "\\node[anchor={anchor}, scale={scale}] at ({x},{y}) \
                 {{\\fontsize{{9}}{{9}}\\normalfont\\textcolor[HTML]{{{colour:06X}}}{{{text}}}}};\n"
            )
        }
    }
}

fn data(paths: &[Vec<Xy>], ending: &str) -> String {
    let mut data = String::new();
    for path in paths {
        for (index, [x, y]) in path.iter().enumerate() {
            data += if index % 3 == 0 { "%\n" } else { "" };
            let command = if index == 0 { "moveto" } else { "lineto" };
            data += &format!("\\pgfpathq{command}{{{}pt}}{{{}pt}}", short(*x), short(-y));
        }
        data += ending;
    }
    data
}
