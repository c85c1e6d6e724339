//! Striking things that have no health, asking what struck, and whom an area spares.

use crate::harness::*;

const ARMS: &str = r#"
    ability "sword" { aim "ahead(1)"; area "cone" radius=1.6 arc=160; damage 1; }
    ability "great-sword" extends="sword" { damage 2; }
    ability "arrow" { aim "ahead(1)"; projectile speed=20; damage 1; }
    ability "blast" { area "circle" radius=3 spares="none"; damage 5; }
    actor "bush" { body "fixed"; blocks; on "hit" { remove; }; }
    actor "weed" { body "floats"; on "hit" { remove; }; }
"#;
const ARMED: &str = r#"faces 4; hotbar "sword" "great-sword" "arrow" "blast""#;
const SWORD: u8 = 0;
const GREAT_SWORD: u8 = 1;
const ARROW: u8 = 2;
const BLAST: u8 = 3;

/// A room whose hero stands at (10, 10) and faces down.
fn armed(scene: &str, top: &str) -> Play {
    Play::room(scene, ARMED, &format!("{ARMS}\n{top}"))
}

fn strike(play: &mut Play, slot: u8) {
    play.press(Button::Slot(slot));
    play.wait(30);
}

fn columns_of(play: &Play, kind: &str) -> Vec<f32> {
    play.living(kind).iter().map(|actor| actor.position().x).collect()
}

#[test]
fn a_sword_cuts_the_bush_that_is_faced_and_not_its_neighbours() {
    for (kind, row) in [("bush", 12.0), ("weed", 11.5)] {
        for x in [10.1, 10.5, 10.9] {
            let row_of_three = [9.5, 10.5, 11.5].map(|column| format!("place \"{kind}\" {column} {row}\n")).concat();
            let mut play = armed(&format!("marker \"start\" {x} 10.6\n{row_of_three}"), "");
            strike(&mut play, SWORD);
            assert_eq!(columns_of(&play, kind), [9.5, 11.5], "a {kind}, from {x}");
        }
    }
}

