//! `chart run`.

use crate::{Answer, read};
use serde_json::json;
use std::path::Path;
use wickmoor_chart::{Scxml, ScxmlRun};
use wickmoor_tilemap::decode_text;

pub(crate) fn run(file: &Path, steps: &[String]) -> Result<Answer, String> {
    let named = |why: String| format!("{}: {why}", file.display());
    let scxml =
        Scxml::parse(decode_text(&read(file)?).trim_start_matches([' ', '\t'])).map_err(|e| named(e.to_string()))?;
    let mut run = ScxmlRun::start(&scxml).map_err(named)?;
    let mut active = vec![run.leaves()];
    for step in steps {
        run.step(step).map_err(named)?;
        active.push(run.leaves());
    }
    let labels = ["start"].into_iter().chain(steps.iter().map(String::as_str));
    let text = labels.zip(&active).map(|(step, leaves)| format!("{step}: {}\n", leaves.join(" "))).collect();
    Ok(Answer::new(text, json!({ "active": active })))
}
