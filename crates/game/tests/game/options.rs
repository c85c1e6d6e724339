//! Rebinding, text size, assists, and what a screen reader is given.

use crate::window::*;
use eframe::egui::{Rect, Role, Ui, accesskit};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use std::path::Path;
use wickmoor_game::{Launch, Pane, Session};
use wickmoor_sim::{Recording, Start};

fn home_with(settings: &str) -> tempfile::TempDir {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("settings.json"), settings).unwrap();
    home
}

#[test]
fn a_key_is_rebound_at_once_a_clash_is_shown_and_defaults_come_back() {
    let home = tempdir().unwrap();
    let mut window = Window::with(home.path(), Some("boss"), None);
    window.tap(&[Key::Escape]);
    window.click(&["Options", "Controls", "Ability 2", "Key"]);
    window.tap(&[Key::E]);
    assert!(window.shows("E (clashes with Talk)"));
    window.click(&["Key"]);
    window.tap(&[Key::F]);
    window.click(&["Other key"]);
    window.tap(&[Key::Escape]);
    assert!(!window.shows("clashes") && window.shows("None"));

    let mut window = Window::with(home.path(), Some("boss"), None);
    let light = window.stage().hero().light;
    window.tap(&[Key::Num2]);
    assert!(window.stage().hero().light == light && window.0.query_by_label("F").is_some());
    window.tap(&[Key::F]);
    window.frames(10);
    assert!(window.stage().hero().light < light);
    window.tap(&[Key::Escape]);
    window.click(&["Options", "Controls", "Ability 2", "Restore default"]);
    assert!(window.0.query_by_label("2").is_some());
}

