//! Prints a drawing as a PDF of one page. Its text is text, in fonts that the file holds, and it has
//! no date or identifier, so it is the same on each run.

#![expect(clippy::disallowed_types, reason = "pdf-writer takes singles")]

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use subsetter::GlyphRemapper;

use super::super::colour::{Rgb, channels};
use super::drawing::{BLEED, GlyphRow, Item, Nib, discs_as_strokes, short};
use super::font::{EM, FontLetter, Typeface};
use super::{Figure, Text, Xy};

const COMPRESSION: u8 = 6;
/// Says that a glyph's code is its number in the font.
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

impl Figure {
    pub(in super::super) fn pdf_file(&self, title: &Text) -> Vec<u8> {
        let drawing = self.draw_alone();
        let [width, height] = drawing.size.map(|length| short(length) as f32);
        let mut page = PdfPage { content: Content::new(), letters: Default::default() };
        page.content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
        page.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        drawing.items.iter().for_each(|item| page.item(item));
        drawing.footer.iter().for_each(|row| page.text(row));

        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        // Older versions of pdfTeX warn of anything newer.
        pdf.set_version(1, 4);
        let [catalog, tree, sheet, content, info] = [(); 5].map(|()| next.bump());
        let mut fonts = Vec::new();
        for (face, letters) in Typeface::ALL.into_iter().zip(&page.letters) {
            if !letters.is_empty() {
                fonts.push((
                    Name(face.name().as_bytes()),
                    embed(face, letters, &mut pdf, &mut next),
                ));
            }
        }
        pdf.catalog(catalog).pages(tree);
        pdf.pages(tree).kids([sheet]).count(1);
        pdf.page(sheet)
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(content)
            .resources()
            .fonts()
            .pairs(fonts);
        deflated(&mut pdf, content, &page.content.finish());
        pdf.document_info(info).title(TextStr(&title.to_string())).creator(TextStr("ineko"));
        pdf.finish()
    }
}

struct PdfPage {
    content: Content,
    /// Those of each typeface so far. A letter's code is one more than its place here.
    letters: [Vec<FontLetter>; 2],
}

impl PdfPage {
    fn item(&mut self, item: &Item) {
        match item {
            Item::Stroke(paths, colour, nib) => {
                self.take_up(*colour, *nib);
                paths.iter().for_each(|path| self.trace(path));
                self.content.stroke();
            }
            Item::Fill(paths, colour) => {
                self.take_up(*colour, BLEED);
                for path in paths {
                    self.trace(path);
                    self.content.close_path();
                }
                self.content.fill_even_odd_and_stroke();
            }
            Item::Discs(centres, radius, colour) => {
                self.item(&discs_as_strokes(centres, *radius, *colour));
            }
            Item::Label(label) => self.text(&label.row()),
            Item::Heading(_) => {}
        }
    }

    fn take_up(&mut self, colour: Rgb, nib: Nib) {
        let [r, g, b] = channels(colour).map(|channel| f32::from(channel) / 255.0);
        let dashes = nib.dashes.into_iter().flatten().map(|length| length as f32);
        self.content.set_stroke_rgb(r, g, b).set_fill_rgb(r, g, b);
        self.content.set_line_width(nib.width as f32).set_dash_pattern(dashes, 0.0);
    }

    fn trace(&mut self, path: &[Xy]) {
        for (index, point) in path.iter().enumerate() {
            let [x, y] = point.map(|length| short(length) as f32);
            if index == 0 {
                self.content.move_to(x, y)
            } else {
                self.content.line_to(x, y)
            };
        }
    }

    fn text(&mut self, row: &GlyphRow) {
        self.take_up(row.colour, Nib::FINE);
        self.content.begin_text();
        for (letter, matrix) in row.typeset() {
            let known = &mut self.letters[letter.face as usize];
            let place = known.iter().position(|other| other.id == letter.id).unwrap_or(known.len());
            if place == known.len() {
                known.push(letter);
            }
            self.content.set_font(Name(letter.face.name().as_bytes()), 1.0).set_text_matrix(matrix);
            self.content.show(Str(&(place as u16 + 1).to_be_bytes()));
        }
        self.content.end_text();
    }
}

/// Writes a font with these letters alone, and returns its reference.
fn embed(face: Typeface, letters: &[FontLetter], pdf: &mut Pdf, next: &mut Ref) -> Ref {
    let [font, glyphs, descriptor, file, meanings] = [(); 5].map(|()| next.bump());
    let (mut kept, mut unicode) =
        (GlyphRemapper::new(), UnicodeCmap::new(Name(b"Custom"), IDENTITY));
    for letter in letters {
        unicode.pair(kept.remap(letter.id.to_u32() as u16), letter.character);
    }
    let subset = subsetter::subset(face.file(), 0, &kept).expect("the letters are from this font");
    deflated(pdf, file, &subset);
    deflated(pdf, meanings, &unicode.finish());

    let name = format!("{}+{}", tag(letters), face.name());
    let name = Name(name.as_bytes());
    pdf.type0_font(font)
        .base_font(name)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(glyphs)
        .to_unicode(meanings);
    pdf.cid_font(glyphs)
        .subtype(CidFontType::Type2)
        .base_font(name)
        .system_info(IDENTITY)
        .font_descriptor(descriptor)
        .cid_to_gid_map_predefined(Name(b"Identity"))
        .widths()
        .consecutive(1, letters.iter().map(|letter| letter.width));

    let metrics = face.font().metrics(Size::new(EM), LocationRef::default());
    let bounds = metrics.bounds.unwrap_or_default();
    let mut flags = FontFlags::SYMBOLIC;
    flags.set(FontFlags::ITALIC, face == Typeface::Oblique);
    // The font does not give the width of its stems, which the format requires. This is a usual one.
    const STEM: f32 = 80.0;
    pdf.font_descriptor(descriptor)
        .name(name)
        .flags(flags)
        .bbox(Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max))
        .italic_angle(metrics.italic_angle)
        .ascent(metrics.ascent)
        .descent(metrics.descent)
        .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
        .stem_v(STEM)
        .font_file2(file);
    font
}

/// Six capitals that tell this subset from others, as two figures may end up in one article.
fn tag(letters: &[FontLetter]) -> String {
    use sha2::{Digest, Sha256};
    let digest = Sha256::digest(String::from_iter(letters.iter().map(|letter| letter.character)));
    digest[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect()
}

fn deflated(pdf: &mut Pdf, id: Ref, bytes: &[u8]) {
    let packed = compress_to_vec_zlib(bytes, COMPRESSION);
    let mut stream = pdf.stream(id, &packed);
    stream.filter(Filter::FlateDecode);
    stream.finish();
}
