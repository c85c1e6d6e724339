//! Looking up lasting words, such as `move` and `hotbar`, and the questions about actors that depend on them.
//!
//! A lasting word is never switched on or off. It is looked up in the actor's active states whenever it is wanted,
//! so nothing can be left on after its state has gone. Its condition draws no random numbers that the world keeps.

use super::evaluator::Evaluator;
use super::scope::Scope;
use crate::stage::{ActorIndex, LastingLine};
use wickmoor_quest::tables::{AbilityId, Expr, Lasting};

/// `first_lasting!(evaluator, index, pattern => result)` gives the result for the first of an actor's lasting words
/// that matches the pattern and whose condition holds, or `None`.
macro_rules! first_lasting {
    ($evaluator:expr, $index:expr, $pattern:pat => $result:expr) => {
        $evaluator.first_lasting($index, |word, _| if let $pattern = word { Some($result) } else { None })
    };
}
pub(crate) use first_lasting;

/// The hero's `dodge`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dodge {
    pub ability: AbilityId,
    pub is_shown: bool,
}

impl<'tables> Evaluator<'_, 'tables> {
    /// What `pick` makes of each of an actor's lasting words that it takes and whose condition holds, with the
    /// innermost state's first.
    #[inline]
    pub(crate) fn lasting<T>(
        &mut self,
        index: ActorIndex,
        pick: impl Fn(&'tables Lasting, LastingLine) -> Option<T>,
    ) -> impl Iterator<Item = T> {
        let stage = &self.world.stage;
        let actor = &stage.actors[index];
        let states = &self.tables[actor.kind].states;
        let words = actor.machine.active().iter().rev().flat_map(move |&state| {
            states[state.index()]
                .lasting
                .iter()
                .enumerate()
                .map(move |(line, word)| (LastingLine { state, line }, word))
        });
        words.filter_map(move |(line, word)| {
            let picked = pick(&word.value, line)?;
            self.holds_for(&word.only_if, index).then_some(picked)
        })
    }

    /// The first that [`Evaluator::lasting`] would give.
    #[inline]
    pub(crate) fn first_lasting<T>(
        &mut self,
        index: ActorIndex,
        pick: impl Fn(&'tables Lasting, LastingLine) -> Option<T>,
    ) -> Option<T> {
        let actor = &self.world.stage.actors[index];
        let states = &self.tables[actor.kind].states;
        for &state in actor.machine.active().iter().rev() {
            for (line, word) in states[state.index()].lasting.iter().enumerate() {
                if let Some(picked) = pick(&word.value, LastingLine { state, line })
                    && self.holds_for(&word.only_if, index)
                {
                    return Some(picked);
                }
            }
        }
        None
    }

    /// Whether there is no condition, or it holds for an actor.
    #[inline]
    fn holds_for(&mut self, condition: &Option<Expr>, index: ActorIndex) -> bool {
        condition.is_none() || self.allows(condition, &Scope::of_actor(&self.world.stage, index))
    }

    /// How much closer the scene is seen, if it or a script is in a `cinema`.
    pub(crate) fn cinema_zoom(&mut self) -> Option<f32> {
        let of_scene = first_lasting!(self, ActorIndex::DIRECTOR, Lasting::Cinema { zoom } => *zoom);
        of_scene.or_else(|| self.world.stage.scripts.has_cinema().then_some(1.0))
    }

    pub(crate) fn has_fog(&mut self) -> bool {
        first_lasting!(self, ActorIndex::DIRECTOR, Lasting::Fog { .. } => ()).is_some()
    }

    /// How far an actor clears fog, if it does.
    pub(crate) fn reveal_radius(&mut self, index: ActorIndex) -> Option<f32> {
        first_lasting!(self, index, Lasting::Reveal { radius } => *radius)
    }

    pub(crate) fn dodge(&mut self) -> Option<Dodge> {
        let hero = self.world.hero_index();
        first_lasting!(self, hero, Lasting::Dodge { ability, shown } => Dodge { ability: *ability, is_shown: *shown })
    }

    /// Whether an ability's `needs` holds for an actor.
    pub(crate) fn has_learned(&mut self, index: ActorIndex, ability: AbilityId) -> bool {
        self.allows(&self.tables[ability].needs, &Scope::of_actor(&self.world.stage, index))
    }

    pub(crate) fn can_afford(&mut self, index: ActorIndex, ability: AbilityId) -> bool {
        let stage = &self.world.stage;
        stage.actors[index].light >= self.number(&self.tables[ability].cost, &Scope::of_actor(stage, index))
    }

    /// Whether nothing but another cast could stop an actor from beginning to cast an ability.
    pub(crate) fn can_cast(&mut self, index: ActorIndex, ability: AbilityId) -> bool {
        let now = self.world.stage.time_ticks;
        let actor = &self.world.stage.actors[index];
        actor.is_alive()
            && !actor.is_asleep()
            && !actor.is_stunned(now)
            && actor.cooldown_of(ability, now).is_none()
            && self.can_afford(index, ability)
            && self.has_learned(index, ability)
    }
}
