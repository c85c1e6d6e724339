//! `chart run`.

use crate::harness::Sandbox;
use serde_json::json;

const RING: &str = r#"<scxml xmlns="http://www.w3.org/2005/07/scxml">
    <state id="a"><transition event="e" target="b"/></state>
    <state id="b"><transition event="e" target="c"/></state>
    <state id="c"><transition event="e" target="a"/></state>
</scxml>"#;

#[test]
fn the_active_states_are_given_after_each_step() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.scxml", RING);
    assert_eq!(sandbox.ask("chart run ring.scxml +1s e"), json!({ "active": [["a"], ["a"], ["b"]] }));
}

#[test]
fn the_steps_can_be_repeated_and_timed() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.scxml", RING);
    let run = sandbox.ask("chart run ring.scxml e e --repeat 1000");
    assert_eq!(run["active"], json!([["c"]]));
    assert!(run["events_per_s"].as_u64() > Some(0));
}
