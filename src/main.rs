//! The `wickmoor` command.
//!
//! `arguments` says what can be asked. Each command, in `commands`, gives an `Answer` or a `CommandError`, and `main`
//! prints that in words or as JSON. A copy of the program that has been `exported` as a maker's game only plays that.

mod answer;
mod argument_values;
mod arguments;
mod commands;
mod error;
mod exported;
mod output;
mod quests;
mod templates;

use answer::Answer;
use arguments::{Arguments, Command};
use clap::Parser;
use error::CommandError;
use exported::ExportedGame;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use wickmoor_game::crash;

fn main() -> ExitCode {
    if let Some(game) = ExportedGame::find() {
        return answer(|| game.play(), false);
    }
    let arguments = match Arguments::try_parse_from(arguments::command_line()) {
        Ok(arguments) => arguments,
        Err(error) => exit_with_usage(&error),
    };
    let command = arguments.command.unwrap_or_else(|| Command::Play(arguments::Play::default()));
    answer(|| commands::run(command), arguments.json)
}

/// Does some work, and prints what comes of it. A panic leaves a report.
fn answer(work: impl FnOnce() -> Result<Answer, CommandError>, as_json: bool) -> ExitCode {
    crash::note_panics();
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(answer)) => answer.print(as_json),
        Ok(Err(error)) => Answer::from(error).print(as_json),
        Err(panic) => {
            let news = crash::report(&wickmoor_game::default_home(), &*panic, || None);
            Answer::failure(news.to_string()).print(as_json);
            crash::EXIT_STATUS.into()
        }
    }
}

/// Prints the help, the version, or what is wrong with the arguments.
fn exit_with_usage(error: &clap::Error) -> ! {
    let wants_json = std::env::args_os().any(|argument| argument == "--json");
    if wants_json && error.use_stderr() {
        Answer::new(String::new(), answer::errors_as_json(&error.to_string())).print(true);
    }
    error.exit()
}
