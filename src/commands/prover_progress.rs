//! Showing on a terminal how far the prover has got.

use crate::answer::printable;
use indicatif::ProgressBar;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use wickmoor_prover::{Monitor, Phase};

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// Does `work`, while a line on standard error follows the monitor. Nothing is drawn unless that is a terminal.
pub(super) fn with_progress<T>(title: &str, monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner();
    if spinner.is_hidden() {
        return work();
    }
    std::thread::scope(|scope| {
        // Dropping the sender ends the drawing, even if the work panics.
        let (_sender, receiver) = mpsc::channel();
        scope.spawn(move || draw_until_closed(&spinner, &printable(title), monitor, &receiver));
        work()
    })
}

fn draw_until_closed(spinner: &ProgressBar, title: &str, monitor: &Monitor, channel: &Receiver<()>) {
    while channel.recv_timeout(REDRAW_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        let seconds = spinner.elapsed().as_secs();
        spinner.set_message(format!("{title} ({seconds} s){}", activity(monitor)));
        spinner.tick();
    }
    spinner.finish_and_clear();
}

/// It is empty until the prover has begun.
fn activity(monitor: &Monitor) -> String {
    let count = monitor.situation_count();
    if count == 0 {
        return String::new();
    }
    let doing = match monitor.phase() {
        Phase::Searching => "trying moves",
        Phase::Recording => "playing what was found",
        Phase::Sweeping => "looking for what nobody can reach",
    };
    format!(": {doing}, {count} situations so far")
}
