//! The program as a maker's game, which `export --desktop` has attached to it. It then does nothing but play that.

use crate::answer::Answer;
use crate::commands::{language_wishes, seed_from_the_clock};
use crate::error::{CommandError, InFile};
use crate::output::{self, OutputKind};
use clap::Parser;
use serde_json::json;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wickmoor_game::{Identity, Launch};
use wickmoor_quest::{Quest, Source};
use wickmoor_share::Attachment;
use wickmoor_translation::Language;

/// A game that was made with Wickmoor.
#[derive(Parser)]
struct Arguments {
    /// Play in this language [default: the one chosen in Options, or else the system's]
    #[arg(long, value_name = "CODE")]
    language: Option<Language>,
    /// Write a recording here when play ends, to send to the game's maker
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

/// The game that is attached to this program.
pub(crate) struct ExportedGame {
    program: PathBuf,
    attachment: io::Result<Attachment>,
}

impl ExportedGame {
    /// The game that is attached to this program, if one is.
    pub(crate) fn find() -> Option<ExportedGame> {
        let program = std::env::current_exe().ok()?;
        let attachment = match Attachment::of_program(&program) {
            // A system may let a program be run and not read. Wickmoor itself still works there.
            Err(error) if matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::NotFound) => {
                return None;
            }
            other => other.transpose()?,
        };
        Some(ExportedGame { program, attachment })
    }

    /// Plays it, and returns when its window is closed.
    pub(crate) fn play(self) -> Result<Answer, CommandError> {
        let played = play(&self.program, self.attachment);
        if cfg!(windows)
            && let Err(error) = &played
        {
            show_without_a_console(error);
        }
        played
    }
}

fn play(program: &Path, attachment: io::Result<Attachment>) -> Result<Answer, CommandError> {
    let arguments = Arguments::parse();
    let attachment = attachment.in_file(program)?;
    let quest = Arc::new(Quest::new(Source::from_pack(&attachment.pack).in_file(program)?)?);
    if let Some(file) = &arguments.record {
        output::check(file, OutputKind::Recording, None)?;
    }
    let identity = Identity::parse(&attachment.identity).ok_or(io::Error::from(io::ErrorKind::InvalidData));
    let launch = Launch {
        identity: identity.in_file(program)?,
        home: wickmoor_game::default_home(),
        languages: language_wishes(&quest, arguments.language)?,
        quest,
        seed: seed_from_the_clock(),
        scene: None,
        record: arguments.record,
    };
    wickmoor_desktop::play_alone(launch)?;
    Ok(Answer::new(String::new(), json!({})))
}

/// On Windows a game has no console to print to, so this opens the reason in Notepad.
fn show_without_a_console(error: &CommandError) {
    let note = std::env::temp_dir().join("The game could not go on.txt");
    // If this fails too, there is no other way to tell.
    let _ = std::fs::write(&note, error.to_string())
        .and_then(|()| std::process::Command::new("notepad").arg(note).status());
}
