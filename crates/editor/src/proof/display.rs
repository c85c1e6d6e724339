//! The proof's line in the status bar, and the window that a click on it opens.

use super::job::BLOCKING_TIME_LIMIT;
use super::{Proving, State};
use crate::{theme, widgets};
use eframe::egui::{self, Align2, Button, Color32, Id, RichText, ScrollArea, Ui, vec2};
use wickmoor_prover::{Monitor, Phase, Proof, Witness};

const WINDOW_WIDTH: f32 = 440.0;
/// The most of the editor's height that the window takes.
const WINDOW_HEIGHT_SHARE: f32 = 0.6;

/// What a witness shows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WitnessKind {
    Win,
    DeadEnd,
}

impl WitnessKind {
    /// The proof's witness of this kind. A quest that cannot be won has no way into its dead end.
    pub(super) fn of(self, proof: &Proof) -> Option<&Witness> {
        match self {
            WitnessKind::Win => proof.win.as_ref(),
            WitnessKind::DeadEnd => proof.stuck.as_ref().filter(|_| proof.winnable != Some(false)),
        }
    }

    /// The heading over its steps.
    pub(crate) fn heading(self) -> &'static str {
        match self {
            WitnessKind::Win => "A way to win",
            WitnessKind::DeadEnd => "A way into a dead end",
        }
    }
}

/// A request to put a witness on the timeline.
#[derive(Clone, Copy)]
pub(crate) struct WatchRequest {
    pub kind: WitnessKind,
    /// The step to pause at. Without one, a win is shown from its start and a dead end at its fatal step.
    pub step: Option<usize>,
}

impl Proving {
    /// Shows the state in a few words, which open or close the window.
    pub(crate) fn show_status(&mut self, ui: &mut Ui) {
        let button = Button::new(self.headline()).small().frame_when_inactive(false);
        if ui.add(button).on_hover_text("Can it be won, and can a player get stuck? Click for more").clicked() {
            self.is_window_open = !self.is_window_open;
        }
    }

    /// Shows the window, if it is open, and returns any witness that is clicked in it.
    pub(crate) fn show_window(&mut self, ui: &Ui) -> Option<WatchRequest> {
        let mut is_open = self.is_window_open;
        let mut request = None;
        let screen = ui.ctx().content_rect();
        egui::Window::new(widgets::title("Can it be won?", 15.0))
            .id(Id::unique("proof"))
            .open(&mut is_open)
            .collapsible(false)
            .resizable(false)
            .pivot(Align2::RIGHT_BOTTOM)
            .default_pos(screen.right_bottom() - vec2(12.0, 36.0))
            .show(ui.ctx(), |ui| {
                ui.set_width(WINDOW_WIDTH);
                let height = screen.height() * WINDOW_HEIGHT_SHARE;
                let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                request = area.auto_shrink([false, true]).show(ui, |ui| self.show_contents(ui)).inner;
            });
        self.is_window_open = is_open;
        request
    }

    fn headline(&self) -> RichText {
        match &self.state {
            State::Unchecked | State::Pausing { .. } => coloured("Proving…", theme::FAINT),
            State::HasErrors | State::Unasked(_) => coloured("Not proved", theme::FAINT),
            State::NoEnding => coloured("No ending yet", theme::FAINT),
            State::Proving(progress) => coloured(&describe_progress(&progress.monitor), theme::FAINT),
            State::Finished(proof) => verdict(proof),
            State::Failed(_) => coloured("✖ Not proved", theme::DANGER),
        }
    }

    fn show_contents(&mut self, ui: &mut Ui) -> Option<WatchRequest> {
        match &self.state {
            State::Finished(proof) => return show_proof(ui, proof),
            State::Unasked(_) => self.offer_to_prove(ui),
            State::Unchecked | State::Pausing { .. } | State::Proving(_) => {
                ui.label("The prover is trying all that a player could do. You can go on working.");
            }
            State::HasErrors => {
                ui.label("The quest is proved once its errors are mended.");
            }
            State::NoEnding => {
                ui.label("The quest is proved once it has an `ending` to reach.");
            }
            State::Failed(error) => {
                ui.colored_label(theme::DANGER, error.to_string());
            }
        }
        None
    }

    fn offer_to_prove(&mut self, ui: &mut Ui) {
        let seconds = BLOCKING_TIME_LIMIT.as_secs();
        ui.label(format!(
            "Here the editor cannot prove in the background. It stands still for about {seconds} seconds at most."
        ));
        if ui.button("Prove now").clicked() {
            self.start();
        }
    }
}

fn coloured(text: &str, colour: Color32) -> RichText {
    RichText::new(text).color(colour)
}

fn describe_progress(monitor: &Monitor) -> String {
    match monitor.phase() {
        Phase::Searching => format!("Proving… {}", situations(monitor.situation_count())),
        Phase::Recording => "Proving… recording the way".to_owned(),
        Phase::Sweeping => "Proving… looking for what is out of reach".to_owned(),
    }
}

fn situations(count: u64) -> String {
    if count == 1 { "1 situation".to_owned() } else { format!("{count} situations") }
}

fn verdict(proof: &Proof) -> RichText {
    match (proof.winnable, proof.dead_end) {
        (Some(false), _) => coloured("▲ Cannot be won", theme::GOLD),
        (_, Some(true)) => coloured("▲ A player can get stuck", theme::GOLD),
        (Some(true), Some(false)) => coloured("✔ Can be won, with no dead end", theme::LIVE),
        (Some(true), None) => coloured("? Can be won; dead ends not decided", theme::SKY),
        (None, _) => coloured("? Not decided", theme::SKY),
    }
}

fn show_proof(ui: &mut Ui, proof: &Proof) -> Option<WatchRequest> {
    ui.label(verdict(proof));
    if let Some(obstacle) = &proof.obstacle {
        ui.label(obstacle);
    }
    if !proof.undecided.is_empty() {
        show_sentences(ui, "Why it is not decided", &proof.undecided);
        widgets::note(ui, "`wickmoor prove --seconds N` uses every core, for as long as you allow.");
    }
    let from_dead_end = show_witness(ui, proof, WitnessKind::DeadEnd, "Watch the dead end");
    let from_win = show_witness(ui, proof, WitnessKind::Win, "Watch the win");
    if !proof.assumed.is_empty() {
        show_sentences(ui, "What was assumed", &proof.assumed);
    }
    widgets::note(ui, &format!("The prover looked at {}.", situations(proof.situation_count)));
    from_dead_end.or(from_win)
}

fn show_sentences(ui: &mut Ui, heading: &str, sentences: &[String]) {
    widgets::heading(ui, heading);
    for sentence in sentences {
        ui.label(sentence);
    }
}

fn show_witness(ui: &mut Ui, proof: &Proof, kind: WitnessKind, button_label: &str) -> Option<WatchRequest> {
    let witness = kind.of(proof)?;
    let mut request = None;
    if widgets::heading_with_buttons(ui, kind.heading(), |ui| ui.button(button_label).clicked()) {
        request = Some(WatchRequest { kind, step: None });
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, step) in witness.steps.iter().enumerate() {
            if widgets::numbered_row(ui, false, index, &step.text).clicked() {
                request = Some(WatchRequest { kind, step: Some(index) });
            }
        }
    });
    request
}
