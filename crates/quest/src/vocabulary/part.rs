//! The parts of a word: the values and fields that may follow it.

use std::fmt;
use wickmoor_syntax::Value;

/// The declaration of one value or field of a word.
#[derive(Debug)]
pub struct Part {
    /// Its name.
    pub name: &'static str,
    /// How it is written.
    pub form: Form,
    /// What it may be.
    pub kind: Kind,
    /// What it means, for makers.
    pub help: &'static str,
    /// Whether it is an error to leave it out.
    pub needed: bool,
    /// Whether every word of the group takes it.
    pub shared: bool,
    /// Whether it is text that players see.
    pub shown: bool,
    /// What it is measured in.
    pub unit: Option<Unit>,
    /// What it is the name of, if it refers to something.
    pub names: Option<NameKind>,
    /// The limits of a number. One beyond them is warned of, and the limit is used.
    pub range: Option<Limits>,
    pub(super) default: Option<Constant>,
}

/// A value in a form that static data can hold.
#[derive(Clone, Copy, Debug)]
pub(super) enum Constant {
    Text(&'static str),
    Number(f64),
    Switch(bool),
}

impl Part {
    /// The value that it has when it is left out.
    pub fn default_value(&self) -> Option<Value> {
        Some(match self.default? {
            Constant::Text(text) => Value::Text(text.to_owned()),
            Constant::Number(number) => Value::Number(number),
            Constant::Switch(is_on) => Value::Switch(is_on),
        })
    }

    /// Whether its text is an expression, or holds some.
    pub fn is_expression(&self) -> bool {
        matches!(self.kind, Kind::Amount | Kind::Condition | Kind::Place | Kind::Who | Kind::Any | Kind::Wording)
    }
}

/// The way that a part is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One value, known by its position.
    Value,
    /// All the remaining values.
    Rest,
    /// `name=value`.
    Field,
}

/// What a part's value may be. It is displayed as `vocabulary.kdl` writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A fixed number.
    Number,
    /// A fixed whole number, from 0 up.
    Whole,
    /// A fixed time.
    Time,
    /// `#true` or `#false`.
    Switch,
    /// A colour in hexadecimal.
    Colour,
    /// A switch or a fixed number.
    Literal,
    /// A name that need not be declared elsewhere, or that is looked up in a way of its own.
    Name,
    /// Any text.
    Text,
    /// The path of a map.
    File,
    /// Text with `{expressions}` in it.
    Wording,
    /// An expression that gives a number.
    Amount,
    /// An expression that gives a truth.
    Condition,
    /// An expression that gives a place.
    Place,
    /// A place that is an actor, an actor's name for all of that kind, or `all`.
    Who,
    /// An expression of any type.
    Any,
    /// One of these names.
    Choice(&'static [&'static str]),
    /// The name of something that the quest declares.
    Reference(NameKind),
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Kind::Number => "number",
            Kind::Whole => "whole",
            Kind::Time => "time",
            Kind::Switch => "switch",
            Kind::Colour => "colour",
            Kind::Literal => "literal",
            Kind::Name => "name",
            Kind::Text => "text",
            Kind::File => "file",
            Kind::Wording => "wording",
            Kind::Amount => "amount",
            Kind::Condition => "condition",
            Kind::Place => "place",
            Kind::Who => "who",
            Kind::Any => "any",
            Kind::Choice(choices) => return f.write_str(&choices.join("|")),
            Kind::Reference(kind) => kind.name(),
        })
    }
}

/// A kind of thing that has a name. Names of different kinds do not clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NameKind {
    /// A kind of actor.
    Actor,
    /// An ability.
    Ability,
    /// An item.
    Item,
    /// A slot that items are worn in.
    Slot,
    /// A scene.
    Scene,
    /// A dialogue.
    Dialogue,
    /// A tileset.
    Tileset,
    /// A picture under `art/`.
    Sprite,
    /// A sound effect.
    Sound,
    /// A tune.
    Music,
    /// A marker of a scene.
    Marker,
    /// A state of an actor or a scene.
    State,
    /// A ground of a tileset.
    Ground,
    /// A named expression.
    Number,
    /// An event.
    Event,
    /// A side.
    Side,
    /// A pose of a sprite.
    Pose,
    /// A flag, or a scene's variable.
    Variable,
    /// An actor's own variable.
    LocalVariable,
    /// A setting of an actor.
    Setting,
    /// Something that is placed in a scene.
    Thing,
}

impl NameKind {
    /// What messages call it.
    pub fn name(self) -> &'static str {
        match self {
            NameKind::Actor => "actor",
            NameKind::Ability => "ability",
            NameKind::Item => "item",
            NameKind::Slot => "slot",
            NameKind::Scene => "scene",
            NameKind::Dialogue => "dialogue",
            NameKind::Tileset => "tileset",
            NameKind::Sprite => "sprite",
            NameKind::Sound => "sound",
            NameKind::Music => "music",
            NameKind::Marker => "marker",
            NameKind::State => "state",
            NameKind::Ground => "ground",
            NameKind::Number => "number",
            NameKind::Event => "event",
            NameKind::Side => "side",
            NameKind::Pose => "pose",
            NameKind::Variable => "variable",
            NameKind::LocalVariable => "var",
            NameKind::Setting => "setting",
            NameKind::Thing => "thing",
        }
    }
}

/// What a number is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A length on the map.
    Tiles,
    /// A speed on the map.
    TilesASecond,
    /// An angle.
    Degrees,
    /// A speed of turning.
    DegreesASecond,
    /// An amount of health, light or defence.
    Points,
    /// A rate of gaining points.
    PointsASecond,
    /// A length in a picture.
    Pixels,
    /// A pitch.
    Hertz,
    /// A time.
    Seconds,
}

impl Unit {
    /// The short form that stands after a number.
    pub fn symbol(self) -> &'static str {
        match self {
            Unit::Tiles => "tiles",
            Unit::TilesASecond => "tiles/s",
            Unit::Degrees => "°",
            Unit::DegreesASecond => "°/s",
            Unit::Points => "points",
            Unit::PointsASecond => "points/s",
            Unit::Pixels => "px",
            Unit::Hertz => "Hz",
            Unit::Seconds => "s",
        }
    }
}

/// The limits of a number. They are displayed in words, such as "from 1 to 3".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The lowest that it may be.
    pub least: f64,
    /// The highest that it may be, if there is a highest.
    pub most: Option<f64>,
}

impl Limits {
    /// The nearest number that is within the limits.
    pub fn clamp(self, number: f64) -> f64 {
        number.clamp(self.least, self.most.unwrap_or(f64::INFINITY))
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.most {
            Some(most) => write!(f, "from {} to {most}", self.least),
            None => write!(f, "at least {}", self.least),
        }
    }
}
