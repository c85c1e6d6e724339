//! The details of the item that is marked in the bag: its words above, and its options below.

use super::button_for;
use crate::input::{Action, Device};
use crate::ui::badges::{draw_key_cap, key_cap_size};
use crate::ui::button::Button;
use crate::ui::canvas::Canvas;
use crate::ui::geometry::rect;
use crate::ui::palette::{CREAM, FAINT, GOLD};
use crate::ui::text_style::TextStyle;
use eframe::egui::{Align2, Pos2, Rect, pos2, vec2};
use wickmoor_quest::tables::Stat;
use wickmoor_sim::{BagEntry, BookTarget, ItemOption, MarkedItem, StatChange};
use wickmoor_translation::Phrase;

const ROW_HEIGHT: f32 = 36.0;
const GAP: f32 = 6.0;
const OPTION_TEXT_SIZE: f32 = 17.0;
/// An option's label shrinks to fit, down to this share of its size.
const MIN_OPTION_TEXT_SCALE: f32 = 0.4;
/// The room between a key cap and its caption.
const CAPTION_GAP: f32 = 8.0;
const CAPTION_STYLE: TextStyle = TextStyle::plain(15.0, FAINT);
/// The text is set at the largest of these sizes at which it fits.
const TEXT_SIZES: [f32; 6] = [19.0, 17.0, 15.0, 13.0, 11.0, 9.0];
/// The size of the title, as a factor on that of the text.
const TITLE_FACTOR: f32 = 1.4;

/// Draws the details in an area.
pub(super) fn draw_item_details(canvas: &mut Canvas, area: Rect, entry: &BagEntry, marked: &MarkedItem) {
    let options_top = draw_options(canvas, area, entry, marked);
    let title = canvas.translator.text(entry.item.title);
    let about = canvas.translator.message(&marked.about);
    let facts = facts_of(canvas, entry, marked).join("\n");
    let paragraphs_at = |size: f32| {
        [
            (title, TextStyle::bold(size * TITLE_FACTOR, GOLD).wrapped(area.width())),
            (about.as_str(), TextStyle::plain(size, CREAM).wrapped(area.width())),
            (facts.as_str(), TextStyle::plain(size, FAINT).wrapped(area.width())),
        ]
    };
    let height_at =
        |size| paragraphs_at(size).iter().map(|&(text, style)| canvas.measure(text, style).y + GAP).sum::<f32>();
    let smallest = TEXT_SIZES[TEXT_SIZES.len() - 1];
    let size = TEXT_SIZES.into_iter().find(|&size| area.top() + height_at(size) <= options_top).unwrap_or(smallest);

    let outer_clip = canvas.painter.clip_rect();
    canvas.painter.shrink_clip_rect(canvas.page_to_window * area.with_max_y(options_top));
    let mut top = area.top();
    for (text, style) in paragraphs_at(size).into_iter().filter(|(text, _)| !text.is_empty()) {
        top = canvas.text(text, pos2(area.left(), top), Align2::LEFT_TOP, style).bottom() + GAP;
    }
    canvas.painter.set_clip_rect(outer_clip);
}

/// The short lines under an item's words: what it adds to stats, and whether it is worn or can go no higher.
fn facts_of(canvas: &Canvas, entry: &BagEntry, marked: &MarkedItem) -> Vec<String> {
    let mut facts: Vec<String> = marked.changes.iter().map(|change| describe_change(canvas, change)).collect();
    if entry.is_worn {
        facts.push(canvas.phrase(Phrase::BeingWorn).to_owned());
    }
    if entry.is_full && entry.item.is_counted() {
        facts.push(canvas.phrase(Phrase::CannotCarryMore).to_owned());
    }
    facts
}

/// A change as in "Power +15%".
fn describe_change(canvas: &Canvas, change: &StatChange) -> String {
    let name = match change.stat {
        Stat::MaxHealth => Phrase::Health,
        Stat::Speed => Phrase::Speed,
        Stat::Power => Phrase::Power,
        Stat::Defence => Phrase::Defence,
        Stat::CooldownRate => Phrase::CooldownRate,
        Stat::MaxLight => Phrase::Light,
        Stat::LightRate => Phrase::LightRate,
        Stat::Range => Phrase::Range,
    };
    let sign = if change.amount < 0.0 { "" } else { "+" };
    let translator = canvas.translator;
    let amount = if change.is_share {
        translator.sentence(Phrase::Percent.with("number", translator.number(change.amount * 100.0)))
    } else {
        translator.number(change.amount)
    };
    format!("{} {sign}{amount}", translator.phrase(name))
}

