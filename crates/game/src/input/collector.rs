//! What is pressed and pointed at, turned into one `Input` a tick.

use super::action::Action;
use super::bindings::InputContext;
use super::control::{Control, ControlChange};
use super::gamepads::Sticks;
use super::prompts::Prompts;
use super::touch::Errand;
use eframe::egui::{Event, ImeEvent, Key};
use glam::Vec2;
use std::collections::VecDeque;
use wickmoor_quest::tables::Tables;
use wickmoor_sim::{Button, Input, World};

/// After this many ticks with the mouse still, abilities aim themselves again.
const POINTER_AIM_TICKS: u32 = 300;
/// Presses beyond this many between two frames are dropped.
const MAX_QUEUED_PRESSES: usize = 48;

/// A gamepad's stick aims this far off, unless an enemy lies that way.
const STICK_AIM_TILES: f32 = 5.0;

/// Where the player aims, in tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim {
    /// At a point that lies this far from the middle of the screen.
    FromCamera(Vec2),
    /// This far from the hero, or at an enemy who lies that way.
    FromHero(Vec2),
}

/// What the fingers are holding.
#[derive(Default)]
struct HeldByTouch {
    walk: Vec2,
    buttons: Vec<Button>,
    aim: Option<Aim>,
}

/// What lies under the pointer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PointerTarget {
    /// From the middle of the screen.
    pub offset_in_tiles: Vec2,
    /// The place of the button there among the open panel's buttons, if there is one.
    pub button_index: Option<usize>,
}

/// Something that happened between ticks.
///
/// Each gets a tick of its own, so that on a slow frame quick presses keep their order and none is lost.
#[derive(Clone, Copy, Default)]
struct QueuedPress {
    /// The part that does not depend on the bindings, such as the choice under the pointer.
    input: Input,
    control: Option<Control>,
    aim: Option<Aim>,
    /// The step of a swipe.
    step: Vec2,
}

/// The state of the player's devices, from which each tick's input is made.
#[derive(Default)]
pub(crate) struct InputCollector {
    /// The bindings that presses are looked up in, with all that is needed to name them.
    pub prompts: Prompts,
    /// Whether up and down scroll the open panel, and so do not move its cursor.
    pub is_scrolling_panel: bool,
    /// Whether the world is asking for letters.
    is_typing: bool,
    held: Vec<Control>,
    queue: VecDeque<QueuedPress>,
    sticks: Sticks,
    touch: HeldByTouch,
    errand: Option<Errand>,
    /// From the middle of the screen.
    pointer_offset_in_tiles: Vec2,
    /// For how much longer the pointer aims.
    pointer_ticks_left: u32,
}

impl InputCollector {
    /// A collector with nothing held.
    pub(crate) fn new(prompts: Prompts) -> InputCollector {
        InputCollector { prompts, ..InputCollector::default() }
    }

    /// Takes an event from the window. `target` is what is under the pointer, if the event is the pointer's.
    pub(crate) fn handle_event(&mut self, event: &Event, target: Option<PointerTarget>) {
        if self.is_typing && self.handle_typing(event) {
            return;
        }
        let mut press = QueuedPress::default();
        if let Some(target) = target {
            self.pointer_offset_in_tiles = target.offset_in_tiles;
            self.pointer_ticks_left = POINTER_AIM_TICKS;
            press.aim = Some(Aim::FromCamera(target.offset_in_tiles));
            if let Some(choice) = target.button_index.and_then(|index| u8::try_from(index).ok()) {
                press.input = press.input.choosing(choice);
            }
        }
        let Some(change) = ControlChange::from_event(event) else {
            let is_over_a_choice = press.input != Input::default();
            if is_over_a_choice && self.queue.is_empty() {
                self.enqueue(press);
            }
            return;
        };
        // A walking key that repeats is being held, so the hero walks on after a pause. No other repeat counts.
        if !change.is_repeat || self.walks(change.control) {
            self.set_control(change.control, change.is_down, press);
        }
    }

    /// Whether a control only types just now. Keys that have a fixed meaning in panels keep it.
    pub(crate) fn only_types(&self, control: Control) -> bool {
        self.is_typing && matches!(control, Control::Key(_)) && control.fixed_menu_action().is_none()
    }

    /// Takes an event as typing, and says whether it is that.
    fn handle_typing(&mut self, event: &Event) -> bool {
        match event {
            Event::Text(text) | Event::Paste(text) | Event::Ime(ImeEvent::Commit(text)) => {
                for letter in text.chars() {
                    self.enqueue(QueuedPress { input: Input::default().typing(letter), ..QueuedPress::default() });
                }
                true
            }
            // Unlike any other button, this one repeats while it is held.
            Event::Key { key: Key::Backspace, pressed: true, .. } => {
                self.press(Button::Back);
                true
            }
            _ => {
                ControlChange::from_event(event).is_some_and(|change| change.is_down && self.only_types(change.control))
            }
        }
    }

