//! What is drawn over the map: the grid, numbers, collision, selections, markers and doors.

use super::camera::Camera;
use super::cells::CellRect;
use super::open_scene::OpenScene;
use super::outlines::draw_outline;
use super::things::MapThing;
use super::wall_marks::draw_mark;
use crate::theme;
use crate::thumbnails::placeholder_colour;
use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{Scene, Solid, Tables};
use wickmoor_tilemap::{EMPTY, unflipped};

// With fewer points to a tile than these, each would only be noise.
const MIN_ZOOM_FOR_GRID: f32 = 4.0;
const MIN_ZOOM_FOR_MARKS: f32 = 8.0;
const MIN_ZOOM_FOR_TEXT: f32 = 17.0;

/// The most solid shapes that are drawn at once.
const MAX_SHAPES: usize = 20_000;
/// How far beyond a thing its name may reach.
const NAME_ROOM_IN_POINTS: f32 = 300.0;

/// The toolbar's checkboxes.
#[derive(Default)]
pub(super) struct ViewOptions {
    pub grid: bool,
    pub numbers: bool,
    pub collision: bool,
    pub light: bool,
}

/// How much a thing's outline stands out.
#[derive(Clone, Copy)]
pub(super) struct Emphasis {
    pub is_selected: bool,
    /// Whether tiles are being painted, so that things should keep out of the way.
    pub is_subdued: bool,
}

/// All that is needed to draw over one frame of the map.
pub(super) struct Overlay<'a> {
    pub painter: &'a Painter,
    pub camera: &'a Camera,
    pub options: &'a ViewOptions,
    pub tables: &'a Tables,
    pub compiled: &'a Scene,
    pub scene: &'a OpenScene,
}

