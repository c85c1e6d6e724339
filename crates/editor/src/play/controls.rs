//! The game's picture, and the buttons and the timeline under it.

use super::{Mode, Play};
use crate::desk::Desk;
use crate::theme::*;
use eframe::egui::{self, Align2, Button, FontId, Rect, Sense, Shape, Ui, pos2, vec2};
use glam::Vec2;
use wickmoor_game::Pane;
use wickmoor_quest::tables::TICKS;

/// The buttons and the timeline.
const HEIGHT: f32 = 58.0;
/// How near to an actor's middle a click picks it, in tiles, beyond its size.
const REACH: f32 = 0.8;

pub(super) fn clock(tick: u64) -> String {
    let seconds = tick as f32 / TICKS as f32;
    format!("{}:{:04.1}", (seconds / 60.0) as u32, seconds % 60.0)
}

impl Play {
    /// Fills the room that there is.
    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, pane: &mut Pane) {
        let room = ui.available_size() - vec2(0.0, HEIGHT + ui.spacing().item_spacing.y);
        let height = room.y.min(room.x * 9.0 / 16.0).max(1.0);
        let (outer, response) = ui.allocate_exact_size(vec2(room.x.max(1.0), height), Sense::click());
        self.rect = Rect::from_center_size(outer.center(), vec2(height * 16.0 / 9.0, height));
        let blend = if self.mode == Mode::Paused { 1.0 } else { self.owed.min(1.0) as f32 };
        pane.show(ui, self.rect, &mut self.session, blend);
        if let Some(at) = named(response, "The game")
            .interact_pointer_pos()
            .filter(|_| ui.input(|input| input.pointer.primary_pressed()))
        {
            self.pick(at, pane);
        }
        self.mark(ui, pane);
        self.buttons(ui, desk);
        self.timeline(ui);
    }

    fn pick(&mut self, at: egui::Pos2, pane: &Pane) {
        let (stage, q) = (self.session.world().stage(), self.session.quest().tables());
        let tile = pane.in_window(&self.session, Vec2::X).x - pane.in_window(&self.session, Vec2::ZERO).x;
        // In play, a click near the hero is only aim.
        let drawn = stage
            .actors
            .iter()
            .filter(|it| q[it.kind].look().is_some() && (self.mode != Mode::Live || it.id != stage.hero().id));
        let gap = |it: &wickmoor_sim::state::Actor| {
            pane.in_window(&self.session, it.at - Vec2::Y * 0.6).distance(at) / tile - q[it.kind].size
        };
        let lively = drawn
            .filter(|it| gap(it) < REACH)
            .min_by_key(|it| (q[it.kind].transitions.is_empty(), (gap(it) * 100.0) as i32));
        if let Some(actor) = lively.filter(|it| Some(it.id) != self.actor || self.mode != Mode::Live) {
            (self.actor, self.picked) = (Some(actor.id), true);
        }
    }

    fn mark(&self, ui: &Ui, pane: &Pane) {
        let (painter, q) = (ui.painter_at(self.rect), self.session.quest().tables());
        if let Some(actor) =
            self.actor.and_then(|id| self.session.world().stage().actor(id)).filter(|it| q[it.kind].look().is_some())
        {
            let feet = pane.in_window(&self.session, actor.at);
            let half =
                pane.in_window(&self.session, actor.at + Vec2::new(1.0, 0.45) * (q[actor.kind].size + 0.25)) - feet;
            painter.add(Shape::ellipse_stroke(feet, half, (2.0, LIVE)));
        }
        let word = match self.mode {
            Mode::Live => return,
            Mode::Paused => "Paused",
            Mode::Watching => "The same inputs",
        };
        let galley = painter.layout_no_wrap(word.into(), FontId::proportional(13.0), INK);
        let plate = Align2::LEFT_BOTTOM.anchor_size(self.rect.left_bottom() + vec2(12.0, -10.0), galley.size());
        painter.rect_filled(plate.expand2(vec2(7.0, 3.0)), 5.0, GOLD);
        painter.galley(plate.min, galley, INK);
    }

    fn buttons(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let is_past = self.tick() < self.timeline.span().1;
        ui.horizontal(|ui| {
            let label = match self.mode {
                Mode::Paused if is_past => "Take over",
                Mode::Paused => "Go on",
                _ => "Pause",
            };
            if ui.add(Button::new(label).min_size(vec2(78.0, 0.0))).on_hover_text("F6").clicked() {
                self.toggle();
            }
            if ui.button("Step").on_hover_text("One tick (F7)").clicked() {
                self.step_once(desk);
            }
            let watch = ui.add_enabled(is_past, Button::new("Same inputs").selected(self.mode == Mode::Watching));
            if watch.on_hover_text("Watch what you did from here meet the rules as they are now").clicked() {
                self.mode = Mode::Watching;
            }
            let hero = self.session.world().stage().hero().health.into();
            let about =
                format!("{}, health {}, tick {}", clock(self.tick()), wickmoor_sim::state::figure(hero), self.tick());
            ui.add(egui::Label::new(egui::RichText::new(about).weak()).truncate());
        });
    }

    fn timeline(&mut self, ui: &mut Ui) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::click_and_drag());
        let (rail, (first, last)) = (rect.shrink2(vec2(8.0, 7.0)), self.timeline.span());
        let response =
            named(response, "Timeline").on_hover_text("Drag back, change something, and try the same moment again");
        if let Some(at) = response.interact_pointer_pos() {
            let tick =
                first + (((at.x - rail.left()) / rail.width()).clamp(0.0, 1.0) * (last - first) as f32).round() as u64;
            if tick != self.tick() || self.mode != Mode::Paused {
                self.seek(tick);
                ui.ctx().request_repaint();
            }
        }
        let x =
            |tick: u64| rail.left() + rail.width() * tick.saturating_sub(first) as f32 / (last - first).max(1) as f32;
        let painter = ui.painter();
        painter.rect_filled(rail, 4.0, WELL);
        painter.rect_filled(rail.with_max_x(x(self.tick())), 4.0, BRASS);
        for tick in self.log.ticks_of(self.actor).filter(|&tick| (first..=last).contains(&tick)).take(300) {
            painter.vline(x(tick), rail.y_range(), (1.0, CREAM.gamma_multiply(0.6)));
        }
        self.timeline.edits().for_each(|tick| drop_mark(painter, pos2(x(tick), rect.top())));
        painter.circle(pos2(x(self.tick()), rail.center().y), 7.0, GOLD, (2.0, INK));
    }
}

/// Where the rules changed.
fn drop_mark(painter: &egui::Painter, top: egui::Pos2) {
    let corners = vec![top - vec2(4.0, 0.0), top + vec2(4.0, 0.0), top + vec2(0.0, 7.0)];
    painter.add(Shape::convex_polygon(corners, SKY, egui::Stroke::NONE));
}
