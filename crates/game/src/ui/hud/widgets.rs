//! The bars, rows of icons, tallies and counters that a quest puts on the HUD.
//!
//! When the rules gain a kind of `Widget`, the compiler asks for its arm in each `match` here.

use super::figures::Figures;
use super::gauge::{draw_gauge, draw_picture_gauge};
use super::icons::{draw_icons, icons_size};
use crate::ui::badges::draw_medal;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::rect;
use crate::ui::palette::{CREAM, FAINT, GOLD};
use crate::ui::pictures::PictureBox;
use crate::ui::text_style::TextStyle;
use eframe::egui::{Align2, Color32, Pos2, Rect, Role, Vec2, vec2};
use wickmoor_sim::{Bar, Counter, Hud, Tally, Widget};

/// The least width of the rows in the corner.
const MIN_ROW_WIDTH: f32 = 224.0;
const PADDING: Vec2 = vec2(16.0, 10.0);
/// A gauge begins at least this far along its row, so that those with short labels line up.
const MIN_BAR_LABEL_WIDTH: f32 = 50.0;
/// The side of the picture that a bar is drawn as, and the share of that which is kept free for it.
const PICTURE_GAUGE_SIDE: f32 = 104.0;
const PICTURE_GAUGE_WIDTH_SHARE: f32 = 0.72;
const BAR_LABEL_STYLE: TextStyle = TextStyle::bold(13.0, FAINT);
const COUNTER_LABEL_STYLE: TextStyle = TextStyle::plain(17.0, FAINT);
const COUNTER_TEXT_STYLE: TextStyle = TextStyle::bold(21.0, CREAM);
/// The least room between a counter's label and its text.
const COUNTER_GAP: f32 = 16.0;
/// The side of a tally's icon, unless that is pixel art.
const TALLY_ICON_SIDE: f32 = 26.0;
/// The room round a tally's icon.
const TALLY_GAP: f32 = 6.0;
/// The room before a tally's count, and the less that follows pixel art, which has a margin of its own.
const COUNT_GAP: f32 = 8.0;
const PIXEL_ART_COUNT_GAP: f32 = 1.0;
/// The size of a tally's count is at least this share of its icon's side.
const MIN_COUNT_SHARE: f32 = 0.55;

/// A widget's row on the plate in the corner.
struct Row<'a> {
    widget: &'a Widget,
    /// Rows are sorted by this from the top down, so that those of one kind stand together.
    rank: u8,
    height: f32,
    min_width: f32,
}

/// Draws the bars that are pictures, and then the plate. Returns how far right and down they reach.
pub(super) fn draw_corner_widgets(canvas: &mut Canvas, hud: &Hud, left_top: Pos2, figures: &Figures) -> Pos2 {
    let mut reach = Pos2::ZERO;
    for bar in hud.bars().filter(|bar| !bar.is_wide) {
        let Some(full) = bar.full_sprite else { continue };
        let side = PICTURE_GAUGE_SIDE / canvas.enlargement();
        let area = rect(reach.x.max(left_top.x / 2.0), left_top.y / 2.0, side * PICTURE_GAUGE_WIDTH_SHARE, side);
        canvas.with_opacity(figures.opacity_of(area), |canvas| {
            draw_picture_gauge(canvas, bar, full, PictureBox::new(area.center(), side));
        });
        reach = area.right_bottom();
    }
    let plate_left_top = Pos2 { x: left_top.x.max(reach.x), ..left_top };
    draw_corner_plate(canvas, hud, plate_left_top, figures).max(reach)
}

/// Draws the widgets that share the plate in the corner. Returns how far right and down that reaches.
fn draw_corner_plate(canvas: &mut Canvas, hud: &Hud, left_top: Pos2, figures: &Figures) -> Pos2 {
    let mut rows: Vec<Row> = hud.widgets.iter().filter_map(|widget| corner_row(canvas, widget)).collect();
    if rows.is_empty() {
        return Pos2::ZERO;
    }
    rows.sort_by_key(|row| row.rank);
    let width = rows.iter().map(|row| row.min_width).fold(MIN_ROW_WIDTH, f32::max);
    let height = rows.iter().map(|row| row.height).sum();
    let has_plate = canvas.tables.style.corner_plate;
    let padding = if has_plate { canvas.plate_padding(PADDING) } else { Vec2::ZERO };
    let plate = Rect::from_min_size(left_top, vec2(width, height) + 2.0 * padding);
    canvas.with_opacity(figures.opacity_of(plate), |canvas| {
        if has_plate {
            canvas.plate(plate);
        }
        draw_rows(canvas, &rows, left_top + padding, width);
        if let Some(medal) = hud.medal {
            draw_medal(canvas, medal, PictureBox::new(plate.left_bottom() + vec2(32.0, 38.0), 60.0), true);
        }
    });
    plate.right_bottom()
}

fn draw_rows(canvas: &mut Canvas, rows: &[Row], left_top: Pos2, width: f32) {
    let mut top = left_top.y;
    for row in rows {
        let area = rect(left_top.x, top, width, row.height);
        match row.widget {
            Widget::Bar(bar) => draw_bar(canvas, bar, area),
            Widget::Icons(icons) => draw_icons(canvas, icons, area),
            Widget::Tally(tally) => draw_tally(canvas, *tally, area),
            Widget::Counter(counter) => draw_counter(canvas, counter, area),
        }
        top += row.height;
    }
}

