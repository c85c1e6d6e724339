//! The world as a player could know it, for a bot to think with.

use crate::eval::Evaluator;
use crate::random::Random;
use crate::report::mood::Eye;
use crate::stage::{Actor, ActorId, Walls};
use crate::world::World;
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::{AbilityId, Rect, Rooms, Tables};

/// A figure shows this many tiles before its feet are on the screen.
const FIGURE_OVERHANG_TILES: f32 = 0.4;
/// A figure that is fainter than this cannot be made out.
const MIN_VISIBLE_OPACITY: f32 = 0.05;
/// The share of a sight radius within which things can be made out. The rest is too dim.
const CLEAR_SIGHT_SHARE: f32 = 0.9;

/// What a player has learned so far.
pub trait Experience {
    /// Whether this tile has been seen.
    fn knows_tile(&self, cell: IVec2) -> bool;

    /// Whether the player could foresee what this actor does.
    fn understands(&self, actor: &Actor) -> bool;
}

/// The part of the scene that the player can see.
pub struct Sight<'a> {
    walls: &'a Walls,
    screen: Rect,
    /// In fog, the only places where anything can be seen.
    clearings: Option<Vec<Clearing>>,
}

/// A circle that is cleared of fog.
struct Clearing {
    centre: Vec2,
    radius: f32,
}

impl Sight<'_> {
    /// Whether a position is on the screen, or so nearly that a figure there would show.
    pub fn on_screen(&self, position: Vec2) -> bool {
        self.screen.contains(position)
    }

    /// Whether a position is on the screen, and not hidden by fog.
    pub fn shows(&self, position: Vec2) -> bool {
        if !self.on_screen(position) {
            return false;
        }
        let Some(clearings) = &self.clearings else { return true };
        clearings.iter().any(|&Clearing { centre, radius }| {
            centre.distance_squared(position) < radius * radius && self.walls.sees(centre, position)
        })
    }
}

/// An ability on the hotbar that the hero has learned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownAbility {
    /// Its slot, from 0.
    pub slot: u8,
    /// The ability.
    pub ability: AbilityId,
    /// Whether the hero could begin to cast it now.
    pub is_ready: bool,
}

