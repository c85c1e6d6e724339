//! The World tab: every scene as one of the `cards`, set out by `layout`, with the ways between them.

mod cards;
mod layout;

use crate::declare::ask_for_new;
use crate::map::{DoorEnd, join_scenes};
use crate::state::{Destination, EditorState};
use crate::{theme, widgets};
use cards::{Card, Trouble, draw_way, load_picture};
use eframe::egui::{self, CentralPanel, Frame, Id, Panel, Pos2, Rect, ScrollArea, Sense, TextureHandle, Ui};
use glam::Vec2;
use layout::Columns;
use std::collections::BTreeMap;
use std::sync::Arc;
use wickmoor_prover::UnreachedKind;
use wickmoor_quest::tables::SceneId;
use wickmoor_quest::vocabulary::NameKind;
use wickmoor_quest::{Outlooks, Quest};

/// What the status bar says while it has no news.
pub(crate) const HINT: &str = "Drag from one scene to another for a door both ways. Click a scene to open its map.";
/// A drag that begins or ends within this share of a map's middle does not say where its door should be.
const MIDDLE_SHARE: f32 = 0.27;

/// What is worked out once for each version of the quest.
struct Survey {
    quest: Arc<Quest>,
    outlooks: Outlooks,
    columns: Columns,
    /// They are made when they first come into sight.
    pictures: BTreeMap<SceneId, Option<TextureHandle>>,
}

/// The World tab.
#[derive(Default)]
pub(crate) struct WorldView {
    survey: Option<Survey>,
    /// The scene that a door is being dragged from, and the point of the window where that began.
    drag: Option<(SceneId, Pos2)>,
}

impl WorldView {
    /// Shows the tab.
    pub(crate) fn show(&mut self, ui: &mut Ui, editor: &mut EditorState) {
        Panel::right("out of reach").default_size(220.0).show(ui, |ui| show_side_panel(ui, editor));
        CentralPanel::default().frame(Frame::NONE.fill(theme::DEEP)).show(ui, |ui| {
            let Some(quest) = editor.quest.clone() else {
                return widgets::note(ui, "The world can be drawn once the errors are mended.");
            };
            let old = self.survey.take().filter(|survey| Arc::ptr_eq(&survey.quest, &quest));
            let mut survey = old.unwrap_or_else(|| Survey::of(quest));
            let room = ui.available_size() - egui::Vec2::splat(1.0);
            ScrollArea::both().auto_shrink(false).show(ui, |ui| self.show_cards(ui, editor, &mut survey, room));
            self.survey = Some(survey);
        });
    }

    fn show_cards(&mut self, ui: &mut Ui, editor: &mut EditorState, survey: &mut Survey, room: egui::Vec2) {
        let quest = survey.quest.clone();
        let tables = quest.tables();
        let (places, size) = survey.columns.cards(room);
        let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
        let pointer = ui.ctx().pointer_latest_pos().filter(|&pointer| ui.clip_rect().contains(pointer));
        let mut cards = BTreeMap::new();
        for (id, rect) in places {
            let rect = rect.translate(whole.min.to_vec2());
            let is_marked = pointer.is_some_and(|pointer| rect.contains(pointer));
            let trouble = survey.trouble_with(id, editor);
            cards.insert(id, Card { scene: &tables[id], rect, is_start: id == tables.start, is_marked, trouble });
        }
        for (&id, card) in &cards {
            for other in survey.outlooks.from(id).scenes.iter().filter_map(|other| cards.get(other)) {
                let colour = if card.is_marked || other.is_marked { theme::GOLD } else { theme::FAINT };
                draw_way(ui.painter(), card.rect, other.rect, colour);
            }
        }
        for (&id, card) in cards.iter().filter(|(_, card)| ui.is_rect_visible(card.rect)) {
            let picture = survey.pictures.entry(id).or_insert_with(|| load_picture(ui.ctx(), tables, card.scene));
            card.draw(ui.painter(), picture.as_ref());
            self.take_pointer(ui, editor, id, card);
        }
        self.follow_drag(ui, editor, &cards, pointer);
    }

