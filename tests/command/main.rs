//! The `wickmoor` command, as scripts use it.

mod frozen;
mod outputs;
#[cfg(target_os = "linux")]
mod windows;

use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use tempfile::tempdir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_wickmoor");
const QUEST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/quests/wickmoor");

fn command(folder: &Path, program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("WICKMOOR_HOME", folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn run(folder: &Path, arguments: &[&str]) -> Output {
    command(folder, PROGRAM).args(arguments).output().unwrap()
}

#[track_caller]
fn ask(folder: &Path, arguments: &[&str]) -> Value {
    let output = run(folder, &[arguments, &["--json"]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn refused(output: Output, status: i32, words: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && said.contains(words), "{:?}: {said}", output.status);
}

#[test]
fn check_passes_the_built_in_quest_and_lists_the_errors_of_another() {
    let folder = tempdir().unwrap();
    assert_eq!(ask(folder.path(), &["check"]), json!({ "errors": [], "warnings": [] }));
    fs::write(folder.path().join("quest.kdl"), "\nquest \"Mine\" start=\"nowhere\"").unwrap();
    let output = run(folder.path(), &["check", ".", "--json"]);
    let error = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["errors"][0];
    assert_eq!((&error["file"], &error["line"]), (&json!("quest.kdl"), &json!(2)));
    refused(output, 1, "quest.kdl:2:14: error: no scene `nowhere`");
}

#[test]
fn a_pack_is_the_one_built_in_and_draws_the_same_pixels() {
    let folder = tempdir().unwrap();
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    ask(folder.path(), &["pack", QUEST, "-o", "my game.wick"]);
    assert!(read("my game.wick") == fs::read(concat!(env!("OUT_DIR"), "/wickmoor.wick")).unwrap());
    ask(folder.path(), &["shot", "--scene", "fortress", "--tick", "200", "-o", "a.png"]);
    ask(folder.path(), &["shot", "my game.wick", "--scene", "fortress", "--tick", "200", "-o", "b.png"]);
    ask(folder.path(), &["shot", "--scene", "fortress", "--tick", "200", "--seed", "1", "-o", "c.png"]);
    assert!(read("a.png") == read("b.png") && read("a.png") != read("c.png"));
    assert_eq!(png::Decoder::new(std::io::Cursor::new(read("a.png"))).read_info().unwrap().info().size(), (1280, 720));
    fs::write(folder.path().join("cut.wick"), &read("my game.wick")[..999]).unwrap();
    refused(run(folder.path(), &["check", "cut.wick"]), 1, "cut.wick:1:1: error: this pack is truncated");
}

#[test]
fn chart_run_and_map_path_answer_in_json() {
    let folder = tempdir().unwrap();
    let chart = "<scxml><state id='a'><transition event='go' target='b'/></state><state id='b'/></scxml>";
    fs::write(folder.path().join("c.scxml"), chart).unwrap();
    assert_eq!(
        ask(folder.path(), &["chart", "run", "c.scxml", "+1s", "go"]),
        json!({ "active": [["a"], ["a"], ["b"]] })
    );
    fs::write(folder.path().join("m.txt"), "1 0 1\n1 2 1").unwrap();
    let path = ["map", "path", "m.txt", "--from", "0,0", "--to", "2,0"];
    assert_eq!(ask(folder.path(), &path), json!({ "length": 4.0 }));
    assert_eq!(ask(folder.path(), &[&path[..], &["--solid", "0,2"]].concat()), json!({ "length": null }));
}

#[test]
fn bad_input_is_status_1_and_bad_usage_status_2() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("floor.txt"), "2 1 1\n1 99 3").unwrap();
    for (arguments, status, words) in [
        ("play floor.txt", 1, "floor.txt:2:3: error: row 2, column 2 is the unknown tile 99"),
        ("play --scene nowhere", 1, "no scene `nowhere`; choose from"),
        ("check missing", 1, "missing:1:1: error: cannot read"),
        ("replay floor.txt", 1, "floor.txt: this is not a Wickmoor recording"),
        ("chart run floor.txt", 1, "floor.txt: line 1"),
        ("map path floor.txt --from 0,0 --to 9,9", 1, "9,9 is outside the map"),
        ("map path floor.txt --from 0 --to 1,1", 2, "a column and a row"),
        ("shot -o x.png", 2, "--scene"),
    ] {
        refused(run(folder.path(), &arguments.split(' ').collect::<Vec<_>>()), status, words);
    }
}

#[test]
fn a_failure_is_one_json_value_too() {
    let folder = tempdir().unwrap();
    let output = run(folder.path(), &["replay", "missing", "--json"]);
    let error = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["errors"][0];
    assert!(error["message"].as_str().unwrap().starts_with("missing: cannot read this"));
}

#[test]
fn every_command_that_reads_text_tells_of_a_stray_byte() {
    let folder = tempdir().unwrap();
    ask(folder.path(), &["new", "mine"]);
    fs::write(folder.path().join("mine/more.kdl"), b"\n// caf\xe9").unwrap();
    fs::write(folder.path().join("m.txt"), b"1 1\n1 1 # caf\xe9").unwrap();
    fs::write(folder.path().join("c.scxml"), b"<scxml>\n<state id='a'/><!-- caf\xe9 --></scxml>").unwrap();
    for arguments in
        ["pack mine -o a.wick", "playtest mine --runs 1 --skill idle", "map show m.txt", "chart run c.scxml"]
    {
        let output = run(folder.path(), &arguments.split(' ').collect::<Vec<_>>());
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(":2:"), "{arguments}: {said}");
        refused(output, 0, "save the file as UTF-8");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_or_no_adapter_it_says_what_to_install() {
    let folder = tempdir().unwrap();
    refused(run(folder.path(), &[]), 1, "apt install xvfb");
    let mut shot = command(folder.path(), PROGRAM);
    shot.args(["shot", "--scene", "village", "-o", "x.png"]).env("WGPU_BACKEND", "metal");
    refused(shot.output().unwrap(), 1, "apt install mesa-vulkan-drivers");
}

/// A lone grid, in a real window with real keys and, as on most test machines, no audio device.
#[test]
#[cfg(target_os = "linux")]
fn live_play_in_a_real_window_replays_to_the_same_hash() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("floor.txt"), "0 0 0 0 0\n0 2 1 3 0\n0 0 0 0 0").unwrap();
    // Start, walk, pause and quit; again if a slow machine missed it.
    let script = r#"timeout 300 "$0" play floor.txt --record run.replay & game=$!
        window=$(timeout 120 xdotool search --sync --onlyvisible --name Wickmoor)
        xdotool windowfocus --sync "$window"
        while kill -0 $game 2>/dev/null; do
            xdotool key --delay 700 space d d d d Escape Up Return
            sleep 3
        done
        wait $game"#;
    let output = command(folder.path(), "xvfb-run")
        .args(["-a", "-s", "-screen 0 1280x720x24", "bash", "-c", script, PROGRAM])
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{said}");
    for heavy in [&[][..], &["--heavy"]] {
        let replayed = ask(folder.path(), &[&["replay", "run.replay"], heavy].concat());
        assert!(replayed["ticks"].as_u64() > Some(0));
        assert!(
            said.contains(&format!(
                "Recorded {} ticks to run.replay, hash {}",
                replayed["ticks"],
                replayed["hash"].as_str().unwrap()
            )),
            "{said}"
        );
    }
}

#[test]
fn playtest_reports_records_and_sweeps_with_status_0_whatever_the_results() {
    let folder = tempdir().unwrap();
    let arguments = "playtest --scene house --runs 2 --skill idle --record runs --html r.html --set ghost-life=1s,2s";
    let report = ask(folder.path(), &arguments.split(' ').collect::<Vec<_>>());
    assert_eq!(["runs", "wins", "losses", "timeouts"].map(|key| report[key].as_u64()), [2, 0, 2, 0].map(Some));
    assert!(report["unreached_states"].as_array().unwrap().contains(&json!("house/home")));
    let median = |n: usize| report["sweep"][n]["skills"][0]["median_seconds"].as_f64();
    assert!(median(0) < median(1) && median(1) < report["median_seconds"].as_f64());
    assert_eq!(ask(folder.path(), &["replay", "runs/house-idle-1.replay"])["outcome"], "lost");
    assert!(fs::read_to_string(folder.path().join("r.html")).unwrap().contains("Win rate against ghost-life"));
    refused(run(folder.path(), &["playtest", "--set", "nothing=1"]), 1, "no `number \"nothing\"`");
}

#[test]
fn the_swarm_does_the_peers_work_and_a_chart_can_be_repeated() {
    let (folder, swarm) = (tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/quests/swarm"));
    let work = ask(folder.path(), &["bench", swarm]);
    let is_near = |key: &str, peers: f64| (work[key].as_f64().unwrap() / peers - 1.0).abs() < 0.15;
    assert!(work["actors"] == 1000 && is_near("shots_mean", 7600.0) && is_near("hits", 41_700.0), "{work}");
    let states = ["a", "b", "c", "a"]
        .windows(2)
        .map(|it| format!(r#"<state id="{}"><transition event="e" target="{}"/></state>"#, it[0], it[1]))
        .collect::<String>();
    fs::write(
        folder.path().join("c.scxml"),
        format!(r#"<scxml xmlns="http://www.w3.org/2005/07/scxml">{states}</scxml>"#),
    )
    .unwrap();
    let run = ask(folder.path(), &["chart", "run", "c.scxml", "e", "e", "--repeat", "1000"]);
    assert!(run["active"] == json!([["c"]]) && run["events_per_s"].as_u64() > Some(0), "{run}");
}

#[test]
fn new_makes_a_clean_quest_that_the_expert_always_wins_and_overwrites_nothing() {
    let folder = tempdir().unwrap();
    ask(folder.path(), &["new", "mine"]);
    assert_eq!(ask(folder.path(), &["check", "mine"]), json!({ "errors": [], "warnings": [] }));
    let report = ask(folder.path(), &["playtest", "mine", "--scene", "glade", "--runs", "30"]);
    assert_eq!((&report["wins"], &report["unreached_states"]), (&json!(30), &json!([])));
    fs::write(folder.path().join("mine/hero.kdl"), "// mine").unwrap();
    refused(run(folder.path(), &["new", "mine"]), 1, "there is something here already");
    assert_eq!(fs::read_to_string(folder.path().join("mine/hero.kdl")).unwrap(), "// mine");
    refused(run(folder.path(), &["edit", "nowhere"]), 1, "nowhere: cannot read this");
}

#[test]
fn holdout_is_clean_and_the_expert_shops_and_wins() {
    let quests = Path::new(QUEST).join("..");
    assert_eq!(ask(&quests, &["check", "holdout"]), json!({ "errors": [], "warnings": [] }));
    let report = ask(&quests, &["playtest", "holdout", "--scene", "farm", "--runs", "2"]);
    assert!(report["wins"] == 2 && report["choices"]["More health"].as_f64() > Some(0.0), "{report}");
}

#[test]
fn a_grid_is_shown_converted_to_tiled_and_back_drawn_and_played() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), "0 0 0 0\n0 2 3 -1\n").unwrap();
    let tiles = |file| ask(folder.path(), &["map", "show", file])["layers"][0]["tiles"].clone();
    assert_eq!(tiles("a.txt"), json!([[0, 0, 0, 0], [0, 2, 3, -1]]));
    for [from, to] in [["a.txt", "b.tmx"], ["b.tmx", "deep/c.tmx"], ["deep/c.tmx", "d.csv"]] {
        assert_eq!(ask(folder.path(), &["map", "convert", from, to])["left_out"], json!([]));
    }
    assert_eq!(tiles("b.tmx"), json!([[1, 1, 1, 1], [1, 3, 4, 0]]));
    assert_eq!(fs::read_to_string(folder.path().join("d.csv")).unwrap(), "0,0,0,0\n0,2,3,-1\n");
    ask(folder.path(), &["map", "render", "b.tmx", "-o", "b.png"]);
    let png =
        png::Decoder::new(std::io::Cursor::new(fs::read(folder.path().join("b.png")).unwrap())).read_info().unwrap();
    assert_eq!(png.info().size(), (128, 64));
    ask(folder.path(), &["shot", "b.tmx", "--scene", "crypt", "-o", "c.png"]);
    refused(run(folder.path(), &["map", "convert", "a.txt", "a.bmp"]), 1, ".txt, .csv or .tmx");
}

#[test]
fn every_help_has_examples_that_work() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("level.txt"), "0 0 0 0 0\n0 2 1 1 0\n0 1 1 3 0\n0 0 0 0 0\n").unwrap();
    fs::write(folder.path().join("door.scxml"), "<scxml><state id='shut'/></scxml>").unwrap();
    let (mut commands, mut tried) = (vec![Vec::new()], std::collections::BTreeSet::new());
    while let Some(words) = commands.pop() {
        let help = command(folder.path(), PROGRAM).args(&words).arg("--help").output().unwrap().stdout;
        let help = String::from_utf8(help).unwrap();
        let listed = help.split("Commands:\n").skip(1).flat_map(|rest| rest.lines().take_while(|it| !it.is_empty()));
        let names = listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
        commands.extend(names.map(|name| [&words[..], &[name.to_owned()]].concat()));
        let (_, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("{words:?} has no example"));
        for example in examples.lines().skip(1).filter(|it| tried.insert(it.to_string())) {
            let words: Vec<&str> = example.split_whitespace().skip(1).collect();
            let needs_more = matches!(words.first(), None | Some(&("play" | "edit" | "replay" | "export")));
            let status = run(folder.path(), &words).status.code();
            assert!(status == Some(0) || needs_more && status == Some(1), "{example}: {status:?}");
        }
    }
    assert!(tried.len() > 15);
}

