//! The settings file, assists and brightness.

use crate::harness::prelude::*;
use eframe::egui::Ui;
use egui_kittest::Harness;
use std::sync::Arc;
use wickmoor_game::{Home, Pane, Session};
use wickmoor_quest::Quest;
use wickmoor_sim::{Recording, Start};
use wickmoor_view::Audio;

#[test]
fn options_are_kept_for_the_next_game() {
    let home = memory_home();
    let mut window = Window::on_main_menu(&empty_quest(), &home);
    window.click(&["Options", "Sound", "Music", "Back", "Picture", "Screen shake"]);

    let mut window = Window::on_main_menu(&empty_quest(), &home);
    window.click(&["Options", "Sound"]);
    window.assert_shows("◂ 7 ▸");
    window.click(&["Back", "Picture"]);
    assert_eq!(window.count_of("Off"), 2, "full screen and shake");
}

#[test]
fn unknown_settings_are_kept_and_numbers_out_of_range_are_not_used() {
    let home = memory_home_with_settings(r#"{"subtitles": "large", "music": 200}"#);
    let mut window = Window::on_main_menu(&empty_quest(), &home);
    window.click(&["Options", "Sound", "Effects"]);
    assert_eq!(window.count_of("◂ 10 ▸"), 2, "the master volume and the music");
    assert_eq!(home.settings()["subtitles"], "large");
}

#[test]
fn damaged_settings_are_set_aside_and_the_player_is_told() {
    let home = memory_home_with_settings("{");
    let window = Window::on_main_menu(&empty_quest(), &home);
    window.assert_shows("The settings could not be read (");
    window.assert_shows("), and are set aside as settings.damaged-1.json.");
    assert_eq!(home.read("settings.damaged-1.json"), "{");
}

#[test]
fn assists_slow_the_game_spare_the_hero_mark_the_medal_and_replay_as_they_were() {
    let home = memory_home_with_settings(r#"{"speed": 50, "damage": 0}"#);
    let quest = trial_quest(r#"place "dummy" 13 4 { every "1s" { damage 100 who="hero"; }; }"#);
    let record = Some(home.folder.join("run.replay"));
    let mut window = Window::new(Launch { scene: Some(FIELD.to_owned()), record, ..launch(&quest, &home) });
    window.tap(&[Key::Enter]);
    let ticks_before = window.stage().time_ticks;
    window.run_frames(300);
    assert_eq!(window.stage().time_ticks - ticks_before, 300, "a frame is two ticks at the real speed");
    assert_eq!(window.screen(), Screen::Playing);
    assert_eq!(window.hero().health, 10.0);
    assert!(window.world().progress().is_assisted(FIELD));

    let hash = window.world().hash();
    window.close();
    assert_eq!(final_hash(&home.read_bytes("run.replay"), &quest, false), hash);
}

/// A window that is all one pane, as a part of the editor's is.
struct PaneApp {
    pane: Pane,
    session: Session,
}

impl eframe::App for PaneApp {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.pane.show(ui, ui.max_rect(), &mut self.session, 1.0);
    }
}

/// Checks that the setting makes a dark scene plainly dimmer and brighter, in the window that `open` gives.
#[track_caller]
fn assert_follows_brightness<App>(open: impl Fn(&Arc<Quest>, &Home) -> Harness<'static, App>) {
    let scene = r##"ambient "#606060""##;
    let quest = SmallQuest { scene, ..SmallQuest::default() }.compile();
    let [dim, usual, bright] = [0, 5, 10].map(|level| {
        let home = memory_home_with_settings(&format!(r#"{{"brightness": {level}}}"#));
        total_green(open(&quest, &home))
    });
    assert!(dim * 1.1 < usual, "{dim} is not dimmer than {usual}");
    assert!(usual * 1.1 < bright, "{bright} is not brighter than {usual}");
}

fn total_green<App>(mut harness: Harness<App>) -> f64 {
    harness.run_steps(12);
    harness.render().unwrap().pixels().map(|pixel| f64::from(pixel[1])).sum()
}

#[test]
fn brightness_lifts_the_dark_in_play() {
    assert_follows_brightness(|quest, home| Window::in_scene(quest, FIELD, home).harness);
}

#[test]
fn brightness_lifts_the_dark_in_a_recording() {
    assert_follows_brightness(|quest, home| {
        replay_viewer(quest, &Recording::new(quest, &Start::scene(FIELD, 0)), home)
    });
}

#[test]
fn brightness_lifts_the_dark_in_a_pane() {
    assert_follows_brightness(|quest, home| {
        Harness::builder().wgpu().build_eframe(|context| {
            wickmoor_view::install_renderer(context.wgpu_render_state.as_ref().unwrap());
            context.egui_ctx.set_fonts(wickmoor_game::fonts());
            let session = Session::new(quest.clone(), &Start::scene(FIELD, 0)).unwrap();
            PaneApp { pane: Pane::new(Audio::default(), home), session }
        })
    });
}
