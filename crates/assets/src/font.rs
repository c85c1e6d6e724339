//! Fonts: whether a file is one, and the letters that some of them can draw between them.

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};
use std::sync::Arc;

/// Whether a file is an undamaged font.
pub fn is_usable_font(bytes: &[u8]) -> bool {
    parse_font(bytes).is_some()
}

/// The first font in a file. It is `None` unless all its tables are there, and it has outlines and a map of letters.
fn parse_font(bytes: &[u8]) -> Option<FontRef<'_>> {
    let Ok(font) = FontRef::from_index(bytes, 0) else {
        return None;
    };
    let records = font.table_directory().table_records();
    let has_every_table = records.iter().all(|record| font.table_data(record.tag()).is_some());
    let is_usable = has_every_table && font.outline_glyphs().format().is_some() && font.charmap().has_map();
    is_usable.then_some(font)
}

/// The type that text is set in: a quest's fonts, with the built-in one for whatever letters they lack.
pub struct Typeface<'a> {
    plain: Vec<Letters<'a>>,
    /// A quest's fonts have one weight, so where there are any, this has none.
    bold: Option<Letters<'a>>,
}

/// The letters of one font.
struct Letters<'a> {
    glyphs: Charmap<'a>,
    metrics: GlyphMetrics<'a>,
}

impl<'a> Typeface<'a> {
    /// The type that has these font files, in the order in which they are tried. A damaged one draws no letters.
    pub fn new(files: &'a [Arc<[u8]>]) -> Typeface<'a> {
        let mut plain: Vec<Letters> = files.iter().filter_map(|file| Letters::of(file)).collect();
        let bold = if plain.is_empty() { Letters::of(dejavu::serif::bold()) } else { None };
        plain.extend(Letters::of(dejavu::serif::regular()));
        Typeface { plain, bold }
    }

    /// Whether a letter would be drawn, and not a box in its place.
    pub fn has(&self, letter: char) -> bool {
        letter.is_ascii() || letter.is_whitespace() || self.plain.iter().any(|font| font.glyphs.map(letter).is_some())
    }

    /// How wide a letter is, as a share of the text's size. One that is missing is taken to be square.
    pub fn advance(&self, letter: char, is_bold: bool) -> f32 {
        let mut fonts = self.bold.iter().filter(|_| is_bold).chain(&self.plain);
        fonts.find_map(|font| font.metrics.advance_width(font.glyphs.map(letter)?)).unwrap_or(1.0)
    }
}

impl<'a> Letters<'a> {
    fn of(file: &'a [u8]) -> Option<Letters<'a>> {
        let font = parse_font(file)?;
        Some(Letters { glyphs: font.charmap(), metrics: font.glyph_metrics(Size::new(1.0), LocationRef::default()) })
    }
}
