//! The game's own fonts, and those that a quest may bring.

use eframe::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use eframe::egui::{Context, FontData, FontDefinitions, FontFamily};
use std::sync::Arc;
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

/// The fonts that the quest brings for the player's language, which are given to egui when they are first wanted.
#[derive(Default)]
pub(super) struct QuestFont {
    files: Vec<Arc<[u8]>>,
    /// There is none if there are no files.
    family: Option<FontFamily>,
}

impl QuestFont {
    /// The family of some font files, once egui has it ready, which is from the frame after it was added.
    pub(super) fn family(&mut self, context: &Context, files: &[Arc<[u8]>]) -> Option<FontFamily> {
        if !self.files.iter().map(Arc::as_ptr).eq(files.iter().map(Arc::as_ptr)) {
            self.files = files.to_vec();
            self.family = (!files.is_empty()).then(|| add_family(context, files));
            context.request_repaint();
        }
        let family = self.family.as_ref()?;
        let is_ready = context.fonts(|fonts| fonts.families().contains(family));
        is_ready.then(|| family.clone())
    }
}

/// Makes a family of these fonts, in which the game's own supplies any letters that they lack.
fn add_family(context: &Context, files: &[Arc<[u8]>]) -> FontFamily {
    let hashes: Vec<String> = files.iter().map(|bytes| format!("{:x}", xxh3_64(bytes))).collect();
    let name = hashes.join("-");
    let family = FontFamily::Name(name.as_str().into());
    let own_fonts = files.iter().map(|bytes| FontData::from_owned(bytes.to_vec()));
    for (place, data) in own_fonts.chain([FontData::from_static(dejavu::serif::regular())]).enumerate() {
        let families = vec![InsertFontFamily { family: family.clone(), priority: FontPriority::Lowest }];
        context.add_font(FontInsert { name: format!("{name} {place}"), data, families });
    }
    family
}
