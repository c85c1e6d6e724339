//! The window with the bot's results on a scene.

use crate::setup::Setup;
use crate::state::EditorState;
use crate::{theme, widgets};
use eframe::egui::{self, Context, Grid, Id, Ui, vec2};
use std::sync::Arc;
use wickmoor_base::jobs::{Crash, Job, Runner, Worker};
use wickmoor_playtest::{Batch, Coverage, Plan, PlaytestJob, Skill, unreached_states};
use wickmoor_quest::Quest;
use wickmoor_sim::StartError;

const RUNS_PER_SKILL: usize = 10;
const SKILLS: [Skill; 3] = [Skill::Masher, Skill::Novice, Skill::Expert];

/// What came of the runs.
struct Results {
    /// One for each of [`SKILLS`].
    batches: Vec<Batch>,
    /// The states that no run entered, each as `actor/state`.
    unreached_states: Vec<String>,
}

/// Why there are no results.
#[derive(Debug, thiserror::Error)]
enum BotError {
    #[error("The bot cannot play until the errors are mended.")]
    HasErrors,
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Crash(#[from] Crash),
}

/// The bot's runs at each skill, played a slice at a time, and then summed up.
struct BotJob {
    quest: Arc<Quest>,
    runs: PlaytestJob,
}

impl Job for BotJob {
    type Output = Result<Results, BotError>;

    fn run_slice(&mut self) -> Option<Self::Output> {
        let batches = match self.runs.run_slice()? {
            Ok(batches) => batches,
            Err(error) => return Some(Err(error.into())),
        };
        let unreached_states = unreached_states(&batches, &self.quest, Coverage::ActorsSeen);
        Some(Ok(Results { batches, unreached_states }))
    }
}

/// The bot's window, and the worker that plays for it.
pub(crate) struct BotWindow {
    worker: Worker<Result<Results, BotError>>,
    runner: Runner,
    /// The name of the scene, while the window is open.
    scene: Option<String>,
    results: Option<Result<Results, BotError>>,
}

impl BotWindow {
    pub(crate) fn new(context: &Context, setup: &Setup) -> BotWindow {
        BotWindow { worker: setup.new_worker(context), runner: setup.runner, scene: None, results: None }
    }

    /// Returns once the bot has finished.
    pub(crate) fn wait(&mut self) {
        self.worker.wait();
    }

    /// Opens the window, and has the bot play a scene.
    pub(crate) fn start(&mut self, editor: &mut EditorState, scene: String) {
        let current = editor.quest.clone().filter(|_| editor.is_quest_current);
        let Some(quest) = editor.report(current.ok_or(BotError::HasErrors)) else { return };
        let mut plans = Vec::new();
        for skill in SKILLS {
            plans.push(Plan {
                items: Vec::new(),
                scene: Some(scene.clone()),
                skill,
                first_seed: 0,
                run_count: RUNS_PER_SKILL,
                record: false,
            });
        }
        let runs = PlaytestJob::new(quest.clone(), plans, self.runner);
        self.worker.start(BotJob { quest, runs });
        self.scene = Some(scene);
    }

    /// Shows the window, if it is open.
    pub(crate) fn show(&mut self, ui: &Ui) {
        match self.worker.poll() {
            Some(Ok(results)) => self.results = Some(results),
            Some(Err(crash)) => self.results = Some(Err(crash.into())),
            None => {}
        }
        let Some(scene) = &self.scene else { return };
        let mut is_open = true;
        egui::Window::new(widgets::title(&format!("The bot on {scene}"), 15.0))
            .id(Id::unique("bot"))
            .open(&mut is_open)
            .collapsible(false)
            .resizable(false)
            .default_pos(ui.ctx().content_rect().right_top() + vec2(-470.0, 60.0))
            .default_width(420.0)
            .show(ui.ctx(), |ui| self.show_contents(ui));
        if !is_open {
            self.scene = None;
        }
    }

    fn show_contents(&self, ui: &mut Ui) {
        match &self.results {
            Some(Ok(results)) if !self.worker.is_busy() => {
                show_table(ui, &results.batches);
                ui.separator();
                show_remarks(ui, results);
            }
            Some(Err(error)) if !self.worker.is_busy() => {
                ui.colored_label(theme::DANGER, error.to_string());
            }
            _ => {
                ui.label(format!("Playing {RUNS_PER_SKILL} times at each skill…"));
            }
        }
    }
}

fn show_table(ui: &mut Ui, batches: &[Batch]) {
    Grid::new("bot summary").spacing([18.0, 5.0]).show(ui, |ui| {
        for heading in ["Skill", "Won", "Lost", "Timed out", "Median", "Damage taken"] {
            ui.weak(heading);
        }
        ui.end_row();
        for batch in batches {
            let mut damage = 0.0;
            for mean in batch.means(|run| &run.damage_taken) {
                damage += mean.amount;
            }
            ui.label(batch.skill.name());
            ui.colored_label(theme::GOLD, format!("{} of {}", batch.wins(), batch.runs.len()));
            ui.label(batch.losses().to_string());
            ui.label(batch.timeouts().to_string());
            ui.label(format!("{:.0} s", batch.median_seconds()));
            ui.label(format!("{damage:.0}"));
            ui.end_row();
        }
    });
}

fn show_remarks(ui: &mut Ui, results: &Results) {
    let runs = results.batches.iter().flat_map(|batch| &batch.runs);
    if let Some(fault) = runs.flat_map(|run| &run.faults).next() {
        ui.colored_label(theme::DANGER, format!("A fault in the quest: {fault}."));
    }
    if let Some(expert) = results.batches.last()
        && let Some(stall) = expert.stalls().next()
    {
        ui.label(format!("The expert stalled {}.", stall.whereabouts));
    }
    if !results.unreached_states.is_empty() {
        ui.label(format!("Never entered: {}", results.unreached_states.join(", ")));
    }
    widgets::note(ui, "These are a bot's results, and no person's. `wickmoor playtest --html` writes a fuller report.");
}
