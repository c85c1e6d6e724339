//! Small charts, as inline SVG.

use crate::run::Death;
use wickmoor_quest::tables::Solid;

const WIDTH: f64 = 520.0;
const LABELS: f64 = 130.0;
const ROW: f64 = 26.0;

/// A quest's text stays text.
pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

fn svg(height: f64, inside: &str) -> String {
    format!(r#"<svg viewBox="0 0 {WIDTH} {height}" role="img">{inside}</svg>"#)
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escape(words))
}

pub(super) struct Bar {
    pub label: String,
    pub figure: String,
    /// From 0 to 1, as are the ends of `whisker`.
    pub length: f64,
    pub whisker: Option<[f64; 2]>,
}

pub(super) fn bars(bars: impl IntoIterator<Item = Bar>) -> String {
    let (mut inside, mut top, full) = (String::new(), 0.0, WIDTH - LABELS - 130.0);
    for bar in bars {
        let label: String = bar.label.chars().take(18).collect();
        inside += &text(LABELS - 8.0, top + 17.0, "end", &label);
        for (class, length) in [("track", 1.0), ("bar", bar.length)] {
            inside += &format!(
                r#"<rect class="{class}" x="{LABELS}" y="{}" width="{:.1}" height="18" rx="3"/>"#,
                top + 3.0,
                length * full
            );
        }
        if let Some([low, high]) = bar.whisker.map(|ends| ends.map(|end| LABELS + end * full)) {
            inside += &format!(r#"<path class="whisker" d="M{low:.1} {} v10 v-5 H{high:.1} v-5 v10"/>"#, top + 7.0);
        }
        inside += &text(LABELS + full + 8.0, top + 17.0, "start", &bar.figure);
        top += ROW;
    }
    if inside.is_empty() { "<p>None.</p>".into() } else { svg(top, &inside) }
}

/// A frame for points that run from 0 to 1 each way, with labels along the bottom and 0 to 100% up the side.
fn plot(ticks: &[(f64, String)], draw: impl Fn(&dyn Fn(f64, f64) -> String) -> String) -> String {
    let at = |x: f64, y: f64| (50.0 + x * (WIDTH - 80.0), 160.0 - y * 150.0);
    let point = |x, y| format!("{:.1} {:.1}", at(x, y).0, at(x, y).1);
    let mut inside = String::new();
    for share in [0.0, 0.5, 1.0] {
        inside += &format!(r#"<path class="rule" d="M{} L{}"/>"#, point(0.0, share), point(1.0, share));
        inside += &text(42.0, at(0.0, share).1 + 4.0, "end", &format!("{}%", share * 100.0));
    }
    inside.extend(ticks.iter().map(|(x, label)| text(at(*x, 0.0).0, 180.0, "middle", label)));
    svg(188.0, &(inside + &draw(&point)))
}

/// One line a run, from one sample a second.
pub(super) fn health(runs: &[&[f32]]) -> String {
    let longest = runs.iter().map(|run| run.len()).max().unwrap_or(0).max(2) - 1;
    let ticks = [0.0, 0.5, 1.0].map(|share| (share, format!("{:.0} s", share * longest as f64)));
    plot(&ticks, |point| {
        let line = |run: &&[f32]| {
            let kept = run.iter().enumerate().filter(|&(n, _)| n % (longest / 200 + 1) == 0 || n + 1 == run.len());
            let points: Vec<_> = kept.map(|(n, &share)| point(n as f64 / longest as f64, share.into())).collect();
            format!(r#"<path class="trace" d="M{}"/>"#, points.join(" L"))
        };
        runs.iter().take(40).map(line).collect()
    })
}

/// Win rates, each between its interval's ends, against the values tried.
pub(super) fn sweep(values: &[(&str, [f64; 3])]) -> String {
    let x = |n: usize| (n as f64 + 0.5) / values.len() as f64;
    let ticks: Vec<_> = values.iter().enumerate().map(|(n, (value, _))| (x(n), (*value).to_owned())).collect();
    plot(&ticks, |point| {
        let line: Vec<_> = values.iter().enumerate().map(|(n, (_, rate))| point(x(n), rate[1])).collect();
        let mark = |(n, (_, [low, rate, high])): (usize, &(&str, [f64; 3]))| {
            let [low, rate, high] = [low, rate, high].map(|&y| point(x(n), y));
            format!(r#"<path class="whisker" d="M{low} L{high}"/><path class="dot" d="M{rate} h0"/>"#)
        };
        format!(r#"<path class="line" d="M{}"/>"#, line.join(" L"))
            + &values.iter().enumerate().map(mark).collect::<String>()
    })
}

/// Deaths in one place, on the walls of the first.
pub(super) fn deaths(deaths: &[&Death]) -> String {
    let walls = &deaths[0].walls;
    let solid = walls.iter().filter(|&(_, solid)| solid != Solid::No);
    let tiles: String = solid.map(|(cell, _)| format!("M{} {}h1v1h-1z", cell.x, cell.y)).collect();
    let spots: String =
        deaths.iter().map(|it| format!(r#"<circle cx="{:.1}" cy="{:.1}" r="0.45"/>"#, it.at.x, it.at.y)).collect();
    let size = walls.size();
    format!(r#"<svg class="map" viewBox="0 0 {} {}" role="img"><path d="{tiles}"/>{spots}</svg>"#, size.x, size.y)
}
