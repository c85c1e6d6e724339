//! The kinds of value that an actor's `setting` can hold, and where each can stand.

use super::part::{Kind, NameKind, Part};

/// What a setting is filled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingKind {
    /// A constant or an expression.
    Number,
    /// `#true` or `#false`.
    Switch,
    /// An expression that gives a truth.
    Condition,
    /// Words for the player, or the name of an event or a pose.
    Text,
    /// One of the setting's `options`.
    Choice,
    /// A colour in hexadecimal.
    Colour,
    /// The name of an item.
    Item,
    /// The name of a kind of actor.
    Actor,
    /// The name of an ability.
    Ability,
    /// The name of a sprite.
    Sprite,
    /// The name of a sound effect.
    Sound,
    /// The name of a tune.
    Music,
    /// The name of a dialogue.
    Dialogue,
    /// The name of a scene.
    Scene,
    /// The name of a marker.
    Marker,
    /// The name of a flag, or of a scene's variable.
    Flag,
    /// The `name=` of something that is placed in the scene.
    Thing,
    /// The names of markers, in order.
    Route,
}

impl SettingKind {
    /// Every kind, with its name in `kind=`.
    pub const NAMED: [(&str, SettingKind); 18] = [
        ("number", SettingKind::Number),
        ("switch", SettingKind::Switch),
        ("condition", SettingKind::Condition),
        ("text", SettingKind::Text),
        ("choice", SettingKind::Choice),
        ("colour", SettingKind::Colour),
        ("item", SettingKind::Item),
        ("actor", SettingKind::Actor),
        ("ability", SettingKind::Ability),
        ("sprite", SettingKind::Sprite),
        ("sound", SettingKind::Sound),
        ("music", SettingKind::Music),
        ("dialogue", SettingKind::Dialogue),
        ("scene", SettingKind::Scene),
        ("marker", SettingKind::Marker),
        ("flag", SettingKind::Flag),
        ("thing", SettingKind::Thing),
        ("route", SettingKind::Route),
    ];

    /// The kind that has this name in `kind=`.
    pub fn named(name: &str) -> Option<SettingKind> {
        SettingKind::NAMED.into_iter().find(|&(other, _)| other == name).map(|(_, kind)| kind)
    }

    /// Its name in `kind=`.
    pub fn name(self) -> &'static str {
        SettingKind::NAMED.into_iter().find(|&(_, kind)| kind == self).map_or("", |(name, _)| name)
    }

    /// What a value of this kind is the name of, if it is one name.
    pub fn names(self) -> Option<NameKind> {
        Some(match self {
            SettingKind::Item => NameKind::Item,
            SettingKind::Actor => NameKind::Actor,
            SettingKind::Ability => NameKind::Ability,
            SettingKind::Sprite => NameKind::Sprite,
            SettingKind::Sound => NameKind::Sound,
            SettingKind::Music => NameKind::Music,
            SettingKind::Dialogue => NameKind::Dialogue,
            SettingKind::Scene => NameKind::Scene,
            SettingKind::Marker => NameKind::Marker,
            SettingKind::Flag => NameKind::Variable,
            SettingKind::Thing => NameKind::Thing,
            SettingKind::Number
            | SettingKind::Switch
            | SettingKind::Condition
            | SettingKind::Text
            | SettingKind::Choice
            | SettingKind::Colour
            | SettingKind::Route => return None,
        })
    }

    /// What parts the values of a `many` setting. It is a space, unless one value can have spaces in it.
    pub fn separator(self) -> char {
        if matches!(self, SettingKind::Text | SettingKind::Condition | SettingKind::Route) { '|' } else { ' ' }
    }

    /// Whether such a setting's name can be the whole value of a part. Expressions are another matter.
    pub fn stands_for(self, part: &Part) -> bool {
        match part.kind {
            Kind::Number | Kind::Whole | Kind::Time => self == SettingKind::Number,
            Kind::Switch => self == SettingKind::Switch,
            Kind::Literal => matches!(self, SettingKind::Number | SettingKind::Switch),
            Kind::Colour => self == SettingKind::Colour,
            Kind::Choice(_) => self == SettingKind::Choice,
            Kind::Wording => self == SettingKind::Text,
            Kind::Who => self == SettingKind::Actor,
            Kind::Text => matches!(self, SettingKind::Text | SettingKind::Choice | SettingKind::Route),
            Kind::Name if matches!(part.names, Some(NameKind::Event | NameKind::Pose | NameKind::Side)) => {
                matches!(self, SettingKind::Text | SettingKind::Choice)
            }
            Kind::Name | Kind::Reference(_) => part.names.is_some_and(|kind| self.stands_for_name(kind)),
            Kind::File | Kind::Amount | Kind::Condition | Kind::Place | Kind::Any => false,
        }
    }

    /// Whether it can stand where a name of this kind is wanted. An item stands for its icon.
    pub fn stands_for_name(self, wanted: NameKind) -> bool {
        self.names() == Some(wanted)
            || (self == SettingKind::Item && wanted == NameKind::Sprite)
            || (self == SettingKind::Thing && wanted == NameKind::Marker)
    }

    /// Whether its name is a term of expressions.
    pub fn is_term(self) -> bool {
        use SettingKind::{Actor, Choice, Condition, Flag, Marker, Number, Switch, Thing};
        matches!(self, Number | Switch | Condition | Choice | Flag | Actor | Marker | Thing)
    }

    /// Whether its name in braces, in a text, gives words and not a number.
    pub fn is_words(self) -> bool {
        matches!(self, SettingKind::Text | SettingKind::Choice | SettingKind::Item)
    }
}
