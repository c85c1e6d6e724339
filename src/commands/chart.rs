//! `chart run`.

use super::files::read_text;
use crate::answer::Answer;
use crate::error::{CommandError, InFile};
use serde_json::json;
use std::path::Path;
use std::time::Instant;
use wickmoor_chart::{Scxml, ScxmlRun, ScxmlRunError};

/// A clock may read no time at all for a short run.
const SHORTEST_SECONDS: f64 = 1e-9;

pub(super) fn run(file: &Path, steps: &[String], repeat: Option<u64>) -> Result<Answer, CommandError> {
    let text = read_text(file)?;
    let scxml = Scxml::parse(text.trim_start_matches([' ', '\t'])).in_file(file)?;
    let run = ScxmlRun::start(&scxml).in_file(file)?;
    match repeat {
        Some(times) => time_steps(run, steps, times).in_file(file),
        None => trace_steps(run, steps).in_file(file),
    }
}

/// Says which states are active at the start and after each step.
fn trace_steps<'a>(mut run: ScxmlRun<'a>, steps: &'a [String]) -> Result<Answer, ScxmlRunError> {
    let mut text = format!("start: {}\n", run.leaves().join(" "));
    let mut active = vec![run.leaves()];
    for step in steps {
        run.step(step)?;
        text += &format!("{step}: {}\n", run.leaves().join(" "));
        active.push(run.leaves());
    }
    Ok(Answer::new(text, json!({ "active": active })))
}

/// Says how fast all the steps go when they are taken many times over.
fn time_steps<'a>(mut run: ScxmlRun<'a>, steps: &'a [String], times: u64) -> Result<Answer, ScxmlRunError> {
    let rounds = if steps.is_empty() { 0 } else { times };
    let began = Instant::now();
    for _ in 0..rounds {
        for step in steps {
            run.step(step)?;
        }
    }
    let seconds = began.elapsed().as_secs_f64().max(SHORTEST_SECONDS);
    let events_in_a_round = steps.iter().filter(|step| !step.starts_with('+')).count();
    let rate = (rounds as f64 * events_in_a_round as f64 / seconds).round();
    let leaves = run.leaves();
    let text = format!("{rate} events a second, ending in {}", leaves.join(" "));
    Ok(Answer::new(text, json!({ "events_per_s": rate as u64, "active": [leaves] })))
}
