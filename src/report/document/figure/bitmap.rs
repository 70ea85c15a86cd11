//! Prints a drawing as a PNG that is fine enough for print.

#![expect(clippy::disallowed_types, reason = "tiny-skia and skrifa take singles")]

use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash,
    Transform,
};

use super::super::colour::{Rgb, channels};
use super::drawing::{BLEED, GlyphRow, Item, Nib, discs_as_strokes};
use super::font::EM;
use super::{Figure, Xy};

const PIXELS_PER_INCH: f32 = 600.0;
const PIXELS_PER_POINT: f32 = PIXELS_PER_INCH / 72.0;
const METRES_PER_INCH: f32 = 0.0254;

impl Figure {
    pub(in super::super) fn png_file(&self) -> Vec<u8> {
        let drawing = self.draw_alone();
        let [width, height] = drawing.size.map(|length| (length as f32 * PIXELS_PER_POINT) as u32);
        let mut canvas = Canvas(Pixmap::new(width, height).expect("a sheet has an area"));
        canvas.0.fill(Color::WHITE);
        drawing.items.iter().for_each(|item| canvas.item(item));
        drawing.footer.iter().for_each(|row| canvas.text(row));
        canvas.encoded().expect("the pixels fill the image, and memory takes any write")
    }
}

struct Canvas(Pixmap);

impl Canvas {
    fn item(&mut self, item: &Item) {
        match item {
            Item::Stroke(paths, colour, nib) => {
                if let Some(path) = traced(paths, |_| {}) {
                    self.stroke(&path, *colour, *nib);
                }
            }
            Item::Fill(paths, colour) => {
                if let Some(path) = traced(paths, PathBuilder::close) {
                    self.0.fill_path(&path, &paint(*colour), FillRule::EvenOdd, to_pixels(), None);
                    self.stroke(&path, *colour, BLEED);
                }
            }
            Item::Discs(centres, radius, colour) => {
                self.item(&discs_as_strokes(centres, *radius, *colour));
            }
            Item::Label(label) => self.text(&label.row()),
            Item::Heading(_) => {}
        }
    }

    fn stroke(&mut self, path: &Path, colour: Rgb, nib: Nib) {
        let dash = |lengths: [f64; 2]| StrokeDash::new(lengths.map(|x| x as f32).into(), 0.0);
        let stroke = Stroke {
            width: nib.width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            dash: nib.dashes.and_then(dash),
            ..Stroke::default()
        };
        self.0.stroke_path(path, &paint(colour), &stroke, to_pixels(), None);
    }

    fn text(&mut self, row: &GlyphRow) {
        for (letter, [a, b, c, d, x, y]) in row.typeset() {
            let mut pen = GlyphPen(PathBuilder::new());
            if let Some(outline) = letter.face.font().outline_glyphs().get(letter.id) {
                let settings = DrawSettings::unhinted(Size::new(EM), LocationRef::default());
                outline.draw(settings, &mut pen).expect("the program's own font is well formed");
            }
            // A space has no outline.
            let Some(path) = pen.0.finish() else { continue };
            let onto_sheet = Transform::from_row(a, b, c, d, x, y).pre_scale(1.0 / EM, 1.0 / EM);
            let transform = to_pixels().pre_concat(onto_sheet);
            self.0.fill_path(&path, &paint(row.colour), FillRule::Winding, transform, None);
        }
    }

    /// With its resolution, so that it prints at the size of the other forms, and with no alpha
    /// channel, which some journals refuse.
    fn encoded(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut colours = Vec::with_capacity(self.0.data().len());
        for pixel in self.0.data().chunks_exact(4) {
            colours.extend_from_slice(&pixel[..3]);
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.0.width(), self.0.height());
        let per_metre = (PIXELS_PER_INCH / METRES_PER_INCH) as u32;
        let unit = png::Unit::Meter;
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_filter(png::Filter::Up);
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: per_metre,
            yppu: per_metre,
            unit,
        }));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&colours)?;
        writer.finish()?;
        Ok(file)
    }
}

fn to_pixels() -> Transform {
    Transform::from_scale(PIXELS_PER_POINT, PIXELS_PER_POINT)
}

fn paint(colour: Rgb) -> Paint<'static> {
    let (mut paint, [r, g, b]) = (Paint::default(), channels(colour));
    paint.set_color_rgba8(r, g, b, u8::MAX);
    paint
}

/// `end` finishes each of the paths.
fn traced(paths: &[Vec<Xy>], end: fn(&mut PathBuilder)) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for path in paths {
        for (index, point) in path.iter().enumerate() {
            let [x, y] = point.map(|length| length as f32);
            if index == 0 { builder.move_to(x, y) } else { builder.line_to(x, y) }
        }
        end(&mut builder);
    }
    builder.finish()
}

/// Takes down the outline of a glyph.
struct GlyphPen(PathBuilder);

impl OutlinePen for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
