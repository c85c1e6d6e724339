//! The commands that make, check, pack and playtest a maker's quest.

use crate::harness::{Sandbox, assert_ended, json_of};
use serde_json::json;
use wickmoor_quest::Source;

/// The hero is struck down when the fuse has burned.
const BOMB: &str = r#"quest "Bomb" start="cell"
    number "fuse" "3s"
    tileset "plain" { tile 1 "floor"; }
    actor "me" { health 1; }
    scene "cell" {
        tiles "plain"; map "cell.txt"; marker "start" 1 1; hero "me" at="start"
        state "burning" { after "fuse" { damage 1 who="hero"; }; after "60s" goto="safe"; }
        state "safe"
    }"#;

#[test]
fn check_gives_each_error_its_place_its_code_and_a_fix_that_works() {
    let sandbox = Sandbox::with_quest();
    let text = "\nactor \"bats\" extends=\"ogr\"";
    sandbox.write("mine/cave.kdl", text);
    let output = sandbox.run("check mine --json");
    assert_ended(&output, 1, "no actor `ogr`");
    assert_ended(&output, 1, "cave.kdl:2:14");
    let error = &json_of(&output)["errors"][0];
    assert_eq!(error["file"], "cave.kdl");
    assert_eq!(error["line"], 2);
    assert!(error["code"].is_string());

    let fix = &error["fix"];
    let mut fixed = text.to_owned();
    let bytes = fix["start"].as_u64().unwrap() as usize..fix["end"].as_u64().unwrap() as usize;
    fixed.replace_range(bytes, fix["replacement"].as_str().unwrap());
    sandbox.write("mine/cave.kdl", fixed);
    assert_eq!(sandbox.ask("check mine")["errors"], json!([]));
}

#[test]
fn new_overwrites_nothing() {
    let sandbox = Sandbox::with_quest();
    sandbox.write("mine/hero.kdl", "// mine");
    sandbox.assert_refused("new mine", "there is something here already");
    assert_eq!(sandbox.text("mine/hero.kdl"), "// mine");
}

#[test]
fn a_pack_holds_the_tiled_map_that_is_used_and_no_stray_note() {
    let sandbox = Sandbox::with_quest();
    sandbox.ask("map convert mine/maps/glade.txt mine/maps/glade.tmx");
    sandbox.write("mine/quest.kdl", sandbox.text("mine/quest.kdl").replace("glade.txt", "glade.tmx"));
    sandbox.write("mine/todo.txt", "Private");
    sandbox.ask("pack mine -o mine.wick");
    assert_eq!(sandbox.ask("check mine.wick")["errors"], json!([]));
    let pack = Source::from_pack(&sandbox.read("mine.wick")).unwrap();
    assert!(pack.text("maps/glade.tmx").is_some());
    assert_eq!(pack.paths().find(|path| path.ends_with(".txt")), None);

    sandbox.write("cut.wick", &sandbox.read("mine.wick")[..999]);
    sandbox.assert_refused("check cut.wick", "this pack is truncated");
}

#[test]
fn playtest_reports_records_and_sweeps_with_status_0_whatever_the_results() {
    let sandbox = Sandbox::new();
    sandbox.write("bomb/quest.kdl", BOMB);
    sandbox.write("bomb/cell.txt", "1 1 1\n1 1 1\n");
    let report =
        sandbox.ask("playtest bomb --scene cell --runs 2 --skill idle --record runs --html r.html --set fuse=1s,2s");
    assert_eq!(["runs", "wins", "losses", "timeouts"].map(|key| report[key].as_u64()), [2, 0, 2, 0].map(Some));
    assert_eq!(report["unreached_states"], json!(["cell/safe"]));
    let batches = [&report["sweep"][0]["skills"][0], &report["sweep"][1]["skills"][0], &report];
    assert_eq!(batches.map(|batch| batch["median_seconds"].as_f64().unwrap().round()), [1.0, 2.0, 3.0]);
    assert_eq!(sandbox.ask("replay runs/cell-idle-1.replay")["outcome"], "lost");
    assert!(sandbox.text("r.html").contains("Win rate against fuse"));
    sandbox.assert_refused("playtest bomb --set nothing=1", "no `number \"nothing\"`");
}

#[test]
fn playtest_sums_up_alike_in_text_in_json_and_on_the_page() {
    let sandbox = Sandbox::new();
    sandbox.write("bomb/quest.kdl", BOMB);
    sandbox.write("bomb/cell.txt", "1 1 1\n1 1 1\n");
    let arguments = "playtest bomb --scene cell --runs 5 --skill novice --html r.html";
    let summary = "This scene was too hard for the novice bot: novice won 0 of 5.";
    assert!(sandbox.run(arguments).stdout.starts_with(summary.as_bytes()));
    assert_eq!(sandbox.ask(arguments)["summary"], summary);
    assert!(sandbox.text("r.html").contains(summary));
}

#[test]
fn every_command_that_reads_text_tells_of_a_stray_byte() {
    let sandbox = Sandbox::with_quest();
    sandbox.write("mine/more.kdl", b"\n// caf\xe9");
    sandbox.write("m.txt", b"1 1\n1 1 # caf\xe9");
    sandbox.write("c.scxml", b"<scxml>\n<state id='a'/><!-- caf\xe9 --></scxml>");
    for arguments in
        ["pack mine -o a.wick", "playtest mine --runs 1 --skill idle", "map show m.txt", "chart run c.scxml"]
    {
        let output = sandbox.run(arguments);
        assert_ended(&output, 0, ":2:");
        assert_ended(&output, 0, "save the file as UTF-8");
    }
}

#[test]
fn each_template_is_clean_and_packs_with_its_library() {
    let sandbox = Sandbox::new();
    for template in ["arena", "adventure", "pixel"] {
        sandbox.ask(&format!("new {template} --template {template}"));
        assert!(!sandbox.path(&format!("{template}/(built in)")).exists());
        sandbox.ask(&format!("pack {template} -o {template}.wick"));
        let report = sandbox.ask(&format!("check {template}.wick"));
        assert_eq!(report["errors"], json!([]), "{template}");
        assert_eq!(report["warnings"], json!([]), "{template}");
    }
}

#[test]
fn the_library_of_parts_is_written_out_and_then_used_in_place_of_the_programs() {
    let sandbox = Sandbox::new();
    sandbox.ask("new mine --template adventure");
    sandbox.ask("parts mine/parts");
    sandbox.write("mine/parts/more.kdl", r#"actor "urn" extends="pot""#);
    sandbox.write("mine/more.kdl", r#"actor "vase" extends="parts:urn""#);
    assert_eq!(sandbox.ask("check mine")["errors"], json!([]));
    sandbox.assert_refused("parts mine/parts", "there is something here already");
}
