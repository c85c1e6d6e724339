//! Wickmoor's editor: maps, behaviour and text, over a quest's files, which stay the truth.
//!
//! [`Editor`] is the window. It shows the `welcome` page, or a `workspace` round one [`Project`]. A project holds the
//! files being edited and their one history, and every edit is a change to their text. The workspace's four tabs are
//! `map`, `world`, `behaviour` and `text`; they share the `state`, the `form` for any line, and the game that is run by
//! `play`. Files come in through `import`, new things through `declare`, and the quest goes out through `share`.
//!
//! Checking, completion, renaming and colouring are the `wickmoor_analysis` crate's work. After each check, `proof`
//! has the prover look for dead ends.
//!
//! Files are reached only through [`Setup::files`], and work is put in the background only by [`Setup::runner`], so
//! nothing here needs a disk or a thread.

mod app;
mod behaviour;

mod browser;
mod create;
mod declare;
mod form;
mod import;
mod listening;
mod map;
mod play;
mod pose_player;
mod project;
mod proof;
mod setup;
mod share;
mod silhouette;
mod state;
mod text;
mod theme;
mod thumbnails;
mod watch;
mod welcome;
mod widgets;
mod workspace;
mod world;

pub use app::{EDITOR_TITLE, Editor};
pub use create::{CreateError, create, unpack};
pub use play::Timeline;
pub use project::{ConflictChoice, EditError, OpenError, Project, RescanError, SaveError};
pub use setup::{Prover, Setup, SiteViewer, Template};
pub use watch::FileWatch;
pub use wickmoor_prover::prove;
