//! The bot's verdict on a scene.

use crate::desk::Desk;
use crate::theme::*;
use crate::worker::Worker;
use eframe::egui::{self, Context, Ui};
use std::sync::Arc;
use wickmoor_playtest::{Batch, Plan, Skill};
use wickmoor_quest::Quest;

const RUNS: usize = 10;
const SKILLS: [Skill; 3] = [Skill::Masher, Skill::Novice, Skill::Expert];

/// Each skill's runs, and the states that none of them entered.
type Verdict = Result<(Vec<Batch>, Vec<String>), String>;

pub(crate) struct Bot {
    worker: Worker<(Arc<Quest>, String), Verdict>,
    /// The scene, while its window is open.
    scene: Option<String>,
    verdict: Option<Verdict>,
}

fn play((quest, scene): (Arc<Quest>, String)) -> Verdict {
    let batch = |skill| {
        Batch::play(&quest, &Plan { scene: Some(scene.clone()), skill, seed: 0, runs: RUNS, record: false }, || ())
    };
    let batches = SKILLS.into_iter().map(batch).collect::<Result<Vec<_>, _>>()?;
    let unreached = Batch::unreached_states(&batches, &quest, false);
    Ok((batches, unreached))
}

impl Bot {
    pub(crate) fn new(ctx: &Context) -> Bot {
        Bot { worker: Worker::new(ctx, play), scene: None, verdict: None }
    }

    pub(crate) fn wait(&mut self) {
        self.worker.wait();
    }

    pub(crate) fn start(&mut self, desk: &mut Desk, scene: Option<String>) {
        let quest = desk
            .quest
            .clone()
            .filter(|_| desk.is_current)
            .ok_or("The bot cannot play until the errors are mended.".into());
        if let Some(quest) = desk.attempt(quest) {
            let scene = self.scene.insert(scene.unwrap_or_else(|| desk.scene.clone()));
            self.worker.send((quest, scene.clone()));
        }
    }

    pub(crate) fn show(&mut self, ui: &Ui) {
        if let Some(answer) = self.worker.poll() {
            self.verdict = Some(answer.unwrap_or_else(|crash| Err(crash.to_string())));
        }
        let (Some(scene), mut open) = (&self.scene, true) else { return };
        let window =
            egui::Window::new(title(&format!("The bot on {scene}"), 15.0)).id(egui::Id::unique("bot")).open(&mut open);
        let place = ui.ctx().content_rect().right_top() + egui::vec2(-470.0, 60.0);
        window.collapsible(false).resizable(false).default_pos(place).default_width(420.0).show(ui.ctx(), |ui| {
            match &self.verdict {
                Some(Ok((batches, unreached))) if !self.worker.is_busy() => summary(ui, batches, unreached),
                Some(Err(why)) if !self.worker.is_busy() => drop(ui.colored_label(DANGER, why)),
                _ => drop(ui.label(format!("Playing {RUNS} times at each skill…"))),
            }
        });
        self.scene.take_if(|_| !open);
    }
}

fn summary(ui: &mut Ui, batches: &[Batch], unreached: &[String]) {
    egui::Grid::new("bot summary").spacing([18.0, 5.0]).show(ui, |ui| {
        ["Skill", "Won", "Lost", "Timed out", "Median", "Damage taken"]
            .into_iter()
            .for_each(|name| drop(ui.weak(name)));
        ui.end_row();
        for batch in batches {
            let damage: f64 = batch.mean(|run| &run.damage_taken).iter().map(|(_, amount)| amount).sum();
            ui.label(batch.skill.name());
            ui.colored_label(GOLD, format!("{} of {}", batch.wins(), batch.runs.len()));
            let figures = [
                batch.losses().to_string(),
                batch.timeouts().to_string(),
                format!("{:.0} s", batch.median_seconds()),
                format!("{:.0}", damage + 0.0),
            ];
            figures.into_iter().for_each(|figure| drop(ui.label(figure)));
            ui.end_row();
        }
    });
    ui.separator();
    let runs = || batches.iter().flat_map(|batch| &batch.runs);
    runs()
        .flat_map(|run| &run.faults)
        .take(1)
        .for_each(|fault| drop(ui.colored_label(DANGER, format!("A fault in the quest: {fault}."))));
    batches
        .last()
        .into_iter()
        .flat_map(Batch::stalls)
        .take(1)
        .for_each(|(_, place)| drop(ui.label(format!("The expert stalled {place}."))));
    if !unreached.is_empty() {
        ui.label(format!("Never entered: {}", unreached.join(", ")));
    }
    note(ui, "These are a bot's results, and no person's. `wickmoor playtest --html` writes a fuller report.");
}
