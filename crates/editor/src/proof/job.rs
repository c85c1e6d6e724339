//! One run of the prover, within what the editor can spare.

use crate::setup::Prover;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;
use wickmoor_base::jobs::{self, Crash, Job, Runner};
use wickmoor_playtest::Experts;
use wickmoor_prover::{Monitor, Proof, Request};
use wickmoor_quest::Quest;
use wickmoor_sim::StartError;

const BACKGROUND_TIME_LIMIT: Duration = Duration::from_secs(120);
/// The limit where there are no threads, and the window stands still until the proof ends.
pub(super) const BLOCKING_TIME_LIMIT: Duration = Duration::from_secs(3);
/// The cores that are left to the window, the game in it and the checker.
const SPARE_CORES: usize = 1;

/// Why there is no proof.
#[derive(Debug, thiserror::Error)]
pub(super) enum ProofError {
    #[error("A new game cannot begin: {0}.")]
    Start(#[from] StartError),
    #[error("The prover's threads cannot be started: {0}.")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Crash(#[from] Crash),
}

/// The hold on a proof that is under way. Dropping it cancels the proof.
#[derive(Default)]
pub(super) struct Progress {
    pub monitor: Arc<Monitor>,
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

/// A job that proves a whole quest. It is one slice, since the prover cannot be paused.
pub(super) fn new(
    prover: Prover,
    quest: Arc<Quest>,
    runner: Runner,
    progress: &Progress,
) -> impl Job<Output = Result<Proof, ProofError>> + use<> {
    let monitor = progress.monitor.clone();
    jobs::once(move || {
        let prove = |time_limit| {
            prover(&quest, Request { scene: None, time_limit, fighters: Some(&Experts), monitor: &monitor })
        };
        let proof = match runner {
            Runner::Polling => prove(BLOCKING_TIME_LIMIT),
            Runner::Thread => new_thread_pool()?.install(|| prove(BACKGROUND_TIME_LIMIT)),
        };
        Ok(proof?)
    })
}

fn new_thread_pool() -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    let core_count = std::thread::available_parallelism().map_or(1, NonZero::get);
    rayon::ThreadPoolBuilder::new().num_threads(core_count.saturating_sub(SPARE_CORES).max(1)).build()
}
