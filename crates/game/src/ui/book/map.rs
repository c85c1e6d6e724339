//! The book's Map page: what has been seen of the scene, with its doors, its pins and the hero.

use super::draw_empty_note;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::to_egui;
use crate::ui::palette::{BRASS, CREAM, DANGER, GOLD, INK, SURROUND};
use crate::ui::pictures::PictureBox;
use crate::ui::text_style::TextStyle;
use eframe::egui::{Align2, Color32, Mesh, Pos2, Rect, Role, Shape, Stroke, Vec2, vec2};
use wickmoor_quest::tables::{self, Layout};
use wickmoor_sim::{MapCell, SeenMap, World};
use wickmoor_translation::Phrase;

const FLOOR: Color32 = Color32::from_rgb(222, 203, 164);
const OBSTACLE: Color32 = Color32::from_rgb(164, 139, 116);
const WALL: Color32 = Color32::from_rgb(92, 76, 118);
const WAY_OUT: Color32 = Color32::from_rgb(44, 150, 170);
/// However little has been seen, a cell is drawn no larger than this.
const MAX_CELL_SIDE: f32 = 22.0;
/// The room between the edge of the sheet and the map.
const SHEET_PADDING: f32 = 14.0;
const SHEET_RADIUS: f32 = 10.0;
const TITLE_STYLE: TextStyle = TextStyle::bold(20.0, GOLD);
const TITLE_GAP: f32 = 6.0;
/// The width of the line round the hero's room.
const ROOM_LINE_WIDTH: f32 = 2.0;
/// A pin is this many cells across, within these limits.
const PIN_CELLS: f32 = 1.7;
const MIN_PIN_SIDE: f32 = 16.0;
const MAX_PIN_SIDE: f32 = 32.0;
/// The least side of a door's mark.
const MIN_DOOR_SIDE: f32 = 7.0;
/// The radius of the hero's disc as a share of a pin's side, when it is bare and when it has a pin on it.
const BARE_DISC_SHARE: f32 = 0.35;
const PINNED_DISC_SHARE: f32 = 0.7;
const DISC_RIM_WIDTH: f32 = 2.5;

/// Where the cells of a map lie on the page.
#[derive(Clone, Copy)]
struct MapLayout {
    /// Where the scene's own top left corner would be.
    origin: Pos2,
    cell_side: f32,
}

impl MapLayout {
    /// The largest that fits in an area. Each cell covers whole pixels of the window, if it can cover one.
    fn fit(canvas: &Canvas, map: &SeenMap, area: Rect) -> MapLayout {
        let size = to_egui(map.cells.size().as_vec2());
        let pixel = 1.0 / canvas.window_pixels_per_unit();
        let mut cell_side = (area.size() / size).min_elem().clamp(0.0, MAX_CELL_SIDE);
        if cell_side >= pixel {
            cell_side = (cell_side / pixel).floor() * pixel;
        }
        let corner = ((area.center() - size * cell_side / 2.0) / pixel).round() * pixel;
        MapLayout { origin: corner - to_egui(map.first_cell.as_vec2()) * cell_side, cell_side }
    }

    fn point(self, position: glam::Vec2) -> Pos2 {
        self.origin + to_egui(position) * self.cell_side
    }

    fn rect(self, area: tables::Rect) -> Rect {
        Rect::from_min_max(self.point(area.min), self.point(area.max))
    }

    fn pin_side(self) -> f32 {
        (self.cell_side * PIN_CELLS).clamp(MIN_PIN_SIDE, MAX_PIN_SIDE)
    }
}

