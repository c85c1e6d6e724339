//! Finds out whether a quest can be won, and whether a player can get stuck.
//!
//! It knows no kind of lock or puzzle. It tries moves in the real rules, and takes two worlds for one situation when they
//! differ only in what cannot matter. Each verdict that rests on a play is then played with real inputs.
//!
//! | Module | Job |
//! |---|---|
//! | `request`, `verdict`, `fighter` | What is asked, what is answered, and who fights |
//! | `model` | What depends on what in a quest |
//! | `survey`, `situation` | What matters in one world, and where its hero can go |
//! | `moves`, `driver`, `expansion` | Listing moves, playing one, and trying them all |
//! | `search` | Every state that play can come to |
//! | `inquiry`, `proving`, `answering`, `sweep` | Drawing conclusions |
//! | `witness`, `guide` | Following a way with real inputs, and showing it to a bot |
//! | `story`, `wants`, `notes`, `doubts` | Saying what was found, and what was assumed |

mod answering;
mod context;
mod digest;
mod doubts;
mod driver;
mod expansion;
mod fighter;
mod guide;
mod inquiry;
mod model;
mod moves;
mod notes;
mod proving;
mod request;
mod search;
mod situation;
mod story;
mod survey;
mod sweep;
mod verdict;
mod wants;
mod witness;

pub use fighter::{Feat, Fighter, Fighters};
pub use guide::{Advice, Guide, GuideMaker};
pub use request::{Milestone, Monitor, Phase, Question, Request};
pub use verdict::{Proof, Reply, Step, Unreached, UnreachedKind, Witness};

use context::Deadline;
use inquiry::Brief;
use model::Aim;
use web_time::Instant;
use wickmoor_quest::Quest;
use wickmoor_sim::{Start, StartError, World};

/// Finds out whether a quest can be won, whether a player can get stuck, and what nobody can reach.
pub fn prove(quest: &Quest, request: Request) -> Result<Proof, StartError> {
    let mut brief = brief(quest, Aim::Ending, request);
    if request.scene.is_some() {
        brief.aim = Aim::Scene(World::new(quest, &brief.start)?.stage().scene);
    }
    proving::prove(&brief)
}

/// Answers one question about a quest.
pub fn answer(quest: &Quest, question: Question, request: Request) -> Result<Reply, StartError> {
    answering::answer(&brief(quest, Aim::Answer(question), request))
}

fn brief<'a>(quest: &'a Quest, aim: Aim<'a>, request: Request<'a>) -> Brief<'a> {
    Brief {
        quest,
        aim,
        start: request.scene.map_or_else(Start::default, |scene| Start::scene(scene, 0)),
        fighters: request.fighters,
        deadline: Deadline { instant: Instant::now().checked_add(request.time_limit), monitor: request.monitor },
    }
}