    /// Takes a press or a release from a gamepad, which ends aiming with the pointer.
    pub(crate) fn handle_gamepad_control(&mut self, control: Control, is_down: bool) {
        self.pointer_ticks_left = 0;
        self.set_control(control, is_down, QueuedPress::default());
    }

    /// Takes the tilt of a gamepad's sticks.
    pub(crate) fn set_sticks(&mut self, sticks: Sticks) {
        self.sticks = sticks;
    }

    /// Takes all that the fingers are holding.
    pub(crate) fn hold_by_touch(&mut self, walk: Vec2, actions: &[Action], aim: Option<Aim>) {
        let buttons = actions.iter().filter_map(|&action| button_for(action)).collect();
        self.touch = HeldByTouch { walk, buttons, aim };
    }

    /// Takes a press of a touch button, which ends aiming with the pointer.
    pub(crate) fn press_by_touch(&mut self, action: Action, aim: Option<Aim>) {
        self.pointer_ticks_left = 0;
        if let Some(button) = button_for(action) {
            self.enqueue(QueuedPress { input: Input::default().pressing(button), aim, ..QueuedPress::default() });
        }
    }

    /// Takes a tap that casts the first ability, as a click does.
    pub(crate) fn click(&mut self, aim: Aim) {
        let input = Input::default().pressing(Button::Click);
        self.enqueue(QueuedPress { input, aim: Some(aim), ..QueuedPress::default() });
    }

    /// Takes a swipe, which walks for one tick.
    pub(crate) fn step(&mut self, step: Vec2) {
        self.enqueue(QueuedPress { step, ..QueuedPress::default() });
        // The rules tell one step from the next by a tick without any.
        self.enqueue(QueuedPress::default());
    }

    /// Has the hero walk by itself, until the errand is done or the player does something else.
    pub(crate) fn begin_errand(&mut self, errand: Errand) {
        self.errand = Some(errand);
    }

    /// Presses one of the rules' buttons on the player's behalf.
    pub(crate) fn press(&mut self, button: Button) {
        self.give(Input::default().pressing(button));
    }

    /// Gives the rules an input on the player's behalf, as a menu does to leave a trial.
    pub(crate) fn give(&mut self, input: Input) {
        self.enqueue(QueuedPress { input, ..QueuedPress::default() });
    }

    /// Forgets all that is held or waiting, so that nothing stays held through a pause or a loss of focus.
    pub(crate) fn release_all(&mut self) {
        *self = InputCollector::new(self.prompts);
    }

    /// The sum of the directions that are held.
    pub(crate) fn held_direction(&self, context: InputContext) -> Vec2 {
        let mut sum = Vec2::ZERO;
        for &control in &self.held {
            sum += direction_of(&self.prompts.bindings.actions(control, context));
        }
        sum
    }

    /// The input for the world's next tick.
    pub(crate) fn next_input(&mut self, world: &World, tables: &Tables) -> Input {
        self.is_typing = world.is_asking();
        let mut input = Input::default();
        let mut tapped_direction = Vec2::ZERO;
        let press = self.queue.pop_front();
        if let Some(press) = press {
            input = press.input;
            tapped_direction = press.step;
            if let Some(turn) = press.control.and_then(Control::page_turn).filter(|_| world.open_page().is_some()) {
                input = input.pressing(turn);
            } else if let Some(control) = press.control {
                let actions = self.prompts.bindings.actions(control, InputContext::of(world));
                tapped_direction = direction_of(&actions);
                input = self.with_pressed_buttons(input, control, &actions);
            }
        }
        input = self.with_held_buttons(input);

        self.age_pointer();
        if let Some(position_in_tiles) = self.aim(press.and_then(|press| press.aim), world, tables) {
            input = input.aiming(position_in_tiles);
        }
        let direction = self.walking_direction(tapped_direction);
        if press.is_some() || direction != Vec2::ZERO {
            self.errand = None;
        }
        self.with_errand(input.walking(direction), world, tables)
    }

    /// The input with the next step of the hero's errand, if it is on one.
    fn with_errand(&mut self, input: Input, world: &World, tables: &Tables) -> Input {
        let Some(errand) = self.errand.take() else { return input };
        let (input, unfinished) = errand.pursue(input, world, tables);
        self.errand = unfinished;
        input
    }

