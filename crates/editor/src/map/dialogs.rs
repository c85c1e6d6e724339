//! The dialogs that rename and resize.

use super::open_scene::OpenScene;
use super::things::gather_things;
use crate::state::EditorState;
use crate::theme;
use crate::widgets::{self, Answer, NameField, confirm};
use eframe::egui::{Button, DragValue, Ui, vec2};
use glam::{IVec2, ivec2};
use wickmoor_tilemap::MAX_SIDE;

const ANCHOR_ICONS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "•", "→"], ["↙", "↓", "↘"]];

/// An open dialog, with what has been entered in it.
pub(super) enum MapDialog {
    RenameScene(NameField),
    RenameLayer(NameField),
    Resize(Resize),
}

/// A new size for the map.
pub(super) struct Resize {
    pub size: IVec2,
    /// Where the old map goes in the new one: 0, 1 or 2 each way, for its start, its middle or its end.
    pub anchor: IVec2,
}

impl Resize {
    /// How far the old tiles move.
    pub(super) fn shift(&self, old_size: IVec2) -> IVec2 {
        (self.size - old_size) * self.anchor / 2
    }

    fn show(&mut self, ui: &mut Ui, editor: &EditorState, scene: &OpenScene) {
        ui.horizontal(|ui| {
            for (side, name) in [(&mut self.size.x, "Width"), (&mut self.size.y, "Height")] {
                ui.label(name);
                ui.add(DragValue::new(side).range(1..=MAX_SIDE)).accessible_name(format!("{name} in tiles"));
            }
        });
        ui.label("Keep the map at the");
        for (y, icons) in (0..).zip(ANCHOR_ICONS) {
            ui.horizontal(|ui| {
                for (x, icon) in (0..).zip(icons) {
                    if ui
                        .add(Button::new(icon).selected(self.anchor == ivec2(x, y)).min_size(vec2(30.0, 26.0)))
                        .clicked()
                    {
                        self.anchor = ivec2(x, y);
                    }
                }
            });
        }
        widgets::note(ui, "New cells of the lowest layer take the tile in its top left corner.");
        let lost = self.count_things_left_off(editor, scene);
        if lost > 0 {
            ui.colored_label(theme::GOLD, format!("{lost} of the things on the map would be left off it."));
        }
    }

    fn count_things_left_off(&self, editor: &EditorState, scene: &OpenScene) -> usize {
        let shift = self.shift(scene.maps.size()).as_vec2();
        let positions = gather_things(editor, scene).into_iter().map(|thing| thing.position + shift);
        positions.filter(|position| position.min_element() < 0.0 || position.cmpgt(self.size.as_vec2()).any()).count()
    }
}

impl MapDialog {
    /// Shows the dialog, and returns the answer once there is one.
    pub(super) fn show(&mut self, ui: &Ui, editor: &EditorState, scene: &OpenScene) -> Option<Answer> {
        match self {
            MapDialog::RenameScene(name) => {
                confirm(ui, "Rename the scene", "Rename", |ui| name.show(ui, "Name of the scene"))
            }
            MapDialog::RenameLayer(name) => {
                confirm(ui, "Rename the layer", "Rename", |ui| name.show(ui, "Name of the layer"))
            }
            MapDialog::Resize(resize) => confirm(ui, "Resize the map", "Resize", |ui| resize.show(ui, editor, scene)),
        }
    }
}
