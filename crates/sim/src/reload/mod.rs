//! Carrying a world over to an edited quest.
//!
//! An edit may renumber anything, so `id_map` finds each thing again by its name, and what has lost its name is
//! dropped. `leftovers` then mends what is on the stage, `actor` mends each actor, and `placements` adds and removes
//! the actors that the edit has placed or taken away.

mod actor;
mod id_map;
mod leftovers;
mod placements;
mod scripts;
mod texts;

use crate::eval;
use crate::eval::Scope;
use crate::save::progress::Progress;
use crate::stage::{Actor, ActorIndex, Actors, OpenPanel, PanelContent, Runaways, Stage};
use crate::start::Start;
use crate::systems::{charts, items, rooms};
use crate::world::World;
use id_map::IdMap;
use wickmoor_chart::StateId;
use wickmoor_quest::Quest;
use wickmoor_quest::tables::{Global, Layout, Scene, Tables};

/// An actor that is still there after the edit.
struct Survivor<'a> {
    index: ActorIndex,
    before: &'a Actor,
    /// The states that the edit has put it in.
    entered_states: Vec<StateId>,
}

impl World {
    /// This world, which was made from the `old` quest, as a world of the `new` one.
    ///
    /// If its scene is gone, has been stopped, or is laid out in another way, the scene begins again.
    pub fn reloaded(&self, old: &Quest, new: &Quest) -> World {
        let old_scene = &old.tables()[self.stage.scene];
        let tables = new.tables();
        let Some(scene) = tables.scene_named(&old_scene.name) else { return self.restarted(new, None) };
        let is_stopped = matches!(self.panel, Some(OpenPanel { content: PanelContent::Stopped { .. }, .. }));
        if is_stopped || !is_laid_out_alike(old_scene, &tables[scene], self.stage.floor) {
            return self.restarted(new, Some(&old_scene.name));
        }
        let mut ids = IdMap::new(old.tables(), tables, old_scene, &tables[scene]);
        let mut world = self.clone();
        world.stage.scene = scene;
        // The edit may have mended whatever ran away.
        world.stage.runaways = Runaways::default();
        world.progress.follow_renames(tables);
        items::settle(&mut world.progress, tables);
        world.globals = tables.globals.iter().map(|global| self.carried_global(old, global, &world.progress)).collect();
        // These speak of the old quest's sounds and states.
        world.scratch.pending_events.clear();
        let survivors = self.carry_actors(&mut world.stage, &mut ids);
        leftovers::carry_stage(&mut world, &ids);

        world.between_ticks(tables, |context| {
            self.start_new_variables(old, context.world, tables);
            for survivor in &survivors {
                actor::carry_actor(context, survivor.index, survivor.before, &ids);
            }
            for survivor in &survivors {
                if survivor.before.is_alive() && !survivor.entered_states.is_empty() {
                    charts::enter_states(context, survivor.index, &survivor.entered_states);
                }
            }
            placements::apply_edits(context, self, old.tables());
            rooms::carry_over(context.world, tables, &old_scene.rooms);
        });
        world
    }

    /// A new world with this one's progress, in a scene that the quest is known to have, or else at the saved place.
    fn restarted(&self, quest: &Quest, scene: Option<&str>) -> World {
        let start = Start {
            scene: scene.map(str::to_owned),
            skip_intro: true,
            is_replay: self.is_replaying_trial,
            ..Start::game(self.progress.clone(), self.tick)
        };
        let mut world = World::begin(quest, &start, self.story).expect("the scene is the quest's own");
        world.tick = self.tick;
        world.scratch.is_tracing = self.scratch.is_tracing;
        world
    }

    /// The value for one of the new quest's globals: as saved, or else as it was in this world, or else its first.
    fn carried_global(&self, old: &Quest, global: &Global, progress: &Progress) -> f64 {
        if global.saved
            && let Some(&value) = progress.flags.get(&global.name)
        {
            return value;
        }
        self.variable(old, &global.name).unwrap_or(global.start)
    }

    /// Fills a stage with those of this world's actors whose kinds are still there, each in its new chart.
    fn carry_actors(&self, stage: &mut Stage, ids: &mut IdMap) -> Vec<Survivor<'_>> {
        stage.actors = Actors::default();
        let mut survivors = Vec::new();
        for before in &self.stage.actors {
            let kind =
                if before.id == self.player.actor { Some(ids.new[stage.scene].hero) } else { ids.kind_of(before) };
            let Some(kind) = kind else { continue };
            let carried = before.machine.carry_over(&ids.old[before.kind].chart, &ids.new[kind].chart);
            let mut actor = before.clone().with_kind(kind, ids.new);
            actor.machine = carried.machine;
            ids.note_actor(before, &actor);
            survivors.push(Survivor { index: stage.actors.push(actor), before, entered_states: carried.entered });
        }
        survivors
    }

    /// Gives their first values to the scene's variables that this world did not have.
    fn start_new_variables(&self, old: &Quest, world: &mut World, tables: &Tables) {
        let scope = Scope::of_director(&world.stage);
        for variable in &tables[world.stage.scene].vars {
            if self.variable(old, &tables[variable.global].name).is_none() {
                world.globals[variable.global.index()] = eval::exact(world, tables, &variable.start, &scope);
            }
        }
    }
}

/// Whether play on a floor of the old scene can go on in the new one.
fn is_laid_out_alike(old: &Scene, new: &Scene, floor: usize) -> bool {
    let has_same_layout = match (&old.layout, &new.layout) {
        (Layout::Layers(_), Layout::Layers(_)) => true,
        (Layout::Floors(_), Layout::Floors(floors)) => floor < floors.len(),
        (old_layout, new_layout) => old_layout == new_layout,
    };
    old.turns == new.turns && has_same_layout
}
