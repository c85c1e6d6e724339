//! The HUD: what is shown over the world while it is played.
//!
//! The rules gather a `Hud` from every actor's active states. This module decides which of its parts there is room for
//! and where they go, and each child draws one of them.

mod banner;
mod cinema;
mod figures;
mod gauge;
mod hotbar;
mod icons;
mod markers;
mod omen;
mod widgets;

pub(super) use banner::draw_banner;
pub(super) use cinema::{draw_letterbox, draw_skip_hint};
pub(super) use hotbar::{draw_count, draw_key_name};
pub(super) use markers::position_on_page;

use super::canvas::Canvas;
use super::palette::{CREAM, FAINT};
use super::text_style::TextStyle;
use super::touch::room_between_thumbs;
use crate::input::CORNER_WIDTH;
use crate::session::Session;
use eframe::egui::{Align2, Pos2, Vec2, pos2, vec2};
use figures::Figures;
use hotbar::{draw_hotbar, hotbar_height, hotbar_yields_to_banners};
use markers::{draw_floating_numbers, draw_objective_arrows, draw_talk_prompt};
use omen::draw_omen;
use wickmoor_sim::{Hud, Objective, Panel, PanelKind, Stage};
use widgets::{draw_corner_widgets, draw_wide_bar};

/// The room between the HUD and the edge of the page.
const MARGIN: f32 = 18.0;
/// The room between plates that stand one under another.
const PLATE_GAP: f32 = 6.0;
const MAX_OBJECTIVE_WIDTH: f32 = 336.0;
const OBJECTIVE_PADDING: Vec2 = vec2(18.0, 11.0);
const MAX_WIDE_BAR_WIDTH: f32 = 540.0;
/// With no more room than this in the middle, wide bars go above the objective instead.
const MIN_WIDE_BAR_WIDTH: f32 = 260.0;
/// On a lower page than this, a panel would cover the top row.
const MIN_HEIGHT_FOR_ROW_OVER_PANEL: f32 = 600.0;
/// For how long a scene's title is shown, its fading in and out included.
const SCENE_TITLE_TICKS: f32 = 170.0;
const SCENE_TITLE_FADE_TICKS: f32 = 30.0;

/// Draws as much of the HUD as the open panel, if there is one, leaves room for.
pub(super) fn draw_hud(canvas: &mut Canvas, session: &Session, panel: Option<&Panel>, blend: f32) {
    let hud = session.world().hud(session.tables());
    if let Some(omen) = &hud.omen {
        draw_omen(canvas, omen, session.world());
    }
    let figures = &Figures::of(canvas, session, blend);
    draw_floating_numbers(canvas, session, figures, blend);
    draw_talk_prompt(canvas, session, &hud, figures, blend);
    if let Some(panel) = panel {
        if !hides_top_row(canvas, panel) {
            draw_top_row(canvas, &hud, figures);
        }
        return;
    }
    draw_objective_arrows(canvas, session, &hud, figures, blend);
    draw_top_row(canvas, &hud, figures);
    let has_banner = session.banner().is_some();
    let is_hotbar_hidden = canvas.is_touch() || (has_banner && hotbar_yields_to_banners(canvas));
    if !is_hotbar_hidden {
        draw_hotbar(canvas, &hud, figures);
    }
    if !has_banner {
        draw_scene_title(canvas, session.world().stage());
    }
}

/// The largest panels leave no room for the top row, and with large text or on a phone no panel does.
fn hides_top_row(canvas: &Canvas, panel: &Panel) -> bool {
    canvas.state.text_scale > 1.0
        || canvas.page.height() < MIN_HEIGHT_FOR_ROW_OVER_PANEL
        || matches!(
            panel.kind,
            PanelKind::Intro(_) | PanelKind::Book(_) | PanelKind::Ending { .. } | PanelKind::Credits { .. }
        )
}

