//! The panels before and after a trial.

use crate::ui::badges::{draw_assist_mark, draw_earned_medal, draw_key_cap, draw_medal, draw_portrait, key_cap_size};
use crate::ui::canvas::Canvas;
use crate::ui::column::Column;
use crate::ui::palette::{BRASS, CREAM, DANGER, FAINT, GOLD, WELL};
use crate::ui::pictures::PictureBox;
use crate::ui::text_style::TextStyle;
use eframe::egui::{Align2, Color32, Pos2, Shape, Stroke, Vec2, pos2, vec2};
use std::f32::consts::TAU;
use wickmoor_quest::tables::{Medal, MedalRule, Reward, Trial};
use wickmoor_sim::TrialResults;
use wickmoor_translation::Phrase;

/// In a panel no wider than this there is no portrait, and the medals go one under another.
const NARROW_WIDTH: f32 = 700.0;
const HEADING_SIZE: f32 = 34.0;
const PORTRAIT_SIDE: f32 = 132.0;
/// How far in the introduction begins when there is a portrait beside it.
const PORTRAIT_INDENT: f32 = 156.0;
const CARD_RADIUS: f32 = 10.0;
const CARD_GAP: f32 = 8.0;
const MIN_CARD_HEIGHT: f32 = 68.0;
/// How far in a card's text begins, which leaves room for its icon.
const CARD_INDENT: f32 = 68.0;
const CARD_ICON_SIDE: f32 = 52.0;
/// The size of the medal that a run has earned.
const EARNED_MEDAL_SIDE: f32 = 112.0;
const RAY_COUNT: u32 = 12;
const RAY_LENGTH: f32 = 68.0;
const RAY_GROWTH_TICKS: f32 = 20.0;
/// How long an earned medal takes to shrink into its place.
const MEDAL_LANDING_TICKS: f32 = 22.0;

/// A box with room for an icon, and two texts beside that.
struct Card<'a> {
    heading: &'a str,
    heading_style: TextStyle,
    text: &'a str,
    text_style: TextStyle,
    rim: Option<Color32>,
}

impl Card<'_> {
    /// Draws it as the next row of a column, and returns the place for its icon.
    fn draw(&self, canvas: &mut Canvas, column: &mut Column) -> PictureBox {
        let wrap_width = column.width() - (CARD_INDENT + CARD_GAP);
        let heading_style = self.heading_style.wrapped(wrap_width);
        let text_style = self.text_style.wrapped(wrap_width);
        let heading_height = canvas.measure(self.heading, heading_style).y;
        let lines_height = heading_height + canvas.measure(self.text, text_style).y;
        let card = column.take_row((lines_height + 18.0).max(MIN_CARD_HEIGHT), CARD_GAP);
        canvas.fill(card, CARD_RADIUS, canvas.recess_colour(WELL.gamma_multiply(0.6)));
        if let Some(rim) = self.rim {
            canvas.outline(card, CARD_RADIUS, 1.5, rim);
        }
        let top = card.left_center() + vec2(CARD_INDENT, -lines_height / 2.0);
        canvas.text(self.heading, top, Align2::LEFT_TOP, heading_style);
        canvas.text(self.text, top + vec2(0.0, heading_height), Align2::LEFT_TOP, text_style);
        PictureBox::new(card.left_center() + vec2(35.0, 0.0), CARD_ICON_SIDE)
    }
}

