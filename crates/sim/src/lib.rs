//! Wickmoor's rules, as one pure function: [`World::step`]. It has no clock, files, threads or window.
//!
//! | Module | Job |
//! |---|---|
//! | `tick` | The order of one tick. Start reading here |
//! | `world`, `player`, `stage` | The state, as plain data |
//! | `eval` | Working out the quest's expressions and lasting words |
//! | `navigation` | Finding the way, with distance fields that seekers share |
//! | `systems` | The rules, as functions that `tick` calls |
//! | `input`, `event`, `message`, `fault` | What goes in, and what comes out |
//! | `report`, `imagine` | The world as a view, a tool or a bot sees it |
//! | `probe` | What a prover may read and arrange, which no player can |
//! | `start`, `reload` | Making a world, and carrying one over to an edited quest |
//! | [`save`], `recording` | The two kinds of file |

mod cells;
mod eval;
mod event;
mod fault;
mod imagine;
mod input;
mod letter_board;
mod limits;
mod message;
mod navigation;
mod player;
mod probe;
mod random;
mod recording;
mod reload;
mod report;
pub mod save;
mod stage;
mod start;
mod systems;
mod tick;
mod time;
mod workspace;
mod world;

pub use cells::{cell_of, middle_of};
pub use event::{Cue, Event, Events, Gift, Harm, Trace, Verdict};
pub use fault::Fault;
pub use imagine::{Experience, KnownAbility, Sight};
pub use input::{Assists, Button, Input};
pub use letter_board::{BoardKey, LetterBoard};
pub use message::{Insert, Message, NOT_A_PROMPT, escape_prompts, format_number};
pub use navigation::Foothold;
pub use player::Player;
pub use probe::{ButtonDeed, Luck, PendingLetter, RunningScript, ScriptWait, TalkPlace};
pub use random::Random;
pub use recording::{Recording, RecordingError, Replay, ReplayError};
pub use report::bag::{Bag, BagEntry, MarkedItem, StatChange};
pub use report::controls::UsableButtons;
pub use report::credits::CreditLines;
pub use report::figure::{Figure, ShieldLook};
pub use report::hud::{HotbarSlot, Hud, Objective, Omen};
pub use report::inspection::{CooldownLeft, Inspection, TimerLeft};
pub use report::journal::JournalEntry;
pub use report::mood::{Eye, HazeLayer, Mood};
pub use report::page::FigureRow;
pub use report::panel::{Panel, PanelKind, Question, TrialResults};
pub use report::scripts::ScriptPlace;
pub use report::seen_map::{MapCell, Pin, SeenMap};
pub use report::sight::Watcher;
pub use report::tumble::TumbleLook;
pub use report::walks::HeroWalks;
pub use report::ways_out::WayOut;
pub use report::widget::{Bar, Counter, IconRow, Tally, Widget};
pub use save::memory::PlacementMemory;
pub use save::progress::{Progress, TaskStatus, TrialRecord};
pub use save::seen::SeenCells;
pub use save::tiles::{SavedTile, SavedTiles};
pub use stage::{
    Actor, ActorId, Actors, Answer, BookPage, BookTarget, Caster, Ellipse, EllipseFlight, Entry, Intent, ItemOption,
    Outcome, PanelChoice, Remnant, Shot, Sightlines, Spot, Stage, TilePlace, Walls, Zone, area_blocked,
};
pub use start::{Start, StartError};
pub use systems::bag::BAG_COLUMNS;
pub use world::{SnapshotError, World};
