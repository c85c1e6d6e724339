//! `chart run`.

use crate::{Answer, read_text};
use serde_json::json;
use std::path::Path;
use wickmoor_chart::{Scxml, ScxmlRun};

pub(crate) fn run(file: &Path, steps: &[String], repeat: Option<u64>) -> Result<Answer, String> {
    let named = |why: String| format!("{}: {why}", file.display());
    let scxml = Scxml::parse(read_text(file)?.trim_start_matches([' ', '\t'])).map_err(|e| named(e.to_string()))?;
    let mut run = ScxmlRun::start(&scxml).map_err(named)?;
    if let Some(times) = repeat {
        let began = std::time::Instant::now();
        (0..times)
            .take_while(|_| !steps.is_empty())
            .flat_map(|_| steps)
            .try_for_each(|step| run.step(step))
            .map_err(named)?;
        let events = times as f64 * steps.iter().filter(|step| !step.starts_with('+')).count() as f64;
        let (rate, leaves) = ((events / began.elapsed().as_secs_f64().max(1e-9)).round(), run.leaves());
        let text = format!("{rate} events a second, ending in {}", leaves.join(" "));
        return Ok(Answer::new(text, json!({ "events_per_s": rate as u64, "active": [leaves] })));
    }
    let mut active = vec![run.leaves()];
    for step in steps {
        run.step(step).map_err(named)?;
        active.push(run.leaves());
    }
    let labels = ["start"].into_iter().chain(steps.iter().map(String::as_str));
    let text = labels.zip(&active).map(|(step, leaves)| format!("{step}: {}\n", leaves.join(" "))).collect();
    Ok(Answer::new(text, json!({ "active": active })))
}
