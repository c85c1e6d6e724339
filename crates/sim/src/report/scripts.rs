//! The scripts that are running, for a tool.

use crate::stage::ActorId;
use crate::world::World;
use wickmoor_quest::tables::DialogueId;

/// How far one running script has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptPlace {
    /// The actor that runs it.
    pub actor: ActorId,
    /// The script.
    pub script: DialogueId,
    /// The position of the beat that it takes next.
    pub beat: usize,
}

impl World {
    /// Each script that is running, in the order of their actors.
    pub fn scripts(&self) -> impl Iterator<Item = ScriptPlace> {
        let runs = self.stage.scripts.runs.iter();
        runs.map(|(key, run)| ScriptPlace { actor: key.actor, script: key.script, beat: run.beat })
    }
}
