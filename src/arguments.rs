//! The command line.

use crate::argument_values::{Setting, parse_cell, parse_seconds, parse_setting, parse_skill};
use crate::templates::TemplateName;
use clap::{ArgGroup, Args, Parser, Subcommand};
use glam::IVec2;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use wickmoor_playtest::Skill;
use wickmoor_translation::Language;

const VERSION: &str = concat!(
    env!("CARGO_PKG_VERSION"),
    "\nA top-down action adventure, and the kit it was made with. Try `wickmoor --help`.\nLicence: ",
    env!("CARGO_PKG_LICENSE")
);

/// The end of a command's help. Each line is what follows `wickmoor`.
fn examples(lines: &[&str]) -> String {
    let mut text = String::from(if lines.len() > 1 { "Examples:" } else { "Example:" });
    for line in lines {
        text += format!("\n  wickmoor {line}").trim_end();
    }
    text
}

/// A top-down action adventure, and the kit it was made with. With no command, plays the game.
///
/// `wickmoor FILE.wick` plays a pack.
/// QUEST is a quest folder or a .wick pack; without one, the built-in game is used.
/// WICKMOOR_HOME overrides the folder for saves and settings.
#[derive(Parser)]
#[command(version, long_version = VERSION, after_help = examples(&["", "new my-quest", "edit my-quest", "export my-quest --web site"]))]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print one JSON value, and nothing else, on standard output
    #[arg(long, global = true)]
    pub json: bool,
}

