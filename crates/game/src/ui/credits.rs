//! The credits: rolling after the ending, and as a page of the main menu.

use super::button::Button;
use super::canvas::Canvas;
use super::column::{Column, ColumnPlate, measure};
use super::geometry::rect;
use super::hud::draw_skip_hint;
use super::palette::{CREAM, GOLD, SURROUND};
use super::text_style::TextStyle;
use crate::menu::PageContent;
use eframe::egui::{Align2, Vec2, vec2};
use wickmoor_sim::{CreditLines, World};

const PAGE_WIDTH: f32 = 620.0;
const ROLL_WIDTH: f32 = 800.0;
/// The room between one heading's names and the next heading.
const CREDIT_GAP: f32 = 26.0;
/// The room between the credits and their button.
const FOOTER_GAP: f32 = 18.0;
const BUTTON_SIZE: Vec2 = vec2(250.0, 48.0);
/// The room between the button and the bottom of the plate.
const BUTTON_MARGIN: f32 = 22.0;

/// Draws the credits on a dark screen, which they climb from bottom to top as `progress` goes from 0 to 1.
pub(super) fn draw_rolling_credits(canvas: &mut Canvas, world: &World, progress: f32) {
    let credits = world.credits(canvas.tables);
    let page = canvas.page;
    canvas.fill(page, 0.0, SURROUND);
    // They stand on no plate, so a plate's colour of text would not suit them.
    let skin = canvas.skin.take();
    let half_width = ROLL_WIDTH.min(page.width()) / 2.0;
    let top = Column { left: page.center().x - half_width, right: page.center().x + half_width, y: 0.0 };
    let height = measure(canvas, top.width(), |canvas, column| draw_titled_credits(canvas, &credits, column)).height;
    draw_titled_credits(
        canvas,
        &credits,
        &mut Column { y: page.bottom() - progress * (page.height() + height), ..top },
    );
    canvas.skin = skin;
    let skip_key = canvas.talk_key_cap();
    draw_skip_hint(canvas, skip_key);
}

/// Draws the credits as a page of the main menu. They scroll above its one button.
pub(crate) fn draw_credits_page(canvas: &mut Canvas, content: &PageContent, backdrop: &World) {
    let credits = backdrop.credits_before_play(canvas.tables);
    canvas.fill(canvas.page, 0.0, SURROUND.gamma_multiply(0.25));
    let height = canvas.target_side(BUTTON_SIZE.y);
    let plate =
        ColumnPlate { footer_height: height + FOOTER_GAP, ..ColumnPlate::new(PAGE_WIDTH, Align2::CENTER_CENTER) };
    let plate = plate.draw(canvas, |canvas, column| {
        column.paragraph(canvas, &content.title, TextStyle::bold(32.0, GOLD), 14.0);
        draw_credits(canvas, &credits, column);
    });
    let top = plate.bottom() - BUTTON_MARGIN - height;
    let area = rect(plate.center().x - BUTTON_SIZE.x / 2.0, top, BUTTON_SIZE.x, height);
    if let Some(back) = content.items.first() {
        Button { label: &back.label, text_size: 21.0, has_cursor: true, ..Button::default() }.draw(canvas, area);
    }
}

fn draw_titled_credits(canvas: &mut Canvas, credits: &[CreditLines], column: &mut Column) {
    let tables = canvas.tables;
    column.paragraph(canvas, canvas.translator.text(tables.title), TextStyle::bold(44.0, GOLD), 2.0 * CREDIT_GAP);
    draw_credits(canvas, credits, column);
}

fn draw_credits(canvas: &mut Canvas, credits: &[CreditLines], column: &mut Column) {
    for (place, credit) in credits.iter().enumerate() {
        if place > 0 {
            column.y += CREDIT_GAP;
        }
        column.paragraph(canvas, &canvas.translator.message(&credit.heading), TextStyle::bold(19.0, GOLD), 2.0);
        for name in &credit.names {
            column.paragraph(canvas, &canvas.translator.message(name), TextStyle::plain(23.0, CREAM), 0.0);
        }
    }
}
