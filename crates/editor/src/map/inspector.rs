//! The panel with the form of the selected thing or, while none is selected, a list of them all.

use super::camera::Camera;
use super::open_scene::OpenScene;
use super::placing::ThingEditor;
use super::things::{MapThing, ThingId, doors_on, gather_things};
use crate::form::Form;
use crate::state::{Destination, EditorState};
use crate::widgets;
use eframe::egui::{Frame, Panel, ScrollArea, Ui};
use wickmoor_analysis::Address;
use wickmoor_tilemap::MapData;

const MAX_LISTED_THINGS: usize = 500;
/// The share of the panel that settings take up while the palette is there too.
const SETTINGS_SHARE: f32 = 0.42;

/// The panel for one frame.
pub(super) struct Inspector<'a> {
    pub scene: &'a OpenScene,
    pub thing_editor: &'a mut ThingEditor,
    pub camera: &'a mut Camera,
    pub form: &'a mut Form,
}

impl Inspector<'_> {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorState) {
        let things = gather_things(editor, self.scene);
        let selected: Vec<&MapThing> = things.iter().filter(|thing| self.thing_editor.is_selected(thing)).collect();
        let can_copy = !selected.is_empty() && editor.project.lone_scene().is_none();
        let can_delete = !selected.is_empty() && selected.iter().all(|thing| !thing.is_locked);
        let [is_deleted, is_copied] = widgets::heading_with_buttons(ui, "Inspector", |ui| {
            let is_deleted = can_delete && ui.button("Delete").clicked();
            [is_deleted, can_copy && ui.button("Duplicate").on_hover_text("Ctrl+D").clicked()]
        });
        if is_deleted {
            return self.thing_editor.delete_selected(editor, self.scene);
        }
        if is_copied {
            return self.thing_editor.duplicate_selected(editor, self.scene, &things);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match selected[..] {
            [] => self.show_list(ui, &things),
            [MapThing { id: ThingId::Line(address), .. }] => self.show_line(ui, editor, address),
            [&MapThing { id: ThingId::Object { file, index }, .. }] => {
                show_object(ui, &self.scene.maps.files[file].data, index);
            }
            _ => {
                ui.label(format!("{} things are selected.", selected.len()));
                widgets::note(
                    ui,
                    "Drag any of them to move them all. Ctrl+C copies them, and Ctrl+V pastes at the pointer.",
                );
            }
        });
    }

    /// Shows the settings of what has just been placed, if it has any, at the bottom of the room that there is.
    pub(super) fn show_settings(&mut self, ui: &mut Ui, editor: &mut EditorState) {
        let outlines = editor.project.outlines();
        let Some(ThingId::Line(address)) = self.thing_editor.only_selected() else { return };
        let Some(line) = outlines.at(address).filter(|line| !outlines.settings_of(line).is_empty()) else { return };
        let height = ui.available_height() * SETTINGS_SHARE;
        Panel::bottom("settings of the placed thing").exact_size(height).frame(Frame::NONE).show(ui, |ui| {
            widgets::heading(ui, &format!("This {}", line.title()));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.form.show_settings(ui, editor, line));
        });
    }

    fn show_line(&mut self, ui: &mut Ui, editor: &mut EditorState, address: &Address) {
        let outlines = editor.project.outlines();
        let Some(line) = outlines.at(address) else { return };
        self.form.show(ui, editor, line);
        for door in doors_on(&outlines, &self.scene.name, line) {
            ui.separator();
            self.form.show(ui, editor, door);
        }
        if line.name != "marker" && ui.button("Open its behaviour").clicked() {
            let is_plain_actor = line.name == "place" && line.children.is_empty();
            let behaviour = match outlines.named("actor", line.title()) {
                Some(actor) if is_plain_actor => actor,
                _ => line,
            };
            editor.destination = Some(Destination::Line(behaviour.address.clone()));
        }
    }

    fn show_list(&mut self, ui: &mut Ui, things: &[MapThing]) {
        widgets::note(ui, "Click something on the map, or here.");
        let mut named_first: Vec<&MapThing> = things.iter().collect();
        named_first.sort_by_key(|thing| thing.name.is_empty());
        for thing in named_first.into_iter().take(MAX_LISTED_THINGS) {
            let label = if thing.name.is_empty() {
                format!("An object at {:.0}, {:.0}", thing.position.x, thing.position.y)
            } else {
                thing.name.clone()
            };
            if widgets::list_row(ui, false, label).clicked() {
                self.thing_editor.selected = vec![thing.id.clone()];
                self.camera.look_at(thing.position);
            }
        }
    }
}

fn show_object(ui: &mut Ui, map: &MapData, index: usize) {
    let object = &map.objects[index];
    ui.label(format!("name: {}", object.name));
    ui.label(format!("class: {}", object.class));
    for property in &object.properties {
        ui.label(format!("{}: {}", property.name, property.value));
    }
    let program = map.format_name();
    widgets::note(ui, &format!("This is an object of the {program} map. Its properties are changed in {program}."));
}
