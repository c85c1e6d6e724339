//! What the editor is given by the program that runs it.

use eframe::egui::Context;
use std::path::PathBuf;
use std::sync::Arc;
use wickmoor_base::files::Files;
use wickmoor_base::jobs::{Runner, Worker};
use wickmoor_prover::{Proof, Request};
use wickmoor_quest::{Quest, Source};
use wickmoor_share::Site;
use wickmoor_sim::StartError;

/// What proves a quest, which is usually [`prove`](crate::prove).
pub type Prover = Arc<dyn Fn(&Quest, Request) -> Result<Proof, StartError> + Send + Sync>;

/// The editor's surroundings: its storage, its way of working in the background, and the quests that come with it.
#[derive(Clone)]
pub struct Setup {
    /// The storage that every file is read from and written to.
    pub files: Arc<dyn Files>,
    /// Where background work is run.
    pub runner: Runner,
    /// What proves the quest after each edit. With `None`, the editor says nothing of proofs.
    pub prover: Option<Prover>,
    /// The folder for settings, the list of recent quests, and copies of unsaved work.
    pub home: PathBuf,
    /// The folder that the welcome page begins in.
    pub working_folder: PathBuf,
    /// The built-in game, which lends its art and libraries to quests, and its rules to lone maps.
    pub game: Arc<Source>,
    /// What a new quest can begin as. The first is the default.
    pub templates: Vec<Template>,
    /// The folders in which a web player is looked for.
    pub web_player_folders: Vec<PathBuf>,
    /// The running program, from which a desktop game is made.
    pub own_program: Option<PathBuf>,
    /// What shows a site in a browser. With `None`, that is not offered.
    pub site_viewer: Option<Arc<dyn SiteViewer>>,
}

/// Something that can open a site in a browser.
pub trait SiteViewer: Send + Sync {
    /// Opens the site, and returns its address.
    fn show(&self, site: Site) -> std::io::Result<String>;
}

/// A quest that is there to be copied and changed.
#[derive(Clone)]
pub struct Template {
    /// What the welcome page calls it.
    pub title: &'static str,
    /// What is in it, in one line.
    pub description: &'static str,
    /// A PNG of it being played.
    pub picture: &'static [u8],
    /// Its files.
    pub source: Arc<Source>,
}

impl Setup {
    /// Makes a worker that has the window drawn again whenever it should be polled.
    pub fn new_worker<Output: Send + 'static>(&self, context: &Context) -> Worker<Output> {
        let context = context.clone();
        Worker::new(self.runner, move || context.request_repaint())
    }
}
