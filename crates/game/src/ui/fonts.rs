//! The game's own fonts, and the one that a quest may bring.

use eframe::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use eframe::egui::{Context, FontData, FontDefinitions, FontFamily};
use std::sync::Arc;
use wickmoor_quest::tables::Tables;
use xxhash_rust::xxh3::xxh3_64;

const PLAIN: &str = "plain";
const BOLD: &str = "bold";

/// The game's fonts, as the families `plain` and `bold`. Any window that shows the game must have them.
pub fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [(PLAIN, dejavu::serif::regular()), (BOLD, dejavu::serif::bold())] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(FontFamily::Name(name.into()), vec![name.to_owned()]);
    }
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec![PLAIN.to_owned()]);
    }
    fonts
}

/// The family of the game's own font, in one weight.
pub(super) fn built_in_family(is_bold: bool) -> FontFamily {
    FontFamily::Name(if is_bold { BOLD } else { PLAIN }.into())
}

/// The font that the quest brings, which is given to egui the first time that it is wanted.
#[derive(Default)]
pub(super) enum QuestFont {
    #[default]
    NotLookedFor,
    /// The quest has none, or a damaged one.
    Absent,
    Added(FontFamily),
}

impl QuestFont {
    /// The font's family, if there is one and egui has it ready, which is from the frame after it was added.
    pub(super) fn family(&mut self, context: &Context, tables: &Tables) -> Option<FontFamily> {
        if matches!(self, QuestFont::NotLookedFor) {
            *self = match wickmoor_assets::quest_font(tables) {
                Some(font) => QuestFont::Added(add_family(context, &font.bytes)),
                None => QuestFont::Absent,
            };
        }
        let QuestFont::Added(family) = self else { return None };
        let is_ready = context.fonts(|fonts| fonts.families().contains(family));
        is_ready.then(|| family.clone())
    }
}

/// Makes a family of this font, in which the game's own supplies any letters that it lacks.
fn add_family(context: &Context, bytes: &[u8]) -> FontFamily {
    let name = format!("{:x}", xxh3_64(bytes));
    let family = FontFamily::Name(name.as_str().into());
    context.add_font(FontInsert {
        name: format!("below {name}"),
        data: FontData::from_static(dejavu::serif::regular()),
        families: vec![InsertFontFamily { family: family.clone(), priority: FontPriority::Lowest }],
    });
    context.add_font(FontInsert {
        name,
        data: FontData::from_owned(bytes.to_vec()),
        families: vec![InsertFontFamily { family: family.clone(), priority: FontPriority::Highest }],
    });
    family
}
