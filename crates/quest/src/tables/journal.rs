//! The tasks that a quest gives the player.

use super::{Expr, Guarded, TextId, Wording};

/// All of a quest's tasks, and the words that announce them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Journal {
    /// The tasks, in the order written.
    pub tasks: Vec<Task>,
    /// The heading of the banner for a task that begins.
    pub begun_heading: TextId,
    /// The heading of the banner for a task that is done.
    pub done_heading: TextId,
}

/// Something for the player to do.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    /// Its name in the quest, which saves hold.
    pub name: String,
    /// What there is to do.
    pub title: Wording,
    /// The condition that begins it. With none, it begins with the game.
    pub from: Option<Expr>,
    /// The condition that ends it.
    pub done: Expr,
    /// The lines under its title.
    pub notes: Vec<Guarded<Wording>>,
}