impl Overlay<'_> {
    fn cells_to_window(&self, cells: CellRect) -> Rect {
        self.camera.area_to_window(cells.min.as_vec2(), cells.size().as_vec2())
    }

    /// Darkens what is off the map, and draws the marks on each tile, the grid, the rooms and the edges.
    pub(super) fn draw_over_tiles(&self) {
        self.darken_surroundings();
        let visible = self.camera.visible_area();
        let visible = CellRect::between(visible.min.floor().as_ivec2(), visible.max.floor().as_ivec2());
        let visible = visible.clipped_to(self.scene.maps.size());
        if self.camera.points_per_tile >= MIN_ZOOM_FOR_MARKS {
            for cell in visible.cells() {
                self.mark_cell(cell);
            }
        }
        if self.options.grid && self.camera.points_per_tile >= MIN_ZOOM_FOR_GRID {
            self.draw_grid(visible);
        }
        self.draw_rooms();
        self.draw_edges();
    }

    /// Draws the walls that are not whole cells. A low one is left hollow, to tell it by more than its colour.
    pub(super) fn draw_solid_shapes(&self) {
        let in_sight = self.camera.visible_area();
        let shapes = self.compiled.shapes.iter().filter(|shape| {
            let bounds = shape.outline.bounds();
            bounds.min.cmple(in_sight.max).all() && bounds.max.cmpge(in_sight.min).all()
        });
        for shape in shapes.take(MAX_SHAPES) {
            let is_wall = shape.solid == Solid::Wall;
            let colour = if is_wall { theme::DANGER } else { theme::GOLD };
            let is_filled = is_wall && self.camera.points_per_tile >= MIN_ZOOM_FOR_MARKS;
            let fill = if is_filled { colour.gamma_multiply(0.35) } else { Color32::TRANSPARENT };
            draw_outline(self.painter, self.camera, &shape.outline, fill, Stroke::new(1.5, colour));
        }
    }

    /// Outlines each room that is in sight.
    fn draw_rooms(&self) {
        let rooms = self.compiled.rooms.areas().map(|area| self.camera.area_to_window(area.min, area.size()));
        for room in rooms.filter(|room| room.intersects(self.painter.clip_rect())).take(MAX_SHAPES) {
            self.painter.rect_stroke(room, 0.0, (1.5, Color32::from_white_alpha(110)), StrokeKind::Middle);
        }
    }

    /// Marks each stretch of the map's border beyond which another scene lies.
    fn draw_edges(&self) {
        for edge in &self.compiled.edges {
            let ends = [edge.stretch.min, edge.stretch.max].map(|end| self.camera.map_to_window(end));
            self.painter.line_segment(ends, (3.0, theme::LIVE));
            let anchor = match edge.outward.to_array() {
                [1, _] => Align2::RIGHT_CENTER,
                [-1, _] => Align2::LEFT_CENTER,
                [_, 1] => Align2::CENTER_BOTTOM,
                _ => Align2::CENTER_TOP,
            };
            self.draw_tag(ends[0].lerp(ends[1], 0.5), anchor, &format!("→ {}", self.tables[edge.to].name), theme::LIVE);
        }
    }

    fn darken_surroundings(&self) {
        let map = self.camera.area_to_window(Vec2::ZERO, self.scene.maps.size().as_vec2());
        let canvas = self.painter.clip_rect();
        let level_with_map = canvas.with_min_y(map.top()).with_max_y(map.bottom());
        for outside in [
            canvas.with_max_y(map.top()),
            canvas.with_min_y(map.bottom()),
            level_with_map.with_max_x(map.left()),
            level_with_map.with_min_x(map.right()),
        ] {
            self.painter.rect_filled(outside, 0.0, theme::DEEP.gamma_multiply(0.93));
        }
        self.painter.rect_stroke(map, 0.0, (1.0, theme::LINE), StrokeKind::Outside);
    }

    fn draw_grid(&self, cells: CellRect) {
        let area = self.cells_to_window(cells);
        let stroke = Stroke::new(1.0, Color32::from_black_alpha(80));
        for index in 0..cells.size().max_element() {
            let offset = index as f32 * self.camera.points_per_tile;
            self.painter.vline((area.left() + offset).min(area.right()), area.y_range(), stroke);
            self.painter.hline(area.x_range(), (area.top() + offset).min(area.bottom()), stroke);
        }
    }

    /// Shows whether a cell is empty, unknown to the tileset or solid, and its number.
    fn mark_cell(&self, cell: IVec2) {
        let rect = self.camera.area_to_window(cell.as_vec2(), Vec2::ONE);
        let tileset = &self.tables[self.compiled.tileset];
        let top_tile = self.scene.visible_layers().filter_map(|layer| layer.get(cell)).rfind(|&tile| tile != EMPTY);
        let unknown_tile = top_tile.filter(|&tile| tileset.tile(tile).is_none());
        if let Some(tile) = unknown_tile {
            self.painter.rect_filled(rect, 0.0, placeholder_colour(tile));
        } else if top_tile.is_none() && !tileset.is_maps_own {
            self.painter.rect_filled(rect, 0.0, theme::DEEP.gamma_multiply(0.6));
        }
        if self.options.collision {
            draw_mark(self.painter, rect.shrink(1.0), self.compiled.solid(self.tables, &self.scene.maps.layers, cell));
        }
        let painted_tile = self.scene.maps.layers.get(self.scene.layer).and_then(|layer| layer.get(cell));
        let numbered_tile = match painted_tile {
            Some(tile) if self.options.numbers && tile != EMPTY => Some(tile),
            _ => unknown_tile,
        };
        if self.camera.points_per_tile >= MIN_ZOOM_FOR_TEXT
            && let Some(tile) = numbered_tile
        {
            let number = if tileset.is_maps_own { unflipped(tile) } else { tile };
            self.draw_tag(rect.center(), Align2::CENTER_CENTER, &number.to_string(), theme::CREAM);
        }
    }

    /// Marks the cells or the circle that a thing makes solid.
    pub(super) fn draw_solid_part(&self, thing: &MapThing) {
        if let Some(size) = thing.block {
            let area = wickmoor_sim::area_blocked(thing.feet(), size);
            draw_mark(self.painter, self.camera.area_to_window(area.min, area.size()).shrink(1.0), Solid::Wall);
        } else if let Some(radius) = thing.solid_radius {
            let centre = self.camera.map_to_window(thing.feet());
            let fill = theme::DANGER.gamma_multiply(0.35);
            self.painter.circle(centre, radius * self.camera.points_per_tile, fill, (1.5, theme::DANGER));
        }
    }

    /// Draws a line from a thing to another that it works. `label` says how.
    pub(super) fn draw_wire(&self, from: Vec2, to: Vec2, label: &str) {
        let ends = [from, to].map(|end| self.camera.map_to_window(end));
        self.painter.line_segment(ends, (4.0, theme::INK.gamma_multiply(0.6)));
        self.painter.extend(Shape::dashed_line(&ends, (2.0, theme::GOLD), 7.0, 4.0));
        self.painter.circle(ends[1], 4.5, theme::GOLD, (1.5, theme::INK));
        if !label.is_empty() {
            self.draw_tag(ends[0].lerp(ends[1], 0.5), Align2::CENTER_CENTER, label, theme::GOLD);
        }
    }

    /// Outlines an area, or marks a point.
    pub(super) fn draw_thing(&self, thing: &MapThing, emphasis: Emphasis) {
        let area = self.camera.area_to_window(thing.position, thing.size);
        if !area.expand(NAME_ROOM_IN_POINTS).intersects(self.painter.clip_rect()) {
            return;
        }
        let colour = if emphasis.is_selected {
            theme::GOLD
        } else if thing.leads_to.is_some() {
            theme::LIVE
        } else {
            theme::SKY
        };
        let point = self.camera.map_to_window(thing.feet());
        if thing.is_area() {
            let rect = self.camera.area_to_window(thing.position, thing.size);
            let fill = colour.gamma_multiply(if emphasis.is_subdued { 0.06 } else { 0.16 });
            match &thing.outline {
                Some(outline) => draw_outline(self.painter, self.camera, outline, fill, Stroke::new(1.5, colour)),
                None => {
                    self.painter.rect(rect, 0.0, fill, (1.5, colour), StrokeKind::Inside);
                }
            }
            if emphasis.is_selected && thing.can_resize() {
                self.painter.rect_filled(Rect::from_center_size(rect.max, vec2(9.0, 9.0)), 1.0, theme::GOLD);
            }
        } else if thing.look.is_none() {
            let diamond =
                [vec2(0.0, -7.0), vec2(7.0, 0.0), vec2(0.0, 7.0), vec2(-7.0, 0.0)].map(|corner| point + corner);
            self.painter.add(Shape::convex_polygon(diamond.into(), colour, (1.5, theme::INK)));
        } else if !emphasis.is_subdued {
            let width = if emphasis.is_selected { 2.5 } else { 1.0 };
            let radius = vec2(0.45, 0.22) * self.camera.points_per_tile;
            self.painter.add(Shape::ellipse_stroke(point, radius, (width, colour)));
        }
        let needs_name = thing.look.is_none() && self.camera.points_per_tile >= MIN_ZOOM_FOR_TEXT;
        if (emphasis.is_selected || needs_name) && !thing.name.is_empty() {
            self.draw_name(thing, point, colour);
        }
    }

    fn draw_name(&self, thing: &MapThing, point: Pos2, colour: Color32) {
        let text = match &thing.leads_to {
            Some(scene) => format!("{} → {scene}", thing.name),
            None => thing.name.clone(),
        };
        if thing.is_area() {
            self.draw_tag(point, Align2::LEFT_TOP, &text, colour);
        } else {
            self.draw_tag(point + vec2(0.0, 9.0), Align2::CENTER_TOP, &text, colour);
        }
    }

    pub(super) fn draw_selection(&self, cells: CellRect) {
        let rect = self.cells_to_window(cells);
        self.painter.rect_filled(rect, 0.0, theme::SKY.gamma_multiply(0.15));
        self.draw_frame(rect, theme::SKY);
    }

    /// Frames the cells that are being dragged over, and gives their size.
    pub(super) fn draw_dragged_cells(&self, cells: CellRect) {
        let rect = self.cells_to_window(cells);
        self.draw_frame(rect, theme::SKY);
        let size = cells.size();
        self.draw_tag(rect.right_bottom(), Align2::LEFT_TOP, &format!("{} × {}", size.x, size.y), theme::CREAM);
    }

    /// Frames an area that is being dragged out between two positions, in tiles.
    pub(super) fn draw_dragged_area(&self, from: Vec2, to: Vec2) {
        self.draw_frame(self.camera.area_to_window(from, to - from), theme::SKY);
    }

    /// Frames the cells under the pointer.
    pub(super) fn draw_cursor(&self, cells: CellRect) {
        self.draw_frame(self.cells_to_window(cells), theme::CREAM);
    }

    /// Draws a ring that closes on a cell as `progress` goes from 0 to 1.
    pub(super) fn draw_flash(&self, cell: IVec2, progress: f32) {
        let radius = self.camera.points_per_tile * (0.8 + 3.0 * (1.0 - progress).powi(3));
        self.painter.circle_stroke(self.camera.map_to_window(cell.as_vec2() + 0.5), radius, (4.0, theme::DANGER));
    }

    /// Draws a line that shows on any background.
    fn draw_frame(&self, rect: Rect, colour: Color32) {
        self.painter.rect_stroke(rect, 0.0, (3.5, theme::INK), StrokeKind::Middle);
        self.painter.rect_stroke(rect, 0.0, (1.5, colour), StrokeKind::Middle);
    }

    /// Draws text on a dark plate.
    fn draw_tag(&self, point: Pos2, anchor: Align2, text: &str, colour: Color32) {
        let galley = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(11.0), colour);
        let rect = anchor.anchor_size(point, galley.size() + vec2(6.0, 1.0));
        self.painter.rect_filled(rect, 3.0, theme::INK.gamma_multiply(0.85));
        self.painter.galley(rect.min + vec2(3.0, 0.5), galley, colour);
    }
}
