//! What the HUD is given to show.

use crate::harness::*;

#[test]
fn the_nearest_omen_counts() {
    let top = r##"actor "wolf" { omen "#ff0000" by="1 - distance(hero) / 10"; }"##;
    let play = Play::room(r#"place "wolf" 16 10; place "wolf" 10 13; place "wolf" 25 10"#, "", top);
    let omen = play.world.hud(play.tables()).omen.unwrap();
    assert_eq!(omen.origin, vec2(10.0, 13.0));
    assert_near(omen.strength, 0.7, 0.01);
}

#[test]
fn widgets_and_objectives_have_their_values_worked_out() {
    let scene = r#"counter "Hits" "{n + 2} of 30"; icons 2 of="n + 3" full="dot"; objective "Find {n}" at="start""#;
    let play = Play::room(scene, r#"bar "Life" "health - 1" of="max-health" wide=#true"#, "");
    let hud = play.world.hud(play.tables());
    assert_eq!(hud.counters().next().unwrap().text.word(play.tables()), "2 of 30");
    assert_eq!(hud.icon_rows().next().unwrap().count, 3.0);
    let bar = hud.bars().next().unwrap();
    assert_eq!(bar.label.word(play.tables()), "Life");
    assert_eq!([bar.amount, bar.full], [99.0, 100.0]);
    let objective = hud.objective.unwrap();
    assert_eq!(objective.text.word(play.tables()), "Find 0");
    assert_eq!(objective.position, Some(vec2(10.0, 10.0)));
}

#[test]
fn there_is_room_for_eight_widgets_of_a_kind() {
    let top = r#"actor "gauge" { body "floats"; bar "B" 1 of=1; counter "C" "1"; }"#;
    let play = Play::room(r#"enter { spawn "gauge" count=12; }"#, "", top);
    let hud = play.world.hud(play.tables());
    assert_eq!(hud.bars().count(), 8);
    assert_eq!(hud.counters().count(), 8);
}

#[test]
fn the_hotbar_shows_what_is_learned_affordable_and_cooling() {
    let top = r#"ability "free"; ability "dear" { cost 30; cooldown "2s"; }; ability "locked" { needs "n > 0"; }"#;
    let mut play = Play::room("", r#"light 40; hotbar "free" "dear" "locked""#, top);
    play.press(Button::Slot(1));
    play.wait(60);
    let hotbar = play.world.hud(play.tables()).hotbar;
    assert_eq!(hotbar.iter().map(|slot| slot.is_learned).collect::<Vec<_>>(), [true, true, false]);
    assert_eq!(hotbar.iter().map(|slot| slot.is_affordable).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(hotbar[1].cooldown_left, 0.5);
    assert!(hotbar[1].is_second);
}

#[test]
fn a_slot_tells_what_a_cast_costs_now() {
    let play = Play::room("", r#"light 40; hotbar "dear""#, r#"ability "dear" { cost "30 + n + 1"; }"#);
    assert_eq!(play.world.hud(play.tables()).hotbar[0].cost, 31.0);
}

#[test]
fn the_prompt_to_talk_is_hidden_by_an_enemy_that_stirs_or_by_a_wide_bar() {
    let top = r#"dialogue "hello" { say "Hello."; }; actor "friend" { body "floats"; talk "hello"; }
        actor "wolf" extends="post" { body "walks"; move "chase"; }"#;
    for (lines, is_hidden) in [
        (r#"place "post" 14 10"#, false),
        (r#"place "wolf" 16 10"#, true),
        (r#"bar "Siege" 1 of=1"#, false),
        (r#"bar "Siege" 1 of=1 wide=#true"#, true),
    ] {
        let mut play = Play::room(&format!(r#"place "friend" 10 10.8; {lines}"#), "", top);
        play.wait(5);
        let hud = play.world.hud(play.tables());
        assert!(hud.listener.is_some());
        assert_eq!(hud.is_prompt_hidden, is_hidden, "{lines}");
    }
}
