//! Many runs, on every core.

use crate::{End, Plan, Run, Skill};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::Medal;

#[derive(Debug, PartialEq)]
pub struct Batch {
    pub skill: Skill,
    /// In order of seed, whichever core played them.
    pub runs: Vec<Run>,
}

impl Batch {
    /// Calls `played` after each run.
    pub fn play(quest: &Quest, plan: &Plan, played: impl Fn() + Sync) -> Result<Batch, String> {
        let (next, cores) = (AtomicUsize::new(0), std::thread::available_parallelism().map_or(1, usize::from));
        let work = || {
            let numbers =
                std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&n| n < plan.runs);
            numbers
                .map(|n| (n, Run::play(quest, plan, plan.seed.wrapping_add(n as u64))))
                .inspect(|_| played())
                .collect::<Vec<_>>()
        };
        let runs: BTreeMap<_, _> = std::thread::scope(|scope| {
            let workers: Vec<_> = (0..cores.min(plan.runs)).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        Ok(Batch { skill: plan.skill, runs: runs.into_values().collect::<Result<_, _>>()? })
    }

    fn count(&self, fits: impl Fn(&Run) -> bool) -> usize {
        self.runs.iter().filter(|run| fits(run)).count()
    }

    pub fn wins(&self) -> usize {
        self.count(|run| run.end == End::Won)
    }

    pub fn losses(&self) -> usize {
        self.count(|run| run.end == End::Lost)
    }

    pub fn timeouts(&self) -> usize {
        self.runs.len() - self.wins() - self.losses()
    }

    /// The seed of each run that timed out, and where.
    pub fn stalls(&self) -> impl Iterator<Item = (u64, &str)> {
        self.runs
            .iter()
            .filter_map(|run| if let End::Timeout(place) = &run.end { Some((run.seed, &place[..])) } else { None })
    }

    /// How many times this was a run's best medal in a trial.
    pub fn medals(&self, medal: Medal) -> usize {
        self.runs.iter().flat_map(|run| run.medals.values()).filter(|&&won| won == Some(medal)).count()
    }

    /// The share of runs won, between the ends of its 95% Wilson interval.
    pub fn win_rate(&self) -> [f64; 3] {
        let (n, z) = (self.runs.len().max(1) as f64, 1.96);
        let rate = self.wins() as f64 / n;
        let (middle, spread) = (rate + z * z / (2.0 * n), z * (rate * (1.0 - rate) / n + z * z / (4.0 * n * n)).sqrt());
        let end = |side: f64| ((middle + side * spread) / (1.0 + z * z / n)).clamp(0.0, 1.0);
        [end(-1.0), rate, end(1.0)]
    }

    /// Of all runs, however they ended.
    pub fn median_seconds(&self) -> f32 {
        let mut times: Vec<f32> = self.runs.iter().map(|run| run.seconds).collect();
        times.sort_by(f32::total_cmp);
        times.get(times.len() / 2).map_or(0.0, |upper| (upper + times[(times.len() - 1) / 2]) / 2.0)
    }

    /// The mean for a run of one of its tables, largest first.
    pub fn mean(&self, table: impl Fn(&Run) -> &BTreeMap<String, f64>) -> Vec<(String, f64)> {
        let mut sums = BTreeMap::<&String, f64>::new();
        for (name, amount) in self.runs.iter().flat_map(table) {
            *sums.entry(name).or_default() += amount;
        }
        let runs = self.runs.len() as f64;
        let mut means: Vec<_> = sums.into_iter().map(|(name, sum)| (name.clone(), sum / runs)).collect();
        means.sort_by(|a, b| b.1.total_cmp(&a.1));
        means
    }

    /// `actor/state` for each state that no run entered: of the actors that appeared or, with `whole`, of all.
    pub fn unreached_states<'a>(
        batches: impl IntoIterator<Item = &'a Batch>,
        quest: &Quest,
        whole: bool,
    ) -> Vec<String> {
        let q = quest.tables();
        let entered: BTreeSet<_> =
            batches.into_iter().flat_map(|batch| &batch.runs).flat_map(|run| &run.entered).collect();
        let (mut all, mut reached) = (BTreeSet::new(), BTreeSet::new());
        for (id, kind) in q.kinds.iter().enumerate().map(|(n, kind)| (n.into(), kind)) {
            for state in kind.chart.states().skip(1).filter(|&state| !kind.chart.kind(state).is_history()) {
                // Actors placed with lines of their own are kinds apart, under one name.
                let name = format!("{}/{}", kind.name, kind.chart.name(state));
                reached.extend(entered.contains(&(id, state.index())).then(|| name.clone()));
                all.extend((entered.contains(&(id, 0)) || whole && !kind.template).then_some(name));
            }
        }
        all.difference(&reached).cloned().collect()
    }
}