impl World {
    /// What the player can see just now.
    pub fn sight(&self, tables: &Tables) -> Sight<'_> {
        let mut screen = self.stage.screen(tables);
        if let Some(room) = self.stage.shown_area(1.0) {
            // A doorway shows that there is ground beyond it, even in a room that fills the screen.
            screen = screen.intersection(room).grown(Rooms::BORDER_TILES);
        }
        let screen = Rect { min: screen.min - FIGURE_OVERHANG_TILES, max: screen.max + FIGURE_OVERHANG_TILES };
        let clearings =
            self.mood(tables).eyes.map(|eyes| eyes.iter().filter_map(|eye| self.clearing_of(eye)).collect());
        Sight { walls: &self.stage.walls, screen, clearings }
    }

    fn clearing_of(&self, eye: &Eye) -> Option<Clearing> {
        Some(Clearing { centre: self.stage.actor(eye.actor)?.position(), radius: eye.radius * CLEAR_SIGHT_SHARE })
    }

    /// Whether an actor would answer `use` now, if the hero were beside it.
    pub fn can_be_used(&self, tables: &Tables, actor: ActorId) -> bool {
        let index = self.stage.actors.index_of(actor);
        index.is_some_and(|index| Evaluator::for_observer(self, tables).would_answer_use(index))
    }

    /// The abilities on the hotbar that the hero has learned, whether or not the hotbar is drawn.
    pub fn known_abilities(&self, tables: &Tables) -> Vec<KnownAbility> {
        let mut evaluator = Evaluator::for_observer(self, tables);
        let mut known = Vec::new();
        for (slot, deed) in evaluator.hotbar().filled_slots() {
            if let Some(ability) = deed.ability()
                && evaluator.knows(deed)
            {
                known.push(KnownAbility { slot, ability, is_ready: evaluator.can_do(deed) });
            }
        }
        known
    }

    /// A copy of the world that holds only what the player could know.
    ///
    /// It has a new random generator, none of the actors, shots and warnings that are hidden, and open ground wherever
    /// a tile is not known. In real time, enemies, shots and warnings are misplaced by up to `blur_tiles`. The scene's
    /// own chart stands still in it, as do the charts of actors that are not understood.
    pub fn imagine(&self, tables: &Tables, seed: u64, blur_tiles: f32, experience: &impl Experience) -> World {
        let sight = self.sight(tables);
        let mut copy = self.clone();
        copy.random = Random::new(seed);
        let known_actors = self.known_actors(tables, &sight);
        copy.stage.actors.retain(|actor| known_actors.binary_search(&actor.id).is_ok());
        freeze_unknown_minds(&mut copy, experience);

        let hero = self.hero();
        let stage = &mut copy.stage;
        stage.waiting_conversations.clear();
        stage.wayfinding.next_survey_frame = 0;
        // An ellipse is drawn on the ground, even while its shot is out of sight.
        stage.shots.retain(|shot| sight.shows(shot.position) || shot.ellipse().is_some());
        stage
            .zones
            .retain(|zone| sight.on_screen(zone.position.move_towards(hero.position(), zone.radius + zone.sweep)));
        stage.walls.open_unknown_cells(|cell| experience.knows_tile(cell));
        if !tables[stage.scene].turns {
            blur(&mut copy, blur_tiles);
        }
        copy
    }

    /// Takes some actors out of an imagined world, so that it is quicker to think with. The hero and the director stay.
    pub fn overlook(&mut self, is_overlooked: impl Fn(&Actor) -> bool) {
        let indispensable = [self.stage.director().id, self.player.actor];
        self.stage.actors.retain(|actor| indispensable.contains(&actor.id) || !is_overlooked(actor));
    }

    /// The ids, in order, of the director, the hero, the actors that can be made out, and whoever the HUD offers to
    /// talk to.
    fn known_actors(&self, tables: &Tables, sight: &Sight) -> Vec<ActorId> {
        let mut known = vec![self.stage.director().id, self.player.actor];
        for figure in self.figures(tables) {
            if figure.opacity >= MIN_VISIBLE_OPACITY && sight.shows(figure.actor.position()) {
                known.push(figure.actor.id);
            }
        }
        if let Some(listener) = Evaluator::for_observer(self, tables).nearest_listener() {
            known.push(self.stage.actors[listener.actor].id);
        }
        known.sort_unstable();
        known
    }
}

/// Stops the charts of the actors that are not understood. Only those that are keep their casts, scripts and mail.
fn freeze_unknown_minds(world: &mut World, experience: &impl Experience) {
    let director = world.stage.director().id;
    let mut understood = Vec::new();
    for actor in world.stage.actors.iter_mut() {
        if actor.id == world.player.actor || (actor.id != director && experience.understands(actor)) {
            understood.push(actor.id);
        } else {
            actor.timers.clear();
            world.scratch.frozen_actors.push(actor.id);
        }
    }
    let is_understood = |id: ActorId| understood.binary_search(&id).is_ok();
    world.stage.scripts.runs.retain(|key, _| is_understood(key.actor));
    world.stage.scripts.walks.retain(|_, walk| is_understood(walk.sent_by.actor));
    world.stage.casts.retain(|cast| is_understood(cast.caster.id));
    world.stage.mail.cancel(|letter| letter.sender.is_some_and(|sender| !is_understood(sender.actor)));
}

/// Misplaces the hero's enemies, the zones and the shots.
fn blur(world: &mut World, max_tiles: f32) {
    let hero_side = world.hero().side;
    for index in world.other_actors() {
        let actor = &world.stage.actors[index];
        let position = actor.position() + random_offset(&mut world.random, max_tiles);
        if actor.is_enemy_of(hero_side) && !world.stage.walls.is_solid_at(position) {
            world.stage.actors.move_to(index, position);
        }
    }
    for zone in &mut world.stage.zones {
        zone.position += random_offset(&mut world.random, max_tiles);
    }
    for shot in &mut world.stage.shots {
        shot.shift(random_offset(&mut world.random, max_tiles));
    }
}

/// An offset that is equally likely to be anywhere within a circle.
fn random_offset(random: &mut Random, radius: f32) -> Vec2 {
    random.direction() * radius * random.unit().sqrt()
}