/// Draws the scene's title, and its map on a dark sheet under that.
pub(super) fn draw_map_page(canvas: &mut Canvas, area: Rect, world: &World) {
    let title = title_of(canvas, world);
    let mut sheet = area;
    if !title.is_empty() {
        let style = TITLE_STYLE.wrapped(area.width());
        sheet.min.y = canvas.text(&title, area.center_top(), Align2::CENTER_TOP, style).bottom() + TITLE_GAP;
    }
    let Some(map) = world.seen_map(canvas.tables) else {
        draw_empty_note(canvas, canvas.phrase(Phrase::NoMap), sheet);
        return;
    };
    canvas.fill(sheet, SHEET_RADIUS, SURROUND);
    canvas.describe(sheet, Role::Image, canvas.phrase(Phrase::MapDescription));
    let layout = MapLayout::fit(canvas, &map, sheet.shrink(SHEET_PADDING));
    let drawn = layout.rect(map.area());
    draw_cells(canvas, &map, layout);
    if let Some(room) = map.room {
        canvas.outline(layout.rect(room).intersect(drawn), 0.0, ROOM_LINE_WIDTH, BRASS);
    }
    for &door in &map.doors {
        let door = layout.rect(door).intersect(drawn);
        let side = MIN_DOOR_SIDE.max(layout.cell_side);
        canvas.fill(Rect::from_center_size(door.center(), door.size().max(Vec2::splat(side))), 0.0, WAY_OUT);
    }
    for pin in &map.pins {
        canvas.picture(pin.icon, PictureBox::new(layout.point(pin.position), layout.pin_side()), Color32::WHITE);
    }
    draw_hero(canvas, &map, layout);
}

/// The scene's title, and which floor this is if it has several.
fn title_of(canvas: &Canvas, world: &World) -> String {
    let scene = &canvas.tables[world.stage().scene];
    let title = canvas.translator.text(scene.title);
    let floor_number = world.stage().floor + 1;
    match &scene.layout {
        Layout::Floors(floors) if floors.len() > 1 && title.is_empty() => {
            canvas.translator.sentence(Phrase::Floor.with("number", floor_number))
        }
        Layout::Floors(floors) if floors.len() > 1 => {
            canvas.translator.sentence(Phrase::FloorOfScene.with("title", title).with("number", floor_number))
        }
        _ => title.to_owned(),
    }
}

/// Draws each run of like cells as one rectangle. They make one mesh, so no seam shows between them.
fn draw_cells(canvas: &Canvas, map: &SeenMap, layout: MapLayout) {
    let mut mesh = Mesh::default();
    let mut row_start = layout.point(map.first_cell.as_vec2());
    for row in map.cells.rows() {
        let mut corner = row_start;
        for run in row.chunk_by(MapCell::eq) {
            let size = vec2(run.len() as f32, 1.0) * layout.cell_side;
            if let Some(colour) = colour_of(run[0]) {
                mesh.add_colored_rect(Rect::from_min_size(corner, size), colour);
            }
            corner.x += size.x;
        }
        row_start.y += layout.cell_side;
    }
    canvas.shape(Shape::mesh(mesh));
}

fn colour_of(cell: MapCell) -> Option<Color32> {
    match cell {
        MapCell::Unseen => None,
        MapCell::Floor => Some(FLOOR),
        MapCell::Obstacle => Some(OBSTACLE),
        MapCell::Wall => Some(WALL),
        MapCell::Pit => Some(INK),
        MapCell::Stairs => Some(WAY_OUT),
    }
}

/// Draws a bright disc where the hero is, with the hero's own pin on it if there is one.
fn draw_hero(canvas: &mut Canvas, map: &SeenMap, layout: MapLayout) {
    let centre = layout.point(map.hero);
    let side = layout.pin_side();
    let Some(icon) = map.hero_icon else {
        draw_disc(canvas, centre, side * BARE_DISC_SHARE, DANGER, INK);
        return;
    };
    draw_disc(canvas, centre, side * PINNED_DISC_SHARE, CREAM, DANGER);
    canvas.picture(icon, PictureBox::new(centre, side), Color32::WHITE);
}

fn draw_disc(canvas: &Canvas, centre: Pos2, radius: f32, colour: Color32, rim: Color32) {
    canvas.shape(Shape::circle_filled(centre, radius, colour));
    canvas.shape(Shape::circle_stroke(centre, radius, Stroke::new(DISC_RIM_WIDTH, rim)));
}
