//! What the bot can do, and what it must not know.

use crate::field::{EASTWARDS, field, inputs_of, run_of};
use crate::harness::*;
use wickmoor_playtest::{Run, RunEnd, Skill};

fn total_damage_taken(run: &Run) -> f64 {
    run.damage_taken.values().sum()
}

#[test]
fn it_plays_a_quest_that_it_has_never_met_with_or_without_arrows() {
    let errand = r#"place "sage" 50 4.5
        state "asking" { objective "Ask the sage" at="sage"; on "told" goto="fetching"; }
        state "fetching" {
            enter { spawn "gem" at="point(20, 2)"; }
            objective "Fetch it" at="gem"
            on "found" { ending "Done" ""; }
        }"#;
    let top = r#"actor "sage" { sprite "sage"; body "fixed"; talk "riddle"; }
        actor "gem" { sprite "gem"; body "floats"; on "touch" { send "found" to="scene"; remove; }; }
        dialogue "riddle" { say "Which?" { choice "Wrong"; choice "Right" { send "told" to="scene"; }; }; }"#;
    let without_arrows = errand.replace(r#" at="sage""#, "").replace(r#" at="gem""#, "");
    for scene in [errand, &without_arrows] {
        assert_eq!(bot_plays_game(&field(scene, top), Skill::Novice, 3).wins(), 3);
    }
}

#[test]
fn it_uses_what_would_answer_and_leaves_alone_what_would_not() {
    let errand = r#"var "has-key" #false
        place "box" 12 2; place "lock" 20 6
        objective "Find the key" at="box" if="not has-key"
        objective "Open the lock" at="lock""#;
    let top = r#"actor "box" { sprite "gem"; snap; blocks; on "use" if="not has-key" { set "has-key"; }; }
        actor "lock" { sprite "sage"; snap; blocks; on "use" if="has-key" { ending "Done" ""; }; }"#;
    let without_arrows = errand.replace(r#" at="box""#, "").replace(r#" at="lock""#, "");
    for scene in [errand, &without_arrows] {
        assert_eq!(bot_plays_game(&field(scene, top), Skill::Novice, 1).wins(), 1);
    }
}

#[test]
fn it_reacts_to_a_warning_only_after_its_delay() {
    let scene = r#"objective "Stay" at="point(3, 4.5)"
        every "0.05s" if="time > 1s and dice(200) == 1" { cast "blast"; }
        after "60s" { ending "End" ""; }"#;
    let quest = field(scene, r#"ability "blast" { area "circle" radius=2 at="hero" delay="0.9s"; damage 1; }"#);
    for (skill, delay_ticks) in [(Skill::Expert, 9), (Skill::Novice, 21)] {
        let inputs = inputs_of(&quest, skill);
        let mut play = Play::in_scene(quest.clone(), "field", 0);
        let mut warning_tick = 0;
        play.step(inputs[0]);
        while play.stage().zones.is_empty() {
            warning_tick += 1;
            play.step(inputs[warning_tick]);
        }
        let still_ticks = inputs[warning_tick..].iter().position(|&input| input != idle()).unwrap();
        let expected = delay_ticks..delay_ticks + 50;
        assert!(expected.contains(&still_ticks), "{skill:?} moved {still_ticks} ticks after the warning");
    }
}

/// Checks that a trap or a gem at `x` changes the bot's walk east, but not before the hero is about at `shows_from_x`.
fn assert_unnoticed_until_it_shows(scene_lines: &str, x: u32, shows_from_x: f32) {
    const START_X: f32 = 3.0;
    const TICKS_PER_TILE: f32 = 12.0;
    let top = r#"actor "trap" { sprite "spikes"; side "them"; body "floats"; size 1
            on "touch" { damage 9 who="hero"; }
        }
        actor "gem" { sprite "gem"; body "floats"; on "touch" { remove; }; }
        actor "seer" extends="me" { reveal 3; }"#;
    let scene = format!(
        r#"objective "East" at="point(55, 4.5)"; every 0 if="x(hero) > 54" {{ ending "End" ""; }}; {scene_lines}"#
    );
    let undisturbed = inputs_of(&field(&scene, top), Skill::Expert);
    for placed in [format!(r#"place "trap" {x} 4.5"#), format!(r#"place "gem" {x} 6.5"#)] {
        let disturbed = inputs_of(&field(&format!("{scene}\n{placed}"), top), Skill::Expert);
        let same_ticks = undisturbed.iter().zip(&disturbed).take_while(|(a, b)| a == b).count();
        let turning_x = START_X + same_ticks as f32 / TICKS_PER_TILE;
        assert!(turning_x >= shows_from_x - 2.0, "with {placed}, it changed its mind at tick {same_ticks}");
        assert!(same_ticks < undisturbed.len(), "it never noticed {placed}");
    }
}

#[test]
fn what_is_off_the_screen_makes_no_difference_to_it() {
    assert_unnoticed_until_it_shows("", 45, 45.0 - 14.5);
}

#[test]
fn what_is_in_fog_makes_no_difference_to_it() {
    let fog = r#"fog; place "seer" 3 4.5 { side "us"; move "follow" to="hero"; body "floats"; }"#;
    assert_unnoticed_until_it_shows(fog, 12, 12.0 - 3.0);
}

#[test]
fn it_cannot_see_what_has_no_picture() {
    let walk_past = |placed: &str, look: &str| {
        let top = format!(r#"actor "gem" {{ {look} body "floats"; on "touch" {{ remove; }}; }}"#);
        inputs_of(&field(&format!("{placed} {EASTWARDS}"), &top), Skill::Expert)
    };
    let gem = r#"place "gem" 8 7;"#;
    assert_eq!(walk_past(gem, ""), walk_past("", ""));
    assert_ne!(walk_past(gem, r#"sprite "gem";"#), walk_past("", ""));
}

#[test]
fn it_does_not_foresee_the_scenes_timers() {
    let scene = r#"objective "Stay" at="point(3, 4.5)"; place "guard" 9 1
        after 3 { cast "blast"; }
        after 4 { ending "End" ""; }"#;
    let top = r#"ability "blast" { area "circle" radius=1 at="point(3, 4.5)" delay="0.05s"; damage 1; }
        actor "guard" { sprite "sage"; side "them"; body "fixed"; on "touch" { damage 1 who="hero"; }; }"#;
    assert_eq!(total_damage_taken(&run_of(&field(scene, top), Skill::Expert)), 1.0);
}

#[test]
fn it_takes_a_trap_for_the_pickup_that_it_looks_like_but_only_once() {
    let scene = format!(r#"place "mimic" 8 7; place "mimic" 24 7.5; {EASTWARDS}"#);
    let top = r#"actor "mimic" { sprite "gem"; body "floats"; on "touch" { damage 3 who="hero"; remove; }; }"#;
    assert_eq!(total_damage_taken(&run_of(&field(&scene, top), Skill::Expert)), 3.0);
}

#[test]
fn it_walks_round_a_gap_too_narrow_for_it() {
    let scene = r#"place "wall" 12.5 4; place "rock" 11.6 4.7
        objective "Go" at="point(14, 3)"; every 0 if="x(hero) > 13" { ending "End" ""; }"#;
    let top = r#"actor "wall" { body "floats"; blocks height=4; }
        actor "rock" { sprite "spikes"; body "fixed"; size 0.9; }"#;
    assert_eq!(bot_plays_scene(&field(scene, top), "field", Skill::Expert, 2).wins(), 2);
}

#[test]
fn it_leaves_a_pickup_that_cannot_be_taken_and_a_question_that_cannot_be_answered() {
    let top = r#"flag "never"
        actor "gem" { sprite "gem"; body "floats"; on "touch" if="never" { remove; }; }
        dialogue "shop" { say "Well?" { choice "Buy" needs="never"; }; }
        dialogue "loop" { say "Well?" { choice "Pardon?" again=#true; }; }"#;
    for obstacle in [r#"place "gem" 6 6"#, r#"after 1 { dialogue "shop"; }"#, r#"after 1 { dialogue "loop"; }"#] {
        let quest = field(&format!("{obstacle}; {EASTWARDS}"), top);
        assert_eq!(run_of(&quest, Skill::Expert).end, RunEnd::Won, "{obstacle}");
    }
}

#[test]
fn it_thinks_about_a_world_from_which_far_actors_have_been_dropped() {
    let top = r#"actor "stone" { sprite "gem"; body "floats"; }
        actor "wolf" { sprite "sage"; side "them"; health 5; }
        actor "wary" extends="me" {
            defeat "Bitten" if="distance(target) < 6"
            objective "Run" if="distance(target) < 6"
        }
        scene "wood" extends="field" {
            hero "wary" at="start"; place "stone" 55 4; place "wolf" 6 4
            after 3 { ending "End" ""; }
        }"#;
    assert_eq!(bot_plays_scene(&field("", top), "wood", Skill::Expert, 1).wins(), 1);
}

#[test]
fn in_a_crowd_too_large_to_follow_it_still_dodges_the_one_that_can_hurt() {
    let scene = r#"marker "flock" 1 1 width=5 height=7; place "archer" 12 4.5
        enter { spawn "moth" at="anywhere(flock)" count=150; }; after 4 { ending "End" ""; }"#;
    let top = r#"actor "moth" { sprite "gem"; side "them"; body "floats"; }
        actor "archer" { sprite "spikes"; side "them"; range 20; body "fixed"; state "shooting" ability="bolt" { done goto="shooting"; }; }
        ability "bolt" { windup 0.6; area "circle" radius=0.7 at="hero"; damage 1; }"#;
    let quest = field(scene, top);
    assert!(total_damage_taken(&run_of(&quest, Skill::Idle)) > 3.0);
    assert_eq!(total_damage_taken(&run_of(&quest, Skill::Expert)), 0.0);
}

#[test]
fn a_game_whose_scene_is_stopped_is_lost_and_not_retried() {
    let top = r#"actor "cell" { body "floats"; enter { spawn "cell" count=2000; }; }"#;
    let run = Run::play(&field(r#"after 0.5 { spawn "cell"; }"#, top), &plan(None, Skill::Idle, 1), 0).unwrap();
    assert_eq!(run.end, RunEnd::Lost);
    assert!(run.seconds < 1.0);
}
