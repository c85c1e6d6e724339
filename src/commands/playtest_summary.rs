//! What `playtest` prints, in words and as JSON.

use crate::answer::{Answer, printable};
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;
use wickmoor_playtest::{Batch, Mean, Sweep, difficulty_summary};
use wickmoor_quest::tables::Medal;

/// Stalls that are listed for each skill, in words.
const MAX_STALLS_LISTED: usize = 3;

pub(super) fn summarise(
    scene: Option<&str>,
    batches: &[Batch],
    sweep: Option<&Sweep>,
    unreached_states: &[String],
) -> Answer {
    let faults: BTreeSet<&String> = batches.iter().flat_map(|batch| &batch.runs).flat_map(|run| &run.faults).collect();
    let summary = difficulty_summary(scene, batches, sweep);
    let mut lines = vec![summary.clone()];
    for batch in batches {
        lines.push(batch_in_words(batch));
        lines.extend(stalls_in_words(batch));
    }
    let mut sweep_json = Vec::new();
    if let Some(sweep) = sweep {
        for point in &sweep.points {
            for batch in &point.batches {
                lines.push(format!("{}={}, {}", sweep.name, point.value, batch_in_words(batch)));
            }
            sweep_json.push(json!({ "value": point.value, "skills": batches_as_json(&point.batches) }));
        }
    }
    for fault in &faults {
        lines.push(format!("A fault in the quest: {fault}"));
    }
    if !unreached_states.is_empty() {
        lines.push(format!("Never entered: {}", unreached_states.join(", ")));
    }

    // The keys at the top are those of the last skill played.
    let mut json = batches.last().map_or(json!({}), batch_as_json);
    json["summary"] = json!(summary);
    json["unreached_states"] = json!(unreached_states);
    json["faults"] = json!(faults);
    json["skills"] = batches_as_json(batches);
    json["sweep"] = json!(sweep_json);
    let text = lines.iter().map(|line| printable(line) + "\n").collect();
    Answer::new(text, json)
}

fn batch_in_words(batch: &Batch) -> String {
    let win_rate = batch.win_rate();
    let mut line = format!(
        "{}: won {} of {} ({:.0} to {:.0}%), lost {}, timed out {}; median {:.0} s",
        batch.skill.name(),
        batch.wins(),
        batch.runs.len(),
        win_rate.low * 100.0,
        win_rate.high * 100.0,
        batch.losses(),
        batch.timeouts(),
        batch.median_seconds(),
    );
    if batch.runs.iter().any(|run| !run.medals.is_empty()) {
        let [bronze, silver, gold] = Medal::ALL.map(|medal| batch.medals(medal));
        line += &format!("; {gold} gold, {silver} silver, {bronze} bronze");
    }
    let deaths = batch.means(|run| &run.falls);
    if let Some(worst) = deaths.iter().max_by(|a, b| a.amount.total_cmp(&b.amount)) {
        let total: f64 = deaths.iter().map(|mean| mean.amount).sum();
        line += &format!("; {total:.1} deaths a run, most in {}", worst.name);
    }
    line
}

fn stalls_in_words(batch: &Batch) -> Vec<String> {
    let mut lines = Vec::new();
    for stall in batch.stalls().take(MAX_STALLS_LISTED) {
        lines.push(format!("  seed {} stalled {}", stall.seed, stall.whereabouts));
    }
    if batch.timeouts() > MAX_STALLS_LISTED {
        lines.push(format!("  and {} more", batch.timeouts() - MAX_STALLS_LISTED));
    }
    lines
}

fn batches_as_json(batches: &[Batch]) -> Value {
    batches.iter().map(batch_as_json).collect()
}

fn batch_as_json(batch: &Batch) -> Value {
    let mut medals = Map::new();
    for medal in Medal::ALL {
        medals.insert(medal.name().to_owned(), json!(batch.medals(medal)));
    }
    medals.sort_keys();
    let scores: Vec<f64> = batch.runs.iter().filter_map(|run| run.score).collect();
    let stalls: Vec<Value> =
        batch.stalls().map(|stall| json!({ "seed": stall.seed, "where": stall.whereabouts })).collect();
    json!({
        "skill": batch.skill.name(),
        "runs": batch.runs.len(),
        "wins": batch.wins(),
        "losses": batch.losses(),
        "timeouts": batch.timeouts(),
        "median_seconds": (f64::from(batch.median_seconds()) * 100.0).round() / 100.0,
        "medals": medals,
        "scores": scores,
        "damage_taken": means_as_json(batch.means(|run| &run.damage_taken)),
        "damage_dealt": means_as_json(batch.means(|run| &run.damage_dealt)),
        "deaths": means_as_json(batch.means(|run| &run.falls)),
        "choices": means_as_json(batch.means(|run| &run.choices)),
        "variables": means_as_json(batch.means(|run| &run.variables)),
        "stalls": stalls,
    })
}

fn means_as_json(means: Vec<Mean>) -> Map<String, Value> {
    let mut by_name = Map::new();
    for mean in means {
        by_name.insert(mean.name, json!(mean.amount));
    }
    by_name.sort_keys();
    by_name
}
