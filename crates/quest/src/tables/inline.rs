//! Finding the scripts and the branching actions that are written inside a list of actions.

use super::{Action, ActorKind, Beat, DialogueId, Guarded, Tables};

impl ActorKind {
    /// The actions of all its states and transitions, without those inside them.
    pub fn actions(&self) -> impl Iterator<Item = &Guarded<Action>> {
        let of_states = self.states.iter().flat_map(|state| state.enter.iter().chain(&state.exit));
        of_states.chain(self.transitions.iter().flat_map(|transition| &transition.actions))
    }
}

impl Action {
    /// The script or the branching actions that it stands for, if it stands for any.
    pub fn inline_dialogue(&self) -> Option<DialogueId> {
        match self {
            Action::Branching(id) | Action::Script(id) => Some(*id),
            _ => None,
        }
    }
}

impl Tables {
    /// These actions, and all that are inside them at any depth, whatever their conditions.
    pub fn actions_within<'a>(&'a self, actions: impl IntoIterator<Item = &'a Guarded<Action>>) -> Vec<&'a Action> {
        let mut found: Vec<&Action> = actions.into_iter().map(|action| &action.value).collect();
        let mut searched_count = 0;
        while let Some(action) = found.get(searched_count) {
            searched_count += 1;
            let Some(id) = action.inline_dialogue() else { continue };
            for beat in &self[id].beats {
                if let Beat::Do(inner) = beat {
                    found.push(&inner.value);
                }
            }
        }
        found
    }
}
