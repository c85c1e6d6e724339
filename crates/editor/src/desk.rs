//! What every panel works on.

use crate::checker::Problem;
use crate::pictures::Pictures;
use crate::project::Project;
use crate::prompts::Prompt;
use std::sync::Arc;
use wickmoor_quest::outline::Address;
use wickmoor_quest::{Quest, Source};

/// Somewhere that a panel asks to be shown.
pub(crate) enum Go {
    Line(Address),
    Text(String, std::ops::Range<usize>),
    Scene(String),
    Problem(Problem),
}

pub(crate) struct Desk {
    pub project: Project,
    /// The built-in game, which lends its art.
    pub game: Arc<Source>,
    /// The latest version that could run, and whether that is the files as they are.
    pub quest: Option<Arc<Quest>>,
    pub is_current: bool,
    pub problems: Vec<Problem>,
    pub pictures: Pictures,
    /// The scene on the map, which is the one that is played.
    pub scene: String,
    /// What last happened, and whether it went wrong.
    pub status: (String, bool),
    pub prompt: Option<Prompt>,
    pub go: Option<Go>,
    /// Entering one of these pauses play: a kind of actor and a state, by name.
    pub breaks: Vec<(String, String)>,
}

impl Desk {
    /// One step that can be undone; `label` says what it did, as in "painting". A refusal is shown.
    pub(crate) fn change<T>(&mut self, label: &str, edit: impl FnOnce(&mut Project) -> Result<T, String>) -> Option<T> {
        let result = self.project.change(label, None, edit);
        self.attempt(result)
    }

    pub(crate) fn attempt<T>(&mut self, result: Result<T, String>) -> Option<T> {
        self.status = result.as_ref().err().map(|why| (why.clone(), true)).unwrap_or_default();
        result.ok()
    }

    pub(crate) fn say(&mut self, news: impl Into<String>) {
        self.status = (news.into(), false);
    }
}

impl Go {
    pub(crate) fn text_of(line: &wickmoor_quest::outline::Item) -> Go {
        Go::Text(line.address.file.clone(), line.span.start..line.span.start + line.name.len())
    }
}
