//! Plumbing that the other crates share. It knows nothing of games.

pub mod envelope;
pub mod files;
pub mod jobs;
pub mod text;
pub mod xml;
