//! `export`. The real player is played by `tests/browser`; here a folder of the right shape stands in for it.

use crate::harness::Sandbox;

const EXPORT: &str = "export --player player --web";

fn with_player() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("player/wickmoor_bg.wasm", wickmoor_quest::vocabulary::TEXT);
    sandbox.write("player/index.html", include_str!("../../crates/web/page/index.html"));
    for name in [
        "wickmoor.js",
        "page.js",
        "words.js",
        "screen.js",
        "saves.js",
        "offline.js",
        "service-worker.js",
        "page.css",
        "licences.txt",
    ] {
        sandbox.write(&format!("player/{name}"), "");
    }
    sandbox
}

#[test]
fn it_needs_a_whole_player_of_this_version() {
    let export = format!("{EXPORT} site");
    Sandbox::new().assert_refused(&export, "no web player in player. A release archive");
    let sandbox = with_player();
    std::fs::remove_file(sandbox.path("player/wickmoor.js")).unwrap();
    sandbox.assert_refused(&export, "wickmoor.js: cannot read this");
    sandbox.write("player/wickmoor_bg.wasm", "older");
    sandbox.assert_refused(&export, "another version of Wickmoor");
    assert!(!sandbox.path("site").exists());
}

#[test]
fn it_replaces_an_earlier_export_and_nothing_else() {
    let sandbox = with_player();
    for _ in 0..2 {
        sandbox.ask(&format!("{EXPORT} site"));
    }
    assert!(!sandbox.text("site/index.html").contains("{{"));
    sandbox.assert_refused("export --web other --player site", "this is a site");
    sandbox.write("page.css", "My own");
    for site in ["player", ".", "page.css"] {
        sandbox.assert_refused(&format!("{EXPORT} {site}"), "left alone");
    }
}

#[test]
fn a_copy_of_the_game_does_not_get_the_built_in_games_saves() {
    let sandbox = with_player();
    for (quest, identity) in [("", "wickmoor-1c31c977"), ("@quests/wickmoor", "copy-wickmoor-1c31c977")] {
        sandbox.ask(&format!("{EXPORT} site {quest}"));
        assert!(sandbox.text("site/index.html").contains(&format!("data-identity=\"{identity}\"")));
    }
}
