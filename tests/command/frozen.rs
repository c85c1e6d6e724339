//! Files that earlier builds wrote, and that are never written again. The number in a name is the file's format.

use crate::harness::Sandbox;
use serde_json::json;

#[test]
fn a_pack_and_a_recording_of_each_format_still_open() {
    let sandbox = Sandbox::new();
    for format in [1, 2] {
        let garden = format!("@tests/frozen/garden-{format}");
        assert_eq!(sandbox.ask(&format!("check {garden}.wick"))["errors"], json!([]));
        assert_eq!(sandbox.ask(&format!("replay {garden}.replay"))["outcome"], "won");
        assert_eq!(sandbox.ask(&format!("replay {garden}.replay --quest {garden}.wick"))["outcome"], "won");
    }
}

#[test]
fn a_quest_and_its_pack_are_still_clean_and_can_be_won() {
    let sandbox = Sandbox::new();
    for quest in ["@tests/frozen/quest-1", "@tests/frozen/quest-1.wick"] {
        assert_eq!(sandbox.ask(&format!("check {quest}")), json!({ "errors": [], "warnings": [] }));
        assert_eq!(sandbox.ask(&format!("playtest {quest} --runs 1"))["wins"], 1);
    }
}

#[test]
fn a_recording_of_format_3_still_opens() {
    assert_eq!(Sandbox::new().ask("replay @tests/frozen/garden-3.replay")["outcome"], "won");
}

/// In this recording, the hero lives only because the damage is turned down.
#[test]
fn a_recording_of_format_1_keeps_its_assists() {
    assert_eq!(Sandbox::new().ask("replay @tests/frozen/assisted-1.replay")["outcome"], "won");
}

/// In this recording, a door heals the hero.
#[test]
fn a_recording_made_under_rules_since_corrected_opens_and_says_where_it_diverges() {
    Sandbox::new().assert_refused("replay @tests/frozen/door-1.replay", "diverges from the recording at tick 46");
}
