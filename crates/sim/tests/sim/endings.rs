//! Where play goes on after an `ending`.

use crate::harness::*;

/// A room that ends the game after a second, and runs these lines before that.
fn ended(lines: &str) -> Play {
    let scene = format!(r#"marker "camp" 20 5; {lines}; after "1s" {{ ending "The End" "Well done."; }}"#);
    let mut play = Play::room(&scene, "", "");
    play.wait(200);
    play
}

#[test]
fn playing_on_and_continuing_both_lead_to_the_last_checkpoint() {
    for lines in
        [r#"after "0.1s" { checkpoint "camp"; }"#, r#"place "post" 20 5 { body "floats"; enter { checkpoint; }; }"#]
    {
        let mut play = ended(lines);
        assert_eq!(play.resumed().hero().position(), vec2(20.0, 5.0), "{lines}");
        play.choose("Keep playing");
        assert_eq!(play.hero().position(), vec2(20.0, 5.0), "{lines}");
    }
}

#[test]
fn a_checkpoint_still_counts_after_coming_back_to_it() {
    let mut play = ended(r#"after "0.1s" if="x(hero) < 15" { checkpoint "camp"; }"#).resumed();
    play.wait(200);
    play.choose("Keep playing");
    assert_eq!(play.hero().position(), vec2(20.0, 5.0));
}

#[test]
fn a_marker_that_the_hero_only_arrived_at_is_no_checkpoint() {
    let mut play = ended(r#"after "0.1s" if="x(hero) < 15" { checkpoint "start"; go "room" at="camp"; }"#);
    play.choose("Keep playing");
    assert_eq!(play.hero().position(), vec2(10.0, 10.0));
}
