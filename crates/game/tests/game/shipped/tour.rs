//! Every screen of the shipped game, in its translations and at the largest text, in a window and on a phone.
//!
//! With `WICKMOOR_PICTURES` set, each leaves a picture there.

use super::QUEST;
use super::layout::assert_nothing_is_clipped;
use crate::frozen::{FORMAT_1_SAVE, FROZEN_SAVES_FOLDER};
use crate::harness::prelude::*;
use eframe::egui::Vec2;
use std::sync::{Arc, LazyLock};
use wickmoor_game::WINDOW_SIZE;
use wickmoor_quest::Quest;
use wickmoor_sim::BookPage;
use wickmoor_translation::{Phrase, Sentence};

/// Scenes that go straight to the screens which are otherwise hours into the game.
const SHORTCUTS: &str = r#"
    scene "shop" extends="threshold" { after "0.1s" { dialogue "charm-shop"; }; }
    scene "fall" extends="threshold" { after "0.1s" { damage 9999 who="hero"; }; }
    scene "name" extends="threshold" { after "0.1s" { ask "What will you do?" into="a-name"; }; }
    scene "loot" extends="threshold" { enter { give "pepper-pot"; give "egg-timer"; give "foreman-flask"; set "long-night"; }; }
    scene "end" extends="threshold" {
        after "0.1s" {
            ending "The Longest Night" "You gave the dark a second chance, and every advantage, and it lost its hat. The sun now rises over Wickmoor a little early each day, in case you should come looking for it."
        }
    }
    text "a-name""#;

static WITH_SHORTCUTS: LazyLock<Arc<Quest>> = LazyLock::new(|| {
    let mut source = QUEST.source().clone();
    source.insert("shortcuts.kdl", SHORTCUTS.as_bytes());
    Arc::new(Quest::new(source).unwrap_or_else(|report| panic!("{report}")))
});

/// One way of seeing the game.
struct Tour {
    language: &'static str,
    text_percent: u32,
    /// The size of its touch screen, if it has one.
    phone: Option<Vec2>,
}

