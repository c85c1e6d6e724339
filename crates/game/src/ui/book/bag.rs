//! The book's page of items: a grid of icons, with the details of the marked one beside it.

use super::item_details::draw_item_details;
use super::{button_for, draw_empty_note};
use crate::input::Action;
use crate::ui::button::Button;
use crate::ui::canvas::{Canvas, Pass};
use crate::ui::column::{Column, scrolled};
use crate::ui::geometry::rect;
use crate::ui::hud::{draw_count, draw_key_name};
use crate::ui::palette::{CREAM, FAINT, GOLD, INK, WELL};
use crate::ui::pictures::PictureBox;
use crate::ui::text_style::TextStyle;
use eframe::egui::{Align2, Color32, Rect, Shape, Stroke, vec2};
use wickmoor_sim::{BAG_COLUMNS, Bag, BagEntry, BookTarget, World};
use wickmoor_translation::Phrase;

/// The share of the page's width that the grid takes. On a tall page, the details take this share of its height.
const GRID_SHARE: f32 = 0.54;
const CAPTION_STYLE: TextStyle = TextStyle::bold(17.0, FAINT);
const CELL_GAP: f32 = 6.0;
const CELL_RADIUS: f32 = 10.0;
/// The side of an icon, as a share of its cell's.
const ICON_SHARE: f32 = 0.72;
/// The size of the title of an item that has no icon, as a share of its cell's side.
const TITLE_SHARE: f32 = 0.19;
/// How far in from a cell's edge its count and its button stand, as a share of its side.
const CORNER_INSET_SHARE: f32 = 0.03;
const EMPTY_CELL_OPACITY: f32 = 0.4;
const CURSOR_WIDTH: f32 = 3.5;
/// The opacity of the line round an item once the cursor has gone on to its options.
const PICKED_OPACITY: f32 = 0.45;
/// The radius of the tick on a worn item, as a share of its cell's side.
const WORN_MARK_SHARE: f32 = 0.125;

/// Draws the bag in an area, or else the page of a slot, which also says how many are worn.
pub(super) fn draw_bag_page(canvas: &mut Canvas, area: Rect, world: &World, slot: Option<&str>) {
    let bag = world.bag(canvas.tables);
    let (mut grid, details) = if area.width() >= area.height() {
        area.split_left_right_at_fraction(GRID_SHARE)
    } else {
        area.split_top_bottom_at_fraction(1.0 - GRID_SHARE)
    };
    if let Some(slot) = slot {
        let worn_count = world.progress().worn_in(canvas.tables, slot).len();
        let caption = canvas
            .translator
            .sentence(Phrase::WornCount.counting(worn_count as u64).with("total", canvas.tables.slot_size(slot)));
        grid.min.y = canvas.text(&caption, grid.left_top(), Align2::LEFT_TOP, CAPTION_STYLE).bottom() + CELL_GAP;
    }
    scrolled(canvas, grid, |canvas, column| draw_grid(canvas, column, &bag, grid.height()));
    match &bag.marked {
        Some(marked) => draw_item_details(canvas, details, &bag.entries[marked.place], marked),
        None if slot.is_some() => draw_empty_note(canvas, canvas.phrase(Phrase::NoneYet), details),
        None => draw_empty_note(canvas, canvas.phrase(Phrase::EmptyBag), details),
    }
}

/// Draws a cell for each item, and then as many empty ones as fit in `view_height`.
fn draw_grid(canvas: &mut Canvas, column: &mut Column, bag: &Bag, view_height: f32) {
    let pitch = (column.width() + CELL_GAP) / BAG_COLUMNS as f32;
    let side = pitch - CELL_GAP;
    let rows_in_view = ((view_height + CELL_GAP) / pitch) as usize;
    for row in 0..bag.entries.len().div_ceil(BAG_COLUMNS).max(rows_in_view) {
        let strip = column.take_row(side, CELL_GAP);
        for place in row * BAG_COLUMNS..(row + 1) * BAG_COLUMNS {
            let cell = rect(strip.left() + (place % BAG_COLUMNS) as f32 * pitch, strip.top(), side, side);
            match bag.entries.get(place) {
                Some(_) => draw_cell(canvas, bag, place, cell),
                None => canvas.fill(cell, CELL_RADIUS, canvas.recess_colour(WELL).gamma_multiply(EMPTY_CELL_OPACITY)),
            }
        }
    }
    column.y -= CELL_GAP;
}

fn draw_cell(canvas: &mut Canvas, bag: &Bag, place: usize, cell: Rect) {
    let entry = &bag.entries[place];
    let marked = bag.marked.as_ref().filter(|marked| marked.place == place);
    canvas.fill(cell, CELL_RADIUS, canvas.recess_colour(WELL));
    let target = BookTarget::Item(place);
    if target.choice().is_some() || marked.is_some() {
        let label = canvas.translator.text(entry.item.title);
        // The grid scrolls to a picked item too, though the cursor itself has gone on to its options.
        let is_measuring = matches!(canvas.pass, Pass::Measuring { .. });
        let has_cursor = marked.is_some_and(|marked| is_measuring || marked.marked_option.is_none());
        Button { label, has_cursor, ..button_for(target) }.add_click_area(canvas, cell);
    }
    if canvas.visible_part_in_window(cell).is_none() {
        return;
    }
    draw_entry(canvas, entry, cell);
    if let Some(marked) = marked {
        let strength = if marked.marked_option.is_some() { PICKED_OPACITY } else { 1.0 };
        canvas.outline(cell, CELL_RADIUS, CURSOR_WIDTH, canvas.colour_on_plate(GOLD).gamma_multiply(strength));
    }
}

/// Draws an item's icon or else its title, with its count, its button, and a tick if it is worn.
fn draw_entry(canvas: &mut Canvas, entry: &BagEntry, cell: Rect) {
    if let Some(icon) = entry.item.icon {
        canvas.picture(icon, PictureBox::new(cell.center(), cell.width() * ICON_SHARE), Color32::WHITE);
    } else {
        let style = TextStyle::bold(cell.width() * TITLE_SHARE, CREAM).wrapped(cell.width() - CELL_GAP);
        canvas.undescribed_text(canvas.translator.text(entry.item.title), cell.center(), Align2::CENTER_CENTER, style);
    }
    let corners = cell.shrink(cell.width() * CORNER_INSET_SHARE);
    if entry.item.is_counted() {
        draw_count(canvas, entry.count, if entry.is_full { GOLD } else { CREAM }, corners);
    }
    if let Some(slot) = entry.hotbar_slot {
        draw_key_name(canvas, Action::Cast(slot), corners);
    }
    if entry.is_worn {
        draw_worn_mark(canvas, cell);
    }
}

/// Draws a tick in the top right corner of a cell.
fn draw_worn_mark(canvas: &Canvas, cell: Rect) {
    let radius = cell.width() * WORN_MARK_SHARE;
    let centre = cell.right_top() + vec2(-1.5, 1.5) * radius;
    let tick = [vec2(-0.45, 0.0), vec2(-0.1, 0.38), vec2(0.48, -0.35)].map(|end| centre + end * radius);
    canvas.fill(Rect::from_center_size(centre, vec2(2.0, 2.0) * radius), radius, GOLD);
    canvas.shape(Shape::line(tick.to_vec(), Stroke::new(radius / 4.0, INK)));
}
