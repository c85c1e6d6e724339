//! The place where a hero comes into a scene.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use wickmoor_quest::tables::{Destination, MarkerId, SceneId};

/// A scene, and where in it the hero arrives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The scene.
    pub scene: SceneId,
    /// Where in it.
    pub spot: Spot,
}

/// Where in a scene the hero arrives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Spot {
    /// The scene's own place for its hero.
    #[default]
    Start,
    /// The middle of a marker.
    Marker(MarkerId),
    /// The position just inside the border, after walking in from a neighbouring map.
    AtEdge(Vec2),
    /// The position of a `checkpoint` that names no marker.
    Checkpoint(Vec2),
}

impl From<Destination> for Entry {
    fn from(destination: Destination) -> Entry {
        Entry { scene: destination.scene, spot: destination.at.map_or(Spot::Start, Spot::Marker) }
    }
}
