//! What is pressed and pointed at, turned into one `Input` a tick.

use super::{Act, Prompts, Switch};
use crate::session::Session;
use crate::ui::Kit;
use eframe::egui::Event;
use glam::Vec2;
use std::collections::VecDeque;
use wickmoor_sim::{Button, Input};

/// After this many ticks with the mouse still, abilities aim themselves again.
const POINTER_PATIENCE: u32 = 300;
const MAX_WAITING: usize = 32;

/// Something that happened between ticks. Each gets a tick of its own, so that on a slow frame quick presses
/// keep their order and none is lost.
#[derive(Clone, Copy, Default)]
struct Press {
    input: Input,
    switch: Option<Switch>,
    pointer: Option<Vec2>,
}

#[derive(Default)]
pub(crate) struct Controls {
    pub prompts: Prompts,
    held: Vec<Switch>,
    waiting: VecDeque<Press>,
    sticks: [Vec2; 2],
    /// In tiles from the middle of the screen.
    pointer: Option<Vec2>,
    pointer_ticks: u32,
    /// Up and down scroll the open panel, and do not move its cursor.
    scrolls: bool,
}

fn button_of(act: Act, switch: Switch) -> Option<Button> {
    Some(match act {
        Act::Up | Act::Left => Button::Previous,
        Act::Down | Act::Right => Button::Next,
        Act::Talk => Button::Talk,
        Act::Action if matches!(switch, Switch::Mouse(_)) => Button::Click,
        Act::Action => Button::Action,
        Act::Again => Button::Second,
        Act::Cast(slot) => Button::Slot(slot),
        Act::Back => Button::Back,
        Act::Retry => Button::Retry,
        Act::Pause => return None,
    })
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
        let mut press = Press::default();
        if let Event::PointerMoved(at) | Event::PointerButton { pos: at, .. } = *event {
            press.pointer = Some(kit.tiles_from_middle(at));
            (self.pointer, self.pointer_ticks) = (press.pointer, POINTER_PATIENCE);
            press.input = kit.choice_at(at).map_or(press.input, |n| press.input.choosing(n as u8));
        }
        match Switch::of(event) {
            // A key that repeats is held, which matters for walking on after a pause.
            Some((switch, _, true)) if self.prompts.bindings.acts(switch, false).all(|act| act.way().is_none()) => {}
            Some((switch, down, _)) => self.set(switch, down, press),
            None if press.input != Input::default() && self.waiting.is_empty() => self.wait(press),
            None => {}
        }
    }

    pub(crate) fn switch(&mut self, switch: Switch, down: bool) {
        self.pointer_ticks = 0;
        self.set(switch, down, Press::default());
    }

    fn set(&mut self, switch: Switch, down: bool, press: Press) {
        let was_down = self.held.extract_if(.., |held| *held == switch).count() > 0;
        self.held.extend(down.then_some(switch));
        if down && !was_down {
            self.wait(Press { switch: Some(switch), ..press });
        }
    }

    pub(crate) fn tilt(&mut self, sticks: [Vec2; 2]) {
        self.sticks = sticks;
    }

    /// Nothing stays held through a pause or a loss of focus.
    pub(crate) fn let_go(&mut self) {
        *self = Controls { prompts: self.prompts, ..Controls::default() };
    }

    fn held_way(&self, in_menu: bool) -> Vec2 {
        self.held.iter().flat_map(|&switch| self.prompts.bindings.acts(switch, in_menu)).filter_map(Act::way).sum()
    }

    /// Call before each frame is drawn.
    pub(crate) fn inform(&mut self, kit: &mut Kit) {
        (kit.prompts, kit.scroll.push, self.scrolls) = (self.prompts, self.held_way(true).y, kit.scroll.is_by_keys);
    }

    pub(crate) fn next_input(&mut self, session: &Session) -> Input {
        let (world, bindings) = (&session.world, &self.prompts.bindings);
        let (Press { mut input, switch, pointer }, mut tapped) =
            (self.waiting.pop_front().unwrap_or_default(), Vec2::ZERO);
        for (act, switch) in
            switch.iter().flat_map(|&it| bindings.acts(it, world.has_panel()).map(move |act| (act, it)))
        {
            tapped += act.way().unwrap_or_default();
            let is_scrolling = self.scrolls && matches!(act, Act::Up | Act::Down);
            input = button_of(act, switch).filter(|_| !is_scrolling).map_or(input, |button| input.pressing(button));
        }
        for &switch in &self.held {
            let buttons =
                bindings.acts(switch, false).filter(|act| act.way().is_none()).filter_map(|act| button_of(act, switch));
            input = buttons.fold(input, Input::holding);
        }
        let is_clicking = self.held.iter().any(|switch| matches!(switch, Switch::Mouse(_)));
        self.pointer_ticks = self.pointer_ticks.saturating_sub((!is_clicking).into());
        let pointed = pointer.or(self.pointer.filter(|_| self.pointer_ticks > 0)).map(|at| world.stage().camera + at);
        let aimed = Some(self.sticks[1])
            .filter(|&way| way != Vec2::ZERO)
            .and_then(|way| world.aim_along(session.quest.tables(), way));
        input = aimed.or(pointed).map_or(input, |at| input.aiming(at));
        input.walking(
            [self.held_way(false), self.sticks[0], tapped]
                .into_iter()
                .find(|&way| way != Vec2::ZERO)
                .unwrap_or_default(),
        )
    }
}
