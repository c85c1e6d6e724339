//! The Share dialog, which makes a site, a program or a pack of the quest as it is now.

use crate::project::file_name;
use crate::setup::Setup;
use crate::state::EditorState;
use crate::theme;
use crate::widgets::{self, Dialog};
use eframe::egui::{Button, Context, TextEdit, Ui, vec2};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_base::files::FileError;
use wickmoor_base::jobs::{self, Crash, Worker};
use wickmoor_game::Identity;
use wickmoor_quest::{Quest, Report, Source, read_whole};
use wickmoor_share::{DesktopGame, DesktopPlayer, ShareError, Site, WebPlayer};

/// A way to give a quest to players.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Zip,
    Browser,
    Desktop,
    Pack,
}

/// Why nothing was shared.
#[derive(Debug, thiserror::Error)]
enum SharingError {
    #[error("No site can be made, since {0}")]
    Site(#[from] ShareError),
    #[error("No program can be made. {0}")]
    Program(ShareError),
    #[error("{0} is there already and is no {1}, so it is left alone. Choose another folder.")]
    ForeignFile(PathBuf, &'static str),
    #[error(transparent)]
    Write(#[from] FileError),
    #[error("The site could not be shown: {0}.")]
    Browser(#[from] std::io::Error),
    #[error("The built-in game cannot be read:\n{0}")]
    BuiltInGame(#[from] Report),
    #[error(transparent)]
    Crash(#[from] Crash),
}

/// The dialog, and the worker that does what it asks for.
pub(crate) struct Sharing {
    pub is_open: bool,
    setup: Setup,
    /// The folder that files are written to, as it is typed.
    folder: String,
    /// The name of those files, without their extensions.
    name: String,
    worker: Worker<Result<String, SharingError>>,
    /// What came of the last thing that was asked for.
    outcome: Option<Result<String, SharingError>>,
}

impl Sharing {
    /// Files go beside the quest's folder at first, and have its name.
    pub(crate) fn new(context: &Context, setup: &Setup, quest_folder: &Path) -> Sharing {
        Sharing {
            is_open: false,
            setup: setup.clone(),
            folder: quest_folder.parent().unwrap_or(quest_folder).to_string_lossy().into_owned(),
            name: file_name(quest_folder),
            worker: setup.new_worker(context),
            outcome: None,
        }
    }

    /// Returns once the work is done.
    pub(crate) fn wait(&mut self) {
        self.worker.wait();
    }

    /// Shows the dialog, if it is open. `is_checked` says whether the editor's quest is of the files as they are.
    pub(crate) fn show(&mut self, ui: &Ui, editor: &EditorState, is_checked: bool) {
        if let Some(answer) = self.worker.poll() {
            self.outcome = Some(answer.unwrap_or_else(|crash| Err(crash.into())));
        }
        if !self.is_open {
            return;
        }
        let dialog = Dialog { heading: "Share your quest", buttons: &[("Close", ())], on_escape: Some(()) };
        if dialog.show(ui, |ui| self.show_body(ui, editor, is_checked)).is_some() {
            self.is_open = false;
            self.outcome = None;
        }
    }

    fn show_body(&mut self, ui: &mut Ui, editor: &EditorState, is_checked: bool) {
        let has_errors = editor.problems.iter().any(|problem| problem.is_error());
        if has_errors {
            ui.colored_label(theme::DANGER, "The quest has errors. Mend them, and then it can be shared.");
        } else if let Some(warning) = editor.findings.warning() {
            ui.colored_label(theme::GOLD, format!("▲ {warning} You can share it all the same."));
        }
        let quest = editor.quest.as_ref().filter(|_| is_checked && !has_errors && !self.worker.is_busy());
        ui.label("Files are written in this folder:");
        ui.add(TextEdit::singleline(&mut self.folder).desired_width(f32::INFINITY))
            .accessible_name("Folder to share to");
        ui.add_space(6.0);
        for (way, label, help) in [
            (Way::Zip, "Make a zip for itch.io", "A site that anyone can play in a browser. It suits any web host."),
            (Way::Browser, "Open the site in a browser", "To see it as players will. Only this computer can open it."),
            (Way::Desktop, "Make a program", "A folder with your game as a program, for computers like this one."),
            (Way::Pack, "Make a pack", "One small file, for someone who has Wickmoor."),
        ] {
            if !self.can_offer(way) {
                continue;
            }
            let button = Button::new(label).min_size(vec2(ui.available_width(), 30.0));
            if ui.add_enabled(quest.is_some(), button).clicked()
                && let Some(quest) = quest
            {
                self.start(way, quest.clone());
            }
            widgets::note(ui, help);
        }
        ui.add_space(6.0);
        match &self.outcome {
            _ if self.worker.is_busy() => ui.label("Working…"),
            Some(Ok(news)) => ui.colored_label(theme::LIVE, news),
            Some(Err(error)) => ui.colored_label(theme::DANGER, error.to_string()),
            None => return,
        };
    }

    fn can_offer(&self, way: Way) -> bool {
        match way {
            Way::Browser => self.setup.site_viewer.is_some(),
            Way::Desktop => self.setup.own_program.is_some(),
            Way::Zip | Way::Pack => true,
        }
    }

    fn start(&mut self, way: Way, quest: Arc<Quest>) {
        let setup = self.setup.clone();
        let stem = Path::new(&self.folder).join(&self.name);
        let program_folder = Path::new(&self.folder).join(format!("{}-desktop", self.name));
        self.worker.start(jobs::once(move || match way {
            Way::Zip => write_zip(&setup, &quest, &stem.with_added_extension("zip")),
            Way::Browser => open_in_browser(&setup, &quest),
            Way::Desktop => write_program(&setup, &quest, &program_folder),
            Way::Pack => write_pack(&setup, &quest, &stem.with_added_extension("wick")),
        }));
    }
}

/// Whose saves the quest uses, once it is shared.
fn identity_of(setup: &Setup, quest: &Quest) -> Result<Identity, SharingError> {
    let built_in = Identity::of_built_in(&Quest::new(Source::clone(&setup.game))?.tables().saves);
    Ok(Identity::of_other(&quest.tables().saves, &built_in))
}

fn make_site(setup: &Setup, quest: &Quest) -> Result<Site, SharingError> {
    let player = WebPlayer::find(&*setup.files, &setup.web_player_folders)?;
    Ok(Site::new(quest, identity_of(setup, quest)?.as_str(), player))
}

fn write_program(setup: &Setup, quest: &Quest, folder: &Path) -> Result<String, SharingError> {
    let Some(own_program) = &setup.own_program else { return Ok(String::new()) };
    let identity = identity_of(setup, quest)?;
    let player = DesktopPlayer::open(&*setup.files, own_program).map_err(SharingError::Program)?;
    let game = DesktopGame::new(quest, identity.as_str(), player).map_err(SharingError::Program)?;
    game.write_to(&*setup.files, folder).map_err(SharingError::Program)?;
    Ok(format!("Wrote {}. Give players the whole folder; they run {}.", folder.display(), game.program))
}

fn write_zip(setup: &Setup, quest: &Quest, path: &Path) -> Result<String, SharingError> {
    check_is_replaceable(setup, path, "zipped site", Site::is_zipped_site)?;
    let zip = make_site(setup, quest)?.to_zip()?;
    setup.files.write(path, &zip)?;
    Ok(format!(
        "Wrote {}. On itch.io, make a project of the kind HTML, upload this, tick “This file will be played in the \
         browser”, and set the viewport to 1280 by 720.",
        path.display()
    ))
}

fn write_pack(setup: &Setup, quest: &Quest, path: &Path) -> Result<String, SharingError> {
    check_is_replaceable(setup, path, "pack", Source::is_pack)?;
    setup.files.write(path, &quest.source().only_what_is_used().to_pack())?;
    Ok(format!("Wrote {}. It is played with `wickmoor play`.", path.display()))
}

fn open_in_browser(setup: &Setup, quest: &Quest) -> Result<String, SharingError> {
    let Some(viewer) = &setup.site_viewer else { return Ok(String::new()) };
    let address = viewer.show(make_site(setup, quest)?)?;
    Ok(format!("The site is at {address} for as long as the editor is open."))
}

/// Only an earlier file of the same kind is written over.
fn check_is_replaceable(
    setup: &Setup,
    path: &Path,
    kind: &'static str,
    is_of_kind: fn(&[u8]) -> bool,
) -> Result<(), SharingError> {
    if !setup.files.exists(path) || read_whole(&*setup.files, path).is_ok_and(|bytes| is_of_kind(&bytes)) {
        return Ok(());
    }
    Err(SharingError::ForeignFile(path.to_owned(), kind))
}
