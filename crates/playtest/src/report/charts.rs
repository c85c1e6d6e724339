//! Small charts. Their labels are HTML, so that they keep their size and wrap on a narrow screen.

use super::duration;
use super::html::{NOTHING, escape};
use std::ops::Range;

/// The width and the height of a line chart's own units. It is stretched to fit its card.
const PLOT_SIDE: f64 = 1000.0;
const MOST_HEALTH_LINES: usize = 40;
const MOST_POINTS_IN_A_LINE: usize = 200;
/// The opacity that a chart's lines share between them, and the least and the most that one has.
const SHARED_OPACITY: f64 = 3.0;
const FAINTEST_LINE: f64 = 0.3;
const STRONGEST_LINE: f64 = 0.9;

/// One row of a bar chart.
pub(super) struct Bar {
    pub label: String,
    /// The text across from the label.
    pub figure: String,
    /// The bar's length, from 0 to 1.
    pub share: f64,
    /// An interval to mark on the bar, on the same scale.
    pub whisker: Option<Range<f64>>,
}

/// A chart of horizontal bars, each under its label and figure.
pub(super) fn bars(bars: &[Bar]) -> String {
    if bars.is_empty() {
        return NOTHING.to_owned();
    }
    bars.iter().map(bar_row).collect()
}

fn bar_row(bar: &Bar) -> String {
    let mut track = stretch("bar", &(0.0..bar.share));
    if let Some(whisker) = &bar.whisker {
        track += &stretch("whisker", whisker);
    }
    let label = escape(&bar.label);
    let figure = escape(&bar.figure);
    format!(r#"<div class="row"><span>{label}</span><span>{figure}</span><div class="track">{track}</div></div>"#)
}

/// A box over part of a bar's track, which runs from 0 to 1.
fn stretch(class: &str, shares: &Range<f64>) -> String {
    let left = shares.start * 100.0;
    let width = (shares.end - shares.start) * 100.0;
    format!(r#"<div class="{class}" style="left:{left:.1}%;width:{width:.1}%"></div>"#)
}

/// A chart of the hero's health, with one line for each run. Each run has one sample a second.
pub(super) fn health(runs: &[&[f32]]) -> String {
    let runs = &runs[..runs.len().min(MOST_HEALTH_LINES)];
    let most_samples = runs.iter().map(|samples| samples.len()).max().unwrap_or(0);
    // An even length gives the middle label a whole number.
    let seconds = (most_samples.max(2) - 1).next_multiple_of(2);
    let opacity = (SHARED_OPACITY / runs.len() as f64).clamp(FAINTEST_LINE, STRONGEST_LINE);
    let lines: String = runs.iter().map(|samples| health_line(samples, seconds)).collect();
    let middle = PLOT_SIDE / 2.0;
    format!(
        concat!(
            r#"<div class="plot"><div class="y"><span>100%</span><span>50%</span><span>0%</span></div>"#,
            r#"<svg viewBox="0 0 {side} {side}" preserveAspectRatio="none" role="img" aria-label="Health over time">"#,
            r#"<path class="rule" d="M0 0h{side}M0 {middle}h{side}M0 {side}h{side}M{middle} 0v{side}"/>"#,
            r#"<g stroke-opacity="{opacity:.2}">{lines}</g></svg>"#,
            r#"<div class="x"><span>0 s</span><span>{half}</span><span>{whole}</span></div></div>"#,
        ),
        side = PLOT_SIDE,
        middle = middle,
        opacity = opacity,
        lines = lines,
        half = duration(seconds as f32 / 2.0, seconds as f32),
        whole = duration(seconds as f32, seconds as f32),
    )
}

/// One run's line. Where a point stands for several samples it has the lowest, so that no death is passed over.
fn health_line(samples: &[f32], seconds: usize) -> String {
    let stride = seconds / MOST_POINTS_IN_A_LINE + 1;
    let mut points = Vec::new();
    for (index, chunk) in samples.chunks(stride).enumerate() {
        let share = chunk.iter().copied().fold(1.0, f32::min).max(0.0);
        let x = (index * stride) as f64 / seconds as f64 * PLOT_SIDE;
        let y = (1.0 - f64::from(share)) * PLOT_SIDE;
        points.push(format!("{x:.0} {y:.0}"));
    }
    format!(r#"<polyline class="trace" points="{}"/>"#, points.join(" "))
}
