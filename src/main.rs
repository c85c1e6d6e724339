//! The `wickmoor` command.
//!
//! `arguments` says what can be asked. Each command, in `commands`, gives an `Answer` or a `CommandError`, and `main`
//! prints that in words or as JSON.

mod answer;
mod argument_values;
mod arguments;
mod commands;
mod error;
mod output;
mod quests;
mod templates;

use answer::Answer;
use arguments::{Arguments, Command};
use clap::Parser;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;
use wickmoor_game::crash;

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => exit_with_usage(&error),
    };
    crash::note_panics();
    let command = arguments.command.unwrap_or_else(|| Command::Play(arguments::Play::default()));
    match catch_unwind(AssertUnwindSafe(|| commands::run(command))) {
        Ok(Ok(answer)) => answer.print(arguments.json),
        Ok(Err(error)) => Answer::from(error).print(arguments.json),
        Err(panic) => {
            let news = crash::report(&wickmoor_game::default_home(), &*panic, || None);
            Answer::failure(news).print(arguments.json);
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