    fn walks(&self, control: Control) -> bool {
        let actions = self.prompts.bindings.actions(control, InputContext::Play);
        actions.iter().any(|action| action.direction().is_some())
    }

    fn enqueue(&mut self, press: QueuedPress) {
        if self.queue.len() < MAX_QUEUED_PRESSES {
            self.queue.push_back(press);
        }
    }

    /// Queues `press` if the control has only just gone down.
    fn set_control(&mut self, control: Control, is_down: bool, press: QueuedPress) {
        if !is_down {
            self.held.retain(|&held| held != control);
        } else if !self.held.contains(&control) {
            self.held.push(control);
            self.enqueue(QueuedPress { control: Some(control), ..press });
        }
    }

    fn with_pressed_buttons(&self, mut input: Input, control: Control, actions: &[Action]) -> Input {
        for &action in actions {
            if self.is_scrolling_panel && matches!(action, Action::Up | Action::Down) {
                continue;
            }
            if let Some(button) = button_pressed_with(control, action) {
                input = input.pressing(button);
            }
            if matches!(action, Action::Left | Action::Right) {
                input = input.pressing(Button::Sideways);
            }
        }
        input
    }

    fn with_held_buttons(&self, mut input: Input) -> Input {
        for &button in &self.touch.buttons {
            input = input.holding(button);
        }
        for &control in &self.held {
            for action in self.prompts.bindings.actions(control, InputContext::Play) {
                if action.direction().is_none()
                    && let Some(button) = button_pressed_with(control, action)
                {
                    input = input.holding(button);
                }
            }
        }
        input
    }

    /// Counts a tick against a pointer that is at rest. It aims for as long as one of its buttons is held.
    fn age_pointer(&mut self) {
        let is_clicking = self.held.iter().any(|control| matches!(control, Control::Mouse(_)));
        if !is_clicking {
            self.pointer_ticks_left = self.pointer_ticks_left.saturating_sub(1);
        }
    }

    /// Where in the world the player aims: along the right stick, or else with a finger or the pointer.
    ///
    /// `pressed_at` is the aim that this tick's press was made with.
    fn aim(&self, pressed_at: Option<Aim>, world: &World, tables: &Tables) -> Option<Vec2> {
        let of_stick = self.sticks.right.try_normalize().map(|direction| Aim::FromHero(direction * STICK_AIM_TILES));
        let of_pointer = (self.pointer_ticks_left > 0).then_some(Aim::FromCamera(self.pointer_offset_in_tiles));
        for aim in [of_stick, pressed_at, self.touch.aim, of_pointer].into_iter().flatten() {
            let position = match aim {
                Aim::FromCamera(offset) => Some(world.stage().camera + offset),
                Aim::FromHero(offset) => world.aim_along(tables, offset),
            };
            if position.is_some() {
                return position;
            }
        }
        None
    }

    /// Held keys come first, then a stick, and last a key that was tapped and let go between two ticks.
    fn walking_direction(&self, tapped_direction: Vec2) -> Vec2 {
        let held_direction = self.held_direction(InputContext::Play);
        if held_direction != Vec2::ZERO {
            held_direction
        } else if self.sticks.left != Vec2::ZERO {
            self.sticks.left
        } else if self.touch.walk != Vec2::ZERO {
            self.touch.walk
        } else {
            tapped_direction
        }
    }
}

fn direction_of(actions: &[Action]) -> Vec2 {
    actions.iter().filter_map(|action| action.direction()).sum()
}

/// The rules' button for an action that a control does. A mouse button also picks what it points at.
fn button_pressed_with(control: Control, action: Action) -> Option<Button> {
    if action == Action::Main && matches!(control, Control::Mouse(_)) {
        Some(Button::Click)
    } else {
        button_for(action)
    }
}

/// The rules' button for an action. Pausing has none, since the world knows nothing of it.
fn button_for(action: Action) -> Option<Button> {
    match action {
        Action::Up | Action::Left => Some(Button::Previous),
        Action::Down | Action::Right => Some(Button::Next),
        Action::Talk => Some(Button::Talk),
        Action::Main => Some(Button::Action),
        Action::LastAbility => Some(Button::Second),
        Action::Dodge => Some(Button::Dodge),
        Action::Cast(slot) => Some(Button::Slot(slot)),
        Action::Bag => Some(Button::Bag),
        Action::Map => Some(Button::Map),
        Action::Journal => Some(Button::Journal),
        Action::Back => Some(Button::Back),
        Action::Retry => Some(Button::Retry),
        Action::Pause => None,
    }
}
