//! Where the hero and the other characters are on the page, so that the HUD does not hide them.

use super::markers::position_on_page;
use crate::session::Session;
use crate::ui::canvas::Canvas;
use eframe::egui::{Pos2, Rect, lerp};
use wickmoor_sim::Actor;

/// A figure is taken to reach at least this many tiles to each side of its feet, and this far below them.
const MIN_HALF_WIDTH_IN_TILES: f32 = 0.45;
const DEPTH_IN_TILES: f32 = 0.1;
/// The opacity of a part of the HUD that the hero is under.
const OPACITY_OVER_HERO: f32 = 0.3;
/// Over anyone else it fades less, since in a crowd it would never be free.
const OPACITY_OVER_OTHERS: f32 = 0.5;
/// A part of the HUD fades as a figure crosses this last stretch of the page before it.
const FADE_DISTANCE: f32 = 30.0;

/// What the characters cover of the page.
pub(super) struct Figures {
    pub hero: Rect,
    others: Vec<Figure>,
}

struct Figure {
    area: Rect,
    is_enemy: bool,
}

impl Figures {
    pub(super) fn of(canvas: &Canvas, session: &Session, blend: f32) -> Figures {
        let area_of = |actor: &Actor, head: glam::Vec2| {
            let half_width = actor.radius().max(MIN_HALF_WIDTH_IN_TILES);
            let left_top = head - glam::Vec2::X * half_width;
            let right_bottom = glam::vec2(head.x + half_width, actor.position().y + DEPTH_IN_TILES);
            let on_page = |position| position_on_page(canvas, session, blend, position);
            Rect::from_two_pos(on_page(left_top), on_page(right_bottom))
        };
        let view = session.view();
        let hero = session.world().hero();
        let mut others = Vec::new();
        for actor in session.world().characters(session.tables()).filter(|actor| view.is_showing(actor.id)) {
            if let Some(head) = view.point_above_head(actor.id, blend) {
                others.push(Figure { area: area_of(actor, head), is_enemy: actor.is_enemy_of(hero.side) });
            }
        }
        others.retain(|figure| figure.area.intersects(canvas.page));
        Figures { hero: area_of(hero, view.point_above_head(hero.id, blend).unwrap_or(hero.position())), others }
    }

    /// Only the hero and its enemies, for text that must stay easy to read.
    pub(super) fn without_bystanders(mut self) -> Figures {
        self.others.retain(|figure| figure.is_enemy);
        self
    }

    /// The top of whoever stands at a point, or else the point's own level.
    pub(super) fn top_at(&self, point: Pos2) -> f32 {
        let standing_there = self.others.iter().filter(|figure| figure.area.contains(point));
        standing_there.fold(point.y, |top, figure| top.min(figure.area.top()))
    }

    /// The opacity for a part of the HUD that lies in an area.
    pub(super) fn opacity_of(&self, area: Rect) -> f32 {
        let clearance = |figure: Rect| {
            let gap = area.expand2(figure.size() / 2.0).distance_to_pos(figure.center());
            (gap / FADE_DISTANCE).min(1.0)
        };
        let mut opacity = lerp(OPACITY_OVER_HERO..=1.0, clearance(self.hero));
        for other in &self.others {
            // It waits until they are under it, or it would flicker with every passer-by.
            opacity = opacity.min(lerp(OPACITY_OVER_OTHERS..=1.0, clearance(other.area.shrink(FADE_DISTANCE / 2.0))));
        }
        opacity
    }
}
