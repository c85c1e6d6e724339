//! The scene behind the main menu.

use crate::harness::prelude::*;

const STORY: &str = r#"var "told" 0; on "entered" { script cinema=#true { set "told" 1; say "Hello."; }; }"#;

fn behind_menu(quest: SmallQuest) -> Window {
    let mut window = Window::new(launch(&quest.compile(), &memory_home()));
    window.run_frames(60);
    window
}

#[test]
fn the_first_scene_keeps_its_script_for_the_game() {
    let mut window = behind_menu(SmallQuest { scene: STORY, ..SmallQuest::default() });
    assert_eq!(window.variable("told"), Some(0.0));
    window.click(&["New game", "Slot 1"]);
    window.run_frames(60);
    window.assert_shows("Hello.");
}

#[test]
fn the_first_scene_does_not_speak_behind_the_menu() {
    let top = r#"dialogue "hello" { say "Hello."; }"#;
    for scene in [r#"enter { say "Hello."; }"#, r#"enter { dialogue "hello"; }"#] {
        assert!(behind_menu(SmallQuest { scene, top, ..SmallQuest::default() }).panel().is_none(), "{scene}");
    }
}

#[test]
fn a_cinema_that_waits_for_a_script_does_not_hide_the_menu() {
    let scene = r#"state "opening" { cinema; enter { script { wait "1s"; }; }; done goto="calm"; }; state "calm""#;
    let mut window = behind_menu(SmallQuest { scene, ..SmallQuest::default() });
    window.wait_for_main_menu();
    window.assert_shows("New game");
}

#[test]
fn a_backdrop_of_its_own_runs_its_scripts() {
    let top = format!(r#"scene "title" extends="open-ground" {{ hero "walker" at="start"; {STORY} }}"#);
    let window = behind_menu(SmallQuest { fields: r#"backdrop="title""#, top: &top, ..SmallQuest::default() });
    assert_eq!(window.variable("told"), Some(1.0));
}
