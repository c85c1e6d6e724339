//! What is drawn over the map: the grid, numbers, collision, selections, markers and doors.

use super::MapEditor;
use super::things::{Grip, Thing};
use super::tools::Cells;
use crate::pictures::swatch;
use crate::theme::*;
use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{Scene, Solid, Tables};
use wickmoor_tilemap::EMPTY;
use wickmoor_tilemap::tiled::unflipped;

/// Points a tile, below which marks on each tile, and then writing, would only be noise.
const MARKS: f32 = 8.0;
const WRITING: f32 = 17.0;
const FLASH_SECONDS: f64 = 1.5;

#[derive(Default)]
pub(super) struct Overlays {
    pub grid: bool,
    pub numbers: bool,
    pub collision: bool,
    pub light: bool,
}

fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: &str, colour: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(11.0), colour);
    let rect = anchor.anchor_size(at, galley.size() + vec2(6.0, 1.0));
    painter.rect_filled(rect, 3.0, INK.gamma_multiply(0.85));
    painter.galley(rect.min + vec2(3.0, 0.5), galley, colour);
}

fn frame(painter: &Painter, rect: Rect, colour: Color32) {
    painter.rect_stroke(rect, 0.0, (3.5, INK), StrokeKind::Middle);
    painter.rect_stroke(rect, 0.0, (1.5, colour), StrokeKind::Middle);
}

impl MapEditor {
    fn rect(&self, cells: Cells) -> Rect {
        self.camera.area(cells.low.as_vec2(), cells.size().as_vec2())
    }

    pub(super) fn overlay(&mut self, painter: &Painter, q: &Tables, scene: &Scene, things: &[Thing]) {
        let (seen, map, all) =
            (self.camera.seen(), self.camera.area(Vec2::ZERO, self.plan.size().as_vec2()), painter.clip_rect());
        let beside = all.with_min_y(map.top()).with_max_y(map.bottom());
        for outside in [
            all.with_max_y(map.top()),
            all.with_min_y(map.bottom()),
            beside.with_max_x(map.left()),
            beside.with_min_x(map.right()),
        ] {
            painter.rect_filled(outside, 0.0, DEEP.gamma_multiply(0.93));
        }
        painter.rect_stroke(map, 0.0, (1.0, LINE), StrokeKind::Outside);
        let cells = Cells::between(seen.min.floor().as_ivec2(), seen.max.floor().as_ivec2()).within(self.plan.size());
        if self.camera.zoom >= MARKS {
            cells.iter().for_each(|cell| self.mark(painter, q, scene, cell));
        }
        if self.overlays.grid && self.camera.zoom >= MARKS / 2.0 {
            let (area, line) = (self.rect(cells), Stroke::new(1.0, Color32::from_black_alpha(80)));
            for at in (0..cells.size().max_element()).map(|n| area.min + vec2(1.0, 1.0) * n as f32 * self.camera.zoom) {
                painter.extend([
                    Shape::vline(at.x.min(area.right()), area.y_range(), line),
                    Shape::hline(area.x_range(), at.y.min(area.bottom()), line),
                ]);
            }
        }
        things.iter().for_each(|thing| self.outline(painter, thing));
        if let Some(area) = self.selection {
            painter.rect_filled(self.rect(area), 0.0, SKY.gamma_multiply(0.15));
            frame(painter, self.rect(area), SKY);
        }
        match (&self.stroke, &self.grip) {
            (Some(stroke), _) if stroke.tool.frames() => {
                let area = Cells::between(stroke.from, stroke.to);
                frame(painter, self.rect(area), SKY);
                tag(
                    painter,
                    self.rect(area).right_bottom(),
                    Align2::LEFT_TOP,
                    &format!("{} × {}", area.size().x, area.size().y),
                    CREAM,
                );
            }
            (_, Some(Grip { from, to, thing: None, .. })) => frame(painter, self.camera.area(*from, *to - *from), SKY),
            _ => self
                .footprint()
                .filter(|_| self.tool.is_for_tiles())
                .into_iter()
                .for_each(|area| frame(painter, self.rect(area), CREAM)),
        }
        let now = painter.ctx().input(|input| input.time);
        if let Some((cell, since)) = &mut self.flash {
            let (spent, at) = (
                ((now - *since.get_or_insert(now)) / FLASH_SECONDS) as f32,
                self.camera.in_window(cell.as_vec2() + 0.5),
            );
            painter.circle_stroke(at, self.camera.zoom * (0.8 + 3.0 * (1.0 - spent).powi(3)), (4.0, DANGER));
            self.flash.take_if(|_| spent >= 1.0);
            painter.ctx().request_repaint();
        }
    }

