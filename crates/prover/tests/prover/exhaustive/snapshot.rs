//! What tells one state of a game from another: all that can be seen of it, but for the clocks.

use super::controls::QUIET_TICKS;
use glam::{IVec2, ivec2};
use wickmoor_quest::Quest;
use wickmoor_quest::tables::TICKS_PER_SECOND;
use wickmoor_sim::{Actor, Progress, World, cell_of};

/// The middles of the eight cells around the hero are nearer than this many tiles.
const NEXT_CELL_TILES: f32 = 1.5;

/// A state of a game. Worlds with equal snapshots have the same futures.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Snapshot {
    scene: usize,
    /// The way that the hero faces, where that can matter.
    facing: Option<IVec2>,
    actors: Vec<ActorSnapshot>,
    open_cells: Vec<bool>,
    changed_tiles: Vec<(IVec2, i32)>,
    panel: Option<String>,
    /// The place of the progress among the [`Saves`].
    save: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct ActorSnapshot {
    kind: usize,
    cell: IVec2,
    is_aloft: bool,
    health_bits: u32,
    states: Vec<usize>,
    variable_bits: Vec<u64>,
    timers: Vec<TimerSnapshot>,
}

#[derive(PartialEq, Eq, Hash)]
struct TimerSnapshot {
    transition: usize,
    /// How many times the player must wait before it runs out.
    waits_left: u32,
}

/// Each different progress that has been seen. They are numbered because they can be compared, but not hashed.
#[derive(Default)]
pub(super) struct Saves(Vec<Progress>);

impl Saves {
    fn number(&mut self, progress: &Progress) -> usize {
        let mut timeless = Progress { ticks_played: 0, ..progress.clone() };
        // Every flag here starts at 0, so one that is back there is as one that was never set.
        timeless.flags.retain(|_, value| *value != 0.0);
        if let Some(number) = self.0.iter().rposition(|known| *known == timeless) {
            return number;
        }
        self.0.push(timeless);
        self.0.len() - 1
    }
}

impl Snapshot {
    pub(super) fn of(quest: &Quest, world: &World, saves: &mut Saves) -> Snapshot {
        let stage = world.stage();
        let mut open_cells = Vec::new();
        for y in 0..stage.walls.size().y {
            open_cells.extend((0..stage.walls.size().x).map(|x| stage.walls.is_open(ivec2(x, y))));
        }
        Snapshot {
            scene: stage.scene.index(),
            facing: does_facing_matter(world).then(|| world.hero().facing.round().as_ivec2()),
            actors: stage.actors.iter().map(|actor| ActorSnapshot::of(quest, world, actor)).collect(),
            open_cells,
            changed_tiles: stage.changed_tiles().map(|(place, tile)| (place.cell(), tile)).collect(),
            panel: world.panel(quest.tables()).map(|panel| format!("{:?} {:?}", panel.kind, panel.choices)),
            save: saves.number(world.progress()),
        }
    }
}

/// Whether the hero has something to throw, or a choice of things to talk to. No ability here is aimed.
fn does_facing_matter(world: &World) -> bool {
    let hero = world.hero();
    let is_neighbour =
        |actor: &&Actor| actor.id != hero.id && actor.position().distance(hero.position()) < NEXT_CELL_TILES;
    world.stage().carried().is_some() || world.stage().actors.iter().filter(is_neighbour).count() > 1
}

impl ActorSnapshot {
    fn of(quest: &Quest, world: &World, actor: &Actor) -> ActorSnapshot {
        let inspection = world.inspect(quest.tables(), actor.id).unwrap();
        let mut timers = Vec::new();
        for timer in &inspection.timers {
            let ticks_left = (timer.seconds * TICKS_PER_SECOND as f32).round() as u32;
            let waits_left = ticks_left.div_ceil(QUIET_TICKS);
            timers.push(TimerSnapshot { transition: timer.transition.index(), waits_left });
        }
        ActorSnapshot {
            kind: actor.kind.index(),
            cell: cell_of(actor.position()),
            is_aloft: actor.is_aloft(),
            health_bits: actor.health.to_bits(),
            states: actor.machine.active().iter().map(|state| state.index()).collect(),
            variable_bits: inspection.variables.iter().map(|(_, value)| value.to_bits()).collect(),
            timers,
        }
    }
}
