//! What the rules offer to a search: quitting as an input, chance that falls as it is told to, and shortcuts.

use crate::harness::{Play, walk};
use wickmoor_sim::{Button, Luck};

#[test]
fn the_resume_button_leads_where_quitting_and_continuing_does() {
    let scene = r#"var "seen" #false; after "0.2s" { set "seen"; set "kept"; }"#;
    let mut play = Play::room(scene, "", r#"flag "kept""#);
    play.hold(walk(1.0, 0.0), 30);
    let continued = play.resumed();
    let ticks_before = play.world.ticks();

    play.press(Button::Resume);

    assert_eq!(play.hero().position(), continued.hero().position());
    assert_eq!(play.variable("kept"), 1.0);
    assert_eq!(play.variable("seen"), 0.0);
    assert!(play.world.ticks() > ticks_before);
}

#[test]
fn the_ways_of_luck_take_in_every_face_of_a_die() {
    let mut faces = Vec::new();
    for way in 0..6 {
        let mut play = Play::room(r#"var "face" 0; after "0.1s" { set "face" "dice(6)"; }"#, "", "");
        play.world.set_luck(Luck { way, way_count: 6 });
        assert!(!play.world.has_used_luck());
        play.wait(10);
        assert!(play.world.has_used_luck());
        faces.push(play.variable("face"));
    }
    assert_eq!(faces, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
}

#[test]
fn an_actor_that_is_held_does_nothing_until_it_is_released() {
    let top = r#"flag "rung"; actor "bell" { every "0.1s" { set "rung"; }; }"#;
    let mut play = Play::room(r#"place "bell" 3 3"#, "", top);
    let bell = play.first("bell").id;
    play.world.hold(bell, true);
    play.wait(30);
    assert_eq!(play.variable("rung"), 0.0);

    play.world.release(bell);
    play.wait(30);
    assert_eq!(play.variable("rung"), 1.0);
}
