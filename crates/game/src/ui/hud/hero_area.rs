//! Where the hero is on the page, so that the HUD does not hide it.

use super::markers::position_on_page;
use crate::session::Session;
use crate::ui::canvas::Canvas;
use eframe::egui::{Rect, lerp};

/// The hero is taken to reach this many tiles to each side of its feet, and this far below them.
const HALF_WIDTH_IN_TILES: f32 = 0.45;
const DEPTH_IN_TILES: f32 = 0.1;
/// The opacity of a part of the HUD that the hero is under.
const FADED_OPACITY: f32 = 0.3;
/// A part of the HUD fades as the hero crosses this last stretch of the page before it.
const FADE_DISTANCE: f32 = 30.0;

/// What the hero covers of the page.
#[derive(Clone, Copy)]
pub(super) struct HeroArea(pub Rect);

impl HeroArea {
    pub(super) fn of(canvas: &Canvas, session: &Session, blend: f32) -> HeroArea {
        let hero = session.world().hero();
        let head = session.view().point_above_head(hero.id, blend).unwrap_or(hero.position());
        let left_top = head - glam::Vec2::X * HALF_WIDTH_IN_TILES;
        let right_bottom = glam::vec2(head.x + HALF_WIDTH_IN_TILES, hero.position().y + DEPTH_IN_TILES);
        let on_page = |position| position_on_page(canvas, session, blend, position);
        HeroArea(Rect::from_two_pos(on_page(left_top), on_page(right_bottom)))
    }

    /// The opacity for a part of the HUD that lies in an area.
    pub(super) fn opacity_of(self, area: Rect) -> f32 {
        let gap = area.expand2(self.0.size() / 2.0).distance_to_pos(self.0.center());
        lerp(FADED_OPACITY..=1.0, (gap / FADE_DISTANCE).min(1.0))
    }
}