impl Tour {
    fn open(&self, scene: Option<&str>) -> Window {
        let settings = format!(r#"{{"text_size": {}, "language": "{}"}}"#, self.text_percent, self.language);
        let home = memory_home_with_settings(&settings);
        for slot in [1, 2] {
            home.write(format!("{FROZEN_SAVES_FOLDER}/slot-{slot}.json"), FORMAT_1_SAVE);
        }
        let launch = Launch { scene: scene.map(str::to_owned), ..launch(&WITH_SHORTCUTS, &home) };
        let mut window = match self.phone {
            Some(size) => Window::by_touch(launch, size),
            None => Window::new(launch),
        };
        window.run_frames(20);
        window
    }

    /// Chooses the button with a label, by touch or with the keys.
    fn choose_label(&self, window: &mut Window, label: &str) {
        if self.phone.is_some() {
            return window.tap_on(&[label]);
        }
        for _ in 0..30 {
            if !window.has_cursor_on(label) {
                window.tap(&[Key::ArrowDown]);
            }
        }
        assert!(window.has_cursor_on(label), "there is no `{label}`");
        window.tap(&[Key::Enter]);
    }

    fn choose(&self, window: &mut Window, phrase: impl Into<Sentence>) {
        let label = window.game().translator().sentence(phrase);
        self.choose_label(window, &label);
        window.run_frames(20);
    }

    fn pause(&self, window: &mut Window) {
        match self.phone {
            Some(_) => self.choose(window, Phrase::PauseButton),
            None => window.tap(&[Key::Escape]),
        }
    }

    fn name_of(&self, screen: &str) -> String {
        let size = self.phone.unwrap_or(WINDOW_SIZE.into());
        format!("{}-{}-{}-{screen}", self.language, self.text_percent, size.x)
    }

    #[track_caller]
    fn look(&self, window: &mut Window, screen: &str) {
        let name = self.name_of(screen);
        window.keep_picture(&name);
        assert_nothing_is_clipped(window, &name);
        if self.phone.is_some() {
            assert_fingers_can_hit(window, &name);
        }
    }

    fn main_menu(&self) {
        let mut window = self.open(None);
        self.look(&mut window, "main");
        for page in [Phrase::Continue, Phrase::Trials, Phrase::Credits] {
            self.choose(&mut window, page);
            self.look(&mut window, &format!("{page:?}"));
            self.choose(&mut window, Phrase::Back);
        }
        self.choose(&mut window, Phrase::NewGame);
        self.look(&mut window, "NewGame");
        self.choose(&mut window, Phrase::Slot.with("number", 1));
        self.look(&mut window, "Overwrite");
    }

    fn options(&self) {
        let mut window = self.open(None);
        self.choose(&mut window, Phrase::Options);
        self.look(&mut window, "Options");
        for page in [Phrase::Sound, Phrase::Picture, Phrase::Assists, Phrase::Language] {
            self.choose(&mut window, page);
            self.look(&mut window, &format!("{page:?}"));
            self.choose(&mut window, Phrase::Back);
        }
        for page in [Phrase::Controls, Phrase::MainAction, Phrase::Key] {
            self.choose(&mut window, page);
            self.look(&mut window, &format!("{page:?}"));
        }
    }

    fn book(&self) {
        for page in BookPage::all_in(QUEST.tables()) {
            let mut window = self.open(Some("loot"));
            self.pause(&mut window);
            let translator = window.game().translator();
            let title = match page {
                BookPage::Bag => translator.phrase(Phrase::Bag),
                BookPage::Map => translator.phrase(Phrase::Map),
                BookPage::Journal => translator.phrase(Phrase::Journal),
                BookPage::Own(_) => translator.text(page.own(translator.tables()).unwrap().title),
            };
            let title = title.to_owned();
            self.choose_label(&mut window, &title);
            window.run_frames(2);
            assert_eq!(window.world().open_page(), Some(page));
            self.look(&mut window, &format!("book-{title}"));
        }
    }

    fn trials(&self) {
        for (scene, trial) in QUEST.tables().trials() {
            let mut window = self.open(Some(&scene.name));
            if !trial.is_intro_shown {
                self.pause(&mut window);
                self.choose(&mut window, Phrase::HowToPlay);
            }
            self.look(&mut window, &format!("{}-intro", scene.name));
            self.choose(&mut window, Phrase::Start);
            self.pause(&mut window);
            self.look(&mut window, &format!("{}-pause", scene.name));
            self.choose(&mut window, Phrase::Retry);
            self.look(&mut window, &format!("{}-play", scene.name));
            self.pause(&mut window);
            self.choose(&mut window, Phrase::SkipTrial);
            self.look(&mut window, &format!("{}-skip", scene.name));
            self.choose(&mut window, Phrase::SkipIt);
            self.look(&mut window, &format!("{}-results", scene.name));
        }
    }

    fn scenes(&self) {
        for scene in ["village", "moor", "chandlery"] {
            self.look(&mut self.open(Some(scene)), scene);
        }
        let mut window = self.open(Some("crypt"));
        self.choose(&mut window, Phrase::Start);
        match self.phone {
            Some(_) => self.choose(&mut window, Phrase::UseButton),
            None => window.tap(&[Key::E]),
        }
        assert!(window.world().has_panel());
        self.look(&mut window, "crypt-actions");
    }

    fn late_screens(&self) {
        for scene in ["shop", "name", "fall"] {
            let mut window = self.open(Some(scene));
            window.run_frames(70);
            assert!(window.world().has_panel());
            self.look(&mut window, scene);
        }
        let mut window = self.open(Some("end"));
        window.run_frames(30);
        self.look(&mut window, "ending");
        self.choose(&mut window, Phrase::KeepPlaying);
        window.run_frames(200);
        window.keep_picture(&self.name_of("rolling-credits"));
    }

    fn take(&self) {
        self.main_menu();
        self.options();
        self.book();
        self.trials();
        self.scenes();
        self.late_screens();
    }
}

/// Checks that every button is 44 points each way, but for the two at most that the ends of a scrolling list cut.
#[track_caller]
fn assert_fingers_can_hit(window: &Window, what: &str) {
    let targets = window.harness.state().targets();
    for (label, area) in targets {
        let is_at_top = targets.iter().all(|(_, other)| other.width() != area.width() || other.top() >= area.top());
        let is_at_foot = targets.iter().all(|(_, other)| other.width() != area.width() || other.top() <= area.top());
        let may_be_cut = is_at_top != is_at_foot;
        assert!(area.width() >= 43.99, "{what}: `{label}` is {area:?}");
        assert!(area.height() >= 43.99 || may_be_cut, "{what}: `{label}` is {area:?}");
    }
}

#[test]
fn in_french_at_the_largest_text() {
    Tour { language: "fr", text_percent: 200, phone: None }.take();
}

#[test]
fn in_french_at_the_largest_text_on_a_phone() {
    Tour { language: "fr", text_percent: 200, phone: Some(PHONE) }.take();
}

#[test]
fn in_english_on_a_phone() {
    Tour { language: "en", text_percent: 100, phone: Some(PHONE) }.take();
}

#[test]
fn in_spanish_on_a_phone_that_is_held_upright() {
    Tour { language: "es", text_percent: 100, phone: Some(PHONE.yx()) }.take();
}
