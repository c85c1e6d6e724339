//! The balance report: one HTML page that needs no other file, and runs no script.
//!
//! This file decides what the page says. `html` has the pieces that it is laid out with, and `charts` draws the SVG.

mod charts;
mod html;

use crate::batch::{Batch, Mean};
use crate::coverage::{Coverage, unreached_states};
use crate::run::Death;
use charts::{Bar, LabelledRate};
use html::{card, group, list, table};
use std::collections::BTreeMap;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Medal;

/// A sentence near the top of every report, by which one is also recognised.
const CAVEAT: &str = "These are a bot's results, not a playtest by people.";
const MOST_STALLS_LISTED: usize = 10;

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
    let mut body = introduction(batches);
    body += &overview(batches, &unreached_states(batches, quest, Coverage::of_scene(scene)));
    if let Some(sweep) = sweep {
        body += &sweep_charts(batches, sweep);
    }
    for batch in batches.iter().rev() {
        body += &details(batch);
    }
    html::page(&title, &body)
}

fn introduction(batches: &[Batch]) -> String {
    let runs = batches.first().map_or(&[][..], |batch| &batch.runs);
    let first_seed = runs.first().map_or(0, |run| run.seed);
    format!("<p>{} runs for each skill, from seed {first_seed}. {CAVEAT}</p>\n", runs.len())
}

/// The cards that compare the skills.
fn overview(batches: &[Batch], unreached: &[String]) -> String {
    let win_rates: Vec<Bar> = batches.iter().map(win_rate_bar).collect();
    let result_headings = ["Skill", "Won", "Lost", "Timed out", "Bronze", "Silver", "Gold"];
    let time_headings = ["Skill", "Shortest", "Median", "Longest"];
    let cards = [
        card("Win rate, with its 95% interval", &charts::bars(&win_rates)),
        card("Results and medals", &table(&result_headings, batches.iter().map(results_row))),
        card("Times", &table(&time_headings, batches.iter().map(times_row))),
        card("States never entered", &list(unreached)),
    ];
    group("Overview", &cards)
}

fn win_rate_bar(batch: &Batch) -> Bar {
    let wins = batch.win_rate();
    Bar {
        label: batch.skill.name().to_owned(),
        figure: format!("{:.0}% ({:.0} to {:.0})", wins.rate * 100.0, wins.low * 100.0, wins.high * 100.0),
        share: wins.rate,
        whisker: Some(wins.low..wins.high),
    }
}

fn results_row(batch: &Batch) -> Vec<String> {
    let mut row = vec![batch.skill.name().to_owned()];
    for count in [batch.wins(), batch.losses(), batch.timeouts()] {
        row.push(count.to_string());
    }
    for medal in Medal::ALL {
        row.push(batch.medals(medal).to_string());
    }
    row
}

fn times_row(batch: &Batch) -> Vec<String> {
    let lengths = batch.runs.iter().map(|run| run.seconds);
    let shortest = lengths.clone().reduce(f32::min).unwrap_or(0.0);
    let longest = lengths.reduce(f32::max).unwrap_or(0.0);
    let mut row = vec![batch.skill.name().to_owned()];
    for seconds in [shortest, batch.median_seconds(), longest] {
        row.push(format!("{seconds:.0} s"));
    }
    row
}

/// One chart for each skill, of its win rate against the values tried.
fn sweep_charts(batches: &[Batch], sweep: &Sweep) -> String {
    let mut cards = Vec::new();
    for (index, batch) in batches.iter().enumerate() {
        let mut rates = Vec::new();
        for point in &sweep.points {
            rates.push(LabelledRate { label: &point.value, win_rate: point.batches[index].win_rate() });
        }
        cards.push(card(batch.skill.name(), &charts::win_rates(&rates)));
    }
    group(&format!("Win rate against {}", sweep.name), &cards)
}

/// The cards about one skill.
fn details(batch: &Batch) -> String {
    let health: Vec<&[f32]> = batch.runs.iter().map(|run| run.health_shares.as_slice()).collect();
    let mut cards = vec![
        card("Health over time, a line a run", &charts::health(&health)),
        card("Damage taken a run, by source", &means_chart(&batch.means(|run| &run.damage_taken))),
        card("Casts a run", &means_chart(&batch.means(|run| &run.casts))),
        card("Damage dealt a run, by ability", &means_chart(&batch.means(|run| &run.damage_dealt))),
    ];
    let mut deaths_by_place: BTreeMap<&str, Vec<&Death>> = BTreeMap::new();
    for death in batch.runs.iter().flat_map(|run| &run.deaths) {
        deaths_by_place.entry(&death.place_name).or_default().push(death);
    }
    for (place_name, deaths) in deaths_by_place {
        cards.push(deaths_card(place_name, &deaths));
    }
    let stalls = batch.stalls().take(MOST_STALLS_LISTED);
    let stall_lines: Vec<String> = stalls.map(|stall| format!("Seed {} {}", stall.seed, stall.whereabouts)).collect();
    if !stall_lines.is_empty() {
        cards.push(card("Where it stalled", &list(&stall_lines)));
    }
    group(&format!("The {}", batch.skill.name()), &cards)
}

/// A bar for each mean, given the largest first.
fn means_chart(means: &[Mean]) -> String {
    let total: f64 = means.iter().map(|mean| mean.amount).sum();
    let mut bars = Vec::new();
    for mean in means {
        bars.push(Bar {
            label: mean.name.clone(),
            figure: format!("{:.1} ({:.0}%)", mean.amount, mean.amount / total * 100.0),
            share: mean.amount / means[0].amount,
            whisker: None,
        });
    }
    charts::bars(&bars)
}

/// A map of the deaths in one place, of which there is at least one.
fn deaths_card(place_name: &str, deaths: &[&Death]) -> String {
    let walls = &deaths[0].walls;
    let mut content = charts::map(walls, deaths.iter().map(|death| death.position));
    if deaths.iter().any(|death| death.walls != *walls) {
        content += "<p>Walls differed; the first run's are drawn.</p>";
    }
    card(&format!("Deaths in {place_name}: {}", deaths.len()), &content)
}
