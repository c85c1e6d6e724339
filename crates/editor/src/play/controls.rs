//! The buttons and the timeline under the game's picture.

use super::clock::format_time;
use super::playback::{Mode, Playback};
use crate::state::EditorState;
use crate::{theme, widgets};
use eframe::egui::{Button, Label, Painter, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};
use wickmoor_sim::{ActorId, format_number};

/// The room that the buttons and the timeline need.
pub(super) const HEIGHT: f32 = 58.0;
const MAX_STATE_CHANGE_MARKS: usize = 300;

/// Shows the buttons that pause, step and replay, and the time.
pub(super) fn show_buttons(ui: &mut Ui, playback: &mut Playback, editor: &mut EditorState) {
    let is_in_past = playback.is_in_past();
    ui.horizontal(|ui| {
        let label = match playback.mode {
            Mode::Paused if is_in_past => "Take over",
            Mode::Paused => "Go on",
            Mode::Live | Mode::Replaying => "Pause",
        };
        if ui.add(Button::new(label).min_size(vec2(78.0, 0.0))).on_hover_text("F6").clicked() {
            playback.toggle_pause();
        }
        if ui.button("Step").on_hover_text("One tick (F7)").clicked() {
            playback.step_once(editor);
        }
        let replay = ui.add_enabled(is_in_past, Button::new("Same inputs").selected(playback.mode == Mode::Replaying));
        if replay.on_hover_text("Watch what you did from here meet the rules as they are now").clicked() {
            playback.mode = Mode::Replaying;
        }
        let health = format_number(playback.session.world().hero().health.into());
        let tick = playback.tick();
        let summary = format!("{}, health {health}, tick {tick}", format_time(tick));
        ui.add(Label::new(RichText::new(summary).weak()).truncate());
    });
}

/// The bar on which the timeline's ticks are set out.
struct Rail {
    rect: Rect,
    first_tick: u64,
    last_tick: u64,
}

impl Rail {
    fn tick_at(&self, x: f32) -> u64 {
        let share = ((x - self.rect.left()) / self.rect.width()).clamp(0.0, 1.0);
        self.first_tick + (share * (self.last_tick - self.first_tick) as f32).round() as u64
    }

    fn x_of(&self, tick: u64) -> f32 {
        let length_ticks = (self.last_tick - self.first_tick).max(1);
        self.rect.left() + self.rect.width() * tick.saturating_sub(self.first_tick) as f32 / length_ticks as f32
    }
}

/// Shows the timeline, with marks for edits, a story's steps and the watched actor's changes of state. A drag seeks.
pub(super) fn show_timeline(ui: &mut Ui, playback: &mut Playback, watched: Option<ActorId>) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::click_and_drag());
    widgets::name_area(&response, "Timeline");
    let response = response.on_hover_text("Drag back, change something, and try the same moment again");
    let rail = Rail {
        rect: rect.shrink2(vec2(8.0, 7.0)),
        first_tick: playback.timeline.first_tick(),
        last_tick: playback.timeline.last_tick(),
    };
    if let Some(pointer) = response.interact_pointer_pos() {
        let tick = rail.tick_at(pointer.x);
        if tick != playback.tick() || playback.mode != Mode::Paused {
            playback.seek(tick);
            ui.ctx().request_repaint();
        }
    }
    let painter = ui.painter();
    let present_x = rail.x_of(playback.tick());
    painter.rect_filled(rail.rect, 4.0, theme::WELL);
    painter.rect_filled(rail.rect.with_max_x(present_x), 4.0, theme::BRASS);
    if let Some(actor) = watched {
        let on_rail = rail.first_tick..=rail.last_tick;
        let state_changes = playback.log.state_change_ticks(actor).filter(|tick| on_rail.contains(tick));
        for tick in state_changes.take(MAX_STATE_CHANGE_MARKS) {
            painter.vline(rail.x_of(tick), rail.rect.y_range(), (1.0, theme::CREAM.gamma_multiply(0.6)));
        }
    }
    for step in playback.story.iter().flat_map(|story| &story.steps) {
        painter.vline(rail.x_of(step.tick), rail.rect.y_range().expand(2.0), (1.0, theme::GOLD));
    }
    for tick in playback.timeline.edit_ticks() {
        draw_edit_mark(painter, pos2(rail.x_of(tick), rect.top()));
    }
    painter.circle(pos2(present_x, rail.rect.center().y), 7.0, theme::GOLD, (2.0, theme::INK));
}

/// Draws a small triangle that points down from `top`.
fn draw_edit_mark(painter: &Painter, top: Pos2) {
    let corners = vec![top - vec2(4.0, 0.0), top + vec2(4.0, 0.0), top + vec2(0.0, 7.0)];
    painter.add(Shape::convex_polygon(corners, theme::SKY, Stroke::NONE));
}
