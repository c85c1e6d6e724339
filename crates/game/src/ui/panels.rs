//! The panels that the world opens: dialogue, introductions and end screens.

use super::canvas::{Canvas, Type};
use super::{BRASS, CREAM, DANGER, FAINT, GOLD, INK, MIDDLE, PAGE, SURROUND, WELL, centred, rect};
use crate::session::Session;
use eframe::egui::{Align2, Color32, Rect, Shape, Stroke, Vec2, pos2, vec2};
use wickmoor_quest::tables::{Medal, Reward, Trial};
use wickmoor_sim::state::{Panel, PanelKind, Results, figure};

/// An end screen waits this many ticks, so that the player sees what ended the run.
const END_DELAY: f32 = 24.0;
const BUTTONS: f32 = 92.0;

pub(super) fn draw(canvas: &mut Canvas, panel: &Panel, session: &Session) {
    let age = panel.age as f32 - END_DELAY;
    let opacity = match panel.kind {
        PanelKind::Talk { speaker, text } => return talk(canvas, panel, speaker, text),
        PanelKind::Intro(_) => 1.0,
        _ => (age / 12.0).min(1.0),
    };
    canvas.faded(opacity, |canvas| {
        canvas.fill(PAGE, 0.0, SURROUND.gamma_multiply(0.4));
        let plate = match &panel.kind {
            PanelKind::Intro(trial) => {
                intro(canvas, trial, session.world.progress().medal(session.world.scene_name(&session.quest)))
            }
            PanelKind::TrialEnd(results) => trial_end(canvas, results, age),
            PanelKind::Ending { title, text } => ending(canvas, title, text, session),
            _ => {
                let style = Type::plain(20.0, CREAM).within(500.0);
                let told =
                    if panel.last_words.is_empty() { 0.0 } else { canvas.measure(&panel.last_words, style).y + 10.0 };
                let plate = headed(canvas, "Game over", DANGER, vec2(560.0, 190.0 + told));
                canvas.text(&panel.last_words, pos2(MIDDLE, plate.top() + 88.0), Align2::CENTER_TOP, style);
                plate
            }
        };
        for (n, &label) in panel.choices.iter().enumerate() {
            let left = MIDDLE + (n as f32 - panel.choices.len() as f32 / 2.0) * 236.0 + 8.0;
            let button = rect(left, plate.bottom() - 74.0, 220.0, 48.0);
            canvas.button(n, button, (label, ""), Some(n == panel.cursor));
            if n == 0 && matches!(panel.kind, PanelKind::TrialEnd(_) | PanelKind::Defeat) {
                canvas.key_cap("R", button.right_center() - vec2(10.0, 0.0));
            }
        }
    });
}

fn headed(canvas: &mut Canvas, title: &str, colour: Color32, size: Vec2) -> Rect {
    let plate = centred(size.min(PAGE.size() - vec2(20.0, 20.0)));
    canvas.plate(plate);
    canvas.text(title, pos2(MIDDLE, plate.top() + 48.0), Align2::CENTER_CENTER, Type::bold(34.0, colour));
    plate
}

fn talk(canvas: &mut Canvas, panel: &Panel, speaker: &str, text: &str) {
    let asks = !panel.choices.is_empty();
    let width = if panel.answers.iter().any(|answer| !answer.detail.is_empty()) { 440.0 } else { 286.0 };
    let style = Type::plain(22.0, CREAM).within(if asks { 826.0 - width } else { 820.0 });
    let row = (600.0 / panel.choices.len() as f32).min(46.0);
    let height = canvas.measure(text, style).y.max(panel.choices.len() as f32 * row - 14.0).max(60.0) + 56.0;
    let plate = rect(MIDDLE - 450.0, 696.0 - height, 900.0, height);
    canvas.plate(plate);
    if !speaker.is_empty() {
        let name = Type::bold(19.0, INK);
        let tab = rect(plate.left() + 24.0, plate.top() - 17.0, canvas.measure(speaker, name).x + 32.0, 34.0);
        canvas.fill(tab, 10.0, GOLD);
        canvas.text(speaker, tab.center(), Align2::CENTER_CENTER, name);
    }
    canvas.text(text, plate.left_top() + vec2(32.0, 30.0), Align2::LEFT_TOP, style);
    for (n, answer) in panel.answers.iter().enumerate() {
        let button = rect(plate.right() - 24.0 - width, plate.top() + 24.0 + n as f32 * row, width, row - 6.0);
        canvas.button(n, button, (&answer.text, &answer.detail), (!answer.barred).then_some(n == panel.cursor));
        if answer.barred && n == panel.cursor {
            canvas.outline(button, 10.0, 2.0, BRASS);
        }
    }
    if !asks {
        canvas.key_cap("E", plate.right_bottom() - vec2(18.0, 28.0));
    }
}

