//! The peer for frame times: a window like the game's with one empty panel or, with `--bare`, only cleared.
//! Prints milliseconds a frame, each second.

use eframe::egui::{CentralPanel, Ui};

#[derive(Default)]
struct Empty {
    since: f64,
    frames: f64,
}

impl eframe::App for Empty {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let now = ui.input(|input| input.time);
        self.frames += 1.0;
        if now - self.since >= 1.0 {
            println!("{:.2}", (now - self.since) * 1e3 / self.frames);
            *self = Empty { since: now, frames: 0.0 };
        }
        if !std::env::args().any(|argument| argument == "--bare") {
            CentralPanel::default().show(ui, |_| ());
        }
        ui.ctx().request_repaint();
    }
}

fn main() -> Result<(), String> {
    wickmoor_game::open("Empty", [1280.0, 720.0], |_, _| Ok(Empty::default()))
}
