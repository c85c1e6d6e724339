//! The things that are placed in scenes, and what they are known by from one version of a quest to the next.
//!
//! Each has a key, made of its scene's name and the first of these that it has:
//!
//! | It has | Example |
//! |---|---|
//! | A name | `cellar/name:east-gate` |
//! | An id from a map editor | `cellar/object:maps/cellar.tmx#12` |
//! | A position | `cellar/at:chest@4,3`, and for a twin on the same spot `cellar/at:chest@4,3~2` |
//! | A tile that spawns it | `cellar/tile:bat@4,3:floor-0:layer-0` |

use super::{Direction, KindId};
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The identity of a placed thing. It is a hash of the thing's key, so other edits to the quest do not change it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlacementId(pub u64);

impl PlacementId {
    /// The id of the thing that has this key.
    pub fn from_key(key: &str) -> PlacementId {
        PlacementId(xxh3_64(key.as_bytes()))
    }
}

/// What a key knows a placed thing by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyBasis {
    /// A name or a map editor's id, which goes with it wherever it is moved.
    Identity,
    /// Its kind and its position.
    Position,
    /// The tile that spawns it.
    Tile {
        /// The tile's floor, from 0.
        floor: usize,
    },
}

/// An actor or a prop that stands in a scene when it begins.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    /// The hash of `key`.
    pub id: PlacementId,
    /// Its identity in a form that people can read. No two placements of a quest have the same.
    pub key: String,
    /// The name that its maker gave it.
    pub name: Option<String>,
    /// The kind of actor that it is.
    pub kind: KindId,
    /// Where its feet are.
    pub position: Vec2,
    /// The way that it faces at first, if that is given.
    pub facing: Option<Direction>,
    /// A hash of what is said of it besides its name, kind, place and facing. It tells apart things of one kind.
    pub fingerprint: u64,
}

impl Placement {
    /// The key of an actor that a tile spawns. Floors and layers are counted from 0.
    pub fn tile_key(scene: &str, kind: &str, floor: usize, layer: usize, cell: IVec2) -> String {
        format!("{scene}/tile:{kind}@{},{}:floor-{floor}:layer-{layer}", cell.x, cell.y)
    }

    /// The fingerprint of a thing of which nothing is said but its kind and its place.
    pub fn plain_fingerprint() -> u64 {
        xxh3_64(&[])
    }

    /// What a key knows its thing by, if it is the key of something in this scene.
    pub fn basis_of_key(key: &str, scene: &str) -> Option<KeyBasis> {
        let (basis, rest) = key.strip_prefix(scene)?.strip_prefix('/')?.split_once(':')?;
        match basis {
            "name" | "object" => Some(KeyBasis::Identity),
            "at" => Some(KeyBasis::Position),
            "tile" => Some(KeyBasis::Tile { floor: rest.rsplit(':').nth(1)?.strip_prefix("floor-")?.parse().ok()? }),
            _ => None,
        }
    }

    /// The key of a thing that has a name.
    pub(crate) fn name_key(scene: &str, name: &str) -> String {
        format!("{scene}/name:{name}")
    }

    /// The key of an object that has an id in the map at `path`.
    pub(crate) fn object_key(scene: &str, path: &str, object_id: &str) -> String {
        format!("{scene}/object:{path}#{object_id}")
    }

    /// The key of a thing that is known only by what and where it is.
    pub(crate) fn position_key(scene: &str, kind: &str, position: Vec2) -> String {
        format!("{scene}/at:{kind}@{},{}", position.x, position.y)
    }

    /// The key of the second, third or later thing that would otherwise have `key`.
    pub(crate) fn twin_key(key: &str, ordinal: usize) -> String {
        format!("{key}~{ordinal}")
    }
}
