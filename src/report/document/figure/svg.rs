//! Prints a drawing as SVG, with no style sheet, identifier or reference, so that it can stand in
//! any page.

use super::super::escape_markup;
use super::super::lettering::Slant;
use super::drawing::{Anchor, BLEED, Drawing, GlyphRow, Item, short};
use super::{Figure, Text, Xy};

impl Figure {
    /// An element for an HTML page, without the caption.
    pub(in super::super) fn svg_element(&self) -> String {
        let titles = self.panels.iter().map(|panel| &panel.title).filter(|title| !title.is_empty());
        element(&self.draw(), "", &Text::join(titles, "; "))
    }

    pub(in super::super) fn svg_file(&self, title: &Text) -> String {
        let drawing = self.draw_alone();
        let [width, height] = drawing.size.map(short);
        let attributes =
            format!(r#" xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt""#);
        element(&drawing, &attributes, title)
    }
}

fn element(drawing: &Drawing, attributes: &str, title: &Text) -> String {
    let ([width, height], title) = (drawing.size.map(short), escape_markup(&title.to_string()));
    let items: String =
        drawing.items.iter().map(item).chain(drawing.footer.iter().map(text)).collect();
    format!(
        "<svg{attributes} viewBox=\"0 0 {width} {height}\" role=\"img\" stroke-linejoin=\"round\" \
         stroke-linecap=\"round\" fill-rule=\"evenodd\" font-family=\"Helvetica, Arial, \
         'Liberation Sans', 'DejaVu Sans', sans-serif\">\n\
         <title>{title}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n\
         {items}</svg>\n"
    )
}

fn item(item: &Item) -> String {
    match item {
        Item::Stroke(paths, colour, nib) => {
            let dashes = nib
                .dashes
                .map_or(String::new(), |[on, off]| format!(" stroke-dasharray=\"{on} {off}\""));
            let (data, width) = (data(paths, ""), nib.width);
            format!(
                "<path fill=\"none\" stroke=\"#{colour:06x}\" stroke-width=\"{width}\"{dashes} \
                 d=\"{data}\"/>\n"
            )
        }
        Item::Fill(paths, colour) => {
            let (data, width) = (data(paths, "Z"), BLEED.width);
            format!(
                "<path fill=\"#{colour:06x}\" stroke=\"#{colour:06x}\" stroke-width=\"{width}\" \
                 d=\"{data}\"/>\n"
            )
        }
        Item::Discs(centres, radius, colour) => {
            let disc =
                |[x, y]: Xy| format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{}\"/>", short(*radius));
            let discs: String = centres.iter().map(|centre| disc(centre.map(short))).collect();
            format!("<g fill=\"#{colour:06x}\">{discs}</g>\n")
        }
        Item::Label(label) => text(&label.row()),
        Item::Heading(_) => String::new(),
    }
}

fn data(paths: &[Vec<Xy>], ending: &str) -> String {
    let mut data = String::new();
    for path in paths {
        let mut last = None;
        for [x, y] in path.iter().map(|point| point.map(short)) {
            data += &match last.replace([x, y]) {
                None => format!("M{x} {y}"),
                Some([_, level]) if level == y => format!("H{x}"),
                Some([plumb, _]) if plumb == x => format!("V{y}"),
                Some(_) => format!("L{x} {y}"),
            };
        }
        data += ending;
    }
    data
}

fn text(row: &GlyphRow) -> String {
    let GlyphRow { ref glyphs, size, at, anchor, colour } = *row;
    let [x, y] = at.map(short);
    let place = match anchor {
        Anchor::Start => format!("x=\"{x}\" y=\"{y}\""),
        Anchor::Middle => format!("x=\"{x}\" y=\"{y}\" text-anchor=\"middle\""),
        Anchor::End => format!("x=\"{x}\" y=\"{y}\" text-anchor=\"end\""),
        Anchor::Upward => {
            format!("transform=\"translate({x} {y}) rotate(-90)\" text-anchor=\"middle\"")
        }
    };
    let (mut spans, mut rise) = (String::new(), 0.0);
    for run in glyphs.chunk_by(|a, b| a.1 == b.1) {
        let setting = run[0].1;
        let mut attributes = String::from(match setting.slant {
            Slant::Upright => "",
            Slant::Italic => " font-style=\"italic\"",
            Slant::Bold => " font-weight=\"bold\"",
        });
        if setting.size != 1.0 {
            attributes += &format!(" font-size=\"{}\"", short(size * setting.size));
        }
        if setting.rise != rise {
            attributes += &format!(" dy=\"{}\"", short(size * (rise - setting.rise)));
            rise = setting.rise;
        }
        let words = escape_markup(&run.iter().map(|glyph| glyph.0).collect::<String>());
        spans += &if attributes.is_empty() {
            words
        } else {
            format!("<tspan{attributes}>{words}</tspan>")
        };
    }
    format!(
        "<text {place} font-size=\"{}\" fill=\"#{colour:06x}\" \
         xml:space=\"preserve\">{spans}</text>\n",
        short(size)
    )
}
