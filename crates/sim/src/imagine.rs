//! The world as a player could know it, for a bot to think with.

use crate::World;
use crate::actor::{Actor, ActorId, first_lasting};
use crate::chance::Chance;
use crate::eval::Reader;
use crate::motion::cell_of;
use crate::stage::{DIRECTOR, HERO, Stage};
use glam::{IVec2, Vec2};
use wickmoor_quest::tables::*;
use wickmoor_tilemap::Grid;

/// A figure shows this many tiles before its feet are on the screen.
const OVERHANG: f32 = 0.4;
/// A figure that is fainter than this cannot be made out.
const FAINTEST: f32 = 0.05;

/// What a player has learned so far.
pub trait Experience {
    /// Whether this tile has been seen.
    fn knows_tile(&self, cell: IVec2) -> bool;

    /// Whether the player could foresee what this actor does.
    fn understands(&self, actor: &Actor) -> bool;
}

/// What is on the screen and, in fog, revealed.
pub struct Sight<'a> {
    stage: &'a Stage,
    screen: Rect,
    eyes: Option<Vec<(Vec2, f32)>>,
}

impl Sight<'_> {
    pub fn on_screen(&self, at: Vec2) -> bool {
        self.screen.contains(at)
    }

    pub fn shows(&self, at: Vec2) -> bool {
        let sees =
            |&(eye, radius): &(Vec2, f32)| eye.distance_squared(at) < radius * radius && self.stage.sees(eye, at);
        self.on_screen(at) && self.eyes.as_ref().is_none_or(|eyes| eyes.iter().any(sees))
    }
}

impl World {
    #[doc(hidden)]
    pub fn sight(&self, q: &Tables) -> Sight<'_> {
        let (stage, screen) = (&self.stage, self.stage.screen());
        // The last of a sight radius is too dim to make anything out.
        let eye = |(id, radius)| Some((stage.actor(id)?.at, radius * 0.9));
        let eyes = self.mood(q).eyes.map(|eyes| eyes.into_iter().filter_map(eye).collect());
        Sight { stage, screen: Rect { min: screen.min - OVERHANG, max: screen.max + OVERHANG }, eyes }
    }

    /// The actors that a player can make out, in order: the hero, those with a picture that shows, and whoever the
    /// HUD offers to talk to.
    fn actors_shown(&self, q: &Tables, sight: &Sight) -> Vec<ActorId> {
        let figures = self.figures(q).filter(|figure| figure.opacity >= FAINTEST && sight.shows(figure.actor.at));
        let mut shown: Vec<ActorId> = figures.map(|figure| figure.actor.id).collect();
        shown.push(self.stage.hero().id);
        shown.extend(Reader::new(self, q).listener().map(|(n, _)| self.stage.actors[n].id));
        shown.sort_unstable();
        shown
    }

    /// A copy with a new random generator, without the actors, shots and warnings that are hidden, and with open
    /// ground wherever a tile is not known. Others are misplaced by up to `blur` tiles. The scene's own chart stands
    /// still in it, as do those of actors that are not understood.
    #[doc(hidden)]
    pub fn imagine(&self, q: &Tables, seed: u64, blur: f32, experience: &impl Experience) -> World {
        let (sight, mut copy) = (self.sight(q), self.clone());
        let (hero, stage, chance) = (self.stage.hero(), &mut copy.stage, &mut copy.chance);
        *chance = Chance::new(seed);
        let shown = self.actors_shown(q, &sight);
        let director = self.stage.actors[DIRECTOR].id;
        stage.actors.retain(|actor| actor.id == director || shown.binary_search(&actor.id).is_ok());
        let mut understood = Vec::new();
        for actor in &mut stage.actors {
            if actor.id == hero.id || actor.id != director && experience.understands(actor) {
                understood.push(actor.id);
            } else {
                actor.timers.clear();
                copy.scratch.unreadable.push(actor.id);
            }
        }
        stage.casts.retain(|cast| understood.binary_search(&cast.caster.id).is_ok());
        stage.mail.cancel(|letter| letter.sender().is_some_and(|id| understood.binary_search(&id).is_err()));
        stage.waiting.clear();
        let known = |cell| experience.knows_tile(cell);
        // An ellipse is drawn on the ground, even while its shot is out of sight.
        stage.shots.retain(|shot| sight.shows(shot.at) || shot.ellipse().is_some());
        stage.zones.retain(|zone| sight.on_screen(zone.at.move_towards(hero.at, zone.radius + zone.sweep)));
        stage.walls =
            Grid::from_fn(stage.walls.size(), |cell| stage.walls.get(cell).filter(|_| known(cell)).unwrap_or_default());
        if !q[stage.scene].turns {
            let mut misplace = |at: Vec2| at + chance.direction() * blur * chance.unit().sqrt();
            for n in HERO + 1..stage.actors.len() {
                let at = misplace(stage.actors[n].at);
                if stage.actors[n].is_enemy_of(hero.side) && stage.is_open(cell_of(at)) {
                    stage.actors[n].at = at;
                }
            }
            stage.zones.iter_mut().for_each(|zone| zone.at = misplace(zone.at));
            stage.shots.iter_mut().for_each(|shot| shot.shift(misplace(Vec2::ZERO)));
        }
        copy.gather_crowd(q);
        copy
    }

    /// The hotbar, whether drawn or not: each ability that the hero knows, with its slot and whether it is ready.
    #[doc(hidden)]
    pub fn abilities(&self, q: &Tables) -> Vec<(u8, AbilityId, bool)> {
        let (mut reader, free) = (Reader::new(self, q), self.stage.hero().casting.is_none());
        let abilities = reader.hotbar().map_or(&[][..], |(abilities, _)| abilities);
        let describe =
            |(slot, &id)| reader.has_learned(HERO, id).then(|| (slot, id, free && reader.can_cast(HERO, id)));
        (0..).zip(abilities).filter_map(describe).collect()
    }

    /// How the hero moves just now.
    #[doc(hidden)]
    pub fn gait<'a>(&'a self, q: &'a Tables) -> Option<&'a Move> {
        first_lasting!(Reader::new(self, q), HERO, Lasting::Move(movement) => movement)
    }
}
