//! Small charts, as inline SVG. Lengths are in the SVG's own units, and `style.css` has the colours.

use super::html::{NOTHING, escape};
use crate::batch::WinRate;
use glam::Vec2;
use std::ops::Range;
use wickmoor_quest::tables::Solid;
use wickmoor_tilemap::Grid;

const CHART_WIDTH: f64 = 520.0;
/// The gap between a text and what it labels.
const TEXT_GAP: f64 = 8.0;

/// The room for a bar's label on the left, and for its figure on the right.
const BAR_MARGIN: f64 = 130.0;
const BAR_FULL_LENGTH: f64 = CHART_WIDTH - 2.0 * BAR_MARGIN;
const BAR_ROW_HEIGHT: f64 = 26.0;
/// How far down its row a bar, its whisker and the baseline of its texts are.
const BAR_TOP: f64 = 3.0;
const WHISKER_TOP: f64 = 7.0;
const BAR_BASELINE: f64 = 17.0;
const LONGEST_LABEL_CHARACTERS: usize = 18;

/// The area that a line chart's points lie in.
const PLOT_LEFT: f64 = 50.0;
const PLOT_BOTTOM: f64 = 160.0;
const PLOT_WIDTH: f64 = 440.0;
const PLOT_HEIGHT: f64 = 150.0;
/// The baseline of the labels under it, and the height of the whole chart.
const PLOT_LABEL_BASELINE: f64 = 180.0;
const PLOT_CHART_HEIGHT: f64 = 188.0;
/// How far a text's baseline is below its middle.
const BASELINE_DROP: f64 = 4.0;
/// The places along an axis that are labelled.
const AXIS_MARKS: [f64; 3] = [0.0, 0.5, 1.0];

const MOST_HEALTH_LINES: usize = 40;
const MOST_POINTS_IN_A_LINE: usize = 200;

/// One row of a bar chart.
pub(super) struct Bar {
    pub label: String,
    /// The text after the bar.
    pub figure: String,
    /// The bar's length, from 0 to 1.
    pub share: f64,
    /// An interval to mark on the bar, on the same scale.
    pub whisker: Option<Range<f64>>,
}

/// One point of a chart of win rates.
pub(super) struct LabelledRate<'a> {
    pub label: &'a str,
    pub win_rate: WinRate,
}

/// A chart of horizontal bars.
pub(super) fn bars(bars: &[Bar]) -> String {
    if bars.is_empty() {
        return NOTHING.to_owned();
    }
    let mut content = String::new();
    let mut top = 0.0;
    for bar in bars {
        content += &bar_row(bar, top);
        top += BAR_ROW_HEIGHT;
    }
    chart(top, &content)
}

fn bar_row(bar: &Bar, top: f64) -> String {
    let label: String = bar.label.chars().take(LONGEST_LABEL_CHARACTERS).collect();
    let mut row = text(BAR_MARGIN - TEXT_GAP, top + BAR_BASELINE, "end", &label);
    row += &bar_rectangle("track", top, 1.0);
    row += &bar_rectangle("bar", top, bar.share);
    if let Some(whisker) = &bar.whisker {
        let left = BAR_MARGIN + whisker.start * BAR_FULL_LENGTH;
        let right = BAR_MARGIN + whisker.end * BAR_FULL_LENGTH;
        let y = top + WHISKER_TOP;
        row += &path("whisker", &format!("M{left:.1} {y} v10 v-5 H{right:.1} v-5 v10"));
    }
    row + &text(BAR_MARGIN + BAR_FULL_LENGTH + TEXT_GAP, top + BAR_BASELINE, "start", &bar.figure)
}

