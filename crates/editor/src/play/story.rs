//! A witness of the prover's on the timeline: getting it there, and the list of its steps beside the game.

use super::playback::{Mode, Playback};
use super::timeline::Timeline;
use crate::proof::WitnessKind;
use crate::{theme, widgets};
use eframe::egui::{Align, ScrollArea, Ui};
use std::sync::Arc;
use wickmoor_base::jobs::Job;
use wickmoor_prover::{Step, Witness};
use wickmoor_quest::Quest;
use wickmoor_sim::{Events, Input, StartError, World};

const TICKS_PER_SLICE: usize = 600;

/// The steps of the witness that is on the timeline.
pub(crate) struct Story {
    kind: WitnessKind,
    pub(super) steps: Vec<Step>,
    /// Whether the rules have been edited since it was recorded.
    pub(super) is_outdated: bool,
    /// The step that was last clicked. Several can begin on one tick.
    chosen: Option<usize>,
    /// The step that the list was last scrolled to.
    scrolled_to: Option<usize>,
}

impl Story {
    /// The place in the list of the step that is under way at a tick.
    pub(super) fn index_at(&self, tick: u64) -> Option<usize> {
        let chosen = self.chosen.filter(|&index| self.steps[index].tick == tick);
        chosen.or_else(|| self.steps.iter().rposition(|step| step.tick <= tick))
    }

    /// The tick of the step that was last clicked, or else the start.
    pub(super) fn chosen_tick(&self) -> u64 {
        self.chosen.map_or(0, |index| self.steps[index].tick)
    }

    /// Shows the steps, and returns whether one was clicked.
    fn show_steps(&mut self, ui: &mut Ui, tick: u64) -> bool {
        ui.spacing_mut().item_spacing.y = 1.0;
        let current = self.index_at(tick);
        let mut is_clicked = false;
        for (index, step) in self.steps.iter().enumerate() {
            let is_current = current == Some(index);
            let row = widgets::numbered_row(ui, is_current, index, &step.text);
            if is_current && self.scrolled_to != current {
                row.scroll_to_me(Some(Align::Center));
            }
            if row.clicked() {
                self.chosen = Some(index);
                is_clicked = true;
            }
        }
        self.scrolled_to = current;
        if self.kind == WitnessKind::DeadEnd && !self.is_outdated {
            ui.add_space(4.0);
            ui.colored_label(theme::GOLD, "After that, no ending can be reached.");
        }
        is_clicked
    }
}

/// Shows the story that is on the timeline, if one is. A click on a step goes to its tick.
pub(super) fn show(ui: &mut Ui, playback: &mut Playback) {
    let tick = playback.tick();
    let Some(story) = &mut playback.story else { return };
    let is_watch_clicked = widgets::heading_with_buttons(ui, story.kind.heading(), |ui| {
        ui.button("Watch").on_hover_text("Play the recording on from here").clicked()
    });
    if story.is_outdated {
        widgets::note(ui, "This was recorded before your last edit, so it may no longer play as it is told.");
    }
    let area = ScrollArea::vertical().id_salt("story").auto_shrink(false);
    if area.show(ui, |ui| story.show_steps(ui, tick)).inner {
        let chosen_tick = story.chosen_tick();
        playback.seek(chosen_tick);
    }
    if is_watch_clicked {
        if !playback.is_in_past() {
            playback.seek(playback.timeline.first_tick());
        }
        playback.mode = Mode::Replaying;
        ui.ctx().request_repaint();
    }
}

/// A witness that has been played through once, so that any moment of it can be gone to quickly.
pub(crate) struct LoadedWitness {
    pub(super) quest: Arc<Quest>,
    /// The world at its end.
    pub(super) world: World,
    pub(super) timeline: Timeline,
    pub(super) story: Story,
}

/// The job of playing a witness through, out of sight.
pub(crate) struct WitnessJob {
    /// What has been played so far. It is given away at the end.
    loaded: Option<LoadedWitness>,
    inputs: std::vec::IntoIter<Input>,
}

impl WitnessJob {
    /// A job whose game is to be paused at `step`. Without one, a win is at its start and a dead end at its last step.
    pub(crate) fn new(
        quest: Arc<Quest>,
        witness: &Witness,
        kind: WitnessKind,
        step: Option<usize>,
    ) -> Result<WitnessJob, StartError> {
        let world = World::new(&quest, witness.recording.start())?;
        let fatal_step = witness.steps.len().checked_sub(1).filter(|_| kind == WitnessKind::DeadEnd);
        let chosen = step.or(fatal_step);
        let story = Story { kind, steps: witness.steps.clone(), is_outdated: false, chosen, scrolled_to: None };
        let timeline = Timeline::of_any_length(&world, &quest);
        let inputs: Vec<Input> = witness.recording.inputs().collect();
        Ok(WitnessJob { loaded: Some(LoadedWitness { quest, world, timeline, story }), inputs: inputs.into_iter() })
    }
}

impl Job for WitnessJob {
    type Output = LoadedWitness;

    fn run_slice(&mut self) -> Option<LoadedWitness> {
        let LoadedWitness { quest, world, timeline, .. } = self.loaded.as_mut()?;
        let mut events = Events::new();
        for input in self.inputs.by_ref().take(TICKS_PER_SLICE) {
            timeline.record(world, quest, Some(input));
            events.clear();
            world.step(quest, input, &mut events);
        }
        if self.inputs.as_slice().is_empty() { self.loaded.take() } else { None }
    }
}