/// The words of the command line. A pack that is dropped on the program comes alone, and so gets `play` before it.
pub(crate) fn command_line() -> Vec<OsString> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let first = words.iter().skip(1).position(|word| word != "--json").map(|index| index + 1);
    let is_pack =
        |word: &OsString| Path::new(word).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("wick"));
    if let Some(index) = first.filter(|&index| is_pack(&words[index])) {
        words.insert(index, "play".into());
    }
    words
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play a quest, or a lone grid of numbers as a floor
    #[command(after_help = examples(&["play my-quest", "play --scene boss --record fight.replay"]))]
    Play(Play),
    /// Open the editor on a quest or a lone map; with neither, choose or make one there
    #[command(after_help = examples(&["edit my-quest", "edit level.txt"]))]
    Edit {
        /// A quest folder, a pack, a text file of tile numbers, a Tiled map or world, or an LDtk project
        #[arg(value_name = "QUEST or FILE")]
        quest: Option<PathBuf>,
    },
    /// Make a small, playable, commented quest
    #[command(after_help = examples(&["new my-quest", "new my-dungeon --template adventure"]))]
    New {
        /// A new or an empty folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// What the quest begins as
        #[arg(long, value_enum, default_value_t)]
        template: TemplateName,
    },
    /// Write out the library that `use "parts"` brings in, to read or to change
    #[command(after_help = examples(&["parts my-quest/parts"]))]
    Parts {
        /// A new or an empty folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Report a quest's errors and warnings; `prove` tells whether it can be won
    #[command(after_help = examples(&["check my-quest"]))]
    Check {
        /// A quest folder or pack
        quest: Option<PathBuf>,
    },
    /// Write a quest as one binary file
    #[command(after_help = examples(&["pack my-quest -o my-quest.wick"]))]
    Pack {
        /// A quest folder or pack
        quest: PathBuf,
        /// The pack to write
        #[arg(short, long, value_name = "FILE.wick")]
        output: PathBuf,
    },
    /// Write a quest as a static site, or as a program of its own
    #[command(after_help = examples(&["export my-quest --web site", "export my-quest --desktop my-game"]))]
    Export(Export),
    /// Write or update a quest's translation, as the gettext file text/CODE.po
    #[command(after_help = examples(&["translate my-quest --language de"]))]
    Translate {
        /// A quest folder
        quest: PathBuf,
        /// The language, such as de or pt_BR
        #[arg(long, value_name = "CODE")]
        language: Language,
    },
    /// Draw one frame as the player sees it, at 1280x720
    #[command(after_help = examples(&["shot --scene boss --tick 120 -o boss.png"]))]
    Shot(Shot),
    /// Run a recording again, and fail if it diverges
    #[command(after_help = examples(&["replay fight.replay --watch"]))]
    Replay(Replay),
    /// Time the rules on a quest's first scene, with no input, on one thread
    #[command(after_help = examples(&["bench my-quest --ticks 600"]))]
    Bench {
        /// A quest's folder or pack
        quest: PathBuf,
        /// Ticks to run before the timing begins
        #[arg(long, value_name = "N", default_value_t = 180)]
        warmup: u32,
        /// Ticks to time
        #[arg(long, value_name = "N", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..))]
        ticks: u32,
        /// Seeds the rules' random numbers
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
    /// Have a bot play a scene or the whole quest, and report how it went
    #[command(after_help = examples(&["playtest my-quest --runs 5", "playtest --scene boss --runs 3 --skill novice --html report.html"]))]
    Playtest(Playtest),
    /// Find out whether a quest can be won, and whether a player can get stuck
    #[command(after_help = examples(&["prove my-quest", "prove my-quest --seconds 120 --record proof"]))]
    Prove(Prove),
    /// Run the quest's own tests, and fail unless all pass
    #[command(after_help = examples(&["test my-quest", "test my-quest --record failures"]))]
    Test(Test),
    /// Write one of a quest's sounds or tunes as a WAV file
    #[command(after_help = examples(&["sound village --music -o village.wav"]))]
    Sound {
        /// Its name in the quest
        name: String,
        /// A quest folder or pack
        #[arg(long)]
        quest: Option<PathBuf>,
        /// Take the tune of this name, even if a sound has it too
        #[arg(long)]
        music: bool,
        /// The file to write
        #[arg(short, long, value_name = "FILE.wav")]
        output: PathBuf,
    },
    /// Work with maps
    #[command(subcommand)]
    #[command(after_help = examples(&["map show level.txt"]))]
    Map(MapCommand),
    /// Work with statecharts
    #[command(subcommand)]
    #[command(after_help = examples(&["chart run door.scxml open +250ms close"]))]
    Chart(ChartCommand),
    /// Run a language server for a text editor, on standard input and output
    #[command(after_help = examples(&["lsp"]))]
    Lsp {
        /// Changes nothing. Some editors add it to every server's command
        #[arg(long)]
        stdio: bool,
    },
    /// Print a script that completes this command in a shell
    #[command(after_help = examples(&["completions bash"]))]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Default)]
pub(crate) struct Play {
    /// A quest folder, a pack, a text file of tile numbers, a Tiled map or world, or an LDtk project
    #[arg(value_name = "QUEST or FILE")]
    pub quest: Option<PathBuf>,
    /// Go straight into this scene, touching no save
    #[arg(long)]
    pub scene: Option<String>,
    /// Seed the random generator [default: from the clock]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Write a recording here when play ends
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play in this language [default: the one chosen in Options, or else the system's]
    #[arg(long, value_name = "CODE")]
    pub language: Option<Language>,
}

#[derive(Args)]
#[command(group = ArgGroup::new("kind").required(true))]
pub(crate) struct Export {
    /// A quest folder or pack
    pub quest: Option<PathBuf>,
    /// Write a site that plays it in a browser into this folder
    #[arg(long, value_name = "DIR", group = "kind")]
    pub web: Option<PathBuf>,
    /// Write a program that is the game into this folder
    #[arg(long, value_name = "DIR", group = "kind")]
    pub desktop: Option<PathBuf>,
    /// With --web, the web player's folder. With --desktop, the Wickmoor of the system that the game is for
    /// [default: what came with this program]
    #[arg(long, value_name = "PATH")]
    pub player: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Shot {
    /// A quest folder, a pack, a text file of tile numbers, a Tiled map or world, or an LDtk project
    pub quest: Option<PathBuf>,
    /// The scene, begun past any introduction [default: where the quest or the map that is named begins]
    #[arg(long, required_unless_present_any = ["replay", "quest"])]
    pub scene: Option<String>,
    /// Seed the rules and the view
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Play this recording instead, from its own start and seed
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Draw after this many ticks, 60 to a second [default: 0, or the recording's end]
    #[arg(long)]
    pub tick: Option<u32>,
    /// Show it in this language [default: as the quest is written]
    #[arg(long, value_name = "CODE")]
    pub language: Option<Language>,
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png")]
    pub output: PathBuf,
}

#[derive(Args)]
pub(crate) struct Replay {
    /// A recording made with `play --record`
    pub file: PathBuf,
    /// Use this quest's rules instead of those in the recording
    #[arg(long)]
    pub quest: Option<PathBuf>,
    /// Save, reload and compare the world every tick
    #[arg(long)]
    pub heavy: bool,
    /// Then show it in a window, with pause, speed and a timeline
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
pub(crate) struct Playtest {
    /// A quest folder or pack
    pub quest: Option<PathBuf>,
    /// Play only this scene [default: the whole quest from a new game, retrying what is lost]
    #[arg(long)]
    pub scene: Option<String>,
    /// Runs for each skill
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub runs: u32,
    /// The first run's seed; each run after it takes the next
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// idle, masher, novice or expert, or several with commas [default: expert, or with --html all four]
    #[arg(long, value_delimiter = ',', value_parser = parse_skill)]
    pub skill: Vec<Skill>,
    /// Also play with each of these values for one of the quest's numbers
    #[arg(long, value_name = "NAME=A,B,C", value_parser = parse_setting)]
    pub set: Option<Setting>,
    /// Begin with these items, which are worn if there is room
    #[arg(long, value_delimiter = ',', value_name = "ITEM,ITEM")]
    pub give: Vec<String>,
    /// Write a recording of each run into this folder
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// Write a report with charts
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Prove {
    /// A quest folder or pack
    pub quest: Option<PathBuf>,
    /// Prove only this scene, as it is when started alone [default: the whole quest from a new game]
    #[arg(long)]
    pub scene: Option<String>,
    /// Stop after this long, and say what was not decided
    #[arg(long, value_name = "N", default_value = "60", value_parser = parse_seconds, allow_negative_numbers = true)]
    pub seconds: Duration,
    /// Write win.replay, and stuck.replay if there is a dead end, into this folder
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Test {
    /// A quest folder or pack
    pub quest: Option<PathBuf>,
    /// The longest that the prover may spend on any one line of a test
    #[arg(long, value_name = "N", default_value = "60", value_parser = parse_seconds, allow_negative_numbers = true)]
    pub seconds: Duration,
    /// Write each play that makes a test fail into this folder
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
}

#[derive(Subcommand)]
pub(crate) enum MapCommand {
    /// Describe a grid of numbers, a Tiled map or an LDtk level
    #[command(after_help = examples(&["map show level.txt"]))]
    Show {
        /// The map
        file: PathBuf,
        /// The level of an LDtk project, or the map of a Tiled world [default: the first]
        #[arg(long, value_name = "NAME")]
        level: Option<String>,
    },
    /// Write a map as .txt, .csv or .tmx
    #[command(after_help = examples(&["map convert level.txt level.tmx"]))]
    Convert {
        /// The map
        #[arg(value_name = "IN")]
        input: PathBuf,
        /// The file to write; its ending says the format
        #[arg(value_name = "OUT")]
        output: PathBuf,
        /// The level of an LDtk project, or the map of a Tiled world [default: the first]
        #[arg(long, value_name = "NAME")]
        level: Option<String>,
        /// The layer that a .txt or .csv holds [default: the lowest]
        #[arg(long, value_name = "NAME")]
        layer: Option<String>,
        /// Replace OUT if it exists
        #[arg(long)]
        force: bool,
    },
    /// Draw the visible tile layers, unlit, at the tileset's own scale
    #[command(after_help = examples(&["map render level.txt -o level.png"]))]
    Render {
        /// The map
        file: PathBuf,
        /// The level of an LDtk project, or the map of a Tiled world [default: the first]
        #[arg(long, value_name = "NAME")]
        level: Option<String>,
        /// The picture to write
        #[arg(short, long, value_name = "FILE.png")]
        output: PathBuf,
    },
    /// Find the shortest walk, going by tile numbers alone: 8 directions, no cutting corners
    #[command(after_help = examples(&["map path level.txt --from 1,1 --to 3,2"]))]
    Path {
        /// The map
        file: PathBuf,
        /// The level of an LDtk project, or the map of a Tiled world [default: the first]
        #[arg(long, value_name = "NAME")]
        level: Option<String>,
        /// Column and row, from 0
        #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
        from: IVec2,
        /// Column and row, from 0
        #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
        to: IVec2,
        /// The tile numbers that cannot be walked on
        #[arg(long, value_name = "N,N", value_delimiter = ',', default_value = "0", allow_hyphen_values = true)]
        solid: Vec<i32>,
    },
}

#[derive(Subcommand)]
pub(crate) enum ChartCommand {
    /// Run a W3C SCXML chart on the game's own interpreter
    #[command(after_help = examples(&["chart run door.scxml open +250ms close"]))]
    Run {
        /// The chart
        #[arg(value_name = "FILE.scxml")]
        file: PathBuf,
        /// An event's name, or a time to let pass such as +250ms
        #[arg(value_name = "STEP")]
        steps: Vec<String>,
        /// Take all the steps this many times over, and say how fast that went
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
        repeat: Option<u64>,
    },
}
