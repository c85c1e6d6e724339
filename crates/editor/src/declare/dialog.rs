//! The dialog behind every "New…", which asks for a name.

use super::{Blank, Declaration, plain_name, unused_name};
use crate::project::EditError;
use crate::state::{Destination, EditorState};
use crate::theme;
use crate::widgets::{self, Answer, NameField};
use eframe::egui::Ui;
use wickmoor_quest::vocabulary::NameKind;

/// A new thing that is being named.
pub(crate) struct NewName {
    kind: NameKind,
    /// The field that is to name it, if it was asked for there.
    blank: Option<Blank>,
    name: NameField,
    refusal: Option<EditError>,
}

/// Begins to make a new thing. A picture is imported and a thing is placed, so for those it goes where that is done.
pub(crate) fn ask_for_new(editor: &mut EditorState, kind: NameKind, blank: Option<Blank>) {
    match kind {
        NameKind::Sprite => editor.destination = Some(Destination::Import(blank)),
        NameKind::Thing => {
            editor.destination = Some(Destination::Palette);
            editor.show_message("Place it, and then drag to it with the Join tool.");
        }
        _ => {
            let stem = if kind == NameKind::Scene { "cave".to_owned() } else { format!("new-{}", noun(kind)) };
            let name = NameField::new(unused_name(editor.project.current_outlines(), &stem));
            editor.new_name = Some(NewName { kind, blank, name, refusal: None });
        }
    }
}

fn noun(kind: NameKind) -> &'static str {
    match kind {
        NameKind::Variable => "flag",
        NameKind::Music => "tune",
        _ => kind.name(),
    }
}

impl NewName {
    /// Shows the dialog, if it is open, and acts on its answer.
    pub(crate) fn show(ui: &Ui, editor: &mut EditorState) {
        let Some(mut dialog) = editor.new_name.take() else { return };
        let noun = noun(dialog.kind);
        let answer = widgets::confirm(ui, &format!("A new {noun}"), "Add", |ui| {
            dialog.name.show(ui, &format!("Name of the {noun}"));
            if let Some(refusal) = &dialog.refusal {
                ui.colored_label(theme::DANGER, refusal.to_string());
            }
        });
        match answer {
            Some(Answer::Confirm) => dialog.refusal = dialog.carry_out(editor).err(),
            Some(Answer::Cancel) => return,
            None => {}
        }
        if answer.is_none() || dialog.refusal.is_some() {
            editor.new_name = Some(dialog);
        }
    }

    fn carry_out(&self, editor: &mut EditorState) -> Result<(), EditError> {
        let name = &plain_name(self.name.text());
        if !name.starts_with(char::is_alphabetic) || wickmoor_quest::is_reserved(name) {
            return Err(EditError::UnfitName);
        }
        if self.is_taken(editor, name) {
            return Err(EditError::NameTaken(noun(self.kind)));
        }
        let declaration = Declaration::of_kind(editor, self.kind, name, self.blank.as_ref())?;
        let address = editor.project.change(&format!("adding a new {}", noun(self.kind)), |project| {
            if let Some(blank) = &self.blank {
                blank.fill(project, name)?;
            }
            declaration.write(project)
        })?;
        match self.kind {
            NameKind::Scene if self.blank.is_none() => editor.scene = name.to_owned(),
            NameKind::Dialogue => editor.destination = address.map(Destination::Line),
            NameKind::Marker => {
                editor.show_message(format!("The marker {name} is in the middle of its map. Drag it from there."));
            }
            _ if matches!(declaration, Declaration::Needless) => {}
            _ => editor.show_message(format!("Added the {} {name}.", noun(self.kind))),
        }
        Ok(())
    }

    fn is_taken(&self, editor: &EditorState, name: &str) -> bool {
        let outlines = editor.project.current_outlines();
        let blank = self.blank.as_ref();
        let scene = blank.and_then(|blank| blank.scene_meant(outlines)).filter(|_| self.kind == NameKind::Marker);
        let line = scene.or_else(|| outlines.at(&blank?.line)).or_else(|| outlines.files().next());
        line.is_some_and(|line| outlines.declaration(self.kind, name, line).is_some())
    }
}
