//! The peer for the game's frame times: a window like the game's, with one empty panel in it.
//!
//! With `--bare` the window is only cleared. Each second it prints the mean length of a frame, in milliseconds.

use eframe::egui::{CentralPanel, Ui};
use std::convert::Infallible;
use std::process::ExitCode;
use wickmoor_game::{WindowSpec, open_window};

/// An app that counts its frames.
struct EmptyApp {
    has_panel: bool,
    counting_since_seconds: f64,
    frames: u32,
}

impl eframe::App for EmptyApp {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let now_seconds = ui.input(|input| input.time);
        let elapsed_seconds = now_seconds - self.counting_since_seconds;
        self.frames += 1;
        if elapsed_seconds >= 1.0 {
            println!("{:.2}", elapsed_seconds * 1000.0 / f64::from(self.frames));
            self.counting_since_seconds = now_seconds;
            self.frames = 0;
        }
        if self.has_panel {
            CentralPanel::default().show(ui, |_ui| ());
        }
        ui.ctx().request_repaint();
    }
}

fn main() -> ExitCode {
    let is_bare = std::env::args().any(|argument| argument == "--bare");
    let app = EmptyApp { has_panel: !is_bare, counting_since_seconds: 0.0, frames: 0 };
    match open_window(&WindowSpec::titled("Empty"), |_context, _audio| Ok::<_, Infallible>(app)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
