//! Tests of diagnostics, outlines, completion, renaming and colouring, on small quests of their own.

mod checking;
mod completion;
mod doors;
mod highlighting;
mod libraries;
mod outline;
mod renaming;
mod settings;
mod support;
