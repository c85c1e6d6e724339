//! The look and the sound of the scene as a whole.

use crate::eval::{Evaluator, Scope, first_lasting};
use crate::stage::{ActorId, ActorIndex};
use crate::world::World;
use wickmoor_quest::tables::{Colour, Haze, Lasting, Motes, MusicId, Tables};

const MAX_HAZES: usize = 8;

/// The light, the air, the music and the fog of the scene.
pub struct Mood {
    /// The light that falls on everything.
    pub ambient: Colour,
    /// The specks that drift through the air.
    pub motes: Option<Motes>,
    /// The pictures that drift through the air.
    pub hazes: Vec<HazeLayer>,
    /// The tune that plays.
    pub music: Option<MusicId>,
    /// The actors that clear the fog. It is `None` if there is no fog.
    pub eyes: Option<Vec<Eye>>,
}

/// A `haze` line that holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HazeLayer {
    /// What drifts, and how.
    pub haze: Haze,
    /// Its opacity, from 0 to 1.
    pub opacity: f32,
}

/// An actor that clears the fog around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// The actor.
    pub actor: ActorId,
    /// How far it sees, in tiles.
    pub radius: f32,
}

impl World {
    /// The scene's mood. Any living actor may set a part of it, and the latest to arrive wins.
    pub fn mood(&self, tables: &Tables) -> Mood {
        let evaluator = &mut Evaluator::for_observer(self, tables);
        Mood {
            ambient: latest(evaluator, ambient_of).unwrap_or(Colour::ONE),
            eyes: evaluator.has_fog().then(|| eyes(evaluator)),
            hazes: hazes(evaluator),
            motes: latest(
                evaluator,
                |evaluator, index| first_lasting!(evaluator, index, Lasting::Motes(motes) => *motes),
            ),
            music: latest(
                evaluator,
                |evaluator, index| first_lasting!(evaluator, index, Lasting::Music(music) => *music),
            ),
        }
    }

    /// How much closer the scene is seen, if it is in a `cinema` and so only to be watched.
    pub fn cinema_zoom(&self, tables: &Tables) -> Option<f32> {
        Evaluator::for_observer(self, tables).cinema_zoom()
    }
}

/// What `find` gives for the latest actor for which it gives anything. No sleeper counts, and of the dead
/// only the hero.
fn latest<T>(evaluator: &mut Evaluator, find: impl Fn(&mut Evaluator, ActorIndex) -> Option<T>) -> Option<T> {
    let world = evaluator.world;
    for index in world.stage.actors.indices().rev() {
        let actor = &world.stage.actors[index];
        if (actor.is_alive() || world.is_hero(index))
            && !actor.is_asleep()
            && let Some(found) = find(evaluator, index)
        {
            return Some(found);
        }
    }
    None
}

fn ambient_of(evaluator: &mut Evaluator, index: ActorIndex) -> Option<Colour> {
    let (from, to, blend) = first_lasting!(evaluator, index, Lasting::Ambient { from, to, by } => (from, to, by))?;
    let share = evaluator.number(blend, &Scope::of_actor(&evaluator.world.stage, index));
    Some(from.lerp(*to, share.clamp(0.0, 1.0)))
}

fn eyes(evaluator: &mut Evaluator) -> Vec<Eye> {
    let mut eyes = Vec::new();
    for (index, actor) in evaluator.world.stage.actors.indexed() {
        if let Some(radius) = evaluator.reveal_radius(index) {
            eyes.push(Eye { actor: actor.id, radius });
        }
    }
    eyes
}

fn hazes<'a>(evaluator: &mut Evaluator<'_, 'a>) -> Vec<HazeLayer> {
    let stage = &evaluator.world.stage;
    let pick = |word: &'a Lasting, _| match word {
        Lasting::Haze { haze, opacity } => Some((*haze, opacity)),
        _ => None,
    };
    let mut layers = Vec::new();
    for index in stage.actors.indices().filter(|&index| !stage.actors[index].is_asleep()) {
        let mut finder = Evaluator::for_observer(evaluator.world, evaluator.tables);
        for (haze, opacity) in finder.lasting(index, pick).take(MAX_HAZES - layers.len()) {
            let opacity = evaluator.number(opacity, &Scope::of_actor(stage, index)).clamp(0.0, 1.0);
            layers.push(HazeLayer { haze, opacity });
        }
    }
    layers
}
