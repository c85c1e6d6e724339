//! Walking the menus, and doing what is chosen.

use super::Game;
use crate::input::{ACTS, Act, Bindings, PAD, Switch};
use crate::menu::{Facts, Listing, Order, Page};
use crate::screen::Change;
use eframe::egui::{self, PointerButton};
use wickmoor_sim::state::Cue;
use wickmoor_sim::{Button, Start};

/// Seconds for which a new question takes no yes: longer than the gap in a double click.
const HOLD_OFF: f32 = 0.6;

impl Game {
    fn facts(&self) -> Facts<'_> {
        let q = self.launch.quest.tables();
        let (world, scene) = (&self.session.world, &q[self.session.world.stage().scene]);
        let (in_trial, prompts) = (scene.trial.is_some(), &self.controls.prompts);
        let can_skip = in_trial && world.progress().medal(&scene.name).is_none();
        Facts {
            q,
            saves: &self.saves,
            settings: &self.settings,
            prompts,
            in_trial,
            can_skip,
            has_editor: self.editor.is_some(),
        }
    }

    pub(super) fn listing(&self) -> Listing {
        self.menu.top().map(|(page, _)| self.facts().listing(page)).unwrap_or_default()
    }

    pub(super) fn open_page(&mut self, page: Page) {
        let mut menu = std::mem::take(&mut self.menu);
        menu.open(page, &self.facts());
        self.menu = menu;
        self.hold_off = if matches!(page, Page::Overwrite(_) | Page::Skip) { HOLD_OFF } else { 0.0 };
    }

    fn cue(&mut self, cue: Cue) {
        self.audio.cue(self.launch.quest.tables(), cue);
    }

    fn obey(&mut self, order: Order, by: i8, ctx: &egui::Context) {
        if self.hold_off > 0.0 && matches!(order, Order::New(_) | Order::SkipTrial) {
            // Hammering never gets through.
            self.hold_off = HOLD_OFF;
            return;
        }
        self.hold_off = 0.0;
        self.cue(if order == Order::Back { Cue::MenuBack } else { Cue::MenuPick });
        let mut done = Ok(());
        match order {
            Order::Open(page) => self.open_page(page),
            Order::Back => match self.menu.top() {
                Some((Page::Main, _)) => {}
                Some((Page::Pause, _)) => self.change(Change::Resume),
                _ => self.menu.back(),
            },
            Order::Load(slot) | Order::New(slot) | Order::Trial(slot, _) => done = self.play_slot(slot, order),
            Order::Adjust(setting) => {
                setting.adjust(&mut self.settings, by);
                crate::platform::set_full_screen(ctx, self.settings.full_screen);
                done = self.keep_settings();
            }
            Order::Restore(act) => {
                self.settings.controls.retain(|name, _| act.is_some_and(|act| name != ACTS[act].name));
                done = self.keep_settings();
            }
            Order::LeaveTrial | Order::SkipTrial => {
                self.change(Change::Resume);
                self.controls.press(if order == Order::SkipTrial { Button::Skip } else { Button::Leave });
            }
            Order::Editor => self.editor = Some(true),
            Order::MainMenu => self.change(Change::Quit),
            Order::Quit => ctx.send_viewport_cmd(egui::ViewportCommand::Close),
        }
        self.attempt(done);
    }

    /// Another copy of the game may have played the slot since this menu was drawn, or be playing it now.
    fn play_slot(&mut self, slot: usize, order: Order) -> Result<(), String> {
        let (mut notices, listed) = (Vec::new(), self.saves.progress(slot).cloned());
        let claimed = self.saves.claim(slot, &mut notices);
        self.tell_all(notices);
        let saved = claimed.map(|()| self.saves.progress(slot).cloned())?;
        if order == Order::New(slot) && saved != listed {
            self.saves.release();
            self.menu = Default::default();
            self.open_page(Page::Main);
            return Err(format!(
                "Another copy of the game has just saved in slot {}, so nothing is overwritten.",
                slot + 1
            ));
        }
        let start = match order {
            Order::New(_) => {
                self.saves.keep_aside(slot).map_err(|why| format!("Nothing is overwritten. {why}"))?;
                Start::default()
            }
            Order::Trial(_, scene) => {
                Start::replay(&self.launch.quest.tables()[scene].name, saved.unwrap_or_default(), 0)
            }
            _ => Start::game(saved.unwrap_or_default(), 0),
        };
        self.begin(start, Some(slot))
    }

    fn keep_settings(&mut self) -> Result<(), String> {
        self.controls.prompts.bindings = Bindings::of(&self.settings.controls);
        self.settings.save(&self.launch.home)
    }

    /// What always pauses cannot be given to another act, and the other device's presses only cancel.
    fn bind(&mut self, act: usize, place: usize, switch: Switch) {
        let pauses = switch.in_menus() == Some(Act::Pause);
        if switch.is_pad() == (place == PAD) && switch.name().is_some() && !pauses {
            let mut own = self.controls.prompts.bindings.0[act];
            own[place] = Some(switch).filter(|&switch| own[place] != Some(switch));
            self.settings
                .controls
                .insert(ACTS[act].name.into(), own.map(|it| it.and_then(Switch::name).unwrap_or_default().into()));
            let kept = self.keep_settings();
            self.attempt(kept);
        }
        self.cue(Cue::MenuPick);
        self.menu.back();
    }

    pub(super) fn menu_press(&mut self, switch: Switch, repeat: bool, ctx: &egui::Context) {
        if let Some((Page::Press(act, place), _)) = self.menu.top() {
            if !repeat && !matches!(switch, Switch::Tilt(_)) {
                self.bind(act, place, switch);
            }
            return;
        }
        let (items, act) = (self.listing().items, self.controls.prompts.bindings.acts(switch, true).next());
        let order = self.menu.top().and_then(|(_, cursor)| items.get(cursor)?.order);
        match (act, order) {
            (Some(Act::Up | Act::Down), _) if self.menu.step(act == Some(Act::Down), &items) => self.cue(Cue::MenuMove),
            (Some(Act::Left), Some(order @ Order::Adjust(_))) => self.obey(order, -1, ctx),
            (Some(Act::Right), Some(order @ Order::Adjust(_))) => self.obey(order, 1, ctx),
            _ if repeat => {}
            (Some(Act::Talk | Act::Action), Some(order)) => self.obey(order, 0, ctx),
            (Some(Act::Pause | Act::Back), _) => self.obey(Order::Back, 0, ctx),
            _ => {}
        }
    }

    pub(super) fn menu_event(&mut self, event: &egui::Event, ctx: &egui::Context) {
        let is_binding = matches!(self.menu.top(), Some((Page::Press(..), _)));
        match (event, Switch::of(event)) {
            (&egui::Event::PointerMoved(at), _) => {
                let items = self.listing().items;
                if self.kit.choice_at(at).is_some_and(|n| self.menu.point_at(n, &items)) {
                    self.cue(Cue::MenuMove);
                }
            }
            // The rest of a double click was not meant for the question that it opened.
            (egui::Event::PointerButton { pressed: true, .. }, _) if self.hold_off > 0.0 => self.hold_off = HOLD_OFF,
            (&egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. }, _)
                if !is_binding =>
            {
                let items = self.listing().items;
                if let Some((n, order)) = self.kit.choice_at(pos).and_then(|n| Some((n, items.get(n)?.order?))) {
                    self.menu.point_at(n, &items);
                    self.obey(order, self.kit.arrow_at(pos), ctx);
                    self.kit.forget_choices();
                }
            }
            (_, Some((switch, true, repeat))) => self.menu_press(switch, repeat, ctx),
            _ => {}
        }
    }
}
