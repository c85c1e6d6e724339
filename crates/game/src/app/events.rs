//! Where each press goes: to a menu, to the world, or to skipping what is being watched.

use super::Game;
use crate::input::{Act, PadNews, Switch};
use crate::platform::TELLS_OF_NEW_PADS;
use crate::screen::{Change, Screen};
use eframe::egui::{Context, Event};
use wickmoor_quest::tables::TICKS;

/// One press skips at most this much.
const LONGEST_SKIP: u32 = 60 * TICKS;
/// Some systems announce, in the first seconds, gamepads that were there all along.
const SETTLING: f64 = 2.0;

impl Game {
    pub(super) fn take_events(&mut self, events: Vec<Event>, now: f64, ctx: &Context) {
        let events: Vec<Event> = events.into_iter().flat_map(|event| self.kit.as_clicks(event)).collect();
        for event in &events {
            self.had_focus |= matches!(event, Event::WindowFocused(true) | Event::Key { .. });
            if let Event::WindowFocused(has_focus) = *event {
                self.has_focus = has_focus;
            }
            self.learn_layout(event);
            // A mouse that only happens to lie where the window opened must not choose anything.
            if let Event::PointerMoved(at) = *event
                && self.pointer.replace(at).is_none_or(|last| last == at)
            {
                continue;
            }
            self.owe_nothing_for_a_pause(now);
            match Switch::of(event) {
                Some((switch, true, false)) if self.is_taken(switch) => {}
                _ if self.screen.has_menu() => self.menu_event(event, ctx),
                // A new window is first told that it has no focus, which is no reason to pause.
                _ if *event == Event::WindowFocused(false) && self.had_focus => self.interrupt(),
                _ => self.controls.event(event, &self.kit),
            }
        }
        for news in self.gamepads.news() {
            self.owe_nothing_for_a_pause(now);
            match news {
                // They are meant for another window.
                PadNews::Switch(_, true) | PadNews::Sticks(_) if !self.has_focus => {}
                PadNews::Switch(switch, true) if self.is_taken(switch) => {}
                PadNews::Switch(switch, true) if self.screen.has_menu() => self.menu_press(switch, false, ctx),
                PadNews::Switch(switch, down) => self.controls.switch(switch, down),
                PadNews::Sticks(sticks) => self.controls.tilt(sticks),
                PadNews::Plugged(true) if now < SETTLING || !TELLS_OF_NEW_PADS => {}
                PadNews::Plugged(plugged) => {
                    self.controls.prompts.on_pad = plugged;
                    self.interrupt();
                    self.tell(if plugged { "A gamepad was plugged in." } else { "A gamepad was unplugged." }.into());
                }
            }
        }
    }

    /// What is learned is kept, so that the next game's first prompt is right too.
    fn learn_layout(&mut self, event: &Event) {
        let before = self.controls.prompts.layout;
        self.controls.prompts.layout.learn(event);
        if self.controls.prompts.layout != before {
            self.settings.keyboard = self.controls.prompts.layout.labels();
            let kept = self.settings.save(&self.launch.home);
            self.attempt(kept);
        }
    }

    /// However long ago its last frame was drawn.
    fn owe_nothing_for_a_pause(&mut self, now: f64) {
        if self.screen == Screen::Paused {
            self.now = now;
        }
    }

    /// The player has been called away.
    pub fn interrupt(&mut self) {
        self.controls.let_go();
        self.change(Change::LoseFocus);
    }

    /// For a page, since eframe does not notice another window taking the focus from a browser's.
    pub fn set_focus(&mut self, has_focus: bool) {
        self.has_focus = has_focus;
        if !has_focus {
            // Their release goes to the other window, and their next press would pass for a repeat.
            self.window.input_mut(|input| input.keys_down.clear());
            self.interrupt();
        }
        self.window.request_repaint();
    }

    /// Whether a press is spent on pausing or skipping. The main action skips nothing, as it may still be hammered.
    fn is_taken(&mut self, switch: Switch) -> bool {
        self.controls.prompts.on_pad = switch.is_pad();
        let (bindings, in_panel) = (self.controls.prompts.bindings, self.session.world.has_panel());
        let does = |wanted: &[Act]| bindings.acts(switch, in_panel).any(|act| wanted.contains(&act));
        match self.screen {
            // A key goes on to the menu, for those who know their way; a click would land on what they cannot see.
            Screen::MainMenu => self.skip_opening() && !matches!(switch, Switch::Key(_)),
            Screen::Paused => false,
            _ if does(&[Act::Pause]) => {
                self.change(Change::Pause);
                true
            }
            _ => does(&[Act::Talk, Act::Back]) && self.skip(),
        }
    }

    /// Shows the main menu, even if the opening would never end. Says whether there was one.
    pub(super) fn skip_opening(&mut self) -> bool {
        let had_opening = self.skip();
        self.session.view.ignores_cinema = true;
        had_opening
    }

    /// Plays a cinema to its end, unheard, so that skipping it changes nothing. Says whether there was one.
    fn skip(&mut self) -> bool {
        let mut ticks = 0;
        while self.session.is_watching() && ticks < LONGEST_SKIP {
            self.tick(false);
            ticks += 1;
        }
        ticks > 0
    }
}