#[test]
fn no_binding_shuts_the_menus() {
    let acts = ["up", "down", "talk", "action", "pause"].map(|act| format!(r#""{act}": ["", "no such key", ""]"#));
    let home = home_with(&format!(r#"{{"controls": {{ {}, "back": ["Enter", "Down", "A"] }} }}"#, acts.join(",")));
    let mut window = Window::with(home.path(), Some("house"), None);
    window.tap(&[Key::Enter]);
    assert!(!window.world().has_panel());
    window.tap(&[Key::Escape, Key::ArrowDown, Key::ArrowDown, Key::ArrowDown, Key::Enter]);
    assert!(window.shows("Assists"));
}

impl Window {
    /// Every plate is in the window, and all type on one keeps within it and clear of other type.
    #[track_caller]
    fn assert_nothing_is_clipped(&self, what: &str) {
        let all = |role| -> Vec<(Rect, String)> {
            let words = |it: &egui_kittest::Node| {
                it.accesskit_node().value().or(it.accesskit_node().label()).unwrap_or_default()
            };
            self.0.query_all_by_role(role).map(|it| (it.rect().shrink(1.5), words(&it))).collect()
        };
        let (plates, labels, buttons) = (all(Role::Group), all(Role::Label), all(Role::Button));
        assert!(!plates.is_empty(), "{what}");
        for (rect, words) in plates.iter().chain(&labels).chain(&buttons) {
            assert!(self.0.ctx.content_rect().contains_rect(*rect), "{what}: `{words}` leaves the window");
        }
        for (n, (rect, words)) in labels.iter().enumerate() {
            let under = || plates.iter().chain(&buttons).filter(|(plate, _)| plate.contains(rect.center()));
            assert!(
                under().all(|(it, _)| it.expand(3.0).contains_rect(*rect) || under().count() > 1),
                "{what}: `{words}` spills"
            );
            let other = labels[..n].iter().find(|(other, _)| other.intersects(*rect) && under().count() > 0);
            assert!(other.is_none(), "{what}: `{words}` runs into {other:?}");
        }
    }
}

#[test]
fn nothing_is_clipped_at_any_text_size() {
    for size in [100, 150, 200] {
        let home = home_with(&format!(r#"{{"text_size": {size}}}"#));
        let mut window = Window::open(home.path());
        window.assert_nothing_is_clipped("the main menu");
        window.tap(&[Key::ArrowDown, Key::Enter]);
        for (page, rows) in [("Sound", 4), ("Picture", 7), ("Controls", 18), ("Assists", 4)] {
            window.tap(&[Key::Enter]);
            for _ in 0..rows {
                window.assert_nothing_is_clipped(page);
                let cursor = window.0.get_by(|it| it.is_focused() && it.role() == Role::Button).rect();
                assert!(cursor.height() > 0.38 * size as f32, "{page}: the cursor is out of sight");
                window.tap(&[Key::ArrowDown]);
            }
            window.tap(&[Key::Escape, Key::ArrowDown]);
        }
        for (scene, trial) in QUEST.tables().trials() {
            let mut window = Window::with(home.path(), Some(&scene.name), None);
            window.assert_nothing_is_clipped(&scene.name);
            window.set_key(Key::ArrowDown, size > 100);
            window.frames(if size > 100 { 60 } else { 0 });
            window.set_key(Key::ArrowDown, false);
            assert!(window.shows(&trial.medals[2].gives), "{}: its end cannot be scrolled to", scene.name);
            window.click(&["Start"]);
            window.assert_nothing_is_clipped(&scene.name);
            window.tap(&[Key::Escape, Key::ArrowDown, Key::ArrowDown, Key::Enter]);
            window.frames(30);
            window.tap(&[Key::Enter]);
            window.frames(30);
            assert!(window.shows("Skipped") && window.shows("With assists"));
            window.assert_nothing_is_clipped(&scene.name);
        }
        for (scene, key) in [("crypt", Key::Space), ("boss", Key::A), ("village", Key::A)] {
            let mut window = Window::with(home.path(), Some(scene), None);
            window.tap(&[Key::Enter]);
            window.frames(100);
            window.tap(&[key]);
            window.assert_nothing_is_clipped(scene);
        }
    }
}

#[test]
fn assists_slow_the_game_and_spare_the_hero_and_replay_as_they_were() {
    let home = home_with(r#"{"speed": 50, "damage": 0}"#);
    let file = home.path().join("run.replay");
    let mut window = Window::with(home.path(), Some("fortress"), Some(file.clone()));
    window.tap(&[Key::Enter]);
    let before = window.stage().time;
    window.frames(1300);
    assert_eq!((window.stage().time - before, window.screen()), (1300, Screen::Playing));
    assert!(window.world().progress().is_assisted("fortress"));
    let hash = window.world().hash();
    window.close();
    let recording = wickmoor_sim::Recording::from_bytes(&std::fs::read(file).unwrap()).unwrap();
    let mut replay = wickmoor_sim::Replay::new(&recording, &QUEST, false).unwrap();
    while replay.step(&mut Vec::new()).unwrap() {}
    assert_eq!(replay.world().hash(), hash);
}

#[test]
fn brightness_lifts_the_dark_in_play_in_a_recording_and_in_the_editors_pane() {
    fn green<State>(mut window: Harness<State>) -> u64 {
        window.run_steps(12);
        window.render().unwrap().pixels().map(|pixel| u64::from(pixel[1])).sum()
    }
    let start = Start::scene("moor", 0);
    let brightness = |level: u8| {
        let home = home_with(&format!(r#"{{"brightness": {level}}}"#));
        let (mut pane, mut session) =
            (Pane::new(Default::default(), home.path()), Session::new(QUEST.clone(), &start).unwrap());
        let watcher = crate::watch::watching(&Recording::new(&QUEST, &start), home.path());
        let editor = Harness::builder().wgpu().build_eframe(|context| {
            wickmoor_view::install(context.wgpu_render_state.as_ref().unwrap());
            context.egui_ctx.set_fonts(wickmoor_game::fonts());
            Showing(move |ui: &mut Ui| pane.show(ui, ui.max_rect(), &mut session, 1.0))
        });
        [green(Window::with(home.path(), Some("moor"), None).0), green(watcher), green(editor)]
    };
    let [dim, usual, bright] = [0, 5, 10].map(brightness);
    for n in 0..3 {
        assert!(dim[n] * 11 < usual[n] * 10 && usual[n] * 11 < bright[n] * 10, "{dim:?} {usual:?} {bright:?}");
    }
}

struct Showing<Draw>(Draw);

impl<Draw: FnMut(&mut Ui)> eframe::App for Showing<Draw> {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.0(ui);
    }
}

#[test]
fn a_screen_reader_hears_the_cursor_and_can_press_a_button() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path());
    assert!(window.0.get_by_label("New game").accesskit_node().is_focused());
    assert!(window.0.get_by_label("Options").accesskit_node().data().supports_action(accesskit::Action::Click));
    window.0.get_by_label("Options").click_accesskit();
    window.frames(2);
    window.click(&["Sound"]);
    assert_eq!(window.0.get_by_label("Music").accesskit_node().description().as_deref(), Some("6"));
}

#[test]
fn the_opening_ends_by_itself_and_a_click_only_skips_it() {
    let home = tempdir().unwrap();
    let options = Window::open(home.path()).spot("Options");
    let (mut watched, mut skipped) = (Window::with(home.path(), None, None), Window::with(home.path(), None, None));
    assert!(watched.shows("Skip") && !watched.shows("New game"));
    watched.frames(160);
    skipped.click_at(options);
    skipped.frames(14);
    assert!([watched, skipped].iter().all(|window| window.shows("New game") && !window.shows("Skip")));
}

#[test]
fn a_player_with_a_save_is_not_kept_waiting_by_the_opening() {
    let home = tempdir().unwrap();
    crate::saves::play(home.path());
    let mut window = Window::with(home.path(), None, None);
    window.frames(14);
    assert!(window.shows("Continue") && !window.shows("Skip"));
}

fn with_font(home: &Path, font: &[u8]) -> Window {
    let mut source = QUEST.source().clone();
    let text = source.text("quest.kdl").unwrap().replace(" logo=", " font=\"own.ttf\" logo=");
    source.insert("quest.kdl", text.as_bytes());
    source.insert("own.ttf", font);
    let (quest, scene) = (wickmoor_quest::Quest::new(source).unwrap().into(), Some("village".into()));
    let mut window = Window::of(Launch { scene, ..launch(quest, home) });
    window.frames(3);
    window
}

#[test]
fn a_quest_brings_its_own_font_and_a_damaged_one_is_done_without() {
    let (home, font) = (tempdir().unwrap(), dejavu::sans_mono::regular());
    let width = |window: Window| window.0.get_by_label("Talk to the archer").rect().width();
    let usual = width(Window::with(home.path(), Some("village"), None));
    assert!((width(with_font(home.path(), font)) - 18.0 * 17.0 * 0.602).abs() < 3.0 && (usual - 184.2).abs() > 3.0);
    assert_eq!(width(with_font(home.path(), &font[..font.len() / 2])), usual);
}

#[test]
fn the_type_covers_accented_latin_letters() {
    let home = tempdir().unwrap();
    let letters: String = ('À'..='ſ').chain(['Ș', 'ț', 'ễ']).collect();
    for family in
        ["plain", "bold"].map(|name| eframe::egui::FontId::new(20.0, eframe::egui::FontFamily::Name(name.into())))
    {
        assert!(Window::open(home.path()).0.ctx.fonts_mut(|fonts| fonts.has_glyphs(&family, &letters)));
    }
}
