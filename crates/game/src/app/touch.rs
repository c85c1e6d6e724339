//! Where each finger's gestures go: to a menu, to a panel or to the world.

use super::Game;
use crate::input::{Action, Aim, Device, Errand, Gesture, Landing, Touch, TouchButton, TouchCommand, TouchStyle};
use crate::screen::{Screen, ScreenEvent};
use crate::ui::MenuTarget;
use eframe::egui::{Pos2, TouchPhase};
use wickmoor_sim::{Button, Input};

/// A drag that begins within this share of the window's width, from the left, is the stick.
const STICK_SIDE_SHARE: f32 = 0.42;

impl Game {
    /// Answers a finger that has landed, moved or lifted.
    pub(super) fn handle_touch(&mut self, touch: Touch, now_seconds: f64) {
        self.input.prompts.device = Device::Touch;
        let gesture = match touch.phase {
            // The rest of this touch would land on a menu that could not be seen.
            TouchPhase::Start if self.screen == Screen::MainMenu && self.skip_opening() => None,
            TouchPhase::Start => self.fingers.land(touch, self.landing_at(touch.position)),
            // A thumb that was put down during a dialogue walks on from where it is.
            TouchPhase::Move if self.is_in_play() && self.fingers.is_on_menu(touch) => {
                self.fingers.land(touch, self.landing_on_world(touch.position))
            }
            TouchPhase::Move => self.fingers.drag(touch, now_seconds),
            TouchPhase::End => self.fingers.lift(touch),
            TouchPhase::Cancel => return self.fingers.cancel(touch),
        };
        if let Some(gesture) = gesture {
            self.handle_gesture(gesture);
        }
    }

    /// Tells the input, and the picture, what the fingers are holding. Call it every frame.
    pub(super) fn hold_fingers(&mut self, now_seconds: f64) {
        let hold = self.fingers.hold(now_seconds);
        let aim = hold.aim.map(|aim| self.ui_state.aim_of(aim));
        self.input.hold_by_touch(hold.walk, &hold.actions, aim);
        self.input.prompts.touch_style = TouchStyle::of(self.session.world(), self.session.tables());
        self.ui_state.touch_hold = hold;
    }

    /// Whether no menu and no panel is open.
    fn is_in_play(&self) -> bool {
        !self.screen.has_menu() && !self.session.world().has_panel()
    }

    fn landing_at(&self, position: Pos2) -> Landing {
        if let Some(button) = TouchButton::under(&self.ui_state.touch_buttons, position) {
            return Landing::Button(button);
        }
        if self.is_in_play() {
            self.landing_on_world(position)
        } else {
            Landing::Menu(self.ui_state.target_at(position))
        }
    }

    fn landing_on_world(&self, position: Pos2) -> Landing {
        let window = self.window.content_rect();
        let is_on_stick_side = position.x < window.left() + window.width() * STICK_SIDE_SHARE;
        Landing::World { style: TouchStyle::of(self.session.world(), self.session.tables()), is_on_stick_side }
    }

    fn handle_gesture(&mut self, gesture: Gesture) {
        let is_in_play = self.is_in_play();
        match gesture {
            Gesture::MenuTap(target) if self.screen.has_menu() => {
                // Another finger may be on an item of the page that this one leaves.
                self.fingers.release_all();
                self.tap_menu(target);
            }
            Gesture::MenuTap(target) if !is_in_play => self.tap_panel(target),
            Gesture::Scroll(distance) => self.ui_state.drag_panel(distance),
            Gesture::Command(TouchCommand::Skip, _) => {
                self.skip_cinema();
            }
            Gesture::Command(TouchCommand::Press(Action::Pause), _) => self.change_screen(ScreenEvent::Pause),
            Gesture::Command(command, aim) => {
                self.input.press_by_touch(command.action(), aim.map(|aim| self.ui_state.aim_of(aim)));
            }
            Gesture::Tap(position) if is_in_play => self.tap_world(position),
            Gesture::BeginFiring(position) if is_in_play => self.cast_at(position),
            Gesture::Step(step) if is_in_play => self.input.step(step),
            // A panel has opened or shut under the finger, which was not meant for what is there now.
            Gesture::MenuTap(_) | Gesture::Tap(_) | Gesture::BeginFiring(_) | Gesture::Step(_) => {}
        }
    }

    fn tap_panel(&mut self, target: Option<MenuTarget>) {
        let click = Input::default().pressing(Button::Click);
        let choice = target.and_then(|target| u8::try_from(target.index).ok());
        self.input.give(choice.map_or(click, |choice| click.choosing(choice)));
    }

    /// Goes to talk to whoever was tapped or, if nobody there would answer, casts the first ability at the spot.
    fn tap_world(&mut self, position: Pos2) {
        let world = self.session.world();
        let tapped =
            world.stage().camera + self.ui_state.offset_in_tiles(position) / self.session.view().magnification();
        let can_walk = TouchStyle::of(world, self.session.tables()) != TouchStyle::Pointer;
        match Errand::to_listener_at(world, self.session.tables(), tapped).filter(|_| can_walk) {
            Some(errand) => self.input.begin_errand(errand),
            None => self.cast_at(position),
        }
    }

    fn cast_at(&mut self, position: Pos2) {
        self.input.click(Aim::FromCamera(self.ui_state.offset_in_tiles(position)));
    }
}
