//! The panel on the left: the chart's outline, and everything that the quest declares.

use super::chart::Chart;
use super::edits::Edit;
use super::{BehaviourEditor, Dragged, Focus};
use crate::desk::Desk;
use crate::form::new_line;
use crate::theme::*;
use eframe::egui::{self, RichText, ScrollArea, TextEdit, Ui};
use wickmoor_quest::outline::{Item, quoted};
use wickmoor_quest::vocabulary;

/// Each word's heading, what a new one begins with inside it, and whether it is listed at first.
const SHELVES: [(&str, &str, &str, bool); 10] = [
    ("actor", "Actors", "side \"enemy\"\n    health 30\n    state \"waiting\"", true),
    (
        "ability",
        "Abilities",
        "windup \"0.9s\"\n    aim \"target\"\n    area \"circle\" radius=1.5 at=\"aim\"\n    damage 10",
        true,
    ),
    ("scene", "Scenes", "", true),
    ("dialogue", "Dialogue", "say \"Good evening.\"", false),
    ("flag", "Flags", "", false),
    ("number", "Numbers", "", false),
    (
        "tileset",
        "Tilesets",
        "ground \"grass\" \"#5c9c52\"\n    tile 0 \"wall\" solid=\"wall\"\n    tile 1 \"grass\"",
        false,
    ),
    ("sound", "Sounds", "tone \"sine\" 440", false),
    ("music", "Tunes", "voice \"flute\" { notes \"c4 e4 g4:2\"; }", false),
    ("quest", "Quest", "", false),
];

impl BehaviourEditor {
    /// Dropping a state on the top or bottom of a row puts it beside that one, and on the middle inside it.
    pub(super) fn outline(&self, ui: &mut Ui, chart: &Chart, focus: &Focus) -> Option<Edit> {
        let mut edit = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let is_hidden = |n| chart.lineage(n).skip(1).any(|it| it > 0 && self.diagram.folded.contains(chart.name(it)));
        for (n, state) in chart.states.iter().enumerate().filter(|&(n, _)| !is_hidden(n)) {
            let (name, is_live) = (chart.name(n), n > 0 && focus.play.is_some_and(|play| play.is_in(chart.name(n))));
            let line = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.add_space(chart.lineage(n).count().saturating_sub(2) as f32 * 14.0);
                let mark = if self.diagram.folded.contains(name) { "▸" } else { "▾" };
                ui.spacing_mut().button_padding.x = 3.0;
                if state.children.is_empty() && n > 0 {
                    ui.add_space(13.0);
                } else if n > 0 && sign(ui, mark, &format!("Show or hide the states of {name}"), true) {
                    edit = Some(Edit::Fold(n));
                }
                let text = RichText::new(if is_live { format!("{name} ◀") } else { name.to_owned() });
                row(ui, *focus.chosen == state.item.address, text.color(if is_live { LIVE } else { CREAM }))
                    .accessible_name(format!("Outline {name}"))
            };
            let response = ui.horizontal(line).inner;
            if n > 0 {
                response.dnd_set_drag_payload(Dragged::State(n));
            }
            edit = edit.or(response.clicked().then(|| Edit::Select(state.item.address.clone())));
            let Some((dragged, at)) = response.dnd_hover_payload::<Dragged>().zip(ui.ctx().pointer_latest_pos()) else {
                continue;
            };
            let (rect, share) = (response.rect, (at.y - response.rect.top()) / response.rect.height());
            let siblings = state.parent.map(|parent| (parent, &chart.states[parent].children));
            let (into, before, mark) = match (siblings, &*dragged) {
                (Some((parent, _)), Dragged::State(_)) if share < 0.28 => {
                    (parent, Some(n), rect.with_max_y(rect.top()))
                }
                (Some((parent, all)), Dragged::State(_)) if share > 0.72 => {
                    (parent, all.iter().copied().find(|&it| it > n), rect.with_min_y(rect.bottom()))
                }
                _ => (n, None, rect),
            };
            ui.painter().rect_stroke(mark, 3.0, (1.5, GOLD), egui::StrokeKind::Outside);
            edit = edit.or(response.dnd_release_payload::<Dragged>().and_then(|dragged| match &*dragged {
                &Dragged::State(state) => (state != n).then_some(Edit::Move { state, into, before }),
                Dragged::Ability(name) => Some(Edit::Cast(n, name.clone())),
            }));
        }
        edit
    }

    pub(super) fn library(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let outlines = desk.project.outlines();
        ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY))
            .accessible_name("Search");
        let wanted = self.search.trim().to_lowercase();
        ScrollArea::vertical().id_salt("library").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (word, name, inside, at_first) in SHELVES {
                let id = ui.make_persistent_id(word);
                let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(at_first);
                let head = |ui: &mut Ui| {
                    ui.add(
                        egui::Button::new(title(&format!("{} {name}", if is_open { "▾" } else { "▸" }), 13.0))
                            .frame(false),
                    )
                    .clicked()
                };
                let add =
                    |ui: &mut Ui| !matches!(word, "scene" | "quest") && sign(ui, "+", &format!("New {word}"), true);
                let (toggled, added) = egui::Sides::new().height(24.0).show(ui, head, add);
                is_open = is_open ^ toggled || added;
                ui.data_mut(|data| data.insert_temp(id, is_open));
                if added {
                    self.declare(desk, word, inside);
                }
                for item in outlines
                    .all(word)
                    .filter(|it| if wanted.is_empty() { is_open } else { it.title().to_lowercase().contains(&wanted) })
                {
                    let is_subject = self.subject.as_ref().is_some_and(|it| it.address == item.address);
                    let response =
                        row(ui, is_subject, item.title()).accessible_name(format!("{word} {}", item.title()));
                    if word == "ability" {
                        response.dnd_set_drag_payload(Dragged::Ability(item.title().to_owned()));
                    }
                    if response.clicked() {
                        self.reveal(desk, &item.address);
                    }
                }
            }
        });
        if let Some((dragged, at)) = egui::DragAndDrop::payload::<Dragged>(ui.ctx()).zip(ui.ctx().pointer_latest_pos())
            && let Dragged::Ability(name) = &*dragged
        {
            let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, ui.scope_id()));
            painter.text(
                at + egui::vec2(12.0, 0.0),
                egui::Align2::LEFT_BOTTOM,
                format!("✦ {name}"),
                egui::FontId::proportional(14.0),
                GOLD,
            );
        }
    }

    /// At the end of the file that is being worked in.
    fn declare(&mut self, desk: &mut Desk, word: &str, inside: &str) {
        let outlines = desk.project.outlines();
        let near = self.subject.as_ref().and_then(|it| outlines.file(&it.address.file)).or(outlines.files().next());
        let Some((file, word)) = near.zip(vocabulary::words(&["top"]).find(|it| it.name == word)) else { return };
        let looks = outlines
            .all("actor")
            .flat_map(|it| it.each("sprite"))
            .last()
            .filter(|_| word.name == "actor")
            .map(Item::title);
        let sprite = looks.map(|sprite| format!("sprite {}\n    ", quoted(sprite))).unwrap_or_default();
        let lines = new_line(desk, file, word)
            + &if inside.is_empty() { String::new() } else { format!(" {{\n    {sprite}{inside}\n}}") };
        let added = desk.change(&format!("adding a new {}", word.name), |project| {
            project.insert(&file.address, usize::MAX, &lines)
        });
        added.iter().for_each(|line| self.reveal(desk, line));
        self.form.naming = added;
    }
}
