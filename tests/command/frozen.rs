//! Files that were written in a released format, and are never written again.

use crate::ask;
use serde_json::json;
use std::path::{Path, PathBuf};

fn frozen() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen")
}

#[test]
fn a_frozen_pack_and_a_frozen_recording_still_open() {
    assert_eq!(ask(&frozen(), &["check", "garden-1.wick"])["errors"], json!([]));
    for rules in [&[][..], &["--quest", "garden-1.wick"]] {
        assert_eq!(ask(&frozen(), &[&["replay", "garden-1.replay"], rules].concat())["outcome"], "won");
    }
}

#[test]
fn a_frozen_quest_and_its_pack_are_still_clean_and_can_be_won() {
    for quest in ["quest-1", "quest-1.wick"] {
        assert_eq!(ask(&frozen(), &["check", quest]), json!({ "errors": [], "warnings": [] }));
        assert_eq!(ask(&frozen(), &["playtest", quest, "--runs", "1"])["wins"], 1);
    }
}

/// In it, a door heals the hero.
#[test]
fn a_recording_made_under_rules_since_corrected_opens_and_says_where_it_diverges() {
    crate::refused(crate::run(&frozen(), &["replay", "door-1.replay"]), 1, "diverges from the recording at tick 46");
}
