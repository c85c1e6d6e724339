//! Abilities: cast, pattern, delivery, motion, effects and hooks. Times are in seconds, angles in radians.

use super::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ability {
    pub name: String,
    pub title: String,
    pub icon: Option<SpriteId>,
    pub needs: Option<Expr>,
    pub cost: Expr,
    pub cooldown: Expr,
    pub windup: Expr,
    pub recovery: Expr,
    pub pace: f32,
    pub repeats: bool,
    pub aim: Option<Place>,
    pub dash: Option<Dash>,
    pub count: Expr,
    pub interval: Expr,
    pub fan: f32,
    pub delivery: Delivery,
    pub on_windup: Actions,
    pub on_cast: Actions,
    /// The effects, then the `on-hit` hook.
    pub on_hit: Actions,
    pub on_expiry: Actions,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dash {
    pub distance: f32,
    pub speed: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Delivery {
    #[default]
    Caster,
    Area(Area),
    Projectile(Projectile),
    Summon(Summon),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    pub shape: Shape,
    pub radius: Expr,
    pub at: Place,
    pub follows: bool,
    pub delay: Expr,
    pub lasts: Expr,
    pub pulse: Option<f32>,
    pub hits: Option<u32>,
    pub colour: Option<Colour>,
    pub sprite: Option<SpriteId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Circle,
    Cone { arc: f32 },
    Line { width: f32 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Projectile {
    pub sprite: Option<SpriteId>,
    pub speed: Expr,
    pub lasts: Expr,
    pub size: f32,
    pub from: Place,
    pub delay: f32,
    pub pierce: u32,
    pub walls: bool,
    pub off_screen: bool,
    pub height: f32,
    pub spin: f32,
    pub trail: Option<Colour>,
    pub motion: Motion,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
    Straight,
    /// Plain homing has no bounces.
    Homing {
        turn: f32,
        range: f32,
        bounces: u32,
    },
    Ellipse {
        width: Expr,
    },
    Returning,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Summon {
    pub kind: KindId,
    pub at: Place,
    pub lasts: Option<Expr>,
    pub most: Option<u32>,
}