/// Each medal with what earns it and what it gives. It is 74 tall.
fn medal_row(canvas: &mut Canvas, trial: &Trial, held: Option<Medal>, top: f32) {
    for (n, rule) in trial.medals.iter().enumerate() {
        let card = rect(MIDDLE + (n as f32 - trial.medals.len() as f32 / 2.0) * 250.0 + 5.0, top, 240.0, 74.0);
        let won = held >= Some(rule.medal);
        canvas.fill(card, 10.0, WELL.gamma_multiply(0.6));
        canvas.outline(card, 10.0, 1.5, if won { BRASS } else { Color32::TRANSPARENT });
        canvas.medal(rule.medal, card.left_center() + vec2(34.0, 0.0), 52.0, 1.0, won || held.is_none());
        let (left, lift) = (card.left_center() + vec2(66.0, 0.0), if rule.gives.is_empty() { 0.0 } else { 11.0 });
        canvas.text(&rule.hint, left - vec2(0.0, lift), Align2::LEFT_CENTER, Type::bold(14.5, CREAM).within(170.0));
        canvas.text(
            &rule.gives,
            left + vec2(0.0, 14.0),
            Align2::LEFT_CENTER,
            Type::plain(14.5, if won { GOLD } else { FAINT }).within(170.0),
        );
    }
}

fn intro(canvas: &mut Canvas, trial: &Trial, held: Option<Medal>) -> Rect {
    let story = Type::plain(20.0, CREAM).within(720.0);
    let (told, controls) = (canvas.measure(&trial.intro, story).y, trial.controls.len() as f32 * 36.0);
    let plate = headed(canvas, &trial.title, GOLD, vec2(820.0, 90.0 + told + 22.0 + controls + 92.0 + BUTTONS));
    let top = canvas.text(&trial.intro, pos2(MIDDLE, plate.top() + 90.0), Align2::CENTER_TOP, story).bottom() + 22.0;
    for (n, (keys, does)) in trial.controls.iter().enumerate() {
        let y = top + n as f32 * 36.0 + 14.0;
        canvas.key_cap(keys, pos2(MIDDLE - 50.0, y));
        canvas.text(does, pos2(MIDDLE - 34.0, y), Align2::LEFT_CENTER, Type::plain(18.0, FAINT));
    }
    medal_row(canvas, trial, held, top + controls + 14.0);
    plate
}

