//! The `wickmoor` command: arguments and wiring only.

mod arguments;
mod bench;
mod charts;
mod editing;
mod export;
mod maps;
mod output;
mod playing;
mod playtest;
mod quests;

use arguments::{Arguments, ChartCommand, Command, MapCommand};
use clap::{CommandFactory, Parser};
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::ExitCode;
use wickmoor_game::crash;
use wickmoor_tilemap::{STRAY_BYTE, decode_text, stray_byte};

/// What a command has to say: in words, and as JSON.
struct Answer {
    text: String,
    json: serde_json::Value,
    /// For standard error; the command has failed if there is any.
    complaint: Option<String>,
}

impl Answer {
    fn new(text: String, json: serde_json::Value) -> Answer {
        Answer { text, json, complaint: None }
    }

    fn failed(why: String) -> Answer {
        let json = serde_json::json!({ "errors": [{ "message": why.trim_end() }] });
        Answer { text: String::new(), json, complaint: Some(why) }
    }

    fn wrote(path: &Path, bytes: &[u8]) -> Result<Answer, String> {
        wickmoor_game::write_atomically(path, bytes)?;
        let json = serde_json::json!({ "file": path.to_string_lossy(), "bytes": bytes.len() });
        Ok(Answer::new(format!("Wrote {}", path.display()), json))
    }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    wickmoor_quest::read_whole(path).map_err(|e| format!("{}: cannot read this: {e}", path.display()))
}

/// Reads a text file, with a warning if it is not all text.
fn read_text(path: &Path) -> Result<String, String> {
    let bytes = read(path)?;
    if let Some(stray) = stray_byte(&bytes) {
        eprintln!("{}:{}: warning: {STRAY_BYTE}", path.display(), stray.line);
    }
    Ok(decode_text(&bytes))
}

fn completions(shell: clap_complete::Shell) -> Answer {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "wickmoor", &mut script);
    let script = String::from_utf8_lossy(&script);
    Answer::new(script.to_string(), serde_json::json!({ "script": script }))
}

fn run(command: Command) -> Result<Answer, String> {
    match command {
        Command::Play(play) => playing::play(play),
        Command::Edit { quest } => editing::edit(quest.as_deref()),
        Command::New { folder } => editing::new(&folder),
        Command::Check { quest } => Ok(quests::check(quest.as_deref())),
        Command::Pack { quest, output } => quests::pack(&quest, &output),
        Command::Export { quest, web, player } => export::web(quest.as_deref(), &web, player),
        Command::Completions { shell } => Ok(completions(shell)),
        Command::Shot(shot) => playing::shot(shot),
        Command::Replay { file, quest, heavy, watch } => playing::replay(&file, quest.as_deref(), heavy, watch),
        Command::Playtest(wanted) => playtest::playtest(wanted),
        Command::Sound { name, quest, music, output } => quests::sound(quest.as_deref(), &name, music, &output),
        Command::Map(MapCommand::Show { file }) => maps::show(&file),
        Command::Map(MapCommand::Convert { input, output, layer, force }) => {
            maps::convert(&input, &output, layer.as_deref(), force)
        }
        Command::Map(MapCommand::Render { file, output }) => maps::render(&file, &output),
        Command::Map(MapCommand::Path { file, from, to, solid }) => maps::path(&file, from, to, &solid),
        Command::Chart(ChartCommand::Run { file, steps, repeat }) => charts::run(&file, &steps, repeat),
        Command::Bench { quest, warmup, ticks, seed } => bench::bench(&quest, warmup, ticks, seed),
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    crash::note_panics();
    let command = arguments.command.unwrap_or_else(|| Command::Play(Default::default()));
    let answer = match catch_unwind(AssertUnwindSafe(|| run(command))) {
        Ok(answer) => answer,
        Err(panic) => {
            eprintln!("{}", crash::report(&wickmoor_game::default_home(), &*panic, || None));
            return crash::STATUS.into();
        }
    };
    let answer = answer.unwrap_or_else(Answer::failed);
    let said = if arguments.json { answer.json.to_string() } else { answer.text };
    // A closed pipe is the reader's choice, and no fault of ours.
    let _ = said.lines().try_for_each(|line| writeln!(std::io::stdout(), "{line}"));
    let Some(complaint) = answer.complaint else { return ExitCode::SUCCESS };
    let _ = writeln!(std::io::stderr(), "{}", complaint.trim_end());
    ExitCode::FAILURE
}