fn bar_rectangle(class: &str, row_top: f64, share: f64) -> String {
    let y = row_top + BAR_TOP;
    let width = share * BAR_FULL_LENGTH;
    format!(r#"<rect class="{class}" x="{BAR_MARGIN}" y="{y}" width="{width:.1}" height="18" rx="3"/>"#)
}

/// A chart of the hero's health, with one line for each run. Each run has one sample a second.
pub(super) fn health(runs: &[&[f32]]) -> String {
    let most_samples = runs.iter().map(|samples| samples.len()).max().unwrap_or(0);
    let longest_seconds = most_samples.max(2) - 1;
    let mut content = percentage_rules();
    for x in AXIS_MARKS {
        content += &label_under_plot(x, &format!("{:.0} s", x * longest_seconds as f64));
    }
    let stride = longest_seconds / MOST_POINTS_IN_A_LINE + 1;
    for samples in runs.iter().take(MOST_HEALTH_LINES) {
        let mut points = Vec::new();
        for (second, &share) in samples.iter().enumerate() {
            if second.is_multiple_of(stride) || second + 1 == samples.len() {
                points.push(plot_point(second as f64 / longest_seconds as f64, f64::from(share)));
            }
        }
        content += &line("trace", &points);
    }
    chart(PLOT_CHART_HEIGHT, &content)
}

/// A chart of win rates side by side, each with its interval.
pub(super) fn win_rates(rates: &[LabelledRate]) -> String {
    let mut labels = String::new();
    let mut points = Vec::new();
    let mut marks = String::new();
    for (index, LabelledRate { label, win_rate }) in rates.iter().enumerate() {
        let x = (index as f64 + 0.5) / rates.len() as f64;
        let point = plot_point(x, win_rate.rate);
        labels += &label_under_plot(x, label);
        marks += &line("whisker", &[plot_point(x, win_rate.low), plot_point(x, win_rate.high)]);
        marks += &path("dot", &format!("M{point} h0"));
        points.push(point);
    }
    chart(PLOT_CHART_HEIGHT, &[percentage_rules(), labels, line("line", &points), marks].concat())
}

/// A map of some walls, with a spot at each position.
pub(super) fn map(walls: &Grid<Solid>, positions: impl Iterator<Item = Vec2>) -> String {
    let solid_cells = walls.iter().filter(|&(_, solid)| solid != Solid::No);
    let squares: String = solid_cells.map(|(cell, _)| format!("M{} {}h1v1h-1z", cell.x, cell.y)).collect();
    let spots: String =
        positions.map(|at| format!(r#"<circle cx="{:.1}" cy="{:.1}" r="0.45"/>"#, at.x, at.y)).collect();
    let size = walls.size();
    format!(r#"<svg class="map" viewBox="0 0 {} {}" role="img"><path d="{squares}"/>{spots}</svg>"#, size.x, size.y)
}

/// The horizontal rules of a line chart, labelled from 0% to 100%.
fn percentage_rules() -> String {
    let mut rules = String::new();
    for y in AXIS_MARKS {
        rules += &line("rule", &[plot_point(0.0, y), plot_point(1.0, y)]);
        rules += &text(PLOT_LEFT - TEXT_GAP, plot_y(y) + BASELINE_DROP, "end", &format!("{}%", y * 100.0));
    }
    rules
}

fn label_under_plot(x: f64, label: &str) -> String {
    text(plot_x(x), PLOT_LABEL_BASELINE, "middle", label)
}

/// A point of a line chart as a path's coordinates. `x` and `y` run from 0 to 1, rightwards and upwards.
fn plot_point(x: f64, y: f64) -> String {
    format!("{:.1} {:.1}", plot_x(x), plot_y(y))
}

fn plot_x(share: f64) -> f64 {
    PLOT_LEFT + share * PLOT_WIDTH
}

fn plot_y(share: f64) -> f64 {
    PLOT_BOTTOM - share * PLOT_HEIGHT
}

fn chart(height: f64, content: &str) -> String {
    format!(r#"<svg viewBox="0 0 {CHART_WIDTH} {height}" role="img">{content}</svg>"#)
}

fn line(class: &str, points: &[String]) -> String {
    path(class, &format!("M{}", points.join(" L")))
}

fn path(class: &str, commands: &str) -> String {
    format!(r#"<path class="{class}" d="{commands}"/>"#)
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escape(words))
}
