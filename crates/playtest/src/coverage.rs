//! Which states of a quest the bot never saw entered.

use crate::batch::Batch;
use crate::run::EnteredState;
use std::collections::BTreeSet;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::KindId;

/// The index of a chart's root, which an actor enters as it appears.
const ROOT_STATE: usize = 0;

/// The actors whose states ought to have been entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// The actors that appeared in some run.
    ActorsSeen,
    /// Every actor and scene of the quest, templates aside.
    EveryActor,
}

impl Coverage {
    /// The coverage that suits playing one scene or, without one, the whole quest.
    pub fn of_scene(scene: Option<&str>) -> Coverage {
        match scene {
            Some(_) => Coverage::ActorsSeen,
            None => Coverage::EveryActor,
        }
    }
}

/// The states of the quest's own actors that no run entered, each as `actor/state`, in alphabetical order.
pub fn unreached_states(batches: &[Batch], quest: &Quest, coverage: Coverage) -> Vec<String> {
    let runs = batches.iter().flat_map(|batch| &batch.runs);
    let entered: BTreeSet<&EnteredState> = runs.flat_map(|run| &run.entered_states).collect();
    // These go by name, because an actor that is placed with lines of its own is a separate kind with the same name.
    let mut expected = BTreeSet::new();
    let mut reached = BTreeSet::new();
    for (index, kind) in quest.tables().kinds.iter().enumerate() {
        let was_entered = |state_index| entered.contains(&EnteredState { kind: KindId::from(index), state_index });
        // A library's actor has states for uses that this quest may not make of it.
        if quest.tables().libraries.library_of(&kind.name).is_some() {
            continue;
        }
        let is_expected = was_entered(ROOT_STATE) || coverage == Coverage::EveryActor && !kind.is_template;
        for state in kind.chart.states() {
            if state.index() == ROOT_STATE || kind.chart.kind(state).is_history() {
                continue;
            }
            let name = format!("{}/{}", kind.name, kind.chart.name(state));
            if was_entered(state.index()) {
                reached.insert(name);
            } else if is_expected {
                expected.insert(name);
            }
        }
    }
    expected.difference(&reached).cloned().collect()
}
