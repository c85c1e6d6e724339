//! A world carried over to an edit of its quest.

use crate::harness::*;
use crate::sampler::{SAMPLER, SAMPLER_SCENES, mashing};

fn positions(play: &Play, kind: &str) -> Vec<Vec2> {
    play.living(kind).iter().map(|actor| actor.position()).collect()
}

#[test]
fn no_edit_changes_nothing_and_nor_does_tracing() {
    for scene in SAMPLER_SCENES {
        let mut play = Play::scene(SAMPLER.clone(), scene, 1);
        let mut traced = play.world.clone();
        traced.enable_tracing();
        for tick in 0..900 {
            play.step(mashing(tick));
            traced.step(&SAMPLER, mashing(tick), &mut Vec::new());
            if tick % 31 == 0 {
                assert!(play.world.reloaded(&SAMPLER, &SAMPLER) == traced, "{scene} at {tick}");
            }
        }
    }
}

#[track_caller]
fn assert_all_in_place(before: &Stage, after: &Stage) {
    assert_eq!(after.shots.len(), before.shots.len());
    assert_eq!(after.actors.len(), before.actors.len());
    for (before, after) in before.actors.iter().zip(&after.actors) {
        assert_eq!(after.position(), before.position());
        assert_eq!(after.health, before.health);
        assert_eq!(after.machine, before.machine);
    }
}

#[test]
fn an_edit_that_renumbers_everything_is_survived_with_everyone_in_place() {
    let mut source = SAMPLER.source().clone();
    let first_lines = r#"flag "aa"; actor "aa" { side "aa"; on "aa" { send "aa"; }; }; ability "aa"; dialogue "aa"
        scene "aa" extends="room" { marker "aa" 1 1; var "ab"; }"#;
    source.insert("a.kdl", first_lines.as_bytes());
    source.insert("art/a.svg", b"<svg/>");
    let renumbered = compile(source);
    for scene in SAMPLER_SCENES {
        let mut play = Play::scene(SAMPLER.clone(), scene, 2);
        let mut other_quest = renumbered.clone();
        for tick in 0..900 {
            play.step(mashing(tick));
            if tick % 23 == 0 {
                let reloaded = play.world.reloaded(&play.quest, &other_quest);
                assert_all_in_place(play.stage(), reloaded.stage());
                play.world = reloaded;
                std::mem::swap(&mut play.quest, &mut other_quest);
            }
        }
    }
}

#[test]
fn states_timers_and_health_go_by_name() {
    let imp = r#"actor "imp" { health 50; enter { damage 5; }
        state "a" { after "1s" goto="b"; }; state "b" { after "9s" goto="c"; }; state "c" { enter { set "n" 7; }; }; }"#;
    let mut play = Play::room(r#"place "imp" 5 5"#, "", imp);
    play.wait(120);
    play.edit("health 50;", r#"health 80; state "new";"#);
    assert_eq!(play.states_of(play.first("imp")), "b");
    assert_eq!(play.healths("imp"), [45.0]);
    play.edit("9s", "2s");
    play.wait(59);
    assert_eq!(play.states_of(play.first("imp")), "b", "one second of the two had passed");
    play.wait(1);
    assert_eq!(play.states_of(play.first("imp")), "c");
    play.edit(r#""c""#, r#""d""#);
    assert_eq!(play.states_of(play.first("imp")), "new", "with its state gone, it begins again");
    play.edit(r#"place "imp" 5 5"#, r#"place "post" 6 6"#);
    assert!(play.living("imp").is_empty());
    assert_eq!(positions(&play, "post"), [vec2(6.0, 6.0)]);
}

#[test]
fn an_actor_is_known_by_its_placement_wherever_it_has_gone() {
    let top = r#"actor "bee" { body "floats"; move "go" to="point(20, 5)"; speed 1; }"#;
    let mut play = Play::room(r#"place "bee" 5 5; place "bee" 5.5 5; enter { spawn "bee"; }"#, "", top);
    play.wait(120);
    let bees: Vec<Actor> = play.living("bee").into_iter().cloned().collect();
    assert_ne!(bees[0].placement, bees[1].placement);
    assert_eq!(bees[2].placement, None, "it was spawned");
    play.edit(r#"place "bee" 5 5;"#, "");
    assert_eq!(play.living("bee"), [&bees[1], &bees[2]]);
}

#[test]
fn an_actor_that_has_died_does_not_come_back_with_an_edit_elsewhere() {
    let mut play = Play::room(r#"place "post" 5 5 { after 0 { damage 100; }; }; marker "spot" 1 1"#, "", "");
    play.wait(60);
    play.edit(r#"marker "spot" 1 1"#, r#"place "post" 8 8"#);
    assert_eq!(positions(&play, "post"), [vec2(8.0, 8.0)]);
}

#[test]
fn an_open_dialogue_outlives_new_texts_elsewhere_but_not_an_edit_of_its_own() {
    let top = r#"dialogue "earlier" { say "One."; }; dialogue "talk" { say "Well?" { choice "Yes"; }; }"#;
    let mut play = Play::room(r#"enter { dialogue "talk"; }"#, "", top);
    play.edit(r#"say "One.""#, r#"say "One."; say "Two.""#);
    assert_eq!(play.line().as_deref(), Some("Well?"));
    assert_eq!(play.choices(), ["Yes"]);
    play.edit("Well?", "So?");
    assert_eq!(play.line(), None);
}

#[test]
fn an_open_ending_shows_its_new_words() {
    let mut play = Play::room(r#"enter { ending "Won" "With {n}."; }"#, "", "");
    play.edit("With {n}.", "You had {n}.");
    let PanelKind::Ending { text, .. } = play.panel().kind else { panic!("there is no ending") };
    assert_eq!(text.word(play.tables()), "You had 0.");
}