/// Draws the content of a trial's introduction: its story, its controls and its medals.
pub(super) fn draw_trial_intro(canvas: &mut Canvas, column: &mut Column, trial: &Trial, best_medal: Option<Medal>) {
    column.paragraph(canvas, canvas.translator.text(trial.title), TextStyle::bold(HEADING_SIZE, GOLD), 14.0);
    draw_story(canvas, column, trial);
    for control in &trial.controls {
        let keys = canvas.translator.text(control.keys);
        let meaning = canvas.translator.text(control.does);
        let style = TextStyle::plain(18.0, FAINT).wrapped(column.width() / 2.0);
        let height = key_cap_size(canvas, keys).y.max(canvas.measure(meaning, style).y);
        let centre = column.take_row(height, 9.0).center();
        draw_key_cap(canvas, keys, centre - vec2(16.0, 0.0), Align2::RIGHT_CENTER);
        canvas.text(meaning, centre, Align2::LEFT_CENTER, style);
    }
    column.y += 10.0;
    draw_medal_cards(canvas, column, trial, best_medal);
}

/// Draws the content of a trial's end screen, which has been in view for `age_ticks`.
pub(super) fn draw_trial_results(canvas: &mut Canvas, column: &mut Column, results: &TrialResults, age_ticks: f32) {
    let heading = match results.medal {
        Some(Medal::Bronze) => canvas.phrase(Phrase::BronzeMedal),
        Some(Medal::Silver) => canvas.phrase(Phrase::SilverMedal),
        Some(Medal::Gold) => canvas.phrase(Phrase::GoldMedal),
        None => canvas.phrase(Phrase::NoMedal),
    };
    let colour = if results.medal.is_some() { GOLD } else { DANGER };
    column.paragraph(canvas, heading, TextStyle::bold(HEADING_SIZE, colour), 6.0);
    draw_score_row(canvas, column, results, age_ticks);
    draw_medal_cards(canvas, column, results.trial, results.best_medal);
    if let Some(reward) = &results.trial.reward {
        draw_reward_card(canvas, column, reward, results);
    }
}

fn draw_story(canvas: &mut Canvas, column: &mut Column, trial: &Trial) {
    const GAP: f32 = 20.0;
    let story = canvas.translator.text(trial.intro);
    let style = TextStyle::plain(20.0, CREAM);
    match trial.portrait {
        Some(sprite) if column.width() > NARROW_WIDTH => {
            let style = style.wrapped(column.width() - PORTRAIT_INDENT);
            let row = column.take_row(canvas.measure(story, style).y.max(PORTRAIT_SIDE), GAP);
            draw_portrait(canvas, sprite, Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(PORTRAIT_SIDE), row));
            canvas.text(story, row.left_center() + vec2(PORTRAIT_INDENT, 0.0), Align2::LEFT_CENTER, style);
        }
        _ => column.paragraph(canvas, story, style, GAP),
    }
}

/// Draws a card for each medal, side by side if there is room.
fn draw_medal_cards(canvas: &mut Canvas, column: &mut Column, trial: &Trial, best_medal: Option<Medal>) {
    if column.width() <= NARROW_WIDTH {
        for rule in &trial.medals {
            draw_medal_card(canvas, column, rule, best_medal);
        }
        return;
    }
    let top = column.y;
    let pitch = (column.width() + CARD_GAP) / trial.medals.len().max(1) as f32;
    for (index, rule) in trial.medals.iter().enumerate() {
        let left = column.left + index as f32 * pitch;
        let mut card_column = Column { left, right: left + pitch - CARD_GAP, y: top };
        draw_medal_card(canvas, &mut card_column, rule, best_medal);
        column.y = column.y.max(card_column.y);
    }
}

/// Draws a medal, with what earns it and what it gives.
fn draw_medal_card(canvas: &mut Canvas, column: &mut Column, rule: &MedalRule, best_medal: Option<Medal>) {
    let is_won = best_medal >= Some(rule.medal);
    let card = Card {
        heading: canvas.translator.text(rule.hint),
        heading_style: TextStyle::bold(14.5, CREAM),
        text: canvas.translator.text(rule.gives),
        text_style: TextStyle::plain(14.5, if is_won { GOLD } else { FAINT }),
        rim: is_won.then_some(BRASS),
    };
    let icon_place = card.draw(canvas, column);
    // Until the first is won, all three are lit to show what there is to win.
    draw_medal(canvas, rule.medal, icon_place, is_won || best_medal.is_none());
}

