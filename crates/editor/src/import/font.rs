//! Importing a font, which becomes that of all the quest's text.

use super::error::ImportError;
use super::{ImportDialog, Incoming, trial};
use crate::project::EditError;
use crate::state::EditorState;
use eframe::egui::Ui;
use wickmoor_syntax::{Value, quote};

pub(super) struct FontImport {
    file: Incoming,
}

impl FontImport {
    pub(super) fn new(file: Incoming) -> Result<FontImport, ImportError> {
        trial::try_out(&file, &format!("font={}", quote(&trial::path_of(&file))), "")?;
        Ok(FontImport { file })
    }
}

impl ImportDialog for FontImport {
    fn show(&mut self, ui: &mut Ui, _: &mut EditorState) {
        ui.label("All that players read will be set in this font. It goes with the quest when you share that, so see that its licence allows it.");
    }

    fn carry_out(&mut self, editor: &mut EditorState) -> Result<String, ImportError> {
        let outlines = editor.project.outlines();
        let quest = outlines.declarations("quest").next().ok_or(EditError::LineGone)?;
        let path = editor.project.free_path(&format!("fonts/{}", self.file.plain_stem()), &self.file.extension());
        editor.project.change("importing a font", |project| {
            project.add_file(&path, &self.file.bytes)?;
            project.set_values(&quest.address, "font", &[Value::Text(path.clone())])
        })?;
        Ok(format!("The quest's text is now set in {path}."))
    }
}
