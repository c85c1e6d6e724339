//! Lasting words: those that hold for as long as their actor, scene or state does.

use super::{
    AbilityId, Colour, DialogueId, Expr, MarkerId, MusicId, Patrol, Place, SightCone, Solid, SpriteId, TextId, Wording,
};
use super::{ItemId, Liftable, Pushable};
use glam::{IVec2, Vec2};

/// Something that holds while a state is active. Each variant is a word of the vocabulary's `lasting` group.
#[derive(Clone, Debug, PartialEq)]
pub enum Lasting {
    /// What the actor looks like.
    Look(Look),
    /// The name of a pose of the actor's sprite.
    Pose(String),
    /// How the actor moves.
    Move(Move),
    /// The abilities that the player casts.
    Hotbar {
        /// The abilities, in the order of their keys.
        abilities: Vec<AbilityId>,
        /// Whether the hotbar is drawn.
        shown: bool,
    },
    /// The ability that the dodge button casts.
    Dodge {
        /// The ability.
        ability: AbilityId,
        /// Whether it is drawn beside the hotbar.
        shown: bool,
    },
    /// The dialogue that talking to the actor opens.
    Talk {
        /// The dialogue.
        dialogue: DialogueId,
        /// How far beyond the actor's radius the hero may stand.
        reach: f32,
    },
    /// Solid tiles above the actor's feet.
    Blocks {
        /// How many tiles each way.
        size: IVec2,
        /// What they stop.
        solid: Solid,
    },
    /// The hero can push the actor.
    Pushable(Pushable),
    /// The hero can lift the actor.
    Liftable(Liftable),
    /// Protection from harm.
    Immune {
        /// Whether it stops damage.
        damage: bool,
        /// Whether it stops knockback, stun and slow.
        control: bool,
        /// The angle that it covers, in radians, about where the actor faces.
        arc: f32,
    },
    /// The cone within which the actor sees.
    Sight(SightCone),
    /// A clearing in the fog round the actor.
    Reveal {
        /// Its radius.
        radius: f32,
    },
    /// A mark for the actor on the map.
    Pin {
        /// Its picture.
        icon: SpriteId,
        /// Whether it is shown where the hero has not been.
        is_known: bool,
    },
    /// Fog, which hides whatever no actor reveals.
    Fog {
        /// Whether places once seen stay dimly drawn.
        remembers: bool,
    },
    /// The light that falls on everything.
    Ambient {
        /// Its colour when `by` is 0.
        from: Colour,
        /// Its colour when `by` is 1.
        to: Colour,
        /// How far it is from one to the other.
        by: Expr,
    },
    /// Specks in the air.
    Motes(Motes),
    /// Pictures in the air.
    Haze {
        /// The pictures, and how they move.
        haze: Haze,
        /// Their opacity, from 0 to 1.
        opacity: Expr,
    },
    /// A ripple at the edge of the screen.
    Omen {
        /// Its colour.
        colour: Colour,
        /// Its strength, from 0 to 1.
        by: Expr,
    },
    /// A moment to watch, with no HUD and no steering.
    Cinema {
        /// How much closer it is seen.
        zoom: f32,
    },
    /// The tune that plays.
    Music(MusicId),
    /// A place that is kept in view as well as the hero.
    Camera {
        /// The place.
        place: Place,
        /// Where the camera looks: 0 is at the hero, and 1 at the place.
        pull: f32,
    },
    /// What the player is told to do next.
    Objective {
        /// The line.
        text: Wording,
        /// Where its arrow points.
        at: Option<Place>,
        /// Whether it is the second, paler objective.
        optional: bool,
    },
    /// What the game-over screen says.
    Defeat(Wording),
    /// Something on the HUD.
    Widget(Widget),
}

/// Something that a quest puts on the HUD.
#[derive(Clone, Debug, PartialEq)]
pub enum Widget {
    /// A line of the scoreboard.
    Counter(Counter),
    /// A gauge.
    Bar(Bar),
    /// A row of icons.
    Icons(Icons),
    /// An item's icon and count.
    Tally(ItemId),
}

/// A line of the scoreboard.
#[derive(Clone, Debug, PartialEq)]
pub struct Counter {
    /// What is counted.
    pub label: TextId,
    /// The figure.
    pub text: Wording,
}

