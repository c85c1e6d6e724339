//! The quests that come with Wickmoor.

use crate::harness::Sandbox;
use serde_json::json;

#[test]
fn each_is_clean() {
    let sandbox = Sandbox::with_quest();
    for quest in ["", "mine", "@quests/holdout"] {
        assert_eq!(sandbox.ask(&format!("check {quest}")), json!({ "errors": [], "warnings": [] }), "{quest}");
    }
}

#[test]
fn the_games_pack_is_the_one_built_in_and_draws_the_same_pixels() {
    let sandbox = Sandbox::new();
    sandbox.ask("pack @quests/wickmoor -o game.wick");
    assert!(sandbox.read("game.wick") == std::fs::read(concat!(env!("OUT_DIR"), "/wickmoor.wick")).unwrap());
    sandbox.ask("shot --scene fortress --tick 200 -o built-in.png");
    sandbox.ask("shot game.wick --scene fortress --tick 200 -o packed.png");
    sandbox.ask("shot --scene fortress --tick 200 --seed 1 -o other-seed.png");
    assert!(sandbox.read("built-in.png") == sandbox.read("packed.png"));
    assert!(sandbox.read("built-in.png") != sandbox.read("other-seed.png"));
    assert_eq!(sandbox.picture_size("built-in.png"), (1280, 720));
}

#[test]
fn the_expert_always_wins_the_starter() {
    let report = Sandbox::with_quest().ask("playtest mine --scene glade --runs 30");
    assert_eq!(report["wins"], 30);
    assert_eq!(report["unreached_states"], json!([]));
}

#[test]
fn the_expert_shops_and_wins_holdout() {
    let report = Sandbox::new().ask("playtest @quests/holdout --scene farm --runs 2");
    assert_eq!(report["wins"], 2);
    assert!(report["choices"]["More health"].as_f64() > Some(0.0), "{report}");
}

#[test]
fn the_horde_does_the_same_work_as_its_peer() {
    let work = Sandbox::new().ask("bench @quests/horde --warmup 600");
    assert_eq!(work["actors"], 1000);
    assert!((1000..2000).contains(&work["hits"].as_u64().unwrap()), "{work}");
}

#[test]
fn the_swarm_does_the_same_work_as_its_peers() {
    let work = Sandbox::new().ask("bench @quests/swarm");
    assert_eq!(work["actors"], 1000);
    for (key, peers) in [("shots_mean", 7600.0), ("hits", 41_700.0)] {
        let ratio = work[key].as_f64().unwrap() / peers;
        assert!((0.85..1.15).contains(&ratio), "{work}");
    }
}
