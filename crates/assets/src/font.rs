//! The font that a quest brings with it.

use skrifa::{FontRef, MetadataProvider};
use wickmoor_quest::tables::{Asset, Tables};

/// The quest's own font, if it names one and the file is undamaged.
pub fn quest_font(tables: &Tables) -> Option<&Asset> {
    let file = tables.font.as_ref()?;
    parse_font(&file.bytes).map(|_| file)
}

/// The first font in a file. It is `None` unless all its tables are there, and it has outlines and a map of letters.
pub(crate) fn parse_font(bytes: &[u8]) -> Option<FontRef<'_>> {
    let Ok(font) = FontRef::from_index(bytes, 0) else {
        return None;
    };
    let records = font.table_directory().table_records();
    let has_every_table = records.iter().all(|record| font.table_data(record.tag()).is_some());
    let is_usable = has_every_table && font.outline_glyphs().format().is_some() && font.charmap().has_map();
    is_usable.then_some(font)
}
