//! What each object of a map is to the quest: an actor, a door, the hero's start, or none of these.

use super::compiler::Compiler;
use super::map_surfaces::is_pit;
use super::spelling::folded;
use crate::line::Line;
use crate::vocabulary::NameKind;
use crate::words::scene;
use std::ops::Range;
use wickmoor_tilemap::{MapObject, Property};

/// What an object that marks the hero's start may be called, likeliest first.
const START_NAMES: [&str; 10] = [
    "start",
    "playerstart",
    "herostart",
    "playerspawn",
    "herospawn",
    "startpoint",
    "player",
    "hero",
    "spawnpoint",
    "spawn",
];
/// What an object that is a picture of the hero may be called, beside the hero's own name.
const HERO_NAMES: [&str; 2] = ["player", "hero"];
/// The classes of object that lead to whichever other object they point to.
const PASSAGE_CLASSES: [&str; 7] = ["exit", "portal", "stairs", "teleport", "teleporter", "warp", "entrance"];
const DESTINATION: &str = "destination";
pub(super) const DOOR_CLASS: &str = "door";
pub(super) const MARKER_CLASS: &str = "marker";
pub(super) const ROOM_CLASS: &str = "room";

/// What an object is to the quest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ObjectRole {
    /// The declared actor at this position, which is drawn in its stead.
    Actor(usize),
    /// The hero, who is drawn in its stead.
    Hero,
    /// A picture of the hero, who starts somewhere else. It is only a marker.
    HeroPicture,
    /// The place where the hero starts.
    Start,
    /// A way to somewhere else.
    Door,
    /// A marker, a picture or a wall, as its name, its tile and its layer say.
    Other,
}

/// What an object is a kind of: its class or, if it has none, its name. With it comes where that is written.
pub(super) fn kind_name(object: &MapObject) -> (&str, &Range<usize>) {
    if object.class.is_empty() { (&object.name, &object.name_span) } else { (&object.class, &object.class_span) }
}

/// The property that says where an object leads, if it leads anywhere.
pub(super) fn destination_of(object: &MapObject) -> Option<&Property> {
    if is_pit(&object.properties) {
        return None;
    }
    if let Some(to) = object.properties.get(scene::Door::TO) {
        return (!to.value.trim().is_empty()).then_some(to);
    }
    if let Some(destination) = object.properties.get(DESTINATION) {
        return destination.reference.is_some().then_some(destination);
    }
    let class = folded(&object.class);
    let is_passage = PASSAGE_CLASSES.contains(&class.as_str());
    if !is_passage && class != DOOR_CLASS {
        return None;
    }
    let mut pointers = object.own_properties.iter().filter(|property| property.reference.is_some());
    let only = pointers.next().filter(|_| pointers.next().is_none())?;
    // A door that points to something on its own level is more likely a gate, and that its key or its switch.
    (is_passage || only.reference.as_ref()?.level.is_some()).then_some(only)
}

/// How a scene's `hero` line picks the object that the hero starts at.
pub(super) struct StartRule {
    /// The hero's actor, folded.
    hero: String,
    /// The marker that the line names, folded.
    named: Option<String>,
    /// Whether that marker is written in the scene, and so is no object.
    is_written: bool,
}

impl StartRule {
    pub(super) fn of(scene: &Line) -> StartRule {
        let line = scene.find::<scene::Hero>();
        let at = line.and_then(|line| line.at().text());
        StartRule {
            hero: folded(line.map_or("", |line| line.actor().text_or_empty())),
            named: at.map(folded),
            is_written: scene.each::<scene::Marker>().any(|marker| at.is_some() && marker.name().text() == at),
        }
    }

    /// How well an object serves as the start, if it does at all. Less is better.
    pub(super) fn rank(&self, object: &MapObject) -> Option<usize> {
        let names = [folded(&object.name), folded(&object.class)];
        let is_called = |wanted: &str| !wanted.is_empty() && names.iter().any(|name| name == wanted);
        match &self.named {
            Some(_) if self.is_written => None,
            Some(named) => names.iter().position(|name| name == named),
            None if is_called(&self.hero) => Some(0),
            None => START_NAMES.into_iter().position(is_called).map(|position| position + 1),
        }
    }

    fn is_hero(&self, object: &MapObject) -> bool {
        let names = [folded(&object.name), folded(&object.class)];
        names.iter().any(|name| !name.is_empty() && (*name == self.hero || HERO_NAMES.contains(&name.as_str())))
    }
}

impl Compiler<'_> {
    /// The role of each of a scene's objects.
    ///
    /// A lone map was made for some other game, so only a name that is just an actor's means that actor.
    pub(super) fn roles_of(&self, objects: &[&MapObject], scene: &Line, is_lone: bool) -> Vec<ObjectRole> {
        let rule = StartRule::of(scene);
        let mut roles: Vec<ObjectRole> = objects.iter().map(|object| self.role_of(object, &rule, is_lone)).collect();
        let mut candidates = Vec::new();
        for (index, object) in objects.iter().enumerate() {
            let Some(rank) = rule.rank(object) else { continue };
            let is_other_actor = matches!(roles[index], ObjectRole::Actor(_)) && !rule.is_hero(object);
            if !is_other_actor {
                candidates.push((rank, index));
            }
        }
        if let Some((_, index)) = candidates.into_iter().min()
            && roles[index] != ObjectRole::Door
        {
            roles[index] = if rule.is_hero(objects[index]) { ObjectRole::Hero } else { ObjectRole::Start };
        }
        for (role, object) in roles.iter_mut().zip(objects) {
            if *role == ObjectRole::Other && object.tile.is_some() && rule.is_hero(object) {
                *role = ObjectRole::HeroPicture;
            }
        }
        roles
    }

    fn role_of(&self, object: &MapObject, rule: &StartRule, is_lone: bool) -> ObjectRole {
        let (name, _) = kind_name(object);
        let is_door = destination_of(object).is_some();
        let actor = match self.names.find(NameKind::Actor, name) {
            Some(_) if is_door && folded(name) == DOOR_CLASS => None,
            // Only the very name of the hero's actor asks for a second one.
            None if !is_door && !is_lone && folded(name) != rule.hero => self.names.actor_spelt_like(name),
            exact => exact,
        };
        match actor {
            Some(index) => ObjectRole::Actor(index),
            None if is_door => ObjectRole::Door,
            None => ObjectRole::Other,
        }
    }
}
