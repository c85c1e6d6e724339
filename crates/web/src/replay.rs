//! Playing a recording without showing it, to compare a browser's rules with the desktop's.

use crate::error::PageError;
use serde_json::json;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;
use wickmoor_quest::Quest;
use wickmoor_sim::{Events, Recording, Replay};

/// Plays a recording to its end, and returns the JSON that `wickmoor replay --json` prints.
#[wasm_bindgen]
pub fn replay(recording: &[u8]) -> Result<String, JsValue> {
    Ok(play_to_end(recording)?.to_string())
}

fn play_to_end(bytes: &[u8]) -> Result<serde_json::Value, PageError> {
    let recording = Recording::from_bytes(bytes)?;
    let quest = Quest::new(recording.source().clone()).map_err(PageError::Quest)?;
    let mut replay = Replay::new(&recording, &quest, false)?;
    while replay.step(&mut Events::new())? {}
    let world = replay.world();
    let hash = format!("{:016x}", world.hash());
    Ok(json!({ "ticks": world.ticks(), "hash": hash, "outcome": world.outcome().name() }))
}
