//! Abilities: the cast, then its pattern, delivery, motion, effects and hooks.

use super::{AbilityId, Actions, Colour, Expr, KindId, Place, SpriteId, TextId};
use serde::{Deserialize, Serialize};

/// Something that an actor can cast.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ability {
    /// Its name in the quest.
    pub name: String,
    /// This ability and all that it extends.
    pub lineage: Vec<AbilityId>,
    /// Its name on the hotbar.
    pub title: TextId,
    /// Its picture on the hotbar.
    pub icon: Option<SpriteId>,
    /// The condition that unlocks it.
    pub needs: Option<Expr>,
    /// The light that it spends.
    pub cost: Expr,
    /// The time from the start of one cast to the next.
    pub cooldown: Expr,
    /// The pause before it goes off.
    pub windup: Expr,
    /// The pause after it goes off.
    pub recovery: Expr,
    /// The share of its speed that the caster keeps while casting.
    pub pace: f32,
    /// Whether holding its key casts it again.
    pub repeats: bool,
    /// Where it is aimed, in place of the pointer or the caster's target.
    pub aim: Option<Place>,
    /// The rush that the caster makes as it goes off.
    pub dash: Option<Dash>,
    /// How many times it is delivered.
    pub count: Expr,
    /// The time between deliveries.
    pub interval: Expr,
    /// The angle that the deliveries spread over.
    pub fan_radians: f32,
    /// How it reaches those it hits.
    pub delivery: Delivery,
    /// The actions as the cast begins.
    pub on_windup: Actions,
    /// The actions as it goes off.
    pub on_cast: Actions,
    /// The actions for each one hit: the effects, then the `on-hit` hook.
    pub on_hit: Actions,
    /// The actions where an area or a shot ends.
    pub on_expiry: Actions,
}

impl Ability {
    /// Whether it is aimed by the way that its caster faces.
    pub fn aims_ahead(&self) -> bool {
        self.aim.as_ref().is_some_and(Place::is_ahead_of_self)
    }

    /// The actions of all four hooks.
    pub(crate) fn hooks(&self) -> [&Actions; 4] {
        [&self.on_windup, &self.on_cast, &self.on_hit, &self.on_expiry]
    }
}

/// A caster's rush towards the aim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dash {
    /// How far it goes, in tiles.
    pub distance: f32,
    /// How fast it goes, in tiles a second.
    pub speed: f32,
}

/// The way that an ability reaches those it hits.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Delivery {
    /// The caster is the one hit.
    #[default]
    Caster,
    /// Every enemy in a shape is hit.
    Area(Area),
    /// A shot flies.
    Projectile(Projectile),
    /// An actor appears on the caster's side.
    Summon(Summon),
}

/// A delivery that hits every enemy in a shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    /// Its shape.
    pub shape: Shape,
    /// Its radius, or a line's length.
    pub radius: Expr,
    /// Its centre, or a line's start.
    pub at: Place,
    /// Whether it moves with the caster.
    pub follows: bool,
    /// The time for which it still warns after the wind-up.
    pub delay: Expr,
    /// The time for which it goes on hitting newcomers.
    pub lasts: Expr,
    /// The interval at which everyone in it is hit again.
    pub pulse_seconds: Option<f32>,
    /// The number of hits after which it ends.
    pub hits: Option<u32>,
    /// Its colour, in place of its side's.
    pub colour: Option<Colour>,
    /// The picture at its centre.
    pub sprite: Option<SpriteId>,
    /// Whether that picture is turned to the aim, and shown for a moment however short the area's life.
    pub turns_sprite: bool,
    /// Whether it glows as it strikes.
    pub glows: bool,
    /// Whom it does not hit.
    pub spares: Spared,
    /// Which of the actors with no side it hits.
    pub things: ThingsHit,
}

/// Those whom an area does not hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spared {
    /// The caster, and all on its side.
    Side,
    /// Only the caster.
    Caster,
    /// Nobody.
    None,
}

/// Which of the things in it an area hits. A thing is an actor with no side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThingsHit {
    /// Only the one that is straight ahead.
    Faced,
    /// All of them.
    All,
    /// None of them.
    None,
    /// All of them, and nobody who has a side.
    Only,
}

/// The shape of an area.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// A disc.
    Circle,
    /// A slice of a disc, which points at the aim.
    Cone {
        /// The angle between its edges, in radians.
        arc: f32,
    },
    /// A strip, which points at the aim.
    Line {
        /// Its width, in tiles.
        width: f32,
    },
}

/// A delivery that flies until it meets an enemy or a wall.
#[derive(Clone, Debug, PartialEq)]
pub struct Projectile {
    /// Its picture, which points right.
    pub sprite: Option<SpriteId>,
    /// Its speed, in tiles a second.
    pub speed: Expr,
    /// The time for which it flies.
    pub lasts: Expr,
    /// Its radius.
    pub size: f32,
    /// Where it starts.
    pub from: Place,
    /// The time for which it waits, with its path drawn as a warning.
    pub delay_seconds: f32,
    /// How many enemies it passes through.
    pub pierce: u32,
    /// Whether walls stop it.
    pub walls: bool,
    /// Whether it flies on out of sight.
    pub off_screen: bool,
    /// How far above the ground it is drawn.
    pub height: f32,
    /// How fast its picture spins, in turns a second.
    pub spin: f32,
    /// The colour of the sparks that it leaves.
    pub trail: Option<Colour>,
    /// How it flies.
    pub motion: Motion,
}

/// The way that a projectile flies.
#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
    /// It keeps its heading.
    Straight,
    /// It turns towards an enemy.
    Homing {
        /// How fast it can turn, in radians a second.
        turn: f32,
        /// The distance within which it finds an enemy.
        range: f32,
        /// How many times it leaps to another enemy after a hit.
        bounces: u32,
    },
    /// It goes out to the aim and back, on a curve.
    Ellipse {
        /// Half the ellipse's width.
        width: Expr,
    },
    /// It flies back to the caster at half its life.
    Returning,
}

/// A delivery that makes an actor appear on the caster's side.
#[derive(Clone, Debug, PartialEq)]
pub struct Summon {
    /// The kind of actor.
    pub kind: KindId,
    /// Where it appears.
    pub at: Place,
    /// The time until it is removed.
    pub lasts: Option<Expr>,
    /// The number beyond which the oldest goes.
    pub most: Option<u32>,
}
