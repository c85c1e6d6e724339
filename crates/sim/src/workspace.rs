//! Working space that is kept only to save allocating.

use std::ops::{Deref, DerefMut};

/// Lists whose contents do not matter between ticks, so that a copy of the world starts with empty ones.
#[derive(Debug, Default)]
pub(crate) struct Workspace<T>(T);

impl<T: Default> Clone for Workspace<T> {
    fn clone(&self) -> Self {
        Workspace::default()
    }
}

impl<T> Deref for Workspace<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Workspace<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