/// A gauge on the HUD.
#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    /// What it measures.
    pub label: TextId,
    /// How full it is.
    pub amount: Expr,
    /// The amount that fills it.
    pub of: Expr,
    /// Its colour.
    pub colour: Colour,
    /// Whether it goes across the top, and not in the corner.
    pub wide: bool,
    /// Whether it also shows its amount in numbers.
    pub figures: bool,
    /// How many equal parts it is marked off in.
    pub parts: u32,
    /// The picture that it is drawn as, when it is full.
    pub full: Option<SpriteId>,
    /// The picture of what is not filled.
    pub empty: Option<SpriteId>,
}

/// A row of icons on the HUD, some of them filled.
#[derive(Clone, Debug, PartialEq)]
pub struct Icons {
    /// How many are filled.
    pub amount: Expr,
    /// How many there are.
    pub of: Expr,
    /// The picture of a filled one.
    pub full: SpriteId,
    /// The picture of an unfilled one, in place of a faint filled one.
    pub empty: Option<SpriteId>,
    /// How many parts an icon fills in.
    pub parts: u32,
}

/// What an actor looks like.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// The picture.
    pub sprite: SpriteId,
    /// Its size, as a factor.
    pub scale: f32,
    /// How far above the actor's feet it is drawn.
    pub lift: f32,
    /// Its opacity, from 0 to 1.
    pub opacity: Expr,
    /// What it is drawn under and over.
    pub layer: Layer,
    /// Whether it faces the way that the actor goes.
    pub turns: bool,
    /// The columns and rows of cells that it is repeated over, if it is `tiled`.
    pub tiled_over: Option<IVec2>,
}

impl Look {
    /// A picture that stands as it is drawn, as a prop's does.
    pub fn still(sprite: SpriteId) -> Look {
        Look {
            sprite,
            scale: 1.0,
            lift: 0.0,
            opacity: Expr::Number(1.0),
            layer: Layer::Standing,
            turns: false,
            tiled_over: None,
        }
    }
}

/// The height at which an actor is drawn, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// Under other things.
    Ground,
    /// Among other things.
    Standing,
    /// Over other things.
    Sky,
}

/// Specks that drift through the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motes {
    /// Their colour.
    pub colour: Colour,
    /// How many are on the screen.
    pub count: u32,
    /// Their speed upwards, in tiles a second.
    pub rise: f32,
}

/// Pictures that drift through the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haze {
    /// The picture.
    pub sprite: SpriteId,
    /// How many are on and about the screen.
    pub count: u32,
    /// Their velocity, in tiles a second.
    pub drift: Vec2,
    /// Their size, as a factor.
    pub scale: f32,
}

/// The way that an actor moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// The manner.
    pub gait: Gait,
    /// The place that it has in mind, in place of the gait's usual one.
    pub to: Option<Place>,
    /// Its speed in tiles a second, in place of the actor's stat.
    pub speed: Option<Expr>,
    /// The distance at which it stops, or within which it wanders.
    pub keep: f32,
    /// The time that it takes to gain or lose speed.
    pub glide_seconds: f32,
    /// 1 on each axis that it may move along, and 0 on any other.
    pub axes: Vec2,
    /// Whether its paths may go diagonally.
    pub diagonals: bool,
    /// The area that it stays in.
    pub within: Option<MarkerId>,
    /// The round that it walks, if it patrols.
    pub patrol: Patrol,
}

/// A manner of moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// It obeys the player.
    Steer,
    /// It sticks to the pointer.
    Pointer,
    /// It walks to a place, and is then done.
    Go,
    /// It keeps after a place.
    Chase,
    /// It keeps after a place, and catches up when left behind.
    Follow,
    /// It runs from a place.
    Flee,
    /// It strolls near a place.
    Wander,
    /// It goes straight.
    Drift,
    /// It walks a route again and again.
    Patrol,
    /// It stays where it is.
    Still,
}

impl Gait {
    /// Whether it walks to a point that is chosen as it sets out.
    pub fn keeps_its_goal(self) -> bool {
        matches!(self, Gait::Go | Gait::Patrol)
    }
}