fn trial_end(canvas: &mut Canvas, results: &Results, age: f32) -> Rect {
    let (trial, name) = (results.trial, results.medal.map_or("No", Medal::name));
    let title = format!("{}{} medal", name[..1].to_uppercase(), &name[1..]);
    let height = 300.0 + trial.reward.as_ref().map_or(0.0, |_| 88.0) + BUTTONS;
    let plate = headed(canvas, &title, results.medal.map_or(DANGER, |_| GOLD), vec2(820.0, height));
    let middle = pos2(MIDDLE - 150.0, plate.top() + 145.0);
    if results.medal.is_some() {
        for n in 0..12 {
            let ray = Vec2::angled(n as f32 * std::f32::consts::TAU / 12.0 + age * 0.01) * 68.0 * (age / 20.0).min(1.0);
            let corners = vec![middle, middle + ray + ray.rot90() * 0.12, middle + ray - ray.rot90() * 0.12];
            canvas.shape(Shape::convex_polygon(corners, GOLD.gamma_multiply(0.2), Stroke::NONE));
        }
    }
    let swell = 1.0 + results.medal.map_or(0.0, |_| (1.0 - age / 22.0).max(0.0).powi(2));
    canvas.medal(results.medal.unwrap_or(Medal::Bronze), middle, 112.0, swell, results.medal.is_some());
    let score = format!("{}: {}", trial.score_label, figure(results.score));
    canvas.text(&score, middle + vec2(90.0, -18.0), Align2::LEFT_CENTER, Type::bold(26.0, CREAM));
    let best = format!(
        "Best: {}{}",
        results.best.map_or("none yet".into(), figure),
        if results.is_best { " (new!)" } else { "" }
    );
    canvas.text(
        &best,
        middle + vec2(90.0, 20.0),
        Align2::LEFT_CENTER,
        Type::plain(20.0, if results.is_best { GOLD } else { FAINT }),
    );
    medal_row(canvas, trial, results.held, plate.top() + 222.0);
    if let Some(it) = &trial.reward {
        reward(canvas, it, results, rect(MIDDLE - 370.0, plate.top() + 306.0, 740.0, 78.0));
    }
    plate
}

fn reward(canvas: &mut Canvas, reward: &Reward, results: &Results, card: Rect) {
    let (heading, colour) = match (results.rewarded, results.held) {
        (true, _) => (format!("Reward: {}", reward.title), GOLD),
        (false, Some(_)) => (format!("Already yours: {}", reward.title), FAINT),
        (false, None) => (format!("Any medal earns {}", reward.title), FAINT),
    };
    canvas.fill(card, 10.0, WELL.gamma_multiply(0.6));
    canvas.outline(card, 10.0, 2.0, if results.rewarded { GOLD } else { Color32::TRANSPARENT });
    reward
        .icon
        .into_iter()
        .for_each(|icon| canvas.picture(icon, card.left_center() + vec2(40.0, 0.0), 52.0, 1.0, Color32::WHITE));
    canvas.text(&heading, card.left_top() + vec2(80.0, 12.0), Align2::LEFT_TOP, Type::bold(20.0, colour));
    canvas.text(
        &reward.text,
        card.left_top() + vec2(80.0, 42.0),
        Align2::LEFT_TOP,
        Type::plain(16.0, CREAM).within(645.0),
    );
}

fn ending(canvas: &mut Canvas, title: &str, text: &str, session: &Session) -> Rect {
    let (q, story) = (canvas.q, Type::plain(20.0, CREAM).within(720.0));
    let row = (300.0 / q.trials().count().max(1) as f32).min(50.0);
    let height = 90.0 + canvas.measure(text, story).y + 20.0 + q.trials().count() as f32 * row + BUTTONS;
    let plate = headed(canvas, title, GOLD, vec2(820.0, height));
    let top = canvas.text(text, pos2(MIDDLE, plate.top() + 90.0), Align2::CENTER_TOP, story).bottom() + 20.0;
    for (n, (scene, trial)) in q.trials().enumerate() {
        let card = rect(MIDDLE - 310.0, top + n as f32 * row, 620.0, row - 5.0);
        let record = session.world.progress().trials.get(&scene.name).copied().unwrap_or_default();
        let best = record
            .best
            .map_or("Still waiting for you".into(), |best| format!("{}: {}", trial.score_label, figure(best)));
        canvas.fill(card, 10.0, WELL.gamma_multiply(0.6));
        canvas.medal(
            record.medal.unwrap_or(Medal::Bronze),
            card.left_center() + vec2(30.0, 0.0),
            row - 10.0,
            1.0,
            record.medal.is_some(),
        );
        canvas.text(&trial.title, card.left_center() + vec2(62.0, 0.0), Align2::LEFT_CENTER, Type::bold(19.0, CREAM));
        canvas.text(&best, card.right_center() - vec2(18.0, 0.0), Align2::RIGHT_CENTER, Type::plain(17.0, FAINT));
    }
    plate
}
