//! Keys and the pointer, turned into one `Input` a tick.

use crate::ui::Kit;
use eframe::egui::{Event, Key, PointerButton};
use glam::Vec2;
use std::collections::VecDeque;
use wickmoor_sim::{Button, Input};

/// After this many ticks with the mouse still, abilities aim themselves again.
const POINTER_PATIENCE: u32 = 300;
const MAX_WAITING: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Walk(Vec2),
    Button(Button),
    Pause,
}

/// Keys go by position, so WASD is the same four on any keyboard.
pub(crate) fn control_of(key: Key) -> Option<Control> {
    let slots = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
    Some(match key {
        Key::W | Key::ArrowUp => Control::Walk(Vec2::NEG_Y),
        Key::A | Key::ArrowLeft => Control::Walk(Vec2::NEG_X),
        Key::S | Key::ArrowDown => Control::Walk(Vec2::Y),
        Key::D | Key::ArrowRight => Control::Walk(Vec2::X),
        Key::E | Key::Enter => Control::Button(Button::Talk),
        Key::Space => Control::Button(Button::Action),
        Key::R => Control::Button(Button::Retry),
        Key::Q | Key::Backspace => Control::Button(Button::Back),
        Key::Escape => Control::Pause,
        _ => Control::Button(Button::Slot(slots.iter().position(|&slot| slot == key)? as u8)),
    })
}

/// Something that happened between ticks. Each gets a tick of its own, so that on a slow frame quick presses
/// keep their order and none is lost.
#[derive(Clone, Copy, Default)]
struct Press {
    input: Input,
    walk: Vec2,
    pointer: Option<Vec2>,
}

#[derive(Default)]
pub(crate) struct Controls {
    keys: Vec<Key>,
    clicks: Vec<Button>,
    waiting: VecDeque<Press>,
    /// In tiles from the middle of the screen.
    pointer: Option<Vec2>,
    pointer_ticks: u32,
}

impl Controls {
    fn wait(&mut self, press: Press) {
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push_back(press);
        }
    }

    pub(crate) fn press(&mut self, button: Button) {
        self.wait(Press { input: Input::default().pressing(button), ..Press::default() });
    }

    pub(crate) fn event(&mut self, event: &Event, kit: &Kit) {
        match *event {
            Event::Key { key, physical_key, pressed, repeat, .. } => match physical_key.unwrap_or(key) {
                key if !repeat || matches!(control_of(key), Some(Control::Walk(_))) => self.key(key, pressed),
                _ => {}
            },
            Event::PointerMoved(at) => self.point(kit.tiles_from_middle(at), kit.choice_at(at)),
            Event::PointerButton { pos, button, pressed, .. } => {
                self.click(button, pressed, kit.tiles_from_middle(pos), kit.choice_at(pos));
            }
            _ => {}
        }
    }

    fn key(&mut self, key: Key, down: bool) {
        let was_down = self.keys.extract_if(.., |held| *held == key).count() > 0;
        self.keys.extend(down.then_some(key));
        match control_of(key).filter(|_| down && !was_down) {
            Some(Control::Button(button)) => self.press(button),
            Some(Control::Walk(walk)) => {
                let button = if walk.element_sum() < 0.0 { Button::Previous } else { Button::Next };
                self.wait(Press { input: Input::default().pressing(button), walk, pointer: None });
            }
            _ => {}
        }
    }

    /// `choice` is that of a panel under the pointer.
    fn point(&mut self, at: Vec2, choice: Option<usize>) {
        (self.pointer, self.pointer_ticks) = (Some(at), POINTER_PATIENCE);
        if let Some(choice) = choice.filter(|_| self.waiting.is_empty()) {
            self.wait(Press { input: Input::default().choosing(choice as u8), ..Press::default() });
        }
    }

    fn click(&mut self, which: PointerButton, down: bool, at: Vec2, choice: Option<usize>) {
        let (button, input) = match which {
            PointerButton::Primary => {
                (Button::Click, choice.map_or(Input::default(), |n| Input::default().choosing(n as u8)))
            }
            PointerButton::Secondary => (Button::Second, Input::default().pressing(Button::Back)),
            _ => return,
        };
        self.point(at, None);
        self.clicks.retain(|&held| held != button);
        if down {
            self.clicks.push(button);
            self.wait(Press { input: input.pressing(button), walk: Vec2::ZERO, pointer: Some(at) });
        }
    }

    /// Nothing stays held through a pause or a loss of focus.
    pub(crate) fn let_go(&mut self) {
        *self = Controls::default();
    }

    pub(crate) fn next_input(&mut self, camera: Vec2) -> Input {
        let Press { mut input, walk: tapped, pointer } = self.waiting.pop_front().unwrap_or_default();
        let mut walk = Vec2::ZERO;
        let keys = self.keys.iter().filter_map(|&key| control_of(key));
        for control in keys.chain(self.clicks.iter().map(|&button| Control::Button(button))) {
            match control {
                Control::Walk(way) => walk += way,
                Control::Button(button) => input = input.holding(button),
                Control::Pause => {}
            }
        }
        self.pointer_ticks = self.pointer_ticks.saturating_sub(self.clicks.is_empty().into());
        if let Some(at) = pointer.or(self.pointer.filter(|_| self.pointer_ticks > 0)) {
            input = input.aiming(camera + at);
        }
        input.walking(if walk == Vec2::ZERO { tapped } else { walk })
    }
}