    fn take_pointer(&mut self, ui: &Ui, editor: &mut EditorState, id: SceneId, card: &Card) {
        let response = ui.interact(card.rect, Id::unique(("scene card", &card.scene.name)), Sense::click_and_drag());
        let trouble = card.trouble.map_or_else(String::new, |trouble| format!(": {}", trouble.words()));
        widgets::name_area(&response, &format!("The scene {}{trouble}", card.scene.name));
        if response.clicked() {
            editor.destination = Some(Destination::Scene(card.scene.name.clone()));
        } else if response.drag_started() {
            self.drag = ui.input(|input| input.pointer.press_origin()).map(|origin| (id, origin));
        }
    }

    /// Draws the door that is being dragged, and makes it once it is let go over another scene.
    fn follow_drag(
        &mut self,
        ui: &Ui,
        editor: &mut EditorState,
        cards: &BTreeMap<SceneId, Card>,
        pointer: Option<Pos2>,
    ) {
        let Some((from, origin)) = self.drag else { return };
        if ui.input(|input| input.pointer.any_down()) {
            if let Some(pointer) = pointer {
                ui.painter().line_segment([origin, pointer], (3.0, theme::GOLD));
            }
            return;
        }
        self.drag = None;
        let Some((start, pointer)) = cards.get(&from).zip(pointer) else { return };
        let Some((&to, end)) = cards.iter().find(|&(&id, card)| id != from && card.rect.contains(pointer)) else {
            return;
        };
        if !editor.is_quest_current {
            return editor.show_error("A door can be drawn once the errors are mended.");
        }
        let leaving = DoorEnd { scene: from, near: place_for_door(start.map_rect(), origin, end.rect) };
        let coming = DoorEnd { scene: to, near: place_for_door(end.map_rect(), pointer, start.rect) };
        join_scenes(editor, [leaving, coming]);
    }
}

impl Survey {
    fn of(quest: Arc<Quest>) -> Survey {
        let outlooks = Outlooks::of(quest.tables());
        Survey { columns: Columns::of(quest.tables(), &outlooks), outlooks, pictures: BTreeMap::new(), quest }
    }

    fn trouble_with(&self, id: SceneId, editor: &EditorState) -> Option<Trouble> {
        let tables = self.quest.tables();
        let needs_no_door = id == tables.backdrop || Some(id) == tables.lone_floor;
        let mut unreached = editor.findings.unreached.iter();
        if self.columns.cut_off.contains(&id) && !needs_no_door {
            Some(Trouble::CutOff)
        } else if unreached.any(|one| one.kind == UnreachedKind::Scene && one.name == tables[id].name) {
            Some(Trouble::Unreached)
        } else {
            (editor.findings.dead_end_scene == Some(id)).then_some(Trouble::DeadEnd)
        }
    }
}

/// Where a door is wanted, as a share of its map: on the side nearest to a point or, if that is in the middle, on the
/// side that faces the other scene.
fn place_for_door(map: Rect, point: Pos2, other: Rect) -> Vec2 {
    let share = (point - map.center()) / map.size();
    let mut offset = Vec2::new(share.x, share.y).clamp(Vec2::splat(-0.5), Vec2::splat(0.5));
    if offset.abs().max_element() < MIDDLE_SHARE {
        let towards = other.center() - map.center();
        offset = if towards.x.abs() > map.width() / 2.0 {
            Vec2::X * towards.x.signum()
        } else {
            Vec2::Y * towards.y.signum()
        };
    }
    let axis = offset.abs().max_position();
    offset[axis] = offset[axis].signum() / 2.0;
    offset + 0.5
}

/// Shows the button for a new scene, and all that the prover could not reach.
fn show_side_panel(ui: &mut Ui, editor: &mut EditorState) {
    widgets::heading(ui, "The world");
    if ui.button("Add a scene").clicked() {
        ask_for_new(editor, NameKind::Scene, None);
    }
    widgets::note(
        ui,
        "A door goes on the side of each map where the drag begins or ends. ★ marks where the game begins.",
    );
    if editor.findings.unreached.is_empty() {
        return;
    }
    widgets::heading(ui, "No player can reach");
    let outlines = editor.project.outlines();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for unreached in &editor.findings.unreached {
            let word = crate::proof::word_for(unreached.kind);
            if widgets::list_row(ui, false, format!("the {word} {}", unreached.name)).clicked() {
                editor.destination = match unreached.kind {
                    UnreachedKind::Scene => Some(Destination::Scene(unreached.name.clone())),
                    _ => outlines.named(word, &unreached.name).map(|line| Destination::Line(line.address.clone())),
                };
            }
        }
    });
}
