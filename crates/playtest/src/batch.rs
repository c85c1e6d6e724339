//! The runs of one plan: playing them on every core, and their statistics.

use crate::guide::LazyGuide;
use crate::plan::Plan;
use crate::run::{Run, RunEnd, RunInProgress};
use crate::skill::Skill;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Medal;
use wickmoor_sim::StartError;

/// The standard deviations on each side of the mean that hold 95% of a normal distribution.
const Z_SCORE: f64 = 1.96;

/// The runs of one plan.
#[derive(Debug, PartialEq)]
pub struct Batch {
    /// The skill that they were played with.
    pub skill: Skill,
    /// The runs, in the order of their seeds.
    pub runs: Vec<Run>,
}

/// The share of runs that were won, with its 95% Wilson interval. All three numbers are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinRate {
    /// The lower end of the interval.
    pub low: f64,
    /// The share itself.
    pub rate: f64,
    /// The upper end of the interval.
    pub high: f64,
}

/// A run that timed out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stall<'a> {
    /// The run's seed.
    pub seed: u64,
    /// Where the hero was, as a phrase that begins with "in".
    pub whereabouts: &'a str,
}

/// What one counted thing came to in an average run.
#[derive(Clone, Debug, PartialEq)]
pub struct Mean {
    /// What was counted, such as an ability or a variable.
    pub name: String,
    /// Its total over all runs, divided by the number of runs.
    pub amount: f64,
}

impl Batch {
    /// Plays a plan on every core, and calls `after_each_run` on the thread that played the run.
    ///
    /// It starts threads, so in a browser use a [`PlaytestJob`](crate::PlaytestJob) instead.
    pub fn play(quest: &Quest, plan: &Plan, after_each_run: impl Fn() + Sync) -> Result<Batch, StartError> {
        Batch::play_with_guide(quest, plan, &Arc::new(LazyGuide::new(plan.scene.clone())), after_each_run)
    }

    /// Plays a plan with a guide that other plans of the same scene may share.
    pub(crate) fn play_with_guide(
        quest: &Quest,
        plan: &Plan,
        guide: &Arc<LazyGuide>,
        after_each_run: impl Fn() + Sync,
    ) -> Result<Batch, StartError> {
        // Where the number of cores cannot be found out, one does the same work.
        let core_count = std::thread::available_parallelism().map_or(1, usize::from);
        let next_index = AtomicUsize::new(0);
        let mut runs_by_index = BTreeMap::new();
        std::thread::scope(|scope| {
            let mut threads = Vec::new();
            for _ in 0..core_count.min(plan.run_count) {
                threads.push(scope.spawn(|| play_unclaimed_runs(quest, plan, guide, &next_index, &after_each_run)));
            }
            for thread in threads {
                match thread.join() {
                    Ok(runs) => runs_by_index.extend(runs),
                    Err(panic) => std::panic::resume_unwind(panic),
                }
            }
        });
        let runs = runs_by_index.into_values().collect::<Result<_, _>>()?;
        Ok(Batch { skill: plan.skill, runs })
    }

    /// The number of runs that were won.
    pub fn wins(&self) -> usize {
        self.runs.iter().filter(|run| run.end == RunEnd::Won).count()
    }

    /// The number of runs that were lost.
    pub fn losses(&self) -> usize {
        self.runs.iter().filter(|run| run.end == RunEnd::Lost).count()
    }

    /// The number of runs that timed out.
    pub fn timeouts(&self) -> usize {
        self.stalls().count()
    }

    /// The runs that timed out.
    pub fn stalls(&self) -> impl Iterator<Item = Stall<'_>> {
        self.runs.iter().filter_map(|run| match &run.end {
            RunEnd::Timeout { whereabouts } => Some(Stall { seed: run.seed, whereabouts }),
            RunEnd::Won | RunEnd::Lost => None,
        })
    }

    /// The number of times that this was a run's best medal in a trial.
    pub fn medals(&self, medal: Medal) -> usize {
        let best_medals = self.runs.iter().flat_map(|run| run.medals.values());
        best_medals.filter(|&&best| best == Some(medal)).count()
    }

    /// The share of runs that were won.
    pub fn win_rate(&self) -> WinRate {
        let run_count = self.runs.len().max(1) as f64;
        let rate = self.wins() as f64 / run_count;
        let z_squared = Z_SCORE * Z_SCORE;
        let middle = rate + z_squared / (2.0 * run_count);
        let variance = rate * (1.0 - rate) / run_count + z_squared / (4.0 * run_count * run_count);
        let spread = Z_SCORE * variance.sqrt();
        let scale = 1.0 + z_squared / run_count;
        WinRate {
            low: ((middle - spread) / scale).clamp(0.0, 1.0),
            rate,
            high: ((middle + spread) / scale).clamp(0.0, 1.0),
        }
    }

    /// The median length of all runs, however they ended.
    pub fn median_seconds(&self) -> f32 {
        if self.runs.is_empty() {
            return 0.0;
        }
        let mut lengths: Vec<f32> = self.runs.iter().map(|run| run.seconds).collect();
        lengths.sort_by(f32::total_cmp);
        let lower = lengths[(lengths.len() - 1) / 2];
        let upper = lengths[lengths.len() / 2];
        (upper + lower) / 2.0
    }

    /// The means of one of a run's tables, such as its casts, with the largest first.
    pub fn means(&self, table_of: impl Fn(&Run) -> &BTreeMap<String, f64>) -> Vec<Mean> {
        let mut totals: BTreeMap<&str, f64> = BTreeMap::new();
        for run in &self.runs {
            for (name, amount) in table_of(run) {
                *totals.entry(name).or_default() += amount;
            }
        }
        let mut means = Vec::new();
        for (name, total) in totals {
            means.push(Mean { name: name.to_owned(), amount: total / self.runs.len() as f64 });
        }
        means.sort_by(|a, b| b.amount.total_cmp(&a.amount));
        means
    }
}

/// One thread's share of a batch. It claims one run after another until none is left, and gives them by index.
fn play_unclaimed_runs(
    quest: &Quest,
    plan: &Plan,
    guide: &Arc<LazyGuide>,
    next_index: &AtomicUsize,
    after_each_run: &impl Fn(),
) -> BTreeMap<usize, Result<Run, StartError>> {
    let mut runs = BTreeMap::new();
    loop {
        let index = next_index.fetch_add(1, Ordering::Relaxed);
        if index >= plan.run_count {
            return runs;
        }
        let run = RunInProgress::with_guide(quest, plan, plan.seed_of_run(index), guide.clone());
        runs.insert(index, run.map(|run| run.finish(quest)));
        after_each_run();
    }
}