/// `tests/browser` plays the real player. Here a folder of the right shape stands in for it.
#[test]
fn export_needs_a_player_of_this_version_and_spares_others_pages() {
    let folder = tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let export = |site| run(folder.path(), &["export", "--web", site, "--player", "player"]);
    refused(export("site"), 1, "no web player in player. To build one, run this in a checkout");
    fs::create_dir(folder.path().join("player")).unwrap();
    write("player/wickmoor_bg.wasm", "older");
    refused(export("site"), 1, "another version of Wickmoor");
    write("player/wickmoor_bg.wasm", wickmoor_quest::vocabulary::TEXT);
    write("player/index.html", include_str!("../../crates/web/page/index.html"));
    refused(export("site"), 1, "wickmoor.js: cannot read this");
    assert!(!folder.path().join("site").exists());
    ["wickmoor.js", "page.js", "page.css", "icon.svg", "licences.txt"]
        .iter()
        .for_each(|it| write(&format!("player/{it}"), ""));
    assert!(export("site").status.success() && export("site").status.success());
    assert!(!fs::read_to_string(folder.path().join("site/index.html")).unwrap().contains("{{"));
    let identity = || {
        let page = fs::read_to_string(folder.path().join("site/index.html")).unwrap();
        page.split("data-identity=\"").nth(1).unwrap().split('"').next().unwrap().to_owned()
    };
    assert_eq!(identity(), "wickmoor-1c31c977");
    ask(folder.path(), &["export", QUEST, "--web", "site", "--player", "player"]);
    assert_eq!(identity(), "copy-wickmoor-1c31c977");
    refused(run(folder.path(), &["export", "--web", "other", "--player", "site"]), 1, "this is a site");
    write("page.css", "My own");
    ["player", ".", "page.css"].into_iter().for_each(|site| refused(export(site), 1, "left alone"));
}

#[test]
fn a_pack_holds_the_tiled_map_that_is_used_and_no_stray_note() {
    let folder = tempdir().unwrap();
    ask(folder.path(), &["new", "mine"]);
    ask(folder.path(), &["map", "convert", "mine/maps/glade.txt", "mine/maps/glade.tmx"]);
    let head = folder.path().join("mine/quest.kdl");
    fs::write(&head, fs::read_to_string(&head).unwrap().replace("glade.txt", "glade.tmx")).unwrap();
    fs::write(folder.path().join("mine/todo.txt"), "Private").unwrap();
    ask(folder.path(), &["pack", "mine", "-o", "mine.wick"]);
    assert_eq!(ask(folder.path(), &["check", "mine.wick"])["errors"], json!([]));
    let pack = wickmoor_quest::Source::open(&folder.path().join("mine.wick")).unwrap();
    assert!(pack.text("maps/glade.tmx").is_some() && !pack.paths().any(|path| path.ends_with(".txt")));
}
