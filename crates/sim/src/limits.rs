//! How much a quest may ask of the rules, so that no quest can hang the game. Passing a limit is a `Fault`.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Actions run, and states entered, in one tick.
pub(crate) const MAX_ACTIONS_PER_TICK: usize = 1_000_000;
/// Actors made by one `spawn`.
pub(crate) const MAX_SPAWN_COUNT: usize = 2000;
/// Events on their way at once, and events delivered in one tick.
pub(crate) const MAX_LETTERS: usize = 50_000;
/// Casts in one chain of hooks that cast.
pub(crate) const MAX_HOOK_DEPTH: u8 = 16;
/// Casts under way at once.
pub(crate) const MAX_CASTS: usize = 20_000;
/// Deliveries in one cast's `pattern`.
pub(crate) const MAX_PATTERN_COUNT: f32 = 1000.0;
/// Shots and zones in a scene, and deliveries in one tick.
pub(crate) const MAX_DELIVERIES: usize = 200_000;
/// Steps that a dialogue takes without saying anything.
pub(crate) const MAX_SILENT_BEATS: usize = 10_000;
/// Times that scripts are hurried on before a fade or an end screen, without any of them showing a line.
pub(crate) const MAX_HURRIED_ROUNDS: usize = 100;
/// Letters in a `text` variable.
pub(crate) const MAX_TEXT_LETTERS: usize = 200;
/// Dialogues that wait their turn at once.
pub(crate) const MAX_WAITING_DIALOGUES: usize = 100;

/// The effort of one action, in the effort of testing one transition.
pub(crate) const ACTION_EFFORT: usize = 50;

/// The effort spent so far in this tick. It is atomic only so that it can be spent while the world is being read.
#[derive(Debug, Default)]
pub(crate) struct EffortBudget(AtomicUsize);

impl Clone for EffortBudget {
    /// A world is only copied between ticks, when nothing has been spent.
    fn clone(&self) -> Self {
        EffortBudget::default()
    }
}

impl EffortBudget {
    /// Spends some effort, and says whether the tick is still within its budget.
    #[inline]
    pub(crate) fn spend(&self, effort: usize) -> bool {
        let spent = self.0.load(Ordering::Relaxed).saturating_add(effort);
        self.0.store(spent, Ordering::Relaxed);
        spent <= MAX_ACTIONS_PER_TICK * ACTION_EFFORT
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        !self.spend(0)
    }
}