/// Draws the widgets on the left, any wide bars in the middle, and the objectives on the right.
///
/// On a page that is upright, the bars and the objectives go under the widgets.
fn draw_top_row(canvas: &mut Canvas, hud: &Hud, figures: &Figures) {
    let mut page = canvas.page;
    if canvas.is_touch() {
        page.max.x -= canvas.units(CORNER_WIDTH);
    }
    let widgets_reach = draw_corner_widgets(canvas, hud, pos2(MARGIN, MARGIN), figures);
    let goes_under_widgets = page.width() < page.height();
    let widgets_right = if goes_under_widgets { 0.0 } else { widgets_reach.x };
    let right_width = (page.width() - widgets_right - 2.0 * MARGIN).min(MAX_OBJECTIVE_WIDTH);
    let side_width = (right_width + MARGIN).max(widgets_right) + MARGIN;
    let middle_width = (page.width() - 2.0 * side_width).min(MAX_WIDE_BAR_WIDTH);
    let mut middle_top = pos2(page.center().x, MARGIN);
    let mut right_top = pos2(page.right() - MARGIN, MARGIN);
    if goes_under_widgets {
        right_top.y = MARGIN.max(widgets_reach.y + PLATE_GAP);
    }

    for bar in hud.bars().filter(|bar| bar.is_wide) {
        if middle_width > MIN_WIDE_BAR_WIDTH {
            let plate = draw_wide_bar(canvas, bar, middle_top, Align2::CENTER_TOP, middle_width, figures);
            middle_top.y = plate.bottom() + PLATE_GAP;
        } else {
            let plate = draw_wide_bar(canvas, bar, right_top, Align2::RIGHT_TOP, right_width, figures);
            right_top.y = plate.bottom() + PLATE_GAP;
        }
    }

    let text_width = right_width - 2.0 * canvas.plate_padding(OBJECTIVE_PADDING).x;
    if let Some(objective) = &hud.objective {
        let style = TextStyle::bold(17.0, CREAM).wrapped(text_width);
        right_top.y = draw_objective(canvas, objective, right_top, style, figures) + PLATE_GAP;
    }
    if let Some(objective) = &hud.optional_objective {
        draw_objective(canvas, objective, right_top, TextStyle::plain(15.0, FAINT).wrapped(text_width), figures);
    }
}

/// Draws an objective's text on a plate, and returns how far down that reaches.
fn draw_objective(
    canvas: &mut Canvas,
    objective: &Objective,
    right_top: Pos2,
    style: TextStyle,
    figures: &Figures,
) -> f32 {
    let text = canvas.translator.message(&objective.text);
    let size = canvas.measure(&text, style) + 2.0 * canvas.plate_padding(OBJECTIVE_PADDING);
    let plate = Align2::RIGHT_TOP.anchor_size(right_top, size);
    canvas.with_opacity(figures.opacity_of(plate), |canvas| {
        canvas.plate(plate);
        canvas.text(&text, plate.center(), Align2::CENTER_CENTER, style);
    });
    plate.bottom()
}

/// Draws the scene's title for a while after arriving. A trial has its introduction instead.
fn draw_scene_title(canvas: &mut Canvas, stage: &Stage) {
    let tables = canvas.tables;
    let scene = &tables[stage.scene];
    if scene.trial.is_some() {
        return;
    }
    let age_ticks = stage.ticks_since_arrival as f32;
    let opacity = age_ticks.min(SCENE_TITLE_TICKS - age_ticks) / SCENE_TITLE_FADE_TICKS;
    let room = room_between_thumbs(canvas);
    let centre = room.center_bottom() - vec2(0.0, hotbar_height(canvas) + 44.0);
    canvas.with_opacity(opacity, |canvas| {
        canvas.outlined_text(
            canvas.translator.text(scene.title),
            centre,
            TextStyle::bold(40.0, CREAM).wrapped(room.width()),
        );
    });
}
