//! The balance report: one HTML page that needs no other file, and runs no script.
//!
//! This file decides what the page says, under the sentence from `summary`. `html` has the pieces that it is laid out
//! with, and `charts` the bars and lines. `maps` marks deaths and timeouts on what `ground` and `pictures` draw.

mod charts;
mod ground;
mod html;
mod maps;
mod pictures;
mod summary;

pub use summary::difficulty_summary;

use crate::batch::{Batch, Mean};
use crate::coverage::{Coverage, unreached_states};
use crate::skill::Skill;
use charts::Bar;
use ground::Drawings;
use html::{card, definition, escape, group, list, note, table};
use std::collections::BTreeSet;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{Medal, Tables};

/// A sentence near the top of every report, by which one is also recognised.
const CAVEAT: &str = "These are a bot's results, not a playtest by people.";
const MOST_STALLS_LISTED: usize = 10;
const MOST_FAULTS_LISTED: usize = 10;
/// A chart of means has up to this many bars. The smallest share the last.
const MOST_BARS: usize = 9;
/// A time is given in minutes from this many seconds.
const LONG_SECONDS: f32 = 600.0;

/// The results of playing with several values of one of the quest's numbers.
pub struct Sweep {
    /// The number's name.
    pub name: String,
    /// The results for each value, in the order that they are drawn.
    pub points: Vec<SweepPoint>,
}

/// The results of playing with one value of a number.
pub struct SweepPoint {
    /// The value, as it would be written in the quest.
    pub value: String,
    /// One batch for each skill, in the same order as the report's own batches.
    pub batches: Vec<Batch>,
}

/// Whether a file that begins with these bytes is a report.
pub fn is_report(beginning: &[u8]) -> bool {
    String::from_utf8_lossy(beginning).contains(&format!("{CAVEAT}</p>"))
}

/// The report on one scene, or on the whole quest. `batches` has one batch for each skill, of the quest as written.
pub fn html_report(quest: &Quest, scene: Option<&str>, batches: &[Batch], sweep: Option<&Sweep>) -> String {
    let tables = quest.tables();
    let title = format!("{}: {}", tables.text(tables.title), scene.unwrap_or("the whole quest"));
    let mut body = format!("<p class=\"summary\">{}</p>\n", escape(&difficulty_summary(scene, batches, sweep)));
    body += &introduction(batches);
    body += &overview(batches, &unreached_states(batches, quest, Coverage::of_scene(scene)));
    if let Some(sweep) = sweep {
        body += &sweep_charts(batches, sweep);
    }
    let mut drawings = Drawings::default();
    for batch in batches.iter().rev() {
        body += &details(batch, tables, &mut drawings);
    }
    body += &drawings.definitions();
    html::page(&title, &body)
}

fn introduction(batches: &[Batch]) -> String {
    let runs = batches.first().map_or(&[][..], |batch| &batch.runs);
    let first_seed = runs.first().map_or(0, |run| run.seed);
    format!("<p>{} for each skill, from seed {first_seed}. {CAVEAT}</p>\n", counted(runs.len(), "run"))
}

/// The cards that compare the skills.
fn overview(batches: &[Batch], unreached: &[String]) -> String {
    let win_rates: Vec<Bar> = batches.iter().map(|batch| win_rate_bar(batch.skill.name(), batch)).collect();
    let mut cards = vec![
        card("Win rate, with its 95% interval", &charts::bars(&win_rates)),
        card("Results", &results(batches)),
        card("Times", &table(&["Skill", "Shortest", "Median", "Longest"], batches.iter().map(times_row))),
        card("What the skills mean", &skills(batches)),
    ];
    let faults: BTreeSet<String> =
        batches.iter().flat_map(|batch| &batch.runs).flat_map(|run| run.faults.clone()).collect();
    if !faults.is_empty() {
        cards.push(card("Faults in the quest", &list(&Vec::from_iter(faults), MOST_FAULTS_LISTED)));
    }
    cards.push(card("States never entered", &list(unreached, unreached.len())));
    group("Overview", &cards)
}

fn skills(batches: &[Batch]) -> String {
    let mut entries = String::new();
    for skill in Skill::ALL {
        if batches.iter().any(|batch| batch.skill == skill) {
            entries += &definition(skill.name(), &skill.description());
        }
    }
    format!("<dl>{entries}</dl>{}", note("Each is a setting of one bot. None was measured from people."))
}