/// Draws a bar on a plate of its own, with its label above it. Returns where the plate lies.
pub(super) fn draw_wide_bar(
    canvas: &mut Canvas,
    bar: &Bar,
    top: Pos2,
    anchor: Align2,
    width: f32,
    figures: &Figures,
) -> Rect {
    let label = canvas.translator.message(&bar.label);
    let padding = canvas.plate_padding(PADDING);
    let inner_width = width - 2.0 * padding.x;
    let style = TextStyle::bold(17.0, CREAM).wrapped(inner_width);
    let plate = anchor.anchor_size(top, vec2(width, canvas.measure(&label, style).y + 18.0 + 2.0 * padding.y));
    let inside = plate.shrink2(padding);
    canvas.with_opacity(figures.opacity_of(plate), |canvas| {
        canvas.plate(plate);
        canvas.text(&label, inside.center_top() - vec2(0.0, 3.0), Align2::CENTER_TOP, style);
        draw_gauge(canvas, bar, rect(inside.left(), inside.bottom() - 17.0, inner_width, 15.0));
    });
    plate
}

/// The row that a widget takes in the corner. A bar that is wide, or is a picture, takes none.
fn corner_row<'a>(canvas: &mut Canvas, widget: &'a Widget) -> Option<Row<'a>> {
    let text_growth = canvas.tables.style.font_scale.max(1.0);
    match widget {
        Widget::Bar(bar) if bar.is_wide || bar.full_sprite.is_some() => None,
        Widget::Bar(_) => Some(Row { widget, rank: 0, height: 22.0 * text_growth, min_width: 0.0 }),
        Widget::Icons(icons) => {
            let size = icons_size(canvas, icons);
            Some(Row { widget, rank: 1, height: size.y, min_width: size.x })
        }
        Widget::Tally(tally) => {
            let height = (tally_icon_side(canvas, *tally) + TALLY_GAP).max(30.0 * text_growth);
            Some(Row { widget, rank: 2, height, min_width: 0.0 })
        }
        Widget::Counter(counter) => {
            Some(Row { widget, rank: 3, height: 30.0 * text_growth, min_width: counter_width(canvas, counter) })
        }
    }
}

fn draw_bar(canvas: &mut Canvas, bar: &Bar, area: Rect) {
    let label = canvas.translator.message(&bar.label);
    let label_rect = draw_corner_text(canvas, &label, area.left_center(), Align2::LEFT_CENTER, BAR_LABEL_STYLE);
    let gauge_left = label_rect.right().max(area.left() + MIN_BAR_LABEL_WIDTH) + 6.0;
    draw_gauge(canvas, bar, area.shrink2(vec2(0.0, 4.0)).with_min_x(gauge_left));
}

fn tally_icon_side(canvas: &mut Canvas, tally: Tally) -> f32 {
    canvas.tables[tally.item].icon.map_or(TALLY_ICON_SIDE, |icon| canvas.icon_side(icon, TALLY_ICON_SIDE))
}

/// Draws an item's icon or else its title, and then its count, which is gold when there is no room for more.
fn draw_tally(canvas: &mut Canvas, tally: Tally, area: Rect) {
    let item = &canvas.tables[tally.item];
    let title = canvas.translator.text(item.title);
    let label = if let Some(icon) = item.icon {
        let side = tally_icon_side(canvas, tally);
        let label = Align2::LEFT_CENTER.anchor_size(area.left_center(), Vec2::splat(side));
        canvas.picture(icon, PictureBox::new(label.center(), side), Color32::WHITE);
        canvas.describe(label, Role::Image, title);
        label
    } else {
        draw_corner_text(canvas, title, area.left_center(), Align2::LEFT_CENTER, COUNTER_LABEL_STYLE)
    };
    let colour = if tally.is_full && item.is_counted() { GOLD } else { CREAM };
    let is_pixel_art = item.icon.is_some_and(|icon| canvas.is_pixel_art(icon));
    let gap = if is_pixel_art { PIXEL_ART_COUNT_GAP } else { COUNT_GAP };
    let position = label.right_center() + vec2(gap, 0.0);
    let size_for_icon = tally_icon_side(canvas, tally) * MIN_COUNT_SHARE / canvas.tables.style.font_scale;
    let size = if is_pixel_art { size_for_icon.max(COUNTER_TEXT_STYLE.size) } else { COUNTER_TEXT_STYLE.size };
    let style = TextStyle::bold(size, colour);
    draw_corner_text(canvas, &tally.count.to_string(), position, Align2::LEFT_CENTER, style);
}

fn counter_width(canvas: &Canvas, counter: &Counter) -> f32 {
    let label_width = canvas.measure(&canvas.translator.message(&counter.label), COUNTER_LABEL_STYLE).x;
    let text_width = canvas.measure(&canvas.translator.message(&counter.text), COUNTER_TEXT_STYLE).x;
    label_width + COUNTER_GAP + text_width
}

fn draw_counter(canvas: &mut Canvas, counter: &Counter, area: Rect) {
    let label = canvas.translator.message(&counter.label);
    let text = canvas.translator.message(&counter.text);
    draw_corner_text(canvas, &label, area.left_center(), Align2::LEFT_CENTER, COUNTER_LABEL_STYLE);
    draw_corner_text(canvas, &text, area.right_center(), Align2::RIGHT_CENTER, COUNTER_TEXT_STYLE);
}

/// Draws a text in the corner, with an edge if it has no plate to stand on. Returns where it lies.
fn draw_corner_text(canvas: &mut Canvas, text: &str, position: Pos2, anchor: Align2, style: TextStyle) -> Rect {
    if canvas.tables.style.corner_plate {
        return canvas.text(text, position, anchor, style);
    }
    let area = anchor.anchor_size(position, canvas.measure(text, style));
    let colour = if style.colour == FAINT { CREAM } else { style.colour };
    canvas.outlined_text(text, area.center(), TextStyle { colour, ..style });
    area
}

/// The next whole number up. A rounding error just above a whole number does not count as one more.
pub(super) fn round_up(amount: f64) -> f64 {
    (amount - amount.abs() * 1e-12).ceil()
}
