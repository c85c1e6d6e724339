//! The list of everything that the quest declares, by kind, with a button to declare more.

use super::edits::DragPayload;
use crate::project::LAST;
use crate::state::EditorState;
use crate::{theme, widgets};
use eframe::egui::{Align2, Button, DragAndDrop, FontId, LayerId, Order, ScrollArea, Sides, Ui, vec2};
use wickmoor_analysis::{Address, Item, Outlines};
use wickmoor_quest::is_lent;
use wickmoor_quest::vocabulary::{self, Group};
use wickmoor_syntax::quote;

/// The part of the list for one kind of declaration.
pub(super) struct Section {
    word: &'static str,
    heading: &'static str,
    /// The lines that a new one begins with. It is `None` if one cannot be added here.
    template: Option<&'static [&'static str]>,
    starts_open: bool,
}

const SECTIONS: &[Section] = &[
    Section {
        word: "actor",
        heading: "Actors",
        template: Some(&[r#"side "enemy""#, "health 30", r#"state "waiting""#]),
        starts_open: true,
    },
    Section {
        word: "ability",
        heading: "Abilities",
        template: Some(&[r#"windup "0.9s""#, r#"aim "target""#, r#"area "circle" radius=1.5 at="aim""#, "damage 10"]),
        starts_open: true,
    },
    Section { word: "item", heading: "Items", template: Some(&[r#"title "New item""#]), starts_open: false },
    Section { word: "scene", heading: "Scenes", template: None, starts_open: true },
    Section { word: "dialogue", heading: "Dialogue", template: Some(&[r#"say "Good evening.""#]), starts_open: false },
    Section { word: "flag", heading: "Flags", template: Some(&[]), starts_open: false },
    Section { word: "number", heading: "Numbers", template: Some(&[]), starts_open: false },
    Section {
        word: "tileset",
        heading: "Tilesets",
        template: Some(&[r##"ground "grass" "#5c9c52""##, r#"tile 0 "wall" solid="wall""#, r#"tile 1 "grass""#]),
        starts_open: false,
    },
    Section { word: "sound", heading: "Sounds", template: Some(&[r#"tone "sine" 440"#]), starts_open: false },
    Section {
        word: "music",
        heading: "Tunes",
        template: Some(&[r#"voice "flute" { notes "c4 e4 g4:2"; }"#]),
        starts_open: false,
    },
    Section { word: "task", heading: "Tasks", template: None, starts_open: false },
    Section { word: "slot", heading: "Slots", template: None, starts_open: false },
    Section { word: "page", heading: "Pages", template: None, starts_open: false },
    Section { word: "test", heading: "Tests", template: None, starts_open: false },
    Section { word: "quest", heading: "Quest", template: None, starts_open: false },
];

/// What was clicked in the list.
pub(super) enum LibraryAction {
    Open(Address),
    Declare(&'static Section),
}

/// The list, with what is typed in its search field.
#[derive(Default)]
pub(super) struct Library {
    search: String,
}

impl Library {
    /// Shows the list, in which `open` is the declaration that is being worked on.
    pub(super) fn show(&mut self, ui: &mut Ui, outlines: &Outlines, open: Option<&Address>) -> Option<LibraryAction> {
        let sought = widgets::search_field(ui, &mut self.search);
        let mut action = None;
        ScrollArea::vertical().id_salt("library").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for section in SECTIONS {
                if let Some(asked) = section.show(ui, outlines, open, &sought) {
                    action = Some(asked);
                }
            }
        });
        draw_dragged_ability(ui);
        action
    }
}

impl Section {
    /// While something is sought, the matches show whether or not the section is folded.
    fn show(
        &'static self,
        ui: &mut Ui,
        outlines: &Outlines,
        open: Option<&Address>,
        sought: &str,
    ) -> Option<LibraryAction> {
        let id = ui.make_persistent_id(self.word);
        let mut is_unfolded = ui.data(|data| data.get_temp(id)).unwrap_or(self.starts_open);
        let heading = widgets::title(&format!("{} {}", widgets::fold_icon(is_unfolded), self.heading), 13.0);
        let (is_heading_clicked, is_add_clicked) = Sides::new().height(24.0).show(
            ui,
            |ui| ui.add(Button::new(heading).frame(false)).clicked(),
            |ui| self.template.is_some() && widgets::icon_button(ui, "+", &format!("New {}", self.word), true),
        );
        let mut action = None;
        if is_add_clicked {
            is_unfolded = true;
            action = Some(LibraryAction::Declare(self));
        } else if is_heading_clicked {
            is_unfolded = !is_unfolded;
        }
        ui.data_mut(|data| data.insert_temp(id, is_unfolded));
        let mut lines: Vec<&Item> = outlines.all_files().flat_map(|file| file.children_named(self.word)).collect();
        lines.sort_by_key(|line| outlines.libraries().prefix_of(&line.address.file));
        for line in lines {
            // The program's own libraries are long, so only what is sought or open is listed of them.
            let is_unfolded = is_unfolded && (!is_lent(&line.address.file) || open == Some(&line.address));
            let is_listed = if sought.is_empty() { is_unfolded } else { line.title().to_lowercase().contains(sought) };
            if !is_listed {
                continue;
            }
            let name = outlines.full_name(line);
            let row = widgets::list_row(ui, open == Some(&line.address), name.as_str());
            let row = row.accessible_name(format!("{} {name}", self.word));
            if self.word == "ability" {
                row.dnd_set_drag_payload(DragPayload::Ability(name));
            }
            if row.clicked() {
                action = Some(LibraryAction::Open(line.address.clone()));
            }
        }
        action
    }

    /// Adds a declaration of this kind at the end of the file that holds `near`, or else of the first file.
    pub(super) fn declare(&self, editor: &mut EditorState, near: Option<&Address>) -> Option<Address> {
        let outlines = editor.project.outlines();
        let near_file = near.and_then(|address| outlines.files().find(|file| file.address.file == address.file));
        let is_own = |file: &&Item| outlines.libraries().prefix_of(&file.address.file).is_empty();
        let file = near_file.or_else(|| outlines.files().find(is_own))?;
        let word = vocabulary::find_word(&[Group::Top], self.word)?;
        let mut contents: Vec<String> = self.template?.iter().map(|&line| line.to_owned()).collect();
        if self.word == "actor"
            && let Some(last_sprite) =
                outlines.declarations("actor").flat_map(|actor| actor.children_named("sprite")).last()
        {
            contents.insert(0, format!("sprite {}", quote(last_sprite.title())));
        }
        let mut text = editor.completer().new_line(file, word);
        if !contents.is_empty() {
            text += &format!(" {{\n    {}\n}}", contents.join("\n    "));
        }
        editor
            .change(&format!("adding a new {}", self.word), |project| project.insert_lines(&file.address, LAST, &text))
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
