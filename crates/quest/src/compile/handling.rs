//! `snap`, `pushable` and `liftable`, and what they imply for a kind of actor.

use super::compiler::Compiler;
use crate::diagnostic::Code;
use crate::line::Line;
use crate::tables::{AbilityId, ActorKind, Body, Guarded, Lasting, Liftable, Pushable, Scene, Solid, Tables};
use crate::words::{lasting, scene, stat};
use glam::IVec2;
use std::collections::BTreeSet;
use wickmoor_chart::StateId;

impl Compiler<'_> {
    pub(super) fn liftable(&mut self, line: lasting::Liftable) -> Lasting {
        Lasting::Liftable(Liftable { strikes_with: self.optional_id(line.throws()), distance: line.distance() })
    }

    /// Refuses a scene that would have the hero push or lift the scene itself, or its own body.
    pub(super) fn check_handling(&mut self, scene: &Scene, line: &Line) {
        if let Some(word) = handling_word(&self.tables[scene.director]) {
            let message = format!("a scene cannot be `{word}`; put that line in an actor, or inside a `place`");
            self.faults.error(line.span, Code::MISPLACED_WORD, message);
        }
        if let Some(hero) = line.find::<scene::Hero>()
            && !self.faults.has_errors()
            && let Some(word) = self.tables.kinds.get(scene.hero.index()).and_then(handling_word)
        {
            let message = format!("the hero cannot be `{word}`; move that line to the actor that it should handle");
            self.faults.error(hero.span, Code::MISPLACED_WORD, message);
        }
    }
}

/// The word by which a kind can be pushed or lifted, if it has one.
fn handling_word(kind: &ActorKind) -> Option<&'static str> {
    kind.all_lasting().find_map(|word| match word {
        Lasting::Pushable(_) => Some("pushable"),
        Lasting::Liftable(_) => Some("liftable"),
        _ => None,
    })
}

pub(super) fn pushable(line: lasting::Pushable) -> Lasting {
    Lasting::Pushable(Pushable { can_be_pulled: line.pull(), speed: line.speed() })
}

/// Whether an actor has a `snap` line that is on.
pub(super) fn has_snap(actor: &Line) -> bool {
    actor.find::<stat::Snap>().is_some_and(stat::Snap::snaps)
}

/// Fits a kind to the cells, if its lines ask for that. What can be pushed is solid, and nothing else moves it.
pub(super) fn fit_to_cells(kind: &mut ActorKind, actor: &Line) {
    let is_pushable = kind.all_lasting().any(|word| matches!(word, Lasting::Pushable(_)));
    kind.is_pushable = is_pushable;
    if is_pushable {
        kind.body = Body::Fixed;
    }
    if is_pushable && !kind.can_block {
        let blocks = Lasting::Blocks { size: IVec2::ONE, solid: Solid::Wall };
        kind.states[StateId::ROOT.index()].lasting.push(Guarded { only_if: None, value: blocks });
        kind.can_block = true;
    }
    let size = size_in_cells(kind);
    if is_pushable || has_snap(actor) {
        kind.snap_size = Some(size);
    }
    for line in kind.states.iter_mut().flat_map(|state| &mut state.lasting) {
        if let Lasting::Look(look) = &mut line.value {
            look.tiled_over = look.tiled_over.and(Some(size));
        }
    }
}

/// The size of a kind's first `blocks`, or else one cell.
fn size_in_cells(kind: &ActorKind) -> IVec2 {
    for word in kind.initial_lasting().map(|line| &line.value).chain(kind.all_lasting()) {
        if let Lasting::Blocks { size, .. } = word {
            return size.max(IVec2::ONE);
        }
    }
    IVec2::ONE
}

/// The abilities that some `liftable` line throws.
pub(super) fn thrown_abilities(tables: &Tables) -> BTreeSet<AbilityId> {
    let mut thrown = BTreeSet::new();
    for word in tables.kinds.iter().flat_map(ActorKind::all_lasting) {
        if let Lasting::Liftable(liftable) = word {
            thrown.extend(liftable.strikes_with);
        }
    }
    thrown
}
