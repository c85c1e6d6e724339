//! Compiled expressions: numbers, places, and whom an action is done to. A truth is the number 1 or 0.

use super::{AbilityId, Binary, GlobalId, ItemId, KindId, MarkerId, SceneId, Stat, TextOperand, ThingId, Unary};
use wickmoor_chart::StateId;

/// An expression whose value is a number.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// A constant.
    Number(f64),
    /// A flag, or a scene's variable.
    Global(GlobalId),
    /// One of the actor's own variables, by its position among them.
    Local(usize),
    /// The variable of this name of the actor at a place.
    VariableOf(Place, Box<str>),
    /// A `text` variable, which fills a gap in a wording. As a number it is 0.
    Text(GlobalId),
    /// Whether two texts are the same, in any letter case.
    SameText(Box<[TextOperand; 2]>),
    /// A stat of the actor at a place.
    Stat(Place, Stat),
    /// The present health of the actor at a place.
    Health(Place),
    /// The present light of the actor at a place.
    Light(Place),
    /// The seconds, or turns, since the scene began.
    Time,
    /// Which delivery of a pattern this is, from 1.
    Shot,
    /// Which floor this is, from 1.
    Floor,
    /// An operator with one operand.
    Unary {
        /// The operator.
        operator: Unary,
        /// Its operand.
        operand: Box<Expr>,
    },
    /// An operator with two operands.
    Binary {
        /// The operator.
        operator: Binary,
        /// Its first operand.
        left: Box<Expr>,
        /// Its second operand.
        right: Box<Expr>,
    },
    /// One of two numbers.
    If {
        /// The condition that chooses.
        condition: Box<Expr>,
        /// The number if it holds.
        then: Box<Expr>,
        /// The number if it does not.
        otherwise: Box<Expr>,
    },
    /// One coordinate of a place.
    Coordinate(Place, Axis),
    /// The distance in a straight line to the first place from the second.
    Distance(Place, Place),
    /// The number of steps in the shortest walk to a place.
    Steps(Place),
    /// Whether no wall is between the actor and a place.
    Sees(Place),
    /// The number of the topmost tile at a place.
    Tile(Place),
    /// Whether a place is in a marker's area.
    Inside(MarkerId, Place),
    /// Whether the actor at a place is of a kind, or extends it.
    Is(Place, KindId),
    /// Whether the blow that is being answered was of an ability, or of one that extends it.
    By(AbilityId),
    /// The number of living actors of a kind.
    Count(KindId),
    /// Whether the hero carries something of a kind.
    Carrying(KindId),
    /// The number of living actors of a kind in the actor's own room.
    InRoom(KindId),
    /// Whether the actor is in a state.
    In(StateId),
    /// The best medal won in a scene's trial, from 0 for none to 3 for gold.
    Medal(SceneId),
    /// The best score on record in a scene's trial, or 0.
    Best(SceneId),
    /// The seconds for which the whole game has been played.
    Played,
    /// Whether the assist that asks for extra checkpoints is on.
    ExtraCheckpoints,
    /// How many of an item the player has.
    Owned(ItemId),
    /// How many more of an item the player could take.
    RoomFor(ItemId),
    /// Whether the player is wearing an item.
    Wears(ItemId),
}

impl Default for Expr {
    fn default() -> Self {
        Expr::Number(0.0)
    }
}

impl Expr {
    pub(crate) fn unary(operator: Unary, operand: Expr) -> Expr {
        Expr::Unary { operator, operand: Box::new(operand) }
    }

    pub(crate) fn binary(operator: Binary, left: Expr, right: Expr) -> Expr {
        Expr::Binary { operator, left: Box::new(left), right: Box::new(right) }
    }
}

/// One of the two directions of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::min_ident_chars, reason = "these are the axes' names")]
pub enum Axis {
    /// To the right.
    X,
    /// Downwards.
    Y,
}

/// An expression whose value is a point, and perhaps the actor that stands there.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Place {
    /// The actor itself.
    #[default]
    Me,
    /// The player's actor.
    Hero,
    /// The scene's director.
    Scene,
    /// The nearest living enemy within range.
    Target,
    /// Whoever summoned or spawned the actor.
    Owner,
    /// The sender of the event, or the one who was hit.
    Other,
    /// Where the ability is aimed.
    Aim,
    /// Where a shot struck or ended, or else the actor.
    Here,
    /// Where the actor began.
    Home,
    /// The middle of a marker.
    Marker(MarkerId),
    /// The nearest actor of a kind.
    Nearest(KindId),
    /// The placed thing that has a name.
    Thing(ThingId),
    /// A pair of coordinates.
    Point(Box<Point>),
    /// A point beside another place.
    Offset(Box<Offset>),
    /// A point before an actor, the way that it faces.
    Ahead(Box<Ahead>),
    /// A point in a random direction from another place.
    Near(Box<Near>),
    /// A random point in a marker's area.
    Anywhere {
        /// The marker.
        area: MarkerId,
        /// The least distance from the hero.
        clearance: Box<Expr>,
    },
}

impl Place {
    /// Whether it goes by the way that the actor itself faces.
    pub(crate) fn is_ahead_of_self(&self) -> bool {
        matches!(self, Place::Ahead(ahead) if ahead.of == Place::Me)
    }
}

/// The operands of [`Place::Point`].
#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    /// The distance from the left.
    pub x: Expr,
    /// The distance from the top.
    pub y: Expr,
}

/// The operands of [`Place::Offset`].
#[derive(Clone, Debug, PartialEq)]
pub struct Offset {
    /// The place that it is measured from.
    pub from: Place,
    /// The distance to the right.
    pub x: Expr,
    /// The distance downwards.
    pub y: Expr,
}

/// The operands of [`Place::Ahead`].
#[derive(Clone, Debug, PartialEq)]
pub struct Ahead {
    /// The actor.
    pub of: Place,
    /// The distance before it.
    pub distance: Expr,
}

/// The operands of [`Place::Near`].
#[derive(Clone, Debug, PartialEq)]
pub struct Near {
    /// The place that it is measured from.
    pub from: Place,
    /// The distance from there.
    pub distance: Expr,
}

/// The actors that an action is done to.
#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    /// The actor at a place.
    One(Place),
    /// Every actor of a kind.
    Every(KindId),
    /// Every actor.
    All,
}

/// Something that counts only while its condition holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Guarded<T> {
    /// The condition. With none, it always counts.
    pub only_if: Option<Expr>,
    /// The thing itself.
    pub value: T,
}
