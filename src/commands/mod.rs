//! The commands, each in a file of its name.

mod bench;
mod chart;
mod check;
mod completions;
mod edit;
mod export;
mod files;
mod lsp;
mod map;
mod map_file;
mod pack;
mod paragraphs;
mod play;
mod playtest;
mod playtest_summary;
mod proof_summary;
mod prove;
mod prover_progress;
mod recording_folder;
mod replay;
mod shot;
mod sound;
mod test;
mod test_summary;
mod translate;

pub(crate) use play::{language_wishes, seed_from_the_clock};

use crate::answer::Answer;
use crate::arguments::{ChartCommand, Command, MapCommand};
use crate::error::CommandError;

/// Carries out a command.
pub(crate) fn run(command: Command) -> Result<Answer, CommandError> {
    match command {
        Command::Play(arguments) => play::play(arguments),
        Command::Edit { quest } => edit::edit(quest.as_deref()),
        Command::New { folder, template } => edit::new(&folder, template),
        Command::Parts { folder } => edit::parts(&folder),
        Command::Check { quest } => Ok(check::check(quest.as_deref())),
        Command::Pack { quest, output } => pack::pack(&quest, &output),
        Command::Export(arguments) => export::export(arguments),
        Command::Translate { quest, language } => translate::translate(&quest, &language),
        Command::Shot(arguments) => shot::shot(arguments),
        Command::Replay(arguments) => replay::replay(&arguments),
        Command::Bench { quest, warmup, ticks, seed } => bench::bench(&quest, warmup, ticks, seed),
        Command::Playtest(arguments) => playtest::playtest(&arguments),
        Command::Prove(arguments) => prove::prove(&arguments),
        Command::Test(arguments) => test::test(&arguments),
        Command::Sound { name, quest, music, output } => sound::sound(quest.as_deref(), &name, music, &output),
        Command::Map(MapCommand::Show { file, level }) => map::show(&file, level.as_deref()),
        Command::Map(MapCommand::Convert { input, output, level, layer, force }) => {
            map::convert(&input, &output, level.as_deref(), layer.as_deref(), force)
        }
        Command::Map(MapCommand::Render { file, level, output }) => map::render(&file, level.as_deref(), &output),
        Command::Map(MapCommand::Path { file, level, from, to, solid }) => {
            map::path(&file, level.as_deref(), from, to, &solid)
        }
        Command::Chart(ChartCommand::Run { file, steps, repeat }) => chart::run(&file, &steps, repeat),
        Command::Lsp { .. } => lsp::lsp(),
        Command::Completions { shell } => Ok(completions::completions(shell)),
    }
}
