//! The cells that an actor `blocks` do not stop its own shots, areas or sight.

use crate::harness::*;

/// A hero at (10, 10), a second after a trap to its right has cast an ability once.
fn fired_at(blocks: &str, delivery: &str, scene: &str) -> Play {
    let top = format!(
        r#"actor "trap" {{ snap; {blocks}; enter {{ face to="hero"; }}; after "0.1s" {{ cast "dart"; }}; }}
           ability "dart" {{ aim "hero"; {delivery}; damage 1; }}"#
    );
    let mut play = Play::room(&format!(r#"place "trap" 13 9; {scene}"#), "", &top);
    play.wait(60);
    play
}

#[test]
fn shots_and_areas_leave_their_casters_cells() {
    for blocks in ["blocks", "blocks width=5 height=3"] {
        for delivery in ["projectile speed=12", r#"area "circle" radius=8"#] {
            assert_eq!(fired_at(blocks, delivery, "").hero().health, 99.0, "{blocks}; {delivery}");
        }
    }
}

#[test]
fn another_actors_cells_still_stop_them() {
    let wall = r#"place "post" 12 7 { snap; blocks height=6; }"#;
    for delivery in ["projectile speed=12", r#"area "circle" radius=8"#] {
        assert_eq!(fired_at("blocks", delivery, wall).hero().health, 100.0, "{delivery}");
    }
}

#[test]
fn a_trap_that_is_set_in_a_wall_fires_ahead() {
    let top = r#"actor "trap" { snap; blocks; after "0.1s" { cast "dart"; }; }
        ability "dart" { aim "ahead(1)"; projectile speed=12; damage 1; }"#;
    let mut play = Play::room(r#"place "trap" 0 4 facing="right"; place "post" 5 4.5"#, "", top);
    play.wait(60);
    assert_eq!(play.healths("post"), [99.0]);
}

#[test]
fn an_actor_sees_out_of_its_own_cells() {
    let scene = r#"place "post" 14 9 { snap; blocks width=5 height=3; every "0.1s" if="sees(hero)" { set "n" 7; }; }"#;
    let mut play = Play::room(scene, "", "");
    play.wait(20);
    assert_eq!(play.variable("n"), 7.0);
}