#[test]
fn a_swing_at_a_gap_cuts_nothing() {
    let mut play = armed(r#"marker "start" 10.5 10.6; place "bush" 9.5 12; place "bush" 11.5 12"#, "");
    strike(&mut play, SWORD);
    assert_eq!(play.living("bush").len(), 2);
}

#[test]
fn a_swing_that_lasts_does_not_go_on_to_the_next_thing() {
    let lasting = r#"ability "lunge" extends="sword" { area "cone" radius=2.5 arc=160 lasts="0.3s"; }"#;
    let mut play = Play::room(
        r#"place "weed" 10 11; place "weed" 10 12"#,
        r#"faces 4; hotbar "lunge""#,
        &[ARMS, lasting].concat(),
    );
    strike(&mut play, 0);
    assert_eq!(play.first("weed").position(), vec2(10.0, 12.0));
}

#[test]
fn a_swing_hits_every_enemy_in_it_and_can_be_told_to_hit_every_thing() {
    let mut play = armed(r#"place "post" 9 10.7; place "post" 11 10.7; place "weed" 9 11; place "weed" 11 11"#, "");
    let scythe = edited(&play.quest, "arc=160", r#"arc=160 things="all""#);
    strike(&mut play, SWORD);
    assert_eq!(play.healths("post"), [99.0, 99.0]);
    assert_eq!(play.living("weed").len(), 2);

    let mut play = Play::scene(scythe, "room", 0);
    strike(&mut play, SWORD);
    assert_eq!(play.living("weed").len(), 0);
}

#[test]
fn a_swing_with_one_hit_spends_it_on_whoever_is_most_squarely_ahead() {
    let play = armed(r#"place "post" 10 10.9; place "post" 10.9 11.1"#, "");
    let mut play = Play::scene(edited(&play.quest, "arc=160", "arc=160 hits=1"), "room", 0);
    strike(&mut play, SWORD);
    assert_eq!(play.healths("post"), [99.0, 100.0]);
}

#[test]
fn any_side_can_strike_a_thing() {
    let mut play = armed(r#"place "weed" 20 5; place "post" 21 5 { enter { cast "stamp"; }; }"#, STAMP);
    play.wait(5);
    assert_eq!(play.living("weed").len(), 0);
}

const STAMP: &str = r#"ability "stamp" { area "circle" radius=2; }"#;

#[test]
fn a_scene_that_answers_hit_is_not_struck() {
    let mut play = armed(r#"on "hit" { set "n" 1; }"#, "");
    strike(&mut play, BLAST);
    assert_eq!(play.variable("n"), 0.0);
}

#[test]
fn a_shot_ends_on_a_thing_but_passes_one_whose_state_answers_no_blow() {
    let eye = r#"actor "eye" { body "floats"; state "open" { on "hit" goto="shut"; }; state "shut"; }"#;
    let mut play = armed(r#"place "eye" 10 13; place "post" 10 16"#, eye);
    strike(&mut play, ARROW);
    assert_eq!(play.states_of(play.first("eye")), "shut");
    assert_eq!(play.healths("post"), [100.0]);
    strike(&mut play, ARROW);
    assert_eq!(play.healths("post"), [99.0]);
}

#[test]
fn a_shot_strikes_a_thing_that_blocks() {
    let mut play = armed(r#"marker "start" 10.1 10; place "bush" 10.5 15"#, "");
    strike(&mut play, ARROW);
    assert_eq!(play.living("bush").len(), 0);
}

#[test]
fn by_tells_which_ability_struck_and_counts_those_that_extend_it() {
    let gong = r#"actor "gong" {
        body "floats"
        on "hit" by="sword" { set "n" "if(by(great-sword), 2, 1)"; }
        on "hit" { set "n" 3; }
    }"#;
    for (slot, expected) in [(SWORD, 1.0), (GREAT_SWORD, 2.0), (ARROW, 3.0)] {
        let mut play = armed(r#"place "gong" 10 11"#, gong);
        strike(&mut play, slot);
        assert_eq!(play.variable("n"), expected);
    }
}

#[test]
fn by_still_answers_when_the_caster_is_gone() {
    let bomb = r#"actor "bomb" { after "0.1s" { cast "blast"; remove; }; }"#;
    let mut play = armed(r#"place "bomb" 20 5; place "weed" 21 5 { on "hit" by="blast" { set "n" 1; }; }"#, bomb);
    play.wait(20);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn by_tells_what_killed() {
    let mut play = armed(r#"place "post" 10 11 { health 1; }; on "died" by="arrow" { set "n" 1; }"#, "");
    strike(&mut play, ARROW);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn an_immune_actor_hears_of_the_blow_that_it_shrugged_off() {
    let knight = r#"place "post" 10 11 { immune if="not by(blast)"; on "shrugged" by="sword" { set "n" "n + 1"; }; }"#;
    let mut play = armed(knight, "");
    strike(&mut play, SWORD);
    strike(&mut play, ARROW);
    assert_eq!(play.variable("n"), 1.0);
    assert_eq!(play.healths("post"), [100.0]);
    strike(&mut play, BLAST);
    assert_eq!(play.healths("post"), [95.0]);
}

#[test]
fn a_moment_of_immunity_is_not_heard_of() {
    let mut play = armed(r#"place "post" 10 11 { enter { immunity 9; }; on "shrugged" { set "n" 1; }; }"#, "");
    strike(&mut play, SWORD);
    assert_eq!(play.variable("n"), 0.0);
}

#[test]
fn an_area_spares_its_side_or_its_caster_or_nobody() {
    for (spares, heros, friends) in [("side", 100.0, 100.0), ("caster", 100.0, 95.0), ("none", 95.0, 95.0)] {
        let play = armed(r#"place "post" 12 10 { side "day"; }; place "post" 8 10"#, "");
        let mut play = Play::scene(edited(&play.quest, r#"spares="none""#, &format!("spares=\"{spares}\"")), "room", 0);
        strike(&mut play, BLAST);
        assert_eq!(play.hero().health, heros, "{spares}");
        assert_eq!(play.healths("post"), [friends, 95.0], "{spares}");
    }
}

#[test]
fn shot_counts_up_through_a_pattern_in_its_effects() {
    for delivery in ["projectile speed=20", r#"area "circle" radius=3"#] {
        let volley = format!(r#"ability "volley" {{ pattern count=3 interval="0.2s"; {delivery}; damage "shot"; }}"#);
        let mut play = Play::room(r#"place "post" 12 10"#, r#"hotbar "volley""#, &volley);
        play.press(Button::Slot(0));
        play.wait(90);
        assert_eq!(play.healths("post"), [94.0], "{delivery}");
    }
}

#[test]
fn in_turns_walking_into_a_thing_strikes_it() {
    for step in [vec2(1.0, 0.0), vec2(1.0, 1.0)] {
        let at = vec2(10.5, 10.5) + step;
        let mut play = armed(&format!(r#"turns; place "weed" {} {} {{ body "fixed"; }}"#, at.x, at.y), "");
        play.hold(walk(step.x, step.y), 8);
        play.wait(30);
        assert_eq!(play.living("weed").len(), 0, "{step}");
    }
}

#[test]
fn an_edit_can_make_a_thing_answer_blows() {
    let mut play = armed(r#"place "stone" 10 11"#, r#"actor "stone" { body "fixed"; size 0.3; }"#);
    play.edit("size 0.3;", r#"on "hit" { set "n" 1; };"#);
    strike(&mut play, SWORD);
    assert_eq!(play.variable("n"), 1.0);
}

#[test]
fn an_area_for_things_only_passes_over_enemies() {
    let top = r#"actor "pot" { health 9; }; actor "rat" extends="pot" { side "night"; }
        ability "chill" { area "circle" radius=3 things="only"; damage 1; }"#;
    let mut play = Play::room(r#"place "pot" 11 10; place "rat" 9 10"#, r#"hotbar "chill""#, top);
    play.cast(0, Vec2::ZERO);
    assert_eq!(play.first("pot").health, 8.0);
    assert_eq!(play.first("rat").health, 9.0);
}