/// Draws the run's medal, with its score and the best score beside it.
fn draw_score_row(canvas: &mut Canvas, column: &mut Column, results: &TrialResults, age_ticks: f32) {
    let score = if results.is_skipped {
        canvas.phrase(Phrase::Skipped).to_owned()
    } else {
        canvas
            .translator
            .labelled(canvas.translator.text(results.trial.score_label), &canvas.translator.number(results.score))
    };
    let is_new_best = results.is_best && !results.is_skipped;
    let best = canvas.translator.sentence(match results.best.map(|best| canvas.translator.number(best)) {
        Some(best) if is_new_best => Phrase::NewBest.with("score", best),
        Some(best) => Phrase::Best.with("score", best),
        None => Phrase::NoBest.into(),
    });
    let score_style = TextStyle::bold(26.0, CREAM).wrapped(column.width() - 170.0);
    let score_size = canvas.measure(&score, score_style);
    let row = column.take_row(2.0 * RAY_LENGTH, 10.0);
    let content_width = score_size.x.max(220.0) + 160.0;
    let medal_centre = pos2(row.center().x - content_width / 2.0 + RAY_LENGTH, row.center().y);
    draw_run_medal(canvas, results, medal_centre, age_ticks);

    let between_lines = medal_centre + vec2(92.0, (score_size.y - 30.0) / 2.0);
    let best_style = TextStyle::plain(20.0, if is_new_best { GOLD } else { FAINT });
    canvas.text(&score, between_lines, Align2::LEFT_BOTTOM, score_style);
    canvas.text(&best, between_lines + vec2(0.0, 4.0), Align2::LEFT_TOP, best_style);
}

/// Draws the medal that the run earned, landing among turning rays, or else a dull one.
fn draw_run_medal(canvas: &mut Canvas, results: &TrialResults, centre: Pos2, age_ticks: f32) {
    let place = PictureBox::new(centre, EARNED_MEDAL_SIDE);
    let Some(medal) = results.medal else {
        draw_earned_medal(canvas, None, place);
        return;
    };
    for index in 0..RAY_COUNT {
        let angle = index as f32 * TAU / RAY_COUNT as f32 + age_ticks * 0.01;
        let ray = Vec2::angled(angle) * RAY_LENGTH * (age_ticks / RAY_GROWTH_TICKS).min(1.0);
        let half_end = ray.rot90() * 0.12;
        let corners = vec![centre, centre + ray + half_end, centre + ray - half_end];
        canvas.shape(Shape::convex_polygon(corners, GOLD.gamma_multiply(0.2), Stroke::NONE));
    }
    let scale = 1.0 + (1.0 - age_ticks / MEDAL_LANDING_TICKS).max(0.0).powi(2);
    draw_medal(canvas, medal, place.scaled(scale), true);
    if results.is_assisted {
        draw_assist_mark(canvas, place);
    }
}

fn draw_reward_card(canvas: &mut Canvas, column: &mut Column, reward: &Reward, results: &TrialResults) {
    let title = canvas.translator.text(reward.title);
    let heading = if results.is_rewarded {
        Phrase::Reward
    } else if results.best_medal.is_some() {
        Phrase::RewardOwned
    } else {
        Phrase::RewardOffered
    };
    let card = Card {
        heading: &canvas.translator.sentence(heading.with("title", title)),
        heading_style: TextStyle::bold(20.0, if results.is_rewarded { GOLD } else { FAINT }),
        text: canvas.translator.text(reward.text),
        text_style: TextStyle::plain(16.0, CREAM),
        rim: results.is_rewarded.then_some(GOLD),
    };
    let icon_place = card.draw(canvas, column);
    if let Some(icon) = reward.icon {
        canvas.picture(icon, icon_place, Color32::WHITE);
    }
}
