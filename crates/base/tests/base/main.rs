//! The shared plumbing.

mod envelope;
mod files;
mod jobs;
mod text;
mod xml;