fn win_rate_bar(label: &str, batch: &Batch) -> Bar {
    let wins = batch.win_rate();
    Bar {
        label: label.to_owned(),
        figure: format!("{:.0}% ({:.0} to {:.0})", wins.rate * 100.0, wins.low * 100.0, wins.high * 100.0),
        share: wins.rate,
        whisker: Some(wins.low..wins.high),
    }
}

/// A table of how the runs ended, and one of medals if any trial was played.
fn results(batches: &[Batch]) -> String {
    let ends = batches.iter().map(|batch| counts_row(batch, [batch.wins(), batch.losses(), batch.timeouts()]));
    let mut html = table(&["Skill", "Won", "Lost", "Timed out"], ends);
    if batches.iter().flat_map(|batch| &batch.runs).any(|run| !run.medals.is_empty()) {
        let medals = batches.iter().map(|batch| counts_row(batch, Medal::ALL.map(|medal| batch.medals(medal))));
        html += &table(&["Skill", "Bronze", "Silver", "Gold"], medals);
    }
    html
}

fn counts_row(batch: &Batch, counts: [usize; 3]) -> Vec<String> {
    let mut row = vec![batch.skill.name().to_owned()];
    row.extend(counts.map(|count| count.to_string()));
    row
}

fn times_row(batch: &Batch) -> Vec<String> {
    let lengths = batch.runs.iter().map(|run| run.seconds);
    let shortest = lengths.clone().reduce(f32::min).unwrap_or(0.0);
    let longest = lengths.reduce(f32::max).unwrap_or(0.0);
    let mut row = vec![batch.skill.name().to_owned()];
    for seconds in [shortest, batch.median_seconds(), longest] {
        row.push(duration(seconds, longest));
    }
    row
}

/// One chart for each skill, of its win rate against the values tried.
fn sweep_charts(batches: &[Batch], sweep: &Sweep) -> String {
    let mut cards = Vec::new();
    for (index, batch) in batches.iter().enumerate() {
        let bars: Vec<Bar> =
            sweep.points.iter().map(|point| win_rate_bar(&point.value, &point.batches[index])).collect();
        cards.push(card(batch.skill.name(), &charts::bars(&bars)));
    }
    group(&format!("Win rate against {}", sweep.name), &cards)
}

/// The cards about one skill.
fn details(batch: &Batch, tables: &Tables, drawings: &mut Drawings) -> String {
    let mut cards = maps::cards(batch, tables, drawings);
    let stalls: Vec<String> =
        batch.stalls().map(|stall| format!("Seed {} {}", stall.seed, stall.whereabouts)).collect();
    if !stalls.is_empty() {
        cards.push(card("Where it stalled", &list(&stalls, MOST_STALLS_LISTED)));
    }
    let health: Vec<&[f32]> = batch.runs.iter().map(|run| run.health_shares.as_slice()).collect();
    cards.push(card("Health over time, a line a run", &charts::health(&health)));
    for (title, means) in [
        ("Damage taken a run, by source", batch.means(|run| &run.damage_taken)),
        ("Casts a run", batch.means(|run| &run.casts)),
        ("Damage dealt a run, by ability", batch.means(|run| &run.damage_dealt)),
    ] {
        if !means.is_empty() {
            cards.push(card(title, &means_chart(&means)));
        }
    }
    group(&format!("The {} bot", batch.skill.name()), &cards)
}

/// A bar for each mean, given the largest first.
fn means_chart(means: &[Mean]) -> String {
    let total: f64 = means.iter().map(|mean| mean.amount).sum();
    let mut means = means.to_vec();
    if means.len() > MOST_BARS {
        let smallest = means.split_off(MOST_BARS - 1);
        let amount = smallest.iter().map(|mean| mean.amount).sum();
        means.push(Mean { name: counted(smallest.len(), "other"), amount });
    }
    let largest = means.iter().map(|mean| mean.amount).fold(0.0, f64::max);
    let mut bars = Vec::new();
    for mean in &means {
        bars.push(Bar {
            label: source_label(&mean.name).to_owned(),
            figure: format!("{:.1} ({:.0}%)", mean.amount, mean.amount / total * 100.0),
            share: mean.amount / largest,
            whisker: None,
        });
    }
    charts::bars(&bars)
}

/// A number with a noun whose plural ends in "s".
fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

/// A time, in the unit that suits the longest of those beside it.
fn duration(seconds: f32, longest_seconds: f32) -> String {
    if longest_seconds < LONG_SECONDS { format!("{seconds:.0} s") } else { format!("{:.1} min", seconds / 60.0) }
}

/// What a source of damage is called. A run has no name for the ground, or for an actor that has gone.
fn source_label(name: &str) -> &str {
    if name.is_empty() { "unknown source" } else { name }
}
