//! One frame of the game: input, ticks, saving, sound and drawing, in that order.

use super::Game;
use super::play::TickSound;
use crate::menu::Page;
use crate::platform;
use crate::screen::Screen;
use crate::ui::palette::SURROUND;
use crate::ui::{
    Canvas, draw_credits_page, draw_menu_page, draw_notices, draw_overlays, draw_performance, draw_title_screen,
    draw_touch_controls, draw_world,
};
use eframe::egui::{Ui, Visuals};

/// After a stall that is longer than this many ticks, the game drops time and does not rush to catch up.
const MAX_TICKS_PER_FRAME: f64 = 15.0;
/// How often a paused game looks whether a notice has expired.
const NOTICE_POLL_SECONDS: f32 = 1.0;

impl eframe::App for Game {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.guard(|game| game.run_frame(ui));
        // A paused game draws nothing new, and so costs nothing, until the player does something.
        if self.screen != Screen::Paused || self.confirmation_delay.is_running() {
            ui.ctx().request_repaint();
        } else if self.notices.is_any_passing() {
            ui.ctx().request_repaint_after_secs(NOTICE_POLL_SECONDS);
        }
    }

    fn clear_color(&self, _visuals: &Visuals) -> [f32; 4] {
        SURROUND.to_normalized_gamma_f32()
    }

    #[cfg(target_arch = "wasm32")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn on_exit(&mut self) {
        self.end_game();
    }
}

impl Game {
    fn run_frame(&mut self, ui: &Ui) {
        let now_seconds = ui.input(|input| input.time);
        let events = ui.input(|input| input.events.clone());
        self.performance.handle_events(&events);
        self.performance.count_frame(now_seconds);
        self.confirmation_delay.count_frame(ui.input(|input| input.unstable_dt));
        if let Some(is_full_screen) = platform::full_screen_state() {
            self.settings.full_screen = is_full_screen;
        }

        self.handle_window_events(events, now_seconds);
        self.handle_gamepad_updates(now_seconds);
        self.import_dropped_files(ui);
        self.hold_fingers(now_seconds);
        self.run_due_ticks(now_seconds);
        self.notices.expire(now_seconds);
        self.save_if_due();
        self.audio.set_volumes(self.settings.volumes());
        self.audio.update_music(self.session.tables(), self.session.music());
        self.draw(ui);
    }

    /// Imports the saves in any JSON file that is dropped on the window.
    fn import_dropped_files(&mut self, ui: &Ui) {
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            if file.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
                self.import_saves_from(file.path());
            }
        }
    }

    fn run_due_ticks(&mut self, now_seconds: f64) {
        if self.screen == Screen::Paused {
            self.clock.skip_to(now_seconds);
            return;
        }
        self.clock.advance_to(now_seconds, self.settings.speed(), MAX_TICKS_PER_FRAME);
        while self.clock.take_tick() {
            self.tick(TickSound::Heard);
        }
    }

    fn draw(&mut self, ui: &Ui) {
        let translator = self.translator.clone();
        let blend = self.clock.blend();
        let menu = self.menu.top().map(|open_page| (open_page, self.page_content(open_page.page)));
        self.session.set_display_options(self.settings.display_options());
        self.ui_state.text_scale = self.settings.text_scale();
        self.ui_state.exchange_with_input(&mut self.input);

        let Some(mut canvas) = Canvas::for_whole_window(ui, &mut self.ui_state, &translator) else { return };
        draw_world(&mut canvas, &mut self.session, blend);
        match &menu {
            Some((open_page, content)) if open_page.page == Page::Main => {
                draw_title_screen(&mut canvas, content, open_page.cursor, &self.session);
            }
            Some((open_page, content)) if open_page.page == Page::Credits => {
                draw_credits_page(&mut canvas, content, self.session.world());
            }
            Some((open_page, content)) => draw_menu_page(&mut canvas, content, open_page.cursor, self.screen),
            None => {
                draw_overlays(&mut canvas, &self.session, blend);
                if canvas.is_touch() {
                    draw_touch_controls(&mut canvas, &self.session, blend);
                }
            }
        }
        if self.performance.is_shown {
            draw_performance(&mut canvas, &self.performance, &self.session);
        }
        draw_notices(&mut canvas, self.notices.texts());
    }
}
