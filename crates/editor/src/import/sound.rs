//! Importing a sound effect or a tune.

use super::error::ImportError;
use super::{ImportDialog, Incoming, check_name, trial};
use crate::declare::file_for;
use crate::project::LAST;
use crate::state::EditorState;
use crate::widgets::{self, NameField};
use eframe::egui::Ui;
use std::sync::Arc;
use wickmoor_analysis::free_name;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::MAX_SOUND_SECONDS;
use wickmoor_quest::vocabulary::NameKind;
use wickmoor_syntax::quote;

/// A file that is longer than this is taken for a tune at first.
const MAX_LIKELY_SOUND_SECONDS: f32 = 8.0;

pub(super) struct SoundImport {
    file: Incoming,
    name: NameField,
    /// `Sound` or `Music`.
    kind: NameKind,
    seconds: f32,
    /// A quest in which it is a tune and, if it is short enough, a sound too.
    trial: Arc<Quest>,
}

fn declaration(kind: NameKind, name: &str, path: &str) -> String {
    format!("{} {} file={}", kind.name(), quote(name), quote(path))
}

fn is_taken(editor: &EditorState, name: &str) -> bool {
    let outlines = editor.project.current_outlines();
    outlines.declarations("sound").chain(outlines.declarations("music")).any(|line| line.title() == name)
}

impl SoundImport {
    pub(super) fn new(editor: &EditorState, file: Incoming) -> Result<SoundImport, ImportError> {
        let [as_tune, as_sound] =
            [NameKind::Music, NameKind::Sound].map(|kind| declaration(kind, trial::NAME, &trial::path_of(&file)));
        let mut trial = trial::try_out(&file, "", &as_tune)?;
        let clip = trial.tables().music.first().and_then(|tune| wickmoor_assets::music_clip(tune).ok());
        let seconds = clip.map_or(0.0, |clip| clip.samples.len() as f32 / clip.sample_rate as f32);
        if seconds <= MAX_SOUND_SECONDS {
            trial = trial::try_out(&file, "", &format!("{as_tune}\n{as_sound}"))?;
        }
        let name = NameField::new(free_name(&file.plain_stem(), |name| is_taken(editor, name)));
        let kind = if seconds > MAX_LIKELY_SOUND_SECONDS { NameKind::Music } else { NameKind::Sound };
        Ok(SoundImport { file, name, kind, seconds, trial })
    }
}

impl ImportDialog for SoundImport {
    fn show(&mut self, ui: &mut Ui, editor: &mut EditorState) {
        self.name.show(ui, "Name of the sound");
        ui.horizontal(|ui| {
            ui.add_enabled_ui(self.seconds <= MAX_SOUND_SECONDS, |ui| {
                ui.radio_value(&mut self.kind, NameKind::Sound, "A sound effect")
            });
            ui.radio_value(&mut self.kind, NameKind::Music, "A tune, which loops");
            editor.listening.button(ui, Some(&self.trial), self.kind, trial::NAME);
        });
        widgets::note(ui, &format!("It lasts {:.1} seconds.", self.seconds));
    }

    fn carry_out(&mut self, editor: &mut EditorState) -> Result<String, ImportError> {
        let name = self.name.text();
        check_name(name, is_taken(editor, name))?;
        let path = editor.project.free_path(&format!("sounds/{name}"), &self.file.extension());
        let main_file = file_for(editor.project.current_outlines(), None)?;
        editor.project.change("importing a sound", |project| {
            project.add_file(&path, &self.file.bytes)?;
            project.insert_lines(&main_file, LAST, &declaration(self.kind, name, &path))
        })?;
        Ok(format!("Imported {name}. A `{}` line can now name it.", self.kind.name()).replace('`', ""))
    }
}
