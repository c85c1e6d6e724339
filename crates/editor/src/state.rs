//! The state that every panel of an open quest shares.
//!
//! Panels do not call one another. One changes the files through [`EditorState::change`], or leaves a
//! [`Destination`] or a [`Prompt`] here, and the workspace acts on that.

use crate::declare::{Blank, NewName};
use crate::listening::Listening;
use crate::project::{EditError, Project, UnsavedWork};
use crate::proof::Findings;
use crate::thumbnails::Thumbnails;
use eframe::egui::Id;
use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;
use wickmoor_analysis::{Address, Completer, Item, Problem};
use wickmoor_quest::tables::Tables;
use wickmoor_quest::{Quest, Source};

/// A place that a panel asks to have shown.
pub(crate) enum Destination {
    /// A line's form, in the Behaviour tab.
    Line(Address),
    /// The form of a declaration that has just been added, with its name selected.
    NewDeclaration(Address),
    /// The Place tool, in the Map tab.
    Palette,
    /// The list of files to import. A picture that is imported from it fills the blank.
    Import(Option<Blank>),
    /// Some bytes of a file, in the Text tab.
    Text { file: String, bytes: Range<usize> },
    /// A scene, in the Map tab.
    Scene(String),
    /// A problem, in whichever tab shows it best.
    Problem(Box<Problem>),
}

impl Destination {
    /// The first word of a line, in the Text tab.
    pub(crate) fn text_of_line(line: &Item) -> Destination {
        let start = line.span.start;
        Destination::Text { file: line.address.file.clone(), bytes: start..start + line.name.len() }
    }

    /// The text that a problem is about.
    pub(crate) fn text_of_problem(problem: &Problem) -> Destination {
        let location = &problem.diagnostic.location;
        Destination::Text { file: location.file.clone(), bytes: location.bytes.clone() }
    }
}

/// What is being closed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Closing {
    /// The quest alone, which leaves the welcome page.
    Quest,
    /// The whole window.
    Window,
}

/// A question that must be answered before work goes on.
pub(crate) enum Prompt {
    /// Whether to save before closing.
    SaveBeforeClosing(Closing),
    /// Whether to restore what an earlier run left unsaved.
    Restore(UnsavedWork),
    /// Whether to write a map in another style, since its own cannot hold what was painted.
    Restyle { path: String, reason: String, restyled_text: String },
}

/// What the status bar says of the last thing that happened.
#[derive(Default)]
pub(crate) struct Status {
    pub message: String,
    pub is_error: bool,
}

/// A state that pauses play when it is entered. It goes by names, so that it outlives edits.
#[derive(Clone, PartialEq)]
pub(crate) struct Breakpoint {
    pub actor_kind: String,
    pub state: String,
}

/// An open quest, as the panels see it.
pub(crate) struct EditorState {
    pub project: Project,
    /// The built-in game, which lends its art.
    pub built_in_game: Arc<Source>,
    /// The latest version of the quest that could run.
    pub quest: Option<Arc<Quest>>,
    /// Whether `quest` came from the files as they were last checked, and not from an earlier version.
    pub is_quest_current: bool,
    pub problems: Vec<Problem>,
    /// What the prover has found of the files as they are.
    pub findings: Findings,
    pub thumbnails: Thumbnails,
    pub listening: Listening,
    /// The name of the scene on the map, which is the one that is played.
    pub scene: String,
    pub status: Status,
    pub prompt: Option<Prompt>,
    pub new_name: Option<NewName>,
    pub destination: Option<Destination>,
    pub breakpoints: Vec<Breakpoint>,
}

impl EditorState {
    /// The state of a project that has not been checked yet.
    pub(crate) fn new(project: Project, built_in_game: Arc<Source>) -> EditorState {
        let outlines = project.outlines();
        let start_scene = outlines.declarations("quest").find_map(|quest| quest.text("start"));
        EditorState {
            scene: project.lone_scene().or(start_scene).unwrap_or("").to_owned(),
            project,
            built_in_game,
            quest: None,
            is_quest_current: false,
            problems: Vec::new(),
            findings: Findings::default(),
            thumbnails: Thumbnails::default(),
            listening: Listening::default(),
            status: Status::default(),
            prompt: None,
            new_name: None,
            destination: None,
            breakpoints: Vec::new(),
        }
    }

    /// What knows the names that a value could be, and how a new line could begin.
    pub(crate) fn completer(&self) -> Completer<'_> {
        Completer { outlines: self.project.current_outlines(), source: self.project.source(), tables: self.tables() }
    }

    /// The tables of the latest version that could run.
    pub(crate) fn tables(&self) -> Option<&Tables> {
        self.quest.as_deref().map(Quest::tables)
    }

    /// The name on the line of the scene that is on the map. It is not the scene's own if that is a level of a world.
    pub(crate) fn declared_scene(&self) -> &str {
        let compiled = self.tables().and_then(|tables| Some(&tables[tables.scene_named(&self.scene)?]));
        compiled.map_or(&self.scene, |scene| &scene.declared_as)
    }

    /// Makes one step that can be undone; `label` says what it does, as in "painting". A refusal is shown.
    pub(crate) fn change<T>(
        &mut self,
        label: &str,
        edit: impl FnOnce(&mut Project) -> Result<T, EditError>,
    ) -> Option<T> {
        let result = self.project.change(label, edit);
        self.report(result)
    }

    /// Like [`EditorState::change`], but changes in a row from one widget are a single step.
    pub(crate) fn change_from_widget(
        &mut self,
        label: &str,
        widget: Id,
        edit: impl FnOnce(&mut Project) -> Result<(), EditError>,
    ) {
        let result = self.project.change_continuing(label, widget.value(), edit);
        self.report(result);
    }

    /// Shows a failure in the status bar, or clears that after a success.
    pub(crate) fn report<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        match result {
            Ok(value) => {
                self.status = Status::default();
                Some(value)
            }
            Err(error) => {
                self.show_error(error);
                None
            }
        }
    }

    /// Puts good news in the status bar.
    pub(crate) fn show_message(&mut self, message: impl Into<String>) {
        self.status = Status { message: message.into(), is_error: false };
    }

    /// Puts bad news in the status bar.
    pub(crate) fn show_error(&mut self, error: impl Display) {
        self.status = Status { message: error.to_string(), is_error: true };
    }
}

/// Whether any of the problems is an error in this line, or in one inside it.
pub(crate) fn has_error_within(problems: &[Problem], line: &Address) -> bool {
    let errors = problems.iter().filter(|problem| problem.is_error());
    errors.filter_map(|error| error.address.as_ref()).any(|address| line.contains(address))
}
