//! How a run ends, and what is counted in it.

use crate::field::{field, run_of};
use crate::harness::*;
use wickmoor_playtest::{Coverage, Mean, RunEnd, Skill, unreached_states};

#[test]
fn a_run_that_gets_nowhere_times_out_and_says_where() {
    let quest = field(
        r#"marker "far" 40 4.5; objective "Go east" at="far"; place "wall" 20.5 9"#,
        r#"actor "wall" { body "floats"; blocks height=9; }"#,
    );
    let RunEnd::Timeout { whereabouts } = run_of(&quest, Skill::Expert).end else { panic!("it did not time out") };
    let at_the_wall = ["in field at 19, ", "in field at 20, "];
    assert!(at_the_wall.iter().any(|beginning| whereabouts.starts_with(beginning)), "{whereabouts}");
    assert!(whereabouts.ends_with(r#"with the objective "Go east""#), "{whereabouts}");
}

#[test]
fn a_flag_that_only_ticks_is_no_headway() {
    for next_value in ["1 - beat", "beat + 1"] {
        let quest = field(&format!(r#"every 1 {{ set "beat" "{next_value}"; }}"#), r#"flag "beat" 0"#);
        let run = run_of(&quest, Skill::Expert);
        assert!(matches!(run.end, RunEnd::Timeout { .. }));
        assert!(run.seconds < 200.0, "{next_value}: {}", run.seconds);
    }
}

#[test]
fn leaving_a_trial_is_a_win_only_with_a_medal() {
    let outside = r#"scene "out" { tiles "plain"; map "field.txt"; marker "start" 3 4.5; hero "me" at="start"; }"#;
    for (condition, end) in [("time > 99", RunEnd::Lost), ("time > 0", RunEnd::Won)] {
        let scene = format!(
            r#"trial "T" leave="out" {{ score "S" 1; medal "bronze" "{condition}"; }}; after 1 {{ go "out"; }}"#
        );
        assert_eq!(run_of(&field(&scene, outside), Skill::Expert).end, end);
    }
}

#[test]
fn variables_that_end_at_zero_or_less_are_reported() {
    let quest = field(r#"var "debt" -2; var "none" 0; after 1 { ending "End" ""; }"#, "");
    let means = bot_plays_scene(&quest, "field", Skill::Idle, 2).means(|run| &run.variables);
    assert_eq!(means, [Mean { name: "none".into(), amount: 0.0 }, Mean { name: "debt".into(), amount: -2.0 }]);
}

#[test]
fn a_win_rate_comes_with_its_wilson_interval() {
    let quest = field(r#"after 1 { damage 99 who="hero"; }"#, "");
    let win_rate = bot_plays_scene(&quest, "field", Skill::Idle, 4).win_rate();
    assert_eq!(win_rate.low, 0.0);
    assert_eq!(win_rate.rate, 0.0);
    assert_near(win_rate.high, 0.4899, 1e-3);
}

#[test]
fn unreached_states_are_those_of_the_actors_seen_or_of_all_but_templates() {
    let scene = r#"state "first" { after 1 { ending "End" ""; }; }; state "second""#;
    let top = r#"actor "absent" { state "asleep"; }; actor "pattern" template=#true { state "unused"; }"#;
    let quest = field(scene, top);
    let batches = [bot_plays_scene(&quest, "field", Skill::Idle, 1)];
    assert_eq!(unreached_states(&batches, &quest, Coverage::ActorsSeen), ["field/second"]);
    assert_eq!(unreached_states(&batches, &quest, Coverage::EveryActor), ["absent/asleep", "field/second"]);
}