/// Draws the options up from the bottom: a row of the hotbar's buttons, and above it a row of the rest.
///
/// Returns how far up they reach.
fn draw_options(canvas: &mut Canvas, area: Rect, entry: &BagEntry, marked: &MarkedItem) -> f32 {
    let mut buttons = Vec::new();
    let mut swaps = Vec::new();
    let mut others = Vec::new();
    for (place, option) in marked.options.iter().enumerate() {
        match option {
            ItemOption::Button(_) => buttons.push(place),
            ItemOption::Swap(_) => swaps.push(place),
            ItemOption::Use | ItemOption::Wear | ItemOption::TakeOff => others.push(place),
        }
    }
    let mut top = area.bottom();
    for (places, heading) in
        [(buttons, canvas.phrase(Phrase::PutOnButton)), (swaps, canvas.phrase(Phrase::WearInstead))]
    {
        if places.is_empty() {
            continue;
        }
        let row = draw_rows(canvas, area.with_max_y(top), &places, entry, marked);
        let caption = CAPTION_STYLE.wrapped(area.width());
        top = canvas.text(heading, row.left_top(), Align2::LEFT_BOTTOM, caption).top() - GAP;
    }
    if !others.is_empty() {
        let row = draw_rows(canvas, area.with_max_y(top), &others, entry, marked);
        top = row.top() - GAP;
    }
    if marked.options.is_empty() || canvas.is_touch() {
        return top;
    }
    if marked.marked_option.is_none() {
        draw_pick_hint(canvas, pos2(area.left(), top));
    }
    top - key_cap_size(canvas, "").y
}

/// Draws the control that moves the cursor from an item to its options.
fn draw_pick_hint(canvas: &mut Canvas, left_bottom: Pos2) {
    let key = canvas.key_cap(if canvas.state.prompts.device == Device::Gamepad { Action::Main } else { Action::Talk });
    let cap = Align2::LEFT_BOTTOM.anchor_size(left_bottom, key_cap_size(canvas, key));
    draw_key_cap(canvas, key, left_bottom, Align2::LEFT_BOTTOM);
    canvas.text(
        canvas.phrase(Phrase::Choose),
        cap.right_center() + vec2(CAPTION_GAP, 0.0),
        Align2::LEFT_CENTER,
        CAPTION_STYLE,
    );
}

/// Draws some options along the bottom of an area, in as many rows as a finger needs. Returns the top row.
fn draw_rows(canvas: &mut Canvas, area: Rect, places: &[usize], entry: &BagEntry, marked: &MarkedItem) -> Rect {
    let height = canvas.target_side(ROW_HEIGHT);
    let most_abreast = ((area.width() + GAP) / (canvas.target_side(0.0) + GAP)) as usize;
    let mut row = rect(area.left(), area.bottom() + GAP, area.width(), height);
    for abreast in places.chunks(most_abreast.max(1)).rev() {
        row = row.translate(vec2(0.0, -height - GAP));
        draw_row(canvas, row, abreast, entry, marked);
    }
    row
}

/// Draws the options at some places side by side.
fn draw_row(canvas: &mut Canvas, row: Rect, places: &[usize], entry: &BagEntry, marked: &MarkedItem) {
    let pitch = (row.width() + GAP) / places.len() as f32;
    for (column, &place) in places.iter().enumerate() {
        let area = rect(row.left() + column as f32 * pitch, row.top(), pitch - GAP, row.height());
        let option = marked.options[place];
        let label = match option {
            ItemOption::Use => canvas.phrase(Phrase::Use),
            ItemOption::Wear => canvas.phrase(Phrase::Wear),
            ItemOption::Swap(old) => canvas.translator.text(canvas.tables[old].title),
            ItemOption::TakeOff => canvas.phrase(Phrase::TakeOff),
            ItemOption::Button(slot) => canvas.key_cap(Action::Cast(slot)),
        };
        let label_width = canvas.measure(label, TextStyle::bold(OPTION_TEXT_SIZE, CREAM)).x;
        let button = Button {
            label,
            text_size: OPTION_TEXT_SIZE * ((area.width() - 3.0 * GAP) / label_width).clamp(MIN_OPTION_TEXT_SCALE, 1.0),
            has_cursor: marked.marked_option == Some(place),
            is_disabled: option == ItemOption::Use && !marked.is_usable,
            ..button_for(BookTarget::Option(place))
        };
        button.draw(canvas, area);
        if entry.hotbar_slot.is_some_and(|slot| option == ItemOption::Button(slot)) {
            let underline = rect(area.left() + 2.0 * GAP, area.bottom() - GAP, area.width() - 4.0 * GAP, GAP / 2.0);
            let colour = if button.has_cursor { button.ink(canvas) } else { canvas.colour_on_plate(GOLD) };
            canvas.fill(underline, GAP / 4.0, colour);
        }
    }
}
