//! Batches played a slice at a time, for a window that must go on drawing.

use crate::batch::Batch;
use crate::guide::LazyGuide;
use crate::plan::Plan;
use crate::run::{Run, RunInProgress};
use std::sync::Arc;
use std::time::Duration;
use web_time::Instant;
use wickmoor_base::jobs::{Job, Runner};
use wickmoor_prover::GuideMaker;
use wickmoor_quest::Quest;
use wickmoor_sim::StartError;

/// How long a slice lasts when it shares its thread with the window.
const SLICE_LENGTH: Duration = Duration::from_millis(10);
/// The ticks that are played between two looks at the clock.
const TICKS_BETWEEN_CLOCK_CHECKS: u32 = 6;

/// A job that plays some plans, and gives one batch for each.
///
/// The clock decides only where the slices end, so the batches always equal those of [`Batch::play`].
pub struct PlaytestJob {
    quest: Arc<Quest>,
    plans: Vec<Plan>,
    runner: Runner,
    /// The batches that are complete. The plan in hand is the first that has none.
    batches: Vec<Batch>,
    /// The complete runs of the plan in hand.
    runs: Vec<Run>,
    current_run: Option<RunInProgress>,
    /// The guide of the plan in hand, which is kept for as long as the plans have the same scene.
    guide: Arc<LazyGuide>,
    /// That guide while it is being made, a slice at a time.
    unfinished_guide: Option<GuideMaker>,
}

impl PlaytestJob {
    /// Makes a job for a worker that has this runner.
    ///
    /// With [`Runner::Polling`] a slice is a few milliseconds, and no thread is started. With [`Runner::Thread`] a
    /// slice is a whole batch, played on every core.
    pub fn new(quest: Arc<Quest>, plans: Vec<Plan>, runner: Runner) -> PlaytestJob {
        let guide = Arc::new(LazyGuide::new(None));
        PlaytestJob {
            quest,
            plans,
            runner,
            batches: Vec::new(),
            runs: Vec::new(),
            current_run: None,
            guide,
            unfinished_guide: None,
        }
    }

    fn is_done(&self) -> bool {
        self.batches.len() == self.plans.len()
    }

    fn play_slice(&mut self) -> Result<(), StartError> {
        match self.runner {
            Runner::Thread => {
                self.choose_guide();
                if let Some(plan) = self.plans.get(self.batches.len()) {
                    self.batches.push(Batch::play_with_guide(&self.quest, plan, &self.guide, || {})?);
                }
            }
            Runner::Polling => {
                let deadline = Instant::now() + SLICE_LENGTH;
                while !self.is_done() {
                    self.play_a_few_ticks()?;
                    if Instant::now() >= deadline {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// Changes the guide, unless it suits the plan in hand.
    fn choose_guide(&mut self) {
        if let Some(plan) = self.plans.get(self.batches.len())
            && !self.guide.is_for(plan.scene.as_deref())
        {
            self.guide = Arc::new(LazyGuide::new(plan.scene.clone()));
        }
    }

    /// Goes on with the plan in hand, or closes its batch if all its runs are complete.
    fn play_a_few_ticks(&mut self) -> Result<(), StartError> {
        self.choose_guide();
        let plan = &self.plans[self.batches.len()];
        if self.runs.len() == plan.run_count {
            self.batches.push(Batch { skill: plan.skill, runs: std::mem::take(&mut self.runs) });
            return Ok(());
        }
        let mut run = match self.current_run.take() {
            Some(run) => run,
            None => {
                RunInProgress::with_guide(&self.quest, plan, plan.seed_of_run(self.runs.len()), self.guide.clone())?
            }
        };
        if self.advance(&mut run) {
            self.runs.push(run.finish(&self.quest));
        } else {
            self.current_run = Some(run);
        }
        Ok(())
    }

    /// Plays a few ticks of a run, or else works on the guide that it waits for. It says whether the run has ended.
    fn advance(&mut self, run: &mut RunInProgress) -> bool {
        for _ in 0..TICKS_BETWEEN_CLOCK_CHECKS {
            if run.is_about_to_ask() && !self.guide.is_made() {
                self.guide.make_a_little(&self.quest, &mut self.unfinished_guide);
                return false;
            }
            if run.advance(&self.quest, 1) {
                return true;
            }
        }
        false
    }
}

impl Job for PlaytestJob {
    type Output = Result<Vec<Batch>, StartError>;

    fn run_slice(&mut self) -> Option<Self::Output> {
        match self.play_slice() {
            Err(error) => Some(Err(error)),
            Ok(()) if self.is_done() => Some(Ok(std::mem::take(&mut self.batches))),
            Ok(()) => None,
        }
    }
}
