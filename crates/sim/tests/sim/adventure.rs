//! Progress, from the first step to the ending.

use crate::harness::*;
use crate::player::{ALL_SIX, cell};
use std::collections::BTreeMap;
use wickmoor_tilemap::Steps;

const TRIALS: [&str; 5] = ["archery", "fortress", "maze", "house", "crypt"];

fn gate_is_open(play: &Play) -> bool {
    play.stage().walk(cell(play.hero().at), cell(play.marker("moor-road")), Steps::Diagonal).is_some()
}

fn results(play: &Play) -> (Option<Medal>, Option<f64>, bool) {
    let PanelKind::TrialEnd(results) = play.world.panel(play.q()).unwrap().kind else { panic!("no end screen") };
    (results.held, results.best, results.rewarded)
}

/// Wins a trial from the village, comes home, and sees out the ambush without lifting a finger.
fn complete(play: &mut Play, trial: &str) {
    play.enter(trial);
    play.win();
    play.leave();
    play.until(600, |play| !play.all("mob").is_empty());
    play.until(2400, |play| play.state() == "peace");
    assert!(play.playing() && play.all("mob").is_empty() && play.hero().health == play.hero().stat(Stat::MaxHealth));
}

/// Only `Progress` passes from one trial to the next. So if every way to the same set of trials leaves the same
/// flags, these 80 steps are all the steps of all 120 orders.
#[test]
fn all_120_orders_of_the_trials_leave_the_game_finishable() {
    let mut reached = BTreeMap::from([(0, Progress::default())]);
    for done in 0..31 {
        for (n, trial) in TRIALS.iter().enumerate().filter(|(n, _)| done & 1 << n == 0) {
            let mut play = Play::game(&reached[&done], 1);
            let (goal, light) = (play.world.hud(play.q()).objective.unwrap().1, play.world.mood(play.q()).ambient);
            assert!(goal.is_some(), "the objective always points somewhere");
            complete(&mut play, trial);
            let mut progress = play.world.progress().clone();
            progress.flags.remove("welcomed");
            assert_eq!(progress.flags.len() as u32, 2 * (done | 1u32 << n).count_ones(), "a reward and a lantern each");
            assert_eq!(gate_is_open(&play), play.medal("maze").is_some());
            assert!(play.world.mood(play.q()).ambient.cmpgt(light).all(), "the village brightens");
            assert_eq!(reached.entry(done | 1 << n).or_insert(progress.clone()).flags, progress.flags);
        }
    }
    let mut play = Play::game(&reached[&31], 1);
    assert_eq!(play.world.hud(play.q()).objective.unwrap().1, Some(play.marker("moor-road")));
    play.walk_to(play.marker("moor-road"), 0.0);
    play.fight_on(&ALL_SIX, |_| {});
    play.fight_on(&ALL_SIX, |_| {});
    play.wait(60);
    play.keep("ending");
    assert!(play.world.progress().finished && play.faults().is_empty());
    play.choose("Keep playing");
    assert_eq!((play.scene_name(), play.music()), ("village", "dawn"));
}

#[test]
fn the_gate_stays_shut_after_starting_losing_or_leaving_the_maze_and_opens_on_any_medal() {
    let mut play = Play::game(&Progress::default(), 1);
    play.enter("maze");
    assert!(!gate_is_open(&Play::game(play.world.progress(), 0)));
    play.press(Button::Leave);
    play.until(60, |play| play.scene_name() == "village");
    assert!(!gate_is_open(&play));
    play.enter("maze");
    play.until(60 * 600, |play| !play.playing());
    play.leave();
    assert!(!gate_is_open(&play));
    play.enter("maze");
    play.win();
    play.leave();
    assert!(play.medal("maze") == Some(Medal::Bronze) && gate_is_open(&play));
}

#[test]
fn a_worse_run_never_replaces_a_best_score_and_a_reward_is_given_once() {
    let mut play = Play::scene("archery", 1);
    let runs = [10, 20, 12, 2].map(|wasted| {
        play.press(Button::Retry);
        play.shoot(wasted);
        results(&play)
    });
    let (silver, gold) = (Some(Medal::Silver), Some(Medal::Gold));
    assert_eq!(
        runs,
        [
            (silver, Some(40.0), true),
            (silver, Some(40.0), false),
            (silver, Some(40.0), false),
            (gold, Some(32.0), false)
        ]
    );
    play.press(Button::Retry);
    play.hold(idle().holding(Button::Action), 60);
    play.press(Button::Leave);
    assert_eq!((play.world.progress().trials["archery"].best, play.var("has-wisp")), (Some(32.0), 1.0));
}

#[test]
fn a_reward_survives_quitting_on_the_end_screen_and_silver_and_gold_each_raise_a_stat() {
    let powers = [20, 10, 0].map(|wasted| {
        let mut play = Play::scene("archery", 1);
        play.shoot(wasted);
        assert!(play.events.contains(&Event::Save));
        let resumed = Play::game(play.world.progress(), 0);
        assert_eq!((resumed.scene_name(), resumed.var("has-wisp")), ("village", 1.0));
        resumed.hero().stat(Stat::Power)
    });
    assert!(powers[0] == 1.0 && powers[0] < powers[1] && powers[1] < powers[2]);
}

#[test]
fn an_ambush_lasts_half_a_minute_and_comes_only_once() {
    let mut play = Play::scene("archery", 1);
    play.shoot(0);
    play.leave();
    play.until(400, |play| play.state() == "toads");
    let began = play.stage().time;
    while play.state() != "peace" {
        play.fight(&ALL_SIX, play.hero().at);
    }
    play.keep("ambush");
    assert_near((play.stage().time - began) as f32, 1800.0, 6.0);
    let mut resumed = Play::game(play.world.progress(), 0);
    resumed.wait(600);
    assert_eq!((resumed.state(), resumed.var("lit-archery")), ("peace".into(), 1.0));
}

#[test]
fn villagers_lines_change_with_progress() {
    let line = |flags: &[&str]| {
        let mut progress = Progress::default();
        progress.flags.extend(flags.iter().map(|flag| (flag.to_string(), 1.0)));
        let mut play = Play::game(&progress, 0);
        let granny =
            play.world.figures(play.q()).find(|it| play.q()[it.look.sprite].name == "granny").unwrap().actor.at;
        play.walk_to(granny, 1.0);
        play.press(Button::Talk);
        let PanelKind::Talk { text, .. } = play.world.panel(play.q()).unwrap().kind else { panic!() };
        text.to_owned()
    };
    let lines = [line(&[]), line(&["lit-house"]), line(&["dawn"])];
    assert!(lines[0] != lines[1] && lines[1] != lines[2] && lines[0] != lines[2]);
}

#[test]
fn a_save_outlives_the_removal_of_its_scene_and_keeps_flags_that_the_quest_has_dropped() {
    let mut progress = Progress::default();
    (progress.scene, progress.marker) = (Some("gone".into()), Some("nowhere".into()));
    progress.flags.extend([("old".to_owned(), 3.0), ("has-wisp".to_owned(), 1.0)]);
    let play = Play::game(&progress, 0);
    assert_eq!((play.scene_name(), play.var("has-wisp"), play.world.progress().flags["old"]), ("village", 1.0, 3.0));
}
