//! Remembers the files that have decoded well. The editor checks after every edit, and most files are unchanged.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};
use wickmoor_quest::tables::Asset;

/// A hash of each file that has passed, with the settings that it passed under.
static PASSED: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());

/// Runs `check`, unless the same file has passed before with the same `settings`.
pub(super) fn check_once<E>(
    file: &Asset,
    settings: &impl Debug,
    check: impl FnOnce() -> Result<(), E>,
) -> Result<(), E> {
    let mut hasher = DefaultHasher::new();
    file.path.hash(&mut hasher);
    file.bytes.hash(&mut hasher);
    // Settings hold floats, which cannot be hashed as they are.
    format!("{settings:?}").hash(&mut hasher);
    let key = hasher.finish();

    if passed().contains(&key) {
        return Ok(());
    }
    check()?;
    passed().insert(key);
    Ok(())
}

fn passed() -> MutexGuard<'static, BTreeSet<u64>> {
    // A panic on another thread cannot leave the set half changed.
    PASSED.lock().unwrap_or_else(PoisonError::into_inner)
}
