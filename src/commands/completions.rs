//! `completions`.

use crate::answer::Answer;
use crate::arguments::Arguments;
use clap::CommandFactory;
use serde_json::json;

pub(super) fn completions(shell: clap_complete::Shell) -> Answer {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "wickmoor", &mut script);
    let script = String::from_utf8_lossy(&script);
    Answer::new(script.to_string(), json!({ "script": script }))
}
