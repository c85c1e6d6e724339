//! The list of everything that the quest declares, by kind, with a button to declare more.

use super::edits::DragPayload;
use crate::declare::{Declaration, can_declare, unused_name};
use crate::state::EditorState;
use crate::theme;
use crate::widgets::{self, Search};
use eframe::egui::{Align2, Button, DragAndDrop, FontId, LayerId, Order, ScrollArea, Sides, Ui, vec2};
use wickmoor_analysis::{Address, Item, Outlines};
use wickmoor_quest::is_lent;

/// The part of the list for one kind of declaration.
pub(super) struct Section {
    word: &'static str,
    heading: &'static str,
}

/// The sections that are unfolded at first.
const OPEN_SECTIONS: [&str; 4] = ["actor", "ability", "scene", "dialogue"];

const SECTIONS: &[Section] = &[
    Section { word: "actor", heading: "Actors" },
    Section { word: "ability", heading: "Abilities" },
    Section { word: "item", heading: "Items" },
    Section { word: "scene", heading: "Scenes" },
    Section { word: "dialogue", heading: "Dialogue" },
    Section { word: "flag", heading: "Flags" },
    Section { word: "text", heading: "Texts" },
    Section { word: "number", heading: "Numbers" },
    Section { word: "tileset", heading: "Tilesets" },
    Section { word: "sprite", heading: "Sprites" },
    Section { word: "sound", heading: "Sounds" },
    Section { word: "music", heading: "Tunes" },
    Section { word: "task", heading: "Tasks" },
    Section { word: "slot", heading: "Slots" },
    Section { word: "page", heading: "Pages" },
    Section { word: "test", heading: "Tests" },
    Section { word: "quest", heading: "Quest" },
];

/// What was clicked in the list.
pub(super) enum LibraryAction {
    Open(Address),
    Declare(&'static Section),
}

/// The list, with what is typed in its search field.
#[derive(Default)]
pub(super) struct Library {
    search: Search,
}

impl Library {
    /// Shows the list, in which `open` is the declaration that is being worked on.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut EditorState,
        open: Option<&Address>,
    ) -> Option<LibraryAction> {
        let sought = self.search.show(ui, "declarations");
        let outlines = editor.project.outlines();
        let mut action = None;
        ScrollArea::vertical().id_salt("library").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let mut match_count = 0;
            for section in SECTIONS {
                let lines = section.lines(&outlines, open, &sought);
                match_count += lines.len();
                // While something is sought, the matches show whether or not their section is folded.
                if !sought.is_empty() && lines.is_empty() {
                    continue;
                }
                if !section.show_heading(ui, &mut action) && sought.is_empty() {
                    continue;
                }
                for line in lines {
                    if section.show_row(ui, editor, line, open == Some(&line.address)) {
                        action = Some(LibraryAction::Open(line.address.clone()));
                    }
                }
            }
            self.search.note_if_fruitless(ui, match_count);
        });
        draw_dragged_ability(ui);
        action
    }
}

impl Section {
    /// The lines to list. The program's own libraries are long, so only what is sought or open is listed of them.
    fn lines<'a>(&self, outlines: &'a Outlines, open: Option<&Address>, sought: &str) -> Vec<&'a Item> {
        let mut lines: Vec<&Item> = outlines.all_files().flat_map(|file| file.children_named(self.word)).collect();
        lines.sort_by_key(|line| outlines.libraries().prefix_of(&line.address.file));
        if sought.is_empty() {
            lines.retain(|line| !is_lent(&line.address.file) || open == Some(&line.address));
        } else {
            lines.retain(|line| line.title().to_lowercase().contains(sought));
        }
        lines
    }

    /// Shows the heading with its button, and returns whether the section is unfolded.
    fn show_heading(&'static self, ui: &mut Ui, action: &mut Option<LibraryAction>) -> bool {
        let id = ui.make_persistent_id(self.word);
        let mut is_unfolded = ui.data(|data| data.get_temp(id)).unwrap_or(OPEN_SECTIONS.contains(&self.word));
        let heading = widgets::title(&format!("{} {}", widgets::fold_icon(is_unfolded), self.heading), 13.0);
        let (is_heading_clicked, is_add_clicked) = Sides::new().height(24.0).show(
            ui,
            |ui| ui.add(Button::new(heading).frame(false)).clicked(),
            |ui| can_declare(self.word) && widgets::icon_button(ui, "+", &format!("New {}", self.word), true),
        );
        if is_add_clicked {
            is_unfolded = true;
            *action = Some(LibraryAction::Declare(self));
        } else if is_heading_clicked {
            is_unfolded = !is_unfolded;
        }
        ui.data_mut(|data| data.insert_temp(id, is_unfolded));
        is_unfolded
    }

    /// Shows one declaration, with a play button if it is a sound or a tune. Returns whether it was clicked.
    fn show_row(&self, ui: &mut Ui, editor: &mut EditorState, line: &Item, is_open: bool) -> bool {
        let name = editor.project.current_outlines().full_name(line);
        let row = ui.horizontal(|ui| {
            if let Some(kind) = line.word.and_then(|word| word.declares()) {
                editor.listening.button(ui, editor.quest.as_ref(), kind, &name);
            }
            widgets::list_row(ui, is_open, name.as_str()).accessible_name(format!("{} {name}", self.word))
        });
        if self.word == "ability" {
            row.inner.dnd_set_drag_payload(DragPayload::Ability(name));
        }
        row.inner.clicked()
    }

    /// Adds a declaration of this kind at the end of the file that holds `near`, or else of the main file.
    pub(super) fn declare(&self, editor: &mut EditorState, near: Option<&Address>) -> Option<Address> {
        let outlines = editor.project.outlines();
        let name = unused_name(&outlines, &format!("new-{}", self.word));
        let label = format!("adding a new {}", self.word);
        editor.change(&label, |project| Declaration::at_top(&outlines, self.word, &name, near)?.write(project))?
    }
}

/// Writes the name of an ability beside the pointer while it is dragged.
fn draw_dragged_ability(ui: &Ui) {
    if let Some(payload) = DragAndDrop::payload::<DragPayload>(ui.ctx())
        && let DragPayload::Ability(name) = &*payload
        && let Some(pointer) = ui.ctx().pointer_latest_pos()
    {
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, ui.scope_id()));
        let position = pointer + vec2(12.0, 0.0);
        painter.text(position, Align2::LEFT_BOTTOM, format!("✦ {name}"), FontId::proportional(14.0), theme::GOLD);
    }
}
