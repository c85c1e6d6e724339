//! A gamepad, and nothing else.

use crate::window::*;
use egui_kittest::kittest::{NodeT, Queryable};
use gilrs::{Axis, Button};
use glam::Vec2;
use wickmoor_game::PadEvent;
use wickmoor_sim::state::PanelKind;
use wickmoor_tilemap::Steps;

impl Window {
    fn pad(&mut self, buttons: &[Button]) {
        for (&button, pressed) in buttons.iter().flat_map(|button| [(button, true), (button, false)]) {
            self.0.state_mut().gamepad(0, PadEvent::Button(button, pressed));
            self.frames(1);
        }
    }

    fn stick(&mut self, [x, y]: [Axis; 2], way: Vec2) {
        self.0.state_mut().gamepad(0, PadEvent::Axis(x, way.x));
        self.0.state_mut().gamepad(0, PadEvent::Axis(y, -way.y));
        self.frames(1);
    }

    fn lean(&mut self, way: Vec2) {
        self.stick([Axis::LeftStickX, Axis::LeftStickY], way.clamp_length_max(1.0));
    }

    /// Goes down to each button, as a screen reader hears it, and presses it.
    #[track_caller]
    fn pick(&mut self, labels: &[&str]) {
        for label in labels {
            let has_focus =
                |window: &Window| window.0.query_all_by_label(label).any(|it| it.accesskit_node().is_focused());
            for _ in 0..20 {
                if !has_focus(self) {
                    self.pad(&[Button::DPadDown]);
                }
            }
            assert!(has_focus(self), "no way to {label}");
            self.pad(&[Button::South]);
        }
    }

    fn walk_to_the_objective_and_talk(&mut self) {
        let goal = self.world().hud(QUEST.tables()).objective.unwrap().1.unwrap();
        while self.stage().hero().at.distance(goal) > 1.5 {
            let at = self.stage().hero().at;
            let walk = self.stage().walk(at.as_ivec2(), goal.as_ivec2(), Steps::Diagonal).unwrap();
            self.lean((walk[1].as_vec2() + 0.5 - at).normalize());
            assert!(self.world().ticks() < 3000);
        }
        self.lean(Vec2::ZERO);
        for _ in 0..6 {
            if self.world().panel(QUEST.tables()).is_none_or(|panel| panel.choices.is_empty()) {
                self.pad(&[Button::West]);
            }
        }
    }
}

#[test]
fn a_new_game_a_trial_and_every_menu() {
    let home = tempdir().unwrap();
    let mut window = Window::with(home.path(), None, None);
    window.pad(&[Button::Start]);
    window.frames(14);
    window.pick(&[
        "Options",
        "Sound",
        "Master",
        "Music",
        "Effects",
        "Back",
        "Picture",
        "Flashes",
        "Brightness",
        "Back",
    ]);
    window.pick(&["Assists", "Hold to repeat", "Hold to repeat", "Back", "Controls", "Talk", "Gamepad"]);
    window.pad(&[Button::RightThumb]);
    assert!(window.shows("RS"));
    window.pick(&["Back", "Restore all defaults", "Back", "Back", "New game", "Slot 1"]);
    let settings = std::fs::read_to_string(home.path().join("settings.json")).unwrap();
    assert!(
        ["\"music\": 7", "\"flashes\": false", "\"controls\": {}"].iter().all(|it| settings.contains(it)),
        "{settings}"
    );

    window.frames(100);
    assert!(window.shows("Walk with Left stick, talk with X"));
    window.walk_to_the_objective_and_talk();
    window.pick(&["To the range"]);
    window.frames(20);
    window.pick(&["Start"]);
    window.walk_to_the_objective_and_talk();
    window.pick(&["Start"]);
    while window.screen() == Screen::Playing {
        let target = window.actor("roundel").unwrap();
        let miss = target.at.x + target.velocity.x * 0.47 - window.stage().hero().at.x;
        window.0.state_mut().gamepad(0, PadEvent::Button(Button::South, miss.abs() < 0.5));
        window.lean(Vec2::X * miss * 2.0);
        assert!(window.world().ticks() < 12_000);
    }
    window.0.state_mut().gamepad(0, PadEvent::Button(Button::South, false));
    window.lean(Vec2::ZERO);
    window.frames(30);
    assert!(window.shows("Reward: Wisp") && window.shows("Press RB.") && !window.shows("With assists"));
    window.pick(&["Leave"]);
    window.frames(50);
    assert!(window.shows("Skip") && window.world().variable(&QUEST, "lit-archery") == Some(0.0));
    window.pad(&[Button::West]);
    assert!(window.world().variable(&QUEST, "lit-archery") == Some(1.0) && window.shows("The light draws spitters"));

    window.pad(&[Button::Start]);
    window.pick(&["Main menu"]);
    window.frames(14);
    window.pick(&["New game", "Slot 1", "No, keep it", "Back", "Trials", "Archery"]);
    assert!(matches!(window.world().panel(QUEST.tables()).unwrap().kind, PanelKind::Intro(_)));
    window.pad(&[Button::Start]);
    window.pick(&["Leave the trial"]);
    window.frames(20);
    window.pad(&[Button::Start]);
    window.pick(&["Main menu"]);
    window.frames(14);
    window.pick(&["Continue"]);
    assert_eq!((window.screen(), window.world().scene_name(&QUEST)), (Screen::Playing, "village"));
}

#[test]
fn a_stick_has_a_dead_zone_and_degrees_and_unplugging_pauses() {
    let home = tempdir().unwrap();
    let mut window = Window::with(home.path(), Some("village"), None);
    let speeds = [0.15, 0.55, 1.0].map(|tilt| {
        window.lean(Vec2::X * tilt);
        window.frames(3);
        window.stage().hero().velocity.x
    });
    assert!(speeds[0] == 0.0 && (speeds[1] / speeds[2] - 0.5).abs() < 0.02, "{speeds:?}");
    window.0.state_mut().gamepad(0, PadEvent::Unplugged);
    window.frames(1);
    assert!(window.screen() == Screen::Paused && window.shows("unplugged"));
    window.tap(&[Key::Enter]);
    assert_eq!((window.screen(), window.stage().hero().velocity.x), (Screen::Playing, 0.0));
    window.frames(60);
    window.0.state_mut().gamepad(0, PadEvent::PluggedIn);
    window.frames(1);
    assert_eq!(window.screen(), Screen::Paused);
}

#[test]
fn the_right_stick_aims_with_help() {
    let lands_at = |way: Vec2| {
        let home = tempdir().unwrap();
        let mut window = Window::with(home.path(), Some("boss"), None);
        window.stick([Axis::RightStickX, Axis::RightStickY], way);
        window.pad(&[Button::RightTrigger2]);
        window.frames(6);
        (window.stage().zones[0].at, window.actor("snuffer").unwrap().at, window.stage().hero().at)
    };
    let (helped, snuffer, _) = lands_at(glam::vec2(0.3, -0.9));
    assert!(helped.distance(snuffer) < 0.1);
    let (free, _, hero) = lands_at(Vec2::X);
    assert!(free.distance(hero + Vec2::X * 5.0) < 0.1);
}