    fn mark(&self, painter: &Painter, q: &Tables, scene: &Scene, cell: IVec2) {
        let (rect, tileset) = (self.camera.area(cell.as_vec2(), Vec2::ONE), &q[scene.tileset]);
        let shown = self.plan.layers.iter().enumerate().filter(|(n, _)| !self.hidden.contains(n));
        let top = shown.filter_map(|(_, layer)| layer.get(cell)).rfind(|&tile| tile != EMPTY);
        let unknown = top.filter(|&tile| tileset.tile(tile).is_none());
        if let Some(fill) = unknown.map(swatch).or(top.is_none().then_some(DEEP.gamma_multiply(0.6))) {
            painter.rect_filled(rect, 0.0, fill);
        }
        // Walls are crossed and low things are not, so that it is not told by colour alone.
        let solid = if self.overlays.collision { scene.solid(q, &self.plan.layers, cell) } else { Solid::No };
        if solid != Solid::No {
            let (rect, ink) = (rect.shrink(1.0), if solid == Solid::Wall { DANGER } else { GOLD });
            painter.rect_filled(rect, 2.0, ink.gamma_multiply(0.35));
            painter.line_segment(
                if solid == Solid::Wall {
                    [rect.left_bottom(), rect.right_top()]
                } else {
                    [rect.left_center(), rect.right_center()]
                },
                (1.0, ink),
            );
        }
        let own = self
            .plan
            .layers
            .get(self.layer)
            .and_then(|layer| layer.get(cell))
            .filter(|&tile| self.overlays.numbers && tile != EMPTY);
        if let Some(number) = own.or(unknown).filter(|_| self.camera.zoom >= WRITING) {
            let number = if tileset.cell.is_some() { unflipped(number) } else { number };
            tag(painter, rect.center(), Align2::CENTER_CENTER, &number.to_string(), CREAM);
        }
    }

    fn outline(&self, painter: &Painter, thing: &Thing) {
        let (is_chosen, busy) = (self.chosen.as_ref() == Some(&thing.origin), self.tool.is_for_tiles());
        let colour = match &thing.leads_to {
            _ if is_chosen => GOLD,
            Some(_) => LIVE,
            None => SKY,
        };
        let (rect, at) = (self.camera.area(thing.at, thing.size), self.camera.in_window(thing.at));
        if thing.size != Vec2::ZERO {
            painter.rect(
                rect,
                0.0,
                colour.gamma_multiply(if busy { 0.06 } else { 0.16 }),
                (1.5, colour),
                StrokeKind::Inside,
            );
            painter.extend(
                (is_chosen && thing.can_resize())
                    .then(|| Shape::rect_filled(Rect::from_center_size(rect.max, vec2(9.0, 9.0)), 1.0, GOLD)),
            );
        } else if thing.look.is_none() {
            let corners = [vec2(0.0, -7.0), vec2(7.0, 0.0), vec2(0.0, 7.0), vec2(-7.0, 0.0)].map(|corner| at + corner);
            painter.add(Shape::convex_polygon(corners.into(), colour, (1.5, INK)));
        } else if !busy {
            painter.add(Shape::ellipse_stroke(
                at,
                vec2(0.45, 0.22) * self.camera.zoom,
                (if is_chosen { 2.5 } else { 1.0 }, colour),
            ));
        }
        if (is_chosen || thing.look.is_none() && self.camera.zoom >= WRITING) && !thing.name.is_empty() {
            let name = thing.leads_to.as_ref().map_or(thing.name.clone(), |to| format!("{} → {to}", thing.name));
            let (at, anchor) = if thing.size == Vec2::ZERO {
                (at + vec2(0.0, 9.0), Align2::CENTER_TOP)
            } else {
                (at, Align2::LEFT_TOP)
            };
            tag(painter, at, anchor, &name, colour);
        }
    }
}
